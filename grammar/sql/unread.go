package sql

import (
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"
)

// unreadForm is syntax that Flink has and this grammar only recognises.
type unreadForm struct {
	phrase
	name  string // empty where the first word names it
	needs Switch
	// stopsAt is set for a call that the grammar reads in part. It is what the grammar lacks inside the brackets.
	stopsAt phrase
}

func unread(name, text string, needs Switch, stopsAt ...string) unreadForm {
	return unreadForm{phraseOf(text), name, needs, phraseOf(strings.Join(stopsAt, " "))}
}

// unreadStatements are known by their first words, and the rest is skipped.
var unreadStatements = []unreadForm{
	unread("CREATE MODEL", "CREATE TEMPORARY|nothing MODEL", 0),
	unread("ALTER MODEL", "ALTER MODEL", 0),
	unread("CREATE MATERIALIZED TABLE", "CREATE MATERIALIZED TABLE", 0),
	unread("CREATE MATERIALIZED TABLE", "CREATE OR ALTER MATERIALIZED TABLE", CreateOrAlter),
	unread("ALTER MATERIALIZED TABLE", "ALTER MATERIALIZED TABLE", 0),
	unread("CREATE CONNECTION", "CREATE TEMPORARY|nothing SYSTEM|nothing CONNECTION", Connections),
	unread("ALTER CONNECTION", "ALTER CONNECTION", Connections),
	unread("ALTER SYSTEM", "ALTER SYSTEM|SESSION SET|RESET", 0),
	unread("DESCRIBE STATEMENT", "DESCRIBE STATEMENT|SELECT|VALUES|WITH|INSERT|UPDATE|DELETE|MERGE|query", 0),
	unread("DESCRIBE STATEMENT", "DESCRIBE TABLE|SCHEMA path", 0),
	unread("EXECUTE SELECT", "EXPLAIN|nothing EXECUTE SELECT|WITH|VALUES|TABLE|(", 0),
	unread("MERGE", "MERGE INTO", 0),
}

