package sample

import (
	"strconv"
	"strings"
	"time"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/java/javatime"
)

const (
	dayFirst     = "dmy"
	monthFirst   = "mdy"
	epochSeconds = "seconds"
	epochMillis  = "milliseconds"
)

// moment is a date, a time of day or both, as written.
type moment struct {
	hasDate, hasTime, hasOffset bool
	// unordered says that month and day are merely the first and the second number, as in 01/02/2024.
	unordered        bool
	year, month, day int
	// nanos is the time of day.
	nanos        int64
	offsetMillis int64
}

// impliedOrder returns the order of day and month, if only one makes this a date.
func (m moment) impliedOrder() string {
	switch {
	case m.unordered && m.month > 12:
		return dayFirst
	case m.unordered && m.day > 12:
		return monthFirst
	}
	return ""
}

// momentScanner reads the common spellings of dates and times. Once a part is missing, ok stays false.
type momentScanner struct {
	rest string
	ok   bool
}

func (s *momentScanner) skip(prefixes ...string) (found bool) {
	s.rest, found = cutAnyPrefix(s.rest, prefixes...)
	return found
}

// number reads from least to most digits.
func (s *momentScanner) number(least, most int) int {
	size := min(countDigits(s.rest), most)
	s.ok = s.ok && size >= least
	n := 0
	for _, digit := range []byte(s.rest[:size]) {
		n = n*10 + int(digit-'0')
	}
	s.rest = s.rest[size:]
	return n
}

// name reads an English word that starts as one of the names does, and returns its position from 1, or 0.
func (s *momentScanner) name(names ...string) int {
	size := 0
	for size < len(s.rest) && s.rest[size]|0x20-'a' < 26 {
		size++
	}
	for i, name := range names {
		if size >= 3 && size <= len(name) && strings.EqualFold(s.rest[:size], name[:size]) {
			s.rest = s.rest[size:]
			return i + 1
		}
	}
	return 0
}

func (s *momentScanner) monthName() int {
	return s.name("January", "February", "March", "April", "May", "June", "July", "August", "September", "October",
		"November", "December")
}

func (s *momentScanner) separator() {
	s.ok = s.skip(", ", ". ", "-", "/", ".", " ", "年", "月") && s.ok
}

// shortYear reads a year of four digits, or of two as spreadsheets take it.
func (s *momentScanner) shortYear() int {
	if countDigits(s.rest) != 2 {
		return s.number(4, 4)
	}
	year := s.number(2, 2)
	if year < 50 {
		return 2000 + year
	}
	return 1900 + year
}

func (s *momentScanner) date(m *moment) {
	m.hasDate = true
	switch digits := countDigits(s.rest); digits {
	case 0:
		m.month = s.monthName()
		s.separator()
		m.day = s.number(1, 2)
		s.separator()
		m.year = s.number(4, 4)
	case 4:
		m.year = s.number(4, 4)
		s.separator()
		m.month = s.number(1, 2)
		s.separator()
		m.day = s.number(1, 2)
		s.skip("日")
	default:
		m.day = s.number(1, 2)
		dotted := strings.HasPrefix(s.rest, ".")
		s.separator()
		if m.month = s.monthName(); m.month == 0 {
			// Only countries that put the day first write dates with dots.
			if m.month = s.number(1, 2); !dotted {
				m.unordered, m.month, m.day = true, m.day, m.month
			}
		}
		s.separator()
		s.ok = s.ok && (!dotted || countDigits(s.rest) == 4 || digits == 2)
		m.year = s.shortYear()
	}
	s.ok = s.ok && m.month > 0 && m.day > 0 && m.month <= 31 && m.day <= 31
}

func (s *momentScanner) time(m *moment) {
	m.hasTime = true
	hour := s.number(1, 2)
	s.ok = s.skip(":") && s.ok
	minute, second, fraction := s.number(2, 2), 0, 0
	if s.skip(":") {
		if second = s.number(2, 2); s.skip(".", ",") {
			size := min(countDigits(s.rest), 9)
			for fraction = s.number(1, 9); size < 9; size++ {
				fraction *= 10
			}
		}
	}
	s.skip(" ", "\u202F", "\u00A0")
	if morning := s.skip("AM", "am", "a.m."); morning || s.skip("PM", "pm", "p.m.") {
		s.ok = s.ok && hour >= 1 && hour <= 12
		if hour %= 12; !morning {
			hour += 12
		}
		s.skip(" ")
	}
	s.ok = s.ok && hour < 24 && minute < 60 && second < 60
	m.nanos = int64((hour*60+minute)*60+second)*int64(time.Second) + int64(fraction)
	m.hasOffset = s.skip("Z", "z", "UTC", "GMT")
	if behind := s.skip("-"); behind || s.skip("+") {
		hours := s.number(1, 2)
		s.skip(":")
		m.hasOffset, m.offsetMillis = true, int64(hours*60+s.number(0, 2))*60_000
		if behind {
			m.offsetMillis = -m.offsetMillis
		}
	}
}

func parseMoment(text string) (m moment, ok bool) {
	s := momentScanner{rest: text, ok: true}
	if digits := countDigits(text); digits > 0 && digits <= 2 && strings.HasPrefix(text[digits:], ":") {
		s.time(&m)
		return m, s.ok && s.rest == ""
	}
	if s.name("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday") > 0 {
		s.separator()
	}
	if s.date(&m); s.ok && s.rest != "" {
		s.skip("T", "t", ", ", "  ", " ", ":")
		s.time(&m)
	}
	return m, s.ok && s.rest == ""
}

