package streambind

import (
	"slices"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// This file holds the changes that fixes make to a field list.

// styled returns code in the syntax that the user wrote the list in.
func (l *fieldList) styled(code fix.Code) fix.Code { return fix.Like(l.entries[0].node.Range, code) }

// written returns an expression as the user wrote it.
func written(node *expr.Node) fix.Code {
	if node.Range.IsZero() {
		return fix.Plain(exprtext.Print(node, node.Syntax))
	}
	return fix.Written(node.Range)
}

func withAttribute(code fix.Code, attribute types.Attribute) fix.Code {
	if attribute == types.Regular {
		return code
	}
	return fix.Method(code, attributeName(attribute))
}

func (l *fieldList) replace(node *expr.Node, code fix.Code) diag.Intent {
	return fix.Replace(node.Range, l.styled(code))
}

// proposeEntry offers other code for an entry, or for a part of one.
func (l *fieldList) proposeEntry(failure *diag.Failure, node *expr.Node, code fix.Code) *diag.Failure {
	return proposeCode(failure, node.Range, l.styled(code))
}

func proposeCode(failure *diag.Failure, at source.Range, code fix.Code) *diag.Failure {
	return failure.Propose(diag.Say("fix.write", "code", code), fix.Replace(at, code))
}

// referInstead turns each entry in which textOf finds a text into a reference of that name.
func (l *fieldList) referInstead(textOf func(*expr.Node) (string, bool)) (changes fix.All) {
	for _, e := range l.entries {
		if text, ok := textOf(e.core); ok {
			changes = append(changes, l.replace(e.core, fix.Column(text)))
		}
	}
	return changes
}

// rename gives an entry's column another name.
func (l *fieldList) rename(e *entry, name string) diag.Intent {
	if e.aliased || e.isPlain() && !l.byPosition() && l.info.IsComposite() {
		return l.replace(e.node, fix.FieldAlias(withAttribute(written(e.core), e.attribute), name))
	}
	return l.replace(e.core, fix.Column(name))
}

// freshName returns a name like the given one that is not taken.
func freshName(name string, attribute types.Attribute, taken []string) string {
	if attribute != types.Regular && slices.Contains(taken, name) {
		name += "_" + attributeName(attribute)
	}
	return diag.FreeName(name, func(name string) bool { return slices.Contains(taken, name) })
}

// isInline reports whether the entries stand in the call, in order, so that the list as a whole can be edited.
func (l *fieldList) isInline() bool {
	from := l.call.Range.Start
	for _, e := range l.entries {
		if e.node.Range.Start < from {
			return false
		}
		from = e.node.Range.End
	}
	return len(l.entries) > 0 && from <= l.call.Range.End
}

// rewrite puts other entries in the list's places, so that the layout between them stays.
func (l *fieldList) rewrite(codes []fix.Code) diag.Intent {
	if !l.isInline() || len(codes) == 0 {
		return nil
	}
	var changes fix.All
	last := min(len(codes), len(l.entries)) - 1
	for i, e := range l.entries[:last] {
		changes = append(changes, fix.Change(e.node.Range, l.styled(codes[i])))
	}
	rest := l.entries[last].node.Range.To(l.entries[len(l.entries)-1].node.Range)
	return append(changes, fix.Replace(rest, l.styled(fix.List(codes[last:]...))))
}

func (l *fieldList) move(moved *entry, to int) diag.Intent {
	var codes []fix.Code
	for _, e := range l.entries {
		if e != moved {
			codes = append(codes, written(e.node))
		}
	}
	return l.rewrite(slices.Insert(codes, to, written(moved.node)))
}

// selectCanFollow reports whether the list stands in a call that gives a table.
func (l *fieldList) selectCanFollow() bool {
	return l.isInline() && (l.call.Name == "fromDataStream" || l.call.Name == "toTable") && len(l.call.Args) > 1
}

// replaceBySelect drops the list, and selects from the table that Flink then derives.
func (l *fieldList) replaceBySelect(codes []fix.Code) diag.Intent {
	if !l.selectCanFollow() {
		return nil
	}
	return fix.Replace(source.Range{Start: l.call.Args[0].End, End: l.call.Range.End}, l.styled(fix.Format(").%s", fix.Step("select", codes...))))
}

// selectInstead moves the list, as it stands, into a select.
func (l *fieldList) selectInstead() diag.Intent {
	if !l.selectCanFollow() || slices.ContainsFunc(l.entries, func(e *entry) bool { return e.attribute != types.Regular }) {
		return nil
	}
	return fix.Rename(source.Range{Start: l.call.Args[0].End, End: l.call.Args[1].Start}, ").select(")
}

// computeAfterwards takes some entries out of the list, and computes them in a select that keeps the order of the columns.
// With allFields, the list gains the fields that it lacks, since the computations may read them.
func (l *fieldList) computeAfterwards(computed map[*entry]fix.Code, allFields bool) diag.Intent {
	var kept, selected []fix.Code
	unread := l.names()
	for _, e := range l.entries {
		code, moves := computed[e]
		if !moves {
			kept, code = append(kept, written(e.node)), fix.Column(e.name())
			unread = slices.DeleteFunc(unread, func(name string) bool { return name == e.name() })
		}
		selected = append(selected, code)
	}
	for _, name := range unread {
		if allFields {
			kept = append(kept, fix.Column(name))
		}
	}
	shortened := l.rewrite(kept)
	if !l.selectCanFollow() || shortened == nil {
		return nil
	}
	return fix.All{shortened, fix.AddStep(l.call.Range, l.styled(fix.Step("select", selected...)))}
}
