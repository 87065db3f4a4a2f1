// Package value holds the values that flow through a job. A value does not know its logical type: its column does.
package value

import (
	"math"
	"unsafe"

	"github.com/cockroachdb/apd/v3"
)

// Value is one SQL value; the zero Value is NULL. Numbers, strings and timestamps are made without allocating.
//
//	Bool       BOOLEAN
//	Int        the integer types; DATE as days since 1970; TIME as milliseconds of the day; intervals as months or milliseconds
//	Float      FLOAT and DOUBLE
//	Decimal    DECIMAL
//	String     character strings, in UTF-8, and binary strings
//	Timestamp  TIMESTAMP and TIMESTAMP_LTZ
//	List       ROW, structured types and ARRAY
//	Map        MAP, and MULTISET as counts
//	Object     RAW
type Value struct {
	_ [0]func() // == would compare the addresses of strings
	n int64
	p any
}

// Kind is the way a value is held.
type Kind uint8

// The kinds.
const (
	NullKind Kind = iota
	BoolKind
	IntKind
	FloatKind
	DecimalKind
	StringKind
	TimestampKind
	ListKind
	MapKind
	ObjectKind
)

type (
	stringData  *byte
	listData    *Value
	nanoOfMilli int32
	objectData  struct{ object Object }
)

// Entry is one key of a map, with its value.
type Entry struct{ Key, Value Value }

// Object is a Java object that Flink does not look into. String is its toString.
type Object interface{ String() string }

// Null is NULL.
var Null Value

// Bool returns a boolean.
func Bool(b bool) Value {
	if b {
		return Value{n: 1, p: BoolKind}
	}
	return Value{p: BoolKind}
}

// Int returns an integer.
func Int(n int64) Value { return Value{n: n, p: IntKind} }

// Float returns a floating-point number.
func Float(f float64) Value { return Value{n: int64(math.Float64bits(f)), p: FloatKind} }

// Decimal returns a decimal, which must not be changed afterwards.
func Decimal(d *apd.Decimal) Value { return Value{p: d} }

// String returns a character or binary string.
func String(s string) Value { return Value{n: int64(len(s)), p: stringData(unsafe.StringData(s))} }

// Timestamp returns the time so many milliseconds, and nanoseconds within the millisecond, after 1970.
func Timestamp(millis int64, nanos int) Value { return Value{n: millis, p: nanoOfMilli(nanos)} }

// List returns a row or an array that shares items.
func List(items []Value) Value {
	return Value{n: int64(len(items)), p: listData(unsafe.SliceData(items))}
}

// Map returns a map whose entries have that order.
func Map(entries []Entry) Value { return Value{p: entries} }

// Opaque returns a RAW value.
func Opaque(object Object) Value { return Value{p: objectData{object}} }

// Kind returns the way v is held.
func (v Value) Kind() Kind {
	switch p := v.p.(type) {
	case Kind:
		return p
	case stringData:
		return StringKind
	case nanoOfMilli:
		return TimestampKind
	case *apd.Decimal:
		return DecimalKind
	case listData:
		return ListKind
	case []Entry:
		return MapKind
	case objectData:
		return ObjectKind
	}
	return NullKind
}

// IsNull reports whether v is NULL.
func (v Value) IsNull() bool { return v.p == nil }

// Bool returns a boolean; NULL is false.
func (v Value) Bool() bool { return v.n != 0 }

// Int returns an integer, or a timestamp's milliseconds.
func (v Value) Int() int64 { return v.n }

// Float returns a floating-point number.
func (v Value) Float() float64 { return math.Float64frombits(uint64(v.n)) }

// Decimal returns a decimal, which must not be changed.
func (v Value) Decimal() *apd.Decimal {
	d, _ := v.p.(*apd.Decimal)
	return d
}

// Str returns a character or binary string.
func (v Value) Str() string {
	if data, ok := v.p.(stringData); ok {
		return unsafe.String((*byte)(data), int(v.n))
	}
	return ""
}

// Nanos returns a timestamp's nanoseconds within its millisecond.
func (v Value) Nanos() int {
	nanos, _ := v.p.(nanoOfMilli)
	return int(nanos)
}

// List returns the fields of a row or the elements of an array.
func (v Value) List() []Value {
	if data, ok := v.p.(listData); ok {
		return unsafe.Slice((*Value)(data), int(v.n))
	}
	return nil
}

// Entries returns the entries of a map.
func (v Value) Entries() []Entry {
	entries, _ := v.p.([]Entry)
	return entries
}

// Object returns a RAW value's object.
func (v Value) Object() Object {
	data, _ := v.p.(objectData)
	return data.object
}

// Keep copies a row with the rows and arrays in it, which whoever lent it may reuse. The copy is never nil.
func Keep(row Row) Row {
	kept := append(make(Row, 0, len(row)), row...)
	for i, v := range kept {
		if v.Kind() == ListKind {
			kept[i] = List(Keep(v.List()))
		}
	}
	return kept
}
