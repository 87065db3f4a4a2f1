package sqlbind

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/types"
	"tableplay/grammar/sql"
)

// A call that tableplay cannot type would stop the binding of its statement. The statement is then bound again with a
// value of one type after another in the call's place, to look for mistakes that no type could cause or cure.

// callOrStandIn binds a call, or while a mistake is looked for, what stands in for it.
func (b *exprBinder) callOrStandIn(e *sql.Expr) (*typed.Expr, error) {
	bound, err := b.call(e)
	if err == nil || diag.AsFailure(err).Verdict != diag.NotSupported {
		return bound, err
	}
	b.lackedCall = true
	if b.standIn == nil {
		return nil, err
	}
	w := b.words()
	after := slices.IndexFunc(w.tokens, func(t sql.Token) bool { return t.Range.Start >= e.Range.End })
	if w.is(after, "AS") {
		after++
	}
	if after >= 0 {
		b.standInNames = append(b.standInNames, w.path(after)...)
	}
	b.Budget.Spend(len(b.text.Text))
	// The arguments of anything else may be symbols or tables.
	if b.Function(e.Path.Last().Text) != nil {
		for _, arg := range e.Args {
			if _, err := b.bind(arg); err != nil && diag.AsFailure(err).Because(diag.WrongName) {
				return nil, err
			}
		}
	}
	return nullOf(b.standIn), nil
}

// queryOf returns the one query of a statement, if it has one, with the wrapping of its errors.
func queryOf(s *sql.Statement) (*sql.Query, int) {
	switch {
	case s.Insert != nil:
		return s.Insert.Query, inInsert
	case s.Create != nil && s.Create.View != nil:
		return s.Create.View.Query, inDefinition
	case s.Create != nil && s.Create.Table != nil:
		return s.Create.Table.Query, inQuery
	}
	return s.Query, inQuery
}

// mistakeBehind returns Flink's refusal of a query, or of its insert, for something other than the call that we lack.
// If there is none it returns that gap.
func (b *binder) mistakeBehind(query *sql.Query, insert *sql.Insert, wrapping int, gap *diag.Failure) *diag.Failure {
	for _, standIn := range []*types.Type{types.String(), types.Of(types.BigInt), types.Of(types.Boolean), types.Sized(types.Timestamp, 3)} {
		if query == nil || b.Budget.Parsing(b.text.Text) != nil {
			break
		}
		probe := newBinder(b.Call, b.text)
		probe.Context, probe.standIn, probe.wrapping = new(*b.Context), standIn, wrapping
		probe.Log = &diag.Log{}
		t, err := probe.orderedQuery(query, nil, true)
		mistake := diag.AsFailure(err)
		if mistake == nil {
			mistake = b.wrongWidth(insert, t)
		} else if !mistake.Because(diag.WrongName) || probe.namesFieldOfStandIn(mistake) {
			continue
		}
		if mistake == nil {
			break
		}
		b.Fail(gap)
		return mistake
	}
	return gap
}

// namesFieldOfStandIn reports whether a failure may come of a call that really gives a row.
func (b *binder) namesFieldOfStandIn(failure *diag.Failure) bool {
	w := b.words()
	for i, token := range w.tokens {
		if w.is(i+1, ".") && failure.Range.Contains(b.locate(token.Range).Start) &&
			(w.is(i, ")", "]") || slices.Contains(b.standInNames, strings.Trim(b.code(token.Range), "`"))) {
			return true
		}
	}
	return failure.Check == diag.RowField
}

// wrongWidth returns the refusal of an insert, if there is one, whose query has too many columns or too few.
func (b *binder) wrongWidth(insert *sql.Insert, query *table) *diag.Failure {
	if insert == nil || len(insert.Columns)+len(insert.Partition) > 0 {
		return nil
	}
	view := b.LookUp(b.identify(insert.Table))
	if view == nil || view.Definition == nil || len(view.Definition.Written()) == len(query.fields) {
		return nil
	}
	f := checkSinkColumns(b.Context, view.Definition, query.fields, view.Definition.Written())
	// The rest lists the query's types, of which one is not known.
	f.Message, _, _ = strings.Cut(f.Message, "\nQuery schema")
	return f.At(b.locate(insert.Query.Range()))
}
