package tablebind

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
)

// explainUnknownField finds the likeliest reason that a reference names no column.
func (s *scope) explainUnknownField(failure *diag.Failure, ref *expr.Node) *diag.Failure {
	names := types.Names(s.columns)
	failure.Explain("unknown-field", "name", ref.Name, "columns", names)
	if len(s.inputs) == 0 && len(names) == 0 {
		return failure.Explain("unknown-field.no-input", "name", ref.Name, "operation", s.Method)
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
			Propose(diag.Say("unknown-field.use", "name", near), fix.UseName(ref, near))
	}
	if s.explainUndeclaredTime(failure, ref) || s.explainBareWord(failure, ref) ||
		s.explainExpressionAsName(failure, ref) || len(s.inputs) == 1 && s.explainOpaqueInput(failure, s.inputs[0]) {
		return failure
	}
	if near := abbreviated(ref.Name, names); near != "" {
		return failure.Explain("unknown-field.misspelt", "name", ref.Name, "near", near, "columns", names).
			Propose(diag.Say("unknown-field.use", "name", near), fix.UseName(ref, near))
	}
	s.explainUnnamedColumns(failure, ref)
	return failure
}

func (s *scope) explainStar(failure *diag.Failure, ref *expr.Node) bool {
	if !isStar(ref) {
		return false
	}
	failure.Explain("unknown-field.star", "release", s.Release).
		Propose(diag.Say("unknown-field.count-rows"), fix.Replace(ref.Range, fix.Number(1)))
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
			Propose(diag.Say("window-property.use", "code", fix.Like(ref.Range, fix.Method(quote(ref), "start"))),
				fix.Chain(ref, fix.Method(fix.It, "start")))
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
	refs := lists.Map(missing, fix.Column)
	title := diag.Say("not-grouped.group", "names", missing)
	switch {
	case g.Op.Context == nil:
		failure.Explain("not-grouped.whole", "name", ref.Name).
			Propose(title, fix.Insert(s.Range.Start, fix.Like(ref.Range, fix.Format("%s.", fix.Step("groupBy", refs...)))))
	case g.Window != nil && sameTree(ref, g.Window.Time):
		end := fix.Like(ref.Range, fix.Method(fix.Column(g.Window.Alias.Name), "end"))
		failure.Explain("not-grouped.time", "name", ref.Name, "window", g.Window.Alias.Name).
			Propose(diag.Say("window-property.use", "code", end), fix.Replace(ref.Range, end))
	default:
		failure.Explain("not-grouped", "name", ref.Name, "keys", types.Names(s.columns[:min(len(g.Keys), len(s.columns))])).
			See(g.Op.Range, diag.Say("not-grouped.keys"))
		if len(missing) > 0 {
			failure.Propose(title, fix.AddArgument{Call: g.Op.Range, Code: fix.List(refs...), Like: ref.Range})
		}
	}
	aggregated := fix.Method(fix.It, "max")
	if slices.Contains(g.selected, ref) {
		aggregated = fix.Alias(aggregated, ref.Name)
	}
	failure.Propose(diag.Say("not-grouped.aggregate", "name", ref.Name), fix.Chain(ref, aggregated))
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
		var naming diag.Intent
		if !aliased {
			name = ref.Name + "_key"
			naming = fix.Replace(key.Range, fix.Alias(fix.It, name))
		}
		failure.Explain("not-grouped.computed", "name", ref.Name, "code", quote(value)).
			See(key.Range, diag.Say("not-grouped.keys")).
			Propose(diag.Say("not-grouped.name-key", "name", name),
				naming, fix.Replace(repeated.Range, reference(ref, name)))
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
	code := fix.Operand(sibling.Args[0])
	failure.Explain("unknown-field.sibling", "name", ref.Name, "operation", s.Method).
		See(sibling.Range, diag.Say("unknown-field.named-here", "name", ref.Name)).
		Propose(diag.Say("unknown-field.use", "name", code), fix.Replace(ref.Range, code))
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
			get := fix.Method(reference(ref, owner), "get", fix.Text(field))
			failure.Explain("unknown-field.nested", "name", ref.Name, "owner", owner, "field", field).
				Propose(diag.Say("unknown-field.use", "name", get), fix.Replace(ref.Range, get))
			return true
		case position < 0 && types.IndexOf(s.columns, field) >= 0:
			failure.Explain("unknown-field.qualified", "name", ref.Name, "field", field).
				Propose(diag.Say("unknown-field.use", "name", field), fix.UseName(ref, field))
			return true
		}
	}
	conversion := s.convertText(ref.Name, ref)
	if conversion != nil {
		failure.Explain("unknown-field.expression", "name", ref.Name).Propose(diag.Say("string-not-reference.convert"), conversion)
	}
	return conversion != nil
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
		for _, flaw := range flaws {
			failure.See(flaw.Range, flaw.Text)
		}
		failure.Propose(diag.Say("unknown-field.make-pojo", "class", class), fix.MakePOJO(flaws...))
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
	var names []string
	find(s.written, func(n *expr.Node) bool {
		if n.Kind == expr.Ref && !isStar(n) && types.IndexOf(s.columns, n.Name) < 0 && !slices.Contains(names, n.Name) &&
			!strings.HasPrefix(n.Name, "EXPR$") {
			names = append(names, n.Name)
		}
		return false
	})
	// With a name for each column, the order of first use is the likeliest one.
	if source := originOf(inputs[0], 0).node.Info(); len(names) == len(columns) && len(source.Inputs) == 0 {
		failure.Propose(diag.Say("unknown-field.name-columns", "names", names),
			fix.AddStep(source.Range, fix.Call("as", lists.Map(names, fix.Text)...)))
	}
}
