package function

import (
	"strings"
	"time"

	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/release"
	"tableplay/core/types"
)

// calendarField returns the function that reads a field from a date, or nil if the unit is no part of a date.
func calendarField(unit string) func(time.Time) int {
	switch unit {
	case "MILLENNIUM":
		return func(t time.Time) int { return (t.Year() + 999) / 1000 }
	case "CENTURY":
		return func(t time.Time) int { return (t.Year() + 99) / 100 }
	case "DECADE":
		return func(t time.Time) int { return t.Year() / 10 }
	case "YEAR":
		return time.Time.Year
	case "ISOYEAR":
		return func(t time.Time) int { year, _ := t.ISOWeek(); return year }
	case "QUARTER":
		return func(t time.Time) int { return (int(t.Month()) + 2) / 3 }
	case "MONTH":
		return func(t time.Time) int { return int(t.Month()) }
	case "WEEK":
		return func(t time.Time) int { _, week := t.ISOWeek(); return week }
	case "DAY":
		return time.Time.Day
	case "DOY":
		return time.Time.YearDay
	case "DOW":
		return func(t time.Time) int { return int(t.Weekday()) + 1 }
	case "ISODOW":
		return func(t time.Time) int { return (int(t.Weekday())+6)%7 + 1 }
	}
	return nil
}

// localMillis returns a date, time or timestamp as milliseconds on the session's clocks.
func (s *site) localMillis(v value.Value, t *types.Type) int64 {
	switch t.Root {
	case types.Date:
		return v.Int() * dayMillis
	case types.TimestampLTZ:
		return javatime.ToLocal(v.Int(), s.Zone)
	}
	return v.Int()
}

// compileExtract divides with truncation as Flink does, so that a time of day before 1970 comes out negative.
func compileExtract(s *site) Eval {
	unit, t := s.Args[0].Value.Str(), s.typeOf(1)
	field := calendarField(unit)
	months, millis := unitLength(unit)
	period := map[string]int64{"MONTH": 12, "QUARTER": 12, "HOUR": dayMillis, "MINUTE": 3_600_000, "SECOND": 60_000,
		"MILLISECOND": 1000}[unit]
	fine := map[string]int64{"MICROSECOND": 1000, "NANOSECOND": 1_000_000}[unit]
	var read func(n int64, nanos int) int64
	switch {
	case (field != nil || unit == "EPOCH") && t.Root == types.Time:
		return s.refuse(diag.Validation("unit %s can not be applied to time variable", unit))
	case field != nil && t.Is(types.Datetimes):
		read = func(n int64, _ int) int64 { return int64(field(javatime.Date(n / dayMillis))) }
	case unit == "EPOCH" && t.Is(types.Datetimes):
		read = func(n int64, _ int) int64 { return n / 1000 }
	case fine != 0 && !t.Is(types.Timestamps):
		return s.refuse(diag.Validation("unit %s can not be applied to %s variable", unit, s.summary(t)))
	case fine != 0:
		read = func(n int64, nanos int) int64 { return n%1000*fine + int64(nanos)*fine/1_000_000 }
	case unit == "QUARTER":
		read = func(n int64, _ int) int64 { return (n%12-1)/3 + 1 }
	case period != 0 && t.Root == types.Date:
		read = func(n int64, _ int) int64 { return n / dayMillis % period / millis }
	case period != 0:
		read = func(n int64, _ int) int64 { return n % period / (months + millis) }
	case isOneOf(unit, "DAY YEAR CENTURY MILLENNIUM"):
		read = func(n int64, _ int) int64 { return n / (months + millis) }
	default:
		return s.refuse(diag.Reject(cast.CodeGenException, "Unit '%s' is not supported.", unit))
	}
	return s.apply(func(s *site, args []value.Value) value.Value {
		local := s.localMillis(args[1], t)
		if t.Is(types.Timestamps) && local%dayMillis < 0 && unit != "EPOCH" {
			s.odd("odd-value.before-1970", "time", s.show(args[1], t))
		}
		return value.Int(read(local, args[1].Nanos()))
	}, true)
}

