package tablebind

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

func (s *scope) warnOfCall(node *expr.Node, args []item, result *typed.Expr) {
	switch node.Name {
	case "divide":
		s.warnOfDivision(node, args, result)
	case "and":
		s.warnOfMixedLogic(node)
	}
	for _, arg := range args {
		if name, ok := s.bareColumnName(arg.node); ok && s.wantsReference(node, args) {
			key, reference := "string-not-reference", s.refCode(arg.node, name)
			if node.Name == "row" {
				key = "string-not-reference.row"
			}
			note := diag.Warn(arg.node.Range, key, "name", name, "reference", reference)
			if node.Name == "row" && len(args) == 1 {
				note.WithFix(diag.Say("string-not-reference.refer", "name", name), replace(node.Range, reference)...)
			}
			s.Job.Note(note.WithFix(diag.Say("string-not-reference.inside", "code", reference),
				replace(arg.node.Range, reference)...))
		}
	}
}

// bareColumnName reports whether a node is a string that names a column, and that lit(..) does not mark as meant.
func (s *scope) bareColumnName(node *expr.Node) (name string, ok bool) {
	name, ok = node.StringLiteral()
	return name, ok && node.Syntax != expr.String && strings.HasPrefix(s.Job.Code(node.Range), `"`) &&
		types.IndexOf(s.columns, name) >= 0
}

// wantsReference reports whether a column's name among a call's arguments is unlikely to be meant as text.
func (s *scope) wantsReference(node *expr.Node, args []item) bool {
	switch {
	case slices.Contains([]string{"map", "JSON_OBJECT", "OBJECT_OF", "OBJECT_UPDATE", "ifThenElse", "get", "at"}, node.Name):
		return false
	case node.Name == "equals" || node.Name == "notEquals":
		join, joined := first(s.inputs).(*logical.Join)
		if len(s.inputs) > 1 || joined && isTrue(join.Condition) {
			return true
		}
	}
	return find(node.Args, func(n *expr.Node) bool { return n.Kind == expr.Ref || n.Kind == expr.SQL }) == nil && len(args) > 0
}

func first(nodes []logical.Node) logical.Node {
	if len(nodes) == 0 {
		return nil
	}
	return nodes[0]
}

// warnOfConstants warns of a string in a list of columns. Scala turns it into a constant, where 1.11 parsed it.
func (s *scope) warnOfConstants(items []item) {
	for _, it := range items {
		text, ok := it.node.StringLiteral()
		if !ok || it.node.Syntax != expr.Scala || !strings.HasPrefix(s.Job.Code(it.node.Range), `"`) {
			continue
		}
		if edits := s.convertString(it.node); len(edits) > 0 {
			s.Job.Note(diag.Warn(it.node.Range, "string-not-reference.list", "text", text, "operation", s.Label).
				WithFix(diag.Say("string-not-reference.convert"), edits...))
		}
	}
}

func (s *scope) warnOfDivision(node *expr.Node, args []item, result *typed.Expr) {
	if len(args) != 2 || !result.Type.Is(types.Integers) ||
		args[0].typed.Kind == typed.Literal && args[1].typed.Kind == typed.Literal {
		return
	}
	dividend := args[0].node
	s.Job.Note(diag.Warn(nameRange(node), "integer-division", "code", s.code(node), "type", result.Type.WithNotNull(false)).
		WithFix(diag.Say("integer-division.cast", "code", s.code(dividend)), s.chain(dividend, castSuffix(dividend, "DOUBLE"))...))
}

func (s *scope) warnOfAverage(node *expr.Node, args []item) {
	if node.Name != "avg" || !args[0].typed.Type.Is(types.Integers) {
		return
	}
	value := args[0].node
	s.Job.Note(diag.Warn(nameRange(node), "integer-average", "code", s.code(value), "type", args[0].typed.Type.WithNotNull(false)).
		WithFix(diag.Say("integer-division.cast", "code", s.code(value)), s.chain(value, castSuffix(value, "DOUBLE"))...))
}

// warnOfMixedLogic warns of "a || b && c", which the string parser reads from left to right.
func (s *scope) warnOfMixedLogic(and *expr.Node) {
	if and.Syntax != expr.String || len(and.Args) != 2 || !and.Args[0].IsCall("or") || s.Job.Code(and.NameRange) != "&&" {
		return
	}
	or := and.Args[0]
	between := s.Job.Code(source.Range{Start: or.NameRange.End, End: and.NameRange.Start})
	if s.Job.Code(or.NameRange) != "||" || strings.Count(between, ")") > strings.Count(between, "(") {
		return
	}
	start := or.NameRange.End + len(between) - len(strings.TrimLeft(between, " "))
	s.Job.Note(diag.Warn(and.NameRange, "mixed-and-or", "left", s.code(or), "right", s.code(and.Args[1])).
		WithFix(diag.Say("mixed-and-or.and-first"), surround(source.Range{Start: start, End: and.Range.End}, "(", ")")...).
		WithFix(diag.Say("mixed-and-or.or-first"), surround(or.Range, "(", ")")...))
}

// warnOfLateJoinCondition warns of an outer join whose condition stands in the where after it, which makes it an inner join.
func (s *scope) warnOfLateJoinCondition(input logical.Node, condition item) {
	join, ok := input.(*logical.Join)
	if !ok || join.Kind != logical.LeftOuter || !isTrue(join.Condition) || !s.scope(join.Inputs...).hasEquiPredicate(condition.typed) {
		return
	}
	note := diag.Warn(s.nameRange(), "outer-join-filtered", "code", s.code(condition.node)).
		See(join.Range, diag.Say("outer-join-filtered.join"))
	gap := source.Range{Start: join.Range.End - 1, End: s.nameRange().End + 1}
	if strings.Join(strings.Fields(s.Job.Code(gap)), "") == ")."+s.Label+"(" {
		note.WithFix(diag.Say("outer-join-filtered.move"), source.Replace(gap, ", "))
	}
	s.Job.Note(note)
}

// warnOfUnionOrder warns of tables that have the same columns in another order, since a union goes by position.
func (op Op) warnOfUnionOrder(left, right []types.Field, rightAt source.Range) {
	a, b := types.Names(left), types.Names(right)
	if !slices.Equal(a, b) && slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b))) {
		op.Job.Note(diag.Warn(op.Range, "union-by-position", "left", a, "right", b).
			WithFix(diag.Say("union-columns.reorder"), op.selectLike(left, right, rightAt)...))
	}
}
