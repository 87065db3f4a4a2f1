package function

import (
	"fmt"
	"strings"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/release"
	"tableplay/core/types"
)

const dayMillis = javatime.Day

func timeFunctions() []Function {
	clock := func(name, sql string, t *types.Type) Function {
		return Function{Name: name, DSL: name + "()", SQL: sql, volatile: true, takes: takes(), gives: clockType(t),
			code: compileClock}
	}
	zoned := types.Sized(types.TimestampLTZ, 3)
	return []Function{
		clock("currentDate", "CURRENT_DATE", types.Of(types.Date)),
		clock("currentTime", "CURRENT_TIME", types.Sized(types.Time, 0)),
		clock("localTime", "LOCALTIME", types.Sized(types.Time, 0)),
		clock("currentTimestamp", "CURRENT_TIMESTAMP", zoned),
		clock("localTimestamp", "LOCALTIMESTAMP", types.Sized(types.Timestamp, 3)),
		{Name: "now", SQL: "NOW()", InAPI: release.Since1_20, volatile: true, takes: takes(), gives: clockType(zoned),
			code: compileClock},
		{
			Name: "currentRowTimestamp", SQL: "CURRENT_ROW_TIMESTAMP()", InAPI: release.Since1_20, InSQL: release.Since1_20,
			volatile: true,
			takes:    takes(), gives: clockType(zoned), code: compileClock,
		},
		{
			Name: "processingTime", SQL: "PROCTIME()", volatile: true, takes: takes(),
			gives: func(c *call) *types.Type { return clockType(zoned)(c).WithAttribute(types.Proctime) }, code: compileClock,
		},
		{
			Name: "CURRENT_WATERMARK", DSL: "currentWatermark(rowtime)", SQL: "CURRENT_WATERMARK(rowtime)",
			InAPI:  release.Since1_20,
			shared: true, volatile: true, takes: takes(anything).where(checkRowtime), code: compileWatermark,
			gives: func(c *call) *types.Type { return types.Sized(c.typeOf(0).Root, 3) },
		},
		{
			Name: "extract", DSL: "t.extract(unit)", Example: `lit(LocalDate.of(2024, 2, 29)).extract(TimeIntervalUnit.QUARTER)`,
			SQL: "EXTRACT(unit FROM t) | YEAR(t) | QUARTER(t) | MONTH(t) | WEEK(t) | DAYOFYEAR(t) | DAYOFMONTH(t) | DAYOFWEEK(t) | " +
				"HOUR(t) | MINUTE(t) | SECOND(t)",
			takes:    takes(symbol, param{name: "DATETIME", family: types.Datetimes | types.Intervals}).where(checkExtract),
			sqlTakes: takes(datetime),
			gives:    fixed(types.Of(types.BigInt)), code: compileExtract,
		},
		{
			Name: "timestampDiff", DSL: "timestampDiff(unit, from, to)", SQL: "TIMESTAMPDIFF(unit, from, to)",
			Example: `timestampDiff(TimePointUnit.DAY, LocalDate.of(2024, 2, 1), LocalDate.of(2024, 3, 1))`,
			takes:   takes(symbol, datetime, datetime).where(checkDiffUnit), gives: givesInt(), code: compileDifference,
		},
		{
			Name: "TIMESTAMPADD", SQL: "TIMESTAMPADD(unit, n, t)", Example: `callSql("TIMESTAMPADD(WEEK, 1, DATE '2024-02-29')")`,
			takes: takes(symbol, whole, datetime), gives: nullIfAny(shiftedType), code: compileTimestampAdd,
		},
		{
			Name: "temporalOverlaps", DSL: "temporalOverlaps(start1, end1, start2, end2)",
			SQL:     "(start1, end1) OVERLAPS (start2, end2)",
			Example: `temporalOverlaps(LocalTime.of(9, 0), lit(2).hours(), LocalTime.of(10, 30), lit(1).hour())`,
			takes:   takes(datetime, anything, datetime, anything).where(checkOverlaps), gives: givesBoolean(),
			rewrite: rewriteOverlaps,
		},
	}
}

func clockType(t *types.Type) result {
	return func(c *call) *types.Type {
		if t.Is(types.Timestamps) && !c.release.Has(release.ZonedClock) {
			return types.Sized(types.Timestamp, 3).WithNotNull(true)
		}
		return t.WithNotNull(true)
	}
}

func compileClock(s *site) Eval {
	return func(value.Row) value.Value {
		now := s.now()
		if s.Start != nil && s.Name != "currentRowTimestamp" && s.Name != "processingTime" {
			now = *s.Start
		}
		if s.Type.Root != types.TimestampLTZ && (s.Release.Has(release.ZonedClock) || strings.HasPrefix(s.Name, "local")) {
			now = javatime.ToLocal(now, s.Zone)
		}
		switch s.Type.Root {
		case types.Date:
			return value.Int(javatime.FloorDiv(now, dayMillis))
		case types.Time:
			return value.Int(javatime.FloorMod(now, dayMillis))
		}
		return value.Timestamp(now, 0)
	}
}

func checkRowtime(c *call, all []*types.Type) string {
	if all[0].Attribute != types.Rowtime {
		return fmt.Sprintf("The argument of CURRENT_WATERMARK() must be a rowtime attribute, but was '%s'.", c.summary(all[0]))
	}
	return ""
}

func compileWatermark(s *site) Eval {
	return func(value.Row) value.Value {
		if s.Watermark != nil {
			if millis, ok := s.Watermark(); ok {
				return value.Timestamp(millis, 0)
			}
		}
		return value.Null
	}
}

