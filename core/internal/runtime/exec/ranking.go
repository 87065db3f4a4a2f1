package exec

import (
	"tableplay/core/internal/data/ordered"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/physical"
)

// ranking is the rows of one partition of a Top-N, in order.
type ranking struct {
	rows ordered.List[ranked]
	// size is the number of places.
	size     int
	arrivals int64
	// arrivalsOf finds a row among many ties, as all rows are under a LIMIT with no order. It is nil until one is sought there.
	arrivalsOf map[string][]int64
	// byKey finds the row that an update replaces. Only a long ranking has it.
	byKey map[string]ranked
}

type ranked struct {
	change
	arrival int64
}

func (r *ranking) at(place int) change { return r.rows.Get(r.rows.At(place)).change }

// put inserts a row, which must come after its ties.
func (t *topN) put(r *ranking, at ordered.Place, c change) {
	r.arrivals++
	row := ranked{c.kept(), r.arrivals}
	if r.rows.Insert(at, row); r.arrivalsOf != nil {
		t.index(r, row)
	}
	if r.byKey != nil {
		r.byKey[string(t.keyOf(c))] = row
	}
}

// evict takes out the last row.
func (t *topN) evict(r *ranking) {
	last := r.rows.Last()
	if r.byKey != nil {
		delete(r.byKey, string(t.keyOf(r.rows.Get(last).change)))
	}
	r.rows.Remove(last)
}

// placeOf returns where a row stands, or would.
func (t *topN) placeOf(r *ranking, row ranked) ordered.Place {
	return r.rows.Search(func(other ranked) bool {
		order := t.compare(other.row, row.row)
		return order > 0 || order == 0 && other.arrival >= row.arrival
	})
}

// placeOfKey finds the row that an update replaces, or gives -1.
func (t *topN) placeOfKey(r *ranking, c change) int {
	if r.byKey != nil {
		if old, found := r.byKey[string(t.keyOf(c))]; found {
			return r.rows.Index(t.placeOf(r, old), r.size)
		}
		return -1
	}
	place := 0
	for other := range r.rows.All() {
		if sameKey(other.row, c.row, t.identity.columns) {
			return place
		}
		place++
	}
	return -1
}

func (t *topN) index(r *ranking, row ranked) {
	key := t.keyOf(row.change)
	r.arrivalsOf[string(key)] = append(r.arrivalsOf[string(key)], row.arrival)
}

func (t *topN) keyOf(c change) []byte {
	t.key = t.identity.AppendKey(t.key[:0], held{change: c})
	return t.key
}

// claim takes the oldest row that equals a retraction out of the index, which it makes if need be, and returns its place.
func (t *topN) claim(r *ranking, c change) (at ordered.Place, found bool) {
	if r.arrivalsOf == nil {
		r.arrivalsOf = map[string][]int64{}
		for row := range r.rows.All() {
			t.index(r, row)
		}
	}
	key := t.keyOf(c)
	arrivals := r.arrivalsOf[string(key)]
	switch len(arrivals) {
	case 0:
		return at, false
	case 1:
		delete(r.arrivalsOf, string(key))
	default:
		r.arrivalsOf[string(key)] = arrivals[1:]
	}
	return t.placeOf(r, ranked{c, arrivals[0]}), true
}

// locate returns the place of the row that a retraction takes out.
func (t *topN) locate(r *ranking, c change) (at ordered.Place, found bool) {
	if r.arrivalsOf != nil {
		return t.claim(r, c)
	}
	indexable := t.updated == nil && t.plan.Strategy == physical.Retract
	at, ties, overlooked := r.rows.Search(func(other ranked) bool { return t.compare(other.row, c.row) >= 0 }), 0, false
	for first := at; t.run.budget.Spend(1); at, ties = r.rows.Next(at), ties+1 {
		other := r.rows.Get(at)
		switch {
		case other == nil || t.compare(other.row, c.row) != 0:
			if overlooked {
				t.run.job.Note(diag.Warn(t.place(), "top-n-loses-retraction"))
			}
			if overlooked && ties == 1 {
				r.rows.Remove(first)
			}
			return at, false
		case ties > ordered.Searched && indexable:
			return t.claim(r, c)
		case sameRow(other.row, c.row, t.node.Columns):
			if overlooked = len(c.row) > 0 && t.updated[&other.row[0]]; !overlooked {
				return at, true
			}
		}
	}
	return at, false
}
