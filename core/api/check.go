package api

import "tableplay/grammar/source"

// Plans is what planning a whole program gives, with no data.
type Plans struct {
	Language Language `json:"language"`
	Release  string   `json:"release"`
	// Diagnostics holds Flink's refusals, which have Flink set, what could not be checked, which is Unsupported, and advice.
	Diagnostics []Diagnostic `json:"diagnostics"`
	// Assumptions are those that bear on the verdict.
	Assumptions []Assumption `json:"assumptions,omitempty"`
	Inserts     []Insert     `json:"inserts"`
}

// Insert is the plan of an insert, in short.
type Insert struct {
	Table string       `json:"table"`
	Range source.Range `json:"-"`
	// Mode is "append", "upsert", "retract" or "batch", and Kinds the row kinds that reach the sink.
	Mode  string   `json:"mode"`
	Kinds []string `json:"kinds"`
	// UpsertKey is the sink's columns by which the query's changes stay in order. It is nil if there is none, and empty for a single row.
	UpsertKey  []string    `json:"upsertKey"`
	PrimaryKey []string    `json:"primaryKey,omitempty"`
	State      []KeptState `json:"state"`
}

// KeptState is the state of one operator.
type KeptState struct {
	Operator string       `json:"operator"`
	Range    source.Range `json:"-"`
	Keys     []string     `json:"keys,omitempty"`
	// Bound is what limits it: "ttl", "time" (a window or the watermark), "input" (the size of a table), or "none".
	Bound string `json:"bound"`
	TTL   string `json:"ttl,omitempty"`
}
