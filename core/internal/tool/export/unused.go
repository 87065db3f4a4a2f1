package export

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// dropUnused removes the declarations and imports that only removed code used. They may name connectors and
// classes that the project does not have.
func (e *editor) dropUnused() {
	mentions := e.mentions()
	for dropped := true; dropped; {
		dropped = false
		// Going backwards takes a chain of variables, each made from the one before, in one pass.
		for _, s := range slices.Backward(e.statements) {
			name := declaredName(s)
			if len(mentions[name]) > 0 && !e.isGone(s.Span()) && name != e.Table.Name && !e.isUsed(name, mentions[name], s.Span()) {
				e.remove(s.Span())
				e.dropSettersOf(name, mentions[name])
				dropped = true
			}
		}
	}
	e.dropImports(mentions)
}

func (e *editor) dropImports(mentions map[string][]source.Range) {
	// One Scala import may name several classes.
	kept, dropped := map[source.Range][]string{}, map[source.Range]bool{}
	for _, imported := range e.file.Imports {
		name := cmp.Or(imported.Alias, jvm.SimpleName(imported.Path))
		switch isConnector := strings.Contains(imported.Path, ".connector") || strings.Contains(imported.Path, "kafka"); {
		case imported.Wildcard && !isConnector:
			kept[imported.Range] = append(kept[imported.Range], "import "+imported.Path+"._")
		case name != "createTypeInformation" && !slices.ContainsFunc(mentions[name], func(at source.Range) bool { return !e.isGone(at) }):
			dropped[imported.Range] = true
		case imported.Alias != "":
			owner, class := imported.Path[:strings.LastIndexByte(imported.Path, '.')+1], jvm.SimpleName(imported.Path)
			kept[imported.Range] = append(kept[imported.Range], "import "+owner+"{"+class+" => "+name+"}")
		default:
			kept[imported.Range] = append(kept[imported.Range], "import "+imported.Path)
		}
	}
	for _, imported := range e.file.Imports {
		if at := imported.Range; dropped[at] && kept[at] == nil {
			e.remove(at)
		} else if dropped[at] {
			e.replace(at, strings.Join(kept[at], "\n"))
		}
	}
}

// mentions lists where each name is used.
func (e *editor) mentions() map[string][]source.Range {
	found := map[string][]source.Range{}
	note := func(dotted string, at source.Range) {
		for name := range strings.FieldsFuncSeq(dotted, func(r rune) bool { return r == '.' }) {
			found[name] = append(found[name], at)
		}
	}
	for _, node := range e.nodes {
		switch n := node.(type) {
		case *jvm.Name:
			note(n.Name, n.Range)
		case *jvm.Select:
			note(n.Name.Name, n.Name.Range)
		case *jvm.Call:
			note(n.Name.Name, n.Name.Range)
		case *jvm.MethodRef:
			note(n.Name.Name, n.Name.Range)
		case *jvm.Type:
			note(n.Name, n.Range)
		case *jvm.Annotation:
			note(n.Name, n.Range)
		case *jvm.ExtractPattern:
			note(n.Name, n.Range)
		}
	}
	// What the edits write is in use too. No edit covers the place before the text.
	for _, edit := range e.edits {
		for word := range strings.FieldsFuncSeq(edit.Text, func(r rune) bool { return safeName(string(r), "$") == "_" && r != '_' }) {
			note(word, source.Range{Start: -1, End: -1})
		}
	}
	return found
}

func declaredName(s jvm.Stmt) string {
	switch s := s.(type) {
	case *jvm.Var:
		if !s.Has("public") && !s.Has("implicit") && s.Value != nil {
			return s.Name.Name
		}
	case *jvm.Class:
		if !hasMain(s) {
			return s.Name.Name
		}
	case *jvm.Method:
		if s.Has("static") || s.Has("private") {
			return s.Name.Name
		}
	}
	return ""
}

// isUsed reports whether a name that removed code used is still needed. Calling its setters does not count.
func (e *editor) isUsed(name string, mentions []source.Range, declaration source.Range) bool {
	lost := false
	for _, at := range mentions {
		switch {
		case e.isGone(at):
			lost = true
		case !covers(declaration, at) && e.setterAt(name, at) == nil:
			return true
		}
	}
	return !lost
}

func (e *editor) dropSettersOf(name string, mentions []source.Range) {
	for _, at := range mentions {
		if setter := e.setterAt(name, at); setter != nil {
			e.remove(setter.Span())
		}
	}
}

// setterAt returns the statement name.setX(..) or name.put(..) that starts at a place, or nil.
func (e *editor) setterAt(name string, at source.Range) jvm.Stmt {
	if stmt := e.expressionAt[at.Start]; stmt != nil {
		if method := strings.TrimPrefix(stmt.Range.In(e.text), name+"."); strings.HasPrefix(method, "set") || strings.HasPrefix(method, "put") {
			return stmt
		}
	}
	return nil
}
