package javatime

import (
	"strings"
	"time"

	"tableplay/core/internal/diag"
)

// DateTimeParseException is what a DateTimeFormatter throws for text that does not fit it.
const DateTimeParseException = "java.time.format.DateTimeParseException"

// cursor walks through text that is being parsed.
type cursor struct {
	text string
	at   int
}

func (c *cursor) rest() string { return c.text[c.at:] }

func (c *cursor) skip(prefix string) bool {
	found := strings.HasPrefix(c.rest(), prefix)
	if found {
		c.at += len(prefix)
	}
	return found
}

// digitsAhead counts the digits at the cursor.
func (c *cursor) digitsAhead() int {
	return len(c.rest()) - len(strings.TrimLeft(c.rest(), "0123456789"))
}

// number takes up to so many digits, and says how many there were.
func (c *cursor) number(most int) (n, count int) {
	count = min(c.digitsAhead(), most)
	for _, digit := range c.rest()[:count] {
		n = n*10 + int(digit-'0')
	}
	c.at += count
	return n, count
}

// fraction takes up to so many digits after a decimal point, as nanoseconds.
func (c *cursor) fraction(most int) (nanos, count int) {
	nanos, count = c.number(most)
	for range 9 - count {
		nanos *= 10
	}
	return nanos, count
}

func unparsed(text, format string, args ...any) *diag.Failure {
	if runes := []rune(text); len(runes) > 64 {
		text = string(runes[:64]) + "..."
	}
	return diag.Reject(DateTimeParseException, "Text '%s' could not be parsed"+format, append([]any{text}, args...)...)
}

// ParseTimestamp reads the text that Flink casts to a timestamp: yyyy-M-d, and perhaps " H:m:s" and a fraction.
func ParseTimestamp(text string) (time.Time, *diag.Failure) {
	c, p := &cursor{text: text}, parsed{}
	// Any of these fields may be missing, and so keeps its default.
	optional := func(into parsed, letter byte) {
		if n, count := c.number(2); count > 0 {
			into[letter] = n
		}
	}
	if c.digitsAhead() != 4 {
		return time.Time{}, unparsed(text, " at index 0")
	}
	p['y'], _ = c.number(4)
	for _, letter := range []byte("Md") {
		if !c.skip("-") {
			return time.Time{}, unparsed(text, " at index %d", c.at)
		}
		optional(p, letter)
	}
	dateEnd, clock := c.at, parsed{}
	for i, separator := range []string{" ", ":", ":"} {
		if !c.skip(separator) {
			c.at, clock = dateEnd, nil
			break
		}
		optional(clock, "Hms"[i])
	}
	if clock != nil && c.skip(".") {
		clock['S'], _ = c.fraction(9)
	}
	if c.rest() != "" {
		return time.Time{}, unparsed(text, ", unparsed text found at index %d", c.at)
	}
	for letter, n := range clock {
		p[letter] = n
	}
	return p.resolve(text)
}

// parsed holds the fields that a DateTimeFormatter has read, by their pattern letter.
type parsed map[byte]int

func (p parsed) or(letter byte, absent int) int {
	if n, found := p[letter]; found {
		return n
	}
	return absent
}

// resolve checks the fields in the SMART style, and gives missing ones the defaults that Flink does.
// The failure is the innermost exception, with the formatter's own round it.
func (p parsed) resolve(text string) (time.Time, *diag.Failure) {
	const dateTimeException = "java.time.DateTimeException"
	midnight := p['H'] == 24 && p['m'] == 0 && p['s'] == 0 && p['S'] == 0
	for _, field := range []struct {
		letter      byte
		name        string
		least, most int
	}{
		{'y', "YearOfEra (valid values 1 - 999999999/1000000000)", 1, 999999999},
		{'M', "MonthOfYear (valid values 1 - 12)", 1, 12}, {'d', "DayOfMonth (valid values 1 - 28/31)", 1, 31},
		{'D', "DayOfYear (valid values 1 - 365/366)", 1, 366}, {'h', "ClockHourOfAmPm (valid values 1 - 12)", 0, 12},
		{'m', "MinuteOfHour (valid values 0 - 59)", 0, 59}, {'H', "HourOfDay (valid values 0 - 23)", 0, 23},
		{'s', "SecondOfMinute (valid values 0 - 59)", 0, 59},
	} {
		if n := p.or(field.letter, field.least); (n < field.least || n > field.most) && (field.letter != 'H' || !midnight) {
			return time.Time{}, diag.Reject(dateTimeException, "Invalid value for %s: %d", field.name, n)
		}
	}
	year, month, hour := p.or('y', p.or('u', 1970)), time.Month(p.or('M', 1)), p['H']
	day := p.or('D', min(p.or('d', 1), DaysIn(year, month)))
	if _, byDay := p['D']; byDay {
		month = time.January
	}
	if half, found := p['a']; found {
		hour = p.or('H', p['h']%12+12*half)
	}
	t := time.Date(year, month, day, hour, p['m'], p['s'], p['S'], time.UTC)
	if p.or('E', int(t.Weekday())) != int(t.Weekday()) && p['d'] != 0 && p['y'] != 0 {
		return time.Time{}, unparsed(text, ": Conflict found")
	}
	return t, nil
}
