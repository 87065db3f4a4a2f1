package sql

import (
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// DataType is a type as it is written.
type DataType struct {
	Span
	Common     Words         `parser:"(@('STRING' | 'INT' | 'BIGINT' | 'DOUBLE' 'PRECISION'? | 'BOOLEAN' | 'INTEGER' | 'FLOAT')"`
	Rare       Words         `parser:"| @('TINYINT' | 'SMALLINT' | 'REAL' | 'DATE' | 'BYTES' | 'VARIANT':Keyword | 'NULL')"`
	Sized      Words         `parser:"| (@('VARCHAR' | 'VARBINARY' | ('CHAR' | 'CHARACTER' | 'BINARY') 'VARYING'?)"`
	Numeric    Words         `parser:"| @('TIMESTAMP' | 'TIMESTAMP_LTZ':Keyword | 'TIME' | 'DECIMAL' | 'DEC' | 'NUMERIC'))"`
	Sizes      []int         `parser:"('(' @Number (',' @Number)? ')')?"`
	Zone       Words         `parser:"((?= ('WITH' | 'WITHOUT') ('LOCAL' | 'TIME')) @(('WITH' | 'WITHOUT') 'LOCAL'?) 'TIME' 'ZONE')?"`
	Charset    *Name         `parser:"('CHARACTER' 'SET' @@)?"`
	Generic    Words         `parser:"| @('ARRAY' | 'MULTISET' | 'MAP')"`
	Elements   []*DataType   `parser:"'<' @@ (',' @@)? '>'"`
	Row        Words         `parser:"| @'ROW'"`
	Fields     []*FieldType  `parser:"('<>' | '<' @@ (',' @@)* '>' | '(' (@@ (',' @@)*)? ')')"`
	Class      *Text         `parser:"| 'STRUCTURED':Keyword '<' @@"`
	Attributes []*FieldType  `parser:"(',' @@)* '>'"`
	Interval   *IntervalUnit `parser:"| 'INTERVAL' @@"`
	Raw        *Skipped      `parser:"| 'RAW' @@"`
	Unknown    *Path         `parser:"| @@)"`
	Suffixes   []*TypeSuffix `parser:"@@*"`
}

// typeProduction is a [DataType] without its Parse method, so that participle reads its tags.
type typeProduction DataType

var typeRule = lazy[typeProduction]()

// Parse implements participle.Parseable. SQL takes fewer types than the Table API's strings do.
func (t *DataType) Parse(lex *lexer.PeekingLexer) error {
	start, first, inCast := lex.Cursor(), lex.Peek(), is(behind(lex, 1), "AS")
	inSQL := !has(first, inTypeString)
	switch {
	case first.Type != keywordToken && !isName(first), inSQL && (is(first, "NULL") || is(first, "INTERVAL") && !inCast):
		return participle.NextMatch
	case inSQL && is(first, "GEOMETRY"):
		lex.Next()
		return refuse(lex, "Geo-spatial extensions and the GEOMETRY data type are not enabled")
	case inSQL && is(first, "ARRAY", "MULTISET", "RAW") && !is(peek(lex, 1), "<") && (!is(first, "RAW") || !is(peek(lex, 1), "(")):
		failed := failAt(lex, 2)
		failed.takesName = true
		lex.Next()
		return failed
	}
	parsed, err := typeRule.read(lex)
	if err != nil {
		return err
	}
	*t = DataType(*parsed)
	if wrong := t.refusedToken(inCast); inSQL && wrong >= 0 {
		return failAtToken(start + wrong)
	}
	return nil
}

// refusedToken returns the index of the type's first token that SQL does not take, or -1.
func (t *DataType) refusedToken(inCast bool) int {
	switch {
	case len(t.Sizes) == 2 && !slices.Contains([]Words{"DECIMAL", "DEC", "NUMERIC"}, t.Numeric):
		return slices.IndexFunc(t.Tokens, func(token lexer.Token) bool { return is(&token, ",") })
	case t.Zone == "WITH":
		return slices.IndexFunc(t.Tokens, func(token lexer.Token) bool { return is(&token, "WITH") }) + 1
	case t.Generic != "" && (t.Generic == "MAP") != (len(t.Elements) == 2):
		return len(t.Elements[0].Tokens) + 2
	}
	at := len(t.Tokens)
	wrong := -1
	for i, suffix := range slices.Backward(t.Suffixes) {
		at -= len(strings.Fields(string(suffix.Words)))
		if suffix.isNullability() && (inCast || i > 0 && t.Suffixes[i-1].isNullability()) {
			wrong = at
		}
	}
	return wrong
}

func (s *TypeSuffix) isNullability() bool { return s.Words == "NULL" || s.Words == "NOT NULL" }

// Name returns the keywords that name the type. It is empty for an interval, a RAW or STRUCTURED type and an unknown name.
func (t *DataType) Name() string {
	return string(t.Common + t.Rare + t.Sized + t.Numeric + t.Generic + t.Row)
}

// TypeSuffix is NULL, NOT NULL, ARRAY or MULTISET after a type.
type TypeSuffix struct {
	Words Words `parser:"(?! 'NULL' 'ON' ('EMPTY' | 'ERROR')) @('NOT' 'NULL' | 'NULL' | 'ARRAY' | 'MULTISET')"`
}

// FieldType is a field of a ROW type.
type FieldType struct {
	Name    Name      `parser:"@@"`
	Type    *DataType `parser:"@@"`
	Comment *Text     `parser:"@@?"`
}
