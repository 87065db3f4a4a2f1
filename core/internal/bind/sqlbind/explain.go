package sqlbind

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/bind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/explain"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rules"
	"tableplay/core/internal/session/option"
	"tableplay/core/release"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// QuerySink stands for the consumer of a query that is only explained. Flink then plans for as few changes as it can.
func QuerySink(query logical.Node, at source.Range) *logical.Sink {
	return &logical.Sink{Kind: logical.Collect, Input: query, Accepts: logical.Upsert, Range: at}
}

// Explanation is the text of EXPLAIN for the jobs of some sinks. Details are names such as CHANGELOG_MODE.
func Explanation(ctx *bind.Context, details []string, sinks ...*logical.Sink) (string, error) {
	var plans []string
	for _, sink := range sinks {
		pipeline, err := rules.Plan(ctx.Session, ctx.Log, sink)
		if err != nil {
			return "", diag.AsFailure(err).During(diag.Build)
		}
		if ctx.InBatch() {
			return "", diag.Unsupported("EXPLAIN in batch mode").At(sink.Range)
		}
		if ctx.Enabled(option.SplitDistinct) && hasDistinctCall(pipeline.Root) {
			return "", diag.Unsupported("EXPLAIN with '%s'", option.SplitDistinct).At(sink.Range)
		}
		plans = append(plans, explain.Plan(ctx.Session, pipeline, slices.Contains(details, "CHANGELOG_MODE")))
	}
	leftOut := "(" + ctx.Say("table-setup.section-left-out") + ")\n"
	headings := []string{"Optimized Physical Plan", "Optimized Execution Plan"}
	var remarks []string
	if !ctx.Has(release.PhysicalPlanSection) {
		headings = []string{"Optimized Logical Plan", "Physical Execution Plan"}
		remarks = append(remarks, ctx.Say("table-setup.later-layout"))
	}
	for _, detail := range details {
		if detail != "CHANGELOG_MODE" {
			remarks = append(remarks, ctx.Say("table-setup.detail-left-out", "detail", detail))
		}
	}
	text := "== Abstract Syntax Tree ==\n" + leftOut + "\n== " + headings[0] + " ==\n" + strings.Join(plans, "\n") + "\n== " + headings[1] + " ==\n" + leftOut
	for _, remark := range remarks {
		text += "(" + remark + ")\n"
	}
	return text, nil
}

func hasDistinctCall(n *physical.Node) bool {
	return slices.ContainsFunc(n.Calls(), func(call physical.Call) bool { return call.Distinct }) || slices.ContainsFunc(n.Inputs, hasDistinctCall)
}

// Rehearsal returns a context that keeps no insert, print or table of the statements that are bound in it.
func Rehearsal(ctx *bind.Context) *bind.Context {
	scratch := *ctx
	scratch.Results = catalog.NewResults(ctx.Budget, ctx.Log)
	return &scratch
}

// SinksOf returns the sinks of some inserts, or the failure of the first that has none.
func SinksOf(inserts []*catalog.Submission) (sinks []*logical.Sink, err error) {
	for _, insert := range inserts {
		if insert.Sink == nil {
			return nil, cmp.Or(insert.Failure, diag.Unsupported("the plan of this insert"))
		}
		sinks = append(sinks, insert.Sink)
	}
	return sinks, nil
}

// Explain is explainSql.
func Explain(call Call, text source.Mapped, details []string) (explanation string, err error) {
	b := newBinder(call, text)
	_, err = b.guarded(func(s *sql.Statement) (_ logical.Node, err error) {
		if s.Query == nil && s.Insert == nil && s.Inserts == nil {
			return nil, b.unsupported(s.Range(), "%s of %s", call.Method, s.Kind())
		}
		explanation, err = b.explanation(s, details)
		return nil, err
	})
	return explanation, err
}

// explain gives EXPLAIN's one row.
func (b *binder) explain(e *sql.Explain) (logical.Node, error) {
	inside := &sql.Statement{Create: e.Create, Query: e.Query, Inserts: e.Insert}
	if e.Insert != nil && len(e.Insert.Inserts[0].Tokens) == len(e.Insert.Tokens) {
		inside = &sql.Statement{Insert: e.Insert.Inserts[0]}
	}
	if e.Query != nil && b.Has(release.CatalogStatements) {
		b.wrapping = inInsert
	}
	text, err := b.explanation(inside, mapEach(e.Details, strings.ToUpper))
	if err != nil {
		return nil, err
	}
	columns := textColumns("result")
	row := []*typed.Expr{typed.NewLiteral(value.String(text), columns[0].Type, source.Range{})}
	base := logical.Base{Columns: columns, Label: "EXPLAIN", Range: b.At, Clause: true}
	return &logical.Values{Base: base, Rows: [][]*typed.Expr{row}, Listing: true}, nil
}

// explanation validates and plans a statement, and keeps nothing of it.
func (b *binder) explanation(s *sql.Statement, details []string) (string, error) {
	inner := *b
	inner.Context = Rehearsal(b.Context)
	if s.Query != nil {
		query, err := inner.topQuery(s.Query)
		if err != nil {
			return "", err
		}
		return Explanation(b.Context, details, QuerySink(query, b.At))
	}
	if s.Create != nil {
		scratch := *b.Catalog
		scratch.Views = slices.Clone(scratch.Views)
		inner.Catalog = &scratch
	}
	if err := inner.model(s); err != nil {
		return "", err
	}
	sinks, err := SinksOf(inner.Submissions)
	if err != nil {
		return "", err
	}
	if len(sinks) == 0 {
		return "", diag.Unsupported("the plan of this statement").At(b.At)
	}
	return Explanation(b.Context, details, sinks...)
}
