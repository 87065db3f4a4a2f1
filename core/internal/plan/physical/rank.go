package physical

import (
	"slices"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
)

// recogniseRank makes a Top-N of a window that only numbers its rows, if the predicates on it bound that number.
// It returns the predicates that remain.
func (p *planner) recogniseRank(n *Node, predicates []predicate) []predicate {
	if len(n.Calls) != 1 || !n.Calls[0].Func.IsRanking() {
		return predicates
	}
	number := len(n.Columns) - 1
	top := Top{First: 1, Last: logical.Unbounded, function: n.Calls[0].Func.Kind}
	var remaining []predicate
	var bounded *typed.Expr
	excludes := false
	for _, pr := range predicates {
		switch c, compares := comparisonWith(pr.expr, number); {
		case !uses(pr.expr, number, number+1):
			remaining = append(remaining, pr)
		case compares && top.narrow(c):
			bounded = pr.expr
		case pr.expr.IsCall("notEquals") && usesOnly(pr.expr, []int{number}):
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
	n.Op, n.Top, n.Numbered, n.Range, n.Calls = Rank, top, true, n.Calls[0].Range.To(n.Range), nil
	return remaining
}

// narrow applies a comparison of the row number, and reports whether it was one that a rank can hold.
func (t *Top) narrow(c comparison) bool {
	if c.b.Kind == typed.Column && !c.greater {
		t.LastFrom = c.b
		return true
	}
	return c.narrows(&t.First, &t.Last)
}

// chooseRank picks the operator for a Top-N: one for each window, one that removes duplicates, or the general one.
func (p *planner) chooseRank(n *Node) {
	if n.isLimit() {
		return
	}
	if window := windowOf(n.input()); window != nil {
		if start, end, others := window.split(n.Keys); start != nil && end != nil {
			n.Op, n.Keys, n.Attached = WindowRank, pick(n.Keys, others), []*typed.Expr{start, end}
			n.Window, n.Clock, n.Zoned = window.source.Window, window.source.Clock, window.source.Zoned
			return
		}
	}
	if !n.keepsOneRow() || len(n.Order) != 1 {
		return
	}
	clock := n.Order[0].Value.Type.Attribute
	if clock == types.Proctime || clock == types.Rowtime && p.job.Has(release.RowtimeDeduplication) {
		n.Op, n.Clock = Deduplicate, clock
	}
}

func (n *Node) keepsOneRow() bool {
	return !n.isLimit() && n.Top.IsOne() && !n.Numbered && n.Top.function == aggregate.RowNumber
}

// rankStrategy picks the way to keep a rank's state, once its input's changes are known.
func (p *planner) rankStrategy(n *Node) Strategy {
	input := n.input()
	if !input.Updates() {
		return AppendFast
	}
	keys, trends := upsertKeys(input), p.trends(input)
	if n.isLimit() && len(n.Order) == 0 || trends == nil || !p.canOmitBefore(input) {
		return Retract
	}
	for _, key := range n.Order {
		if trend := trends[key.Value.Index]; trend != steady && trend != upwards(key) {
			return Retract
		}
	}
	i := slices.IndexFunc(keys, func(key []int) bool { return contains(key, positions(n.Keys)) })
	if i < 0 {
		return Retract
	}
	n.RowKeys[0] = keys[i]
	return UpdateFast
}

// upwards is the trend of a value that can only bring its row nearer the first place.
func upwards(key OrderKey) trend {
	if key.Descending {
		return rising
	}
	return falling
}
