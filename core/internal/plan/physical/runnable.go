package physical

import (
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// logicalPhase starts the message of a refusal that came before any physical operator was chosen.
const logicalPhase = "Sql optimization: "

// checkRunnable raises what Flink finds last, as it turns the plan into operators.
func (p *planner) checkRunnable(root *Node, sink *logical.Sink) *Node {
	p.checkNode(root)
	rowtimes := rowtimesOf(root.Columns)
	if len(rowtimes) < 2 || sink.Kind == logical.Collect && p.job.Has(release.SchemaConversions) {
		return root
	}
	names := strings.Join(rowtimes, ", ")
	failure := diag.Table("Found more than one rowtime field: [%s] in the table that should be converted to a DataStream.\n"+
		"Please select the rowtime field that should be used as event-time timestamp for the DataStream by casting all other "+
		"fields to TIMESTAMP.", names)
	if p.job.Has(release.SchemaConversions) && sink.Kind != logical.AppendStream && sink.Kind != logical.RetractStream {
		failure = diag.Table("The query contains more than one rowtime attribute column [%s] for writing into table '%s'.\n"+
			"Please select the column that should be used as the event-time timestamp for the table sink by casting all other "+
			"columns to regular TIMESTAMP or TIMESTAMP_LTZ.", names, sink.Identifier)
	}
	p.fail(failure.Explain("two-rowtimes", "columns", rowtimes))
	return root
}

func (p *planner) checkNode(n *Node) {
	switch {
	case n.Op == Over:
		p.checkOver(n)
	case n.Op == Sort && !n.sortsByTime():
		p.fail(p.refuseSort(n))
	case n.Op == Rank && n.Top.Last == logical.Unbounded && n.Top.LastFrom == nil:
		failure := diag.Table("FETCH is missed, which on streaming table is not supported currently").At(n.Range)
		if len(n.Order) == 0 || p.job.Has(release.SchemaConversions) {
			failure.Message += "."
		}
		p.fail(p.offerLimit(failure, n).Explain("unbounded-sort.offset"))
	case (n.Op == Rank || n.Op == WindowRank) && !n.isLimit() && n.Top.function != aggregate.RowNumber:
		p.fail(p.refuseRankFunction(n))
	case n.Op == WindowRank && n.Clock == types.Proctime:
		p.fail(diag.Table("Processing time Window TopN is not supported yet.").At(n.Range).Explain("top-n.proctime"))
	case n.Op == WindowJoin && n.Clock == types.Proctime:
		p.fail(diag.Table("Processing time Window Join is not supported yet.").At(n.Range).Explain("top-n.proctime"))
	}
	for _, input := range n.Inputs {
		p.checkNode(input)
	}
	if n.Op == WindowAggregate || n.Op == WindowTable {
		p.checkWindow(n)
	}
	for _, call := range n.Calls {
		p.checkCall(n, call)
	}
	n.rewrite(func(e *typed.Expr) *typed.Expr {
		p.checkExpr(e)
		return e
	})
}

func (p *planner) refuseSort(n *Node) *diag.Failure {
	failure := p.offerLimit(diag.Table("Sort on a non-time-attribute field is not supported.").At(n.Range), n)
	first := n.Order[0].Value
	if n.Clock != types.Regular {
		return failure.Explain("unbounded-sort.descending", "column", first.Name)
	}
	if lost := whereLost(first, n.input()); lost != nil {
		failure.See(lost.Range, diag.Say("needs-time-attribute.lost-here"))
	}
	return failure.Explain("unbounded-sort", "column", first.Name)
}

// offerLimit proposes to keep the first rows of an order, which a stream can do.
func (p *planner) offerLimit(failure *diag.Failure, n *Node) *diag.Failure {
	text := ".fetch(10)"
	if n.isSQL() {
		if text = " LIMIT 10"; n.Op == Rank {
			text = " FETCH FIRST 10 ROWS ONLY"
		}
	}
	return failure.WithFix(diag.Say("unbounded-sort.limit", "code", strings.TrimSpace(text)), source.Insert(n.Range.End, text))
}

func (p *planner) refuseRankFunction(n *Node) *diag.Failure {
	name := aggregate.Of(n.Top.function).SQL[0]
	failure := diag.Table("%s() on streaming table is not supported currently", name)
	if n.Op == WindowRank {
		failure = diag.Table("%s() function is not supported on Window TopN currently, only ROW_NUMBER() is supported.", name)
	}
	if i := strings.Index(strings.ToUpper(p.job.Code(n.Range)), name); i >= 0 {
		at := source.Range{Start: i, End: i + len(name)}.Shift(n.Range.Start)
		failure.At(at).WithFix(diag.Say("top-n.row-number"), source.Replace(at, "ROW_NUMBER"))
	}
	return failure.At(n.Range).Explain("top-n", "function", name)
}

func (p *planner) checkOver(n *Node) {
	refuse := func(message, key string, args ...any) *diag.Failure {
		failure := diag.Table("%s", message).At(n.Range).Explain(key, args...)
		p.fail(failure)
		return failure
	}
	if len(n.Order) != 1 {
		_ = refuse("The window can only be ordered by a single time column.", "over-window.order", "count", len(n.Order))
		return
	}
	order, anyOrder := n.Order[0], p.job.Has(release.OverAnyOrder)
	switch timeless := n.Clock == types.Regular; {
	case timeless && anyOrder && declaredAttribute(n.origin.(*logical.Over)) != types.Regular:
		p.fail(p.needsTime(ruleFailure("StreamPhysicalOverAggregateRule", "FlinkLogicalOverAggregate").
			CausedBy("java.lang.IllegalArgumentException", "Type mismatch:"), n, order.Value))
	case order.Descending && n.Calls[0].Func.IsRanking():
		_ = refuse("The window can only be ordered in ASCENDING mode.", "over-window.unfiltered", "column", n.Columns[len(n.Columns)-1].Name)
	case order.Descending:
		refuse("The window can only be ordered in ASCENDING mode.", "over-window.descending", "column", order.Value.Name).
			WithFix(diag.Say("over-window.ascending"), replacing(p.job, n.Range, `\s(?i:(DESC))\b`, "ASC")...)
	case timeless && !anyOrder:
		p.fail(p.needsTime(diag.Table("OVER windows' ordering in stream mode must be defined on a time attribute."), n, order.Value))
	case n.Frame.Following != 0, n.origin.(*logical.Over).FromCurrentRow:
		refuse("OVER RANGE FOLLOWING windows are not supported yet.", "over-window").
			WithFix(diag.Say("over-window.current"), replacing(p.job, n.Range, `\s(?i:(\w+ FOLLOWING))\b`, "CURRENT ROW")...)
	case timeless && n.Frame.Preceding != logical.Unbounded:
		p.fail(p.needsTime(diag.Table("Non-time attribute sort is not supported for bounded OVER window."), n, order.Value))
	}
}

func (p *planner) checkCall(n *Node, call Call) {
	name := call.Func.SQL[0]
	refuse := func(format string, args ...any) {
		p.fail(diag.Table(format, args...).At(call.Range).Explain("over-window.function", "function", name))
	}
	switch kind := call.Func.Kind; kind {
	case aggregate.Lead:
		refuse("LEAD Function is not supported in stream mode.")
	case aggregate.JSONObjectAgg, aggregate.JSONObjectAggAbsent, aggregate.JSONArrayAgg, aggregate.JSONArrayAggAbsent:
		if !p.job.Has(call.Func.InAPI) {
			failure := p.noValidPlan(diag.Table("Unsupported Function: '%s'", call.Func.Name), n, logicalPhase)
			p.fail(failure.At(call.Range).Explain("over-window.function", "function", name))
		}
	case aggregate.RowNumber, aggregate.Rank, aggregate.DenseRank:
		if !p.job.Has(release.RanksInOverWindows) {
			p.fail(diag.Reject("java.lang.NullPointerException", "").At(call.Range).Explain("over-window.function", "function", name))
		}
	case aggregate.CumeDist, aggregate.PercentRank, aggregate.Ntile:
		refuse("%s Function is not supported in stream mode.", name)
	case aggregate.ApproxCountDistinct:
		failure := p.noValidPlan(diag.Table("APPROX_COUNT_DISTINCT aggregate function does not support yet for streaming."), n, logicalPhase)
		p.fail(failure.At(call.Range).Explain("over-window.function", "function", name))
	case aggregate.Count:
		if len(call.Args) > 1 {
			failure := p.noValidPlan(diag.Table("We now only support the count of one field."), n, logicalPhase)
			p.fail(failure.At(call.Range).Explain("aggregate-argument.several"))
		}
	case aggregate.StddevPop, aggregate.StddevSamp, aggregate.VarPop, aggregate.VarSamp:
		refuse("Unsupported Function: '%s'", name)
	case aggregate.Min, aggregate.Max:
		name = map[aggregate.Kind]string{aggregate.Min: "Min", aggregate.Max: "Max"}[kind]
		takes := types.Numbers | types.Datetimes | 1<<types.Varchar | 1<<types.Boolean
		if kind == aggregate.Min || p.job.Has(release.ExtremesOfChar) {
			takes |= 1 << types.Char
		}
		p.checkArgument(n, call, name, takes)
	case aggregate.FirstValue, aggregate.LastValue:
		if !p.job.Has(release.EdgeValuesOfAnyType) {
			p.checkArgument(n, call, name, types.Numbers|1<<types.Varchar|1<<types.Boolean)
		}
	}
}

// checkArgument refuses a call for whose type Flink has no accumulator.
func (p *planner) checkArgument(n *Node, call Call, name string, takes types.Family) {
	t := call.Args[0].Type
	if t.Is(takes) {
		return
	}
	failure := diag.Table("%s aggregate function does not support type: ''%s''.\nPlease re-check the data type.", name, t.Root)
	if n.Op != Over && n.OverTableFunction() || n.Op == GroupAggregate && !p.job.Has(release.ExtremesOfChar) {
		failure = p.noValidPlan(failure, n, logicalPhase)
	}
	p.fail(failure.At(call.Range).Explain("aggregate-argument.type", "function", call.Func.SQL[0], "type", t))
}

// noValidPlan wraps a refusal that a rule raised during the search for a plan. Flink prints the whole plan in the message.
func (p *planner) noValidPlan(failure *diag.Failure, n *Node, prefix string) *diag.Failure {
	return failure.Wrap(diag.TableException, "%sCannot generate a valid execution plan for the given query: \n\n%s\n\n%s",
		prefix, p.describeAsFlink(n), failure.Message)
}
