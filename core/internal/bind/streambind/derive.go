package streambind

import (
	"slices"
	"sync"

	"tableplay/core/api"
	"tableplay/core/internal/bind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
)

// FromDataStream is fromDataStream(stream) on any release, or with a schema that is not nil.
func FromDataStream(ctx *bind.Context, stream *logical.Stream, schema *catalog.Schema, call Call) (logical.Node, error) {
	if !ctx.Has(release.SchemaConversions) {
		return deriveAsList(begin(ctx, stream, call))
	}
	return FromChangelogStream(ctx, stream, schema, logical.InsertOnly, call)
}

// FromChangelogStream is fromChangelogStream. The schema may be nil, and the mode zero.
func FromChangelogStream(ctx *bind.Context, stream *logical.Stream, schema *catalog.Schema, mode logical.ChangelogMode, call Call) (logical.Node, error) {
	if err := chargeSchema(ctx, schema); err != nil {
		return nil, err
	}
	d := &derivation{conversion: begin(ctx, stream, call), mode: mode, declared: schema}
	if mode == 0 {
		d.mode = logical.AllChanges
	}
	switch {
	case schema == nil:
		d.declared = &catalog.Schema{}
		d.setMode(api.Derived, d.whyDerived(d.info.ConstructorOrder()))
	case slices.ContainsFunc(schema.Columns, catalog.Column.IsPhysical):
		d.setMode(api.BySchema, diag.Say("mode.schema-selects"))
	default:
		d.setMode(api.BySchema, diag.Say("mode.schema-adds"))
	}
	failure := d.resolve()
	d.traceColumns(failure)
	if failure != nil {
		return d.finish(nil, failure)
	}
	node := d.build()
	d.trace.Virtual = d.declared.VirtualColumns()
	d.warnOfRaw(node.Info().Columns)
	return d.finish(node, nil)
}

// derivation is a conversion as 1.13 introduced it: the columns are derived, and a Schema amends them.
type derivation struct {
	*conversion
	mode     logical.ChangelogMode
	declared *catalog.Schema
	// resolved has all the stream's fields, then the declared columns that are not physical.
	resolved resolvedSchema
	// visible are the table's columns, as positions in resolved.
	visible []int
}

func (c *conversion) derivedColumns() []types.Field {
	whole := c.info.ColumnType()
	if !c.info.IsComposite() {
		return []types.Field{{Name: "f0", Type: whole}}
	}
	return whole.Fields
}

func (d *derivation) resolve() *diag.Failure {
	if failure := d.checkPrimitives(); failure != nil {
		return failure
	}
	full := catalog.Schema{Watermarks: d.declared.Watermarks, PrimaryKey: d.declared.PrimaryKey}
	selects := slices.ContainsFunc(d.declared.Columns, catalog.Column.IsPhysical)
	derived := d.derivedColumns()
	for _, column := range derived {
		if key := full.PrimaryKey; !selects && key != nil && slices.Contains(key.Columns, column.Name) {
			column.Type = column.Type.WithNotNull(true)
		}
		full.Columns = append(full.Columns, catalog.Column{Name: column.Name, Type: column.Type})
	}
	for _, column := range d.declared.Columns {
		i := types.IndexOf(derived, column.Name)
		switch {
		case !column.IsPhysical():
			i, full.Columns = len(full.Columns), append(full.Columns, column)
		case i < 0:
			return d.unknownField(column, types.Names(derived))
		default:
			full.Columns[i] = column
		}
		d.visible = append(d.visible, i)
	}
	if !selects {
		d.visible = d.visible[:0]
		for i := range full.Columns {
			d.visible = append(d.visible, i)
		}
	}
	d.resolved = resolvedSchema{ResolvedSchema: catalog.ResolvedSchema{Schema: full}, ctx: d.ctx, declared: d.declared}
	if failure := d.resolved.resolve(); failure != nil {
		return failure
	}
	for n, i := range d.visible {
		if slices.Contains(d.visible[:n], i) {
			return d.declaredTwice(n)
		}
	}
	return nil
}

// checkPrimitives refuses a char field: it is RAW, and no RAW type can be a primitive.
func (d *derivation) checkPrimitives() *diag.Failure {
	for _, field := range d.fields {
		if field.Primitive && field.Type.Class == typeinfo.Character.Class {
			return diag.Validation("Logical type 'RAW('java.lang.Character', '...') NOT NULL' does not support a conversion from or to class 'char'.").
				At(field.Range).Explain("unusable-pojo-field.char", "field", field.Name)
		}
	}
	return nil
}

func (d *derivation) fieldOf(column catalog.Column) int {
	if !column.IsPhysical() {
		return -1
	}
	return slices.Index(d.names(), column.Name)
}

func (d *derivation) traceColumns(failure *diag.Failure) {
	columns, fields := d.declared.Columns, d.resolved.inMode()
	if !slices.ContainsFunc(columns, catalog.Column.IsPhysical) && len(d.resolved.Columns) > 0 {
		columns = d.resolved.Columns
	}
	for _, column := range columns {
		traced := api.MappedColumn{Name: column.Name, Field: d.fieldOf(column), Range: column.Range, Fate: api.Kept}
		var columnType *types.Type
		if i := d.resolved.indexOf(column); i >= 0 && i < len(fields) {
			columnType = fields[i].Type
			traced.Uses = d.fieldsRead(d.resolved.Exprs[i])
		}
		switch {
		case failure != nil && d.resolved.blames(failure, column):
			traced.Fate = api.Failed
		case columnType == nil:
			traced.Fate = api.Pending
		case columnType.Attribute == types.Rowtime:
			traced.Fate = api.Rowtime
		case columnType.Attribute == types.Proctime:
			traced.Fate = api.Proctime
		case column.Metadata:
			traced.Fate = api.Metadata
		case column.Expr != nil:
			traced.Fate = api.Computed
		}
		if column.Metadata && column.Key() == "rowtime" {
			traced.Remark = d.ctx.Say("mode.remark-rowtime")
		}
		d.traceColumn(traced, columnType)
	}
}