func checkExtract(c *call, all []*types.Type) string {
	unit := c.args[0].Value.Str()
	if isOneOf(unit, "MILLENNIUM CENTURY DECADE YEAR QUARTER MONTH WEEK DAY EPOCH") ||
		isOneOf(unit, "HOUR MINUTE SECOND MILLISECOND MICROSECOND NANOSECOND") && all[1].Root != types.Date &&
			all[1].Root != types.IntervalYearMonth {
		return ""
	}
	return fmt.Sprintf("EXTRACT does not support TimeIntervalUnit %s for type %s", unit, c.summary(all[1]))
}

func checkDiffUnit(c *call, _ []*types.Type) string {
	if !isOneOf(c.args[0].Value.Str(), "YEAR QUARTER MONTH WEEK DAY HOUR MINUTE SECOND") {
		return invalidInput
	}
	return ""
}

func checkOverlaps(c *call, all []*types.Type) string {
	if !types.Equal(all[0], all[2]) {
		return fmt.Sprintf("TEMPORAL_OVERLAPS requires 'leftTimePoint' and 'rightTimePoint' arguments "+
			"to be of the same type, but is %s != %s",
			c.summary(all[0]), c.summary(all[2]))
	}
	for _, end := range []*types.Type{all[1], all[3]} {
		if !end.Is(types.Intervals) && !types.Equal(end, all[0]) {
			return invalidInput
		}
	}
	return ""
}

func rewriteOverlaps(c *call) *typed.Expr {
	var starts, ends [2]*typed.Expr
	for i := range 2 {
		start, end := c.args[2*i], c.args[2*i+1]
		if end.Type.Is(types.Intervals) {
			end = Cast(c.build("plus", start, end), start.Type.WithNotNull(false))
		}
		ordered := c.build("lessThanOrEqual", start, end)
		starts[i], ends[i] = c.build("ifThenElse", ordered, start, end), c.build("ifThenElse", ordered, end, start)
	}
	return c.build("and", c.build("greaterThanOrEqual", ends[0], starts[1]), c.build("greaterThanOrEqual", ends[1], starts[0]))
}

// unitLength returns a unit in months, or else in milliseconds. Both are zero for a unit that has no such length.
func unitLength(unit string) (months, millis int64) {
	months = map[string]int64{"MONTH": 1, "QUARTER": 3, "YEAR": 12, "ISOYEAR": 12, "DECADE": 120, "CENTURY": 1200,
		"MILLENNIUM": 12000}[unit]
	return months, map[string]int64{"MILLISECOND": 1, "SECOND": 1000, "MINUTE": 60_000, "HOUR": 3_600_000, "DAY": dayMillis,
		"WEEK": 7 * dayMillis}[unit]
}

func shiftedType(c *call) *types.Type {
	t := c.typeOf(2)
	switch unit := c.args[0].Value.Str(); {
	case isOneOf(unit, "MILLISECOND MICROSECOND") && t.Is(types.Timestamps):
		return types.Sized(t.Root, max(t.Precision, map[string]int{"MILLISECOND": 3, "MICROSECOND": 6}[unit]))
	case isOneOf(unit, "HOUR MINUTE SECOND MILLISECOND MICROSECOND") && t.Root == types.Date:
		return types.Sized(types.Timestamp, 6)
	}
	return t.WithAttribute(types.Regular)
}

// addMonths keeps the day of the month, or takes the last where there is no such day.
func addMonths(days, months int64) int64 {
	year, month, day := javatime.Date(days).Date()
	first := javatime.Date(javatime.Days(year, month, 1)).AddDate(0, int(months), 0)
	return javatime.Days(first.Year(), first.Month(), min(day, javatime.DaysIn(first.Year(), first.Month())))
}

// shift moves a time of one type by months or milliseconds, and gives one of another. Zones play no part in it.
func shift(v value.Value, from, to types.Root, months, millis int64) value.Value {
	switch n := v.Int(); {
	case from == types.Time:
		return value.Int((n + dayMillis + millis%dayMillis) % dayMillis)
	case from == types.Date && months != 0:
		return value.Int(addMonths(n, months))
	case from == types.Date && to == types.Date:
		return value.Int(n + millis/dayMillis)
	case from == types.Date:
		return value.Timestamp(n*dayMillis+millis, 0)
	case months != 0:
		return value.Timestamp(addMonths(javatime.FloorDiv(n, dayMillis), months)*dayMillis+javatime.FloorMod(n, dayMillis),
			v.Nanos())
	default:
		return value.Timestamp(n+millis, v.Nanos())
	}
}

// compileShift adds an interval to a time, or takes it off.
func compileShift(s *site) Eval {
	sign, from, to := int64(1), s.typeOf(0).Root, s.Type.Root
	if s.Name == "minus" {
		sign = -1
	}
	if s.typeOf(1).Root == types.IntervalYearMonth {
		return binaryOperator(s.evals[0], s.evals[1], func(t, by value.Value) value.Value {
			return shift(t, from, to, sign*by.Int(), 0)
		})
	}
	return binaryOperator(s.evals[0], s.evals[1], func(t, by value.Value) value.Value {
		return shift(t, from, to, 0, sign*by.Int())
	})
}

func compileTimestampAdd(s *site) Eval {
	unit := s.Args[0].Value.Str()
	months, millis := unitLength(unit)
	if months+millis == 0 {
		return s.refuse(diag.Unsupported("TIMESTAMPADD(%s, ..)", unit))
	}
	return binaryOperator(s.evals[1], s.evals[2], func(n, t value.Value) value.Value {
		return shift(t, s.typeOf(2).Root, s.Type.Root, int64(int32(n.Int()*months)), n.Int()*millis)
	})
}
