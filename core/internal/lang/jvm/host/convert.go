package host

import (
	"slices"
	"time"

	"github.com/cockroachdb/apd/v3"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/release"
	"tableplay/core/types"
)

// Opaque carries a program's object through a job as a RAW value.
type Opaque struct{ Value Value }

func (o Opaque) String() string { return ToString(o.Value) }

// Atom returns a string, a number, a boolean, a BigDecimal, a date, a time or a byte[] as a job holds it, with its
// Java class ("java.lang.Long", "[B"). A Duration is its milliseconds, and a Period its months.
// For null the class is "". Any other value, a char included, is not an atom.
func Atom(v Value) (atom value.Value, class string, ok bool) {
	switch v := v.(type) {
	case nil:
		return value.Null, "", true
	case bool:
		atom = value.Bool(v)
	case int8, int16, int32, int64:
		n, _ := Integer(v)
		atom = value.Int(n)
	case float32:
		atom = value.Float(float64(v))
	case float64:
		atom = value.Float(v)
	case *apd.Decimal:
		atom = value.Decimal(v)
	case time.Duration:
		atom = value.Int(v.Milliseconds())
	case Period:
		atom = value.Int(int64(v.Years)*12 + int64(v.Months))
	case Temporal:
		atom = v.atom()
	case *Array:
		if v.Elem.Name != "byte" || v.Elem.Dims > 0 {
			return value.Null, "", false
		}
		return value.String(string(Bytes(v))), "[B", true
	default:
		text, isText := Text(v)
		if !isText {
			return value.Null, "", false
		}
		atom = value.String(text)
	}
	return atom, ClassOf(v), true
}

func (t Temporal) atom() value.Value {
	if IsOldDate(t.Class) {
		t.Time = javatime.WallClock(t.Time)
	}
	millis := t.Time.UnixMilli()
	switch t.Class {
	case typeinfo.LocalDate.Class, typeinfo.SQLDate.Class:
		return value.Int(javatime.FloorDiv(millis, javatime.Day))
	case typeinfo.LocalTime.Class, typeinfo.SQLTime.Class:
		return value.Int(javatime.FloorMod(millis, javatime.Day))
	}
	return value.Timestamp(millis, t.Time.Nanosecond()%int(time.Millisecond))
}

// Bytes returns the contents of a byte[].
func Bytes(array *Array) []byte {
	bytes := make([]byte, len(array.Items))
	for i, item := range array.Items {
		n, _ := Integer(item)
		bytes[i] = byte(n)
	}
	return bytes
}

// ByteArray returns a byte[].
func ByteArray(bytes string) *Array {
	array := &Array{Elem: typeinfo.Ref{Name: "byte"}, Items: make([]Value, len(bytes))}
	for i := range len(bytes) {
		array.Items[i] = int8(bytes[i])
	}
	return array
}

// ToValue returns v as a job holds a value of type t. It fails as Flink's serializer would if v is of another class.
func (m *Machine) ToValue(v Value, t *typeinfo.Type) (value.Value, error) {
	if v == nil {
		return value.Null, nil
	}
	if unknown, ok := v.(*Unknown); ok {
		return value.Null, unknown.Err()
	}
	if !m.Job.Budget.Spend(1) {
		return value.Null, limit.Exhausted()
	}
	switch t.Root() {
	case types.Raw:
		if m.Phase == Running { // the function may go on changing what it has emitted
			v = m.Program.Copy(v)
		}
		return value.Opaque(Opaque{v}), nil
	case types.Row, types.Structured:
		return m.compositeValue(v, t)
	case types.Array:
		if items, ok := Items(v); ok && t.Elem != nil {
			return m.listValue(items, func(int) *typeinfo.Type { return t.Elem })
		}
	case types.Map, types.Multiset:
		if entries, ok := v.(*Map); ok && t.Key != nil {
			return m.mapValue(entries, t)
		}
	default:
		if m.Scala() { // whose compiler widens a number to the type that is expected of it
			v = Cast(v, Unbox(t.Class))
		}
		if atom, class, ok := Atom(v); ok && class == t.Class {
			return atom, nil
		}
	}
	return value.Null, m.ClassCast(v, t.Class)
}

