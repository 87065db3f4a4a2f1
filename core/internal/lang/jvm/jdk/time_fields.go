package jdk

import (
	"strings"
	"time"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/internal/lang/jvm/host"
)

const unsupportedTemporal = "java.time.temporal.UnsupportedTemporalTypeException"

// The fields that the letters of a DateTimeFormatter's pattern stand for.
var (
	dateFields = map[rune]string{'y': "YearOfEra", 'u': "Year", 'M': "MonthOfYear", 'd': "DayOfMonth", 'D': "DayOfYear", 'E': "DayOfWeek", 'Y': "DayOfWeek"}
	timeFields = map[rune]string{'H': "HourOfDay", 'h': "ClockHourOfAmPm", 'm': "MinuteOfHour", 's': "SecondOfMinute", 'a': "AmPmOfDay"}
)

// letters returns a pattern without its quoted and optional parts.
func letters(pattern string) string {
	pattern, _, _ = strings.Cut(pattern, "[")
	var unquoted strings.Builder
	for i, part := range strings.Split(pattern, "'") {
		if i%2 == 0 {
			unquoted.WriteString(part)
		}
	}
	return unquoted.String()
}

// checkFormats throws if the pattern prints a field that a value of the class does not have.
func (f formatter) checkFormats(class string) error {
	bare := class == instantClass && f.zone == nil
	for _, letter := range letters(f.text) {
		if field := dateFields[letter]; field != "" && (bare || class == localTimeClass) {
			return host.Throw(unsupportedTemporal, "Unsupported field: %s", field)
		}
		if field := timeFields[letter]; field != "" && (bare || class == localDateClass) {
			return host.Throw(unsupportedTemporal, "Unsupported field: %s", field)
		}
	}
	return nil
}

// checkParses throws if the pattern reads too little to make a value of the class. Parsed is what it has read.
func (f formatter) checkParses(class, text string, parsed time.Time) error {
	pattern := letters(f.text)
	has := func(wanted string) bool { return strings.ContainsAny(pattern, wanted) }
	hasDate, hasTime := has("yu") && (has("D") || has("ML") && has("d")), has("HkAN") || has("hK") && has("a")
	switch {
	case f.text == "" || strings.Contains(f.text, "["), (hasDate || class == localTimeClass) && (hasTime || class == localDateClass):
		return nil
	case class != localDateTimeClass || !hasDate || has("hKmsS"):
		return diag.Unsupported("%s.parse(%q)", typeinfo.SimpleName(class), f.text)
	}
	from := " from TemporalAccessor: {},ISO resolved to " + javatime.DateString(parsed) + " of type java.time.format.Parsed"
	return host.Throw(javatime.DateTimeParseException, "Text '%s' could not be parsed: Unable to obtain LocalDateTime%s", text, from).
		CausedBy("java.time.DateTimeException", "Unable to obtain LocalTime%s", from)
}
