package aggregate

import (
	"errors"
	"fmt"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Site is where a function is called.
type Site struct {
	Release release.Release
	Range   source.Range
	// Grouped says that every result has at least one row behind it. In the Table API that is a groupBy with keys and
	// no window. In SQL it is any GROUP BY, or an OVER frame that holds the current row, unless the call has a FILTER.
	Grouped bool
}

// The ways in which a SQL call can be wrong. Calcite's words for them need the call's text, which the caller has.
var (
	ErrArgumentCount = errors.New("wrong number of arguments")
	ErrArgumentTypes = errors.New("wrong types of arguments")
)

// family is the types that a function takes as its first argument.
type family uint8

const (
	anything family = iota
	numbers
	orderable
	texts
)

func isOrdered(t *types.Type) bool {
	switch t.Root {
	case types.Map, types.Multiset, types.Structured, types.Symbol:
		return false
	case types.Array:
		return isOrdered(t.Elem)
	}
	for _, field := range t.Fields {
		if !isOrdered(field.Type) {
			return false
		}
	}
	return true
}

// TypeInSQL returns the type of a call in SQL, or [ErrArgumentCount] or [ErrArgumentTypes]. COUNT(*) has no arguments.
func (f *Function) TypeInSQL(args []*typed.Expr, site Site) (*types.Type, error) {
	if len(args) < f.Required || len(args) > len(f.Params) && f.Kind != Count {
		return nil, ErrArgumentCount
	}
	if f.isOfBitmaps() {
		return f.bitmapType(args, site)
	}
	if !f.acceptsInSQL(args) {
		return nil, ErrArgumentTypes
	}
	result := f.resultType(args, site.Grouped)
	switch f.Kind {
	case ListAgg:
		return args[0].Type, nil
	case ArrayAgg:
		return types.ArrayOf(result.Elem).WithNotNull(result.Elem.NotNull && !result.Elem.IsComposite()), nil
	case JSONObjectAgg, JSONObjectAggAbsent, JSONArrayAgg, JSONArrayAggAbsent:
		return types.Sized(types.Varchar, 2000).WithNotNull(true), nil
	case Min, Max, FirstValue, LastValue, SingleValue:
		return result.WithAttribute(args[0].Type.Attribute), nil
	}
	return result, nil
}

func (f *Function) acceptsInSQL(args []*typed.Expr) bool {
	switch {
	case f.takes == numbers:
		return args[0].Type.Is(types.Numbers)
	case f.takes == texts:
		return args[0].Type.Is(types.CharacterStrings) && (len(args) == 1 || args[1].Type.Is(types.CharacterStrings) && args[1].Kind == typed.Literal)
	case (f.Kind == Lag || f.Kind == Lead) && len(args) > 1:
		return args[1].Type.Is(types.Numbers)
	}
	return true
}

// TypeInAPI returns the type of a call in the Table API, or Flink's refusal.
func (f *Function) TypeInAPI(args []*typed.Expr, site Site) (*types.Type, error) {
	required := max(f.Required, 1)
	if len(args) < required || len(args) > len(f.Params) {
		cause := fmt.Sprintf("Invalid number of arguments. At most %d arguments expected but %d passed.", len(f.Params), len(args))
		if len(args) < required {
			cause = fmt.Sprintf("Invalid number of arguments. At least %d arguments expected but %d passed.", required, len(args))
		}
		failure := f.invalidCall(args, cause)
		if !site.Release.Has(release.AggregateTypeStrategies) {
			failure = diag.Validation("Invalid number of arguments for function.")
		}
		return nil, failure.At(site.Range).Explain("aggregate-argument.count", "function", f.Method, "params", f.Params, "count", len(args))
	}
	if f.isOfBitmaps() {
		return f.bitmapType(args, site)
	}
	if first := args[0].Type; f.takes == numbers && !first.Is(types.Numbers) || f.takes == orderable && !isOrdered(first) {
		return nil, f.refuseType(args, site).At(args[0].Range).At(site.Range)
	}
	if !site.Release.Has(release.AggregateTypeStrategies) && args[0].Type.Root == types.Decimal && f.takes == numbers {
		args = []*typed.Expr{args[0].WithType(types.DecimalOf(args[0].Type.Precision, args[0].Type.Scale))}
	}
	result := f.resultType(args, site.Grouped)
	switch {
	case !site.Release.Has(release.AggregateTypeStrategies):
		if f.Kind == Collect {
			result = types.MultisetOf(result.Elem.WithNotNull(false))
		}
		if result.Root == types.Decimal && f.takes == numbers {
			result = types.DecimalOf(result.Precision, result.Scale)
			result.Legacy = "LEGACY('RAW', 'ANY<java.math.BigDecimal, rO0AB>')"
		}
		if result.Is(types.CharacterStrings) {
			result = types.String()
		}
		if f.FollowsArgument() {
			result = result.WithAttribute(args[0].Type.Attribute)
		}
		return result.WithNotNull(false), nil
	case f.Kind == Min, f.Kind == Max, f.Kind == FirstValue, f.Kind == LastValue:
		return result.WithAttribute(args[0].Type.Attribute), nil
	}
	return result, nil
}

func (f *Function) invalidCall(args []*typed.Expr, cause string) *diag.Failure {
	summaries := lists.Map(args, func(arg *typed.Expr) string { return arg.Type.String() })
	return diag.Validation("Invalid function call:\n%s(%s)", f.Name, strings.Join(summaries, ", ")).
		CausedBy(diag.ValidationException, "%s", cause)
}

func (f *Function) refuseType(args []*typed.Expr, site Site) *diag.Failure {
	given, key := args[0].Type, "aggregate-argument"
	needs, cause := "numeric", fmt.Sprintf(
		"Unsupported argument type. Expected type of family 'NUMERIC' but actual type was '%s'.", given)
	if f.takes == orderable {
		key, needs = "aggregate-argument.unordered", "orderable"
		cause = fmt.Sprintf("Type '%s' should support both 'EQUALS' and 'ORDER' comparison with itself.", given)
	}
	failure := f.invalidCall(args, cause)
	if !site.Release.Has(release.AggregateTypeStrategies) {
		name := strings.ToLower(strings.TrimPrefix(f.SQL[0], "$"))
		failure = diag.Validation("%s requires %s types, get %s here", name, needs, function.InfoName(args[0]))
	}
	return failure.Explain(key, "function", f.Method, "type", given)
}

// resultType holds the rules that the dialects share. It drops time attributes.
func (f *Function) resultType(args []*typed.Expr, grouped bool) *types.Type {
	switch f.Kind {
	case Count, ApproxCountDistinct, RowNumber, Rank, DenseRank, Ntile:
		return types.Of(types.BigInt).WithNotNull(true)
	case PercentRank, CumeDist:
		return types.Of(types.Double).WithNotNull(true)
	case JSONObjectAgg, JSONObjectAggAbsent, JSONArrayAgg, JSONArrayAggAbsent:
		return types.String().WithNotNull(true)
	}
	arg := args[0].Type.WithAttribute(types.Regular)
	notNull := arg.NotNull && grouped
	switch f.Kind {
	case Sum:
		return SumType(arg).WithNotNull(notNull)
	case Sum0:
		return SumType(arg).WithNotNull(true)
	case Avg, StddevPop, StddevSamp, VarPop, VarSamp:
		return averageType(arg).WithNotNull(notNull)
	case ListAgg:
		return types.String()
	case Collect:
		return types.MultisetOf(arg).WithNotNull(true)
	case ArrayAgg:
		return types.ArrayOf(arg).WithNotNull(arg.NotNull)
	case Percentile:
		if args[1].Type.Root == types.Array {
			return types.ArrayOf(types.Of(types.Double))
		}
		return types.Of(types.Double)
	case Lag, Lead:
		return arg.WithNotNull(len(args) == 3 && args[2].Type.NotNull && arg.NotNull)
	}
	return arg.WithNotNull(notNull)
}

// SumType returns the type of a sum of values of type t.
func SumType(t *types.Type) *types.Type {
	if t.Root != types.Decimal || t.Legacy != "" {
		return t
	}
	return types.DecimalOf(types.MaxPrecision, t.Scale).WithNotNull(t.NotNull)
}

func averageType(t *types.Type) *types.Type {
	const leastScale = 6
	if t.Root != types.Decimal || t.Legacy != "" {
		return t
	}
	return types.DecimalOf(types.MaxPrecision, max(t.Scale, leastScale))
}
