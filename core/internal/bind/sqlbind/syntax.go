package sqlbind

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr/sqldialect"
	"tableplay/core/release"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// parse reads the text with one of the grammar's entry points.
func parse[T any](b *binder, entry func(string, sql.Dialect) (T, *sql.Error), explain func(*sql.Error) *diag.Failure) (tree T, err error) {
	if failure := b.Budget.Parsing(b.text.Text); failure != nil {
		return tree, failure.At(b.At)
	}
	tree, syntax := entry(b.text.Text, b.dialect)
	if syntax != nil {
		return tree, explain(syntax)
	}
	return tree, nil
}

// statement reads the one statement that the text must hold.
func (b *binder) statement() (*sql.Statement, error) {
	if failure := b.CheckDialect(); failure != nil {
		return nil, failure
	}
	statements, err := parse(b, sql.ParseStatements, b.syntaxFailure)
	if err != nil {
		return nil, err
	}
	if len(statements) > 1 {
		return nil, diag.Reject(argumentException, "only single statement supported").
			At(b.locate(statements[1].Range())).Explain("sql-statement.several")
	}
	return statements[0], nil
}

func (b *binder) syntaxFailure(e *sql.Error) *diag.Failure {
	if e.TooDeep {
		return limit.TooDeep(source.MaxDepth).At(b.locate(e.Range))
	}
	if e.Unread != "" {
		return b.unsupported(e.Range, "%s", e.Unread)
	}
	const stepsPerByte = 12 // explaining the error parses the text several times more
	b.Budget.Spend(stepsPerByte * len(b.text.Text))
	f := diag.Reject("org.apache.flink.sql.parser.impl.ParseException", "%s", e.Message)
	if e.AtEnd && b.Has(release.EndOfTextException) {
		f.Wrap("org.apache.flink.table.api.SqlParserEOFException", "%s", e.Message)
	} else {
		f.Wrap(parserException, "SQL parse failed. %s", e.Message)
	}
	f.Range = b.locate(e.Range)
	if e.Found == "" {
		f.Range = b.locate(e.Previous)
	}
	m := &syntaxAdvisor{binder: b, failure: f, error: e, tokens: sql.Tokens(b.text.Text, b.dialect)}
	m.tokens = slices.DeleteFunc(m.tokens, func(t sql.Token) bool { return t.Kind == sql.CommentToken })
	m.index, _ = slices.BinarySearchFunc(m.tokens, e.Range.Start, func(t sql.Token, at int) int { return t.Range.Start - at })
	if !m.explainHint() && !m.explainSign() && !m.explainHabit() && !m.explainDefinition() && !m.explainWords() && !m.explainNewerSyntax() {
		m.explainOther()
	}
	return f
}

// syntaxAdvisor looks for the likely cause of a syntax error.
type syntaxAdvisor struct {
	*binder
	failure *diag.Failure
	error   *sql.Error
	tokens  []sql.Token
	index   int // of the token to blame
}

// near returns the range of a token, counted from the one to blame.
func (m *syntaxAdvisor) near(distance int) source.Range {
	if i := m.index + distance; i >= 0 && i < len(m.tokens) {
		return m.tokens[i].Range
	}
	return source.Range{}
}

func (m *syntaxAdvisor) word(distance int) string { return strings.ToUpper(m.code(m.near(distance))) }

// everywhere replaces each token that is spelt like the one to blame.
func (m *syntaxAdvisor) everywhere(with string) (intents []diag.Intent) {
	for _, t := range m.tokens {
		if m.code(t.Range) == m.error.Found {
			intents = append(intents, fix.Rename(t.Range, with))
		}
	}
	return intents
}

