package rules

import (
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
)

// markUnread adds the columns that a round of pruning does not want to those that a source need not decode.
func markUnread(scan *physical.Scan, width int, wanted []int) {
	scan.Need.Unread = slices.DeleteFunc(lists.Span(0, width), func(column int) bool {
		return slices.Contains(wanted, column) && !slices.Contains(scan.Need.Unread, column)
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
