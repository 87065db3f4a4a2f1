package javatime

import (
	"fmt"
	"strings"
	"time"
)

// DateString is LocalDate.toString.
func DateString(t time.Time) string {
	if t.Year() > 9999 {
		return "+" + t.Format(time.DateOnly)
	}
	return t.Format(time.DateOnly)
}

// TimeString is LocalTime.toString, which leaves out zero seconds.
func TimeString(t time.Time) string {
	if t.Second() == 0 && t.Nanosecond() == 0 {
		return t.Format("15:04")
	}
	return t.Format(time.TimeOnly) + inThrees(t.Nanosecond())
}

// DateTimeString is LocalDateTime.toString.
func DateTimeString(t time.Time) string { return DateString(t) + "T" + TimeString(t) }

// InstantString is Instant.toString.
func InstantString(t time.Time) string {
	return DateString(t) + "T" + t.Format(time.TimeOnly) + inThrees(t.Nanosecond()) + "Z"
}

// TimestampString is java.sql.Timestamp.toString.
func TimestampString(t time.Time) string {
	if t.Nanosecond() == 0 {
		return t.Format(time.DateTime) + ".0"
	}
	return t.Format("2006-01-02 15:04:05.999999999")
}

func inThrees(nanos int) string {
	if nanos == 0 {
		return ""
	}
	return strings.TrimSuffix(strings.TrimSuffix(fmt.Sprintf(".%09d", nanos), "000"), "000")
}

// DurationString is Duration.ofMillis(millis).toString.
func DurationString(millis int64) string {
	text := "PT"
	if hours := millis / 3_600_000; hours != 0 {
		text += fmt.Sprint(hours, "H")
	}
	if minutes := millis / 60_000 % 60; minutes != 0 {
		text += fmt.Sprint(minutes, "M")
	}
	if rest := millis % 60_000; rest != 0 || millis == 0 {
		text += fmt.Sprint(float64(rest)/1000, "S")
	}
	return text
}
