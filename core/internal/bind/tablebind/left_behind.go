package tablebind

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
	"tableplay/grammar/source"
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
				WithFix(diag.Say("unknown-field.use", "name", now), s.rename(ref, now)...)
		} else if label == "select" {
			failure.WithFix(diag.Say("unknown-field.keep", "name", ref.Name), s.appendReference(at, ref, ref.Name)...)
		} else if scanned && input.Info().Range == at {
			s.declareInSchema(failure, columnsOf(input)[position], at)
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
		failure.Explain("unknown-field.aggregated", "name", ref.Name, "code", s.Job.Code(call.Range), "now", column.Name).
			WithFix(diag.Say("unknown-field.use", "name", column.Name), replace(replaced.Range, s.refCode(ref, column.Name))...)
		if replaced == repeated {
			failure.Fixes = failure.Fixes[max(len(failure.Fixes)-1, 0):]
			return
		}
	}
}

// declareInSchema explains a field that a Schema hides by declaring others.
func (s *scope) declareInSchema(failure *diag.Failure, field types.Field, conversion source.Range) {
	const opening = "newBuilder()"
	at := strings.LastIndex(s.Job.Text[:conversion.End], opening)
	if at < 0 {
		return
	}
	declaration := ".column(" + strconv.Quote(field.Name) + ", " + strconv.Quote(field.Type.String()) + ")"
	failure.Explain("unknown-field.undeclared", "name", field.Name, "columns", types.Names(s.columns)).
		WithFix(diag.Say("unknown-field.declare", "name", field.Name), source.Insert(at+len(opening), declaration))
}
