package function

import (
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
)

func arithmetic() []Function {
	sums := func() input {
		return takes(number, number).or(millis, millis).or(months, months).or(datetime, interval)
	}
	predefined := param{name: "PREDEFINED", family: types.Predefined}
	return []Function{
		{
			Name: "plus", DSL: "a.plus(b)", SQL: "a + b", Example: `lit(2).plus(3)`,
			takes: sums().or(interval, datetime).or(text, predefined), gives: nullIfAny(sumOrText),
			sqlTakes: sums().or(interval, datetime), sqlGives: operation(decimalSum, types.LeastRestrictive),
			rewrite: rewritePlus, code: compileArithmetic,
		},
		{
			Name: "minus", DSL: "a.minus(b)", SQL: "a - b", Example: `lit(LocalDate.of(2024, 3, 31)).minus(lit(1).month())`,
			takes: sums(), gives: operation(decimalSum, types.Common), sqlGives: operation(decimalSum, types.LeastRestrictive),
			code: compileArithmetic,
		},
		{
			Name: "times", DSL: "a.times(b)", SQL: "a * b", Example: `lit(new BigDecimal("1.50")).times(3)`,
			takes: takes(number, number).or(interval, number).or(number, interval), gives: scaling(decimalProduct, types.Common, 1),
			sqlGives: scaling(decimalProduct, types.LeastRestrictive, 2), code: compileArithmetic,
		},
		{
			Name: "divide", DSL: "a.dividedBy(b)", SQL: "a / b", Example: `lit(7.0).dividedBy(2)`,
			takes: takes(number, number).or(interval, number), gives: scaling(decimalQuotient, types.Common, 1),
			sqlGives: scaling(decimalQuotient, types.LeastRestrictive, 1), code: compileArithmetic,
		},
		{
			Name: "mod", DSL: "a.mod(b)", SQL: "MOD(a, b) | a % b", Example: `lit(-7).mod(3)`,
			takes: takes(exact, exact), gives: operation(decimalRemainder, lastType),
			code: compileArithmetic,
		},
		{
			Name: "minusPrefix", DSL: "negative(x)", SQL: "-x", Example: `negative(5)`,
			takes: takes(anything), sqlTakes: takes(number).or(interval), gives: likeArg(0), code: compileNegation,
		},
	}
}

// decimalRule gives the type of an operation on two exact numbers, at least one of them a DECIMAL.
type decimalRule func(r release.Release, a, b *types.Type) *types.Type

func decimalSum(r release.Release, a, b *types.Type) *types.Type {
	p1, s1 := a.Digits()
	p2, s2 := b.Digits()
	return fitDecimal(r, max(p1-s1, p2-s2)+max(s1, s2)+1, max(s1, s2))
}

func decimalProduct(r release.Release, a, b *types.Type) *types.Type {
	p1, s1 := a.Digits()
	p2, s2 := b.Digits()
	if !r.Has(release.AdjustedDecimalScale) {
		return fitDecimal(r, p1+p2, s1+s2)
	}
	return types.FitDecimal(p1+p2+1, s1+s2)
}

func decimalQuotient(_ release.Release, a, b *types.Type) *types.Type {
	p1, s1 := a.Digits()
	p2, s2 := b.Digits()
	scale := max(6, s1+p2+1)
	return types.FitDecimal(p1-s1+s2+scale, scale)
}

func decimalRemainder(_ release.Release, a, b *types.Type) *types.Type {
	p1, s1 := a.Digits()
	p2, s2 := b.Digits()
	if s1 == 0 && s2 == 0 {
		return b
	}
	return types.FitDecimal(min(p1-s1, p2-s2)+max(s1, s2), max(s1, s2))
}

func fitDecimal(r release.Release, precision, scale int) *types.Type {
	if r.Has(release.AdjustedDecimalScale) {
		return types.FitDecimal(precision, scale)
	}
	return types.DecimalOf(min(precision, types.MaxPrecision), min(scale, types.MaxPrecision))
}

func lastType(all ...*types.Type) *types.Type { return all[len(all)-1] }

// operation types a binary operator: by one rule for decimals, and by another for the rest.
func operation(decimals decimalRule, others func(...*types.Type) *types.Type) result {
	return nullIfAny(func(c *call) *types.Type {
		switch a, b := c.typeOf(0), c.typeOf(1); {
		case a.Legacy != "":
			return a
		case b.Legacy != "":
			return b
		case a.Is(types.ExactNumbers) && b.Is(types.ExactNumbers) && (a.Root == types.Decimal || b.Root == types.Decimal):
			return decimals(c.release, a, b)
		default:
			return others(a, b)
		}
	})
}

// scaling is an operation that also scales an interval, if that is among so many leading arguments.
func scaling(decimals decimalRule, others func(...*types.Type) *types.Type, leading int) result {
	return operation(decimals, func(all ...*types.Type) *types.Type {
		for _, t := range all[:leading] {
			if t.Is(types.Intervals) {
				return t
			}
		}
		return others(all...)
	})
}

func sumOrText(c *call) *types.Type {
	if t := operation(decimalSum, types.Common)(c); t != nil {
		return t
	}
	return types.String()
}

// rewritePlus makes a sum with a string a concatenation, and puts an interval after what it is added to.
func rewritePlus(c *call) *typed.Expr {
	a, b := c.args[0], c.args[1]
	// The planner casts the other operand to a string that is NOT NULL, whether it is or not.
	asText := func(e *typed.Expr) *typed.Expr {
		return typed.NewCall("cast", types.String().WithNotNull(true), e.Range, e)
	}
	switch {
	case a.Type.Is(types.CharacterStrings):
		return c.build("concat", a, c.planner.fold(asText(b)))
	case b.Type.Is(types.CharacterStrings):
		return c.build("concat", c.planner.fold(asText(a)), b)
	case a.Type.Is(types.Intervals) && b.Type.Is(types.Datetimes):
		return c.build("plus", b, a)
	}
	return nil
}