// ClassCast returns the exception of taking a value for one of another class.
func (m *Machine) ClassCast(v Value, class string) *diag.Failure {
	actual := ClassOf(v)
	return typeinfo.CastFailure(actual, class, m.Job.Release).During(diag.Build).
		Explain("exception-in-code.cast", "value", ToString(v), "actual", typeinfo.SimpleName(actual),
			"wanted", typeinfo.SimpleName(class))
}

func (m *Machine) listValue(items []Value, typeOf func(int) *typeinfo.Type) (value.Value, error) {
	converted := make([]value.Value, len(items))
	for i, item := range items {
		var err error
		if converted[i], err = m.ToValue(item, typeOf(i)); err != nil {
			return value.Null, err
		}
	}
	return value.List(converted), nil
}

func (m *Machine) mapValue(from *Map, t *typeinfo.Type) (value.Value, error) {
	entries := make([]value.Entry, from.Len())
	for i, entry := range from.Entries() {
		var err error
		if entries[i].Key, err = m.ToValue(entry.Key, t.Key); err != nil {
			return value.Null, err
		}
		if entries[i].Value, err = m.ToValue(entry.Value, t.Elem); err != nil {
			return value.Null, err
		}
	}
	return value.Map(entries), nil
}

func (m *Machine) compositeValue(v Value, t *typeinfo.Type) (value.Value, error) {
	var items []Value
	switch v := v.(type) {
	case *Tuple:
		items = v.Items
	case *Row:
		items = v.Items
		if v.NamedOnly {
			items = make([]Value, len(t.Fields))
			for i, field := range t.Fields {
				if at := slices.Index(v.Names, field.Name); at >= 0 {
					items[i] = v.Items[at]
				}
			}
		}
		if len(items) != len(t.Fields) {
			serializer := "serializers"
			if m.Job.Has(release.RowArityErrorIsPossessive) {
				serializer = "serializer's"
			}
			return value.Null, diag.Reject("java.lang.RuntimeException",
				"Row arity of from (%d) does not match this %s field length (%d).", len(items), serializer, len(t.Fields)).
				Explain("exception-in-code.arity", "row", ToString(v), "has", len(items), "wanted", len(t.Fields))
		}
	case Instance:
		items = make([]Value, len(t.Fields))
		for i, field := range t.Fields {
			items[i], _ = v.Field(field.Name)
		}
	}
	if len(items) != len(t.Fields) {
		return value.Null, m.ClassCast(v, t.Class)
	}
	return m.listValue(items, func(i int) *typeinfo.Type { return t.Fields[i].Type })
}

// FromValue returns the object that a job's value of type t stands for.
func (m *Machine) FromValue(v value.Value, t *typeinfo.Type) (Value, error) {
	switch v.Kind() {
	case value.NullKind:
		return nil, nil
	case value.BoolKind:
		return v.Bool(), nil
	case value.IntKind:
		return m.fromInt(v.Int(), t), nil
	case value.FloatKind:
		return Cast(v.Float(), Unbox(t.Class)), nil
	case value.DecimalKind:
		return v.Decimal(), nil
	case value.StringKind:
		if t.Class == "[B" {
			return ByteArray(v.Str()), nil
		}
		return v.Str(), nil
	case value.TimestampKind:
		if Unbox(t.Class) == "long" {
			return v.Int(), nil
		}
		return m.Showing(t.Class, javatime.At(v.Int(), v.Nanos())), nil
	case value.ListKind:
		return m.fromList(v.List(), t)
	case value.MapKind:
		return m.fromMap(v.Entries(), t)
	}
	if opaque, ok := v.Object().(Opaque); ok {
		return opaque.Value, nil
	}
	return v.Object().String(), nil
}

