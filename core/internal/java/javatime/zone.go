// Package javatime handles dates as Java does in the locale en-US: time zones, the printed forms of java.time, and the
// pattern languages of SimpleDateFormat and DateTimeFormatter. A time without a zone is a time.Time in UTC.
package javatime

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Day is a day in milliseconds.
const Day = 24 * 60 * 60 * 1000

// ZoneID is ZoneId.of: a region such as "Asia/Shanghai", or an offset such as "+08:00" or "UTC+8".
func ZoneID(id string) (zone *time.Location, ok bool) {
	if id == "Z" || id == "UT" || id == "UTC" {
		return time.UTC, true
	}
	for _, prefix := range []string{"", "UTC", "GMT", "UT"} {
		if rest, found := strings.CutPrefix(id, prefix); found && rest != "" && (rest[0] == '+' || rest[0] == '-') {
			seconds, valid := parseOffset(rest)
			return time.FixedZone(prefix+formatOffset(seconds, ":"), seconds), valid && max(seconds, -seconds) <= 18*3600
		}
	}
	if id == "" || id == "Local" || strings.Contains(id, ".") {
		return nil, false
	}
	zone, err := region(id)
	return zone, err == nil
}

// TimeZone is TimeZone.getTimeZone, which knows some abbreviations and takes any id that it does not know for GMT.
func TimeZone(id string) (zone *time.Location, known bool) {
	const abbreviations = " ACT Australia/Darwin AET Australia/Sydney AGT America/Argentina/Buenos_Aires ART Africa/Cairo" +
		" AST America/Anchorage BET America/Sao_Paulo BST Asia/Dhaka CAT Africa/Harare CNT America/St_Johns CST America/Chicago" +
		" CTT Asia/Shanghai EAT Africa/Addis_Ababa ECT Europe/Paris IST Asia/Kolkata JST Asia/Tokyo NST Pacific/Auckland" +
		" PLT Asia/Karachi PNT America/Phoenix PRT America/Puerto_Rico PST America/Los_Angeles VST Asia/Ho_Chi_Minh "
	if _, rest, found := strings.Cut(abbreviations, " "+id+" "); found && len(id) == 3 {
		id, _, _ = strings.Cut(rest, " ")
	}
	if offset, found := strings.CutPrefix(id, "GMT"); found && len(offset) > 1 {
		if seconds, valid := parseOffset(offset); valid {
			return time.FixedZone("GMT"+formatOffset(seconds, ":"), seconds), true
		}
	}
	if sign := strings.IndexAny(id, "+-"); sign < 0 || strings.Contains(id[:sign], "/") {
		if zone, known = ZoneID(id); known {
			return zone, true
		}
	}
	return time.UTC, false
}

// parseOffset reads a sign and then h, hh, hmm, hhmm, h:mm, hh:mm or hh:mm:ss.
func parseOffset(s string) (seconds int, ok bool) {
	digits := strings.ReplaceAll(s[1:], ":", "")
	if len(digits)%2 == 1 {
		digits = "0" + digits
	}
	n, err := strconv.ParseUint((digits + "000000")[:6], 10, 32)
	if err != nil || digits == "" || len(digits) > 6 || n/10000 > 23 || n/100%100 > 59 || n%100 > 59 {
		return 0, false
	}
	seconds = int(n/10000*3600 + n/100%100*60 + n%100)
	if s[0] == '-' {
		seconds = -seconds
	}
	return seconds, s[0] == '-' || s[0] == '+'
}

func formatOffset(seconds int, separator string) string {
	sign := "+"
	if seconds < 0 {
		sign, seconds = "-", -seconds
	}
	return fmt.Sprintf("%s%02d%s%02d", sign, seconds/3600, separator, seconds/60%60)
}

// Offset returns the milliseconds that a zone's clocks are ahead of UTC at an instant. A nil zone is UTC.
func Offset(instant int64, zone *time.Location) int64 {
	if zone == nil || zone == time.UTC {
		return 0
	}
	_, seconds := time.UnixMilli(instant).In(zone).Zone()
	return int64(seconds) * 1000
}

// ToLocal returns what a zone's clocks show at an instant. Both are milliseconds after 1970.
func ToLocal(instant int64, zone *time.Location) int64 { return instant + Offset(instant, zone) }

// ToInstant is LocalDateTime.atZone: of a time that occurs twice it takes the first, and one that is skipped moves later.
func ToInstant(local int64, zone *time.Location) int64 {
	before, after := Offset(local-Day, zone), Offset(local+Day, zone)
	if Offset(local-before, zone) != before && Offset(local-after, zone) == after {
		return local - after
	}
	return local - before
}

// At returns the time so many milliseconds, and nanoseconds within the millisecond, after 1970.
func At(millis int64, nanos int) time.Time {
	return time.UnixMilli(millis).Add(time.Duration(nanos)).UTC()
}

// Date returns the start of the day so many days after 1970.
func Date(days int64) time.Time { return At(days*Day, 0) }

// Days returns the days from 1970 to a date. Months and days out of range carry over.
func Days(year int, month time.Month, day int) int64 {
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / (Day / 1000)
}

// DaysIn returns the length of a month.
func DaysIn(year int, month time.Month) int {
	return int(Days(year, month+1, 1) - Days(year, month, 1))
}

// FloorMod is Math.floorMod for a positive divisor.
func FloorMod(a, b int64) int64 { return (a%b + b) % b }

// FloorDiv is Math.floorDiv for a positive divisor.
func FloorDiv(a, b int64) int64 {
	if a%b < 0 {
		return a/b - 1
	}
	return a / b
}

// InZone returns the time at which a zone's clocks show a local time.
func InZone(local time.Time, zone *time.Location) time.Time {
	return At(ToInstant(local.UnixMilli(), zone), local.Nanosecond()%int(time.Millisecond)).In(zone)
}

// WallClock returns what a time's clocks show, as a time in UTC.
func WallClock(t time.Time) time.Time {
	_, offset := t.Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}

// IsPortableZone reports whether Java's old and new time classes both know a zone, and read it alike.
func IsPortableZone(id string) bool {
	_, known := ZoneID(id)
	offset := strings.TrimPrefix(strings.TrimPrefix(id, "UTC"), "UT")
	return known && !strings.HasPrefix(offset, "+") && !strings.HasPrefix(offset, "-")
}
