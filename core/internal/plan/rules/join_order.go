package rules

import (
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/types"
)

// The rules of this file change no result of a batch job. They let its joins find their rows by key.

// factorConditions takes out of each OR what all its branches demand, so that an equality among that can be a join's key.
func factorConditions(_ *planner, _ *physical.Node, op physical.Operator) {
	switch op := op.(type) {
	case *physical.Filter:
		op.Condition = factored(op.Condition)
	case *physical.Join:
		op.Condition = factored(op.Condition)
	}
}

func factored(condition *typed.Expr) *typed.Expr {
	conjuncts := rowexpr.Conjuncts(condition)
	if !slices.ContainsFunc(conjuncts, func(e *typed.Expr) bool { return e.IsCall("or") }) {
		return condition
	}
	var common []*typed.Expr
	for _, conjunct := range conjuncts {
		branches := lists.Map(rowexpr.Disjuncts(conjunct), rowexpr.Conjuncts)
		for _, e := range branches[0] {
			lacks := func(branch []*typed.Expr) bool {
				return !slices.ContainsFunc(branch, func(other *typed.Expr) bool { return sameEquality(e, other) })
			}
			if len(branches) > 1 && isDeterministic(e) && !slices.ContainsFunc(branches, lacks) {
				common = append(common, e)
			}
		}
	}
	if len(common) == 0 {
		return condition
	}
	return rowexpr.AllOf(append(common, conjuncts...))
}

func sameEquality(a, b *typed.Expr) bool {
	return a.IsCall("equals") && b.IsCall("equals") && (typed.Same(a, b) || typed.Same(a.Args[0], b.Args[1]) && typed.Same(a.Args[1], b.Args[0]))
}

// matchKeyTypes casts the sides of a join's equality to one type where their values are held differently, as 1 and 1.0 are.
func matchKeyTypes(_ *planner, _ *physical.Node, op *physical.Join) {
	op.Condition = rowexpr.AllOf(lists.Map(rowexpr.Conjuncts(op.Condition), func(e *typed.Expr) *typed.Expr {
		if !e.IsCall("equals") || physical.HeldAlike(e.Args[0].Type, e.Args[1].Type) {
			return e
		}
		a, b := e.Args[0].Type, e.Args[1].Type
		if !a.Is(types.Numbers) || !b.Is(types.Numbers) {
			return e
		}
		common := types.DecimalOf(types.MaxPrecision, max(a.Scale, b.Scale))
		switch {
		case a.Root == types.Double || b.Root == types.Double:
			common = types.Of(types.Double)
		case a.Is(types.Approximates) || b.Is(types.Approximates):
			return e
		}
		// A value that is too large for the common type becomes null, and could not have been equal.
		return rowexpr.Test("equals", cast(e.Args[0], common), cast(e.Args[1], common))
	}))
}

// joinGraph is a run of inner joins: the tables, and the conditions over all their columns side by side.
type joinGraph struct {
	tables, joins []*physical.Node
	// tableOf holds the table of each column.
	tableOf    []int
	conditions []*typed.Expr
}

func (g *joinGraph) add(n *physical.Node) {
	join, ok := n.Op.(*physical.Join)
	if !ok || join.Kind != logical.Inner {
		g.tableOf = append(g.tableOf, slices.Repeat([]int{len(g.tables)}, len(n.Columns))...)
		g.tables = append(g.tables, n)
		return
	}
	for _, e := range rowexpr.Conjuncts(join.Condition) {
		g.conditions = append(g.conditions, rowexpr.Shifted(e, len(g.tableOf)))
	}
	g.add(n.Inputs[0])
	g.joins = append(g.joins, n)
	g.add(n.Inputs[1])
}

// tablesOf returns the tables that an expression reads, some of them perhaps twice.
func (g *joinGraph) tablesOf(e *typed.Expr) (tables []int) {
	e.Any(func(e *typed.Expr) bool {
		if e.Kind == typed.Column {
			tables = append(tables, g.tableOf[e.Index])
		}
		return false
	})
	return slices.Compact(tables)
}

// order keeps the written order of the tables, but puts off each that no equality ties to those before it.
func (g *joinGraph) order() []int {
	var ties [][2][]int
	for _, e := range g.conditions {
		if a, b, ok := rowexpr.Equated(e); ok {
			ties = append(ties, [2][]int{g.tablesOf(a), g.tablesOf(b)}, [2][]int{g.tablesOf(b), g.tablesOf(a)})
		}
	}
	order, left := []int{0}, lists.Span(1, len(g.tables))
	for len(left) > 0 {
		next := len(left)
		for _, tie := range ties {
			if len(tie[0]) == 1 && len(tie[1]) > 0 && slices.Contains(left, tie[0][0]) && lists.ContainsAll(order, tie[1]) {
				next = min(next, slices.Index(left, tie[0][0]))
			}
		}
		next %= len(left)
		order = append(order, left[next])
		left = slices.Delete(left, next, next+1)
	}
	return order
}

// orderJoins rebuilds a run of inner joins so that none is a cross product while an equality could be its key.
// It leaves the conditions on the last join, for the next round of pushing filters.
func orderJoins(p *planner, n *physical.Node) *physical.Node {
	g := &joinGraph{}
	g.add(n)
	for _, table := range g.tables {
		for i, input := range table.Inputs {
			table.Inputs[i] = orderJoins(p, input)
		}
	}
	order := g.order()
	if slices.IsSorted(order) {
		return n
	}
	starts := make([]int, len(g.tables))
	joined := g.tables[order[0]]
	for _, table := range order[1:] {
		starts[table] = len(joined.Columns)
		next := *g.joins[table-1]
		next.Op, next.Inputs = &physical.Join{}, []*physical.Node{joined, g.tables[table]}
		next.Columns = next.InputColumns()
		joined = &next
	}
	moved := lists.Map(g.tableOf, func(table int) *typed.Expr {
		starts[table]++
		return joined.Column(starts[table] - 1)
	})
	joined.Joining().Condition = rowexpr.AllOf(lists.Map(g.conditions, func(e *typed.Expr) *typed.Expr {
		return e.ReplaceColumns(func(column *typed.Expr) *typed.Expr { return rowexpr.Moved(column, moved[column.Index].Index) })
	}))
	return projected(n, joined, n.Columns, moved)
}

// keyNullAwareJoin gives a key to the join of a NOT IN, whose condition also holds wherever either side is null.
func keyNullAwareJoin(_ *planner, n *physical.Node, op *physical.Join) {
	branches := rowexpr.Disjuncts(op.Condition)
	equality := slices.IndexFunc(branches, func(e *typed.Expr) bool { return e.IsCall("equals") })
	if len(op.Keys) > 0 || op.ProjectsRight() || equality < 0 {
		return
	}
	for i, e := range branches {
		isSide := func(side *typed.Expr) bool { return typed.Same(side, e.Args[0]) }
		if i != equality && (!e.IsCall("isNull") || !slices.ContainsFunc(branches[equality].Args, isSide)) {
			return
		}
	}
	if left, right, ok := n.KeyPair(branches[equality]); ok {
		op.Keys, op.RightKeys, op.NullsMayMatch = []*typed.Expr{left}, []*typed.Expr{right}, true
	}
}
