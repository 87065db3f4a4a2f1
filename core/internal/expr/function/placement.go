package function

import (
	"slices"

	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
)

// checkPlace finds what the planner refuses for where it stands. Planned holds the call's planned arguments.
func (p *planner) checkPlace(e, parent *typed.Expr, planned []*typed.Expr) {
	varies := func(e *typed.Expr) bool { return e.Kind == typed.Column || isVolatile(e) }
	switch {
	case e.IsCall("JSON") && (parent == nil || !isJSONConstructor(parent) || parent.IsCall("JSON")):
		p.fail(diag.Validation(`The JSON() function is currently only supported inside JSON_ARRAY() or as the VALUE param of `+
			`JSON_OBJECT(). Example: JSON_OBJECT('a', JSON('{"key": "value"}')) or JSON_ARRAY(JSON('{"key": "value"}')).`).
			Explain("planner-refusal.json"), e)
	case e.Dialect == typed.TableAPI && (e.IsCall("row") || e.IsCall("array") || e.IsCall("map")) &&
		slices.ContainsFunc(e.Args, isUntypedNull):
		p.fail(diag.Validation("The null type is reserved for representing untyped NULL literals. It should not be used in "+
			"constructed types. Please cast NULL literals to a more explicit type.").
			Explain("argument-types.untyped-null"), e)
	case e.Target != nil && e.Target.Legacy == anyBigDecimal().Legacy && p.Release.Has(release.TypeInformationInference):
		const logical = "org.apache.flink.table.types.logical."
		p.fail(diag.Reject(classCast, "%sLegacyTypeInformationType cannot be cast to %[1]sDecimalType", logical).
			Explain("planner-refusal.any-decimal"), e)
	case !e.IsCall("divide") || !p.Release.Has(release.FailedFoldingIsPostponed) || e.Any(varies) ||
		parent != nil && !parent.Any(varies):
		// Flink looks at the divisor only of a division that is a whole constant expression.
	case slices.ContainsFunc(planned, (*typed.Expr).IsNull):
	case e.Args[1].Any(func(e *typed.Expr) bool { return e.Kind == typed.Call && !e.IsCall("cast") }):
		const call, literal = "org.apache.calcite.rex.RexCall", "org.apache.calcite.rex.RexLiteral"
		p.fail(diag.Reject(classCast, "class %s cannot be cast to class %s", call, literal).
			Explain("planner-refusal.constant-divisor"), e.Args[1])
	case isLiteral(planned[1]) && planned[1].Type.Is(types.Numbers) && cast.Double(planned[1].Value) == 0:
		p.fail(diag.Reject(arithmeticException, "Division by zero").Explain("division-by-zero.constant"), e)
	}
}
