package aggregate

import (
	"slices"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/release"
)

// multiset counts values. Flink holds them in a HashMap, whose order shows when the result is printed.
type multiset struct {
	use     *Use
	entries []value.Entry
	total   int64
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
	m.total += count
	var i int
	if len(m.entries) > searchedEntries && !m.use.Retracts {
		i = m.lookUp(item)
	} else {
		m.use.Budget.SpendOn(limit.Aggregates, len(m.entries)/valuesPerStep)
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
	hash := value.JavaHash
	if m.use.Release.Has(release.CollectHashesInternally) {
		hash = value.Hash
	}
	return value.Map(value.GrownOrder(m.entries, m.use.Type.Elem, hash))
}

func (m *multiset) size() int64 { return m.total }
