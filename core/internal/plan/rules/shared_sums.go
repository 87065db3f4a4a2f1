package rules

import (
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/release"
)

// shareSums follows Flink's planner where it rewrites all of an aggregate's calls into sums and counts. It must do so for a
// variance, and chooses to where fewer calls are left, as for SUM(x), COUNT(x) and AVG(x) together. A mean then divides
// a sum of its own type, which can overflow, and a change to any sum or count is emitted.
func shareSums(p *planner, n *physical.Node) *physical.Node {
	calls := n.Calls()
	const pairsPerUnit = 8
	if len(calls) == 0 || physical.Is[*physical.OverAggregate](n) || !p.Budget.Spend(len(calls)*len(calls)/pairsPerUnit) {
		return n
	}
	parts := distinctCalls(slices.Concat(lists.Map(calls, func(call physical.Call) []physical.Call { return p.partsOf(n, call) })...))
	adds := func(call physical.Call) bool {
		return call.Func.Kind == aggregate.Sum || call.Func.Kind == aggregate.Avg
	}
	saves := slices.ContainsFunc(calls, adds) && len(parts) < len(distinctCalls(calls))
	if !saves && !slices.ContainsFunc(calls, func(call physical.Call) bool { return call.OfVariance }) {
		return n
	}
	for i, call := range calls {
		calls[i].NarrowSum, calls[i].GivesKey = call.Func.Kind == aggregate.Avg, p.givesKey(n, call)
	}
	op, ok := n.Op.(*physical.GroupAggregate)
	if !ok {
		return n
	}
	shown, results := slices.Clone(n.Columns), allColumns(n)
	for _, part := range parts {
		if !slices.ContainsFunc(op.Calls, sameAs(part)) {
			addCall(n, &op.Aggregation, part, "$"+part.Func.Name)
		}
	}
	if len(n.Columns) == len(shown) {
		return n
	}
	return projected(n, n, shown, results)
}

// partsOf returns the calls that one is rewritten into.
func (p *planner) partsOf(n *physical.Node, call physical.Call) []physical.Call {
	switch kind := call.Func.Kind; {
	case p.givesKey(n, call):
		return nil
	case kind == aggregate.Avg:
		return []physical.Call{sumOf(call.Args[0], call), countOf(call)}
	case kind == aggregate.Sum && !call.Type.NotNull && !call.OfVariance:
		return []physical.Call{call, countOf(call)}
	}
	return []physical.Call{call}
}

// givesKey reports whether the planner sees that a call's result is one of the group's keys.
func (p *planner) givesKey(n *physical.Node, call physical.Call) bool {
	picks := []aggregate.Kind{aggregate.Min, aggregate.Max, aggregate.FirstValue, aggregate.LastValue}
	return slices.Contains(picks, call.Func.Kind) && call.Filter == nil && p.Has(release.AggregatesOfKeysAreKeys) &&
		slices.ContainsFunc(n.Keys(), func(key *typed.Expr) bool { return typed.Same(key, call.Args[0]) })
}

func distinctCalls(calls []physical.Call) (distinct []physical.Call) {
	for _, call := range calls {
		if !slices.ContainsFunc(distinct, sameAs(call)) {
			distinct = append(distinct, call)
		}
	}
	return distinct
}

func sameAs(c physical.Call) func(physical.Call) bool {
	return func(other physical.Call) bool {
		sameFilter := c.Filter == other.Filter || c.Filter != nil && other.Filter != nil && typed.Same(c.Filter, other.Filter)
		return c.Func == other.Func && c.Distinct == other.Distinct && sameFilter && slices.EqualFunc(inputsOf(c), inputsOf(other), typed.Same)
	}
}

// inputsOf returns a call's arguments. To count a value that is never null is to count rows, which takes none.
func inputsOf(c physical.Call) []*typed.Expr {
	if c.Func.Kind == aggregate.Count && !c.Distinct && len(c.Args) == 1 && c.Args[0].Type.NotNull {
		return nil
	}
	return c.Args
}
