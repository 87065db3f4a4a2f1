package exec

import (
	"iter"

	"tableplay/core/api"
	"tableplay/core/internal/data/ordered"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/plan/logical"
)

// hashJoin is a batch job's join of any kind. It holds the right side by key, and a left row waits until that side is whole.
type hashJoin struct {
	joining
	waiting []change
	// nullsMayMatch says that a null key may meet any other. First is then some right row, to stand for them all.
	nullsMayMatch bool
	first         ordered.Arrivals[held]
}

func (j *hashJoin) receive(side int, c change) error {
	switch {
	case side == 1:
		row := held{change: c.kept()}
		j.bucketOf(1, c.row).sides[1].Add(row)
		if j.first.Len() == 0 {
			j.first.Add(row)
		}
		return j.check()
	case j.inputs[1].sent != endOfTime:
		j.waiting = append(j.waiting, c.kept())
		return nil
	}
	if err := j.release(); err != nil {
		return err
	}
	return j.probe(c)
}

func (j *hashJoin) release() error {
	waiting := j.waiting
	j.waiting = nil
	for _, c := range waiting {
		if err := j.probe(c); err != nil {
			return err
		}
	}
	return nil
}

// partners yields the right rows that a left row may meet.
func (j *hashJoin) partners(left value.Row) iter.Seq[*held] {
	under := func(key value.Row) *ordered.Arrivals[held] {
		if b := j.buckets.findKey(key); b != nil {
			return j.candidates(b, 1)
		}
		return &j.none
	}
	key := j.keys[0].of(left)
	rows := under(key)
	switch {
	case !j.nullsMayMatch || rows.Len() > 0:
	case key[0].IsNull():
		rows = &j.first
	default:
		rows = under(value.Row{value.Null})
	}
	return rows.All()
}

func (j *hashJoin) probe(c change) error {
	matched := false
	for other := range j.partners(c.row) {
		if !j.meets(0, c.row, other.row) {
			continue
		}
		matched, other.matches = true, 1
		if !j.plan.ProjectsRight() {
			break
		}
		if err := j.emitPair(value.Insert, 0, c, other.change); err != nil {
			return err
		}
	}
	switch err := j.check(); {
	case err != nil:
		return err
	case j.plan.Kind == logical.Semi && matched, j.plan.Kind == logical.Anti && !matched:
		return j.emit(c)
	case j.plan.Pads(0) && !matched:
		return j.emitPair(value.Insert, 0, c, change{})
	}
	return nil
}

func (j *hashJoin) finish() error {
	if err := j.release(); err != nil || !j.plan.Pads(1) {
		return err
	}
	for b := range j.buckets.all() {
		for other := range b.sides[1].All() {
			if other.matches > 0 {
				continue
			}
			if err := j.emitPair(value.Insert, 1, other.change, change{}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (j *hashJoin) state() []api.StatePart {
	left := j.sideParts()[0]
	for _, c := range j.waiting {
		left.add(c.row)
	}
	parts := j.joining.state()
	return append(left.done(), parts[len(parts)-1])
}
