package sql

import (
	"strings"

	"github.com/alecthomas/participle/v2/lexer"
)

// Dialect is all that differs between the parsers of Flink's releases.
type Dialect struct {
	Switches Switch
	// Reserved holds, in upper case, the reserved words beyond those of every dialect.
	Reserved map[string]bool
}

// Switch is a form or a wording that only some dialects have, or a set of them.
type Switch int

// The switches.
const (
	Semicolons                Switch = 1 << iota // may end a statement, and stand between several
	QuotedSetKeys                                // SET 'key' = 'value'
	MetadataColumns                              // ts TIMESTAMP(3) METADATA
	GroupByQuantifiers                           // GROUP BY DISTINCT
	PartitionedTableArguments                    // f(TABLE t PARTITION BY k)
	BareTableFunctions                           // FROM f(..), without TABLE(..) round it
	TryCast                                      // TRY_CAST(a AS INT)
	RowOfExpressions                             // ROW(a, b + 1); else a ROW that starts with a name has only names
	PercentRemainder                             // a % b
	IntervalCounts                               // INTERVAL 2 DAY, whose count is no string
	WeekIntervals                                // WEEK and QUARTER as units of an interval
	DateTimeCalls                                // DATE(..), and literals of TIMESTAMP WITH LOCAL TIME ZONE
	ValueAsValues                                // (VALUE ..) is read as (VALUES ..), and then refused
	KeywordErrors                                // "Incorrect syntax near the keyword" where a name would fit
	AliasErrors                                  // "Expecting alias" for a string after AS
	FromCommaTakenAtOnce                         // an error after a comma in FROM does not quote the comma
	ShowFilters                                  // FROM and LIKE after SHOW VIEWS and SHOW CATALOGS, and SHOW of materialized tables
	DescribeFunction                             // DESCRIBE FUNCTION
	ExplainCreate                                // EXPLAIN of CREATE TABLE AS, and of EXECUTE
	ColumnOrderLists                             // CREATE TABLE t (b, a) AS ..
	FunctionOptions                              // CREATE FUNCTION .. WITH (..)
	ModelArguments                               // f(MODEL m)
	BigQueryForms                                // E'..', DECIMAL '1', ARRAY(1), a[OFFSET(1)], SAFE_CAST and the rest that a newer Calcite brought
	CompactTable                                 // ALTER TABLE t COMPACT
	Connections                                  // the statements about a CONNECTION
	CreateOrAlter                                // CREATE OR ALTER MATERIALIZED TABLE
	Artifacts                                    // CREATE FUNCTION .. USING ARTIFACT
	OnConflictClause                             // INSERT .. ON CONFLICT
	LooserMatch                                  // an alias before MATCH_RECOGNIZE, and FINAL before a column
	inTypeString                                 // a type as the Table API reads it
)

// has reports whether a switch is on. Participle hands a production nothing but tokens, so each carries the switches as its line.
func has(t *lexer.Token, s Switch) bool { return Switch(t.Pos.Line)&s != 0 }

// Reserves reports whether word, in any letter case, needs backticks to be a name.
func (d Dialect) Reserves(word string) bool {
	word = strings.ToUpper(word)
	return wordClasses()[word]&reserved != 0 || d.Reserved[word]
}

// Quote returns name as it must be written: in backticks if it is reserved or is not a plain word.
func (d Dialect) Quote(name string) string {
	if name != "" && wordLength(name) == len(name) && !d.Reserves(name) {
		return name
	}
	return "`" + strings.ReplaceAll(name, "`", "``") + "`"
}
