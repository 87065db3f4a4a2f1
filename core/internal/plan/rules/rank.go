package rules

import (
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/release"
	"tableplay/core/types"
)

// recogniseRank makes a Top-N of a window that only numbers its rows, if the predicates on it bound that number.
// It returns the predicates that remain.
func (p *planner) recogniseRank(n *physical.Node, over *physical.OverAggregate, predicates []predicate) []predicate {
	if len(over.Calls) != 1 || !over.Calls[0].Func.IsRanking() {
		return predicates
	}
	number := len(n.Columns) - 1
	top := physical.Top{First: 1, Last: logical.Unbounded, Function: over.Calls[0].Func.Kind, NameRange: over.Calls[0].NameRange}
	var remaining []predicate
	var bounded *typed.Expr
	excludes := false
	for _, pr := range predicates {
		switch c, compares := rowexpr.ComparisonWith(pr.expr, number); {
		case !rowexpr.Uses(pr.expr, number, number+1):
			remaining = append(remaining, pr)
		case compares && c.B.Kind == typed.Column && !c.Greater:
			top.LastFrom, bounded = c.B, pr.expr
		case compares && c.Narrows(&top.First, &top.Last):
			bounded = pr.expr
		case pr.expr.IsCall("notEquals") && rowexpr.UsesOnly(pr.expr, []int{number}):
			remaining, excludes = append(remaining, pr), true
		default:
			return predicates
		}
	}
	if bounded == nil || excludes && top.First != top.Last {
		return predicates
	}
	if top.Last == logical.Unbounded && top.LastFrom == nil {
		p.fail(diag.Table("Rank end is not specified. Currently rank only support TopN, which means the rank end must be specified.").
			At(bounded.Range).Explain("top-n.no-end", "column", n.Columns[number].Name))
	}
	n.Op = &physical.Rank{Ranking: physical.Ranking{Keys: over.Keys, Order: over.Order, Top: top, Numbered: true}}
	n.Range = over.Calls[0].Range.To(n.Range)
	return remaining
}

// recogniseWindowRank makes a window's Top-N of one that is partitioned by both window_start and window_end.
func recogniseWindowRank(_ *planner, n *physical.Node, op *physical.Rank) {
	window := windowOf(n.Input())
	if op.Limit || window == nil {
		return
	}
	if start, end, others := window.split(op.Keys); start != nil && end != nil {
		op.Keys = lists.Pick(op.Keys, others)
		n.Op = &physical.WindowRank{Ranking: op.Ranking, Windowing: physical.Windowing{Window: window.shape, Attached: []*typed.Expr{start, end}}}
		n.Clock, n.Zoned = window.source.Clock, window.source.Zoned
	}
}

func recogniseDeduplicate(p *planner, n *physical.Node, op *physical.Rank) {
	if !op.KeepsOneRow() || len(op.Order) != 1 {
		return
	}
	clock := op.Order[0].Value.Type.Attribute
	if clock == types.Proctime || clock == types.Rowtime && p.Has(release.RowtimeDeduplication) {
		n.Op, n.Clock = &physical.Deduplicate{Ranking: op.Ranking}, clock
	}
}

// rankStrategy picks the way to keep a rank's state, once its input's changes are known.
func (p *planner) rankStrategy(n *physical.Node, op *physical.Rank) physical.Strategy {
	input := n.Input()
	if !input.Updates() {
		return physical.AppendFast
	}
	keys, monotonicities := physical.UpsertKeys(input), p.monotonicities(input)
	if op.Limit && len(op.Order) == 0 || monotonicities == nil || !p.canOmitBefore(input) {
		return physical.Retract
	}
	for _, key := range op.Order {
		if monotonicity := monotonicities[key.Value.Index]; monotonicity != constant && monotonicity != upwards(key) {
			return physical.Retract
		}
	}
	i := slices.IndexFunc(keys, func(key []int) bool { return lists.ContainsAll(key, rowexpr.Positions(op.Keys)) })
	if i < 0 {
		return physical.Retract
	}
	op.RowKey = keys[i]
	return physical.UpdateFast
}

// upwards is the monotonicity under which an update can only move a row towards the first place.
func upwards(key physical.OrderKey) monotonicity {
	if key.Descending {
		return increasing
	}
	return decreasing
}
