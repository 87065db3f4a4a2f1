package java

import (
	"strings"

	"tableplay/grammar/internal/scan"
	"tableplay/grammar/internal/syntax"
	"tableplay/grammar/source"
)

// textBlock returns the value of a text block: its lines without their common indentation or trailing spaces.
func textBlock(t *syntax.Token) (source.Mapped, *source.SyntaxError) {
	const blanks = " \t\f\r"
	lines := strings.Split(t.Text[3:len(t.Text)-3], "\n")
	if len(lines) == 1 || strings.Trim(lines[0], blanks) != "" {
		return source.Mapped{}, &source.SyntaxError{
			Range: source.Range{End: 3}.Shift(t.Range.Start), Found: "text", Expected: `a new line after """`,
			Repair: []source.Edit{source.Insert(t.Range.Start+3, "\n")},
		}
	}
	offset := t.Range.Start + 3 + len(lines[0]) + 1
	lines = lines[1:]
	indent := len(t.Text)
	for i, line := range lines {
		if content := strings.TrimLeft(line, blanks); content != "" || i == len(lines)-1 {
			indent = min(indent, len(line)-len(content))
		}
	}
	var parts []source.Mapped
	for i, line := range lines {
		content := strings.TrimRight(line[min(indent, len(line)):], blanks)
		joined := (len(content)-len(strings.TrimRight(content, `\`)))%2 == 1
		if joined {
			content = content[:len(content)-1]
		}
		part, err := scan.Unescape(content, offset+min(indent, len(line)))
		if err != nil {
			return source.Mapped{}, err
		}
		parts = append(parts, part)
		offset += len(line) + 1
		if !joined && i < len(lines)-1 {
			parts = append(parts, scan.Verbatim("\n", offset-1))
		}
	}
	return source.Join(parts...), nil
}
