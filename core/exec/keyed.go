package exec

import (
	"iter"
	"maps"
	"slices"

	"tableplay/core/typed"
	"tableplay/core/value"
)

// keyed is an operator's state for each key.
type keyed[T any] struct {
	keys    *evaluator
	entries map[string]*T
	// id is the encoded form of the last key that was looked up.
	id []byte
}

func newKeyed[T any](s *step, keys []*typed.Expr) *keyed[T] {
	return &keyed[T]{keys: s.evaluator(keys), entries: map[string]*T{}}
}

// find returns the state of a row's key, or nil. That key is the current one until the next call.
func (k *keyed[T]) find(row value.Row) *T { return k.findKey(k.keys.of(row)) }

func (k *keyed[T]) findKey(key value.Row) *T {
	k.id = k.id[:0]
	for _, v := range key {
		k.id = value.AppendKey(k.id, v)
	}
	return k.entries[string(k.id)]
}

// key returns a copy of the current key.
func (k *keyed[T]) key() value.Row { return slices.Clone(k.keys.row) }

// add gives the current key a state.
func (k *keyed[T]) add(state *T) *T {
	k.entries[string(k.id)] = state
	return state
}

// open returns the state of a row's key, which starts as the zero value.
func (k *keyed[T]) open(row value.Row) *T {
	if state := k.find(row); state != nil {
		return state
	}
	return k.add(new(T))
}

// remove forgets the current key.
func (k *keyed[T]) remove() { delete(k.entries, string(k.id)) }

func (k *keyed[T]) removeKey(key value.Row) {
	k.findKey(key)
	k.remove()
}

// all yields the states in an order that is the same on every run.
func (k *keyed[T]) all() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for _, id := range slices.Sorted(maps.Keys(k.entries)) {
			if !yield(k.entries[id]) {
				return
			}
		}
	}
}
