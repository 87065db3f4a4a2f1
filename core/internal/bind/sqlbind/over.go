package sqlbind

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// overWindow is a bound OVER window. Its keys are the last arguments of the placeholder: partition, then order.
type overWindow struct {
	partitionKeys        int
	order                []logical.SortKey
	rows                 bool
	preceding, following int64
	fromCurrentRow       bool
	offsets              [2]*typed.Expr
}

// specOf returns a window with what it inherits from the named windows that it builds on.
func (b *exprBinder) specOf(over *sql.Over) (sql.WindowSpec, error) {
	spec := sql.WindowSpec{Base: over.Name}
	if over.Spec != nil {
		spec = *over.Spec
	}
	for windows := b.windows; spec.Base != nil; {
		i := slices.IndexFunc(windows, func(w *sql.NamedWindow) bool { return w.Name.Text == spec.Base.Text })
		if i < 0 {
			names := mapEach(b.windows, func(w *sql.NamedWindow) string { return w.Name.Text })
			f := b.invalid(spec.Base.Range, "Window '%s' not found", spec.Base.Text).Explain("sql-over.unknown", "window", spec.Base.Text)
			return spec, b.suggest(f, spec.Base.Range, diag.Nearest(spec.Base.Text, names))
		}
		base := *windows[i].Spec
		windows = slices.Delete(slices.Clone(windows), i, i+1)
		base.PartitionBy, base.OrderBy = slices.Concat(base.PartitionBy, spec.PartitionBy), slices.Concat(base.OrderBy, spec.OrderBy)
		if spec.Frame != nil { // Flink ignores the frame of a window that refines another (case over-refines-window)
			b.Note(diag.Warn(b.locate(spec.Frame.Range()), "sql-frame-ignored", "window", spec.Base.Text))
		}
		spec = base
	}
	return spec, nil
}

func (b *exprBinder) overCall(e *sql.Expr, f *aggregate.Function) (*typed.Expr, error) {
	if e.Filter != nil {
		return nil, b.invalid(source.Range{Start: e.Range.Start, End: b.signBefore(")", e.Over.Range().Start).End},
			"OVER must be applied to aggregate function").Explain("sql-over.filter", "function", e.Op)
	}
	spec, err := b.specOf(e.Over)
	if err != nil {
		return nil, err
	}
	keys, err := b.values(spec.PartitionBy)
	if err != nil {
		return nil, err
	}
	window := &overWindow{partitionKeys: len(keys), rows: f.Kind == aggregate.RowNumber, preceding: logical.Unbounded}
	for _, item := range spec.OrderBy {
		key, err := b.value(item.Expr)
		if err != nil {
			return nil, err
		}
		keys, window.order = append(keys, key), append(window.order, sortKey(item))
	}
	if err := b.bindFrame(window, spec, f, keys[window.partitionKeys:]); err != nil {
		return nil, err
	}
	call, err := b.typeAggregate(e, f, alwaysHasRows(spec.Frame))
	if err != nil {
		return nil, err
	}
	switch {
	case f.Kind == aggregate.Ntile && call.Args[0].Kind != typed.Literal:
		return nil, b.invalid(callRange(e), "Argument to function 'NTILE' must be a literal").Explain("batch-over.buckets")
	case f.Kind == aggregate.Ntile && call.Args[0].Value.Int() < 0:
		return nil, b.invalid(callRange(e), "Argument to function 'NTILE' must be a positive integer literal").Explain("batch-over.buckets")
	case (f.Kind == aggregate.Lag || f.Kind == aggregate.Lead) && len(call.Args) == 3 && b.Has(release.StreamingLag):
		call.Type = call.Type.WithNotNull(call.Args[2].Type.NotNull)
	}
	placeholder := b.deferCall(overMark, fmt.Sprint(*window), call, e.Range, keys...)
	meaningOf[*deferredCall](b.binder, placeholder).over = window
	return placeholder, nil
}

// alwaysHasRows reports whether Calcite sees that a frame holds the current row, which it does only if neither end has a distance.
func alwaysHasRows(frame *sql.Frame) bool {
	hasDistance := func(end *sql.Bound) bool { return end != nil && end.Offset != nil }
	return frame == nil || !hasDistance(frame.Only) && !hasDistance(frame.Lower) && !hasDistance(frame.Upper)
}

// sortKey returns the direction of a key. Flink takes NULL for the lowest value.
func sortKey(item *sql.OrderItem) logical.SortKey {
	descending := item.Direction == "DESC"
	return logical.SortKey{Descending: descending, NullsFirst: item.Nulls == "FIRST" || item.Nulls == "" && !descending}
}

