// Package host is the interface between the interpreter, which runs a program's own statements, and natives:
// the classes of Flink and of the JDK, written in Go.
//
// A native package lists its [Class] values. Each declares its members for the job's release and language, by Java
// signature. The [Library] picks the overload, applies Scala's implicit conversions, and words the compiler's refusal
// if none fits, so a native sees only arguments of the types that it declared. It answers with a value, or with a
// *diag.Failure: Flink's exception, a compile error, or "unsupported".
//
// A call that fails gives an [Unknown] of its declared result type. Calls on an Unknown are still checked as the compiler
// would check them, but are not made, so a failure blocks only what depends on it.
package host

import (
	"time"
	"unicode/utf16"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/plan/logical"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// Value is a value of a running program. A primitive and its box are held alike.
//
//	nil                                    null, and Scala's unit
//	bool, Char                             boolean, char
//	int8, int16, int32, int64              byte, short, int, long
//	float32, float64                       float, double
//	string, *source.Mapped                 String, computed or written in the program: read both with Text or Mapped
//	*apd.Decimal, *big.Int                 BigDecimal, BigInteger
//	Temporal, time.Duration, Period        java.time and java.sql
//	*Array, *List, *Map, *Tuple, *Row      containers
//	Enum, ClassLiteral, Symbol, Function   as named
//	Instance                               an object of one of the program's classes
//	Native                                 any other object that a native made
//	*Unknown                               a value that could not be computed
type Value = any

// Char is Java's char.
type Char = jvm.Char

// Native is an object made by a native. It may also implement fmt.Stringer, for toString, and [Assignable].
type Native interface {
	// JavaClass returns the Name of the Class that declares its methods.
	JavaClass() string
}

// Assignable is a native that wants to know the variables that it is stored in.
type Assignable interface {
	// Assigned is called once the value is in the variable, and returns what the variable is to hold: as a rule, itself.
	Assigned(variable Variable) (Value, error)
}

// Variable is the target of a declaration or an assignment.
type Variable struct {
	Name string
	// Range is its name, and Statement the whole declaration.
	Range, Statement source.Range
	// Implicit is Scala's modifier.
	Implicit bool
	// Type is as declared. Its Name is empty where the compiler infers it. TypeRange is where it is written.
	Type      typeinfo.Ref
	TypeRange source.Range
}

// Instance is an object of a class that the program declares, an anonymous one included.
type Instance interface {
	Class() *typeinfo.Class
	// Supertypes returns all that the class extends and implements, at any depth, with type arguments.
	// A class that neither the program nor a native declares has its name as written.
	Supertypes() []typeinfo.Ref
	// SuperArgs returns what its constructor passed to that of a native parent.
	SuperArgs() []Value
	Field(name string) (Value, bool)
	SetField(name string, v Value) bool
	// Values returns those of all its fields. The caller must not change them.
	Values() []Value
	// Has reports whether the program gives the class a method of this name.
	Has(method string) bool
	Invoke(method string, args ...Value) (Value, error)
	// Key returns a comparable value that is the same for objects that are equal.
	Key() any
	// Equals is equals. Hash is hashCode, if the program gives the class one that can be run.
	Equals(other Value) bool
	Hash() (int32, bool)
	String() string
}

// Function is a lambda or a method reference.
type Function interface {
	Call(args ...Value) (Value, error)
}

// Iterable is a native that a loop can go over.
type Iterable interface{ Items() []Value }

// Cloner is a native with state, of which each copy of a function needs its own.
type Cloner interface{ Clone() Native }

// Chars returns the UTF-16 units of a string.
func Chars(text string) []Value {
	var chars []Value
	for _, unit := range utf16.Encode([]rune(text)) {
		chars = append(chars, Char(unit))
	}
	return chars
}

// Temporal is a date or a time. Local ones are held in UTC, and those of java.sql and java.util in the JVM's zone.
// A time of day is on 1970-01-01.
type Temporal struct {
	// Class is "java.time.LocalDate", "java.sql.Timestamp", "java.util.Date" and so on.
	Class string
	Time  time.Time
}

// Period is java.time.Period.
type Period struct{ Years, Months, Days int32 }

// Array is a Java or Scala array.
type Array struct {
	// Elem has an empty Name where the program does not state it.
	Elem  typeinfo.Ref
	Items []Value
	// Ranges, if set, are the places of the items.
	Ranges []source.Range
}

// List is a java.util.List or a Scala sequence, or else what holds at most one item: an Optional, an Option, a Try.
type List struct {
	Class string
	Items []Value
	// Thrown is the exception of a Try that failed.
	Thrown *Exception
	// IsConsumed marks a java.util.stream that has been used.
	IsConsumed bool
	Limits
}

// Tuple is one of Flink's tuples, or Scala's.
type Tuple struct {
	Scala bool
	Items []Value
}

// Row is Flink's Row.
type Row struct {
	Kind  value.RowKind
	Items []Value
	// Names is set if the fields can be reached by name. NamedOnly marks Row.withNames(), which has no positions.
	Names     []string
	NamedOnly bool
	// Bare rows print as "a,1", as they did before 1.13, and not as "+I[a, 1]".
	Bare bool
}

// Enum is a constant of a native enum.
type Enum struct {
	Class, Name string
	Ordinal     int
}

// ClassLiteral is X.class, or classOf[X].
type ClassLiteral struct {
	Type typeinfo.Ref
	// Qualifier marks, among the operands of an Unknown, the class whose constructor or static member was called.
	Qualifier bool
}

// Symbol is Scala's 'name.
type Symbol struct {
	Name  string
	Range source.Range
}

// The classes that several native packages must agree on.
const (
	DataStreamClass      = "org.apache.flink.streaming.api.datastream.DataStream"
	EnvironmentClass     = "org.apache.flink.streaming.api.environment.StreamExecutionEnvironment"
	TypeInformationClass = "org.apache.flink.api.common.typeinfo.TypeInformation"
	ConfigurationClass   = "org.apache.flink.configuration.Configuration"
	RowKindClass         = "org.apache.flink.types.RowKind"
	ZoneClass            = "java.time.ZoneId"
	ListClass            = "java.util.List"
	MapClass             = "java.util.Map"
	SetClass             = "java.util.Set"
	SeqClass             = "scala.collection.Seq"
	ScalaMapClass        = "scala.collection.Map"
	ScalaSetClass        = "scala.collection.Set"
)

// Stream is a DataStream. Get one from an argument with [Call.Stream], and make one with [Call.NewStream].
type Stream interface {
	Native
	// Plan returns the stream's node. The failure is that of a step above it that cannot run: the type is still
	// known then, so a mapping can be shown, and the node fails in the same way when it is opened.
	Plan() (*logical.Stream, error)
	// Expect tells it, before that, the fields that a field list names.
	Expect(fields []string)
}

// TypeInformation is Flink's TypeInformation.
type TypeInformation struct{ Type *typeinfo.Type }

func (TypeInformation) JavaClass() string { return TypeInformationClass }

// Configuration is Flink's Configuration. To let a program change the job's options, give it one that shares Job.Config.
type Configuration struct{ Options map[string]string }

func (*Configuration) JavaClass() string { return ConfigurationClass }

// Zone is a ZoneId or a ZoneOffset.
type Zone struct {
	ID       string
	Location *time.Location
	// Place is where the program writes the ID, if it does.
	Place source.Range
}

func (Zone) JavaClass() string { return ZoneClass }

func (z Zone) String() string { return z.ID }

// Text returns the characters of a String.
func Text(v Value) (string, bool) {
	switch v := v.(type) {
	case string:
		return v, true
	case *source.Mapped:
		return v.Text, true
	}
	return "", false
}

// Mapped returns a String with the places where it was written.
func Mapped(v Value) (source.Mapped, bool) {
	if written, ok := v.(*source.Mapped); ok {
		return *written, true
	}
	text, ok := v.(string)
	return source.Unmapped(text), ok
}

// ToMapped is [ToString], but keeps the places of a String that has them.
func ToMapped(v Value) source.Mapped {
	if written, ok := v.(*source.Mapped); ok {
		return *written
	}
	return source.Unmapped(ToString(v))
}

// Integer returns a byte, short, char, int or long.
func Integer(v Value) (int64, bool) {
	switch v := v.(type) {
	case int32:
		return int64(v), true
	case int64:
		return v, true
	case int16:
		return int64(v), true
	case int8:
		return int64(v), true
	case Char:
		return int64(v), true
	}
	return 0, false
}

// Number returns any primitive number as a double.
func Number(v Value) (float64, bool) {
	switch v := v.(type) {
	case float64:
		return v, true
	case float32:
		return float64(v), true
	}
	n, ok := Integer(v)
	return float64(n), ok
}

// Items returns the elements of an array, a list or a set, or a map's entries as Scala tuples.
func Items(v Value) ([]Value, bool) {
	switch v := v.(type) {
	case *Array:
		return v.Items, true
	case *List:
		return v.Items, true
	case *Map:
		return v.Items(), true
	}
	return nil, false
}

// StringArray returns a String[].
func StringArray(texts []string) *Array {
	array := &Array{Elem: typeinfo.Ref{Name: StringClass}, Items: make([]Value, len(texts))}
	for i, text := range texts {
		array.Items[i] = text
	}
	return array
}

// Sum adds two numbers of one primitive type.
func Sum(a, b Value) Value {
	x, wholeA := Integer(a)
	y, wholeB := Integer(b)
	if wholeA && wholeB {
		return Cast(x+y, Unbox(ClassOf(b)))
	}
	f, _ := Number(a)
	g, _ := Number(b)
	return Cast(f+g, Unbox(ClassOf(b)))
}
