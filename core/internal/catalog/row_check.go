package catalog

import (
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/release"
)

// RowCheck returns a function that fails at a written row that the table's format refuses, or nil if it refuses none.
func (d *Definition) RowCheck(r release.Release) func(value.Row) error {
	use, declared := d.Options.ValueFormat(r)
	if !declared {
		return nil
	}
	columns := d.Written()
	return use.RowCheck(columns, slices.DeleteFunc(lists.Span(0, len(columns)), func(i int) bool {
		return !d.Column(columns[i].Name).IsPhysical() || slices.Contains(d.PartitionKeys, columns[i].Name)
	}))
}
