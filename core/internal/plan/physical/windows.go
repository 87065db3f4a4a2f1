package physical

import (
	"slices"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// lowerWindow takes a window's clock from the schema that the user saw. So a window still works on a rowtime that a
// join or an aggregate has since materialised, as in Flink.
func (p *planner) lowerWindow(n *Node, window logical.Window) {
	n.Window, n.Time = window, n.input().column(window.Time)
	n.Time.Type = n.origin.Info().Inputs[0].Info().Columns[window.Time].Type
	n.Clock, n.Zoned = n.Time.Type.Attribute, n.Time.Type.Root == types.TimestampLTZ
	switch name := calciteName(n.Time.Type.WithNotNull(false)); {
	case n.Clock != types.Regular:
	case n.Op == WindowTable:
		p.fail(p.needsTime(ruleFailure("StreamPhysicalWindowTableFunctionRule", "FlinkLogicalTableFunctionScan").CausedBy(
			diag.ValidationException, "The window function requires the timecol is a time attribute type, but is %s.", name), n, n.Time))
	default:
		p.refuseTimelessWindow(n)
	}
}

func (p *planner) refuseTimelessWindow(n *Node) {
	failure := diag.Table("Window aggregate can only be defined over a time attribute column, but %s encountered.", calciteName(n.Time.Type))
	p.fail(p.needsTime(failure, n, n.Time))
}

// ruleFailure is Calcite's wrapper round an exception in a rule. Its own message goes on to dump the planner's state.
func ruleFailure(rule, operator string) *diag.Failure {
	return diag.Reject("java.lang.RuntimeException", "Error while applying rule %s(in:LOGICAL,out:STREAM_PHYSICAL), args [%s]",
		rule, operator)
}

// windowColumns says which columns of a node still describe the window of a table function.
type windowColumns struct {
	source *Node
	// properties holds the property of each such column.
	properties map[int]logical.WindowProperty
}

func timeProperty(clock types.Attribute) logical.WindowProperty {
	if clock == types.Proctime {
		return logical.WindowProctime
	}
	return logical.WindowRowtime
}

// windowOf returns nil for rows that carry no window.
func windowOf(n *Node) *windowColumns {
	last := func(properties ...logical.WindowProperty) *windowColumns {
		w := &windowColumns{source: n, properties: map[int]logical.WindowProperty{}}
		for i, property := range properties {
			w.properties[len(n.Columns)-len(properties)+i] = property
		}
		return w
	}
	switch n.Op {
	case WindowTable:
		return last(logical.WindowStart, logical.WindowEnd, timeProperty(n.Clock))
	case WindowAggregate:
		if n.OverTableFunction() {
			return last(n.Properties...)
		}
	case Filter, WindowRank, Unnest, Union:
		return windowOf(n.input())
	case Project:
		return windowOf(n.input()).through(n.Exprs)
	case Expand:
		w := windowOf(n.input())
		for _, row := range n.Rows {
			if w != nil && len(w.through(row).properties) != len(w.through(n.Rows[0]).properties) {
				return nil
			}
		}
		return w.through(n.Rows[0])
	case WindowJoin:
		w := windowOf(n.input())
		for i, property := range windowOf(n.Inputs[1]).properties {
			w.properties[len(n.input().Columns)+i] = property
		}
		return w
	}
	return nil
}

// OverTableFunction reports whether a window's operator came from a window table function, not from a group window.
func (n *Node) OverTableFunction() bool {
	_, isGroupWindow := n.origin.(*logical.WindowAggregate)
	return !isGroupWindow
}

func (w *windowColumns) through(exprs []*typed.Expr) *windowColumns {
	if w == nil {
		return nil
	}
	projected := &windowColumns{source: w.source, properties: map[int]logical.WindowProperty{}}
	for i, column := range positions(exprs) {
		if property, ok := w.properties[column]; ok {
			projected.properties[i] = property
		}
	}
	return projected
}

// split finds the window's start and end among keys, and the positions of the keys that do not describe it.
func (w *windowColumns) split(keys []*typed.Expr) (start, end *typed.Expr, others []int) {
	for i, column := range positions(keys) {
		switch property, ok := w.properties[column]; {
		case !ok:
			others = append(others, i)
		case property == logical.WindowStart:
			start = keys[i]
		case property == logical.WindowEnd:
			end = keys[i]
		}
	}
	return start, end, others
}

// recogniseWindowAggregate makes a window aggregate of a grouping by both window_start and window_end, or returns nil.
func (p *planner) recogniseWindowAggregate(n *Node) *Node {
	window := windowOf(n.input())
	if window == nil {
		return nil
	}
	start, end, others := window.split(n.Keys)
	if start == nil || end == nil {
		if start != nil || end != nil {
			missing := map[bool]string{true: "window_start", false: "window_end"}[start == nil]
			p.job.Note(diag.Warn(n.Range, "window-half-grouped").
				WithFix(diag.Say("window-half-grouped.both", "column", missing), source.Insert(n.Range.End, ", "+missing)))
		}
		return nil
	}
	wanted, keys := n.Columns, n.Keys
	n.Op, n.Keys = WindowAggregate, pick(keys, others)
	n.Window, n.Clock, n.Zoned = window.source.Window, window.source.Clock, window.source.Zoned
	n.Columns = slices.Concat(pick(wanted, others), wanted[len(keys):])
	order := slices.Concat(span(0, len(keys)), span(len(others), len(n.Columns)))
	for i, key := range keys {
		if order[i] = slices.Index(others, i); order[i] < 0 {
			order[i] = len(n.Columns)
			n.Columns, n.Properties = append(n.Columns, wanted[i]), append(n.Properties, window.properties[key.Index])
		}
	}
	if !absorbWindowTable(n, window, start.Index) {
		n.Attached = []*typed.Expr{start, end}
	}
	p.settleAttributes(n)
	reordered := n.project(n, wanted, mapped(order, n.column))
	p.settleAttributes(reordered)
	return reordered
}

// absorbWindowTable lets an aggregate assign the windows itself, if nothing between it and the table function looks at
// them. The function then passes each row once, with its time in the place of its window.
func absorbWindowTable(n *Node, window *windowColumns, timeColumn int) bool {
	for between := n; between != window.source; between = between.input() {
		if between != n && between.Op != Project && between.Op != Filter && between.Op != Expand {
			return false
		}
		looks := *between
		looks.Exprs = slices.DeleteFunc(slices.Clone(looks.Exprs), func(e *typed.Expr) bool { return e.Kind == typed.Column })
		looks.Rows = nil
		properties := windowOf(between.input()).properties
		if slices.ContainsFunc(looks.reads(nil), func(column int) bool { _, ok := properties[column]; return ok }) {
			return false
		}
	}
	table := window.source
	if table.Op != WindowTable || table.Window.Kind == logical.Session && len(table.Keys) != len(n.Keys) {
		return false
	}
	table.Op, table.Exprs = Project, append(table.input().allColumns(), table.Time, table.Time, table.Time)
	n.Time = n.input().column(timeColumn)
	n.Time.Name, table.Added, table.Keys, table.Time = table.Time.Name, true, nil, nil
	return true
}

// checkWindow raises what Flink finds only when it makes a window's operator.
func (p *planner) checkWindow(n *Node) {
	w := n.Window
	switch {
	case w.Counted && n.Clock == types.Rowtime:
		p.fail(diag.Reject("java.lang.UnsupportedOperationException",
			"Event-time grouping windows on row intervals are currently not supported.").
			At(w.Range).At(n.Range).Explain("window-shape.counted", "column", n.Time.Name))
	case w.Size <= 0 || w.Step <= 0 && (w.Kind == logical.Slide || w.Kind == logical.Cumulate):
		p.fail(p.emptyWindow(n).At(w.Range).At(n.Range).Explain("window-shape.empty"))
	case w.Kind == logical.Cumulate && w.Size%w.Step != 0:
		failure := diag.Table("CUMULATE table function based aggregate requires maxSize must be an integral multiple of step, "+
			"but got maxSize %d ms and step %d ms", w.Size, w.Step)
		if p.job.Has(release.ValidatedWindowSteps) {
			failure = diag.Validation("%s.", failure.Message)
		}
		p.fail(failure.At(w.Range).At(n.Range).Explain("window-shape", "size", w.Size, "step", w.Step))
	case w.Kind == logical.Slide && n.Op == WindowAggregate && n.OverTableFunction() && w.Size%w.Step != 0:
		p.fail(diag.Table("HOP table function based aggregate requires size must be an integral multiple of slide, "+
			"but got size %d ms and slide %d ms", w.Size, w.Step).At(w.Range).At(n.Range).
			Explain("window-shape", "size", w.Size, "step", w.Step))
	}
	if n.Op == WindowAggregate && n.Attached == nil && w.Kind != logical.Tumble && !w.Counted {
		for _, call := range n.Calls {
			if call.Code != nil {
				p.fail(diag.Unsupported("%s in a window that merges", call.Code.Name).At(call.Range))
			} else if !call.Func.Merges() && !call.GivesKey {
				p.fail(p.cannotMerge(call).At(call.Range).Explain("window-merge", "function", call.Func.SQL[0]))
			}
			if call.Distinct && !call.Retracts && w.Kind == logical.Slide && n.OverTableFunction() {
				p.checkDistinctInHop(call)
			}
		}
	}
}

func (p *planner) emptyWindow(n *Node) *diag.Failure {
	const class = "java.lang.IllegalArgumentException"
	switch w := n.Window; {
	case w.Counted:
		return diag.Unsupported("a window of %d rows", min(w.Size, w.Step))
	case n.OverTableFunction() && p.job.Has(release.ValidatedWindowSteps):
		return ruleFailure("StreamPhysicalWindowTableFunctionRule", "FlinkLogicalTableFunctionScan")
	case w.Kind == logical.Cumulate || n.OverTableFunction() && n.Op == WindowAggregate:
		return diag.Unsupported("a window function with an interval that is not positive")
	case w.Kind == logical.Tumble:
		return diag.Reject(class, "TumblingWindowAssigner parameters must satisfy size > 0")
	case w.Kind == logical.Slide:
		return diag.Reject(class, "SlidingWindowAssigner parameters must satisfy slide > 0 and size > 0")
	}
	return diag.Reject(class, "SessionWindowAssigner parameters must satisfy 0 < size")
}

// checkDistinctInHop refuses the distinct calls whose generated merging asks for a retraction that they lack.
func (p *planner) checkDistinctInHop(call Call) {
	message := map[aggregate.Kind]string{
		aggregate.Sum:     "This function does not support retraction, Please choose SumWithRetractAggFunction.",
		aggregate.ListAgg: "This function does not support retraction.",
	}[call.Func.Kind]
	if message != "" {
		p.fail(diag.Table("%s", message).At(call.Range).Explain("window-merge.distinct", "function", call.Func.SQL[0]))
	}
}

func (p *planner) cannotMerge(call Call) *diag.Failure {
	name := call.Func.SQL[0]
	class := map[string]string{"FIRST_VALUE": "FirstValue", "LAST_VALUE": "LastValue"}[name]
	if class == "" {
		return diag.Unsupported("%s in a window that merges", name)
	}
	if !p.job.Has(release.AggregateTypeStrategies) {
		prefix := map[types.Root]string{
			types.TinyInt: "Byte", types.SmallInt: "Short", types.Integer: "Int", types.BigInt: "Long", types.Float: "Float",
			types.Double: "Double", types.Boolean: "Boolean", types.Decimal: "Decimal", types.Varchar: "String",
		}[call.Type.Root]
		return diag.Validation("Function class 'org.apache.flink.table.planner.functions.aggfunctions.%[1]sAggFunction.%[2]s%[1]sAggFunction' "+
			"does not implement at least one method named 'merge' which is public, not abstract and (in case of table functions) not static.",
			class, prefix)
	}
	return diag.Validation("Could not find an implementation method 'merge' in class "+
		"'org.apache.flink.table.runtime.functions.aggregate.%sAggFunction' for function '%s' that matches the following signature:\n"+
		"void merge(org.apache.flink.table.data.RowData, java.lang.Iterable)", class, name)
}
