package value

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"unicode/utf16"

	"tableplay/core/internal/java/javatime"
	"tableplay/core/types"
)

// StringHash is String.hashCode.
func StringHash(s string) int32 {
	var hash int32
	for _, unit := range utf16.Encode([]rune(s)) {
		hash = 31*hash + int32(unit)
	}
	return hash
}

// Hash is hashCode of the object that Flink holds a number, a boolean, a string or a time in.
func Hash(v Value, t *types.Type) int32 {
	folded := func(n int64) int32 { return int32(n ^ n>>32) }
	switch {
	case v.IsNull():
		return 0
	case t.Root == types.Boolean:
		return int32(1237 - 6*v.n)
	case t.Root == types.Float:
		return int32(math.Float32bits(float32(v.Float())))
	case t.Root == types.BigInt, t.Root == types.Double, t.Root == types.IntervalDayTime:
		return folded(v.n)
	case t.Is(types.Timestamps):
		return 31*folded(v.n) + int32(v.Nanos())
	case t.Root == types.Decimal:
		return decimalHash(v)
	case t.Is(types.CharacterStrings):
		return murmur(v.Str())
	}
	return int32(v.n)
}

// JavaHash is hashCode of the object that a program sees for such a value.
func JavaHash(v Value, t *types.Type) int32 {
	switch {
	case v.IsNull():
		return 0
	case t.Is(types.CharacterStrings):
		return StringHash(v.Str())
	case t.Root == types.Date:
		return javatime.DateHash(javatime.Date(v.n))
	case t.Root == types.Time:
		return javatime.TimeHash(javatime.At(v.n, 0))
	case t.Root == types.Timestamp:
		at := javatime.At(v.n, v.Nanos())
		return javatime.DateHash(at) ^ javatime.TimeHash(at)
	}
	return Hash(v, t)
}

func decimalHash(v Value) int32 {
	d := v.Decimal()
	var hash int32
	magnitude := d.Coeff.Bytes()
	for rest := append(make([]byte, -len(magnitude)&3), magnitude...); len(rest) > 0; rest = rest[4:] {
		hash = 31*hash + int32(binary.BigEndian.Uint32(rest))
	}
	return 31*hash*int32(d.Sign()) - d.Exponent
}

// murmur is the 32-bit MurmurHash3 with seed 42, except that each byte of the tail is mixed in as a whole word.
func murmur(s string) int32 {
	hash := uint32(42)
	for rest := []byte(s); len(rest) > 0; {
		word, size := uint32(int8(rest[0])), 1
		if len(rest) >= 4 {
			word, size = binary.LittleEndian.Uint32(rest), 4
		}
		hash = bits.RotateLeft32(hash^bits.RotateLeft32(word*0xcc9e2d51, 15)*0x1b873593, 13)*5 + 0xe6546b64
		rest = rest[size:]
	}
	hash ^= uint32(len(s))
	hash = (hash ^ hash>>16) * 0x85ebca6b
	hash = (hash ^ hash>>13) * 0xc2b2ae35
	return int32(hash ^ hash>>16)
}

// HashOrder returns what a java.util.HashMap iterates over once the entries have been put in it: a later value replaces
// an earlier one of the same key. Capacity is the map's initial capacity, or 0 for the default.
func HashOrder(entries []Entry, key *types.Type, capacity int) []Entry {
	return hashOrderBy(entries, func(v Value) int32 { return Hash(v, key) }, capacity)
}

// NameOrder returns distinct strings as a java.util.HashSet of a capacity iterates over them; 0 is the default.
func NameOrder(names []string, capacity int) []string {
	buckets := bucketsFor(len(names), capacity)
	return slices.SortedStableFunc(slices.Values(names), func(a, b string) int {
		return cmp.Compare(bucketOf(StringHash(a), buckets), bucketOf(StringHash(b), buckets))
	})
}

// hashOrderBy is [HashOrder] for keys with any hashCode.
func hashOrderBy(entries []Entry, hash func(Value) int32, capacity int) []Entry {
	var distinct []Entry
	positions := map[string]int{}
	for _, entry := range entries {
		key := string(AppendKey(nil, entry.Key))
		if at, seen := positions[key]; seen {
			distinct[at].Value = entry.Value
		} else {
			positions[key], distinct = len(distinct), append(distinct, entry)
		}
	}
	buckets := bucketsFor(len(distinct), capacity)
	slices.SortStableFunc(distinct, func(a, b Entry) int {
		return cmp.Compare(bucketOf(hash(a.Key), buckets), bucketOf(hash(b.Key), buckets))
	})
	return distinct
}

func bucketsFor(entries, capacity int) uint32 {
	buckets := uint32(1) << bits.Len(uint(cmp.Or(capacity, 16)-1))
	for uint32(entries) > buckets*3/4 {
		buckets *= 2
	}
	return buckets
}

func bucketOf(hash int32, buckets uint32) uint32 {
	return (uint32(hash) ^ uint32(hash)>>16) & (buckets - 1)
}

// DefaultBucket is where a hash falls in a HashMap that has not grown.
func DefaultBucket(hash int32) uint32 { return bucketOf(hash, bucketsFor(0, 0)) }

// GrownOrder is [HashOrder] for distinct keys and the default capacity. It sorts by counting, since an aggregate asks at each row.
func GrownOrder(entries []Entry, key *types.Type, hash func(Value, *types.Type) int32) []Entry {
	buckets := bucketsFor(len(entries), 0)
	homes, next := make([]uint32, len(entries)), make([]int32, buckets+1)
	for i, entry := range entries {
		homes[i] = bucketOf(hash(entry.Key, key), buckets)
		next[homes[i]+1]++
	}
	for b := range buckets {
		next[b+1] += next[b]
	}
	sorted := make([]Entry, len(entries))
	for i, home := range homes {
		sorted[next[home]] = entries[i]
		next[home]++
	}
	return sorted
}

// CopiedOrder returns entries as they stand in a HashMap of Java's own objects that was sized for them, such as
// the copy that Flink's serializer makes.
func CopiedOrder(entries []Entry, key *types.Type) []Entry {
	return hashOrderBy(entries, func(v Value) int32 { return JavaHash(v, key) }, max((len(entries)*4+2)/3, len(entries)+1))
}
