package sqlbind

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// callRange is the place that Flink gives for a call, which leaves out the qualifiers of its name, its FILTER and its OVER.
func callRange(e *sql.Expr) source.Range {
	return source.Range{Start: e.Path.Last().Range.Start, End: e.HeadEnd}
}

func (b *binder) aggregateOf(e *sql.Expr) *aggregate.Function {
	if e.Kind != sql.Call || len(e.Path.Names) > 1 {
		return nil
	}
	if registered := b.Function(e.Path.Last().Text); registered != nil {
		if f := registered.User; f != nil && f.Aggregates && !f.GivesRows {
			return aggregate.UserDefined(f.Name)
		}
		return nil
	}
	return aggregate.LookupSQL(e.Op, b.Release)
}

func isGroupingCall(e *sql.Expr) bool {
	return e.Kind == sql.Call && (e.Op == "GROUPING" || e.Op == "GROUPING_ID" || e.Op == "GROUP_ID")
}

// firstCall returns the first call in e that aggregates a group or, if over is set, that has an OVER window.
func (b *binder) firstCall(e *sql.Expr, over bool) (found *sql.Expr) {
	e.Walk(func(part *sql.Expr) bool {
		f := b.aggregateOf(part)
		if found == nil && (over && part.Over != nil || !over && part.Over == nil && (f != nil && !f.NeedsOver || isGroupingCall(part))) {
			found = part
		}
		return found == nil
	})
	return found
}

func (b *exprBinder) checkNoAggregate(e *sql.Expr) error {
	if call := b.firstCall(e, true); call != nil {
		return b.invalid(call.Range, "Windowed aggregate expression is illegal in %s clause", b.clause).
			Explain("sql-aggregate-place.over", "call", b.code(callRange(call)), "clause", b.clause)
	}
	if call := b.firstCall(e, false); call != nil {
		return b.invalid(call.Range, "Aggregate expression is illegal in %s clause", b.clause).
			Explain("sql-aggregate-place", "call", b.code(call.Range), "clause", b.clause)
	}
	return nil
}

func (b *exprBinder) call(e *sql.Expr) (*typed.Expr, error) {
	if bound, err := b.patternCall(e); bound != nil || err != nil {
		return bound, err
	}
	at := callRange(e)
	f := b.aggregateOf(e)
	if registered := b.Function(e.Path.Last().Text); registered != nil && f == nil {
		if user := registered.User; user == nil || user.GivesRows || user.Aggregates || e.Over != nil || e.Filter != nil || e.Distinct {
			return nil, diag.UserFunction(registered.Name).At(b.locate(at))
		}
		return b.userCall(e)
	}
	switch {
	case f != nil && e.Over != nil:
		return b.overCall(e, f)
	case f != nil && f.NeedsOver:
		return nil, b.invalid(at, "OVER clause is necessary for window functions").Explain("sql-over", "function", e.Op)
	case f != nil:
		return b.aggregateCall(e, f)
	case isGroupingCall(e):
		return b.groupingCall(e)
	case groupWindowOf(e.Op) != nil:
		return b.windowProperty(e)
	case len(e.Path.Names) > 1 || function.LookupSQL(e.Op, b.Release) == nil && e.Op != "NULLIF":
		return nil, b.unknownFunction(e)
	case e.Op != "PI" && e.Op != "CURRENT_DATABASE" && needsNoParentheses(e.Op) && len(e.Args) == 0 && !b.Has(release.ClockParentheses):
		return nil, b.needlessParentheses(e)
	case e.Over != nil:
		return nil, b.invalid(at, "OVER must be applied to aggregate function").Explain("sql-over.scalar", "function", e.Op)
	case e.Filter != nil:
		return nil, b.invalid(at, "FILTER must be applied to aggregate function").
			Explain("sql-aggregate-place.scalar", "word", "FILTER", "function", e.Op)
	case e.Distinct:
		return nil, b.invalid(b.signBefore("DISTINCT", e.Args[0].Outer.Start), "DISTINCT/ALL not allowed with %s function", e.Op).
			Explain("sql-aggregate-place.scalar", "word", "DISTINCT", "function", e.Op)
	case slices.Contains([]string{"JSON_EXISTS", "JSON_VALUE", "JSON_QUERY", "JSON_OBJECT", "JSON_ARRAY"}, e.Op):
		args, err := bindEach(e.Args, b.bind)
		if err == nil {
			args, err = b.jsonArguments(e, args)
		}
		if err != nil {
			return nil, err
		}
		return b.apply(e.Op, at, args...)
	}
	return b.applyTo(e.Op, e)
}

