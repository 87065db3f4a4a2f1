// Package streambind turns streams into tables and tables into streams, as StreamTableEnvironment does,
// and keeps a trace of each decision.
//
// There are two ways in: [FromFields] maps by a field list, and [FromDataStream] derives the columns and amends them by
// a [Schema]. The ways out are [ToStream] and [Collect]. The files named for errors, warnings, notes and edits hold
// the wording of Flink's refusals, our explanations and their fixes.
package streambind

import "tableplay/grammar/source"

// Call is the place of a conversion in the program, for its trace and its fixes.
type Call struct {
	// Range runs from the method's name to the closing bracket.
	Range, NameRange source.Range
	// Args are the ranges of all the arguments.
	Args []source.Range
	// Table is the variable or view that gets the table, if any.
	Table string
}

// closing returns the place of the call's closing bracket.
func (c Call) closing() source.Range { return source.Range{Start: c.Range.End - 1, End: c.Range.End} }
