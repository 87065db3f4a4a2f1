package assist

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// Keywords by their place, each list as [keywords] takes it.
const (
	statementStarts = "SELECT, CREATE TABLE, CREATE VIEW, CREATE TEMPORARY TABLE, CREATE TEMPORARY VIEW, CREATE FUNCTION, " +
		"CREATE DATABASE, CREATE CATALOG, INSERT INTO, INSERT OVERWRITE, WITH, VALUES, SET, RESET, BEGIN STATEMENT SET, " +
		"EXECUTE STATEMENT SET, END, ALTER TABLE, ALTER VIEW, DROP TABLE, DROP VIEW, DESCRIBE, EXPLAIN, SHOW TABLES, SHOW VIEWS, " +
		"SHOW CREATE TABLE, SHOW COLUMNS FROM, SHOW FUNCTIONS, SHOW DATABASES, SHOW CATALOGS, USE, USE CATALOG"
	queryStarts   = "SELECT, WITH, VALUES"
	operandStarts = "CASE, WHEN, NOT, NULL, TRUE, FALSE, INTERVAL, EXISTS, DISTINCT"
	operators     = "AND, OR, IS NULL, IS NOT NULL, IS DISTINCT FROM, IN, NOT IN, BETWEEN, LIKE, NOT LIKE"
	insideCase    = "WHEN, THEN, ELSE, END"
	queryEnds     = "ORDER BY, LIMIT, UNION ALL, UNION, INTERSECT, EXCEPT"
	joins         = "JOIN, LEFT JOIN, RIGHT JOIN, FULL JOIN, CROSS JOIN, WHERE, GROUP BY, " + queryEnds
	tableStarts   = "TABLE, LATERAL TABLE, UNNEST"
	windowTables  = "TUMBLE, HOP, CUMULATE, SESSION"
	timeUnits     = "SECOND, MINUTE, HOUR, DAY, MONTH, YEAR"
	overClauses   = "PARTITION BY, ORDER BY, ROWS BETWEEN, RANGE BETWEEN, UNBOUNDED PRECEDING, PRECEDING, CURRENT ROW"

	elementStarts = "WATERMARK FOR, PRIMARY KEY, CONSTRAINT"
	columnTraits  = "NOT NULL, METADATA, METADATA FROM, METADATA VIRTUAL, VIRTUAL, PRIMARY KEY NOT ENFORCED, COMMENT"
	tableClauses  = "WITH, PARTITIONED BY, COMMENT, LIKE, AS"
	likeOptions   = "INCLUDING ALL, EXCLUDING ALL, INCLUDING OPTIONS, EXCLUDING OPTIONS, OVERWRITING OPTIONS, " +
		"EXCLUDING WATERMARKS, EXCLUDING CONSTRAINTS, EXCLUDING GENERATED, EXCLUDING METADATA, EXCLUDING PARTITIONS"
	alterations = "ADD, MODIFY, DROP, RENAME, RENAME TO, SET, RESET"
	existence   = "IF NOT EXISTS, IF EXISTS"
	sqlTypes    = "STRING, INT, BIGINT, DOUBLE, DECIMAL, BOOLEAN, TIMESTAMP(3), TIMESTAMP_LTZ(3), DATE, TIME, VARCHAR, CHAR, " +
		"TINYINT, SMALLINT, FLOAT, BYTES, VARBINARY, ARRAY, MAP, MULTISET, ROW"
)

// afterOperand holds what may follow a whole item of each clause.
var afterOperand = map[string]string{
	"SELECT":    "FROM, AS, OVER, FILTER, " + operators,
	"FROM":      "AS, MATCH_RECOGNIZE, " + joins,
	"JOIN":      "ON, AS, FOR SYSTEM_TIME AS OF, USING, " + joins,
	"ON":        operators + ", " + joins,
	"WHERE":     operators + ", GROUP BY, " + queryEnds,
	"GROUP":     "HAVING, " + queryEnds,
	"HAVING":    operators + ", " + queryEnds,
	"ORDER":     "ASC, DESC, NULLS FIRST, NULLS LAST, LIMIT",
	"PARTITION": "ORDER BY",
	"LIMIT":     "OFFSET",
	"":          operators,
}

// phrases holds each keyword of several words, word by word, under its first.
var phrases = sync.OnceValue(func() map[string][][]string {
	lists := append(slices.Sorted(maps.Values(afterOperand)), statementStarts, overClauses, elementStarts, columnTraits,
		tableClauses, likeOptions, existence, "NOT ENFORCED")
	all := map[string][][]string{}
	for phrase := range strings.SplitSeq(strings.Join(lists, ", "), ", ") {
		if words := strings.Fields(phrase); len(words) > 1 {
			all[words[0]] = append(all[words[0]], words)
		}
	}
	return all
})

// continuations returns the rest of each phrase of a list that the words before the cursor begin.
func (s *sqlSite) continuations(list string) string {
	var rests []string
	for phrase := range strings.SplitSeq(list, ", ") {
		words := strings.Fields(phrase)
		for typed := 1; typed < len(words) && typed <= s.before; typed++ {
			if spells(s.statement[s.before-typed:], words[:typed]) {
				rests = append(rests, strings.Join(words[typed:], " "))
			}
		}
	}
	return strings.Join(slices.Compact(rests), ", ")
}

// spells reports whether some tokens start with some words.
func spells(ts tokens, words []string) bool {
	return len(ts) >= len(words) && slices.EqualFunc(ts[:len(words)], words, func(t token, word string) bool { return t.word == word })
}

// endsPhrase reports whether a word that is not reserved stands where no name can: as an interval's unit, or after an operand.
func (ts tokens) endsPhrase(i int) bool {
	isSuffix := ts[i].is("ASC", "DESC", "PRECEDING", "FOLLOWING", "METADATA", "VIRTUAL")
	return ts.at(i-2).is("INTERVAL") || isSuffix && !ts.at(i-1).is(",", "(", ".", "SELECT", "BY", "AS", "FROM", "WHERE", "TABLE")
}
