package aggregate

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/core/value"
)

// multiset counts values. Flink holds them in a HashMap, whose order shows when the result is printed.
type multiset struct {
	use     *Use
	entries []value.Entry
	// index holds the position of each entry, once there are many. A withdrawal moves them, so a call that retracts has none.
	index map[string]int
}

// searchedEntries is the most that are quicker to walk through than to index.
const searchedEntries = 32

func (m *multiset) Update(args []value.Value, count int64) error {
	item := args[0]
	if item.IsNull() {
		return nil
	}
	var i int
	if len(m.entries) > searchedEntries && !m.use.Retracts {
		i = m.lookUp(item)
	} else {
		m.use.Budget.Spend(len(m.entries) / valuesPerStep)
		i = slices.IndexFunc(m.entries, func(entry value.Entry) bool { return value.Equal(entry.Key, item) })
	}
	switch {
	case i < 0:
		m.entries = append(m.entries, value.Entry{Key: item, Value: value.Int(count)})
	case m.entries[i].Value.Int() == -count:
		m.entries, m.index = slices.Delete(m.entries, i, i+1), nil
	default:
		m.entries[i].Value = value.Int(m.entries[i].Value.Int() + count)
	}
	return nil
}

// lookUp brings the index up to date, and returns the position of a value or -1.
func (m *multiset) lookUp(item value.Value) int {
	var scratch [64]byte
	if m.index == nil {
		m.index = map[string]int{}
	}
	for i := len(m.index); i < len(m.entries); i++ {
		m.index[string(value.AppendKey(scratch[:0], m.entries[i].Key))] = i
	}
	if i, found := m.index[string(value.AppendKey(scratch[:0], item))]; found {
		return i
	}
	return -1
}

func (m *multiset) Merge(other Accumulator) error {
	for _, entry := range other.(*multiset).entries {
		if err := m.Update([]value.Value{entry.Key}, entry.Value.Int()); err != nil {
			return err
		}
	}
	return nil
}

func (m *multiset) Result() value.Value {
	entries := append([]value.Entry{}, m.entries...)
	if !m.use.Release.Has(release.CollectHashesInternally) && m.use.Type.Elem.Is(types.CharacterStrings) {
		return value.Map(value.HashOrder(entries, m.use.Type.Elem, 0))
	}
	buckets := uint32(16)
	for len(m.entries) > int(buckets/4*3) {
		buckets *= 2
	}
	bucket := func(entry value.Entry) uint32 {
		hash := hashCode(entry.Key, m.use.Type.Elem)
		return (hash ^ hash>>16) % buckets
	}
	slices.SortStableFunc(entries, func(a, b value.Entry) int { return cmp.Compare(bucket(a), bucket(b)) })
	return value.Map(entries)
}

// hashCode is that of Flink's internal form of a simple value. Other values all hash alike, and so stay in order of arrival.
func hashCode(v value.Value, t *types.Type) uint32 {
	switch t.Root {
	case types.Char, types.Varchar:
		return murmur([]byte(v.Str()))
	case types.Boolean:
		if v.Bool() {
			return 1231
		}
		return 1237
	case types.TinyInt, types.SmallInt, types.Integer, types.Date, types.Time:
		return uint32(v.Int())
	case types.BigInt, types.Double:
		return uint32(v.Int() ^ v.Int()>>32)
	case types.Float:
		return math.Float32bits(float32(v.Float()))
	case types.Timestamp, types.TimestampLTZ:
		return 31*uint32(v.Int()^v.Int()>>32) + uint32(v.Nanos())
	}
	return 0
}

// murmur is MurmurHash3 with seed 42, in the variant that mixes each byte of the tail as a word of its own.
func murmur(data []byte) uint32 {
	hash, length := uint32(42), uint32(len(data))
	mix := func(word uint32) {
		hash = bits.RotateLeft32(hash^bits.RotateLeft32(word*0xcc9e2d51, 15)*0x1b873593, 13)*5 + 0xe6546b64
	}
	for ; len(data) >= 4; data = data[4:] {
		mix(binary.LittleEndian.Uint32(data))
	}
	for _, b := range data {
		mix(uint32(int8(b)))
	}
	hash ^= length
	hash = (hash ^ hash>>16) * 0x85ebca6b
	hash = (hash ^ hash>>13) * 0xc2b2ae35
	return hash ^ hash>>16
}
