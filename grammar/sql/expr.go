package sql

import "tableplay/grammar/source"

// Kind is the form of an expression.
type Kind uint8

// The forms, each with the fields of [Expr] that it uses.
const (
	Column    Kind = iota // Path
	Star                  // Path, which may be empty, before the *
	Number                // Text, with its sign
	String                // Text
	Binary                // Text, in hexadecimal
	Boolean               // Text: TRUE, FALSE or UNKNOWN
	Null                  //
	DateTime              // Op: DATE, TIME, TIMESTAMP or TIMESTAMP WITH LOCAL TIME ZONE; Text
	Interval              // Unit; Text and Op, its sign, or Args[0] for a count that is not a string
	Symbol                // Text: a keyword as an argument, such as DAY or BOTH
	Parameter             // ?
	Prefix                // Op, Args[0]
	Infix                 // Op, Args: two, but any number for AND, OR and IN, and three for BETWEEN and LIKE with ESCAPE
	Postfix               // Op, Args[0]
	Call                  // Op in upper case, Path as written, Args; see also Distinct, Filter, Over and Clauses
	Context               // Op: CURRENT_DATE and others that take no parentheses
	Case                  // Args: conditions and results in turn, then the ELSE; Subject, if there is one
	Cast                  // Op: CAST or TRY_CAST; Args[0], Type
	Row                   // Args
	List                  // Op: ARRAY, MAP or MULTISET; Args. With no Op, the values after a simple CASE's WHEN
	Item                  // Args[0][Args[1]]
	Field                 // Args[0].Text
	Subquery              // Query
	Table                 // TABLE Path as an argument, partitioned by Args
	Model                 // MODEL Path as an argument
	Named                 // Text => Args[0]
)

// Expr is an expression.
type Expr struct {
	Kind  Kind
	Range source.Range // as Flink reports it: without parentheses round the whole, or round its first or last operand
	Outer source.Range // all that was written
	Op    string
	Text  string
	Path  Path
	Args  []*Expr

	Subject  *Expr
	Type     *DataType
	Unit     *IntervalUnit
	Query    *Query
	Distinct bool
	Filter   *Expr
	Over     *Over
	Clauses  []*Clause
	HeadEnd  int // where a call ends without its FILTER and OVER

	height int
}

// Clause is a part of a call that keywords introduce, such as NULL ON ERROR, RETURNING INT or IGNORE NULLS.
type Clause struct {
	Words string
	Expr  *Expr
	Type  *DataType
}

// Walk calls visit on e and, where it returns true, on the parts. It does not enter subqueries.
func (e *Expr) Walk(visit func(*Expr) bool) {
	if e == nil || !visit(e) {
		return
	}
	e.Subject.Walk(visit)
	for _, arg := range e.Args {
		arg.Walk(visit)
	}
	e.Filter.Walk(visit)
	for _, clause := range e.Clauses {
		clause.Expr.Walk(visit)
	}
	if e.Over != nil && e.Over.Spec != nil {
		for _, key := range e.Over.Spec.PartitionBy {
			key.Walk(visit)
		}
		for _, item := range e.Over.Spec.OrderBy {
			item.Expr.Walk(visit)
		}
	}
}

// Over names or describes the window of a call.
type Over struct {
	Span
	Name *Name       `parser:"'OVER' (@@"`
	Spec *WindowSpec `parser:"| @@)"`
}

// WindowSpec describes an OVER window.
type WindowSpec struct {
	Span
	Base        *Name        `parser:"'(' @@?"`
	PartitionBy []*Expr      `parser:"('PARTITION' 'BY' @@ (',' @@)*)?"`
	OrderBy     []*OrderItem `parser:"('ORDER' 'BY' @@ (',' @@)*)?"`
	Frame       *Frame       `parser:"@@? ')'"`
}

// Frame bounds an OVER window. Without BETWEEN it has no Upper.
type Frame struct {
	Span
	Unit  Words  `parser:"@('ROWS' | 'RANGE')"`
	Lower *Bound `parser:"('BETWEEN' @@ 'AND'"`
	Upper *Bound `parser:"@@"`
	Only  *Bound `parser:"| @@)"`
}

// Bound is one end of a frame.
type Bound struct {
	Span
	Current   bool  `parser:"@('CURRENT' 'ROW') |"`
	Unbounded bool  `parser:"(@'UNBOUNDED'"`
	Offset    *Expr `parser:"| @@)"`
	Direction Words `parser:"@('PRECEDING' | 'FOLLOWING')"`
}

// IntervalUnit is what follows the text of an interval, such as DAY(3) TO SECOND.
type IntervalUnit struct {
	Span
	Start     Words `parser:"@('SECOND' | 'MINUTE' | 'HOUR' | 'DAY' | 'MONTH' | 'YEAR' | 'SECONDS' | 'MINUTES' | 'HOURS' | 'DAYS' | 'MONTHS' | 'YEARS' | 'WEEK' | 'WEEKS' | 'QUARTER' | 'QUARTERS')"` //nolint:lll // a tag cannot be broken
	Precision *int  `parser:"('(' @Number"`
	Fraction  *int  `parser:"(',' @Number)? ')')?"`
	End       Words `parser:"('TO' @('MONTH' | 'HOUR' | 'MINUTE' | 'SECOND' | 'MONTHS' | 'HOURS' | 'MINUTES' | 'SECONDS')"`
	EndScale  *int  `parser:"('(' @Number ')')?)?"`
}
