package sql

import (
	"cmp"

	"github.com/alecthomas/participle/v2/lexer"

	"tableplay/grammar/source"
)

// Query is a whole query. Its set operations are a flat list; INTERSECT binds more tightly than the others.
type Query struct {
	Span
	With    []*WithItem  `parser:"('WITH' @@ (',' @@)*)?"`
	First   *QueryTerm   `parser:"@@"`
	Rest    []*SetTerm   `parser:"@@*"`
	OrderBy []*OrderItem `parser:"('ORDER' 'BY' @@ (',' @@)*)?"`
	Paging  []*Paging    `parser:"@@? @@?"`
}

// Paging is a LIMIT, an OFFSET or a FETCH.
type Paging struct {
	Span
	Limit  string `parser:"'LIMIT' @(Number | 'ALL')"`
	Second string `parser:"(',' @Number)?"` // LIMIT start, count, which Flink reads only to refuse
	Offset string `parser:"| 'OFFSET' @Number ('ROW' | 'ROWS')?"`
	Fetch  string `parser:"| 'FETCH' ('FIRST' | 'NEXT') @Number ('ROW' | 'ROWS') 'ONLY'"`
}

// WithItem is a common table expression.
type WithItem struct {
	Span
	Name    Name   `parser:"@@"`
	Columns []Name `parser:"('(' @@ (',' @@)* ')')?"`
	Query   *Query `parser:"'AS' '(' @@ ')'"`
}

// SetTerm is a set operator and its right side.
type SetTerm struct {
	Span
	Op         Words      `parser:"@('UNION' | 'INTERSECT' | 'EXCEPT' | 'MINUS')"`
	Quantifier Words      `parser:"@('ALL' | 'DISTINCT')?"`
	Term       *QueryTerm `parser:"@@"`
}

// QueryTerm is an operand of a set operation. One field is set.
type QueryTerm struct {
	Span
	Select *Select `parser:"@@"`
	Nested *Query  `parser:"| '(' @@ ')'"`
	Values []*Expr `parser:"| 'VALUES' @@ (',' @@)*"`
	Table  *Path   `parser:"| 'TABLE' @@"`
}

// Select is a SELECT with its clauses.
type Select struct {
	Span
	Hints      *Hints         `parser:"'SELECT' @@?"`
	Quantifier Words          `parser:"'STREAM'? @('DISTINCT' | 'ALL')?"`
	Items      []*SelectItem  `parser:"@@ (',' @@)*"`
	From       *From          `parser:"('FROM' @@"`
	Where      *Expr          `parser:"('WHERE' @@)?"`
	GroupBy    *GroupBy       `parser:"@@?"`
	Having     *Expr          `parser:"('HAVING' @@)?"`
	Windows    []*NamedWindow `parser:"('WINDOW' @@ (',' @@)*)?"`
	Qualify    *Expr          `parser:"('QUALIFY':Keyword @@)?)?"`
}

// SelectItem is an entry of a select list.
type SelectItem struct {
	Span
	Star      bool       `parser:"(@'*' |"`
	Expr      *Expr      `parser:"@@)"`
	Alias     *Name      `parser:"('AS' (@@"`
	Text      *TextAlias `parser:"| @@)"`
	BareAlias *Name      `parser:"| @@"`
	BareText  *TextAlias `parser:"| @@)?"`
}

// Name returns the item's alias, with or without AS, or nil.
func (s *SelectItem) Name() *Name { return cmp.Or(s.Alias, s.BareAlias) }

// OrderItem is a sort key.
type OrderItem struct {
	Span
	Expr      *Expr `parser:"@@"`
	Direction Words `parser:"@('ASC' | 'DESC')?"`
	Nulls     Words `parser:"('NULLS' @('FIRST' | 'LAST'))?"`
}

// NamedWindow is an entry of a WINDOW clause.
type NamedWindow struct {
	Name Name        `parser:"@@"`
	Spec *WindowSpec `parser:"'AS' @@"`
}

