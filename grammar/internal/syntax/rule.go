package syntax

import (
	"errors"
	"strconv"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"tableplay/grammar/source"
)

// The bounds of each rule's memory of shapes.
const (
	maxShapes     = 1024
	maxShapeBytes = 512
)

// maxDescribed bounds the tokens before an error that are parsed again and again to say what was expected.
const maxDescribed = 10_000

const somethingElse = "something else"

// EndOfStatement is what is expected where a complete run goes on.
const EndOfStatement = "the end of the statement"

// Grammar is the participle grammar G, built on first use. G is a struct with a field Whole[T] for each rule,
// so that the productions which rules share are built once.
//
// participle may keep what an abandoned alternative captured before a nested production. So an alternative that
// can fail after one must be a production of its own.
type Grammar[G any] struct {
	once   sync.Once
	parser *participle.Parser[G]
}

// Whole is where a rule starts. Its production is optional, since only then does participle report the furthest error.
type Whole[T any] struct {
	Production *T `parser:"@@?"`
}

// Visit starts a production that holds itself. It takes no token, and fails where the production has been tried twice
// already: each open if would try a spoilt else again, which takes exponential time.
type Visit struct{}

// Parse implements participle.Parseable. It counts in the token's line, which has no other use.
func (*Visit) Parse(lex *lexer.PeekingLexer) error {
	visits := &lex.Peek().Pos.Line
	*visits++
	if *visits > 2 {
		return participle.NextMatch
	}
	return nil
}

// Rule parses whole runs as the production T of a grammar. It is safe for concurrent use.
// The productions that it returns are shared, and must not be changed.
type Rule[G, T any] struct {
	Grammar *Grammar[G]

	lock   sync.Mutex
	shapes map[string]attempt[T]
	shape  []byte
}

// attempt is a production, or else the position of the first token that does not fit.
type attempt[T any] struct {
	production *T
	failure    int
}

// Parse reads all of the run.
func (r *Rule[G, T]) Parse(run Run) (*T, *source.SyntaxError) {
	r.lock.Lock()
	defer r.lock.Unlock()
	for i := range run.Tokens {
		if problem := run.Tokens[i].Problem; problem != nil {
			return nil, problem
		}
	}
	parsed := r.try(run.Tokens)
	if parsed.production == nil {
		return nil, r.describe(run, parsed.failure)
	}
	return parsed.production, nil
}

// try parses each shape once. It remembers failures too, since describing one takes a dozen further attempts.
func (r *Rule[G, T]) try(tokens []Token) attempt[T] {
	r.shape = r.shape[:0]
	for i := range tokens {
		r.shape = append(append(r.shape, byte(tokens[i].Kind)), tokens[i].Word...)
	}
	parsed, known := r.shapes[string(r.shape)]
	if known {
		return parsed
	}
	parsed.production, parsed.failure = r.parse(tokens)
	if r.shapes == nil || len(r.shapes) == maxShapes {
		r.shapes = map[string]attempt[T]{}
	}
	if len(r.shape) <= maxShapeBytes {
		r.shapes[string(r.shape)] = parsed
	}
	return parsed
}

func (r *Rule[G, T]) parse(tokens []Token) (production *T, failure int) {
	r.Grammar.once.Do(func() {
		r.Grammar.parser = participle.MustBuild[G](participle.Lexer(kinds()), participle.UseLookahead(-1))
	})
	parser, err := participle.ParserForProduction[Whole[T]](r.Grammar.parser)
	if err != nil {
		panic(err) // the grammar lacks a field for this rule, which its first test shows
	}
	result, err := parser.ParseFromLexer(shapeOf(tokens))
	if located, ok := errors.AsType[participle.Error](err); ok {
		return nil, located.Position().Offset
	}
	return result.Production, 0
}

// describe finds what was expected at a failure by trying what would have let the parser go on.
func (r *Rule[G, T]) describe(run Run, failure int) *source.SyntaxError {
	before := run.Tokens[:failure:failure]
	problem := &source.SyntaxError{}
	switch {
	case failure < len(run.Tokens):
		problem = run.Tokens[failure].Unexpected("")
	case run.Within != nil:
		problem.Range, problem.Found = run.Within.tail(), Closer(run.Within.Kind)
	case failure > 0:
		problem.Range = before[failure-1].tail()
	}
	if failure > maxDescribed {
		problem.Expected = somethingElse
		return problem
	}
	fits := func(kind Kind, word string) bool {
		further := r.try(append(before, Token{Kind: kind, Word: word}))
		return further.production != nil || further.failure > failure
	}
	complete := r.try(before).production
	switch {
	case complete != nil && failure > 0 && run.Within != nil && fits(Keyword, ","):
		problem.Expected = `"," or ` + strconv.Quote(Closer(run.Within.Kind))
		problem.Repair = []source.Edit{source.Insert(before[failure-1].Range.End, ",")}
	case complete != nil && failure > 0 && run.Within != nil:
		problem.Expected = strconv.Quote(Closer(run.Within.Kind))
	case complete != nil && failure > 0:
		problem.Expected = EndOfStatement
	case failure > 0 && fits(Keyword, ";") && !fits(Literal, ""):
		problem.Expected = `";"`
		if failure == len(run.Tokens) || run.Tokens[failure].Breaks > 0 {
			problem.Range = before[failure-1].tail()
			problem.Repair = []source.Edit{source.Insert(problem.Range.End, ";")}
		}
	default:
		problem.Expected = firstFitting(fits)
	}
	return problem
}

func firstFitting(fits func(Kind, string) bool) string {
	switch {
	case fits(Literal, ""):
		return "an expression"
	case fits(Ident, ""):
		return "a name"
	case fits(Parens, ""):
		return `"("`
	case fits(Braces, ""):
		return `"{"`
	}
	for _, word := range []string{"=", ":", "=>", "<-", "while", ","} {
		if fits(Keyword, word) || fits(Operator, word) {
			return strconv.Quote(word)
		}
	}
	return somethingElse
}

// kinds tells participle the names of the kinds of token.
func kinds() Symbols {
	symbols := Symbols{"EOF": lexer.EOF}
	for i, name := range strings.Fields("Ident Keyword Modifier Operator Literal Number Parens Brackets Braces Cast") {
		symbols[name] = lexer.TokenType(Ident) + lexer.TokenType(i)
	}
	return symbols
}

// shapeOf gives participle the shape of a run. A token's offset is its position in the run.
func shapeOf(tokens []Token) *lexer.PeekingLexer {
	shape := make([]lexer.Token, len(tokens), len(tokens)+1)
	for i := range tokens {
		// Cloned, so that a remembered parse does not keep a whole program's text alive.
		shape[i] = lexer.Token{Type: lexer.TokenType(tokens[i].Kind), Value: strings.Clone(tokens[i].Word), Pos: lexer.Position{Offset: i}}
	}
	return Feed(append(shape, lexer.EOFToken(lexer.Position{Offset: len(tokens)})))
}
