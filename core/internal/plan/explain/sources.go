package explain

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/internal/session/option"
	"tableplay/core/release"
	"tableplay/core/types"
)

// scanBeneath returns the source that only projections and the dropping of -U part from n, or nil.
func scanBeneath(n *physical.Node) *logical.Scan {
	for physical.Is[*physical.Project](n) || physical.Is[*physical.DropUpdateBefore](n) {
		n = n.Input()
	}
	if scan, ok := n.Op.(*physical.Scan); ok {
		return scan.Source
	}
	return nil
}

// scan hands a source what it can do of c.
func (p *printer) scan(n *physical.Node, table *logical.Scan, c calc) *operator {
	var pushed []string
	if len(c.where) > 0 && table.TakesOver("Filter") {
		var filter string
		filter, c.where = p.pushedFilter(table, c.where)
		pushed = append(pushed, term("filter", filter))
	}
	kept := slices.DeleteFunc(lists.Span(0, len(n.Columns)), func(i int) bool { return slices.Contains(table.Metadata, n.Columns[i].Name) })
	var keys []string
	var metadata []int
	read := c.reads(c.watermark)
	projects := table.TakesOver("Projection") && len(read) < len(n.Columns) && len(read) > 0
	for _, key := range table.MetadataKeys {
		if i := types.IndexOf(n.Columns, key.Column); !projects || slices.Contains(read, i) {
			keys, metadata = append(keys, key.Key), append(metadata, i)
		}
	}
	if projects {
		kept = slices.DeleteFunc(read, func(i int) bool { return slices.Contains(metadata, i) })
		pushed = append(pushed, term("project", types.Names(lists.Pick(n.Columns, kept))...))
	}
	if table.OfDataStream && len(table.Metadata) > 0 {
		keys, metadata = []string{"rowtime"}, []int{types.IndexOf(n.Columns, table.Metadata[0])}
	}
	if len(keys) > 0 || projects && slices.Contains(table.Abilities, "SupportsReadingMetadata") {
		pushed = append(pushed, term("metadata", keys...))
	}
	for _, column := range read {
		if !slices.Contains(kept, column) && !slices.Contains(metadata, column) {
			metadata = append(metadata, column)
		}
	}
	kept = append(kept, metadata...)
	c = c.replaced(func(column *typed.Expr) *typed.Expr {
		if slices.Contains(metadata, column.Index) && (!column.Type.NotNull || table.OfDataStream) {
			return rowexpr.Call("cast", cmp.Or(c.rowtimeType(column), column.Type), column)
		}
		return column
	})
	if c.watermark != nil {
		pushed = append(pushed, term("watermark", p.text(c.watermark, types.Names(n.Columns))))
		if table.EmitStrategy != "" {
			pushed = append(pushed, term("watermarkEmitStrategy", table.EmitStrategy))
		}
	}
	if c.limit > 0 && len(c.where) == 0 && table.TakesOver("Limit") {
		pushed = append(pushed, term("limit", strconv.FormatInt(c.limit, 10)))
	}
	o := p.source(n, table, kept, pushed)
	if c.limit >= 0 {
		o = p.batched(o, c.watermark != nil || table.Watermarked)
	}
	return p.calc(o, c.within(kept))
}

// rowtimeType returns the type of a column that a pushed watermark makes the rowtime, or nil.
func (c calc) rowtimeType(column *typed.Expr) *types.Type {
	if c.watermark == nil || !c.watermark.IsCall("SOURCE_WATERMARK") && !rowexpr.Uses(c.watermark, column.Index, column.Index+1) || !column.Type.Is(types.Timestamps) {
		return nil
	}
	return column.Type.WithAttribute(types.Rowtime)
}

// pushedFilter returns the conditions that a source is told of, and those that a Calc must still test. A database
// takes plain comparisons over, and files are only told of them.
func (p *printer) pushedFilter(table *logical.Scan, where []*typed.Expr) (filter string, remaining []*typed.Expr) {
	queries := slices.Contains(table.Abilities, "LookupTableSource")
	for _, e := range where {
		accepted := !queries || !e.Any(func(e *typed.Expr) bool {
			_, compares := rowexpr.ComparisonOf(e)
			return e.Kind == typed.Call && !compares && !slices.Contains([]string{"notEquals", "and", "or", "like", "isNull", "isNotNull", "in"}, e.Name)
		})
		if !accepted || !queries {
			remaining = append(remaining, e)
		}
		if text := p.text(e, types.Names(table.Columns)); accepted && filter == "" {
			filter = text
		} else if accepted {
			filter = "and(" + filter + ", " + text + ")"
		}
	}
	return filter, remaining
}

func (p *printer) source(n *physical.Node, table *logical.Scan, kept []int, pushed []string) *operator {
	o := &operator{name: "TableSourceScan", columns: lists.Pick(n.Columns, kept), mode: modeText(n.Mode), isSource: true}
	if table.HasUpserts() && !table.OfDataStream {
		o.mode = strings.TrimPrefix(o.mode, "I,")
	} else if table.DeletesByKey(p.Release) {
		o.mode = "I,UA,PD"
	}
	name := cmp.Or(table.Registered, table.Identifier, "Unregistered_DataStream_1")
	if table.Identifier == "" {
		o.name = "DataStreamScan"
	}
	o.add("table", "["+joined(slices.Concat(strings.SplitN(name, ".", 3), pushed))+"]").add("fields", o.names()...)
	if table.HintedOptions != "" {
		o.add("hints", "[[OPTIONS options:{"+table.HintedOptions+"}]]")
	}
	return o
}

