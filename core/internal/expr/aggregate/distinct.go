package aggregate

import (
	"slices"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag/limit"
)

// distinct passes on the first arrival of each value, and the withdrawal of its last.
type distinct struct {
	inner  Accumulator
	budget *limit.Budget
	index  map[string]*distinctArgs
	// first and last end a chain in order of arrival, which keeps merging deterministic.
	first, last *distinctArgs
}

type distinctArgs struct {
	args           []value.Value
	count          int64
	previous, next *distinctArgs
}

func (d *distinct) Update(args []value.Value, count int64) error {
	var scratch [64]byte
	key := scratch[:0]
	for _, arg := range args {
		key = value.AppendKey(key, arg)
	}
	seen := d.index[string(key)]
	if seen == nil {
		seen = &distinctArgs{args: slices.Clone(args), previous: d.last}
		d.index[string(key)] = seen
		*d.after(d.last), d.last = seen, seen
	}
	was := seen.count
	seen.count += count
	if seen.count == 0 {
		delete(d.index, string(key))
		*d.after(seen.previous), *d.before(seen.next) = seen.next, seen.previous
	}
	switch {
	case was <= 0 && seen.count > 0:
		return d.inner.Update(args, 1)
	case was > 0 && seen.count <= 0:
		return d.inner.Update(args, -1)
	}
	return nil
}

func (d *distinct) after(link *distinctArgs) **distinctArgs {
	if link == nil {
		return &d.first
	}
	return &link.next
}

func (d *distinct) before(link *distinctArgs) **distinctArgs {
	if link == nil {
		return &d.last
	}
	return &link.previous
}

func (d *distinct) Merge(other Accumulator) error { return d.merge(other.(*distinct), 1) }

func (d *distinct) merge(other *distinct, sign int64) error {
	const unitsPerNewValue = 8
	held := len(d.index)
	for seen := other.first; seen != nil; seen = seen.next {
		if err := d.Update(seen.args, sign*seen.count); err != nil {
			return err
		}
	}
	d.budget.Spend(len(other.index) + unitsPerNewValue*max(0, len(d.index)-held))
	return nil
}

// CountsDistinct reports whether an accumulator is that of a COUNT(DISTINCT).
func CountsDistinct(a Accumulator) bool {
	d, ok := a.(*distinct)
	if ok {
		_, ok = d.inner.(*counter)
	}
	return ok
}

// Slide merges one COUNT(DISTINCT) into another, or undoes that.
func Slide(total, part Accumulator, in bool) {
	sign := int64(-1)
	if in {
		sign = 1
	}
	_ = total.(*distinct).merge(part.(*distinct), sign) // counting cannot fail
}

func (d *distinct) Result() value.Value { return d.inner.Result() }
