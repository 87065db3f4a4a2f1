package value

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
)

// Compare orders two values of one type, with NULL first. NaN is neither before nor after any number, as in Flink's sorts.
func Compare(a, b Value) int {
	kind := a.Kind()
	if kind == NullKind || b.IsNull() {
		return cmp.Compare(kind, b.Kind())
	}
	switch kind {
	case FloatKind:
		if x, y := a.Float(), b.Float(); x < y || x > y {
			return cmp.Compare(x, y)
		}
		return 0
	case DecimalKind:
		return a.Decimal().Cmp(b.Decimal())
	case StringKind:
		return CompareStrings(a.Str(), b.Str())
	case TimestampKind:
		return cmp.Or(cmp.Compare(a.n, b.n), cmp.Compare(a.Nanos(), b.Nanos()))
	case ListKind:
		return slices.CompareFunc(a.List(), b.List(), Compare)
	case MapKind, ObjectKind:
		return slices.Compare(AppendKey(nil, a), AppendKey(nil, b))
	}
	return cmp.Compare(a.n, b.n)
}

// CompareStrings gives the sign of String.compareTo, which goes by UTF-16 units.
func CompareStrings(a, b string) int {
	for i := range min(len(a), len(b)) {
		if x, y := a[i], b[i]; x != y {
			if min(x, y) >= 0xEE && (x >= 0xF0) != (y >= 0xF0) {
				return cmp.Compare(y, x) // a surrogate pair comes before U+E000
			}
			return cmp.Compare(x, y)
		}
	}
	return cmp.Compare(len(a), len(b))
}

// Equal reports whether two values of one type are the same key: NULL equals NULL, NaN equals NaN, and 0.0 is not -0.0.
func Equal(a, b Value) bool {
	switch kind := a.Kind(); {
	case kind != b.Kind():
		return false
	case kind == StringKind:
		return a.Str() == b.Str()
	case kind == FloatKind:
		return a.n == b.n || math.IsNaN(a.Float()) && math.IsNaN(b.Float())
	case kind == ListKind:
		return EqualRows(a.List(), b.List())
	}
	return Compare(a, b) == 0
}

// EqualRows reports whether all values of two rows are [Equal].
func EqualRows(a, b Row) bool { return slices.EqualFunc(a, b, Equal) }

// AppendKey appends bytes that are the same just for [Equal] values, and never a prefix of another value's.
// Looking up m[string(key)] does not allocate.
func AppendKey(key []byte, v Value) []byte {
	kind := v.Kind()
	key = append(key, byte(kind))
	switch kind {
	case NullKind:
		return key
	case StringKind:
		return appendText(key, v.Str())
	case FloatKind:
		if math.IsNaN(v.Float()) {
			v = Float(math.NaN())
		}
	case DecimalKind:
		return append(v.Decimal().Append(key, 'e'), 0)
	case TimestampKind:
		key = binary.AppendUvarint(key, uint64(v.Nanos()))
	case ListKind:
		key = binary.AppendUvarint(key, uint64(v.n))
		for _, item := range v.List() {
			key = AppendKey(key, item)
		}
		return key
	case MapKind:
		key = binary.AppendUvarint(key, uint64(len(v.Entries())))
		for _, entry := range v.Entries() {
			key = AppendKey(AppendKey(key, entry.Key), entry.Value)
		}
		return key
	case ObjectKind:
		return appendText(key, v.Object().String())
	}
	return binary.LittleEndian.AppendUint64(key, uint64(v.n))
}

func appendText(key []byte, text string) []byte {
	return append(binary.AppendUvarint(key, uint64(len(text))), text...)
}
