package explain

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/release"
	"tableplay/core/types"
)

// grouping is an aggregate over an input that has a column for each key and argument.
type grouping struct {
	*printer
	node  *physical.Node
	input *operator
	// wanted holds the value of each of the input's columns.
	wanted calc
	keys   []string
	calls  []physical.Call
	// columns are the aggregate's own, and results gives the node's in terms of them.
	columns []types.Field
	results []*typed.Expr
}

// groupingOf builds the projection that Calcite puts beneath an aggregate. In SQL that holds the keys and then the
// arguments; in the Table API it holds the whole input first, and keys stand in its order. Times are the window's.
func (p *printer) groupingOf(n *physical.Node, op *physical.Aggregation, times ...*typed.Expr) *grouping {
	g := &grouping{printer: p, node: n, calls: op.Calls}
	input, isTable := n.Input(), len(times) > 0 && !n.IsGroupWindow()
	order := lists.Span(0, len(op.Keys))
	if !n.IsClause() {
		g.wanted = whole(input)
		slices.SortStableFunc(order, func(a, b int) int {
			return cmp.Compare(uint(rowexpr.Positions(op.Keys)[a]), uint(rowexpr.Positions(op.Keys)[b]))
		})
	}
	first := 0
	if written := n.Origin.Info().Inputs; !n.IsClause() {
		first = len(written[0].Info().Columns) - len(input.Columns)
	} else if isTable {
		first = len(n.Columns) - len(op.Keys) - len(op.Calls)
	}
	for i, key := range op.Keys {
		at, name := g.wanted.place(key, "$f", first), n.Columns[i].Name
		if isWindow := len(times) > 0; !isGenerated(name) && (!n.IsClause() || !isWindow || key.Kind == typed.Column) && !strings.HasPrefix(name, "_c") && !strings.ContainsAny(name, "('") {
			g.wanted.names[at], g.wanted.renames = name, g.wanted.renames || !n.IsClause() && name != key.Name
		}
	}
	read := slices.Clone(op.Keys)
	if !isTable {
		read = append(read, times...)
	}
	for _, call := range op.Calls {
		if !g.countsRows(call) {
			read = append(read, call.Args...)
		}
		if call.Filter != nil {
			read = append(read, filterOf(call))
		}
	}
	read = append(read, times...)
	places := lists.Map(read, func(e *typed.Expr) int { return g.wanted.place(e, "$f", first) })
	slices.Sort(places)
	places = slices.Compact(places)
	g.wanted.exprs, g.wanted.names = lists.Pick(g.wanted.exprs, places), lists.Pick(g.wanted.names, places)
	if len(times) == 0 && !p.alone {
		g.wanted.materializes = anyTime
	}
	if expand, ok := input.Op.(*physical.Expand); ok && !p.alone {
		g.input = g.expanded(expand, op.Keys, len(times))
	} else {
		g.input = g.giveInput(len(op.Keys) == 0 && len(times) == 0)
	}
	for _, i := range order {
		g.keys = append(g.keys, g.nameOf(op.Keys[i]))
		g.columns = append(g.columns, types.Field{Name: g.nameOf(op.Keys[i]), Type: n.Columns[i].Type})
	}
	for i, column := range n.Columns[len(op.Keys):] {
		if isGenerated(column.Name) && i < len(op.Calls) {
			column.Name = "$f" + strconv.Itoa(len(op.Keys)+i)
		}
		if types.IndexOf(g.columns, column.Name) >= 0 {
			column.Name += "_0"
		}
		g.columns = append(g.columns, column)
	}
	g.results = columnsOf(g.columns)
	for at, i := range order {
		g.results[i] = typed.NewColumn(g.columns, at, n.Range)
	}
	return g
}

// isGenerated tells the names that tableplay's planner makes up from the user's.
func isGenerated(name string) bool { return strings.HasPrefix(name, "$") && name != "$e" }

// giveInput builds the input. Flink drops a projection that reads nothing.
func (g *grouping) giveInput(isGlobal bool) *operator {
	input := g.node.Input()
	if len(g.wanted.exprs) == 0 && isGlobal && !g.alone {
		for physical.Is[*physical.Project](input) {
			input = input.Input()
		}
		if !physical.Is[*physical.Filter](input) {
			return g.give(input, whole(input))
		}
		zero := rowexpr.Integer(0).WithType(types.Of(types.Integer))
		return g.give(input, calc{exprs: []*typed.Expr{zero}, names: []string{"$f0"}})
	}
	return g.give(input, g.wanted)
}

