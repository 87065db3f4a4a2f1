package exec

import (
	"tableplay/core/api"
	"tableplay/core/internal/data/ordered"
	"tableplay/core/internal/data/value"
)

// joining holds the rows of both sides by key, in order of arrival.
type joining struct {
	pairing
	buckets    *keyed[bucket]
	rowKeys    [2][]int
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

func newJoining(s *step, rowKeys [2][]int) joining {
	j := joining{pairing: newPairing(s), rowKeys: rowKeys, buckets: newKeyed[bucket](s, s.node.Keys())}
	for side, key := range rowKeys {
		j.identities[side] = &identity{key}
		if key == nil {
			j.identities[side] = wholeRow(s.node.Inputs[side].Columns)
		}
	}
	return j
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
	if c.kind.Adds() && j.rowKeys[side] != nil {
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
	pads, padsOther, adds := j.plan.Pads(side), j.plan.Pads(1-side), c.kind.Adds()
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
		other.matches += int32(c.sign())
		if err == nil {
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
