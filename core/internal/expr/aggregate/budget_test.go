package aggregate

import (
	"slices"
	"strings"
	"testing"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/release"
	"tableplay/core/types"
)

const groupSize = 1000

// filled returns an accumulator that has taken the numbers below groupSize, each with the further arguments.
func filled(t *testing.T, use *Use, further ...value.Value) Accumulator {
	t.Helper()
	a := use.New()
	for n := range int64(groupSize) {
		if err := a.Update(append([]value.Value{value.Int(n)}, further...), 1); err != nil {
			t.Fatal(err)
		}
	}
	return a
}

func TestWorkThatGrowsWithAGroupIsCounted(t *testing.T) {
	merge := func(a, other Accumulator) error { return a.Merge(other) }
	withdraw := func(a, _ Accumulator) error { return a.Update([]value.Value{value.Int(groupSize / 2)}, -1) }
	for name, test := range map[string]struct {
		use Use
		act func(a, other Accumulator) error
	}{
		"merging distinct values":    {Use{Func: Of(Count), Distinct: true}, merge},
		"merging a maximum's values": {Use{Func: Of(Max), Retracts: true}, merge},
		"withdrawing from an array":  {Use{Func: Of(ArrayAgg), Retracts: true}, withdraw},
		"withdrawing from a COLLECT": {Use{Func: Of(Collect), Retracts: true}, withdraw},
		"a percentile":               {Use{Func: Of(Percentile)}, func(a, _ Accumulator) error { a.Result(); return nil }},
	} {
		budget := limit.NewBudget(0)
		test.use.Budget = budget
		a, other := filled(t, &test.use, value.Float(0.5)), filled(t, &test.use, value.Float(0.5))
		before := budget.Left()
		if err := test.act(a, other); err != nil || before-budget.Left() < groupSize/valuesPerStep {
			t.Errorf("%s cost %d, with the error %v", name, before-budget.Left(), err)
		}
	}
}

func TestCollectIndexesManyValues(t *testing.T) {
	collect := func(retracts bool) (entries []value.Entry, work int64) {
		use := &Use{
			Func: Of(Collect), Release: release.Default, Type: types.MultisetOf(types.Of(types.Integer)),
			Retracts: retracts, Budget: limit.NewBudget(0),
		}
		a := filled(t, use)
		if err := a.Merge(filled(t, use)); err != nil {
			t.Fatal(err)
		}
		return a.Result().Entries(), -use.Budget.Left()
	}
	searched, _ := collect(true)
	indexed, work := collect(false)
	same := func(a, b value.Entry) bool { return value.Equal(a.Key, b.Key) && value.Equal(a.Value, b.Value) }
	if len(indexed) != groupSize || !slices.EqualFunc(indexed, searched, same) || work > groupSize {
		t.Errorf("the index gave %d entries for the work %d, or other ones than a search", len(indexed), work)
	}
}

func TestSeparatorsCountTowardsTheSizeOfAList(t *testing.T) {
	a := (&Use{Func: Of(ListAgg)}).New()
	args := []value.Value{value.String("a"), value.String(strings.Repeat("-", limit.ValueBytes/10))}
	for range 20 {
		if a.Update(args, 1) != nil {
			return
		}
	}
	t.Error("the list grew past the limit")
}
