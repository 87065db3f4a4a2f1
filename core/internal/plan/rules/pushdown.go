package rules

import (
	"cmp"
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/release"
)

// predicate is one conjunct of a condition, with the node that it was written in.
type predicate struct {
	expr  *typed.Expr
	owner *physical.Node
}

func predicatesOf(n *physical.Node, condition *typed.Expr) []predicate {
	return lists.Map(rowexpr.Conjuncts(condition), func(e *typed.Expr) predicate { return predicate{e, n} })
}

func (pr predicate) condition() *typed.Expr { return pr.expr }

func (pr predicate) with(e *typed.Expr) predicate { return predicate{e, pr.owner} }

func pushAllFilters(p *planner, root *physical.Node) *physical.Node { return p.pushFilters(root, nil) }

// pushFilters applies predicates to n's rows, as near to the sources as Flink moves them. That decides which joins
// are interval joins, which windows become a Top-N, and which expressions never meet the rows that would fail them.
func (p *planner) pushFilters(n *physical.Node, above []predicate) *physical.Node {
	if i := slices.IndexFunc(above, func(pr predicate) bool { return pr.expr.Kind == typed.Literal }); i >= 0 {
		return emptied(n, above[i].owner)
	}
	var below []predicate
	switch op := n.Op.(type) {
	case *physical.Filter:
		return p.pushFilters(n.Input(), append(predicatesOf(n, op.Condition), above...))
	case *physical.Join:
		return p.pushIntoJoin(n, op, above)
	case *physical.TemporalJoin:
		// Flink takes the key of a versioned table from ON alone.
		if join := n.Origin.(*logical.TemporalJoin); op.Kind == logical.Inner && (join.Function || join.Lookup) {
			op.Condition = rowexpr.AllOf(append(rowexpr.Conjuncts(op.Condition), lists.Map(above, predicate.condition)...))
			above = nil
		}
	case *physical.Union:
		below, above = above, nil
	case *physical.Project:
		if gainsFromPush(n) {
			below, above = p.pushThrough(above, op.Exprs)
		}
	case *physical.GroupAggregate:
		if len(op.Keys) > 0 {
			below, above = p.pushThrough(above, op.Keys)
		}
	case *physical.OverAggregate:
		if !p.InBatch() {
			above = p.recogniseRank(n, op, above)
		}
	}
	for i, input := range n.Inputs {
		n.Inputs[i] = p.pushFilters(input, slices.Clip(below))
	}
	if len(n.Inputs) == 1 && n.Input().IsEmpty() && (physical.Is[*physical.Project](n) || physical.Is[*physical.TemporalSort](n) || isLimit(n) || physical.Is[*physical.GroupAggregate](n) && len(n.Keys()) > 0) {
		return emptied(n, n.Input())
	}
	if physical.Is[*physical.GroupAggregate](n) && n.Input().IsEmpty() && p.Has(release.EmptyTotalsAreConstants) {
		foldEmptyTotals(n)
	}
	return filtered(n, above)
}

// foldEmptyTotals makes one constant row of an aggregate over no rows, if the planner knows the result of each call.
func foldEmptyTotals(n *physical.Node) {
	var row []*typed.Expr
	for _, call := range n.Calls() {
		switch call.Func.Kind {
		case aggregate.Count, aggregate.Sum0:
			row = append(row, cast(rowexpr.Integer(0), call.Type))
		case aggregate.Sum, aggregate.Avg, aggregate.Min, aggregate.Max:
			row = append(row, rowexpr.Null(call.Type))
		default:
			return
		}
	}
	n.Op, n.Inputs = &physical.Values{Rows: [][]*typed.Expr{row}}, nil
}

// emptied returns no rows in the place of n, which Flink then neither plans nor runs. Cause is the operation that lets none pass.
func emptied(n, cause *physical.Node) *physical.Node {
	empty := added(cause, &physical.Values{}, slices.Clone(n.Columns))
	empty.Added = false
	return empty
}

// gainsFromPush is false for projections that only pick columns of a source. Moving a filter beneath those changes no
// result, and the steps are easier to follow if it stays where it was written.
func gainsFromPush(n *physical.Node) bool {
	for ; physical.Is[*physical.Project](n) || physical.Is[*physical.Filter](n); n = n.Input() {
		if project, ok := n.Op.(*physical.Project); ok && slices.Contains(rowexpr.Positions(project.Exprs), -1) {
			return true
		}
	}
	return !physical.Is[*physical.Scan](n) && !physical.Is[*physical.WatermarkAssigner](n)
}

