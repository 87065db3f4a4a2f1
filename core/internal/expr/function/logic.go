package function

import (
	"slices"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
)

func logic() []Function {
	truth := func(name, sql string, holds func(value.Value) bool) Function {
		return Function{
			Name: name, DSL: "p." + name + "()", SQL: "p " + sql, Example: "nullOf(DataTypes.BOOLEAN())." + name + "()",
			takes: takes(boolean), gives: notNull(types.Of(types.Boolean)), code: test(holds),
		}
	}
	return []Function{
		{
			Name: "and", DSL: "p.and(q) | and(p, q, ...)", SQL: "p AND q", Example: `lit(true).and(false)`,
			takes: takes(boolean, boolean).andMore(), gives: givesBoolean(), code: connective(false),
		},
		{
			Name: "or", DSL: "p.or(q) | or(p, q, ...)", SQL: "p OR q", Example: `lit(true).or(nullOf(DataTypes.BOOLEAN()))`,
			takes: takes(boolean, boolean).andMore(), gives: givesBoolean(), code: connective(true),
		},
		{
			Name: "not", DSL: "p.not() | not(p)", SQL: "NOT p", Example: `not(true)`, takes: takes(boolean), gives: givesBoolean(),
			code: strict(func(_ *site, args []value.Value) value.Value { return value.Bool(!args[0].Bool()) }),
		},
		truth("isTrue", "IS TRUE", value.Value.Bool),
		truth("isFalse", "IS FALSE", func(v value.Value) bool { return !v.IsNull() && !v.Bool() }),
		truth("isNotTrue", "IS NOT TRUE", func(v value.Value) bool { return !v.Bool() }),
		truth("isNotFalse", "IS NOT FALSE", func(v value.Value) bool { return v.IsNull() || v.Bool() }),
		{
			Name: "ifThenElse", DSL: "p.then(a, b) | ifThenElse(p, a, b)", SQL: "CASE WHEN p THEN a ... [ELSE b] END",
			Example: `lit(3).isGreater(2).then("yes", "no")`,
			takes:   takes(boolean, anything, anything).where(shareType(1, 1)), gives: likeArg(1), sqlGives: caseType,
			code: compileCase,
		},
		{
			Name: "IF", SQL: "IF(p, a, b)", Example: `callSql("IF(3 > 2, 1, 0.5)")`,
			takes: takes(boolean, number, number).or(boolean, text, text).or(boolean, boolean, boolean).or(boolean, binary, binary).
				or(boolean, date, date).or(boolean, timestamp, timestamp).or(boolean, timeOfDay, timeOfDay),
			gives: nullIfAny(ifType), code: compileCase,
		},
		{
			Name: "IFNULL", DSL: "x.ifNull(replacement)", SQL: "IFNULL(x, replacement)", InAPI: release.Since1_20, shared: true,
			Example: `nullOf(DataTypes.INT()).ifNull(0)`,
			takes:   takes(anything, anything).where(shareTypeButNullability), gives: firstNotNullType, code: lenient(firstNotNull),
		},
		{
			Name: "COALESCE", DSL: "coalesce(x, ...)", SQL: "COALESCE(x, ...)", InAPI: release.Since1_20, InSQL: release.Always,
			shared: true, Example: `coalesce(nullOf(DataTypes.STRING()), "default")`,
			takes: takes(anything).andMore().where(shareTypeButNullability), gives: firstNotNullType, code: lenient(firstNotNull),
		},
		{
			Name: "NULLIF", SQL: "NULLIF(a, b)", Example: `callSql("NULLIF(5, 5)")`,
			takes: takes(anything, anything), gives: nullable(likeArg(0)),
			rewrite: func(c *call) *typed.Expr {
				null := typed.NewLiteral(value.Null, c.typeOf(0).WithNotNull(false), c.at)
				return c.build("ifThenElse", c.build("equals", c.args...), null, c.args[0])
			},
		},
	}
}

// connective is AND or OR. It stops at the first operand that has the deciding value.
func connective(deciding bool) code {
	return func(s *site) Eval {
		operands := s.evals
		return func(row value.Row) value.Value {
			result := value.Bool(!deciding)
			for _, operand := range operands {
				if v := operand(row); v.IsNull() {
					result = v
				} else if v.Bool() == deciding {
					return v
				}
			}
			return result
		}
	}
}

// isBranch reports whether argument i of so many is a result of a CASE, and not a condition.
func isBranch(i, count int) bool { return i%2 == 1 || i == count-1 }

func caseType(c *call) *types.Type {
	var branches []*types.Type
	for i, t := range c.types() {
		if isBranch(i, len(c.args)) {
			branches = append(branches, t)
		}
	}
	return types.LeastRestrictive(branches...)
}

func ifType(c *call) *types.Type {
	if c.typeOf(1).Is(types.Numbers | types.CharacterStrings | types.BinaryStrings) {
		return types.LeastRestrictive(c.typeOf(1), c.typeOf(2))
	}
	return c.typeOf(1)
}

func compileCase(s *site) Eval {
	parts := s.evals
	for i := range parts {
		if isBranch(i, len(parts)) && !types.NeedsNoCast(s.typeOf(i).WithNotNull(true), s.Type) {
			parts[i] = s.converted(parts[i], s.typeOf(i), s.Type, true)
		}
	}
	return func(row value.Row) value.Value {
		i := 0
		for ; i < len(parts)-1; i += 2 {
			if parts[i](row).Bool() {
				return parts[i+1](row)
			}
		}
		return parts[i](row)
	}
}

func shareTypeButNullability(c *call, expected []*types.Type) string {
	common := types.Common(expected...)
	if common == nil {
		return invalidInput
	}
	for i, t := range c.types() {
		expected[i] = common.WithNotNull(t.NotNull)
	}
	return ""
}

func firstNotNullType(c *call) *types.Type {
	common := types.Common(c.types()...)
	if common == nil {
		return nil
	}
	return common.WithNotNull(slices.ContainsFunc(c.types(), func(t *types.Type) bool { return t.NotNull }))
}

func firstNotNull(_ *site, args []value.Value) value.Value {
	for _, v := range args {
		if !v.IsNull() {
			return v
		}
	}
	return value.Null
}
