// Package physical plans a table for its sink as Flink's streaming planner does, in so far as that shows in results.
// It picks the operators, makes the optimisations that change a changelog, infers which row kinds each operator
// emits, and raises what streaming mode refuses. The logical plan is left as it is.
//
// Start at [Plan], which lists the passes in order, and at [Op], which says what each kind of [Node] does.
package physical

import (
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
	"tableplay/core/types"
)

// Pipeline is a tree of operators, and the sink that its root feeds.
type Pipeline struct {
	Root *Node
	Sink *logical.Sink
	// Planned is the result's columns before they are cast to those that the sink expects.
	Planned []types.Field
}

// planner holds the first failure, so that the passes can be plain functions from tree to tree.
type planner struct {
	job     *job.Job
	scalars *function.Session
	failure *diag.Failure
	nodes   int
}

func (p *planner) fail(err error) {
	if p.failure == nil && err != nil {
		p.failure = diag.AsFailure(err)
	}
}

// Plan returns the pipeline that feeds a sink. Flink's refusals have the stage plan.
func Plan(j *job.Job, sink *logical.Sink) (*Pipeline, error) {
	if failure := j.CheckTimeZone(j.Config[session.TimeZoneOption]); failure != nil {
		return nil, failure.During(diag.Plan).At(sink.Range)
	}
	p := &planner{job: j, scalars: Scalars(j)}
	root := p.lower(sink.Input, 0)
	var planned []types.Field
	passes := []func(*Node) *Node{
		pruneProjections,
		p.planExpressions,
		func(n *Node) *Node {
			planned = n.Columns
			return p.fitSink(n, sink)
		},
		func(n *Node) *Node { return p.pushFilters(n, nil) },
		removeIdleAggregates,
		func(n *Node) *Node { return p.pushFilters(n, nil) },
		prunePlan,
		p.shareSums,
		p.chooseOperators,
		func(n *Node) *Node { return p.inferChangelog(n, sink) },
		func(n *Node) *Node { return p.checkRunnable(n, sink) },
	}
	for _, pass := range passes {
		if p.failure == nil {
			root = pass(root)
		}
	}
	if p.failure != nil {
		p.headPlanDump(&Pipeline{Root: root, Sink: sink, Planned: planned})
		if p.failure.Stage == diag.Build {
			p.failure.During(diag.Plan)
		}
		return nil, p.failure.At(sink.Range)
	}
	return &Pipeline{Root: root, Sink: sink, Planned: planned}, nil
}
