package physical

import (
	"slices"

	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
)

// predicate is one conjunct of a condition, with the node that it was written in.
type predicate struct {
	expr  *typed.Expr
	owner *Node
}

func predicatesOf(n *Node) []predicate {
	return mapped(conjuncts(n.Condition), func(e *typed.Expr) predicate { return predicate{e, n} })
}

func (pr predicate) with(e *typed.Expr) predicate { return predicate{e, pr.owner} }

// pushFilters applies predicates to n's rows, as near to the sources as Flink moves them. That decides which joins
// are interval joins, which windows become a Top-N, and which expressions never meet the rows that would fail them.
func (p *planner) pushFilters(n *Node, above []predicate) *Node {
	if i := slices.IndexFunc(above, func(pr predicate) bool { return pr.expr.Kind == typed.Literal }); i >= 0 {
		return emptied(n, above[i].owner)
	}
	var below []predicate
	switch n.Op {
	case Filter:
		return p.pushFilters(n.input(), append(predicatesOf(n), above...))
	case Join:
		return p.pushIntoJoin(n, above)
	case TemporalJoin:
		if n.Kind == logical.Inner {
			n.Condition = allOf(append(conjuncts(n.Condition), mapped(above, func(pr predicate) *typed.Expr { return pr.expr })...))
			above = nil
		}
	case Union:
		below, above = above, nil
	case Project:
		if gainsFromPush(n) {
			below, above = p.pushThrough(above, n.Exprs)
		}
	case GroupAggregate:
		if len(n.Keys) > 0 {
			below, above = p.pushThrough(above, n.Keys)
		}
	case Over:
		above = p.recogniseRank(n, above)
	}
	for i, input := range n.Inputs {
		n.Inputs[i] = p.pushFilters(input, slices.Clip(below))
	}
	if len(n.Inputs) == 1 && n.input().IsEmpty() && (n.Op == Project || n.Op == Sort || n.isLimit() || n.Op == GroupAggregate && len(n.Keys) > 0) {
		return emptied(n, n.input())
	}
	return filtered(n, above)
}

// emptied returns no rows in the place of n, which Flink then neither plans nor runs. Cause is the operation that lets none pass.
func emptied(n, cause *Node) *Node {
	empty := cause.added(Values, slices.Clone(n.Columns))
	empty.Added = false
	return empty
}

// IsEmpty reports whether the planner has seen that n has no rows.
func (n *Node) IsEmpty() bool { return n.Op == Values && len(n.Rows) == 0 }

// gainsFromPush is false for a renaming of plain rows, where a filter is easier to follow in the place it was written.
func gainsFromPush(n *Node) bool {
	for ; n.Op == Project || n.Op == Filter; n = n.input() {
		if slices.Contains(positions(n.Exprs), -1) {
			return true
		}
	}
	return n.Op != Scan && n.Op != Watermark
}

// pushThrough splits predicates into those that can be put in terms of a node's input, given its leading columns, and the rest.
func (p *planner) pushThrough(predicates []predicate, leading []*typed.Expr) (below, above []predicate) {
	const largest = 999
	for _, pr := range predicates {
		if !uses(pr.expr, len(leading), logical.Unbounded) {
			if e := substituted(pr.expr, leading); !e.IsLargerThan(largest) && isDeterministic(e) {
				below = append(below, mapped(conjuncts(p.planned(e, nil)), pr.with)...)
				continue
			}
		}
		above = append(above, pr)
	}
	return below, above
}

// filtered puts a filter on n for each operation that the predicates came from.
func filtered(n *Node, predicates []predicate) *Node {
	for len(predicates) > 0 {
		owner := predicates[0].owner
		count := slices.IndexFunc(predicates, func(pr predicate) bool { return pr.owner != owner })
		if count < 0 {
			count = len(predicates)
		}
		n = owner.added(Filter, slices.Clone(n.Columns), n)
		n.Added = owner.Op != Filter || owner.Added
		n.Condition = allOf(mapped(predicates[:count], func(pr predicate) *typed.Expr { return pr.expr }))
		predicates = predicates[count:]
	}
	return n
}

func (p *planner) pushIntoJoin(n *Node, above []predicate) *Node {
	width := len(n.input().Columns)
	narrowOuterJoin(n, above, width)
	var sides [2][]predicate
	var kept []predicate
	var condition []*typed.Expr
	push := func(pr predicate, left, right bool) bool {
		switch {
		case !isDeterministic(pr.expr):
			return false
		case left && !uses(pr.expr, width, logical.Unbounded):
			sides[0] = append(sides[0], pr)
		case right && !uses(pr.expr, 0, width):
			sides[1] = append(sides[1], pr.with(shifted(pr.expr, -width)))
		default:
			return false
		}
		return true
	}
	for _, pr := range predicatesOf(n) {
		if !push(pr, !n.Pads(0) && n.Kind != logical.Anti, !n.Pads(1)) {
			condition = append(condition, pr.expr)
		}
	}
	for _, pr := range above {
		switch {
		case push(pr, !n.Pads(1), !n.Pads(0) && n.projectsRight()):
		case n.Kind == logical.Inner:
			condition = append(condition, pr.expr)
		default:
			kept = append(kept, pr)
		}
	}
	n.Condition = allOf(condition)
	n.Inputs = []*Node{p.pushFilters(n.Inputs[0], sides[0]), p.pushFilters(n.Inputs[1], sides[1])}
	return filtered(n, kept)
}

// narrowOuterJoin stops a join from padding a side whose nulls the filter above would drop anyway.
func narrowOuterJoin(n *Node, above []predicate, width int) {
	if !n.Pads(0) && !n.Pads(1) {
		return
	}
	survives := func(from, to int) bool {
		return !slices.ContainsFunc(above, func(pr predicate) bool { return rejectsNulls(pr.expr, from, to) })
	}
	switch left, right := n.Pads(0) && survives(width, logical.Unbounded), n.Pads(1) && survives(0, width); {
	case left && right:
	case left:
		n.Kind = logical.LeftOuter
	case right:
		n.Kind = logical.RightOuter
	default:
		n.Kind = logical.Inner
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
	_, compares := comparisonOf(e)
	strict := compares || slices.Contains([]string{"notEquals", "not", "like", "plus", "minus", "times", "divide", "cast"}, e.Name)
	return strict && slices.ContainsFunc(e.Args, func(arg *typed.Expr) bool { return followsNulls(arg, from, to) })
}
