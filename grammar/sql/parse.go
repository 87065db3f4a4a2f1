// Package sql reads Flink SQL: statements, queries, expressions and data types, into trees with byte ranges.
//
// The grammar is participle's, with no backtracking: one token decides every choice, so time is linear. It is split
// into small productions, each built on first use. A [Query] or a [Statement] is the grammar's own structure;
// an [Expr] is read as a flat list of operators and then arranged by precedence.
//
// Text that cannot be read gives an [Error], worded as Flink's parser words it. What differs between releases is a
// [Dialect]. The package knows no release, no tables and no types.
package sql

import (
	"cmp"
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"tableplay/grammar/internal/syntax"
	"tableplay/grammar/source"
)

type statementList struct {
	Statements []*Statement `parser:"@@ (';' @@?)*"`
}

type selectList struct {
	Items []*SelectItem `parser:"@@ (',' @@)*"`
}

var (
	statementListRule = lazy[statementList]()
	selectListRule    = lazy[selectList]()
)

// ParseStatements reads a text as executeSql does: whole, or not at all.
func ParseStatements(text string, dialect Dialect) ([]*Statement, *Error) {
	if dialect.Switches&Semicolons == 0 {
		statement, err := parseAll(byHand[Statement], text, dialect)
		return []*Statement{statement}, err
	}
	parsed, err := parseAll(statementListRule, text, dialect)
	return cmp.Or(parsed, &statementList{}).Statements, err
}

// ParseExpr reads one expression.
func ParseExpr(text string, dialect Dialect) (*Expr, *Error) {
	return parseAll(byHand[Expr], text, dialect)
}

// ParseSelectList reads expressions separated by commas, each with an optional alias.
func ParseSelectList(text string, dialect Dialect) ([]*SelectItem, *Error) {
	parsed, err := parseAll(selectListRule, text, dialect)
	return cmp.Or(parsed, &selectList{}).Items, err
}

// ParseDataType reads one data type.
func ParseDataType(text string, dialect Dialect) (*DataType, *Error) {
	dialect.Switches |= inTypeString
	return parseAll(byHand[DataType], text, dialect)
}

// rule parses a T at the cursor.
type rule[T any] func(lex *lexer.PeekingLexer) (*T, error)

// lazy returns the rule of a production that participle builds when it is first needed.
func lazy[T any]() rule[T] {
	parser := syntax.Predictive[T](symbols, "Word", "Keyword")
	return func(lex *lexer.PeekingLexer) (*T, error) {
		return parser().ParseFromLexer(lex, participle.AllowTrailing(true))
	}
}

// byHand is the rule of a production that has a Parse method.
func byHand[T any](lex *lexer.PeekingLexer) (*T, error) {
	parsed := new(T)
	return parsed, any(parsed).(participle.Parseable).Parse(lex)
}

// read applies the rule. Its error, if any, is a *failure.
func (r rule[T]) read(lex *lexer.PeekingLexer) (*T, error) {
	parsed, err := r(lex)
	if err != nil {
		return nil, asFailure(err, lex)
	}
	return parsed, nil
}

func parseAll[T any](r rule[T], text string, dialect Dialect) (*T, *Error) {
	tokens := significant(scan(text, dialect))
	if t := tooDeep(tokens); t != nil {
		return nil, &Error{SyntaxError: source.SyntaxError{Range: rangeOf(t), TooDeep: true}, Message: "The text is nested too deeply."}
	}
	parsed, failed := parseTokens(r, tokens)
	if failed == nil {
		return parsed, nil
	}
	e := describe(failed, text, tokens, func(changed []lexer.Token) *failure {
		_, failed := parseTokens(r, changed)
		return failed
	})
	if !failed.tooDeep {
		e.Unread = unreadAt(tokens, failed.blame)
	}
	return nil, e
}

