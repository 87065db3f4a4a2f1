package rules

import (
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/release"
)

// markUnread adds the columns that a round of pruning does not want to those that a source need not decode.
func markUnread(scan *physical.Scan, width int, wanted []int) {
	scan.Need.Unread = slices.DeleteFunc(lists.Span(0, width), func(column int) bool {
		return slices.Contains(scan.Decoded, column) || slices.Contains(wanted, column) && !slices.Contains(scan.Need.Unread, column)
	})
}

// describeNeeds tells each source whether its values are computed with, and in which order the query names its columns.
func describeNeeds(_ *planner, root *physical.Node) *physical.Node {
	describeNeed(root, nil, false)
	return root
}

// describeNeed is given the order in which n's columns are named above it, if that reaches the source.
func describeNeed(n *physical.Node, order []int, computes bool) {
	switch op := n.Op.(type) {
	case *physical.Scan:
		op.Need.Order, op.Need.Computes = order, computes
	case *physical.Project:
		exprs := slices.Concat(lists.Pick(op.Exprs, order), op.Exprs)
		order, computes = named(&physical.Project{Exprs: exprs}), computes || slices.Contains(rowexpr.Positions(op.Exprs), -1)
	case *physical.GroupAggregate:
		order, computes = named(op), true
	case *physical.WatermarkAssigner:
	default:
		order, computes = nil, true
	}
	for _, input := range n.Inputs {
		describeNeed(input, order, computes)
	}
}

// named returns the input columns that an operator's expressions read, in the order of their first mention.
func named(op physical.Operator) (columns []int) {
	seen := map[int]bool{}
	op.Rewrite(func(e *typed.Expr) *typed.Expr {
		e.Any(func(e *typed.Expr) bool {
			if e.Kind == typed.Column && !seen[e.Index] {
				columns, seen[e.Index] = append(columns, e.Index), true
			}
			return false
		})
		return e
	})
	return columns
}

// markDecoded finds the columns that Flink's source decodes though no result depends on them, since Flink narrows its
// sources before it has seen through every operator. It runs before any pruning.
func markDecoded(p *planner, root *physical.Node) *physical.Node {
	p.keepDecoded(root, nil)
	return root
}

// keepDecoded passes some of n's columns down to the scans that they come from, with those that n itself holds on to.
func (p *planner) keepDecoded(n *physical.Node, kept []int) {
	var below []int
	switch op := n.Op.(type) {
	case *physical.Scan:
		op.Decoded = kept
	case *physical.Project:
		below = named(&physical.Project{Exprs: lists.Pick(op.Exprs, kept)})
	case *physical.Filter, *physical.WatermarkAssigner, *physical.Union, *physical.WindowTableFunction, *physical.Join:
		below = kept
	case *physical.GroupAggregate:
		below = reads(n, nil)
		if len(below) == 0 && p.Has(release.BareCountKeepsItsInput) {
			below = lists.Span(0, len(n.Input().Columns))
		}
	case *physical.OverAggregate:
		ranks := slices.ContainsFunc(op.Calls, func(call physical.Call) bool { return call.Func != nil && call.Func.Kind == aggregate.RowNumber })
		if base := beneathRenamings(n.Input(), reads(n, nil)); base != nil && ranks {
			p.keepDecoded(base, lists.Span(0, len(base.Columns)))
			return
		}
	}
	offset := 0
	for _, input := range n.Inputs {
		own := slices.DeleteFunc(slices.Clone(below), func(column int) bool { return column < offset || column >= offset+len(input.Columns) })
		p.keepDecoded(input, lists.Map(own, func(column int) int { return column - offset }))
		if physical.Is[*physical.Join](n) {
			offset += len(input.Columns)
		}
	}
}

// beneathRenamings returns the first node from n down that is no projection, or nil if one of them computes one of the columns.
func beneathRenamings(n *physical.Node, columns []int) *physical.Node {
	project, ok := n.Op.(*physical.Project)
	if !ok {
		return n
	}
	columns = lists.Pick(rowexpr.Positions(project.Exprs), columns)
	if slices.Contains(columns, -1) {
		return nil
	}
	return beneathRenamings(n.Input(), columns)
}
