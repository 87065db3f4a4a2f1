package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// ResolvedSchema is a schema with its types, as far as they could be found.
type ResolvedSchema struct {
	Schema
	// Fields and Exprs go with Columns. A computed column's expression reads the Stored ones: physical and metadata.
	Fields, Stored []types.Field
	Exprs          []*typed.Expr
	// Rowtime is the position of the watermark's column, or -1. Key holds those of the primary key's.
	Rowtime   int
	Watermark *typed.Expr
	Key       []int
}

// Fault is Flink's refusal of a schema, with what its caller needs to propose a fix.
type Fault struct {
	*diag.Failure
	Kind FaultKind
	// Column is the position of the column at fault. Name is the name that is unknown, or the earlier column's.
	Column int
	Name   string
}

// FaultKind is the rule that a schema breaks. It is zero where no caller needs to know.
type FaultKind uint8

// The rules, in the order in which they are checked.
const (
	UnreadableType FaultKind = iota + 1
	RepeatedName
	RepeatedMetadata
	InvalidComputation
	UnknownTimeColumn
	InvalidWatermark
	TimeColumnType
	WatermarkOnProctime
	WatermarkType
	UnknownKeyColumn
	NullableKeyColumn
	InvalidLayout
)

// TypeParser reads a [Column.TypeName].
type TypeParser func(source.Mapped) (*types.Type, error)

// Resolve resolves the schema of a conversion between a stream and a table.
func (r *ResolvedSchema) Resolve(in release.Release, parse TypeParser) *Fault {
	if fault := cmp.Or(r.ResolveTypes(parse), r.checkNames()); fault != nil {
		return fault
	}
	if fault := r.resolveExpressions(in); fault != nil {
		return fault
	}
	return r.ResolveKey()
}

// Resolve resolves the schema of a table with a connector.
func (d *Definition) Resolve(in release.Release, parse TypeParser) *Fault {
	if fault := d.ResolveTypes(parse); fault != nil {
		return fault
	}
	strict := in.Has(release.ResolvedCatalogTables)
	for i, field := range d.Fields {
		if d.Columns[i].Expr == nil {
			d.Fields[i].Type = DeclaredType(in, field.Type).WithNotNull(field.Type.NotNull || !strict && slices.Contains(d.KeyColumns(), field.Name))
		}
	}
	if !strict {
		return d.resolveLeniently(in)
	}
	if fault := d.checkNames(); fault != nil {
		return fault
	}
	if fault := d.resolveExpressions(in); fault != nil {
		return fault
	}
	return cmp.Or(d.ResolveKey(), d.checkLayout())
}

// resolveLeniently follows Flink 1.11, where the last watermark counts, if its column exists.
func (d *Definition) resolveLeniently(in release.Release) *Fault {
	for _, name := range d.KeyColumns() {
		if i := d.IndexOf(name); i < 0 || d.Columns[i].Expr != nil {
			return &Fault{Failure: diag.Unsupported("a primary key on %s, which is not a physical column", name).At(d.Range)}
		}
	}
	d.Watermarks = d.Watermarks[max(len(d.Watermarks)-1, 0):]
	if len(d.Watermarks) > 0 && d.IndexOf(d.Watermarks[0].Column) < 0 {
		d.Watermarks = nil
	}
	return d.resolveExpressions(in)
}

// checkLayout checks the keys of the partitions and of the buckets.
func (d *Definition) checkLayout() *Fault {
	var physical []string
	for _, column := range d.Columns {
		if column.IsPhysical() {
			physical = append(physical, column.Name)
		}
	}
	check := func(keys []string, format string) *Fault {
		for _, key := range keys {
			if !slices.Contains(physical, key) {
				f := diag.Validation(format+" must reference a physical column in the schema. Available columns are: [%s]", key, strings.Join(physical, ", "))
				return &Fault{Failure: f.Explain("sql-table-definition.layout", "column", key, "columns", physical), Kind: InvalidLayout, Name: key}
			}
		}
		return nil
	}
	buckets := cmp.Or(d.Distribution, &Distribution{})
	fault := cmp.Or(check(d.PartitionKeys, "Invalid partition key '%s'. A partition key"),
		check(buckets.Keys, "Invalid bucket key '%s'. A bucket key for a distribution"))
	if fault == nil && buckets.Buckets != nil && *buckets.Buckets < 1 {
		f := diag.Validation("Invalid bucket count '%d'. The number of buckets for a distributed table must be at least 1.", *buckets.Buckets)
		return &Fault{Failure: f.Explain("sql-table-definition.buckets"), Kind: InvalidLayout}
	}
	return fault
}

