package typeinfo

import (
	"strings"

	"tableplay/core/types"
)

// The atomic types.
var (
	String        = &Type{Class: "java.lang.String"}
	Boolean       = &Type{Class: "java.lang.Boolean"}
	Byte          = &Type{Class: "java.lang.Byte"}
	Short         = &Type{Class: "java.lang.Short"}
	Integer       = &Type{Class: "java.lang.Integer"}
	Long          = &Type{Class: "java.lang.Long"}
	Float         = &Type{Class: "java.lang.Float"}
	Double        = &Type{Class: "java.lang.Double"}
	Character     = &Type{Class: "java.lang.Character"}
	BigDecimal    = &Type{Class: "java.math.BigDecimal"}
	BigInteger    = &Type{Class: "java.math.BigInteger"}
	UtilDate      = &Type{Class: "java.util.Date"}
	Instant       = &Type{Class: "java.time.Instant"}
	SQLDate       = &Type{Class: "java.sql.Date"}
	SQLTime       = &Type{Class: "java.sql.Time"}
	SQLTimestamp  = &Type{Class: "java.sql.Timestamp"}
	LocalDate     = &Type{Class: "java.time.LocalDate"}
	LocalTime     = &Type{Class: "java.time.LocalTime"}
	LocalDateTime = &Type{Class: "java.time.LocalDateTime"}
)

// atoms gives each atomic type its primitive, if any, and the root of its column. Raw means that tables have no such type.
var atoms = []struct {
	info            *Type
	primitive, code string
	root            types.Root
}{
	{String, "", "", types.Varchar}, {Boolean, "boolean", "Z", types.Boolean}, {Byte, "byte", "B", types.TinyInt},
	{Short, "short", "S", types.SmallInt}, {Integer, "int", "I", types.Integer}, {Long, "long", "J", types.BigInt},
	{Float, "float", "F", types.Float}, {Double, "double", "D", types.Double}, {Character, "char", "C", types.Raw},
	{BigDecimal, "", "", types.Decimal}, {BigInteger, "", "", types.Raw}, {UtilDate, "", "", types.Raw},
	{Instant, "", "", types.TimestampLTZ}, {LocalDate, "", "", types.Date}, {LocalTime, "", "", types.Time},
	{LocalDateTime, "", "", types.Timestamp}, {SQLDate, "", "", types.Date}, {SQLTime, "", "", types.Time},
	{SQLTimestamp, "", "", types.Timestamp},
}

// AtomicOf returns the atomic type of a class or a primitive, or nil.
func AtomicOf(class string) *Type {
	for _, atom := range atoms {
		if class == atom.info.Class || class == atom.primitive && class != "" {
			return atom.info
		}
	}
	return nil
}

// IsPrimitive reports whether name is one of Java's primitive types.
func IsPrimitive(name string) bool { return !strings.Contains(name, ".") && AtomicOf(name) != nil }

// ArrayOf returns the type of an array: of int, say, if primitive, else of Integer.
func ArrayOf(elem *Type, primitive bool) *Type {
	class := "[L" + elem.Class + ";"
	if elem.Kind == Array {
		class = "[" + elem.Class
	}
	for _, atom := range atoms {
		if primitive && atom.info.Class == elem.Class && atom.code != "" {
			class = "[" + atom.code
		}
	}
	return &Type{Kind: Array, Class: class, Elem: elem}
}

// IsPrimitiveArray reports whether t is int[] or its like.
func (t *Type) IsPrimitiveArray() bool { return t.Kind == Array && len(t.Class) == 2 }

// Root returns the root of the column that holds t's values, which says how they are held.
// Character, BigInteger and java.util.Date have none, so are Raw and held as opaque objects.
func (t *Type) Root() types.Root {
	switch {
	case t.Table != nil:
		return t.Table.Root
	case t.IsComposite():
		return types.Row
	case t.Class == "[B":
		return types.Varbinary
	case t.Kind == Array || t.Kind == List:
		return types.Array
	case t.Kind == Map:
		return types.Map
	}
	for _, atom := range atoms {
		if t.Kind == Atomic && atom.info.Class == t.Class {
			return atom.root
		}
	}
	return types.Raw
}

// SimpleName returns a class's name without its package or outer classes.
func SimpleName(class string) string { return class[strings.LastIndexAny(class, ".$")+1:] }