// userCall binds a call of a function that the program defines.
func (b *exprBinder) userCall(e *sql.Expr) (*typed.Expr, error) {
	args, err := b.values(e.Args)
	if err != nil {
		return nil, err
	}
	call, err := function.CallUser(b.Function(e.Path.Last().Text).User, args, typed.SQL, callRange(e))
	if err != nil {
		return nil, diag.AsFailure(err).At(b.locate(callRange(e)))
	}
	return call, nil
}

func (b *exprBinder) unknownFunction(e *sql.Expr) error {
	if b.UnknownModules != nil {
		return b.UnknownModules
	}
	args, err := bindEach(e.Args, b.bind)
	if err != nil {
		return err
	}
	name := e.Path.Last()
	args = withJSONClauses(e.Op, args)
	if _, err = b.apply(name.Text, callRange(e), args...); err == nil {
		return b.unsupported(e.Path.Range(), "%s in this place", e.Path)
	}
	f := diag.AsFailure(err)
	f.Range = b.locate(name.Range)
	return b.withOtherNames(f, e)
}

// withJSONClauses adds the arguments that the parser of Flink 1.11 makes for a JSON function, which it then cannot find.
func withJSONClauses(name string, args []*typed.Expr) []*typed.Expr {
	flag, null := typed.NewSymbol("", "NULL", source.Range{}), nullOf(types.Of(types.Null))
	switch name {
	case "JSON_VALUE":
		return append(args, flag, null, flag, null, stringLiteral("", source.Range{}))
	case "JSON_QUERY":
		return append(args, flag, flag, flag)
	case "JSON_OBJECT", "JSON_ARRAY":
		return slices.Insert(args, 0, flag)
	}
	return args
}

func (b *exprBinder) needlessParentheses(e *sql.Expr) error {
	name, signatures := e.Path.Last().Text, ""
	if b.Has(release.SignaturesListed) {
		signatures = ".\nSupported signatures are:\n'" + e.Op + "()'"
	}
	f := b.invalid(e.Range, "No match found for function signature %s()%s", name, signatures)
	return b.replace(f.Explain("sql-syntax.parentheses", "function", e.Op), e.Range, name)
}

func (b *binder) typeName(t *types.Type) string { return function.SQLTypeName(t, b.Release) }

// cannotApply is Calcite's refusal of a call whose arguments fit none of its forms.
func (b *binder) cannotApply(name string, at source.Range, typeNames []string, forms string) *diag.Failure {
	return b.invalid(at, "Cannot apply '%s' to arguments of type '%[1]s(<%s>)'. Supported form(s): %s",
		name, strings.ToUpper(strings.Join(typeNames, ">, <")), forms)
}

func (b *binder) typeNames(args []*typed.Expr) []string {
	return mapEach(args, func(arg *typed.Expr) string { return b.typeName(arg.Type) })
}

func (b *binder) wrongCount(name string, at source.Range, expected int) *diag.Failure {
	return b.invalid(at, "Invalid number of arguments to function '%s'. Was expecting %d arguments", name, expected)
}

