package tablebind

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
)

// explainLeftBehind explains a column that an earlier operation renamed or did not pass on.
func (s *scope) explainLeftBehind(failure *diag.Failure, ref *expr.Node) bool {
	operation, input := lastHolder(s.inputs, ref.Name)
	if operation == nil || operation.Info().Range.IsZero() {
		return false
	}
	at, label, position := operation.Info().Range, operation.Info().Label, types.IndexOf(columnsOf(input), ref.Name)
	failure.Explain("unknown-field.dropped", "name", ref.Name, "operation", label, "columns", types.Names(s.columns)).
		See(at, diag.Say("unknown-field.dropped-here", "name", ref.Name))
	switch node := operation.(type) {
	case *logical.Aggregate:
		s.useAggregated(failure, ref, node, len(node.Keys), node.Calls)
	case *logical.WindowAggregate:
		s.useAggregated(failure, ref, node, len(node.Keys), node.Calls)
	case *logical.Project:
		kept := slices.IndexFunc(node.Exprs, func(e *typed.Expr) bool { return e.Kind == typed.Column && e.Index == position })
		if _, scanned := input.(*logical.Scan); kept >= 0 {
			now := node.Columns[kept].Name
			failure.Explain("unknown-field.renamed", "name", ref.Name, "now", now, "operation", label).
				Propose(diag.Say("unknown-field.use", "name", now), fix.UseName(ref, now))
		} else if label == "select" {
			failure.Propose(diag.Say("unknown-field.keep", "name", ref.Name), fix.AddArgument{Call: at, Code: fix.Column(ref.Name), Like: ref.Range})
		} else if scanned && input.Info().Range == at {
			failure.Explain("unknown-field.undeclared", "name", ref.Name, "columns", types.Names(s.columns)).
				Propose(diag.Say("unknown-field.declare", "name", ref.Name), fix.DeclareColumn(at, ref.Name, columnsOf(input)[position].Type.String()))
		}
	}
	return true
}

// useAggregated explains an aggregate that is written again after its select, as SQL's HAVING would have it.
func (s *scope) useAggregated(failure *diag.Failure, ref *expr.Node, node logical.Node, keys int, calls []logical.AggregateCall) {
	repeated := s.parentOf(ref)
	for i, column := range s.columns {
		from := s.originOf(i)
		if from.node != node || from.column < keys || from.column >= keys+len(calls) {
			continue
		}
		call := calls[from.column-keys]
		if len(call.Args) == 0 || call.Args[0].Kind != typed.Column || call.Args[0].Name != ref.Name {
			continue
		}
		replaced := ref
		if repeated != nil && strings.EqualFold(repeated.Name, call.Name) {
			replaced = repeated
		}
		failure.Explain("unknown-field.aggregated", "name", ref.Name, "code", fix.Written(call.Range), "now", column.Name).
			Propose(diag.Say("unknown-field.use", "name", column.Name), fix.Replace(replaced.Range, reference(ref, column.Name)))
		if replaced == repeated {
			failure.Fixes = failure.Fixes[max(len(failure.Fixes)-1, 0):]
			return
		}
	}
}
