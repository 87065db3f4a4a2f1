package jvm

import (
	"iter"
	"strings"
	"unicode/utf8"

	"tableplay/grammar/source"
)

// Tokens yields the place of each word, literal and sign of Java or Scala code, and skips comments and white space.
// It is coarser than the grammars' scanners, and serves where the language is not yet known or no tree is needed.
// A Scala string includes its prefix, as in $"name", and each character of an operator is a token.
func Tokens(code string, language Language) iter.Seq[source.Range] {
	return func(yield func(source.Range) bool) {
		for at := 0; at < len(code); {
			rest, length := code[at:], 1
			switch {
			case rest[0] <= ' ':
			case strings.HasPrefix(rest, "//"):
				length = lengthThrough(rest, 2, "\n")
			case strings.HasPrefix(rest, "/*"):
				length = commentLength(rest, language == Scala)
			default:
				length = tokenLength(rest)
				if !yield(source.Range{Start: at, End: at + length}) {
					return
				}
			}
			at += length
		}
	}
}

// lengthThrough returns the length of code up to and with the first end after an offset, or else all of it.
func lengthThrough(code string, offset int, end string) int {
	if at := strings.Index(code[offset:], end); at >= 0 {
		return offset + at + len(end)
	}
	return len(code)
}

func commentLength(code string, nests bool) int {
	depth := 1
	for at := 2; at+1 < len(code); at++ {
		switch pair := code[at : at+2]; {
		case pair == "*/" && depth == 1:
			return at + 2
		case pair == "*/":
			depth, at = depth-1, at+1
		case pair == "/*" && nests:
			depth, at = depth+1, at+1
		}
	}
	return len(code)
}

func tokenLength(code string) int {
	word := wordLength(code)
	switch rest := code[word:]; {
	case strings.HasPrefix(rest, `"""`):
		return lengthThrough(code, word+3, `"""`)
	case strings.HasPrefix(rest, `"`):
		return word + quotedLength(rest)
	case word > 0 || rest[0] != '\'':
		return max(word, 1)
	}
	_, size := utf8.DecodeRuneInString(code[1:])
	if strings.HasPrefix(code[1:], `\`) || strings.HasPrefix(code[1+size:], "'") {
		return quotedLength(code)
	}
	return 1 + wordLength(code[1:]) // a Scala symbol
}

func wordLength(code string) int {
	length := 0
	for length < len(code) && source.IsWordByte(code[length]) {
		length++
	}
	return length
}

// quotedLength returns the length of a string or a character. One that is not closed ends with its line.
func quotedLength(code string) int {
	for at := 1; at < len(code); at++ {
		switch code[at] {
		case '\\':
			at++
		case '\n':
			return at
		case code[0]:
			return at + 1
		}
	}
	return len(code)
}
