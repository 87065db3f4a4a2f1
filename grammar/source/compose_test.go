package source

import (
	"math/rand/v2"
	"testing"
)

func TestComposedEditsDoWhatBothDo(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	someEdits := func(text string) (edits []Edit) {
		for start := random.IntN(4); start <= len(text); start += 1 + random.IntN(5) {
			end := min(len(text), start+random.IntN(3))
			edits, start = append(edits, Edit{Range{start, end}, "XYZ"[:random.IntN(4)]}), end
		}
		return edits
	}
	const text = "abcdefghijklmnop"
	for range 2000 {
		first := someEdits(text)
		middle, _ := Apply(text, first)
		second := someEdits(middle)
		want, _ := Apply(middle, second)
		if got, ok := Apply(text, Compose(text, first, second)); !ok || got != want {
			t.Fatalf("%v then %v: got %q, want %q", first, second, got, want)
		}
	}
}
