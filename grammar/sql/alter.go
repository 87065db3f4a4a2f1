package sql

// Alter is an ALTER statement.
type Alter struct {
	Table    *AlterTable    `parser:"'ALTER' ('TABLE' @@"`
	View     *AlterView     `parser:"| 'VIEW' @@"`
	Database *AlterDatabase `parser:"| 'DATABASE' @@"`
	Catalog  *AlterCatalog  `parser:"| 'CATALOG' @@"`
	Function *AlterFunction `parser:"| @@)"`
}

// OldObject names what a statement changes or drops.
type OldObject struct {
	Span
	IfExists bool `parser:"((?= 'IF' 'EXISTS') @('IF' 'EXISTS'))?"`
	Path     Path `parser:"@@"`
}

// AlterTable follows ALTER TABLE. One action is set.
type AlterTable struct {
	Object    OldObject      `parser:"@@"`
	NewName   *Path          `parser:"('RENAME' ('TO' @@"`
	Column    *Path          `parser:"| @@"`
	NewColumn *Path          `parser:"'TO' @@)"`
	Set       *OptionList    `parser:"| 'SET' @@"`
	Reset     *KeyList       `parser:"| 'RESET' @@"`
	Change    *SchemaChange  `parser:"| @@"`
	Drop      *SchemaDrop    `parser:"| 'DROP' @@"`
	Partition *PartitionSpec `parser:"| @@?"`
	Compact   bool           `parser:"@'COMPACT')"`
}

// OptionList is options in parentheses. It converts to [Options].
type OptionList struct {
	Span
	Entries []*Option `parser:"'(' (@@ (',' @@)*)? ')'"`
}

// KeyList is the keys of options in parentheses.
type KeyList struct {
	Span
	Keys []Text `parser:"'(' (@@ (',' @@)*)? ')'"`
}

// SchemaChange is ADD or MODIFY.
type SchemaChange struct {
	Span
	Verb         Words            `parser:"@('ADD' | 'MODIFY')"`
	Partitions   []*NewPartition  `parser:"((?= 'IF' 'NOT' | 'PARTITION') ('IF' 'NOT' 'EXISTS')? @@+"`
	Distribution *Distribution    `parser:"| 'DISTRIBUTION' @@"`
	Several      []*PlacedElement `parser:"| '(' @@ (',' @@)* ')'"`
	One          *PlacedElement   `parser:"| @@)"`
}

// PlacedElement is an element of a table, with the place that it is to take.
type PlacedElement struct {
	Distribution *Distribution `parser:"'DISTRIBUTION' @@ |"`
	Element      *TableElement `parser:"@@"`
	First        bool          `parser:"(@'FIRST'"`
	After        *Path         `parser:"| 'AFTER' @@)?"`
}

// NewPartition is a partition that ALTER TABLE adds.
type NewPartition struct {
	Spec    PartitionSpec `parser:"@@"`
	Options *Options      `parser:"@@?"`
}

// PartitionSpec names a partition by its values.
type PartitionSpec struct {
	Values []*Partition `parser:"'PARTITION' '(' @@ (',' @@)* ')'"`
}

// SchemaDrop follows DROP in ALTER TABLE.
type SchemaDrop struct {
	Span
	Partitions []*PartitionSpec `parser:"(?= 'IF' 'EXISTS' | 'PARTITION') ('IF' 'EXISTS')? @@ (',' @@)*"`
	Part       Words            `parser:"| @('PRIMARY' 'KEY' | 'WATERMARK' | 'DISTRIBUTION')"`
	Constraint *Name            `parser:"| 'CONSTRAINT' @@"`
	Columns    []Path           `parser:"| '(' @@ (',' @@)* ')'"`
	Column     *Path            `parser:"| @@"`
}

// AlterView follows ALTER VIEW.
type AlterView struct {
	Path    Path   `parser:"@@"`
	NewName *Path  `parser:"('RENAME' 'TO' @@"`
	Query   *Query `parser:"| 'AS' @@)"`
}

// AlterDatabase follows ALTER DATABASE.
type AlterDatabase struct {
	Path Path       `parser:"@@"`
	Set  OptionList `parser:"'SET' @@"`
}

// AlterCatalog follows ALTER CATALOG.
type AlterCatalog struct {
	Name    Name        `parser:"@@"`
	Set     *OptionList `parser:"('SET' @@"`
	Reset   *KeyList    `parser:"| 'RESET' @@"`
	Comment *Text       `parser:"| 'COMMENT' @@)"`
}

// AlterFunction follows ALTER.
type AlterFunction struct {
	Temporary bool      `parser:"(@'TEMPORARY' 'SYSTEM'?)?"`
	Object    OldObject `parser:"'FUNCTION' @@"`
	Class     Text      `parser:"'AS' @@"`
	Language  Words     `parser:"('LANGUAGE' @('JAVA' | 'SCALA' | 'SQL' | 'PYTHON'))?"`
}

// Drop is a DROP statement.
type Drop struct {
	Span
	Temporary bool       `parser:"'DROP' @'TEMPORARY'?"`
	System    bool       `parser:"@'SYSTEM'?"`
	Kind      Words      `parser:"(@('TABLE' | 'VIEW' | 'FUNCTION' | 'CATALOG' | 'MODEL' | 'MATERIALIZED' 'TABLE' | 'CONNECTION')"`
	Object    *OldObject `parser:"@@"`
	Database  *OldObject `parser:"| 'DATABASE' @@"`
	Cascade   bool       `parser:"('RESTRICT' | @'CASCADE')?)"`
}

// RowChange is UPDATE, DELETE or TRUNCATE.
type RowChange struct {
	Span
	Truncated   *Path         `parser:"'TRUNCATE' 'TABLE' @@"`
	Deleted     *ChangedTable `parser:"| ('DELETE' 'FROM' @@"`
	Updated     *ChangedTable `parser:"| 'UPDATE' @@"`
	Assignments []*Partition  `parser:"'SET' @@ (',' @@)*)"`
	Where       *Expr         `parser:"('WHERE' @@)?"`
}

// ChangedTable is the table of an UPDATE or a DELETE.
type ChangedTable struct {
	Span
	Path  Path   `parser:"@@"`
	Hints *Hints `parser:"@@?"`
	Alias *Name  `parser:"('AS' @@ | @@)?"`
}
