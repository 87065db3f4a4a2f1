package physical

import (
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/grammar/source"
)

// The operators. Package explain prints each as Flink has it.
type (
	// Scan reads a stream as a table.
	Scan struct {
		noExprs
		Source *logical.Scan
		Need   logical.Need
		// Decoded holds columns that the source reads, whether or not they are needed.
		Decoded []int
	}
	// Values emits constant rows.
	Values struct{ Rows [][]*typed.Expr }
	// Project computes each column.
	Project struct{ Exprs []*typed.Expr }
	// Filter keeps the rows that meet a condition.
	Filter struct{ Condition *typed.Expr }
	// Expand emits each of Rows for every input row, as grouping sets need.
	Expand Values
	// WatermarkAssigner makes Time the rowtime. Without a Strategy, the stream's own watermarks pass.
	WatermarkAssigner struct{ Strategy, Time *typed.Expr }
	// ChangelogNormalize makes a full changelog of upserts, and keeps only the rows that meet Condition, if it has one.
	ChangelogNormalize struct {
		Keys      []*typed.Expr
		Condition *typed.Expr
		// KeepsColumns says that upserts are compared by all their columns, read or not.
		KeepsColumns bool
	}
	// DropUpdateBefore passes all changes but -U.
	DropUpdateBefore struct{ noExprs }
	// Unnest appends each element of a collection, and if Numbered its position. Outer keeps a row that has none.
	Unnest struct {
		Collection      *typed.Expr
		Outer, Numbered bool
	}
	// Replicate repeats each row.
	Replicate struct{ Times *typed.Expr }
	// Union merges its inputs.
	Union struct{ noExprs }
	// GroupAggregate gives the keys and then the calls.
	GroupAggregate struct{ Aggregation }
	// WindowAggregate gives the keys, the calls and Properties for each window.
	WindowAggregate struct {
		Aggregation
		Windowing
		Properties []logical.WindowProperty
	}
	// WindowTableFunction appends each row's window. Keys are those of a session.
	WindowTableFunction struct {
		Windowing
		Keys []*typed.Expr
	}
	// OverAggregate appends the calls over a frame of rows.
	OverAggregate struct {
		Aggregation
		Order []OrderKey
		Frame Frame
	}
	// Rank is a Top-N, or with Limit a FETCH or an OFFSET.
	Rank struct {
		Ranking
		Limit    bool
		Strategy Strategy
		// RowKey is the columns by which a new row replaces an old one, under UpdateFast.
		RowKey []int
	}
	// Deduplicate keeps the first row of each key, in the order of a time attribute.
	Deduplicate struct{ Ranking }
	// WindowRank is a Top-N within the window that its rows carry.
	WindowRank struct {
		Ranking
		Windowing
	}
	// TemporalSort emits rows in an order that starts with a time attribute.
	TemporalSort struct{ Order []OrderKey }
	// Sort orders a batch job's rows, skips Offset of them, and keeps Fetch, or with -1 all the rest.
	Sort struct {
		Order         []OrderKey
		Offset, Fetch int64
	}
	// Join is a regular join, which keeps all rows of both sides.
	Join struct {
		Joining
		// RowKeys holds, for each input that sends no -U, the columns by which a new row replaces an old one.
		RowKeys [2][]int
		// NullsMayMatch says that a row whose one key is null may meet any row, as under NOT IN.
		NullsMayMatch bool
	}
	// IntervalJoin joins rows whose left time less the right lies within Lower and Upper.
	IntervalJoin struct {
		Joining
		Times        [2]*typed.Expr
		Lower, Upper int64
		// Bounds are the conditions that those come from, for printing.
		Bounds []*typed.Expr
	}
	// WindowJoin joins the rows of one window, whose end each side holds in Ends.
	WindowJoin struct {
		Joining
		Starts, Ends [2]*typed.Expr
		Window       logical.Window
	}
	// TemporalJoin joins a row with the version whose RightTime is the latest up to its Time.
	TemporalJoin struct {
		Joining
		Time, RightTime *typed.Expr
		// Lookup says that the right input is all there from the start.
		Lookup bool
	}
	// UpsertMaterialize mends the order of the changes to each key of an upsert sink.
	UpsertMaterialize struct {
		Keys []*typed.Expr
		// Strategy is the sink's. RowKey, if there is one, is the columns by which the query's rows replace one another.
		Strategy logical.ConflictStrategy
		RowKey   []int
	}
	// ProcessTableFunction is FROM_CHANGELOG or TO_CHANGELOG.
	ProcessTableFunction struct {
		noExprs
		*logical.ChangelogFunction
	}
)

type noExprs struct{}

