package rules

import (
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/release"
	"tableplay/core/types"
)

// lowerWindow takes a window's clock from the schema that the user saw. So a group window still works on a rowtime that a
// join or an aggregate has since materialised, as in Flink.
func (p *planner) lowerWindow(n *physical.Node, window logical.Window) physical.Windowing {
	time := n.Input().Column(window.Time)
	time.Type = n.Origin.Info().Inputs[0].Info().Columns[window.Time].Type
	n.Clock, n.Zoned = time.Type.Attribute, time.Type.Root == types.TimestampLTZ
	if n.Clock == types.Regular && !p.InBatch() {
		p.refuseTimelessWindow(n, window, time)
	}
	return physical.Windowing{Window: window, Time: time}
}

func (p *planner) refuseTimelessWindow(n *physical.Node, window logical.Window, time *typed.Expr) {
	name := calciteName(time.Type)
	failure := diag.Table("Window aggregate can only be defined over a time attribute column, but %s encountered.", name)
	if !n.IsGroupWindow() {
		failure = ruleFailure("StreamPhysicalWindowTableFunctionRule", "FlinkLogicalTableFunctionScan").
			CausedBy(diag.ValidationException, "The window function requires the timecol is a time attribute type, but is %s.", name)
	}
	p.fail(needsTime(failure, n, window.Range, time))
}

// refuseWindowOnLostTime is for a group window of SQL whose time attribute an earlier operator has made a plain timestamp.
func refuseWindowOnLostTime(p *planner, n *physical.Node, op *physical.WindowAggregate) {
	if n.IsClause() && op.Time.Type.Attribute == types.Regular {
		p.refuseTimelessWindow(n, op.Window, op.Time)
	}
}

// refuseWindowTableOnLostTime is the same for a table function, which Flink checks after it has materialised times.
func refuseWindowTableOnLostTime(p *planner, n *physical.Node, op *physical.WindowTableFunction) {
	if op.Time.Type.Attribute == types.Regular {
		p.refuseTimelessWindow(n, op.Window, op.Time)
	}
}

// ruleFailure is Calcite's wrapper round an exception in a rule. Its own message goes on to dump the planner's state.
func ruleFailure(rule, operator string) *diag.Failure {
	return diag.Reject("java.lang.RuntimeException", "Error while applying rule %s(in:LOGICAL,out:STREAM_PHYSICAL), args [%s]",
		rule, operator)
}