func (m *Machine) fromInt(n int64, t *typeinfo.Type) Value {
	switch t.Class {
	case typeinfo.LocalDate.Class, typeinfo.SQLDate.Class:
		return m.Showing(t.Class, javatime.Date(n))
	case typeinfo.LocalTime.Class, typeinfo.SQLTime.Class:
		return m.Showing(t.Class, javatime.At(n, 0))
	case "java.time.Duration":
		return time.Duration(n) * time.Millisecond
	case "java.time.Period":
		return Period{Months: int32(n)}
	}
	return Cast(n, Unbox(t.Class))
}

func (m *Machine) fromMap(entries []value.Entry, t *typeinfo.Type) (Value, error) {
	if t.Key == nil || t.Elem == nil {
		return nil, diag.Unsupported("%s", t.Class)
	}
	result := &Map{Class: "java.util.HashMap", Order: HashOrder}
	for _, entry := range entries {
		key, err := m.FromValue(entry.Key, t.Key)
		if err != nil {
			return nil, err
		}
		item, err := m.FromValue(entry.Value, t.Elem)
		if err != nil {
			return nil, err
		}
		result.Put(key, item)
	}
	return result, nil
}

func (m *Machine) fromList(list []value.Value, t *typeinfo.Type) (Value, error) {
	if t.Elem == nil && len(t.Fields) != len(list) {
		return nil, diag.Unsupported("%s", t.Class)
	}
	items := make([]Value, len(list))
	for i, item := range list {
		itemType := t.Elem
		if itemType == nil {
			itemType = t.Fields[i].Type
		}
		var err error
		if items[i], err = m.FromValue(item, itemType); err != nil {
			return nil, err
		}
	}
	return m.assemble(items, t)
}

// assemble returns the array, list, tuple, row or object of type t that holds the items.
func (m *Machine) assemble(items []Value, t *typeinfo.Type) (Value, error) {
	switch {
	case t.Kind == typeinfo.Array:
		return &Array{Elem: elemRef(t), Items: items}, nil
	case t.Kind == typeinfo.List:
		return &List{Class: "java.util.ArrayList", Items: items}, nil
	case t.Declared != nil:
		object, err := m.Program.Blank(t.Declared)
		for i := 0; err == nil && i < len(items); i++ {
			if items[i] != nil || !t.Fields[i].Primitive {
				object.SetField(t.Fields[i].Name, items[i])
			}
		}
		return object, err
	case t.Kind == typeinfo.Tuple || t.Kind == typeinfo.CaseClass:
		return &Tuple{Scala: t.Kind == typeinfo.CaseClass, Items: items}, nil
	}
	row := m.NewRow(value.Insert, items)
	row.Names = t.Names()
	return row, nil
}

// elemRef returns the type of the elements of an array type.
func elemRef(array *typeinfo.Type) typeinfo.Ref {
	ref := RefOfType(array.Elem)
	if array.IsPrimitiveArray() {
		ref.Name = Unbox(ref.Name)
	}
	return ref
}

// RefOfType returns the Java type whose values t describes.
func RefOfType(t *typeinfo.Type) typeinfo.Ref {
	ref := typeinfo.Ref{Name: t.Class, Class: t.Declared}
	switch {
	case t.Kind == typeinfo.Array:
		ref = elemRef(t)
		ref.Dims++
	case t.Kind == typeinfo.Map:
		ref.Args = []typeinfo.Ref{RefOfType(t.Key), RefOfType(t.Elem)}
	case t.Kind == typeinfo.List:
		ref.Args = []typeinfo.Ref{RefOfType(t.Elem)}
	case t.Declared == nil && t.Kind != typeinfo.Row:
		for _, field := range t.Fields {
			ref.Args = append(ref.Args, RefOfType(field.Type))
		}
	}
	return ref
}
