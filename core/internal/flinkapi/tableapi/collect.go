package tableapi

import (
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/rules"
	"tableplay/core/internal/runtime/exec"
	"tableplay/core/internal/stored"
	"tableplay/core/types"
)

const (
	rowIteratorClass = "org.apache.flink.util.CloseableIterator"
	// mostCollected bounds the rows that a program gets to hold.
	mostCollected = 10_000
)

// rowIterator is what TableResult.collect gives.
type rowIterator struct{ rest []host.Value }

func (*rowIterator) JavaClass() string { return rowIteratorClass }

// Items implements [host.Iterable].
func (it *rowIterator) Items() []host.Value { return it.rest }

// collect runs the job at once, since the statements that follow read its rows.
func (r result) collect(c *host.Call) (host.Value, error) {
	if r.sink == nil {
		return nil, diag.Unsupported("collect() on the result of a statement")
	}
	pipeline, err := rules.Plan(c.Job.Session, c.Job.Log, r.sink)
	if err != nil {
		return nil, err
	}
	rowType, rows := typeinfo.OfColumn(types.RowOf(plainColumns(r.node.Info().Columns)...), nil), &rowIterator{}
	take := func(kind value.RowKind, row value.Row) error {
		if len(rows.rest) == mostCollected {
			return diag.Unsupported("collect() of more than %d rows", mostCollected)
		}
		converted, err := c.FromValue(value.List(row), rowType)
		if made, ok := converted.(*host.Row); ok {
			made.Kind = kind
		}
		rows.rest = append(rows.rest, converted)
		return err
	}
	err = stored.Run(c.Job, r.sink, func() error {
		_, err := exec.Run(c.Job.Runtime(), pipeline, take)
		return err
	})
	if failure := diag.AsFailure(err); failure != nil {
		// The table's own run reports it, at the right stage.
		return &host.Unknown{Type: typeinfo.Ref{Name: rowIteratorClass}, Failure: failure, Foreign: true, Step: c.Name}, nil
	}
	return rows, nil
}

func declareRowIterator(m *host.Members) {
	m.Method("close()", host.Returning(nil))
	m.Method("hasNext() boolean", on(func(it *rowIterator, _ *host.Call) (host.Value, error) { return len(it.rest) > 0, nil }))
	m.Method("next() Row", on(func(it *rowIterator, _ *host.Call) (host.Value, error) {
		if len(it.rest) == 0 {
			return nil, host.Throw("java.util.NoSuchElementException", "")
		}
		next := it.rest[0]
		it.rest = it.rest[1:]
		return next, nil
	}))
	m.Method("forEachRemaining(Function)", on(func(it *rowIterator, c *host.Call) (host.Value, error) {
		action, err := argument[host.Function](c, 0)
		for ; err == nil && len(it.rest) > 0; it.rest = it.rest[1:] {
			_, err = action.Call(it.rest[0])
		}
		return nil, err
	}))
}
