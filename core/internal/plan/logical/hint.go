package logical

import "tableplay/core/internal/diag"

// Hints is what the hints of a SELECT say of one of its joins or aggregates.
type Hints struct {
	// Names are the tables that the hints name. Flink checks them only once it plans the whole query.
	Names []HintedName
	// StateTTL holds the time to live in milliseconds of each input's state, where a hint gives one.
	StateTTL [2]*int64
}

// HintedName is a table's name in a hint.
type HintedName struct {
	Hint, Name string
	// Unmatched explains why the name is none of this operation's inputs. It is nil if it is one.
	Unmatched *diag.Note
}
