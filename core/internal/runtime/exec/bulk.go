package exec

import (
	"math"
	"slices"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/types"
)

// bulkRun is the short way for the commonest large job: one stream through filters and projections into a grouping
// whose changes nobody lists any more. It calls the same expressions and accumulators, but in one loop, and only counts
// each group's changes. At the end every group that changed emits one update.
type bulkRun struct {
	feed   *feed
	scan   *scan
	stages []bulkStage
	group  *groupAggregate
	// rowCounters are the calls of COUNT(*), which are brought up to date at the end, and others the rest.
	rowCounters, others []int
	// changed lists the groups that have changed since they last emitted.
	changed []*group
}

// bulkStage is a filter or a projection.
type bulkStage struct {
	step   *step
	filter *filter
	exprs  *evaluator
	// span stands in for the filter where that only bounds an integer column.
	span *integerSpan
}

// integerSpan is the values of a column from Least to Greatest.
type integerSpan struct {
	Column          int
	Least, Greatest int64
}

// integerSpanOf returns what a condition keeps, if all that it does is compare one integer column with constants. Else it is nil.
func integerSpanOf(condition *typed.Expr) *integerSpan {
	span := integerSpan{Least: math.MinInt64, Greatest: math.MaxInt64}
	condition.Any(func(e *typed.Expr) bool {
		span.Column = e.Index
		return e.Kind == typed.Column
	})
	for _, e := range rowexpr.Conjuncts(condition) {
		if c, ok := rowexpr.ComparisonWith(e, span.Column); !ok || !c.A.Type.Is(types.Integers) || !c.Narrows(&span.Least, &span.Greatest) {
			return nil
		}
	}
	return &span
}

// bulkRunOf returns nil unless the run has that shape.
func (r *run) bulkRunOf() *bulkRun {
	const beforeStages = 2 // the source and the scan
	if len(r.feeds) != 1 || r.feeds[0].source == nil || len(r.assigners) > 0 || r.job.Inspect != nil || len(r.steps) < beforeStages+2 {
		return nil
	}
	if r.feeds[0].source.Watch != nil {
		return nil
	}
	b := &bulkRun{feed: r.feeds[0]}
	if b.scan, _ = r.steps[1].op.(*scan); b.scan == nil || !b.scan.whole || b.scan.node.Updates() {
		return nil
	}
	for _, s := range r.steps[beforeStages : len(r.steps)-1] {
		if s.node == nil || len(s.inputs) != 1 || !b.takeIn(s) {
			return nil
		}
	}
	if b.group == nil || b.group.node.TTL > 0 || b.group.node.Batch != nil {
		return nil
	}
	return b
}

// takeIn reports whether the run can do a step's work. After the grouping that is only to pick its columns.
func (b *bulkRun) takeIn(s *step) bool {
	if b.group != nil {
		project, ok := s.node.Op.(*physical.Project)
		return ok && !slices.ContainsFunc(project.Exprs, func(e *typed.Expr) bool { return e.Kind == typed.Call })
	}
	switch op := s.op.(type) {
	case passage:
	case *filter:
		b.stages = append(b.stages, bulkStage{step: s, filter: op, span: integerSpanOf(s.node.Op.(*physical.Filter).Condition)})
	case *projection:
		b.stages = append(b.stages, bulkStage{step: s, exprs: op.projections[0]})
		return len(op.projections) == 1
	case *groupAggregate:
		b.group = op
		// The program's own function may throw for any row's result, so each must be asked for.
		return !slices.ContainsFunc(op.plan.Calls, func(call physical.Call) bool { return call.Code != nil })
	default:
		return false
	}
	return true
}

// drain reads the rest of the stream.
func (b *bulkRun) drain() error {
	r, source := b.group.run, b.feed.step
	for i, call := range b.group.plan.Calls {
		if call.Func.Kind == aggregate.Count && len(call.Args) == 0 && call.Filter == nil {
			b.rowCounters = append(b.rowCounters, i)
		} else {
			b.others = append(b.others, i)
		}
	}
	err := b.absorbAll()
	for _, s := range r.steps[source.id+1 : b.group.id] {
		if _, filters := s.op.(*filter); !filters {
			s.emitted = s.inputs[0].emitted
		}
	}
	if flushed := b.flush(); err == nil {
		err = flushed
	}
	return err
}

