package rules

import (
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
)

// buildSources lets each connector refuse to make its operator, which may depend on the columns that are read.
func buildSources(p *planner, root *physical.Node) *physical.Node {
	p.buildSource(root, lists.Span(0, len(root.Columns)), false)
	return root
}

func (p *planner) buildSource(n *physical.Node, wanted []int, lookedUp bool) {
	switch op := n.Op.(type) {
	case *physical.Scan:
		if build := op.Source.Build; build != nil {
			isRead := func(name string) bool {
				return slices.ContainsFunc(wanted, func(i int) bool { return op.Source.Columns[i].Name == name })
			}
			if failure := build(isRead, lookedUp); failure != nil {
				p.fail(failure.At(n.Range))
			}
		}
	case *physical.Project, *physical.GroupAggregate:
		p.buildSource(n.Input(), reads(n, nil), lookedUp)
	case *physical.Filter, *physical.WatermarkAssigner:
		p.buildSource(n.Input(), reads(n, wanted), lookedUp)
	default:
		join, isTemporal := op.(*physical.TemporalJoin)
		for side, input := range n.Inputs {
			p.buildSource(input, lists.Span(0, len(input.Columns)), isTemporal && join.Lookup && side == 1)
		}
	}
}

// pushLimit tells a source that generates its rows how many a LIMIT right above it asks for.
func pushLimit(_ *planner, n *physical.Node, op *physical.Rank) {
	input := n.Input()
	for physical.Is[*physical.Project](input) || physical.Is[*physical.WatermarkAssigner](input) {
		input = input.Input()
	}
	scan, isScan := input.Op.(*physical.Scan)
	if !isScan || !op.Limit || len(op.Order) > 0 {
		return
	}
	if source, ok := scan.Source.Stream.Op.(*logical.Source); ok && source.Demand != nil {
		source.Demand(op.Top.Last)
	}
}
