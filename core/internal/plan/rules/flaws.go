package rules

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/explain"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/release"
)

func refuseUntranslatable(p *planner, operation logical.Node) {
	p.failure = cmp.Or(p.failure, operation.Info().Untranslatable)
}

// refuseFlaw words what the SQL binder saw in a clause. Where the window is a table function's, Flink dumps the plan too.
func refuseFlaw(p *planner, operation logical.Node) {
	flaw := operation.Info().Flaw
	if flaw == nil || flaw.Kind == logical.SecondOverWindow && p.InBatch() {
		return
	}
	var failure *diag.Failure
	switch flaw.Kind {
	case logical.SecondOverWindow:
		p.failWithDump(diag.Table("Over Agg: Unsupported use of OVER windows. All aggregates must be computed on the same window. "+
			"please re-check the over window statement.").At(flaw.Range).Explain("sql-over.several"), logicalPhase+noPlan+"Flink")
		return
	case logical.SecondGroupWindow:
		failure = diag.Table("Only a single window group function may be used in GROUP BY").Explain("sql-window.several")
	case logical.AlignedWindow:
		failure = diag.Table("%s window with alignment is not supported yet.", flaw.Function).Explain("sql-window.alignment")
	case logical.ComputedInterval:
		failure = diag.Table("Only constant window descriptors are supported.").Explain("sql-window.constant")
	case logical.IntervalOfMonths:
		failure = diag.Table("Window aggregate only support SECOND, MINUTE, HOUR, DAY as the time unit. " +
			"MONTH and YEAR time unit are not supported yet.").Explain("sql-window.months")
	case logical.RowtimeOfProctimeWindow:
		failure = diag.Validation("A proctime window cannot provide a rowtime attribute.").Explain("sql-window.rowtime", "function", flaw.Function)
	case logical.UngroupedProperty:
		failure = unsupportedCall(flaw.Property+"("+flaw.ArgumentTypes+")").
			Explain("sql-window.ungrouped", "property", flaw.Property, "function", flaw.Function)
	}
	switch _, isFunction := operation.(*logical.WindowTable); {
	case p.InBatch() && flaw.Kind == logical.IntervalOfMonths && !isFunction: // Flink takes the months for milliseconds
		failure = diag.Unsupported("a group window of months in batch mode").Explain("sql-window.months")
	case isFunction && flaw.Kind != logical.ComputedInterval && !p.InBatch():
		p.failWithDump(failure.At(flaw.Range), logicalPhase+noPlan+"Flink")
	}
	p.fail(failure.At(flaw.Range))
}

// refuseTwinCalls refuses a window with two aggregates that the Table API tells apart and the planner merges.
// To the planner, counting a column that cannot be null is counting rows.
func refuseTwinCalls(p *planner, window *logical.WindowAggregate) {
	arguments := func(call logical.AggregateCall) []*typed.Expr {
		if call.Name == "count" && !call.Distinct && call.Args[0].Type.NotNull {
			return nil
		}
		return call.Args
	}
	for i := 0; i < len(window.Calls) && !window.Clause; i++ {
		call := window.Calls[i]
		first := slices.IndexFunc(window.Calls[:i], func(other logical.AggregateCall) bool {
			return other.Name == call.Name && other.Distinct == call.Distinct && slices.EqualFunc(arguments(other), arguments(call), typed.Same)
		})
		if first >= 0 {
			code := fix.Written(window.Calls[first].Range)
			p.fail(diag.Reject("java.lang.ClassCastException", "class %[1]sProject cannot be cast to class %[1]sAggregate (%[1]sProject and "+
				"%[1]sAggregate are in unnamed module of loader org.apache.flink.table.planner.loader.PlannerModule$PlannerComponentClassLoader)",
				"org.apache.calcite.rel.logical.Logical").At(call.Range).Explain("twin-aggregates", "code", fix.Written(call.Range), "first", code).
				Propose(diag.Say("twin-aggregates.repeat", "code", code), fix.Replace(call.Range, code)))
		}
	}
}

// warnOfUpsertCrash covers a DataStream of upserts that gets further columns, and then a watermark of its own.
func warnOfUpsertCrash(p *planner, assign *logical.WatermarkAssign) {
	input, extended := assign.Inputs[0], false
	for project, ok := input.(*logical.Project); ok; project, ok = input.(*logical.Project) {
		input, extended = project.Inputs[0], true
	}
	scan, ok := input.(*logical.Scan)
	if !ok || !scan.OfDataStream || !scan.HasUpserts() || len(scan.PrimaryKey) == 0 || assign.Watermark == nil || !extended {
		return
	}
	note := diag.Warn(scan.Range, "flink-crash", "release", p.Release)
	note.Fixes = []diag.Fix{{Title: diag.Say("sql.switch", "release", release.V1_20.String()), Release: release.V1_20.String()}}
	p.log.Note(note)
}

func refuseOrdinality(p *planner, unnest *logical.Unnest) {
	if unnest.Ordinality {
		p.refuseUnnest(unnest)
	}
}

// refuseUnnestAlone refuses the UNNEST of a collection that comes from no table.
func refuseUnnestAlone(p *planner, unnest *logical.Unnest) {
	if unnest.Clause && unnest.Collection.Code == nil && !rowexpr.Uses(unnest.Collection, 0, logical.Unbounded) {
		p.refuseUnnest(unnest)
	}
}

// refuseUnnest fails while the plan's nodes are still Calcite's, so their names lack "Flink".
func (p *planner) refuseUnnest(unnest *logical.Unnest) {
	heading := noPlan
	if p.Has(release.UnnestFailsInLogicalPhase) {
		heading = logicalPhase + noPlan
	}
	p.failWithDump(diag.Table("Uncollect").At(unnest.Range).Explain("sql-join.unnest", "release", p.Release), heading)
}

// The headings of a dump. The logical phase comes before any physical operator is chosen.
const (
	logicalPhase = "Sql optimization: "
	noPlan       = "Cannot generate a valid execution plan for the given query: \n\n"
)

func (p *planner) failWithDump(failure *diag.Failure, heading string) {
	if p.failure == nil {
		p.failure, p.dumpHeading = failure, heading
	}
}

// failInSearch wraps a refusal that Flink raises during its search for a plan, and so reports with a dump.
func (p *planner) failInSearch(failure *diag.Failure, n *physical.Node, phase string) {
	p.failWithDump(failure.Wrap(diag.TableException, "%s\n\n%s", explain.AsFlink(p.Session, n), failure.Message), phase+noPlan+"Flink")
}

func (p *planner) sinkLine() string {
	fields := strings.Join(p.ColumnNames(), ", ")
	if p.Has(release.SinksInPlanDumps) {
		return "LogicalSink(table=[" + p.Sink.Identifier + "], fields=[" + fields + "])"
	}
	return "LogicalLegacySink(name=[UnregisteredSink], fields=[" + fields + "])"
}

// unsupportedCall is the refusal of a call that passes validation, and that Flink generates no code for.
func unsupportedCall(signature string) *diag.Failure {
	return diag.Reject("org.apache.flink.table.planner.codegen.CodeGenException", "Unsupported call: %s \nIf you think this function "+
		"should be supported, you can create an issue and start a discussion for it.", signature)
}
