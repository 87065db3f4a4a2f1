package sqlbind

import (
	"slices"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// A placeholder is a call with one of these names, which stands for something that a later operation computes.
// Its arguments are what it reads of the row where it stands,
// so that they are rewritten along with everything else.
const (
	aggregateMark = "$aggregate"
	overMark      = "$over"
	subqueryMark  = "$subquery"
	propertyMark  = "$property" // TUMBLE_START and its kin
	outerMark     = "$outer"    // a column of an enclosing query
	operandMark   = "$operand"  // what IN compares with a subquery's row, at Index among the arguments
)

// placeholder stands for meaning. Two with the same identity and arguments are the same.
func (b *binder) placeholder(mark, identity string, meaning any, t *types.Type, at source.Range, args ...*typed.Expr) *typed.Expr {
	b.Budget.Spend(len(b.deferred)) // it is compared with the earlier ones; bind reports a spent budget
	e := typed.NewCall(mark, t, at, args...)
	e.Index, e.Value = len(b.deferred), value.String(identity)
	b.deferred = append(b.deferred, meaning)
	return e
}

func meaningOf[T any](b *binder, placeholder *typed.Expr) T {
	meaning, _ := b.deferred[placeholder.Index].(T)
	return meaning
}

func isPlaceholder(e *typed.Expr) bool {
	return e.Kind == typed.Call && slices.Contains([]string{aggregateMark, overMark, subqueryMark, propertyMark, outerMark}, e.Name)
}

// collect returns the distinct placeholders of a kind in exprs.
func collect(exprs []*typed.Expr, mark string) (found []*typed.Expr) {
	rewriteAll(exprs, func(e *typed.Expr) *typed.Expr {
		if !e.IsCall(mark) {
			return nil
		}
		intern(&found, e)
		return e
	})
	return found
}

func holds(e *typed.Expr, mark string) bool {
	return e.Any(func(part *typed.Expr) bool { return part.IsCall(mark) })
}

func readsColumns(e *typed.Expr) bool {
	return e.Any(func(part *typed.Expr) bool { return part.Kind == typed.Column })
}

// rewrite replaces the outermost parts of e for which replace returns something.
func rewrite(e *typed.Expr, replace func(*typed.Expr) *typed.Expr) *typed.Expr {
	if replaced := replace(e); replaced != nil {
		return replaced
	}
	if len(e.Args) == 0 {
		return e
	}
	return e.WithArgs(rewriteAll(e.Args, replace)...)
}

func rewriteAll(exprs []*typed.Expr, replace func(*typed.Expr) *typed.Expr) []*typed.Expr {
	return mapEach(exprs, func(e *typed.Expr) *typed.Expr { return rewrite(e, replace) })
}

// same reports whether two expressions compute the same, though a grouping set may have made one nullable.
func same(a, b *typed.Expr) bool {
	switch {
	case a.Kind != b.Kind:
		return false
	case a.Kind == typed.Column:
		return a.Index == b.Index
	}
	return a.Name == b.Name && types.EqualIfNullable(a.Type, b.Type) && value.Equal(a.Value, b.Value) &&
		slices.EqualFunc(a.Args, b.Args, same)
}

func indexOf(list []*typed.Expr, e *typed.Expr) int {
	return slices.IndexFunc(list, func(other *typed.Expr) bool { return same(e, other) })
}

// intern returns the position of e in a list, to which it is added if need be.
func intern(list *[]*typed.Expr, e *typed.Expr) int {
	if i := indexOf(*list, e); i >= 0 {
		return i
	}
	*list = append(*list, e)
	return len(*list) - 1
}

func boolean(b bool) *typed.Expr {
	return constant(value.Bool(b), types.Of(types.Boolean), source.Range{})
}

func nullOf(t *types.Type) *typed.Expr {
	return typed.NewLiteral(value.Null, t.WithNotNull(false), source.Range{})
}

// operator applies an operator to arguments that are known to suit it.
func (b *binder) operator(name string, args ...*typed.Expr) *typed.Expr {
	var at source.Range
	for _, arg := range args {
		at = at.To(arg.Range)
	}
	e, err := function.ResolveSQL(b.Release, name, at, args)
	if err != nil { // no function has this name, so the planner reports it as unsupported
		return typed.NewCall(name, types.Of(types.Boolean), at, args...)
	}
	return e
}

func (b *binder) and(conditions []*typed.Expr) *typed.Expr {
	switch len(conditions) {
	case 0:
		return boolean(true)
	case 1:
		return conditions[0]
	}
	return b.operator("AND", conditions...)
}

// converted returns e as a value of type t.
func converted(e *typed.Expr, t *types.Type) *typed.Expr {
	switch {
	case e.IsNull():
		return nullOf(t)
	case types.EqualIfNullable(e.Type, t):
		return e
	}
	return function.Cast(e, t.WithNotNull(e.Type.NotNull).WithAttribute(types.Regular))
}
