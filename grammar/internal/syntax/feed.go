package syntax

import (
	"errors"
	"io"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// Symbols names a grammar's kinds of token for participle, which is handed tokens and never scans text itself.
type Symbols map[string]lexer.TokenType

// Symbols implements lexer.Definition.
func (s Symbols) Symbols() map[string]lexer.TokenType { return s }

// Lex implements lexer.Definition.
func (Symbols) Lex(string, io.Reader) (lexer.Lexer, error) { return nil, errors.ErrUnsupported }

// Feed hands participle a list of tokens, which must end with EOF.
func Feed(tokens []lexer.Token) *lexer.PeekingLexer {
	lex, _ := lexer.Upgrade(&tokenList{tokens}) // a tokenList never fails
	return lex
}

type tokenList struct{ rest []lexer.Token }

func (l *tokenList) Next() (lexer.Token, error) {
	t := l.rest[0]
	l.rest = l.rest[1:]
	return t, nil
}

// Predictive returns the parser, built on first use, of a production in which one token decides every choice.
func Predictive[T any](symbols Symbols, caseless ...string) func() *participle.Parser[T] {
	return sync.OnceValue(func() *participle.Parser[T] {
		return participle.MustBuild[T](participle.Lexer(symbols), participle.UseLookahead(0), participle.CaseInsensitive(caseless...))
	})
}
