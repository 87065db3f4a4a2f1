package tablebind

import (
	"slices"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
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
			key, column := "string-not-reference", reference(arg.node, name)
			if node.Name == "row" {
				key = "string-not-reference.row"
			}
			note := diag.Warn(arg.node.Range, key, "name", name, "reference", column)
			if node.Name == "row" && len(args) == 1 {
				note.Propose(diag.Say("string-not-reference.refer", "name", name), fix.Replace(node.Range, column))
			}
			s.Note(note.Propose(diag.Say("string-not-reference.inside", "code", column),
				fix.Replace(arg.node.Range, column)))
		}
	}
}

// bareColumnName reports whether a node is a string that names a column, and that lit(..) does not mark as meant.
func (s *scope) bareColumnName(node *expr.Node) (name string, ok bool) {
	name, ok = node.StringLiteral()
	return name, ok && node.BareString && types.IndexOf(s.columns, name) >= 0
}

// wantsReference reports whether a column's name among a call's arguments is unlikely to be meant as text.
func (s *scope) wantsReference(node *expr.Node, args []item) bool {
	switch {
	case slices.Contains([]string{"map", "JSON_OBJECT", "OBJECT_OF", "OBJECT_UPDATE", "ifThenElse", "get", "at"}, node.Name):
		return false
	case node.Name == "equals" || node.Name == "notEquals":
		if len(s.inputs) > 1 || slices.ContainsFunc(s.inputs, isCrossJoin) {
			return true
		}
	}
	return find(node.Args, func(n *expr.Node) bool { return n.Kind == expr.Ref || n.Kind == expr.SQL }) == nil && len(args) > 0
}

func isCrossJoin(node logical.Node) bool {
	join, ok := node.(*logical.Join)
	return ok && isTrue(join.Condition)
}

// warnOfConstants warns of a string in a list of columns. Scala turns it into a constant, where 1.11 parsed it.
func (s *scope) warnOfConstants(items []item) {
	for _, it := range items {
		text, ok := it.node.StringLiteral()
		if !ok || it.node.Syntax != expr.Scala || !it.node.BareString {
			continue
		}
		if conversion := s.convertText(text, it.node); conversion != nil {
			s.Note(diag.Warn(it.node.Range, "string-not-reference.list", "text", text, "operation", s.Method).
				Propose(diag.Say("string-not-reference.convert"), conversion))
		}
	}
}

func (s *scope) warnOfDivision(node *expr.Node, args []item, result *typed.Expr) {
	if len(args) != 2 || !result.Type.Is(types.Integers) ||
		args[0].typed.Kind == typed.Literal && args[1].typed.Kind == typed.Literal {
		return
	}
	dividend := args[0].node
	s.Note(diag.Warn(nameRange(node), "integer-division", "code", quote(node), "type", result.Type.WithNotNull(false)).
		Propose(diag.Say("integer-division.cast", "code", quote(dividend)), castToDouble(dividend)))
}

func (s *scope) warnOfAverage(node *expr.Node, args []item) {
	if node.Name != "avg" || !args[0].typed.Type.Is(types.Integers) {
		return
	}
	value := args[0].node
	s.Note(diag.Warn(nameRange(node), "integer-average", "code", quote(value), "type", args[0].typed.Type.WithNotNull(false)).
		Propose(diag.Say("integer-division.cast", "code", quote(value)), castToDouble(value)))
}

// warnOfMixedLogic warns of "a || b && c", which the string parser reads from left to right.
func (s *scope) warnOfMixedLogic(and *expr.Node) {
	if and.SeemingGroup.IsZero() {
		return
	}
	or, bracketed := and.Args[0], fix.Format("(%s)", fix.It)
	s.Note(diag.Warn(and.NameRange, "mixed-and-or", "left", quote(or), "right", quote(and.Args[1])).
		Propose(diag.Say("mixed-and-or.and-first"), fix.Replace(and.SeemingGroup, bracketed)).
		Propose(diag.Say("mixed-and-or.or-first"), fix.Replace(or.Range, bracketed)))
}

// warnOfLateJoinCondition warns of an outer join whose condition stands in the where after it, which makes it an inner join.
func (s *scope) warnOfLateJoinCondition(input logical.Node, condition item) {
	join, ok := input.(*logical.Join)
	if !ok || join.Kind != logical.LeftOuter || !isTrue(join.Condition) || !s.scope(join.Inputs...).hasEquiPredicate(condition.typed) {
		return
	}
	s.Note(diag.Warn(s.nameRange(), "outer-join-filtered", "code", quote(condition.node)).
		See(join.Range, diag.Say("outer-join-filtered.join")).
		Propose(diag.Say("outer-join-filtered.move"), fix.MergeSteps(join.Range, s.nameRange())))
}

// warnOfUnionOrder warns of tables that have the same columns in another order, since a union goes by position.
func (op Op) warnOfUnionOrder(left, right []types.Field, rightAt source.Range) {
	a, b := types.Names(left), types.Names(right)
	if !slices.Equal(a, b) && slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b))) {
		op.Note(diag.Warn(op.Range, "union-by-position", "left", a, "right", b).
			Propose(diag.Say("union-columns.reorder"), selectLike(left, right, rightAt)))
	}
}