// explainSign covers the signs of other languages, and commas and semicolons too many.
func (m *syntaxAdvisor) explainSign() bool {
	f, found := m.failure, m.error.Found
	plain := map[string]string{"，": ",", "（": "(", "）": ")", "‘": "'", "’": "'", "；": ";", "\u00a0": " ", "\u3000": " "}
	switch {
	case found == "!=":
		f.Explain("sql-syntax.operator", "found", "!=", "operator", "<>")
		m.write(f, "<>", m.everywhere("<>")...)
	case found == "%" && !m.Has(release.SQLPercentRemainder):
		f.Explain("sql-syntax.operator", "found", "a % b", "operator", "MOD(a, b)")
		if m.word(-1) != ")" && m.word(-2) != "." && m.word(1) != "(" && m.word(2) != "." && m.word(2) != "(" {
			m.replace(f, m.near(-1).To(m.near(1)), "MOD("+m.code(m.near(-1))+", "+m.code(m.near(1))+")")
		}
	case found == "=" && m.word(-1) == "=":
		f.Explain("sql-syntax.operator", "found", "==", "operator", "=")
		m.replace(f, m.near(-1).To(m.near(0)), "=")
	case found == ":" && m.word(1) == ":":
		f.Explain("sql-syntax.operator", "found", "a::TYPE", "operator", "CAST(a AS TYPE)")
		if m.word(-1) != ")" && m.word(-2) != "." && m.word(3) != "(" {
			m.replace(f, m.near(-1).To(m.near(2)), "CAST("+m.code(m.near(-1))+" AS "+m.code(m.near(2))+")")
		}
	case m.word(-1) == "TOP" && m.word(-2) == "SELECT":
		f.Explain("sql-syntax.operator", "found", "TOP "+found, "operator", "LIMIT "+found)
		m.write(f, "LIMIT "+found, fix.Remove(source.Range{Start: m.near(-1).Start, End: m.near(1).Start}),
			insertSQL(m.tokens[len(m.tokens)-1].Range.End, " LIMIT "+found))
	case found == "&" && m.word(1) == "&":
		f.Explain("sql-syntax.operator", "found", "&&", "operator", "AND")
		m.replace(f, m.near(0).To(m.near(1)), "AND")
	case found == `"`:
		f.Explain("sql-syntax.double-quotes")
		quotes := []string{"'", "`"}
		if m.word(-1) == "AS" || m.word(-1) == "SELECT" {
			slices.Reverse(quotes)
		}
		for _, quote := range quotes {
			m.propose(f, diag.Say("sql-syntax.quote-with", "quote", quote), m.everywhere(quote)...)
		}
	case found == "'" || strings.HasPrefix(found, "`") && !strings.HasSuffix(found[1:], "`"):
		f.Explain("sql-syntax.unclosed", "quote", found[:1])
	case strings.HasPrefix(found, "'") && m.word(-1) == "AS":
		f.Explain("sql-syntax.alias", "alias", found)
		m.suggest(f, m.near(0), strings.Trim(found, "'"))
	case plain[found] != "":
		f.Explain("sql-syntax.wide", "found", found, "plain", plain[found])
		var intents []diag.Intent
		for _, t := range m.tokens {
			if sign := plain[m.code(t.Range)]; sign != "" {
				intents = append(intents, fix.Rename(t.Range, sign))
			}
		}
		m.write(f, plain[found], intents...)
	case found == ";":
		f.Explain("sql-syntax.semicolon")
		m.propose(f, diag.Say("sql-syntax.remove", "code", ";"), fix.Remove(m.near(0)))
	case m.word(-1) == "," && slices.Contains([]string{"FROM", ")", ",", "WHERE", "GROUP", "HAVING", "ORDER", ""}, m.word(0)) &&
		m.word(1) != "," && m.word(1) != "FROM":
		f.Range = m.locate(m.near(-1))
		f.Explain("sql-syntax.comma")
		m.propose(f, diag.Say("sql-syntax.remove", "code", ","), fix.Remove(m.near(-1)))
	default:
		return false
	}
	return true
}

// explainHabit covers statements that are worded as other databases word them.
func (m *syntaxAdvisor) explainHabit() bool {
	first, before, word := m.word(-m.index), m.word(-1), m.word(0)
	among := func(word, choices string) bool { return slices.Contains(strings.Fields(choices), word) }
	at, meant := m.near(-1).To(m.near(0)), m.code(m.near(-1))
	switch {
	case first == "ALTER" && word == "COLUMN" && among(before, "ADD DROP MODIFY RENAME"):
	case first == "INSERT" && word == "TABLE" && among(before, "INTO OVERWRITE"):
	case first == "ALTER" && word == "(" && before == "COLUMNS":
		at, meant = m.near(-2).To(m.near(-1)), m.code(m.near(-2))
	case first == "USE" && m.index == 2 && before == "DATABASE":
		at, meant = m.near(-2).To(m.near(-1)), m.code(m.near(-2))
	case first == "TRUNCATE" && m.index == 1:
		at, meant = m.near(-1), "TRUNCATE TABLE"
	case first == "CREATE" && word == "PARTITION" && before == ")" && m.word(1) == "BY":
		at, meant = m.near(0).To(m.near(1)), "PARTITIONED BY"
	case m.index == 1 && among(first, "CREATE DROP") && word == "SCHEMA":
		at, meant = m.near(0), "DATABASE"
	case m.index == 1 && first == "SHOW" && word == "SCHEMAS":
		at, meant = m.near(0), "DATABASES"
	default:
		return false
	}
	m.failure.Explain("sql-syntax.operator", "found", m.oneLine(at), "operator", meant)
	m.replace(m.failure, at, meant)
	return true
}