// ResolveTypes starts afresh, and finds the types of the columns that are not computed.
func (r *ResolvedSchema) ResolveTypes(parse TypeParser) *Fault {
	*r = ResolvedSchema{Schema: r.Schema, Rowtime: -1, Fields: make([]types.Field, len(r.Columns)), Exprs: make([]*typed.Expr, len(r.Columns))}
	for i, column := range r.Columns {
		r.Fields[i] = types.Field{Name: column.Name, Type: column.Type}
		if column.TypeName != nil {
			var err error
			if r.Fields[i].Type, err = parse(*column.TypeName); err != nil {
				return &Fault{Kind: UnreadableType, Failure: diag.AsFailure(err).At(column.Range)}
			}
		}
	}
	return nil
}

func (r *ResolvedSchema) checkNames() *Fault {
	names := types.Names(r.Fields)
	var repeated []string
	for i, name := range names {
		if slices.Contains(names[i+1:], name) && !slices.Contains(repeated, name) {
			repeated = append(repeated, name)
		}
	}
	for i, column := range r.Columns {
		if slices.Contains(names[:i], column.Name) {
			f := diag.Validation("Schema must not contain duplicate column names. Found duplicates: [%s]", strings.Join(repeated, ", ")).
				At(cmp.Or(column.NameRange, column.Range)).Explain("duplicate-field.schema", "name", column.Name)
			return &Fault{Failure: f, Kind: RepeatedName, Column: i}
		}
	}
	for i, column := range r.Columns {
		for _, earlier := range r.Columns[:i] {
			if column.Metadata && earlier.Metadata && column.Key() == earlier.Key() {
				f := diag.Validation("The column `%s` and `%s` in the table are both from the same metadata key '%s'. Please specify one of "+
					"the columns as the metadata column and use the computed column syntax to specify the others.",
					earlier.Name, column.Name, column.Key()).At(column.Range).Explain("schema-metadata.twice", "name", earlier.Name)
				return &Fault{Failure: f, Kind: RepeatedMetadata, Column: i, Name: earlier.Name}
			}
		}
	}
	return nil
}

// resolveExpressions binds the computed columns, and then the watermark.
func (r *ResolvedSchema) resolveExpressions(in release.Release) *Fault {
	for i, column := range r.Columns {
		if column.Expr == nil {
			r.Stored = append(r.Stored, r.Fields[i])
		}
	}
	for i, column := range r.Columns {
		if column.Expr != nil {
			bound, err := column.Expr.Bind(r.Stored)
			if err != nil {
				return &Fault{Failure: diag.AsFailure(err), Kind: InvalidComputation, Column: i}
			}
			r.Exprs[i], r.Fields[i].Type = bound, bound.Type
		}
	}
	if len(r.Watermarks) == 0 {
		return nil
	}
	return r.resolveWatermark(r.Watermarks[0], in)
}

