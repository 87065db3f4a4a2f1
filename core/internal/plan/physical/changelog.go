package physical

import (
	"slices"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
)

const (
	updateBefore logical.ChangelogMode = 1 << value.UpdateBefore
	updateAfter  logical.ChangelogMode = 1 << value.UpdateAfter
	deletes      logical.ChangelogMode = 1 << value.Delete
)

// demand is the changes that a consumer takes, with -U left out of account. A nil consumer is the sink.
type demand struct {
	accepts  logical.ChangelogMode
	consumer *Node
}

// inferChangelog first finds, from the sources up, whether each node updates and deletes. Then it decides, from the
// sink down, who needs the -U half of an update.
func (p *planner) inferChangelog(root *Node, sink *logical.Sink) *Node {
	accepts := sink.Accepts
	if accepts == 0 {
		if accepts = logical.AllChanges; sink.Kind == logical.AppendStream || sink.Kind == logical.DataStream {
			accepts = logical.InsertOnly
		}
	}
	// An operator's refusal comes before the sink's, so the first round lets the sink take anything.
	for _, allowed := range []logical.ChangelogMode{logical.AllChanges, accepts} {
		p.inferChanges(root, demand{accepts: allowed}, sink)
	}
	keys, primaryKey := upsertKeys(root), sink.PrimaryKey
	keyed := len(primaryKey) == 0 ||
		slices.ContainsFunc(keys, func(key []int) bool { return contains(key, primaryKey) && contains(primaryKey, key) })
	root = p.sendBefore(root, accepts.Has(value.UpdateBefore) || !keyed || !p.canOmitBefore(root))
	retracts := accepts.Has(value.UpdateBefore) && p.job.Has(release.RetractSinksNeedNoRepair)
	if !p.job.Has(release.UpsertMaterialization) || len(primaryKey) == 0 || !root.Updates() || retracts || isUnique(keys, primaryKey) {
		return root
	}
	repair := root.added(Materialize, root.Columns, root)
	repair.Keys, repair.Mode, repair.Range = mapped(primaryKey, root.column), logical.Upsert, sink.Range
	return repair
}

func (p *planner) inferChanges(n *Node, d demand, sink *logical.Sink) {
	own := demand{accepts: logical.AllChanges, consumer: n}
	switch {
	case n.passesChanges():
		own = d
	case p.takesOnlyInserts(n):
		own.accepts = logical.InsertOnly
	}
	var incoming logical.ChangelogMode
	for _, input := range n.Inputs {
		p.inferChanges(input, own, sink)
		incoming |= input.Mode
	}
	n.Mode = p.changesOf(n, incoming)
	if refused := n.Mode &^ d.accepts; refused != 0 {
		p.fail(p.refuseChanges(n, refused, d.consumer, sink))
	}
}

// passesChanges reports whether n emits the row kinds that it takes.
func (n *Node) passesChanges() bool {
	switch n.Op {
	case Project, Filter, Expand, Watermark, Unnest, Replicate, Union, WindowTable:
		return true
	}
	return false
}

func (p *planner) takesOnlyInserts(n *Node) bool {
	switch n.Op {
	case WindowAggregate:
		return !p.job.Has(release.WindowsOverChanges)
	case Deduplicate:
		return !p.job.Has(release.DeduplicationInRank)
	case Over:
		return n.Clock != types.Regular || !p.job.Has(release.OverAnyOrder)
	case Sort:
		return n.sortsByTime()
	}
	return n.Op == WindowRank || n.Op == IntervalJoin || n.Op == WindowJoin
}

func (n *Node) sortsByTime() bool { return n.Clock != types.Regular && !n.Order[0].Descending }

