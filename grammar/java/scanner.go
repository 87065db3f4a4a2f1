package java

import (
	"strings"

	"tableplay/grammar/internal/scan"
	"tableplay/grammar/internal/syntax"
	"tableplay/grammar/source"
)

type scanner struct{ scan.Scanner }

func tokenize(text string, offset int) (tokens []syntax.Token, comments []source.Range) {
	s := scanner{scan.Scanner{Text: text, Offset: offset}}
	for s.SkipSpace() {
		s.next()
	}
	return s.Finish(), s.Comments
}

func (s *scanner) next() {
	rest := s.Rest()
	if length := scan.NameLength(rest); length > 0 {
		s.word(rest[:length])
		return
	}
	switch length := scan.NumberLength(rest, true); {
	case length > 0:
		s.Plain(syntax.Literal, length)
	case s.Bracket():
		s.markPrimitiveCast()
	case s.Placeholder():
		s.endPlaceholder()
	case strings.HasPrefix(rest, `"""`):
		s.textBlock(rest)
	case rest[0] == '"' || rest[0] == '\'':
		s.Quoted()
	case rest[0] == ';':
		s.semicolon()
	default:
		s.sign(rest)
	}
}

// word adds a name or a keyword. The primitive types, this and super count as names.
func (s *scanner) word(word string) {
	switch word {
	case "true", "false", "null":
		s.Plain(syntax.Literal, len(word))
	case "public", "protected", "private", "static", "final", "abstract", "native", "transient", "volatile", "strictfp",
		"synchronized", "default":
		s.Spelled(syntax.Modifier, len(word))
	case "assert", "break", "case", "catch", "class", "continue", "do", "else", "enum", "extends", "finally", "for", "if",
		"implements", "import", "instanceof", "interface", "new", "package", "return", "switch", "throw", "throws", "try", "while":
		s.Spelled(syntax.Keyword, len(word))
	case "record", "yield", "permits", "when", "super":
		s.Spelled(syntax.Ident, len(word))
	case "sealed", "non":
		s.sealed(word)
	default:
		s.Plain(syntax.Ident, len(word))
	}
}

// sealed adds a word that is a modifier only before another word.
func (s *scanner) sealed(word string) {
	for _, modifier := range []string{"sealed", "non-sealed"} {
		after, ok := strings.CutPrefix(s.Rest(), modifier)
		if ok && scan.NameLength(strings.TrimLeft(after, " \t\r\n")) > 0 {
			s.Spelled(syntax.Modifier, len(modifier))
			return
		}
	}
	s.Plain(syntax.Ident, len(word))
}

// markPrimitiveCast tells (int) -x from (a) - x.
func (s *scanner) markPrimitiveCast() {
	if t := s.Last(); t != nil && t.Kind == syntax.Parens && len(t.Inner) == 1 {
		switch t.Inner[0].Text {
		case "byte", "short", "char", "int", "long", "float", "double":
			t.Kind = syntax.Cast
		}
	}
}

// endPlaceholder supplies the semicolon that documentation often leaves out with the value.
func (s *scanner) endPlaceholder() {
	end := s.Last()
	if end == nil {
		return
	}
	after := strings.TrimLeft(s.Rest(), " \t\r")
	if after == "" || after[0] == '\n' || strings.HasPrefix(after, "//") {
		s.Add(syntax.Token{Kind: syntax.Keyword, Word: ";", Indent: end.Indent, Range: source.Range{Start: end.Range.End, End: end.Range.End}})
	}
}

// semicolon ends any parentheses left open, except the two kinds that may hold one.
func (s *scanner) semicolon() {
	for {
		kind, after := s.Innermost()
		if kind == 0 || kind == syntax.Braces || after == "for" || after == "try" {
			s.Spelled(syntax.Keyword, 1)
			return
		}
		s.Abandon(";")
	}
}

func (s *scanner) textBlock(rest string) {
	for i := 3; i < len(rest); i++ {
		if rest[i] == '\\' {
			i++
		} else if strings.HasPrefix(rest[i:], `"""`) {
			s.Plain(syntax.Literal, i+3)
			return
		}
	}
	s.Unclosed(len(rest), `"""`)
}

// sign adds an operator or a separator. A > always stands alone or in >=, since >> may close two type arguments.
func (s *scanner) sign(rest string) {
	for length := min(3, len(rest)); length > 0; length-- {
		switch rest[:length] {
		case ".", ",", "@", "::", "...", "!", "~", "++", "--", ">":
			s.Spelled(syntax.Keyword, length)
			return
		case "=", "->", "?", ":", "||", "&&", "|", "^", "&", "==", "!=", "<", "<=", ">=", "<<", "+", "-", "*", "/", "%",
			"+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=":
			s.Spelled(syntax.Operator, length)
			return
		}
	}
	s.Stray()
}
