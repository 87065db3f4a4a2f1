package sqlbind

import (
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/bind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/connector"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rules"
	"tableplay/core/internal/session"
	"tableplay/core/types"
	"tableplay/grammar/sql"
)

// checkConnector returns the connector's verdict on a table, and records what that took on trust.
func checkConnector(ctx *bind.Context, d *catalog.Definition, writing bool) *connector.Verdict {
	verdict := &connector.Verdict{Unchecked: []diag.Text{diag.Say("connector.catalog", "table", d.ID[2], "catalog", d.ID[0])}}
	if d.Options.ConnectorName() != "" || !ctx.IsExternal(d.ID) {
		verdict = d.ForConnector().Check(ctx.Release, writing)
	}
	if verdict.Refusal != nil {
		return verdict
	}
	for _, text := range verdict.Unchecked {
		ctx.Assume(session.Assumption{Kind: api.AssumedOptions, Text: text, Range: d.Range, Table: d.FlinkName()})
	}
	for _, warning := range verdict.Warnings {
		ctx.Note(warning)
	}
	return verdict
}

// refusedSource returns the first refusal of a connector that a plan reads. SQL meets it once the statement is validated.
func refusedSource(node logical.Node, seen map[logical.Node]bool) *diag.Failure {
	if seen[node] {
		return nil
	}
	seen[node] = true
	if scan, ok := node.(*logical.Scan); ok && scan.Build != nil {
		return scan.Untranslatable
	}
	for _, input := range node.Info().Inputs {
		if failure := refusedSource(input, seen); failure != nil {
			return failure
		}
	}
	return nil
}

// sinkUse describes the changes that a plan sends to its sink.
func sinkUse(root *physical.Node, columns []types.Field) connector.Use {
	use := connector.Use{Updates: root.Updates()}
	var kinds []string
	for _, kind := range []value.RowKind{value.Insert, value.UpdateBefore, value.UpdateAfter, value.Delete} {
		if root.Mode.Has(kind) {
			kinds = append(kinds, kind.String())
		}
	}
	use.Kinds = strings.Join(kinds, ",")
	if keys := physical.UpsertKeys(root); len(keys) > 0 && len(root.Columns) == len(columns) {
		use.UpsertKey = types.Names(lists.Pick(columns, keys[0]))
	}
	return use
}

// checkClauses refuses an OVERWRITE or a PARTITION that the sink cannot take. The connector's own refusal comes before either.
func (b *binder) checkClauses(written *sql.Insert, sink *catalog.Definition) error {
	table := sink.ForConnector()
	if written.Mode != "OVERWRITE" && len(written.Partition) == 0 || table.Check(b.Release, true).Refusal != nil {
		return nil
	}
	if failure := table.CheckOverwrite(b.Release); failure != nil && written.Mode == "OVERWRITE" {
		word := sql.Span{Tokens: written.Tokens[1:2]}.Range()
		return b.replace(failure.At(b.locate(word)), word, "INTO")
	}
	return b.checkPartitions(written, sink)
}

// offerChanges adds fixes to a plan's failure, if all that is wrong is that the sink only appends.
func offerChanges(ctx *bind.Context, failure *diag.Failure, d *catalog.Definition, sink logical.Sink) *diag.Failure {
	if sink.Accepts != logical.InsertOnly {
		return failure
	}
	sink.Accepts = 0
	if planned, err := rules.Plan(ctx.Session, &diag.Log{}, &sink); err == nil {
		return d.ForConnector().OfferChanges(ctx.Release, failure, sinkUse(planned.Root, d.Written()))
	}
	return failure
}
