package aggregate

import (
	"math"
	"slices"

	"tableplay/core/internal/data/ordered"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/java/javanum"
)

// extreme is a minimum or maximum that ignores withdrawals: the planner picks it only where a better value follows each.
type extreme struct {
	best    value.Value
	largest bool
}

func (e *extreme) Update(args []value.Value, sign int64) error {
	if sign > 0 {
		e.consider(args[0])
	}
	return nil
}

func (e *extreme) consider(v value.Value) {
	if v.IsNull() {
		return
	}
	if order := value.Compare(v, e.best); e.best.IsNull() || order != 0 && order > 0 == e.largest {
		e.best = v
	}
}

func (e *extreme) Merge(other Accumulator) error {
	e.consider(other.(*extreme).best)
	return nil
}

func (e *extreme) Result() value.Value { return e.best }

// bag counts values in their order. A count is negative where a value was withdrawn before it came.
type bag struct{ ordered.List[counted] }

type counted struct {
	value value.Value
	count int64
}

func (b *bag) add(v value.Value, count int64) {
	if v.IsNull() {
		return
	}
	place := b.Search(func(item counted) bool { return value.Compare(item.value, v) >= 0 })
	item := b.Get(place)
	if item == nil || value.Compare(item.value, v) != 0 {
		b.Insert(place, counted{v, count})
		return
	}
	item.count += count
	if item.count == 0 {
		b.Remove(place)
	}
}

func (b *bag) addAll(other *bag, budget *limit.Budget) {
	budget.Spend(other.Len())
	for item := range other.All() {
		b.add(item.value, item.count)
	}
}

// extremeOfBag is a minimum or maximum that keeps every value, since any may be withdrawn.
type extremeOfBag struct {
	values  bag
	budget  *limit.Budget
	largest bool
}

func (e *extremeOfBag) Update(args []value.Value, sign int64) error {
	e.values.add(args[0], sign)
	return nil
}

func (e *extremeOfBag) Merge(other Accumulator) error {
	e.values.addAll(&other.(*extremeOfBag).values, e.budget)
	return nil
}

func (e *extremeOfBag) Result() value.Value {
	if e.values.Len() == 0 {
		return value.Null
	}
	place := e.values.At(0)
	if e.largest {
		place = e.values.Last()
	}
	if item := e.values.Get(place); item.count > 0 {
		return item.value
	}
	best := extreme{largest: e.largest}
	for item := range e.values.All() {
		if item.count > 0 {
			best.consider(item.value)
		}
	}
	return best.best
}

type percentile struct {
	values bag
	budget *limit.Budget
	total  int64
	// shares is the percentage, or an array of them, as the first row gave it.
	shares value.Value
}

func (p *percentile) Update(args []value.Value, sign int64) error {
	if p.shares.IsNull() {
		p.shares = args[1]
		for _, share := range p.shareList() {
			if share.Float() < 0 || share.Float() > 1 {
				return diag.Reject("java.lang.IllegalArgumentException",
					"Percentage of PERCENTILE should be between [0.0, 1.0], but was '%s'.", javanum.FormatDouble(share.Float())).
					Explain("aggregate-value.percentage", "value", javanum.FormatDouble(share.Float()))
			}
		}
	}
	if len(args) == 3 {
		sign *= max(args[2].Int(), 0)
	}
	if sign != 0 && !args[0].IsNull() {
		p.values.add(args[0], sign)
		p.total += sign
	}
	return nil
}

func (p *percentile) shareList() []value.Value {
	if p.shares.Kind() == value.ListKind {
		return p.shares.List()
	}
	return []value.Value{p.shares}
}

func (p *percentile) Merge(other Accumulator) error {
	o := other.(*percentile)
	if p.shares.IsNull() {
		p.shares = o.shares
	}
	p.values.addAll(&o.values, p.budget)
	p.total += o.total
	return nil
}

func (p *percentile) Result() value.Value {
	results := slices.Clone(p.shareList())
	if p.total <= 0 || len(results) == 0 {
		return value.Null
	}
	p.budget.Spend(len(results) * p.values.Len() / valuesPerStep)
	for i, share := range results {
		position := share.Float()*float64(p.total-1) + 1
		floor, ceiling := math.Floor(position), math.Ceil(position)
		result := p.nth(int64(floor))
		if next := p.nth(int64(ceiling)); next != result {
			result = float64((ceiling-position)*result) + float64((position-floor)*next)
		}
		results[i] = value.Float(result)
	}
	if p.shares.Kind() == value.ListKind {
		return value.List(results)
	}
	return results[0]
}

// nth counts from 1.
func (p *percentile) nth(n int64) (found float64) {
	for item := range p.values.All() {
		found = item.value.Float()
		n -= item.count
		if n <= 0 {
			break
		}
	}
	return found
}
