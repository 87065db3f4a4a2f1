package sqlbind

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/sqldialect"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/job"
	"tableplay/core/internal/session"
	"tableplay/core/release"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

const (
	contextException  = "org.apache.calcite.runtime.CalciteContextException"
	parserException   = "org.apache.flink.table.api.SqlParserException"
	codeGenException  = "org.apache.flink.table.planner.codegen.CodeGenException"
	argumentException = "java.lang.IllegalArgumentException"
)

// wording is the way in which Flink wraps a validator's error, which depends on the statement.
type wording uint8

const (
	inQuery      wording = iota // once, in a ValidationException
	inInsert                    // twice
	inDefinition                // not at all
)

// planner holds what one piece of SQL needs while it is validated.
type planner struct {
	job     *job.Job
	text    source.Mapped
	at      source.Range // the call that holds the text
	dialect sql.Dialect
	wording wording
	// commonTables are the WITH items in force, innermost last.
	commonTables []commonTable
	// depth counts the queries round the one being planned.
	depth int
	// deferred holds what each placeholder stands for.
	deferred []any
}

func newPlanner(j *job.Job, text source.Mapped, at source.Range) *planner {
	origin := text.Origin()
	if !origin.IsZero() && !slices.ContainsFunc(j.Embedded, func(e session.Embedded) bool { return e.Text.Origin() == origin }) {
		j.Embedded = append(j.Embedded, session.Embedded{Text: text, SQL: true})
	}
	return &planner{job: j, text: text, at: at, dialect: sqldialect.Of(j.Release)}
}

// locate turns a range of the SQL into one of the program. Text that was computed is blamed on the call.
func (p *planner) locate(r source.Range) source.Range {
	if place := p.text.Locate(r); !r.IsZero() && !place.IsZero() {
		return place
	}
	return p.at
}

// located returns e with its ranges in the program.
func (p *planner) located(e *typed.Expr) *typed.Expr {
	if e == nil {
		return nil
	}
	moved := e.WithArgs(p.allLocated(e.Args)...)
	if !e.Range.IsZero() {
		moved.Range = p.text.Locate(e.Range)
	}
	return moved
}

func (p *planner) allLocated(exprs []*typed.Expr) []*typed.Expr {
	var moved []*typed.Expr
	for _, e := range exprs {
		moved = append(moved, p.located(e))
	}
	return moved
}

func (p *planner) code(r source.Range) string { return r.In(p.text.Text) }

// start words the place where a range begins, as "line 1, column 8".
func (p *planner) start(r source.Range) string {
	if r.IsZero() {
		return "line 0, column 0"
	}
	line, column := sql.Position(p.text.Text, r.Start)
	return fmt.Sprintf("line %d, column %d", line, column)
}

// context words a range as Calcite puts it before an error.
func (p *planner) context(r source.Range) string {
	_, size := utf8.DecodeLastRuneInString(p.code(r))
	if last := r.End - size; last > r.Start {
		return "From " + p.start(r) + " to " + p.start(source.Range{Start: last, End: r.End})
	}
	return "At " + p.start(r)
}

// invalid returns the validator's refusal of a range.
func (p *planner) invalid(r source.Range, format string, args ...any) *diag.Failure {
	return p.placed(diag.Reject(function.SQLValidatorException, format, args...), r)
}

func (p *planner) placed(f *diag.Failure, r source.Range) *diag.Failure {
	f.Range = p.locate(r)
	return p.wrapped(f.Wrap(contextException, "%s: %s", p.context(r), f.Message))
}

// wrapped puts round f what Flink puts round anything that is thrown during validation.
func (p *planner) wrapped(f *diag.Failure) *diag.Failure {
	switch p.wording {
	case inDefinition:
		return f
	case inInsert:
		f.Wrap(diag.ValidationException, "SQL validation failed. %s", f.Message)
	case inQuery:
	}
	return f.Wrap(diag.ValidationException, "SQL validation failed. %s", f.Message)
}

// adopt takes over an error of package function, whose ranges are those that it was given.
func (p *planner) adopt(err error, call source.Range) *diag.Failure {
	f := diag.AsFailure(err).At(call)
	fix.Embed(&f.Note, p.text, p.job.Release)
	for i := range f.Related {
		f.Related[i].Range = p.locate(f.Related[i].Range)
	}
	if f.Class == function.SQLValidatorException {
		// Our underline may be narrower than the place that Flink reports, which is mostly the call.
		narrow := f.Range
		if strings.HasPrefix(f.Message, "Illegal use of") || strings.HasPrefix(f.Message, "Unknown field") {
			call = narrow
		} else if strings.HasPrefix(f.Message, "Values in expression list") {
			call.Start = strings.LastIndexByte(p.text.Text[:narrow.Start], '(')
		}
		if p.job.Has(release.LikeLosesItsPlace) && strings.Contains(f.Message, "LIKE' to arguments") { // it loses the operator's place
			last := source.Range{Start: call.End - 1, End: call.End}
			f.Range = p.locate(narrow)
			return p.wrapped(f.Wrap(contextException, "From line 0, column 0 to %s: %s", p.start(last), f.Message))
		}
		p.placed(f, call).Range = p.locate(narrow)
		return f
	}
	if f.Range = p.locate(f.Range); f.Class != diag.ValidationException {
		return f
	}
	return p.wrapped(f)
}

func (p *planner) unsupported(r source.Range, format string, args ...any) *diag.Failure {
	return diag.Unsupported(format, args...).At(p.locate(r))
}

// fix offers edits of the SQL, if all that they touch is written in the program.
func (p *planner) fix(f *diag.Failure, title diag.Text, edits ...source.Edit) *diag.Failure {
	return f.WithFix(title, p.edits(edits)...)
}

func (p *planner) edits(edits []source.Edit) []source.Edit {
	var moved []source.Edit
	for _, edit := range edits {
		place := p.text.Locate(edit.Range)
		if edit.Range.Start == edit.Range.End && edit.Range.Start > 0 { // keep an insertion in the literal before it
			before := p.text.Locate(source.Range{Start: edit.Range.Start - 1, End: edit.Range.Start})
			if !before.IsZero() {
				place = source.Range{Start: before.End, End: before.End}
			}
		}
		if place.IsZero() || !p.text.Slice(edit.Range.Start, edit.Range.End).IsWritten() {
			return nil
		}
		moved = append(moved, source.Replace(place, edit.Text))
	}
	return moved
}

// suggest offers to replace a name by another.
func (p *planner) suggest(f *diag.Failure, r source.Range, name string) *diag.Failure {
	if name == "" {
		return f
	}
	return p.replace(f, r, p.dialect.Quote(name))
}

func (p *planner) replace(f *diag.Failure, r source.Range, code string) *diag.Failure {
	return p.fix(f, diag.Say("sql.write", "code", code), source.Replace(r, code))
}

// surround offers to put text before and after a range.
func (p *planner) surround(f *diag.Failure, r source.Range, before, after string) *diag.Failure {
	return p.fix(f, diag.Say("sql.write", "code", before+p.code(r)+after), source.Insert(r.Start, before), source.Insert(r.End, after))
}

// inOtherCase returns the candidate that differs from name only in letter case, or "".
func inOtherCase(name string, candidates []string) string {
	for _, candidate := range candidates {
		if strings.EqualFold(candidate, name) {
			return candidate
		}
	}
	return ""
}

// didYouMean is the hint that Flink adds for a name in another letter case.
func didYouMean(name string, candidates []string) string {
	if other := inOtherCase(name, candidates); other != "" {
		return "; did you mean '" + other + "'?"
	}
	return ""
}
