// Package syntax runs participle grammars quickly, in linear time, and with useful errors.
//
// A scanner folds each pair of brackets into one token, so a grammar only ever sees a short, flat run of tokens:
// a statement, or what stands between two brackets. What is inside a bracket is parsed later, by whichever Rule
// its place calls for. Backtracking therefore never crosses a bracket, and an error spoils only its own run.
//
// A grammar sees the shape of a run, not its names and values, and refers to tokens by position. One parse thus
// serves every run of the same shape, wherever it stands, and is remembered.
//
// SQL must fail at the very token where Flink's parser does, so it folds no brackets and reads with [Predictive].
package syntax

import (
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"tableplay/grammar/source"
)

// Kind is a class of tokens, which grammars refer to by its name.
type Kind uint8

// The kinds of token.
const (
	Ident Kind = iota + 1
	Keyword
	Modifier
	Operator
	Literal
	Number // where a grammar tells numbers from other literals
	Parens
	Brackets
	Braces
	Cast // parentheses that can only be a cast
	Invalid
)

// Token is a word, a sign, or a pair of brackets with all that is between them.
type Token struct {
	Kind    Kind
	Breaks  uint8 // line ends before it: 0, 1, or 2 for a blank line
	Indent  int32 // of the line on which it starts
	Range   source.Range
	Text    string // as written; the opening bracket of a pair
	Word    string // what a grammar's quoted words match; empty for a plain name or a value
	Inner   []Token
	Problem *source.SyntaxError // set on what is not a proper token: an unclosed quote or bracket
}

// IsPair reports whether the token is a pair of brackets.
func (t *Token) IsPair() bool { return t.Kind >= Parens && t.Kind <= Cast }

// IsWordLike reports whether the token is a name, a keyword or the start of an annotation.
func (t *Token) IsWordLike() bool {
	return t.Kind == Ident || t.Kind == Modifier || t.Word == "@" || t.Kind == Keyword && t.Word[0] >= 'a' && t.Word[0] <= 'z'
}

// head returns the token's own text: for a pair, the opening bracket.
func (t *Token) head() source.Range {
	if t.IsPair() {
		return source.Range{Start: t.Range.Start, End: t.Range.Start + 1}
	}
	return t.Range
}

// tail is like head, but gives a pair's closing bracket.
func (t *Token) tail() source.Range {
	if t.IsPair() {
		return source.Range{Start: t.Range.End - 1, End: t.Range.End}
	}
	return t.Range
}

// Unexpected returns the error for finding this token instead of what was expected.
func (t *Token) Unexpected(expected string) *source.SyntaxError {
	return &source.SyntaxError{Range: t.head(), Found: t.Text, Expected: expected}
}

// Run is a flat sequence of tokens.
type Run struct {
	Tokens []Token
	Within *Token // the pair whose whole content this is, if any
}

// Inside returns the content of a pair of brackets.
func (t *Token) Inside() Run { return Run{t.Inner, t} }

// Range returns the text that the run covers.
func (r Run) Range() source.Range {
	if len(r.Tokens) == 0 {
		return source.Range{}
	}
	return source.Range{Start: r.Tokens[0].Range.Start, End: r.Tokens[len(r.Tokens)-1].Range.End}
}

// Ref is a grammar's reference to a token of its run. Capture into it with @.
type Ref = lexer.Token

// Has reports whether an optional token was captured.
func Has(ref Ref) bool { return ref.Type != 0 }

// At returns the token that a grammar captured.
func (r Run) At(ref Ref) *Token { return &r.Tokens[ref.Pos.Offset] }

// Extent is embedded in a production to learn which tokens it matched.
type Extent struct {
	Pos, EndPos lexer.Position
}

// Of returns the tokens that a production matched.
func (r Run) Of(e Extent) Run { return Run{Tokens: r.Tokens[e.Pos.Offset:e.EndPos.Offset]} }

// Split cuts the run at each token that is the given sign.
func (r Run) Split(sign string) []Run {
	var parts []Run
	start := 0
	for i := range r.Tokens {
		if r.Tokens[i].Word == sign {
			parts = append(parts, Run{r.Tokens[start:i], r.Within})
			start = i + 1
		}
	}
	return append(parts, Run{r.Tokens[start:], r.Within})
}

// Index returns the position of the first token that is one of the words, or -1.
func (r Run) Index(words ...string) int {
	for i := range r.Tokens {
		if slices.Contains(words, r.Tokens[i].Word) {
			return i
		}
	}
	return -1
}

// Text joins the texts of the tokens.
func (r Run) Text() string {
	if len(r.Tokens) == 1 {
		return r.Tokens[0].Text
	}
	var text strings.Builder
	for i := range r.Tokens {
		text.WriteString(r.Tokens[i].Text)
	}
	return text.String()
}
