package format

import (
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/types"
)

// Write returns the messages that a table's sink makes of some changes, or the failure of its job.
func (u Use) Write(columns []types.Field, changes []Change) ([]string, *diag.Failure) {
	encoder, failure := u.NewEncoder(columns)
	messages := make([]string, len(changes))
	for i := 0; i < len(changes) && failure == nil; i++ {
		messages[i], failure = encoder.Encode(changes[i])
	}
	return messages, failure
}

// RowCheck returns a function that fails a job at a row that the format cannot write, or nil if it can write all.
// Physical holds the positions of the format's columns among those of a row.
func (u Use) RowCheck(columns []types.Field, physical []int) func(value.Row) error {
	held := lists.Pick(columns, physical)
	encoder, failure := u.NewEncoder(held)
	hasMap := rowPart("", held, lists.Span(0, len(held))).holds(types.Map)
	if failure != nil || !hasMap && (u.syntax != rawSyntax || !u.InFiles) {
		return nil
	}
	return func(row value.Row) error {
		if _, failure := encoder.Encode(Change{Row: lists.Pick(row, physical)}); failure != nil {
			return failure
		}
		return nil
	}
}

// ReadBack returns what a table reads of messages that were written, perhaps through another table with other columns or
// another format. That may be less than went in: CSV writes NULL as an empty cell, which fails as a number and is not
// NULL as a string, and a format of change data capture turns an update into a delete and an insert.
//
// The changes are those before the failure, if there is one. The notes explain what was lost in silence.
func (u Use) ReadBack(table Table, reading Reading, messages []string) ([]Change, []*diag.Note, *diag.Failure) {
	report := u.NewReport(table)
	reading.Columns, reading.Notice = table.Columns, report.Notice
	decoder, failure := u.NewDecoder(reading)
	if failure != nil {
		return nil, nil, failure
	}
	if u.InFiles && len(messages) > 0 {
		messages = decoder.cutAll(strings.Join(messages, "\n") + "\n")
	}
	var all []Change
	for i := 0; i < len(messages) && failure == nil; i++ {
		report.Begin(i+1, messages[i])
		changes, fault := decoder.Decode(messages[i])
		if fault != nil {
			failure, _ = report.Fail(fault)
		}
		report.Count(changes)
		all = append(all, changes...)
	}
	var notes []*diag.Note
	for _, entry := range report.Entries() {
		notes = append(notes, entry.Note)
	}
	return all, notes, failure
}

func (d *Decoder) cutAll(file string) (messages []string) {
	for file != "" {
		message, size := d.Cut(file, true)
		messages, file = append(messages, message), file[size:]
	}
	return messages
}
