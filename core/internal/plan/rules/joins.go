package rules

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/explain"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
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
	n.Op = &physical.WindowJoin{Joining: op.Joining, Ends: [2]*typed.Expr{leftEnd, rightEnd}, Window: a}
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
	var others []*typed.Expr
	for _, e := range rowexpr.Conjuncts(op.Condition) {
		if bound, ok := timeBoundOf(e, len(n.Input().Columns)); ok {
			bounds = append(bounds, bound)
		} else {
			others = append(others, e)
		}
	}
	if len(bounds) == 2 && bounds[0].Less {
		slices.Reverse(bounds)
	}
	exact := len(bounds) == 1 && !bounds[0].Less && !bounds[0].Greater
	if !op.ProjectsRight() || !exact && (len(bounds) != 2 || !bounds[0].Greater || !bounds[1].Less) {
		return
	}
	lower, upper := bounds[0], bounds[len(bounds)-1]
	left, right := lower.A.Type, lower.B.Type
	op.Condition, n.Clock = rowexpr.AllOf(others), left.Attribute
	n.Op = &physical.IntervalJoin{Joining: op.Joining, Times: [2]*typed.Expr{lower.A, lower.B}, Lower: lower.millis, Upper: upper.millis}
	if rowtimes := rowtimesOf(n.InputColumns()); n.Clock == types.Proctime && len(rowtimes) > 0 {
		p.fail(diag.Table("Interval join with proctime attribute requires no event-time attributes are in the join inputs.").
			At(n.Range).Explain("rowtime-in-join.proctime", "columns", rowtimes))
	} else if left.Root != right.Root {
		p.fail(diag.Validation("Interval join with rowtime attribute requires same rowtime types, but the types are %s and %s.",
			calciteName(left), calciteName(right)).At(n.Range).Explain("time-mismatch", "left", left, "right", right))
	}
}

// recogniseLookupJoin goes by the time's type as it was written: Flink decides before a join below makes it a plain timestamp.
func recogniseLookupJoin(_ *planner, n *physical.Node, op *physical.TemporalJoin) {
	join := n.Origin.(*logical.TemporalJoin)
	byProctime := n.Clock == types.Proctime || join.Inputs[0].Info().Columns[join.LeftTime].Type.Attribute == types.Proctime
	op.Lookup = join.Lookup && byProctime && len(op.Keys) > 0
	if op.Lookup {
		n.Clock = types.Proctime
	}
}

func refuseVersionedTable(p *planner, n *physical.Node, op *physical.TemporalJoin) {
	if !op.Lookup && !n.Origin.(*logical.TemporalJoin).Function && !readsConnector(n.Inputs[1]) {
		failure := diag.Table("Temporal table join only support join on a LookupTableSource, not on a DataStream or an intermediate query")
		p.failInSearch(failure.At(n.Range).Explain("temporal-join.lookup-only"), n, "")
	}
}

// settleVersions finds the key and the time that make versions of the right input's rows.
func settleVersions(p *planner, n *physical.Node, op *physical.TemporalJoin) {
	if op.Lookup {
		return
	}
	join := *n.Origin.(*logical.TemporalJoin)
	if join.RightTime >= 0 {
		op.RightTime = n.Inputs[1].Column(join.RightTime)
	}
	// A view declares no key, but may have one, as when it keeps the last row of each.
	if keys := physical.UniqueKeys(n.Inputs[1]); len(join.RightKey) == 0 && len(keys) > 0 {
		join.RightKey = keys[0]
	}
	if failure := refuseTemporalJoin(n, op, &join); failure != nil {
		p.fail(failure.At(n.Range))
		return
	}
	// A version replaces the last one of its primary key, whatever else the condition equates.
	var onKey []int
	for i, column := range rowexpr.Positions(op.RightKeys) {
		if slices.Contains(join.RightKey, column) {
			onKey = append(onKey, i)
		}
	}
	op.Keys, op.RightKeys = lists.Pick(op.Keys, onKey), lists.Pick(op.RightKeys, onKey)
	if n.Clock == types.Rowtime {
		n.Inputs[1] = withoutNormalize(n.Inputs[1])
	}
}

// withoutNormalize leaves upserts as they are, since a version must keep the time that its own record gave it.
func withoutNormalize(n *physical.Node) *physical.Node {
	if normalize, ok := n.Op.(*physical.ChangelogNormalize); ok && normalize.Condition == nil {
		return n.Input()
	}
	if physical.Is[*physical.Project](n) || physical.Is[*physical.WatermarkAssigner](n) {
		n.Inputs[0] = withoutNormalize(n.Input())
	}
	return n
}

func refuseTemporalJoin(n *physical.Node, op *physical.TemporalJoin, join *logical.TemporalJoin) *diag.Failure {
	right := n.Inputs[1]
	switch key := types.Names(lists.Pick(right.Columns, join.RightKey)); {
	case n.Clock == types.Regular:
		return needsTime(diag.Validation("Temporal table join currently only supports "+
			"'FOR SYSTEM_TIME AS OF' left table's time attribute field"), n, source.Range{}, op.Time)
	case len(op.Keys) == 0:
		return diag.Validation("Currently the join key in Temporal Table Join can not be empty.").
			Explain("temporal-join.no-equality", "key", key)
	case n.Clock == types.Rowtime && (op.RightTime == nil || op.RightTime.Type.Attribute != types.Rowtime):
		return diag.Validation("Event-Time Temporal Table Join requires both primary key and row time attribute in versioned table, " +
			"but no row time attribute can be found.").Explain("temporal-join.no-rowtime")
	case n.Clock == types.Rowtime && op.Time.Type.Root != op.RightTime.Type.Root:
		return diag.Validation("Event-Time Temporal Table Join requires same rowtime type in left table and versioned table, "+
			"but the rowtime types are %s and %s.", calciteName(op.Time.Type), calciteName(op.RightTime.Type)).
			Explain("time-mismatch", "left", op.Time.Type, "right", op.RightTime.Type)
	case len(key) == 0:
		return diag.Validation("Temporal Table Join requires primary key in versioned table, but no primary key can be found. " +
			"The physical plan is:\nFlinkLogicalJoin").Explain("temporal-join")
	case !lists.ContainsAll(rowexpr.Positions(op.RightKeys), join.RightKey):
		return diag.Validation("Temporal table's primary key [%s] must be included in the equivalence condition of temporal join, "+
			"but current temporal join condition is [%s].", strings.Join(key, ", "), explain.Expr(op.Condition)).
			Explain("temporal-join.no-equality", "key", key)
	case n.Clock == types.Proctime && !join.Function:
		return diag.Table("Processing-time temporal join is not supported yet.").Explain("temporal-join.proctime")
	}
	return nil
}

// readsConnector reports whether n is a declared table, which Flink would look rows up in if its connector can.
func readsConnector(n *physical.Node) bool {
	for physical.Is[*physical.Project](n) || physical.Is[*physical.WatermarkAssigner](n) || physical.Is[*physical.ChangelogNormalize](n) {
		n = n.Input()
	}
	scan, ok := n.Op.(*physical.Scan)
	return ok && scan.Source.Identifier != ""
}
