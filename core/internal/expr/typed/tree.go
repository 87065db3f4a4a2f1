package typed

import (
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// NewSymbol returns a constant of an enum, such as HOUR of TimeIntervalUnit. SQL's keywords have no enum.
func NewSymbol(enum, constant string, at source.Range) *Expr {
	return &Expr{Kind: Literal, Type: types.Of(types.Symbol).WithNotNull(true), Name: enum, Value: value.String(constant),
		Range: at}
}

// NewType returns a type as an argument.
func NewType(t *types.Type, at source.Range) *Expr {
	return &Expr{Kind: TypeLiteral, Type: t, Range: at}
}

// Constant returns the resolved form of a literal, a type literal or a symbol. An untyped null has the type NULL.
func Constant(n *expr.Node) *Expr {
	switch {
	case n.Kind == expr.TypeLiteral:
		return NewType(n.Type, n.Range)
	case n.Kind == expr.Symbol:
		return NewSymbol(n.Enum, n.Name, n.Range)
	case n.Type == nil:
		return NewLiteral(value.Null, types.Of(types.Null), n.Range)
	}
	return NewLiteral(n.Value, n.Type, n.Range)
}

// IsNull reports whether e is a null literal.
func (e *Expr) IsNull() bool { return e.Kind == Literal && e.Value.IsNull() }

// WithArgs returns e with other arguments.
func (e *Expr) WithArgs(args ...*Expr) *Expr {
	changed := *e
	changed.Args = args
	return &changed
}

// WithType returns e with another type.
func (e *Expr) WithType(t *types.Type) *Expr {
	changed := *e
	changed.Type = t
	return &changed
}

// Same reports whether two expressions are written alike, wherever they stand.
func Same(a, b *Expr) bool {
	switch {
	case a.Kind != b.Kind:
		return false
	case a.Kind == Column:
		return a.Index == b.Index
	}
	return a.Name == b.Name && types.Equal(a.Type, b.Type) && value.Equal(a.Value, b.Value) &&
		slices.EqualFunc(a.Args, b.Args, Same)
}

// Any reports whether e, or any expression inside it, passes a test.
func (e *Expr) Any(test func(*Expr) bool) bool {
	return test(e) || slices.ContainsFunc(e.Args, func(arg *Expr) bool { return arg.Any(test) })
}

// IsLargerThan reports whether the tree has more than so many nodes, a shared one counting wherever it stands.
func (e *Expr) IsLargerThan(nodes int) bool {
	return e.Any(func(*Expr) bool { nodes--; return nodes < 0 })
}

// ReplaceColumns returns e with each column replaced by what the function gives for it.
func (e *Expr) ReplaceColumns(replace func(column *Expr) *Expr) *Expr {
	if e.Kind == Column {
		return replace(e)
	}
	args := lists.Map(e.Args, func(arg *Expr) *Expr { return arg.ReplaceColumns(replace) })
	return e.WithArgs(args...)
}

// Conjuncts splits a condition at its ANDs. Nil has none.
func Conjuncts(e *Expr) []*Expr {
	if e == nil {
		return nil
	}
	if !e.IsCall("and") {
		return []*Expr{e}
	}
	var all []*Expr
	for _, arg := range e.Args {
		all = append(all, Conjuncts(arg)...)
	}
	return all
}
