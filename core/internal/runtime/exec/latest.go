package exec

import (
	"tableplay/core/api"
	"tableplay/core/internal/data/ordered"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/release"
	"tableplay/core/types"
)

// deduplicate keeps the first or the last row of each key, by event time or by arrival.
type deduplicate struct {
	*step
	order physical.OrderKey
	rows  *keyed[latest]
}

type latest struct {
	timed
	emitted bool
}

func (d *deduplicate) receive(_ int, c change) error {
	order, byEventTime := d.order, d.node.Clock == types.Rowtime
	time, waits := d.timeOf(c.row, order.Value), byEventTime && !d.node.Updates()
	if waits && time < d.watermark {
		return d.dropBehind(c, "running.late-watermark", time, d.watermark)
	}
	kept := d.rows.find(c.row)
	switch {
	case kept == nil:
		kept = d.rows.add(latest{})
	case order.Descending == (time < kept.time), waits && kept.emitted:
		return d.drop(c, "running.duplicate")
	case !byEventTime && d.node.TTL == 0 && d.run.job.Has(release.DeduplicationSkipsRepeats) && sameRow(kept.row, c.row, d.node.Columns):
		return d.drop(c, "running.unchanged")
	}
	before := *kept
	kept.timed, kept.emitted = timed{change: c.kept(), time: time}, !waits
	switch {
	case waits:
		return d.at(time, func() error {
			if kept.emitted {
				return nil
			}
			kept.emitted = true
			return d.emit(kept.change)
		})
	case before.emitted:
		return d.update(before.change, c)
	}
	return d.emit(c)
}

func (d *deduplicate) state() []api.StatePart {
	part := d.statePart("running.kept", d.node.Columns)
	for kept := range d.rows.all() {
		part.add(kept.row)
	}
	return part.done()
}

// normalize remembers the last row of each key, to give upserts their -U and deletes their values.
type normalize struct {
	*step
	rows      *keyed[change]
	condition function.Eval
}

func (n *normalize) receive(_ int, c change) error {
	kept := n.rows.find(c.row)
	stays := c.kind.Adds() && (n.condition == nil || n.condition(c.row).Bool())
	switch err := n.checked(); {
	case err != nil:
		return err
	case kept == nil && stays:
		n.rows.add(c.kept())
		return n.emit(c.as(value.Insert))
	case kept == nil && c.kind.Adds():
		return n.drop(c, "running.condition-false")
	case kept == nil:
		return n.drop(c, "running.nothing-to-retract")
	case !stays:
		n.rows.remove(kept)
		return n.emit(change{kept.row, kept.from.with(c.from), value.Delete})
	case n.node.TTL > 0: // an update that changes nothing keeps the state further down alive
	case sameRow(kept.row, c.row, n.node.Columns) && (c.kind == value.Insert || n.run.job.Has(release.NormalizeSkipsEqualUpdates)):
		return n.drop(c, "running.unchanged")
	}
	before := *kept
	*kept = c.kept()
	return n.update(before, c)
}

func (n *normalize) state() []api.StatePart {
	part := n.statePart("running.kept", n.node.Columns)
	for kept := range n.rows.all() {
		part.add(kept.row)
	}
	return part.done()
}

// materialize keeps all rows of each of a sink's keys, and shows the sink only the last.
type materialize struct {
	*step
	rows     *keyed[ordered.Arrivals[held]]
	identity *identity
}

func (m *materialize) receive(_ int, c change) error {
	rows := m.rows.open(c.row)
	if c.kind.Adds() {
		if rows.Add(held{change: c.kept()}); rows.Len() == 1 {
			return m.emit(c.as(value.Insert))
		}
		return m.emit(c.as(value.UpdateAfter))
	}
	switch found, newest := rows.Withdraw(m.identity, held{change: c}); {
	case !found:
		return m.drop(c, "running.nothing-to-retract")
	case rows.Len() == 0:
		m.rows.remove(rows)
		return m.emit(c.as(value.Delete))
	case newest:
		return m.emit(rows.Last().as(value.UpdateAfter))
	}
	return nil
}

func (m *materialize) state() []api.StatePart {
	part := m.statePart("running.kept", m.node.Columns)
	for rows := range m.rows.all() {
		for c := range rows.All() {
			part.add(c.row)
		}
	}
	return part.done()
}
