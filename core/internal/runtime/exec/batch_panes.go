package exec

import (
	"slices"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
)

// panedWindows gives rows the windows of a HOP group window, as Flink does when it sums them by panes. It loses the last
// pane of the last key if an empty window comes before it (case gap-last), since it then skips ahead past the end.
type panedWindows struct {
	waitingRows
	windows windowTable
	keys    *evaluator
	// lastKey is the greatest so far, whose rows wait.
	lastKey value.Row
}

func newPanedWindows(s *step, plan *physical.WindowTableFunction) *panedWindows {
	return &panedWindows{
		waitingRows: waitingRows{step: s}, windows: windowTable{windowing{step: s, plan: &plan.Windowing}}, keys: s.evaluator(plan.Keys),
	}
}

func (p *panedWindows) receive(_ int, c change) error {
	key := p.keys.of(c.row)
	order := slices.CompareFunc(key, p.lastKey, value.Compare)
	if order < 0 || c.row[p.windows.plan.Time.Index].IsNull() {
		return p.windows.receive(0, c)
	}
	var err error
	if order > 0 {
		p.lastKey = slices.Clone(key)
		err = p.release(endOfTime)
	}
	p.rows = append(p.rows, timed{change: c.kept(), time: p.windows.localTime(c.row)})
	return err
}

// release passes on the waiting rows from before a time, and drops the rest.
func (p *panedWindows) release(until int64) (err error) {
	for _, row := range p.rows {
		if row.time < until && err == nil {
			err = p.windows.receive(0, row.change)
		}
	}
	p.rows = nil
	return err
}

func (p *panedWindows) finish() error {
	w := p.windows.plan.Window
	pane := w.Size
	for rest := w.Step; rest > 0; {
		pane, rest = rest, pane%rest
	}
	last, previous := int64(logical.NoTime), int64(logical.NoTime)
	for _, row := range p.rows {
		last = max(last, floorTo(row.time, 0, pane))
	}
	for _, row := range p.rows {
		if row.time < last {
			previous = max(previous, row.time)
		}
	}
	if pane == 1 || previous == logical.NoTime || floorTo(previous, 0, w.Step)+w.Step+w.Size > last {
		return p.release(endOfTime)
	}
	p.run.job.Note(diag.Warn(p.place(), "hop-loses-rows", "time", p.timeText(last)))
	return p.release(last)
}
