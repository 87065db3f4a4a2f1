package source

import (
	"iter"
	"sort"
	"strings"
	"unicode/utf8"
)

// Outline is a program's tokens in a normal form: without comments, and with white space only as one space between two
// words or literals. What is guessed from it cannot depend on comments or layout. It is made on first use.
type Outline struct {
	written string
	tokens  iter.Seq[Range]

	text string
	// places holds the range of each token as written, and starts its offset in text.
	places []Range
	starts []int
}

// NewOutline returns the outline of a text that has the given tokens.
func NewOutline(text string, tokens iter.Seq[Range]) *Outline {
	return &Outline{written: text, tokens: tokens}
}

// IsWordByte reports whether a byte can be part of a name or a number.
func IsWordByte(b byte) bool {
	return b == '_' || b == '$' || b-'0' <= 9 || b|0x20-'a' < 26 || b >= utf8.RuneSelf
}

// Text returns the whole outline.
func (o *Outline) Text() string {
	if o.tokens == nil {
		return o.text
	}
	var text strings.Builder
	afterWord := false
	for token := range o.tokens {
		first := o.written[token.Start]
		isWord := IsWordByte(first) || first == '"' || first == '\''
		if isWord && afterWord {
			text.WriteByte(' ')
		}
		o.places, o.starts, afterWord = append(o.places, token), append(o.starts, text.Len()), isWord
		text.WriteString(token.In(o.written))
	}
	o.text, o.tokens = text.String(), nil
	return o.text
}

// Code returns the outline of a range of the program.
func (o *Outline) Code(r Range) string { return o.Around(r, 0) }

// Around returns the outline of a range of the program, with up to so many further bytes on each side.
func (o *Outline) Around(r Range, reach int) string {
	text := o.Text()
	return strings.TrimSpace(text[max(0, o.offsetOf(r.Start)-reach):min(len(text), o.offsetOf(r.End)+reach)])
}

func (o *Outline) offsetOf(written int) int {
	i := sort.Search(len(o.places), func(i int) bool { return o.places[i].End > written })
	if i == len(o.places) {
		return len(o.text)
	}
	return o.starts[i] + max(0, written-o.places[i].Start)
}
