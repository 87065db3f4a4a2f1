package core

import (
	"bytes"
	"slices"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/plan/physical"
)

// finalTable is the table that a changelog leaves. An updated row keeps its place.
type finalTable struct {
	// rows has nil where one was deleted.
	rows []value.Row
	// count includes the rows of an append-only table that were not kept.
	count   int
	updates bool
	// mostKept, unless it is zero, is how many rows an append-only table keeps.
	mostKept int
	// key is the columns that identify a row, if the changelog has such; else a row is known by all its values.
	key    []int
	places map[string][]int
	// vacated is the place of the row that the last change withdrew for an update, or -1.
	vacated int
	buffer  []byte
	// lastKey and lastPlaces spare the +U of an update the search that its -U has made.
	lastKey    []byte
	lastPlaces []int
	// spare is a withdrawn row, whose memory the next one takes.
	spare value.Row
}

// newFinalTable returns an empty table, of which maxRows will be listed, or with zero all.
func newFinalTable(pipeline *physical.Pipeline, maxRows int) *finalTable {
	t := &finalTable{updates: pipeline.Root.Updates(), key: pipeline.RowKey(), places: map[string][]int{}, vacated: -1}
	if maxRows > 0 {
		// A short table is compared with other releases whole, however little of it is listed.
		t.mostKept = max(maxRows, trialChanges)
	}
	return t
}

// apply makes one change.
func (t *finalTable) apply(kind value.RowKind, row value.Row) {
	if !t.updates {
		if t.count++; t.mostKept == 0 || len(t.rows) < t.mostKept {
			t.rows = append(t.rows, keep(nil, row))
		}
		return
	}
	t.buffer = t.buffer[:0]
	for i, v := range row {
		if t.key == nil || slices.Contains(t.key, i) {
			t.buffer = value.AppendKey(t.buffer, v)
		}
	}
	if t.key != nil {
		t.applyByKey(kind, row)
	} else {
		t.applyByValues(kind, row)
	}
}

// keep copies a row, which the operator that emitted it may reuse. Even a row without columns is not nil.
func keep(into, row value.Row) value.Row {
	if into == nil {
		into = make(value.Row, 0, len(row))
	}
	return append(into[:0], row...)
}

func (t *finalTable) applyByKey(kind value.RowKind, row value.Row) {
	places, known := t.lastPlaces, t.lastPlaces != nil && bytes.Equal(t.buffer, t.lastKey)
	if !known {
		places, known = t.places[string(t.buffer)]
	}
	if !known {
		places = []int{len(t.rows)}
		t.rows, t.places[string(t.buffer)] = append(t.rows, nil), places
	}
	t.lastPlaces, t.lastKey, t.buffer = places, t.buffer, t.lastKey
	old := t.rows[places[0]]
	switch {
	case kind.Adds() && old == nil:
		t.rows[places[0]], t.spare, t.count = keep(t.spare, row), nil, t.count+1
	case kind.Adds():
		t.rows[places[0]] = keep(old, row)
	case old != nil:
		t.rows[places[0]], t.spare, t.count = nil, old, t.count-1
	}
}

func (t *finalTable) applyByValues(kind value.RowKind, row value.Row) {
	places := t.places[string(t.buffer)]
	place := t.vacated
	t.vacated = -1
	switch {
	case kind.Adds():
		if kind != value.UpdateAfter || place < 0 {
			place, t.rows = len(t.rows), append(t.rows, nil)
		}
		t.rows[place], t.spare, t.count = keep(t.spare, row), nil, t.count+1
		t.places[string(t.buffer)] = append(places, place)
	case len(places) > 0:
		place, places = places[len(places)-1], places[:len(places)-1]
		t.rows[place], t.spare, t.count = nil, t.rows[place], t.count-1
		if t.places[string(t.buffer)] = places; len(places) == 0 {
			delete(t.places, string(t.buffer))
		}
		if kind == value.UpdateBefore {
			t.vacated = place
		}
	}
}

// list returns the first rows, or with zero all of them.
func (t *finalTable) list(maxRows int) []value.Row {
	var rows []value.Row
	for _, row := range t.rows {
		if row != nil && (maxRows == 0 || len(rows) < maxRows) {
			rows = append(rows, row)
		}
	}
	return rows
}
