package streambind

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/bind"
	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/rules"
	"tableplay/core/internal/session"
	"tableplay/core/release"
	"tableplay/core/types"
)

// Collect is execute(): it returns the sink that print() and collect() read, and records it in the context.
func Collect(ctx *bind.Context, table logical.Node, call Call) (*logical.Sink, error) {
	sink, err := CollectSink(ctx, table)
	if err != nil {
		return nil, diag.AsFailure(err).At(call.NameRange)
	}
	sink.Range, sink.NameRange, sink.Moment = call.Range, call.NameRange, ctx.Now()
	if _, err := rules.Plan(ctx.Session, ctx.Log, sink); err != nil {
		return nil, err
	}
	ctx.AddSink("execute", table, sink)
	return sink, nil
}

// CollectSink returns the sink that execute() would give a table, if the columns fit it.
func CollectSink(ctx *bind.Context, table logical.Node) (*logical.Sink, error) {
	sink := &logical.Sink{Kind: logical.Collect, Input: table, Identifier: "*anonymous_collect$1*"}
	columns := table.Info().Columns
	for i, column := range columns {
		if ctx.Has(release.PrintCastsToString) && column.Type.HasLegacy() && firstMismatch(columns[i:i+1], columns[i:i+1]) != fits {
			return nil, explainLegacyColumn(ctx, sinkMismatch(ctx, sink.Identifier, columns, columns, i).During(diag.Plan), column)
		}
	}
	return sink, nil
}

// explainLegacyColumn points at the field list that made the column, and offers a select in its place.
func explainLegacyColumn(ctx *bind.Context, failure *diag.Failure, column types.Field) *diag.Failure {
	failure.Explain("legacy-column-not-printable", "column", column.Name, "class", typeinfo.SimpleName(column.Type.Class))
	for _, mapping := range ctx.Mappings {
		summary := column.Type.Summary(ctx.Release)
		if i := slices.IndexFunc(mapping.Columns, func(c api.MappedColumn) bool { return c.Type == summary }); i >= 0 {
			return failure.At(mapping.Columns[i].Range).Propose(diag.Say("field-list-too-old.select"), selectForList(mapping))
		}
	}
	return failure
}

// selectForList turns a Java field list without time attributes into a select of the same columns.
func selectForList(mapping *session.Mapping) diag.Intent {
	var codes []fix.Code
	for _, column := range mapping.Columns {
		if column.Fate != api.Kept && column.Fate != api.Renamed {
			return nil
		}
		code := fix.Column(mapping.Fields[column.Field].Name)
		if column.Fate == api.Renamed {
			code = fix.Alias(code, column.Name)
		}
		codes = append(codes, code)
	}
	return fix.InJava(fix.ReplaceBySelect(mapping.Range, mapping.Columns[0].Range.Start, codes...))
}

// Printer shows the rows that reach a sink as execute().print() does.
type Printer struct {
	ctx     *bind.Context
	values  value.Printer
	columns []types.Field
	// casts turn a legacy class, field by field in order, into the class that the sink expects.
	casts []cast.Func
	// raw is the RAW columns that Flink's printing misreads, with the types of their values.
	raw  map[int]*typeinfo.Type
	sink *logical.Sink
}

// NewPrinter returns the printer of a sink's rows.
func NewPrinter(ctx *bind.Context, sink *logical.Sink, values value.Printer) *Printer {
	columns := slices.Clone(sink.Input.Info().Columns)
	p := &Printer{ctx: ctx, values: values, columns: columns, casts: make([]cast.Func, len(columns)), sink: sink}
	p.raw = map[int]*typeinfo.Type{}
	for i, column := range columns {
		if sink.Kind != logical.Collect || !ctx.Has(release.PrintCastsToString) {
			columns[i].Type = plannerType(column.Type)
			continue
		}
		if column.Type.Root == types.Raw {
			p.raw[i] = knownTypes(sink.Input)[column.Type.Class]
		} else if column.Type.HasLegacy() {
			columns[i].Type = sinkType(column.Type)
			p.casts[i], _ = cast.Rules{Release: ctx.Release, Zone: values.Zone}.New(plannerType(column.Type), columns[i].Type)
		}
	}
	return p
}

// ShowUpdates prepares for a table that updates. Flink 1.11 cannot print one, so it is shown as toRetractStream gives it,
// with a rowtime that is still one after planning as a java.sql.Timestamp.
func (p *Printer) ShowUpdates(planned []types.Field) {
	for i, column := range p.columns {
		if p.sink.Kind == logical.Collect && !p.ctx.Has(release.SQLStylePrinting) && planned[i].Type.Attribute == types.Rowtime {
			p.columns[i].Type = column.Type.WithConversion("java.sql.Timestamp")
		}
	}
}

// Check fails on a row that Flink cannot print.
func (p *Printer) Check(row value.Row) error {
	if len(p.raw) == 0 {
		return nil
	}
	for i, column := range p.columns {
		if info, isRaw := p.raw[i]; isRaw && !row[i].IsNull() && !survivesPrinting(row[i], info) {
			failure := diag.Reject("java.io.EOFException", "").During(diag.Run).At(p.sink.NameRange)
			for _, mapping := range p.ctx.Mappings {
				failure.At(mapping.Range)
			}
			return failure.Explain("raw-not-printable", "column", column.Name, "class", typeinfo.SimpleName(column.Type.Class))
		}
	}
	return nil
}

// survivesPrinting is true of the values whose serializers happen to get through the wrong bytes that they are given.
func survivesPrinting(v value.Value, info *typeinfo.Type) bool {
	_, isSealed := v.Object().(sealed)
	return isSealed || info != nil && (info.Kind == typeinfo.Enum || info.Class == typeinfo.UtilDate.Class)
}

// Print returns the text of each value, or nil for NULL.
func (p *Printer) Print(row value.Row) []*string {
	texts, cells := make([]string, len(row)), make([]*string, len(row))
	for i, v := range row {
		if v.IsNull() {
			continue
		}
		if p.casts[i] != nil {
			v, _ = p.casts[i](v)
		}
		if _, isRaw := p.raw[i]; isRaw {
			texts[i] = "SqlRawValue{?}"
		} else {
			texts[i] = p.values.Print(v, p.columns[i].Type)
		}
		cells[i] = &texts[i]
	}
	return cells
}