// windowColumns says which columns of a node still describe the window of a table function.
type windowColumns struct {
	source *physical.Node
	shape  logical.Window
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
func windowOf(n *physical.Node) *windowColumns {
	last := func(shape logical.Window, properties ...logical.WindowProperty) *windowColumns {
		w := &windowColumns{source: n, shape: shape, properties: map[int]logical.WindowProperty{}}
		for i, property := range properties {
			w.properties[len(n.Columns)-len(properties)+i] = property
		}
		return w
	}
	switch op := n.Op.(type) {
	case *physical.WindowTableFunction:
		return last(op.Window, logical.WindowStart, logical.WindowEnd, timeProperty(n.Clock))
	case *physical.WindowAggregate:
		if !n.IsGroupWindow() {
			return last(op.Window, op.Properties...)
		}
	case *physical.Filter, *physical.WindowRank, *physical.Unnest, *physical.Union:
		return windowOf(n.Input())
	case *physical.Project:
		return windowOf(n.Input()).through(op.Exprs)
	case *physical.Expand:
		w := windowOf(n.Input())
		for _, row := range op.Rows {
			if w != nil && len(w.through(row).properties) != len(w.through(op.Rows[0]).properties) {
				return nil
			}
		}
		return w.through(op.Rows[0])
	case *physical.WindowJoin:
		w := windowOf(n.Input())
		for i, property := range windowOf(n.Inputs[1]).properties {
			w.properties[len(n.Input().Columns)+i] = property
		}
		return w
	}
	return nil
}

func (w *windowColumns) through(exprs []*typed.Expr) *windowColumns {
	if w == nil {
		return nil
	}
	projected := &windowColumns{source: w.source, shape: w.shape, properties: map[int]logical.WindowProperty{}}
	for i, column := range rowexpr.Positions(exprs) {
		if property, ok := w.properties[column]; ok {
			projected.properties[i] = property
		}
	}
	return projected
}

// split finds the window's start and end among keys, and the positions of the keys that do not describe it.
func (w *windowColumns) split(keys []*typed.Expr) (start, end *typed.Expr, others []int) {
	for i, column := range rowexpr.Positions(keys) {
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

// recogniseWindowAggregate makes a window aggregate of a grouping by both window_start and window_end.
func recogniseWindowAggregate(p *planner, n *physical.Node) *physical.Node {
	grouping, ok := n.Op.(*physical.GroupAggregate)
	if !ok || windowOf(n.Input()) == nil {
		return n
	}
	window, wanted, keys := windowOf(n.Input()), n.Columns, grouping.Keys
	start, end, others := window.split(keys)
	if start == nil || end == nil {
		if start != nil || end != nil {
			missing := map[bool]string{true: "window_start", false: "window_end"}[start == nil]
			p.log.Note(diag.Warn(n.Range, "window-half-grouped").
				Propose(diag.Say("window-half-grouped.both", "column", missing), fix.Insert(n.Range.End, fix.Plain(", "+missing))))
		}
		return n
	}
	if !groupsBySession(n, window.source, lists.Pick(keys, others)) {
		return n
	}
	op := &physical.WindowAggregate{Aggregation: physical.Aggregation{Keys: lists.Pick(keys, others), Calls: grouping.Calls}}
	n.Op, op.Window, n.Clock, n.Zoned = op, window.shape, window.source.Clock, window.source.Zoned
	n.Columns = slices.Concat(lists.Pick(wanted, others), wanted[len(keys):])
	order := slices.Concat(lists.Span(0, len(keys)), lists.Span(len(others), len(n.Columns)))
	for i, key := range keys {
		order[i] = slices.Index(others, i)
		if order[i] < 0 {
			order[i] = len(n.Columns)
			n.Columns, op.Properties = append(n.Columns, wanted[i]), append(op.Properties, window.properties[key.Index])
		}
	}
	if !absorbWindowTable(n, op, window.source, start.Index) {
		op.Attached = []*typed.Expr{start, end}
	}
	settleTimeAttributes(p, n, op)
	return projected(n, n, wanted, lists.Map(order, n.Column))
}

// groupsBySession is false for a grouping of sessions by other keys than theirs, which stays a plain one.
func groupsBySession(n, function *physical.Node, keys []*typed.Expr) bool {
	table, ok := function.Op.(*physical.WindowTableFunction)
	if !ok || table.Window.Kind != logical.Session {
		return true
	}
	for between := n.Input(); between != function; between = between.Input() {
		if project, ok := between.Op.(*physical.Project); ok {
			keys = lists.Map(keys, func(key *typed.Expr) *typed.Expr { return substituted(key, project.Exprs) })
		}
	}
	grouped, partition := rowexpr.Positions(keys), rowexpr.Positions(table.Keys)
	return lists.ContainsAll(grouped, partition) && lists.ContainsAll(partition, grouped)
}

// absorbWindowTable lets an aggregate assign the windows itself, if nothing between it and the table function looks at
// them. The function then passes each row once, with its time in the place of its window.
func absorbWindowTable(n *physical.Node, op *physical.WindowAggregate, function *physical.Node, timeColumn int) bool {
	for between := n; between != function; between = between.Input() {
		var computed []*typed.Expr
		switch passing := between.Op.(type) {
		case *physical.Expand:
		case *physical.Project:
			computed = slices.DeleteFunc(slices.Clone(passing.Exprs), func(e *typed.Expr) bool { return e.Kind == typed.Column })
		default:
			if between != n && !physical.Is[*physical.Filter](between) {
				return false
			}
			computed = lists.Map(reads(between, nil), between.Input().Column)
		}
		for column := range windowOf(between.Input()).properties {
			if slices.ContainsFunc(computed, func(e *typed.Expr) bool { return rowexpr.Uses(e, column, column+1) }) {
				return false
			}
		}
	}
	table, ok := function.Op.(*physical.WindowTableFunction)
	if !ok || table.Window.Kind == logical.Session && len(table.Keys) != len(op.Keys) {
		return false
	}
	function.Op, function.Added = &physical.Project{Exprs: append(allColumns(function.Input()), table.Time, table.Time, table.Time)}, true
	op.Time = n.Input().Column(timeColumn)
	op.Time.Name = table.Time.Name
	return true
}

func refuseWindowTable(p *planner, n *physical.Node, op *physical.WindowTableFunction) {
	p.checkWindowShape(n, op.Window, op.Time)
	if name := n.Origin.Info().Inputs[0].Info().Columns[op.Window.Time].Name; name == "window_time" {
		failure := diag.Validation("Field names must be unique. Found duplicates: [%s]", name)
		failure.Explain("window-shape.time-twice")
		if !p.Has(release.ValidatedWindowSteps) {
			failure = diag.Unsupported("a window's rows by a column named %s", name)
		}
		p.fail(failure.At(n.Range))
	}
}

func (p *planner) checkWindowShape(n *physical.Node, w logical.Window, time *typed.Expr) {
	switch {
	case w.Counted && n.Clock == types.Rowtime:
		p.fail(diag.Reject("java.lang.UnsupportedOperationException",
			"Event-time grouping windows on row intervals are currently not supported.").
			At(w.Range).At(n.Range).Explain("window-shape.counted", "column", time.Name))
	case w.Size <= 0 || w.Step <= 0 && (w.Kind == logical.Slide || w.Kind == logical.Cumulate):
		p.fail(p.emptyWindow(n, w).At(w.Range).At(n.Range).Explain("window-shape.empty"))
	case w.Kind == logical.Tumble && max(w.Offset, -w.Offset) >= w.Size && !n.IsGroupWindow():
		p.refuseLongOffset(n, w)
	case w.Kind == logical.Cumulate && w.Size%w.Step != 0:
		failure := diag.Table("CUMULATE table function based aggregate requires maxSize must be an integral multiple of step, "+
			"but got maxSize %d ms and step %d ms", w.Size, w.Step)
		if p.Has(release.ValidatedWindowSteps) {
			failure = diag.Validation("%s.", failure.Message)
		}
		p.fail(failure.At(w.Range).At(n.Range).Explain("window-shape", "size", w.Size, "step", w.Step))
	case w.Kind == logical.Slide && physical.Is[*physical.WindowAggregate](n) && !n.IsGroupWindow() && w.Size%w.Step != 0:
		p.fail(diag.Table("HOP table function based aggregate requires size must be an integral multiple of slide, "+
			"but got size %d ms and slide %d ms", w.Size, w.Step).At(w.Range).At(n.Range).
			Explain("window-shape", "size", w.Size, "step", w.Step))
	}
}

// refuseLongOffset refuses an offset of a whole window or more. Flink 1.20 does so only where it aggregates.
func (p *planner) refuseLongOffset(n *physical.Node, w logical.Window) {
	const rule = "parameters must satisfy abs(offset) < size"
	failure := diag.Validation("TUMBLE table function %s, but got size %d ms and offset %d ms.", rule, w.Size, w.Offset)
	if !p.Has(release.ValidatedWindowSteps) {
		if !physical.Is[*physical.WindowAggregate](n) {
			return
		}
		failure = diag.Reject("java.lang.IllegalArgumentException", "Tumbling Window %s, bot got size %dms and offset %dms.", rule, w.Size, w.Offset)
	}
	p.fail(failure.At(w.Range).At(n.Range).Explain("window-shape.offset", "size", w.Size, "offset", w.Offset, "same", w.Offset%w.Size))
}

func refuseWindowAggregate(p *planner, n *physical.Node, op *physical.WindowAggregate) {
	w := op.Window
	p.checkWindowShape(n, w, op.Time)
	if op.Attached == nil && w.Kind != logical.Tumble && !w.Counted {
		for _, call := range op.Calls {
			if call.Code != nil {
				p.fail(diag.Unsupported("%s in a window that merges", call.Code.Name).At(call.Range))
			} else if !call.Func.Merges() && !call.GivesKey {
				p.fail(p.cannotMerge(call).At(call.Range).Explain("window-merge", "function", call.Func.SQL[0]))
			}
			if call.Distinct && !call.Retracts && w.Kind == logical.Slide && !n.IsGroupWindow() {
				p.checkDistinctInHop(call)
			}
		}
	}
}

func (p *planner) emptyWindow(n *physical.Node, w logical.Window) *diag.Failure {
	const class = "java.lang.IllegalArgumentException"
	switch {
	case w.Counted:
		return diag.Unsupported("a window of %d rows", min(w.Size, w.Step))
	case !n.IsGroupWindow() && p.Has(release.ValidatedWindowSteps) && w.Kind == logical.Tumble:
		return diag.Validation("TUMBLE table function based aggregate requires size to be positive, but got %d ms.", w.Size)
	case !n.IsGroupWindow() && p.Has(release.ValidatedWindowSteps) && w.Kind == logical.Slide:
		return diag.Validation("HOP table function based aggregate requires slide and size to be positive, but got slide %d ms and size %d ms.",
			w.Step, w.Size)
	case !n.IsGroupWindow() && physical.Is[*physical.WindowAggregate](n) && w.Kind == logical.Tumble:
		return diag.Reject(class, "Tumbling Window parameters must satisfy size > 0, but got size %dms.", w.Size)
	case !n.IsGroupWindow() && p.Has(release.ValidatedWindowSteps):
		return ruleFailure("StreamPhysicalWindowTableFunctionRule", "FlinkLogicalTableFunctionScan")
	case w.Kind == logical.Cumulate || !n.IsGroupWindow() && physical.Is[*physical.WindowAggregate](n):
		return diag.Unsupported("a window function with an interval that is not positive")
	case w.Kind == logical.Tumble:
		return diag.Reject(class, "TumblingWindowAssigner parameters must satisfy size > 0")
	case w.Kind == logical.Slide:
		return diag.Reject(class, "SlidingWindowAssigner parameters must satisfy slide > 0 and size > 0")
	}
	return diag.Reject(class, "SessionWindowAssigner parameters must satisfy 0 < size")
}

// checkDistinctInHop refuses two distinct calls. The code that Flink generates to merge a hop's panes calls their retract, which they lack.
func (p *planner) checkDistinctInHop(call physical.Call) {
	message := map[aggregate.Kind]string{
		aggregate.Sum:     "This function does not support retraction, Please choose SumWithRetractAggFunction.",
		aggregate.ListAgg: "This function does not support retraction.",
	}[call.Func.Kind]
	if message != "" {
		p.fail(diag.Table("%s", message).At(call.Range).Explain("window-merge.distinct", "function", call.Func.SQL[0]))
	}
}

func (p *planner) cannotMerge(call physical.Call) *diag.Failure {
	name := call.Func.SQL[0]
	class := map[string]string{"FIRST_VALUE": "FirstValue", "LAST_VALUE": "LastValue"}[name]
	if class == "" {
		return diag.Unsupported("%s in a window that merges", name)
	}
	if !p.Has(release.GenericAggregateClasses) {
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
