package sql

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2/lexer"

	"tableplay/grammar/internal/syntax"
	"tableplay/grammar/source"
)

const (
	wordToken      lexer.TokenType = iota + 1 // a name, or a keyword that is not reserved
	keywordToken                              // a reserved word
	quotedToken                               // a name in backticks
	stringToken                               // '...', with or without a prefix
	numberToken                               //
	punctToken                                //
	queryOpenToken                            // a parenthesis round a query
	semanticsToken                            // RUNNING or FINAL before a call in MATCH_RECOGNIZE
	commentToken                              //
	invalidToken                              // text that starts no token; nothing after it is read
)

var symbols = syntax.Symbols{
	"EOF": lexer.EOF, "Word": wordToken, "Keyword": keywordToken, "Quoted": quotedToken, "String": stringToken,
	"Number": numberToken, "Punct": punctToken, "QueryOpen": queryOpenToken, "Semantics": semanticsToken,
}

// scan cuts text into tokens, comments included, and ends them with EOF.
func scan(text string, dialect Dialect) []lexer.Token {
	tokens := make([]lexer.Token, 0, len(text)/4+1)
	for at := 0; at < len(text); {
		if strings.IndexByte(" \t\r\n\f", text[at]) >= 0 {
			at++
			continue
		}
		kind, length := nextToken(text[at:])
		if kind == stringToken && text[at]|0x20 == 'e' {
			kind, length = escapedString(text[at:], dialect)
		}
		value := text[at : at+length]
		if kind == wordToken && dialect.Reserves(value) {
			kind = keywordToken
		}
		tokens = append(tokens, lexer.Token{Type: kind, Value: value, Pos: lexer.Position{Line: int(dialect.Switches), Offset: at}})
		at += length
	}
	return append(tokens, lexer.EOFToken(lexer.Position{Line: int(dialect.Switches), Offset: len(text)}))
}

func nextToken(s string) (kind lexer.TokenType, length int) {
	switch {
	case strings.HasPrefix(s, "--") || strings.HasPrefix(s, "//"):
		if end := strings.IndexAny(s, "\r\n"); end >= 0 {
			return commentToken, end
		}
		return commentToken, len(s)
	case strings.HasPrefix(s, "/*+"):
		return punctToken, 3
	case strings.HasPrefix(s, "/*"):
		if end := strings.Index(s[2:], "*/"); end >= 0 {
			return commentToken, end + 4
		}
		return invalidToken, len(s)
	case s[0] == '`':
		if n := quotedLength(s); n > 0 {
			return quotedToken, n
		}
		return invalidToken, len(s)
	case isDigit(s[0]) || s[0] == '.' && len(s) > 1 && isDigit(s[1]):
		return numberToken, numberLength(s)
	}
	if prefix := stringPrefixLength(s); prefix >= 0 {
		if n := quotedLength(s[prefix:]); n > 0 {
			return stringToken, prefix + n
		}
	}
	if n := wordLength(s); n > 0 {
		return wordToken, n
	}
	for _, pair := range [...]string{"<=", ">=", "<>", "!=", "||", "=>", "*/"} {
		if strings.HasPrefix(s, pair) {
			return punctToken, 2
		}
	}
	if strings.IndexByte(`()[]{},;.=<>+-*/%?:'"|^`, s[0]) >= 0 {
		return punctToken, 1
	}
	_, size := utf8.DecodeRuneInString(s)
	return invalidToken, size
}

// escapedString measures E'..', in which a backslash escapes a quote. A dialect without such strings sees the name E.
func escapedString(s string, dialect Dialect) (kind lexer.TokenType, length int) {
	for i := 2; i < len(s) && dialect.Switches&BigQueryForms != 0; i++ {
		if s[i] == '\\' || strings.HasPrefix(s[i:], "''") {
			i++
		} else if s[i] == '\'' {
			return stringToken, i + 1
		}
	}
	return wordToken, 1
}

