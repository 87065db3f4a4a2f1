package explain

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// calc is what a consumer wants of a node: some values of the rows that meet some conditions.
type calc struct {
	exprs []*typed.Expr
	names []string
	where []*typed.Expr
	// materializes is the kind of time attribute that the consumer takes as a plain timestamp, or anyTime.
	materializes types.Attribute
	// renames says that the names must hold even if nothing else changes, as those that the Table API gives to a source do.
	renames bool
	// watermark and limit are on their way to a source that takes them over.
	watermark *typed.Expr
	limit     int64
}

// largestCalc bounds the merging of projections, each of which may double the text.
const largestCalc = 2000

const anyTime = types.Rowtime + types.Proctime

func columnsOf(columns []types.Field) []*typed.Expr {
	return lists.Map(lists.Span(0, len(columns)), func(i int) *typed.Expr { return typed.NewColumn(columns, i, source.Range{}) })
}

func whole(n *physical.Node) calc {
	return calc{exprs: columnsOf(n.Columns), names: types.Names(n.Columns)}
}

// picking wants some of n's columns.
func picking(n *physical.Node, columns []int) calc {
	return calc{exprs: lists.Map(columns, n.Column), names: types.Names(lists.Pick(n.Columns, columns))}
}

// place returns the position of a value among those wanted, to which it adds a new one. A column keeps its name, and any
// other value is named by a prefix and its position from first.
func (c *calc) place(e *typed.Expr, prefix string, first int) int {
	if i := slices.IndexFunc(c.exprs, func(other *typed.Expr) bool { return typed.Same(e, other) }); i >= 0 {
		return i
	}
	name := e.Name
	if e.Kind != typed.Column {
		name = prefix + strconv.Itoa(first+len(c.exprs))
	}
	// The cast of a column is named after it.
	if e.IsCall("cast") && e.Args[0].Kind == typed.Column && prefix == "$f" {
		name = e.Args[0].Name
	}
	for suffix, stem := 0, name; slices.Contains(c.names, name); suffix++ {
		name = stem + strconv.Itoa(suffix)
	}
	c.exprs, c.names = append(c.exprs, e), append(c.names, name)
	return len(c.exprs) - 1
}

// replaced returns c with another value in the place of each column.
func (c calc) replaced(replace func(column *typed.Expr) *typed.Expr) calc {
	through := func(e *typed.Expr) *typed.Expr { return e.ReplaceColumns(replace) }
	c.exprs, c.where = lists.Map(c.exprs, through), lists.Map(c.where, through)
	if c.watermark != nil {
		c.watermark = through(c.watermark)
	}
	return c
}

// over returns c in terms of the row that its columns are computed from.
func (c calc) over(columns []*typed.Expr) calc {
	return c.replaced(func(column *typed.Expr) *typed.Expr { return columns[column.Index] })
}

// within returns c over a row that holds only some of the columns.
func (c calc) within(kept []int) calc {
	return c.replaced(func(column *typed.Expr) *typed.Expr { return rowexpr.Moved(column, slices.Index(kept, column.Index)) })
}

// reads returns the columns that c needs: in the order of their mention, or, where Flink has merged a filter in, their own.
func (c calc) reads(others ...*typed.Expr) []int {
	columns := mentioned(slices.Concat(c.exprs, c.where, others))
	if len(c.where) > 0 {
		slices.Sort(columns)
	}
	return columns
}

func mentioned(exprs []*typed.Expr) (columns []int) {
	seen := map[int]bool{}
	for _, e := range exprs {
		if e != nil {
			e.Any(func(e *typed.Expr) bool {
				if e.Kind == typed.Column && !seen[e.Index] {
					columns, seen[e.Index] = append(columns, e.Index), true
				}
				return false
			})
		}
	}
	return columns
}

