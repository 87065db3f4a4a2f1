// Package logical is a job as a graph of logical operations on streams and tables. The Table API and SQL both build it,
// and it does not change once built.
package logical

import (
	"slices"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Node is an operation that gives a table. Every node embeds a [Base].
type Node interface{ Info() *Base }

// Base is what all table operations have.
type Base struct {
	// Columns is the schema as the user sees it, with time attributes marked in the types.
	Columns []types.Field
	Inputs  []Node
	// Label is the call or clause as the user wrote it: "groupBy", "GROUP BY".
	Label string
	// Range is that call, from its name to its closing bracket, or that clause.
	Range source.Range
	// Clause says that the user wrote the operation as a clause of SQL.
	Clause bool
	// Untranslatable, if set, is the exception with which Flink fails to translate a call of the Table API, or a
	// stream's conversion, for its planner. Flink meets it, like a Flaw, only once something asks for the table's plan.
	Untranslatable *diag.Failure
	Flaw           *Flaw
	Hints          *Hints
}

// Flaw is something in a clause of SQL that passes validation and cannot be planned. The node alone does not show it.
type Flaw struct {
	Kind  FlawKind
	Range source.Range
	// Function is the window's, such as TUMBLE. Property is a call such as TUMBLE_START, and ArgumentTypes what it got.
	Function, Property, ArgumentTypes string
}

// FlawKind is what is wrong with a clause.
type FlawKind uint8

// The flaws.
const (
	SecondOverWindow FlawKind = iota
	SecondGroupWindow
	AlignedWindow
	ComputedInterval
	IntervalOfMonths
	RowtimeOfProctimeWindow
	UngroupedProperty
)

// Info returns b.
func (b *Base) Info() *Base { return b }

// Scan reads a stream as a table.
type Scan struct {
	Base
	Stream *Stream
	// Fields says where each column comes from.
	Fields []ScanField
	// Mode is the row kinds that the stream may hold.
	Mode       ChangelogMode
	PrimaryKey []int
	// OfDataStream says that the program converted a stream, where otherwise a connector is read.
	OfDataStream bool
	// Watermarked says that the stream's own watermarks pass into the table.
	Watermarked bool
	// Check, if set, sees each element first, and may fail the job.
	Check func(Element) error
	// Convert, if set, is applied to each row, for values that change on the way in, such as rounded decimals.
	Convert func(row value.Row) error
	// Build, which a connector's table has, returns its refusal to make the operator that scans or looks up some of the columns.
	Build func(isRead func(column string) bool, lookedUp bool) *diag.Failure
	// Identifier is how Flink's messages name the source.
	Identifier string
	// Metadata names the columns that are no part of a record's value.
	Metadata []string
	// Origins names those of them that say where a row is kept, and so are the same in all its changes.
	Origins []string
	// Endless says that the connector is known never to end.
	Endless bool
	Described
}

// Described is what a source tells the planner, and a printed plan says of it.
type Described struct {
	// Abilities are the simple names of the source's interfaces, such as SupportsFilterPushDown.
	Abilities []string
	// MetadataKeys are in the source's order.
	MetadataKeys []MetadataKey
	// Registered is the view that a DataStream was made, HintedOptions the pairs of an OPTIONS hint, and EmitStrategy that of its watermarks.
	Registered, HintedOptions, EmitStrategy string
}

// TakesOver reports whether the planner can push a Filter, a Projection, a Limit or a Watermark into the source. A nil one takes none.
func (s *Scan) TakesOver(work string) bool {
	return s != nil && slices.Contains(s.Abilities, "Supports"+work+"PushDown")
}

// MetadataKey is the key that a metadata column reads.
type MetadataKey struct{ Column, Key string }

// ScanField is the position of a field in a composite element, or one of the constants below.
type ScanField int

// The columns that are not fields.
const (
	WholeElement ScanField = -1 - iota
	// RecordTimestamp is the timestamp that the stream's assigner gave the record.
	RecordTimestamp
	ProcessingTime
)

// ChangelogMode is a set of row kinds.
type ChangelogMode uint8

// The usual modes.
const (
	InsertOnly ChangelogMode = 1 << value.Insert
	Upsert                   = InsertOnly | 1<<value.UpdateAfter | 1<<value.Delete
	AllChanges               = Upsert | 1<<value.UpdateBefore
)

// Has reports whether the mode holds a row kind.
func (m ChangelogMode) Has(kind value.RowKind) bool { return m&(1<<kind) != 0 }

// Values is constant rows.
type Values struct {
	Base
	Rows [][]*typed.Expr
	// Listing marks the rows of SHOW or DESCRIBE, which are printed without their kind.
	Listing bool
}

// Computes reports whether a row of Values holds more than literals. A literal stays one when it gets more digits, or in SQL its column's type.
func Computes(row []*typed.Expr, inSQL bool) bool {
	return slices.ContainsFunc(row, func(e *typed.Expr) bool {
		if e.IsCall("cast") && (inSQL && e.Args[0].Range == e.Range || !inSQL && e.Type.NotNull && e.Type.Root == e.Args[0].Type.Root && !e.Type.Is(types.CharacterStrings)) {
			e = e.Args[0]
		}
		return e.Kind != typed.Literal
	})
}

// Project computes each column from its input's row.
type Project struct {
	Base
	Exprs []*typed.Expr
	// Aliases marks Table.as, which only names the columns.
	Aliases bool
	// Named counts the leading columns that it gives a name.
	Named int
}

// Filter keeps the rows for which a condition is true.
type Filter struct {
	Base
	Condition *typed.Expr
}

// WatermarkAssign makes a column the rowtime attribute, and derives watermarks from an expression.
type WatermarkAssign struct {
	Base
	Rowtime   int
	Watermark *typed.Expr
	// IdleAfter is the source's own idle timeout, in milliseconds, or 0.
	IdleAfter int64
}

// JoinKind says which unmatched rows a join keeps.
type JoinKind uint8

// The kinds of join. Semi and Anti give only the left columns.
const (
	Inner JoinKind = iota
	LeftOuter
	RightOuter
	FullOuter
	Semi
	Anti
)

// Join joins two inputs. Whether it is an interval or window join follows from its condition.
type Join struct {
	Base
	Kind      JoinKind
	Condition *typed.Expr
	// Correlation is set if the join stands for a correlated subquery that is no plain semi join to Flink.
	Correlation *Correlation
}

// Correlation is a subquery's reading of an enclosing query. Flink turns all those of a plan into joins, or none.
type Correlation struct {
	// Number follows $cor in Flink's name for it, and Range is the first column that is read.
	Number int
	Range  source.Range
	// Obstacle, if set, explains the part of the subquery that Flink cannot rewrite.
	Obstacle *diag.Note
	// Unnests says that the obstacle is the UNNEST of an outer column, which Flink leaves to its search for a plan.
	Unnests bool
	// SelectedInView says that the subquery stands in a select list of a view.
	SelectedInView bool
}

// TemporalJoin joins each left row with the version of the right input that held at its time.
type TemporalJoin struct {
	Base
	Kind      JoinKind
	Condition *typed.Expr
	// LeftTime and RightTime are positions within each input. RightTime is -1 if it has no time attribute.
	LeftTime, RightTime int
	RightKey            []int
	// Function says that the right input is a temporal table function, not FOR SYSTEM_TIME AS OF.
	Function bool
	// Lookup says that the right input is a database, which is asked for each left row by processing time.
	Lookup bool
}

// Unnest appends each element of a collection to its input's row.
type Unnest struct {
	Base
	Collection *typed.Expr
	// Kind is Inner or LeftOuter.
	Kind       JoinKind
	Ordinality bool
}

// SetKind is a set operation.
type SetKind uint8

// The set operations.
const (
	SetUnion SetKind = iota
	SetIntersect
	SetMinus
)

// SetOp combines inputs that have the same column types.
type SetOp struct {
	Base
	Kind SetKind
	All  bool
}

// Sort orders its input, or cuts it, or both.
type Sort struct {
	Base
	Keys   []SortKey
	Offset int64
	// Fetch is -1 for all rows.
	Fetch int64
}

// SortKey is a column to order by.
type SortKey struct {
	Column                 int
	Descending, NullsFirst bool
}