// fieldsRead returns the trace's rows of the fields that an expression reads.
func (d *derivation) fieldsRead(e *typed.Expr) []int {
	var rows []int
	for i, field := range d.fields {
		if e != nil && e.Any(func(part *typed.Expr) bool { return part.Kind == typed.Column && part.Name == field.Name }) {
			rows = append(rows, d.shown[i])
		}
	}
	return rows
}

// build makes the scan, then the computed columns, the watermark, and the projection to the declared columns.
func (d *derivation) build() logical.Node {
	r, fields := &d.resolved, d.resolved.inMode()
	scan := d.scan()
	var node logical.Node = scan
	if len(r.Columns) > len(d.fields) {
		project := &logical.Project{Base: d.base(r.Fields, node)}
		stored := 0
		for i, column := range r.Columns {
			e := r.Exprs[i]
			if column.Expr == nil {
				e = typed.NewColumn(scan.Columns, stored, column.Range)
				stored++
			}
			if column.Metadata {
				e = function.Cast(e, project.Columns[i].Type)
			}
			project.Exprs = append(project.Exprs, e)
		}
		node = project
	}
	if r.Rowtime >= 0 && !r.ctx.DeclaresBatch() {
		assign := &logical.WatermarkAssign{Base: d.base(fields, node), Rowtime: r.Rowtime, Watermark: r.Watermark}
		assign.Label, assign.Range = "watermark", r.Watermarks[0].Range
		if r.usesSourceWatermark() {
			assign.Watermark, scan.Watermarked = nil, true
		}
		node = assign
	}
	if len(d.visible) == len(r.Fields) && slices.IsSorted(d.visible) {
		d.trace.PrintSchema = r.print()
		return node
	}
	project := &logical.Project{Base: d.base(nil, node)}
	for _, i := range d.visible {
		project.Columns = append(project.Columns, fields[i])
		project.Exprs = append(project.Exprs, typed.NewColumn(fields, i, r.Columns[i].Range))
	}
	return project
}

func (d *derivation) scan() *logical.Scan {
	r := &d.resolved
	scan := &logical.Scan{
		Base: d.base(nil), Stream: d.throughGetters(), Mode: d.mode, PrimaryKey: r.Key, Identifier: "*anonymous_datastream_source$1*",
		Metadata: r.MetadataNames(), OfDataStream: true,
	}
	var infos []*typeinfo.Type
	var timestamped *catalog.Column
	for i, column := range r.Fields {
		switch declared := &r.Columns[i]; {
		case declared.Metadata:
			column.Type, timestamped = recordTimestampType(), declared
			scan.Fields, infos = append(scan.Fields, logical.RecordTimestamp), append(infos, nil)
		case declared.IsPhysical():
			field := d.fieldOf(*declared)
			scan.Fields, infos = append(scan.Fields, d.scanField(field)), append(infos, d.fields[field].Type)
		default:
			continue
		}
		scan.Columns = append(scan.Columns, column)
	}
	scan.Convert = rowConverter(d.ctx, infos, scan.Columns)
	scan.Untranslatable = d.plannerRefusal(scan.Identifier)
	checkClasses := d.classCheck()
	if d.info.Kind != typeinfo.Row && timestamped == nil && checkClasses == nil {
		return scan
	}
	warnOfLeast := sync.OnceFunc(func() { d.warnOfLeastTimestamps(timestamped.Range, timestamped.Name, -1) })
	scan.Check = func(element logical.Element) error {
		if timestamped != nil && element.HasTimestamp && element.Timestamp == logical.NoTime {
			warnOfLeast()
		}
		switch {
		case d.mode == logical.InsertOnly && element.Kind != value.Insert && d.info.Kind == typeinfo.Row:
			return d.notInsertOnly(element.Kind)
		case timestamped != nil && !element.HasTimestamp:
			return d.explainMissingTimestamps(diag.Reject("org.apache.flink.util.FlinkRuntimeException",
				"Could not find timestamp in DataStream API record. Make sure that timestamps have been assigned before and "+
					"the event-time characteristic is enabled.").At(timestamped.Range), timestamped.Name, -1)
		case checkClasses != nil:
			return checkClasses(element.Value)
		}
		return nil
	}
	return scan
}

func recordTimestampType() *types.Type { return types.Sized(types.TimestampLTZ, 3).WithNotNull(true) }

// throughGetters returns the stream as the converter sees it: it calls a POJO's getters, where a field list reads the fields.
func (d *derivation) throughGetters() *logical.Stream {
	if d.info.Kind != typeinfo.POJO || d.ctx.Objects == nil {
		return d.stream
	}
	read := d.ctx.Objects.Getters(d.info)
	if read == nil {
		return d.stream
	}
	step := func(element logical.Element, emit func(logical.Element) error) (err error) {
		if element.Value, err = read(element.Value); err != nil {
			return err
		}
		return emit(element)
	}
	return &logical.Stream{
		Label: "getters", Range: d.call.Range, Type: d.info, Inputs: []*logical.Stream{d.stream},
		Op: &logical.Step{Open: func() (logical.StepFunc, error) { return step, nil }},
	}
}
