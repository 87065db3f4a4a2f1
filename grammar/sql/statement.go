package sql

import (
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// Statement is one SQL statement. At most one of its pointers is set.
type Statement struct {
	Span
	Query   *Query
	Create  *Create
	Insert  *Insert
	Inserts *StatementSet
	Drop    *Drop
	Use     *Use
	Set     *Set
	Explain *Explain
	Other   string // the first words of a statement whose rest is not read, such as SHOW TABLES or ALTER TABLE
}

// Create is a CREATE statement.
type Create struct {
	Replace   bool            `parser:"'CREATE' @('OR' 'REPLACE')?"`
	Temporary bool            `parser:"@'TEMPORARY'? 'SYSTEM'?"`
	Table     *CreateTable    `parser:"('TABLE' @@"`
	View      *CreateView     `parser:"| 'VIEW' @@"`
	Function  *CreateFunction `parser:"| 'FUNCTION' @@"`
	Catalog   *CreateSpace    `parser:"| 'CATALOG' @@"`
	Database  *CreateSpace    `parser:"| 'DATABASE' @@)"`
}

// NewObject names what a statement creates.
type NewObject struct {
	IfNotExists bool `parser:"((?= 'IF' 'NOT') @('IF' 'NOT' 'EXISTS'))?"`
	Path        Path `parser:"@@"`
}

// CreateTable follows CREATE TABLE.
type CreateTable struct {
	Object      NewObject       `parser:"@@"`
	Elements    []*TableElement `parser:"('(' @@ (',' @@)* ')')?"`
	Comment     *Text           `parser:"('COMMENT' @@)?"`
	Buckets     []Name          `parser:"('DISTRIBUTED' ('BY' ('HASH' | 'RANGE')? '(' @@ (',' @@)* ')')? ('INTO' Number 'BUCKETS')?)?"`
	PartitionBy []Name          `parser:"('PARTITIONED' 'BY' '(' @@ (',' @@)* ')')?"`
	Options     *Options        `parser:"@@?"`
	Like        *Path           `parser:"('LIKE' @@"`
	LikeOptions []*LikeOption   `parser:"('(' @@ @@* ')')?"`
	Query       *Query          `parser:"| 'AS' @@)?"`
}

// TableElement is an entry between the parentheses of CREATE TABLE.
type TableElement struct {
	Span
	Watermark  *Path       `parser:"'WATERMARK' 'FOR' @@"`
	Strategy   *Expr       `parser:"'AS' @@"`
	Column     *ColumnDef  `parser:"| @@"`
	Constraint *Constraint `parser:"| @@"`
}

// ColumnDef is a physical, computed or metadata column.
type ColumnDef struct {
	Name       Name        `parser:"@@"`
	Computed   *Expr       `parser:"('AS' @@"`
	Type       *DataType   `parser:"| @@"`
	Metadata   *Metadata   `parser:"(@@"`
	Constraint *Constraint `parser:"| @@)?)"`
	Comment    *Text       `parser:"('COMMENT' @@)?"`
}

// Metadata marks a column that the connector fills.
type Metadata struct {
	Span
	Key     *Text `parser:"'METADATA' ('FROM' @@)?"`
	Virtual bool  `parser:"@'VIRTUAL'?"`
}

// Constraint is a key. After a column, it has no Columns.
type Constraint struct {
	Span
	Name        *Name  `parser:"('CONSTRAINT' @@)?"`
	Kind        Words  `parser:"@('PRIMARY' 'KEY' | 'UNIQUE')"`
	Columns     []Name `parser:"('(' @@ (',' @@)* ')')?"`
	Enforcement Words  `parser:"@('NOT' 'ENFORCED' | 'ENFORCED')?"`
}

// LikeOption says what CREATE TABLE LIKE takes over.
type LikeOption struct {
	Mode    Words `parser:"@('INCLUDING' | 'EXCLUDING' | 'OVERWRITING')"`
	Feature Words `parser:"@('ALL' | 'CONSTRAINTS' | 'GENERATED' | 'METADATA' | 'OPTIONS' | 'PARTITIONS' | 'WATERMARKS')"`
}

// Options is a WITH clause.
type Options struct {
	Span
	Entries []*Option `parser:"'WITH' '(' (@@ (',' @@)*)? ')'"`
}

// Option is a key with its value.
type Option struct {
	Key   Text `parser:"@@"`
	Value Text `parser:"'=' @@"`
}

// CreateView follows CREATE VIEW.
type CreateView struct {
	Object  NewObject `parser:"@@"`
	Columns []Name    `parser:"('(' @@ (',' @@)* ')')?"`
	Comment *Text     `parser:"('COMMENT' @@)?"`
	Query   *Query    `parser:"'AS' @@"`
}

// CreateFunction follows CREATE FUNCTION.
type CreateFunction struct {
	Object NewObject `parser:"@@"`
	Class  Text      `parser:"'AS' @@ ('LANGUAGE' ('JAVA' | 'SCALA' | 'SQL' | 'PYTHON'))?"`
	Jars   []Text    `parser:"('USING' 'JAR' @@ (',' 'JAR' @@)*)?"`
}

// CreateSpace follows CREATE CATALOG or CREATE DATABASE.
type CreateSpace struct {
	Object  NewObject `parser:"@@"`
	Comment *Text     `parser:"('COMMENT' @@)?"`
	Options *Options  `parser:"@@?"`
}

// Insert is an INSERT statement.
type Insert struct {
	Span
	Mode      Words        `parser:"('INSERT' | 'UPSERT') @('INTO' | 'OVERWRITE')"`
	Table     Path         `parser:"@@"`
	Hints     *Hints       `parser:"@@?"`
	Partition []*Partition `parser:"('PARTITION' '(' @@ (',' @@)* ')')?"`
	Columns   []Name       `parser:"('(':Punct @@ (',' @@)* ')')?"`
	Query     *Query       `parser:"@@"`
}

// Partition is a static partition of an INSERT.
type Partition struct {
	Column Name  `parser:"@@"`
	Value  *Expr `parser:"'=' @@"`
}

// StatementSet is several inserts that run as one job.
type StatementSet struct {
	Inserts []*Insert `parser:"'EXECUTE'? ('STATEMENT' 'SET' 'BEGIN' (@@ ';')+ 'END' | @@)"`
}

// Drop is a DROP statement.
type Drop struct {
	Temporary bool  `parser:"'DROP' @'TEMPORARY'? 'SYSTEM'?"`
	Kind      Words `parser:"@('TABLE' | 'VIEW' | 'FUNCTION' | 'DATABASE' | 'CATALOG')"`
	IfExists  bool  `parser:"((?= 'IF' 'EXISTS') @('IF' 'EXISTS'))?"`
	Path      Path  `parser:"@@ ('RESTRICT' | 'CASCADE')?"`
}

// Use picks a catalog or a database.
type Use struct {
	Catalog bool `parser:"'USE' ((?= 'CATALOG' (Word | Quoted)) @'CATALOG')?"`
	Path    Path `parser:"@@"`
}

// Set is SET or RESET.
type Set struct {
	Op    Words    `parser:"@('SET' | 'RESET')"`
	Key   *Text    `parser:"(@@"`
	Value *Text    `parser:"('=' @@)?"`
	Other []string `parser:"| @Word (@~';')*)?"` // a key without quotes
}

// Explain asks for the plan of a statement.
type Explain struct {
	Details Words         `parser:"'EXPLAIN' ('PLAN' 'FOR' | @Word (',' @Word)*)?"`
	Insert  *StatementSet `parser:"(@@"`
	Query   *Query        `parser:"| @@)"`
}

var (
	queryRule        = lazy[Query]()
	createRule       = lazy[Create]()
	insertRule       = lazy[Insert]()
	statementSetRule = lazy[StatementSet]()
	dropRule         = lazy[Drop]()
	useRule          = lazy[Use]()
	setRule          = lazy[Set]()
	explainRule      = lazy[Explain]()
)

// Parse implements participle.Parseable. The first word picks the production, so that a query builds no other.
func (s *Statement) Parse(lex *lexer.PeekingLexer) (err error) {
	start, first, second := lex.RawCursor(), lex.Peek(), peek(lex, 1)
	switch {
	case is(first, "SELECT", "WITH", "VALUES", "TABLE", "("):
		s.Query, err = queryRule.read(lex)
	case is(first, "BEGIN") && has(first, inScript):
		var set *clientStatementSet
		set, err = clientStatementSetRule.read(lex)
		s.Inserts = (*StatementSet)(set)
	case is(first, "SHOW", "DESCRIBE", "DESC", "ALTER", "LOAD", "UNLOAD", "ADD", "REMOVE", "ANALYZE", "CALL", "COMPILE", "STOP",
		"TRUNCATE", "UPDATE", "DELETE", "MERGE", "REPLACE", "BEGIN", "END"),
		is(second, "MODULES", "MODEL", "MATERIALIZED"), is(first, "EXECUTE") && is(second, "PLAN"):
		s.Other = strings.ToUpper(strings.TrimSpace(first.Value + " " + second.Value))
		for !lex.Peek().EOF() && !is(lex.Peek(), ";") {
			lex.Next()
		}
	case is(first, "CREATE"):
		s.Create, err = createRule.read(lex)
	case is(first, "INSERT", "UPSERT"):
		s.Insert, err = insertRule.read(lex)
	case is(first, "EXECUTE"):
		s.Inserts, err = statementSetRule.read(lex)
	case is(first, "DROP"):
		s.Drop, err = dropRule.read(lex)
	case is(first, "USE"):
		s.Use, err = useRule.read(lex)
	case is(first, "SET", "RESET"):
		s.Set, err = setRule.read(lex)
	case is(first, "EXPLAIN"):
		s.Explain, err = explainRule.read(lex)
	case startsTerm(first):
		lex.Next()
		return refuse(lex, "Non-query expression encountered in illegal context")
	default:
		return participle.NextMatch
	}
	s.Tokens = lex.Range(start, lex.RawCursor())
	if err == nil {
		return checkDialect(s.Tokens, int(start))
	}
	return err
}

// checkDialect refuses what the grammar reads, but Flink does not, or did not yet.
func checkDialect(tokens []lexer.Token, start int) error {
	for i := 2; i < len(tokens); i++ {
		t, previous := &tokens[i], &tokens[i-1]
		failed := failAtToken(start + i)
		switch {
		case !has(t, QuotedSetKeys) && i == 2 && is(&tokens[0], "SET") && previous.Type == stringToken:
			return failAtToken(start + 1)
		case t.Type == stringToken && is(previous, "AS") && !is(&tokens[0], "CREATE"):
			if has(t, AliasErrors) {
				failed.message = "Expecting alias, found character literal"
			}
		case !has(t, PartitionedTableArguments) && is(t, "PARTITION") && i > 2 && is(&tokens[i-2], "TABLE") && !is(&tokens[0], "INSERT"):
		case !has(t, GroupByQuantifiers) && is(t, "ALL", "DISTINCT") && is(&tokens[i-2], "GROUP"):
		case is(t, ",") && is(&tokens[i-2], "LIMIT"):
			failed.message = "'LIMIT start, count' is not allowed under the current SQL conformance level"
		case !has(t, MetadataColumns) && is(t, "METADATA") && is(&tokens[0], "CREATE") && (previous.Type == keywordToken || is(previous, ")", ">")) &&
			!is(previous, "SELECT", "AS", "TABLE", "VIEW"):
		default:
			continue
		}
		return failed
	}
	return nil
}
