package sql

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/alecthomas/participle/v2/lexer"

	"tableplay/grammar/source"
)

// Error is text that the grammar cannot read.
type Error struct {
	// SyntaxError is the token to blame, which is often not the first that the message quotes.
	source.SyntaxError
	Message  string       // as Flink words it after "SQL parse failed. ", less its list of expected tokens
	Previous source.Range // the token before the one to blame, if any
	Reserved bool         // Found is a reserved word, and a name in its place would be read on
	// Unread names the construct in which the grammar gave up, if it is one that it does not know in full.
	// The error is then no verdict of Flink's.
	Unread string
	AtEnd  bool // the message quotes nothing but the end of the text
}

func (e *Error) Error() string { return e.Message }

// failure is an error among the tokens. Where Flink's parser looks ahead before it takes a token, it stops before
// that token and quotes all that it saw; first and last are the indexes of what it quotes.
type failure struct {
	first, last int
	blame       int
	message     string // set where the parser has words of its own
	tooDeep     bool
	takesName   bool // Flink would go on with a name here, although this grammar would not
}

func (*failure) Error() string { return "syntax error" }

// failAtToken quotes and blames the token at an index.
func failAtToken(i int) *failure { return &failure{first: i, last: i, blame: i} }

// failAt quotes count tokens from the cursor on, and blames the last of them.
func failAt(lex *lexer.PeekingLexer, count int) *failure {
	last := lex.Cursor() + count - 1
	return &failure{first: lex.Cursor(), last: last, blame: last}
}

// refuse blames the token just read, in the parser's own words.
func refuse(lex *lexer.PeekingLexer, message string) *failure {
	at := max(lex.Cursor()-1, 0)
	return &failure{first: at, last: at, blame: at, message: message}
}

func asFailure(err error, lex *lexer.PeekingLexer) *failure {
	if failed, ok := errors.AsType[*failure](err); ok {
		return failed
	}
	failed := failAt(lex, 1)
	failed.first -= tokensLookedPast(lex)
	return failed
}

// tokensLookedPast counts the tokens before the cursor that Flink has only looked at when it finds the next one wrong.
func tokensLookedPast(lex *lexer.PeekingLexer) int {
	joinWords := 0
	for is(behind(lex, joinWords+1), "NATURAL", "LEFT", "RIGHT", "FULL", "INNER", "CROSS", "OUTER", "JOIN") {
		joinWords++
	}
	if joinWords > 0 && joinWords < 3 {
		return joinWords
	}
	if is(behind(lex, 1), ",") {
		switch clause := clauseOf(lex.Range(0, lex.RawCursor())); {
		case clause == "GROUP", clause == "ORDER", clause == "VALUES", clause == "FROM" && !has(lex.Peek(), FromCommaTakenAtOnce):
			return 1
		}
	}
	return 0
}

// clauseOf returns the keyword that opens the list which the tokens end in, or "" for a list in brackets.
func clauseOf(tokens []lexer.Token) string {
	depth := 0
	for i := len(tokens) - 1; i >= 0 && depth >= 0; i-- {
		switch t := &tokens[i]; {
		case is(t, ")", "]"):
			depth++
		case is(t, "(", "["):
			depth--
		case depth == 0 && is(t, "SELECT", "FROM", "GROUP", "ORDER", "PARTITION", "VALUES", "WHEN"):
			return strings.ToUpper(t.Value)
		}
	}
	return ""
}

