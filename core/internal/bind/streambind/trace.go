package streambind

import (
	"cmp"
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/bind"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// conversion is one stream on its way to a table.
type conversion struct {
	ctx    *bind.Context
	stream *logical.Stream
	info   *typeinfo.Type
	call   Call
	// fields are the stream's fields, or for any other type the element itself, as f0.
	fields []typeinfo.Field
	// shown gives each field's row in the trace, which lists a class's fields as they are written.
	shown []int
	trace *session.Mapping
}

var kindNames = map[typeinfo.Kind]string{
	typeinfo.Tuple: "tuple", typeinfo.POJO: "pojo", typeinfo.Row: "row", typeinfo.CaseClass: "case-class", typeinfo.Generic: "generic",
}

// begin starts a conversion, and enters its trace in the context.
func begin(ctx *bind.Context, stream *logical.Stream, call Call) *conversion {
	info, scala := stream.Type, call.ScalaTypes
	c := &conversion{ctx: ctx, stream: stream, info: info, call: call, fields: info.Fields, trace: &session.Mapping{}}
	c.trace.Mapping = api.Mapping{
		Range: call.Range, Stream: stream.Name, Table: call.Table, Type: info.Code(scala), Kind: kindNames[info.Kind],
		Fields: []api.MappedField{}, Columns: []api.MappedColumn{},
	}
	if c.trace.Kind == "" {
		c.trace.Kind = "atomic"
	}
	order := info.WrittenOrder()
	if !info.IsComposite() {
		c.fields, order = []typeinfo.Field{{Name: "f0", Type: info}}, []int{0}
	}
	c.shown = make([]int, len(c.fields))
	for row, i := range order {
		field := c.fields[i]
		c.shown[i] = row
		c.trace.Fields = append(c.trace.Fields, api.MappedField{Name: field.Name, Type: field.Code(scala), Range: field.Range})
	}
	ctx.Mappings = append(ctx.Mappings, c.trace)
	return c
}

func (c *conversion) names() []string {
	return lists.Map(c.fields, func(field typeinfo.Field) string { return field.Name })
}

// writtenOrder returns the positions of the fields in the order that the program declares them.
func (c *conversion) writtenOrder() []int {
	order := make([]int, len(c.shown))
	for i, row := range c.shown {
		order[row] = i
	}
	return order
}

func (c *conversion) setMode(mode api.MappingMode, reason diag.Text) {
	c.trace.Mode, c.trace.Why = mode, reason
}

// traceColumn adds a column to the trace. Field is a position in c.fields, or negative for none.
func (c *conversion) traceColumn(column api.MappedColumn, columnType *types.Type) {
	if column.Field >= 0 && column.Field < len(c.shown) {
		column.Field = c.shown[column.Field]
	} else {
		column.Field = -1
	}
	if columnType != nil {
		column.Type = columnType.Summary(c.ctx.Release)
	}
	c.trace.Columns = append(c.trace.Columns, column)
}

// finish completes the trace with the conversion's outcome, and passes that on.
func (c *conversion) finish(node logical.Node, failure *diag.Failure) (logical.Node, error) {
	if failure != nil {
		c.trace.Failed = true
		return nil, failure.At(c.call.NameRange)
	}
	for row := range c.trace.Fields {
		c.trace.Fields[row].Dropped = !slices.ContainsFunc(c.trace.Columns, func(column api.MappedColumn) bool {
			return column.Field == row || slices.Contains(column.Uses, row)
		})
	}
	c.trace.Node = node
	return node, nil
}

// base returns what every node of the conversion has.
func (c *conversion) base(columns []types.Field, inputs ...logical.Node) logical.Base {
	return logical.Base{Columns: columns, Inputs: inputs, Label: cmp.Or(c.call.Name, "fromDataStream"), Range: c.call.Range}
}

// scanField returns the way a Scan reads the field at a position.
func (c *conversion) scanField(i int) logical.ScanField {
	if c.info.IsComposite() {
		return logical.ScanField(i)
	}
	return logical.WholeElement
}

// streamName returns the stream as an explanation names it.
func (c *conversion) streamName() string {
	if c.stream.Name != "" {
		return c.stream.Name
	}
	return "DataStream<" + c.trace.Type + ">"
}

// streamArgument returns the place where the call names its stream.
func (c *conversion) streamArgument() source.Range { return cmp.Or(c.call.Stream, c.call.NameRange) }
