package explain

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/types"
)

// testsConstant reports whether e compares a value with a whole number or a text.
func testsConstant(e *typed.Expr) bool {
	_, compares := rowexpr.ComparisonOf(e)
	return (compares || e.IsCall("notEquals")) && e.Args[1].Kind == typed.Literal && !e.Args[1].IsNull() && e.Args[1].Type.Is(types.Integers|types.CharacterStrings)
}

// withSearches writes the operands of an AND or an OR. Calcite joins the tests of one value against several constants into a SEARCH.
func (p *printer) withSearches(all bool, operands []*typed.Expr, names []string) (texts []string) {
	operands = slices.Clone(operands)
	for len(operands) > 0 {
		first := operands[0]
		isAlike := func(e *typed.Expr) bool {
			return testsConstant(first) && testsConstant(e) && typed.Same(e.Args[0], first.Args[0])
		}
		tests := slices.DeleteFunc(slices.Clone(operands), func(e *typed.Expr) bool { return !isAlike(e) })
		if ranges := p.ranges(all, tests); ranges != "" {
			texts, operands = append(texts, "SEARCH("+p.text(first.Args[0], names)+", "+ranges+")"), slices.DeleteFunc(operands, isAlike)
		} else {
			texts, operands = append(texts, p.text(first, names)), operands[1:]
		}
	}
	return texts
}

// ranges writes a list of values, all values but a list, or the span between two bounds. Other tests give "".
func (p *printer) ranges(all bool, tests []*typed.Expr) string {
	if len(tests) < 2 {
		return ""
	}
	order := lists.Span(0, len(tests))
	slices.SortStableFunc(order, func(a, b int) int { return value.Compare(tests[a].Args[1].Value, tests[b].Args[1].Value) })
	tests = lists.Pick(tests, order)
	points, suffix := p.points(lists.Map(tests, func(e *typed.Expr) *typed.Expr { return e.Args[1] }))
	are := func(name string) bool {
		return !slices.ContainsFunc(tests, func(e *typed.Expr) bool { return e.Name != name })
	}
	var text string
	switch lower, upper := tests[0].Name, tests[1].Name; {
	case !all && are("equals"):
		text = joined(distinctOf(points))
	case all && are("notEquals"):
		text = "(-∞.." + strings.Join(lists.Map(points, func(point string) string { return point + "), (" + point }), "..") + "..+∞)"
	case all && len(tests) == 2 && strings.HasPrefix(lower, "greater") && strings.HasPrefix(upper, "less"):
		text = map[bool]string{true: "(", false: "["}[lower == "greaterThan"] + points[0] + ".." + points[1] + map[bool]string{true: ")", false: "]"}[upper == "lessThan"]
	default:
		return ""
	}
	return "Sarg[" + text + "]" + suffix
}

// points writes constants in the type that they have in common, and that type where it is not INTEGER.
func (p *printer) points(constants []*typed.Expr) (points []string, suffix string) {
	common := types.LeastRestrictive(lists.Map(constants, func(e *typed.Expr) *types.Type { return e.Type })...)
	if common == nil {
		common = constants[0].Type
	}
	if common.Root != types.Integer {
		suffix = ":" + p.typeText(common, false)
	}
	return lists.Map(constants, func(e *typed.Expr) string { return p.literal(e.WithType(common)) }), suffix
}
