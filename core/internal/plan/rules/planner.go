// Package rules plans a table for its sink as Flink's streaming or batch planner does, in so far as that shows in results. It
// picks the operators, makes the optimisations that change a changelog, infers which row kinds each operator emits, and
// raises what Flink refuses on planning. It leaves the logical plan as it is, and sees none of the program's text.
//
// Start at list.go, which names every rule in the order that it applies. The golden plans are in testdata.
package rules

import (
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/session"
	"tableplay/core/release"
	"tableplay/core/types"
)

// planner holds the first failure, so that rules can be plain functions from tree to tree.
type planner struct {
	*session.Session
	physical.Pipeline
	log     *diag.Log
	scalars *function.Session
	nodes   int
	hinted  []logical.HintedName
	failure *diag.Failure
	// advice is set in a copy of the planner that only advises.
	advice *advice
	// dumpHeading, if set, says that the failure's message is a dump of the plan, which lacks this and the sink's line.
	dumpHeading string
}

// Plan returns the pipeline that feeds a sink, and logs its warnings. Flink's refusals have the stage plan.
func Plan(s *session.Session, log *diag.Log, sink *logical.Sink) (*physical.Pipeline, error) {
	if failure := checkSession(s); failure != nil {
		return nil, failure.During(diag.Plan).At(sink.Range)
	}
	p := &planner{Session: s, log: log, scalars: Scalars(s, log)}
	p.Sink = sink
	p.refuseCorrelations(sink.Input)
	p.Root = p.lower(sink.Input, 0)
	for i := 0; i < len(phases) && p.failure == nil; i++ {
		if phase := &phases[i]; phase.mode == nil || phase.mode(s) {
			p.Root = p.apply(phase.root, p.walk(phase, p.Root))
		}
	}
	if p.failure == nil {
		return new(p.Pipeline), nil
	}
	if p.dumpHeading != "" {
		p.failure.Message = p.dumpHeading + p.sinkLine() + "\n+- " + p.failure.Message
	}
	if p.failure.Stage == diag.Build {
		p.failure.During(diag.Plan)
	}
	return nil, p.failure.At(sink.Range)
}

// phase is one pass over the plan. Each node meets the rules of down before its inputs do, and those of up after them.
// Then the rules of root get the whole tree. A failure ends the planning once its phase is over.
type phase struct {
	// mode, if set, is inStreaming or inBatch.
	mode           func(*session.Session) bool
	down, up, root []rule
}

// rule returns the node that takes the place of the one that it is given, which is mostly that node itself.
type rule struct {
	name    string
	applies func(*session.Session) bool
	apply   func(*planner, *physical.Node) *physical.Node
}

func always(*session.Session) bool { return true }

func inBatch(s *session.Session) bool { return s.InBatch() }

func inStreaming(s *session.Session) bool { return !s.InBatch() }

func with(f release.Feature) func(*session.Session) bool {
	return func(s *session.Session) bool { return s.Has(f) }
}

func without(f release.Feature) func(*session.Session) bool {
	return func(s *session.Session) bool { return !s.Has(f) }
}

// on makes a rule of a function that checks the nodes of one operator, or changes them in place.
func on[T physical.Operator](apply func(*planner, *physical.Node, T)) func(*planner, *physical.Node) *physical.Node {
	return func(p *planner, n *physical.Node) *physical.Node {
		if op, ok := n.Op.(T); ok {
			apply(p, n, op)
		}
		return n
	}
}

// onLogical is [on] for a logical operation that is about to be lowered.
func onLogical[T logical.Node](check func(*planner, T)) func(*planner, *physical.Node) *physical.Node {
	return func(p *planner, n *physical.Node) *physical.Node {
		if operation, ok := n.Origin.(T); ok {
			check(p, operation)
		}
		return n
	}
}

func (p *planner) walk(phase *phase, n *physical.Node) *physical.Node {
	n = p.apply(phase.down, n)
	for i, input := range n.Inputs {
		n.Inputs[i] = p.walk(phase, input)
	}
	return p.apply(phase.up, n)
}

func (p *planner) apply(rules []rule, n *physical.Node) *physical.Node {
	for _, rule := range rules {
		if rule.applies(p.Session) {
			n = rule.apply(p, n)
		}
	}
	return n
}

func (p *planner) fail(err error) {
	if p.failure == nil && err != nil {
		p.failure = diag.AsFailure(err)
	}
}

// added returns a node that serves the same operation as n.
func added(n *physical.Node, op physical.Operator, columns []types.Field, inputs ...*physical.Node) *physical.Node {
	return &physical.Node{Op: op, Columns: columns, Inputs: inputs, Label: n.Label, Range: n.Range, Added: true, Origin: n.Origin}
}

// projected returns a projection of input that serves the same operation as n.
func projected(n, input *physical.Node, columns []types.Field, exprs []*typed.Expr) *physical.Node {
	return added(n, &physical.Project{Exprs: exprs}, columns, input)
}

func allColumns(n *physical.Node) []*typed.Expr {
	return lists.Map(lists.Span(0, len(n.Columns)), n.Column)
}