// give returns the operators that compute c from n's rows.
func (p *printer) give(n *physical.Node, c calc) *operator {
	if p.alone {
		return &operator{columns: c.columns()}
	}
	switch op := n.Op.(type) {
	case *physical.Project:
		merged := c.over(op.Exprs)
		merged.renames = c.renames || !n.IsClause() && !n.Added
		if slices.ContainsFunc(slices.Concat(merged.exprs, merged.where), func(e *typed.Expr) bool { return e.IsLargerThan(largestCalc) }) {
			return p.calc(p.give(n.Input(), calc{exprs: op.Exprs, names: types.Names(n.Columns)}), c)
		}
		return p.give(n.Input(), merged)
	case *physical.Filter:
		c.where, c.limit = slices.Concat(rowexpr.Conjuncts(op.Condition), c.where), 0
		return p.give(n.Input(), c)
	case *physical.Scan:
		return p.scan(n, op.Source, c)
	case *physical.WatermarkAssigner:
		return p.watermarks(n, op, c)
	case *physical.DropUpdateBefore:
		return p.dropBefore(n, c)
	case *physical.Values:
		return p.values(n, op, c)
	}
	outer := p.batchClock
	if physical.Is[*physical.WindowAggregate](n) && n.IsGroupWindow() {
		p.batchClock = ""
	} else if n.Clock == types.Rowtime && outer != "" {
		p.batchClock = "RowTime"
	}
	p.wanted = c
	losesNames := p.losesNames(n)
	o, columns := p.operatorOf(n)
	p.batchClock = outer
	if columns == nil {
		columns = columnsOf(n.Columns)
	}
	c = c.over(columns)
	if losesNames && !slices.Contains(rowexpr.Positions(c.exprs), -1) {
		c.names = lists.Map(lists.Span(0, len(c.exprs)), func(i int) string { return lostName(o, c.exprs[i], i) })
	}
	return p.calc(o, c)
}

// lostName is what Calcite calls a column of a select list with OVER, once it has cut that list in parts.
func lostName(window *operator, e *typed.Expr, position int) string {
	if e.Kind == typed.Column && (window.name != "OverAggregate" || e.Index < len(window.inputs[0].columns)) {
		return window.columns[e.Index].Name
	}
	return "$" + strconv.Itoa(position)
}

func (c calc) columns() []types.Field {
	columns := make([]types.Field, len(c.exprs))
	for i, e := range c.exprs {
		columns[i] = types.Field{Name: c.names[i], Type: e.Type}
	}
	return columns
}

// calc puts a Calc on an operator, unless it would only rename the columns.
func (p *printer) calc(input *operator, c calc) *operator {
	c.exprs = lists.Map(c.exprs, func(e *typed.Expr) *typed.Expr {
		if e.Type.Attribute&c.materializes != 0 {
			return materialized(e)
		}
		return withPlainTimes(e)
	})
	c.where = lists.Map(c.where, withPlainTimes)
	if len(c.where) == 0 && rowexpr.IsIdentity(c.exprs, len(input.columns)) &&
		(!c.renames || !input.isSource || slices.Equal(c.names, input.names())) {
		return input
	}
	return p.calcOver(input, c)
}

func (p *printer) calcOver(input *operator, c calc) *operator {
	o := above("Calc", input)
	o.columns = c.columns()
	selected := p.texts(c.exprs, input.names())
	for i, text := range selected {
		selected[i] = named(text, c.names[i])
	}
	o.add("select", selected...)
	if len(c.where) > 0 {
		o.add("where", p.condition(c.where, input.names()))
	}
	return o
}

func named(text, name string) string {
	if text == name {
		return text
	}
	return text + " AS " + name
}

// materialized turns a time attribute into a plain timestamp.
func materialized(e *typed.Expr) *typed.Expr {
	name := "cast"
	if e.Type.Attribute == types.Proctime {
		name = "PROCTIME_MATERIALIZE"
	}
	return rowexpr.Call(name, e.Type.WithAttribute(types.Regular), e)
}

// withPlainTimes materializes each time attribute that a function is applied to.
func withPlainTimes(e *typed.Expr) *typed.Expr {
	if e.Kind != typed.Call || e.IsCall("Reinterpret") || e.IsCall("PROCTIME_MATERIALIZE") || e.IsCall("cast") && e.Type.Attribute != types.Regular ||
		e.IsCall("cast") && e.Args[0].Type.Attribute == types.Rowtime && e.Type.Root == e.Args[0].Type.Root {
		return e
	}
	return e.WithArgs(lists.Map(e.Args, func(arg *typed.Expr) *typed.Expr {
		if arg.Type.Attribute != types.Regular && (arg.Kind == typed.Column || arg.IsCall("Reinterpret") || arg.IsCall("processingTime")) {
			return materialized(arg)
		}
		return withPlainTimes(arg)
	})...)
}

// exchange shuffles an operator's rows by some of its columns, or gathers them if there are none. A limit's are gathered already.
func exchange(input *operator, mode logical.ChangelogMode, keys ...string) *operator {
	if len(keys) == 0 && strings.HasSuffix(input.name, "Limit") {
		return input
	}
	o := above("Exchange", input)
	o.mode = modeText(mode)
	if len(keys) == 0 {
		return o.add("distribution", "single")
	}
	return o.add("distribution", "hash["+joined(keys)+"]")
}

func numbers(items []int, separator string) (text string) {
	for i, item := range items {
		if i > 0 {
			text += separator
		}
		text += strconv.Itoa(item)
	}
	return text
}
