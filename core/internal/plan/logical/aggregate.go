package logical

import (
	"tableplay/core/internal/expr/typed"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// AggregateCall is one aggregate or ranking function over expressions of the input's row.
type AggregateCall struct {
	// Name is any name that package aggregate declares, or [Grouping].
	Name     string
	Dialect  typed.Dialect
	Args     []*typed.Expr
	Distinct bool
	Filter   *typed.Expr
	// IgnoreNulls is ARRAY_AGG's IGNORE NULLS.
	IgnoreNulls bool
	Type        *types.Type
	// NameRange is set in SQL, where the name is written out.
	Range, NameRange source.Range
	// Code is set for a user's function, whose Name is any.
	Code *typed.Code
}

// Grouping names the call that gives one bit for each of its arguments, set if that key is not in the row's grouping set.
const Grouping = "GROUPING"

// Aggregate groups its input. Its columns are the keys, then the calls. Without calls it is a distinct.
type Aggregate struct {
	Base
	Keys  []*typed.Expr
	Calls []AggregateCall
	// Sets, if there are any, are the grouping sets, as positions in Keys.
	Sets [][]int
}

// WindowKind is the shape of a window.
type WindowKind uint8

// The kinds of window.
const (
	Tumble WindowKind = iota
	Slide
	Session
	Cumulate
)

// Window is a group window, or the window of a table function.
type Window struct {
	Kind WindowKind
	// Time is the position of the time attribute in the input.
	Time int
	// Size is also a session's gap, and Step a slide. They are milliseconds, or rows if Counted.
	Size, Step, Offset int64
	Counted            bool
	// Alias is a group window's name in the Table API.
	Alias string
	// Partition is the key of a session table function.
	Partition []int
	Range     source.Range
}

// WindowProperty is a column that describes a window.
type WindowProperty uint8

// The properties.
const (
	WindowStart WindowProperty = iota
	WindowEnd
	WindowRowtime
	WindowProctime
)

// WindowAggregate is a group window. Its columns are the keys, the calls, then the properties.
type WindowAggregate struct {
	Base
	Window     Window
	Keys       []*typed.Expr
	Calls      []AggregateCall
	Properties []WindowProperty
}

// WindowTable is a window table function. It appends window_start, window_end and window_time.
type WindowTable struct {
	Base
	Window Window
}

// Over appends one column for each call, computed over a frame of rows. Top-N and deduplication are a Filter above it.
type Over struct {
	Base
	Partition []int
	Order     []SortKey
	// Rows says that the bounds count rows, not milliseconds.
	Rows bool
	// Preceding and Following are 0 for the current row, or Unbounded.
	Preceding, Following int64
	// FromCurrentRow tells CURRENT ROW, which Flink refuses as a frame's start, from a distance of zero.
	FromCurrentRow bool
	// Offsets holds the distance of either end where that is a fraction or months. Preceding or Following is then only its sign.
	Offsets [2]*typed.Expr
	// Resorts says that batch mode may compute a window of the same SELECT before it, which has another partition or order.
	Resorts bool
	Calls   []AggregateCall
}

// Unbounded is a frame's open end.
const Unbounded = 1<<63 - 1
