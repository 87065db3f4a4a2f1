package sqlbind

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/bind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/session"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// sinkTrace pairs a query's columns with a sink's. It is made before the insert is checked, so that a refusal has one too.
type sinkTrace struct {
	*session.Mapping
	ctx    *bind.Context
	given  []types.Field
	wanted []types.Field
}

func newSinkTrace(ctx *bind.Context, sink *catalog.Definition, query *table, at source.Range) sinkTrace {
	trace := sinkTrace{ctx: ctx, given: query.fields, wanted: sink.Written()}
	trace.Mapping = &session.Mapping{Node: query.node, Why: diag.Say("table-mapping.insert"), Mapping: api.Mapping{
		Role: api.SinkMapping, Range: at, Table: sink.ID[2], Type: sink.Options.ConnectorName(), Mode: api.ByPosition,
	}}
	for _, field := range query.fields {
		trace.Fields = append(trace.Fields, api.MappedField{Name: field.Name, Type: field.Type.Summary(ctx.Release)})
	}
	for _, field := range trace.wanted {
		trace.Columns = append(trace.Columns, api.MappedColumn{
			Name: field.Name, Type: field.Type.Summary(ctx.Release), Field: -1, Range: sink.Columns[types.IndexOf(sink.Fields, field.Name)].Range,
		})
	}
	ctx.TableMappings = append(ctx.TableMappings, trace.Mapping)
	return trace
}

// traceInsert records the trace of an INSERT.
func (b *binder) traceInsert(written *sql.Insert, query *table, sink *catalog.Definition) {
	trace := newSinkTrace(b.Context, sink, query, b.locate(written.Range()))
	for i := range trace.Fields {
		if place := query.place(i, source.Range{}); !place.IsZero() {
			trace.Fields[i].Range = b.locate(place)
		}
	}
	for _, partition := range written.Partition {
		if i := types.IndexOf(trace.wanted, partition.Column.Text); i >= 0 {
			trace.Columns[i].Fate, trace.Columns[i].Range = api.Computed, b.locate(partition.Value.Range)
		}
	}
	if len(written.Columns) == 0 || !b.Has(release.InsertColumnLists) {
		trace.pairInOrder()
		return
	}
	trace.Mode, trace.Why, trace.Decider = api.ByName, diag.Say("table-mapping.insert-list"), b.locate(namesRange(written.Columns))
	trace.pair(sql.Path{Names: written.Columns}.Texts())
}

// pairInOrder pairs the query's columns with those of the sink that no static partition fills.
func (t sinkTrace) pairInOrder() {
	var names []string
	for _, column := range t.Columns {
		if column.Fate == "" {
			names = append(names, column.Name)
		}
	}
	t.pair(names)
}

// pair gives each of the query's columns to the sink's of the name at its position.
func (t sinkTrace) pair(targets []string) {
	for from, name := range targets {
		to := types.IndexOf(t.wanted, name)
		switch {
		case to < 0:
			t.Columns = append(t.Columns, api.MappedColumn{Name: name, Field: -1})
			t.fail(len(t.Columns)-1, diag.Say("table-mapping.unknown"))
		case from >= len(t.given):
			t.fail(to, diag.Say("table-mapping.missing"))
		default:
			t.connect(from, to)
		}
	}
	for from := len(targets); from < len(t.given); from++ {
		t.Columns = append(t.Columns, api.MappedColumn{Name: "?", Field: from})
		t.fail(len(t.Columns)-1, diag.Say("table-mapping.extra"))
	}
	for to, field := range t.wanted {
		switch column := &t.Columns[to]; {
		case column.Fate != "":
		case field.Type.NotNull:
			t.fail(to, diag.Say("table-mapping.unlisted"))
		default:
			column.Fate, column.Remark = api.Unfilled, t.ctx.Say("table-mapping.unlisted")
		}
	}
}

func (t sinkTrace) connect(from, to int) {
	given, wanted, column := t.given[from], t.wanted[to], &t.Columns[to]
	column.Field, column.Fate = from, api.Kept
	plain := func(of *types.Type) string { return nullable(of).WithAttribute(types.Regular).Summary(t.ctx.Release) }
	isText := given.Type.Is(types.CharacterStrings) && wanted.Type.Root == types.Varchar
	switch {
	case !fitsSink(given.Type, wanted.Type):
		t.fail(to, diag.Say("table-mapping.no-cast", "type", plain(given.Type)))
	case given.Name != wanted.Name && slices.Contains(types.Names(t.given), wanted.Name):
		column.Fate, column.Remark = api.Renamed, t.ctx.Say("table-mapping.crossed", "given", given.Name, "name", wanted.Name)
	case plain(given.Type) != plain(wanted.Type) && !isText && given.Type.Root != types.Null:
		column.Fate = api.Cast
	}
}

func (t sinkTrace) fail(column int, why diag.Text) {
	t.Failed, t.Columns[column].Fate, t.Columns[column].Remark = true, api.Failed, why.In(t.ctx.Locale)
}