// expanded builds the input of grouping sets. Its column $e has a bit for each key that a row's set lacks, and stands before the window's times.
func (g *grouping) expanded(op *physical.Expand, keys []*typed.Expr, times int) *operator {
	keys, set := keys[:len(keys)-1], g.wanted.place(keys[len(keys)-1], "", 0)
	order := slices.Delete(lists.Span(0, len(g.wanted.exprs)), set, set+1)
	beneath := calc{exprs: lists.Pick(g.wanted.exprs, order), names: lists.Pick(g.wanted.names, order), materializes: g.wanted.materializes}
	rows := lists.Map(op.Rows, func(row []*typed.Expr) []*typed.Expr { return beneath.over(row).exprs })
	for _, row := range rows {
		for i, e := range row {
			if !e.IsNull() {
				beneath.exprs[i] = e
			}
		}
	}
	o := above("Expand", g.give(g.node.Input().Input(), beneath))
	names, last := o.names(), len(order)-times
	o.add("projects", lists.Map(lists.Span(0, len(rows)), func(r int) string {
		texts, absent := slices.Clone(names), 0
		for i, e := range rows[r] {
			if e.IsNull() {
				texts[i] = "null AS " + names[i]
			}
		}
		for _, key := range (calc{exprs: keys}).over(op.Rows[r]).exprs {
			absent *= 2
			if key.IsNull() {
				absent++
			}
		}
		return "{" + joined(slices.Insert(texts, last, strconv.Itoa(absent)+" AS $e")) + "}"
	})...)
	o.columns = slices.Insert(slices.Clone(o.columns), last, types.Field{Name: "$e", Type: rowexpr.BigInt()})
	g.wanted.exprs = lists.Pick(g.wanted.exprs, slices.Insert(order, last, set))
	return o
}

func filterOf(call physical.Call) *typed.Expr {
	if call.Filter.Type.NotNull {
		return call.Filter
	}
	return rowexpr.Test("isTrue", call.Filter)
}

func (g *grouping) nameOf(e *typed.Expr) string {
	return g.input.columns[g.wanted.place(e, "$f", 0)].Name
}

func (g *grouping) countsRows(call physical.Call) bool {
	return call.Func.Kind == aggregate.Count && !call.Distinct &&
		(len(call.Args) == 0 || call.Args[0].Type.NotNull && (g.node.IsClause() || g.Has(release.CountOfNotNullCountsRows)))
}

func functionName(call physical.Call) string {
	if call.Code != nil {
		return call.Code.Name
	}
	return call.Func.SQL[0]
}

func (g *grouping) retracts(call physical.Call) bool {
	if g.quoted {
		return g.node.Input().Updates()
	}
	return call.Retracts && !g.node.IsGroupWindow()
}

func (g *grouping) function(call physical.Call) string {
	if g.retracts(call) {
		return functionName(call) + "_RETRACT"
	}
	return functionName(call)
}

// callText writes a call over the input, with a word before the arguments of a distinct one.
func (g *grouping) callText(call physical.Call, distinct string) string {
	args := "*"
	if !g.countsRows(call) {
		args = joined(lists.Map(call.Args, g.nameOf))
	}
	if call.Distinct {
		args = distinct + " " + args
	}
	text := g.function(call) + "(" + args + ")"
	if call.Filter != nil {
		text += " FILTER " + g.nameOf(filterOf(call))
	}
	return text
}

// single returns the aggregate as one operator, with its calls and then some more columns. Terms come before them.
func (g *grouping) single(name string, terms, more []string) *operator {
	selected := slices.Clone(g.keys)
	for i, call := range g.calls {
		result := g.columns[len(g.keys)+i]
		if call.Code != nil && call.Code.GivesRows {
			result.Name = "(" + joined(types.Names(result.Type.Elem.Fields)) + ")"
		}
		selected = append(selected, g.callText(call, "DISTINCT")+" AS "+result.Name)
	}
	return g.finish(name, exchange(g.input, g.node.Input().Mode, g.keys...), terms, slices.Concat(selected, more))
}

func (g *grouping) finish(name string, input *operator, terms, selected []string) *operator {
	o := above(name, input).addAny("groupBy", g.keys...)
	o.columns, o.terms = g.columns, append(o.terms, terms...)
	return o.add("select", selected...)
}

