package fix

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/grammar/source"
)

// RemoveItems deletes options or constraints of a table with their commas, or a descriptor's calls that set options.
func RemoveItems(items ...source.Range) diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		var spans []source.Range
		for _, item := range slices.SortedFunc(slices.Values(items), func(a, b source.Range) int { return a.Start - b.Start }) {
			if !item.IsZero() {
				spans = withItem(p.Text, spans, item)
			}
		}
		var all All
		for _, span := range spans {
			all = append(all, Remove(span))
		}
		return all
	})
}

const spaces = " \t\r\n"

// withItem adds to the spans that are deleted those that an item needs. The last item of a list takes the comma before it.
func withItem(text string, spans []source.Range, item source.Range) []source.Range {
	const call = ".option("
	before, after := text[:item.Start], text[item.End:]
	if strings.HasSuffix(before, call) && strings.HasPrefix(after, ")") {
		return append(spans, source.Range{Start: item.Start - len(call), End: item.End + 1})
	}
	rest, hasComma := strings.CutPrefix(strings.TrimLeft(after, spaces), ",")
	if hasComma && commaBefore(text, spans, item.Start, "(,") >= 0 {
		item.End = len(text) - len(strings.TrimLeft(rest, spaces))
		return append(spans, withItsLiteral(text, item))
	}
	if comma := commaBefore(text, spans, item.Start, ","); comma >= 0 {
		end := len(text) - len(strings.TrimLeft(text[comma+1:], spaces))
		if text[end] == '"' || text[end] == '\\' {
			end = comma + 1
		}
		spans = append(spans, source.Range{Start: comma, End: end})
	}
	item.Start = len(strings.TrimRight(before, spaces))
	for _, span := range spans {
		item.Start = max(item.Start, span.End)
	}
	return append(spans, withItsLiteral(text, item))
}

// commaBefore returns where one of the marks precedes an offset, past spaces, the joints of string literals and the deleted spans, or -1.
func commaBefore(text string, deleted []source.Range, offset int, marks string) int {
	for offset > 0 {
		at := slices.IndexFunc(deleted, func(span source.Range) bool { return span.End == offset })
		switch last := text[offset-1 : offset]; {
		case at >= 0:
			offset = deleted[at].Start
		case strings.HasSuffix(text[:offset], `\n`):
			offset -= 2
		case strings.Contains(marks, last):
			return offset - 1
		case strings.Contains(spaces+`"+|`, last):
			offset--
		default:
			return -1
		}
	}
	return -1
}

// withItsLiteral widens a span to the string literal that holds nothing else, with the + that joins it to the one before.
func withItsLiteral(text string, span source.Range) source.Range {
	before, opens := strings.CutSuffix(strings.TrimRight(text[:span.Start], " "), `"`)
	before, joined := strings.CutSuffix(strings.TrimRight(before, spaces), "+")
	after, closes := strings.CutPrefix(strings.TrimPrefix(strings.TrimLeft(text[span.End:], " "), `\n`), `"`)
	if !opens || !joined || !closes {
		return span
	}
	return source.Range{Start: len(strings.TrimRight(before, spaces)), End: len(text) - len(after)}
}
