// Package guess supplies what a request leaves unsaid: the language, the release, what an undeclared variable is, and
// drafts of the classes that are declared in other files. Every guess is shown in the answer.
//
// It reads tokens, syntax trees and what a run observes, so comments and layout cannot change a guess.
// Start reading at [Language], [Clues.Release] and [Clues.DraftClasses].
package guess

import (
	"tableplay/core/internal/data/typeinfo"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// Clues are what a program's syntax and its runs show of the things that it does not declare.
type Clues struct {
	// Roles holds what the uses of each variable show it to be.
	Roles map[string]Role
	// Called holds the names of the methods that are called.
	Called map[string]bool
	// Labels holds, by stream variable, the names of its table's columns in the order of its fields. One that is not known is "".
	Labels map[string][]string
	// FieldLists holds, by stream variable, the items of the first list that makes it a table: each one's name, then its aliases.
	FieldLists map[string][][]string

	file    *jvm.File
	outline *source.Outline
	// columns holds, by stream variable, the names in the field list with which it becomes a table.
	columns map[string][]string
	// rowFields holds, by stream variable, the drafted fields of its rows.
	rowFields map[string][]string
	// classes holds what runs show of the classes that nobody declares, by simple name.
	classes map[string]*uses
}

// Columns returns the names that the program or a draft gives to the fields of a stream variable, in order.
func (k *Clues) Columns(variable string) []string {
	if drafted := k.rowFields[variable]; len(drafted) > 0 {
		return drafted
	}
	return k.columns[variable]
}

// ColumnType returns the likeliest type of a column, by its uses and then by its name.
func (k *Clues) ColumnType(name string) *typeinfo.Type { return guessType(name, k.outline.Text()) }

// ForgetRuns drops what was observed in runs, before the program is tried on another release.
func (k *Clues) ForgetRuns() { clear(k.classes) }