// accumulators names the state that a call's local phase hands to its global one.
func (g *grouping) accumulators(call physical.Call) []string {
	switch kind := call.Func.Kind; {
	case g.countsRows(call):
		return []string{"count1"}
	case kind == aggregate.Avg, kind == aggregate.Sum && g.retracts(call):
		return []string{"sum", "count"}
	case kind == aggregate.Sum0:
		return []string{"sum"}
	case kind == aggregate.SingleValue:
		return []string{"value", "count"}
	case kind == aggregate.ListAgg && !g.retracts(call):
		return []string{"accDelimiter", "concatAcc"}
	}
	return []string{strings.ToLower(functionName(call))}
}

// twoPhases returns the aggregate as a local and a global operator. Each array holds what the two have besides the calls.
func (g *grouping) twoPhases(name string, terms, more [2][]string) *operator {
	local, global := slices.Clone(g.keys), slices.Clone(g.keys)
	var distincts []string
	count := 0
	for i, call := range g.calls {
		state := lists.Map(g.accumulators(call), func(name string) string {
			count++
			return name + "$" + strconv.Itoa(count-1)
		})
		held, distinct := joined(state), ""
		if len(state) > 1 {
			held = "(" + held + ")"
		}
		merged := held
		if call.Distinct {
			args := joined(lists.Map(call.Args, g.nameOf))
			distincts = distinctOf(append(distincts, args))
			distinct = "distinct$" + strconv.Itoa(slices.Index(distincts, args))
			merged = distinct + " " + held
		}
		local = append(local, g.callText(call, distinct)+" AS "+held)
		global = append(global, g.function(call)+"("+merged+") AS "+g.columns[len(g.keys)+i].Name)
	}
	window, isWindow := g.node.Op.(*physical.WindowAggregate)
	updates, mode := g.node.Input().Updates(), logical.InsertOnly
	if isWindow {
		mode = g.node.Input().Mode
	}
	// To retract, or to tell that a hop is empty, Flink counts the rows.
	if (updates || isWindow && window.Window.Kind == logical.Slide) &&
		!slices.ContainsFunc(g.calls, func(call physical.Call) bool { return g.countsRows(call) && call.Filter == nil }) {
		function, state := map[bool]string{false: "COUNT", true: "COUNT_RETRACT"}[updates], "count1$"+strconv.Itoa(count)
		local = append(local, function+"(*) AS "+state)
		if isWindow {
			more[1] = withNamesShifted(function+"("+state+")", more[1])
		}
	}
	for i, args := range distincts {
		local = append(local, "DISTINCT("+args+") AS distinct$"+strconv.Itoa(i))
	}
	first := g.finish("Local"+name, g.input, terms[0], slices.Concat(local, more[0]))
	first.mode = modeText(mode)
	return g.finish("Global"+name, exchange(first, mode, g.keys...), terms[1], slices.Concat(global, more[1]))
}

// withNamesShifted follows a slip in Flink's plans, where a hidden count takes the name of the column after it, and so on to the last.
func withNamesShifted(first string, selected []string) []string {
	return lists.Map(selected, func(item string) string {
		text, name, _ := strings.Cut(item, " AS ")
		item, first = first+" AS "+name, text
		return item
	})
}

// tableAggregate is one operator in Flink, where tableplay unnests the rows that an aggregate gives.
func (p *printer) tableAggregate(n *physical.Node, op *physical.Unnest) (*operator, []*typed.Expr) {
	o, columns := p.operatorOf(n.Input())
	at, fields := len(n.Input().Keys()), op.Collection.Type.Elem.Fields
	o.columns = slices.Concat(o.columns[:at], fields, o.columns[at+1:])
	for i := at + 1; i < len(columns); i++ {
		columns[i] = rowexpr.Shifted(columns[i], len(fields)-1)
	}
	return o, append(columns, columnsOf(o.columns)[at:at+len(fields)]...)
}

func (p *printer) groupAggregate(n *physical.Node, op *physical.GroupAggregate) (*operator, []*typed.Expr) {
	g := p.groupingOf(n, &op.Aggregation)
	switch {
	case op.GivesRows():
		return g.single("GroupTableAggregate", nil, nil), g.results
	case n.Batch != nil && n.Batch.TwoPhases && !p.quoted:
		return g.twoPhases("GroupAggregate", [2][]string{}, [2][]string{}), g.results
	}
	return g.single("GroupAggregate", nil, nil), g.results
}
