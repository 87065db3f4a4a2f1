// Package mapping turns streams into tables and tables into streams, as StreamTableEnvironment does,
// and keeps a trace of each decision.
package mapping

import (
	"tableplay/core/diag"
	"tableplay/core/expr"
	"tableplay/core/job"
	"tableplay/core/plan"
	"tableplay/core/typeinfo"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Call is the place of a conversion in the program, for its trace and its fixes.
type Call struct {
	// Range runs from the method's name to the closing bracket.
	Range, NameRange source.Range
	// Args are the ranges of all the arguments.
	Args []source.Range
	// Table is the variable or view that gets the table, if any.
	Table string
	// Declared is the declared type of the variable that the call's result is assigned to, if any.
	Declared source.Range
}

// Schema is what Schema.newBuilder() collects.
type Schema struct {
	Columns    []Column
	Watermarks []Watermark
	PrimaryKey *PrimaryKey
	Range      source.Range
}

// Column is a declared column: physical if it has neither Expr nor Metadata.
type Column struct {
	Name string
	// Type is a physical or metadata column's, unless TypeName is: a SQL type, which Flink reads only on resolving.
	Type     *types.Type
	TypeName *source.Mapped
	// Expr computes the column. A SQL string is a node of kind expr.SQL.
	Expr *expr.Node
	// Metadata columns have a key, which is their name unless MetadataKey is set.
	Metadata, Virtual bool
	MetadataKey       string
	Comment           string
	// Range is the builder's call from its name to its closing bracket; NameRange and TypeRange are its arguments.
	Range, NameRange, TypeRange source.Range
}

// Watermark is a declared watermark.
type Watermark struct {
	Column           string
	Expr             *expr.Node
	Range, NameRange source.Range
}

// PrimaryKey is a declared key. Name is empty unless the program gives one.
type PrimaryKey struct {
	Name    string
	Columns []string
	Range   source.Range
}

// FromFields is fromDataStream(stream, fields...), and createTemporaryView with a field list.
func FromFields(j *job.Job, stream *plan.Stream, fields []*expr.Node, call Call) (plan.Node, error) {
	return nil, diag.Unsupported("fromDataStream")
}

// FromDataStream is fromDataStream(stream) on any release, or with a schema that is not nil.
func FromDataStream(j *job.Job, stream *plan.Stream, schema *Schema, call Call) (plan.Node, error) {
	return nil, diag.Unsupported("fromDataStream")
}

// FromChangelogStream is fromChangelogStream. The schema may be nil, and the mode zero.
func FromChangelogStream(j *job.Job, stream *plan.Stream, schema *Schema, mode plan.ChangelogMode, call Call) (plan.Node, error) {
	return nil, diag.Unsupported("fromChangelogStream")
}

// PrintSchema returns what printSchema() prints for a table, without the last newline.
func PrintSchema(j *job.Job, table plan.Node) string { return "" }

// Target is what a table is converted to.
type Target struct {
	Kind plan.SinkKind
	// Info is the class or type information given to toAppendStream, toRetractStream or toDataStream; nil for none.
	Info *typeinfo.Type
	// Type is the data type given to toDataStream, if any.
	Type *types.Type
	// Schema and Mode are those given to toChangelogStream, if any.
	Schema *Schema
	Mode   plan.ChangelogMode
}

// ToStream is toAppendStream, toRetractStream, toDataStream or toChangelogStream. It records the sink in the job.
func ToStream(j *job.Job, table plan.Node, target Target, call Call) (*plan.Stream, error) {
	return nil, diag.Unsupported("toDataStream")
}

// Collect is execute(): it returns the sink that print() and collect() read, and records it in the job.
func Collect(j *job.Job, table plan.Node, call Call) (*plan.Sink, error) {
	return nil, diag.Unsupported("execute")
}
