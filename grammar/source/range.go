// Package source locates text. Every grammar and every stage of the engine speaks of places in its terms.
package source

import (
	"strings"
	"unicode/utf8"
)

// Range is a half-open span of UTF-8 byte offsets. The zero Range means "nowhere".
type Range struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// IsZero reports whether r is nowhere.
func (r Range) IsZero() bool { return r == Range{} }

// To returns the smallest range that covers both r and other.
func (r Range) To(other Range) Range {
	if r.IsZero() {
		return other
	}
	if other.IsZero() {
		return r
	}
	return Range{min(r.Start, other.Start), max(r.End, other.End)}
}

// Contains reports whether a cursor at offset touches r.
func (r Range) Contains(offset int) bool { return r.Start <= offset && offset <= r.End }

// Shift returns r moved right by offset.
func (r Range) Shift(offset int) Range { return Range{r.Start + offset, r.End + offset} }

// In returns the part of text that r covers, or "" if r lies outside it.
func (r Range) In(text string) string {
	if r.Start < 0 || r.Start > r.End || r.End > len(text) {
		return ""
	}
	return text[r.Start:r.End]
}

// Position returns the line and the column, in characters, of an offset. Both count from 1.
func Position(text string, offset int) (line, column int) {
	before := text[:max(0, min(offset, len(text)))]
	lineStart := strings.LastIndexByte(before, '\n') + 1
	return strings.Count(before, "\n") + 1, utf8.RuneCountInString(before[lineStart:]) + 1
}

// SyntaxError is text that a grammar cannot read.
type SyntaxError struct {
	Range    Range
	Found    string // the offending token; empty at the end of the text
	Expected string // what could have stood there, in a few words
	TooDeep  bool   // the text nests beyond MaxDepth, and may well be valid
	Repair   []Edit // the edits that probably mend it, if any are evident
}

func (e *SyntaxError) Error() string {
	switch {
	case e.TooDeep:
		return "nested too deeply"
	case e.Found == "":
		return "expected " + e.Expected + ", found the end of the text"
	}
	return "expected " + e.Expected + ", found " + e.Found
}

// MaxDepth bounds the nesting of brackets, since a stack overflow in WebAssembly cannot be recovered from.
const MaxDepth = 64
