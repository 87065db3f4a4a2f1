package exec

import (
	"tableplay/core/api"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/plan/physical"
)

// calls evaluates a node's aggregate calls.
type calls struct {
	step    *step
	plan    []physical.Call
	args    []*evaluator
	filters []function.Eval
	// lostNull says that a null has been replaced, and the user warned.
	lostNull bool
}

// tally is the accumulators of one group or window, and the number of rows in them.
type tally struct {
	accumulators []aggregate.Accumulator
	rows         int64
	from         *origin
}

func newCalls(s *step) *calls { return callsOf(s, s.node.Calls()) }

func callsOf(s *step, plan []physical.Call) *calls {
	c := &calls{step: s, plan: plan}
	for i, call := range c.plan {
		c.plan[i].Budget = s.run.budget
		if call.Code != nil {
			c.plan[i].User = userAccumulators(s, call)
		}
		c.args, c.filters = append(c.args, s.evaluator(call.Args)), append(c.filters, s.compile(call.Filter))
	}
	return c
}

func (c *calls) start() tally {
	t := tally{accumulators: make([]aggregate.Accumulator, len(c.args))}
	for i := range t.accumulators {
		t.accumulators[i] = c.plan[i].New()
	}
	return t
}

func (c *calls) apply(t *tally, row change) error {
	sign := row.sign()
	t.rows += sign
	if row.from != nil {
		t.from = t.from.with(row.from)
	}
	for i, accumulator := range t.accumulators {
		if filter := c.filters[i]; filter != nil && !filter(row.row).Bool() {
			continue
		}
		args := c.args[i].of(row.row)
		if c.step.run.scalars.Failure != nil {
			break
		}
		if err := accumulator.Update(args, sign); err != nil {
			return diag.AsFailure(err).At(c.plan[i].Range)
		}
	}
	if c.step.run.scalars.Failure != nil {
		return c.step.checked()
	}
	return nil
}

func (c *calls) merge(into, other *tally) error {
	into.rows += other.rows
	into.from = into.from.with(other.from)
	for i, accumulator := range into.accumulators {
		if err := accumulator.Merge(other.accumulators[i]); err != nil {
			return diag.AsFailure(err).At(c.plan[i].Range)
		}
	}
	return c.step.spend(1 + len(into.accumulators))
}

// appendResults charges for results that grow with their group, since each change builds them anew.
func (c *calls) appendResults(row value.Row, t *tally) value.Row {
	const bytesPerUnit = 64
	for i, accumulator := range t.accumulators {
		result := accumulator.Result()
		if result.IsNull() && c.plan[i].Type.NotNull && (c.step.run.inBatch || c.plan[i].Func.Kind == aggregate.Lag) {
			result = c.inPlaceOfNull(&c.plan[i])
		}
		row = append(row, result)
		if result.Kind() >= value.StringKind {
			c.step.run.budget.SpendOn(limit.Aggregates, len(result.Str())/bytesPerUnit+len(result.List())+len(result.Entries()))
		}
	}
	return row
}

// groupAggregate emits each change to each group's results.
type groupAggregate struct {
	*step
	plan   *physical.GroupAggregate
	calls  *calls
	groups *keyed[group]
	spare  value.Row
}

type group struct {
	tally
	// row is the last that was emitted.
	row value.Row
	key value.Row
	// In a bulk run, marks stand for the results after the last row, and unflushed counts the changes not yet emitted.
	marks     value.Row
	unflushed int
}

func (a *groupAggregate) receive(_ int, c change) error {
	g := a.groups.find(c.row)
	if g == nil {
		// The local phase of a mini-batch has no state by which to tell that there is nothing to withdraw.
		if batch := a.node.Batch; !c.kind.Adds() && (batch == nil || !batch.TwoPhases) {
			return a.drop(c, "running.nothing-to-retract")
		}
		g = a.groups.add(group{tally: a.calls.start()})
		g.key = a.groups.addedKey()
	}
	before := change{row: g.row, from: g.from}
	if err := a.calls.apply(&g.tally, c); err != nil {
		return err
	}
	if g.rows == 0 {
		a.groups.remove(g)
		return a.emit(change{g.row, g.from, value.Delete})
	}
	keys := len(a.plan.Keys)
	if before.row == nil {
		g.row = append(make(value.Row, 0, len(a.node.Columns)), g.key...)
		g.row = a.calls.appendResults(g.row, &g.tally)
		return a.emit(change{g.row, g.from, value.Insert})
	}
	a.spare = a.calls.appendResults(append(a.spare[:0], g.row[:keys]...), &g.tally)
	if a.plan.GivesRows() { // which replaces all of a group's rows, changed or not
		g.row, a.spare = a.spare, g.row
		if err := a.emit(change{before.row, before.from, value.Delete}); err != nil {
			return err
		}
		return a.emit(change{g.row, g.from, value.Insert})
	}
	if value.EqualRows(a.spare[keys:], g.row[keys:]) && a.node.TTL == 0 {
		return a.drop(c, "running.unchanged")
	}
	g.row, a.spare = a.spare, g.row
	return a.update(before, change{row: g.row, from: g.from})
}

func (a *groupAggregate) state() []api.StatePart {
	part := a.statePart("running.groups", a.node.Columns, "running.rows")
	for g := range a.groups.all() {
		part.add(g.row, g.rows)
	}
	return part.done()
}
