package sample

import (
	"strings"
	"time"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/java/javatime"
)

// moment is a date, a time of day or both, as written.
type moment struct {
	hasDate, hasTime, hasOffset bool
	year, month, day            int
	// numbers are those of a date such as 01/02/24, as written, and orders the ways in which they make a date.
	numbers   [3]int
	orders    dateOrders
	shortYear bool
	// nanos is the time of day.
	nanos        int64
	offsetMillis int64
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
		s.dateOfShortNumber(m, digits)
	}
	s.ok = s.ok && m.month > 0 && m.day > 0 && m.month <= 31 && m.day <= 31
}

// dateOfShortNumber reads a date that starts with a number of one or two digits.
func (s *momentScanner) dateOfShortNumber(m *moment, digits int) {
	first := s.number(1, 2)
	dotted := strings.HasPrefix(s.rest, ".")
	s.separator()
	second := s.monthName()
	named := second > 0
	if !named {
		second = s.number(1, 2)
	}
	s.separator()
	m.shortYear = countDigits(s.rest) == 2
	yearDigits := 4
	if m.shortYear {
		yearDigits = 2
	}
	m.numbers = [3]int{first, second, s.number(yearDigits, yearDigits)}
	s.ok = s.ok && (!dotted || !m.shortYear || digits == 2)
	// No country that puts the month first writes dates with dots.
	if named || dotted && !m.shortYear {
		*m = m.inOrder(dayFirst)
		return
	}
	orders := dayFirst
	if !dotted {
		orders |= monthFirst
	}
	if m.shortYear && digits == 2 {
		orders |= yearFirst
	}
	*m = m.withOrders(orders)
}

func (s *momentScanner) time(m *moment) {
	m.hasTime = true
	hour := s.number(1, 2)
	s.ok = s.skip(":") && s.ok
	minute, second, fraction := s.number(2, 2), 0, 0
	if s.skip(":") {
		second = s.number(2, 2)
		if s.skip(".", ",") {
			size := min(countDigits(s.rest), 9)
			for fraction = s.number(1, 9); size < 9; size++ {
				fraction *= 10
			}
		}
	}
	s.skip(" ", "\u202F", "\u00A0")
	if morning := s.skip("AM", "am", "a.m."); morning || s.skip("PM", "pm", "p.m.") {
		s.ok = s.ok && hour >= 1 && hour <= 12
		hour %= 12
		if !morning {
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
	s.date(&m)
	if s.ok && s.rest != "" {
		s.skip("T", "t", ", ", "  ", " ", ":")
		s.time(&m)
	}
	return m, s.ok && s.rest == ""
}

// instant is a point in time, or with local a reading of the clock.
type instant struct {
	millis int64
	nanos  int
	local  bool
}

func (m moment) instant() instant {
	at := instant{m.nanos/1e6 - m.offsetMillis, int(m.nanos % 1e6), !m.hasOffset}
	if m.hasDate {
		at.millis += javatime.Days(m.year, time.Month(m.month), m.day) * javatime.Day
	}
	return at
}

func (c *conventions) readInstant(to *leaf, text string) (instant, *problem) {
	if n, isNumber := parseEpoch(text); isNumber {
		return c.readDigits(to, text, n)
	}
	m, ok := parseMoment(text)
	if !ok || m.hasDate == (to.form == timeForm) || m.hasDate && !m.isOnCalendar() {
		return instant{}, notA(to, text)
	}
	var err *problem
	if m.orders != 0 {
		m, err = c.settleOrder(m, to, text)
	}
	return m.instant(), err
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
