package catalog

import (
	"slices"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/plan/logical"
	"tableplay/grammar/source"
)

// Results are the tables and prints of a program, among which an answer picks.
type Results struct {
	Tables []*Table
	Prints []Print
	// Submissions are in the order in which the program makes them.
	Submissions []*Submission
	Reads       []*TableRead
	// Answer, if set, is the table that an answer describes by default.
	Answer *Table
	// HasTests says that the tables are those of several test methods, which do not depend on each other.
	HasTests bool

	budget   *limit.Budget
	log      *diag.Log
	tablesOf map[logical.Node][]*Table
	// uses counts the uses of tables.
	uses int
}

// NewResults returns the results of a program that has not run yet.
func NewResults(budget *limit.Budget, log *diag.Log) *Results {
	return &Results{budget: budget, log: log, tablesOf: map[logical.Node][]*Table{}}
}

// Print is something that the job prints. One of its parts is set.
type Print struct {
	Text string
	// Sink is a table's execute().print(), or an insert into the print connector, whose lines start with Label.
	Sink  *logical.Sink
	Label string
	// Stream is a stream's print(). Format gives an element's whole line, without the newline.
	Stream *logical.Stream
	Format func(logical.Element) (string, error)
}

// Table is a table that the user can pick: one that is held in a variable, registered, printed, converted or inserted.
type Table struct {
	// Name is its variable, view or sink. It may be empty.
	Name  string
	Range source.Range
	// Node is nil if Blocked is set.
	Node    logical.Node
	Blocked *diag.Failure
	// Sink is its last use, if it has one, and Use that call's name.
	Sink *logical.Sink
	Use  string
	// usedAt orders the uses.
	usedAt int
}

// AddTable records a table that has a name or a use. A node is recorded once for each name; without a name, only
// if it is not there yet. It returns the record.
func (r *Results) AddTable(name string, node logical.Node, at source.Range) *Table {
	_ = r.budget.Search(len(r.tablesOf[node]))
	for _, known := range slices.Backward(r.tablesOf[node]) {
		if name == "" || known.Name == "" || known.Name == name {
			if name != "" {
				known.Name = name
			}
			return known
		}
	}
	table := &Table{Name: name, Node: node, Range: at}
	r.Tables, r.tablesOf[node] = append(r.Tables, table), append(r.tablesOf[node], table)
	return table
}

// AddBlocked records a table that could not be built. Use is the call that would print, convert or insert it, or "".
func (r *Results) AddBlocked(name, use string, failure *diag.Failure, at source.Range) *Table {
	r.log.Fail(failure)
	_ = r.budget.Search(len(r.Tables))
	table := &Table{Name: name, Blocked: failure, Range: at}
	if i := slices.IndexFunc(r.Tables, func(t *Table) bool { return t.Blocked == failure && (name == "" || t.Name == name) }); i >= 0 {
		table = r.Tables[i]
	} else {
		r.Tables = append(r.Tables, table)
	}
	if use != "" {
		r.markUsed(table, use)
	}
	return table
}

// AddSink records that a table is printed, converted or inserted by the call named use. Table is the user's table,
// which sink.Input may have casts on top of.
func (r *Results) AddSink(use string, table logical.Node, sink *logical.Sink) *Table {
	used := r.AddTable("", table, sink.Range)
	used.Sink = sink
	r.markUsed(used, use)
	return used
}

func (r *Results) markUsed(table *Table, use string) {
	r.uses++
	table.Use, table.usedAt = use, r.uses
}

// Result returns the table that an answer describes by default: result, else the last used, else the last built.
// Among those of tests, one that is blocked comes last.
func (r *Results) Result() *Table {
	if r.Answer != nil {
		return r.Answer
	}
	var best *Table
	for _, table := range slices.Backward(r.Tables) {
		if r.HasTests && table.Blocked != nil {
			continue
		}
		if table.Name == "result" {
			return table
		}
		if best == nil || table.usedAt > best.usedAt {
			best = table
		}
	}
	if best == nil && len(r.Tables) > 0 {
		return r.Tables[len(r.Tables)-1]
	}
	return best
}
