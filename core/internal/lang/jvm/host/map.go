package host

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/bits"
	"reflect"
	"slices"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/cockroachdb/apd/v3"

	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/java/javatime"
	"tableplay/grammar/source"
)

// Order is the order in which a map gives its entries.
type Order uint8

// The orders: of a LinkedHashMap, a HashMap and a TreeMap.
const (
	InsertionOrder Order = iota
	HashOrder
	KeyOrder
)

// Map is a map or a set of Java's or Scala's. The zero Map is empty, and ready once it has a Class.
type Map struct {
	Class string
	Order Order
	// IsSet says that only the keys matter.
	IsSet bool

	Limits
	entries []Entry
	index   map[any]int
	// changes counts the keys that were added and removed.
	changes int
	// buckets is the size of a HashMap's table, or 0 for the default. AtHead holds the keys that went to the front of theirs.
	buckets int
	atHead  map[any]bool
}

const defaultBuckets = 16

// Reserve sizes the table of an empty map, as new HashMap<>(capacity) does.
func (m *Map) Reserve(capacity int) { m.buckets = 1 << bits.Len(uint(min(max(capacity, 1), 1<<30)-1)) }

// grow doubles the table once it is more than three quarters full. It never shrinks.
func (m *Map) grow() {
	m.buckets = cmp.Or(m.buckets, defaultBuckets)
	for len(m.entries) > m.buckets*3/4 {
		m.buckets *= 2
	}
}

// Compute is Put as merge and computeIfAbsent do it, which grow the table beforehand and put a new key first in its bucket.
func (m *Map) Compute(key, v Value) {
	m.grow()
	buckets := m.buckets
	if _, had := m.Put(key, v); !had && m.Class == "java.util.HashMap" {
		if m.atHead == nil {
			m.atHead = map[any]bool{}
		}
		m.atHead[Key(key)], m.buckets = true, buckets
	}
}

// Entry is one key of a map, with its value.
type Entry struct{ Key, Value Value }

// Len returns the number of entries.
func (m *Map) Len() int { return len(m.entries) }

// Get returns the value of a key.
func (m *Map) Get(key Value) (Value, bool) {
	if i, ok := m.index[Key(key)]; ok {
		return m.entries[i].Value, true
	}
	return nil, false
}

// Put sets the value of a key, and returns the one that it had.
func (m *Map) Put(key, v Value) (previous Value, had bool) {
	k := Key(key)
	if i, ok := m.index[k]; ok {
		previous, m.entries[i].Value = m.entries[i].Value, v
		return previous, true
	}
	if m.index == nil {
		m.index = map[any]int{}
	}
	m.index[k], m.entries = len(m.entries), append(m.entries, Entry{key, v})
	m.changes++
	m.grow()
	return nil, false
}

// Remove deletes a key, and returns the value that it had. It takes time in proportion to the map's size.
func (m *Map) Remove(key Value) (previous Value, had bool) {
	k := Key(key)
	i, ok := m.index[k]
	if !ok {
		return nil, false
	}
	previous, m.entries = m.entries[i].Value, slices.Delete(m.entries, i, i+1)
	delete(m.index, k)
	delete(m.atHead, k)
	m.changes++
	for other, position := range m.index {
		if position > i {
			m.index[other] = position - 1
		}
	}
	return previous, true
}

// Clear deletes all entries.
func (m *Map) Clear() { m.entries, m.index, m.atHead, m.changes = nil, nil, nil, m.changes+1 }

// Clone returns a copy that shares the keys and values.
func (m *Map) Clone() *Map {
	clone := *m
	clone.entries, clone.index, clone.atHead = slices.Clone(m.entries), maps.Clone(m.index), maps.Clone(m.atHead)
	return &clone
}

// CloneWith returns a copy whose values are copies too. Keys are shared, since a key that changes is lost anyway.
func (m *Map) CloneWith(copyOf func(Value) Value) *Map {
	clone := m.Clone()
	for i := range clone.entries {
		clone.entries[i].Value = copyOf(clone.entries[i].Value)
	}
	return clone
}

// Entries returns the entries in the map's order. The caller must not change them.
func (m *Map) Entries() []Entry {
	if m.Order == InsertionOrder || len(m.entries) < 2 {
		return m.entries
	}
	buckets, entries := uint32(cmp.Or(m.buckets, defaultBuckets)), m.entries
	if len(m.atHead) > 0 {
		atHead := func(e Entry) bool { return m.atHead[Key(e.Key)] }
		entries = slices.DeleteFunc(slices.Clone(m.entries), func(e Entry) bool { return !atHead(e) })
		slices.Reverse(entries)
		entries = append(entries, slices.DeleteFunc(slices.Clone(m.entries), atHead)...)
	}
	bucket := func(key Value) uint32 {
		hash := uint32(HashCode(key))
		return (hash ^ hash>>16) % buckets
	}
	return slices.SortedStableFunc(slices.Values(entries), func(a, b Entry) int {
		if m.Order == KeyOrder {
			order, _ := Compare(a.Key, b.Key)
			return order
		}
		return cmp.Compare(bucket(a.Key), bucket(b.Key))
	})
}

// Items returns a set's elements, or a map's entries as Scala tuples.
func (m *Map) Items() []Value {
	items := make([]Value, len(m.entries))
	for i, entry := range m.Entries() {
		items[i] = entry.Key
		if !m.IsSet {
			items[i] = &Tuple{Scala: true, Items: []Value{entry.Key, entry.Value}}
		}
	}
	return items
}

// structure is the key of a value that is compared by its contents.
type structure struct{ kind, text string }

