package exec

import (
	"iter"

	"tableplay/core/api"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/types"
)

// span is a window, from its start up to its end. Where the attribute is TIMESTAMP_LTZ, both are wall-clock times.
type span struct{ start, end int64 }

func newWindowAggregate(s *step, plan *physical.WindowAggregate) operator {
	w := windowing{step: s, plan: &plan.Windowing, calls: newCalls(s), properties: plan.Properties}
	switch {
	case plan.Window.Counted:
		return &countWindows{windowing: w, groups: newKeyed[countGroup](s, plan.Keys)}
	case plan.Window.Kind == logical.Session && plan.Attached == nil:
		return &sessions{windowing: w, groups: newKeyed[sessionGroup](s, plan.Keys)}
	}
	return buffered(&alignedWindows{windowing: w, groups: newKeyed[paneGroup](s, plan.Keys)})
}

func newWindowTable(s *step, plan *physical.WindowTableFunction) operator {
	w := windowing{step: s, plan: &plan.Windowing, calls: newCalls(s)}
	if plan.Window.Kind == logical.Session {
		return &sessions{windowing: w, groups: newKeyed[sessionGroup](s, plan.Keys), passesRows: true}
	}
	return &windowTable{w}
}

// localTime returns the time by which a row is assigned to windows.
func (w *windowing) localTime(row value.Row) int64 {
	time := w.timeOf(row, w.plan.Time)
	if w.node.Zoned {
		return javatime.ToLocal(time, w.run.printer.Zone)
	}
	return time
}

func (s *step) instant(local int64) int64 {
	if s.node.Zoned {
		return javatime.ToInstant(local, s.run.printer.Zone)
	}
	return local
}

// closingTime is when a window with that end fires: at its last millisecond, or once the clock has passed that.
func (s *step) closingTime(end int64) int64 {
	if s.node.Clock == types.Proctime {
		return s.instant(end-1) + 1
	}
	return s.instant(end - 1)
}

func (s *step) hasClosed(end int64) bool { return s.closingTime(end) <= s.now() }

// dropAfterWindow drops a row whose last window has closed.
func (s *step) dropAfterWindow(c change, end int64) error {
	return s.dropLate(c, func() diag.Text {
		return diag.Say("running.late-window", "end", s.timeText(s.instant(end)), "watermark", s.timeText(s.watermark))
	})
}

func floorTo(time, offset, size int64) int64 { return time - javatime.FloorMod(time-offset, size) }

// windowsAt yields the windows that hold a time, in Flink's order.
func windowsAt(w logical.Window, time int64) iter.Seq[span] {
	return func(yield func(span) bool) {
		switch w.Kind {
		case logical.Slide:
			for start := floorTo(time, w.Offset, w.Step); start > time-w.Size && yield(span{start, start + w.Size}); {
				start -= w.Step
			}
		case logical.Cumulate:
			start := floorTo(time, w.Offset, w.Size)
			for end := floorTo(time, w.Offset, w.Step) + w.Step; end <= start+w.Size && yield(span{start, end}); {
				end += w.Step
			}
		default:
			start := floorTo(time, w.Offset, w.Size)
			yield(span{start, start + w.Size})
		}
	}
}

// windowing is what all window operators share.
type windowing struct {
	*step
	plan       *physical.Windowing
	properties []logical.WindowProperty
	calls      *calls
	row        value.Row
}

// emitWindow emits a window's results, unless all its rows were withdrawn.
func (w *windowing) emitWindow(key value.Row, window span, t *tally) error {
	w.traceWindow(key, window, t.rows, true)
	if t.rows == 0 && w.node.Inputs[0].Updates() {
		return nil
	}
	w.row = w.calls.appendResults(append(w.row[:0], key...), t)
	for _, property := range w.properties {
		w.row = append(w.row, w.property(property, window))
	}
	return w.emit(change{w.row, t.from, value.Insert})
}

func (w *windowing) property(property logical.WindowProperty, window span) value.Value {
	switch property {
	case logical.WindowStart:
		return value.Timestamp(window.start, 0)
	case logical.WindowEnd:
		return value.Timestamp(window.end, 0)
	case logical.WindowRowtime:
		return value.Timestamp(w.instant(window.end-1), 0)
	}
	return value.Timestamp(w.run.clock, 0)
}

// emitInWindow emits a row with the three columns of a window table function.
func (w *windowing) emitInWindow(c change, window span) error {
	w.row = append(append(w.row[:0], c.row...),
		value.Timestamp(window.start, 0), value.Timestamp(window.end, 0), w.property(logical.WindowRowtime, window))
	return w.emit(change{w.row, c.from, c.kind})
}

func (w *windowing) traceWindow(key value.Row, window span, rows int64, fired bool) {
	if w.run.tracer != nil && !w.plan.Window.Counted {
		w.run.tracer.window(w.step, key, window, rows, fired)
	}
}

func (w *windowing) windowPart(further ...string) *statePart {
	return w.statePart("running.open-windows", w.node.Columns[:len(w.node.Columns)-len(w.properties)], further...)
}

func (w *windowing) show(part *statePart, key value.Row, window span, t *tally) {
	part.add(w.calls.appendResults(append(value.Row{}, key...), t), w.spanText(window), t.rows)
}

type windowTable struct{ windowing }

func (w *windowTable) receive(_ int, c change) error {
	if w.node.Clock != types.Proctime && c.row[w.plan.Time.Index].IsNull() {
		return w.drop(c, "running.no-window")
	}
	before := w.emitted
	for window := range windowsAt(w.plan.Window, w.localTime(c.row)) {
		if err := w.emitInWindow(c, window); err != nil {
			return err
		}
	}
	if w.emitted == before {
		return w.drop(c, "running.no-window")
	}
	return nil
}

// countWindows fires a window when it has its number of rows, and so never one that the stream leaves short.
type countWindows struct {
	windowing
	groups *keyed[countGroup]
}

type countGroup struct {
	key  value.Row
	seen int64
	// open holds the oldest window first. Its first row was number first.
	open  []*tally
	first int64
}

func (w *countWindows) receive(_ int, c change) error {
	size, step := w.plan.Window.Size, w.plan.Window.Step
	if w.plan.Window.Kind == logical.Tumble {
		step = size
	}
	g := w.groups.find(c.row)
	if g == nil {
		g = w.groups.add(countGroup{})
		g.key = w.groups.addedKey()
	}
	if g.seen%step == 0 {
		g.open = append(g.open, new(w.calls.start()))
	}
	g.seen++
	if len(g.open) == 0 {
		return w.drop(c, "running.no-window")
	}
	for _, t := range g.open {
		if err := w.calls.apply(t, c); err != nil {
			return err
		}
	}
	if err := w.spendOnWindows(len(g.open)); err != nil || g.seen-g.first < size {
		return err
	}
	full := g.open[0]
	g.open, g.first = g.open[1:], g.first+step
	return w.emitWindow(g.key, span{}, full)
}

func (w *countWindows) state() []api.StatePart {
	part := w.windowPart("running.rows")
	for g := range w.groups.all() {
		for _, t := range g.open {
			part.add(w.calls.appendResults(append(value.Row{}, g.key...), t), t.rows)
		}
	}
	return part.done()
}