// GroupBy is a GROUP BY clause.
type GroupBy struct {
	Span
	Items []*GroupItem `parser:"'GROUP' 'BY' ('DISTINCT' | 'ALL')? @@ (',' @@)*"`
}

// GroupItem is a key, or several sets of keys.
type GroupItem struct {
	Span
	Sets  []*GroupItem `parser:"(?= 'GROUPING' 'SETS') 'GROUPING' 'SETS' '(' @@ (',' @@)* ')'"`
	Op    Words        `parser:"| @('ROLLUP' | 'CUBE')"`
	Keys  []*Expr      `parser:"'(' @@ (',' @@)* ')'"`
	Empty bool         `parser:"| (?= '(' ')') @('(' ')')"`
	Expr  *Expr        `parser:"| @@"`
}

// From is a table and the joins that follow it, which associate to the left.
type From struct {
	Span
	First *TableRef `parser:"@@"`
	Joins []*Join   `parser:"@@*"`
}

// Join adds a table to those before it. After a comma, only Comma is set; else Kind is CROSS, INNER, LEFT, RIGHT, FULL or empty.
type Join struct {
	Span
	Comma   *TableRef `parser:"',' @@"`
	Natural bool      `parser:"| @'NATURAL'?"`
	Kind    Words     `parser:"(@('INNER' | 'CROSS') | @('LEFT' | 'RIGHT' | 'FULL') 'OUTER'?)?"`
	Table   *TableRef `parser:"'JOIN' @@"`
	On      *Expr     `parser:"('ON' @@"`
	Using   []Name    `parser:"| 'USING' '(' @@ (',' @@)* ')')?"`
}

// TableRef is a table in a FROM clause.
type TableRef struct {
	Span
	Lateral bool            `parser:"@'LATERAL'?"`
	Source  *TableSource    `parser:"@@"`
	AsOf    *Expr           `parser:"('FOR' 'SYSTEM_TIME' 'AS' 'OF' @@)?"`
	Match   *MatchRecognize `parser:"('MATCH_RECOGNIZE' @@)?"`
	Alias   *Name           `parser:"(('AS' @@ | @@)"`
	Columns []Name          `parser:"('(' @@ (',' @@)* ')')?)?"`
}

// TableSource is where a table's rows come from.
type TableSource struct {
	Span
	Named      *NamedTable `parser:"@@"`
	Query      *Query      `parser:"| QueryOpen @@ ')'"`
	Joined     *From       `parser:"| '(' @@ ')'"`
	Unnest     []*Expr     `parser:"| 'UNNEST' '(' @@ (',' @@)* ')'"`
	Ordinality bool        `parser:"@('WITH' 'ORDINALITY')?"`
	Function   *Expr       `parser:"| 'TABLE' '(' @@ ')'"`
}

// NamedTable is the name of a table or, with [BareTableFunctions], a call of a table function without TABLE(..) round it.
type NamedTable struct {
	Path  Path
	Hints *Hints
	Call  *Expr
}

// Parse implements participle.Parseable.
func (n *NamedTable) Parse(lex *lexer.PeekingLexer) (err error) {
	if err = n.Path.Parse(lex); err == nil && is(lex.Peek(), "/*+") {
		n.Hints, err = hintsRule.read(lex)
		return err
	}
	if err != nil || !is(lex.Peek(), "(") {
		return err
	}
	if !has(lex.Peek(), BareTableFunctions) {
		lex.Next()
		if isName(lex.Peek()) { // the names and types of further columns may follow a table in parentheses
			lex.Next()
		}
		failed := failAt(lex, 1)
		failed.takesName = true
		return failed
	}
	if n.Call, err = call(lex, n.Path); err == nil {
		n.Call.Range = source.Range{Start: n.Path.Range().Start, End: rangeOf(behind(lex, 1)).End}
		n.Call.Outer = n.Call.Range
	}
	return err
}
