package exec

import (
	"hash/maphash"
	"iter"
	"slices"

	"tableplay/core/typed"
	"tableplay/core/types"
	"tableplay/core/value"
)

// keyed is an operator's state for each key. It is a hash table of its own because every row passes through it, and in
// WebAssembly encoding a key for Go's map costs several times as much as hashing the values where they are.
type keyed[T any] struct {
	keys    *evaluator
	forms   []keyForm
	buckets []*keyedEntry[T]
	count   int
	seed    maphash.Seed
	start   uint64
	// current is the key that was looked up last, with its hash. Added is the entry that was added last.
	current value.Row
	hash    uint64
	added   *keyedEntry[T]
	encoded []byte
}

type keyedEntry[T any] struct {
	next  *keyedEntry[T]
	hash  uint64
	key   value.Row
	state T
}

// keyForm is the way that one part of a key is hashed.
type keyForm uint8

const (
	textKey keyForm = iota
	integerKey
	otherKey
)

func newKeyed[T any](s *step, keys []*typed.Expr) *keyed[T] {
	k := &keyed[T]{keys: s.evaluator(keys), buckets: make([]*keyedEntry[T], 16), seed: maphash.MakeSeed()}
	k.start = maphash.String(k.seed, "")
	for _, key := range keys {
		form := otherKey
		if key.Type.Is(types.CharacterStrings | types.BinaryStrings) {
			form = textKey
		} else if key.Type.Is(types.Integers | 1<<types.Date | 1<<types.Boolean) {
			form = integerKey
		}
		k.forms = append(k.forms, form)
	}
	return k
}

// find returns the state of a row's key, or nil. That key is the current one until the next lookup.
func (k *keyed[T]) find(row value.Row) *T { return k.findKey(k.keys.of(row)) }

func (k *keyed[T]) findKey(key value.Row) *T {
	const multiplier = 0x9e3779b97f4a7c15
	hash := k.start
	for i, form := range k.forms {
		switch form {
		case textKey:
			text := key[i].Str()
			for j := range len(text) {
				hash = (hash ^ uint64(text[j])) * multiplier
			}
		case integerKey:
			hash ^= uint64(key[i].Int())
		default:
			k.encoded = value.AppendKey(k.encoded[:0], key[i])
			hash ^= maphash.Bytes(k.seed, k.encoded)
		}
		hash = (hash ^ hash>>32) * multiplier
	}
	hash ^= hash >> 32
	k.current, k.hash = key, hash
entries:
	for e := k.buckets[hash&uint64(len(k.buckets)-1)]; e != nil; e = e.next {
		if e.hash != hash {
			continue
		}
		for i, form := range k.forms {
			a, b := &e.key[i], &key[i]
			if a.IsNull() != b.IsNull() || a.Int() != b.Int() && form == integerKey ||
				form == textKey && a.Str() != b.Str() || form == otherKey && !value.Equal(*a, *b) {
				continue entries
			}
		}
		return &e.state
	}
	return nil
}

// add gives the current key, which has none, a state.
func (k *keyed[T]) add(state T) *T {
	if k.count++; k.count > len(k.buckets) {
		old := k.buckets
		k.buckets = make([]*keyedEntry[T], 2*len(old))
		for _, e := range old {
			for e != nil {
				e = k.link(e)
			}
		}
	}
	k.added = &keyedEntry[T]{hash: k.hash, key: slices.Clone(k.current), state: state}
	k.link(k.added)
	return &k.added.state
}

// link puts an entry in its bucket, and returns the one that followed it before.
func (k *keyed[T]) link(e *keyedEntry[T]) (next *keyedEntry[T]) {
	bucket := &k.buckets[e.hash&uint64(len(k.buckets)-1)]
	next, e.next, *bucket = e.next, *bucket, e
	return next
}

// addedKey returns the key that was added last. It may be kept, and must not be changed.
func (k *keyed[T]) addedKey() value.Row { return k.added.key }

// open returns the state of a row's key, which starts as the zero value.
func (k *keyed[T]) open(row value.Row) *T {
	if state := k.find(row); state != nil {
		return state
	}
	var zero T
	return k.add(zero)
}

// remove forgets the state of the current key.
func (k *keyed[T]) remove(state *T) {
	for link := &k.buckets[k.hash&uint64(len(k.buckets)-1)]; *link != nil; link = &(*link).next {
		if &(*link).state == state {
			*link, k.count = (*link).next, k.count-1
			return
		}
	}
}

func (k *keyed[T]) removeKey(key value.Row) { k.remove(k.findKey(key)) }

// all yields the states in the order of their keys.
func (k *keyed[T]) all() iter.Seq[*T] {
	entries := make([]*keyedEntry[T], 0, k.count)
	for _, e := range k.buckets {
		for ; e != nil; e = e.next {
			entries = append(entries, e)
		}
	}
	return func(yield func(*T) bool) {
		for _, i := range keyOrder(len(entries), func(i int) value.Row { return entries[i].key }) {
			if !yield(&entries[i].state) {
				return
			}
		}
	}
}

// keyOrder sorts positions, not entries, so that the program holds one copy of the sort and not one for each kind of state.
func keyOrder(count int, key func(int) value.Row) []int {
	order := make([]int, count)
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return slices.CompareFunc(key(a), key(b), value.Compare) })
	return order
}
