// Package sqlbind validates Flink SQL and turns it into the same plan that the Table API builds.
//
// A SELECT is first bound: each clause becomes typed expressions over the row of its FROM, in which aggregates, OVER calls
// and subqueries stand as placeholders. It is then built, operation by operation, each replacing the placeholders that
// it computes. Scalar calls are typed by package function and aggregates by package aggregate; what Flink refuses
// only when it plans is left to package rules, for which the node may record a Flaw.
//
// Ranges are offsets in the SQL text until they enter a plan or a diagnostic, where they become places in the program.
//
// Start at selectFrom, which binds a SELECT, and selectBinder.build. Other statements start at binder.run.
package sqlbind

import (
	"tableplay/core/internal/bind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// Call is the call that hands SQL to Flink, with what only its front end can supply.
type Call struct {
	*bind.Context
	// At is the call from its name on, and Method that name. In a script they are the statement, and nothing.
	At     source.Range
	Method string
	// Sample returns the stream that stands in for a table's connector.
	Sample func(*catalog.Definition) (*logical.Stream, error)
	// PassOver shows the call as one that changes no result.
	PassOver func()
}

// Query is sqlQuery.
func Query(call Call, text source.Mapped) (logical.Node, error) {
	b := newBinder(call, text)
	return b.guarded(func(statement *sql.Statement) (logical.Node, error) {
		if statement.Query == nil {
			return nil, b.notAQuery(statement)
		}
		return b.topQuery(statement.Query)
	})
}

// Execute is executeSql. It returns the table of a query, a SHOW or a DESCRIBE, and nil for any other statement.
func Execute(call Call, text source.Mapped) (logical.Node, error) {
	b := newBinder(call, text)
	return b.guarded(b.run)
}

// Expression resolves one scalar expression against columns, as callSql and Schema do.
func Expression(ctx *bind.Context, text source.Mapped, columns []types.Field) (*typed.Expr, error) {
	b := newBinder(Call{Context: ctx, At: text.Origin()}, text)
	b.wrapping = inDefinition
	ctx.Scopes = append(ctx.Scopes, session.Scope{Range: b.At, Columns: columns})
	var resolved *typed.Expr
	e, err := parse(b, sql.ParseExpr, b.syntaxFailure)
	if err == nil {
		resolved, err = b.scalar(e, columns)
	}
	if err != nil {
		return nil, diag.AsFailure(err).Wrap(diag.ValidationException, "Invalid SQL expression: %s", text.Text)
	}
	return resolved, nil
}

// scalar resolves an expression that stands outside any query.
func (b *binder) scalar(e *sql.Expr, columns []types.Field) (*typed.Expr, error) {
	s := &scope{columns: columns, relations: []*relation{{fields: columns}}, standalone: true}
	bound, err := b.over(s).value(e)
	if err != nil {
		return nil, err
	}
	if bound.Any(isPlaceholder) {
		return nil, b.unsupported(e.Outer, "an aggregate or a subquery in a SQL expression outside a query")
	}
	return b.located(bound.WithType(catalog.DeclaredType(b.Release, bound.Type))), nil
}
