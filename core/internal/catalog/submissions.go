package catalog

import (
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/logical"
)

// Submission is a job that a statement hands to Flink: an insert, or a query of a script.
type Submission struct {
	// Sink is nil if the statement could not be built.
	Sink *logical.Sink
	// Table is the result that shows it.
	Table *Table
	// Into is the table that an insert writes, and Target its declaration, if that is known.
	Into      Identifier
	Target    *Definition
	Overwrite bool
	Wait      Wait

	// Finished says that the job has been run, or cannot be. Failure is then why it has no result, or else Changes
	// holds what it wrote, if some table reads that.
	Finished bool
	Failure  *diag.Failure
	Changes  []Change
}

// Change is a row that an insert wrote.
type Change struct {
	Kind value.RowKind
	Row  value.Row
}

// Wait is the way in which a program waits for a job, and so hears of its failure.
type Wait uint8

// The ways to wait.
const (
	NoWait Wait = iota
	// ReadsRows is a query's, whose own exception is shown.
	ReadsRows
	// PrintsCount is print() on an insert's result, and Awaits is await().
	PrintsCount
	Awaits
)

// TableRead is the stream that stands in for the connector of a table that is read.
type TableRead struct {
	Table  *Definition
	Stream *logical.Stream
	// Sample is the stream's own source, once what the program inserts has been put in front of it.
	Sample *logical.Source
}

// SubmitTogether makes several inserts one job, so that none of them starts after another.
func SubmitTogether(set []*Submission) {
	first := -1
	for _, s := range set {
		if s.Sink == nil {
			continue
		}
		if first < 0 {
			first = s.Sink.Moment.Submitted
		}
		s.Sink.Moment.Submitted = first
	}
}
