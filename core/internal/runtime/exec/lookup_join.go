package exec

import "slices"

// lookupJoin matches each left row against a table that stands for a database. It keeps nothing of the left side.
type lookupJoin struct{ joining }

func (j *lookupJoin) receive(side int, c change) error {
	b := j.bucketOf(side, c.row)
	if side == 1 {
		b.sides[1].Add(held{change: c.kept()})
		return j.check()
	}
	if b.len() == 0 {
		j.buckets.remove(b)
	}
	matched := false
	for row := range j.candidates(b, 1).All() {
		if j.meets(0, c.row, row.row) {
			matched = true
			if err := j.emitPair(c.kind, 0, c, row.change); err != nil {
				return err
			}
		}
	}
	switch err := j.check(); {
	case err != nil || matched:
		return err
	case j.plan.Pads(0):
		return j.emitPair(c.kind, 0, c, change{})
	}
	return j.drop(c, "running.no-match")
}

// loadLookupTables reads the streams that stand for databases before any other, since their rows do not arrive: they are there.
func (r *run) loadLookupTables() error {
	for _, f := range r.feeds {
		for lookedUp := isLookedUp(f.step); lookedUp && !f.dry; {
			if err := r.take(f); err != nil {
				return err
			}
		}
	}
	return nil
}

// isLookedUp reports whether a step's rows reach the right side of a lookup join through steps with no other input.
func isLookedUp(s *step) bool {
	return slices.ContainsFunc(s.consumers, func(next *step) bool {
		if len(next.inputs) == 1 {
			return isLookedUp(next)
		}
		_, looksUp := next.op.(*lookupJoin)
		return looksUp && next.inputs[1] == s
	})
}
