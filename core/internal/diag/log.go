package diag

import (
	"slices"

	"tableplay/grammar/source"
)

// Log collects what the stages have to say about a program.
type Log struct {
	// Failures are in the order raised. Each is listed once, however many tables it blocks.
	Failures []*Failure
	Notes    []*Note

	noted map[noteKey]bool
}

type noteKey struct {
	key string
	at  source.Range
}

// Note records a warning or a note, unless the same was said of the same place. It returns the note.
func (l *Log) Note(note *Note) *Note {
	if l.noted == nil {
		l.noted = map[noteKey]bool{}
	}
	if key := (noteKey{note.Text.Key, note.Range}); !l.noted[key] {
		l.noted[key] = true
		l.Notes = append(l.Notes, note)
	}
	return note
}

// Fail records a failure, once. One of Flink's decides the answer; one of ours only that of the tables that it blocks.
func (l *Log) Fail(failure *Failure) {
	if !slices.Contains(l.Failures, failure) {
		l.Failures = append(l.Failures, failure)
	}
}
