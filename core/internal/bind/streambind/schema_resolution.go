package streambind

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tableplay/core/internal/bind/sqlbind"
	"tableplay/core/internal/bind/tablebind"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/job"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// resolvedSchema is a complete Schema with its types, as far as they could be found.
type resolvedSchema struct {
	Schema
	job *job.Job
	// declared is the part that the user wrote.
	declared *Schema
	// fields and exprs go with Columns. An expression reads the columns that are not computed.
	fields    []types.Field
	exprs     []*typed.Expr
	rowtime   int
	watermark *typed.Expr
	key       []int
}

func (r *resolvedSchema) resolve() *diag.Failure {
	r.rowtime = -1
	r.fields, r.exprs = make([]types.Field, len(r.Columns)), make([]*typed.Expr, len(r.Columns))
	for _, step := range []func() *diag.Failure{r.resolveTypes, r.checkNames, r.resolveComputed, r.resolveWatermark, r.resolveKey} {
		if failure := step(); failure != nil {
			return failure
		}
	}
	return nil
}

func (r *resolvedSchema) indexOf(column Column) int {
	return slices.IndexFunc(r.Columns, func(other Column) bool { return other.Name == column.Name && other.Range == column.Range })
}

// blames reports whether a failure concerns a column: it lies in its declaration, or in the watermark on it.
func (r *resolvedSchema) blames(failure *diag.Failure, column Column) bool {
	within := func(outer source.Range) bool { return !outer.IsZero() && outer.Contains(failure.Range.Start) }
	return within(column.Range) || slices.ContainsFunc(r.Watermarks, func(w Watermark) bool { return w.Column == column.Name && within(w.Range) })
}

func (r *resolvedSchema) resolveTypes() *diag.Failure {
	for i, column := range r.Columns {
		r.fields[i].Name, r.fields[i].Type = column.Name, column.Type
		if column.TypeName != nil {
			var err error
			if r.fields[i].Type, err = sqlbind.ParseType(r.job, *column.TypeName); err != nil {
				return diag.AsFailure(err).At(column.Range)
			}
		}
	}
	return nil
}

func (r *resolvedSchema) checkNames() *diag.Failure {
	names := types.Names(r.fields)
	var repeated []string
	for i, name := range names {
		if slices.Contains(names[i+1:], name) && !slices.Contains(repeated, name) {
			repeated = append(repeated, name)
		}
	}
	for i, column := range r.Columns {
		if slices.Contains(names[:i], column.Name) {
			fresh := freshName(column.Name, types.Regular, names)
			return diag.Validation("Schema must not contain duplicate column names. Found duplicates: [%s]", strings.Join(repeated, ", ")).
				At(cmp.Or(column.NameRange, column.Range)).Explain("duplicate-field.schema", "name", column.Name).
				WithFix(diag.Say("duplicate-field.rename", "names", []string{fresh}), replaceString(column.NameRange, fresh)...)
		}
	}
	for i, column := range r.Columns {
		for _, earlier := range r.Columns[:i] {
			if column.Metadata && earlier.Metadata && column.metadataKey() == earlier.metadataKey() {
				code := fmt.Sprintf("columnByExpression(%q, %q)", column.Name, types.Quote(earlier.Name))
				return diag.Validation("The column `%s` and `%s` in the table are both from the same metadata key '%s'. Please specify one of "+
					"the columns as the metadata column and use the computed column syntax to specify the others.",
					earlier.Name, column.Name, column.metadataKey()).At(column.Range).Explain("schema-metadata.twice", "name", earlier.Name).
					WithFix(diag.Say("fix.write", "code", code), source.Replace(column.Range, code))
			}
		}
	}
	return nil
}

func (r *resolvedSchema) resolveExpression(node *expr.Node, columns []types.Field) (*typed.Expr, *diag.Failure) {
	resolved, err := tablebind.Expression(r.job, node, columns)
	return resolved, diag.AsFailure(err)
}

