// Package mapping turns streams into tables and tables into streams, as StreamTableEnvironment does,
// and keeps a trace of each decision.
package mapping

import "tableplay/grammar/source"

// Call is the place of a conversion in the program, for its trace and its fixes.
type Call struct {
	// Range runs from the method's name to the closing bracket.
	Range, NameRange source.Range
	// Args are the ranges of all the arguments.
	Args []source.Range
	// Table is the variable or view that gets the table, if any.
	Table string
	// Declared is the declared type of the variable that the call's result is assigned to, if any.
	Declared source.Range
}

// closing returns the place of the call's closing bracket.
func (c Call) closing() source.Range { return source.Range{Start: c.Range.End - 1, End: c.Range.End} }
