package physical

import (
	"tableplay/core/internal/expr/typed"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// provider returns the input that a column of n is made from, and the expression over that input's row, or nil.
func (n *Node) provider(i int) (*Node, *typed.Expr) {
	if len(n.Inputs) == 0 {
		return nil, nil
	}
	input := n.input()
	switch width := len(input.Columns); {
	case n.Op == Project:
		return input, n.Exprs[i]
	case n.Op == GroupAggregate || n.Op == WindowAggregate:
		if i < len(n.Keys) {
			return input, n.Keys[i]
		}
		if i -= len(n.Keys); i < len(n.Calls) && len(n.Calls[i].Args) > 0 {
			return input, n.Calls[i].Args[0]
		}
	case i < width:
		return input, input.column(i)
	case n.isJoin():
		return n.Inputs[1], n.Inputs[1].column(i - width)
	}
	return nil, nil
}

// sourceOf returns the node that computes a column of n, looking through those that only pass it on.
func sourceOf(n *Node, column int) *Node {
	for {
		input, from := n.provider(column)
		if from == nil || from.Kind != typed.Column || len(n.Calls) > 0 && column >= len(n.Keys) && n.Op != Over {
			return n
		}
		n, column = input, from.Index
	}
}

// rangeOf returns the place of the expression that gives a column, or else n's own.
func (n *Node) rangeOf(name string) source.Range {
	if i := types.IndexOf(n.Columns, name); i >= 0 && n.Op == Project && !n.Exprs[i].Range.IsZero() {
		return n.Exprs[i].Range
	}
	return n.Range
}

// paddedBy returns the outer join whose nulls can reach a column of n, or nil.
func paddedBy(n *Node, column int) *Node {
	if n.padsColumn(column) {
		return n
	}
	input, from := n.provider(column)
	return firstIn(from, func(column int) *Node { return paddedBy(input, column) })
}

// whereLost returns the operation that made a plain timestamp of a value over n's row, or nil if it never was more.
func whereLost(e *typed.Expr, n *Node) *Node {
	return firstIn(e, func(column int) *Node {
		input, from := n.provider(column)
		if from != nil && from.Any(func(e *typed.Expr) bool {
			return e.Kind == typed.Column && input.Columns[e.Index].Type.Attribute != types.Regular
		}) {
			return n
		}
		return whereLost(from, input)
	})
}

// firstIn follows the first column that e reads. Following all of them could take time exponential in the plan's height.
func firstIn(e *typed.Expr, follow func(column int) *Node) (found *Node) {
	if e != nil {
		e.Any(func(e *typed.Expr) bool {
			if e.Kind == typed.Column {
				found = follow(e.Index)
			}
			return e.Kind == typed.Column
		})
	}
	return found
}

// ColumnNames returns the names that Flink's optimised plan has for the result's columns. The planner drops a last
// projection that only renames, so they may not be the user's.
func (p *Pipeline) ColumnNames() []string {
	n := p.Root
	for n.IsRenaming() {
		n = n.input()
	}
	if n.Op == Project || n.Op == Filter {
		n = p.Root
	}
	return types.Names(n.Columns)
}
