package sqlbind

import (
	"fmt"
	"slices"

	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/grammar/source"
)

// outerColumn is what an outer reference stands for: a column of an enclosing query.
type outerColumn struct {
	// depth is that of the enclosing query's scope, and position the column's in its row.
	depth, position int
	// number counts the references before it. Flink's messages call it $cor and this number.
	number int
	at     source.Range
	// misread says that Flink has taken it for a column of a nearer query.
	misread bool
}

func (s *scope) depth() (depth int) {
	for ; s.parent != nil; s = s.parent {
		depth++
	}
	return depth
}

func (b *binder) outerReference(s *scope, column *typed.Expr) *typed.Expr {
	meaning := &outerColumn{depth: s.depth(), position: column.Index, number: b.outerReferences, at: column.Range}
	b.outerReferences++
	return b.placeholder(outerMark, fmt.Sprint(meaning.depth, meaning.position), meaning, column.Type, column.Range)
}

func (b *binder) outerColumnOf(reference *typed.Expr) *outerColumn {
	return meaningOf[*outerColumn](b, reference)
}

// expressionsOf returns the expressions that an operation computes from its inputs' rows.
func expressionsOf(node logical.Node) []*typed.Expr {
	ofCalls := func(exprs []*typed.Expr, calls []logical.AggregateCall) []*typed.Expr {
		for _, call := range calls {
			exprs = slices.Concat(exprs, call.Args, typed.Conjuncts(call.Filter))
		}
		return exprs
	}
	switch n := node.(type) {
	case *logical.Project:
		return n.Exprs
	case *logical.Filter:
		return []*typed.Expr{n.Condition}
	case *logical.Join:
		return typed.Conjuncts(n.Condition)
	case *logical.TemporalJoin:
		return typed.Conjuncts(n.Condition)
	case *logical.Unnest:
		return []*typed.Expr{n.Collection}
	case *logical.Aggregate:
		return ofCalls(n.Keys, n.Calls)
	case *logical.WindowAggregate:
		return ofCalls(n.Keys, n.Calls)
	case *logical.Over:
		return ofCalls(nil, n.Calls)
	}
	return nil
}

// operationsOf lists a plan's operations, each once and before its inputs.
func (b *binder) operationsOf(root logical.Node) []logical.Node {
	var all []logical.Node
	seen := map[logical.Node]bool{}
	for stack := []logical.Node{root}; len(stack) > 0; {
		node := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if !seen[node] {
			seen[node], all = true, append(all, node)
			for _, input := range slices.Backward(node.Info().Inputs) {
				stack = append(stack, input)
			}
		}
	}
	b.Budget.Spend(len(all)) // bind reports a spent budget
	return all
}

// outerReferencesIn returns the distinct outer references of a plan, from its top downwards.
func (b *binder) outerReferencesIn(root logical.Node) []*typed.Expr {
	if b.outerReferences == 0 {
		return nil
	}
	var exprs, last []*typed.Expr
	for _, node := range b.operationsOf(root) {
		if node.Info().Label == subqueryLabel { // it stands above the other conditions of its clause
			last = append(last, expressionsOf(node)...)
		} else if node.Info().Clause {
			exprs = append(exprs, expressionsOf(node)...)
		}
	}
	return collect(append(exprs, last...), outerMark)
}

// suitsSemiJoin reports whether Flink can move a subquery's correlated conditions, as they are, into a semi join.
// They must all be in WHERE clauses, and be equalities if anything aggregates.
func (b *binder) suitsSemiJoin(s *subquery) bool {
	references := b.outerReferencesIn(s.table.node)
	if len(references) == 0 {
		return true
	}
	if s.clause == "HAVING" || s.consumed != nil || b.joinsLaterally(s.table.node) ||
		slices.ContainsFunc(references, func(e *typed.Expr) bool { return b.outerColumnOf(e).depth != s.depth }) {
		return false
	}
	aggregates, unequal := false, false
	for _, node := range b.operationsOf(s.table.node) {
		inputs := node.Info().Inputs
		var closed []logical.Node // the inputs from which no condition can move up
		switch n := node.(type) {
		case *logical.Values:
			return false
		case *logical.Filter:
			for _, c := range typed.Conjuncts(n.Condition) {
				if c.Any(func(e *typed.Expr) bool { return isAlternative(e) && holds(e, outerMark) }) {
					return false
				}
				unequal = unequal || holds(c, outerMark) && !c.IsCall("equals")
			}
			continue
		case *logical.Aggregate, *logical.Over:
			aggregates = aggregates || node.Info().Label != subqueryLabel
		case *logical.Join:
			if n.Kind != logical.Inner && n.Kind != logical.RightOuter {
				closed = append(closed, inputs[1])
			}
			if n.Kind == logical.RightOuter || n.Kind == logical.FullOuter {
				closed = append(closed, inputs[0])
			}
		case *logical.SetOp:
			if n.Label != subqueryLabel {
				closed = inputs
			}
		}
		if len(collect(expressionsOf(node), outerMark)) > 0 ||
			slices.ContainsFunc(closed, func(input logical.Node) bool { return len(b.outerReferencesIn(input)) > 0 }) {
			return false
		}
	}
	return !aggregates || !unequal
}

// joinsLaterally reports whether a plan has a join whose right side reads the left.
func (b *binder) joinsLaterally(root logical.Node) bool {
	return slices.ContainsFunc(b.operationsOf(root), func(node logical.Node) bool {
		switch n := node.(type) {
		case *logical.Join:
			return n.Correlation != nil && n.Label != subqueryLabel
		case *logical.Unnest:
			return readsColumns(n.Collection)
		}
		return false
	})
}

// isAlternative reports whether an expression is an OR to Flink's planner.
func isAlternative(e *typed.Expr) bool { return e.IsCall("or") || e.IsCall("isDistinctFrom") }
