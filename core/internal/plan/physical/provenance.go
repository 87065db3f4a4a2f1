package physical

import (
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
	"tableplay/grammar/source"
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
	case *ProcessTableFunction:
		if from := op.InputColumn(i); from >= 0 {
			return input, input.Column(from)
		}
	case *GroupAggregate, *WindowAggregate, *Match:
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

// HoldsConstants reports whether the values in a column of n are written in the program, and only passed on.
func HoldsConstants(n *Node, column int) bool {
	for !Is[*Values](n) {
		input, from := n.provider(column)
		for from != nil && from.IsCall("cast") && from.Args[0].Type.Root == from.Type.Root {
			from = from.Args[0]
		}
		if from == nil || from.Kind != typed.Column {
			return from != nil && from.Kind == typed.Literal
		}
		n, column = input, from.Index
	}
	return true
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

// WindowBound is the start or the end of a window, on its way to a later operation.
type WindowBound struct {
	Window *Node
	Kind   logical.WindowKind
	// Selected is where a projection first picks it. Grouping is the GROUP BY that it passes, if that is not the window's own.
	Selected, Grouping source.Range
}

// WindowBoundOf traces a column over n's row back to the start or the end of a window. It is nil for any other value.
func WindowBoundOf(column *typed.Expr, n *Node) *WindowBound {
	bound := &WindowBound{}
	for column != nil && column.Kind == typed.Column {
		fromEnd := len(n.Columns) - column.Index
		switch op := n.Op.(type) {
		case *WindowTableFunction:
			if fromEnd == 2 || fromEnd == 3 {
				bound.Window, bound.Kind = n, op.Window.Kind
				return bound
			}
		case *WindowAggregate:
			if i := len(op.Properties) - fromEnd; i >= 0 && (op.Properties[i] == logical.WindowStart || op.Properties[i] == logical.WindowEnd) {
				bound.Window, bound.Kind, bound.Grouping = n, op.Window.Kind, n.Range
				return bound
			}
		case *GroupAggregate:
			bound.Grouping = n.Range
		case *Project:
			if at := op.Exprs[column.Index].Range; !n.Added && !at.IsZero() && (bound.Grouping.IsZero() || bound.Selected.IsZero()) {
				bound.Selected = at
			}
		}
		n, column = n.provider(column.Index)
	}
	return nil
}
