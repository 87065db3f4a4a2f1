package tablebind

import (
	"slices"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr"
	"tableplay/core/types"
)

// proposeReferences adds fixes that depend on the columns in scope to the refusal of a scalar call.
func (s *scope) proposeReferences(failure *diag.Failure, args []item) *diag.Failure {
	for _, arg := range args {
		if name, ok := s.bareColumnName(arg.node); ok {
			failure.Fixes = slices.Insert(failure.Fixes, 0, diag.Fix{Title: diag.Say("string-not-reference.refer", "name", name),
				Intents: []diag.Intent{fix.Replace(arg.node.Range, fix.Column(name))}})
			failure.See(arg.node.Range, diag.Say("string-not-reference", "name", name, "reference", reference(arg.node, name)))
		}
	}
	return failure
}

// proposeForAggregate adds fixes to the refusal of an aggregate's arguments.
func (s *scope) proposeForAggregate(failure *diag.Failure, node *expr.Node, args []item) *diag.Failure {
	if node.Name == "count" && len(args) > 1 && args[0].node.Kind == expr.Ref && args[0].node.Range == args[1].node.Range {
		return failure.Explain("aggregate-star", "count", len(args)).
			Propose(diag.Say("unknown-field.count-rows"), fix.Replace(args[0].node.Range, fix.Number(1)))
	}
	failure = s.proposeReferences(failure, args)
	if len(args) == 0 || !args[0].typed.Type.Is(types.CharacterStrings) {
		return failure
	}
	value := args[0].node
	failure.Propose(diag.Say("aggregate-fixes.cast", "code", quote(value)), castToDouble(value))
	for _, column := range s.columns {
		if column.Type.Is(types.Numbers) && value.Kind == expr.Ref {
			failure.Propose(diag.Say("aggregate-fixes.other", "name", column.Name), fix.UseName(value, column.Name))
		}
	}
	return failure.Propose(diag.Say("aggregate-fixes.count"), fix.UseName(node, "count"))
}

func castToDouble(node *expr.Node) diag.Intent {
	return fix.Chain(node, fix.Cast(fix.It, types.Of(types.Double)))
}
