package exec

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/data/ordered"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
)

// alignedWindows aggregates tumbling, sliding and cumulating windows. As in Flink, a row goes into one pane, a slice
// of time that no window's edge cuts, and a window merges its panes when it fires.
type alignedWindows struct {
	windowing
	groups *keyed[paneGroup]
	found  []*pane
}

type paneGroup struct {
	key   value.Row
	panes ordered.List[*pane]
	// sliding is set once a window of several panes has counted distinct values.
	sliding *slidingCounts
}

type pane struct {
	tally
	start int64
	// last is the last window that holds the pane.
	last span
	// counted says that it is part of its group's sliding counts.
	counted bool
}

// search returns the place of the first pane that starts at or after a time.
func (g *paneGroup) search(time int64) ordered.Place {
	return g.panes.Search(func(p *pane) bool { return p.start >= time })
}

// within returns a window's first panes, in a slice that the next call overwrites.
func (w *alignedWindows) within(g *paneGroup, window span, most int) []*pane {
	if w.plan.Attached != nil {
		window.start = window.end - 1
	}
	w.found = w.found[:0]
	for at := g.search(window.start); len(w.found) < most; at = g.panes.Next(at) {
		p := g.panes.Get(at)
		if p == nil || (*p).start >= window.end {
			break
		}
		w.found = append(w.found, *p)
	}
	return w.found
}

const allPanes = math.MaxInt

// paneOf returns the start of a row's pane and its last window, which is empty if the row falls between windows.
// A window that the row already carries is a pane of its own, at its last millisecond.
func (w *alignedWindows) paneOf(row value.Row) (start int64, last span) {
	if attached := w.plan.Attached; attached != nil {
		last = span{row[attached[0].Index].Int(), row[attached[1].Index].Int()}
		return last.end - 1, last
	}
	time, window := w.localTime(row), &w.plan.Window
	switch window.Kind {
	case logical.Slide:
		if first := floorTo(time, window.Offset, window.Step); time < first+window.Size {
			last = span{first, first + window.Size}
		}
		return floorTo(time, window.Offset, paneSize(window)), last
	case logical.Cumulate:
		first := floorTo(time, window.Offset, window.Size)
		return floorTo(time, window.Offset, window.Step), span{first, first + window.Size}
	}
	start = floorTo(time, window.Offset, window.Size)
	if time < 0 && !w.run.job.Has(release.WindowsBeforeTheEpoch) {
		start = time - (time-window.Offset+window.Size)%window.Size
	}
	return start, span{start, start + window.Size}
}

// paneSize is the longest slice of time that no edge of a window cuts.
func paneSize(window *logical.Window) int64 {
	switch window.Kind {
	case logical.Slide:
		return greatestCommonDivisor(window.Size, window.Step)
	case logical.Cumulate:
		return window.Step
	}
	return window.Size
}