func (r *ResolvedSchema) resolveWatermark(w Watermark, in release.Release) *Fault {
	const rule = "Invalid data type of %s for watermark definition. The field must be of type TIMESTAMP(p) or TIMESTAMP_LTZ(p), " +
		"the supported precision 'p' is from 0 to 3, but the %s type is %s"
	i, at := types.IndexOf(r.Fields, w.Column), cmp.Or(w.NameRange, w.Range)
	if len(r.Watermarks) > 1 {
		f := diag.Validation("Multiple watermark definitions are not supported yet.").At(r.Watermarks[1].Range)
		return &Fault{Failure: f.Explain("watermark-column.twice", "name", w.Column)}
	}
	if i < 0 {
		names := types.Names(r.Fields)
		f := diag.Validation("Invalid column name '%s' for rowtime attribute in watermark declaration. Available columns are: [%s]",
			w.Column, strings.Join(names, ", ")).At(at).Lacking(w.Column).Explain("watermark-column.unknown", "name", w.Column, "columns", names)
		return &Fault{Failure: f, Kind: UnknownTimeColumn, Name: w.Column}
	}
	column, modern := r.Fields[i].Type, in.Has(release.ResolvedCatalogTables)
	isTime := func(t *types.Type) bool {
		return modern && t.Is(types.Timestamps) && t.Precision <= 3 || !modern && t.Root == types.Timestamp
	}
	var err error
	if w.BoundFirst || isTime(column) && (!modern || column.Attribute != types.Proctime) {
		r.Watermark, err = w.Expr.Bind(r.Fields)
	}
	fault := &Fault{Kind: WatermarkType, Column: i}
	switch {
	case err != nil:
		return &Fault{Failure: diag.AsFailure(err), Kind: InvalidWatermark}
	case !isTime(column) && modern:
		fault.Kind, fault.Failure = TimeColumnType, diag.Validation(rule, "time field", "time field", column.Summary(in)).At(at)
	case !isTime(column):
		fault.Kind = TimeColumnType
		fault.Failure = diag.Validation("Rowtime attribute '%s' must be of type TIMESTAMP but is of type '%s'.", w.Column, column)
	case modern && column.Attribute == types.Proctime:
		fault.Kind, fault.Failure = WatermarkOnProctime, diag.Validation("A watermark can not be defined for a processing-time attribute.")
		fault.At(at).Explain("watermark-column.proctime", "name", w.Column)
	case !isTime(r.Watermark.Type) && modern:
		fault.Failure = diag.Validation(rule, "expression", "watermark expression", r.Watermark.Type)
	case !isTime(r.Watermark.Type):
		fault.Failure = diag.Validation("Watermark strategy '%s' must be of type TIMESTAMP but is of type '%s'.", w.Expr.Text.Text, r.Watermark.Type)
	case modern && r.Watermark.Type.Root != column.Root:
		fault.Failure = diag.Validation("The watermark declaration's output data type '%s' is different from the time field's data type '%s'.",
			r.Watermark.Type, column)
	default:
		r.Rowtime = i
		return nil
	}
	return fault
}

// WithRowtime returns the fields as they are once the watermark has made one of them a time attribute.
func (r *ResolvedSchema) WithRowtime() []types.Field {
	fields := slices.Clone(r.Fields)
	if r.Rowtime >= 0 && len(fields) > 0 {
		fields[r.Rowtime].Type = fields[r.Rowtime].Type.WithAttribute(types.Rowtime)
	}
	return fields
}

// ResolveKey checks the primary key. It needs only the types that ResolveTypes finds.
func (r *ResolvedSchema) ResolveKey() *Fault {
	invalid := func(format string, name string) *diag.Failure {
		return diag.Validation("Invalid primary key '%s'. %s", r.PrimaryKey.ConstraintName(), fmt.Sprintf(format, name)).At(r.PrimaryKey.Range)
	}
	for n, name := range r.KeyColumns() {
		if slices.Contains(r.KeyColumns()[n+1:], name) {
			return &Fault{Failure: invalid("A primary key must not contain duplicate columns. Found: [%s]", name).Explain("primary-key.repeated", "name", name)}
		}
	}
	for _, name := range r.KeyColumns() {
		switch i := types.IndexOf(r.Fields, name); {
		case i < 0:
			f := invalid("Column '%s' does not exist.", name).Lacking(name).Explain("primary-key.unknown", "name", name, "columns", types.Names(r.Fields))
			return &Fault{Failure: f, Kind: UnknownKeyColumn, Name: name}
		case !r.Columns[i].IsPhysical():
			return &Fault{Failure: invalid("Column '%s' is not a physical column.", name).Explain("primary-key.computed", "name", name)}
		case !r.Fields[i].Type.NotNull:
			return &Fault{Failure: invalid("Column '%s' is nullable.", name).Explain("primary-key", "name", name), Kind: NullableKeyColumn, Column: i}
		default:
			r.Key = append(r.Key, i)
		}
	}
	return nil
}
