package catalog

import (
	"cmp"

	"tableplay/core/internal/connector"
)

// FlinkName returns the table's name in Flink's messages. One that is not in the catalog is called after its connector.
func (d *Definition) FlinkName() string {
	if d.ID[2] == "" {
		return "*anonymous_" + d.Options.ConnectorName() + "$1*"
	}
	return d.ID.String()
}

// ForConnector returns what the connector sees of a resolved table.
func (d *Definition) ForConnector() *connector.Table {
	t := &connector.Table{
		ID: d.FlinkName(), Name: cmp.Or(d.ID[2], d.Options.ConnectorName()), Options: d.Options, Key: d.KeyColumns(),
		Partitions: d.PartitionKeys, Bucketed: d.Distribution != nil, Clauses: d.Clauses, Range: d.Range, LastElement: d.LastElement,
	}
	if d.PrimaryKey != nil {
		t.KeyRange = d.PrimaryKey.Range
	}
	for i, column := range d.Columns {
		stored := connector.Column{Field: d.Fields[i], Range: column.Range, TypeRange: column.TypeRange}
		if column.Metadata {
			stored.MetadataKey, stored.From, stored.Virtual = column.Key(), column.MetadataKey != "", column.Virtual
			stored.MetadataRange = column.MetadataRange
		}
		if column.Expr == nil {
			t.Columns = append(t.Columns, stored)
		}
	}
	return t
}
