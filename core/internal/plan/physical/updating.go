package physical

import (
	"regexp"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/grammar/source"
)

// refuseChanges is the refusal of a producer's updates by an operator, or if that is nil by the sink.
func (p *planner) refuseChanges(producer *Node, refused logical.ChangelogMode, consumer *Node, sink *logical.Sink) *diag.Failure {
	kinds := map[logical.ChangelogMode]string{updateAfter: "update", deletes: "delete", updateAfter | deletes: "update and delete"}[refused]
	failure := diag.Table("%s doesn't support consuming %s changes which is produced by node %s",
		p.consumerName(consumer, sink), kinds, p.describeAsFlink(producer)).
		See(producer.Range, diag.Say("updating-table.here"))
	why := whyItUpdates(producer)
	if consumer != nil {
		return failure.At(consumer.Range).Explain("updating-table.operator", "why", why, "operation", consumer.Label)
	}
	failure.At(sink.NameRange)
	switch call := p.job.Code(sink.NameRange); sink.Kind {
	case logical.Insert:
		return failure.Explain("updating-table.insert", "why", why, "table", sink.Identifier)
	case logical.Collect:
		failure.Fixes = append(failure.Fixes, diag.Fix{Title: diag.Say("updating-table.switch"), Release: release.Latest.String()})
		return failure.Explain("updating-table.print", "why", why)
	case logical.ChangelogStream:
		if len(sink.Args) == 3 {
			failure.WithFix(diag.Say("updating-table.use", "call", "ChangelogMode.all()"), source.Replace(sink.Args[2], "ChangelogMode.all()"))
		}
		return failure.Explain("updating-table.mode", "why", why)
	default:
		p.offerConversions(failure, sink)
		return failure.Explain("updating-table", "why", why, "call", call)
	}
}

func (p *planner) consumerName(consumer *Node, sink *logical.Sink) string {
	switch {
	case consumer != nil && p.job.Has(release.JoinsMaterializeTime):
		return "StreamPhysical" + p.flinkName(consumer)
	case consumer != nil:
		return p.flinkName(consumer)
	case sink.Kind == logical.AppendStream:
		return "toAppendStream"
	case sink.Kind == logical.Collect, sink.Identifier == "":
		return "AppendStreamTableSink"
	}
	return "Table sink '" + sink.Identifier + "'"
}

func whyItUpdates(n *Node) diag.Text {
	keys := mapped(n.Keys, describeExpr)
	switch {
	case n.Op == GroupAggregate && len(n.Calls) == 0:
		return diag.Say("updating-table.distinct", "operation", n.Label)
	case n.Op == GroupAggregate && len(keys) == 0:
		return diag.Say("updating-table.total", "operation", n.Label)
	case n.Op == GroupAggregate:
		return diag.Say("updating-table.groups", "operation", n.Label, "keys", keys)
	case n.Op == Join && n.Kind != logical.Inner:
		return diag.Say("updating-table.join", "operation", n.Label)
	case n.Op == Rank, n.Op == Deduplicate, n.Op == Over:
		return diag.Say("updating-table.rank", "operation", n.Label)
	}
	return diag.Say("updating-table.source", "operation", n.Label)
}

// offerConversions proposes the conversions that carry updates, in the place of one that takes only inserts.
func (p *planner) offerConversions(failure *diag.Failure, sink *logical.Sink) {
	declared, element := p.declaredElement(sink)
	if p.job.Has(release.SchemaConversions) {
		table := ""
		if len(sink.Args) > 0 && !strings.HasSuffix(p.job.Code(sink.Args[0]), ".class") {
			table = p.job.Code(sink.Args[0])
		}
		call := "toChangelogStream(" + table + ")"
		if table == "" && p.job.Language == api.Scala {
			call = "toChangelogStream"
		}
		edits := []source.Edit{source.Replace(sink.Range, call)}
		if element != "" && element != "Row" {
			edits = append(edits, source.Replace(declared, p.visibleName("org.apache.flink.types.Row")))
		}
		failure.WithFix(diag.Say("updating-table.use", "call", "toChangelogStream"), edits...)
	}
	if sink.Kind != logical.AppendStream {
		return
	}
	edits := []source.Edit{source.Replace(sink.NameRange, "toRetractStream")}
	if element != "" {
		pair := p.visibleName("org.apache.flink.api.java.tuple.Tuple2") + "<Boolean, " + element + ">"
		if p.job.Language == api.Scala {
			pair = "(Boolean, " + element + ")"
		}
		edits = append(edits, source.Replace(declared, pair))
	}
	failure.WithFix(diag.Say("updating-table.use", "call", "toRetractStream"), edits...)
	if element != "" && element != "Row" {
		// The user's own class survives only in a retract stream, so that is the likelier wish.
		last := len(failure.Fixes) - 1
		failure.Fixes[0], failure.Fixes[last] = failure.Fixes[last], failure.Fixes[0]
	}
}

// declaredElement finds the element type of the variable that a conversion is assigned to, if it has one.
func (p *planner) declaredElement(sink *logical.Sink) (at source.Range, element string) {
	const farthest = 400
	from := max(0, sink.Range.Start-farthest)
	declaration := regexp.MustCompile(`DataStream\s*[<\[]([^=;]+)[>\]]\s*(?:\w+\s*)?=\s*\w+\s*\.\s*$`)
	found := declaration.FindStringSubmatchIndex(p.job.Text[from:sink.Range.Start])
	if found == nil {
		return at, ""
	}
	at = source.Range{Start: from + found[2], End: from + found[3]}
	return at, p.job.Code(at)
}

// visibleName returns a class's simple name, unless the program imports classes and this is not among them.
func (p *planner) visibleName(class string) string {
	if strings.Contains(p.job.Text, "import ") && !strings.Contains(p.job.Text, "import "+class) {
		return class
	}
	return class[strings.LastIndexByte(class, '.')+1:]
}