func (b *exprBinder) bindFrame(window *overWindow, spec sql.WindowSpec, f *aggregate.Function, order []*typed.Expr) (err error) {
	if len(order) == 0 && f.NeedsOver && f.Kind != aggregate.RowNumber && f.Kind != aggregate.Ntile {
		return b.invalid(spec.Range(), "RANK or DENSE_RANK functions require ORDER BY clause in window specification").
			Explain("sql-over.order", "function", f.SQL[0])
	}
	frame := spec.Frame
	if frame == nil {
		if len(order) == 0 && !window.rows {
			window.following = logical.Unbounded
		}
		return nil
	}
	word := source.Range{Start: frame.Range().Start, End: frame.Range().Start + len(frame.Unit)}
	if f.NeedsOver && f.Kind != aggregate.Ntile {
		return b.invalid(word, "ROW/RANGE not allowed with RANK, DENSE_RANK or ROW_NUMBER functions").
			Explain("sql-over.frame", "function", f.SQL[0])
	}
	window.rows = frame.Unit == "ROWS"
	lower, upper := frame.Lower, frame.Upper
	if frame.Only != nil {
		lower, upper = frame.Only, &sql.Bound{Current: true}
	}
	window.fromCurrentRow = lower.Current
	if !window.rows && len(order) == 0 {
		return b.invalid(spec.Range(), "Window specification must contain an ORDER BY clause").Explain("sql-over.order", "function", "RANGE")
	}
	if !window.rows && len(order) > 1 && (lower.Offset != nil || upper.Offset != nil) {
		return b.invalid(word, "RANGE clause cannot be used with compound ORDER BY clause").Explain("sql-over.compound")
	}
	if window.preceding, err = b.bound(window, lower, "PRECEDING", frame, order); err != nil {
		return err
	}
	if window.following, err = b.bound(window, upper, "FOLLOWING", frame, order); err != nil {
		return err
	}
	from, to := sideOf(lower), sideOf(upper)
	switch {
	case frame.Only != nil && from == "FOLLOWING":
		window.preceding, window.following = 0, max(1, -window.preceding)
		window.offsets = [2]*typed.Expr{nil, window.offsets[0]}
	case from != to && (from == "FOLLOWING" || to == "PRECEDING"):
		return b.invalid(upper.Range(), "Upper frame boundary cannot be %s when lower boundary is %s", to, from).
			Explain("sql-over.backwards", "from", from, "to", to)
	case window.preceding < 0 && window.following == 0 && !b.InBatch():
		return b.unsupported(frame.Range(), "a frame that starts after the current row")
	}
	return nil
}

func sideOf(end *sql.Bound) sql.Words {
	if end.Current {
		return "CURRENT ROW"
	}
	return end.Direction
}

// bound returns how far an end of a frame lies from the current row, in the given direction.
func (b *exprBinder) bound(window *overWindow, end *sql.Bound, direction sql.Words, frame *sql.Frame, order []*typed.Expr) (int64, error) {
	switch {
	case end.Current:
		return 0, nil
	case end.Unbounded && end.Direction == direction:
		return logical.Unbounded, nil
	case end.Unbounded:
		which := map[sql.Words]string{"PRECEDING": "lower", "FOLLOWING": "upper"}[direction]
		return 0, b.invalid(end.Range(), "UNBOUNDED %s cannot be specified for the %s frame boundary", end.Direction, which).
			Explain("sql-over.bounds")
	}
	offset, err := b.value(end.Offset)
	if err != nil {
		return 0, err
	}
	isWhole := offset.Type.Is(types.Integers | 1<<types.IntervalDayTime)
	onTimestamp := len(order) == 1 && order[0].Type.Is(types.Timestamps)
	inBatchAlone := offset.Type.Root == types.Decimal || offset.Type.Root == types.IntervalYearMonth && onTimestamp
	if offset.Kind != typed.Literal || !isWhole && (!inBatchAlone || !b.InBatch()) {
		return 0, b.unsupported(end.Range(), "a frame bounded by %s", b.code(end.Offset.Outer))
	}
	if frame.Unit == "RANGE" && len(order) == 1 && !order[0].Type.Is(types.Numbers|types.Datetimes) {
		word := source.Range{Start: frame.Range().Start, End: frame.Range().Start + len(frame.Unit)}
		f := b.invalid(end.Offset.Range, "Data type of ORDER BY prohibits use of RANGE clause").
			Explain("sql-over.range", "bound", b.code(end.Offset.Outer), "type", order[0].Type)
		return 0, b.replace(f, word, "ROWS")
	}
	if frame.Unit == "RANGE" && len(order) == 1 && order[0].Type.Is(types.Datetimes) != offset.Type.Is(types.Intervals) {
		f := b.invalid(end.Offset.Range, "Data Type mismatch between ORDER BY and RANGE clause").
			Explain("sql-over.range", "bound", b.code(end.Offset.Outer), "type", order[0].Type)
		return 0, b.replace(f, source.Range{Start: frame.Range().Start, End: frame.Range().Start + len(frame.Unit)}, "ROWS")
	}
	if frame.Unit == "ROWS" && (offset.Type.Is(types.Integers) && offset.Value.Int() < 0 || offset.Type.Root == types.Decimal) {
		return 0, b.invalid(end.Offset.Range, "ROWS value must be a non-negative integral constant").Explain("sql-over.negative")
	}
	distance := offset.Value.Int()
	if !isWhole {
		distance = 1
		window.offsets[map[sql.Words]int{"FOLLOWING": 1}[direction]] = offset
	}
	if end.Direction != direction {
		return -distance, nil
	}
	return distance, nil
}

