package exec

import (
	"tableplay/core/api"
	"tableplay/core/internal/data/ordered"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
)

// joining holds the rows of both sides by key, in order of arrival.
type joining struct {
	pairing
	buckets    *keyed[bucket]
	identities [2]*identity
	none       ordered.Arrivals[held]
}

// bucket holds the rows of each side that have one key.
type bucket struct {
	sides [2]ordered.Arrivals[held]
	// Where a semi join's keys alone decide, owed is yet to be added to each left row's matches, and none has fewer than least.
	owed, least int32
}

func (b *bucket) len() int { return b.sides[0].Len() + b.sides[1].Len() }

type held struct {
	change
	// matches counts the rows of the other side that it is joined with.
	matches int32
}

func newJoining(s *step) joining {
	j := joining{pairing: newPairing(s), buckets: newKeyed[bucket](s, s.node.Keys)}
	for side, key := range s.node.RowKeys {
		if j.identities[side] = (&identity{key}); key == nil {
			j.identities[side] = wholeRow(s.node.Inputs[side].Columns)
		}
	}
	return j
}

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
	case n.Kind == logical.Semi || n.Kind == logical.Anti:
		return &semiJoin{newJoining(s), n.KeysDecide()}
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

// candidates returns the rows of a side that a row with the current key may meet.
func (j *joining) candidates(b *bucket, side int) *ordered.Arrivals[held] {
	if !j.canMatch(j.buckets.current) {
		return &j.none
	}
	return &b.sides[side]
}

// store adds a row to its side of the current key's bucket, or withdraws it.
func (j *joining) store(b *bucket, side int, c change, matches int32) {
	rows := &b.sides[side]
	var replaced *held
	if c.kind.Adds() && j.node.RowKeys[side] != nil {
		replaced = rows.Find(j.identities[side], held{change: c})
	}
	switch {
	case replaced != nil:
		*replaced = held{c.kept(), matches}
	case c.kind.Adds():
		rows.Add(held{c.kept(), matches})
	default:
		rows.Withdraw(j.identities[side], held{change: c})
	}
	if b.len() == 0 {
		j.buckets.remove(b)
	}
}

func (j *joining) state() []api.StatePart {
	parts := j.sideParts()
	for b := range j.buckets.all() {
		for side := range b.sides {
			for h := range b.sides[side].All() {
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
	for other := range j.candidates(b, 1-side).All() {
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
