package function

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"

	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/release"
	"tableplay/core/types"
)

const standardPattern = "yyyy-MM-dd HH:mm:ss"

// timeTexts declares the functions that turn times into text or numbers, and back.
func timeTexts() []Function {
	since := release.Since1_20
	return []Function{
		{
			Name: "dateFormat", DSL: "dateFormat(t, pattern)", SQL: "DATE_FORMAT(t, pattern)",
			Example: `dateFormat(LocalDateTime.of(2024, 2, 29, 13, 45), "EEE d MMM, HH:mm")`,
			takes:   takes(timestamp, text).or(text, text), gives: givesText(), sqlGives: maybeText(), code: compileDateFormat,
		},
		{
			Name: "toDate", DSL: "toDate(s[, pattern])", SQL: "TO_DATE(s[, pattern])", InAPI: since,
			Example: `toDate("29.02.2024", "dd.MM.yyyy")`,
			takes:   takes(text).optionally(text), gives: fixed(types.Of(types.Date)), sqlGives: exactly(types.Of(types.Date)),
			code: compileToDate,
		},
		{
			Name: "toTimestamp", DSL: "toTimestamp(s[, pattern])", SQL: "TO_TIMESTAMP(s[, pattern])", InAPI: since,
			Example: `toTimestamp("2024-02-29 13:45:30")`, takes: takes(text).optionally(text),
			gives: fixed(types.Sized(types.Timestamp, 3)), sqlGives: exactly(types.Sized(types.Timestamp, 3)),
			code: compileToTimestamp,
		},
		{
			Name: "toTimestampLtz", Aliases: []string{"TO_TIMESTAMP_LTZ"}, InAPI: since, shared: true,
			Example: `toTimestampLtz(1709214330123L, 3)`,
			DSL:     "toTimestampLtz(epoch[, precision]) | toTimestampLtz(s[, pattern[, zone]])",
			SQL:     "TO_TIMESTAMP_LTZ(epoch[, precision]) | TO_TIMESTAMP_LTZ(s[, pattern[, zone]])",
			takes: takes(number, whole).or(number).in(release.FlexibleToTimestampLtz).or(text).in(release.FlexibleToTimestampLtz).
				or(text, text).in(release.FlexibleToTimestampLtz).or(text, text,
				text).in(release.FlexibleToTimestampLtz).where(checkPrecision),
			gives: epochType, sqlGives: plannedEpochType, code: compileToTimestampLtz,
		},
		{
			Name: "fromUnixtime", DSL: "fromUnixtime(seconds[, pattern])", SQL: "FROM_UNIXTIME(seconds[, pattern])", InAPI: since,
			Example: `fromUnixtime(1709214330L)`, takes: takes(number).optionally(text), sqlTakes: takes(whole).optionally(text),
			gives: givesText(), sqlGives: maybeText(), code: compileFromUnixtime,
		},
		{
			Name: "unixTimestamp", DSL: "unixTimestamp([s[, pattern]])", SQL: "UNIX_TIMESTAMP([s[, pattern]])", InAPI: since,
			Example: `unixTimestamp("2024-02-29 13:45:30")`, volatile: true, takes: takes().optionally(text, text),
			gives: exactly(types.Of(types.BigInt)), sqlGives: fixed(types.Of(types.BigInt)), code: compileUnixTimestamp,
		},
		{
			Name: "convertTz", DSL: "convertTz(s, fromZone, toZone)", SQL: "CONVERT_TZ(s, fromZone, toZone)", InAPI: since,
			Example: `convertTz("2024-01-01 00:00:00", "UTC", "Asia/Shanghai")`, takes: takes(text, text, text), gives: maybeText(),
			code: compileConvertZone,
		},
	}
}

func (s *Session) zone() *time.Location { return cmp.Or(s.Zone, time.UTC) }

// dates formats and parses with the patterns of one call. A pattern that Java refuses fails the job.
type dates struct {
	*site
	compile func(string) (*javatime.Pattern, *diag.Failure)
}

func (s *site) dates(language func(string) (*javatime.Pattern, *diag.Failure)) dates {
	for _, arg := range s.Args[min(1, len(s.Args)):] {
		if isTextLiteral(arg) && s.Name != "convertTz" {
			s.checkPattern(arg)
		}
	}
	return dates{s, remembering(language)}
}

func (d dates) format(t time.Time, pattern string) value.Value {
	compiled, failure := d.compile(pattern)
	var text string
	if failure == nil {
		text, failure = compiled.Format(t)
	}
	if failure != nil {
		return d.raise(failure)
	}
	return value.String(text)
}

