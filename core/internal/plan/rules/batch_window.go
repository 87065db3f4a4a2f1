package rules

import (
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/release"
	"tableplay/core/types"
)

func refuseBatchWindowTable(p *planner, n *physical.Node, op *physical.WindowTableFunction) {
	switch {
	case op.Window.Kind == logical.Session:
		p.fail(diag.Table("Unaligned windows like session are not supported in batch mode yet.").At(n.Range).Explain("streaming-alone"))
	case op.Window.Kind == logical.Cumulate && op.Window.Step > 0 && op.Window.Size%op.Window.Step != 0 && !p.Has(release.ValidatedWindowSteps):
		p.fail(diag.Reject("java.lang.IllegalArgumentException", "CumulativeWindowAssigner requires size must be an integral multiple of step.").
			At(n.Range).Explain("window-shape", "size", op.Window.Size, "step", op.Window.Step))
	case n.Clock == types.Proctime:
		p.fail(diag.Table("Processing time Window TableFunction is not supported yet.").At(n.Range).
			Explain("streaming-alone.proctime", "column", op.Time.Name))
	}
}

func refuseBatchGroupWindow(p *planner, n *physical.Node, op *physical.WindowAggregate) {
	w, time := op.Window, op.Time.WithType(n.Origin.Info().Inputs[0].Info().Columns[op.Window.Time].Type)
	distinct := slices.IndexFunc(op.Calls, func(call physical.Call) bool { return call.Distinct })
	switch {
	case n.Clock == types.Proctime && n.IsClause():
		p.fail(diag.Validation("Window can not be defined over a proctime attribute column for batch mode").At(w.Range).
			Explain("streaming-alone.proctime", "column", time.Name))
	case w.Kind == logical.Session || w.Counted:
		kind := [...]string{logical.Tumble: "Tumbling", logical.Slide: "Sliding", logical.Session: "Session"}[w.Kind]
		failure := diag.Table("Window %sGroupWindow('w$, %s, %d) is not supported right now.", kind, time.Name, w.Size).At(w.Range).Explain("streaming-alone")
		if w.Counted {
			failure.Explain("streaming-alone.counted")
		}
		p.failInSearch(failure, n, logicalPhase)
	case n.Clock == types.Proctime:
		p.fail(batchRuleFailure("BatchPhysicalWindowAggregateRule", "FlinkLogicalWindowAggregate").At(w.Range).
			Explain("streaming-alone.proctime", "column", time.Name))
	case time.Type.Root != types.Timestamp && n.IsClause() && (w.Kind == logical.Tumble || time.Type.Root != types.TimestampLTZ):
		p.fail(diag.Table("Unknown window type encountered. Please report this bug.").At(w.Range).
			Explain("batch-window", "column", time.Name, "type", time.Type))
	case time.Type.Root == types.TimestampLTZ:
		p.fail(diag.Validation("Invalid function call:\nreinterpretCast(%s, BIGINT, BOOLEAN NOT NULL)", time.Type).At(w.Range).
			Explain("batch-window", "column", time.Name, "type", time.Type))
	case slices.Contains(op.Properties, logical.WindowProctime):
		p.fail(diag.Validation("PROCTIME window property is not supported in batch queries.").At(n.Range).Explain("streaming-alone.property"))
	case distinct >= 0:
		p.failInSearch(diag.Table("DISTINCT aggregates are currently not supported.").At(op.Calls[distinct].Range).Explain("batch-window.distinct"), n, "")
	case w.Kind == logical.Slide && !n.IsClause() && w.Time != len(op.Keys):
		// Flink keeps the time's position though its plan has the columns in another order (case api-slide-second).
		p.fail(diag.Unsupported("a Slide window in batch mode, whose time is not the first column after the keys").At(w.Range).Explain("batch-window.slide"))
	case w.Kind == logical.Slide && w.Step > w.Size && !slices.ContainsFunc(op.Calls, needsSorting):
		// Flink's generated code fails on a cast, whose classes depend on the calls (case gaps-sum).
		p.fail(diag.Unsupported("a group window with gaps in batch mode").At(w.Range).Explain("batch-window.gaps"))
	case w.Size <= 0 || w.Kind == logical.Slide && w.Step <= 0:
		p.fail(diag.Unsupported("a window of no length in batch mode").At(w.Range))
	}
}

// batchRuleFailure is [ruleFailure] for a rule whose name is all that Calcite says of it.
func batchRuleFailure(rule, operator string) *diag.Failure {
	return diag.Reject("java.lang.RuntimeException", "Error while applying rule %s, args [%s]", rule, operator)
}

// groupByWindows spells a group window out: each row gets its windows, and those become keys of a plain grouping.
func groupByWindows(_ *planner, n *physical.Node) *physical.Node {
	op, ok := n.Op.(*physical.WindowAggregate)
	if !ok {
		return n
	}
	input := n.Input()
	if slices.ContainsFunc(op.Calls, physical.Call.DependsOnOrder) { // Flink then sorts the rows by time
		input = added(n, &physical.Sort{Order: []physical.OrderKey{{Value: op.Time}}, Fetch: -1}, input.Columns, input)
	}
	bound := types.Sized(types.Timestamp, 3).WithNotNull(true)
	bounds := []types.Field{{Name: "window_start", Type: bound}, {Name: "window_end", Type: bound}, {Name: "window_time", Type: bound}}
	windows := added(n, &physical.WindowTableFunction{Windowing: op.Windowing}, slices.Concat(input.Columns, bounds), input)
	if op.Window.Kind == logical.Slide && op.Window.Step < op.Window.Size && !slices.ContainsFunc(op.Calls, lacksMerge) { // which Flink sums by panes
		windows.Final, windows.Op = true, &physical.WindowTableFunction{Windowing: op.Windowing, Keys: op.Keys}
	}
	keys, calls := len(op.Keys), len(op.Calls)
	grouping := &physical.GroupAggregate{Aggregation: physical.Aggregation{
		Keys: slices.Concat(op.Keys, allColumns(windows)[len(input.Columns):]), Calls: op.Calls,
	}}
	grouped := added(n, grouping, slices.Concat(n.Columns[:keys], bounds, n.Columns[keys:keys+calls]), windows)
	grouped.Added = false
	all := allColumns(grouped)
	properties := lists.Map(op.Properties, func(property logical.WindowProperty) *typed.Expr { return all[keys+int(property)] })
	result := projected(n, grouped, n.Columns, slices.Concat(all[:keys], all[keys+len(bounds):], properties))
	for made := result; made != n.Input(); made = made.Input() {
		awaitEnd(nil, made)
	}
	return result
}

func lacksMerge(call physical.Call) bool { return !call.Func.Merges() }

// needsSorting reports whether a call's state has no fixed size, so that Flink groups by sorting and not in a hash table.
func needsSorting(call physical.Call) bool {
	return call.Func.Kind > aggregate.VarSamp || call.Type.Is(types.CharacterStrings|types.BinaryStrings)
}
