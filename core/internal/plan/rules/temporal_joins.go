package rules

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/explain"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// recogniseLookupJoin goes by the time's type as it was written: Flink decides before a join below makes it a plain timestamp.
func recogniseLookupJoin(_ *planner, n *physical.Node, op *physical.TemporalJoin) {
	join := n.Origin.(*logical.TemporalJoin)
	byProctime := n.Clock == types.Proctime || join.Inputs[0].Info().Columns[join.LeftTime].Type.Attribute == types.Proctime
	op.Lookup = join.Lookup && byProctime && len(op.Keys) > 0
	if op.Lookup {
		n.Clock = types.Proctime
	}
}

func refuseVersionedTable(p *planner, n *physical.Node, op *physical.TemporalJoin) {
	if !op.Lookup && !n.Origin.(*logical.TemporalJoin).Function && !readsConnector(n.Inputs[1]) {
		failure := diag.Table("Temporal table join only support join on a LookupTableSource, not on a DataStream or an intermediate query")
		p.failInSearch(failure.At(n.Range).Explain("temporal-join.lookup-only"), n, "")
	}
}

// settleVersions finds the key and the time that make versions of the right input's rows.
func settleVersions(p *planner, n *physical.Node, op *physical.TemporalJoin) {
	if op.Lookup {
		return
	}
	join := *n.Origin.(*logical.TemporalJoin)
	if join.RightTime >= 0 {
		op.RightTime = n.Inputs[1].Column(join.RightTime)
	}
	// A view declares no key, but may have one, as when it keeps the last row of each.
	if keys := physical.UniqueKeys(n.Inputs[1]); len(join.RightKey) == 0 && len(keys) > 0 {
		join.RightKey = keys[0]
	}
	if op.RightTime != nil && n.Clock == types.Rowtime && op.RightTime.Type.Attribute == types.Regular &&
		join.Inputs[1].Info().Columns[join.RightTime].Type.Attribute == types.Rowtime && p.Has(release.VersionedTables) {
		p.fail(diag.Unsupported("versions whose time has passed a join or a grouping").At(n.Range))
	}
	if join.Function && p.Has(release.VersionedTables) {
		p.refuseTemporalFunction(n, op, &join)
	}
	if failure := refuseTemporalJoin(n, op, &join); failure != nil {
		p.fail(failure.At(n.Range))
		return
	}
	// A version replaces the last one of its primary key, whatever else the condition equates.
	var onKey []int
	for i, column := range rowexpr.Positions(op.RightKeys) {
		if slices.Contains(join.RightKey, column) {
			onKey = append(onKey, i)
		}
	}
	op.Keys, op.RightKeys = lists.Pick(op.Keys, onKey), lists.Pick(op.RightKeys, onKey)
	if n.Clock == types.Rowtime {
		p.refuseFilteredVersions(n)
		if p.Has(release.NormalizeOnlyWhereNeeded) || !makesOwnWatermarks(n.Inputs[1]) {
			n.Inputs[1] = withoutNormalize(n.Inputs[1])
		}
	}
}

func (p *planner) refuseTemporalFunction(n *physical.Node, op *physical.TemporalJoin, join *logical.TemporalJoin) {
	versions, time := join.Inputs[1].Info().Columns[join.RightTime], join.Inputs[0].Info().Columns[join.LeftTime]
	var failure *diag.Failure
	switch keys := rowexpr.Positions(op.RightKeys); {
	case versions.Type.Attribute == types.Regular:
		failure = diag.Validation("Invalid timeAttribute [%s] in TemporalTableFunction", versions.Name).
			Explain("temporal-join.function-time", "versions", versions.Name)
	case n.Clock != versions.Type.Attribute:
		kind := map[types.Attribute]string{types.Rowtime: "rowtime", types.Proctime: "processing"}[versions.Type.Attribute]
		failure = diag.Validation("Non %s timeAttribute [%s] passed as the argument to TemporalTableFunction", kind, calciteName(time.Type)).
			Explain("temporal-join.other-clock", "versions", versions.Name, "versionsType", versions.Type, "time", time.Name, "timeType", time.Type)
	case len(keys) == 1 && keys[0] != join.RightKey[0]:
		// Flink's message has the positions in its own pruned plan.
		width := len(n.Input().Columns)
		failure = diag.Validation("Join key [%d] must be the same as temporal table's primary key [$%d] in [Temporal Table Function]",
			width+keys[0], width+join.RightKey[0]).Explain("temporal-join.no-equality", "key", n.Inputs[1].Columns[join.RightKey[0]].Name)
	default:
		return
	}
	p.fail(failure.At(n.Range))
}

