package exec

import (
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/types"
)

// passage passes on what it takes: a union, or a projection that only renames.
type passage struct{ *step }

func (p passage) receive(_ int, c change) error { return p.emit(c) }

// projection computes one row of each row, or for grouping sets several.
type projection struct {
	*step
	projections []*evaluator
}

func (p *projection) receive(_ int, c change) error {
	for _, exprs := range p.projections {
		p.run.watermark = p.watermark
		if err := p.emit(change{exprs.of(c.row), c.from, c.kind}); err != nil {
			return err
		}
	}
	return nil
}

type filter struct {
	*step
	condition function.Eval
}

func (f *filter) receive(_ int, c change) error {
	f.run.watermark = f.watermark
	verdict := f.condition(c.row)
	switch {
	case f.run.scalars.Failure != nil:
		return f.checked()
	case verdict.Bool():
		return f.emit(c)
	case verdict.IsNull():
		return f.drop(c, "running.condition-null")
	}
	return f.drop(c, "running.condition-false")
}

type dropUpdateBefore struct{ *step }

func (d dropUpdateBefore) receive(_ int, c change) error {
	if c.kind == value.UpdateBefore {
		return d.drop(c, "running.update-before")
	}
	return d.emit(c)
}

type watermarkAssigner struct {
	*step
	time        *typed.Expr
	watermarkOf function.Eval
}

// newWatermarkAssigner gives a passage for SOURCE_WATERMARK(), which leaves the stream's own watermarks as they are.
func newWatermarkAssigner(s *step, plan *physical.WatermarkAssigner) operator {
	if plan.Strategy == nil {
		return passage{s}
	}
	s.ownTime = true
	s.run.assigners = append(s.run.assigners, s)
	return &watermarkAssigner{step: s, time: plan.Time, watermarkOf: s.compile(plan.Strategy)}
}

func (w *watermarkAssigner) receive(_ int, c change) error {
	rowtime := c.row[w.time.Index]
	if rowtime.IsNull() {
		return nullRowtime().At(w.place()).Explain("null-rowtime", "column", w.time.Name)
	}
	if w.emitted == 0 {
		w.checkFirstTimestamp(rowtime.Int(), true)
	}
	// Flink's operator starts from 0, so it never sends a watermark from before 1970.
	if watermark := w.watermarkOf(c.row).Int(); watermark > 0 {
		w.pending = max(w.pending, watermark)
	}
	if err := w.checked(); err != nil {
		return err
	}
	w.run.sawTime(rowtime.Int())
	return w.emit(c)
}

// unnest emits a row once for each element of a collection, or a number of times.
type unnest struct {
	*step
	// plan is nil for a Replicate.
	plan     *physical.Unnest
	argument function.Eval
	row      value.Row
}

func (u *unnest) receive(_ int, c change) error {
	argument, before := u.argument(c.row), u.emitted
	err := u.checked()
	switch {
	case err != nil:
	case u.plan == nil:
		for i := int64(0); i < argument.Int() && err == nil; i++ {
			err = u.emit(c)
		}
	default:
		err = u.emitElements(c, argument)
	}
	switch {
	case err != nil || u.emitted > before:
		return err
	case u.plan != nil && u.plan.Outer:
		return u.emitWith(c, 0)
	}
	return u.drop(c, "running.no-elements")
}

func (u *unnest) emitElements(c change, collection value.Value) (err error) {
	t, position := u.plan.Collection.Type, int64(0)
	emit := func(fields ...value.Value) {
		if t.Root != types.Map && t.Elem.IsComposite() {
			fields = fields[0].List()
			if fields == nil {
				return
			}
		}
		position++
		if err == nil {
			err = u.emitWith(c, position, fields...)
		}
	}
	for _, element := range collection.List() {
		emit(element)
	}
	for _, entry := range collection.Entries() {
		if t.Root == types.Map {
			emit(entry.Key, entry.Value)
			continue
		}
		for i := int64(0); i < entry.Value.Int() && err == nil; i++ {
			emit(entry.Key)
		}
	}
	return err
}

// emitWith appends an element's fields and its position, or for position 0 nulls.
func (u *unnest) emitWith(c change, position int64, fields ...value.Value) error {
	u.row = append(append(u.row[:0], c.row...), fields...)
	if u.plan.Numbered && position > 0 {
		u.row = append(u.row, value.Int(position))
	}
	for len(u.row) < len(u.node.Columns) {
		u.row = append(u.row, value.Null)
	}
	return u.emit(change{u.row, c.from, c.kind})
}

func nullRowtime() *diag.Failure {
	return diag.Reject("java.lang.RuntimeException", "RowTime field should not be null, please convert it to a non-null long value.")
}
