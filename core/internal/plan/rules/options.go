package rules

import (
	"slices"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/session"
	"tableplay/core/internal/session/option"
	"tableplay/core/types"
)

// checkSession returns what the options alone have against planning any table.
func checkSession(s *session.Session) *diag.Failure {
	if failure := s.CheckMode(); failure != nil {
		return failure
	}
	parts := option.Plan
	if s.InBatch() {
		parts |= option.Batch
	}
	if failure := s.CheckOptions(parts); failure != nil {
		return failure
	}
	if n := s.Option(option.Parallelism); n == "0" || s.Number(option.Parallelism) < -1 {
		return diag.Reject("java.lang.IllegalArgumentException", "Parallelism must be at least one, or ExecutionConfig.PARALLELISM_DEFAULT (use system default).").
			At(s.PlaceOf(option.Parallelism)).Explain("option-value", "option", option.Parallelism, "value", n, "expected", diag.Say("option-value.positive"))
	}
	return s.CheckTimeZone(s.Option(option.TimeZone))
}

// checkOptions stops at a bad value that Flink reads for an operator, and at an option that we do not follow for it.
func checkOptions(p *planner, n *physical.Node) *physical.Node {
	if len(p.Config) == 0 {
		return n
	}
	if failure := p.CheckOptions(p.scopeOf(n)); failure != nil {
		p.fail(failure.See(n.Range, diag.Say("option-not-simulated.operation")))
	}
	return n
}

// checkSinkOptions is [checkOptions] for the sink.
func checkSinkOptions(p *planner, root *physical.Node) *physical.Node {
	var parts option.Scope
	for _, column := range root.Columns {
		if len(column.Type.Children()) > 0 {
			parts |= option.Nested
		}
		if column.Type.Attribute == types.Rowtime && p.Sink.Kind != logical.Collect {
			parts |= option.Stamping
		}
	}
	if failure := p.CheckOptions(parts); failure != nil {
		p.fail(failure)
	}
	return root
}

func (p *planner) scopeOf(n *physical.Node) (parts option.Scope) {
	parts = operatorPart(n)
	if slices.ContainsFunc(n.Columns, func(column types.Field) bool { return holdsRow(column.Type) }) {
		parts |= option.Rows
	}
	isDistinct := func(call physical.Call) bool { return call.Distinct }
	if parts&option.Aggregate != 0 && slices.ContainsFunc(n.Calls(), isDistinct) && !p.Enabled(option.MiniBatch) {
		parts |= option.UnbatchedDistinct
	}
	if parts&option.Deduplicate != 0 && !n.SendsBefore() {
		parts |= option.UpsertDeduplicate
	}
	return parts
}

func holdsRow(t *types.Type) bool {
	return t.IsComposite() || slices.ContainsFunc(t.Children(), holdsRow)
}

func operatorPart(n *physical.Node) option.Scope {
	switch op := n.Op.(type) {
	case *physical.WatermarkAssigner:
		return option.Watermarks
	case *physical.GroupAggregate:
		return option.Aggregate
	case *physical.Join:
		return option.Join
	case *physical.IntervalJoin:
		return option.IntervalJoin
	case *physical.TemporalJoin:
		if !op.Lookup {
			return option.TemporalJoin
		}
	case *physical.Rank:
		return option.Rank
	case *physical.Deduplicate:
		return option.Deduplicate
	case *physical.ChangelogNormalize, *physical.UpsertMaterialize:
		return option.Normalize
	case *physical.OverAggregate:
		return option.Over
	case *physical.TemporalSort:
		return option.Sort
	case *physical.WindowAggregate:
		if n.IsGroupWindow() {
			return option.GroupWindow
		}
		return option.WindowAggregate
	}
	return 0
}

// checkFiring comes before the changelog is inferred, since a window that fires early or late updates its rows.
func checkFiring(p *planner, n *physical.Node, _ *physical.WindowAggregate) {
	checkOptions(p, n)
	for _, key := range []string{option.EarlyFire, option.LateFire} {
		if p.Enabled(key) && !n.IsGroupWindow() {
			p.fail(diag.Table("Currently, window table function based aggregate doesn't support early-fire and late-fire configuration "+
				"'%s' and '%s'.", option.EarlyFire, option.LateFire).At(p.PlaceOf(key)).Explain("option-conflict", "option", key).
				See(n.Range, diag.Say("option-not-simulated.operation")))
		}
	}
}

// settleStateTTL gives an operator the shortest time to live that the option or a hint gives the state of one of its inputs.
func settleStateTTL(p *planner, n *physical.Node) *physical.Node {
	if operatorPart(n)&option.Expiring == 0 {
		return n
	}
	hints := n.Origin.Info().Hints
	for side := range n.Inputs {
		ttl, hinted := p.Millis(option.StateTTL), false
		if hints != nil && hints.StateTTL[side] != nil && operatorPart(n)&(option.Aggregate|option.Join) != 0 {
			ttl, hinted = *hints.StateTTL[side], true
		}
		if ttl > 0 && (n.TTL == 0 || ttl < n.TTL) {
			n.TTL, n.TTLIsHinted = ttl, hinted
		}
	}
	return n
}

// refuseUnkeyedDuplicates needs the logical scan, since Flink checks it as it first reads the table.
func refuseUnkeyedDuplicates(p *planner, scan *logical.Scan) {
	if failure := CheckDuplicates(p.Session, scan); failure != nil {
		p.fail(failure)
	}
}

// CheckDuplicates refuses a changelog without a key, if the session says that changes may come twice.
func CheckDuplicates(s *session.Session, scan *logical.Scan) *diag.Failure {
	if scan.Mode == logical.InsertOnly || scan.Mode == 0 || len(scan.PrimaryKey) > 0 || !s.Enabled(option.DuplicateChanges) {
		return nil
	}
	return diag.Table("Configuration '%s' is enabled which requires the changelog sources to define a PRIMARY KEY. However, table '%s' "+
		"doesn't have a primary key.", option.DuplicateChanges, scan.Identifier).At(scan.Range).
		Explain("option-conflict.duplicates", "option", option.DuplicateChanges).See(s.PlaceOf(option.DuplicateChanges), diag.Say("option-conflict.set")).
		Propose(diag.Say("upsert-without-key.key", "column", scan.Columns[0].Name), fix.AddPrimaryKey(scan.Range, scan.Columns[0].Name))
}