// pushThrough splits predicates into those that can be put in terms of a node's input, given its leading columns, and the rest.
func (p *planner) pushThrough(predicates []predicate, leading []*typed.Expr) (below, above []predicate) {
	const largest = 999
	for _, pr := range predicates {
		if !rowexpr.Uses(pr.expr, len(leading), logical.Unbounded) {
			if e := substituted(pr.expr, leading); !e.IsLargerThan(largest) && isDeterministic(e) {
				below = append(below, lists.Map(rowexpr.Conjuncts(p.planned(e, nil)), pr.with)...)
				continue
			}
		}
		above = append(above, pr)
	}
	return below, above
}

// filtered puts a filter on n for each operation that the predicates came from.
func filtered(n *physical.Node, predicates []predicate) *physical.Node {
	for len(predicates) > 0 {
		owner := predicates[0].owner
		count := slices.IndexFunc(predicates, func(pr predicate) bool { return pr.owner != owner })
		if count < 0 {
			count = len(predicates)
		}
		n = added(owner, &physical.Filter{Condition: rowexpr.AllOf(lists.Map(predicates[:count], predicate.condition))}, slices.Clone(n.Columns), n)
		n.Added = !physical.Is[*physical.Filter](owner) || owner.Added
		predicates = predicates[count:]
	}
	return n
}

func (p *planner) pushIntoJoin(n *physical.Node, op *physical.Join, above []predicate) *physical.Node {
	width := len(n.Input().Columns)
	narrowOuterJoin(op, above, width)
	var sides [2][]predicate
	var kept []predicate
	var condition []*typed.Expr
	push := func(pr predicate, left, right bool) bool {
		switch {
		case !isDeterministic(pr.expr):
			return false
		case left && !rowexpr.Uses(pr.expr, width, logical.Unbounded):
			sides[0] = append(sides[0], pr)
		case right && !rowexpr.Uses(pr.expr, 0, width):
			sides[1] = append(sides[1], pr.with(rowexpr.Shifted(pr.expr, -width)))
		default:
			return false
		}
		return true
	}
	for _, pr := range predicatesOf(n, op.Condition) {
		if !push(pr, !op.Pads(0) && op.Kind != logical.Anti, !op.Pads(1)) {
			condition = append(condition, pr.expr)
		}
	}
	for _, pr := range above {
		switch {
		case push(pr, !op.Pads(1), !op.Pads(0) && op.ProjectsRight()):
		case op.Kind == logical.Inner:
			condition = append(condition, pr.expr)
		default:
			kept = append(kept, pr)
		}
	}
	op.Condition = rowexpr.AllOf(condition)
	n.Inputs = []*physical.Node{p.pushFilters(n.Inputs[0], sides[0]), p.pushFilters(n.Inputs[1], sides[1])}
	return filtered(n, kept)
}

// narrowOuterJoin stops a join from padding a side whose nulls the filter above would drop anyway.
func narrowOuterJoin(op *physical.Join, above []predicate, width int) {
	if !op.Pads(0) && !op.Pads(1) {
		return
	}
	survives := func(from, to int) bool {
		return !slices.ContainsFunc(above, func(pr predicate) bool { return rejectsNulls(pr.expr, from, to) })
	}
	switch left, right := op.Pads(0) && survives(width, logical.Unbounded), op.Pads(1) && survives(0, width); {
	case left && right:
	case left:
		op.Kind = logical.LeftOuter
	case right:
		op.Kind = logical.RightOuter
	default:
		op.Kind = logical.Inner
	}
}

// rejectsNulls reports whether a condition cannot be true while a span of columns is null.
func rejectsNulls(e *typed.Expr, from, to int) bool {
	switch {
	case e.IsCall("and"):
		return slices.ContainsFunc(e.Args, func(arg *typed.Expr) bool { return rejectsNulls(arg, from, to) })
	case e.IsCall("or"):
		return !slices.ContainsFunc(e.Args, func(arg *typed.Expr) bool { return !rejectsNulls(arg, from, to) })
	case e.IsCall("isNotNull"), e.IsCall("in"):
		return followsNulls(e.Args[0], from, to)
	}
	return followsNulls(e, from, to)
}

func followsNulls(e *typed.Expr, from, to int) bool {
	if e.Kind == typed.Column {
		return from <= e.Index && e.Index < to
	}
	_, compares := rowexpr.ComparisonOf(e)
	strict := compares || slices.Contains([]string{"notEquals", "not", "like", "plus", "minus", "times", "divide", "cast"}, e.Name)
	return strict && slices.ContainsFunc(e.Args, func(arg *typed.Expr) bool { return followsNulls(arg, from, to) })
}

// substituted returns e over the input of the projection that gives its columns.
func substituted(e *typed.Expr, projection []*typed.Expr) *typed.Expr {
	return e.ReplaceColumns(func(column *typed.Expr) *typed.Expr {
		placed := *projection[column.Index]
		placed.Range, placed.Alias = column.Range, cmp.Or(column.Alias, column.Name)
		return &placed
	})
}
