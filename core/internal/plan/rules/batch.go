package rules

import (
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/session/option"
	"tableplay/core/release"
	"tableplay/core/types"
)

// lowerBatchSort gives the one operator that orders rows, cuts them, or both.
func (p *planner) lowerBatchSort(n *physical.Node, sort *logical.Sort) *physical.Node {
	op := &physical.Sort{Order: orderKeys(n.Input(), sort.Keys), Offset: sort.Offset, Fetch: sort.Fetch}
	switch limit := p.Number(option.DefaultLimit); {
	case sort.Fetch == 0, sort.Fetch < 0 && sort.Offset == 0 && len(op.Order) == 0:
		return lowerSort(n, sort)
	case sort.Fetch < 0 && sort.Offset == 0 && limit > 0:
		op.Fetch = limit
	}
	n.Op = op
	return n
}

// dropWatermarks removes an assigner, since a batch job has no watermarks. So a null rowtime does not fail it.
func dropWatermarks(_ *planner, n *physical.Node) *physical.Node {
	if physical.Is[*physical.WatermarkAssigner](n) {
		return n.Input()
	}
	return n
}

// awaitEnd makes the operators that would update their rows wait for all of their input instead.
func awaitEnd(_ *planner, n *physical.Node) *physical.Node {
	n.Mode = logical.InsertOnly
	switch n.Op.(type) {
	case *physical.GroupAggregate, *physical.OverAggregate, *physical.Join, *physical.Sort:
		n.Final, n.Clock = true, types.Regular
	}
	return n
}

// EndlessInBatch is the refusal of a source that has no end.
func EndlessInBatch(scan *logical.Scan) *diag.Failure {
	return diag.Validation("Querying an unbounded table '%s' in batch mode is not allowed. The table source is unbounded.", scan.Identifier).At(scan.Range)
}

// ChangesInBatch is the refusal of a source that gives more than inserts.
func ChangesInBatch(scan *logical.Scan) *diag.Failure {
	return diag.Table("Querying a table in batch mode is currently only possible for INSERT-only table sources. But the source for table "+
		"'%s' produces other changelog messages than just INSERT.", scan.Identifier).At(scan.Range).Explain("batch-source.changes")
}

func refuseBatchScan(p *planner, scan *logical.Scan) {
	isRowtime := func(column types.Field) bool { return column.Type.Attribute == types.Rowtime }
	switch {
	case scan.OfDataStream && scan.Stream.IsEndless():
		p.fail(EndlessInBatch(scan).Explain("batch-source.stream"))
	case scan.Mode&^logical.InsertOnly != 0:
		p.fail(ChangesInBatch(scan))
	case scan.OfDataStream && slices.ContainsFunc(scan.Columns, isRowtime):
		p.fail(diag.Table("Rowtime extraction expression missing. Please report a bug.").At(scan.Range).Explain("batch-source.rowtime"))
	}
}

// refuseVersionsInBatch leaves only lookups of the joins with FOR SYSTEM_TIME AS OF.
func refuseVersionsInBatch(p *planner, n *physical.Node, op *physical.TemporalJoin) {
	switch {
	case op.Lookup:
	case n.Origin.(*logical.TemporalJoin).Function:
		p.fail(diag.Unsupported("a temporal table function in batch mode").At(n.Range))
	default:
		p.fail(diag.Table("unexpected correlate variable $cor0 in the plan").At(n.Range).Explain("streaming-alone.temporal-join"))
	}
}

// orderMatchByTimestamp lets any timestamp drive a pattern, where a stream needs a time attribute.
func orderMatchByTimestamp(p *planner, n *physical.Node, op *physical.Match) {
	at := n.Origin.(*logical.Match).OrderRange
	switch byTime := p.Has(release.BatchPatternsGoByTime); {
	case !byTime && len(op.Order) > 1: // Flink orders by the further keys only the rows that come within one millisecond
		p.fail(diag.Unsupported("a pattern with several keys of order, in batch mode on Flink %s", p.Release).At(at))
	case !byTime:
		if n.Clock != types.Proctime {
			p.log.Note(diag.Warn(n.Range, "pattern-ignores-order", "release", p.Release))
		}
		n.Clock, op.Order = types.Proctime, []physical.OrderKey{{Value: n.Input().Column(0)}}
	case len(op.Order) == 0:
		p.fail(diag.Table("You must specify non-empty order by.").At(n.Range).Explain("batch-order.pattern"))
	case !op.Order[0].Value.Type.Is(types.Timestamps):
		p.fail(diag.Table("You must specify time point for order by as the first one.").At(at).Explain("batch-order.pattern"))
	case op.Order[0].Descending:
		p.fail(diag.Table("Primary sort order of a table must be ascending on time.").At(at).Explain("pattern-order.descending").
			Propose(diag.Say("pattern-order.ascend"), fix.Replace(at, fix.Column(op.Order[0].Value.Name))))
	case n.Clock == types.Regular:
		n.Clock = types.Rowtime
	}
}

func refuseOpenOffset(p *planner, n *physical.Node, op *physical.Sort) {
	if op.Offset > 0 && op.Fetch < 0 && len(op.Order) > 0 {
		p.fail(offerLimit(diag.Table("Not support limitEnd is max value now!").At(n.Range), n).Explain("batch-order"))
	}
}

// refuseUnorderedKeys refuses a map as a key, since a batch job may sort by any of its keys.
func refuseUnorderedKeys(p *planner, n *physical.Node, op physical.Operator) {
	var order []physical.OrderKey
	switch op := op.(type) {
	case *physical.Sort:
		order = op.Order
	case *physical.OverAggregate:
		order = op.Order
	case *physical.GroupAggregate:
	default:
		return
	}
	for _, key := range slices.Concat(n.Keys(), lists.Map(order, func(key physical.OrderKey) *typed.Expr { return key.Value })) {
		if key.Type.Root == types.Map || key.Type.Root == types.Multiset {
			p.fail(diag.Reject("java.lang.UnsupportedOperationException", "Type(%s) is not an orderable data type, it is not supported as "+
				"a ORDER_BY/GROUP_BY/JOIN_EQUAL field.", key.Type).At(n.Range).Explain("batch-order.type", "type", function.SQLTypeName(key.Type, p.Release)))
		}
	}
}
