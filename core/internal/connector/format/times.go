package format

import (
	"math"
	"strconv"
	"strings"
	"time"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/release"
	"tableplay/core/types"
)

const dateTimeException = "java.time.DateTimeException"

// layout is one of the DateTimeFormatters with which the formats read times.
type layout struct {
	date, clock bool
	// between holds the characters of which one stands between the date and the time of day.
	between string
	// iso lets the seconds be left out, and zulu wants a Z at the end.
	iso, zulu bool
	// smart moves 30 February to the month's last day, and takes 24:00:00 for midnight.
	smart bool
}

func timestampLayout(root types.Root, iso bool) layout {
	l := layout{date: true, clock: true, between: " ", iso: iso, zulu: root == types.TimestampLTZ, smart: true}
	switch {
	case iso && l.zulu:
		l.between = "T"
	case iso:
		l.between, l.smart = "Tt", false
	}
	return l
}

// toTemporal drops the fraction of a time of day, and a timestamp's beyond milliseconds if its type has no room for that.
func (d *Decoder) toTemporal(p *part, text string, from origin) (value.Value, *Fault) {
	var m moment
	var fault *Fault
	switch root := p.t.Root; {
	case root == types.Date && from == fromCSV:
		m, fault = parseSQLDate(text)
	case root == types.Date:
		m, fault = layout{date: true}.parse(text)
	case root == types.Time:
		m, fault = layout{clock: true, iso: from == fromCSV, smart: from != fromCSV}.parse(text)
	case from == fromCSV:
		m, fault = timestampLayout(root, false).parse(javanum.Trim(text))
	default:
		m, fault = timestampLayout(root, d.iso).parse(text)
	}
	if fault != nil {
		return value.Null, fault
	}
	if m.moved {
		d.notice(p.finding(NoSuchDay, text))
	}
	days, seconds := javatime.Days(m.year, time.Month(m.month), m.day), int64(m.hour*3600+m.minute*60+m.second)
	switch {
	case p.t.Root == types.Date:
		return value.Int(days), nil
	case p.t.Root == types.Time && d.use.Release.Has(release.TimeKeepsMillis):
		unit := int(math.Pow10(9 - p.t.Precision))
		return value.Int(seconds*1000%javatime.Day + int64(m.nanos/unit*unit/1e6)), nil
	case p.t.Root == types.Time:
		return value.Int(seconds * 1000 % javatime.Day), nil
	case p.t.Precision <= 3:
		m.nanos -= m.nanos % 1e6
	}
	return value.Timestamp(days*javatime.Day+seconds*1000+int64(m.nanos/1e6), m.nanos%1e6), nil
}

// moment is the fields of a time's text.
type moment struct {
	year, month, day, hour, minute, second, nanos int
	// moved says that the text's day does not exist.
	moved bool
}

// timeScanner walks through a time's text. Once a step fails, the rest do nothing, so at is where the text went wrong.
type timeScanner struct {
	scanner
	failed bool
}

func (s *timeScanner) expect(oneOf string) { s.failed = s.failed || !s.skip(oneOf) }

func (s *timeScanner) number(width int) (n int) {
	s.failed = s.failed || s.digitsAhead() < width
	for ; width > 0 && !s.failed; width-- {
		n = 10*n + int(s.text[s.at]-'0')
		s.at++
	}
	return n
}

// year reads four digits, or more after a sign.
func (s *timeScanner) year() int {
	plus := s.skip("+")
	minus := !plus && s.skip("-")
	width := min(s.digitsAhead(), 10)
	if width < 4 {
		s.failed = true
		return 0
	}
	year := s.number(width)
	if plus != (width > 4) && !minus || minus && year == 0 {
		s.at, s.failed = 0, true
	}
	if minus {
		return -year
	}
	return year
}