func parseTokens[T any](r rule[T], tokens []lexer.Token) (*T, *failure) {
	lex := syntax.Feed(tokens)
	parsed, err := r.read(lex)
	var failed *failure
	limit := len(tokens)
	if err != nil || !lex.Peek().EOF() {
		failed = failAt(lex, 1)
		if err != nil {
			failed = asFailure(err, lex)
		}
		limit = failed.blame
	}
	if failed = cmp.Or(firstRefusal(tokens, limit), failed); failed != nil {
		return nil, failed
	}
	return parsed, nil
}

// peek returns the token that stands ahead of the cursor by the given count.
func peek(lex *lexer.PeekingLexer, ahead int) *lexer.Token {
	cursor := *lex
	for range ahead {
		cursor.Next()
	}
	return cursor.Peek()
}

// behind returns the token that stands before the cursor by the given count, or an empty one.
func behind(lex *lexer.PeekingLexer, count int) *lexer.Token {
	at := lex.RawCursor() - lexer.RawCursor(count)
	if at < 0 {
		return &lexer.Token{}
	}
	return &lex.Range(at, at+1)[0]
}

// Span gives a node of the grammar its place in the text.
type Span struct{ Tokens []lexer.Token }

// Range returns the bytes that the node covers.
func (s Span) Range() source.Range {
	if len(s.Tokens) == 0 {
		return source.Range{}
	}
	return source.Range{Start: s.Tokens[0].Pos.Offset, End: rangeOf(&s.Tokens[len(s.Tokens)-1]).End}
}

// Name is an identifier.
type Name struct {
	Text   string // without its backticks
	Range  source.Range
	Quoted bool
}

// Parse implements participle.Parseable.
func (n *Name) Parse(lex *lexer.PeekingLexer) error {
	if !isName(lex.Peek()) {
		return participle.NextMatch
	}
	*n = nameOf(lex.Next())
	return nil
}

func nameOf(t *lexer.Token) Name {
	if t.Type == quotedToken {
		return Name{strings.ReplaceAll(t.Value[1:len(t.Value)-1], "``", "`"), rangeOf(t), true}
	}
	return Name{Text: t.Value, Range: rangeOf(t)}
}

// Path is a name with its qualifiers.
type Path struct{ Names []Name }

// Parse implements participle.Parseable.
func (p *Path) Parse(lex *lexer.PeekingLexer) error {
	if !isName(lex.Peek()) {
		return participle.NextMatch
	}
	p.Names = []Name{nameOf(lex.Next())}
	for is(lex.Peek(), ".") && !is(peek(lex, 1), "*") {
		if !isName(peek(lex, 1)) {
			return failAt(lex, 2)
		}
		lex.Next()
		p.Names = append(p.Names, nameOf(lex.Next()))
	}
	return nil
}

// Range returns the bytes that the path covers.
func (p Path) Range() source.Range {
	return source.Range{Start: p.Names[0].Range.Start, End: p.Last().Range.End}
}

// Last returns the name without its qualifiers.
func (p Path) Last() Name { return p.Names[len(p.Names)-1] }

// Texts returns the names.
func (p Path) Texts() []string {
	texts := make([]string, len(p.Names))
	for i, name := range p.Names {
		texts[i] = name.Text
	}
	return texts
}

func (p Path) String() string { return strings.Join(p.Texts(), ".") }

// Words collects keywords in upper case, separated by spaces.
type Words string

// Capture implements participle.Capture.
func (w *Words) Capture(values []string) error {
	*w = Words(strings.TrimSpace(string(*w) + " " + strings.ToUpper(strings.Join(values, " "))))
	return nil
}

// Skipped is a parenthesised part whose inside is not read.
type Skipped struct{ Range source.Range }

// Parse implements participle.Parseable.
func (s *Skipped) Parse(lex *lexer.PeekingLexer) error {
	if !is(lex.Peek(), "(") {
		return participle.NextMatch
	}
	s.Range.Start = lex.Peek().Pos.Offset
	for depth := 0; !lex.Peek().EOF(); {
		t := lex.Next()
		if is(t, "(") {
			depth++
		} else if is(t, ")") {
			depth--
		}
		if depth == 0 {
			s.Range.End = rangeOf(t).End
			return nil
		}
	}
	return failAt(lex, 1)
}
