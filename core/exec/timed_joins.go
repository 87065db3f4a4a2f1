package exec

import (
	"slices"
	"sort"

	"tableplay/core/plan"
	"tableplay/core/types"
	"tableplay/core/value"
)

// intervalJoin holds a row only while the other side can still bring a match, and pads it, if at all, only after that.
type intervalJoin struct {
	joining
	// reach is, for each side, how far after a row's time its matches may lie.
	reach [2]int64
}

func newIntervalJoin(j joining) *intervalJoin {
	join := &intervalJoin{joining: j, reach: [2]int64{-j.node.Lower, j.node.Upper}}
	if j.node.Clock == types.Rowtime {
		j.delay = max(0, join.reach[0], join.reach[1])
	}
	return join
}

// heldTime reads the time that the join appends to each row that it holds.
func heldTime(h held) int64 { return h.row[len(h.row)-1].Int() }

// firstAfter returns the position of the first of some rows, in order of time, that is later than a time.
func firstAfter(rows []held, time int64) int {
	return sort.Search(len(rows), func(i int) bool { return heldTime(rows[i]) > time })
}

// holdAt adds a row to its side in order of time, with that time as one more value.
func (j *joining) holdAt(b *bucket, side int, c change, time int64, matches int32) {
	c.row = append(append(make(value.Row, 0, len(c.row)+1), c.row...), value.Int(time))
	place := firstAfter(b[side], time)
	j.shift(len(b[side])-place, rowsPerUnit)
	b[side] = slices.Insert(b[side], place, held{c, matches})
}

func (j *intervalJoin) receive(side int, c change) error {
	b, time := j.bucketOf(side, c.row), j.timeOf(c.row, j.timeColumn(side))
	others := b[1-side]
	var matches int32
	for i := firstAfter(others, time-j.reach[1-side]-1); i < len(others) && heldTime(others[i]) <= time+j.reach[side]; i++ {
		if j.meets(side, c.row, others[i].row) {
			matches++
			others[i].matches++
			if err := j.emitPair(value.Insert, side, c, others[i].change); err != nil {
				return err
			}
		}
	}
	if err := j.check(); err != nil {
		return err
	}
	if now := j.now(); now < time+j.reach[side] || j.node.Clock == types.Proctime && now == time+j.reach[side] {
		j.holdAt(b, side, c, time, matches)
		key := slices.Clone(j.buckets.current)
		return j.at(time+j.reach[side]+1, func() error { return j.expire(b, side, key) })
	}
	if len(b[0])+len(b[1]) == 0 {
		j.buckets.remove(b)
	}
	switch {
	case matches > 0:
		return nil
	case j.node.Pads(side):
		return j.emitPair(value.Insert, side, c, change{})
	case time+j.reach[side] < j.watermark && j.reach[side] > 0:
		return j.dropBehind(c, "running.late-watermark", time, j.watermark)
	}
	return j.drop(c, "running.no-match")
}

// expire lets go of a side's earliest row. Each row has a timer of its own.
func (j *intervalJoin) expire(b *bucket, side int, key value.Row) error {
	oldest := b[side][0]
	if b[side][0], b[side] = (held{}), b[side][1:]; len(b[0])+len(b[1]) == 0 {
		j.buckets.removeKey(key)
	}
	switch {
	case oldest.matches > 0:
		return nil
	case j.node.Pads(side):
		return j.emitPair(value.Insert, side, oldest.change, change{})
	}
	return j.drop(oldest.change, "running.no-match")
}

// windowJoin joins the rows of a window when it closes. The window is part of the key.
type windowJoin struct{ joining }

func (j *windowJoin) receive(side int, c change) error {
	end := c.row[j.timeColumn(side).Index].Int()
	if j.hasClosed(end) {
		return j.dropAfterWindow(c, end)
	}
	b := j.bucketOf(side, c.row)
	if b[side] = append(b[side], held{change: c.kept()}); len(b[0])+len(b[1]) > 1 {
		return j.check()
	}
	key := slices.Clone(j.buckets.current)
	return j.at(j.closingTime(end), func() error {
		j.buckets.removeKey(key)
		return j.fire(b)
	})
}

func (j *windowJoin) fire(b *bucket) error {
	kind, first := j.node.Kind, 0
	if kind == plan.RightOuter {
		first = 1
	}
	for _, h := range b[first] {
		for i := range b[1-first] {
			if other := &b[1-first][i]; j.meets(first, h.row, other.row) {
				h.matches++
				if other.matches++; kind == plan.Semi || kind == plan.Anti {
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
	for _, h := range b[1-first] {
		if err := j.conclude(1-first, h); err != nil {
			return err
		}
	}
	return nil
}

// conclude emits what follows from a row having had a match, or none.
func (j *windowJoin) conclude(side int, h held) error {
	switch err, kind := j.check(), j.node.Kind; {
	case err != nil:
		return err
	case side == 0 && (kind == plan.Semi && h.matches > 0 || kind == plan.Anti && h.matches == 0):
		return j.emit(h.change)
	case h.matches > 0:
		return nil
	case j.node.Pads(side):
		return j.emitPair(value.Insert, side, h.change, change{})
	}
	return j.drop(h.change, "running.no-match")
}

// temporalJoin joins each left row with one version of its key: by event time the one that held then, once the
// watermark has passed it, and by processing time the latest.
type temporalJoin struct{ joining }

func (j *temporalJoin) receive(side int, c change) error {
	b := j.bucketOf(side, c.row)
	if j.node.Clock == types.Proctime {
		if side == 0 {
			return j.probe(b, c, j.run.clock)
		}
		b[1] = nil
		j.holdAt(b, 1, c, j.run.clock, 0)
		return j.check()
	}
	time := j.timeOf(c.row, j.timeColumn(side))
	j.holdAt(b, side, c, time, 0)
	return j.at(time, func() error { return j.release(b) })
}

// release joins the left rows that the watermark has passed, and forgets the versions that no later row can meet.
func (j *temporalJoin) release(b *bucket) error {
	due := firstAfter(b[0], j.watermark)
	for _, h := range b[0][:due] {
		if err := j.probe(b, h.change, heldTime(h)); err != nil {
			return err
		}
	}
	b[0], b[1] = b[0][due:], b[1][max(0, firstAfter(b[1], j.watermark)-1):]
	return nil
}

func (j *temporalJoin) probe(b *bucket, c change, time int64) error {
	if i := firstAfter(b[1], time) - 1; i >= 0 && b[1][i].kind.Adds() && j.meets(0, c.row, b[1][i].row) {
		return j.emitPair(c.kind, 0, c, b[1][i].change)
	}
	if err := j.check(); err != nil {
		return err
	}
	if j.node.Pads(0) {
		return j.emitPair(c.kind, 0, c, change{})
	}
	return j.drop(c, "running.no-version")
}
