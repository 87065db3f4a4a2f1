package function

import (
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
)

// Resolve types a call by the rules of the Table API, and casts the arguments where Flink does.
// Node is the call as written, and args are its resolved arguments in the order of Flink's definition in 2.2;
// [typed.Constant] gives those that are literals, symbols or types.
func (f *Function) Resolve(r release.Release, node *expr.Node, args []*typed.Expr) (*typed.Expr, error) {
	if !f.IsScalar() {
		return nil, diag.Unsupported("%s in this place", f.Name).At(node.Range)
	}
	c := &call{release: r, args: args, at: node.Range, node: node}
	infer := f.infer
	if r.Has(release.TypeInformationInference) && f.Name != "array" && f.Name != "map" && f.Name != "row" {
		infer = f.inferLegacy
	}
	t, failure := infer(c)
	if failure != nil {
		return nil, explainArguments(failure, f, &call{release: r, args: args, at: node.Range, node: node}).At(node.Range)
	}
	e := f.newCall(c, t)
	e.Syntax, e.NameRange = node.Syntax, node.NameRange
	if f.Name == "cast" {
		e.Target = args[1].Type
	}
	return e, nil
}

// newCall leaves out a cast's type literal, since the call's own type says the same.
func (f *Function) newCall(c *call, t *types.Type) *typed.Expr {
	if f.Name == "cast" || f.Name == "TRY_CAST" {
		return typed.NewCall(f.Name, t, c.at, c.args[0])
	}
	return typed.NewCall(f.Name, t, c.at, c.args...)
}

// infer replaces the call's arguments by their casts, and returns its type.
func (f *Function) infer(c *call) (*types.Type, *diag.Failure) {
	actual := c.types()
	expected, reason := f.takes.expect(c)
	if reason == "" && f.Name == "concat" && len(c.args) == 1 {
		return nil, diag.Table("Unexpected error in type inference logic of function '%s'. This is a bug.", f.calledAs(c))
	}
	if reason == "" {
		adapted := make([]*typed.Expr, len(c.args))
		for i, arg := range c.args {
			adapted[i] = arg.WithType(expected[i])
			if c.isSQL() && f.Group == "collections" { // SQL adds no cast that only allows NULL
				adapted[i].Type = expected[i].WithNotNull(arg.Type.NotNull)
			}
		}
		if t := f.gives(c.with(adapted...)); t != nil && t.Root != types.Null {
			c.args = castAll(c.args, expected)
			return t, nil
		}
		reason = "Could not infer an output type for the given arguments."
	}
	return nil, diag.Validation("Invalid function call:\n%s(%s)", f.calledAs(c), c.summaries(actual)).
		CausedBy(diag.ValidationException, "%s", reason)
}

// calledAs returns the name that Flink's messages give a call: the one that was looked up, or else its definition's.
func (f *Function) calledAs(c *call) string {
	if c.node != nil && c.node.Kind == expr.Lookup {
		return c.node.Name
	}
	return f.NameIn(c.release)
}

// NameIn returns the name of the function's definition as a release spells it.
func (f *Function) NameIn(r release.Release) string {
	switch {
	case f.Name == "like" && r.Has(release.ExtraTextArguments):
		return "LIKE"
	case f.Name == "toTimestampLtz" && r.Has(release.FlexibleToTimestampLtz):
		return "TO_TIMESTAMP_LTZ"
	}
	return f.Name
}

func castAll(args []*typed.Expr, expected []*types.Type) []*typed.Expr {
	cast := make([]*typed.Expr, len(args))
	for i, arg := range args {
		cast[i] = Cast(arg, expected[i])
	}
	return cast
}

// Cast returns e cast to a type, or e itself where that would change nothing. It checks nothing: use it for the casts
// that Flink adds by itself, as in a union or before a sink.
func Cast(e *typed.Expr, to *types.Type) *typed.Expr {
	if e.Kind == typed.TypeLiteral || types.NeedsNoCast(e.Type, to) {
		return e
	}
	cast := typed.NewCall("cast", to, e.Range, e)
	cast.Dialect = e.Dialect
	return cast
}

// Accepts reports whether an expression of a type may be the receiver of one of the function's methods, for completion.
func (f *Function) Accepts(receiver *types.Type) bool {
	for _, s := range f.takes.signatures {
		for i, p := range s.params {
			if receiver.Is(p.family) && (i == 0 || f.Name == "trim" && i == 3 || f.Name == "extract") {
				return true
			}
		}
	}
	return len(f.takes.signatures) == 0
}
