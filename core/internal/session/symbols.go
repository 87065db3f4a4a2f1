package session

import (
	"tableplay/core/api"
	"tableplay/core/internal/connector/format"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Symbols index the program for the diagram and the editor's help.
type Symbols struct {
	Mappings []*Mapping
	// TableMappings are the traces of the declared tables that are read or written.
	TableMappings []*Mapping
	// Payloads are those of the tables whose data is decoded by their format, by the range of each one's declaration.
	Payloads map[source.Range]*Payload
	Scopes   []Scope
	Embedded []Embedded
}

// Mapping is the trace of a conversion, with the table that it gave, if any.
type Mapping struct {
	api.Mapping
	Node logical.Node
	// Why is the reason for the mode. The facade words it, and quotes each column's code.
	Why diag.Text
	// Watermark is where the expression of a declared table's watermark stands, and Rowtime the position of its column.
	Rowtime   int
	Watermark source.Range
	// PrintSchema is what printSchema() prints for the table, where that is more than its columns.
	PrintSchema string
	Virtual     []VirtualColumn
}

// VirtualColumn is a metadata column that is only read. Aliased says that it names its key with FROM.
type VirtualColumn struct {
	Name    string
	Aliased bool
}

// Payload is what has been seen of the messages that a table's format decodes.
type Payload struct {
	Format *format.Format
	// Read says that there has been a message, without which nothing is known of the keys.
	Read bool
	Keys []format.Key
	// Filled says of each stored column whether a message has given it a value.
	Filled []bool
}

// Scope is a part of the program in which columns can be named. It is recorded even if what stands there fails.
type Scope struct {
	Range   source.Range
	Columns []types.Field
	// Exprs are the expressions that were resolved there.
	Exprs []*typed.Expr
}

// Embedded is a string that holds expressions or SQL.
type Embedded struct {
	Text source.Mapped
	SQL  bool
}