// Key returns a comparable value that is the same for values that are equal by Java's equals.
func Key(v Value) any {
	switch v := v.(type) {
	case *source.Mapped:
		return v.Text
	case float64:
		if math.IsNaN(v) || v == 0 && math.Signbit(v) { // equals compares the bits
			return structure{"double", ToString(v)}
		}
	case float32:
		if f := float64(v); math.IsNaN(f) || f == 0 && math.Signbit(f) {
			return structure{"float", ToString(v)}
		}
	case *apd.Decimal, *big.Int, Temporal, *Row, Zone:
		return structure{ClassOf(v), ToString(v)}
	case *Tuple:
		return structure{ClassOf(v), itemsKey(v.Items, !v.Scala)}
	case *List:
		if v.View != nil && strings.HasSuffix(v.View.Class, "$KeySet") {
			set := &Map{IsSet: true}
			for _, item := range v.Items {
				set.Put(item, nil)
			}
			return Key(set)
		}
		return structure{ListClass, itemsKey(v.Items, !strings.HasPrefix(v.Class, "scala."))}
	case *Map:
		return structure{MapClass, ToString(&Map{Class: MapClass, Order: KeyOrder, IsSet: v.IsSet, entries: v.entries})}
	case ClassLiteral:
		return structure{ClassLiteralClass, v.Type.Name}
	case Symbol:
		return structure{"scala.Symbol", v.Name}
	case Instance:
		return v.Key()
	case Native:
		if !reflect.TypeOf(v).Comparable() { // Go would panic
			return structure{v.JavaClass(), fmt.Sprintf("%#v", v)}
		}
	}
	return v
}

// itemsKey spells the items of a tuple or a list. In Java, numbers of two classes are never equal.
func itemsKey(items []Value, byClass bool) string {
	var key strings.Builder
	for _, item := range items {
		if class := ClassOf(item); byClass && (item == nil || Unbox(class) != "") {
			key.WriteString(class + ":")
		}
		key.WriteString(DeepString(item) + "\x00")
		if key.Len() > limit.ValueBytes {
			break
		}
	}
	return key.String()
}

// Equal is Java's equals.
func Equal(a, b Value) bool {
	if object, ok := a.(Instance); ok {
		return object.Equals(b)
	}
	return Key(a) == Key(b)
}

// HashCode is Java's hashCode, for the values whose hash Java defines. Others hash as their text does.
func HashCode(v Value) int32 {
	switch v := v.(type) {
	case nil:
		return 0
	case bool:
		if v {
			return 1231
		}
		return 1237
	case int64:
		return int32(v ^ v>>32)
	case float64:
		return HashCode(int64(math.Float64bits(v)))
	case float32:
		return int32(math.Float32bits(v))
	case Temporal:
		switch v.Class {
		case "java.time.LocalDate":
			return javatime.DateHash(v.Time)
		case "java.time.LocalTime":
			return javatime.TimeHash(v.Time)
		case "java.time.LocalDateTime":
			return javatime.DateHash(v.Time) ^ javatime.TimeHash(v.Time)
		}
	case *List:
		if !strings.HasPrefix(v.Class, "scala.") {
			return hashItems(1, v.Items)
		}
	case *Tuple:
		if !v.Scala {
			return hashItems(0, v.Items)
		}
	case Instance:
		if hash, ok := v.Hash(); ok {
			return hash
		}
	}
	if n, ok := Integer(v); ok {
		return int32(n)
	}
	var hash int32
	for _, unit := range utf16.Encode([]rune(ToString(v))) {
		hash = 31*hash + int32(unit)
	}
	return hash
}

func hashItems(hash int32, items []Value) int32 {
	ToString(&List{Items: items}) // which ends the run if they hold themselves
	for _, item := range items {
		hash = 31*hash + HashCode(item)
	}
	return hash
}

// Compare gives the sign of Java's compareTo, if the values have an order.
func Compare(a, b Value) (int, bool) {
	if x, ok := Integer(a); ok {
		if y, ok := Integer(b); ok {
			return cmp.Compare(x, y), true
		}
	}
	if x, ok := Number(a); ok {
		y, ok := Number(b)
		if math.IsNaN(x) || math.IsNaN(y) { // which Java puts last
			return -cmp.Compare(x, y), ok
		}
		return cmp.Or(cmp.Compare(x, y), cmp.Compare(math.Copysign(1, x), math.Copysign(1, y))), ok
	}
	if x, ok := Text(a); ok {
		y, ok := Text(b)
		return strings.Compare(x, y), ok
	}
	if ClassOf(a) != ClassOf(b) {
		return 0, false
	}
	switch x := a.(type) {
	case bool:
		return cmp.Compare(HashCode(b), HashCode(x)), true // true has the smaller hash
	case *apd.Decimal:
		return compareWith(b, x.Cmp)
	case *big.Int:
		return compareWith(b, x.Cmp)
	case Temporal:
		return compareWith(b, func(y Temporal) int { return x.Time.Compare(y.Time) })
	case time.Duration:
		return compareWith(b, func(y time.Duration) int { return cmp.Compare(x, y) })
	case Enum:
		return compareWith(b, func(y Enum) int { return x.Ordinal - y.Ordinal })
	case Instance:
		result, err := x.Invoke("compareTo", b)
		order, ok := Integer(result)
		return int(order), ok && err == nil
	}
	return 0, false
}

func compareWith[T any](b Value, compare func(T) int) (int, bool) {
	if y, ok := b.(T); ok {
		return compare(y), true
	}
	return 0, false
}
