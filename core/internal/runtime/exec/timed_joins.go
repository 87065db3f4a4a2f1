package exec

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/types"
)

// timedJoining holds the rows of both sides by key, in order of time.
type timedJoining struct {
	pairing
	buckets *keyed[timelines]
	times   [2]*typed.Expr
}

// timelines holds the rows of each side that have one key.
type timelines [2]backlog

func newTimedJoining(s *step, times [2]*typed.Expr) timedJoining {
	return timedJoining{newPairing(s), newKeyed[timelines](s, s.node.Keys()), times}
}

// bucketOf returns the bucket of a row's key, and makes that the current key.
func (j *timedJoining) bucketOf(side int, row value.Row) *timelines {
	if b := j.buckets.findKey(j.keys[side].of(row)); b != nil {
		return b
	}
	return j.buckets.add(timelines{})
}

func (j *timedJoining) state() []api.StatePart {
	parts := j.sideParts()
	for b := range j.buckets.all() {
		for side, rows := range b {
			for h := range rows.All() {
				parts[side].add(h.row)
			}
		}
	}
	return append(parts[0].done(), parts[1].done()...)
}

// intervalJoin holds a row only while the other side can still bring a match, and pads it, if at all, only after that.
type intervalJoin struct {
	timedJoining
	// reach is, for each side, how far after a row's time its matches may lie.
	reach [2]int64
}

func newIntervalJoin(s *step, plan *physical.IntervalJoin) *intervalJoin {
	j := &intervalJoin{timedJoining: newTimedJoining(s, plan.Times), reach: [2]int64{-plan.Lower, plan.Upper}}
	if s.node.Clock == types.Rowtime {
		s.delay = max(0, j.reach[0], j.reach[1])
	}
	return j
}

func (j *intervalJoin) receive(side int, c change) error {
	b, time := j.bucketOf(side, c.row), j.timeOf(c.row, j.times[side])
	others := &b[1-side]
	var matches int32
	for p := others.after(time - j.reach[1-side] - 1); j.canMatch(j.buckets.current); p = others.Next(p) {
		other := others.Get(p)
		if other == nil || other.time > time+j.reach[side] {
			break
		}
		if j.meets(side, c.row, other.row) {
			matches++
			other.matches++
			if err := j.emitPair(value.Insert, side, c, other.change); err != nil {
				return err
			}
		}
	}
	if err := j.check(); err != nil {
		return err
	}
	if now := j.now(); now < time+j.reach[side] || j.node.Clock == types.Proctime && now == time+j.reach[side] {
		b[side].addMatched(c, time, matches)
		key := slices.Clone(j.buckets.current)
		return j.at(time+j.reach[side]+1, func() error { return j.expire(b, side, key) })
	}
	if b[0].Len()+b[1].Len() == 0 {
		j.buckets.remove(b)
	}
	switch {
	case matches > 0:
		return nil
	case j.plan.Pads(side):
		return j.emitPair(value.Insert, side, c, change{})
	case time+j.reach[side] < j.watermark && j.reach[side] > 0:
		return j.dropBehind(c, "running.late-watermark", time, j.watermark)
	}
	return j.drop(c, "running.no-match")
}

// expire lets go of a side's earliest row. Each row has a timer of its own.
func (j *intervalJoin) expire(b *timelines, side int, key value.Row) error {
	oldest := b[side].pop()
	if b[0].Len()+b[1].Len() == 0 {
		j.buckets.removeKey(key)
	}
	switch {
	case oldest.matches > 0:
		return nil
	case j.plan.Pads(side):
		return j.emitPair(value.Insert, side, oldest.change, change{})
	}
	return j.drop(oldest.change, "running.no-match")
}

// temporalJoin joins each left row with one version of its key: by event time the one that held then, once the
// watermark has passed it, and by processing time the latest.
type temporalJoin struct {
	timedJoining
	// missed holds, for each key that has had no version yet, the time of a row that looked for one.
	missed map[*timelines]int64
	warned bool
}

func (j *temporalJoin) receive(side int, c change) error {
	b := j.bucketOf(side, c.row)
	if j.node.Clock == types.Proctime {
		if side == 0 {
			return j.probe(b, c, j.run.clock)
		}
		b[1] = backlog{}
		b[1].add(c, j.run.clock)
		return j.check()
	}
	time := j.timeOf(c.row, j.times[side])
	b[side].add(c, time)
	if missed, ok := j.missed[b]; ok && side == 1 {
		j.warnOfLaterVersion(missed, time)
	}
	return j.at(time, func() error { return j.release(b) })
}

// release joins the left rows that the watermark has passed, and forgets the versions that no later row can meet.
func (j *temporalJoin) release(b *timelines) error {
	for b[0].isDue(0, j.watermark) {
		h := b[0].pop()
		j.watchForMiss(b, h.time)
		if err := j.probe(b, h.change, h.time); err != nil {
			return err
		}
	}
	for b[1].isDue(1, j.watermark) {
		b[1].pop()
	}
	return nil
}

// watchForMiss notices a row that is older than every version of its key. That version may still be to come.
func (j *temporalJoin) watchForMiss(b *timelines, time int64) {
	later := b[1].after(time)
	switch next := b[1].Get(later); {
	case j.warned || b[1].Before(later) != nil:
	case next != nil:
		j.warnOfLaterVersion(time, next.time)
	case j.missed == nil:
		j.missed = map[*timelines]int64{b: time}
	default:
		j.missed[b] = time
	}
}

func (j *temporalJoin) warnOfLaterVersion(row, version int64) {
	if version <= row {
		return
	}
	j.warned, j.missed = true, nil
	outcome := diag.Say("version-too-new.dropped")
	if j.plan.Pads(0) {
		outcome = diag.Say("version-too-new.padded")
	}
	j.run.job.Note(diag.Warn(j.node.Range, "version-too-new", "row", j.timeText(row), "version", j.timeText(version), "outcome", outcome))
}

func (j *temporalJoin) probe(b *timelines, c change, time int64) error {
	if version := b[1].Before(b[1].after(time)); version != nil && version.kind.Adds() && j.meets(0, c.row, version.row) {
		return j.emitPair(c.kind, 0, c, version.change)
	}
	if err := j.check(); err != nil {
		return err
	}
	if j.plan.Pads(0) {
		return j.emitPair(c.kind, 0, c, change{})
	}
	return j.drop(c, "running.no-version")
}