// stringPrefixLength returns where the opening quote of a string stands, or -1.
func stringPrefixLength(s string) int {
	for _, opening := range [...]string{"'", "x'", "n'", "e'", "u&'"} {
		if len(s) >= len(opening) && strings.EqualFold(s[:len(opening)], opening) {
			return len(opening) - 1
		}
	}
	if s[0] == '_' { // a character set: _UTF-16LE'text'
		n := 1
		for n < len(s) && (s[n] == '-' || isDigit(s[n]) || s[n] < utf8.RuneSelf && unicode.IsLetter(rune(s[n]))) {
			n++
		}
		if n > 1 && n < len(s) && s[n] == '\'' {
			return n
		}
	}
	return -1
}

// quotedLength measures the text that s[0] opens, in which a doubled quote stands for one. It is 0 if that never closes.
func quotedLength(s string) int {
	for i := 1; i < len(s); i++ {
		if s[i] != s[0] {
			continue
		}
		if i+1 == len(s) || s[i+1] != s[0] {
			return i + 1
		}
		i++
	}
	return 0
}

func numberLength(s string) int {
	digits := func(i int) int {
		for i < len(s) && isDigit(s[i]) {
			i++
		}
		return i
	}
	n := digits(0)
	if n < len(s) && s[n] == '.' {
		n = digits(n + 1)
	}
	if n+1 < len(s) && (s[n] == 'e' || s[n] == 'E') {
		exponent := n + 1
		if s[exponent] == '+' || s[exponent] == '-' {
			exponent++
		}
		if end := digits(exponent); end > exponent {
			return end
		}
	}
	return n
}