func (r *resolvedSchema) resolveComputed() *diag.Failure {
	var stored []types.Field
	for i, column := range r.Columns {
		if column.Expr == nil {
			stored = append(stored, r.fields[i])
		}
	}
	for i, column := range r.Columns {
		if column.Expr == nil {
			continue
		}
		resolved, failure := r.resolveExpression(column.Expr, stored)
		if failure != nil {
			explainOldAttribute(failure, column)
		}
		if failure != nil && failure.Stage == diag.Plan {
			return failure.At(column.Range)
		}
		if failure != nil {
			r.explainComputedInput(failure, column)
			return failure.At(column.Range).Wrap(diag.ValidationException, "Invalid expression for computed column '%s'.", column.Name)
		}
		r.exprs[i], r.fields[i].Type = resolved, resolved.Type
	}
	return nil
}

// explainComputedInput recognises a failure at the name of another computed column.
func (r *resolvedSchema) explainComputedInput(failure *diag.Failure, column Column) {
	name := strings.Trim(r.job.Code(failure.Range), "$(\"`)")
	for _, other := range r.Columns {
		if other.Expr != nil && other.Name == name && other.Name != column.Name {
			failure.Explain("computed-column-input", "name", column.Name, "other", name).Fixes = nil
			if other.Expr.Kind == expr.SQL && column.Expr.Kind == expr.SQL {
				inlined := "(" + r.job.Code(other.Expr.Text.Origin()) + ")"
				failure.WithFix(diag.Say("computed-column-input.inline", "other", name), source.Replace(failure.Range, inlined))
			}
		}
	}
}

func (r *resolvedSchema) usesSourceWatermark() bool {
	node := r.Watermarks[0].Expr
	return node.IsCall("sourceWatermark") || (node.Kind == expr.Lookup || node.Kind == expr.Call) && strings.EqualFold(node.Name, "SOURCE_WATERMARK") ||
		node.Kind == expr.SQL && strings.EqualFold(strings.Join(strings.Fields(node.Text.Text), ""), "SOURCE_WATERMARK()")
}

const timeTypeRule = "The field must be of type TIMESTAMP(p) or TIMESTAMP_LTZ(p), the supported precision 'p' is from 0 to 3"

func canBeTimeAttribute(t *types.Type) bool { return t.Is(types.Timestamps) && t.Precision <= 3 }

func (r *resolvedSchema) resolveWatermark() *diag.Failure {
	if len(r.Watermarks) == 0 {
		return nil
	}
	w := r.Watermarks[0]
	i := types.IndexOf(r.fields, w.Column)
	switch at := cmp.Or(w.NameRange, w.Range); {
	case len(r.Watermarks) > 1:
		return diag.Validation("Multiple watermark definitions are not supported yet.").At(r.Watermarks[1].Range).
			Explain("watermark-column.twice", "name", w.Column)
	case i < 0:
		names := types.Names(r.fields)
		failure := diag.Validation("Invalid column name '%s' for rowtime attribute in watermark declaration. Available columns are: [%s]",
			w.Column, strings.Join(names, ", ")).At(at).Lacking(w.Column).Explain("watermark-column.unknown", "name", w.Column, "columns", names)
		return proposeNearest(failure, w.Column, names, w.NameRange)
	case !canBeTimeAttribute(r.fields[i].Type):
		return r.explainTimeColumn(diag.Validation("Invalid data type of time field for watermark definition. "+timeTypeRule+
			", but the time field type is %s", r.fields[i].Type.Summary(r.job.Release)).At(at), w, i)
	case r.fields[i].Type.Attribute == types.Proctime:
		return diag.Validation("A watermark can not be defined for a processing-time attribute.").At(at).
			Explain("watermark-column.proctime", "name", w.Column)
	}
	if failure := r.resolveWatermarkExpression(w, r.fields[i].Type); failure != nil {
		return failure.At(cmp.Or(w.Expr.Range, w.Range))
	}
	r.rowtime, r.fields[i].Type = i, r.fields[i].Type.WithAttribute(types.Rowtime)
	return nil
}

func proposeNearest(failure *diag.Failure, name string, names []string, at source.Range) *diag.Failure {
	if near := diag.Nearest(name, names); near != "" {
		failure.WithFix(diag.Say("fix.write", "code", near), replaceString(at, near)...)
	}
	return failure
}

