package stringexpr

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"tableplay/grammar/internal/scan"
	"tableplay/grammar/internal/syntax"
	"tableplay/grammar/source"
)

// spaces are all that Flink skips: a no-break or ideographic space is an error.
const spaces = " \t\n\v\f\r"

func tokenize(text string) []syntax.Token {
	s := scan.Scanner{Text: text}
	for {
		s.Pos = len(text) - len(strings.TrimLeft(s.Rest(), spaces))
		rest := s.Rest()
		switch {
		case rest == "":
			return s.Finish()
		case numberLength(rest) > 0:
			s.Plain(syntax.Number, numberLength(rest))
		case rest[0] == '\'' || rest[0] == '"':
			scanString(&s, rest)
		case rest[0] == '(' || rest[0] == ')':
			s.Bracket()
		case nameLength(rest) > 0:
			scanName(&s, rest[:nameLength(rest)])
		default:
			scanSign(&s, rest)
		}
	}
}

func scanName(s *scan.Scanner, text string) {
	t := s.Take(syntax.Ident, len(text))
	switch lower := strings.ToLower(text); lower {
	case "as", "to", "over", "current_row", "current_range", "unbounded_row", "unbounded_range":
		t.Word = lower
	}
	s.Add(t)
}

func scanString(s *scan.Scanner, rest string) {
	for i := 1; i < len(rest); i++ {
		if rest[i] != rest[0] {
			continue
		}
		if i++; i == len(rest) || rest[i] != rest[0] {
			s.Plain(syntax.Literal, i)
			return
		}
	}
	s.Unclosed(len(rest), rest[:1])
}

func scanSign(s *scan.Scanner, rest string) {
	next, size := utf8.DecodeRuneInString(rest[1:])
	// A star can be a name unless a name character follows it.
	if rest[0] == '*' && (size == 0 || !continuesName(next)) || rest[0] == '-' && numberLength(rest[1:]) > 0 {
		s.Spelled(syntax.Keyword, 1)
		return
	}
	for length := min(3, len(rest)); length > 0; length-- {
		switch sign := rest[:length]; {
		case precedence(sign) > 0:
			s.Spelled(syntax.Operator, length)
			return
		case sign == "." || sign == "," || sign == "!" || sign == "?":
			s.Spelled(syntax.Keyword, length)
			return
		}
	}
	_, size = utf8.DecodeRuneInString(rest)
	t := s.Take(syntax.Invalid, size)
	if plain := scan.PlainForm([]rune(t.Text)[0]); plain != "" {
		t.Problem = t.Unexpected(`"` + plain + `"`)
		t.Problem.Repair = []source.Edit{source.Replace(t.Range, plain)}
	}
	s.Add(t)
}

func digitsFrom(text string, start int) (end int) {
	for end = start; end < len(text) && text[end] >= '0' && text[end] <= '9'; {
		end++
	}
	return end
}

// numberLength tries Flink's three forms in its order: a long, a decimal, then any other.
// No boundary is needed after a suffix, so 9.power starts with the decimal 9.p.
func numberLength(text string) int {
	whole := digitsFrom(text, 0)
	fraction := whole
	if strings.HasPrefix(text[whole:], ".") {
		fraction = digitsFrom(text, whole+1)
	}
	if whole == 0 && fraction <= 1 {
		return 0
	}
	if end := suffixEnd(text, whole, 'l'); whole > 0 && end > 0 {
		return end
	}
	if end := suffixEnd(text, fraction, 'p'); end > 0 {
		return end
	}
	end := fraction
	if fraction == whole+1 {
		end = whole
	}
	if end+1 < len(text) && text[end]|0x20 == 'e' {
		start := end + 1
		if text[start] == '+' || text[start] == '-' {
			start++
		}
		if digitsFrom(text, start) > start {
			end = digitsFrom(text, start)
		}
	}
	if end < len(text) && strings.IndexByte("fFdD", text[end]) >= 0 {
		end++
	}
	return end
}

func suffixEnd(text string, start int, letter byte) int {
	if rest := strings.TrimLeft(text[start:], spaces); rest != "" && rest[0]|0x20 == letter {
		return len(text) - len(rest) + 1
	}
	return 0
}

// IsName reports whether a string expression can spell the name. There is no way to quote one.
func IsName(text string) bool { return text == "*" || text != "" && nameLength(text) == len(text) }

func nameLength(text string) int {
	for i, r := range text {
		if !startsName(r) && (i == 0 || !continuesName(r)) {
			return i
		}
	}
	return len(text)
}

// startsName follows Java's rules one UTF-16 unit at a time, so no character beyond U+FFFF passes.
func startsName(r rune) bool {
	if r < utf8.RuneSelf {
		return r|0x20 >= 'a' && r|0x20 <= 'z' || r == '_' || r == '$'
	}
	return r <= 0xffff && unicode.In(r, unicode.L, unicode.Nl, unicode.Sc, unicode.Pc)
}

func continuesName(r rune) bool {
	ignorable := r <= 8 || r >= 0x0e && r <= 0x1b || r >= 0x7f && r <= 0x9f
	return startsName(r) || ignorable || r <= 0xffff && unicode.In(r, unicode.Nd, unicode.Mn, unicode.Mc, unicode.Cf)
}