// typeAggregate binds the arguments of an aggregate call and finds its type.
func (b *exprBinder) typeAggregate(e *sql.Expr, f *aggregate.Function, grouped bool) (call logical.AggregateCall, err error) {
	at, written := callRange(e), e.Args
	if f.Kind == aggregate.Count && len(written) == 1 && written[0].Kind == sql.Star && len(written[0].Path.Names) == 0 {
		written = nil
	}
	call = logical.AggregateCall{Name: f.SQL[0], Dialect: typed.SQL, Distinct: e.Distinct, Range: b.locate(at), NameRange: b.text.Locate(e.Path.Range())}
	if f.Kind == aggregate.User {
		bound, err := b.userCall(e)
		if err != nil {
			return call, err
		}
		call.Name, call.Args, call.Type, call.Code = bound.Name, bound.Args, bound.Type, bound.Code
		return call, b.bindFilter(e, &call)
	}
	if call.Args, err = bindEach(written, b.bind); err != nil {
		return call, err
	}
	for i, arg := range call.Args {
		if arg.Type.Root == types.Null && i == 2 {
			call.Args[i] = nullOf(call.Args[0].Type)
		} else if arg.Type.Root == types.Null {
			return call, b.illegalNull(written[i], nil)
		}
	}
	for _, clause := range e.Clauses {
		switch {
		case clause.Words == "IGNORE NULLS" && f.Kind == aggregate.ArrayAgg:
			call.IgnoreNulls = true
		case clause.Words == "IGNORE NULLS" && b.InBatch() && (f.Kind == aggregate.Lag || f.Kind == aggregate.Lead): // Flink takes no notice of it
		case clause.Words == "IGNORE NULLS" && b.InBatch() && e.Over != nil && len(e.Args) > 0:
			return call, b.invalid(b.upToArguments(e), "Cannot specify IGNORE NULLS or RESPECT NULLS following '%s'", e.Op).Explain("batch-over.nulls", "function", e.Op)
		case clause.Words == "WITHIN GROUP" && b.InBatch() && f.Kind == aggregate.ListAgg && len(e.Args) > 0:
			return call, b.invalid(b.upToArguments(e), "Aggregate expression '%s' must not contain a WITHIN GROUP clause", e.Op).Explain("batch-order.within", "function", e.Op)
		case clause.Words == "ABSENT ON NULL" && f.Kind == aggregate.JSONObjectAgg:
			call.Name = aggregate.Of(aggregate.JSONObjectAggAbsent).Name
		case clause.Words == "NULL ON NULL" && f.Kind == aggregate.JSONArrayAggAbsent:
			call.Name = aggregate.Of(aggregate.JSONArrayAgg).Name
		case !strings.HasSuffix(clause.Words, "ON NULL") && clause.Words != "RESPECT NULLS":
			return call, b.unsupported(e.Range, "%s with %s", e.Op, clause.Words)
		}
	}
	call.Type, err = f.TypeInSQL(call.Args, aggregate.Site{Release: b.Release, Range: at, Grouped: grouped && e.Filter == nil})
	switch {
	case errors.Is(err, aggregate.ErrArgumentCount) || f.Kind == aggregate.Count && len(e.Args) == 0:
		return call, b.wrongCount(e.Op, at, max(f.Required, min(len(f.Params), 1))).
			Explain("aggregate-argument.count", "function", e.Op, "params", f.Params, "count", len(e.Args))
	case err != nil && !errors.Is(err, aggregate.ErrArgumentTypes):
		return call, b.adopt(err, e.Op, at)
	case err != nil && f.Kind == aggregate.ListAgg && b.Has(release.LiteralArgumentsNamed) && len(written) == 2 && call.Args[0].Type.Is(types.CharacterStrings) &&
		call.Args[1].Type.Is(types.CharacterStrings):
		return call, b.invalid(at, "Argument to function 'LISTAGG' must be a literal").Explain("sql-types.literal", "code", b.code(written[1].Outer))
	case err != nil:
		failure := b.cannotApply(e.Op, at, b.typeNames(call.Args), strings.ReplaceAll(f.Forms, "'"+f.SQL[0]+"(", "'"+e.Op+"("))
		if f.Kind == aggregate.ListAgg {
			failure.Explain("aggregate-argument.type", "function", e.Op, "type", call.Args[0].Type)
			return call, b.offerCast(failure, written[0].Outer, types.String())
		}
		failure.Explain("aggregate-argument", "function", e.Op, "type", call.Args[0].Type)
		return call, b.offerCast(failure, written[0].Outer, types.Of(types.Double))
	}
	return call, b.bindFilter(e, &call)
}

