package ordered

import (
	"math/rand/v2"
	"slices"
	"testing"
)

type ticket struct{ kind, serial int }

type byKind struct{}

func (byKind) Same(a, b ticket) bool                    { return a.kind == b.kind }
func (byKind) AppendKey(key []byte, item ticket) []byte { return append(key, byte(item.kind)) }

func TestArrivalsAgreeWithASlice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var list Arrivals[ticket]
	var model []ticket
	for serial := range 20_000 {
		item := ticket{random.IntN(40), serial}
		i := slices.IndexFunc(model, func(other ticket) bool { return other.kind == item.kind })
		// The list grows and drains by turns, so that its index is made and dropped many times.
		if growing := serial/500%2 == 0; growing == (random.IntN(5) > 0) {
			list.Add(item)
			model = append(model, item)
			continue
		}
		if got := list.Find(byKind{}, item); (got == nil) != (i < 0) || got != nil && *got != model[i] {
			t.Fatalf("found %v for %v in %v", got, item, model)
		}
		if found, newest := list.Withdraw(byKind{}, item); found != (i >= 0) || newest != (found && i == len(model)-1) {
			t.Fatalf("withdrawing %v from %v gave %v, %v", item, model, found, newest)
		}
		if i >= 0 {
			model = slices.Delete(model, i, i+1)
		}
		var walked []ticket
		for item := range list.All() {
			walked = append(walked, *item)
		}
		if !slices.Equal(walked, model) || list.Len() != len(model) {
			t.Fatalf("the list holds %v, want %v", walked, model)
		}
		if len(model) > 0 && (*list.First() != model[0] || *list.Last() != model[len(model)-1]) {
			t.Fatalf("the ends of %v are %v and %v", model, list.First(), list.Last())
		}
	}
}
