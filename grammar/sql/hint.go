package sql

import (
	"github.com/alecthomas/participle/v2/lexer"

	"tableplay/grammar/source"
)

// Hints is /*+ .. */, which may follow SELECT or the name of a table, and stands nowhere else.
type Hints struct {
	Span
	List []*Hint `parser:"'/*+' @@ (',' @@)* '*/'"`
}

// Hint is one hint. It has Names or Pairs, or neither.
type Hint struct {
	Range source.Range
	Name  Name
	// Names are names, strings or numbers. Quoted marks a string as well as backticks.
	Names []Name
	Pairs []HintPair
}

// HintPair is key = 'value'.
type HintPair struct {
	Key   Name
	Value Text
}

var hintsRule = lazy[Hints]()

// Parse implements participle.Parseable.
func (h *Hint) Parse(lex *lexer.PeekingLexer) (err error) {
	if err = h.Name.Parse(lex); err != nil {
		return failAt(lex, 1)
	}
	if is(lex.Peek(), "(") {
		lex.Next()
		err = h.parseOptions(lex)
	}
	h.Range = h.Name.Range.To(rangeOf(behind(lex, 1)))
	return err
}

// parseOptions reads up to the closing parenthesis. Flink tells the kind of list from its first three tokens.
func (h *Hint) parseOptions(lex *lexer.PeekingLexer) error {
	first, second := lex.Peek(), peek(lex, 1)
	isKey := isName(first) || first.Type == stringToken
	paired := isKey && is(second, "=")
	switch {
	case is(first, ")"):
		lex.Next()
		return nil
	case paired && peek(lex, 2).Type != stringToken:
		return failAt(lex, 3)
	case !paired && (isKey || first.Type == numberToken) && !is(second, ",", ")"):
		return failAt(lex, 2)
	}
	for {
		name, err := hintOption(lex, paired || isName(first), paired || !isName(first))
		if err != nil {
			return err
		}
		if paired {
			pair := HintPair{Key: name}
			if !is(lex.Next(), "=") {
				return failAtToken(lex.Cursor() - 1)
			}
			if pair.Value.Parse(lex) != nil {
				return failAt(lex, 1)
			}
			h.Pairs = append(h.Pairs, pair)
		} else {
			h.Names = append(h.Names, name)
		}
		if !is(lex.Peek(), ",", ")") {
			return failAt(lex, 1)
		}
		if is(lex.Next(), ")") {
			return nil
		}
	}
}

// hintOption reads a name or a literal, where one is allowed.
func hintOption(lex *lexer.PeekingLexer, takesName, takesLiteral bool) (Name, error) {
	switch t := lex.Peek(); {
	case takesName && isName(t):
		return nameOf(lex.Next()), nil
	case takesLiteral && t.Type == stringToken:
		var text Text
		err := text.Parse(lex)
		return Name{Text: text.Value, Range: text.Range, Quoted: true}, err
	case takesLiteral && !takesName && t.Type == numberToken:
		return nameOf(lex.Next()), nil
	case takesLiteral && !takesName && is(t, "-", "+") && peek(lex, 1).Type == numberToken:
		sign, digits := nameOf(lex.Next()), nameOf(lex.Next())
		return Name{Text: sign.Text + digits.Text, Range: sign.Range.To(digits.Range)}, nil
	}
	return Name{}, failAt(lex, 1)
}
