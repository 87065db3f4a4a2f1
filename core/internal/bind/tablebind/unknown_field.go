package tablebind

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// explainUnknownField finds the likeliest reason that a reference names no column.
func (s *scope) explainUnknownField(failure *diag.Failure, ref *expr.Node) *diag.Failure {
	names := types.Names(s.columns)
	failure.Explain("unknown-field", "name", ref.Name, "columns", names)
	if len(s.inputs) == 0 && len(names) == 0 {
		return failure.Explain("unknown-field.no-input", "name", ref.Name, "operation", s.Label)
	}
	if s.explainStar(failure, ref) || s.explainUngrouped(failure, ref) || s.explainLeftBehind(failure, ref) ||
		s.explainSibling(failure, ref) {
		return failure
	}
	if s.window != nil {
		names = append(names, s.window.Name)
	}
	trimmed := strings.Trim(ref.Name, "` \t")
	if near := diag.Nearest(trimmed, names); near != "" || slices.Contains(names, trimmed) {
		key := "unknown-field.misspelt"
		if slices.Contains(names, trimmed) {
			near = trimmed
		} else if strings.EqualFold(near, trimmed) {
			key = "unknown-field.case"
		}
		return failure.Explain(key, "name", ref.Name, "near", near, "columns", names).
			WithFix(diag.Say("unknown-field.use", "name", near), s.rename(ref, near)...)
	}
	if s.explainUndeclaredTime(failure, ref) || s.explainBareWord(failure, ref) ||
		s.explainExpressionAsName(failure, ref) || len(s.inputs) == 1 && s.explainOpaqueInput(failure, s.inputs[0]) {
		return failure
	}
	if near := abbreviated(ref.Name, names); near != "" {
		return failure.Explain("unknown-field.misspelt", "name", ref.Name, "near", near, "columns", names).
			WithFix(diag.Say("unknown-field.use", "name", near), s.rename(ref, near)...)
	}
	s.explainUnnamedColumns(failure, ref)
	return failure
}

func (s *scope) explainStar(failure *diag.Failure, ref *expr.Node) bool {
	if !isStar(ref) {
		return false
	}
	one := "1"
	if ref.Syntax != expr.String {
		one = "lit(1)"
	}
	failure.Explain("unknown-field.star", "release", s.Job.Release).
		WithFix(diag.Say("unknown-field.count-rows"), replace(ref.Range, one)...)
	return true
}

// explainUngrouped explains a column of the input that a select uses beside aggregates, without grouping by it.
func (s *scope) explainUngrouped(failure *diag.Failure, ref *expr.Node) bool {
	g := s.grouping
	if g == nil {
		return false
	}
	if g.Window != nil && ref.Name == g.Window.Alias.Name {
		failure.Explain("window-property.whole", "window", ref.Name).
			WithFix(diag.Say("window-property.use", "code", s.code(ref)+method(ref, "start")),
				s.chain(ref, method(ref, "start"))...)
		return true
	}
	if types.IndexOf(columnsOf(g.Input), ref.Name) < 0 {
		return false
	}
	if s.explainComputedKey(failure, ref) {
		return true
	}
	var missing []string
	for _, field := range s.split(g.selected).projections {
		find([]*expr.Node{field}, func(n *expr.Node) bool {
			if n.Kind == expr.Ref && types.IndexOf(s.columns, n.Name) < 0 && types.IndexOf(columnsOf(g.Input), n.Name) >= 0 &&
				!slices.Contains(missing, n.Name) {
				missing = append(missing, n.Name)
			}
			return false
		})
	}
	refs := func(like *expr.Node) string {
		codes := make([]string, len(missing))
		for i, name := range missing {
			codes[i] = s.refCode(like, name)
		}
		return strings.Join(codes, ", ")
	}
	title := diag.Say("not-grouped.group", "names", missing)
	switch {
	case g.Op.Job == nil:
		failure.Explain("not-grouped.whole", "name", ref.Name).
			WithFix(title, source.Insert(s.Range.Start, "groupBy("+listCode(ref, refs(ref))+")."))
	case g.Window != nil && sameTree(ref, g.Window.Time):
		end := s.refCode(ref, g.Window.Alias.Name) + method(ref, "end")
		failure.Explain("not-grouped.time", "name", ref.Name, "window", g.Window.Alias.Name).
			WithFix(diag.Say("window-property.use", "code", end), replace(ref.Range, end)...)
	default:
		failure.Explain("not-grouped", "name", ref.Name, "keys", types.Names(s.columns[:min(len(g.Keys), len(s.columns))])).
			See(g.Op.Range, diag.Say("not-grouped.keys"))
		if len(missing) > 0 {
			failure.WithFix(title, s.appendArgument(g.Op.Range, refs, ref)...)
		}
	}
	suffix := method(ref, "max")
	if slices.Contains(g.selected, ref) {
		suffix += aliasSuffix(ref, ref.Name)
	}
	failure.WithFix(diag.Say("not-grouped.aggregate", "name", ref.Name), s.chain(ref, suffix)...)
	return true
}

