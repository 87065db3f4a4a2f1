package cast

import (
	"math"
	"strconv"
	"strings"
	"time"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/release"
	"tableplay/core/types"
)

const dateTimeException = "java.time.DateTimeException"

// Timestamp returns a time as a value, cut to a precision.
func Timestamp(t time.Time, precision int) value.Value {
	unit := int(math.Pow10(9 - precision))
	t = t.Add(-time.Duration(t.Nanosecond() % unit))
	return value.Timestamp(t.UnixMilli(), t.Nanosecond()%1e6)
}

func (r Rules) betweenTimes(from, to *types.Type) Func {
	if !from.Is(types.Timestamps) && !to.Is(types.Timestamps) {
		if from.Root != to.Root {
			return nil
		}
		if to.Root == types.Time && to.Precision < from.Precision && r.Release.Has(release.TimeKeepsMillis) {
			return always(func(v value.Value) value.Value { return r.timeOfDay(v.Int(), to) })
		}
		return same
	}
	return always(func(v value.Value) value.Value {
		millis := v.Int()
		switch {
		case from.Root == types.Date:
			millis *= javatime.Day
		case from.Root == types.TimestampLTZ && to.Root != types.TimestampLTZ:
			millis = javatime.ToLocal(millis, r.Zone)
		}
		switch {
		case to.Root == types.Date && from.Root == types.Timestamp:
			return value.Int(millis / javatime.Day) // before 1970 this is a day late
		case to.Root == types.Date:
			return value.Int(javatime.FloorDiv(millis, javatime.Day))
		case to.Root == types.Time && from.Root == types.Timestamp:
			return r.timeOfDay(millis%javatime.Day, to)
		case to.Root == types.Time:
			return r.timeOfDay(javatime.FloorMod(millis, javatime.Day), to)
		case to.Root == types.TimestampLTZ && from.Root != types.TimestampLTZ:
			millis = javatime.ToInstant(millis, r.Zone)
		}
		if from.Is(types.Timestamps) && to.Precision < from.Precision {
			return shorten(millis, v.Nanos(), to.Precision)
		}
		return value.Timestamp(millis, v.Nanos())
	})
}

// shorten lowers a timestamp's precision. Flink rounds towards 1970, and leaves alone a fraction whose nanoseconds are
// written with few enough digits.
func shorten(millis int64, nanos, precision int) value.Value {
	switch fraction := javatime.FloorMod(millis, 1000)*1e6 + int64(nanos); {
	case fraction < int64(math.Pow10(precision)):
		return value.Timestamp(millis, nanos)
	case precision <= 3:
		return value.Timestamp(millis-millis%int64(math.Pow10(3-precision)), 0)
	}
	return value.Timestamp(millis, nanos-nanos%int(math.Pow10(9-precision)))
}

func (r Rules) timeOfDay(millis int64, to *types.Type) value.Value {
	if r.Release.Has(release.ExactTimeCasts) && to.Precision < 3 {
		millis -= millis % int64(math.Pow10(3-to.Precision))
	}
	return value.Int(millis)
}

func (r Rules) epochSeconds(from, to *types.Type) (Func, *diag.Failure) {
	switch {
	case r.Release.Has(release.LegacyCasts) && to.Is(types.Timestamps):
		return always(func(v value.Value) value.Value { return value.Timestamp(javanum.ToLong(Double(v)*1000), 0) }), nil
	case r.Release.Has(release.LegacyCasts):
		seconds := r.numeric(types.Of(types.Double), to)
		return func(v value.Value) (value.Value, *diag.Failure) {
			if to.Is(types.Integers) {
				return value.Int(Wrap(v.Int()/1000, to.Root)), nil
			}
			return seconds(value.Float(float64(v.Int()) / 1000))
		}, nil
	case to.Root == types.Timestamp:
		return nil, diag.Validation("The cast from NUMERIC type to TIMESTAMP type is not allowed. " +
			"It's recommended to use TO_TIMESTAMP(FROM_UNIXTIME(numeric_col)) instead, note the numeric is in seconds.")
	case to.Root == types.TimestampLTZ:
		return nil, diag.Validation("The cast from NUMERIC type to TIMESTAMP_LTZ type is not allowed. " +
			"It's recommended to use TO_TIMESTAMP_LTZ(numeric_col, precision) instead.")
	case from.Root == types.Timestamp:
		return nil, diag.Validation("The cast from TIMESTAMP type to NUMERIC type is not allowed. " +
			"It's recommended to use UNIX_TIMESTAMP(CAST(timestamp_col AS STRING)) instead.")
	}
	return nil, diag.Validation("The cast from TIMESTAMP_LTZ type to NUMERIC type is not allowed.")
}

