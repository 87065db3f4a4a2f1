package exec

import (
	"hash/maphash"
	"iter"
	"slices"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/data/wordscan"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/types"
)

// keyed is an operator's state for each key. It is a hash table of its own because every row passes through it, and in
// WebAssembly encoding a key for Go's map costs several times as much as packing it into two words.
type keyed[T any] struct {
	keys *evaluator
	// integer and text say that the key is one value of that kind.
	integer, text bool
	buckets       []*keyedEntry[T]
	count         int
	seed          maphash.Seed
	start         uint64
	// current is the key that was looked up last, with its words and its hash. Added is the entry that was added last.
	current value.Row
	words   [2]uint64
	slot    uint32
	added   *keyedEntry[T]
	encoded []byte
}

type keyedEntry[T any] struct {
	next *keyedEntry[T]
	// words is the key itself, with its length, or else its hash and zero.
	words [2]uint64
	slot  uint32
	state T
	key   value.Row
}

func newKeyed[T any](s *step, keys []*typed.Expr) *keyed[T] {
	k := &keyed[T]{keys: s.evaluator(keys), buckets: make([]*keyedEntry[T], 16), seed: maphash.MakeSeed()}
	k.start = maphash.String(k.seed, "")
	if len(keys) == 1 {
		k.integer = keys[0].Type.Is(types.Integers | 1<<types.Date | 1<<types.Boolean)
		k.text = keys[0].Type.Is(types.CharacterStrings | types.BinaryStrings)
	}
	return k
}

// find returns the state of a row's key, or nil. That key is the current one until the next lookup.
func (k *keyed[T]) find(row value.Row) *T { return k.findKey(k.keys.of(row)) }

func (k *keyed[T]) findKey(key value.Row) *T {
	const multiplier = 0x9e3779b97f4a7c15
	// The usual key, one integer or short string, fits in two words, which are then all that has to be compared.
	var low, high uint64
	packed := (k.integer || k.text) && !key[0].IsNull()
	if packed && k.integer {
		low, high = uint64(key[0].Int()), 1
	} else if packed = packed && len(key[0].Str()) < 16; packed {
		text := key[0].Str()
		switch n := len(text); {
		case n >= 8:
			low, high = wordscan.Load(text), wordscan.Load(text[n-8:])>>(8*uint(16-n))
		case n >= 4:
			low = wordscan.LoadHalf(text) | wordscan.LoadHalf(text[n-4:])<<32
		case n > 0:
			low = uint64(text[0]) | uint64(text[n/2])<<8 | uint64(text[n-1])<<16
		}
		high |= uint64(len(text)+1) << 56
	}
	if !packed {
		low, high = k.hashOf(key), 0
	}
	hash := ((low^k.start)*multiplier ^ high) * multiplier
	hash = (hash ^ hash>>32) * multiplier >> 32
	k.current, k.slot, k.words = key, uint32(hash), [2]uint64{low, high}
	for e := k.buckets[hash&uint64(len(k.buckets)-1)]; e != nil; e = e.next {
		if e.words[0] == low && e.words[1] == high && (packed || value.EqualRows(e.key, key)) {
			return &e.state
		}
	}
	return nil
}

func (k *keyed[T]) hashOf(key value.Row) uint64 {
	k.encoded = k.encoded[:0]
	for _, v := range key {
		k.encoded = value.AppendKey(k.encoded, v)
	}
	return maphash.Bytes(k.seed, k.encoded)
}

// add gives the current key, which has none, a state.
func (k *keyed[T]) add(state T) *T {
	k.count++
	if k.count > len(k.buckets) {
		old := k.buckets
		k.buckets = make([]*keyedEntry[T], 2*len(old))
		for _, e := range old {
			for e != nil {
				e = k.link(e)
			}
		}
	}
	k.added = &keyedEntry[T]{words: k.words, slot: k.slot, key: slices.Clone(k.current), state: state}
	k.link(k.added)
	return &k.added.state
}

// link puts an entry in its bucket, and returns the one that followed it before.
func (k *keyed[T]) link(e *keyedEntry[T]) (next *keyedEntry[T]) {
	bucket := &k.buckets[e.slot&uint32(len(k.buckets)-1)]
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
	for link := &k.buckets[k.slot&uint32(len(k.buckets)-1)]; *link != nil; link = &(*link).next {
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
		for _, i := range keyOrder(len(entries), func(a, b int) int { return slices.CompareFunc(entries[a].key, entries[b].key, value.Compare) }) {
			if !yield(&entries[i].state) {
				return
			}
		}
	}
}

// keyOrder sorts positions, not entries, so that the program holds one copy of the sort and not one for each kind of state.
func keyOrder(count int, compare func(a, b int) int) []int {
	order := make([]int, count)
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, compare)
	return order
}
