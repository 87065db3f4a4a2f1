package sql

import (
	"slices"

	"github.com/alecthomas/participle/v2/lexer"

	"tableplay/grammar/source"
)

// ScriptStatement is one statement of a script. It has a Tree or an Error, whose ranges and lines count from
// Range.Start, since Flink is handed each statement by itself.
type ScriptStatement struct {
	Range source.Range // in the script, without the semicolon
	Tree  *Statement
	Error *Error
}

// clientStatementSet is the SQL client's own spelling of a [StatementSet].
type clientStatementSet struct {
	Inserts []*Insert `parser:"'BEGIN' 'STATEMENT' 'SET' ';' (@@ ';')* 'END'"`
}

var clientStatementSetRule = lazy[clientStatementSet]()

// ParseScript cuts a script at its semicolons, and reads each statement by itself, so that a syntax error spoils only
// its own. A statement set, in either spelling, is one statement.
func ParseScript(text string, dialect Dialect) []ScriptStatement {
	dialect.Switches |= inScript
	var statements []ScriptStatement
	for pieces := splitAtSemicolons(significant(scan(text, dialect))); len(pieces) > 0; {
		count := statementLength(pieces)
		s := ScriptStatement{Range: Span{pieces[0]}.Range().To(Span{pieces[count-1]}.Range())}
		s.Tree, s.Error = parseAll(byHand[Statement], s.Range.In(text), dialect)
		statements, pieces = append(statements, s), pieces[count:]
	}
	return statements
}

func splitAtSemicolons(tokens []lexer.Token) (pieces [][]lexer.Token) {
	for len(tokens) > 0 {
		end := slices.IndexFunc(tokens, func(t lexer.Token) bool { return t.EOF() || is(&t, ";") })
		pieces, tokens = append(pieces, tokens[:end]), tokens[end+1:]
	}
	return slices.DeleteFunc(pieces, func(piece []lexer.Token) bool { return len(piece) == 0 })
}

// statementLength counts the pieces of the first statement. A set runs to its END or, if that is missing, over its inserts.
func statementLength(pieces [][]lexer.Token) int {
	if !opensSet(pieces[0]) {
		return 1
	}
	for i := 1; i < len(pieces) && !opensSet(pieces[i]); i++ {
		if is(&pieces[i][0], "END") {
			return i + 1
		}
	}
	count := 1
	for count < len(pieces) && is(&pieces[count][0], "INSERT", "UPSERT") {
		count++
	}
	return count
}

func opensSet(piece []lexer.Token) bool {
	for i := 1; i < len(piece); i++ {
		if is(&piece[i], "SET") && is(&piece[i-1], "STATEMENT") {
			return true
		}
	}
	return false
}
