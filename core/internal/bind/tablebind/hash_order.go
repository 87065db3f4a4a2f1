package tablebind

import (
	"slices"

	"tableplay/core/internal/data/value"
)

// HashOrder returns names in the order of a java.util.HashSet that was sized for so many, since messages print such sets.
func HashOrder(names []string, expected int) []string {
	buckets := uint32(16)
	for int(buckets)*3 <= expected*4 || int(buckets)*3 < len(names)*4 {
		buckets *= 2
	}
	bucket := func(name string) int {
		hash := uint32(value.StringHash(name))
		return int((hash ^ hash>>16) % buckets)
	}
	ordered := slices.Clone(names)
	slices.SortStableFunc(ordered, func(a, b string) int { return bucket(a) - bucket(b) })
	return ordered
}
