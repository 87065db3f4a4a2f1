// Package scan holds what the scanners of Java and Scala share: white space, comments, brackets and literals.
package scan

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"tableplay/grammar/internal/syntax"
	"tableplay/grammar/source"
)

// Scanner walks a text, and gathers its tokens.
type Scanner struct {
	syntax.Folder
	Text           string
	Offset         int // of Text in the program
	Pos            int // in Text
	NestedComments bool
	Comments       []source.Range

	breaks uint8
	indent int32
}

// Rest returns the text that is not yet read.
func (s *Scanner) Rest() string { return s.Text[s.Pos:] }

// SkipSpace passes white space and comments, and reports whether any text is left.
func (s *Scanner) SkipSpace() bool {
	lineStart, blank := -1, false
	if s.Pos == 0 {
		lineStart = 0
	}
	for s.Pos < len(s.Text) {
		switch c := s.Text[s.Pos]; {
		case c == '\n':
			s.breaks = max(s.breaks, 1)
			if blank {
				s.breaks = 2
			}
			s.Pos++
			lineStart, blank = s.Pos, true
		case c == ' ' || c == '\t' || c == '\r' || c == '\f':
			s.Pos++
		case c == '/' && s.skipComment():
			blank = false
		case c >= utf8.RuneSelf && s.skipWideSpace():
		default:
			if lineStart >= 0 {
				s.indent = int32(min(s.Pos-lineStart, 1<<16))
			}
			return true
		}
	}
	return false
}

// skipWideSpace passes a byte order mark, or a space such as copying from a web page leaves.
func (s *Scanner) skipWideSpace() bool {
	r, size := utf8.DecodeRuneInString(s.Rest())
	if !unicode.IsSpace(r) && r != '\ufeff' && r != '\u200b' {
		return false
	}
	s.Pos += size
	return true
}

func (s *Scanner) skipComment() bool {
	rest := s.Rest()
	length := 0
	switch {
	case strings.HasPrefix(rest, "//"):
		length = LineLength(rest)
	case strings.HasPrefix(rest, "/*"):
		if length = s.blockCommentLength(rest); length < 0 {
			s.Unclosed(len(rest), "*/")
			return true
		}
		if strings.Contains(rest[:length], "\n") {
			s.breaks = max(s.breaks, 1)
		}
	default:
		return false
	}
	s.Comments = append(s.Comments, source.Range{Start: s.Pos, End: s.Pos + length}.Shift(s.Offset))
	s.Pos += length
	return true
}

func (s *Scanner) blockCommentLength(text string) int {
	depth := 1
	for i := 2; i+1 < len(text); i++ {
		switch pair := text[i : i+2]; {
		case pair == "*/":
			if depth--; depth == 0 {
				return i + 2
			}
			i++
		case pair == "/*" && s.NestedComments:
			depth++
			i++
		}
	}
	return -1
}

// Take makes a token of the next bytes, without adding it.
func (s *Scanner) Take(kind syntax.Kind, length int) syntax.Token {
	start := s.Pos
	s.Pos += length
	t := syntax.Token{
		Kind: kind, Breaks: s.breaks, Indent: s.indent,
		Text: s.Text[start:s.Pos], Range: source.Range{Start: start, End: s.Pos}.Shift(s.Offset),
	}
	s.breaks = 0
	return t
}

// Plain adds a token whose text the grammar does not look at.
func (s *Scanner) Plain(kind syntax.Kind, length int) { s.Add(s.Take(kind, length)) }

// Spelled adds a token that the grammar can match by its text.
func (s *Scanner) Spelled(kind syntax.Kind, length int) {
	t := s.Take(kind, length)
	t.Word = t.Text
	s.Add(t)
}

// Bracket takes the next byte if it is a bracket.
func (s *Scanner) Bracket() bool {
	i := strings.IndexByte("([{)]}", s.Text[s.Pos])
	switch {
	case i < 0:
		return false
	case i < 3:
		s.Open(s.Take(syntax.Parens+syntax.Kind(i), 1))
	default:
		s.Close(s.Take(syntax.Parens+syntax.Kind(i-3), 1))
	}
	return true
}

// Placeholder takes the dots of "x = ..." as a name, if they are next.
func (s *Scanner) Placeholder() bool {
	for _, dots := range []string{"...", "…"} {
		if last := s.Last(); strings.HasPrefix(s.Rest(), dots) && last != nil && last.Word == "=" {
			s.Plain(syntax.Ident, len(dots))
			return true
		}
	}
	return false
}

// Quoted adds a literal in the quotes that it starts with, which must close on the same line.
func (s *Scanner) Quoted() {
	rest := s.Rest()
	for i := 1; i < len(rest) && rest[i] != '\n'; i++ {
		if rest[i] == rest[0] {
			s.Plain(syntax.Literal, i+1)
			return
		}
		if rest[i] == '\\' && i+1 < len(rest) && rest[i+1] != '\n' {
			i++
		}
	}
	s.Unclosed(LineLength(rest), rest[:1])
}

// Unclosed adds a literal or a comment that lacks its end.
func (s *Scanner) Unclosed(length int, closer string) {
	t := s.Take(syntax.Invalid, length)
	t.Problem = &source.SyntaxError{Range: t.Range, Expected: "a closing " + closer}
	if body := strings.TrimRight(t.Text, ");, \t"); len(closer) == 1 {
		t.Problem.Repair = []source.Edit{source.Insert(t.Range.Start+len(body), closer)}
		if s.Pos < len(s.Text) {
			t.Problem.Found = "the end of the line"
		}
	}
	s.Add(t)
}

// Stray adds a character that belongs to no token. Word processors and Chinese input methods supply most of them.
func (s *Scanner) Stray() {
	r, size := utf8.DecodeRuneInString(s.Rest())
	t := s.Take(syntax.Invalid, size)
	t.Problem = t.Unexpected("a character of the language")
	if plain := PlainForm(r); plain != "" {
		t.Problem.Expected = strconv.Quote(plain)
		t.Problem.Repair = []source.Edit{source.Replace(t.Range, plain)}
		ahead := s.Rest()[:min(len(s.Rest()), 256)]
		if at := strings.Index(ahead[:LineLength(ahead)], "”"); r == '“' && at >= 0 {
			closer := source.Range{Start: at, End: at + len("”")}.Shift(t.Range.End)
			t.Problem.Repair = append(t.Problem.Repair, source.Replace(closer, plain))
		}
	}
	s.Add(t)
}

// PlainForm returns the ASCII sign that a typographic or full-width one stands for, or "".
func PlainForm(r rune) string {
	switch {
	case r == '“' || r == '”':
		return `"`
	case r == '‘' || r == '’':
		return "'"
	case r == '。':
		return "."
	case r >= '！' && r <= '～':
		return string(r - '！' + '!')
	}
	return ""
}

// LineLength returns the length of the first line, without its end.
func LineLength(text string) int {
	if end := strings.IndexByte(text, '\n'); end >= 0 {
		return len(strings.TrimSuffix(text[:end], "\r"))
	}
	return len(text)
}

// NameLength returns the length of the identifier that the text starts with, or 0.
func NameLength(text string) int {
	for i, r := range text {
		switch {
		case r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r == '_' || r == '$' || i > 0 && r >= '0' && r <= '9':
		case r < utf8.RuneSelf:
			return i
		case unicode.In(r, unicode.L, unicode.Nl, unicode.Sc, unicode.Pc) || i > 0 && unicode.In(r, unicode.Nd, unicode.M):
		default:
			return i
		}
	}
	return len(text)
}
