package script

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/guess"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// Statement is one statement of a script.
type Statement struct {
	// Range is its place in the program, from its first word to its last.
	Range source.Range
	// text is what Flink is handed. Lines and columns in Flink's messages count from its start.
	text  source.Mapped
	words []word
	// semicolon is zero if the script ends without one.
	semicolon source.Range
}

// word is a token other than a comment, with its place in the program.
type word struct {
	text string
	kind sql.TokenKind
	at   source.Range
}

// Whole returns its place with the semicolon.
func (s Statement) Whole() source.Range { return s.Range.To(s.semicolon) }

// Quits reports whether it ends the client's session.
func (s Statement) Quits() bool { return s.is(0, "QUIT", "EXIT") && len(s.words) == 1 }

// IsForScreen reports whether it is a command that only changes what the client shows.
func (s Statement) IsForScreen() bool { return s.is(0, "HELP", "CLEAR") && len(s.words) == 1 }

// is reports whether the word at a position is one of some keywords or signs.
func (s Statement) is(i int, choices ...string) bool {
	return i >= 0 && i < len(s.words) && slices.ContainsFunc(choices, func(choice string) bool { return strings.EqualFold(choice, s.words[i].text) })
}

func (s Statement) isQuery() bool { return s.is(0, "SELECT", "WITH", "VALUES", "TABLE", "(") }

// opening returns the first words, by which a statement such as SHOW TABLES is known.
func (s Statement) opening() string {
	const longest = 40
	opening := s.words[0].text
	for i := 1; i < len(s.words) && len(opening)+len(s.words[i].text) < longest; i++ {
		if s.words[i-1].at.End < s.words[i].at.Start {
			opening += " "
		}
		opening += s.words[i].text
	}
	return opening
}

// addAfter returns the edit that puts a further statement after this one.
func (s Statement) addAfter(statement string) diag.Intent {
	if s.semicolon.IsZero() {
		return fix.Insert(s.Range.End, fix.Plain(";\n"+statement+";"))
	}
	return fix.Insert(s.semicolon.End, fix.Plain("\n"+statement+";"))
}

// Statements cuts a script, or a session that was copied from the client's screen, at its semicolons.
// EXECUTE STATEMENT SET is one statement up to its END.
func Statements(program string) []Statement { return statementsOf(TypedIn(program)) }

func statementsOf(script source.Mapped) []Statement {
	pieces := cut(script)
	var statements []Statement
	for len(pieces) > 0 {
		count := lengthOfSet(pieces)
		statements, pieces = append(statements, joinSet(pieces[:count])), pieces[count:]
	}
	return statements
}

// bareValue finds the value of a SET without quotes, in which // or -- starts no comment.
var bareValue = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?im)^[ \t]*SET[ \t]+[\w.-]+[ \t]*=[ \t]*([^;\s']*(?://|--|/\*)[^;\s']*)[ \t]*;`)
})

func cut(script source.Mapped) (pieces []Statement) {
	masked := []byte(script.Text)
	if strings.Contains(script.Text, ":/") {
		for _, match := range bareValue().FindAllSubmatchIndex(masked, -1) {
			copy(masked[match[2]:], strings.Repeat("x", match[3]-match[2]))
		}
	}
	var s Statement
	start := -1
	finish := func(end int) {
		if len(s.words) > 0 {
			s.Range, s.text = s.words[0].at.To(s.words[len(s.words)-1].at), script.Slice(start, end)
			pieces = append(pieces, s)
		}
		s, start = Statement{}, -1
	}
	for _, token := range sql.Tokens(string(masked), sql.Dialect{}) {
		text := token.Range.In(script.Text)
		if start < 0 && !strings.HasPrefix(text, "--") {
			start = token.Range.Start
		}
		switch {
		case text == ";":
			s.semicolon = script.Locate(token.Range)
			finish(token.Range.Start)
		case token.Kind != sql.CommentToken:
			s.words = append(s.words, word{text, token.Kind, script.Locate(token.Range)})
		}
	}
	finish(len(script.Text))
	return pieces
}

// TypedIn returns a script as it is, and of a session what was typed: without the prompts, and without the client's replies.
func TypedIn(program string) source.Mapped {
	whole := source.Written(program, source.Range{End: len(program)})
	if !guess.IsSession(program) {
		return whole.Slice(len(program)-len(strings.TrimPrefix(program, "\ufeff")), len(program))
	}
	var typed []source.Mapped
	offset, goesOn, listsSQL := 0, false, false
	for line := range strings.Lines(program) {
		rest, prompted := strings.CutPrefix(strings.TrimLeft(line, " \t"), guess.Prompt)
		if !prompted && (goesOn || strings.HasPrefix(line, ">")) {
			rest, goesOn = strings.TrimPrefix(rest, ">"), true
		}
		offset += len(line)
		code := strings.ToUpper(strings.TrimSpace(rest))
		if prompted {
			listsSQL = strings.HasPrefix(code, "SHOW CREATE")
		}
		isReply := strings.HasPrefix(code, "[INFO]") || strings.HasPrefix(code, "[ERROR]")
		isTyped := !isReply && (prompted || goesOn || !listsSQL && guess.OpensStatement(rest))
		if isTyped {
			typed = append(typed, whole.Slice(offset-len(strings.TrimPrefix(rest, " ")), offset))
		}
		goesOn = isTyped && !strings.HasSuffix(code, ";") && !strings.Contains(code, "; --")
	}
	return source.Join(typed...)
}
