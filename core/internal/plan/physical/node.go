// Package physical is the tree of operators that package rules plans and the runtime runs. Each operator has a type of
// its own, in operators.go. The package also derives what follows from a tree alone: its keys, and each column's origin.
// It makes no choice of the planner's, and knows no release.
package physical

import (
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Node is an operator in its place in a plan.
type Node struct {
	Op      Operator
	Inputs  []*Node
	Columns []types.Field
	// Mode is the row kinds that the node emits.
	Mode logical.ChangelogMode
	// Clock says which time drives the node, if any, and Zoned that its windows align to the session's time zone.
	Clock types.Attribute
	Zoned bool
	// Origin is the user's operation, with its Label and Range. Added marks a node that only serves that operation.
	Origin logical.Node
	Label  string
	Range  source.Range
	Added  bool
	// TTL, if not zero, is the time to live of the node's state, in milliseconds.
	TTL         int64
	TTLIsHinted bool
	// Final marks an operator of a batch job that waits for the end of its input, and so never updates a row.
	Final bool
	// Batch is set if the node takes its changes in mini-batches.
	Batch *MiniBatch
	// WatermarkStep, if not zero, lets a watermark leave the node only once it has reached the end of an interval so long.
	WatermarkStep int64
}

// MiniBatch is a batch that ends after Size changes, or after Latency milliseconds.
type MiniBatch struct {
	Size, Latency int64
	// TwoPhases says that a local batch feeds a global one, and Merges that a key emits only its last row of each batch.
	TwoPhases, Merges bool
	// ByWatermarks says that each watermark ends a batch, in place of the clock.
	ByWatermarks bool
}

// Operator is what a node does. Its expressions are over the input's row. A join's Condition is over both rows, and its
// other expressions over their own side's.
type Operator interface {
	// Rewrite replaces each expression over the row that [Node.InputColumns] gives.
	Rewrite(Rewriter)
}

// Rewriter gives the expression that takes another's place.
type Rewriter func(*typed.Expr) *typed.Expr

func (r Rewriter) each(places ...**typed.Expr) {
	for _, e := range places {
		if *e != nil {
			*e = r(*e)
		}
	}
}

// list makes a new slice, since the old one may belong to the logical plan.
func (r Rewriter) list(exprs []*typed.Expr) []*typed.Expr { return lists.Map(exprs, r) }

// Is reports whether n's operator has a type.
func Is[T Operator](n *Node) bool {
	_, is := n.Op.(T)
	return is
}

// Keys returns the values by which the operator partitions its rows, if it does.
func (n *Node) Keys() []*typed.Expr {
	if op, ok := n.Op.(interface{ keys() []*typed.Expr }); ok {
		return op.keys()
	}
	return nil
}

// Calls returns the operator's aggregate calls, if it has any.
func (n *Node) Calls() []Call {
	if op, ok := n.Op.(interface{ calls() []Call }); ok {
		return op.calls()
	}
	return nil
}

// Joining returns what all joins have, or nil for any other operator.
func (n *Node) Joining() *Joining {
	if op, ok := n.Op.(interface{ joining() *Joining }); ok {
		return op.joining()
	}
	return nil
}

// Updates reports whether the node emits more than inserts.
func (n *Node) Updates() bool { return n.Mode != logical.InsertOnly }

// SendsBefore reports whether n emits the -U half of its updates.
func (n *Node) SendsBefore() bool { return n.Mode.Has(value.UpdateBefore) }

// IsEmpty reports whether the planner has seen that n has no rows.
func (n *Node) IsEmpty() bool {
	values, ok := n.Op.(*Values)
	return ok && len(values.Rows) == 0
}

// IsRenaming reports whether n is a projection that passes its rows on as they are.
func (n *Node) IsRenaming() bool {
	project, ok := n.Op.(*Project)
	return ok && rowexpr.IsIdentity(project.Exprs, len(n.Input().Columns))
}

// IsClause reports whether the user wrote n's operation as a clause of SQL.
func (n *Node) IsClause() bool { return n.Origin.Info().Clause }

// IsGroupWindow tells a group window's operator from that of a window table function.
func (n *Node) IsGroupWindow() bool {
	_, is := n.Origin.(*logical.WindowAggregate)
	return is
}

// Input returns the first input.
func (n *Node) Input() *Node { return n.Inputs[0] }

// Column returns a reference to one of n's own columns.
func (n *Node) Column(i int) *typed.Expr { return typed.NewColumn(n.Columns, i, source.Range{}) }

// InputColumns returns the row that a join's condition, or any other node's expressions, are over.
func (n *Node) InputColumns() []types.Field {
	switch {
	case len(n.Inputs) == 0:
		return nil
	case n.Joining() != nil:
		return slices.Concat(n.Inputs[0].Columns, n.Inputs[1].Columns)
	}
	return n.Input().Columns
}
