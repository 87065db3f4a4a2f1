package exec

import (
	"slices"
	"sort"

	"tableplay/core/api"
	"tableplay/core/physical"
	"tableplay/core/value"
)

// sessions gives each row a window of one gap, and merges those of a key that overlap or touch.
type sessions struct {
	windowing
	groups *keyed[sessionGroup]
}

type sessionGroup struct {
	key  value.Row
	open []*session
}

type session struct {
	span
	tally
	// held is the rows themselves, for a table function that has no aggregate.
	held     []change
	absorbed bool
}

func (w *sessions) receive(_ int, c change) error {
	time := w.localTime(c.row)
	own := span{time, time + w.node.Window.Size}
	g := w.groups.find(c.row)
	if g == nil {
		g = &sessionGroup{}
	}
	from := sort.Search(len(g.open), func(i int) bool { return g.open[i].end >= own.start })
	// At the end of time own.end overflows, as in Flink, and the window then meets no other.
	to := max(from, sort.Search(len(g.open), func(i int) bool { return g.open[i].start > own.end }))
	if from == to {
		if w.hasClosed(own.end) {
			return w.dropAfterWindow(c, own.end)
		}
		if len(g.open) == 0 {
			g = w.groups.add(sessionGroup{})
			g.key = w.groups.addedKey()
		}
		w.shift(len(g.open)-from, pointersPerUnit)
		g.open = slices.Insert(g.open, from, &session{span: own, tally: w.calls.start()})
		if err := w.schedule(g, g.open[from]); err != nil {
			return err
		}
		to++
	}
	s := g.open[from]
	s.span = span{min(s.start, own.start), max(g.open[to-1].end, own.end)}
	for _, other := range g.open[from+1 : to] {
		other.absorbed, s.held = true, append(s.held, other.held...)
		if err := w.calls.merge(&s.tally, &other.tally); err != nil {
			return err
		}
	}
	if to > from+1 {
		w.shift(len(g.open)-to, pointersPerUnit)
		g.open = slices.Delete(g.open, from+1, to)
	}
	if w.node.Op == physical.WindowTable {
		s.held = append(s.held, c.kept())
	}
	err := w.calls.apply(&s.tally, c)
	w.traceWindow(g.key, s.span, s.rows, false)
	return err
}

// schedule sets one timer, which moves itself on if the session has grown in the meantime.
func (w *sessions) schedule(g *sessionGroup, s *session) error {
	end := s.end
	return w.at(w.closingTime(end), func() error {
		switch {
		case s.absorbed:
			return nil
		case s.end > end:
			return w.schedule(g, s)
		}
		if g.open[0], g.open = nil, g.open[1:]; len(g.open) == 0 {
			w.groups.removeKey(g.key)
		}
		return w.fire(g, s)
	})
}

func (w *sessions) fire(g *sessionGroup, s *session) error {
	if w.node.Op != physical.WindowTable {
		return w.emitWindow(g.key, s.span, &s.tally)
	}
	w.traceWindow(g.key, s.span, s.rows, true)
	for _, c := range s.held {
		if err := w.emitInWindow(c, s.span); err != nil {
			return err
		}
	}
	return nil
}

func (w *sessions) state() []api.StatePart {
	part := w.windowPart()
	if w.node.Op == physical.WindowTable {
		part = w.statePart("running.open-windows", w.node.Inputs[0].Columns, "running.window")
	}
	for g := range w.groups.all() {
		for _, s := range g.open {
			for _, c := range s.held {
				part.add(c.row, w.spanText(s.span))
			}
			if s.held == nil {
				w.show(part, g.key, s.span, &s.tally)
			}
		}
	}
	return part.done()
}
