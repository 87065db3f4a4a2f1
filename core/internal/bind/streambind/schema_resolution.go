package streambind

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tableplay/core/internal/bind"
	"tableplay/core/internal/bind/sqlbind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// resolvedSchema is the complete schema of a conversion. The catalog resolves it, and this type explains what it refuses.
type resolvedSchema struct {
	catalog.ResolvedSchema
	ctx *bind.Context
	// declared is the part that the user wrote.
	declared *catalog.Schema
}

// chargeSchema spends what resolving a schema, which may be nil, will take: several passes compare each column with the others.
func chargeSchema(ctx *bind.Context, s *catalog.Schema) error {
	if s == nil {
		return nil
	}
	const passes = 8
	return ctx.Budget.Search(passes * len(s.Columns) * len(s.Columns))
}

func (r *resolvedSchema) resolve() *diag.Failure {
	if len(r.Watermarks) > 0 {
		w := r.Watermarks[0]
		r.Watermarks = slices.Clone(r.Watermarks)
		r.Watermarks[0].Expr = &catalog.Expression{Node: w.Expr.Node, Bind: func([]types.Field) (*typed.Expr, error) { return r.bindWatermark(w) }}
	}
	if fault := r.Resolve(r.ctx.Release, sqlbind.TypeParser(r.ctx)); fault != nil {
		r.explain(fault)
		return fault.Failure
	}
	return nil
}

// CheckKey returns Flink's refusal of the types or the primary key of a schema that declares all its columns, or nil.
func CheckKey(ctx *bind.Context, s *catalog.Schema) *catalog.Fault {
	r := &resolvedSchema{ResolvedSchema: catalog.ResolvedSchema{Schema: *s}, ctx: ctx}
	fault := r.ResolveTypes(sqlbind.TypeParser(ctx))
	if fault == nil {
		fault = r.ResolveKey()
	}
	if fault != nil {
		r.explain(fault)
	}
	return fault
}

// explain adds the explanation and the fixes that suit a schema's builder.
func (r *resolvedSchema) explain(fault *catalog.Fault) {
	failure, names := fault.Failure, types.Names(r.Fields)
	switch fault.Kind {
	case catalog.RepeatedName:
		fresh := freshName(names[fault.Column], types.Regular, names)
		failure.Propose(diag.Say("duplicate-field.rename", "names", []string{fresh}), fix.Replace(r.Columns[fault.Column].NameRange, fix.Text(fresh)))
	case catalog.RepeatedMetadata:
		code := fmt.Sprintf("columnByExpression(%q, %q)", names[fault.Column], types.Quote(fault.Name))
		failure.Propose(diag.Say("fix.write", "code", code), fix.Rename(r.Columns[fault.Column].Range, code))
	case catalog.InvalidComputation:
		column := r.Columns[fault.Column]
		explainOldAttribute(failure, column)
		if failure.Stage != diag.Plan {
			r.explainComputedInput(failure, column)
			failure.Wrap(diag.ValidationException, "Invalid expression for computed column '%s'.", column.Name)
		}
		failure.At(column.Range)
	case catalog.UnknownTimeColumn:
		if near := diag.Nearest(fault.Name, names); near != "" {
			failure.Propose(diag.Say("fix.write", "code", near), fix.Replace(r.Watermarks[0].NameRange, fix.Text(near)))
		}
	case catalog.TimeColumnType:
		r.explainTimeColumn(failure, r.Watermarks[0], fault.Column)
	case catalog.WatermarkType:
		w := r.Watermarks[0]
		code := types.Quote(w.Column) + delayOf(w.Expr)
		failure.At(cmp.Or(w.Expr.Range, w.Range)).
			Explain("watermark-column.expression", "name", w.Column, "type", r.Watermark.Type, "wanted", r.Fields[fault.Column].Type).
			Propose(diag.Say("fix.write", "code", code), replaceWatermark(w, code))
	case catalog.UnknownKeyColumn:
		if near := diag.Nearest(fault.Name, names); near != "" {
			failure.Propose(diag.Say("fix.write", "code", near), fix.ReplaceText(r.PrimaryKey.Range, fault.Name, near))
		}
	case catalog.NullableKeyColumn:
		failure.Propose(diag.Say("primary-key.not-null", "name", names[fault.Column]), r.declareKeyNotNull())
	}
}

// bindWatermark binds a watermark's expression, which over a stream may be the marker for the stream's own watermarks.
func (r *resolvedSchema) bindWatermark(w catalog.Watermark) (*typed.Expr, error) {
	at, summary := cmp.Or(w.Expr.Range, w.Range), summarise(w.Expr)
	if r.usesSourceWatermark() {
		return typed.NewCall("SOURCE_WATERMARK", r.Fields[types.IndexOf(r.Fields, w.Column)].Type, w.Expr.Range), nil
	}
	if w.Expr.Kind == expr.SQL {
		if _, holds := sqlbind.FindSourceWatermark(r.ctx.Release, w.Expr.Text.Text); holds {
			return nil, sourceWatermarkInExpression(w).At(at)
		}
		summary = "[" + summary + "]"
	}
	bound, err := w.Expr.Bind(r.Fields)
	if err != nil {
		return nil, diag.AsFailure(err).At(at).
			Wrap(diag.ValidationException, "Invalid expression for watermark 'WATERMARK FOR %s AS %s'.", types.Quote(w.Column), summary)
	}
	return bound, nil
}

func (r *resolvedSchema) indexOf(column catalog.Column) int {
	return slices.IndexFunc(r.Columns, func(other catalog.Column) bool { return other.Name == column.Name && other.Range == column.Range })
}

// blames reports whether a failure concerns a column: it lies in its declaration, or in the watermark on it.
func (r *resolvedSchema) blames(failure *diag.Failure, column catalog.Column) bool {
	within := func(outer source.Range) bool { return !outer.IsZero() && outer.Contains(failure.Range.Start) }
	return within(column.Range) || slices.ContainsFunc(r.Watermarks, func(w catalog.Watermark) bool { return w.Column == column.Name && within(w.Range) })
}

// explainComputedInput recognises a failure at the name of another computed column.
func (r *resolvedSchema) explainComputedInput(failure *diag.Failure, column catalog.Column) {
	name := failure.MissingField
	for _, other := range r.Columns {
		if other.Expr != nil && other.Name == name && other.Name != column.Name {
			failure.Explain("computed-column-input", "name", column.Name, "other", name).Fixes = nil
			if other.Expr.Kind == expr.SQL && column.Expr.Kind == expr.SQL {
				inlined := fix.Format("(%s)", fix.Written(other.Expr.Text.Origin()))
				failure.Propose(diag.Say("computed-column-input.inline", "other", name), fix.Replace(failure.Range, inlined))
			}
		}
	}
}

func (r *resolvedSchema) usesSourceWatermark() bool {
	node := r.Watermarks[0].Expr
	if node.Kind == expr.SQL {
		is, _ := sqlbind.FindSourceWatermark(r.ctx.Release, node.Text.Text)
		return is
	}
	return node.IsCall("sourceWatermark") || (node.Kind == expr.Lookup || node.Kind == expr.Call) && strings.EqualFold(node.Name, "SOURCE_WATERMARK")
}
