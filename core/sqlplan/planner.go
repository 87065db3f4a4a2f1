package sqlplan

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"tableplay/core/diag"
	"tableplay/core/function"
	"tableplay/core/job"
	"tableplay/core/plan"
	"tableplay/core/typed"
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
	if !origin.IsZero() && !slices.ContainsFunc(j.Embedded, func(e job.Embedded) bool { return e.Text.Origin() == origin }) {
		j.Embedded = append(j.Embedded, job.Embedded{Text: text, SQL: true})
	}
	return &planner{job: j, text: text, at: at, dialect: sql.Dialect(j.Release.String())}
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
	fixes := f.Fixes
	f.Fixes = nil
	for _, fix := range fixes {
		p.fix(f, fix.Title, fix.Edits...)
	}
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
		if p.dialect == sql.Flink111 && strings.Contains(f.Message, "LIKE' to arguments") { // it loses the operator's place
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

// base starts a node, whose columns need names of their own.
func (p *planner) base(label string, r source.Range, columns []types.Field, inputs ...plan.Node) plan.Base {
	return plan.Base{Columns: uniquified(columns), Inputs: inputs, Label: label, Range: p.locate(r)}
}

func (p *planner) project(input plan.Node, label string, r source.Range, names []string, exprs []*typed.Expr) plan.Node {
	columns := make([]types.Field, len(exprs))
	for i, e := range exprs {
		columns[i] = types.Field{Name: "$f" + strconv.Itoa(i), Type: e.Type}
		if i < len(names) {
			columns[i].Name = names[i]
		} else if e.Kind == typed.Column {
			columns[i].Name = e.Name
		}
	}
	return &plan.Project{Base: p.base(label, r, columns, input), Exprs: p.allLocated(exprs)}
}

func (p *planner) filter(input plan.Node, label string, r source.Range, conditions []*typed.Expr) plan.Node {
	if len(conditions) == 0 {
		return input
	}
	return &plan.Filter{Base: p.base(label, r, columnsOf(input), input), Condition: p.located(p.and(conditions))}
}

// withColumns returns the positions of exprs in a node's row, which it widens by those that are not plain columns.
func (p *planner) withColumns(node plan.Node, label string, r source.Range, exprs ...*typed.Expr) (plan.Node, []int) {
	all := references(columnsOf(node))
	positions := make([]int, len(exprs))
	for i, e := range exprs {
		if positions[i] = e.Index; e.Kind != typed.Column {
			positions[i] = intern(&all, e)
		}
	}
	if len(all) > len(columnsOf(node)) {
		node = p.project(node, label, r, nil, all)
	}
	return node, positions
}

func columnsOf(node plan.Node) []types.Field { return node.Info().Columns }

func references(columns []types.Field) []*typed.Expr {
	refs := make([]*typed.Expr, len(columns))
	for i := range columns {
		refs[i] = typed.NewColumn(columns, i, source.Range{})
	}
	return refs
}

// uniquified numbers repeated names as Calcite does: id, id0, id1.
func uniquified(columns []types.Field) []types.Field {
	unique := slices.Clone(columns)
	taken := make(nameSet, len(columns))
	for i := range unique {
		unique[i].Name = taken.claim(unique[i].Name)
	}
	return unique
}

// nameSet holds, for each name in use, the next number to try after it.
type nameSet map[string]int

func (s nameSet) claim(name string) string {
	free := name
	for _, taken := s[free]; taken; _, taken = s[free] {
		free = name + strconv.Itoa(s[name])
		s[name]++
	}
	s[free] = 0
	return free
}

// declared returns a type as a table's schema shows it, which keeps no interval's units and no time's fraction.
func declared(t *types.Type) *types.Type {
	switch {
	case t.Root == types.IntervalDayTime && t.Resolution+strconv.Itoa(t.Scale) != "SECOND3":
		return types.Millis().WithNotNull(t.NotNull)
	case t.Root == types.IntervalYearMonth && t.Resolution != "MONTH":
		return types.Months().WithNotNull(t.NotNull)
	case t.Root == types.Time && t.Precision != 0:
		return types.Of(types.Time).WithNotNull(t.NotNull)
	}
	return t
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

// noPlan is the refusal of a query that the optimizer cannot turn into operators. Flink goes on with a dump of its plan.
func (p *planner) noPlan(r source.Range, reason string) *diag.Failure {
	prefix := "Sql optimization: "
	if p.dialect == sql.Flink111 {
		prefix = ""
	}
	return diag.Table("%sCannot generate a valid execution plan for the given query: \n\n%s", prefix, reason).
		During(diag.Plan).At(p.locate(r))
}
