// Package ordered keeps items in order under insertion and removal, at a cost that stays low for millions of them.
package ordered

import (
	"iter"
	"slices"
	"sort"
)

// blockSize bounds the items that one change has to move.
const blockSize = 256

// List is a sorted list in which equal items keep their order of arrival. The zero List is empty.
// The order is passed to each call that needs it, so that many small lists cost no more than their items.
type List[T any] struct {
	blocks [][]T
	length int
}

// Place is a position in a list. It holds until the list changes.
type Place struct{ block, offset int }

// Start is the first place of any list.
var Start = Place{}

// Len returns the number of items.
func (l *List[T]) Len() int { return l.length }

// Search returns the first place whose item passes a test that all later items pass too, or else the end.
func (l *List[T]) Search(test func(T) bool) Place {
	if l.length == 0 {
		return Place{}
	}
	b := sort.Search(len(l.blocks)-1, func(b int) bool { return test(l.blocks[b][len(l.blocks[b])-1]) })
	block := l.blocks[b]
	return Place{b, sort.Search(len(block), func(i int) bool { return test(block[i]) })}
}

// Get returns the item at a place, or nil at the end.
func (l *List[T]) Get(p Place) *T {
	if l.length == 0 || p.offset == len(l.blocks[p.block]) {
		return nil
	}
	return &l.blocks[p.block][p.offset]
}

// Before returns the item before a place, or nil at the start.
func (l *List[T]) Before(p Place) *T {
	switch {
	case p.offset > 0:
		return &l.blocks[p.block][p.offset-1]
	case p.block > 0:
		return &l.blocks[p.block-1][len(l.blocks[p.block-1])-1]
	}
	return nil
}

// Next returns the place after that of an item.
func (l *List[T]) Next(p Place) Place {
	if p.offset+1 == len(l.blocks[p.block]) && p.block+1 < len(l.blocks) {
		return Place{p.block + 1, 0}
	}
	return Place{p.block, p.offset + 1}
}

// Index returns the number of items before a place, but counts no further than most.
func (l *List[T]) Index(p Place, most int) int {
	index := p.offset
	for b := 0; b < p.block && index < most; b++ {
		index += len(l.blocks[b])
	}
	return min(index, most)
}

// At returns the place of the item that has so many before it. It is quick near the start.
func (l *List[T]) At(index int) Place {
	b := 0
	for ; b < len(l.blocks)-1 && index >= len(l.blocks[b]); b++ {
		index -= len(l.blocks[b])
	}
	return Place{b, index}
}

// Last returns the place of the last item of a list that is not empty.
func (l *List[T]) Last() Place {
	b := len(l.blocks) - 1
	return Place{b, len(l.blocks[b]) - 1}
}

// Insert puts an item before a place.
func (l *List[T]) Insert(p Place, item T) {
	if l.length++; len(l.blocks) == 0 {
		l.blocks = [][]T{{item}}
		return
	}
	block := slices.Insert(l.blocks[p.block], p.offset, item)
	l.blocks[p.block] = block
	if len(block) == blockSize {
		l.blocks = slices.Insert(l.blocks, p.block+1, slices.Clone(block[blockSize/2:]))
		clear(block[blockSize/2:])
		l.blocks[p.block] = block[:blockSize/2]
	}
}

// Remove takes out the item at a place.
func (l *List[T]) Remove(p Place) {
	l.length--
	l.blocks[p.block] = without(l.blocks[p.block], p.offset)
	if len(l.blocks[p.block]) == 0 {
		l.blocks = without(l.blocks, p.block)
	}
}

// without moves nothing to take out the first item, since many lists serve as queues.
func without[T any](items []T, i int) []T {
	if i > 0 || len(items) == 1 {
		return slices.Delete(items, i, i+1)
	}
	clear(items[:1])
	return items[1:]
}

// All yields the items in order.
func (l *List[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, block := range l.blocks {
			for _, item := range block {
				if !yield(item) {
					return
				}
			}
		}
	}
}
