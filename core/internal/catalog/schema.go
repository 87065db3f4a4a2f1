package catalog

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/connector"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Definition is a table with a connector, as CREATE TABLE or a descriptor declares it.
type Definition struct {
	// ID is zero for a table that is not put in the catalog.
	ID Identifier
	// ResolvedSchema has only its Schema until Resolve is called.
	ResolvedSchema
	Options       connector.Options
	PartitionKeys []string
	Comment       string
	Range         source.Range
}

// Column returns the declaration of the column that has a name.
func (d *Definition) Column(name string) Column {
	return d.Columns[slices.IndexFunc(d.Columns, func(c Column) bool { return c.Name == name })]
}

// Written returns the columns that an insert fills.
func (d *Definition) Written() []types.Field {
	return slices.DeleteFunc(slices.Clone(d.Stored), func(field types.Field) bool { return d.Column(field.Name).Virtual })
}

// Schema is what the elements of CREATE TABLE or the calls of Schema.newBuilder() declare.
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
	Expr     *Expression
	// Metadata columns have a key, which is their name unless MetadataKey is set.
	Metadata, Virtual bool
	MetadataKey       string
	Comment           string
	// Range is the column's name in SQL, or a builder's call, whose arguments are NameRange and TypeRange. SQL has a TypeRange too.
	Range, NameRange, TypeRange source.Range
}

// Expression computes a column or a watermark. One that is written in SQL is a node of kind expr.SQL.
type Expression struct {
	*expr.Node
	// Bind types it against columns, by the rules of the place where it is written.
	Bind func(columns []types.Field) (*typed.Expr, error)
}

// Watermark is a declared watermark.
type Watermark struct {
	Column           string
	Expr             *Expression
	Range, NameRange source.Range
}

// PrimaryKey is a declared key. Name is empty unless the program gives one.
type PrimaryKey struct {
	Name    string
	Columns []string
	Range   source.Range
}

// IsPhysical reports whether the column is part of the payload.
func (c Column) IsPhysical() bool { return c.Expr == nil && !c.Metadata }

// Key returns the key that a metadata column reads.
func (c Column) Key() string { return cmp.Or(c.MetadataKey, c.Name) }

// ConstraintName returns the key's name, or else the one that Flink gives it.
func (k *PrimaryKey) ConstraintName() string {
	return cmp.Or(k.Name, "PK_"+strings.Join(k.Columns, "_"))
}

// KeyColumns returns the names of the primary key's columns, if there is one.
func (s *Schema) KeyColumns() []string {
	if s.PrimaryKey == nil {
		return nil
	}
	return s.PrimaryKey.Columns
}

// DeclaredType returns a type as a table's schema shows it, which keeps no interval's units and no time's fraction.
func DeclaredType(t *types.Type) *types.Type {
	switch {
	case t.Root == types.IntervalDayTime && (t.Resolution != "SECOND" || t.Scale != 3):
		return types.Millis().WithNotNull(t.NotNull)
	case t.Root == types.IntervalYearMonth && t.Resolution != "MONTH":
		return types.Months().WithNotNull(t.NotNull)
	case t.Root == types.Time && t.Precision != 0:
		return types.Of(types.Time).WithNotNull(t.NotNull)
	}
	return t
}
