package rules

import (
	"slices"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/release"
	"tableplay/core/types"
)

// deriveJoinKeys comes after an interval join has taken its bounds out of the condition.
func deriveJoinKeys(_ *planner, n *physical.Node, _ physical.Operator) {
	if join := n.Joining(); join != nil {
		join.Keys, join.RightKeys = physical.EqualityKeys(n)
	}
}

func refuseRowtimeInJoin(p *planner, n *physical.Node, op *physical.Join) {
	if rowtimes := rowtimesOf(n.InputColumns()); len(rowtimes) > 0 && op.ProjectsRight() {
		failure := diag.Table("Rowtime attributes must not be in the input rows of a regular join. " +
			"As a workaround you can cast the time attributes of input tables to TIMESTAMP before.")
		p.failInSearch(failure.At(n.Range).Explain("rowtime-in-join", "columns", rowtimes), n, "")
	}
}

// refuseJoinKeyTypes refuses an equality of a text column with a number column.
func refuseJoinKeyTypes(p *planner, _ *physical.Node, op *physical.Join) {
	for _, e := range rowexpr.Conjuncts(op.Condition) {
		if !e.IsCall("equals") || slices.Contains(rowexpr.Positions(e.Args), -1) {
			continue
		}
		a, b := e.Args[0].Type, e.Args[1].Type
		if both := types.CharacterStrings | types.Numbers; !a.Is(both) || !b.Is(both) || a.Is(types.Numbers) == b.Is(types.Numbers) {
			continue
		}
		format := "implicit type conversion between %s and %s is not supported on join's condition now"
		if !p.Has(release.JoinKeysNeedOneType) {
			format = "%s and %s does not have common type now"
		}
		p.fail(diag.Table(format, function.SQLTypeName(a, p.Release), function.SQLTypeName(b, p.Release)).At(e.Range).
			Explain("join-key-types", "left", e.Args[0].Name, "leftType", a, "right", e.Args[1].Name, "rightType", b))
	}
}

func rowtimesOf(columns []types.Field) (names []string) {
	for _, column := range columns {
		if column.Type.Attribute == types.Rowtime {
			names = append(names, column.Name)
		}
	}
	return names
}

func recogniseWindowJoin(_ *planner, n *physical.Node, op *physical.Join) {
	left, right := windowOf(n.Inputs[0]), windowOf(n.Inputs[1])
	if left == nil || right == nil {
		return
	}
	leftKeys, rightKeys := physical.EqualityKeys(n)
	leftStart, leftEnd, _ := left.split(leftKeys)
	rightStart, rightEnd, _ := right.split(rightKeys)
	if leftStart == nil || leftEnd == nil || rightStart == nil || rightEnd == nil {
		return
	}
	a, b := left.shape, right.shape
	if a.Kind != b.Kind || a.Size != b.Size || a.Step != b.Step || a.Offset != b.Offset || left.source.Clock != right.source.Clock {
		return
	}
	n.Op = &physical.WindowJoin{Joining: op.Joining, Starts: [2]*typed.Expr{leftStart, rightStart}, Ends: [2]*typed.Expr{leftEnd, rightEnd}, Window: a}
	n.Clock, n.Zoned = left.source.Clock, left.source.Zoned
}

// timeTerm reads a time attribute, plus or minus constant intervals.
func timeTerm(e *typed.Expr) (column *typed.Expr, offset int64) {
	if e.Kind == typed.Column && e.Type.Attribute != types.Regular {
		return e, 0
	}
	if e.IsCall("cast") && e.Type.Is(types.Timestamps) {
		return timeTerm(e.Args[0])
	}
	if !e.IsCall("plus") && !e.IsCall("minus") {
		return nil, 0
	}
	time, interval := e.Args[0], e.Args[1]
	if e.IsCall("plus") && time.Kind == typed.Literal {
		time, interval = interval, time
	}
	if interval.Kind != typed.Literal || interval.Type.Root != types.IntervalDayTime {
		return nil, 0
	}
	column, offset = timeTerm(time)
	if e.IsCall("minus") {
		return column, offset - interval.Value.Int()
	}
	return column, offset + interval.Value.Int()
}

// timeBound is a comparison of a left time less a right time with a constant.
type timeBound struct {
	rowexpr.Comparison
	millis int64
}

func timeBoundOf(e *typed.Expr, width int) (timeBound, bool) {
	c, ok := rowexpr.ComparisonOf(e)
	if !ok {
		return timeBound{}, false
	}
	if rowexpr.Uses(c.A, width, logical.Unbounded) {
		c = c.Flipped()
	}
	left, leftOffset := timeTerm(c.A)
	right, rightOffset := timeTerm(c.B)
	if left == nil || right == nil || left.Index >= width || right.Index < width || left.Type.Attribute != right.Type.Attribute {
		return timeBound{}, false
	}
	c.A, c.B = left, rowexpr.Shifted(right, -width)
	bound := timeBound{c, rightOffset - leftOffset}
	switch {
	case c.Equal:
	case c.Less:
		bound.millis--
	default:
		bound.millis++
	}
	return bound, true
}

// recogniseIntervalJoin needs one bound on the two times from each side, or else one equality of them.
func recogniseIntervalJoin(p *planner, n *physical.Node, op *physical.Join) {
	var bounds []timeBound
	var written, others []*typed.Expr
	for _, e := range rowexpr.Conjuncts(op.Condition) {
		if bound, ok := timeBoundOf(e, len(n.Input().Columns)); ok {
			bounds, written = append(bounds, bound), append(written, e)
		} else {
			others = append(others, e)
		}
	}
	if len(bounds) == 2 && bounds[0].Less {
		slices.Reverse(bounds)
	}
	// An equality with a computed side is a plain key to the releases that can join on a time.
	exact := len(bounds) == 1 && !bounds[0].Less && !bounds[0].Greater &&
		(!slices.Contains(rowexpr.Positions(written[0].Args), -1) || !p.Has(release.JoinsMaterializeTime))
	if !op.ProjectsRight() || !exact && (len(bounds) != 2 || !bounds[0].Greater || !bounds[1].Less) {
		return
	}
	lower, upper := bounds[0], bounds[len(bounds)-1]
	left, right := lower.A.Type, lower.B.Type
	op.Condition, n.Clock = rowexpr.AllOf(others), left.Attribute
	n.Op = &physical.IntervalJoin{Joining: op.Joining, Times: [2]*typed.Expr{lower.A, lower.B}, Lower: lower.millis, Upper: upper.millis, Bounds: written}
	if rowtimes := rowtimesOf(n.InputColumns()); n.Clock == types.Proctime && len(rowtimes) > 0 {
		p.fail(diag.Table("Interval join with proctime attribute requires no event-time attributes are in the join inputs.").
			At(n.Range).Explain("rowtime-in-join.proctime", "columns", rowtimes))
	} else if left.Root != right.Root {
		p.fail(diag.Validation("Interval join with rowtime attribute requires same rowtime types, but the types are %s and %s.",
			calciteName(left), calciteName(right)).At(n.Range).Explain("time-mismatch", "left", left, "right", right))
	}
}
