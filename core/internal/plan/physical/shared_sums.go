package physical

import (
	"slices"

	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
)

// shareSums follows Flink's planner where it rewrites all of an aggregate's calls into sums and counts. It must do so for a
// variance, and chooses to where fewer calls are left, as for SUM(x), COUNT(x) and AVG(x) together. A mean then divides
// a sum of its own type, which can overflow, and a change to any sum or count is emitted.
func (p *planner) shareSums(n *Node) *Node {
	n.Inputs = mapped(n.Inputs, p.shareSums)
	const pairsPerUnit = 8
	if n.Op != GroupAggregate && n.Op != WindowAggregate || !p.job.Budget.Spend(len(n.Calls)*len(n.Calls)/pairsPerUnit) {
		return n
	}
	var parts []Call
	for _, call := range n.Calls {
		parts = append(parts, p.partsOf(n, call)...)
	}
	parts = distinctCalls(parts)
	adds := func(call Call) bool { return call.Func.Kind == aggregate.Sum || call.Func.Kind == aggregate.Avg }
	saves := slices.ContainsFunc(n.Calls, adds) && len(parts) < len(distinctCalls(n.Calls))
	if !saves && !slices.ContainsFunc(n.Calls, func(call Call) bool { return call.OfVariance }) {
		return n
	}
	for i, call := range n.Calls {
		n.Calls[i].NarrowSum, n.Calls[i].GivesKey = call.Func.Kind == aggregate.Avg, p.givesKey(n, call)
	}
	if n.Op != GroupAggregate {
		return n
	}
	shown, results := slices.Clone(n.Columns), n.allColumns()
	for _, part := range parts {
		if !slices.ContainsFunc(n.Calls, part.same) {
			n.addCall(part, "$"+part.Func.Name)
		}
	}
	if len(n.Columns) == len(shown) {
		return n
	}
	return n.project(n, shown, results)
}

// partsOf returns the calls that one is rewritten into.
func (p *planner) partsOf(n *Node, call Call) []Call {
	switch kind := call.Func.Kind; {
	case p.givesKey(n, call):
		return nil
	case kind == aggregate.Avg:
		return []Call{sumOf(call.Args[0], call), countOf(call)}
	case kind == aggregate.Sum && !call.Type.NotNull && !call.OfVariance:
		return []Call{call, countOf(call)}
	}
	return []Call{call}
}

// givesKey reports whether the planner sees that a call's result is one of the group's keys.
func (p *planner) givesKey(n *Node, call Call) bool {
	picks := []aggregate.Kind{aggregate.Min, aggregate.Max, aggregate.FirstValue, aggregate.LastValue}
	return slices.Contains(picks, call.Func.Kind) && call.Filter == nil && p.job.Has(release.AggregatesOfKeysAreKeys) &&
		slices.ContainsFunc(n.Keys, func(key *typed.Expr) bool { return typed.Same(key, call.Args[0]) })
}

func distinctCalls(calls []Call) (distinct []Call) {
	for _, call := range calls {
		if !slices.ContainsFunc(distinct, call.same) {
			distinct = append(distinct, call)
		}
	}
	return distinct
}

func (c Call) same(other Call) bool {
	sameFilter := c.Filter == other.Filter || c.Filter != nil && other.Filter != nil && typed.Same(c.Filter, other.Filter)
	return c.Func == other.Func && c.Distinct == other.Distinct && sameFilter && slices.EqualFunc(c.inputs(), other.inputs(), typed.Same)
}

// inputs is the call's arguments, of which counting a value that is never null needs none.
func (c Call) inputs() []*typed.Expr {
	if c.Func.Kind == aggregate.Count && !c.Distinct && len(c.Args) == 1 && c.Args[0].Type.NotNull {
		return nil
	}
	return c.Args
}
