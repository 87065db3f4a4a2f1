package physical

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
)

// chooseJoin tells window joins and interval joins from regular ones, by their conditions.
func (p *planner) chooseJoin(n *Node) {
	p.checkKeyTypes(n)
	if !p.recogniseWindowJoin(n) && n.projectsRight() {
		p.recogniseIntervalJoin(n)
	}
	n.Keys, n.RightKeys = equalityKeys(n)
	if n.Op != Join || p.job.Has(release.JoinsMaterializeTime) || !n.projectsRight() {
		return
	}
	if rowtimes := rowtimesOf(n.inputColumns()); len(rowtimes) > 0 {
		failure := diag.Table("Rowtime attributes must not be in the input rows of a regular join. " +
			"As a workaround you can cast the time attributes of input tables to TIMESTAMP before.")
		p.fail(p.noValidPlan(failure, n, "").At(n.Range).Explain("rowtime-in-join", "columns", rowtimes))
	}
}

// checkKeyTypes refuses an equality of a text column with a number column.
func (p *planner) checkKeyTypes(n *Node) {
	for _, e := range conjuncts(n.Condition) {
		if !e.IsCall("equals") || slices.Contains(positions(e.Args), -1) {
			continue
		}
		a, b := e.Args[0].Type, e.Args[1].Type
		if both := types.CharacterStrings | types.Numbers; !a.Is(both) || !b.Is(both) || a.Is(types.Numbers) == b.Is(types.Numbers) {
			continue
		}
		format := "implicit type conversion between %s and %s is not supported on join's condition now"
		if !p.job.Has(release.JoinsMaterializeTime) {
			format = "%s and %s does not have common type now"
		}
		p.fail(diag.Table(format, function.SQLTypeName(a, p.job.Release), function.SQLTypeName(b, p.job.Release)).At(e.Range).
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

func (p *planner) recogniseWindowJoin(n *Node) bool {
	left, right := windowOf(n.Inputs[0]), windowOf(n.Inputs[1])
	if left == nil || right == nil {
		return false
	}
	leftKeys, rightKeys := equalityKeys(n)
	leftStart, leftEnd, _ := left.split(leftKeys)
	rightStart, rightEnd, _ := right.split(rightKeys)
	if leftStart == nil || leftEnd == nil || rightStart == nil || rightEnd == nil {
		return false
	}
	a, b := left.source.Window, right.source.Window
	if a.Kind != b.Kind || a.Size != b.Size || a.Step != b.Step || a.Offset != b.Offset || left.source.Clock != right.source.Clock {
		return false
	}
	n.Op, n.Time, n.RightTime = WindowJoin, leftEnd, rightEnd
	n.Window, n.Clock, n.Zoned = a, left.source.Clock, left.source.Zoned
	return true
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
	if column, offset = timeTerm(time); e.IsCall("minus") {
		return column, offset - interval.Value.Int()
	}
	return column, offset + interval.Value.Int()
}

// timeBound is a comparison of a left time less a right time with a constant.
type timeBound struct {
	comparison
	millis int64
}

func timeBoundOf(e *typed.Expr, width int) (timeBound, bool) {
	c, ok := comparisonOf(e)
	if !ok {
		return timeBound{}, false
	}
	if uses(c.a, width, logical.Unbounded) {
		c = c.flipped()
	}
	left, leftOffset := timeTerm(c.a)
	right, rightOffset := timeTerm(c.b)
	if left == nil || right == nil || left.Index >= width || right.Index < width || left.Type.Attribute != right.Type.Attribute {
		return timeBound{}, false
	}
	c.a, c.b = left, shifted(right, -width)
	bound := timeBound{c, rightOffset - leftOffset}
	switch {
	case c.equal:
	case c.less:
		bound.millis--
	default:
		bound.millis++
	}
	return bound, true
}

// recogniseIntervalJoin needs one bound on the two times from each side, or else one equality of them.
func (p *planner) recogniseIntervalJoin(n *Node) {
	var bounds []timeBound
	var others []*typed.Expr
	for _, e := range conjuncts(n.Condition) {
		if bound, ok := timeBoundOf(e, len(n.input().Columns)); ok {
			bounds = append(bounds, bound)
		} else {
			others = append(others, e)
		}
	}
	if len(bounds) == 2 && bounds[0].less {
		slices.Reverse(bounds)
	}
	exact := len(bounds) == 1 && !bounds[0].less && !bounds[0].greater
	if !exact && (len(bounds) != 2 || !bounds[0].greater || !bounds[1].less) {
		return
	}
	n.Op, n.Condition, n.Time, n.RightTime = IntervalJoin, allOf(others), bounds[0].a, bounds[0].b
	n.Lower, n.Upper, n.Clock = bounds[0].millis, bounds[len(bounds)-1].millis, n.Time.Type.Attribute
	left, right := n.Time.Type, n.RightTime.Type
	if rowtimes := rowtimesOf(n.inputColumns()); n.Clock == types.Proctime && len(rowtimes) > 0 {
		p.fail(diag.Table("Interval join with proctime attribute requires no event-time attributes are in the join inputs.").
			At(n.Range).Explain("rowtime-in-join.proctime", "columns", rowtimes))
	} else if left.Root != right.Root {
		p.fail(diag.Validation("Interval join with rowtime attribute requires same rowtime types, but the types are %s and %s.",
			calciteName(left), calciteName(right)).At(n.Range).Explain("time-mismatch", "left", left, "right", right))
	}
}

func (p *planner) settleTemporalJoin(n *Node, join *logical.TemporalJoin) {
	n.Clock = n.Time.Type.Attribute
	if join.RightTime >= 0 {
		n.RightTime = n.Inputs[1].column(join.RightTime)
	}
	n.Keys, n.RightKeys = equalityKeys(n)
	if n.Lookup = join.Lookup && n.Clock == types.Proctime && len(n.Keys) > 0; n.Lookup {
		return
	}
	if len(join.RightKey) == 0 {
		keyed := *join
		keyed.RightKey, join = versionKey(n.Inputs[1]), &keyed
	}
	if failure := p.refuseTemporalJoin(n, join); failure != nil {
		p.fail(failure.At(n.Range))
		return
	}
	// A version replaces the last one of its primary key, whatever else the condition equates.
	var onKey []int
	for i, column := range positions(n.RightKeys) {
		if slices.Contains(join.RightKey, column) {
			onKey = append(onKey, i)
		}
	}
	n.Keys, n.RightKeys = pick(n.Keys, onKey), pick(n.RightKeys, onKey)
	if n.Clock == types.Rowtime {
		n.Inputs[1] = withoutNormalize(n.Inputs[1])
	}
}

// withoutNormalize leaves upserts as they are, since a version must keep the time that its own record gave it.
func withoutNormalize(n *Node) *Node {
	switch {
	case n.Op == Normalize && n.Condition == nil:
		return n.input()
	case n.Op == Project, n.Op == Watermark:
		n.Inputs[0] = withoutNormalize(n.input())
	}
	return n
}

func (p *planner) refuseTemporalJoin(n *Node, join *logical.TemporalJoin) *diag.Failure {
	right := n.Inputs[1]
	switch key := types.Names(pick(right.Columns, join.RightKey)); {
	case !join.Function && !p.job.Has(release.VersionedTables) && !readsConnector(right):
		failure := diag.Table("Temporal table join only support join on a LookupTableSource, not on a DataStream or an intermediate query")
		return p.noValidPlan(failure, n, "").Explain("temporal-join.lookup-only")
	case n.Clock == types.Regular:
		return p.needsTime(diag.Validation("Temporal table join currently only supports "+
			"'FOR SYSTEM_TIME AS OF' left table's time attribute field"), n, n.Time)
	case len(n.Keys) == 0:
		return diag.Validation("Currently the join key in Temporal Table Join can not be empty.").
			Explain("temporal-join.no-equality", "key", key)
	case n.Clock == types.Rowtime && (n.RightTime == nil || n.RightTime.Type.Attribute != types.Rowtime):
		return diag.Validation("Event-Time Temporal Table Join requires both primary key and row time attribute in versioned table, " +
			"but no row time attribute can be found.").Explain("temporal-join.no-rowtime")
	case n.Clock == types.Rowtime && n.Time.Type.Root != n.RightTime.Type.Root:
		return diag.Validation("Event-Time Temporal Table Join requires same rowtime type in left table and versioned table, "+
			"but the rowtime types are %s and %s.", calciteName(n.Time.Type), calciteName(n.RightTime.Type)).
			Explain("time-mismatch", "left", n.Time.Type, "right", n.RightTime.Type)
	case len(key) == 0:
		return diag.Validation("Temporal Table Join requires primary key in versioned table, but no primary key can be found. " +
			"The physical plan is:\nFlinkLogicalJoin").Explain("temporal-join")
	case !contains(positions(n.RightKeys), join.RightKey):
		return diag.Validation("Temporal table's primary key [%s] must be included in the equivalence condition of temporal join, "+
			"but current temporal join condition is [%s].", joined(key), describeExpr(n.Condition)).
			Explain("temporal-join.no-equality", "key", key)
	case n.Clock == types.Proctime && !join.Function:
		return diag.Table("Processing-time temporal join is not supported yet.").Explain("temporal-join.proctime")
	}
	return nil
}

// versionKey finds the key of a view that declares none, such as one that keeps the last row of each key.
func versionKey(view *Node) []int {
	if keys := uniqueKeys(view); len(keys) > 0 {
		return keys[0]
	}
	return nil
}

// readsConnector reports whether n is a declared table, which Flink would look rows up in if its connector can.
func readsConnector(n *Node) bool {
	for n.Op == Project || n.Op == Watermark || n.Op == Normalize {
		n = n.input()
	}
	return n.Op == Scan && n.Source.Identifier != "" && !strings.Contains(n.Source.Identifier, "anonymous")
}
