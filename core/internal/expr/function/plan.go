package function

import (
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
)

// Plan returns an expression as Flink's planner sees it: with Calcite's types, which may not be the API's; with between,
// in and their like spelt out; simplified, and with constants folded. Input, if not nil, gives the planned types of the columns.
// An error is a failure at the plan stage.
func (s *Session) Plan(e *typed.Expr, input []*types.Type) (*typed.Expr, error) {
	p := &planner{Session: s, input: input}
	planned := p.plan(e, nil)
	if p.failure != nil {
		return nil, p.failure
	}
	return planned, nil
}

func (p *planner) plan(e, parent *typed.Expr) *typed.Expr {
	switch e.Kind {
	case typed.Column:
		if e.Index < len(p.input) && p.input[e.Index] != nil {
			e = e.WithType(p.input[e.Index])
		}
		return e.WithType(plannedType(p.Release, e.Type))
	case typed.Literal, typed.TypeLiteral:
		return p.literal(e)
	}
	args := lists.Map(e.Args, func(arg *typed.Expr) *typed.Expr { return p.plan(arg, e) })
	p.checkPlace(e, parent, args)
	f := Named(e.Name)
	if f == nil || p.failure != nil {
		return e.WithArgs(args...)
	}
	c := &call{release: p.Release, args: args, at: e.Range, planner: p, unplanned: e.Args}
	planned := e.WithArgs(args...)
	planned.Type, planned.Dialect = plannedType(p.Release, e.Type), typed.SQL
	if e.Dialect == typed.TableAPI {
		c.node = &expr.Node{Syntax: e.Syntax, NameRange: e.NameRange}
		if t := f.plannedResult(c, e); t != nil {
			planned.Type = t
		}
	}
	if f.rewrite != nil {
		// Spelling a call out may repeat an operand, so nested ones double.
		if rewritten := f.rewrite(c); rewritten != nil && rewritten.IsLargerThan(limit.ExpressionNodes) {
			return p.fail(limit.Exhausted(), e)
		} else if rewritten != nil {
			return rewritten
		}
	}
	return p.simplify(planned)
}

// plannedResult types a call of the API again, or returns nil where the planner takes the API's word.
func (f *Function) plannedResult(c *call, e *typed.Expr) *types.Type {
	switch {
	case f.Name == "cast" && e.Target != nil:
		return plannedType(c.release, e.Target.WithNotNull(e.Target.NotNull && !c.release.Has(release.TypeInformationInference)))
	case f.Name == "cast", f.Name == "TRY_CAST", f.isSharedIn(c.release), f.Name == "array", f.Name == "map", f.Name == "row":
		return nil
	case f.sqlGives != nil:
		return f.sqlGives(c)
	}
	return f.gives(c)
}

// build returns a planned call of another function, in place of the one being rewritten.
func (c *call) build(name string, args ...*typed.Expr) *typed.Expr {
	f, inner := Named(name), *c
	inner.args = args
	if f.rewrite != nil {
		if rewritten := f.rewrite(&inner); rewritten != nil {
			return rewritten
		}
	}
	e := typed.NewCall(f.Name, f.sqlResult()(&inner), c.at, args...)
	if e.Type == nil {
		e.Type = args[len(args)-1].Type
	}
	e.Dialect = typed.SQL
	if c.node != nil {
		e.Syntax, e.NameRange = c.node.Syntax, c.node.NameRange
	}
	if c.planner == nil {
		return e
	}
	return c.planner.simplify(e)
}

func (f *Function) sqlResult() result {
	if f.sqlGives != nil {
		return f.sqlGives
	}
	return f.gives
}

// plannedType is a type after its round trip through Calcite, which has no legacy types and cuts the precision of a TIME.
func plannedType(r release.Release, t *types.Type) *types.Type {
	changed := *t
	switch {
	case t.Root == types.Decimal && t.Legacy != "":
		changed.Legacy = ""
	case t.Root == types.Time && t.Precision > release.TimeDigits(r):
		changed.Precision = release.TimeDigits(r)
	case t.Legacy != "" && t.Root != types.Raw:
		changed.Legacy = ""
	default:
		children, same := t.Children(), true
		for i, child := range children {
			children[i] = plannedType(r, child)
			same = same && children[i] == child
		}
		if same {
			return t
		}
		return t.WithChildren(children)
	}
	return &changed
}
