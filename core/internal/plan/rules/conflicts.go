package rules

import (
	"math/bits"
	"slices"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/internal/session/option"
	"tableplay/core/release"
	"tableplay/core/types"
)

// resolveConflicts holds the query's keys against an upsert sink's, and follows ON CONFLICT where they differ.
func resolveConflicts(p *planner, repaired *physical.Node) *physical.Node {
	root, sink, strategy := beneathRepair(repaired), p.Sink, p.Sink.OnConflict.Strategy
	appends := sink.Stated == logical.InsertOnly || sink.Stated == 0 && !root.Updates()
	retracts := sink.Stated.Has(value.UpdateBefore)
	if strategy != "" && (appends || retracts) {
		p.fail(refuseStrategy(sink, appends))
	} else if strategy.WaitsForWatermarks() {
		p.requireWatermarks(root)
	}
	if len(sink.PrimaryKey) == 0 || appends || retracts || p.Is(option.UpsertMaterialize, "NONE") {
		return root
	}
	keys := physical.SinkKeys(root)
	if !p.Is(option.UpsertMaterialize, "FORCE") {
		if physical.IsUnique(keys, sink.PrimaryKey) || !root.Updates() && strategy == logical.KeepLatest {
			return root
		}
		if strategy == "" && p.Enabled(option.RequireOnConflict) {
			p.fail(refuseKeys(sink, root, keys))
		}
	}
	op := &physical.UpsertMaterialize{Keys: lists.Map(sink.PrimaryKey, root.Column), Strategy: strategy}
	for _, key := range keys {
		if op.RowKey == nil || len(key) < len(op.RowKey) {
			op.RowKey = key
		}
	}
	repair := added(root, op, root.Columns, root)
	repair.Mode, repair.Range = logical.Upsert, sink.Range
	return repair
}

func refuseStrategy(sink *logical.Sink, appends bool) *diag.Failure {
	reason, key := "it requires UPDATE_BEFORE (retract mode)", "on-conflict.retracts"
	if appends {
		reason, key = "it only accepts INSERT (append-only) changes", "on-conflict.appends"
	}
	if appends && sink.Stated == 0 {
		key = "on-conflict.only-inserts"
	}
	failure := diag.Validation("ON CONFLICT clause is only allowed for upsert sinks. The sink '%s' is not an upsert sink because %s.",
		sink.Identifier, reason)
	return failure.At(sink.OnConflict.Range).Explain(key, "table", sink.Identifier).
		Propose(diag.Say("on-conflict.remove"), fix.RemoveConflictStrategy(sink.OnConflict.Range))
}

func (p *planner) requireWatermarks(root *physical.Node) {
	var lacking []string
	var walk func(n *physical.Node, watermarked bool)
	walk = func(n *physical.Node, watermarked bool) {
		if scan, ok := n.Op.(*physical.Scan); ok && !watermarked && !scan.Source.Watermarked {
			lacking = append(lacking, scan.Source.Identifier)
		}
		for side, input := range n.Inputs {
			if join, ok := n.Op.(*physical.TemporalJoin); !ok || !join.Lookup || side == 0 {
				walk(input, watermarked || physical.Is[*physical.WatermarkAssigner](n))
			}
		}
	}
	walk(root, false)
	if clause := p.Sink.OnConflict; len(lacking) > 0 {
		failure := diag.Validation("ON CONFLICT DO %s requires all source tables to define watermarks, but the following source(s) do not: %s. "+
			"Please add a WATERMARK declaration to these tables.", clause.Strategy, strings.Join(lacking, ", "))
		p.fail(failure.At(clause.Range).Explain("on-conflict", "strategy", string(clause.Strategy), "table", lacking[0]).
			Propose(diag.Say("upsert-key-differs.keep-latest"), fix.ChangeConflictStrategy(clause.Range, string(logical.KeepLatest))))
	}
}

