package physical

import (
	"slices"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Op is a kind of operator.
type Op uint8

// The operators, with the fields of [Node] that each uses.
const (
	// Scan reads Source.
	Scan Op = iota
	// Values emits Rows.
	Values
	// Project computes Exprs.
	Project
	// Filter keeps the rows that meet Condition.
	Filter
	// Expand emits each of Rows for every input row, as grouping sets need.
	Expand
	// Watermark makes Time the rowtime, with the watermark Argument.
	Watermark
	// Normalize makes a full changelog of upserts by Keys, keeping only the rows that meet Condition, if it has one.
	Normalize
	// DropUpdateBefore passes all changes but -U.
	DropUpdateBefore
	// Unnest appends each element of Argument, and with Numbered its position. Kind is inner or left outer.
	Unnest
	// Replicate repeats each row Argument times.
	Replicate
	// Union merges its inputs.
	Union
	// GroupAggregate gives Keys and then Calls.
	GroupAggregate
	// WindowAggregate gives Keys, Calls and Properties for each Window of Time, or for the window in Attached.
	WindowAggregate
	// WindowTable appends the Window of Time. A session is one of Keys.
	WindowTable
	// Over appends Calls over a Frame of the rows of Keys, in Order.
	Over
	// Rank keeps the Top rows of Keys in Order, and with Numbered appends their number.
	Rank
	// Deduplicate keeps the first row of Keys in Order, which is by a time attribute.
	Deduplicate
	// WindowRank is Rank within the window in Attached.
	WindowRank
	// Sort emits rows in Order, which starts with a time attribute.
	Sort
	// Join joins rows whose Keys and RightKeys are equal and that meet Condition. The other joins do likewise.
	Join
	// IntervalJoin joins rows whose Time less RightTime lies within Lower and Upper.
	IntervalJoin
	// WindowJoin joins rows of one window, whose ends are Time and RightTime.
	WindowJoin
	// TemporalJoin joins a row with the version whose RightTime is the latest up to its Time.
	TemporalJoin
	// Materialize mends the order of the changes to each of Keys for an upsert sink.
	Materialize
)

// Node is an operator. Its expressions are over its input's row; a join's Condition is over both rows, and its other
// expressions over their own side's.
type Node struct {
	Op      Op
	Inputs  []*Node
	Columns []types.Field
	// Mode is the row kinds that the node emits.
	Mode logical.ChangelogMode
	// Label and Range are those of the user's operation. Added marks a node that only serves that operation.
	Label string
	Range source.Range
	Added bool

	Source              *logical.Scan
	Rows                [][]*typed.Expr
	Exprs               []*typed.Expr
	Condition, Argument *typed.Expr
	Keys, RightKeys     []*typed.Expr
	Time, RightTime     *typed.Expr
	Calls               []Call
	Order               []OrderKey

	// Clock says which time drives the node, and Zoned that its windows align to the session's time zone.
	Clock types.Attribute
	Zoned bool
	// Lookup marks a temporal join whose right input is all there from the start.
	Lookup     bool
	Window     logical.Window
	Properties []logical.WindowProperty
	// Attached is the start and the end of a window that the input's rows already carry.
	Attached []*typed.Expr
	Frame    Frame
	Top      Top
	Numbered bool

	Kind         logical.JoinKind
	Lower, Upper int64
	// RowKeys holds, for each input that sends no -U, the columns by which a new row replaces an old one.
	RowKeys [2][]int

	// origin is the operation that the node came from.
	origin logical.Node
	// keepsColumns says that upserts are compared by all their columns, read or not.
	keepsColumns bool
}

// Call is an aggregate function with its arguments.
type Call struct {
	aggregate.Use
	Args   []*typed.Expr
	Filter *typed.Expr
	Range  source.Range
	// Code is set for a user's function.
	Code *typed.Code
	// OfVariance marks the sums and the count that a variance is computed from.
	OfVariance bool
	// GivesKey says that Flink takes the result from the group's key, and so never calls the function.
	GivesKey bool
}

// IsTableAggregate reports whether n is a flatAggregate, whose one call gives all the rows of a group.
func (n *Node) IsTableAggregate() bool {
	return len(n.Calls) == 1 && n.Calls[0].Code != nil && n.Calls[0].Code.GivesRows
}

// OrderKey is a value to order by.
type OrderKey struct {
	Value                  *typed.Expr
	Descending, NullsFirst bool
}

// Frame is how far an OVER window reaches, in rows or in milliseconds.
type Frame struct {
	Rows                 bool
	Preceding, Following int64
}

// Top is the places that a rank keeps, counted from 1.
type Top struct {
	First, Last int64
	// LastFrom, if set, gives Last for each partition.
	LastFrom *typed.Expr
	Strategy Strategy
	// function is what numbers the rows.
	function aggregate.Kind
}

// IsOne reports whether only the first place is kept.
func (t Top) IsOne() bool { return t.First == 1 && t.Last == 1 && t.LastFrom == nil }

// Strategy is the way a rank keeps its state, which shows in its changelog.
type Strategy uint8

// The strategies: for input that only grows, for rows that only move up, and for any changes.
const (
	AppendFast Strategy = iota
	UpdateFast
	Retract
)

// Updates reports whether the node emits more than inserts.
func (n *Node) Updates() bool { return n.Mode != logical.InsertOnly }

// SendsBefore reports whether n emits the -U half of its updates.
func (n *Node) SendsBefore() bool { return n.Mode.Has(value.UpdateBefore) }

func (n *Node) input() *Node { return n.Inputs[0] }

// rewrite replaces every expression over the input's row.
func (n *Node) rewrite(change func(*typed.Expr) *typed.Expr) {
	one := func(e *typed.Expr) *typed.Expr {
		if e == nil {
			return nil
		}
		return change(e)
	}
	n.Exprs, n.Keys, n.Attached = mapped(n.Exprs, one), mapped(n.Keys, one), mapped(n.Attached, one)
	n.Rows = mapped(n.Rows, func(row []*typed.Expr) []*typed.Expr { return mapped(row, one) })
	n.Condition, n.Argument, n.Time, n.Top.LastFrom = one(n.Condition), one(n.Argument), one(n.Time), one(n.Top.LastFrom)
	for i := range n.Calls {
		n.Calls[i].Args, n.Calls[i].Filter = mapped(n.Calls[i].Args, one), one(n.Calls[i].Filter)
	}
	for i := range n.Order {
		n.Order[i].Value = one(n.Order[i].Value)
	}
}

// added returns a node that serves the same operation as n.
func (n *Node) added(op Op, columns []types.Field, inputs ...*Node) *Node {
	return &Node{Op: op, Columns: columns, Inputs: inputs, Label: n.Label, Range: n.Range, Added: true, origin: n.origin}
}

// project returns a projection of input that serves the same operation as n.
func (n *Node) project(input *Node, columns []types.Field, exprs []*typed.Expr) *Node {
	p := n.added(Project, columns, input)
	p.Exprs = exprs
	return p
}

func (n *Node) column(i int) *typed.Expr { return typed.NewColumn(n.Columns, i, source.Range{}) }

func (n *Node) allColumns() []*typed.Expr { return mapped(span(0, len(n.Columns)), n.column) }

func (n *Node) isJoin() bool { return n.Op >= Join && n.Op <= TemporalJoin }

// projectsRight reports whether a join's rows hold its right input's columns.
func (n *Node) projectsRight() bool { return n.Kind != logical.Semi && n.Kind != logical.Anti }

// Pads reports whether a join keeps the unmatched rows of a side.
func (n *Node) Pads(side int) bool {
	return n.Kind == logical.FullOuter || n.Kind == [...]logical.JoinKind{logical.LeftOuter, logical.RightOuter}[side]
}

// inputColumns returns the row that a join's condition, or any other node's expressions, are over.
func (n *Node) inputColumns() []types.Field {
	switch {
	case len(n.Inputs) == 0:
		return nil
	case n.isJoin():
		return slices.Concat(n.Inputs[0].Columns, n.Inputs[1].Columns)
	}
	return n.input().Columns
}

func mapped[T, U any](items []T, change func(T) U) []U {
	if items == nil {
		return nil
	}
	changed := make([]U, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}

func pick[T any](items []T, positions []int) []T {
	return mapped(positions, func(i int) T { return items[i] })
}

func span(from, to int) []int {
	positions := make([]int, 0, to-from)
	for i := from; i < to; i++ {
		positions = append(positions, i)
	}
	return positions
}
