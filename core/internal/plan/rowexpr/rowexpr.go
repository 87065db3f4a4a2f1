// Package rowexpr builds and takes apart the typed expressions over an operator's row. It never changes one in place.
package rowexpr

import (
	"math"
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// BigInt is the type of a count.
func BigInt() *types.Type { return types.Of(types.BigInt).WithNotNull(true) }

// Integer returns a BIGINT constant.
func Integer(n int64) *typed.Expr { return typed.NewLiteral(value.Int(n), BigInt(), source.Range{}) }

// Null returns the NULL of a type.
func Null(t *types.Type) *typed.Expr {
	return typed.NewLiteral(value.Null, t.WithNotNull(false), source.Range{})
}

// Call returns a call that has SQL's meaning.
func Call(name string, t *types.Type, args ...*typed.Expr) *typed.Expr {
	call := typed.NewCall(name, t, args[0].Range.To(args[len(args)-1].Range), args...)
	call.Dialect = typed.SQL
	return call
}

// Test returns a call that gives a boolean.
func Test(name string, args ...*typed.Expr) *typed.Expr {
	return Call(name, types.Of(types.Boolean), args...)
}

// Case returns a CASE with one condition.
func Case(condition, then, otherwise *typed.Expr) *typed.Expr {
	return Call("ifThenElse", otherwise.Type.WithNotNull(false), condition, then, otherwise)
}

// Equated returns the two sides of an equality, whether or not it takes nulls to be equal.
func Equated(e *typed.Expr) (a, b *typed.Expr, ok bool) {
	if e.IsCall("equals") {
		return e.Args[0], e.Args[1], true
	}
	if e.IsCall("isTrue") {
		return Equated(e.Args[0])
	}
	if e.IsCall("not") && e.Args[0].IsCall("isNotTrue") {
		return Equated(e.Args[0].Args[0])
	}
	if !e.IsCall("or") || len(e.Args) != 2 {
		return nil, nil, false
	}
	for i, arg := range e.Args {
		nulls := Conjuncts(e.Args[1-i])
		isNull := func(side *typed.Expr) bool {
			return slices.ContainsFunc(nulls, func(e *typed.Expr) bool {
				if e.IsCall("not") && e.Args[0].IsCall("isNotNull") {
					return typed.Same(e.Args[0].Args[0], side)
				}
				return e.IsCall("isNull") && typed.Same(e.Args[0], side)
			})
		}
		if a, b, ok = Equated(arg); ok && isNull(a) && isNull(b) {
			return a, b, true
		}
	}
	return nil, nil, false
}

// Conjuncts splits a condition at its ANDs, and leaves out what is plainly true.
func Conjuncts(e *typed.Expr) []*typed.Expr {
	switch {
	case e == nil, e.Kind == typed.Literal && e.Value.Bool():
		return nil
	case e.IsCall("and"):
		return slices.Concat(lists.Map(e.Args, Conjuncts)...)
	}
	return []*typed.Expr{e}
}

// Disjuncts splits a condition at its ORs.
func Disjuncts(e *typed.Expr) []*typed.Expr {
	switch {
	case e == nil:
		return nil
	case e.IsCall("or"):
		return slices.Concat(lists.Map(e.Args, Disjuncts)...)
	}
	return []*typed.Expr{e}
}

// AllOf joins conditions with AND. It is nil for none.
func AllOf(conditions []*typed.Expr) *typed.Expr {
	switch len(conditions) {
	case 0:
		return nil
	case 1:
		return conditions[0]
	}
	half := len(conditions) / 2
	return Test("and", AllOf(conditions[:half]), AllOf(conditions[half:]))
}

// Comparison is a test of two values, as the signs of A-B that pass it.
type Comparison struct {
	A, B                 *typed.Expr
	Less, Equal, Greater bool
}

// ComparisonOf reads any comparison but <>.
func ComparisonOf(e *typed.Expr) (c Comparison, ok bool) {
	if e.Kind != typed.Call || len(e.Args) != 2 {
		return c, false
	}
	c = Comparison{
		A: e.Args[0], B: e.Args[1],
		Less:    e.Name == "lessThan" || e.Name == "lessThanOrEqual",
		Equal:   e.Name == "equals" || e.Name == "lessThanOrEqual" || e.Name == "greaterThanOrEqual",
		Greater: e.Name == "greaterThan" || e.Name == "greaterThanOrEqual",
	}
	return c, c.Less || c.Equal || c.Greater
}

// Flipped returns the same test with its sides exchanged.
func (c Comparison) Flipped() Comparison { return Comparison{c.B, c.A, c.Greater, c.Equal, c.Less} }

// ComparisonWith returns a comparison of a column, with that column first.
func ComparisonWith(e *typed.Expr, column int) (Comparison, bool) {
	c, ok := ComparisonOf(e)
	if ok && !isColumn(c.A, column) {
		c = c.Flipped()
	}
	return c, ok && isColumn(c.A, column)
}

// Narrows applies a comparison with an integer constant to the bounds of a value, and reports whether it is one.
func (c Comparison) Narrows(least, greatest *int64) bool {
	bound, strict := c.B.Value.Int(), int64(1)
	if c.B.Kind != typed.Literal || !c.B.Type.Is(types.Integers) || c.B.IsNull() || bound == math.MinInt64 || bound == math.MaxInt64 {
		return false
	}
	if c.Equal {
		strict = 0
	}
	if !c.Greater {
		*greatest = min(*greatest, bound-strict)
	}
	if !c.Less {
		*least = max(*least, bound+strict)
	}
	return true
}

func isColumn(e *typed.Expr, index int) bool { return e.Kind == typed.Column && e.Index == index }

// Uses reports whether e reads any column from one position up to another.
func Uses(e *typed.Expr, from, to int) bool {
	return e.Any(func(e *typed.Expr) bool { return e.Kind == typed.Column && from <= e.Index && e.Index < to })
}

// UsesOnly reports whether every column that e reads is among some.
func UsesOnly(e *typed.Expr, columns []int) bool {
	return !e.Any(func(e *typed.Expr) bool { return e.Kind == typed.Column && !slices.Contains(columns, e.Index) })
}

// Moved returns a column's reference for another position.
func Moved(column *typed.Expr, index int) *typed.Expr {
	changed := *column
	changed.Index = index
	return &changed
}

// Shifted returns e over a row whose columns all stand further along.
func Shifted(e *typed.Expr, by int) *typed.Expr {
	return e.ReplaceColumns(func(column *typed.Expr) *typed.Expr { return Moved(column, column.Index+by) })
}

// Positions returns the column that each expression is, or -1 where it is something else.
func Positions(exprs []*typed.Expr) []int {
	return lists.Map(exprs, func(e *typed.Expr) int {
		if e.Kind != typed.Column {
			return -1
		}
		return e.Index
	})
}

// IsIdentity reports whether exprs are just the columns of a row, in order.
func IsIdentity(exprs []*typed.Expr, width int) bool {
	return slices.Equal(Positions(exprs), lists.Span(0, width))
}
