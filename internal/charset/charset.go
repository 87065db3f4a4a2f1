// Package charset turns the bytes of a file into text. They are UTF-8, unless a byte order mark or the user names
// another encoding. Nothing is guessed, since most bytes are valid in several encodings.
package charset

import (
	"bytes"
	"cmp"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
)

const (
	// UTF8 is the name of the default encoding.
	UTF8 = "utf-8"
	// Mark is the byte order mark, which decoding leaves at the start of the text.
	Mark = "\uFEFF"
)

// Encoding is one of the WHATWG Encoding Standard's.
type Encoding struct {
	Name  string
	codec encoding.Encoding
}

// Examples returns common labels, for a message to offer.
func Examples() []string {
	return []string{"gbk", "big5", "shift_jis", "euc-kr", "windows-1252", "windows-1251", "utf-16le"}
}

// Of returns the encoding of a file that starts with head. As in a browser, a byte order mark overrules the label.
// It reports false for a label that it does not know.
func Of(head []byte, label string) (Encoding, bool) {
	named, known := lookUp(cmp.Or(label, UTF8))
	for _, marked := range [][2]string{{Mark, UTF8}, {"\xFF\xFE", "utf-16le"}, {"\xFE\xFF", "utf-16be"}} {
		if known && bytes.HasPrefix(head, []byte(marked[0])) {
			return lookUp(marked[1])
		}
	}
	return named, known
}

// IsUTF16 reports whether the encoding is UTF-16, in either byte order.
func (e Encoding) IsUTF16() bool { return strings.HasPrefix(e.Name, "utf-16") }

// NewReader returns the text of in. Check what it gives with [Encoding.IndexInvalid].
func (e Encoding) NewReader(in io.Reader) io.Reader {
	if e.Name == UTF8 {
		return in
	}
	return e.codec.NewDecoder().Reader(in)
}

// IndexInvalid returns the first place in decoded text at which the file's bytes were not valid, or -1.
func (e Encoding) IndexInvalid(text []byte) int {
	switch {
	case e.IsUTF16(), e.Name == UTF8 && utf8.Valid(text):
		return -1
	case e.Name != UTF8:
		// The library's decoders do not fail. They put U+FFFD, which a legacy file does not hold otherwise.
		return bytes.IndexRune(text, utf8.RuneError)
	}
	for at := 0; ; {
		r, size := utf8.DecodeRune(text[at:])
		if r == utf8.RuneError && size <= 1 {
			return at
		}
		at += size
	}
}

// Encode returns the bytes of text. It fails if the encoding lacks one of its characters.
func (e Encoding) Encode(text string) (string, error) {
	if e.Name == UTF8 {
		return text, nil
	}
	return e.codec.NewEncoder().String(text)
}
