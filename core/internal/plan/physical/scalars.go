package physical

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Scalars returns a session for a job's expressions, whose clock stands still.
func Scalars(j *job.Job) *function.Session {
	zone, _ := javatime.ZoneID(j.TimeZone())
	return &function.Session{
		Release: j.Release, Zone: zone, Seed: j.Request.Options.Seed, Budget: j.Budget,
		LegacyCasts: strings.EqualFold(j.Config["table.exec.legacy-cast-behaviour"], "enabled"),
		Now:         func() int64 { return j.Request.Options.Clock },
		Warn:        func(note *diag.Note) { j.Note(note) },
	}
}

// planExpressions gives every expression and column the type that the planner has for it, which may not be the one in
// the user's schema, and folds constants.
func (p *planner) planExpressions(n *Node) *Node {
	n.Inputs = mapped(n.Inputs, p.planExpressions)
	passed := n.inputColumns()
	input := mapped(passed, func(column types.Field) *types.Type { return column.Type })
	n.rewrite(func(e *typed.Expr) *typed.Expr { return p.planned(e, input) })
	computed := n.Exprs
	switch n.Op {
	case Scan, Values, Union, Expand:
		passed = nil
	case Project, GroupAggregate, WindowAggregate:
		passed, computed = nil, slices.Concat(n.Exprs, n.Keys)
	}
	for i, column := range n.Columns {
		t := column.Type
		if i < len(computed) {
			t = computed[i].Type
		} else if i < len(passed) {
			t = passed[i].Type.WithNotNull(passed[i].Type.NotNull && !n.padsColumn(i))
		}
		n.Columns[i].Type = t.WithAttribute(column.Type.Attribute)
	}
	n.settleCallTypes()
	return n
}

// settleCallTypes lets a sum or a mean follow its argument, where the planner has given that another kind of number.
func (n *Node) settleCallTypes() {
	for i, call := range n.Calls {
		if len(call.Args) == 0 || !call.Func.FollowsArgument() || call.Args[0].Type.Root == call.Type.Root {
			continue
		}
		n.Calls[i].Args[0] = cast(call.Args[0], call.Type.WithNotNull(false))
	}
}

// padsColumn reports whether an outer join may put a null in a column of its result.
func (n *Node) padsColumn(i int) bool {
	if !n.isJoin() {
		return false
	}
	if i < len(n.input().Columns) {
		return n.Pads(1)
	}
	return n.Pads(0)
}

func (p *planner) planned(e *typed.Expr, input []*types.Type) *typed.Expr {
	planned, err := p.scalars.Plan(e, input)
	if err != nil {
		p.fail(diag.AsFailure(err).At(e.Range))
		return e
	}
	return planned
}

func (p *planner) checkExpr(e *typed.Expr) {
	if _, err := p.scalars.Compile(e); err != nil {
		p.fail(diag.AsFailure(err).At(e.Range))
	}
}

// arithmetic applies an operator of SQL, with SQL's typing.
func (p *planner) arithmetic(operator string, args ...*typed.Expr) *typed.Expr {
	e, err := function.ResolveSQL(p.job.Release, operator, args[0].Range, args)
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

func jsonText(e *typed.Expr) *typed.Expr { return sqlCall("JSON_STRING", types.String(), e) }

func isDeterministic(e *typed.Expr) bool {
	return !e.Any(func(e *typed.Expr) bool {
		return e.Kind == typed.Call && slices.Contains([]string{"rand", "randInteger", "uuid"}, e.Name)
	})
}

// fitSink casts each column to the type that the user's schema promised, or refuses it if the planner's own is too far off.
func (p *planner) fitSink(root *Node, sink *logical.Sink) *Node {
	declared, exprs := sink.Input.Info().Columns, root.allColumns()
	for i, column := range root.Columns {
		wanted := declared[i].Type.WithNotNull(false)
		switch {
		case wanted.Legacy != "" && wanted.Root != types.Decimal, column.Type.Root == types.Null, wanted.Root == types.Raw:
		case wanted.Root == types.Decimal && column.Type.Root == types.Decimal &&
			wanted.Precision == column.Type.Precision && wanted.Scale == column.Type.Scale: // a legacy wrapper needs no cast
		case !types.CastsImplicitly(column.Type, wanted) && p.job.Has(release.SchemaConversions):
			at := sourceOf(root, i).rangeOf(declared[i].Name)
			p.fail(diag.Validation("Column types of query result and sink for '%s' do not match.\n"+
				"Cause: Incompatible types for sink column '%s' at position %d.\n\nQuery schema: [%s]\nSink schema:  [%s]",
				sink.Identifier, declared[i].Name, i, p.schemaText(root.Columns), p.schemaText(declared)).
				At(at).WithFix(diag.Say("planned-type.cast", "type", column.Type.WithNotNull(false)),
				source.Insert(at.End, ".cast("+dataTypeCode(column.Type)+")")).
				Explain("planned-type", "column", declared[i].Name, "declared", wanted, "planned", column.Type.WithNotNull(false)))
		case !types.Interoperable(column.Type, wanted):
			exprs[i] = cast(exprs[i], wanted)
		}
	}
	if isIdentity(exprs, len(exprs)) {
		return root
	}
	return root.project(root, mapped(span(0, len(exprs)), func(i int) types.Field {
		return types.Field{Name: declared[i].Name, Type: exprs[i].Type}
	}), exprs)
}

func (p *planner) schemaText(columns []types.Field) string {
	return joined(mapped(columns, func(column types.Field) string { return column.Name + ": " + column.Type.Summary(p.job.Release) }))
}
