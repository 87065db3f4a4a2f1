package function

import (
	"math"
	"slices"
	"strings"

	"github.com/cockroachdb/apd/v3"

	"tableplay/core/api"
	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/release"
	"tableplay/core/types"
)

// planner simplifies expressions as Calcite does, where that can be seen in a result: in which errors occur, in what
// becomes of NaN and -0.0, and in the NULLs that a type did not foresee.
type planner struct {
	*Session
	input   []*types.Type
	failure *diag.Failure
}

func (p *planner) fail(failure *diag.Failure, e *typed.Expr) *typed.Expr {
	if p.failure == nil {
		p.failure = failure.At(e.Range).During(diag.Plan)
	}
	return e
}

// literal holds a constant as Calcite does, where every number is a BigDecimal.
func (p *planner) literal(e *typed.Expr) *typed.Expr {
	e = e.WithType(plannedType(p.Release, e.Type))
	if e.Value.Kind() == value.DecimalKind && e.Type.Root == types.Decimal {
		e.Value = value.Decimal(javanum.SetScale(e.Value.Decimal(), e.Type.Scale, apd.RoundHalfUp))
	}
	if e.Value.Kind() == value.FloatKind {
		if _, failure := p.casts().BigDecimal(e.Value); failure != nil {
			return p.fail(failure.Explain("planner-refusal.not-finite", "value", value.Printer{}.Java(e.Value, e.Type)), e)
		}
		if e.Value.Float() == 0 {
			e.Value = value.Float(0)
		}
	}
	return e
}

func isLiteral(e *typed.Expr) bool { return e.Kind == typed.Literal }

func isComputed(e *typed.Expr) bool { return e.Kind == typed.Column || e.Kind == typed.Call }

func isVolatile(e *typed.Expr) bool {
	f := Named(e.Name)
	return e.Kind == typed.Call && (f == nil || f.volatile)
}

func truthValue(holds bool, like *typed.Expr) *typed.Expr {
	return typed.NewLiteral(value.Bool(holds), types.Of(types.Boolean).WithNotNull(true), like.Range)
}

// isStrong reports whether Calcite takes a call to be NULL just when an argument is.
func isStrong(e *typed.Expr) bool {
	return e.Kind == typed.Call && (wantedBy(e.Name) != 0 ||
		slices.Contains([]string{"plus", "minus", "times", "divide", "minusPrefix", "not", "like", "similar", "trim", "floor",
			"ceil", "extract"}, e.Name))
}

func (p *planner) simplify(e *typed.Expr) *typed.Expr {
	c := &call{release: p.Release, args: e.Args, at: e.Range, planner: p}
	switch {
	case isStrong(e) && slices.ContainsFunc(e.Args, (*typed.Expr).IsNull):
		return typed.NewLiteral(value.Null, e.Type.WithNotNull(false), e.Range)
	case e.IsCall("and"), e.IsCall("or"):
		e = simplifyConnective(e)
	case e.IsCall("not") && wantedBy(e.Args[0].Name) != 0 && e.Args[0].Kind == typed.Call:
		return c.build(opposite(e.Args[0].Name), e.Args[0].Args...)
	case e.IsCall("not") && (e.Args[0].IsCall("and") || e.Args[0].IsCall("or")):
		negated := lists.Map(e.Args[0].Args, func(operand *typed.Expr) *typed.Expr { return c.build("not", operand) })
		return c.build(opposite(e.Args[0].Name), negated...)
	case e.IsCall("isNull"), e.IsCall("isNotNull"):
		e = simplifyNullTest(c, e)
	case wantedBy(e.Name) != 0 && typed.Same(e.Args[0], e.Args[1]) && !e.Any(isVolatile):
		unknown := typed.NewLiteral(value.Null, types.Of(types.Boolean), e.Range)
		if wantedBy(e.Name)&equal != 0 {
			return c.build("or", unknown, c.build("isNotNull", e.Args[0]))
		}
		return c.build("and", unknown, c.build("isNull", e.Args[0]))
	case e.IsCall("ifThenElse"):
		e = simplifyCase(e)
	case e.IsCall("COALESCE"):
		if last := slices.IndexFunc(e.Args, func(arg *typed.Expr) bool { return arg.Type.NotNull }); last >= 0 {
			e = e.WithArgs(e.Args[:last+1]...)
		}
	case e.IsCall("cast"):
		e = p.simplifyCast(e)
	}
	return p.fold(e)
}

