// Package types holds Flink's logical types, their printed forms, and the rules between them.
package types

// Root is a type without its parameters. The names follow Flink's LogicalTypeRoot.
type Root uint8

// The roots.
const (
	Null Root = iota
	Char
	Varchar
	Boolean
	Binary
	Varbinary
	Decimal
	TinyInt
	SmallInt
	Integer
	BigInt
	Float
	Double
	Date
	Time
	Timestamp
	TimestampLTZ
	IntervalYearMonth
	IntervalDayTime
	Array
	Multiset
	Map
	Row
	Structured
	Raw
	Symbol
	Variant
	Bitmap
)

// MaxLength is the length of STRING and BYTES.
const MaxLength = 1<<31 - 1

// Attribute says whether a timestamp column is a time attribute.
type Attribute uint8

// The attributes.
const (
	Regular Attribute = iota
	Rowtime
	Proctime
)

// Type is a logical type. It never changes once made: the With methods return copies.
type Type struct {
	Root    Root
	NotNull bool
	// Precision is also the length of a string or binary type, and the leading precision of an interval.
	Precision int
	// Scale is also the fractional precision of an interval.
	Scale int
	// Resolution is an interval's units, such as "DAY TO SECOND".
	Resolution string
	Attribute  Attribute
	// Elem is the element of an array or multiset, or the value of a map.
	Elem, Key *Type
	Fields    []Field
	// Class is the Java class of a structured or raw type.
	Class string
	// Inline makes a structured type print as it does since 2.1: STRUCTURED<'Class', ..> and not *Class<..>*.
	Inline bool
	// Conversion is the Java class that values convert to, where it is not the default: "java.sql.Timestamp", "int".
	Conversion string
	// Legacy, if set, is how a type that wraps old type information prints: LEGACY('RAW', 'ANY<..>').
	Legacy string
	// Modern is what a legacy type becomes where a sink takes it.
	Modern *Type
}

// Field is a column of a table, or a field of a row.
type Field struct {
	Name string
	Type *Type
}

// Of returns the nullable type of a root that has no parameters.
func Of(root Root) *Type { return &Type{Root: root} }

// Sized returns a nullable string, binary, time or timestamp type.
func Sized(root Root, precision int) *Type { return &Type{Root: root, Precision: precision} }

// String returns STRING.
func String() *Type { return Sized(Varchar, MaxLength) }

// Bytes returns BYTES.
func Bytes() *Type { return Sized(Varbinary, MaxLength) }

// DecimalOf returns DECIMAL(precision, scale).
func DecimalOf(precision, scale int) *Type {
	return &Type{Root: Decimal, Precision: precision, Scale: scale}
}

// ArrayOf returns ARRAY<elem>.
func ArrayOf(elem *Type) *Type { return &Type{Root: Array, Elem: elem} }

// MultisetOf returns MULTISET<elem>.
func MultisetOf(elem *Type) *Type { return &Type{Root: Multiset, Elem: elem} }

// MapOf returns MAP<key, elem>.
func MapOf(key, elem *Type) *Type { return &Type{Root: Map, Key: key, Elem: elem} }

// RowOf returns ROW<fields>.
func RowOf(fields ...Field) *Type { return &Type{Root: Row, Fields: fields} }

// WithNotNull returns t with the given nullability.
func (t *Type) WithNotNull(notNull bool) *Type {
	if t.NotNull == notNull {
		return t
	}
	changed := *t
	changed.NotNull = notNull
	return &changed
}

// WithAttribute returns t as a time attribute, or with Regular as a plain timestamp.
func (t *Type) WithAttribute(attribute Attribute) *Type {
	if t.Attribute == attribute {
		return t
	}
	changed := *t
	changed.Attribute = attribute
	return &changed
}

// WithConversion returns t bridged to a Java class.
func (t *Type) WithConversion(class string) *Type {
	changed := *t
	changed.Conversion = class
	return &changed
}

// IsComposite reports whether t has fields.
func (t *Type) IsComposite() bool { return t.Root == Row || t.Root == Structured }

// Names returns the names of fields.
func Names(fields []Field) []string {
	names := make([]string, len(fields))
	for i, field := range fields {
		names[i] = field.Name
	}
	return names
}

// IndexOf returns the position of the field with that name, or -1.
func IndexOf(fields []Field, name string) int {
	for i, field := range fields {
		if field.Name == name {
			return i
		}
	}
	return -1
}