// explainWords covers strings joined without a space, and reserved words used as names.
func (m *syntaxAdvisor) explainWords() bool {
	for distance := 0; distance >= -3; distance-- {
		if at, word := m.gluedAt(m.near(distance)); at > 0 {
			m.failure.Range = m.locate(m.near(distance))
			m.failure.Explain("sql-syntax.glued", "word", word)
			m.propose(m.failure, diag.Say("sql-syntax.space"), insertSQL(at, " "))
			return true
		}
	}
	clause := slices.Contains(strings.Fields("SELECT FROM WHERE HAVING JOIN ON AS AND OR BY UNION WITH"), m.word(0)) || m.word(1) == "BY"
	if !m.error.Reserved || clause || m.word(1) == "(" {
		return false
	}
	m.failure.Explain("sql-reserved-word", "word", m.error.Found)
	m.propose(m.failure, diag.Say("sql-reserved-word.quote", "word", m.error.Found), m.backticks()...)
	return true
}

// gluedAt returns the offset inside a word at which two of the program's strings meet, or 0.
func (m *syntaxAdvisor) gluedAt(token source.Range) (int, string) {
	word := m.code(token)
	if strings.ContainsAny(word, "'`") {
		return 0, ""
	}
	for at := token.Start + 1; at < token.End; at++ {
		before, after := m.text.Locate(source.Range{Start: at - 1, End: at}), m.text.Locate(source.Range{Start: at, End: at + 1})
		split := at - token.Start
		if before.End != after.Start && (m.dialect.Reserves(word[:split]) || m.dialect.Reserves(word[split:])) {
			return at, word
		}
	}
	return 0, ""
}

// backticks quotes the word to blame, and goes on with each further reserved word that the parser then stops at.
func (m *syntaxAdvisor) backticks() (intents []diag.Intent) {
	const mostWords = 32
	text, e := m.text.Text, m.error
	for e != nil && e.Reserved && len(intents) < mostWords {
		quoted := "`" + e.Found + "`"
		intents = append(intents, fix.Rename(e.Range.Shift(-2*len(intents)), quoted))
		text = text[:e.Range.Start] + quoted + text[e.Range.End:]
		if m.wrapping == inDefinition {
			_, e = sql.ParseExpr(text, m.dialect)
		} else {
			_, e = sql.ParseStatements(text, m.dialect)
		}
	}
	return intents
}

func (m *syntaxAdvisor) explainNewerSyntax() bool {
	for _, r := range release.All[m.Release+1:] {
		if _, e := sql.ParseStatements(m.text.Text, sqldialect.Of(r)); e == nil {
			m.failure.Explain("sql-syntax.newer", "found", m.error.Found, "release", r)
			m.failure.Fixes = append(m.failure.Fixes, switchTo(r))
			return true
		}
	}
	return false
}

func (m *syntaxAdvisor) explainOther() {
	f, e := m.failure, m.error
	keywords := strings.Fields("SELECT FROM WHERE GROUP HAVING ORDER JOIN CREATE INSERT TABLE INTERVAL BETWEEN DISTINCT PARTITION " +
		"SECOND MINUTE HOUR DAY NULL WATERMARK TEMPORARY")
	for distance := 0; distance >= -2; distance-- {
		if meant := diag.Nearest(m.word(distance), keywords); meant != "" && !m.dialect.Reserves(m.word(distance)) {
			m.replace(f, m.near(distance), meant)
		}
	}
	switch {
	case e.Found == "":
		f.Explain("sql-syntax.end")
		if open := strings.Count(m.text.Text, "(") - strings.Count(m.text.Text, ")"); open > 0 {
			m.propose(f, diag.Say("sql-syntax.add", "code", ")"), insertSQL(e.Previous.End, strings.Repeat(")", open)))
		}
	case m.index == 0:
		f.Explain("sql-syntax.start", "found", e.Found)
	default:
		f.Explain("sql-syntax", "found", e.Found, "previous", m.code(e.Previous))
		for _, distance := range []int{-1, -2} {
			if m.word(0) != "," && m.word(distance) != "," && m.index+distance > 0 {
				m.propose(f, diag.Say("sql-syntax.add", "code", ","), insertSQL(m.near(distance).End, ","))
			}
		}
	}
}
