// Package sqlbind validates Flink SQL and turns it into the same plan that the Table API builds.
//
// A SELECT is first bound: each clause becomes typed expressions over the row of its FROM, in which aggregates, OVER calls
// and subqueries stand as placeholders. It is then built, operation by operation, each replacing the placeholders that
// it computes. Scalar calls are typed by package function and aggregates by package aggregate; what Flink refuses
// only when it plans is left to package rules, for which the node may record a Flaw.
//
// Ranges are offsets in the SQL text until they enter a plan or a diagnostic, where they become places in the program.
//
// Start at selectFrom, which binds a SELECT, and block.build. Other statements start at planner.execute.
package sqlbind

import (
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// Query is sqlQuery, called at a place in the program.
func Query(j *job.Job, text source.Mapped, at source.Range) (logical.Node, error) {
	p := newPlanner(j, text, at)
	statement, err := p.parse()
	if err != nil {
		return nil, err
	}
	if statement.Query == nil {
		return nil, p.notAQuery(statement)
	}
	return p.topQuery(statement.Query)
}

// Execute is executeSql. It returns the table of a query, and nil for any other statement.
func Execute(j *job.Job, text source.Mapped, at source.Range) (logical.Node, error) {
	p := newPlanner(j, text, at)
	statement, err := p.parse()
	if err != nil {
		return nil, err
	}
	if statement.Query != nil {
		return p.topQuery(statement.Query)
	}
	return nil, p.execute(statement)
}

// Expression resolves one scalar expression against columns, as callSql and Schema do.
func Expression(j *job.Job, text source.Mapped, columns []types.Field) (*typed.Expr, error) {
	p := newPlanner(j, text, text.Origin())
	p.wording = inDefinition
	j.Scopes = append(j.Scopes, session.Scope{Range: p.at, Columns: columns})
	resolved, err := p.parseExpression(columns)
	if err != nil {
		return nil, diag.AsFailure(err).Wrap(diag.ValidationException, "Invalid SQL expression: %s", text.Text)
	}
	return resolved, nil
}

func (p *planner) parseExpression(columns []types.Field) (*typed.Expr, error) {
	if failure := p.job.Budget.Parsing(p.text.Text); failure != nil {
		return nil, failure.At(p.at)
	}
	e, syntax := sql.ParseExpr(p.text.Text, p.dialect)
	if syntax != nil {
		return nil, p.syntaxFailure(syntax)
	}
	return p.scalar(e, columns)
}

// scalar resolves an expression that stands outside any query.
func (p *planner) scalar(e *sql.Expr, columns []types.Field) (*typed.Expr, error) {
	s := &scope{columns: columns, relations: []*relation{{fields: columns}}, standalone: true}
	bound, err := (&binder{planner: p, scope: s}).value(e)
	if err != nil {
		return nil, err
	}
	if bound.Any(isPlaceholder) {
		return nil, p.unsupported(e.Outer, "an aggregate or a subquery in a SQL expression outside a query")
	}
	return p.located(bound.WithType(catalog.DeclaredType(bound.Type))), nil
}
