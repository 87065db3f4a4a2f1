// Package streambind turns streams into tables and tables into streams, as StreamTableEnvironment does,
// and keeps a trace of each decision.
//
// There are two ways in: [FromFields] maps by a field list, and [FromDataStream] derives the columns and amends them by
// a [Schema]. The ways out are [ToStream] and [Collect]. The files named for errors, warnings, notes and fixes hold
// the wording of Flink's refusals, our explanations and their fixes.
package streambind

import "tableplay/grammar/source"

// Call is the place of a conversion in the program, for its trace and its fixes.
type Call struct {
	// Name is the method's.
	Name string
	// Range runs from the method's name to the closing bracket.
	Range, NameRange source.Range
	// Args are the ranges of all the arguments.
	Args []source.Range
	// Stream is the argument that is the stream's variable, if one is.
	Stream source.Range
	// OnTable says that the table to convert is the receiver. ScalaTypes says that tuples and the names of types are Scala's.
	OnTable, ScalaTypes bool
	// Table is the variable or view that gets the table, if any.
	Table string
}
