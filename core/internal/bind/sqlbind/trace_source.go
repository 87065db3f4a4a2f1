package sqlbind

import (
	"cmp"
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/bind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
	"tableplay/core/types"
)

// traceSource records how a table that is read gets its columns. The fields are its physical and metadata columns, until
// the facade, which sees the data, puts a payload's keys in their place.
func traceSource(ctx *bind.Context, d *catalog.Definition, node logical.Node) {
	if node == nil {
		return
	}
	connector := d.Options.ConnectorName()
	trace := &session.Mapping{Node: node, Mapping: api.Mapping{
		Role: api.SourceMapping, Range: d.Range, Table: cmp.Or(d.ID[2], connector), Type: connector, Mode: api.Derived,
	}}
	for _, field := range d.Stored {
		trace.Fields = append(trace.Fields, api.MappedField{Name: field.Name})
	}
	for i, field := range d.WithRowtime() {
		declared := d.Columns[i]
		column := api.MappedColumn{
			Name: field.Name, Type: field.Type.Summary(ctx.Release), Fate: api.Kept, Field: types.IndexOf(d.Stored, field.Name), Range: declared.Range,
		}
		switch {
		case declared.Metadata:
			column.Fate = api.Metadata
			trace.Fields[column.Field] = api.MappedField{Name: declared.Key(), Metadata: true}
		case field.Type.Attribute == types.Proctime:
			column.Fate = api.Proctime
		case declared.Expr != nil:
			column.Fate, column.Uses, column.Range = api.Computed, columnsRead(d.Exprs[i]), declared.Expr.Range
		}
		if i == d.Rowtime {
			trace.Watermark = d.Watermarks[0].Expr.Range
			if column.Fate == api.Kept {
				column.Fate = api.Rowtime
			}
		}
		trace.Columns = append(trace.Columns, column)
	}
	trace.Rowtime = d.Rowtime
	ctx.TableMappings = append(ctx.TableMappings, trace)
}

func columnsRead(e *typed.Expr) (positions []int) {
	e.Any(func(part *typed.Expr) bool {
		if part.Kind == typed.Column && !slices.Contains(positions, part.Index) {
			positions = append(positions, part.Index)
		}
		return false
	})
	return positions
}
