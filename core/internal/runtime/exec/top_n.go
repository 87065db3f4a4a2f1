package exec

import (
	"tableplay/core/api"
	"tableplay/core/internal/data/ordered"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/release"
)

// topN keeps the first rows of each partition. Places count from 0 here, and ties stay in order of arrival.
//
// Where the row's number is part of the result, or the first places are cut off, a change to one place moves all
// below it, and each is emitted as an update. Otherwise rows only enter and leave.
type topN struct {
	*step
	plan       *physical.Rank
	compare    func(a, b value.Row) int
	partitions *keyed[ranking]
	byPlace    bool
	identity   *identity
	row        value.Row
	key        []byte
	// updated holds the rows that were last emitted as a part of an update. Without a row number Flink emits the very row
	// that it stores, which keeps that row kind and so no longer equals its own retraction.
	updated map[*value.Value]bool
}

func newTopN(s *step, plan *physical.Rank) *topN {
	t := &topN{step: s, plan: plan, compare: rowOrder(plan.Order), partitions: newKeyed[ranking](s, plan.Keys), byPlace: plan.Numbered || plan.Top.First > 1}
	t.identity = wholeRow(s.node.Inputs[0].Columns)
	if plan.Strategy == physical.UpdateFast {
		t.identity = &identity{plan.RowKey}
	}
	if t.byPlace && !plan.Numbered && plan.Strategy == physical.Retract {
		t.updated = map[*value.Value]bool{}
	}
	return t
}

func (t *topN) receive(_ int, c change) error {
	top := &t.plan.Top
	r := t.partitions.find(c.row)
	if r == nil {
		size := top.Last
		if top.LastFrom != nil {
			size = c.row[top.LastFrom.Index].Int()
		}
		r = t.partitions.add(ranking{size: int(max(size, 0))})
		if t.plan.Strategy == physical.UpdateFast && r.size > ordered.Searched {
			r.byKey = map[string]ranked{}
		}
	}
	switch {
	case !c.kind.Adds():
		return t.remove(r, c)
	case t.plan.Strategy != physical.Retract && top.IsOne() && r.rows.Len() == 1 && t.run.job.Has(release.TopOneUpdates):
		return t.challenge(r, c)
	case t.plan.Strategy == physical.UpdateFast:
		if old := t.placeOfKey(r, c); old >= 0 {
			return t.promote(r, c, old)
		}
	}
	return t.insert(r, c)
}

// emitAt emits a change to a place, if that is among those shown.
func (t *topN) emitAt(r *ranking, place int, c change, kind value.RowKind) error {
	if place >= r.size || int64(place)+1 < t.plan.Top.First || kind == value.UpdateBefore && !t.node.SendsBefore() {
		return t.spend(1)
	}
	if t.updated != nil && len(c.row) > 0 {
		t.updated[&c.row[0]] = kind != value.Insert
	}
	if t.plan.Numbered {
		t.row = append(append(t.row[:0], c.row...), value.Int(int64(place)+1))
		c.row = t.row
	}
	return t.emit(c.as(kind))
}

func (t *topN) replace(r *ranking, place int, before, after change) error {
	if err := t.emitAt(r, place, before, value.UpdateBefore); err != nil {
		return err
	}
	return t.emitAt(r, place, after, value.UpdateAfter)
}

func (t *topN) placeAfterTies(r *ranking, row value.Row) ordered.Place {
	return r.rows.Search(func(other ranked) bool { return t.compare(other.row, row) > 0 })
}

func (t *topN) insert(r *ranking, c change) error {
	keepsAll, length := t.plan.Strategy == physical.Retract, r.rows.Len()
	if !keepsAll && length >= r.size && (length == 0 || t.compare(c.row, r.rows.Get(r.rows.Last()).row) >= 0) {
		return t.drop(c, "running.below-top")
	}
	at := t.placeAfterTies(r, c.row)
	place := r.rows.Index(at, r.size)
	t.put(r, at, c)
	var err error
	switch {
	case place == r.size:
		return t.drop(c, "running.below-top")
	case t.byPlace:
		for ; place < min(length, r.size) && err == nil; place++ {
			err = t.replace(r, place, r.at(place+1), r.at(place))
		}
		if err == nil && length < r.size {
			err = t.emitAt(r, length, r.at(length), value.Insert)
		}
	default:
		if length >= r.size {
			err = t.emit(r.at(r.size).as(value.Delete))
		}
		if err == nil {
			err = t.emit(c.as(value.Insert))
		}
	}
	if !keepsAll && length >= r.size {
		t.evict(r)
	}
	return err
}

func (t *topN) remove(r *ranking, c change) error {
	at, found := t.locate(r, c)
	if err := t.spend(0); err != nil {
		return err
	}
	if !found {
		return t.drop(c, "running.nothing-to-retract")
	}
	gone, place := r.rows.Get(at).change, r.rows.Index(at, r.size)
	if r.rows.Remove(at); r.byKey != nil {
		delete(r.byKey, string(t.keyOf(gone)))
	}
	length := r.rows.Len()
	if length == 0 && t.plan.Top.LastFrom == nil {
		t.partitions.remove(r)
	}
	if place == r.size {
		return t.drop(c, "running.below-top")
	}
	if !t.byPlace {
		if err := t.emit(gone.as(value.Delete)); err != nil || length < r.size {
			return err
		}
		return t.emit(r.at(r.size - 1).as(value.Insert))
	}
	for ; place < min(length, r.size); place++ {
		next := r.at(place)
		if err := t.replace(r, place, gone, next); err != nil {
			return err
		}
		gone = next
	}
	return t.emitAt(r, place, gone, value.Delete)
}

// challenge replaces the only row if the new one is strictly better.
func (t *topN) challenge(r *ranking, c change) error {
	holder := r.rows.Get(r.rows.At(0))
	if t.compare(c.row, holder.row) >= 0 {
		return t.drop(c, "running.below-top")
	}
	before := holder.change
	holder.change = c.kept()
	return t.replace(r, 0, before, c)
}

// promote updates a row, which by the planner's reckoning can only move up.
func (t *topN) promote(r *ranking, c change, from int) error {
	old, to := r.at(from), from
	if t.compare(c.row, old.row) == 0 {
		r.rows.Get(r.rows.At(from)).change = c.kept()
	} else {
		r.rows.Remove(r.rows.At(from))
		at := t.placeAfterTies(r, c.row)
		to = r.rows.Index(at, r.size)
		t.put(r, at, c)
	}
	if !t.byPlace {
		return t.update(old, c)
	}
	early := to < from && t.run.job.Has(release.TopNRetractsEarly)
	for place := to; place < from; place++ {
		err := t.emitAt(r, place, r.at(place+1), value.UpdateBefore)
		if err == nil && early && place == to {
			err = t.emitAt(r, from, old, value.UpdateBefore)
		}
		if err == nil {
			err = t.emitAt(r, place, r.at(place), value.UpdateAfter)
		}
		if err != nil {
			return err
		}
	}
	if early {
		return t.emitAt(r, from, r.at(from), value.UpdateAfter)
	}
	return t.replace(r, from, old, r.at(from))
}

func (t *topN) state() []api.StatePart {
	part := t.statePart("running.ranked", t.node.Inputs[0].Columns, "running.place")
	for r := range t.partitions.all() {
		place := 0
		for c := range r.rows.All() {
			place++
			part.add(c.row, place)
		}
	}
	return part.done()
}