// isCompactDate reports whether digits are yyyyMMdd or yyyyMMddHHmmss in a year that data is likely to have.
func isCompactDate(text string) bool {
	_, ok := parseCompactDate(text)
	return ok
}

func parseCompactDate(text string) (moment, bool) {
	if len(text) != 8 && len(text) != 14 || !isDigits(text) || text < "1950" || text > "2100" {
		return moment{}, false
	}
	spelt := text[:4] + "-" + text[4:6] + "-" + text[6:8]
	if len(text) == 14 {
		spelt += " " + text[8:10] + ":" + text[10:12] + ":" + text[12:]
	}
	m, ok := parseMoment(spelt)
	return m, ok && m.month <= 12
}

// parseEpoch returns the whole part of a number since 1970, which may have a fraction if it is seconds.
func parseEpoch(text string) (int64, bool) {
	whole, fraction, hasFraction := strings.Cut(text, ".")
	if !isDigits(strings.TrimPrefix(whole, "-")) || hasFraction && !isDigits(fraction) {
		return 0, false
	}
	n, err := strconv.ParseInt(whole, 10, 64)
	return n, err == nil
}

// guessEpochUnit takes the unit that gives a time between 1973 and 5138. For a small number neither does.
func guessEpochUnit(n int64) (unit string, sure bool) {
	switch size := max(n, -n); {
	case size >= 1e11:
		return epochMillis, true
	case size >= 1e8:
		return epochSeconds, true
	}
	return epochMillis, false
}

// instant is a point in time, or with local a reading of the clock.
type instant struct {
	millis int64
	nanos  int
	local  bool
}

// maxEpochMillis is the end of the year 9999.
const maxEpochMillis = 253402300799999

func (c *conventions) readInstant(to *leaf, text string) (instant, *problem) {
	m, ok := parseCompactDate(text)
	if n, isEpoch := parseEpoch(text); isEpoch && (!ok || c.epoch != "") {
		return c.epochInstant(to, text, n)
	}
	if !ok {
		m, ok = parseMoment(text)
	}
	if m.unordered && m.month != m.day {
		if ok && c.dateOrder == "" && m.impliedOrder() == "" {
			return instant{}, ambiguity("dateOrder", []string{dayFirst, monthFirst}, "sample-data.date-order", "value", text)
		}
		if c.dateOrder == dayFirst || c.dateOrder == "" && m.impliedOrder() == dayFirst {
			m.month, m.day = m.day, m.month
		}
	}
	if !ok || m.hasDate == (to.form == timeForm) || m.hasDate && (m.month > 12 || m.day > javatime.DaysIn(m.year, time.Month(m.month))) {
		return instant{}, notA(to, text)
	}
	at := instant{m.nanos/1e6 - m.offsetMillis, int(m.nanos % 1e6), !m.hasOffset}
	if m.hasDate {
		at.millis += javatime.Days(m.year, time.Month(m.month), m.day) * javatime.Day
	}
	return at, nil
}

func (c *conventions) epochInstant(to *leaf, text string, n int64) (instant, *problem) {
	unit, sure := guessEpochUnit(n)
	if c.epoch != "" {
		unit, sure = c.epoch, true
	}
	_, fraction, _ := strings.Cut(text, ".")
	switch {
	case to.form == timeForm, !sure && (to.form == dateForm || fraction != ""):
		return instant{}, notA(to, text)
	case n > maxEpochMillis || n < -maxEpochMillis || unit == epochSeconds && max(n, -n) > maxEpochMillis/1000:
		return instant{}, doesNotFit(to, text)
	case unit == epochMillis:
		return instant{millis: n}, nil
	}
	millis, _ := strconv.ParseInt((fraction + "000")[:3], 10, 64)
	if text[0] == '-' {
		millis = -millis
	}
	return instant{millis: n*1000 + millis}, nil
}

// toTemporal converts to a date, time or timestamp. Where one of text and field has a zone and the other has none,
// the session's applies.
func (c *conventions) toTemporal(to *leaf, text string) (value.Value, *problem) {
	at, err := c.readInstant(to, text)
	switch {
	case err != nil:
		return value.Null, err
	case to.form == instantForm && at.local:
		at.millis = javatime.ToInstant(at.millis, c.zone)
	case to.form != instantForm && !at.local:
		at.millis = javatime.ToLocal(at.millis, c.zone)
	}
	switch to.form {
	case timeForm:
		return value.Int(javatime.FloorMod(at.millis, javatime.Day)), nil
	case dateForm:
		if javatime.FloorMod(at.millis, javatime.Day) != 0 {
			return value.Null, notA(to, text)
		}
		return value.Int(javatime.FloorDiv(at.millis, javatime.Day)), nil
	default:
		if column := to.of.Table; column != nil && column.Precision <= 3 {
			at.nanos = 0
		}
		return value.Timestamp(at.millis, at.nanos), nil
	}
}

// toEpoch converts a date for a field of type long, which is how most jobs hold a time.
func (c *conventions) toEpoch(to *leaf, text string) (value.Value, *problem) {
	at, err := c.readInstant(to, text)
	if err != nil {
		return value.Null, err
	}
	if at.local {
		at.millis = javatime.ToInstant(at.millis, c.zone)
	}
	if c.epoch == epochSeconds {
		return value.Int(javatime.FloorDiv(at.millis, 1000)), nil
	}
	return value.Int(at.millis), nil
}
