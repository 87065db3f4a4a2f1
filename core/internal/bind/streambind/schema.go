package streambind

import (
	"cmp"

	"tableplay/core/internal/expr"
	"tableplay/core/internal/job"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Schema is what Schema.newBuilder() collects.
type Schema struct {
	Columns    []Column
	Watermarks []Watermark
	PrimaryKey *PrimaryKey
}

// Column is a declared column: physical if it has neither Expr nor Metadata.
type Column struct {
	Name string
	// Type is a physical or metadata column's, unless TypeName is: a SQL type, which Flink reads only on resolving.
	Type     *types.Type
	TypeName *source.Mapped
	// Expr computes the column. A SQL string is a node of kind expr.SQL.
	Expr *expr.Node
	// Metadata columns have a key, which is their name unless MetadataKey is set.
	Metadata, Virtual bool
	MetadataKey       string
	Comment           string
	// Range is the builder's call from its name to its closing bracket; NameRange and TypeRange are its arguments.
	Range, NameRange, TypeRange source.Range
}

// Watermark is a declared watermark.
type Watermark struct {
	Column           string
	Expr             *expr.Node
	Range, NameRange source.Range
}

// PrimaryKey is a declared key. Name is empty unless the program gives one.
type PrimaryKey struct {
	Name    string
	Columns []string
	Range   source.Range
}

func (c Column) isPhysical() bool { return c.Expr == nil && !c.Metadata }

func (c Column) metadataKey() string { return cmp.Or(c.MetadataKey, c.Name) }

// charge spends what resolving a schema, which may be nil, will take: several passes compare each column with the others.
func (s *Schema) charge(j *job.Job) error {
	if s == nil {
		return nil
	}
	const passes = 8
	return j.Budget.Search(passes * len(s.Columns) * len(s.Columns))
}
