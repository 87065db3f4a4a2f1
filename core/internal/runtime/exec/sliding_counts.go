package exec

import "tableplay/core/internal/expr/aggregate"

// slidingCounts carries each COUNT(DISTINCT) from one window of a key to the next, which shares most of its panes.
// Merging all their values anew would cost a day's values for each minute of the day.
type slidingCounts struct {
	// accumulators has one for each call. Those of the other calls stay empty.
	accumulators []aggregate.Accumulator
	// panes are those of the latest window.
	panes []*pane
}

// set takes a pane's values in or out. A pane must be out while it changes.
func (s *slidingCounts) set(p *pane, counted bool) {
	if p.counted == counted {
		return
	}
	p.counted = counted
	for i, accumulator := range s.accumulators {
		if aggregate.CountsDistinct(accumulator) {
			aggregate.Slide(accumulator, p.accumulators[i], counted)
		}
	}
}

// moveTo counts the panes of a window, and puts the results among its accumulators.
func (s *slidingCounts) moveTo(panes []*pane, total []aggregate.Accumulator) {
	rest := panes
	for _, p := range s.panes {
		for len(rest) > 0 && rest[0].start < p.start {
			rest = rest[1:]
		}
		if len(rest) == 0 || rest[0] != p {
			s.set(p, false)
		}
	}
	for _, p := range panes {
		s.set(p, true)
	}
	s.panes = append(s.panes[:0], panes...)
	for i, accumulator := range s.accumulators {
		if aggregate.CountsDistinct(accumulator) {
			total[i] = settled{accumulator}
		}
	}
}

// settled is an accumulator that already holds all that will be merged into it.
type settled struct{ aggregate.Accumulator }

func (settled) Merge(aggregate.Accumulator) error { return nil }
