package tablebind

import (
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

func (s *scope) typeInTable(node *expr.Node, args []*typed.Expr) (*types.Type, error) {
	needle, columns := args[0].Type, args[1].Type.Fields
	if len(columns) == 1 && types.Comparable(needle, columns[0].Type) {
		return s.plannerType(types.Of(types.Boolean).WithNotNull(needle.NotNull)), nil
	}
	failure := s.invalidCall(node, args, "Types on the right side of IN operator ("+args[1].Type.String()+
		") are not comparable with "+needle.String()+".")
	old := s.Has(release.PlannerTypesCalls)
	if len(columns) == 1 {
		if old {
			failure = diag.Validation("IN operator on incompatible types: %s and %s.", infoName(needle), infoName(columns[0].Type))
		}
		return nil, failure.Explain("in-table.type", "needle", needle, "column", columns[0].Name, "type", columns[0].Type)
	}
	if old {
		failure = diag.Validation("The sub-query table '%s' must not have more than one column.", args[1].Value.Str())
	}
	failure.At(args[1].Range).Explain("in-table", "columns", types.Names(columns))
	for _, column := range columns {
		if types.Comparable(needle, column.Type) && node.Args[1].Kind == expr.Table && node.Syntax != expr.String {
			failure.Propose(diag.Say("in-table.select", "column", column.Name),
				fix.AddStep(args[1].Range, fix.Call("select", reference(node, column.Name))))
		}
	}
	return nil, failure
}

func isInTable(e *typed.Expr) bool {
	return e.IsCall("in") && len(e.Args) == 2 && e.Args[1].IsCall(subqueryMarker)
}

func booleanCall(name string, args ...*typed.Expr) *typed.Expr {
	return typed.NewCall(name, types.Of(types.Boolean), source.Range{}, args...)
}

// filterWithSubqueries makes a semi or anti join of each conjunct that is an IN or a NOT IN.
func (s *scope) filterWithSubqueries(input logical.Node, condition *typed.Expr) logical.Node {
	var rest []*typed.Expr
	for _, part := range typed.Conjuncts(condition) {
		switch {
		case isInTable(part):
			input = s.semiJoin(input, part, logical.Semi)
		case part.IsCall("not") && isInTable(part.Args[0]):
			input = s.semiJoin(input, part.Args[0], logical.Anti)
		default:
			rest = append(rest, part)
		}
	}
	input, rest = s.joinSubqueries(input, rest)
	for _, part := range rest {
		input = s.filter(input, s.lower(part))
	}
	return s.keepLeading(input, len(s.columns))
}

func (s *scope) semiJoin(input logical.Node, in *typed.Expr, kind logical.JoinKind) logical.Node {
	table := s.subqueries[in.Args[1].Index]
	columns := slices.Concat(columnsOf(input), columnsOf(table))
	needle, candidate := s.lower(in.Args[0]), typed.NewColumn(columns, len(columns)-1, in.Args[1].Range)
	condition := booleanCall("equals", needle, candidate)
	// NOT IN is unknown, and so drops the row, if either side is null.
	for _, side := range []*typed.Expr{needle, candidate} {
		if kind == logical.Anti && !side.Type.NotNull {
			condition = booleanCall("or", condition, booleanCall("isNull", side))
		}
	}
	return &logical.Join{Base: s.node(columnsOf(input), input, table), Kind: kind, Condition: condition}
}

// joinSubqueries appends to the input what is needed to compute each IN among exprs as a value.
func (s *scope) joinSubqueries(input logical.Node, exprs []*typed.Expr) (logical.Node, []*typed.Expr) {
	if len(s.subqueries) == 0 {
		return input, exprs
	}
	var replaceIn func(*typed.Expr) *typed.Expr
	replaceIn = func(e *typed.Expr) *typed.Expr {
		e = mapArgs(e, replaceIn)
		if isInTable(e) {
			input, e = s.membership(input, e)
		}
		return e
	}
	return input, lists.Map(exprs, replaceIn)
}

// membership joins the input with the subquery's distinct values and, where nulls can make the answer unknown,
// with its counts of rows and of values.
func (s *scope) membership(input logical.Node, in *typed.Expr) (logical.Node, *typed.Expr) {
	table, needle := s.subqueries[in.Args[1].Index], s.lower(in.Args[0])
	candidate := typed.NewColumn(columnsOf(table), 0, in.Args[1].Range)
	join := func(right logical.Node, kind logical.JoinKind) *logical.Join {
		joined := &logical.Join{Base: s.base(slices.Concat(columnsOf(input), columnsOf(right)), input, right), Kind: kind}
		input, joined.Condition = joined, alwaysTrue()
		return joined
	}
	otherwise := typed.NewLiteral(value.Bool(false), in.Type, in.Range)
	if !needle.Type.NotNull || !candidate.Type.NotNull {
		count := types.Of(types.BigInt).WithNotNull(true)
		counted := join(&logical.Aggregate{
			Base:  s.base([]types.Field{{Name: "c", Type: count}, {Name: "ck", Type: count}}, table),
			Calls: []logical.AggregateCall{{Name: "count", Type: count}, {Name: "count", Type: count, Args: []*typed.Expr{candidate}}},
		}, logical.Inner).Columns
		counts := references(counted, len(counted)-2, len(counted))
		unknown := booleanCall("or", booleanCall("isNull", needle), booleanCall("lessThan", counts[1], counts[0]))
		otherwise = booleanCall("ifThenElse", unknown, typed.NewLiteral(value.Null, types.Of(types.Boolean), in.Range), otherwise)
	}
	matched := join(s.Distinct(table), logical.LeftOuter)
	last := len(matched.Columns) - 1
	matched.Columns[last].Type = matched.Columns[last].Type.WithNotNull(false)
	found := typed.NewColumn(matched.Columns, last, in.Args[1].Range)
	matched.Condition = booleanCall("equals", needle, found)
	return input, typed.NewCall("ifThenElse", in.Type, in.Range, booleanCall("isNotNull", found), alwaysTrue(), otherwise)
}
