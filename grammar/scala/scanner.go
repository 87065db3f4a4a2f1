package scala

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"tableplay/grammar/internal/scan"
	"tableplay/grammar/internal/syntax"
	"tableplay/grammar/source"
)

const tripleQuote = `"""`

type scanner struct{ scan.Scanner }

func tokenize(text string, offset int) (tokens []syntax.Token, comments []source.Range) {
	s := scanner{scan.Scanner{Text: text, Offset: offset, NestedComments: true}}
	for s.SkipSpace() {
		s.next()
	}
	return s.Finish(), s.Comments
}

func (s *scanner) next() {
	rest := s.Rest()
	if length := nameLength(rest); length > 0 {
		s.word(rest[:length])
		return
	}
	switch length := scan.NumberLength(rest, false); {
	case length > 0:
		s.Plain(syntax.Literal, length)
	case s.Bracket() || s.Placeholder():
	case strings.HasPrefix(rest, tripleQuote):
		s.longString(0)
	case rest[0] == '"':
		s.Quoted()
	case rest[0] == '\'':
		s.characterOrSymbol(rest)
	case rest[0] == '`':
		if end := strings.IndexAny(rest[1:], "`\n"); end > 0 && rest[1+end] == '`' {
			s.Plain(syntax.Ident, end+2)
		} else {
			s.Unclosed(scan.LineLength(rest), "`")
		}
	case rest[0] == '.' || rest[0] == ',' || rest[0] == ';':
		s.Spelled(syntax.Keyword, 1)
	case operatorLength(rest) > 0:
		s.operator(rest[:operatorLength(rest)])
	default:
		s.Stray()
	}
}

// nameLength includes the operator that may follow an underscore, as in unary_! and size_=.
func nameLength(text string) int {
	length := scan.NameLength(text)
	if length > 1 && text[length-1] == '_' {
		length += operatorLength(text[length:])
	}
	return length
}

func operatorLength(text string) int {
	for i, r := range text {
		isSign := strings.ContainsRune(`!#%&*+-/:<=>?@\^|~`, r) || r >= utf8.RuneSelf && r < '！' && unicode.In(r, unicode.Sm, unicode.So)
		if !isSign || strings.HasPrefix(text[i:], "//") || strings.HasPrefix(text[i:], "/*") {
			return i
		}
	}
	return len(text)
}

// word adds a name, a keyword or an interpolated string. this and super count as names.
func (s *scanner) word(word string) {
	switch word {
	case "true", "false", "null":
		s.Plain(syntax.Literal, len(word))
	case "abstract", "final", "sealed", "implicit", "lazy", "override", "private", "protected":
		s.Spelled(syntax.Modifier, len(word))
	case "class", "object":
		if last := s.Last(); last != nil && last.Word == "case" {
			last.Kind = syntax.Modifier
		}
		s.Spelled(syntax.Keyword, len(word))
	case "case", "catch", "def", "do", "else", "extends", "finally", "for", "forSome", "if", "import", "match", "new", "package",
		"return", "throw", "trait", "try", "type", "val", "var", "while", "with", "yield", "_":
		s.Spelled(syntax.Keyword, len(word))
	default:
		if strings.HasPrefix(s.Rest()[len(word):], `"`) {
			s.longString(len(word))
		} else {
			s.Plain(syntax.Ident, len(word))
		}
	}
}

func (s *scanner) operator(sign string) {
	t := s.Take(syntax.Operator, len(sign))
	switch sign {
	case "=", "=>", "<-", ":", "@", "#", "<:", ">:", "<%":
		t.Kind, t.Word = syntax.Keyword, sign
	case "⇒":
		t.Kind, t.Word = syntax.Keyword, "=>"
	case "←":
		t.Kind, t.Word = syntax.Keyword, "<-"
	case "+", "-", "!", "~", "*":
		t.Word = sign
	}
	s.Add(t)
}

func (s *scanner) characterOrSymbol(rest string) {
	name := max(nameLength(rest[1:]), operatorLength(rest[1:]))
	if strings.HasPrefix(rest, "'''") { // the quote itself, until Scala 2.13
		s.Plain(syntax.Literal, len("'''"))
	} else if name == 0 || rest[1] == '\\' || strings.HasPrefix(rest[1+name:], "'") {
		s.Quoted()
	} else {
		s.Plain(syntax.Literal, 1+name)
	}
}

// longString adds a triple-quoted or interpolated string, whose quote follows a prefix of that length.
func (s *scanner) longString(prefix int) {
	rest, quote := s.Rest(), `"`
	if strings.HasPrefix(rest[prefix:], tripleQuote) {
		quote = tripleQuote
	}
	for i := prefix + len(quote); i < len(rest); i++ {
		switch c := rest[i]; {
		case strings.HasPrefix(rest[i:], quote):
			// Further quotes before the closing three belong to the text.
			for quote == tripleQuote && strings.HasPrefix(rest[i+1:], quote) {
				i++
			}
			s.Plain(syntax.Literal, i+len(quote))
			return
		case c == '\n' && quote != tripleQuote:
			s.Unclosed(i, quote)
			return
		case c == '\\' && quote != tripleQuote, prefix > 0 && strings.HasPrefix(rest[i:], "$$"):
			i++
		case prefix > 0 && strings.HasPrefix(rest[i:], "${"):
			i += spliceLength(rest[i:]) - 1
		}
	}
	s.Unclosed(len(rest), quote)
}

// spliceLength returns the length of the ${..} that the text starts with, or of all the text if that never closes.
func spliceLength(text string) int {
	depth, quoted := 0, false
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && quoted:
			i++
		case c == '\'' && !quoted && i+2 < len(text) && text[i+2] == '\'':
			i += 2
		case c == '"':
			quoted = !quoted
		case c == '{' && !quoted:
			depth++
		case c == '}' && !quoted:
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}
