package rules

import (
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/session"
	"tableplay/core/internal/session/option"
	"tableplay/core/types"
)

// planPlainBatch plans a batch job as a stream, if the table that the stream's changelog leaves is sure to be the job's result.
// Batch mode has a planner of its own, so any other job, and any refusal, gets no verdict.
func planPlainBatch(s *session.Session, log *diag.Log, sink *logical.Sink) (*physical.Pipeline, error) {
	asStream := *sink
	asStream.Accepts, asStream.PrimaryKey = logical.AllChanges, nil
	pipeline, err := planStream(s, &diag.Log{}, &asStream)
	if failure := diag.AsFailure(err); failure != nil && failure.Verdict != diag.Rejected {
		return nil, failure
	}
	hasTime := func(column types.Field) bool { return column.Type.Attribute != types.Regular }
	if err != nil || slices.ContainsFunc(sink.Input.Info().Columns, hasTime) {
		return nil, session.BatchMode().At(s.PlaceOf(option.RuntimeMode))
	}
	top := pipeline.Root
	for physical.Is[*physical.Project](top) {
		top = top.Input()
	}
	if n := firstUnlikeBatch(pipeline.Root, top, map[*physical.Node]bool{}); n != nil {
		return nil, session.BatchMode().At(n.Range).At(s.PlaceOf(option.RuntimeMode))
	}
	if pipeline, err = planStream(s, log, &asStream); err != nil || !pipeline.Root.Updates() {
		return pipeline, err
	}
	root := pipeline.Root
	group, isGroup := top.Op.(*physical.GroupAggregate)
	pipeline.Settles, pipeline.HasTotal = true, isGroup && len(group.Keys) == 0
	columns := lists.Map(lists.Span(0, len(root.Columns)), func(i int) *typed.Expr { return typed.NewColumn(root.Columns, i, root.Range) })
	pipeline.Root = &physical.Node{
		Op: &physical.Project{Exprs: columns}, Inputs: []*physical.Node{root}, Columns: root.Columns, Mode: logical.InsertOnly,
		Origin: root.Origin, Label: root.Label, Range: root.Range, Added: true,
	}
	return pipeline, nil
}

// firstUnlikeBatch returns an operator whose final rows may differ in batch mode, or nil. An aggregate without keys gives a row
// even of no input there, which only shows if it is the top one.
func firstUnlikeBatch(n, top *physical.Node, seen map[*physical.Node]bool) *physical.Node {
	if seen[n] {
		return nil
	}
	seen[n] = true
	switch op := n.Op.(type) {
	case *physical.Values, *physical.Project, *physical.Filter, *physical.Union, *physical.Unnest, *physical.Join:
	case *physical.Scan:
		if !op.Source.Bounded || op.Source.Mode != logical.InsertOnly {
			return n
		}
	case *physical.GroupAggregate:
		dependsOnOrder := func(call physical.Call) bool {
			isRounded := slices.ContainsFunc(call.Args, func(arg *typed.Expr) bool { return arg.Type.Is(types.Approximates) })
			return call.OfVariance || isRounded && n.Input().Updates() ||
				!slices.Contains([]aggregate.Kind{aggregate.Count, aggregate.Sum, aggregate.Avg, aggregate.Min, aggregate.Max}, call.Func.Kind)
		}
		if len(op.Keys) == 0 && n != top || slices.ContainsFunc(op.Calls, dependsOnOrder) {
			return n
		}
	default:
		return n
	}
	for _, input := range n.Inputs {
		if unlike := firstUnlikeBatch(input, top, seen); unlike != nil {
			return unlike
		}
	}
	return nil
}