func (b *bulkRun) absorbAll() error {
	r, element, check := b.group.run, &b.feed.element, b.scan.source.Check
	for {
		if ok, err := b.feed.reader.Next(element); !ok || err != nil {
			return err
		}
		r.budget.Grant(limit.WorkPerRecord)
		r.clock++
		b.feed.step.emitted++
		row := element.Value.List()
		if len(row) < len(b.scan.row) {
			return b.scan.read(*element)
		}
		if check != nil {
			if err := check(*element); err != nil {
				return err
			}
		}
		if row = b.prepare(row); row != nil {
			if err := b.absorb(row); err != nil {
				return err
			}
		}
		if r.scalars.Failure != nil {
			return b.group.checked()
		}
		if r.budget.Left() < 0 {
			return b.group.exhausted()
		}
	}
}

// prepare returns the row that reaches the grouping, or nil.
func (b *bulkRun) prepare(row value.Row) value.Row {
	for i := range b.stages {
		switch stage := &b.stages[i]; {
		case stage.span != nil:
			if v := &row[stage.span.Column]; v.IsNull() || v.Int() < stage.span.Least || v.Int() > stage.span.Greatest {
				return nil
			}
			stage.step.emitted++
		case stage.filter == nil:
			row = stage.exprs.of(row)
		case stage.filter.condition(row).Bool():
			stage.step.emitted++
		default:
			return nil
		}
	}
	return row
}

func (b *bulkRun) absorb(row value.Row) error {
	a := b.group
	g := a.groups.findKey(a.groups.keys.of(row))
	if g == nil {
		// A group's first results go the long way, since they alone may be nulls that the sink refuses.
		return a.receive(0, change{row: row})
	}
	// A count of rows changes with every one, so then there is no need to look at the results.
	compares := b.rowCounters == nil
	if compares && g.marks == nil {
		g.marks = b.appendMarks(nil, g)
	}
	for _, i := range b.others {
		if filter := a.calls.filters[i]; filter == nil || filter(row).Bool() {
			if err := g.accumulators[i].Update(a.calls.args[i].of(row), 1); err != nil {
				return diag.AsFailure(err).At(a.plan.Calls[i].Range)
			}
		}
	}
	g.rows++
	if compares && !b.resultsChanged(g) {
		return nil
	}
	g.unflushed++
	if g.unflushed == 1 {
		b.changed = append(b.changed, g)
	}
	return nil
}

// appendMarks appends what shows whether a group has changed: its results, or the sizes of those that grow with it.
func (b *bulkRun) appendMarks(marks value.Row, g *group) value.Row {
	for _, accumulator := range g.accumulators {
		if size, grows := aggregate.Size(accumulator); grows {
			marks = append(marks, value.Int(size))
		} else {
			marks = append(marks, accumulator.Result())
		}
	}
	return marks
}

// resultsChanged compares a group's results with those after its last row.
func (b *bulkRun) resultsChanged(g *group) bool {
	a := b.group
	a.spare = b.appendMarks(a.spare[:0], g)
	if value.EqualRows(a.spare, g.marks) {
		return false
	}
	g.marks = append(g.marks[:0], a.spare...)
	return true
}

// flush emits where each group has got to, and then sets the counts to what they would have been.
func (b *bulkRun) flush() error {
	a, r := b.group, b.group.run
	perUpdate := 1
	if a.node.SendsBefore() {
		perUpdate = 2
	}
	for _, g := range b.changed {
		r.result.Unlisted += perUpdate * (g.unflushed - 1)
		for _, i := range b.rowCounters {
			_ = g.accumulators[i].Update(nil, int64(g.unflushed))
		}
		before := change{row: g.row}
		g.row = a.calls.appendResults(append(make(value.Row, 0, len(a.node.Columns)), g.key...), &g.tally)
		if err := a.update(before, change{row: g.row}); err != nil {
			return err
		}
	}
	for _, s := range r.steps[a.id:] {
		s.emitted += r.result.Unlisted
	}
	return nil
}
