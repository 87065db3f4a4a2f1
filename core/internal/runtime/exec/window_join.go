package exec

import (
	"slices"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
)

// windowJoin joins the rows of a window when it closes. The window is part of the key.
type windowJoin struct {
	joining
	ends [2]*typed.Expr
}

func (j *windowJoin) receive(side int, c change) error {
	end := c.row[j.ends[side].Index].Int()
	if j.hasClosed(end) {
		return j.dropAfterWindow(c, end)
	}
	b := j.bucketOf(side, c.row)
	if b.sides[side].Add(held{change: c.kept()}); b.len() > 1 {
		return j.check()
	}
	key := slices.Clone(j.buckets.current)
	return j.at(j.closingTime(end), func() error {
		j.buckets.removeKey(key) // which makes it the current key
		return j.fire(b)
	})
}

func (j *windowJoin) fire(b *bucket) error {
	kind, first := j.plan.Kind, 0
	if kind == logical.RightOuter {
		first = 1
	}
	for h := range b.sides[first].All() {
		for other := range j.candidates(b, 1-first).All() {
			if j.meets(first, h.row, other.row) {
				h.matches++
				other.matches++
				if kind == logical.Semi || kind == logical.Anti {
					break
				}
				if err := j.emitPair(value.Insert, first, h.change, other.change); err != nil {
					return err
				}
			}
		}
		if err := j.conclude(first, h); err != nil {
			return err
		}
	}
	for h := range b.sides[1-first].All() {
		if err := j.conclude(1-first, h); err != nil {
			return err
		}
	}
	return nil
}

// conclude emits what follows from a row having had a match, or none.
func (j *windowJoin) conclude(side int, h *held) error {
	switch err, kind := j.check(), j.plan.Kind; {
	case err != nil:
		return err
	case side == 0 && (kind == logical.Semi && h.matches > 0 || kind == logical.Anti && h.matches == 0):
		return j.emit(h.change)
	case h.matches > 0:
		return nil
	case j.plan.Pads(side):
		return j.emitPair(value.Insert, side, h.change, change{})
	}
	return j.drop(h.change, "running.no-match")
}
