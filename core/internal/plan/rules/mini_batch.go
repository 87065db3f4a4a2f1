package rules

import (
	"slices"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/session"
	"tableplay/core/internal/session/option"
	"tableplay/core/release"
	"tableplay/core/types"
)

func withMiniBatches(s *session.Session) bool { return s.Enabled(option.MiniBatch) }

// checkLatency refuses mini-batches without a latency, unless the plan only projects, filters and merges.
func checkLatency(p *planner, root *physical.Node) *physical.Node {
	if !p.needsBatches(root) && p.Has(release.MiniBatchOnlyWhereNeeded) {
		return root
	}
	if failure := p.CheckOption(option.MiniBatchLatency); failure != nil {
		p.fail(failure)
	} else if p.Millis(option.MiniBatchLatency) <= 0 {
		p.refuseMiniBatch(option.MiniBatchLatency, "5 s", "MiniBatch Latency must be greater than 0 ms. [null]")
	}
	return root
}

func (p *planner) needsBatches(n *physical.Node) bool {
	switch n.Op.(type) {
	case *physical.Scan, *physical.Values, *physical.Project, *physical.Filter, *physical.Union:
	case *physical.OverAggregate:
		if p.Has(release.OverNeedsMiniBatches) {
			return true
		}
	default:
		return true
	}
	return slices.ContainsFunc(n.Inputs, p.needsBatches)
}

func (p *planner) refuseMiniBatch(missing, example, message string) {
	p.fail(diag.Reject("java.lang.IllegalArgumentException", "%s", message).At(p.PlaceOf(option.MiniBatch)).
		Explain("option-conflict.mini-batch", "option", missing, "example", example))
}

// planMiniBatch has the operators that keep one row for each key take their changes in batches. A join buffers too, but
// emits the same changes as in some order of arrival.
func planMiniBatch(p *planner, n *physical.Node) *physical.Node {
	batch := &physical.MiniBatch{Size: p.Number(option.MiniBatchSize), Latency: p.Millis(option.MiniBatchLatency), Merges: true}
	refusal := "Key: '" + option.MiniBatchSize + "' , default: -1 (fallback keys: []) must be > 0."
	switch op := n.Op.(type) {
	case *physical.GroupAggregate:
		if op.GivesRows() {
			return n
		}
		batch.TwoPhases = !p.Is(option.AggregatePhases, "ONE_PHASE") &&
			!slices.ContainsFunc(op.Calls, func(call physical.Call) bool { return !call.Func.Merges() })
	case *physical.Deduplicate:
		batch.Merges = n.Clock != types.Rowtime || p.Enabled(option.CompactChanges)
		refusal = option.MiniBatchSize + " should be greater than 0."
	case *physical.ChangelogNormalize:
	case *physical.Join:
		if !p.Has(release.MiniBatchJoins) || !op.ProjectsRight() {
			return n
		}
		batch = nil
	default:
		return n
	}
	if p.Number(option.MiniBatchSize) <= 0 {
		p.refuseMiniBatch(option.MiniBatchSize, "1000", refusal)
	}
	n.Batch = batch
	return n
}

// cutter is what ends the mini-batches of a source.
type cutter uint8

const (
	byClock cutter = iota
	// byIntervals is for a source whose event time is waited for. Only one watermark of each latency's length goes on.
	byIntervals
	// byEveryWatermark is for the source of a group window, which has no mini-batches of its own.
	byEveryWatermark
)

func cutBatches(p *planner, root *physical.Node) *physical.Node {
	p.cutBeneath(root, byClock)
	if p.needsBatches(root) || !p.Has(release.MiniBatchOnlyWhereNeeded) {
		p.BatchLatency = p.Millis(option.MiniBatchLatency)
	}
	return root
}

// cutBeneath settles what ends the batches of n and all beneath it, and reports whether watermarks reach n.
func (p *planner) cutBeneath(n *physical.Node, by cutter) (reached bool) {
	switch {
	case physical.Is[*physical.WatermarkAssigner](n):
		reached = by != byClock
		if by == byIntervals {
			n.WatermarkStep = p.Millis(option.MiniBatchLatency)
		}
	case physical.Is[*physical.WindowAggregate](n) && n.IsGroupWindow():
		by = byEveryWatermark
	case n.Clock == types.Rowtime && by == byClock:
		by = byIntervals
	}
	for _, input := range n.Inputs {
		reached = p.cutBeneath(input, by) || reached
	}
	if n.Batch != nil {
		n.Batch.ByWatermarks = reached
	}
	return reached
}