// computeOver adds a column to the row for each OVER call in exprs, and returns exprs reading those columns.
// A ranking may have a window of its own, unless the query is the top one, over which no filter can make it a Top-N.
func (b *binder) computeOver(node logical.Node, exprs []*typed.Expr, top bool) (logical.Node, []*typed.Expr) {
	calls := collect(exprs, overMark)
	var previous *logical.Over
	all := slices.Clone(calls)
	for len(calls) > 0 {
		var together []*typed.Expr
		first := calls[0]
		calls = slices.DeleteFunc(calls, func(call *typed.Expr) bool {
			shares := b.sameWindow(first, call)
			if shares {
				together = append(together, call)
			}
			return shares
		})
		over := b.overNode(node, together)
		if previous != nil && (!ranks(previous) && !ranks(over) || top) {
			over.Flaw = &logical.Flaw{Kind: logical.SecondOverWindow, Range: over.Range}
		}
		over.Resorts = slices.ContainsFunc(all, func(other *typed.Expr) bool { return b.mayPrecede(other, first) })
		node, previous = over, over
		start := len(over.Columns) - len(together)
		exprs = rewriteAll(exprs, func(e *typed.Expr) *typed.Expr {
			if i := indexOf(together, e); i >= 0 {
				return typed.NewColumn(over.Columns, start+i, e.Range)
			}
			return nil
		})
	}
	return node, exprs
}

func ranks(over *logical.Over) bool {
	return slices.ContainsFunc(over.Calls, func(call logical.AggregateCall) bool {
		return call.Name == "ROW_NUMBER" || strings.HasSuffix(call.Name, "RANK")
	})
}

func (b *binder) sameWindow(x, y *typed.Expr) bool {
	window := func(e *typed.Expr) string { return fmt.Sprint(*meaningOf[*deferredCall](b, e).over) }
	return window(x) == window(y) && b.sortAlike(x, y)
}

// mayPrecede reports whether a batch job may compute one OVER call in an earlier operator than another. Flink orders windows by the
// columns of their partition and then of their order. Computed keys come last, and a range with a distance leaves the order open.
func (b *binder) mayPrecede(x, y *typed.Expr) bool {
	if b.sortAlike(x, y) {
		return false
	}
	place := func(call *typed.Expr) (columns []int) {
		_, keys := b.callOf(call)
		window := meaningOf[*deferredCall](b, call).over
		for _, key := range keys {
			columns = append(columns, map[bool]int{true: key.Index, false: math.MaxInt32}[key.Kind == typed.Column])
		}
		slices.Sort(columns[:window.partitionKeys])
		columns = append(slices.Insert(columns, window.partitionKeys, -1), -1)
		for _, key := range window.order {
			columns = append(columns, map[bool]int{true: 1}[key.Descending])
		}
		return columns
	}
	w := meaningOf[*deferredCall](b, x).over
	hasDistance := func(reach int64) bool { return reach != 0 && reach != logical.Unbounded }
	return slices.Compare(place(x), place(y)) <= 0 || !w.rows && (hasDistance(w.preceding) || hasDistance(w.following))
}

// sortAlike reports whether two OVER calls have the same partition and order, whatever their frames.
func (b *binder) sortAlike(x, y *typed.Expr) bool {
	_, xKeys := b.callOf(x)
	_, yKeys := b.callOf(y)
	return slices.Equal(meaningOf[*deferredCall](b, x).over.order, meaningOf[*deferredCall](b, y).over.order) && slices.EqualFunc(xKeys, yKeys, same)
}

func (b *binder) overNode(input logical.Node, placeholders []*typed.Expr) *logical.Over {
	at := placeholders[0].Range
	window := meaningOf[*deferredCall](b, placeholders[0]).over
	_, keys := b.callOf(placeholders[0])
	input, positions := b.withColumns(input, "OVER", at, keys...)
	over := &logical.Over{
		Partition: positions[:window.partitionKeys], Order: slices.Clone(window.order),
		Rows: window.rows, Preceding: window.preceding, Following: window.following, FromCurrentRow: window.fromCurrentRow, Offsets: window.offsets,
	}
	for i := range over.Order {
		over.Order[i].Column = positions[window.partitionKeys+i]
	}
	columns := slices.Clone(columnsOf(input))
	for i, placeholder := range placeholders {
		call, _ := b.callOf(placeholder)
		over.Calls = append(over.Calls, call)
		columns = append(columns, types.Field{Name: fmt.Sprintf("w0$o%d", i), Type: call.Type})
	}
	over.Base = b.base("OVER", at, columns, input)
	return over
}
