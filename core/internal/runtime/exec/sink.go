package exec

import (
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/session/option"
	"tableplay/core/release"
	"tableplay/core/types"
)

const enforcerException = "org.apache.flink.table.runtime.operators.sink.constraint.EnforcerException"

// sinkCost is the work that a result's change counts for, since the answer may hold it in memory.
const sinkCost = 20

// sink checks a table's rows against its declared columns, and delivers them.
type sink struct {
	*step
	columns []types.Field
	// notNull and limited are the columns that must have a value, and one of the declared length.
	notNull, limited []int
	// fits cuts strings to their declared length, if any column needs that. Fitted is the row that it reuses.
	fits    []function.Eval
	fitted  value.Row
	deliver func(change) error
	// rows is the number that the changes so far leave.
	rows int64
}

// addSink adds the steps of a whole pipeline, and the last step, whose rows are the changelog.
func (r *run) addSink(pipeline *physical.Pipeline) *sink {
	r.scalars.ExpectSink(pipeline.Sink.Input.Info().Columns, pipeline.Planned)
	table := r.addTable(pipeline.Root, 0)
	s := r.addStep(&step{sink: pipeline.Sink}, table)
	last := newSink(s, pipeline, func(change) error { return nil })
	table.next = last
	return last
}

func newSink(s *step, pipeline *physical.Pipeline, deliver func(change) error) *sink {
	k := &sink{step: s, columns: pipeline.Sink.Input.Info().Columns, deliver: deliver}
	fits := make([]function.Eval, len(k.columns))
	for i, planned := range pipeline.Root.Columns {
		fits[i] = s.run.scalars.CompileSink(k.columns, i, planned.Type)
		if planned.Type.Root == types.Time && s.run.job.Has(release.SQLStylePrinting) && !s.run.job.Has(release.TimeKeepsMillis) &&
			physical.HoldsConstants(pipeline.Root, i) {
			fits[i] = function.CompileConstantTime(i)
		}
		if fits[i] != nil {
			k.fits = fits
		}
	}
	kind := pipeline.Sink.Kind
	if kind == logical.AppendStream || kind == logical.RetractStream || kind == logical.Collect && !s.run.job.Has(release.CollectEnforcesNotNull) {
		return k
	}
	k.limited = k.limitedColumns()
	for i, column := range k.columns {
		if column.Type.NotNull {
			k.notNull = append(k.notNull, i)
		}
	}
	return k
}

func (k *sink) receive(_ int, c change) error {
	if k.fits != nil {
		k.fitted = append(k.fitted[:0], c.row...)
		for i, fit := range k.fits {
			if fit != nil {
				k.fitted[i] = fit(c.row)
			}
		}
		c.row = k.fitted
	}
	for _, i := range k.notNull {
		if c.row[i].IsNull() {
			return k.refuseNull(c, i)
		}
	}
	if k.limited != nil {
		c = c.kept()
		if err := k.enforceLengths(c.row); err != nil {
			return err
		}
	}
	if k.sink != nil && k.sink.Check != nil {
		if err := k.sink.Check(c.row); err != nil {
			return diag.AsFailure(err).At(k.sink.Range)
		}
	}
	if k.sink != nil {
		k.emitted++
		k.rows += c.sign()
		if k.run.tracer != nil {
			k.run.tracer.emission(k.step, c)
		}
		if !k.run.budget.Spend(sinkCost) {
			return k.inputs[0].exhausted()
		}
	}
	return k.deliver(c)
}

func (k *sink) refuseNull(c change, column int) error {
	j, name := k.run.job, k.columns[column].Name
	if j.Is(option.NotNullEnforcer, "DROP") {
		return k.drop(c, "running.null-dropped")
	}
	class, drop := diag.TableException, "drop"
	if j.Has(release.EnforcerException) {
		class = enforcerException
	}
	if j.Has(release.CollectEnforcesNotNull) {
		drop = "DROP"
	}
	failure := diag.Reject(class, "Column '%s' is NOT NULL, however, a null value is being written into it. You can set job "+
		"configuration 'table.exec.sink.not-null-enforcer'='%s' to suppress this exception and drop such records silently.", name, drop)
	return explainNull(failure, k.inputs[0].node, column, name)
}

// explainNull says how a null got into a NOT NULL column of a node's result, and how to let the column hold it.
func explainNull(failure *diag.Failure, n *physical.Node, column int, name string) *diag.Failure {
	title := diag.Say("null-in-not-null.nullable", "column", name)
	join := physical.PaddedBy(n, column)
	if join == nil {
		return failure.At(physical.SourceOf(n, column).Range).Explain("null-in-not-null", "column", name).
			Propose(title, fix.DropNotNull(name)).Propose(title, fix.DropNotNullCall(name))
	}
	var casts []fix.Code
	written, sides := join.Origin.Info(), join.Joining()
	for i, field := range written.Columns {
		onRight := i >= len(written.Inputs[0].Info().Columns)
		if field.Type.NotNull && (onRight && sides.Pads(0) || !onRight && sides.Pads(1)) {
			casts = append(casts, fix.Method(fix.Method(fix.Column(field.Name), "tryCast", fix.Type(field.Type)), "as", fix.Text(field.Name)))
		}
	}
	return failure.At(join.Range).Explain("null-in-not-null.padded", "column", name, "operation", join.Label).
		Propose(title, fix.AddStep(join.Range, fix.Call("addOrReplaceColumns", casts...)))
}
