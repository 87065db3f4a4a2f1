package value

import (
	"strings"
	"unicode/utf8"
)

// DecodeUTF8 is new String(bytes, UTF_8): each malformed sequence, however long its valid start, becomes one U+FFFD.
func DecodeUTF8(bytes string) string {
	if utf8.ValidString(bytes) {
		return bytes
	}
	var text strings.Builder
	for bytes != "" {
		r, size := utf8.DecodeRuneInString(bytes)
		if r == utf8.RuneError && size == 1 {
			for size < len(bytes) && !utf8.FullRuneInString(bytes[:size+1]) {
				size++
			}
		}
		text.WriteRune(r)
		bytes = bytes[size:]
	}
	return text.String()
}
