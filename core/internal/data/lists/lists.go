// Package lists has the few operations on slices that the standard library lacks. None changes its argument.
package lists

import "slices"

// Map changes each item. It gives nil for nil.
func Map[T, U any](items []T, change func(T) U) []U {
	if items == nil {
		return nil
	}
	changed := make([]U, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}

// Pick returns the items at some positions.
func Pick[T any](items []T, positions []int) []T {
	return Map(positions, func(i int) T { return items[i] })
}

// Span returns the numbers from one up to, but without, another.
func Span(from, to int) []int {
	positions := make([]int, 0, to-from)
	for i := from; i < to; i++ {
		positions = append(positions, i)
	}
	return positions
}

// ContainsAll reports whether items holds every one of some.
func ContainsAll[T comparable](items, some []T) bool {
	return !slices.ContainsFunc(some, func(item T) bool { return !slices.Contains(items, item) })
}
