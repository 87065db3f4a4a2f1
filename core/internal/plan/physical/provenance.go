package physical

import (
	"tableplay/core/internal/expr/typed"
	"tableplay/core/types"
)

// provider returns the input that a column of n is made from, and the expression over that input's row, or nil.
func (n *Node) provider(i int) (*Node, *typed.Expr) {
	if len(n.Inputs) == 0 {
		return nil, nil
	}
	input := n.Input()
	switch op := n.Op.(type) {
	case *Project:
		return input, op.Exprs[i]
	case *GroupAggregate, *WindowAggregate:
		keys, calls := n.Keys(), n.Calls()
		if i < len(keys) {
			return input, keys[i]
		}
		if call := i - len(keys); call < len(calls) && len(calls[call].Args) > 0 {
			return input, calls[call].Args[0]
		}
	default:
		if width := len(input.Columns); i < width {
			return input, input.Column(i)
		} else if n.Joining() != nil {
			return n.Inputs[1], n.Inputs[1].Column(i - width)
		}
	}
	return nil, nil
}

// SourceOf returns the node that computes a column of n, looking through those that only pass it on.
func SourceOf(n *Node, column int) *Node {
	for {
		input, from := n.provider(column)
		if from == nil || from.Kind != typed.Column || len(n.Calls()) > 0 && column >= len(n.Keys()) && !Is[*OverAggregate](n) {
			return n
		}
		n, column = input, from.Index
	}
}

// PadsColumn reports whether n is an outer join that may put a null in a column of its result.
func (n *Node) PadsColumn(i int) bool {
	join := n.Joining()
	if join != nil && i < len(n.Input().Columns) {
		return join.Pads(1)
	}
	return join != nil && join.Pads(0)
}

// PaddedBy returns the outer join whose nulls can reach a column of n, or nil.
func PaddedBy(n *Node, column int) *Node {
	if n.PadsColumn(column) {
		return n
	}
	input, from := n.provider(column)
	return firstIn(from, func(column int) *Node { return PaddedBy(input, column) })
}

// WhereLost returns the operation that made a plain timestamp of a value over n's row, or nil if it never was more.
func WhereLost(e *typed.Expr, n *Node) *Node {
	return firstIn(e, func(column int) *Node {
		input, from := n.provider(column)
		if from != nil && from.Any(func(e *typed.Expr) bool {
			return e.Kind == typed.Column && input.Columns[e.Index].Type.Attribute != types.Regular
		}) {
			return n
		}
		return WhereLost(from, input)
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