// batched adds the operator that cuts mini-batches to a source or a watermark assigner.
func (p *printer) batched(input *operator, hasWatermarks bool) *operator {
	if p.batchLatency == 0 || p.batchClock == "" {
		return input
	}
	clock := p.batchClock
	if !hasWatermarks {
		clock = "ProcTime"
	}
	return above("MiniBatchAssigner", input).add("interval", strconv.FormatInt(p.batchLatency, 10)+"ms").add("mode", clock)
}

// beneathAssigner is the limit of a calc whose source leaves the mini-batches to a watermark assigner.
const beneathAssigner = -1

func (p *printer) watermarks(n *physical.Node, op *physical.WatermarkAssigner, c calc) *operator {
	input, table := n.Input(), scanBeneath(n.Input())
	declared := n.Origin.Info().Inputs
	_, computes := declared[0].(*logical.Project)
	computes = computes || table != nil && len(table.Metadata) > 0
	if table.TakesOver("Watermark") || table != nil && op.Strategy == nil {
		c = c.replaced(func(column *typed.Expr) *typed.Expr {
			if column.Index == op.Time.Index && computes {
				return rowexpr.Call("Reinterpret", column.Type, column.WithType(input.Columns[column.Index].Type))
			}
			return column
		})
		c.watermark = cmp.Or(op.Strategy, typed.NewCall("SOURCE_WATERMARK", op.Time.Type, op.Time.Range))
		return p.give(input, c)
	}
	kept := lists.Span(0, len(n.Columns))
	if read := c.reads(op.Time, op.Strategy); (computes || table.TakesOver("Projection")) && len(read) < len(declared[0].Info().Columns) {
		kept = read
	}
	beneath := picking(input, kept)
	beneath.limit = beneathAssigner
	own := calc{exprs: []*typed.Expr{op.Time, cmp.Or(op.Strategy, op.Time)}}.within(kept).exprs
	return p.calc(p.batched(p.assigner(n, op, p.give(input, beneath), own[0], own[1]), true), c.within(kept))
}

func (p *printer) assigner(n *physical.Node, op *physical.WatermarkAssigner, input *operator, time, strategy *typed.Expr) *operator {
	o := above("WatermarkAssigner", input).add("rowtime", p.text(time, input.names()))
	if op.Strategy == nil {
		return o.add("watermark", "SOURCE_WATERMARK()")
	}
	o.columns = slices.Clone(o.columns)
	o.columns[time.Index].Type = n.Columns[op.Time.Index].Type
	return o.add("watermark", p.text(strategy, input.names()))
}

func (p *printer) dropBefore(n *physical.Node, c calc) *operator {
	kept := lists.Span(0, len(n.Columns))
	if table := scanBeneath(n); table.TakesOver("Projection") {
		kept = c.reads(c.watermark)
	}
	beneath := picking(n.Input(), kept)
	beneath.watermark, beneath.limit = c.watermark, c.limit
	o := above("DropUpdateBefore", p.give(n.Input(), beneath))
	o.mode = modeText(n.Mode)
	return p.calc(o, c.within(kept))
}

// values gives constant rows. Flink holds rows of literals in one Values, and computes each other row from a row of its own.
func (p *printer) values(n *physical.Node, op *physical.Values, c calc) *operator {
	written, isWritten := n.Origin.(*logical.Values)
	if len(op.Rows) == 0 || !isWritten || len(written.Rows) != len(op.Rows) {
		return p.tuples(c.columns(), nil)
	}
	zero := &operator{name: "Values", mode: "I", columns: []types.Field{{Name: "ZERO", Type: types.Of(types.Integer)}}}
	zero.add("type", rowType(zero.columns)).add("tuples", "[{ 0 }]")
	if written.Label == "SELECT" {
		return p.calcOver(zero, c)
	}
	literals := slices.IndexFunc(written.Rows, func(row []*typed.Expr) bool { return logical.Computes(row, n.IsClause()) })
	switch {
	case literals < 0:
		return p.calc(p.tuples(n.Columns, op.Rows), c)
	case len(op.Rows) == 1:
		return p.calcOver(zero, c.over(whole(n).over(op.Rows[0]).castingConstants(n.Columns).exprs))
	case n.IsClause():
		literals = 0
	}
	parts := lists.Map(op.Rows[literals:], func(row []*typed.Expr) *operator {
		return p.calcOver(zero, whole(n).over(row).castingConstants(n.Columns))
	})
	if literals > 0 {
		parts = slices.Insert(parts, 0, p.tuples(n.Columns, op.Rows[:literals]))
	}
	return p.calc(union(parts, "I"), c)
}

// castingConstants gives each constant that fills a nullable column the cast by which Calcite says so.
func (c calc) castingConstants(columns []types.Field) calc {
	for i, e := range c.exprs {
		if t := columns[i].Type; e.Kind == typed.Literal && !e.IsNull() && !t.NotNull {
			c.exprs[i] = rowexpr.Call("cast", t, e)
		}
	}
	return c
}

func (p *printer) tuples(columns []types.Field, rows [][]*typed.Expr) *operator {
	tuples := lists.Map(rows, func(row []*typed.Expr) string { return "{ " + joined(lists.Map(row, p.constant)) + " }" })
	o := &operator{name: "Values", columns: columns, mode: "I"}
	return o.add("type", rowType(columns)).add("tuples", "["+joined(tuples)+"]")
}

func union(inputs []*operator, mode string) *operator {
	o := &operator{name: "Union", inputs: inputs, columns: inputs[0].columns, mode: mode}
	return o.add("all", "true").add("union", o.names()...)
}

// forcesRepair covers a sink that is told to materialize inserts, for which tableplay needs no operator.
func (p *printer) forcesRepair(sink *logical.Sink) bool {
	return len(sink.PrimaryKey) > 0 && p.Has(release.UpsertMaterialization) && p.Is(option.UpsertMaterialize, "FORCE")
}