// roundDate rounds to a week or a longer unit. Weeks start on Sunday.
func roundDate(days int64, unit string, up bool) int64 {
	date := javatime.Date(days)
	year, month, day := date.Date()
	months, _ := unitLength(unit)
	onBoundary := false
	switch unit {
	case "WEEK":
		if up && date.Weekday() != time.Sunday {
			days += 7
		}
		return days - int64(date.Weekday())
	case "DAY":
		if up {
			days++
		}
		return days
	case "MONTH":
		onBoundary = day == 1
	case "QUARTER", "YEAR": // only the first of January counts as the start of a quarter
		month, onBoundary = month-(month-1)%time.Month(months), date.YearDay() == 1
	case "DECADE":
		year, month = year/10*10, time.January
	default:
		year, month = year-(year-1)%int(months/12), time.January
	}
	if up && !onBoundary {
		month += time.Month(months)
	}
	return javatime.Days(year, month, 1)
}

func compileTimeRounding(s *site, up bool) Eval {
	unit, _, _ := strings.Cut(s.Args[1].Value.Str(), "_TO_")
	t := s.typeOf(0)
	months, millis := unitLength(unit)
	if months+millis == 0 || unit == "ISOYEAR" || t.Root == types.Time && (months != 0 || millis >= dayMillis) {
		return s.refuse(diag.Unsupported("%s of a %s to %s", s.Name, t.WithNotNull(false), unit))
	}
	if t.Root == types.TimestampLTZ && months == 0 && millis < 3_600_000 && !s.Release.Has(release.ZonedRoundingBelowHours) {
		return s.brokenCode()
	}
	byCalendar := months != 0 || unit == "WEEK"
	return s.apply(func(s *site, args []value.Value) value.Value {
		v := args[0]
		if t.Root == types.Date {
			if byCalendar || unit == "DAY" {
				return value.Int(roundDate(v.Int(), unit, up))
			}
			return v
		}
		local := s.localMillis(v, t)
		rounded := local
		switch {
		case byCalendar:
			rounded = roundDate(local/dayMillis, unit, up) * dayMillis
		case up && unit == "MILLISECOND" && t.Root == types.Timestamp && v.Nanos() > 0:
			rounded++
		case up:
			rounded += javatime.FloorMod(-local, millis)
		default:
			rounded -= javatime.FloorMod(local, millis)
		}
		if t.Root == types.Time {
			return value.Int(rounded)
		}
		return value.Timestamp(rounded-local+v.Int(), 0)
	}, true)
}

// monthsBetween counts the whole months from one time to a later or earlier one, both in milliseconds.
func monthsBetween(from, to int64) int64 {
	first, last, sign := javatime.FloorDiv(from, dayMillis), javatime.FloorDiv(to, dayMillis), int64(1)
	if last < first {
		first, last, sign = last, first, -1
	}
	a, b := javatime.Date(first), javatime.Date(last)
	months := int64(b.Year()-a.Year())*12 + int64(b.Month()-a.Month())
	if addMonths(first, months) > last {
		months--
	}
	months *= sign
	if addMonths(javatime.FloorDiv(from, dayMillis), months) == javatime.FloorDiv(to, dayMillis) &&
		javatime.FloorMod(to, dayMillis) < javatime.FloorMod(from, dayMillis) {
		months--
	}
	return months
}

func compileDifference(s *site) Eval {
	unit, from, to := s.Args[0].Value.Str(), s.typeOf(1), s.typeOf(2)
	months, millis := unitLength(unit)
	inAPI := !s.NameRange.IsZero()
	switch unzoned := types.Family(1<<types.Date | 1<<types.Timestamp); {
	case inAPI && (!from.Is(unzoned) || !to.Is(unzoned)):
		return s.unsupportedCall("TIMESTAMPDIFF", "SYMBOL NOT NULL, "+s.summary(to)+", "+s.summary(from))
	case (from.Root == types.TimestampLTZ) != (to.Root == types.TimestampLTZ):
		return s.refuse(diag.Reject(cast.CodeGenException, "TIMESTAMP_LTZ only supports diff between the same type."))
	case months+millis == 0 || from.Root == types.Time || to.Root == types.Time:
		return s.refuse(diag.Unsupported("TIMESTAMPDIFF(%s, %s, %s)", unit, from.WithNotNull(false), to.WithNotNull(false)))
	}
	inMillis := func(v value.Value, t *types.Type) int64 {
		if t.Root == types.Date {
			return v.Int() * dayMillis
		}
		return v.Int()
	}
	return binaryOperator(s.evals[1], s.evals[2], func(a, b value.Value) value.Value {
		start, end := inMillis(a, from), inMillis(b, to)
		if months != 0 {
			return value.Int(monthsBetween(start, end) / months)
		}
		if unit == "MILLISECOND" { // Flink counts whole seconds first
			return value.Int(int64(int32((end - start) / 1000 * 1000)))
		}
		return value.Int(int64(int32((end - start) / millis)))
	})
}
