package secrets

import (
	"strings"

	"tableplay/core/internal/expr/sqldialect"
	"tableplay/core/release"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

var statementStart = pattern(`(?is)^(?:[\s|(\x{feff}]|--[^\n]*\n|/\*.*?\*/)*` +
	`(?:select|insert|create|alter|set|with|use|update|delete|explain|execute|begin|load|add|drop|show|reset)\s`)

func isSQL(text string) bool { return statementStart().MatchString(text) }

// inString finds the secrets in the value of a string.
func inString(text string) []source.Range {
	if isSQL(text) {
		return inSQL(text)
	}
	return inText(text)
}

// script is SQL as tokens, without its comments. Tokens serve where a tree would not: for statements that Flink refuses too.
type script struct {
	text   string
	tokens []sql.Token
	// columns holds the column names of each table that the script creates.
	columns map[string][]string
	found   []source.Range
}

// inSQL finds the secrets in a statement or a whole script.
func inSQL(text string) []source.Range {
	// The search of the plain text holds even where a stray quote has put the tokens out of step.
	s := script{text: text, columns: map[string][]string{}, found: inCodeText(text)}
	for _, token := range sql.Tokens(text, sqldialect.Of(release.Latest)) {
		if token.Kind == sql.CommentToken || token.Kind == sql.InvalidToken {
			s.found = append(s.found, shifted(inText(token.Range.In(text)), token.Range.Start)...)
		} else {
			s.tokens = append(s.tokens, token)
		}
	}
	for i, token := range s.tokens {
		switch {
		case token.Kind == sql.StringToken:
			s.literal(i)
		case s.is(i, "TABLE") && s.is(i-1, "CREATE TEMPORARY"):
			for s.is(i+1, "IF NOT EXISTS") {
				i++
			}
			table, next := s.tableName(i + 1)
			s.columns[table], _ = s.columnList(next)
		case s.is(i, "INTO OVERWRITE"):
			s.insert(i + 1)
		case s.is(i, "MAP") && s.is(i+1, "["):
			entries, _ := s.list(i + 1)
			for n := 1; n < len(entries); n += 2 {
				s.value(entries[n], suspectKey(s.word(entries[n-1])))
			}
		}
	}
	return s.found
}

func shifted(ranges []source.Range, offset int) []source.Range {
	for i := range ranges {
		ranges[i] = ranges[i].Shift(offset)
	}
	return ranges
}

// word returns a token's text without its quotes, or "" if there is no such token.
func (s *script) word(i int) string {
	if i < 0 || i >= len(s.tokens) {
		return ""
	}
	return strings.Trim(s.tokens[i].Range.In(s.text), "`'")
}

func (s *script) is(i int, words string) bool {
	return oneOf(strings.ToUpper(s.word(i)), words) && s.tokens[i].Kind != sql.StringToken
}

// inside returns what stands between the quotes of a literal.
func (s *script) inside(i int) source.Range {
	whole := s.tokens[i].Range
	start := whole.Start + strings.IndexByte(whole.In(s.text), '\'') + 1
	return source.Range{Start: start, End: max(start, whole.End-1)}
}

// value blanks a token, if it is a literal under a secret's name.
func (s *script) value(i int, level suspicion) {
	if i < len(s.tokens) && s.tokens[i].Kind == sql.StringToken && level.covers(s.inside(i).In(s.text)) {
		s.found = append(s.found, s.inside(i))
	}
}

// literal judges a literal by its neighbours, and then looks inside it.
func (s *script) literal(i int) {
	switch {
	case s.is(i-1, "= <> != =>"):
		s.value(i, suspectKey(s.word(i-2)))
	case s.is(i-1, "PASSWORD"), s.is(i-1, "BY") && s.is(i-2, "IDENTIFIED"):
		s.value(i, certain)
	case s.is(i+1, "AS") && s.is(i-1, ", SELECT"):
		s.value(i, suspect(s.word(i+2)))
	}
	inside := s.inside(i)
	value := unescape(inside.In(s.text), inside.Start, '\'')
	for _, secret := range inText(value.Text) {
		s.found = append(s.found, value.Locate(secret))
	}
}

// tableName returns the last part of the dotted name at a token, and the token after it.
func (s *script) tableName(i int) (name string, next int) {
	for s.is(i+1, ".") {
		i += 2
	}
	return s.word(i), i + 1
}

// list returns the first token of each item in the brackets that open at a token, and the token after them.
func (s *script) list(open int) (items []int, next int) {
	depth := 0
	for i := open; i < len(s.tokens) && s.is(open, "( ["); i++ {
		switch {
		case s.is(i, "( [") || s.is(i, "<") && s.is(i-1, "ROW MAP ARRAY MULTISET"):
			depth++
		case s.is(i, ") ]") || s.is(i, ">") && depth > 1:
			depth--
		}
		if depth == 0 || depth > source.MaxDepth || s.is(i, ";") {
			return items, i + 1
		}
		if i == open || depth == 1 && s.is(i, ",") {
			items = append(items, i+1)
		}
	}
	return items, open
}

// columnList returns the names of the columns that an insert fills.
func (s *script) columnList(open int) (names []string, next int) {
	items, next := s.list(open)
	for _, item := range items {
		if !s.is(item+1, "AS") && !s.is(item, "PRIMARY WATERMARK CONSTRAINT") {
			names = append(names, s.word(item))
		}
	}
	return names, next
}

// insert blanks the values that go into a secret's column.
func (s *script) insert(name int) {
	table, next := s.tableName(name)
	columns, next := s.columnList(next)
	if columns == nil {
		columns = s.columns[table]
	}
	for s.is(next, "VALUES ,") {
		var row []int
		row, next = s.list(next + 1)
		for n, item := range row[:min(len(row), len(columns))] {
			s.value(item, suspectColumn(columns[n]))
		}
	}
}
