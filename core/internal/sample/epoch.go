package sample

import (
	"strconv"
	"strings"
)

// The values of the option epoch. With epochNone, digits are a date such as 20240131.
const (
	epochSeconds = "seconds"
	epochMillis  = "milliseconds"
	epochNone    = "none"
)

// maxEpochMillis is the end of the year 9999.
const maxEpochMillis = 253402300799999

// isCompactShape reports whether digits could be yyyyMMdd, perhaps with HH, mm and ss, in a year that data is likely to have.
func isCompactShape(text string) bool {
	return len(text) >= 8 && len(text) <= 14 && len(text)%2 == 0 && isDigits(text) && text >= "1950" && text <= "2100"
}

func parseCompactDate(text string) (moment, bool) {
	if !isCompactShape(text) {
		return moment{}, false
	}
	text += "000000"
	m, ok := parseMoment(text[:4] + "-" + text[4:6] + "-" + text[6:8] + " " + text[8:10] + ":" + text[10:12] + ":" + text[12:14])
	return m, ok && m.isOnCalendar()
}

// parseEpoch returns the whole part of a number since 1970, which may have a fraction.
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

// noteEpoch gives a field the unit of its first number that is clearly no date, and reports whether that is this one.
func (l *leaf) noteEpoch(text string, n int64) bool {
	if l.epoch != "" || n == 0 || isCompactShape(text) {
		return false
	}
	l.epoch, _ = guessEpochUnit(n)
	return true
}

// readDigits reads a time that is written as one number: a count since 1970, or a date without separators.
func (c *conventions) readDigits(to *leaf, text string, n int64) (instant, *problem) {
	if c.epoch == epochSeconds || c.epoch == epochMillis {
		return epochInstant(to, text, n, c.epoch)
	}
	to.noteEpoch(text, n)
	m, isDate := parseCompactDate(text)
	// Ten digits are also seconds in the 2030s, and twelve are milliseconds in 1976.
	couldCount := len(text) == 10 || len(text) == 12
	unit, sure := guessEpochUnit(n)
	switch {
	case c.epoch == epochNone, isCompactShape(text) && (len(text) == 14 || !couldCount && (to.epoch == "" || to.epoch != unit)):
		if !isDate || to.form == timeForm {
			return instant{}, notA(to, text)
		}
		return m.instant(), nil
	case isDate && to.epoch == "":
		return instant{}, ambiguity("epoch", []string{epochNone, unit}, "sample-data.date-or-epoch", "value", text)
	case n != 0 && to.epoch != "" && unit != to.epoch:
		return instant{}, ambiguity("epoch", []string{epochSeconds, epochMillis}, "sample-data.mixed-epoch", "value", text)
	case !sure && (to.form == dateForm || strings.Contains(text, ".")):
		return instant{}, notA(to, text)
	}
	return epochInstant(to, text, n, unit)
}

func epochInstant(to *leaf, text string, n int64, unit string) (instant, *problem) {
	switch {
	case to.form == timeForm:
		return instant{}, notA(to, text)
	case n > maxEpochMillis || n < -maxEpochMillis || unit == epochSeconds && max(n, -n) > maxEpochMillis/1000:
		return instant{}, doesNotFit(to, text)
	}
	digits := 6
	if unit == epochSeconds {
		n, digits = n*1000, 9
	}
	_, fraction, hasFraction := strings.Cut(text, ".")
	if !hasFraction {
		return instant{millis: n}, nil
	}
	nanos, _ := strconv.ParseInt((fraction + "000000000")[:digits], 10, 64)
	if text[0] == '-' {
		// The nanoseconds of an instant count forwards, so borrow a second.
		n, nanos = n-1000, 1e9-nanos
	}
	return instant{millis: n + nanos/1e6, nanos: int(nanos % 1e6)}, nil
}
