package rules

import (
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/expr/aggregate"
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

// markComputedScans tells each source whether its values are computed with, or only passed on to the sink.
func markComputedScans(_ *planner, root *physical.Node) *physical.Node {
	var mark func(n *physical.Node, computes bool)
	mark = func(n *physical.Node, computes bool) {
		switch op := n.Op.(type) {
		case *physical.Scan:
			op.Need.Computes = computes
		case *physical.Project:
			computes = computes || slices.Contains(rowexpr.Positions(op.Exprs), -1)
		case *physical.WatermarkAssigner:
		default:
			computes = true
		}
		for _, input := range n.Inputs {
			mark(input, computes)
		}
	}
	mark(root, false)
	return root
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
		below = reads(&physical.Node{Op: &physical.Project{Exprs: lists.Pick(op.Exprs, kept)}}, nil)
	case *physical.Filter, *physical.WatermarkAssigner, *physical.Union, *physical.WindowTableFunction, *physical.Join:
		below = kept
	case *physical.GroupAggregate:
		below = reads(n, nil)
		if len(below) == 0 && p.Has(release.BareCountKeepsItsInput) {
			below = lists.Span(0, len(n.Input().Columns))
		}
	case *physical.OverAggregate:
		ranks := slices.ContainsFunc(op.Calls, func(call physical.Call) bool { return call.Function == aggregate.RowNumber })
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
