package exec

import (
	"math"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/plan/logical"
)

// semiJoin emits the left rows that have a match, or as an anti join those that have none.
type semiJoin struct {
	joining
	// keysDecide says that one pair of a bucket's rows speaks for all, so that a frequent key costs no more than a rare one.
	keysDecide bool
}

func (j *semiJoin) receive(side int, c change) error {
	b := j.bucketOf(side, c.row)
	if side == 1 {
		if err := j.recount(b, c); err != nil {
			return err
		}
		j.store(b, side, c, 0)
		return j.check()
	}
	matches := j.countMatches(b, c.row)
	if b.sides[0].Len() == 0 || matches < b.least {
		b.least = matches
	}
	j.store(b, side, c, matches-b.owed)
	if err := j.check(); err != nil || (j.plan.Kind == logical.Anti) == (matches > 0) {
		return err
	}
	return j.emit(c)
}

func (j *semiJoin) countMatches(b *bucket, left value.Row) (matches int32) {
	right := j.candidates(b, 1)
	if j.keysDecide {
		if right.Len() == 0 || !j.meets(0, left, right.First().row) {
			return 0
		}
		return int32(right.Len())
	}
	for other := range right.All() {
		if j.meets(0, left, other.row) {
			matches++
		}
	}
	return matches
}

// recount counts a right row for the left rows that it meets, and emits those that gain their first match or lose their last.
func (j *semiJoin) recount(b *bucket, c change) error {
	left, sign := j.candidates(b, 0), int32(c.sign())
	if j.keysDecide {
		if left.Len() == 0 || !j.meets(1, c.row, left.First().row) {
			return nil
		}
		if b.least > 0 && b.least+sign > 0 {
			b.owed, b.least = b.owed+sign, b.least+sign
			return nil
		}
	}
	b.least = math.MaxInt32
	for other := range left.All() {
		if !j.meets(1, c.row, other.row) {
			continue
		}
		before := other.matches + b.owed
		other.matches, b.least = other.matches+sign, min(b.least, before+sign)
		if before > 0 == (before+sign > 0) {
			continue
		}
		kind := c.kind
		if anti := j.plan.Kind == logical.Anti; anti && before > 0 {
			kind = value.Insert
		} else if anti {
			kind = value.Delete
		}
		if err := j.emit(change{other.row, other.from.with(c.from), kind}); err != nil {
			return err
		}
	}
	return nil
}
