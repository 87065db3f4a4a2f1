package sql

// DataType is a type as it is written.
type DataType struct {
	Span
	Common   Words         `parser:"(@('STRING' | 'INT' | 'BIGINT' | 'DOUBLE' 'PRECISION'? | 'BOOLEAN' | 'INTEGER' | 'FLOAT')"`
	Rare     Words         `parser:"| @('TINYINT' | 'SMALLINT' | 'REAL' | 'DATE' | 'BYTES' | 'VARIANT':Keyword | 'NULL')"`
	Sized    Words         `parser:"| (@('VARCHAR' | 'VARBINARY' | ('CHAR' | 'CHARACTER' | 'BINARY') 'VARYING'?)"`
	Numeric  Words         `parser:"| @('TIMESTAMP' | 'TIMESTAMP_LTZ':Keyword | 'TIME' | 'DECIMAL' | 'DEC' | 'NUMERIC'))"`
	Sizes    []int         `parser:"('(' @Number (',' @Number)? ')')?"`
	Zone     Words         `parser:"((?= ('WITH' | 'WITHOUT') ('LOCAL' | 'TIME')) @(('WITH' | 'WITHOUT') 'LOCAL'?) 'TIME' 'ZONE')?"`
	Charset  *Name         `parser:"('CHARACTER' 'SET' @@)?"`
	Generic  Words         `parser:"| @('ARRAY' | 'MULTISET' | 'MAP')"`
	Elements []*DataType   `parser:"'<' @@ (',' @@)? '>'"`
	Row      Words         `parser:"| @'ROW'"`
	Fields   []*FieldType  `parser:"('<>' | '<' @@ (',' @@)* '>' | '(' @@ (',' @@)* ')')"`
	Interval *IntervalUnit `parser:"| 'INTERVAL' @@"`
	Raw      *Skipped      `parser:"| 'RAW' @@"`
	Unknown  *Path         `parser:"| @@)"`
	Suffixes []*TypeSuffix `parser:"@@*"`
}

// Name returns the keywords that name the type. It is empty for an interval, a RAW type and an unknown name.
func (t *DataType) Name() string {
	return string(t.Common + t.Rare + t.Sized + t.Numeric + t.Generic + t.Row)
}

// TypeSuffix is NULL, NOT NULL, ARRAY or MULTISET after a type.
type TypeSuffix struct {
	Words Words `parser:"@('NOT' 'NULL' | 'NULL' | 'ARRAY' | 'MULTISET')"`
}

// FieldType is a field of a ROW type.
type FieldType struct {
	Name    Name      `parser:"@@"`
	Type    *DataType `parser:"@@"`
	Comment *Text     `parser:"@@?"`
}
