package rules

import (
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/plan/explain"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/release"
)

// refuseChanges is the refusal of a producer's updates by an operator, or if that is nil by the sink.
func (p *planner) refuseChanges(producer *physical.Node, refused logical.ChangelogMode, consumer *physical.Node, sink *logical.Sink) *diag.Failure {
	kinds := map[logical.ChangelogMode]string{updateAfter: "update", deletes: "delete", updateAfter | deletes: "update and delete"}[refused]
	failure := diag.Table("%s doesn't support consuming %s changes which is produced by node %s",
		p.consumerName(consumer, sink), kinds, explain.AsFlink(p.Session, producer)).
		See(producer.Range, diag.Say("updating-table.here"))
	why := whyItUpdates(producer)
	fromSource := physical.Is[*physical.Scan](producer) || physical.Is[*physical.ChangelogNormalize](producer)
	if consumer != nil && fromSource {
		return failure.At(consumer.Range).Explain("updating-table.from-source", "why", why, "instead", insteadOnChangelog(consumer))
	}
	if consumer != nil {
		return failure.At(consumer.Range).Explain("updating-table.operator", "why", why, "operation", consumer.Label)
	}
	failure.At(sink.NameRange)
	switch sink.Kind {
	case logical.Insert:
		if fromSource {
			return failure.Explain("updating-table.insert-from-source", "why", why, "table", sink.Identifier)
		}
		return failure.Explain("updating-table.insert", "why", why, "table", sink.Identifier)
	case logical.Collect:
		failure.Fixes = append(failure.Fixes, diag.Fix{Title: diag.Say("updating-table.switch"), Release: release.Default.String()})
		return failure.Explain("updating-table.print", "why", why)
	case logical.ChangelogStream:
		if len(sink.Args) == 3 {
			failure.Propose(diag.Say("updating-table.use", "call", "ChangelogMode.all()"), fix.Rename(sink.Args[2], "ChangelogMode.all()"))
		}
		return failure.Explain("updating-table.mode", "why", why)
	default:
		p.offerConversions(failure, sink)
		return failure.Explain("updating-table", "why", why, "call", fix.Written(sink.NameRange))
	}
}

// insteadOnChangelog names what does the job of an operator that takes only inserts, for a source that has more.
func insteadOnChangelog(consumer *physical.Node) diag.Text {
	switch consumer.Op.(type) {
	case *physical.IntervalJoin, *physical.WindowJoin:
		return diag.Say("updating-table.instead-of-join")
	case *physical.OverAggregate:
		return diag.Say("updating-table.instead-of-over")
	case *physical.Deduplicate:
		return diag.Say("updating-table.instead-of-deduplication")
	}
	return diag.Say("updating-table.instead", "operation", consumer.Label)
}

func (p *planner) consumerName(consumer *physical.Node, sink *logical.Sink) string {
	switch {
	case consumer != nil && physical.Is[*physical.Match](consumer):
		return "Match Recognize"
	case consumer != nil && p.Has(release.PhysicalNodeNames):
		return "StreamPhysical" + explain.FlinkName(p.Session, consumer)
	case consumer != nil:
		return explain.FlinkName(p.Session, consumer)
	case sink.Kind == logical.AppendStream:
		return "toAppendStream"
	case sink.Kind == logical.Collect, sink.Identifier == "":
		return "AppendStreamTableSink"
	}
	return "Table sink '" + sink.Identifier + "'"
}

func whyItUpdates(n *physical.Node) diag.Text {
	keys := lists.Map(n.Keys(), explain.Expr)
	switch {
	case physical.Is[*physical.GroupAggregate](n) && len(n.Calls()) == 0:
		return diag.Say("updating-table.distinct", "operation", n.Label)
	case physical.Is[*physical.GroupAggregate](n) && len(keys) == 0:
		return diag.Say("updating-table.total", "operation", n.Label)
	case physical.Is[*physical.GroupAggregate](n):
		return diag.Say("updating-table.groups", "operation", n.Label, "keys", keys)
	case physical.Is[*physical.Join](n) && n.Joining().Kind != logical.Inner:
		return diag.Say("updating-table.join", "operation", n.Label)
	case physical.Is[*physical.Rank](n), physical.Is[*physical.Deduplicate](n), physical.Is[*physical.OverAggregate](n):
		return diag.Say("updating-table.rank", "operation", n.Label)
	}
	return diag.Say("updating-table.source", "operation", n.Label)
}

// offerConversions proposes the conversions that carry updates, in the place of one that takes only inserts.
func (p *planner) offerConversions(failure *diag.Failure, sink *logical.Sink) {
	conversion := fix.Conversion{Call: sink.Range, Name: sink.NameRange, Args: sink.Args}
	retract := diag.Say("updating-table.use", "call", "toRetractStream")
	if sink.Kind == logical.AppendStream {
		// The user's own class survives only in a retract stream, so that is the likelier wish.
		failure.Propose(retract, conversion.ToRetractStream(true))
	}
	if p.Has(release.SchemaConversions) {
		failure.Propose(diag.Say("updating-table.use", "call", "toChangelogStream"), conversion.ToChangelogStream())
	}
	if sink.Kind == logical.AppendStream {
		failure.Propose(retract, conversion.ToRetractStream(false))
	}
}
