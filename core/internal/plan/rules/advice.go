package rules

import (
	"cmp"
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/explain"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/internal/session/option"
	"tableplay/core/release"
	"tableplay/core/types"
)

// These rules change nothing. They tell of plans that Flink accepts, and that go wrong only with several tasks or after
// some weeks. What harms only a stored result is a note where the rows are merely shown.

// severityForSink is a warning if the job writes a table that keeps its rows.
func (p *planner) severityForSink() diag.Severity {
	if p.Sink.Stores {
		return diag.Warning
	}
	return diag.Info
}

// adviseOnUpsertKey warns where changes to one key of the sink may come from several tasks.
func adviseOnUpsertKey(p *planner, root *physical.Node) *physical.Node {
	query, sinkKey := beneathRepair(root), p.Sink.PrimaryKey
	// Whoever writes ON CONFLICT knows that the keys differ.
	if !query.Updates() || len(sinkKey) == 0 || p.Sink.OnConflict.Strategy != "" {
		return root
	}
	keys, isRepaired := physical.KnownKeys(query), query != root
	if physical.IsUnique(keys, sinkKey) || !isRepaired && p.Sink.Accepts != logical.Upsert {
		return root
	}
	names := func(key []int) []string { return types.Names(lists.Pick(root.Columns, key)) }
	cause, effect := diag.Say("upsert-order.none", "sink", names(sinkKey)), diag.Say("upsert-order.unrepaired")
	if len(keys) > 0 {
		cause = diag.Say("upsert-order.other", "sink", names(sinkKey), "query", names(keys[0]))
	}
	if isRepaired {
		effect = diag.Say("upsert-order.repaired")
	}
	note := diag.Warn(cmp.Or(p.Sink.Statement, p.Sink.Range), "upsert-order", "cause", cause, "effect", effect).See(p.Sink.KeyRange, diag.Say("upsert-order.declared"))
	note.Severity = p.severityForSink()
	if len(keys) > 0 {
		note.Propose(diag.Say("upsert-key-differs.rekey", "key", names(keys[0])), fix.ChangePrimaryKey(p.Sink.KeyRange, names(keys[0])))
	}
	if p.Is(option.UpsertMaterialize, "NONE") {
		note.See(p.PlaceOf(option.UpsertMaterialize), diag.Say("option-conflict.set"))
	}
	p.log.Note(note)
	return root
}

// adviseOnKeylessSink warns of a sink that takes updates, and cannot tell which row they replace.
func adviseOnKeylessSink(p *planner, root *physical.Node) *physical.Node {
	if len(p.Sink.PrimaryKey) > 0 || !root.Updates() {
		return root
	}
	switch keys := physical.KnownKeys(root); {
	case p.Sink.AppendsUpdates:
		advice := diag.Say("retractions-mishandled.any-key")
		if len(keys) > 0 && len(keys[0]) > 0 {
			advice = diag.Say("retractions-mishandled.key", "key", types.Names(lists.Pick(root.Columns, keys[0])))
		}
		p.log.Note(diag.Warn(p.Sink.Statement, "retractions-mishandled", "advice", advice))
	case p.Sink.Kind == logical.ChangelogStream && p.Sink.Accepts == logical.Upsert && len(keys) == 0 && root.Mode.Has(value.UpdateAfter):
		note := diag.Warn(p.Sink.Range, "retractions-mishandled.upserts")
		if len(p.Sink.Args) == 3 {
			note.Propose(diag.Say("updating-table.use", "call", "ChangelogMode.all()"), fix.Rename(p.Sink.Args[2], "ChangelogMode.all()"))
		}
		p.log.Note(note)
	}
	return root
}

