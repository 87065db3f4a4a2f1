package fix

import (
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/grammar/source"
)

// SpliceVariable puts a variable's value in the place of a range of a query, by ending the string literal before it.
type SpliceVariable struct {
	Query source.Mapped
	At    source.Range
	Name  string
}

// Edits returns none for a text block, which one quote does not end.
func (s SpliceVariable) Edits(p *diag.Program) []source.Edit {
	if written := p.Code(s.Query.Origin()); strings.Contains(written, "\n") && !strings.Contains(written, `"`) {
		return nil
	}
	return InQuery{s.Query, diag.Fix{Intents: []diag.Intent{Rename(s.At, `" + `+s.Name+` + "`)}}}.Edits(p)
}
