package logical

import (
	"tableplay/core/internal/data/value"
	"tableplay/grammar/source"
)

// ChangelogFunction is TO_CHANGELOG, which makes a row of each change, or FROM_CHANGELOG, which makes a change of each row.
type ChangelogFunction struct {
	Base
	// ToRows marks TO_CHANGELOG, whose first column is the code. Otherwise CodeColumn is the input's column that holds it.
	ToRows     bool
	CodeColumn int
	Codes      []OpCode
	// Invocation is the call as Flink's plans print it.
	Invocation string
}

// OpCode is the text that stands for a row kind.
type OpCode struct {
	Text string
	Kind value.RowKind
}

// InputColumn returns the position in the input of one of the result's columns, or -1 for the code.
func (f *ChangelogFunction) InputColumn(i int) int {
	switch {
	case f.ToRows:
		return i - 1
	case i >= f.CodeColumn:
		return i + 1
	}
	return i
}

// ConflictStrategy is what an upsert sink does when several of the query's rows have one of its keys.
// It is the word that follows ON CONFLICT DO, and empty where there is no such clause.
type ConflictStrategy string

// The strategies.
const (
	KeepLatest     ConflictStrategy = "DEDUPLICATE"
	KeepFirst      ConflictStrategy = "NOTHING"
	FailOnConflict ConflictStrategy = "ERROR"
)

// WaitsForWatermarks reports whether the strategy judges a key's changes only once a watermark has followed them.
func (s ConflictStrategy) WaitsForWatermarks() bool { return s == KeepFirst || s == FailOnConflict }

// OnConflict is a strategy, with the clause or the argument that names it.
type OnConflict struct {
	Strategy ConflictStrategy
	Range    source.Range
}