func wordLength(s string) int {
	for i, r := range s {
		if !isLetter(r) && (i == 0 || r < '0' || r > '9') {
			return i
		}
	}
	return len(s)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isLetter follows Flink, which takes some blocks of Unicode whole and leaves others, such as Hangul, out.
func isLetter(r rune) bool {
	if r < utf8.RuneSelf {
		return r == '_' || r == '$' || 'a' <= r|0x20 && r|0x20 <= 'z'
	}
	for _, block := range [...][2]rune{
		{0xc0, 0xd6}, {0xd8, 0xf6}, {0xf8, 0x1fff}, {0x3040, 0x318f}, {0x3300, 0x337f}, {0x3400, 0x3d2d},
		{0x4e00, 0x9fff}, {0xf900, 0xfaff},
	} {
		if block[0] <= r && r <= block[1] {
			return true
		}
	}
	return false
}

// significant drops comments, and marks the parentheses that hold a query, so that one token decides every choice.
func significant(all []lexer.Token) []lexer.Token {
	tokens := slices.DeleteFunc(all, func(t lexer.Token) bool { return t.Type == commentToken })
	var open []int
	for i := range len(tokens) - 1 {
		switch t := &tokens[i]; {
		case is(t, "("):
			open = append(open, i)
			if startsQuery(tokens[i+1:]) && (!is(&tokens[i+1], "TABLE") || !endsWithCallee(tokens[:i])) {
				t.Type = queryOpenToken
			}
		case is(t, ")") && len(open) > 0:
			inner := open[len(open)-1]
			open = open[:len(open)-1]
			if tokens[inner].Type == queryOpenToken && inner > 0 && is(&tokens[inner-1], "(") && !endsWithCallee(tokens[:inner-1]) &&
				is(&tokens[i+1], ")", "UNION", "EXCEPT", "MINUS", "INTERSECT", "ORDER", "LIMIT", "OFFSET", "FETCH") {
				tokens[inner-1].Type = queryOpenToken
			}
		}
	}
	markPatternFunctions(tokens)
	return tokens
}

func startsQuery(tokens []lexer.Token) bool {
	return is(&tokens[0], "SELECT", "WITH", "VALUES") || is(&tokens[0], "TABLE") && !is(&tokens[1], "(")
}

// endsWithCallee reports whether a parenthesis after the tokens would open a call's arguments.
func endsWithCallee(tokens []lexer.Token) bool {
	i := len(tokens) - 1
	if i < 0 || !isCallee(&tokens[i]) {
		return false
	}
	for i >= 2 && is(&tokens[i-1], ".") {
		i -= 2
	}
	return i == 0 || !is(&tokens[i-1], "INTO", "OVERWRITE")
}

func isCallee(t *lexer.Token) bool { return isName(t) || classOf(t)&callable != 0 }

func isName(t *lexer.Token) bool { return t.Type == wordToken || t.Type == quotedToken }

func classOf(t *lexer.Token) wordClass {
	if t.Type != keywordToken {
		return 0
	}
	return wordClasses()[strings.ToUpper(t.Value)]
}

// is reports whether t is one of the keywords or signs.
func is(t *lexer.Token, values ...string) bool {
	for _, value := range values {
		if len(t.Value) == len(value) && strings.EqualFold(t.Value, value) {
			return true
		}
	}
	return false
}

func rangeOf(t *lexer.Token) source.Range {
	return source.Range{Start: t.Pos.Offset, End: t.Pos.Offset + len(t.Value)}
}

// tooDeep returns the first token that nests beyond source.MaxDepth, or nil.
func tooDeep(tokens []lexer.Token) *lexer.Token {
	var weights []int
	depth, unbracketed := 0, 0
	for i := range tokens {
		t, weight := &tokens[i], 0
		// INT ARRAY ARRAY and INTERVAL - INTERVAL nest without brackets.
		if is(t, "ARRAY", "MULTISET", "INTERVAL") {
			unbracketed++
			if unbracketed > source.MaxDepth {
				return t
			}
		} else if !is(t, "NOT", "NULL", "-", "+") {
			unbracketed = 0
		}
		switch {
		case t.Type == queryOpenToken:
			weight = 2 // a query takes twice the stack of an expression
		case is(t, "(", "[", "{", "CASE"), is(t, "<") && i > 0 && is(&tokens[i-1], "ARRAY", "MAP", "ROW", "MULTISET", "STRUCTURED"):
			weight = 1
		case len(weights) > 0 && (is(t, ")", "]", "}", "END") || is(t, ">") && weights[len(weights)-1] < 0):
			depth -= max(weights[len(weights)-1], 1)
			weights = weights[:len(weights)-1]
		}
		if weight == 0 {
			continue
		}
		depth += weight
		if depth > source.MaxDepth {
			return t
		}
		if is(t, "<") {
			weight = -1 // only this kind of bracket is closed by ">"
		}
		weights = append(weights, weight)
	}
	return nil
}

// TokenKind says how a piece of SQL is highlighted.
type TokenKind string

// The kinds of token.
const (
	KeywordToken  TokenKind = "keyword"
	NameToken     TokenKind = "name"
	FunctionToken TokenKind = "function"
	StringToken   TokenKind = "string"
	NumberToken   TokenKind = "number"
	OperatorToken TokenKind = "operator"
	CommentToken  TokenKind = "comment"
	InvalidToken  TokenKind = "invalid"
)

// Token is a piece of SQL.
type Token struct {
	Kind  TokenKind
	Range source.Range
}

// Tokens cuts any text, valid or not, into tokens for highlighting.
func Tokens(text string, dialect Dialect) []Token {
	scanned := scan(text, dialect)
	kinds := [...]TokenKind{
		wordToken: NameToken, keywordToken: KeywordToken, quotedToken: NameToken, stringToken: StringToken,
		numberToken: NumberToken, punctToken: OperatorToken, commentToken: CommentToken, invalidToken: InvalidToken,
	}
	tokens := make([]Token, len(scanned)-1)
	for i := range tokens {
		t := &scanned[i]
		tokens[i] = Token{kinds[t.Type], rangeOf(t)}
		if isCallee(t) && is(&scanned[i+1], "(") {
			tokens[i].Kind = FunctionToken
		}
	}
	return tokens
}
