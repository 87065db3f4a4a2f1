package resolve

import (
	"slices"
	"unicode/utf16"
)

// hashOrder returns names in the order of a java.util.HashSet that was sized for so many, since messages print such sets.
func hashOrder(names []string, expected int) []string {
	buckets := uint32(16)
	for int(buckets)*3 <= expected*4 || int(buckets)*3 < len(names)*4 {
		buckets *= 2
	}
	bucket := func(name string) int {
		var hash uint32
		for _, unit := range utf16.Encode([]rune(name)) {
			hash = 31*hash + uint32(unit)
		}
		return int((hash ^ hash>>16) % buckets)
	}
	ordered := slices.Clone(names)
	slices.SortStableFunc(ordered, func(a, b string) int { return bucket(a) - bucket(b) })
	return ordered
}
