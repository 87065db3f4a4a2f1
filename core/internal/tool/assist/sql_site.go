package assist

import (
	"slices"
	"strings"

	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// token is a piece of SQL.
type token struct {
	sql.Token
	// code is as written, and word is in upper case.
	code, word string
}

// isName reports whether the token can name a table or a column.
func (t token) isName() bool { return t.Kind == sql.NameToken || t.Kind == sql.FunctionToken }

// name returns a name or a string without its quotes.
func (t token) name() string { return strings.Trim(t.code, "`'") }

func (t token) is(words ...string) bool { return slices.Contains(words, t.word) }

type tokens []token

// scanSQL makes one comment of each hint, since its words are no part of the clause that it stands in.
func scanSQL(text string, dialect sql.Dialect) tokens {
	var all tokens
	end := 0
	for _, t := range sql.Tokens(text, dialect) {
		if t.Range.Start < end {
			continue
		}
		if t.Range.In(text) == "/*+" {
			body, _, _ := strings.Cut(text[t.Range.End:], "*/")
			t.Kind, t.Range.End = sql.CommentToken, min(t.Range.End+len(body)+len("*/"), len(text))
		}
		code := t.Range.In(text)
		all, end = append(all, token{t, code, strings.ToUpper(code)}), t.Range.End
	}
	return all
}

// at returns a token, or the zero token past either end.
func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

// closing returns the position of the bracket that closes the one at open, or the end if none does.
func (ts tokens) closing(open int) int {
	depth := 0
	for i := open; i < len(ts); i++ {
		switch ts[i].word {
		case "(":
			depth++
		case ")":
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return len(ts)
}

// split cuts a list at the commas that stand in no bracket, nor in a type such as MAP<K, V>.
func (ts tokens) split() []tokens {
	var items []tokens
	start, angles := 0, 0
	for i := 0; i < len(ts); i++ {
		switch {
		case ts[i].is("("):
			i = ts.closing(i)
		case ts.opensType(i):
			angles++
		case ts[i].is(">") && angles > 0:
			angles--
		case ts[i].is(",") && angles == 0:
			items, start = append(items, ts[start:i]), i+1
		}
	}
	return append(items, ts[start:])
}

func (ts tokens) opensType(i int) bool {
	return ts[i].is("<") && ts.at(i-1).is("ARRAY", "MAP", "MULTISET", "ROW")
}

// level is a statement, or a bracket of it that is open at the cursor.
type level struct {
	// open is the bracket's position, or -1. Owner is the token before it.
	open  int
	owner token
	// clause is the last of clauseWords at this level, and item the position at which the clause's last item starts.
	clause   string
	item     int
	argument int
	isQuery  bool
}

var clauseWords = []string{"SELECT", "FROM", "JOIN", "ON", "WHERE", "GROUP", "HAVING", "ORDER", "PARTITION", "LIMIT", "VALUES"}

// sqlSite is what the text alone says of a cursor in SQL, which need not parse.
type sqlSite struct {
	// statement holds the tokens between the semicolons round the cursor, of which the first few stand before it.
	statement tokens
	before    int
	// current is the name, keyword or string that the cursor touches. It is zero between tokens.
	current token
	// comment is the comment round the cursor, or zero.
	comment source.Range
	levels  []level
}

func locateInSQL(text string, offset int, dialect sql.Dialect) sqlSite {
	var s sqlSite
	for _, t := range scanSQL(text, dialect) {
		code, at := t.code, t.Range
		if t.is(";") && at.Start >= offset {
			break
		}
		switch {
		case t.is(";"):
			s = sqlSite{}
			continue
		case t.Kind == sql.CommentToken:
			if at.Start < offset && (offset < at.End || offset == at.End && !strings.HasSuffix(code, "*/") && !strings.HasSuffix(code, "\n")) {
				s.comment = at
			}
			continue
		case t.touches(offset):
			s.current, s.before = t, len(s.statement)
		case at.End <= offset:
			s.before = len(s.statement) + 1
		}
		s.statement = append(s.statement, t)
	}
	s.findLevels()
	return s
}

// touches reports whether a cursor is at a word or, of something in quotes, within them.
func (t token) touches(offset int) bool {
	if quote := t.code[:1]; quote == "'" || quote == "`" {
		unclosed := len(t.code) == 1 || !strings.HasSuffix(t.code, quote)
		return t.Range.Start < offset && (offset < t.Range.End || unclosed && offset == t.Range.End)
	}
	return t.Range.Contains(offset) && (t.isName() || t.Kind == sql.KeywordToken || t.Kind == sql.NumberToken)
}

func (s *sqlSite) findLevels() {
	s.levels = []level{{open: -1}}
	for i, t := range s.statement[:s.before] {
		inner := &s.levels[len(s.levels)-1]
		closes := t.is(")") || t.is(">") && s.statement.at(inner.open).is("<")
		switch {
		case t.is("(") || s.statement.opensType(i):
			s.levels = append(s.levels, level{open: i, owner: s.statement.at(i - 1), item: i + 1})
		case closes && len(s.levels) > 1:
			s.levels = s.levels[:len(s.levels)-1]
		case t.is(","):
			inner.argument, inner.item = inner.argument+1, i+1
		case t.is("FROM") && (!inner.isQuery || s.statement.at(i-1).is("DISTINCT")):
		case t.is(clauseWords...):
			inner.clause, inner.item, inner.isQuery = t.word, i+1, inner.isQuery || t.is("SELECT")
		}
	}
}

// back returns the token so many places before the cursor's own.
func (s *sqlSite) back(places int) token { return s.statement.at(s.before - places) }

func (s *sqlSite) level() level { return s.levels[len(s.levels)-1] }

func (s *sqlSite) inString() bool { return strings.HasPrefix(s.current.code, "'") }

// createsTable reports whether the statement is CREATE TABLE.
func (s *sqlSite) createsTable() bool {
	return s.statement.at(0).is("CREATE") && (s.statement.at(1).is("TABLE") || s.statement.at(2).is("TABLE"))
}

// elements returns the position of the bracket that opens the columns of CREATE TABLE, or -1.
func (s *sqlSite) elements() int {
	i := slices.IndexFunc(s.statement, func(t token) bool { return t.is("(", "WITH", "AS", "LIKE", "PARTITIONED") })
	if !s.createsTable() || !s.statement.at(i).is("(") {
		return -1
	}
	return i
}

// followsOperand reports whether a whole value or name stands before the cursor, so that only a keyword can follow.
func (s *sqlSite) followsOperand() bool {
	switch last := s.back(1); {
	case last.is("*"):
		return s.back(2).is("SELECT", "DISTINCT", ",", ".", "(")
	case last.Kind == sql.KeywordToken:
		return last.is("END", "NULL", "TRUE", "FALSE", "SECOND", "MINUTE", "HOUR", "DAY", "MONTH", "YEAR") ||
			strings.HasPrefix(last.word, "CURRENT_") || strings.HasPrefix(last.word, "LOCALTIME")
	default:
		return last.is(")", "]") || last.isName() || last.Kind == sql.StringToken || last.Kind == sql.NumberToken
	}
}

// pathEndingAt returns the names of a path such as db.t whose last one is at a position.
func (ts tokens) pathEndingAt(i int) []string {
	path := []string{ts.at(i).name()}
	for ; ts.at(i-1).is(".") && i >= 2; i -= 2 {
		path = slices.Insert(path, 0, ts[i-2].name())
	}
	return path
}
