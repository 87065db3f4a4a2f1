package sqlbind

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/sqldialect"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

const (
	contextException  = "org.apache.calcite.runtime.CalciteContextException"
	parserException   = "org.apache.flink.table.api.SqlParserException"
	codeGenException  = "org.apache.flink.table.planner.codegen.CodeGenException"
	argumentException = "java.lang.IllegalArgumentException"
)

// How many ValidationExceptions Flink puts round an error of its validator.
const (
	inDefinition = 0
	inQuery      = 1
	inInsert     = 2
)

// binder turns one piece of SQL into a logical plan.
type binder struct {
	Call
	text    source.Mapped
	dialect sql.Dialect
	// wrapping is inDefinition, inQuery or inInsert.
	wrapping int
	// commonTables are the WITH items in force, innermost last.
	commonTables []commonTable
	// depth counts the queries round the one being planned.
	depth int
	// deferred holds what each placeholder stands for.
	deferred []any
	// outerReferences counts the columns that subqueries have read outside, and correlations are the joins that serve them.
	outerReferences int
	correlations    []*logical.Correlation
	// inScalar counts the scalar subqueries round the query being planned.
	inScalar int
	// limited holds the SELECT of each LIMIT.
	limited map[*logical.Sort]*selectBinder
	// startLost has messages start each range at line 0, column 0.
	startLost bool
	// lackedCall says that a call could not be typed. StandIn, if set, is the type to take for it, and standInNames holds its aliases.
	lackedCall   bool
	standIn      *types.Type
	standInNames []string
	// reads gathers, for a view, the entries of the catalog that its query reads.
	reads map[catalog.Identifier]*catalog.View
	// hintFailure is the first that a hint has caused.
	hintFailure *diag.Failure
}

func newBinder(call Call, text source.Mapped) *binder {
	origin := text.Origin()
	if !origin.IsZero() && !slices.ContainsFunc(call.Embedded, func(e session.Embedded) bool { return e.Text.Origin() == origin }) {
		call.Embedded = append(call.Embedded, session.Embedded{Text: text, SQL: true})
	}
	return &binder{Call: call, text: text, wrapping: inQuery, limited: map[*logical.Sort]*selectBinder{}, dialect: sqldialect.Of(call.Release)}
}

// locate turns a range of the SQL into one of the program. Text that was computed is blamed on the call.
func (b *binder) locate(r source.Range) source.Range {
	if place := b.text.Locate(r); !r.IsZero() && !place.IsZero() {
		return place
	}
	return b.At
}

// located returns e with its ranges in the program.
func (b *binder) located(e *typed.Expr) *typed.Expr {
	if e == nil {
		return nil
	}
	moved := e.WithArgs(b.allLocated(e.Args)...)
	if !e.Range.IsZero() {
		moved.Range = b.text.Locate(e.Range)
	}
	return moved
}

func (b *binder) allLocated(exprs []*typed.Expr) []*typed.Expr { return mapEach(exprs, b.located) }

func (b *binder) code(r source.Range) string { return r.In(b.text.Text) }

// signBefore returns the place of the last token before an offset that is spelt like sign.
func (b *binder) signBefore(sign string, offset int) source.Range {
	for _, t := range slices.Backward(sql.Tokens(b.text.Text[:offset], b.dialect)) {
		if strings.EqualFold(b.code(t.Range), sign) {
			return t.Range
		}
	}
	return source.Range{}
}

func (b *binder) oneLine(r source.Range) string { return strings.Join(strings.Fields(b.code(r)), " ") }

// over returns a binder of expressions that read a scope.
func (b *binder) over(s *scope) *exprBinder { return &exprBinder{binder: b, scope: s} }

// start words the place where a range begins, as "line 1, column 8".
func (b *binder) start(r source.Range) string {
	if r.IsZero() {
		return "line 0, column 0"
	}
	line, column := sql.Position(b.text.Text, r.Start)
	return fmt.Sprintf("line %d, column %d", line, column)
}

// context words a range as Calcite puts it before an error.
func (b *binder) context(r source.Range) string {
	_, size := utf8.DecodeLastRuneInString(b.code(r))
	last := source.Range{Start: r.End - size, End: r.End}
	if b.startLost {
		r = source.Range{}
	}
	if last.Start > r.Start {
		return "From " + b.start(r) + " to " + b.start(last)
	}
	return "At " + b.start(r)
}

// invalid returns the validator's refusal of a range.
func (b *binder) invalid(r source.Range, format string, args ...any) *diag.Failure {
	return b.placed(diag.Reject(function.SQLValidatorException, format, args...), r)
}

// placed puts the position of a range before the message, and wraps it.
func (b *binder) placed(f *diag.Failure, r source.Range) *diag.Failure {
	return b.wrapped(f.At(b.locate(r)).Wrap(contextException, "%s: %s", b.context(r), f.Message))
}

// wrapped puts round f what Flink puts round anything that is thrown during validation.
func (b *binder) wrapped(f *diag.Failure) *diag.Failure {
	for range b.wrapping {
		f.Wrap(diag.ValidationException, "SQL validation failed. %s", f.Message)
	}
	return f
}

// adopt takes over package function's refusal of a call, whose ranges are still those of the SQL.
func (b *binder) adopt(err error, name string, call source.Range) *diag.Failure {
	f := diag.AsFailure(err).At(call)
	fix.Embed(&f.Note, b.text, b.Release)
	for i := range f.Related {
		f.Related[i].Range = b.locate(f.Related[i].Range)
	}
	// We underline the argument at fault. Flink's message mostly gives the place of the whole call.
	argument := f.Range
	f.Range = b.locate(argument)
	switch {
	case f.Class == diag.ValidationException:
		return b.wrapped(f)
	case f.Class != function.SQLValidatorException:
		return f
	case f.Check == diag.UntypedNull, f.Check == diag.RowField:
		call = argument
	case f.Check == diag.ListTypes:
		call.Start = b.signBefore("(", argument.Start).Start
	case f.Check == diag.OperandTypes && strings.HasSuffix(name, "LIKE") && b.Has(release.LikeLosesItsPlace):
		return b.rewritten().placed(f, call)
	}
	return b.placed(f, call)
}

func (b *binder) unsupported(r source.Range, format string, args ...any) *diag.Failure {
	return diag.Unsupported(format, args...).At(b.locate(r))
}

// didYouMean is the hint that Flink adds for a name in another letter case.
func didYouMean(name string, candidates []string) string {
	for _, candidate := range candidates {
		if strings.EqualFold(candidate, name) {
			return "; did you mean '" + candidate + "'?"
		}
	}
	return ""
}