// simplifyCast does the casts that Calcite does by itself, in its own way.
func (p *planner) simplifyCast(e *typed.Expr) *typed.Expr {
	switch operand, from := e.Args[0], e.Args[0].Type; {
	case types.EqualIfNullable(from, e.Type) && !from.NotNull && !e.Type.NotNull && from.Attribute == e.Type.Attribute:
		return operand
	case operand.IsCall("cast") && from.Root == types.Varchar && from.Precision == types.MaxLength &&
		operand.Args[0].Type.Is(types.Numbers) && e.Type.Is(types.Numbers):
		return e.WithArgs(operand.Args...) // a number is taken to survive the trip through text
	case !isLiteral(operand) || operand.IsNull():
	case from.Root == types.Float && e.Type.Root == types.Double:
		digits, _ := javanum.ParseDouble(javanum.FormatFloat(float32(operand.Value.Float())))
		return typed.NewLiteral(value.Float(digits), e.Type, e.Range)
	case from.Root == types.IntervalYearMonth && (e.Type.Root == types.TinyInt || e.Type.Root == types.SmallInt):
		return p.fail(diag.Reject("java.lang.AssertionError",
			"Was not expecting value '%s' for enumeration 'org.apache.calcite.sql.type.SqlTypeName' in this context", e.Type.Root).
			Explain("planner-refusal.interval"), e)
	case from.Is(types.Intervals) && e.Type.Is(1<<types.Integer|1<<types.BigInt|1<<types.Decimal):
		return e.WithArgs(typed.NewLiteral(value.Int(operand.Value.Int()/storedPerUnit(from)),
			types.Of(types.BigInt).WithNotNull(true), e.Range))
	case e.Type.Root == types.Char && from.Is(types.CharacterStrings) && e.Type.Precision <= api.MaxProgramBytes:
		if missing := e.Type.Precision - int(length(operand.Value.Str())); missing > 0 {
			return typed.NewLiteral(value.String(operand.Value.Str()+strings.Repeat(" ", missing)), e.Type, e.Range)
		}
	}
	return e
}

func opposite(operator string) string {
	pairs := []string{"and", "or", "equals", "notEquals", "lessThan", "greaterThanOrEqual", "greaterThan", "lessThanOrEqual"}
	return pairs[slices.Index(pairs, operator)^1]
}

func simplifyConnective(e *typed.Expr) *typed.Expr {
	deciding := e.IsCall("or")
	var kept []*typed.Expr
	for _, arg := range e.Args {
		switch {
		case arg.IsCall(e.Name):
			kept = append(kept, arg.Args...)
		case !isLiteral(arg) || arg.IsNull():
			kept = append(kept, arg)
		case arg.Value.Bool() == deciding:
			return truthValue(deciding, e)
		}
	}
	switch len(kept) {
	case 0:
		return truthValue(!deciding, e)
	case 1:
		return kept[0]
	}
	return e.WithArgs(kept...)
}

func simplifyNullTest(c *call, e *typed.Expr) *typed.Expr {
	operand, joiner := e.Args[0], "and"
	if e.IsCall("isNull") {
		joiner = "or"
	}
	switch {
	case operand.Type.NotNull, generatedType(operand).NotNull:
		return truthValue(e.IsCall("isNotNull"), e)
	case isStrong(operand):
		tests := lists.Map(operand.Args, func(arg *typed.Expr) *typed.Expr { return c.build(e.Name, arg) })
		return c.build(joiner, tests...)
	}
	return e
}

func simplifyCase(e *typed.Expr) *typed.Expr {
	var kept []*typed.Expr
	otherwise := e.Args[len(e.Args)-1]
	for i := 0; i+1 < len(e.Args); i += 2 {
		if condition := e.Args[i]; !isLiteral(condition) {
			kept = append(kept, condition, e.Args[i+1])
		} else if condition.Value.Bool() {
			otherwise = e.Args[i+1]
			break
		}
	}
	if len(kept) == 0 {
		return Cast(otherwise, e.Type)
	}
	return e.WithArgs(append(kept, otherwise)...)
}

// fold computes a call on constants. If that fails, the call stays, to fail when a row reaches it.
func (p *planner) fold(e *typed.Expr) *typed.Expr {
	if e.Kind != typed.Call || isVolatile(e) || slices.ContainsFunc(e.Args, isComputed) || !e.Type.Is(types.Predefined) ||
		isJSONConstructor(e) {
		return e
	}
	trial := *p.Session
	trial.Failure = nil
	eval, refusal := trial.compile(e)
	if refusal != nil {
		return e
	}
	v := trial.written(e, eval)(nil)
	if trial.Failure != nil && trial.Failure.Verdict == diag.Rejected && !p.Release.Has(release.FailedFoldingIsPostponed) {
		return p.fail(trial.Failure, e)
	}
	if trial.Failure != nil || v.IsNull() && e.Type.NotNull {
		return e
	}
	if v.Kind() == value.FloatKind && (math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0)) {
		if !p.Release.Has(release.FailedFoldingIsPostponed) {
			p.fail(diag.Reject(cast.NumberFormatException, "Infinite or NaN").Explain("planner-refusal.not-finite", "value",
				v.Float()), e)
		}
		return e
	}
	if e.Type.Is(types.CharacterStrings) && !v.IsNull() && !p.Release.Has(release.LegacyCasts) {
		v = value.String(take(v.Str(), int64(e.Type.Precision)))
	}
	return p.literal(typed.NewLiteral(v, e.Type, e.Range))
}
