package sample

import (
	"cmp"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
)

// BindTable is [Bind] for the stream that stands in for a table's connector.
func BindTable(j *job.Job, d *catalog.Definition) (*logical.Stream, error) {
	connector, columns := d.Options.ConnectorName(), types.Names(d.Stored)
	return Bind(j, Spec{
		Name: cmp.Or(d.ID[2], connector), Source: connector, Range: d.Range, Table: d,
		Type: typeinfo.OfColumn(types.RowOf(d.Stored...), nil), Order: columns, Fallback: d.Options.Rows(columns),
	})
}
