package ordered

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestListAgreesWithASortedSlice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var list List[int]
	var model []int
	for range 5000 {
		n := random.IntN(400)
		place := list.Search(func(item int) bool { return item >= n })
		index, found := slices.BinarySearch(model, n)
		if got := list.Index(place, len(model)); got != index {
			t.Fatalf("%d is at %d, want %d", n, got, index)
		}
		if before := list.Before(place); (before == nil) != (index == 0) || before != nil && *before != model[index-1] {
			t.Fatalf("the wrong item stands before %d", n)
		}
		if found && random.IntN(3) == 0 {
			list.Remove(list.At(index))
			model = slices.Delete(model, index, index+1)
		} else {
			list.Insert(place, n)
			model = slices.Insert(model, index, n)
		}
	}
	var walked []int
	for p := list.At(0); list.Get(p) != nil; p = list.Next(p) {
		walked = append(walked, *list.Get(p))
	}
	if !slices.Equal(walked, model) || !slices.Equal(slices.Collect(list.All()), model) || list.Len() != len(model) {
		t.Errorf("the list holds %v, want %v", walked, model)
	}
}