// changesOf returns the row kinds of n, given those of its inputs. An update stands as +U alone.
func (p *planner) changesOf(n *Node, incoming logical.ChangelogMode) logical.ChangelogMode {
	growing := incoming == logical.InsertOnly
	switch {
	case n.Op == Scan:
		return (n.Source.Mode | logical.InsertOnly) &^ updateBefore
	case n.passesChanges(), n.Op == Join && (n.Kind == logical.Inner || n.Kind == logical.Semi):
		return incoming
	case n.Op == TemporalJoin:
		return n.input().Mode
	case n.Op == GroupAggregate && growing && !n.IsTableAggregate():
		return logical.InsertOnly | updateAfter
	case n.Op == Deduplicate && !growing:
		n.Op = Rank
	case n.Op == Deduplicate:
		if !n.Order[0].Descending && (n.Clock == types.Proctime || p.job.Has(release.DeduplicationInRank)) {
			return logical.InsertOnly
		}
	case n.Op == Rank && n.keepsOneRow() && growing && p.job.Has(release.DeduplicationInRank):
		// Flink takes any such rank for the first row by time, which never changes. The operator still emits +U.
		if len(n.Order) != 1 || !n.Order[0].Descending {
			p.job.Note(diag.Warn(n.Range, "top-one-loses-retractions"))
			return logical.InsertOnly
		}
	case n.isLimit() && len(n.Order) == 0 && growing:
		return logical.InsertOnly
	case n.Op == Values, n.Op == WindowAggregate, n.Op == Sort, p.takesOnlyInserts(n):
		return logical.InsertOnly
	}
	return logical.Upsert
}

// canOmitBefore reports whether n's +U rows make sense without their -U.
func (p *planner) canOmitBefore(n *Node) bool {
	switch {
	case !n.Mode.Has(value.UpdateAfter):
		return true
	case n.Op == Scan:
		return !n.Source.Mode.Has(value.UpdateBefore) || p.job.Has(release.SchemaConversions)
	case n.Op == Filter:
		onKey := func(key []int) bool { return usesOnly(n.Condition, key) }
		return p.job.Has(release.NormalizeFilters) && slices.ContainsFunc(upsertKeys(n.input()), onKey) && p.canOmitBefore(n.input())
	case n.Op == Join:
		for side, input := range n.Inputs {
			if input.Mode.Has(value.UpdateAfter) && (joinRowKey(n, side) == nil || !p.canOmitBefore(input)) {
				return false
			}
		}
	case n.passesChanges():
		return !slices.ContainsFunc(n.Inputs, func(input *Node) bool { return !p.canOmitBefore(input) })
	}
	return true
}

// joinRowKey returns a key of a join's input that holds the join's own key, or nil.
func joinRowKey(n *Node, side int) []int {
	on := positions([...][]*typed.Expr{n.Keys, n.RightKeys}[side])
	for _, key := range upsertKeys(n.Inputs[side]) {
		if contains(key, on) {
			return append([]int{}, key...)
		}
	}
	return nil
}

// sendBefore settles whether n and all beneath it emit -U, given whether its consumer needs that.
func (p *planner) sendBefore(n *Node, needed bool) *Node {
	fromInputs := []bool{true, true}
	switch {
	case n.Op == Scan:
		if n.Mode |= n.Source.Mode & updateBefore; needed || !n.Mode.Has(value.UpdateBefore) {
			return n
		}
		drop := n.added(DropUpdateBefore, n.Columns, n)
		drop.Mode = n.Mode &^ updateBefore
		return drop
	case n.Op == Normalize && !needed && n.Condition == nil && p.job.Has(release.NormalizeFilters):
		return p.sendBefore(n.input(), false)
	case n.Op == Normalize:
		fromInputs[0] = false
	case n.Op == Rank:
		n.Top.Strategy = p.rankStrategy(n)
		fromInputs[0] = n.Top.Strategy == Retract
	case n.Op == TemporalJoin:
		fromInputs = []bool{needed, !p.canOmitBefore(n.Inputs[1])}
	case n.Op == Join && !needed:
		n.RowKeys, fromInputs = [2][]int{joinRowKey(n, 0), joinRowKey(n, 1)}, []bool{false, false}
	case n.passesChanges():
		fromInputs = slices.Repeat([]bool{needed}, len(n.Inputs))
	default:
		p.settleRetraction(n)
	}
	for i, input := range n.Inputs {
		n.Inputs[i] = p.sendBefore(input, fromInputs[i])
	}
	if needed && n.Mode.Has(value.UpdateAfter) {
		n.Mode |= updateBefore
	}
	return n
}

// settleRetraction marks the calls that must be able to forget a value.
func (p *planner) settleRetraction(n *Node) {
	var trends []trend
	if n.Op == GroupAggregate && n.input().Updates() {
		trends = p.trends(n)
	}
	for i := range n.Calls {
		call := &n.Calls[i]
		call.Retracts = n.input().Updates() || n.Op == Over && n.Frame.Preceding != logical.Unbounded
		if kind := call.Func.Kind; trends != nil && (kind == aggregate.Max || kind == aggregate.Min) {
			call.Retracts = trends[len(n.Keys)+i] == erratic
		}
	}
}
