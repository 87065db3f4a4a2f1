package exec

import (
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/release"
)

// formula evaluates a condition or a measure of MATCH_RECOGNIZE on a candidate.
type formula struct {
	matcher *matcher
	plan    *physical.Formula
	eval    function.Eval
	// values holds the column of each reading, and aggregates each call by itself, since each has its own rows.
	values     []function.Eval
	aggregates []*calls
	// variables holds the place in the pattern of each reading's variable and then each aggregate's, or allRows.
	variables []int
	row       value.Row
}

const allRows = -1

// newFormula returns nil for nil.
func (m *matcher) newFormula(plan *physical.Formula) *formula {
	if plan == nil {
		return nil
	}
	f := &formula{matcher: m, plan: plan, eval: m.compile(plan.Value)}
	f.values = lists.Map(plan.Readings, func(reading logical.Reading) function.Eval { return m.compile(reading.Value) })
	f.aggregates = lists.Map(plan.Aggregates.Calls, func(call physical.Call) *calls { return callsOf(m.step, []physical.Call{call}) })
	for _, name := range append(lists.Map(plan.Readings, func(reading logical.Reading) string { return reading.Variable }), plan.Over...) {
		place := allRows
		if name != logical.AnyVariable {
			place = m.variableNamed(name)
		}
		f.variables = append(f.variables, place)
	}
	return f
}

func (f *formula) rowsOf(column int, c candidate) (from, to int) {
	if f.variables[column] == allRows {
		return c.start, c.end()
	}
	return c.span(f.variables[column])
}

func (f *formula) of(p *partition, c candidate, now int64) value.Value {
	f.row = f.row[:0]
	for i, reading := range f.plan.Readings {
		from, to := f.rowsOf(i, c)
		read := value.Null
		switch {
		case reading.Kind == logical.ReadRowtime:
			read = value.Timestamp(now, 0)
		case reading.Kind == logical.ReadProctime:
			read = value.Timestamp(f.matcher.run.clock, 0)
		case reading.Offset >= to-from:
		case reading.Kind == logical.ReadFirst:
			read = f.values[i](p.row(from + reading.Offset).row)
		default:
			read = f.values[i](p.row(to - 1 - reading.Offset).row)
		}
		f.row = append(f.row, read)
	}
	for _, aggregate := range f.aggregates {
		from, to := f.rowsOf(len(f.row), c)
		tally := aggregate.start()
		err := f.matcher.spend(to - from)
		for row := from; row < to && err == nil; row++ {
			err = aggregate.apply(&tally, change{row: p.row(row).row})
		}
		if err != nil {
			f.matcher.run.scalars.Failure = diag.AsFailure(err)
			return value.Null
		}
		f.row = aggregate.appendResults(f.row, &tally)
	}
	return f.eval(f.row)
}

// measured is [formula.of] for a column of the result. Flink keeps NOT NULL on the columns of a variable that may have no rows.
func (f *formula) measured(p *partition, c candidate, now int64) value.Value {
	result, job := f.of(p, c, now), f.matcher.run.job
	if !result.IsNull() || !f.plan.Value.Type.NotNull || !job.Has(release.NullPlaceholders) {
		return result
	}
	placeholder := function.NullPlaceholder(f.plan.Value.Type)
	if !placeholder.IsNull() {
		job.Note(diag.Warn(f.plan.Range, "pattern-ignored.placeholder", "code", fix.Written(f.plan.Range),
			"value", f.matcher.run.printer.Print(placeholder, f.plan.Value.Type)))
	}
	return placeholder
}