// unreadConstructs are parts of statements. The grammar fails on each, and that failure is not Flink's.
var unreadConstructs = []unreadForm{
	unread("", "TABLESAMPLE BERNOULLI|SYSTEM|SUBSTITUTE|(", 0),
	unread("", "PIVOT (", 0),
	unread("the type ANY", "name|AS ANY ,|)", 0),
	unread("", "UNPIVOT (|INCLUDE|EXCLUDE", 0),
	unread("", "EXTEND (", 0),
	unread("EXTEND", "FROM|JOIN|INTO|OVERWRITE path ( name name|"+typeOpeners, 0),
	unread("INSERT INTO t (a.b)", "INTO|OVERWRITE path (", 0, "."),
	unread("INSERT .. VALUE", "INTO|OVERWRITE path VALUE (", ValueAsValues),
	unread("VALUES (DEFAULT)", "VALUES ROW|nothing (", 0, "DEFAULT ,|)"),
	unread("WITH RECURSIVE", "WITH RECURSIVE name", BigQueryForms),
	unread("LIMIT ?", "LIMIT|OFFSET|FIRST|NEXT ?", 0),
	unread("", "SPECIFIC path (", 0),
	unread("f(DEFAULT)", "name (", 0, "DEFAULT ,|)"),
	unread("PARTITION BY after an argument that is not TABLE t", "name (", PartitionedTableArguments, "PARTITION BY"),
	unread("CURSOR", "(|,|=> CURSOR query", 0),
	unread("", "ARRAY|MULTISET|MAP query", 0),
	unread("UNIQUE", "SELECT|WHERE|AND|OR|NOT UNIQUE (", 0),
	unread("", "PERIOD (", 0),
	unread("an alias before MATCH_RECOGNIZE", "name MATCH_RECOGNIZE (", LooserMatch),
	unread("", "FINAL|RUNNING name", LooserMatch),
	unread("UNNEST(SELECT ..)", "UNNEST query SELECT|WITH|VALUES|TABLE", 0),
	unread("WEEK(MONDAY)", "WEEK ( SUNDAY|MONDAY|TUESDAY|WEDNESDAY|THURSDAY|FRIDAY|SATURDAY", BigQueryForms),
	unread("PASSING", "JSON_VALUE|JSON_QUERY|JSON_EXISTS (", 0, "PASSING"),
	unread("ORDER BY after an argument that is not TABLE t", "TABLE ( name (", PartitionedTableArguments, "ORDER BY"),
	unread("", "NEW path (", 0),
	unread("NEXT VALUE FOR", "NEXT|CURRENT VALUE FOR", 0),
	unread("{fn ..}", "{ FN|D|T|TS word|text", 0),
	unread(`U&".."`, `U & "`, 0),
	unread("MEMBER OF", "MEMBER OF", 0),
	unread("SUBMULTISET OF", "NOT|nothing SUBMULTISET OF", 0),
	unread("MULTISET UNION", "MULTISET UNION|EXCEPT|INTERSECT", 0),
	unread("a comparison of periods", "name|text|) CONTAINS|EQUALS|PRECEDES|SUCCEEDS name|text|number|(|PERIOD|DATE|TIME|TIMESTAMP", 0),
	unread("", "RUNNING word (", 0),
	unread("a comparison of periods", "IMMEDIATELY PRECEDES|SUCCEEDS", 0),
	unread("FORMAT JSON", "FORMAT JSON", 0),
	unread("WITHIN DISTINCT", "WITHIN DISTINCT (", 0),
	unread("ALLOW PARTIAL", "ALLOW|DISALLOW PARTIAL", 0),
	unread("", "CLASSIFIER|MATCH_NUMBER|PREV|NEXT (", 0),
	unread("", "CONVERT|TRANSLATE (", 0, "USING"),
	unread("", "CONVERT ( "+typeOpeners+" ,|(", BigQueryForms),
	unread("ARRAY_AGG(.. ORDER BY ..)", "ARRAY_AGG|JSON_ARRAYAGG (", 0, "ORDER BY"),
	unread("", "PERCENTILE_CONT|PERCENTILE_DISC (", BigQueryForms, "IGNORE|RESPECT NULLS"),
	unread("", "DATE_TRUNC|DATE_DIFF|DATETIME_DIFF (", BigQueryForms, "YEAR|MONTH|DAY|HOUR|MINUTE|SECOND )"),
	unread("", "SAFE_CAST|TIMESTAMP_DIFF|TIMESTAMP_TRUNC|TIME_DIFF|TIME_TRUNC|DATETIME_TRUNC|DATETIME|CONTAINS_SUBSTR (", BigQueryForms),
	unread("", "DECIMAL|DATETIME text", BigQueryForms),
	unread("a[OFFSET(..)]", "[ OFFSET|ORDINAL|SAFE_OFFSET|SAFE_ORDINAL (", BigQueryForms),
}

const typeOpeners = "INT|INTEGER|BIGINT|SMALLINT|TINYINT|STRING|VARCHAR|CHAR|BOOLEAN|FLOAT|DOUBLE|DECIMAL|DATE|TIME|TIMESTAMP|BYTES|NUMERIC"

func (u *unreadForm) endAt(tokens []lexer.Token, start int) int {
	if u.needs != 0 && !has(&tokens[start], u.needs) {
		return 0
	}
	return u.phrase.endAt(tokens, start)
}

// unreadAt names the construct in which the token at blame stands, or returns "".
func unreadAt(tokens []lexer.Token, blame int) string {
	const reach = 8 // no phrase is longer
	blame = min(blame, len(tokens)-1)
	bracket := enclosingBracket(tokens, blame)
	for _, form := range unreadConstructs {
		last := blame
		if form.stopsAt != nil {
			if bracket < 0 || form.stopsAt.endAt(tokens, blame) == 0 {
				continue
			}
			last = bracket
		}
		for start := last; start >= max(last-reach, 0); start-- {
			if end := form.endAt(tokens, start); end > last && (form.stopsAt == nil || end == last+1) {
				if form.name == "" {
					return strings.ToUpper(tokens[start].Value)
				}
				return form.name
			}
		}
	}
	return ""
}

// enclosingBracket returns the index of the parenthesis that is open at an index, or -1.
func enclosingBracket(tokens []lexer.Token, at int) int {
	depth := 0
	for i, t := range slices.Backward(tokens[:at]) {
		if is(&t, ")") {
			depth++
		} else if is(&t, "(") {
			depth--
		}
		if depth < 0 {
			return i
		}
	}
	return -1
}

// IsUnread reports whether only the first words of the statement were read, so that Flink's parser may yet refuse it.
func (s *Statement) IsUnread() bool {
	return slices.ContainsFunc(unreadStatements, func(u unreadForm) bool { return u.name == s.Other })
}
