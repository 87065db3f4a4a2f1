package function

import (
	"slices"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/types"
)

// explainTimeArithmetic covers a time minus a time, and a time plus or minus a plain number.
func explainTimeArithmetic(failure *diag.Failure, f *Function, c *call) bool {
	if f.Name != "plus" && f.Name != "minus" || len(c.args) != 2 || !c.typeOf(0).Is(types.Datetimes) {
		return false
	}
	left, right, inDays := c.args[0], c.args[1], c.typeOf(0).Root == types.Date
	switch {
	case f.Name == "minus" && right.Type.Is(types.Datetimes):
		function, unit := fix.Function("timestampDiff", "TIMESTAMPDIFF"), "SECOND"
		if inDays {
			unit = "DAY"
		}
		failure.Explain("argument-types.time-difference", "function", fix.Like(c.at, function))
		if left.Kind == typed.Column && right.Kind == typed.Column {
			proposeCode(&failure.Note, c.at,
				fix.Format("%s(%s)", function, fix.List(fix.Constant("TimePointUnit", unit), fix.Column(right.Name), fix.Column(left.Name))))
		}
	case right.Type.Is(types.Numbers):
		failure.Explain("argument-types.time-number", "left", describe(c, 0), "example", fix.Like(c.at, likelyInterval(5, inDays)))
		if isLiteral(right) && right.Type.Is(types.Integers) {
			proposeCode(&failure.Note, right.Range, likelyInterval(right.Value.Int(), inDays))
		}
	default:
		return false
	}
	return true
}

// likelyInterval is so many days or seconds. Whole thousands are taken for milliseconds, as the DataStream API counts.
func likelyInterval(count int64, inDays bool) fix.Code {
	if inDays {
		return fix.Interval(count, "DAY")
	}
	if count%1000 == 0 {
		count /= 1000
	}
	return fix.Interval(count, "SECOND")
}

// explainMixedTimestamps covers a call that the planner refuses for having both kinds of timestamp.
func explainMixedTimestamps(failure *diag.Failure, s *site) {
	having := func(root types.Root) int {
		return slices.IndexFunc(s.Args, func(arg *typed.Expr) bool { return arg.Type.Root == root })
	}
	zoned, plain := having(types.TimestampLTZ), having(types.Timestamp)
	if zoned >= 0 && plain >= 0 {
		failure.Explain("planner-refusal.mixed-timestamps", "function", s.shownName())
		proposeCast(&failure.Note, s.Args[zoned], types.Sized(types.Timestamp, s.typeOf(zoned).Precision))
	}
}
