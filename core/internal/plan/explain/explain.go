// Package explain prints plans in Flink's words. [Plan] is the section of EXPLAIN that the golden tests share, [Step] an
// operator as Flink's web UI describes it, and [AsFlink] one as its exceptions quote it. Nothing reads these texts back.
//
// Flink's tree is not quite the one that tableplay runs. It merges projections and filters into a Calc or a source, gives
// every computed key a column, has an Exchange before each keyed operator, and splits some aggregates in two. So the
// printer goes down our tree with the calc that is wanted of each node, and builds Flink's operators on the way back.
// Start at printer.give.
package explain

import (
	"reflect"
	"slices"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/session"
	"tableplay/core/types"
)

// printer builds the operators of one plan.
type printer struct {
	*session.Session
	// alone says that one node is described, without its inputs and with operators between their operands.
	alone bool
	// quoted says that the node is described for an exception, which comes before the planner's last choices.
	quoted bool
	// batchLatency is not zero in a plan with mini-batches, and batchClock is what cuts them beneath the current node.
	batchLatency int64
	batchClock   string
	// wanted is what the consumer wants of the node whose operator is being built, until that asks for its inputs.
	wanted      calc
	selectLists map[logical.Node]*logical.Project
	// inVersions says that the current node is beneath the right side of a temporal join.
	inVersions bool
	// unnests counts them, since each has a variable of its own.
	unnests int
}

// operator is one line of Flink's plan.
type operator struct {
	name    string
	terms   []string
	inputs  []*operator
	columns []types.Field
	mode    string
	// isSource marks a scan, and what completes it as a table. Only above these does Flink keep a Calc that just renames.
	isSource bool
	// hints follow the changelog mode.
	hints []string
}

var sourceParts = []string{"WatermarkAssigner", "MiniBatchAssigner", "DropUpdateBefore", "ChangelogNormalize"}

// above returns an operator that has the columns and the changes of its input.
func above(name string, input *operator) *operator {
	return &operator{name: name, inputs: []*operator{input}, columns: input.columns, mode: input.mode, isSource: slices.Contains(sourceParts, name)}
}

func term(name string, values ...string) string { return name + "=[" + joined(values) + "]" }

func joined(items []string) string { return strings.Join(items, ", ") }

func (o *operator) add(name string, values ...string) *operator {
	o.terms = append(o.terms, term(name, values...))
	return o
}

// addAny leaves out a term that has no values.
func (o *operator) addAny(name string, values ...string) *operator {
	if len(values) == 0 {
		return o
	}
	return o.add(name, values...)
}

func (o *operator) names() []string { return types.Names(o.columns) }

func (o *operator) line(withModes bool) string {
	terms := o.terms
	if withModes {
		terms = append(terms, term("changelogMode", o.mode))
	}
	terms = append(terms, o.hints...)
	if len(terms) == 0 {
		return o.name
	}
	return o.name + "(" + joined(terms) + ")"
}

func modeText(mode logical.ChangelogMode) string {
	var kinds []string
	for kind, name := range [...]string{value.Insert: "I", value.UpdateBefore: "UB", value.UpdateAfter: "UA", value.Delete: "D"} {
		if mode.Has(value.RowKind(kind)) {
			kinds = append(kinds, name)
		}
	}
	return strings.Join(kinds, ",")
}

// Plan returns a streaming job's optimized physical plan, one operator a line. Only an insert's has a sink.
func Plan(s *session.Session, pipeline *physical.Pipeline, withModes bool) string {
	p := &printer{Session: s, batchLatency: pipeline.BatchLatency, batchClock: "ProcTime", selectLists: selectLists(pipeline.Sink.Input)}
	var text strings.Builder
	var write func(o *operator, first, rest string)
	write = func(o *operator, first, rest string) {
		text.WriteString(first + o.line(withModes) + "\n")
		for i, input := range o.inputs {
			if i == len(o.inputs)-1 {
				write(input, rest+"+- ", rest+"   ")
			} else {
				write(input, rest+":- ", rest+":  ")
			}
		}
	}
	write(p.result(pipeline), "", "")
	return text.String()
}

func (p *printer) result(pipeline *physical.Pipeline) *operator {
	root, sink := pipeline.Root, pipeline.Sink
	repairs := physical.Is[*physical.UpsertMaterialize](root)
	if repairs {
		root = root.Input()
	}
	if sink.Kind == logical.Insert && root.IsRenaming() {
		root = root.Input()
	}
	wanted := whole(root)
	wanted.materializes = types.Proctime
	query := p.give(root, wanted)
	if sink.Kind != logical.Insert {
		return query
	}
	o := above("Sink", query).add("table", sink.Identifier)
	if len(sink.TargetColumns) > 0 {
		o.add("targetColumns", "["+numbers(sink.TargetColumns, "],[")+"]")
	}
	o.add("fields", query.names()...)
	if repairs || p.forcesRepair(sink) {
		o.add("upsertMaterialize", "true")
	}
	if strategy := sink.OnConflict.Strategy; strategy != "" {
		o.add("conflictStrategy", string(strategy))
	}
	o.mode = "NONE"
	return o
}

// Name returns the kind of a node's operator, which is the same in every release.
func Name(n *physical.Node) string { return reflect.TypeOf(n.Op).Elem().Name() }

// FlinkName returns what a release's planner calls a node's operator.
func FlinkName(s *session.Session, n *physical.Node) string {
	return (&printer{Session: s, alone: true, quoted: true}).describe(n).name
}

// Step describes one node as Flink's web UI does.
func Step(s *session.Session, n *physical.Node) (name, line string) {
	o := (&printer{Session: s, alone: true}).describe(n)
	return o.name, o.line(false)
}

// AsFlink is a node as Flink's messages quote it. It is exact for those that make a table update.
func AsFlink(s *session.Session, n *physical.Node) string {
	return (&printer{Session: s, alone: true, quoted: true}).describe(n).line(false)
}

func (p *printer) describe(n *physical.Node) *operator {
	switch op := n.Op.(type) {
	case *physical.Project:
		return p.calcOver(placeholder(n.Input()), calc{exprs: op.Exprs, names: types.Names(n.Columns)})
	case *physical.Filter:
		c := whole(n)
		c.where = []*typed.Expr{op.Condition}
		return p.calcOver(placeholder(n.Input()), c)
	case *physical.Scan:
		return p.source(n, op.Source, lists.Span(0, len(n.Columns)), nil)
	case *physical.WatermarkAssigner:
		return p.assigner(n, op, placeholder(n.Input()), op.Time, op.Strategy)
	}
	o, _ := p.operatorOf(n)
	return o
}

// placeholder stands for a node of which only the columns matter.
func placeholder(n *physical.Node) *operator { return &operator{columns: n.Columns} }
