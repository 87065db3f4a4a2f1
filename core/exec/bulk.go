package exec

import (
	"slices"

	"tableplay/core/aggregate"
	"tableplay/core/limit"
	"tableplay/core/physical"
	"tableplay/core/typed"
	"tableplay/core/value"
)

// bulkRun is the short way for the commonest large job: one stream through filters and projections into a grouping
// whose changes nobody lists any more. It calls the same expressions and accumulators, but in one loop, and only counts
// each group's changes. At the end every group that changed emits one update.
type bulkRun struct {
	feed   *feed
	scan   *scan
	stages []bulkStage
	group  *groupAggregate
	// changed lists the groups that have changed since they last emitted, and unlisted counts those changes' rows.
	changed  []*group
	unlisted int
}

// bulkStage is a filter, or a projection. A renaming has neither.
type bulkStage struct {
	step   *step
	filter *filter
	exprs  *evaluator
}

// bulkRunOf returns nil unless the run has that shape.
func (r *run) bulkRunOf() *bulkRun {
	const beforeStages = 2 // the source and the scan
	if len(r.feeds) != 1 || r.feeds[0].source == nil || len(r.assigners) > 0 || r.job.Request.Inspect != nil || len(r.steps) < beforeStages+2 {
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
	if b.group == nil {
		return nil
	}
	return b
}

// takeIn reports whether the run can do a step's work. After the grouping that is only to pick its columns.
func (b *bulkRun) takeIn(s *step) bool {
	if b.group != nil {
		return s.node.Op == physical.Project && !slices.ContainsFunc(s.node.Exprs, func(e *typed.Expr) bool { return e.Kind == typed.Call })
	}
	switch op := s.op.(type) {
	case passage:
		b.stages = append(b.stages, bulkStage{step: s})
	case *filter:
		b.stages = append(b.stages, bulkStage{step: s, filter: op})
	case *projection:
		b.stages = append(b.stages, bulkStage{step: s, exprs: op.projections[0]})
		return len(op.projections) == 1
	case *groupAggregate:
		b.group = op
	default:
		return false
	}
	return true
}

// drain reads the rest of the stream.
func (b *bulkRun) drain() error {
	err := b.absorbAll()
	if flushed := b.flush(); err == nil {
		err = flushed
	}
	return err
}

func (b *bulkRun) absorbAll() error {
	a, r := b.group, b.group.run
	reader, element, check, width := b.feed.reader, &b.feed.element, b.scan.node.Source.Check, len(b.scan.row)
	perUpdate := 1
	if a.node.SendsBefore() {
		perUpdate = 2
	}
	alwaysChanges := slices.ContainsFunc(a.node.Calls, func(call physical.Call) bool {
		return call.Func.Kind == aggregate.Count && len(call.Args) == 0 && call.Filter == nil
	})
records:
	for {
		if ok, err := reader.Next(element); !ok || err != nil {
			return err
		}
		r.budget.Grant(limit.WorkPerRecord)
		r.clock++
		b.feed.step.emitted++
		row := element.Value.List()
		if len(row) < width {
			return b.scan.read(*element)
		}
		if check != nil {
			if err := check(*element); err != nil {
				return err
			}
		}
		b.scan.emitted++
		for i := range b.stages {
			stage := &b.stages[i]
			passes := stage.filter == nil || stage.filter.condition(row).Bool()
			if stage.exprs != nil {
				row = stage.exprs.of(row)
			}
			if r.scalars.Failure != nil {
				return stage.step.checked()
			}
			if !passes {
				continue records
			}
			stage.step.emitted++
		}
		g := a.groups.find(row)
		if g == nil {
			g = a.groups.add(group{tally: a.calls.start()})
			g.key = a.groups.addedKey()
		}
		if err := a.calls.apply(&g.tally, change{row: row}); err != nil {
			return err
		}
		switch {
		case !alwaysChanges && !b.resultsChanged(g):
			continue
		case g.rows == 1:
			b.unlisted++
		default:
			b.unlisted += perUpdate
		}
		if !g.unflushed {
			g.unflushed, b.changed = true, append(b.changed, g)
		}
	}
}

// resultsChanged compares a group's results with those after its last row.
func (b *bulkRun) resultsChanged(g *group) bool {
	a := b.group
	if g.latest == nil && g.row != nil {
		g.latest = slices.Clone(g.row[len(a.node.Keys):])
	}
	a.spare = a.calls.appendResults(a.spare[:0], &g.tally)
	if g.rows > 1 && value.EqualRows(a.spare, g.latest) {
		return false
	}
	g.latest = append(g.latest[:0], a.spare...)
	return true
}

// flush emits where each group has got to, and then sets the counts to what they would have been.
func (b *bulkRun) flush() error {
	a, r := b.group, b.group.run
	emitted := a.emitted
	for _, g := range b.changed {
		before := change{row: g.row}
		g.row = a.calls.appendResults(append(make(value.Row, 0, len(a.node.Columns)), g.key...), &g.tally)
		var err error
		if before.row == nil {
			err = a.emit(change{row: g.row})
		} else {
			err = a.update(before, change{row: g.row})
		}
		if err != nil {
			return err
		}
	}
	r.result.Unlisted = b.unlisted - (a.emitted - emitted)
	for _, s := range r.steps[a.id:] {
		s.emitted += r.result.Unlisted
	}
	return nil
}