// describe words a failure. It asks retry whether a name would have done in place of the token that is to blame.
func describe(failed *failure, text string, tokens []lexer.Token, retry func([]lexer.Token) *failure) *Error {
	end := len(tokens) - 1
	first, last, blame := min(failed.first, end), min(failed.last, end), min(failed.blame, end)
	e := &Error{Message: failed.message}
	e.Range, e.Found, e.TooDeep = rangeOf(&tokens[blame]), tokens[blame].Value, failed.tooDeep
	if blame > 0 {
		e.Previous = rangeOf(&tokens[blame-1])
	}
	if e.Message != "" {
		return e
	}
	for i := first; i <= last; i++ {
		if t := &tokens[i]; t.Type == invalidToken {
			e.Message, e.Range, e.Found = lexicalMessage(text, t), rangeOf(t), t.Value
			return e
		}
	}
	fitsAt := func(i int, kind lexer.TokenType, value string) bool {
		changed := slices.Clone(tokens)
		changed[i].Type, changed[i].Value = kind, value
		again := retry(changed)
		return again == nil || again.blame > i
	}
	nameFitsAt := func(i int) bool { return fitsAt(i, wordToken, "_") }
	// Wherever a query may start, Flink would take an expression too, and only then refuse it.
	queryFits := first == blame && blame < end && fitsAt(blame, keywordToken, "SELECT")
	if queryFits && startsTerm(&tokens[blame]) && continuationOf(&tokens[blame]) == "" {
		e.Message = nonQuery
		return e
	}
	takesName := blame < end && nameFitsAt(blame)
	e.Reserved = takesName && tokens[blame].Type == keywordToken
	takesName = takesName || queryFits || failed.takesName || first < blame && tokens[first].Type == keywordToken && nameFitsAt(first)
	if t := &tokens[blame]; blame > 0 && is(t, "VALUE") && is(&tokens[blame-1], "(") && has(t, ValueAsValues) &&
		!is(&tokens[0], "CREATE") && !is(&tokens[max(blame-2, 0)], "CAST", "TRY_CAST", "FLOOR", "CEIL", "SUBSTRING", "TRIM") {
		// Flink takes the word for MySQL's spelling of VALUES, and so gets one token further.
		first, last = blame+1, blame+1
		if startsTerm(&tokens[first]) {
			e.Message = "VALUE is not allowed under the current SQL conformance level"
			return e
		}
	}
	opening := &tokens[first]
	line, column := Position(text, min(opening.Pos.Offset, max(len(text)-1, 0)))
	if len(text) == 0 {
		line, column = 0, 0
	}
	if takesName && opening.Type == keywordToken && opening.Value == strings.ToUpper(opening.Value) && has(opening, KeywordErrors) {
		e.Message = fmt.Sprintf("Incorrect syntax near the keyword '%s' at line %d, column %d.", opening.Value, line, column)
		return e
	}
	var quoted []string
	for _, t := range tokens[first : last+1] {
		if t.EOF() {
			t.Value = "<EOF>"
		}
		quoted = append(quoted, escape(t.Value))
	}
	e.AtEnd = opening.EOF()
	e.Message = fmt.Sprintf(`Encountered "%s" at line %d, column %d.`, strings.Join(quoted, " "), line, column)
	return e
}

func lexicalMessage(text string, t *lexer.Token) string {
	if t.Value[0] == '`' || t.Value[0] == '/' { // never closed
		line, column := Position(text, len(text))
		return fmt.Sprintf(`Lexical error at line %d, column %d.  Encountered: <EOF> after : "%s"`, line, column, escape(t.Value))
	}
	at, after := t.Pos.Offset, ""
	if t.Value == "!" { // it could have begun "!="
		at, after = at+1, "!"
	}
	line, column := Position(text, at)
	if at == len(text) {
		return fmt.Sprintf(`Lexical error at line %d, column %d.  Encountered: <EOF> after : ""`, line, column)
	}
	unit := utf16.Encode([]rune(text[at:min(at+4, len(text))]))[0]
	return fmt.Sprintf(`Lexical error at line %d, column %d.  Encountered: "%s" (%d), after : "%s"`,
		line, column, escapeUnit(unit), unit, after)
}

// Position returns the line and column of an offset as Flink counts them: from 1, in UTF-16 units.
func Position(text string, offset int) (line, column int) {
	before := text[:max(0, min(offset, len(text)))]
	lineStart := strings.LastIndexByte(before, '\n') + 1
	return strings.Count(before, "\n") + 1, len(utf16.Encode([]rune(before[lineStart:]))) + 1
}

func escape(text string) string {
	var out strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		out.WriteString(escapeUnit(unit))
	}
	return out.String()
}

func escapeUnit(unit uint16) string {
	if i := strings.IndexRune("\b\t\n\f\r\"'\\", rune(unit)); i >= 0 {
		return `\` + `btnfr"'\`[i:i+1]
	}
	if unit < ' ' || unit > '~' {
		return fmt.Sprintf(`\u%04x`, unit)
	}
	return string(rune(unit))
}
