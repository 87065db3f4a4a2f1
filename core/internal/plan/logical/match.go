package logical

import (
	"tableplay/core/internal/expr/typed"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Match is MATCH_RECOGNIZE. Its columns are the partition keys, then the measures.
type Match struct {
	Base
	Partition []int
	Order     []SortKey
	// OrderRange is the first sort key.
	OrderRange source.Range
	Pattern    *Pattern
	// Conditions holds the definition of each variable that has one.
	Conditions map[string]*Formula
	Measures   []*Formula
	Skip       Skip
	// Within is the literal that bounds a match's duration, or nil.
	Within *typed.Expr
	// AllRows is where ALL ROWS PER MATCH stands, if it does.
	AllRows source.Range
	// Clashing lists the measures that have the name of a partition key.
	Clashing []*Formula
}

// PatternKind is a form of pattern.
type PatternKind uint8

// The forms. Flink runs only sequences of variables, each with a quantifier or none.
const (
	PatternVariable PatternKind = iota
	PatternSequence
	PatternRepetition
	PatternChoice
	PatternExclusion
	PatternPermutation
)

// Pattern is a regular expression over variables.
type Pattern struct {
	Kind     PatternKind
	Variable string
	Parts    []*Pattern
	// Least and Most bound a repetition. Either is -1 if it is not written.
	Least, Most int
	Reluctant   bool
	Range       source.Range
}

// SkipKind says where the search goes on after a match.
type SkipKind uint8

// The strategies of AFTER MATCH SKIP.
const (
	SkipToNextRow SkipKind = iota
	SkipPastLastRow
	SkipToFirst
	SkipToLast
)

// Skip is AFTER MATCH SKIP.
type Skip struct {
	Kind     SkipKind
	Variable string
	Range    source.Range
}

// Formula is a condition or a measure. The columns of Value are the Readings.
type Formula struct {
	Name     string
	Value    *typed.Expr
	Readings []Reading
	// Range is the expression, and NameRange a measure's name.
	Range, NameRange source.Range
}

// ReadingKind is a way to get a value from the rows of a match.
type ReadingKind uint8

// The kinds of reading. Flink validates those from ReadNeighbour on, and cannot plan them.
const (
	ReadLast ReadingKind = iota
	ReadFirst
	ReadAggregate
	ReadRowtime
	ReadProctime
	// ReadNeighbour is PREV or NEXT.
	ReadNeighbour
	// ReadUnplanned is a call that Flink generates no code for, such as CLASSIFIER(). Signature is how it prints that.
	ReadUnplanned
)

// AnyVariable stands for all the rows of a match, which a column without a variable reads.
const AnyVariable = "*"

// Reading is one value that a formula takes from the rows of a variable.
type Reading struct {
	Kind ReadingKind
	// Variable is empty for an aggregate that reads no column.
	Variable string
	// Value is the input's column, in the row that lies Offset rows from the variable's first or last.
	Value  *typed.Expr
	Offset int
	// Navigates says that FIRST or LAST is written out.
	Navigates bool
	Call      AggregateCall
	Signature string
	// Column is the one that PREV or NEXT names, if its argument is no more than that.
	Column string
	Type   *types.Type
	Range  source.Range
}
