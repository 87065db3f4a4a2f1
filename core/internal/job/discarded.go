package job

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tableplay/core/api"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/grammar/source"
)

// WarnIfDiscarded is for a statement that only builds a table. If it starts from a variable that is used again later,
// it was probably meant to change that variable's table.
func (j *Job) WarnIfDiscarded(statement source.Range) {
	const bytesPerName = 4 // the text is searched too
	if j.Budget.Search(len(j.Tables)+len(j.Text)/bytesPerName) != nil {
		return
	}
	variable, _, _ := strings.Cut(j.Code(statement), ".")
	variable = strings.TrimSpace(variable)
	if !slices.ContainsFunc(j.Tables, func(t *catalog.Table) bool { return t.Name == variable && variable != "" }) ||
		!j.mentions(variable, statement.End) {
		return
	}
	note := diag.Warn(statement, "discarded-table", "variable", variable)
	if j.Language == api.Java && !strings.Contains(j.Text, "final Table "+variable) {
		note.WithFix(diag.Say("discarded-table.keep", "variable", variable), source.Insert(statement.Start, variable+" = "))
	}
	j.Note(note)
}

// mentions reports whether a word stands in the text after an offset.
func (j *Job) mentions(word string, offset int) bool {
	inWord := func(i int) bool {
		return i < len(j.Text) && (j.Text[i] == '_' || j.Text[i] < utf8.RuneSelf && unicode.In(rune(j.Text[i]), unicode.Letter, unicode.Digit))
	}
	for {
		i := strings.Index(j.Text[offset:], word)
		if i < 0 {
			return false
		}
		start := offset + i
		if offset = start + len(word); !inWord(start-1) && !inWord(offset) {
			return true
		}
	}
}
