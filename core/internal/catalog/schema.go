package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/connector"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/session"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Definition is a table with a connector, as CREATE TABLE or a descriptor declares it.
type Definition struct {
	// ID is zero for a table that is not put in the catalog.
	ID Identifier
	// Serial tells the table from others that have had its name, and stays when it is altered or renamed.
	Serial int
	// ResolvedSchema has only its Schema until Resolve is called.
	ResolvedSchema
	Options       connector.Options
	PartitionKeys []string
	Distribution  *Distribution
	Comment       string
	// HintedOptions are the pairs of the OPTIONS hint that this copy of the table is read with, as plans print them.
	HintedOptions string
	// Range is the table's name. In CREATE TABLE, LastElement is the last column or constraint, and Clauses holds
	// DISTRIBUTED and PARTITIONED BY.
	Range, LastElement, Clauses source.Range
}

// Column returns the declaration of the column that has a name.
func (d *Definition) Column(name string) Column {
	return d.Columns[slices.IndexFunc(d.Columns, func(c Column) bool { return c.Name == name })]
}

// Written returns the columns that an insert fills.
func (d *Definition) Written() []types.Field {
	return slices.DeleteFunc(slices.Clone(d.Stored), func(field types.Field) bool { return d.Column(field.Name).Virtual })
}

// Distribution is DISTRIBUTED BY. Kind is HASH, RANGE or empty, and Buckets is nil where the connector picks the count.
type Distribution struct {
	Kind    string
	Keys    []string
	Buckets *int
}

func (d *Distribution) String() string {
	text := "DISTRIBUTED"
	if len(d.Keys) > 0 {
		text += " BY " + d.Kind + "(" + QuoteAll(d.Keys) + ")"
	}
	if d.Buckets != nil {
		text += " INTO " + strconv.Itoa(*d.Buckets) + " BUCKETS"
	}
	return text
}

// QuoteAll lists names, each in backticks.
func QuoteAll(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = types.Quote(name)
	}
	return strings.Join(quoted, ", ")
}

// Copy returns a definition that can be changed and resolved again, with the types that this one resolved to.
func (d *Definition) Copy() *Definition {
	c := *d
	c.Options, c.Columns, c.Watermarks = maps.Clone(d.Options), slices.Clone(d.Columns), slices.Clone(d.Watermarks)
	for i, column := range c.Columns {
		if column.Expr == nil {
			c.Columns[i].Type, c.Columns[i].TypeName = d.Fields[i].Type, nil
		}
	}
	for i := range c.Watermarks {
		c.Watermarks[i].BoundFirst = false
	}
	if key := d.PrimaryKey; key != nil {
		c.PrimaryKey = &PrimaryKey{Name: key.ConstraintName(), Columns: slices.Clone(key.Columns), Range: key.Range}
	}
	return &c
}

// IndexOf returns the position of a column, or -1.
func (s *Schema) IndexOf(name string) int {
	return slices.IndexFunc(s.Columns, func(c Column) bool { return c.Name == name })
}

// Names returns the names of the columns.
func (s *Schema) Names() (names []string) {
	for _, column := range s.Columns {
		names = append(names, column.Name)
	}
	return names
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
	// MetadataRange is the METADATA clause in CREATE TABLE.
	MetadataRange source.Range
}

// Expression computes a column or a watermark. One that is written in SQL is a node of kind expr.SQL.
type Expression struct {
	*expr.Node
	// Bind types it against columns, by the rules of the place where it is written.
	Bind func(columns []types.Field) (*typed.Expr, error)
	// Stored is the text that Flink keeps of it and shows in DESCRIBE, or "" where we cannot tell.
	Stored string
}

// Watermark is a declared watermark.
type Watermark struct {
	Column           string
	Expr             *Expression
	Range, NameRange source.Range
	// BoundFirst is set by CREATE TABLE, which validates the expression before the column.
	BoundFirst bool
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

// MetadataNames returns the names of the metadata columns.
func (s *Schema) MetadataNames() (names []string) {
	for _, column := range s.Columns {
		if column.Metadata {
			names = append(names, column.Name)
		}
	}
	return names
}

// OriginNames returns the names of the metadata columns that say where a row is kept, such as its topic or its table.
func (s *Schema) OriginNames() (names []string) {
	for _, column := range s.Columns {
		key := cmp.Or(column.MetadataKey, column.Name)
		key = strings.TrimSuffix(key[strings.LastIndexByte(key, '.')+1:], "_name")
		if column.Metadata && slices.Contains([]string{"topic", "partition", "database", "schema", "table", "collection", "tenant"}, key) {
			names = append(names, column.Name)
		}
	}
	return names
}

// VirtualColumns returns the metadata columns that are only read.
func (s *Schema) VirtualColumns() (virtual []session.VirtualColumn) {
	for _, column := range s.Columns {
		if column.Metadata && column.Virtual {
			virtual = append(virtual, session.VirtualColumn{Name: column.Name, Aliased: column.MetadataKey != ""})
		}
	}
	return virtual
}

// DeclaredType returns a type as a table's schema shows it, which keeps no interval's units and little or none of a time's fraction.
func DeclaredType(r release.Release, t *types.Type) *types.Type {
	switch {
	case t.Root == types.IntervalDayTime && (t.Resolution != "SECOND" || t.Scale != 3):
		return types.Millis().WithNotNull(t.NotNull)
	case t.Root == types.IntervalYearMonth && t.Resolution != "MONTH":
		return types.Months().WithNotNull(t.NotNull)
	case t.Root == types.Time && t.Precision > release.TimeDigits(r):
		return types.Sized(types.Time, release.TimeDigits(r)).WithNotNull(t.NotNull)
	}
	return t
}
