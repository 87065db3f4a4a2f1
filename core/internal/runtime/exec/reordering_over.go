package exec

import (
	"slices"
	"sort"

	"tableplay/core/api"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/plan/physical"
)

// reorderingOver is an unbounded OVER window ordered by a plain column. A row can arrive anywhere in the order, and
// then every row after it is emitted again.
type reorderingOver struct {
	*step
	plan    *physical.OverAggregate
	calls   *calls
	compare func(a, b value.Row) int
	// partitions holds the rows as they were last emitted, with their results, in order.
	partitions *keyed[[]change]
	// settles says that the accumulators are just the results, so that Flink sees when the later rows cannot change.
	settles bool
}

func newReorderingOver(s *step, plan *physical.OverAggregate) operator {
	return &reorderingOver{
		step: s, plan: plan, calls: newCalls(s), compare: rowOrder(plan.Order), partitions: newKeyed[[]change](s, plan.Keys),
		settles: !slices.ContainsFunc(plan.Calls, func(call physical.Call) bool {
			return call.Func.Kind != aggregate.Min && call.Func.Kind != aggregate.Max
		}),
	}
}

func (o *reorderingOver) receive(_ int, c change) error {
	rows, input := o.partitions.open(c.row), o.node.Inputs[0].Columns
	changed := sort.Search(len(*rows), func(i int) bool { return o.compare((*rows)[i].row, c.row) > 0 })
	if c.kind.Adds() {
		*rows = slices.Insert(*rows, changed, c.kept())
	} else if changed = slices.IndexFunc(*rows, func(old change) bool { return sameRow(c.row, old.row, input) }); changed < 0 {
		return o.drop(c, "running.nothing-to-retract")
	}
	err := o.recompute(*rows, changed, c.kind)
	if !c.kind.Adds() {
		*rows = slices.Delete(*rows, changed, changed+1)
	}
	return err
}

// recompute runs through a partition, and emits from the peers of the changed row on.
func (o *reorderingOver) recompute(rows []change, changed int, kind value.RowKind) error {
	running := o.calls.start()
	for from, to := 0, 0; from < len(rows); from = to {
		for ; to == from || to < len(rows) && !o.plan.Frame.Rows && o.compare(rows[from].row, rows[to].row) == 0; to++ {
			if to == changed && !kind.Adds() {
				continue
			}
			if err := o.calls.apply(&running, rows[to].as(value.Insert)); err != nil {
				return err
			}
		}
		for i := from; i < to && to > changed; i++ {
			if err := o.revise(&rows[i], &running, i == changed, kind); err != nil {
				return err
			}
		}
	}
	return o.spend(len(rows))
}

func (o *reorderingOver) revise(row *change, running *tally, isChanged bool, kind value.RowKind) error {
	before, width := *row, len(o.node.Inputs[0].Columns)
	if isChanged && !kind.Adds() {
		return o.emit(before.as(value.Delete))
	}
	row.row = o.calls.appendResults(slices.Clone(row.row[:width]), running)
	switch {
	case isChanged:
		return o.emit(change{row.row, running.from, kind})
	case o.settles && value.EqualRows(before.row[width:], row.row[width:]):
		return nil
	}
	if err := o.emit(before.as(value.UpdateBefore)); err != nil {
		return err
	}
	return o.emit(change{row.row, running.from, value.UpdateAfter})
}

func (o *reorderingOver) state() []api.StatePart {
	part := o.statePart("running.kept", o.node.Columns)
	for rows := range o.partitions.all() {
		for _, c := range *rows {
			part.add(c.row)
		}
	}
	return part.done()
}