// refuseKeys is the refusal of an insert that names no strategy. The binders add the fixes that name one.
func refuseKeys(sink *logical.Sink, root *physical.Node, keys [][]int) *diag.Failure {
	columns := types.Names(sink.Input.Info().Columns)
	listed := func(key []int) string { return "[" + strings.Join(lists.Pick(columns, key), ", ") + "]" }
	upsertKeys := strings.Join(inScalaSetOrder(lists.Map(keys, listed)), ", ")
	if saysNothingOfKeys(root) {
		upsertKeys = "none"
	}
	failure := diag.Validation("The query has an upsert key that differs from the primary key of the sink table '%s'. Primary key: %s, "+
		"upsert key: %s. This can lead to non-deterministic results when multiple records with different upsert keys map to the same "+
		"primary key. Please specify an ON CONFLICT clause to define how conflicts should be handled: ON CONFLICT DO DEDUPLICATE (update to "+
		"the latest record, state intensive, since we need to keep the entire history), or ON CONFLICT DO ERROR (fail on conflict), or "+
		"ON CONFLICT DO NOTHING (keep first record).", sink.Identifier, listed(sink.PrimaryKey), upsertKeys).At(sink.Range).Failing(diag.SinkKey)
	why := diag.Say("upsert-key-differs.inserts")
	switch origin := keyOrigin(root); {
	case len(keys) > 0:
		own := lists.Pick(columns, keys[0])
		why = diag.Say("upsert-key-differs.other", "key", own)
		failure.Propose(diag.Say("upsert-key-differs.rekey", "key", own), fix.ChangePrimaryKey(sink.KeyRange, own))
	case origin != nil && physical.Is[*physical.WindowAggregate](origin) && !origin.IsGroupWindow():
		why = diag.Say("upsert-key-differs.window")
	case origin != nil:
		own := types.Names(lists.Pick(origin.Columns, physical.UpsertKeys(origin)[0]))
		why = diag.Say("upsert-key-differs.lost", "key", own, "operation", origin.Label)
		failure.See(origin.Range, diag.Say("upsert-key-differs.here"))
	case root.Updates():
		why = diag.Say("upsert-key-differs.unknown")
	}
	if !sink.KeyRange.IsZero() {
		failure.See(sink.KeyRange, diag.Say("upsert-key-differs.declared"))
	}
	return failure.Explain("upsert-key-differs", "key", lists.Pick(columns, sink.PrimaryKey), "why", why).
		ProposeRelease("upsert-key-differs.switch", release.Default)
}

// keyOrigin returns the nearest operation beneath n that gives its rows a key, or nil.
func keyOrigin(n *physical.Node) *physical.Node {
	for len(n.Inputs) > 0 && (passesChanges(n) || len(physical.UpsertKeys(n)) == 0) {
		n = n.Input()
	}
	if len(physical.UpsertKeys(n)) == 0 {
		return nil
	}
	return n
}

// saysNothingOfKeys reports whether Flink has no answer about n's keys, which it prints as "none", or else an empty one.
func saysNothingOfKeys(n *physical.Node) bool {
	if len(physical.SinkKeys(n)) > 0 {
		return false
	}
	switch op := n.Op.(type) {
	case *physical.Project:
		// Flink leaves no projection where it changes nothing, or where constants or a connector absorb it.
		input, places := beneathProjections(n)
		if slices.Equal(places, lists.Span(0, len(input.Columns))) {
			return saysNothingOfKeys(input)
		}
		scan, isScan := input.Op.(*physical.Scan)
		return physical.Is[*physical.Values](input) || isScan && scan.Source.TakesOver("Projection") && !slices.Contains(places, -1)
	case *physical.Rank:
		return op.Limit && saysNothingOfKeys(n.Input())
	case *physical.WatermarkAssigner, *physical.DropUpdateBefore:
		return saysNothingOfKeys(n.Input())
	case *physical.Filter, *physical.Union, *physical.Join:
		return false
	}
	return true
}

// beneathProjections returns the input of a run of projections, and where each of n's columns stands in it, or -1.
func beneathProjections(n *physical.Node) (*physical.Node, []int) {
	places := lists.Span(0, len(n.Columns))
	for project, ok := n.Op.(*physical.Project); ok; project, ok = n.Op.(*physical.Project) {
		sources := rowexpr.Positions(project.Exprs)
		for i, place := range places {
			if place >= 0 {
				places[i] = sources[place]
			}
		}
		n = n.Input()
	}
	return n, places
}

// inScalaSetOrder returns up to fourteen texts as a mutable Set of Scala 2.12 lists them.
func inScalaSetOrder(texts []string) []string {
	const golden, slotBits = 0x9e3775cd, 5
	var slots [1 << slotBits]string
	for _, text := range texts {
		slot := bits.RotateLeft32(bits.ReverseBytes32(uint32(value.StringHash(text))*golden)*golden, -slotBits) >> (32 - slotBits)
		for slots[slot] != "" {
			slot = (slot + 1) % uint32(len(slots))
		}
		slots[slot] = text
	}
	return slices.DeleteFunc(slots[:], func(text string) bool { return text == "" })
}
