package physical

import (
	"cmp"
	"math"
	"slices"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

func bigint() *types.Type { return types.Of(types.BigInt).WithNotNull(true) }

func integer(n int64) *typed.Expr { return typed.NewLiteral(value.Int(n), bigint(), source.Range{}) }

func null(t *types.Type) *typed.Expr {
	return typed.NewLiteral(value.Null, t.WithNotNull(false), source.Range{})
}

func sqlCall(name string, t *types.Type, args ...*typed.Expr) *typed.Expr {
	call := typed.NewCall(name, t, args[0].Range.To(args[len(args)-1].Range), args...)
	call.Dialect = typed.SQL
	return call
}

// test returns a call that gives a boolean.
func test(name string, args ...*typed.Expr) *typed.Expr {
	return sqlCall(name, types.Of(types.Boolean), args...)
}

// choose returns a CASE with one condition.
func choose(condition, then, otherwise *typed.Expr) *typed.Expr {
	return sqlCall("ifThenElse", otherwise.Type.WithNotNull(false), condition, then, otherwise)
}

func notDistinct(a, b *typed.Expr) *typed.Expr {
	return test("or", test("equals", a, b), test("and", test("isNull", a), test("isNull", b)))
}

// equated returns the two sides of an equality, whether or not it takes nulls to be equal.
func equated(e *typed.Expr) (a, b *typed.Expr, ok bool) {
	if e.IsCall("equals") {
		return e.Args[0], e.Args[1], true
	}
	if e.IsCall("isTrue") {
		return equated(e.Args[0])
	}
	if !e.IsCall("or") || len(e.Args) != 2 {
		return nil, nil, false
	}
	for i, arg := range e.Args {
		nulls := conjuncts(e.Args[1-i])
		isNull := func(side *typed.Expr) bool {
			return slices.ContainsFunc(nulls, func(e *typed.Expr) bool { return e.IsCall("isNull") && typed.Same(e.Args[0], side) })
		}
		if a, b, ok = equated(arg); ok && isNull(a) && isNull(b) {
			return a, b, true
		}
	}
	return nil, nil, false
}

// conjuncts splits a condition at its ANDs, and leaves out what is plainly true.
func conjuncts(e *typed.Expr) []*typed.Expr {
	switch {
	case e == nil, e.Kind == typed.Literal && e.Value.Bool():
		return nil
	case e.IsCall("and"):
		return slices.Concat(mapped(e.Args, conjuncts)...)
	}
	return []*typed.Expr{e}
}

// allOf joins conditions with AND. It is nil for none.
func allOf(conditions []*typed.Expr) *typed.Expr {
	switch len(conditions) {
	case 0:
		return nil
	case 1:
		return conditions[0]
	}
	half := len(conditions) / 2
	return test("and", allOf(conditions[:half]), allOf(conditions[half:]))
}

// comparison is a test of two values, as the signs of a-b that pass it.
type comparison struct {
	a, b                 *typed.Expr
	less, equal, greater bool
}

func comparisonOf(e *typed.Expr) (c comparison, ok bool) {
	if e.Kind != typed.Call || len(e.Args) != 2 {
		return c, false
	}
	c = comparison{
		a: e.Args[0], b: e.Args[1],
		less:    e.Name == "lessThan" || e.Name == "lessThanOrEqual",
		equal:   e.Name == "equals" || e.Name == "lessThanOrEqual" || e.Name == "greaterThanOrEqual",
		greater: e.Name == "greaterThan" || e.Name == "greaterThanOrEqual",
	}
	return c, c.less || c.equal || c.greater
}

func (c comparison) flipped() comparison { return comparison{c.b, c.a, c.greater, c.equal, c.less} }

// comparisonWith returns a comparison of a column, with that column first.
func comparisonWith(e *typed.Expr, column int) (comparison, bool) {
	c, ok := comparisonOf(e)
	if ok && !isColumn(c.a, column) {
		c = c.flipped()
	}
	return c, ok && isColumn(c.a, column)
}

// IntegerSpan is the values of a column from Least to Greatest.
type IntegerSpan struct {
	Column          int
	Least, Greatest int64
}

// IntegerSpan returns what a filter keeps, if all that it does is compare one integer column with constants. Else it is nil.
func (n *Node) IntegerSpan() *IntegerSpan {
	read := n.reads(nil)
	if len(read) != 1 {
		return nil
	}
	span := IntegerSpan{Column: read[0], Least: math.MinInt64, Greatest: math.MaxInt64}
	for _, e := range conjuncts(n.Condition) {
		if c, ok := comparisonWith(e, span.Column); !ok || !c.a.Type.Is(types.Integers) || !c.narrows(&span.Least, &span.Greatest) {
			return nil
		}
	}
	return &span
}

// narrows applies a comparison with an integer constant to the bounds of a value, and reports whether it is one.
func (c comparison) narrows(least, greatest *int64) bool {
	bound, strict := c.b.Value.Int(), int64(1)
	if c.b.Kind != typed.Literal || !c.b.Type.Is(types.Integers) || c.b.IsNull() || bound == math.MinInt64 || bound == math.MaxInt64 {
		return false
	}
	if c.equal {
		strict = 0
	}
	if !c.greater {
		*greatest = min(*greatest, bound-strict)
	}
	if !c.less {
		*least = max(*least, bound+strict)
	}
	return true
}

func isColumn(e *typed.Expr, index int) bool { return e.Kind == typed.Column && e.Index == index }

// uses reports whether e reads any column from one position up to another.
func uses(e *typed.Expr, from, to int) bool {
	return e.Any(func(e *typed.Expr) bool { return e.Kind == typed.Column && from <= e.Index && e.Index < to })
}

// usesOnly reports whether every column that e reads is among some.
func usesOnly(e *typed.Expr, columns []int) bool {
	return !e.Any(func(e *typed.Expr) bool { return e.Kind == typed.Column && !slices.Contains(columns, e.Index) })
}

func moved(column *typed.Expr, index int) *typed.Expr {
	changed := *column
	changed.Index = index
	return &changed
}

func shifted(e *typed.Expr, by int) *typed.Expr {
	return e.ReplaceColumns(func(column *typed.Expr) *typed.Expr { return moved(column, column.Index+by) })
}

// substituted returns e over the input of the projection that gives its columns.
func substituted(e *typed.Expr, projection []*typed.Expr) *typed.Expr {
	return e.ReplaceColumns(func(column *typed.Expr) *typed.Expr {
		placed := *projection[column.Index]
		placed.Range, placed.Alias = column.Range, cmp.Or(column.Alias, column.Name)
		return &placed
	})
}

// positions returns the column that each expression is, or -1 where it is something else.
func positions(exprs []*typed.Expr) []int {
	return mapped(exprs, func(e *typed.Expr) int {
		if e.Kind != typed.Column {
			return -1
		}
		return e.Index
	})
}

func isIdentity(exprs []*typed.Expr, width int) bool {
	return slices.Equal(positions(exprs), span(0, width))
}

// IsRenaming reports whether n is a projection that passes its rows on as they are.
func (n *Node) IsRenaming() bool {
	return n.Op == Project && isIdentity(n.Exprs, len(n.input().Columns))
}
