package source

import (
	"cmp"
	"slices"
	"strings"
)

// Edit replaces a range with new text. An empty range inserts.
type Edit struct {
	Range Range  `json:"range"`
	Text  string `json:"text"`
}

// Replace returns the edit that puts text in place of r.
func Replace(r Range, text string) Edit { return Edit{r, text} }

// Insert returns the edit that adds text at offset.
func Insert(offset int, text string) Edit { return Edit{Range{offset, offset}, text} }

// Apply makes the edits, whose ranges all refer to the original text. It fails if two overlap or one lies outside.
func Apply(text string, edits []Edit) (edited string, ok bool) {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int {
		return cmp.Or(a.Range.Start-b.Range.Start, a.Range.End-b.Range.End)
	})
	var out strings.Builder
	done := 0
	for _, edit := range edits {
		if edit.Range.Start < done || edit.Range.End < edit.Range.Start || edit.Range.End > len(text) {
			return text, false
		}
		out.WriteString(text[done:edit.Range.Start])
		out.WriteString(edit.Text)
		done = edit.Range.End
	}
	out.WriteString(text[done:])
	return out.String(), true
}