func greatestCommonDivisor(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// openWindows visits each window of a pane that has yet to fire.
func (w *alignedWindows) openWindows(p *pane, visit func(span) error) error {
	if w.plan.Attached != nil {
		return visit(p.last)
	}
	for window := range windowsAt(w.plan.Window, p.start) {
		err := w.spendOnWindows(1)
		if err == nil && !w.hasClosed(window.end) {
			err = visit(window)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *alignedWindows) receive(_ int, c change) error {
	if time := w.plan.Time; time != nil && w.node.Clock == types.Rowtime && !w.node.IsGroupWindow() && c.row[time.Index].IsNull() {
		return nullRowtime().At(w.node.Range).Explain("null-rowtime.padded", "column", time.Name)
	}
	start, last := w.paneOf(c.row)
	if last.start == last.end {
		return w.drop(c, "running.no-window")
	}
	if w.hasClosed(last.end) {
		return w.dropAfterWindow(c, last.end)
	}
	if w.cumulates() && w.hasClosed(start+w.plan.Window.Step) {
		start = last.start
	}
	g := w.groups.find(c.row)
	if g == nil {
		g = w.groups.add(paneGroup{})
		g.key = w.groups.addedKey()
	}
	var own *pane
	at := g.search(start)
	if next := g.panes.Get(at); next == nil || (*next).start != start {
		own = &pane{tally: w.calls.start(), start: start, last: last}
		g.panes.Insert(at, own)
		if err := w.schedule(g, own); err != nil {
			return err
		}
	} else if own = *next; own.counted {
		g.sliding.set(own, false)
	}
	if err := w.calls.apply(&own.tally, c); err != nil || w.run.tracer == nil {
		return err
	}
	return w.openWindows(own, func(window span) error {
		var rows int64
		for _, p := range w.within(g, window, allPanes) {
			rows += p.rows
		}
		w.traceWindow(g.key, window, rows, false)
		return nil
	})
}

// schedule sets a timer for each window that a new pane is the first of its key to fall in.
func (w *alignedWindows) schedule(g *paneGroup, p *pane) error {
	err := w.openWindows(p, func(window span) error {
		switch panes := w.within(g, window, 2); {
		case len(panes) == 0: // the window's start or end has overflowed
			return diag.Unsupported("a window that reaches past the least or the greatest timestamp").At(w.place())
		case len(panes) == 1:
			return w.at(w.closingTime(window.end), func() error { return w.fire(g, window) })
		case panes[0] != p, w.cumulates():
			return errScheduled
		}
		return nil
	})
	if err != nil && errors.Is(err, errScheduled) {
		return nil
	}
	return err
}

// errScheduled ends the visits at a window with a pane that all those that follow hold too.
var errScheduled = errors.New("scheduled")

func (w *alignedWindows) total(g *paneGroup, window span) (*tally, error) {
	panes := w.within(g, window, allPanes)
	if len(panes) == 1 {
		return &panes[0].tally, nil
	}
	total := w.calls.start()
	if g.sliding == nil && !w.cumulates() && slices.ContainsFunc(total.accumulators, aggregate.CountsDistinct) {
		g.sliding = &slidingCounts{accumulators: w.calls.start().accumulators}
	}
	if g.sliding != nil {
		g.sliding.moveTo(panes, total.accumulators)
	}
	if w.plan.Window.Kind == logical.Slide && !w.node.IsGroupWindow() {
		slices.Reverse(panes) // Flink's HOP function merges from the latest, which shows in a list and in rounding
	}
	for _, p := range panes {
		if err := w.calls.merge(&total, &p.tally); err != nil {
			return nil, err
		}
	}
	return &total, nil
}

func (w *alignedWindows) cumulates() bool {
	return w.plan.Window.Kind == logical.Cumulate && w.plan.Attached == nil
}

// fold merges a cumulating window's panes into one at its start, as Flink does. The next window goes on from that one, and
// it takes the rows that come late for their own pane.
func (w *alignedWindows) fold(g *paneGroup, window span) error {
	panes := w.within(g, window, allPanes)
	for _, p := range panes[1:] {
		g.panes.Remove(g.search(p.start))
		if err := w.calls.merge(&panes[0].tally, &p.tally); err != nil {
			return err
		}
	}
	panes[0].start = window.start
	return nil
}

func (w *alignedWindows) fire(g *paneGroup, window span) error {
	if w.cumulates() {
		if err := w.fold(g, window); err != nil {
			return err
		}
	}
	total, err := w.total(g, window)
	if err != nil {
		return err
	}
	for g.panes.Len() > 0 && (*g.panes.Get(ordered.Start)).last.end <= window.end {
		g.panes.Remove(ordered.Start)
	}
	if g.panes.Len() == 0 {
		w.groups.removeKey(g.key)
	}
	return w.emitWindow(g.key, window, total)
}

func (w *alignedWindows) state() []api.StatePart {
	part := w.windowPart("running.window", "running.rows")
	for g := range w.groups.all() {
		var windows []span
		for p := range g.panes.All() {
			if len(windows) >= maxStateRows {
				break
			}
			_ = w.openWindows(p, func(window span) error {
				if w.within(g, window, 1)[0] == p {
					windows = append(windows, window)
				}
				return nil
			})
		}
		slices.SortFunc(windows, func(a, b span) int { return cmp.Compare(a.end, b.end) })
		for _, window := range windows[:min(len(windows), maxStateRows)] {
			if total, err := w.total(g, window); err == nil {
				w.show(part, g.key, window, total)
			}
		}
	}
	return part.done()
}
