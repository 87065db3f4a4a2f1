package job

import (
	"slices"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/logical"
	"tableplay/grammar/source"
)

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
	// PrintSchema is what printSchema() prints, where that is more than the columns.
	PrintSchema string
	// usedAt orders the uses.
	usedAt int
}

// AddTable records a table that has a name or a use. A node is recorded once for each name; without a name, only
// if it is not there yet. It returns the record.
func (j *Job) AddTable(name string, node logical.Node, at source.Range) *Table {
	_ = j.Search(len(j.tablesOf[node]))
	for _, known := range slices.Backward(j.tablesOf[node]) {
		if name == "" || known.Name == "" || known.Name == name {
			if name != "" {
				known.Name = name
			}
			return known
		}
	}
	table := &Table{Name: name, Node: node, Range: at}
	j.Tables, j.tablesOf[node] = append(j.Tables, table), append(j.tablesOf[node], table)
	return table
}

// AddBlocked records a table that could not be built. Use is the call that would print, convert or insert it, or "".
func (j *Job) AddBlocked(name, use string, failure *diag.Failure, at source.Range) {
	j.Fail(failure)
	_ = j.Search(len(j.Tables))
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
func (j *Job) AddSink(use string, table logical.Node, sink *logical.Sink) {
	used := j.AddTable("", table, sink.Range)
	used.Sink = sink
	j.markUsed(used, use)
}

func (j *Job) markUsed(table *Table, use string) {
	j.uses++
	table.Use, table.usedAt = use, j.uses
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
