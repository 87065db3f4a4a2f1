package sqlbind

import (
	"slices"

	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// A tie is a condition that correlates a row of a subquery with a row of the enclosing query.
// tieKind says which conditions the enclosing query can join on.
type tieKind uint8

const (
	anyTies      tieKind = iota
	equalityTies         // equalities only, since it groups by the columns that they read
)

// decorrelate removes the block's references to the enclosing query, and states them as the ties of t instead.
// It returns the node to build on, and the expressions over that node which the ties read after the outputs.
func (b *selectBinder) decorrelate(t *table, need tieKind) (logical.Node, []*typed.Expr, error) {
	node := b.scope.node
	var local, correlated []*typed.Expr
	for _, c := range typed.Conjuncts(b.where) {
		if holds(c, outerMark) {
			correlated = append(correlated, c)
		} else {
			local = append(local, c)
		}
	}
	elsewhere := slices.ContainsFunc(b.laterClauses(), func(e **typed.Expr) bool { return holds(*e, outerMark) })
	if len(correlated) == 0 && !elsewhere {
		return node, nil, nil
	}
	if b.order != nil && !b.order.ignored || slices.ContainsFunc(b.laterClauses(), func(e **typed.Expr) bool { return holds(*e, overMark) }) {
		return nil, nil, b.unsupported(b.written.Range(), "a correlated subquery with LIMIT or OVER")
	}
	groups := need == equalityTies || b.grouping != nil || b.written.Quantifier == "DISTINCT"
	var carried []*typed.Expr
	carry := func(e *typed.Expr) *typed.Expr {
		return &typed.Expr{Kind: typed.Column, Type: e.Type, Index: len(b.outputs) + intern(&carried, e), Range: e.Range}
	}
	if elsewhere || slices.ContainsFunc(correlated, func(c *typed.Expr) bool { return holds(c, subqueryMark) || groups && !isTie(c) }) {
		node, t.ties = b.joinOuterValues(carry)
	} else {
		t.ties = rewriteAll(correlated, func(e *typed.Expr) *typed.Expr {
			if holds(e, outerMark) || !readsColumns(e) {
				return nil
			}
			return carry(e)
		})
		b.where = nil
		if len(local) > 0 {
			b.where = b.and(local)
		}
	}
	if g := b.grouping; g != nil {
		for _, e := range carried {
			g.sets = product(g.sets, [][]int{{intern(&g.keys, e)}})
		}
	}
	return node, carried, nil
}

// laterClauses lists the block's expressions, other than its WHERE, so that they can be changed.
func (b *selectBinder) laterClauses() []**typed.Expr {
	var all []**typed.Expr
	lists := [][]*typed.Expr{b.outputs, b.sortKeys}
	if b.grouping != nil {
		lists = append(lists, b.grouping.keys)
	}
	for _, list := range lists {
		for i := range list {
			all = append(all, &list[i])
		}
	}
	return slices.DeleteFunc(append(all, &b.having, &b.qualify), func(e **typed.Expr) bool { return *e == nil })
}

// isTie reports whether a condition equates something of this query with something of the enclosing one.
func isTie(c *typed.Expr) bool {
	if !c.IsCall("equals") {
		return false
	}
	inner, outer := c.Args[0], c.Args[1]
	if holds(inner, outerMark) {
		inner, outer = outer, inner
	}
	return !holds(inner, outerMark) && !readsColumns(outer)
}

// joinOuterValues runs the block once for each distinct value of the outer columns that it reads, by joining them to
// its FROM. The references then become columns of its own, and the ties are plain equalities.
func (b *selectBinder) joinOuterValues(carry func(*typed.Expr) *typed.Expr) (logical.Node, []*typed.Expr) {
	outer, at, width := b.scope.parent, b.written.Range(), len(columnsOf(b.scope.node))
	var keys, ties []*typed.Expr
	var columns []types.Field
	clauses := b.laterClauses()
	if b.where != nil {
		clauses = append(clauses, &b.where)
	}
	for _, clause := range clauses {
		*clause = rewrite(*clause, func(e *typed.Expr) *typed.Expr {
			if !e.IsCall(outerMark) {
				return nil
			}
			i := intern(&keys, typed.NewColumn(outer.columns, e.Index, source.Range{}))
			own := &typed.Expr{Kind: typed.Column, Type: e.Type, Index: width + i, Name: keys[i].Name, Range: e.Range}
			if i == len(columns) {
				columns, ties = append(columns, outer.columns[e.Index]), append(ties, b.operator("IS NOT DISTINCT FROM", e, carry(own)))
			}
			return own
		})
	}
	values := &logical.Aggregate{Base: b.subqueryBase(at, columns, outer.node), Keys: keys}
	return b.joinNode(b.scope.node, values, logical.Inner, boolean(true), "subquery", at), ties
}
