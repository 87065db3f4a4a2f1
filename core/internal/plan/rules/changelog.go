package rules

import (
	"cmp"
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/internal/session/option"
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
	consumer *physical.Node
}

// acceptedBy returns the row kinds that a sink takes.
func acceptedBy(sink *logical.Sink) logical.ChangelogMode {
	if sink.Kind == logical.AppendStream || sink.Kind == logical.DataStream {
		return cmp.Or(sink.Accepts, logical.InsertOnly)
	}
	return cmp.Or(sink.Accepts, logical.AllChanges)
}

// inferAllChanges finds, from the sources up, whether each node updates and deletes.
func inferAllChanges(p *planner, root *physical.Node) *physical.Node {
	// An operator's refusal comes before the sink's, so the first round lets the sink take anything.
	p.inferChanges(root, demand{accepts: logical.AllChanges})
	p.inferChanges(root, demand{accepts: acceptedBy(p.Sink)})
	return root
}

// settleUpdateBefore decides, from the sink down, who needs the -U half of an update.
func settleUpdateBefore(p *planner, root *physical.Node) *physical.Node {
	primaryKey, keys := p.Sink.PrimaryKey, physical.UpsertKeys(root)
	if p.Has(release.ConflictStrategies) {
		keys = physical.KnownKeys(root)
	}
	keyed := len(primaryKey) == 0 ||
		slices.ContainsFunc(keys, func(key []int) bool { return lists.ContainsAll(key, primaryKey) && lists.ContainsAll(primaryKey, key) })
	return p.sendBefore(root, acceptedBy(p.Sink).Has(value.UpdateBefore) || !keyed || !p.canOmitBefore(root))
}

// materializeUpserts mends the order of updates for a sink whose key is not one of the query's.
func materializeUpserts(p *planner, root *physical.Node) *physical.Node {
	primaryKey := p.Sink.PrimaryKey
	// At this stage a sink that echoes the query's kinds, as print does, has not yet been offered -U.
	echoes := p.Sink.Kind == logical.Insert && p.Sink.Accepts == 0 && p.Sink.Stated == 0
	retracts := acceptedBy(p.Sink).Has(value.UpdateBefore) && !echoes && p.Has(release.RetractSinksNeedNoRepair)
	needed := root.Updates() && !retracts && !physical.IsUnique(physical.UpsertKeys(root), primaryKey)
	// Flink's operator passes on what it takes if that is only inserts.
	forced := p.Is(option.UpsertMaterialize, "FORCE") && root.Updates()
	if len(primaryKey) == 0 || !needed && !forced || p.Is(option.UpsertMaterialize, "NONE") {
		return root
	}
	repair := added(root, &physical.UpsertMaterialize{Keys: lists.Map(primaryKey, root.Column)}, root.Columns, root)
	repair.Mode, repair.Range = logical.Upsert, p.Sink.Range
	return repair
}

func (p *planner) inferChanges(n *physical.Node, d demand) {
	own := demand{accepts: logical.AllChanges, consumer: n}
	switch {
	case passesChanges(n):
		own = d
	case p.takesOnlyInserts(n):
		own.accepts = logical.InsertOnly
	}
	var incoming logical.ChangelogMode
	for _, input := range n.Inputs {
		p.inferChanges(input, own)
		incoming |= input.Mode
	}
	n.Mode = p.changesOf(n, incoming)
	if refused := n.Mode &^ d.accepts; refused != 0 {
		p.fail(p.refuseChanges(n, refused, d.consumer, p.Sink))
	}
}

// passesChanges reports whether n emits the row kinds that it takes.
func passesChanges(n *physical.Node) bool {
	switch n.Op.(type) {
	case *physical.Project, *physical.Filter, *physical.Expand, *physical.WatermarkAssigner, *physical.Unnest, *physical.Replicate, *physical.Union, *physical.WindowTableFunction:
		return true
	}
	return false
}

func (p *planner) takesOnlyInserts(n *physical.Node) bool {
	switch op := n.Op.(type) {
	case *physical.WindowAggregate:
		return !p.Has(release.WindowsOverChanges)
	case *physical.Deduplicate:
		return !p.Has(release.DeduplicationInRank)
	case *physical.ProcessTableFunction:
		return !op.ToRows
	case *physical.OverAggregate:
		return n.Clock != types.Regular || !p.Has(release.OverAnyOrder)
	case *physical.TemporalSort:
		return n.Clock != types.Regular && !op.Order[0].Descending
	}
	return physical.Is[*physical.Match](n) || physical.Is[*physical.WindowRank](n) || physical.Is[*physical.IntervalJoin](n) || physical.Is[*physical.WindowJoin](n)
}

