package ordered

import (
	"iter"
	"slices"
)

// Arrivals is a list in order of arrival, from which the oldest of equal items can be withdrawn. The zero value is empty.
type Arrivals[T any] struct {
	items []T
	// index is made when a long list is first searched. From then on a withdrawal leaves a gap, so that positions hold.
	index *arrivalIndex
}

// Identity says which items are equal. A list must always be given the same one.
type Identity[T any] interface {
	Same(a, b T) bool
	// AppendKey appends bytes that are alike just for items that are the same.
	AppendKey(key []byte, item T) []byte
}

// Searched is the most items that are quicker to walk through than to index.
const Searched = 32

// arrivalIndex chains the positions of equal items, oldest first.
type arrivalIndex struct {
	chains map[string]chain
	// next holds the next position in each indexed item's chain, or gap.
	next []int32
	// start is the first position that is no gap.
	start, gaps int
	key         []byte
}

type chain struct{ first, last int32 }

const gap = -1

// Len returns the number of items.
func (a *Arrivals[T]) Len() int {
	if a.index == nil {
		return len(a.items)
	}
	return len(a.items) - a.index.gaps
}

// Add puts an item at the end.
func (a *Arrivals[T]) Add(item T) { a.items = append(a.items, item) }

// First returns the oldest item of a list that is not empty.
func (a *Arrivals[T]) First() *T { return &a.items[a.start()] }

// Last returns the newest item of a list that is not empty.
func (a *Arrivals[T]) Last() *T { return &a.items[len(a.items)-1] }

func (a *Arrivals[T]) start() int {
	if a.index == nil {
		return 0
	}
	return a.index.start
}

// All yields the items in order. They may be changed in all but their identity.
func (a *Arrivals[T]) All() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for i := a.start(); i < len(a.items); i++ {
			if (a.index == nil || !a.index.isGap(i)) && !yield(&a.items[i]) {
				return
			}
		}
	}
}

// Find returns the oldest item that is the same as the given one, or nil.
func (a *Arrivals[T]) Find(identity Identity[T], item T) *T {
	if i := a.position(identity, item); i >= 0 {
		return &a.items[i]
	}
	return nil
}

// Withdraw takes out the item that Find gives, and reports whether there was one, and whether it was the newest of all.
func (a *Arrivals[T]) Withdraw(identity Identity[T], item T) (found, newest bool) {
	i := a.position(identity, item)
	if i < 0 {
		return false, false
	}
	newest = i == len(a.items)-1
	if a.index == nil {
		a.items = slices.Delete(a.items, i, i+1)
		return true, newest
	}
	a.index.unchain()
	a.items = a.items[:len(a.index.next)]
	if 2*a.index.gaps >= len(a.items) {
		a.closeGaps()
	}
	return true, newest
}

func (a *Arrivals[T]) closeGaps() {
	items := make([]T, 0, a.Len())
	for item := range a.All() {
		items = append(items, *item)
	}
	a.items, a.index = items, nil
}

// position leaves the item's key in the index, if there is one.
func (a *Arrivals[T]) position(identity Identity[T], item T) int {
	if a.index == nil && len(a.items) <= Searched {
		for i, other := range a.items {
			if identity.Same(other, item) {
				return i
			}
		}
		return -1
	}
	if a.index == nil {
		a.index = &arrivalIndex{chains: map[string]chain{}}
	}
	x := a.index
	for _, added := range a.items[len(x.next):] {
		x.key = identity.AppendKey(x.key[:0], added)
		x.enchain()
	}
	x.key = identity.AppendKey(x.key[:0], item)
	if c, found := x.chains[string(x.key)]; found {
		return int(c.first)
	}
	return -1
}

func (x *arrivalIndex) isGap(i int) bool { return i < len(x.next) && x.next[i] == gap }

// enchain gives the next position to the current key.
func (x *arrivalIndex) enchain() {
	position := int32(len(x.next))
	x.next = append(x.next, position)
	c, found := x.chains[string(x.key)]
	if found {
		x.next[c.last] = position
	} else {
		c.first = position
	}
	x.chains[string(x.key)] = chain{c.first, position}
}

// unchain makes a gap of the current key's first position, and keeps both ends of the list clear of gaps.
func (x *arrivalIndex) unchain() {
	c := x.chains[string(x.key)]
	if c.first == c.last {
		delete(x.chains, string(x.key))
	} else {
		x.chains[string(x.key)] = chain{x.next[c.first], c.last}
	}
	x.next[c.first] = gap
	for x.gaps++; len(x.next) > 0 && x.next[len(x.next)-1] == gap; x.gaps-- {
		x.next = x.next[:len(x.next)-1]
	}
	for x.isGap(x.start) {
		x.start++
	}
}