// adviseOnState tells of state that nothing ever clears. A grouping may well have few keys, so it is only noted.
func adviseOnState(p *planner, root *physical.Node) *physical.Node {
	for _, state := range physical.States(beneathRepair(root)) {
		n := state.Node
		if state.Growth == physical.Bounded || n.TTL > 0 || physical.Is[*physical.Match](n) { // which no time to live clears
			continue
		}
		keys := lists.Map(state.Keys, explain.Expr)
		// Keys that are times never stop coming, and nor do the ids by which duplicates are dropped.
		isSure := slices.ContainsFunc(state.Keys, holdsTime) || physical.Is[*physical.Deduplicate](n) && !n.Updates()
		kept, instead := "unbounded-state.keys", "unbounded-state.window"
		switch {
		case n.Joining() != nil && len(keys) == 0:
			kept, instead, isSure = "unbounded-state.all-rows", "unbounded-state.bounded-join", state.Growth == physical.ByRow
		case n.Joining() != nil:
			kept, instead, isSure = "unbounded-state.rows", "unbounded-state.bounded-join", state.Growth == physical.ByRow
		case len(keys) == 0:
			kept = "unbounded-state.values"
		}
		note := diag.Inform(n.Range, "unbounded-state", "kept", diag.Say(kept, "operation", n.Label, "keys", keys), "instead", diag.Say(instead))
		if isSure && p.Sink.Stores {
			note.Severity = diag.Warning
			note.Propose(diag.Say("unbounded-state.ttl"), fix.SetOption(option.StateTTL, "36 h"))
		}
		p.log.Note(note)
	}
	return root
}

func holdsTime(key *typed.Expr) bool {
	return key.Type.Root == types.Timestamp || key.Type.Root == types.TimestampLTZ
}

// adviseOnUnstableUpdates makes warnings of what TRY_RESOLVE would refuse or mend.
func adviseOnUnstableUpdates(p *planner, root *physical.Node) *physical.Node {
	query, stable := beneathRepair(root), p.Sink.PrimaryKey
	// A query that is too large to analyse gets no advice, and is no failure.
	advisor := *p
	advisor.advice = &advice{severity: diag.Warning}
	advisor.keepStable(query, nil)
	if len(stable) == 0 || query != root && !physical.IsUnique(physical.KnownKeys(query), stable) {
		stable = everyColumn(root)
	}
	advisor.advice.severity = p.severityForSink()
	advisor.keepStable(query, stable)
	return root
}

// adviseOnFilter warns of a condition that may let a row pass, and then stop the change that withdraws it.
func adviseOnFilter(p *planner, n *physical.Node, op *physical.Filter) {
	if !n.Updates() {
		return
	}
	advisor := *p
	advisor.advice = &advice{severity: diag.Warning, filter: n}
	advisor.refuseUnstableCondition(op.Condition)
	advisor.keepStable(n.Input(), slices.DeleteFunc(everyColumn(n), func(column int) bool { return !rowexpr.Uses(op.Condition, column, column+1) }))
}

// advice says how the analysis of unstable updates reports, where it refuses nothing.
type advice struct {
	severity diag.Severity
	// filter is set if the columns must be stable for its sake.
	filter *physical.Node
}

// reportUnstable refuses the plan under TRY_RESOLVE, and otherwise advises.
func (p *planner) reportUnstable(failure *diag.Failure) {
	if p.advice == nil {
		p.fail(failure.See(p.PlaceOf(option.Determinism), diag.Say("option-conflict.set")))
		return
	}
	failure.Severity = p.advice.severity
	if filter := p.advice.filter; filter != nil && failure.Text.Key != "non-deterministic-update.condition" {
		failure.See(failure.Range, diag.Say("retractions-mishandled.source"))
		failure.Range = filter.Range
		failure.Explain("retractions-mishandled.filter")
	}
	p.log.Note(&failure.Note)
}

// adviseOnLookup is for a lookup whose columns must be the same when a row is withdrawn. TRY_RESOLVE keeps them in state.
func (p *planner) adviseOnLookup(n *physical.Node, stable []int) {
	lookedUp := within(stable, len(n.Input().Columns), len(n.Inputs[1].Columns))
	if p.advice == nil || len(lookedUp) == 0 || p.Is(option.Determinism, "TRY_RESOLVE") {
		return
	}
	note := diag.Warn(n.Range, "non-deterministic-update.lookup", "columns", types.Names(lists.Pick(n.Inputs[1].Columns, lookedUp)))
	note.Severity = p.advice.severity
	if p.Has(release.UpsertMaterialization) {
		note.Propose(diag.Say("non-deterministic-update.resolve"), fix.SetOption(option.Determinism, "TRY_RESOLVE"))
	}
	p.log.Note(note)
}
