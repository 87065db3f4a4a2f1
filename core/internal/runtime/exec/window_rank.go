package exec

import (
	"slices"
	"sort"

	"tableplay/core/api"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/types"
)

// windowRank keeps the first rows of each window, and emits them once, when it closes.
type windowRank struct {
	windowing
	rank    *physical.Ranking
	compare func(a, b value.Row) int
	windows *keyed[[]change]
	// latestWins is for the last row by event time, which of equal times is the one that came last.
	latestWins bool
}

func newWindowRank(s *step, plan *physical.WindowRank) *windowRank {
	return &windowRank{
		windowing: windowing{step: s, plan: &plan.Windowing}, rank: &plan.Ranking,
		compare: rowOrder(plan.Order), windows: newKeyed[[]change](s, slices.Concat(plan.Keys, plan.Attached)),
		latestWins: plan.Top.IsOne() && len(plan.Order) == 1 && plan.Order[0].Descending && plan.Order[0].Value.Type.Attribute == types.Rowtime,
	}
}

func (w *windowRank) receive(_ int, c change) error {
	window := span{c.row[w.plan.Attached[0].Index].Int(), c.row[w.plan.Attached[1].Index].Int()}
	if w.hasClosed(window.end) {
		return w.dropAfterWindow(c, window.end)
	}
	rows := w.windows.find(c.row)
	if rows == nil {
		rows = w.windows.add(nil)
		key := w.windows.addedKey()
		if err := w.at(w.closingTime(window.end), func() error { return w.fire(key, window, *rows) }); err != nil {
			return err
		}
	}
	place := sort.Search(len(*rows), func(i int) bool {
		order := w.compare((*rows)[i].row, c.row)
		return order > 0 || order == 0 && w.latestWins
	})
	if int64(place) >= w.rank.Top.Last {
		return w.drop(c, "running.below-top")
	}
	*rows = slices.Insert(*rows, place, c.kept())
	*rows = (*rows)[:min(int64(len(*rows)), w.rank.Top.Last)]
	w.traceWindow(w.windows.current[:len(w.rank.Keys)], window, int64(len(*rows)), false)
	return w.spend((len(*rows) - place) / 64)
}

func (w *windowRank) fire(key value.Row, window span, rows []change) error {
	w.windows.removeKey(key)
	w.traceWindow(key[:len(w.rank.Keys)], window, int64(len(rows)), true)
	for place := w.rank.Top.First; place <= int64(len(rows)); place++ {
		c := rows[place-1]
		if w.rank.Numbered {
			c.row = append(c.row, value.Int(place))
		}
		if err := w.emit(c); err != nil {
			return err
		}
	}
	return nil
}

func (w *windowRank) state() []api.StatePart {
	part := w.statePart("running.ranked", w.node.Inputs[0].Columns, "running.place")
	for rows := range w.windows.all() {
		for i, c := range *rows {
			part.add(c.row, i+1)
		}
	}
	return part.done()
}