// changesOf returns the row kinds of n, given those of its inputs. An update stands as +U alone.
func (p *planner) changesOf(n *physical.Node, incoming logical.ChangelogMode) logical.ChangelogMode {
	growing := incoming == logical.InsertOnly
	switch op := n.Op.(type) {
	case *physical.Scan:
		return (op.Source.Mode | logical.InsertOnly) &^ updateBefore
	case *physical.Join:
		if op.Kind == logical.Inner || op.Kind == logical.Semi {
			return incoming
		}
	case *physical.TemporalJoin:
		return n.Input().Mode
	case *physical.ProcessTableFunction:
		if op.ToRows {
			return logical.InsertOnly
		}
	case *physical.GroupAggregate:
		if growing && !op.GivesRows() {
			return logical.InsertOnly | updateAfter
		}
	case *physical.Deduplicate:
		if !growing {
			n.Op = &physical.Rank{Ranking: op.Ranking}
		} else if !op.Order[0].Descending && (n.Clock == types.Proctime || p.Has(release.FirstRowWaitsForWatermark)) &&
			!(p.Has(release.DeduplicationInRank) && withMiniBatches(p.Session)) {
			return logical.InsertOnly
		}
	case *physical.Rank:
		// Flink takes any rank that keeps one row for the first row by time, which never changes. The operator still emits +U.
		if op.KeepsOneRow() && growing && p.Has(release.TopOneLosesRetractions) && (len(op.Order) != 1 || !op.Order[0].Descending) {
			p.log.Note(diag.Warn(n.Range, "top-one-loses-retractions"))
			return logical.InsertOnly
		}
		if op.Limit && len(op.Order) == 0 && growing {
			return logical.InsertOnly
		}
	default:
		if passesChanges(n) {
			return incoming
		}
		if physical.Is[*physical.Values](n) || physical.Is[*physical.WindowAggregate](n) || physical.Is[*physical.TemporalSort](n) || p.takesOnlyInserts(n) {
			return logical.InsertOnly
		}
	}
	return logical.Upsert
}

// canOmitBefore reports whether n's +U rows make sense without their -U.
func (p *planner) canOmitBefore(n *physical.Node) bool {
	if !n.Mode.Has(value.UpdateAfter) {
		return true
	}
	switch op := n.Op.(type) {
	case *physical.Scan:
		return !op.Source.Mode.Has(value.UpdateBefore) || p.Has(release.SourcesCanOmitBefore)
	case *physical.ProcessTableFunction, *physical.Replicate:
		return false
	case *physical.Filter:
		onKey := func(key []int) bool { return rowexpr.UsesOnly(op.Condition, key) }
		return p.Has(release.NormalizeOnlyWhereNeeded) && slices.ContainsFunc(physical.UpsertKeys(n.Input()), onKey) && p.canOmitBefore(n.Input())
	case *physical.Join:
		for side, input := range n.Inputs {
			if input.Mode.Has(value.UpdateAfter) && (joinRowKey(n, op, side) == nil || !p.canOmitBefore(input)) {
				return false
			}
		}
	}
	return !passesChanges(n) || !slices.ContainsFunc(n.Inputs, func(input *physical.Node) bool { return !p.canOmitBefore(input) })
}

// joinRowKey returns a key of a join's input that holds the join's own key, or nil.
func joinRowKey(n *physical.Node, op *physical.Join, side int) []int {
	on := rowexpr.Positions([...][]*typed.Expr{op.Keys, op.RightKeys}[side])
	for _, key := range physical.UpsertKeys(n.Inputs[side]) {
		if lists.ContainsAll(key, on) {
			return append([]int{}, key...)
		}
	}
	return nil
}

// sendBefore settles whether n and all beneath it emit -U, given whether its consumer needs that.
func (p *planner) sendBefore(n *physical.Node, needed bool) *physical.Node {
	fromInputs := slices.Repeat([]bool{needed || !passesChanges(n)}, len(n.Inputs))
	switch op := n.Op.(type) {
	case *physical.Scan:
		n.Mode |= op.Source.Mode & updateBefore
		if needed || !n.SendsBefore() {
			return n
		}
		drop := added(n, &physical.DropUpdateBefore{}, n.Columns, n)
		drop.Mode = n.Mode &^ updateBefore
		return drop
	case *physical.ChangelogNormalize:
		if !needed && op.Condition == nil && p.Has(release.NormalizeOnlyWhereNeeded) && !p.keepsNormalize(n) {
			return p.sendBefore(n.Input(), false)
		}
		fromInputs[0] = false
	case *physical.Rank:
		op.Strategy = p.rankStrategy(n, op)
		fromInputs[0] = op.Strategy == physical.Retract
	case *physical.TemporalJoin:
		fromInputs = []bool{needed, !p.canOmitBefore(n.Inputs[1])}
	case *physical.Join:
		if !needed {
			op.RowKeys, fromInputs = [2][]int{joinRowKey(n, op, 0), joinRowKey(n, op, 1)}, []bool{false, false}
		}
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

// keepsNormalize reports whether changes are normalized though nobody needs -U: if they may repeat, if their deletes hold
// only the key, which only a stream of upserts takes, or if they have metadata.
func (p *planner) keepsNormalize(normalize *physical.Node) bool {
	n := normalize
	for len(n.Inputs) > 0 {
		n = n.Input()
	}
	scan, ok := n.Op.(*physical.Scan)
	return ok && (!scan.Source.HasUpserts() || scan.Source.DeletesByKey(p.Release) && p.Sink.Kind != logical.ChangelogStream || len(scan.Source.MetadataKeys) > 0)
}

// settleRetraction marks the calls that must be able to forget a value.
func (p *planner) settleRetraction(n *physical.Node) {
	var monotonicities []monotonicity
	if physical.Is[*physical.GroupAggregate](n) && n.Input().Updates() {
		monotonicities = p.monotonicities(n)
	}
	over, _ := n.Op.(*physical.OverAggregate)
	for i := range n.Calls() {
		call := &n.Calls()[i]
		call.Retracts = n.Input().Updates() || over != nil && over.Frame.Preceding != logical.Unbounded
		if kind := call.Func.Kind; monotonicities != nil && (kind == aggregate.Max || kind == aggregate.Min) {
			call.Retracts = monotonicities[len(n.Keys())+i] == notMonotonic
		}
	}
}
