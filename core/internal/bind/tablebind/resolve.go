// Package tablebind turns the Table API's calls into plan nodes. It binds names to columns, gives each expression
// its type, and refuses what Flink refuses while it builds a table, in Flink's words and with our explanation.
//
// Every error is a *diag.Failure. What Flink refuses only on planning is left in the node, as its Untranslatable.
//
// Each Table method is a method of [Op]. Start at [Op.Select]: scope.resolve expands, checks and types its expressions,
// and scope.lower strips them for the plan. Functions named explain, propose or warnOf only add to diagnostics.
package tablebind

import (
	"tableplay/core/internal/bind"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Op is one call of a Table method in the program. Its methods build the call's node.
type Op struct {
	*bind.Context
	// Method is the name of the method.
	Method string
	// Range runs from that name to the closing bracket.
	Range source.Range
	// Receiver is the table that it is called on.
	Receiver source.Range
}

// Expression resolves one expression against columns, as for a computed column or a watermark.
func Expression(ctx *bind.Context, node *expr.Node, columns []types.Field) (*typed.Expr, error) {
	s := &scope{Op: Op{Context: ctx, Method: "Schema", Range: node.Range}, columns: columns, local: true}
	resolved, err := s.resolveOne(node)
	if err != nil {
		return nil, err
	}
	lowered := s.lower(resolved.typed)
	if s.refusal != nil {
		return nil, s.refusal
	}
	return lowered, nil
}

// TypeOf returns the type that an expression, aggregates included, has over columns. It is nil if Flink refuses it.
func TypeOf(ctx *bind.Context, node *expr.Node, columns []types.Field) *types.Type {
	resolved, err := (&scope{Op: Op{Context: ctx}, columns: columns}).resolveOne(node)
	if err != nil {
		return nil
	}
	return resolved.typed.Type
}

// offerWindow is like Offer, where a window's alias can be named too.
func (op Op) offerWindow(input logical.Node, alias *expr.Node) {
	s := op.scope(input)
	s.window = &types.Field{Name: alias.Name, Type: types.Sized(types.Timestamp, 3)}
	s.record(nil)
}

// Offer tells the editor that the input's columns can be named in this call.
func (op Op) Offer(inputs ...logical.Node) { op.scope(inputs...).record(nil) }

func (op Op) base(columns []types.Field, inputs ...logical.Node) logical.Base {
	return logical.Base{Columns: columns, Inputs: inputs, Label: op.Method, Range: op.Range}
}

// nameRange is the method's name.
func (op Op) nameRange() source.Range {
	return source.Range{Start: op.Range.Start, End: min(op.Range.Start+len(op.Method), op.Range.End)}
}

func columnsOf(node logical.Node) []types.Field { return node.Info().Columns }

// references returns a reference to each of the columns from start up to end.
func references(columns []types.Field, start, end int) []*typed.Expr {
	exprs := make([]*typed.Expr, 0, end-start)
	for i := start; i < end; i++ {
		exprs = append(exprs, typed.NewColumn(columns, i, source.Range{}))
	}
	return exprs
}
