package source

import "slices"

// Compose returns the edits of text that do what first and then second do. Second's ranges refer to the text after first.
// Both must apply.
func Compose(text string, first, second []Edit) []Edit {
	byStart := func(a, b Edit) int { return a.Range.Start - b.Range.Start }
	first, second = slices.Clone(first), slices.Clone(second)
	slices.SortStableFunc(first, byStart)
	slices.SortStableFunc(second, byStart)
	middle, _ := Apply(text, first)

	// Each span is a part of the middle text that one or more edits touch.
	type span struct {
		Range
		// growth is the bytes that first added within it.
		growth int
		edits  []Edit
	}
	var spans []span
	shift := 0
	for _, edit := range first {
		growth := len(edit.Text) - (edit.Range.End - edit.Range.Start)
		spans = append(spans, span{Range: Range{edit.Range.Start + shift, edit.Range.End + shift + growth}, growth: growth})
		shift += growth
	}
	for _, edit := range second {
		spans = append(spans, span{Range: edit.Range, edits: []Edit{edit}})
	}
	slices.SortStableFunc(spans, func(a, b span) int { return a.Start - b.Start })

	var composed []Edit
	shift = 0
	for i := 0; i < len(spans); {
		joined := spans[i]
		for i++; i < len(spans) && spans[i].Start <= joined.End; i++ {
			joined.End, joined.growth = max(joined.End, spans[i].End), joined.growth+spans[i].growth
			joined.edits = append(joined.edits, spans[i].edits...)
		}
		for n := range joined.edits {
			joined.edits[n].Range = joined.edits[n].Range.Shift(-joined.Start)
		}
		replacement, _ := Apply(joined.In(middle), joined.edits)
		composed = append(composed, Edit{Range{joined.Start - shift, joined.End - shift - joined.growth}, replacement})
		shift += joined.growth
	}
	return composed
}
