// Package typeinfo is the DataStream side's type system, Flink's TypeInformation: which classes are tuples,
// POJOs or generic types, and why. [Extract] makes a [Type] of a class, and [Type.ColumnType] a column of that.
//
// A value of a composite type is a [value.List] in the order of the type's Fields. An atom is held as the value of
// its table type is: a java.sql.Timestamp or an Instant as a timestamp, a LocalDate as days. A generic type's value
// is a [value.Opaque].
package typeinfo

import (
	"strconv"

	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Kind is a family of type information.
type Kind uint8

// The kinds.
const (
	// Atomic is a class that Flink has a serializer for: String, Long, BigDecimal, java.sql.Timestamp, Instant.
	Atomic Kind = iota
	Tuple
	// CaseClass is a Scala case class or a Scala tuple.
	CaseClass
	POJO
	Row
	// Array has Elem. Its Class tells int[] from Integer[].
	Array
	// List and Map are Types.LIST and Types.MAP. A class's List field is usually Generic instead.
	List
	Map
	Enum
	// Generic is anything else. Flink cannot look into it, and it becomes one RAW column.
	Generic
)

// Type is the type of a stream's elements, or of a part of them.
type Type struct {
	Kind Kind
	// Class is the JVM's name: "java.lang.Long", "Main$Click", "org.apache.flink.types.Row", "[I".
	Class string
	// Fields are in Flink's order, which for a POJO is by name.
	Fields    []Field
	Elem, Key *Type
	// Declared is the user's class, if the type is one.
	Declared *Class
	// Flaws are the POJO rules that a user's class breaks, if it is Generic for that reason.
	Flaws []Flaw
	// Table is set where the stream came from a table, and so still knows the exact type.
	Table *types.Type
	// External marks what toDataStream and toChangelogStream give: Table itself, as type information.
	External bool
	// Nullable marks a collection that the extractor knows. A set is Generic all the same, and has an Elem.
	Nullable bool
	// Range is where the type was stated, if it was: the argument of returns(..).
	Range source.Range
}

// Field is a part of a composite type.
type Field struct {
	Name string
	Type *Type
	// Primitive is a field declared as int rather than Integer.
	Primitive bool
	// Range is the field's name in its declaration.
	Range source.Range
}

// RowClass is the class of Flink's Row.
const RowClass = "org.apache.flink.types.Row"

// IsComposite reports whether t has fields.
func (t *Type) IsComposite() bool {
	return t.Kind == Tuple || t.Kind == CaseClass || t.Kind == POJO || t.Kind == Row
}

// Names returns the names of t's fields.
func (t *Type) Names() []string {
	names := make([]string, len(t.Fields))
	for i, field := range t.Fields {
		names[i] = field.Name
	}
	return names
}

// IndexOf returns the position of the field with that name, or -1.
func (t *Type) IndexOf(name string) int {
	for i, field := range t.Fields {
		if field.Name == name {
			return i
		}
	}
	return -1
}

// TupleOf returns a Java tuple, with fields f0, f1...
func TupleOf(elems ...*Type) *Type {
	class := "org.apache.flink.api.java.tuple.Tuple" + strconv.Itoa(len(elems))
	return &Type{Kind: Tuple, Class: class, Fields: numbered("f", 0, elems)}
}

// ScalaTupleOf returns a Scala tuple, with fields _1, _2...
func ScalaTupleOf(elems ...*Type) *Type {
	return &Type{Kind: CaseClass, Class: "scala.Tuple" + strconv.Itoa(len(elems)), Fields: numbered("_", 1, elems)}
}

// RowOf returns a Row type. Without names its fields are f0, f1...
func RowOf(names []string, elems ...*Type) *Type {
	fields := numbered("f", 0, elems)
	for i := range min(len(names), len(fields)) {
		fields[i].Name = names[i]
	}
	return &Type{Kind: Row, Class: RowClass, Fields: fields}
}

// ListOf returns Types.LIST(elem).
func ListOf(elem *Type) *Type { return &Type{Kind: List, Class: "java.util.List", Elem: elem} }

// MapOf returns Types.MAP(key, elem).
func MapOf(key, elem *Type) *Type {
	return &Type{Kind: Map, Class: "java.util.Map", Key: key, Elem: elem}
}

// GenericOf returns the generic type of a class.
func GenericOf(class string) *Type { return &Type{Kind: Generic, Class: class} }

func numbered(prefix string, first int, elems []*Type) []Field {
	fields := make([]Field, len(elems))
	for i, elem := range elems {
		fields[i] = Field{Name: prefix + strconv.Itoa(first+i), Type: elem}
	}
	return fields
}
