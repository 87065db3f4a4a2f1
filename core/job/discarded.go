package job

import (
	"regexp"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/diag"
	"tableplay/grammar/source"
)

// WarnIfDiscarded is for a statement that only builds a table. If it starts from a variable that is used again later,
// it was probably meant to change that variable's table.
func (j *Job) WarnIfDiscarded(statement source.Range) {
	variable, _, _ := strings.Cut(j.Code(statement), ".")
	variable = strings.TrimSpace(variable)
	if !slices.ContainsFunc(j.Tables, func(t *Table) bool { return t.Name == variable && variable != "" }) ||
		!regexp.MustCompile(`\b`+regexp.QuoteMeta(variable)+`\b`).MatchString(j.Text[statement.End:]) {
		return
	}
	note := diag.Warn(statement, "discarded-table", "variable", variable)
	if j.Language == api.Java && !strings.Contains(j.Text, "final Table "+variable) {
		note.WithFix(diag.Say("discarded-table.keep", "variable", variable), source.Insert(statement.Start, variable+" = "))
	}
	j.Note(note)
}