// explainComputedKey explains a grouping expression that the select repeats, which the Table API does not match up.
func (s *scope) explainComputedKey(failure *diag.Failure, ref *expr.Node) bool {
	keys, _ := s.lookUp(s.grouping.Keys)
	for _, key := range keys {
		name, aliased := aliasOf(key)
		value := key
		if aliased {
			value = key.Args[0]
		}
		repeated := find(s.grouping.selected, func(n *expr.Node) bool {
			return sameTree(n, value) && n.Range.Contains(ref.Range.Start)
		})
		if repeated == nil {
			continue
		}
		var edits []source.Edit
		if !aliased {
			name = ref.Name + "_key"
			edits = surround(key.Range, "", aliasSuffix(key, name))
		}
		failure.Explain("not-grouped.computed", "name", ref.Name, "code", s.code(value)).
			See(key.Range, diag.Say("not-grouped.keys")).
			WithFix(diag.Say("not-grouped.name-key", "name", name),
				append(edits, replace(repeated.Range, s.refCode(ref, name))...)...)
		return true
	}
	return false
}

// explainSibling explains an alias that another expression of the same call gives.
func (s *scope) explainSibling(failure *diag.Failure, ref *expr.Node) bool {
	sibling := find(s.written, func(n *expr.Node) bool {
		name, aliased := aliasOf(n)
		return aliased && name == ref.Name && !n.Range.Contains(ref.Range.Start)
	})
	if sibling == nil {
		return false
	}
	code := s.Job.Code(sibling.Args[0].Range)
	if s.isInfix(sibling.Args[0]) {
		code = "(" + code + ")"
	}
	failure.Explain("unknown-field.sibling", "name", ref.Name, "operation", s.Label).
		See(sibling.Range, diag.Say("unknown-field.named-here", "name", ref.Name)).
		WithFix(diag.Say("unknown-field.use", "name", code), replace(ref.Range, code)...)
	return true
}

// explainExpressionAsName explains $("a, b") and $("a.sum"), where a whole string expression stands for one name.
func (s *scope) explainExpressionAsName(failure *diag.Failure, ref *expr.Node) bool {
	if ref.Syntax == expr.String || expr.IsIdentifier(ref.Name) {
		return false
	}
	if owner, field, dotted := strings.Cut(ref.Name, "."); dotted && expr.IsIdentifier(owner) && expr.IsIdentifier(field) {
		position := types.IndexOf(s.columns, owner)
		switch {
		case position >= 0 && types.IndexOf(s.columns[position].Type.Fields, field) >= 0:
			get := s.refCode(ref, owner) + `.get("` + field + `")`
			failure.Explain("unknown-field.nested", "name", ref.Name, "owner", owner, "field", field).
				WithFix(diag.Say("unknown-field.use", "name", get), replace(ref.Range, get)...)
			return true
		case position < 0 && types.IndexOf(s.columns, field) >= 0:
			failure.Explain("unknown-field.qualified", "name", ref.Name, "field", field).
				WithFix(diag.Say("unknown-field.use", "name", field), s.rename(ref, field)...)
			return true
		}
	}
	edits := s.convertText(ref.Name, ref)
	if len(edits) > 0 {
		failure.Explain("unknown-field.expression", "name", ref.Name).WithFix(diag.Say("string-not-reference.convert"), edits...)
	}
	return len(edits) > 0
}

// explainOpaqueInput explains a table that has one RAW column, because its stream's class is not a POJO.
func (op Op) explainOpaqueInput(failure *diag.Failure, input logical.Node) bool {
	for i, column := range columnsOf(input) {
		scan, ok := originOf(input, i).node.(*logical.Scan)
		if !ok || scan.Stream.Type.Kind != typeinfo.Generic {
			continue
		}
		class := typeinfo.SimpleName(scan.Stream.Type.Class)
		flaws := scan.Stream.Type.Flaws
		if len(flaws) == 0 {
			failure.Explain("unknown-field.generic", "class", class, "column", column.Name)
			return true
		}
		failure.Explain("unknown-field.not-pojo", "class", class, "column", column.Name, "flaw", flaws[0].Text)
		var edits []source.Edit
		for _, flaw := range flaws {
			failure.See(flaw.Range, flaw.Text)
			edits = append(edits, flaw.Mend...)
		}
		failure.WithFix(diag.Say("unknown-field.make-pojo", "class", class), edits...)
		return true
	}
	return false
}

// explainUnnamedColumns explains a table whose columns still have the names that Flink made up, such as f0.
func (s *scope) explainUnnamedColumns(failure *diag.Failure, ref *expr.Node) {
	inputs, columns := s.inputs, s.columns
	if s.grouping != nil {
		inputs, columns = []logical.Node{s.grouping.Input}, columnsOf(s.grouping.Input)
	}
	if len(inputs) != 1 || len(columns) == 0 || columns[0].Name != "f0" && columns[0].Name != "_1" {
		return
	}
	failure.Explain("unknown-field.unnamed", "name", ref.Name, "columns", types.Names(columns))
	var names, quoted []string
	find(s.written, func(n *expr.Node) bool {
		if n.Kind == expr.Ref && !isStar(n) && types.IndexOf(s.columns, n.Name) < 0 && !slices.Contains(names, n.Name) &&
			!strings.HasPrefix(n.Name, "EXPR$") {
			names, quoted = append(names, n.Name), append(quoted, strconv.Quote(n.Name))
		}
		return false
	})
	// With a name for each column, the order of first use is the likeliest one.
	if source := originOf(inputs[0], 0).node.Info(); len(names) == len(columns) && len(source.Inputs) == 0 {
		failure.WithFix(diag.Say("unknown-field.name-columns", "names", names),
			surround(source.Range, "", ".as("+strings.Join(quoted, ", ")+")")...)
	}
}
