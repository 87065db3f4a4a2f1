package sqlbind

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/bind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/rules"
	"tableplay/core/internal/session"
	"tableplay/core/release"
	"tableplay/core/types"
)

// boundingOptions holds, for a connector, an option that ends its source.
var boundingOptions = map[string][2]string{"kafka": {"scan.bounded.mode", "latest-offset"}, "datagen": {"number-of-rows", "10"}, "faker": {"number-of-rows", "10"}}

// checkBatchSource returns batch mode's refusal of a table that never ends, or that gives changes.
func checkBatchSource(ctx *bind.Context, d *catalog.Definition, scan *logical.Scan) *diag.Failure {
	switch bounded, known := d.Options.Bounded(); {
	case !ctx.Has(release.RecordedBatchMode):
		return ctx.CheckMode()
	case known && !bounded:
		failure := rules.EndlessInBatch(scan).Explain("batch-source", "table", d.ID[2])
		if option, ok := boundingOptions[d.Options.ConnectorName()]; ok {
			failure.Propose(diag.Say("batch-source.bound", "option", option[0], "value", option[1]),
				fix.TableOption{Key: option[0], Value: option[1], After: d.Options["connector"].Range})
		}
		return failure
	case !known && scan.Mode != logical.InsertOnly:
		return diag.Unsupported("the connector %s in batch mode", d.Options.ConnectorName()).At(d.Range)
	case scan.Mode != logical.InsertOnly:
		return rules.ChangesInBatch(scan)
	case !known:
		ctx.Assume(session.Assumption{Kind: api.AssumedOptions, Text: diag.Say("assumed.bounded", "name", d.ID[2]), Range: d.Range, Table: d.FlinkName()})
	}
	return nil
}

// refuseInheritedRowtime is for a query that selects a declared table's rowtime, where the environment has its batch mode only
// from its streams. The validator then sees a time attribute, and the planner does not.
func (b *binder) refuseInheritedRowtime(t *table) *diag.Failure {
	rowtime := slices.IndexFunc(t.fields, func(field types.Field) bool { return field.Type.Attribute == types.Rowtime })
	if !b.InBatch() || b.DeclaresBatch() || rowtime < 0 {
		return nil
	}
	readsStream := false
	logical.Walk(t.node, func(node logical.Node) {
		scan, isScan := node.(*logical.Scan)
		readsStream = readsStream || isScan && scan.OfDataStream
	}, func(*logical.Stream) {})
	if readsStream {
		return nil
	}
	return diag.Reject("java.lang.AssertionError", "Conversion to relational algebra failed to preserve datatypes:\nvalidated type:\n%s",
		b.recordName(t.fields)).Explain("batch-source.inherited", "column", t.fields[rowtime].Name)
}