func (r Rules) parseDatetime(s string, to *types.Type) (value.Value, *diag.Failure) {
	switch to.Root {
	case types.Date:
		if days, ok := ParseDate(s); ok {
			return value.Int(days), nil
		}
	case types.Time:
		strict := r.Release.Has(release.ExactTimeCasts)
		if millis, ok := parseTime(s, strict); ok {
			return r.timeOfDay(millis, to), nil
		} else if strict {
			return value.Null, diag.Reject(dateTimeException,
				"Invalid time format: '%s'. Expected format: HH:mm:ss[.fff] where HH is 00-23, mm is 00-59, ss is 00-59", s)
		}
	default:
		t, failure := javatime.ParseTimestamp(s)
		if failure != nil {
			return value.Null, failure
		}
		v := Timestamp(t, to.Precision)
		if r.Release.Has(release.LegacyCasts) {
			v = Timestamp(t, 9)
		}
		if to.Root == types.TimestampLTZ {
			v = value.Timestamp(javatime.ToInstant(v.Int(), r.Zone), v.Nanos())
		}
		return v, nil
	}
	return value.Null, diag.Reject(dateTimeException, "For input string: '%s'.", s)
}

// fields reads up to as many unsigned numbers as there are defaults.
func fields(s, separator string, defaults ...int64) (numbers []int64, ok bool) {
	for i, part := range strings.SplitN(s, separator, len(defaults)) {
		n, err := strconv.ParseUint(javanum.Trim(part), 10, 31)
		if err != nil {
			return nil, false
		}
		defaults[i] = int64(n)
	}
	return defaults, true
}

// ParseDate reads year[-month[-day]], and ignores whatever follows a space.
func ParseDate(s string) (days int64, ok bool) {
	if space := strings.IndexByte(s, ' '); space > 0 {
		s = s[:space]
	}
	parts, ok := fields(s, "-", 0, 1, 1)
	if !ok {
		return 0, false
	}
	year, month, day := int(parts[0]), time.Month(parts[1]), int(parts[2])
	return javatime.Days(year, month, day), year <= 9999 && month >= 1 && month <= 12 && day >= 1 &&
		day <= javatime.DaysIn(year, month)
}

// parseTime reads hour[:minute[:second[.fraction]]], and adds an offset where it ought to subtract it.
func parseTime(s string, strict bool) (millis int64, ok bool) {
	for i, sign := range []string{"-", "+"} {
		if clock, offset, found := strings.Cut(s, sign); found {
			parts, valid := fields(offset, ":", 0, 0)
			if !valid {
				return 0, false
			}
			s, millis = clock, int64(2*i-1)*(parts[0]*60+parts[1])*60_000
			break
		}
	}
	if clock, fraction, found := strings.Cut(s, "."); found && strings.Count(clock, ":") == 2 {
		s, fraction = clock, javanum.Trim(fraction)+"0000"
		for i, unit := range []int64{100, 10, 1} {
			millis += unit * int64(max(strings.IndexByte(decimalDigits, fraction[i]), 0))
		}
		if fraction[3] >= '5' {
			millis++
		}
	}
	parts, ok := fields(s, ":", 0, 0, 0)
	if !ok || strict && (parts[0] > 23 || parts[1] > 59 || parts[2] > 59) {
		return 0, false
	}
	return Wrap(millis+((parts[0]*60+parts[1])*60+parts[2])*1000, types.Time), true
}
