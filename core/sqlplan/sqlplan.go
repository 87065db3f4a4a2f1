// Package sqlplan validates Flink SQL and turns it into the same plan that the Table API builds.
package sqlplan

import (
	"tableplay/core/diag"
	"tableplay/core/job"
	"tableplay/core/plan"
	"tableplay/core/typed"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Query is sqlQuery.
func Query(j *job.Job, text source.Mapped, at source.Range) (plan.Node, error) {
	return nil, diag.Unsupported("SQL")
}

// Execute is executeSql. It returns the table of a query, and nil for any other statement.
func Execute(j *job.Job, text source.Mapped, at source.Range) (plan.Node, error) {
	return nil, diag.Unsupported("SQL")
}

// Expression resolves one scalar expression against columns.
func Expression(j *job.Job, text source.Mapped, columns []types.Field) (*typed.Expr, error) {
	return nil, diag.Unsupported("SQL")
}

// ParseType reads a type such as "ARRAY<INT NOT NULL>".
func ParseType(j *job.Job, text source.Mapped) (*types.Type, error) {
	return nil, diag.Unsupported("SQL")
}

// Definition declares a table with a connector.
type Definition struct {
	// Name may be qualified, or empty for a table that is not put in the catalog.
	Name       string
	Temporary  bool
	Columns    []Column
	PrimaryKey []string
	// Rowtime names the column that Watermark is for, if there is one.
	Rowtime   string
	Watermark Resolver
	Options   map[string]string
	Range     source.Range
}

// Resolver types an expression against a table's columns.
type Resolver func(columns []types.Field) (*typed.Expr, error)

// Column is a declared column. It has a Type, or is computed.
type Column struct {
	Name              string
	Type              *types.Type
	Compute           Resolver
	Metadata, Virtual bool
	Range             source.Range
}

// Declare checks a definition, and enters it in the catalog if it has a name.
func Declare(j *job.Job, definition *Definition) (*job.View, error) {
	return nil, diag.Unsupported("SQL")
}

// Find returns the catalog's entry for a path such as "db.`my table`", or nil.
func Find(j *job.Job, path string) *job.View { return j.View(path) }

// Insert checks a table against a declared one, and records the sink in the job. Use names the call.
func Insert(j *job.Job, use string, table plan.Node, target *job.View, at source.Range) (*plan.Sink, error) {
	return nil, diag.Unsupported("SQL")
}
