package job

import (
	"regexp"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/diag"
	"tableplay/core/plan"
	"tableplay/core/typed"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Table is a table that the user can pick: one that is held in a variable, registered, printed, converted or inserted.
type Table struct {
	// Name is its variable, view or sink. It may be empty.
	Name  string
	Range source.Range
	// Node is nil if Blocked is set.
	Node    plan.Node
	Blocked *diag.Failure
	// Sink is its last use, if it has one, and Use that call's name.
	Sink *plan.Sink
	Use  string
	// PrintSchema is what printSchema() prints, where that is more than the columns.
	PrintSchema string
	// usedAt orders the uses.
	usedAt int
}

// AddTable records a table that has a name or a use. A node is recorded once for each name; without a name, only
// if it is not there yet. It returns the record.
func (j *Job) AddTable(name string, node plan.Node, at source.Range) *Table {
	for _, known := range slices.Backward(j.Tables) {
		if known.Node == node && (name == "" || known.Name == "" || known.Name == name) {
			if name != "" {
				known.Name = name
			}
			return known
		}
	}
	j.Tables = append(j.Tables, &Table{Name: name, Node: node, Range: at})
	return j.Tables[len(j.Tables)-1]
}

// AddBlocked records a table that could not be built. Use is the call that would print, convert or insert it, or "".
func (j *Job) AddBlocked(name, use string, failure *diag.Failure, at source.Range) {
	j.Fail(failure)
	table := &Table{Name: name, Blocked: failure, Range: at}
	if i := slices.IndexFunc(j.Tables, func(t *Table) bool { return t.Blocked == failure && (name == "" || t.Name == name) }); i >= 0 {
		table = j.Tables[i]
	} else {
		j.Tables = append(j.Tables, table)
	}
	if use != "" {
		j.markUsed(table, use)
	}
}

// AddSink records that a table is printed, converted or inserted by the call named use. Table is the user's table,
// which sink.Input may have casts on top of.
func (j *Job) AddSink(use string, table plan.Node, sink *plan.Sink) {
	used := j.AddTable("", table, sink.Range)
	used.Sink = sink
	j.markUsed(used, use)
}

func (j *Job) markUsed(table *Table, use string) {
	for _, other := range j.Tables {
		table.usedAt = max(table.usedAt, other.usedAt)
	}
	table.Use = use
	table.usedAt++
}

// Result returns the table that an answer describes by default: result, else the last used, else the last built.
// Among those of tests, one that is blocked comes last.
func (j *Job) Result() *Table {
	var best *Table
	for _, table := range slices.Backward(j.Tables) {
		if j.HasTests && table.Blocked != nil {
			continue
		}
		if table.Name == "result" {
			return table
		}
		if best == nil || table.usedAt > best.usedAt {
			best = table
		}
	}
	if best == nil && len(j.Tables) > 0 {
		return j.Tables[len(j.Tables)-1]
	}
	return best
}

// View is a name in the catalog: a view, or a table with a connector.
type View struct {
	Name  string
	Range source.Range
	// Read returns its rows. A connector's table becomes a sample stream only when it is first read.
	Read func() (plan.Node, error)
	// Definition is the declaration of a connector's table, which its maker understands.
	Definition any
	Temporary  bool
}

// View returns the catalog's latest entry of that name, or nil.
func (j *Job) View(name string) *View {
	for _, view := range slices.Backward(j.Views) {
		if view.Name == name {
			return view
		}
	}
	return nil
}

// Mapping is the trace of a conversion, with the table that it gave, if any.
type Mapping struct {
	api.Mapping
	Node plan.Node
	// PrintSchema is what printSchema() prints for the table, where that is more than its columns.
	PrintSchema string
}

// Print is something that the job prints. One of its parts is set.
type Print struct {
	Text string
	// Sink is a table's execute().print(), or an insert into the print connector, whose lines start with Label.
	Sink  *plan.Sink
	Label string
	// Stream is a stream's print(). Format gives an element's whole line, without the newline.
	Stream *plan.Stream
	Format func(plan.Element) (string, error)
}

// Scope is a part of the program in which columns can be named. It is recorded even if what stands there fails.
type Scope struct {
	Range   source.Range
	Columns []types.Field
	// Exprs are the expressions that were resolved there.
	Exprs []*typed.Expr
}

// Embedded is a string that holds expressions or SQL.
type Embedded struct {
	Text source.Mapped
	SQL  bool
}

// WarnIfDiscarded is for a statement that only builds a table. If it starts from a variable that is used again later,
// it was probably meant to change that variable's table.
func (j *Job) WarnIfDiscarded(statement source.Range) {
	variable, _, _ := strings.Cut(j.Code(statement), ".")
	variable = strings.TrimSpace(variable)
	if !slices.ContainsFunc(j.Tables, func(t *Table) bool { return t.Name == variable && variable != "" }) ||
		!regexp.MustCompile(`\b`+regexp.QuoteMeta(variable)+`\b`).MatchString(j.Text[statement.End:]) {
		return
	}
	note := diag.Warn(statement, "discarded-table", "variable", variable)
	if j.Language == api.Java && !strings.Contains(j.Text, "final Table "+variable) {
		note.WithFix(diag.Say("discarded-table.keep", "variable", variable), source.Insert(statement.Start, variable+" = "))
	}
	j.Note(note)
}