// upToArguments returns a call without the clauses after its closing bracket.
func (b *binder) upToArguments(e *sql.Expr) source.Range {
	end := e.Args[len(e.Args)-1].Outer.End
	return source.Range{Start: e.Range.Start, End: end + strings.Index(b.text.Text[end:], ")") + 1}
}

func (b *exprBinder) bindFilter(e *sql.Expr, call *logical.AggregateCall) (err error) {
	if e.Filter == nil {
		return nil
	}
	if inner := b.firstCall(e.Filter, false); inner != nil {
		return b.invalid(e.Filter.Range, "FILTER must not contain aggregate expression").
			Explain("sql-aggregate-place", "call", b.code(inner.Range), "clause", "FILTER")
	}
	clause := b.clause
	call.Filter, err = b.condition("FILTER", e.Filter)
	b.clause = clause
	return err
}

func (b *exprBinder) aggregateCall(e *sql.Expr, f *aggregate.Function) (*typed.Expr, error) {
	for _, arg := range e.Args {
		if inner := cmp.Or(b.firstCall(arg, false), b.firstCall(arg, true)); inner != nil {
			return nil, b.invalid(e.Range, "Aggregate expressions cannot be nested").
				Explain("sql-aggregate-place.nested", "inner", b.code(inner.Range), "outer", e.Op)
		}
	}
	// The arguments read the rows before grouping, where no grouping set has made a key nullable.
	g := b.grouping
	b.grouping = nil
	call, err := b.typeAggregate(e, f, g != nil && g.keyed())
	b.grouping = g
	if err != nil {
		return nil, err
	}
	return b.deferCall(aggregateMark, "", call, e.Range), nil
}

// deferCall returns the placeholder of an aggregate call, which reads the call's arguments, its filter, and then more.
func (b *exprBinder) deferCall(mark, identity string, call logical.AggregateCall, at source.Range, more ...*typed.Expr) *typed.Expr {
	reads := slices.Clone(call.Args)
	if call.Filter != nil {
		reads = append(reads, call.Filter)
	}
	identity += fmt.Sprint(call.Name, call.Distinct, call.IgnoreNulls, len(call.Args))
	return b.placeholder(mark, identity, &deferredCall{call: call}, call.Type, at, append(reads, more...)...)
}

// deferredCall is what an aggregate or OVER placeholder stands for.
type deferredCall struct {
	call logical.AggregateCall
	over *overWindow
}

// callOf returns the call of a placeholder, with the arguments that the placeholder has by now, and those left over.
func (b *binder) callOf(placeholder *typed.Expr) (logical.AggregateCall, []*typed.Expr) {
	call := meaningOf[*deferredCall](b, placeholder).call
	rest := placeholder.Args[len(call.Args):]
	call.Args = b.allLocated(placeholder.Args[:len(call.Args)])
	if call.Filter != nil {
		call.Filter, rest = b.located(rest[0]), rest[1:]
	}
	return call, rest
}

func (b *exprBinder) groupingCall(e *sql.Expr) (*typed.Expr, error) {
	args, err := b.values(e.Args)
	if err != nil {
		return nil, err
	}
	for i, arg := range args {
		if b.grouping == nil || indexOf(b.grouping.keys, arg) < 0 {
			return nil, b.invalid(e.Args[i].Range, "Argument to %s operator must be a grouped expression", e.Op).
				Explain("sql-not-grouped.grouping", "code", b.code(e.Args[i].Outer))
		}
	}
	t := types.Of(types.BigInt).WithNotNull(true)
	call := logical.AggregateCall{Name: logical.Grouping, Dialect: typed.SQL, Args: args, Type: t, Range: b.locate(e.Range)}
	return b.deferCall(aggregateMark, "", call, e.Range), nil
}
