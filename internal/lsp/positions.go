package lsp

import (
	"sort"
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"tableplay/grammar/source"
)

// lines converts between the engine's byte offsets and the protocol's positions, which count UTF-16 code units.
type lines struct {
	text   string
	starts []int
}

// newLines takes \n, \r\n and \r for the end of a line, as the protocol does.
func newLines(text string) lines {
	l := lines{text: text, starts: []int{0}}
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' && !strings.HasPrefix(text[i+1:], "\n") {
			l.starts = append(l.starts, i+1)
		}
	}
	return l
}

// offset takes a position past the end of its line, or of the text, for that end.
func (l lines) offset(at protocol.Position) int {
	if int(at.Line) >= len(l.starts) {
		return len(l.text)
	}
	start, units := l.starts[at.Line], 0
	for i, r := range l.text[start:] {
		if units >= int(at.Character) || r == '\r' || r == '\n' {
			return start + i
		}
		units += utf16.RuneLen(r)
	}
	return len(l.text)
}

func (l lines) position(offset int) protocol.Position {
	offset = max(0, min(offset, len(l.text)))
	line := sort.SearchInts(l.starts, offset+1) - 1
	units := 0
	for _, r := range strings.TrimSuffix(l.text[l.starts[line]:offset], "\r") {
		units += utf16.RuneLen(r)
	}
	return protocol.Position{Line: uint32(line), Character: uint32(units)}
}

func (l lines) rangeOf(r source.Range) protocol.Range {
	return protocol.Range{Start: l.position(r.Start), End: l.position(r.End)}
}

// withLineEnds gives new text the line ends of the file.
func (l lines) withLineEnds(text string) string {
	if len(l.starts) > 1 && strings.HasSuffix(l.text[:l.starts[1]], "\r\n") {
		return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
	}
	return text
}