func (s *timeScanner) readClock(m *moment, optionalSeconds bool) {
	m.hour = s.number(2)
	s.expect(":")
	m.minute = s.number(2)
	beforeSeconds := *s
	s.expect(":")
	m.second = s.number(2)
	if s.failed && optionalSeconds {
		*s = beforeSeconds
		return
	}
	if !s.failed && s.skip(".") {
		width := min(s.digitsAhead(), 9)
		m.nanos = s.number(width)
		for range 9 - width {
			m.nanos *= 10
		}
	}
}

func (l layout) parse(text string) (moment, *Fault) {
	s, m := &timeScanner{scanner: scanner{text: text}}, moment{year: 1970, month: 1, day: 1}
	if l.date {
		m.year = s.year()
		s.expect("-")
		m.month = s.number(2)
		s.expect("-")
		m.day = s.number(2)
	}
	if l.date && l.clock {
		s.expect(l.between)
	}
	if l.clock {
		s.readClock(&m, l.iso)
	}
	if l.zulu {
		s.expect("Z")
	}
	if s.failed || s.at < len(text) {
		where := ", unparsed text found at index"
		if s.failed {
			where = " at index"
		}
		if runes := []rune(text); len(runes) > 64 {
			text = string(runes[:64]) + "..."
		}
		return m, newFault(BadValue, javatime.DateTimeParseException, "Text '%s' could not be parsed%s %d", text, where, s.at)
	}
	fault := m.resolve(l.smart)
	return m, fault
}

func (m *moment) resolve(smart bool) *Fault {
	invalid := func(field string, n int) *Fault {
		return newFault(BadValue, dateTimeException, "Invalid value for %s: %d", field, n)
	}
	switch {
	case m.year > 999_999 || m.year < -999_999:
		return notModelled("a year of more than six digits")
	case m.month < 1 || m.month > 12:
		return invalid("MonthOfYear (valid values 1 - 12)", m.month)
	case m.day < 1 || m.day > 31:
		return invalid("DayOfMonth (valid values 1 - 28/31)", m.day)
	}
	last := 28
	if m.day > last {
		last = javatime.DaysIn(m.year, time.Month(m.month))
	}
	midnight := smart && m.hour == 24 && m.minute+m.second+m.nanos == 0
	switch {
	case m.day > last && !smart && m.day == 29:
		return newFault(BadValue, dateTimeException, "Invalid date 'February 29' as '%d' is not a leap year", m.year)
	case m.day > last && !smart:
		return newFault(BadValue, dateTimeException, "Invalid date '%s %d'", strings.ToUpper(time.Month(m.month).String()), m.day)
	case m.minute > 59:
		return invalid("MinuteOfHour (valid values 0 - 59)", m.minute)
	case m.hour > 23 && !midnight:
		return invalid("HourOfDay (valid values 0 - 23)", m.hour)
	case m.second > 59:
		return invalid("SecondOfMinute (valid values 0 - 59)", m.second)
	}
	m.day, m.moved = min(m.day, last), m.day > last
	return nil
}

// parseSQLDate is java.sql.Date.valueOf, which needs no leading zeros, and carries 30 February into March.
func parseSQLDate(text string) (m moment, fault *Fault) {
	refusal := newFault(BadValue, illegalArgument, "")
	parts := strings.SplitN(text, "-", 3)
	if len(parts) < 3 || len(parts[0]) != 4 {
		return m, refusal
	}
	for _, part := range parts[1:] {
		if len(part) < 1 || len(part) > 2 {
			return m, refusal
		}
	}
	for i, field := range []*int{&m.year, &m.month, &m.day} {
		n, err := strconv.Atoi(parts[i])
		if err != nil {
			digits := strings.TrimLeft(strings.TrimPrefix(parts[i], "+"), "0123456789")
			return m, newFault(BadValue, numberFormatException, `Error at index %d in: "%s"`, len(parts[i])-len(digits), parts[i])
		}
		*field = n
	}
	if m.month < 1 || m.month > 12 || m.day < 1 || m.day > 31 {
		return m, refusal
	}
	m.year, m.moved = max(m.year, 1), m.day > javatime.DaysIn(m.year, time.Month(m.month))
	return m, nil
}
