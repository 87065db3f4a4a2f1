package sql

// Create is a CREATE or a REPLACE statement.
type Create struct {
	Replace   bool            `parser:"('CREATE' @('OR' 'REPLACE')?"`
	MustExist bool            `parser:"| @'REPLACE')"` // REPLACE TABLE, without CREATE
	Temporary bool            `parser:"@'TEMPORARY'?"`
	System    bool            `parser:"@'SYSTEM'?"`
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
	Span
	Object       NewObject       `parser:"@@"`
	Order        []Name          `parser:"((?= '(' (Word | Quoted) (',' | ')')) '(' @@ (',' @@)* ')'"` // of the query's columns
	Elements     []*TableElement `parser:"| '(' @@ (',' @@)* ')')?"`
	Comment      *Text           `parser:"('COMMENT' @@)?"`
	Distribution *Distribution   `parser:"('DISTRIBUTED' @@)?"`
	PartitionBy  []Name          `parser:"('PARTITIONED' 'BY' '(' @@ (',' @@)* ')')?"`
	Options      *Options        `parser:"@@?"`
	Like         *Path           `parser:"('LIKE' @@"`
	LikeOptions  []*LikeOption   `parser:"('(' @@ @@* ')')?"`
	Query        *Query          `parser:"| 'AS' @@)?"`
}

// Distribution follows DISTRIBUTED or DISTRIBUTION. It has keys, a count of buckets, or both.
type Distribution struct {
	Span
	Kind    Words  `parser:"(?= 'BY' | 'INTO') ('BY' @('HASH' | 'RANGE')?"`
	Keys    []Name `parser:"'(' @@ (',' @@)* ')')?"`
	Buckets *int   `parser:"('INTO' @Number 'BUCKETS')?"`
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
	Name       Name              `parser:"@@"`
	Nested     []Name            `parser:"('.' @@)*"`
	Computed   *Expr             `parser:"('AS' @@"`
	Type       *DataType         `parser:"| @@"`
	Metadata   *Metadata         `parser:"(@@"`
	Constraint *ColumnConstraint `parser:"| @@)?)"`
	Comment    *Text             `parser:"('COMMENT' @@)?"`
}

// Metadata marks a column that the connector fills.
type Metadata struct {
	Span
	Key     *Text `parser:"'METADATA' ('FROM' @@)?"`
	Virtual bool  `parser:"@'VIRTUAL'?"`
}

// Constraint is a key.
type Constraint struct {
	Span
	Name        *Name  `parser:"('CONSTRAINT' @@)?"`
	Kind        Words  `parser:"@('PRIMARY' 'KEY' | 'UNIQUE')"`
	Columns     []Name `parser:"'(' @@ (',' @@)* ')'"`
	Enforcement Words  `parser:"@('NOT' 'ENFORCED' | 'ENFORCED')?"`
}

// ColumnConstraint is a key after its column. It converts to a [Constraint] without Columns.
type ColumnConstraint struct {
	Span
	Name        *Name `parser:"('CONSTRAINT' @@)?"`
	Kind        Words `parser:"@('PRIMARY' 'KEY' | 'UNIQUE')"`
	Columns     []Name
	Enforcement Words `parser:"@('NOT' 'ENFORCED' | 'ENFORCED')?"`
}

// LikeOption says what CREATE TABLE LIKE takes over.
type LikeOption struct {
	Span
	Mode    Words `parser:"@('INCLUDING' | 'EXCLUDING' | 'OVERWRITING')"`
	Feature Words `parser:"@('ALL' | 'CONSTRAINTS' | 'DISTRIBUTION' | 'GENERATED' | 'METADATA' | 'OPTIONS' | 'PARTITIONS' | 'WATERMARKS')"`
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
	Object   NewObject `parser:"@@"`
	Class    Text      `parser:"'AS' @@"`
	Language Words     `parser:"('LANGUAGE' @('JAVA' | 'SCALA' | 'SQL' | 'PYTHON'))?"`
	Jars     []Text    `parser:"('USING' ('JAR' | 'ARTIFACT') @@ (',' ('JAR' | 'ARTIFACT') @@)*)?"`
	Options  *Options  `parser:"@@?"`
}

// CreateSpace follows CREATE CATALOG or CREATE DATABASE.
type CreateSpace struct {
	Object  NewObject `parser:"@@"`
	Comment *Text     `parser:"('COMMENT' @@)?"`
	Options *Options  `parser:"@@?"`
}