// refuseFilteredVersions refuses a filter that stands between a table with a primary key and the join, with nothing else
// but projections. Beneath a deduplication a filter is allowed.
func (p *planner) refuseFilteredVersions(n *physical.Node) {
	var filter *physical.Node
	for right := n.Inputs[1]; !n.Origin.(*logical.TemporalJoin).Function; right = right.Input() {
		switch op := right.Op.(type) {
		case *physical.Filter:
			filter = right
		case *physical.ChangelogNormalize:
			if op.Condition != nil {
				filter = right
			}
		case *physical.Project, *physical.WatermarkAssigner:
		case *physical.Scan:
			if filter != nil {
				p.fail(diag.Table("Filter is not allowed for right changelog input of event time temporal join, it will corrupt the "+
					"versioning of data. Please consider removing the filter before joining.").At(n.Range).
					Explain("temporal-join.filtered").See(filter.Range, diag.Say("temporal-join.filter-here")))
			}
			return
		default:
			return
		}
	}
}

// makesOwnWatermarks reports whether n's source does. Flink 1.20 then overlooks its ChangelogNormalize beneath a temporal join.
func makesOwnWatermarks(n *physical.Node) bool {
	for len(n.Inputs) > 0 {
		n = n.Input()
	}
	scan, ok := n.Op.(*physical.Scan)
	return ok && scan.Source.TakesOver("Watermark")
}

// withoutNormalize leaves upserts as they are, since a version must keep the time that its own record gave it.
func withoutNormalize(n *physical.Node) *physical.Node {
	if normalize, ok := n.Op.(*physical.ChangelogNormalize); ok && normalize.Condition == nil {
		return n.Input()
	}
	if physical.Is[*physical.Project](n) || physical.Is[*physical.WatermarkAssigner](n) {
		n.Inputs[0] = withoutNormalize(n.Input())
	}
	return n
}

func refuseTemporalJoin(n *physical.Node, op *physical.TemporalJoin, join *logical.TemporalJoin) *diag.Failure {
	right := n.Inputs[1]
	switch key := types.Names(lists.Pick(right.Columns, join.RightKey)); {
	case n.Clock == types.Regular:
		return needsTime(diag.Validation("Temporal table join currently only supports "+
			"'FOR SYSTEM_TIME AS OF' left table's time attribute field"), n, source.Range{}, op.Time)
	case len(op.Keys) == 0:
		return diag.Validation("Currently the join key in Temporal Table Join can not be empty.").
			Explain("temporal-join.no-equality", "key", key)
	case n.Clock == types.Rowtime && (op.RightTime == nil || op.RightTime.Type.Attribute != types.Rowtime):
		return diag.Validation("Event-Time Temporal Table Join requires both primary key and row time attribute in versioned table, " +
			"but no row time attribute can be found.").Explain("temporal-join.no-rowtime")
	case n.Clock == types.Rowtime && op.Time.Type.Root != op.RightTime.Type.Root:
		return diag.Validation("Event-Time Temporal Table Join requires same rowtime type in left table and versioned table, "+
			"but the rowtime types are %s and %s.", calciteName(op.Time.Type), calciteName(op.RightTime.Type)).
			Explain("time-mismatch", "left", op.Time.Type, "right", op.RightTime.Type)
	case len(key) == 0:
		return diag.Validation("Temporal Table Join requires primary key in versioned table, but no primary key can be found. " +
			"The physical plan is:\nFlinkLogicalJoin").Explain("temporal-join")
	case !lists.ContainsAll(rowexpr.Positions(op.RightKeys), join.RightKey):
		return diag.Validation("Temporal table's primary key [%s] must be included in the equivalence condition of temporal join, "+
			"but current temporal join condition is [%s].", strings.Join(key, ", "), explain.Expr(op.Condition)).
			Explain("temporal-join.no-equality", "key", key)
	case n.Clock == types.Proctime && !join.Function:
		return diag.Table("Processing-time temporal join is not supported yet.").Explain("temporal-join.proctime")
	}
	return nil
}

// readsConnector reports whether n is a declared table, which Flink would look rows up in if its connector can.
func readsConnector(n *physical.Node) bool {
	for physical.Is[*physical.Project](n) || physical.Is[*physical.WatermarkAssigner](n) || physical.Is[*physical.ChangelogNormalize](n) {
		n = n.Input()
	}
	scan, ok := n.Op.(*physical.Scan)
	return ok && scan.Source.Identifier != ""
}
