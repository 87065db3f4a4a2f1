package rules

import (
	"slices"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

const overRule, overOperator = "BatchPhysicalOverAggregateRule", "FlinkLogicalOverAggregate"

func refuseBatchOver(p *planner, n *physical.Node, op *physical.OverAggregate) {
	for _, call := range op.Calls {
		kind := call.Func.Kind
		shifts := (kind == aggregate.Lag || kind == aggregate.Lead) && len(call.Args) > 1
		switch {
		case kind >= aggregate.RowNumber && kind <= aggregate.DenseRank && !ordersRows(n, op):
			p.fail(batchRuleFailure("FlinkLogicalOverAggregateConverter(in:NONE,out:LOGICAL)", "LogicalWindow").
				CausedBy(diag.ValidationException, "Over Agg: The window rank function requires order by clause with non-constant fields. "+
					"please re-check the over window statement.").At(call.Range).Explain("batch-over", "function", call.Func.SQL[0]))
		case call.Distinct:
			p.fail(batchRuleFailure(overRule, overOperator).CausedBy("org.apache.calcite.tools.ValidationException",
				"Distinct not supported in Windowing function!").At(call.Range).Explain("batch-over.distinct"))
		case shifts && n.Origin.(*logical.Over).Resorts: // Flink seeks the offset among its constants at a place that earlier windows have moved
			p.fail(diag.Unsupported("%s with an offset beside a window of another order, in batch mode", call.Func.SQL[0]).At(call.Range).
				Explain("batch-over.offset", "function", call.Func.SQL[0]))
		case shifts && (call.Args[1].Kind != typed.Literal || call.Args[1].IsNull() || !call.Args[1].Type.Is(types.Integers)):
			p.fail(diag.Unsupported("%s by anything but a constant whole number of rows", call.Func.SQL[0]).At(call.Range))
		}
	}
}

// ordersRows reports whether a window is ordered by anything that is not a constant.
func ordersRows(n *physical.Node, op *physical.OverAggregate) bool {
	project, computed := n.Input().Op.(*physical.Project)
	return slices.ContainsFunc(op.Order, func(key physical.OrderKey) bool {
		return !computed || project.Exprs[key.Value.Index].Kind != typed.Literal
	})
}

// settleFrame widens the frame of an unordered window to its partition, and gives a RANGE frame the tests for its ends.
func settleFrame(p *planner, n *physical.Node, op *physical.OverAggregate) {
	frame, written := &op.Frame, n.Origin.(*logical.Over)
	if len(op.Order) == 0 {
		*frame = physical.Frame{Preceding: logical.Unbounded, Following: logical.Unbounded}
	}
	for end, reach := range []int64{-frame.Preceding, frame.Following} {
		if frame.Rows || reach == 0 || max(reach, -reach) == logical.Unbounded {
			continue
		}
		key := op.Order[0].Value.Type
		if key.Is(types.Timestamps) {
			p.refuseFrameOfTime(n, key, written.Offsets[end])
			return
		}
		if key.Root == types.Date {
			const day = 24 * 60 * 60 * 1000
			reach /= day
		}
		if key.Is(types.Integers | types.Datetimes) {
			key = rowexpr.BigInt()
		}
		pair := []types.Field{{Type: key}, {Type: key}}
		other, current := typed.NewColumn(pair, 0, source.Range{}), typed.NewColumn(pair, 1, source.Range{})
		if op.Order[0].Descending {
			other, current = current, other
		}
		offset := rowexpr.Integer(reach)
		if fraction := written.Offsets[end]; fraction != nil && fraction.Type.Is(types.Numbers) {
			offset = p.arithmetic("*", fraction, rowexpr.Integer(reach/max(reach, -reach)))
		}
		frame.Within[end] = p.planned(p.arithmetic([...]string{">=", "<="}[end], p.arithmetic("-", other, current), offset), nil)
	}
}

// refuseFrameOfTime is for a RANGE frame on a timestamp, for which Flink generates code that does not compile.
func (p *planner) refuseFrameOfTime(n *physical.Node, key *types.Type, offset *typed.Expr) {
	failure := diag.Reject("org.codehaus.commons.compiler.CompileException",
		`Line 45, Column 55: Cannot cast "org.apache.flink.table.data.TimestampData" to "java.lang.Long"`).During(diag.Run)
	switch {
	case offset != nil && p.Has(release.MonthFramesRefused):
		failure = batchRuleFailure(overRule, overOperator).CausedBy(diag.ValidationException, "INTERVAL_YEAR_MONTH type is not allowed for window boundary")
	case key.Root == types.TimestampLTZ:
		failure = diag.Reject("org.apache.flink.table.planner.codegen.CodeGenException", "Unsupported temporal arithmetic.")
	}
	frame := n.Op.(*physical.OverAggregate).Frame
	if offset == nil && n.IsClause() {
		failure.Propose(diag.Say("batch-over.seconds"), fix.FrameBySeconds(n.Range, frame.Preceding, frame.Following))
	}
	p.fail(failure.At(n.Range).Explain("batch-over.time"))
}

// settleSliding marks the calls whose frame can move on by withdrawing rows, with the very result that starting anew would give.
func settleSliding(_ *planner, _ *physical.Node, op *physical.OverAggregate) {
	for i, call := range op.Calls {
		isExact := call.Func.Kind <= aggregate.Max && !call.Type.Is(types.Approximates)
		op.Calls[i].Retracts = isExact && op.Frame.Preceding != logical.Unbounded
	}
}
