package fix

import (
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/grammar/source"
)

// RemoveItem deletes an option or a constraint of a table with its comma, or a descriptor's call that sets an option.
func RemoveItem(item source.Range) diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		const call = ".option("
		if item.IsZero() {
			return nil
		}
		before, after := p.Text[:item.Start], p.Text[item.End:]
		if strings.HasSuffix(before, call) && strings.HasPrefix(after, ")") {
			return Remove(source.Range{Start: item.Start - len(call), End: item.End + 1})
		}
		// The comma may stand in the string literal of the line before, which has to stay closed.
		const spaces, betweenLiterals = " \t\r\n", " \t\r\n\"+|"
		if near := strings.TrimRight(before, spaces); strings.HasSuffix(near, ",") {
			return Remove(source.Range{Start: len(near) - 1, End: item.End})
		}
		far := strings.TrimRight(strings.TrimSuffix(strings.TrimRight(before, betweenLiterals), `\n`), spaces)
		if strings.HasSuffix(far, ",") {
			return All{Remove(found(0, len(far)-1, 1)), Remove(item)}
		}
		if next := strings.TrimLeft(after, spaces); strings.HasSuffix(far, "(") && strings.HasPrefix(next, ",") {
			item.End += len(after) - len(next) + 1
		}
		return Remove(item)
	})
}
