package exec

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/physical"
	"tableplay/core/plan"
	"tableplay/core/value"
)

// joining holds the rows of both sides by key, in order of arrival.
type joining struct {
	pairing
	buckets *keyed[bucket]
}

// bucket holds the rows of each side that have one key.
type bucket [2][]held

type held struct {
	change
	// matches counts the rows of the other side that it is joined with.
	matches int32
}

func newJoining(s *step) joining { return joining{newPairing(s), newKeyed[bucket](s, s.node.Keys)} }

func newJoin(s *step) operator {
	switch n := s.node; {
	case n.Op == physical.IntervalJoin:
		return newIntervalJoin(s)
	case n.Op == physical.WindowJoin:
		return &windowJoin{newJoining(s)}
	case n.Lookup:
		return &lookupJoin{newJoining(s)}
	case n.Op == physical.TemporalJoin:
		return &temporalJoin{newTimedJoining(s)}
	case n.Kind == plan.Semi || n.Kind == plan.Anti:
		return &semiJoin{newJoining(s)}
	}
	return &regularJoin{newJoining(s)}
}

// bucketOf returns the bucket of a row's key, and makes that the current key.
func (j *joining) bucketOf(side int, row value.Row) *bucket {
	if b := j.buckets.findKey(j.keys[side].of(row)); b != nil {
		return b
	}
	return j.buckets.add(bucket{})
}

// store adds a row to its side of the current key's bucket, or withdraws it.
func (j *joining) store(b *bucket, side int, c change, matches int32) {
	rows, key := b[side], j.node.RowKeys[side]
	i := -1
	if key != nil || !c.kind.Adds() {
		i = slices.IndexFunc(rows, func(h held) bool {
			j.run.budget.Spend(1)
			if key != nil {
				return sameKey(h.row, c.row, key)
			}
			return sameRow(h.row, c.row, j.node.Inputs[side].Columns)
		})
	}
	switch {
	case c.kind.Adds() && i >= 0:
		rows[i] = held{c.kept(), matches}
	case c.kind.Adds():
		b[side] = append(rows, held{c.kept(), matches})
	case i >= 0:
		j.shift(len(rows)-i, rowsPerUnit)
		b[side] = slices.Delete(rows, i, i+1)
	}
	if len(b[0])+len(b[1]) == 0 {
		j.buckets.remove(b)
	}
}

func (j *joining) state() []api.StatePart {
	parts := j.sideParts()
	for b := range j.buckets.all() {
		for side, rows := range b {
			for _, h := range rows {
				parts[side].add(h.row)
			}
		}
	}
	return append(parts[0].done(), parts[1].done()...)
}

// regularJoin holds every row of both sides for ever. An outer side's rows are padded while they have no match.
type regularJoin struct{ joining }

func (j *regularJoin) receive(side int, c change) error {
	b := j.bucketOf(side, c.row)
	pads, padsOther, adds := j.node.Pads(side), j.node.Pads(1-side), c.kind.Adds()
	kind := c.kind
	if adds && (pads || padsOther) {
		kind = value.Insert
	} else if pads {
		kind = value.Delete
	}
	var matches int32
	for i := range b[1-side] {
		other := &b[1-side][i]
		if !j.meets(side, c.row, other.row) {
			continue
		}
		matches++
		var err error
		if padsOther && adds && other.matches == 0 {
			err = j.emitPair(value.Delete, 1-side, other.change, change{})
		}
		if other.matches += int32(c.sign()); err == nil {
			err = j.emitPair(kind, side, c, other.change)
		}
		if padsOther && !adds && other.matches == 0 && err == nil {
			err = j.emitPair(value.Insert, 1-side, other.change, change{})
		}
		if err != nil {
			return err
		}
	}
	j.store(b, side, c, matches)
	if err := j.check(); err != nil || matches > 0 || !pads {
		return err
	}
	return j.emitPair(kind, side, c, change{})
}

// semiJoin emits the left rows that have a match, or as an anti join those that have none.
type semiJoin struct{ joining }

func (j *semiJoin) receive(side int, c change) error {
	b, anti := j.bucketOf(side, c.row), j.node.Kind == plan.Anti
	var matches int32
	for i := range b[1-side] {
		other := &b[1-side][i]
		if !j.meets(side, c.row, other.row) {
			continue
		}
		matches++
		had := other.matches > 0
		if other.matches += int32(c.sign()); side == 0 || had == (other.matches > 0) {
			continue
		}
		kind := c.kind
		if anti && had {
			kind = value.Insert
		} else if anti {
			kind = value.Delete
		}
		if err := j.emit(change{other.row, other.from.with(c.from), kind}); err != nil {
			return err
		}
	}
	j.store(b, side, c, matches)
	if err := j.check(); err != nil || side == 1 || anti == (matches > 0) {
		return err
	}
	return j.emit(c)
}
