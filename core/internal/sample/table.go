package sample

import (
	"cmp"
	"strings"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/connector"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
)

// BindTable is [Bind] for the stream that stands in for a table's connector.
func BindTable(j *job.Job, d *catalog.Definition) (*logical.Stream, error) {
	name, columns := d.Options.ConnectorName(), types.Names(d.Stored)
	if strings.Contains(name, connector.Unseen) {
		name = "unknown"
	}
	spec := Spec{
		Name: cmp.Or(d.ID[2], name), Source: name, Range: d.Range, Table: d,
		Type: typeinfo.OfColumn(types.RowOf(d.Stored...), nil), Order: columns,
	}
	if verdict := d.ForConnector().Check(j.Release, false); verdict.Rows != nil && verdict.Refusal == nil && j.Input(spec.Name) == nil {
		return bindGenerated(j, spec, verdict.Rows)
	}
	return Bind(j, spec)
}
