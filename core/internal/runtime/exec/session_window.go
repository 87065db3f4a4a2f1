package exec

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/data/ordered"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/aggregate"
)

// sessions gives each row a window of one gap, and merges those of a key that overlap or touch.
type sessions struct {
	windowing
	groups *keyed[sessionGroup]
	// passesRows is for a table function, which emits each row with its session and aggregates nothing.
	passesRows bool
}

type sessionGroup struct {
	key  value.Row
	open ordered.List[*openSession]
}

type openSession struct {
	span
	tally
	// held is the rows themselves, for a table function that has no aggregate.
	held     []change
	absorbed bool
}

func (w *sessions) receive(_ int, c change) error {
	time := w.localTime(c.row)
	own := span{time, time + w.plan.Window.Size}
	g := w.groups.find(c.row)
	if g == nil {
		g = &sessionGroup{}
	}
	// At the end of time own.end overflows, as in Flink, and the window then meets no other.
	meets := func(s **openSession) bool { return s != nil && (*s).start <= own.end }
	at := g.open.Search(func(s *openSession) bool { return s.end >= own.start })
	if !meets(g.open.Get(at)) {
		if w.hasClosed(own.end) {
			return w.dropAfterWindow(c, own.end)
		}
		if g.open.Len() == 0 {
			g = w.groups.add(sessionGroup{})
			g.key = w.groups.addedKey()
		}
		s := &openSession{span: own, tally: w.calls.start()}
		g.open.Insert(at, s)
		if err := w.schedule(g, s); err != nil {
			return err
		}
		return w.add(g, s, c)
	}
	s := *g.open.Get(at)
	earlier := s.span
	s.span = span{min(s.start, own.start), max(s.end, own.end)}
	for next := g.open.Next(at); meets(g.open.Get(next)); next = g.open.Next(at) {
		other := *g.open.Get(next)
		g.open.Remove(next)
		other.absorbed, s.held, s.end = true, append(s.held, other.held...), max(other.end, own.end)
		if slices.ContainsFunc(s.accumulators, isList) && hashBucket(other.span) <= hashBucket(earlier) {
			s.tally, other.tally = other.tally, s.tally
		}
		if err := w.calls.merge(&s.tally, &other.tally); err != nil {
			return err
		}
	}
	return w.add(g, s, c)
}

func isList(a aggregate.Accumulator) bool {
	_, grows := aggregate.Size(a)
	return grows
}

// hashBucket is where a window stands in a small HashSet. Of two sessions that a row joins, Flink lists the rows of the one
// that it meets there first.
func hashBucket(window span) uint32 {
	// The hash adds to the start the inverse of an odd number, modulo 2^32, which is that number to the power 2^30 - 1.
	inverse, power := uint32(1), uint32(2*window.end+1)
	for range 30 {
		inverse, power = inverse*power, power*power
	}
	return value.DefaultBucket(int32(uint32(window.start) + inverse))
}

func (w *sessions) add(g *sessionGroup, s *openSession, c change) error {
	if w.passesRows {
		s.held = append(s.held, c.kept())
	}
	err := w.calls.apply(&s.tally, c)
	w.traceWindow(g.key, s.span, s.rows, false)
	return err
}

// schedule sets one timer, which moves itself on if the session has grown in the meantime.
func (w *sessions) schedule(g *sessionGroup, s *openSession) error {
	end := s.end
	return w.at(w.closingTime(end), func() error {
		switch {
		case s.absorbed:
			return nil
		case s.end > end:
			return w.schedule(g, s)
		}
		if g.open.Remove(ordered.Start); g.open.Len() == 0 {
			w.groups.removeKey(g.key)
		}
		return w.fire(g, s)
	})
}

func (w *sessions) fire(g *sessionGroup, s *openSession) error {
	if !w.passesRows {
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
	part := w.windowPart("running.window", "running.rows")
	if w.passesRows {
		part = w.statePart("running.open-windows", w.node.Inputs[0].Columns, "running.window")
	}
	for g := range w.groups.all() {
		for s := range g.open.All() {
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
