package api

import "tableplay/grammar/source"

// Step is one operator of the running job. Its ID is its position; inputs come before their consumers.
type Step struct {
	ID     int   `json:"id"`
	Inputs []int `json:"inputs,omitempty"`
	// Kind is a word such as "source", "map", "watermarks", "scan", "calc", "aggregate", "window", "join", "sink".
	Kind  string       `json:"kind"`
	Label string       `json:"label"`
	Range source.Range `json:"range"`
	// Operator is the plan's line for a table step: what it computes, after the optimisations that Flink makes.
	Operator string `json:"operator,omitempty"`
	// Stream is a source's name.
	Stream string   `json:"stream,omitempty"`
	Schema []Column `json:"schema"`
	// Updates says that it emits more than inserts.
	Updates bool `json:"updates,omitempty"`
	// Emitted counts its rows over the whole run.
	Emitted int `json:"emitted"`
}

// Trace is all that happened in a run, input by input.
type Trace struct {
	Ticks []Tick `json:"ticks"`
	// Cut says that the run went on beyond the last tick kept.
	Cut bool `json:"cut,omitempty"`
}

// Tick is one input, and all that followed from it.
type Tick struct {
	Kind   EventKind `json:"kind"`
	Stream string    `json:"stream,omitempty"`
	// Timestamp is a record's event time, if it was given one.
	Timestamp *int64 `json:"timestamp,omitempty"`
	// Watermark is the job's event time after the tick, if it has one. Ended marks the final watermark instead.
	Watermark *int64 `json:"watermark,omitempty"`
	Ended     bool   `json:"ended,omitempty"`
	Clock     int64  `json:"clock"`
	// Emissions are in order. The first of a record's tick is the record itself, at its source; the last step's are the changelog.
	Emissions []Emission    `json:"emissions,omitempty"`
	Drops     []Drop        `json:"drops,omitempty"`
	Windows   []WindowEvent `json:"windows,omitempty"`
	// PatternRows are those that MATCH_RECOGNIZE took up, and Candidates the partial matches that changed.
	PatternRows []PatternRow `json:"patternRows,omitempty"`
	Candidates  []Candidate  `json:"candidates,omitempty"`
}

// Emission is a row that a step emitted.
type Emission struct {
	Step   int       `json:"step"`
	Kind   string    `json:"kind"`
	Values []*string `json:"values"`
	// From lists the ticks of the records behind it.
	From []int `json:"from,omitempty"`
}

// Drop is a row that went no further.
type Drop struct {
	Step   int    `json:"step"`
	Late   bool   `json:"late,omitempty"`
	Reason string `json:"reason"`
	From   []int  `json:"from,omitempty"`
}

// WindowEvent is a window that took a record, or fired.
type WindowEvent struct {
	Step  int    `json:"step"`
	Key   string `json:"key,omitempty"`
	Start int64  `json:"start"`
	End   int64  `json:"end"`
	Count int    `json:"count"`
	Fired bool   `json:"fired,omitempty"`
}

// StatePart is a piece of a step's state, as a small table: accumulators, open windows, one side of a join.
type StatePart struct {
	Title   string      `json:"title"`
	Columns []string    `json:"columns"`
	Rows    [][]*string `json:"rows"`
}
