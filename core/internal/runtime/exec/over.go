package exec

import (
	"sort"

	"tableplay/core/api"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/release"
	"tableplay/core/types"
)

// over appends aggregates over the rows before each row. By event time, a row waits for the watermark.
type over struct {
	*step
	plan       *physical.OverAggregate
	calls      *calls
	partitions *keyed[overPartition]
	row        value.Row
}

type overPartition struct {
	key     value.Row
	tally   tally
	waiting backlog
	// frame holds the rows that a bounded window will have to withdraw.
	frame []timed
	// emittedUpTo is the time of the last row emitted, and expiry when a window bounded by time forgets the partition.
	emittedUpTo, expiry int64
	scheduled           bool
}

func newOver(s *step, plan *physical.OverAggregate) operator {
	if s.node.Clock == types.Regular {
		return newReorderingOver(s, plan)
	}
	return &over{step: s, plan: plan, calls: newCalls(s), partitions: newKeyed[overPartition](s, plan.Keys)}
}

func (o *over) bounded() bool { return o.plan.Frame.Preceding != logical.Unbounded }

func (o *over) receive(_ int, c change) error {
	p := o.partitions.find(c.row)
	if p == nil {
		p = o.partitions.add(overPartition{tally: o.calls.start()})
		p.key = o.partitions.addedKey()
	}
	time, byTime := o.timeOf(c.row, o.plan.Order[0].Value), o.bounded() && !o.plan.Frame.Rows
	switch {
	case o.node.Clock == types.Proctime && !byTime:
		return o.process(p, []timed{{change: c.kept(), time: time}})
	case o.node.Clock == types.Proctime:
		p.waiting.add(c, time)
		return o.at(time+1, func() error { return o.release(p, time) })
	case !o.bounded() && time <= o.watermark:
		return o.dropBehind(c, "running.late-watermark", time, o.watermark)
	case o.bounded() && time <= p.emittedUpTo:
		return o.dropBehind(c, "running.late-order", time, p.emittedUpTo)
	}
	first := p.waiting.add(c, time)
	if !o.bounded() && !o.run.job.Has(release.OverTimerForEachRow) {
		return o.awaitNextWatermark(p)
	}
	if first {
		if err := o.at(time, func() error { return o.release(p, time) }); err != nil {
			return err
		}
	}
	if byTime {
		return o.postponeExpiry(p, time)
	}
	return nil
}

func (o *over) awaitNextWatermark(p *overPartition) error {
	if p.scheduled || p.waiting.Len() == 0 {
		return nil
	}
	p.scheduled = true
	return o.at(max(o.watermark, -1)+1, func() error {
		p.scheduled = false
		if err := o.release(p, o.watermark); err != nil {
			return err
		}
		return o.awaitNextWatermark(p)
	})
}

// postponeExpiry keeps a partition for up to one and a half frames. After that even a very late row starts it anew.
func (o *over) postponeExpiry(p *overPartition, time int64) error {
	reach := o.plan.Frame.Preceding
	if p.expiry > time+reach {
		return nil
	}
	expiry := time + reach + reach/2 + 1
	p.expiry = expiry
	return o.at(expiry, func() error {
		if p.expiry == expiry {
			o.partitions.removeKey(p.key)
		}
		return nil
	})
}

func (o *over) release(p *overPartition, until int64) error {
	for rows := p.waiting.takeFirst(until); rows != nil; rows = p.waiting.takeFirst(until) {
		p.emittedUpTo = rows[0].time
		batch := len(rows)
		if o.plan.Frame.Rows {
			batch = 1
		}
		for ; len(rows) > 0; rows = rows[batch:] {
			if err := o.process(p, rows[:batch]); err != nil {
				return err
			}
		}
	}
	return nil
}

// process moves the frame on to rows that share one result, and emits them.
func (o *over) process(p *overPartition, rows []timed) error {
	if frame := o.plan.Frame; o.bounded() {
		expired := int(max(0, int64(len(p.frame))-frame.Preceding))
		if !frame.Rows {
			expired = sort.Search(len(p.frame), func(i int) bool { return rows[0].time-p.frame[i].time <= frame.Preceding })
		}
		for _, old := range p.frame[:expired] {
			if err := o.calls.apply(&p.tally, old.as(value.Delete)); err != nil {
				return err
			}
			p.tally.from = p.tally.from.without(old.from)
		}
		p.frame = append(p.frame[expired:], rows...)
	}
	for _, row := range rows {
		if err := o.calls.apply(&p.tally, row.change); err != nil {
			return err
		}
	}
	for _, row := range rows {
		o.row = o.calls.appendResults(append(o.row[:0], row.row...), &p.tally)
		if err := o.emit(change{o.row, p.tally.from, value.Insert}); err != nil {
			return err
		}
	}
	return nil
}

func (o *over) state() []api.StatePart {
	input := o.node.Inputs[0].Columns
	totals := o.statePart("running.groups", append(keyColumns(o.plan.Keys), o.node.Columns[len(input):]...), "running.rows")
	waiting := o.statePart("running.waiting", input)
	for p := range o.partitions.all() {
		totals.add(o.calls.appendResults(append(value.Row{}, p.key...), &p.tally), p.tally.rows)
		for row := range p.waiting.All() {
			waiting.add(row.row)
		}
	}
	return append(totals.done(), waiting.done()...)
}
