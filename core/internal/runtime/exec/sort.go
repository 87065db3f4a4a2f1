package exec

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/types"
)

// rowOrder compares rows. A processing-time attribute has no value in Flink's rows, so it orders nothing.
func rowOrder(keys []physical.OrderKey) func(a, b value.Row) int {
	keys = slices.DeleteFunc(slices.Clone(keys), func(key physical.OrderKey) bool { return key.Value.Type.Attribute == types.Proctime })
	return func(a, b value.Row) int {
		for _, key := range keys {
			x, y := a[key.Value.Index], b[key.Value.Index]
			order, reverse := value.Compare(x, y), key.Descending
			if x.IsNull() || y.IsNull() {
				reverse = !key.NullsFirst
			}
			if order != 0 && reverse {
				return -order
			} else if order != 0 {
				return order
			}
		}
		return 0
	}
}

// temporalSort holds rows back until time has passed them.
type temporalSort struct {
	*step
	time        *typed.Expr
	compare     func(a, b value.Row) int
	waiting     backlog
	emittedUpTo int64
}

func (t *temporalSort) receive(_ int, c change) error {
	time := t.timeOf(c.row, t.time)
	if t.emitted > 0 && time <= t.emittedUpTo {
		return t.dropBehind(c, "running.late-order", time, t.emittedUpTo)
	}
	if !t.waiting.add(c, time) {
		return nil
	}
	return t.at(time, func() error {
		rows := t.waiting.takeFirst(time)
		slices.SortStableFunc(rows, func(a, b timed) int { return t.compare(a.row, b.row) })
		t.emittedUpTo = time
		for _, row := range rows {
			if err := t.emit(row.change); err != nil {
				return err
			}
		}
		return nil
	})
}

func (t *temporalSort) state() []api.StatePart {
	part := t.statePart("running.waiting", t.node.Columns)
	for row := range t.waiting.All() {
		part.add(row.row)
	}
	return part.done()
}
