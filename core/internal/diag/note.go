package diag

import "tableplay/grammar/source"

// Severity says how much a note matters.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Info    Severity = "note"
)

// Note is one thing said about one place in the program. Its code is that of its text.
type Note struct {
	Severity Severity
	Range    source.Range
	Text     Text
	Related  []Label
	Fixes    []Fix
}

// Label points at another place that bears on a note.
type Label struct {
	Range source.Range
	Text  Text
}

// Warn returns a warning. The arguments are those of [Say].
func Warn(at source.Range, key string, args ...any) *Note {
	return &Note{Severity: Warning, Range: at, Text: Say(key, args...)}
}

// Inform returns a note that asks for no change. The arguments are those of [Say].
func Inform(at source.Range, key string, args ...any) *Note {
	return &Note{Severity: Info, Range: at, Text: Say(key, args...)}
}

// See adds a related place.
func (n *Note) See(at source.Range, label Text) *Note {
	if !at.IsZero() {
		n.Related = append(n.Related, Label{at, label})
	}
	return n
}