func (noExprs) Rewrite(Rewriter)                  {}
func (o *Values) Rewrite(r Rewriter)              { o.Rows = lists.Map(o.Rows, r.list) }
func (o *Project) Rewrite(r Rewriter)             { o.Exprs = r.list(o.Exprs) }
func (o *Filter) Rewrite(r Rewriter)              { r.each(&o.Condition) }
func (o *Expand) Rewrite(r Rewriter)              { o.Rows = lists.Map(o.Rows, r.list) }
func (o *WatermarkAssigner) Rewrite(r Rewriter)   { r.each(&o.Strategy, &o.Time) }
func (o *ChangelogNormalize) Rewrite(r Rewriter)  { o.Keys = r.list(o.Keys); r.each(&o.Condition) }
func (o *Unnest) Rewrite(r Rewriter)              { r.each(&o.Collection) }
func (o *Replicate) Rewrite(r Rewriter)           { r.each(&o.Times) }
func (o *WindowAggregate) Rewrite(r Rewriter)     { o.Aggregation.Rewrite(r); o.rewriteWindow(r) }
func (o *WindowTableFunction) Rewrite(r Rewriter) { o.Keys = r.list(o.Keys); o.rewriteWindow(r) }
func (o *OverAggregate) Rewrite(r Rewriter)       { o.Aggregation.Rewrite(r); r.order(o.Order) }
func (o *WindowRank) Rewrite(r Rewriter)          { o.Ranking.Rewrite(r); o.rewriteWindow(r) }
func (o *TemporalSort) Rewrite(r Rewriter)        { r.order(o.Order) }
func (o *Sort) Rewrite(r Rewriter)                { r.order(o.Order) }
func (o *TemporalJoin) Rewrite(r Rewriter)        { o.Joining.Rewrite(r); r.each(&o.Time) }
func (o *UpsertMaterialize) Rewrite(r Rewriter)   { o.Keys = r.list(o.Keys) }
func (o *Joining) Rewrite(r Rewriter)             { o.Keys = r.list(o.Keys); r.each(&o.Condition) }
func (o *Ranking) Rewrite(r Rewriter) {
	o.Keys = r.list(o.Keys)
	r.each(&o.Top.LastFrom)
	r.order(o.Order)
}
func (o *Windowing) rewriteWindow(r Rewriter) { o.Attached = r.list(o.Attached); r.each(&o.Time) }

func (o *Aggregation) Rewrite(r Rewriter) {
	o.Keys = r.list(o.Keys)
	for i := range o.Calls {
		o.Calls[i].Args = r.list(o.Calls[i].Args)
		r.each(&o.Calls[i].Filter)
	}
}

func (r Rewriter) order(keys []OrderKey) {
	for i := range keys {
		r.each(&keys[i].Value)
	}
}

func (o *ChangelogNormalize) keys() []*typed.Expr  { return o.Keys }
func (o *WindowTableFunction) keys() []*typed.Expr { return o.Keys }
func (o *UpsertMaterialize) keys() []*typed.Expr   { return o.Keys }
func (o *Aggregation) keys() []*typed.Expr         { return o.Keys }
func (o *Ranking) keys() []*typed.Expr             { return o.Keys }
func (o *Joining) keys() []*typed.Expr             { return o.Keys }
func (o *Aggregation) calls() []Call               { return o.Calls }
func (o *Joining) joining() *Joining               { return o }

// Aggregation is calls over the rows of each key.
type Aggregation struct {
	Keys  []*typed.Expr
	Calls []Call
}

// GivesRows reports whether this is a flatAggregate, whose one call gives all the rows of a group.
func (o *Aggregation) GivesRows() bool {
	return len(o.Calls) == 1 && o.Calls[0].Code != nil && o.Calls[0].Code.GivesRows
}

// Windowing says which window a row belongs to: that of its Time, or the one whose start and end it carries in Attached.
type Windowing struct {
	Window   logical.Window
	Time     *typed.Expr
	Attached []*typed.Expr
}

// Ranking keeps the Top rows of each key in Order, and if Numbered appends their number.
type Ranking struct {
	Keys     []*typed.Expr
	Order    []OrderKey
	Top      Top
	Numbered bool
}

// KeepsOneRow reports whether the ranking only removes duplicates.
func (o *Ranking) KeepsOneRow() bool {
	return o.Top.IsOne() && !o.Numbered && o.Top.Function == aggregate.RowNumber
}

// KeepsOneRow is false for a limit, which Flink never takes for a deduplication.
func (o *Rank) KeepsOneRow() bool { return !o.Limit && o.Ranking.KeepsOneRow() }

// Joining pairs the rows whose Keys and RightKeys are equal, and that meet Condition.
type Joining struct {
	Kind            logical.JoinKind
	Condition       *typed.Expr
	Keys, RightKeys []*typed.Expr
}

// ProjectsRight reports whether the join's rows hold its right input's columns.
func (o *Joining) ProjectsRight() bool { return o.Kind != logical.Semi && o.Kind != logical.Anti }

// Pads reports whether the join keeps the unmatched rows of a side.
func (o *Joining) Pads(side int) bool {
	return o.Kind == logical.FullOuter || o.Kind == [...]logical.JoinKind{logical.LeftOuter, logical.RightOuter}[side]
}

// Call is an aggregate function with its arguments.
type Call struct {
	aggregate.Use
	Args             []*typed.Expr
	Filter           *typed.Expr
	Range, NameRange source.Range
	// Code is set for a user's function.
	Code *typed.Code
	// OfVariance marks the sums and the count that a variance is computed from.
	OfVariance bool
	// GivesKey says that Flink takes the result from the group's key, and so never calls the function.
	GivesKey bool
}

// DependsOnOrder reports whether the result changes with the order in which a group's rows come.
func (c Call) DependsOnOrder() bool {
	return slices.Contains([]aggregate.Kind{
		aggregate.FirstValue, aggregate.LastValue, aggregate.ListAgg, aggregate.ArrayAgg, aggregate.JSONArrayAgg, aggregate.JSONArrayAggAbsent, aggregate.User,
	}, c.Func.Kind)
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
	// Within holds a test for each end of a batch job's RANGE that has a distance. It is over two keys: another row's and the current one's.
	Within [2]*typed.Expr
}

// Top is the places that a rank keeps, counted from 1.
type Top struct {
	First, Last int64
	// LastFrom, if set, gives Last for each partition.
	LastFrom *typed.Expr
	// Function is what numbers the rows, and NameRange where it is named.
	Function  aggregate.Kind
	NameRange source.Range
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
