package exec

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/session"
)

// finalOperator gives its last rows once all its input has ended.
type finalOperator interface {
	operator
	finish() error
}

// newFinalOperator returns what runs a node of a batch job that waits for the end of its input.
func newFinalOperator(s *step) operator {
	var op finalOperator
	switch plan := s.node.Op.(type) {
	case *physical.GroupAggregate:
		op = &totals{groupAggregate{step: s, plan: plan, calls: newCalls(s), groups: newKeyed[group](s, plan.Keys)}}
	case *physical.Sort:
		op = &sorter{waitingRows: waitingRows{step: s, compare: rowOrder(plan.Order)}, plan: plan}
	case *physical.OverAggregate:
		op = newBatchOver(s, plan)
	case *physical.WindowTableFunction:
		op = newPanedWindows(s, plan)
	case *physical.Join:
		op = &hashJoin{joining: newJoining(s, [2][]int{}), nullsMayMatch: plan.NullsMayMatch}
	}
	s.run.fail(s.at(endOfTime, op.finish))
	return op
}

// totals emits one row for each group. Without keys there is one group, even of no rows.
type totals struct{ groupAggregate }

func (t *totals) receive(_ int, c change) error {
	g := t.groups.find(c.row)
	if g == nil {
		g = t.groups.add(group{tally: t.calls.start()})
		g.key = t.groups.addedKey()
	}
	return t.calls.apply(&g.tally, c)
}

func (t *totals) finish() error {
	if len(t.plan.Keys) == 0 && t.groups.find(nil) == nil {
		t.groups.add(group{tally: t.calls.start()})
	}
	for g := range t.groups.all() {
		t.spare = t.calls.appendResults(append(t.spare[:0], g.key...), &g.tally)
		if err := t.emit(change{t.spare, g.from, value.Insert}); err != nil {
			return err
		}
	}
	return nil
}

func (t *totals) state() []api.StatePart {
	for g := range t.groups.all() {
		g.row = t.calls.appendResults(slices.Clone(g.key), &g.tally)
	}
	return t.groupAggregate.state()
}

// waitingRows holds an operator's whole input, to be put in order.
type waitingRows struct {
	*step
	compare func(a, b value.Row) int
	rows    []timed
	// hasTies says that the order left the place of some row open.
	hasTies bool
}

func (w *waitingRows) receive(_ int, c change) error {
	w.rows = append(w.rows, timed{change: c.kept()})
	return nil
}

// sort leaves ties in the order of their arrival.
func (w *waitingRows) sort() {
	order := keyOrder(len(w.rows), func(a, b int) int {
		if order := w.compare(w.rows[a].row, w.rows[b].row); order != 0 {
			return order
		}
		return a - b
	})
	sorted := make([]timed, len(order))
	for i, from := range order {
		sorted[i] = w.rows[from]
	}
	w.rows = sorted
}

func (w *waitingRows) state() []api.StatePart {
	part := w.statePart("running.waiting", w.node.Input().Columns)
	for _, row := range w.rows {
		part.add(row.row)
	}
	return part.done()
}

// sorter emits its rows in order, less those that an offset and a fetch leave out.
type sorter struct {
	waitingRows
	plan *physical.Sort
}

func (s *sorter) receive(side int, c change) error {
	// Under a fetch only the first rows are held, and one more by which to see a tie.
	const slack = 1024
	if needed := s.plan.Offset + s.plan.Fetch + 1; s.plan.Fetch >= 0 && needed > 0 && int64(len(s.rows)-slack)/2 > needed {
		s.sort()
		s.rows = s.rows[:needed]
	}
	return s.waitingRows.receive(side, c)
}

func (s *sorter) finish() error {
	s.sort()
	rows := s.rows
	s.rows = nil
	for i, row := range rows {
		place := int64(i) - s.plan.Offset
		if place >= 0 && i > 0 && s.compare(rows[i-1].row, row.row) == 0 && !value.EqualRows(rows[i-1].row, row.row) {
			s.hasTies = true
		}
		if place == s.plan.Fetch && place >= 0 {
			break
		}
		if place >= 0 {
			if err := s.emit(row.change); err != nil {
				return err
			}
		}
	}
	return nil
}

// orderAssumptions say where a batch job's rows come in an order of our choosing, or are picked by one.
func (r *run) orderAssumptions() (made []session.Assumption) {
	assume := func(s *step, key string) {
		if !slices.ContainsFunc(made, func(a session.Assumption) bool { return a.Text.Key == key }) {
			made = append(made, session.Assumption{Kind: api.AssumedOrder, Text: diag.Say(key), Range: s.place()})
		}
	}
	last := r.steps[len(r.steps)-1]
	top := last.inputs[0]
	for physical.Is[*physical.Project](top.node) || physical.Is[*physical.Filter](top.node) {
		top = top.inputs[0]
	}
	_, isSorted := top.op.(*sorter)
	if !isSorted && last.emitted > 1 && len(top.node.Inputs) > 0 {
		assume(top, "assumed.batch-order")
	}
	for _, s := range r.steps {
		switch op := s.op.(type) {
		case *sorter:
			if op.hasTies && (s == top || op.plan.Fetch >= 0) {
				assume(s, "assumed.batch-ties")
			}
		case *batchOver:
			if op.hasTies && op.countsRows() {
				assume(s, "assumed.batch-ties")
			}
		case *totals:
			if slices.ContainsFunc(op.plan.Calls, physical.Call.DependsOnOrder) {
				assume(s, "assumed.batch-group")
			}
		}
	}
	return made
}