func (d dates) parse(text, pattern string, zone *time.Location) (instant int64, ok bool) {
	compiled, failure := d.compile(pattern)
	if failure == nil {
		instant, ok, failure = compiled.ParseLeniently(text, zone)
	}
	if failure != nil {
		d.raise(failure)
	}
	return instant, ok
}

func patternAt(args []value.Value, i int) string {
	if i < len(args) {
		return args[i].Str()
	}
	return standardPattern
}

func compileDateFormat(s *site) Eval {
	if t := s.typeOf(0); t.Is(types.Timestamps) {
		writer := s.dates(javatime.OfPattern)
		return s.apply(func(s *site, args []value.Value) value.Value {
			return writer.format(javatime.At(s.localMillis(args[0], t), args[0].Nanos()), args[1].Str())
		}, true)
	} else if !t.Is(types.CharacterStrings) {
		return s.noCode("DATE_FORMAT")
	}
	reader, writer := s.dates(javatime.SimpleDateFormat), s.dates(javatime.SimpleDateFormat)
	return s.apply(func(_ *site, args []value.Value) value.Value {
		if instant, ok := reader.parse(args[0].Str(), standardPattern, time.UTC); ok {
			return writer.format(javatime.At(instant, 0), args[1].Str())
		}
		return value.Null
	}, true)
}

func compileToDate(s *site) Eval {
	reader := s.dates(javatime.SimpleDateFormat)
	return s.apply(func(s *site, args []value.Value) value.Value {
		if len(args) == 1 {
			if days, ok := cast.ParseDate(args[0].Str()); ok {
				return value.Int(days)
			}
			s.warnOfUnreadTime(args[0].Str(), "yyyy-MM-dd", "NULL")
			return value.Null
		}
		instant, ok := reader.parse(args[0].Str(), args[1].Str(), time.UTC)
		if !ok {
			// Flink goes on with Long.MIN_VALUE for the time, and its day number overflows to this.
			const overflowed = 622_191_233
			s.warnOfUnreadTime(args[0].Str(), args[1].Str(), s.show(value.Int(overflowed), s.Type))
			return value.Int(overflowed)
		}
		return value.Int(javatime.FloorDiv(instant, dayMillis))
	}, true)
}

func compileToTimestamp(s *site) Eval {
	reader := s.dates(javatime.OfPattern)
	return s.apply(func(s *site, args []value.Value) value.Value {
		t, failure := javatime.ParseTimestamp(args[0].Str())
		if len(args) > 1 {
			t, failure = reader.parseExactly(args[0].Str(), args[1].Str())
		}
		switch {
		case failure == nil && len(args) > 1 && s.Name == "toTimestampLtz" && s.Release.Has(release.FineEpochs):
			return cast.Timestamp(t, fractionDigits(args[1].Str()))
		case failure == nil:
			return cast.Timestamp(t, 3)
		case failure.Verdict != diag.Rejected, len(args) == 1 && s.Name == "toTimestampLtz":
			return s.raise(failure)
		}
		s.warnOfUnreadTime(args[0].Str(), patternAt(args, 1), "NULL")
		return value.Null
	}, true)
}

// parseExactly falls back on the notation of java.sql.Timestamp when the text does not fit the pattern.
func (d dates) parseExactly(text, pattern string) (time.Time, *diag.Failure) {
	compiled, failure := d.compile(pattern)
	if failure != nil {
		return time.Time{}, failure
	}
	t, failure := compiled.Parse(text)
	if failure != nil && failure.Verdict == diag.Rejected {
		if fallback, ok := parseJDBC(javanum.Trim(text)); ok {
			return fallback, nil
		}
	}
	return t, failure
}

// parseJDBC reads yyyy-M-d[ H:m:s[.f]]. Days and hours out of range carry over.
func parseJDBC(text string) (time.Time, bool) {
	date, clock, timed := strings.Cut(text, " ")
	if !timed {
		clock = "0:0:0"
	}
	clock, fraction, _ := strings.Cut(clock, ".")
	parts := append(append(strings.Split(date, "-"), strings.Split(clock, ":")...), (fraction + "000000000")[:9])
	var n [7]int
	if len(parts) != len(n) || strings.Count(date, "-") != 2 || len(parts[0]) != 4 || len(fraction) > 9 {
		return time.Time{}, false
	}
	for i, part := range parts {
		var err error
		if n[i], err = strconv.Atoi(part); err != nil {
			return time.Time{}, false
		}
	}
	return time.Date(n[0], time.Month(n[1]), n[2], n[3], n[4], n[5], n[6], time.UTC), n[1] >= 1 && n[1] <= 12 && n[2] >= 1 &&
		n[2] <= 31
}