func (r *resolvedSchema) resolveWatermarkExpression(w Watermark, column *types.Type) (failure *diag.Failure) {
	if r.usesSourceWatermark() {
		r.watermark = typed.NewCall("SOURCE_WATERMARK", column, w.Expr.Range)
		return nil
	}
	if w.Expr.Kind == expr.SQL && strings.Contains(strings.ToUpper(w.Expr.Text.Text), "SOURCE_WATERMARK()") {
		return sourceWatermarkInExpression(w)
	}
	if r.watermark, failure = r.resolveExpression(w.Expr, r.fields); failure != nil {
		summary := tablebind.Summarize(w.Expr)
		if w.Expr.Kind == expr.SQL {
			summary = "[" + w.Expr.Text.Text + "]"
		}
		return failure.Wrap(diag.ValidationException, "Invalid expression for watermark 'WATERMARK FOR %s AS %s'.", types.Quote(w.Column), summary)
	}
	switch found := r.watermark.Type; {
	case !canBeTimeAttribute(found):
		failure = diag.Validation("Invalid data type of expression for watermark definition. "+timeTypeRule+
			", but the watermark expression type is %s", found)
	case found.Root != column.Root:
		failure = diag.Validation("The watermark declaration's output data type '%s' is different from the time field's data type '%s'.", found, column)
	default:
		return nil
	}
	code := types.Quote(w.Column) + delayOf(w.Expr)
	return failure.Explain("watermark-column.expression", "name", w.Column, "type", r.watermark.Type, "wanted", column).
		WithFix(diag.Say("fix.write", "code", code), replaceWatermark(w, w.Column, code)...)
}

func (r *resolvedSchema) keyName() string {
	if r.PrimaryKey.Name != "" {
		return r.PrimaryKey.Name
	}
	return "PK_" + strings.Join(r.PrimaryKey.Columns, "_")
}

// CheckKey returns Flink's refusal of the primary key of a schema that declares all its columns, or nil.
func (s *Schema) CheckKey(j *job.Job) *diag.Failure {
	r := &resolvedSchema{Schema: *s, job: j, fields: make([]types.Field, len(s.Columns))}
	if failure := r.resolveTypes(); failure != nil {
		return failure
	}
	return r.resolveKey()
}

func (r *resolvedSchema) resolveKey() *diag.Failure {
	key := r.PrimaryKey
	if key == nil {
		return nil
	}
	invalid := func(format string, args ...any) *diag.Failure {
		return diag.Validation("Invalid primary key '%s'. %s", r.keyName(), fmt.Sprintf(format, args...)).At(key.Range)
	}
	for n, name := range key.Columns {
		if slices.Contains(key.Columns[n+1:], name) {
			return invalid("A primary key must not contain duplicate columns. Found: [%s]", name).Explain("primary-key.repeated", "name", name)
		}
	}
	for _, name := range key.Columns {
		switch i := types.IndexOf(r.fields, name); {
		case i < 0:
			failure := invalid("Column '%s' does not exist.", name).Lacking(name).Explain("primary-key.unknown", "name", name, "columns", types.Names(r.fields))
			return proposeNearest(failure, name, types.Names(r.fields), r.findString(key.Range, name))
		case !r.Columns[i].isPhysical():
			return invalid("Column '%s' is not a physical column.", name).Explain("primary-key.computed", "name", name)
		case !r.fields[i].Type.NotNull:
			return invalid("Column '%s' is nullable.", name).Explain("primary-key", "name", name).
				WithFix(diag.Say("primary-key.not-null", "name", name), r.declareKeyNotNull()...)
		default:
			r.key = append(r.key, i)
		}
	}
	return nil
}

// beforeWatermark returns the columns as they are until the watermark makes one of them a time attribute.
func (r *resolvedSchema) beforeWatermark() []types.Field {
	fields := slices.Clone(r.fields)
	if r.rowtime >= 0 {
		fields[r.rowtime].Type = fields[r.rowtime].Type.WithAttribute(types.Regular)
	}
	return fields
}
