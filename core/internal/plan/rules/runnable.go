package rules

import (
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

func refuseTwoRowtimes(p *planner, root *physical.Node, _ physical.Operator) {
	sink, rowtimes := p.Sink, rowtimesOf(root.Columns)
	if len(rowtimes) < 2 || sink.Kind == logical.Collect && p.Has(release.CollectTakesManyRowtimes) {
		return
	}
	names := strings.Join(rowtimes, ", ")
	failure := diag.Table("Found more than one rowtime field: [%s] in the table that should be converted to a DataStream.\n"+
		"Please select the rowtime field that should be used as event-time timestamp for the DataStream by casting all other "+
		"fields to TIMESTAMP.", names)
	if p.Has(release.RowtimesErrorNamesTheSink) && sink.Kind != logical.AppendStream && sink.Kind != logical.RetractStream {
		failure = diag.Table("The query contains more than one rowtime attribute column [%s] for writing into table '%s'.\n"+
			"Please select the column that should be used as the event-time timestamp for the table sink by casting all other "+
			"columns to regular TIMESTAMP or TIMESTAMP_LTZ.", names, sink.Identifier)
	}
	p.fail(failure.Explain("two-rowtimes", "columns", rowtimes))
}

func refuseRank(p *planner, n *physical.Node, op *physical.Rank) {
	if op.Top.Last == logical.Unbounded && op.Top.LastFrom == nil {
		failure := diag.Table("FETCH is missed, which on streaming table is not supported currently").At(n.Range)
		if len(op.Order) == 0 || p.Has(release.SortErrorHasFullStop) {
			failure.Message += "."
		}
		p.fail(offerLimit(failure, n).Explain("unbounded-sort.offset"))
	} else if !op.Limit && op.Top.Function != aggregate.RowNumber {
		p.fail(refuseRankFunction(n, op.Top))
	}
}

func refuseWindowRank(p *planner, n *physical.Node, op *physical.WindowRank) {
	if op.Top.Function != aggregate.RowNumber {
		p.fail(refuseRankFunction(n, op.Top))
	} else if n.Clock == types.Proctime {
		p.fail(diag.Table("Processing time Window TopN is not supported yet.").At(n.Range).Explain("top-n.proctime"))
	}
}

func refuseWindowJoin(p *planner, n *physical.Node, _ *physical.WindowJoin) {
	if n.Clock == types.Proctime {
		p.fail(diag.Table("Processing time Window Join is not supported yet.").At(n.Range).Explain("top-n.proctime"))
	}
}

func refuseSort(p *planner, n *physical.Node, op *physical.TemporalSort) {
	first := op.Order[0].Value
	if n.Clock != types.Regular && !op.Order[0].Descending {
		return
	}
	failure := offerLimit(diag.Table("Sort on a non-time-attribute field is not supported.").At(n.Range), n)
	failure.Explain("unbounded-sort", "column", first.Name)
	if n.Clock != types.Regular {
		failure.Explain("unbounded-sort.descending", "column", first.Name)
	} else if lost := physical.WhereLost(first, n.Input()); lost != nil {
		failure.See(lost.Range, diag.Say("needs-time-attribute.lost-here"))
	}
	p.fail(failure)
}

// offerLimit proposes to keep the first rows of an order, which a stream can do.
func offerLimit(failure *diag.Failure, n *physical.Node) *diag.Failure {
	text := ".fetch(10)"
	if n.IsClause() {
		text = " LIMIT 10"
		if physical.Is[*physical.Rank](n) || physical.Is[*physical.Sort](n) {
			text = " FETCH FIRST 10 ROWS ONLY"
		}
	}
	return failure.Propose(diag.Say("unbounded-sort.limit", "code", strings.TrimSpace(text)), fix.Insert(n.Range.End, fix.Plain(text)))
}

func refuseRankFunction(n *physical.Node, top physical.Top) *diag.Failure {
	name := aggregate.Of(top.Function).SQL[0]
	failure := diag.Table("%s() on streaming table is not supported currently", name)
	if physical.Is[*physical.WindowRank](n) {
		failure = diag.Table("%s() function is not supported on Window TopN currently, only ROW_NUMBER() is supported.", name)
	}
	failure.At(top.NameRange).Propose(diag.Say("top-n.row-number"), fix.Rename(top.NameRange, "ROW_NUMBER"))
	return failure.At(n.Range).Explain("top-n", "function", name)
}

func refuseOverWindow(p *planner, n *physical.Node, op *physical.OverAggregate) {
	written := n.Origin.(*logical.Over)
	refuse := func(message, key string, args ...any) *diag.Failure {
		failure := diag.Table("%s", message).At(n.Range).Explain(key, args...)
		p.fail(failure)
		return failure
	}
	if len(op.Order) != 1 {
		_ = refuse("The window can only be ordered by a single time column.", "over-window.order", "count", len(op.Order))
		return
	}
	order, anyOrder := op.Order[0], p.Has(release.OverAnyOrder)
	switch timeless := n.Clock == types.Regular; {
	case timeless && anyOrder && !p.Has(release.OverTakesLostTime) && written.Inputs[0].Info().Columns[written.Order[0].Column].Type.Attribute != types.Regular:
		p.fail(needsTime(ruleFailure("StreamPhysicalOverAggregateRule", "FlinkLogicalOverAggregate").
			CausedBy("java.lang.IllegalArgumentException", "Type mismatch:"), n, source.Range{}, order.Value))
	case order.Descending && op.Calls[0].Func.IsRanking():
		_ = refuse("The window can only be ordered in ASCENDING mode.", "over-window.unfiltered", "column", n.Columns[len(n.Columns)-1].Name)
	case order.Descending:
		refuse("The window can only be ordered in ASCENDING mode.", "over-window.descending", "column", order.Value.Name).
			Propose(diag.Say("over-window.ascending"), fix.OrderAscending(n.Range))
	case timeless && !anyOrder:
		p.fail(needsTime(diag.Table("OVER windows' ordering in stream mode must be defined on a time attribute."), n, source.Range{}, order.Value))
	case op.Frame.Following != 0, written.FromCurrentRow:
		refuse("OVER RANGE FOLLOWING windows are not supported yet.", "over-window").
			Propose(diag.Say("over-window.current"), fix.EndAtCurrentRow(n.Range))
	case timeless && op.Frame.Preceding != logical.Unbounded:
		p.fail(needsTime(diag.Table("Non-time attribute sort is not supported for bounded OVER window."), n, source.Range{}, order.Value))
	}
}

func refuseCalls(p *planner, n *physical.Node, _ physical.Operator) {
	for _, call := range n.Calls() {
		p.checkCall(n, call)
	}
}

func (p *planner) checkCall(n *physical.Node, call physical.Call) {
	name := call.Func.SQL[0]
	refuse := func(format string, args ...any) {
		p.fail(diag.Table(format, args...).At(call.Range).Explain("over-window.function", "function", name))
	}
	kind := call.Func.Kind
	if p.InBatch() && (call.Func.NeedsOver || kind == aggregate.ApproxCountDistinct) {
		return
	}
	switch kind {
	case aggregate.Lead:
		refuse("LEAD Function is not supported in stream mode.")
	case aggregate.JSONObjectAgg, aggregate.JSONObjectAggAbsent, aggregate.JSONArrayAgg, aggregate.JSONArrayAggAbsent:
		if !p.Has(call.Func.InAPI) {
			p.failInSearch(diag.Table("Unsupported Function: '%s'", call.Func.Name).
				At(call.Range).Explain("over-window.function", "function", name), n, logicalPhase)
		}
	case aggregate.RowNumber, aggregate.Rank, aggregate.DenseRank:
		if !p.Has(release.RanksInOverWindows) {
			p.fail(diag.Reject("java.lang.NullPointerException", "").At(call.Range).Explain("over-window.function", "function", name))
		}
	case aggregate.CumeDist, aggregate.PercentRank, aggregate.Ntile:
		refuse("%s Function is not supported in stream mode.", name)
	case aggregate.ApproxCountDistinct:
		p.failInSearch(diag.Table("APPROX_COUNT_DISTINCT aggregate function does not support yet for streaming.").
			At(call.Range).Explain("over-window.function", "function", name), n, logicalPhase)
	case aggregate.Count:
		if len(call.Args) > 1 {
			p.failInSearch(diag.Table("We now only support the count of one field.").
				At(call.Range).Explain("aggregate-argument.several"), n, map[bool]string{false: logicalPhase}[p.InBatch()])
		}
	case aggregate.StddevPop, aggregate.StddevSamp, aggregate.VarPop, aggregate.VarSamp:
		if !call.OfVariance {
			refuse("Unsupported Function: '%s'", name)
		}
	case aggregate.Min, aggregate.Max:
		name = map[aggregate.Kind]string{aggregate.Min: "Min", aggregate.Max: "Max"}[kind]
		takes := types.Numbers | types.Datetimes | 1<<types.Varchar | 1<<types.Boolean
		if kind == aggregate.Min || p.Has(release.ExtremesOfChar) {
			takes |= 1 << types.Char
		}
		p.checkArgument(n, call, name, takes)
	case aggregate.FirstValue, aggregate.LastValue:
		if !p.Has(release.EdgeValuesOfAnyType) {
			p.checkArgument(n, call, name, types.Numbers|1<<types.Varchar|1<<types.Boolean)
		}
	}
}

// checkArgument refuses a call for whose type Flink has no accumulator.
func (p *planner) checkArgument(n *physical.Node, call physical.Call, name string, takes types.Family) {
	t := call.Args[0].Type
	if t.Is(takes) {
		return
	}
	failure := diag.Table("%s aggregate function does not support type: ''%s''.\nPlease re-check the data type.", name, t.Root)
	failure.At(call.Range).Explain("aggregate-argument.type", "function", call.Func.SQL[0], "type", t)
	switch isOver := physical.Is[*physical.OverAggregate](n); {
	case p.InBatch() && !isOver:
		p.failInSearch(failure, n, "")
	case !p.InBatch() && (isOver || n.IsGroupWindow()):
		p.fail(failure)
	default:
		p.failInSearch(failure, n, logicalPhase)
	}
}