func checkPrecision(c *call, all []*types.Type) string {
	if reason := checkFineEpoch(c); reason != "" {
		return reason
	}
	if len(all) != 2 || !all[0].Is(types.Numbers) {
		return ""
	}
	if flexible := c.release.Has(release.FlexibleToTimestampLtz); flexible && all[1].Root != types.Integer ||
		!flexible && !all[1].NotNull {
		return invalidInput
	}
	return ""
}

func epochType(c *call) *types.Type {
	if precision, literal := c.constant(1); literal && !c.release.Has(release.FlexibleToTimestampLtz) && precision >= 0 &&
		precision <= 9 {
		return types.Sized(types.TimestampLTZ, precision)
	}
	return plannedEpochType(c)
}

func compileToTimestampLtz(s *site) Eval {
	if s.typeOf(0).Is(types.Numbers) && s.Release.Has(release.FineEpochs) {
		return s.apply(fromFineEpoch, true)
	} else if s.typeOf(0).Is(types.Numbers) {
		return s.apply(fromEpoch, true)
	}
	local := compileToTimestamp(s)
	if len(s.Args) < 3 {
		return local
	}
	findZone := remembering(func(id string) (*time.Location, *diag.Failure) {
		if zone, ok := javatime.ZoneID(id); ok {
			return zone, nil
		}
		return nil, nil
	})
	return binaryOperator(local, s.evals[2], func(t, id value.Value) value.Value {
		if zone, _ := findZone(id.Str()); zone != nil {
			return value.Timestamp(javatime.ToInstant(t.Int(), zone), t.Nanos())
		}
		return value.Null
	})
}

// The first millisecond of the year 0, and the last of 9999.
const (
	firstMillis = -62167219200000
	lastMillis  = 253402300799999
)

func fromEpoch(s *site, args []value.Value) value.Value {
	epoch, precision := args[0], optional(args, 1, 3)
	millis := cast.Long(epoch)
	switch {
	case precision != 0 && precision != 3:
		failure := diag.Table("The precision value '%d' for function TO_TIMESTAMP_LTZ(numeric, precision) is unsupported, "+
			"the supported value is '0' for second or '3' for millisecond.", precision)
		return s.raise(failure.ProposeRelease("method-of-other-release.switch", release.FineEpochs.Releases()[0]))
	case precision == 3:
	case millis > lastMillis/1000 || millis < firstMillis/1000 || math.IsNaN(cast.Double(epoch)):
		s.odd("odd-value.not-seconds", "number", s.show(epoch, s.typeOf(0)))
		return value.Null
	case epoch.Kind() == value.FloatKind:
		millis = javanum.ToLong(epoch.Float() * 1000)
	default:
		millis *= 1000
	}
	if millis < firstMillis || millis > lastMillis {
		return value.Null
	}
	return value.Timestamp(millis, 0)
}

func compileFromUnixtime(s *site) Eval {
	if !s.typeOf(0).Is(types.Integers) {
		return s.noCode("FROM_UNIXTIME")
	}
	writer := s.dates(javatime.SimpleDateFormat)
	return s.apply(func(s *site, args []value.Value) value.Value {
		if args[0].Int() > lastMillis/1000 {
			s.odd("odd-value.not-seconds", "number", args[0].Int())
		}
		return writer.format(time.UnixMilli(args[0].Int()*1000).In(s.zone()), patternAt(args, 1))
	}, true)
}

func compileUnixTimestamp(s *site) Eval {
	reader := s.dates(javatime.SimpleDateFormat)
	return s.apply(func(s *site, args []value.Value) value.Value {
		if len(args) == 0 {
			return value.Int(s.now() / 1000)
		}
		instant, ok := reader.parse(args[0].Str(), patternAt(args, 1), s.zone())
		if !ok {
			s.warnOfUnreadTime(args[0].Str(), patternAt(args, 1), strconv.FormatInt(math.MinInt64, 10))
			return value.Int(math.MinInt64)
		}
		return value.Int(instant / 1000)
	}, true)
}

func compileConvertZone(s *site) Eval {
	finder := func() func(string) (*time.Location, *diag.Failure) {
		return remembering(func(id string) (*time.Location, *diag.Failure) {
			zone, known := javatime.TimeZone(id)
			if !known {
				s.odd("odd-value.unknown-zone", "zone", id)
			}
			return zone, nil
		})
	}
	standard, findFrom, findTo := s.dates(javatime.SimpleDateFormat), finder(), finder()
	return s.apply(func(_ *site, args []value.Value) value.Value {
		from, _ := findFrom(args[1].Str())
		to, _ := findTo(args[2].Str())
		if instant, ok := standard.parse(args[0].Str(), standardPattern, from); ok {
			return standard.format(time.UnixMilli(instant).In(to), standardPattern)
		}
		return value.Null
	}, true)
}
