package function

import (
	"fmt"
	"slices"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
)

const (
	equality = "'EQUALS'"
	ordering = "both 'EQUALS' and 'ORDER'"
)

func comparisons() []Function {
	operator := func(name, method, sql, needs string) Function {
		return Function{
			Name: name, DSL: "a." + method + "(b)", SQL: "a " + sql + " b", Example: "lit(2)." + method + "(3)",
			takes: takes(anything, anything).where(comparableBy(needs)), gives: givesBoolean(), code: compileComparison,
		}
	}
	extreme := func(name string, sign int) Function {
		return Function{
			Name: name, SQL: name + "(x, ...)", InAPI: release.Since1_20, Example: `call("` + name + `", 3, 7L, 5)`, shared: true,
			takes: takes(anything).andMore().where(comparableBy(ordering)), gives: nullIfAny(commonType),
			code: compileExtreme(sign),
		}
	}
	bounded := takes(anything, anything, anything).where(comparableBy(ordering))
	return []Function{
		operator("equals", "isEqual", "=", equality),
		operator("notEquals", "isNotEqual", "<>", equality),
		operator("lessThan", "isLess", "<", ordering),
		operator("lessThanOrEqual", "isLessOrEqual", "<=", ordering),
		operator("greaterThan", "isGreater", ">", ordering),
		operator("greaterThanOrEqual", "isGreaterOrEqual", ">=", ordering),
		{
			Name: "between", DSL: "x.between(low, high)", SQL: "x BETWEEN low AND high", Example: `lit(5).between(1, 5)`,
			takes: bounded, gives: givesBoolean(), rewrite: rewriteBounds("and", "greaterThanOrEqual", "lessThanOrEqual"),
		},
		{
			Name: "notBetween", DSL: "x.notBetween(low, high)", SQL: "x NOT BETWEEN low AND high",
			Example: `lit(5).notBetween(1, 5)`,
			takes:   bounded, gives: givesBoolean(), rewrite: rewriteBounds("or", "lessThan", "greaterThan"),
		},
		{
			Name: "in", DSL: "x.in(value, ...) | x.in(table)", SQL: "x [NOT] IN (value, ...)", Example: `lit(2).in(1, 2, 3)`,
			takes: takes(anything, anything).andMore().where(checkIn), gives: givesBoolean(), rewrite: rewriteIn,
		},
		{
			Name: "isDistinctFrom", SQL: "a IS [NOT] DISTINCT FROM b", Example: `callSql("1 IS DISTINCT FROM CAST(NULL AS INT)")`,
			takes: takes(anything, anything), gives: notNull(types.Of(types.Boolean)), rewrite: rewriteDistinctFrom,
		},
		{
			Name: "isNull", DSL: "x.isNull()", SQL: "x IS NULL", Example: `nullOf(DataTypes.INT()).isNull()`,
			takes: takes(anything), gives: notNull(types.Of(types.Boolean)), code: test(value.Value.IsNull),
		},
		{
			Name: "isNotNull", DSL: "x.isNotNull()", SQL: "x IS NOT NULL", Example: `lit(1).isNotNull()`,
			takes: takes(anything), gives: notNull(types.Of(types.Boolean)), code: test(func(v value.Value) bool {
				return !v.IsNull()
			}),
		},
		extreme("GREATEST", 1),
		extreme("LEAST", -1),
	}
}

func comparableBy(needs string) func(*call, []*types.Type) string {
	return func(c *call, all []*types.Type) string {
		if len(all) == 1 && !types.Comparable(all[0], all[0]) {
			return fmt.Sprintf("Type '%s' should support %s comparison with itself.", c.summary(all[0]), needs)
		}
		for i, t := range all[1:] {
			if !types.Comparable(all[i], t) {
				return fmt.Sprintf("All types in a comparison should support %s comparison with each other. Can not compare %s with %s",
					needs, c.summary(all[i]), c.summary(t))
			}
		}
		return ""
	}
}

func checkIn(c *call, expected []*types.Type) string {
	list := expected[1]
	if len(expected) > 2 {
		if list = types.Common(expected...); list == nil {
			return "Could not find a common type of the sublist."
		}
	}
	if !types.Comparable(expected[0], list) {
		return fmt.Sprintf("Types on the right side of IN operator (%s) are not comparable with %s.", c.summary(list),
			c.summary(expected[0]))
	}
	for i := range expected[1:] {
		expected[i+1] = list
	}
	return ""
}

func rewriteBounds(joiner, lower, upper string) func(*call) *typed.Expr {
	return func(c *call) *typed.Expr {
		return c.build(joiner, c.build(lower, c.args[0], c.args[1]), c.build(upper, c.args[0], c.args[2]))
	}
}

func rewriteIn(c *call) *typed.Expr {
	needle, list := c.args[0], c.args[1:]
	searched := c.node != nil && len(c.unplanned) > 0 && !slices.ContainsFunc(c.unplanned[1:], isComputed)
	tests := make([]*typed.Expr, len(list))
	for i, item := range list {
		tests[i] = c.build("equals", needle, item)
		if searched && item.IsNull() && c.release.Has(release.NullInListMatchesNull) {
			tests[i] = c.build("isNull", needle)
		}
	}
	return c.build("or", tests...)
}

func rewriteDistinctFrom(c *call) *typed.Expr {
	a, b := c.args[0], c.args[1]
	return c.build("and", c.build("or", c.build("isNotNull", a), c.build("isNotNull", b)),
		c.build("isNotTrue", c.build("equals", a, b)))
}

// test is code for a predicate of one argument, which sees NULL and never gives it.
func test(holds func(value.Value) bool) code {
	return func(s *site) Eval {
		operand := s.evals[0]
		return func(row value.Row) value.Value { return value.Bool(holds(operand(row))) }
	}
}
