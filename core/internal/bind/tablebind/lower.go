package tablebind

import (
	"slices"
	"strconv"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
)

// lower strips what only served to name and to order an expression, and leaves scalar calls.
// Anything else that is left over becomes the scope's refusal.
func (s *scope) lower(e *typed.Expr) *typed.Expr {
	switch {
	case e.Kind != typed.Call:
		return e
	case e.IsCall(sqlMarker):
		return e.Args[0]
	case e.IsCall("as"), e.IsCall("asc"):
		return s.lower(e.Args[0])
	}
	if failure := s.leftOver(e); failure != nil {
		s.refuseLater(failure.At(e.Range))
		return typed.NewLiteral(value.Null, e.Type, e.Range)
	}
	return mapArgs(e, s.lower)
}

// leftOver returns the planner's failure on a call that has no value, or nil.
func (s *scope) leftOver(e *typed.Expr) *diag.Failure {
	code := fix.Written(e.Range)
	switch {
	case s.isAggregateCall(e):
		return s.strayAggregate(e)
	case isPropertyCall(e):
		return s.unknownCall(e).Explain("window-property", "code", code, "property", e.Name)
	case e.IsCall("desc") && s.Method != "groupBy":
		return diag.Reject("org.apache.flink.table.planner.codegen.CodeGenException", "Unsupported call: DESC(%s) \n"+
			"If you think this function should be supported, you can create an issue and start a discussion for it.",
			s.typeName(e.Args[0].Type)).Explain("row-limit.direction", "code", code)
	case e.IsCall(subqueryMarker):
		return diag.Reject("java.lang.UnsupportedOperationException", "TableReferenceExpression:%s", e.Value.Str()).
			Explain("in-table.misplaced", "code", code, "operation", s.Method)
	case e.IsCall(windowMarker), e.IsCall("desc"), e.IsCall("over"):
		return diag.Unsupported("%s in %s", s.summary(e), s.Method)
	}
	return nil
}

// unknownCall words the planner's failure. In a join's condition it knows the columns only by position.
func (s *scope) unknownCall(e *typed.Expr) *diag.Failure {
	if len(s.inputs) > 1 {
		e = e.ReplaceColumns(func(column *typed.Expr) *typed.Expr {
			return &typed.Expr{Kind: typed.Column, Type: column.Type, Name: "$" + strconv.Itoa(column.Index)}
		})
	}
	return diag.Reject("java.lang.RuntimeException", "Unknown call expression: %s", s.summary(e))
}

func (s *scope) lowerAll(exprs []*typed.Expr) []*typed.Expr {
	return lists.Map(exprs, s.lower)
}

func mapArgs(e *typed.Expr, change func(*typed.Expr) *typed.Expr) *typed.Expr {
	args := lists.Map(e.Args, change)
	if slices.Equal(args, e.Args) {
		return e
	}
	return e.WithArgs(args...)
}

// findPart returns the first part of e that passes a test, or nil.
func findPart(e *typed.Expr, test func(*typed.Expr) bool) *typed.Expr {
	if test(e) {
		return e
	}
	for _, arg := range e.Args {
		if found := findPart(arg, test); found != nil {
			return found
		}
	}
	return nil
}

func withoutAlias(e *typed.Expr) *typed.Expr {
	for e.IsCall("as") {
		e = e.Args[0]
	}
	return e
}

func (s *scope) isAggregateCall(e *typed.Expr) bool {
	return e.Kind == typed.Call && e.Dialect == typed.TableAPI &&
		(e.Name == "distinct" || e.Code != nil && e.Code.Aggregates || aggregate.Lookup(e.Name, s.Release) != nil)
}

func isPropertyCall(e *typed.Expr) bool {
	return len(e.Args) == 1 && (e.IsCall("start") || e.IsCall("end") || e.IsCall("rowtime") || e.IsCall("proctime"))
}

// strayAggregate is the planner's failure on an aggregate that no operation took for its own.
func (s *scope) strayAggregate(e *typed.Expr) *diag.Failure {
	failure := s.unknownCall(e)
	code := fix.Written(e.Range)
	if s.over == nil {
		return failure.Explain("misplaced-aggregate", "code", code, "operation", s.Method)
	}
	alias := s.over.Alias
	return failure.Explain("misplaced-aggregate.over", "code", code, "window", alias.Name).
		Propose(diag.Say("misplaced-aggregate.add-over", "window", alias.Name), fix.AddOver(e.Range, reference(s.over.Order, alias.Name)))
}
