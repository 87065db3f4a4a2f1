package rules

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/internal/session"
	"tableplay/core/internal/session/option"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Scalars returns a session for a job's expressions, whose clock stands still.
func Scalars(s *session.Session, log *diag.Log) *function.Session {
	zone, _ := javatime.ZoneID(s.TimeZone())
	return &function.Session{
		Release: s.Release, Zone: zone, Seed: s.Options.Seed, Budget: s.Budget,
		LegacyCasts:  s.Is(option.LegacyCasts, "ENABLED"),
		Now:          func() int64 { return s.Options.Clock },
		Warn:         func(note *diag.Note) { log.Note(note) },
		Approximates: func(name string, at source.Range) { s.StandIn(at, diag.Say("assumed.last-digit", "function", name)) },
	}
}

// planExpressions gives every expression and column the type that the planner has for it, which may not be the one in
// the user's schema, and folds constants.
func planExpressions(p *planner, n *physical.Node, op physical.Operator) {
	passed := n.InputColumns()
	input := lists.Map(passed, func(column types.Field) *types.Type { return column.Type })
	op.Rewrite(func(e *typed.Expr) *typed.Expr { return p.planned(e, input) })
	var computed []*typed.Expr
	switch op := op.(type) {
	case *physical.Scan, *physical.Values, *physical.Union, *physical.Expand:
		passed = nil
	case *physical.Project:
		passed, computed = nil, op.Exprs
	case *physical.ProcessTableFunction:
		passed = nil // a function's columns are as it declares them
	case *physical.GroupAggregate, *physical.WindowAggregate, *physical.Match:
		passed, computed = nil, n.Keys()
	}
	for i, column := range n.Columns {
		t := column.Type
		if i < len(computed) {
			t = computed[i].Type
		} else if i < len(passed) {
			t = passed[i].Type.WithNotNull(passed[i].Type.NotNull && !n.PadsColumn(i))
		}
		n.Columns[i].Type = t.WithAttribute(column.Type.Attribute)
	}
	// A sum or a mean keeps its declared type, even where the planner has made its argument another kind of number.
	for _, call := range n.Calls() {
		if len(call.Args) > 0 && call.Func.FollowsArgument() && call.Args[0].Type.Root != call.Type.Root {
			call.Args[0] = cast(call.Args[0], call.Type.WithNotNull(false))
		}
	}
}

func (p *planner) planned(e *typed.Expr, input []*types.Type) *typed.Expr {
	planned, err := p.scalars.Plan(e, input)
	if err != nil {
		p.fail(diag.AsFailure(err).At(e.Range))
		return e
	}
	return planned
}

func compileExpressions(p *planner, _ *physical.Node, op physical.Operator) {
	op.Rewrite(func(e *typed.Expr) *typed.Expr {
		if _, err := p.scalars.Compile(e); err != nil {
			p.fail(diag.AsFailure(err).At(e.Range))
		}
		return e
	})
}

// arithmetic applies an operator of SQL, with SQL's typing.
func (p *planner) arithmetic(operator string, args ...*typed.Expr) *typed.Expr {
	e, err := function.ResolveSQL(p.Release, operator, args[0].Range, args)
	if err != nil {
		p.fail(err)
		return args[0]
	}
	return e
}

func cast(e *typed.Expr, to *types.Type) *typed.Expr {
	if types.EqualIfNullable(e.Type, to) {
		return e
	}
	return function.Cast(e, to)
}

func jsonText(e *typed.Expr) *typed.Expr { return rowexpr.Call("JSON_STRING", types.String(), e) }

func isDeterministic(e *typed.Expr) bool {
	return !e.Any(func(e *typed.Expr) bool {
		return e.Kind == typed.Call && slices.Contains([]string{"rand", "randInteger", "uuid"}, e.Name)
	})
}

// fitSink casts each column to the type that the user's schema promised, or refuses it if the planner's own is too far off.
func fitSink(p *planner, root *physical.Node) *physical.Node {
	p.Planned = root.Columns
	declared, exprs := p.Sink.Input.Info().Columns, allColumns(root)
	for i, column := range root.Columns {
		wanted := declared[i].Type.WithNotNull(false)
		switch {
		case wanted.Legacy != "" && wanted.Root != types.Decimal, column.Type.Root == types.Null, wanted.Root == types.Raw:
		case wanted.Root == types.Decimal && column.Type.Root == types.Decimal &&
			wanted.Precision == column.Type.Precision && wanted.Scale == column.Type.Scale: // a legacy wrapper needs no cast
		case !types.CastsImplicitly(column.Type, wanted) && p.Has(release.PlannedTypesAreChecked):
			at := rangeOf(physical.SourceOf(root, i), declared[i].Name)
			p.fail(diag.Validation("Column types of query result and sink for '%s' do not match.\n"+
				"Cause: Incompatible types for sink column '%s' at position %d.\n\nQuery schema: [%s]\nSink schema:  [%s]",
				p.Sink.Identifier, declared[i].Name, i, p.schemaText(root.Columns), p.schemaText(declared)).
				At(at).Propose(diag.Say("planned-type.cast", "type", column.Type.WithNotNull(false)), fix.Replace(at, fix.Cast(fix.It, column.Type))).
				Explain("planned-type", "column", declared[i].Name, "declared", wanted, "planned", column.Type.WithNotNull(false)))
		case !types.Interoperable(column.Type, wanted):
			exprs[i] = cast(exprs[i], wanted)
		}
	}
	if rowexpr.IsIdentity(exprs, len(exprs)) {
		return root
	}
	return projected(root, root, lists.Map(lists.Span(0, len(exprs)), func(i int) types.Field {
		return types.Field{Name: declared[i].Name, Type: exprs[i].Type}
	}), exprs)
}

func (p *planner) schemaText(columns []types.Field) string {
	return strings.Join(lists.Map(columns, func(column types.Field) string { return column.Name + ": " + column.Type.Summary(p.Release) }), ", ")
}

// rangeOf returns the place of the expression that gives a column, or else n's own.
func rangeOf(n *physical.Node, name string) source.Range {
	i := types.IndexOf(n.Columns, name)
	if project, ok := n.Op.(*physical.Project); ok && i >= 0 && !project.Exprs[i].Range.IsZero() {
		return project.Exprs[i].Range
	}
	return n.Range
}
