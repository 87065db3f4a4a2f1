package export

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/grammar/java"
	"tableplay/grammar/jvm"
	"tableplay/grammar/scala"
	"tableplay/grammar/source"
)

// editor gathers the changes to the program's text.
type editor struct {
	*project
	text  string
	file  *jvm.File
	nodes []jvm.Node // parents first
	// statements are those that stand in a block or a class, parents first.
	statements []jvm.Stmt
	// expressionAt holds those that are expressions, by where they start.
	expressionAt map[int]*jvm.ExprStmt

	edits []source.Edit
	// goneUntil holds, for each offset in replaced text, where that text ends.
	goneUntil []int
	imports   []string
}

func parse(text string, language api.Language) *jvm.File {
	if language == api.Scala {
		return scala.Parse(text, 0)
	}
	return java.Parse(text, 0)
}

func terminator(language api.Language) string {
	if language == api.Scala {
		return ""
	}
	return ";"
}

func newEditor(p *project) *editor {
	e := &editor{project: p, text: p.Request.Program, file: parse(p.Request.Program, p.Language)}
	jvm.Walk(e.file, func(n jvm.Node) bool {
		e.nodes = append(e.nodes, n)
		switch n := n.(type) {
		case *jvm.File:
			e.statements = append(e.statements, n.Body...)
		case *jvm.Block:
			e.statements = append(e.statements, n.Stmts...)
		case *jvm.Class:
			e.statements = append(e.statements, n.Members...)
		}
		return true
	})
	e.expressionAt, e.goneUntil = map[int]*jvm.ExprStmt{}, slices.Repeat([]int{-1}, len(e.text)+1)
	for _, s := range e.statements {
		if stmt, ok := s.(*jvm.ExprStmt); ok {
			e.expressionAt[stmt.Range.Start] = stmt
		}
	}
	return e
}

func (e *editor) isSnippet() bool {
	return slices.ContainsFunc(e.file.Body, func(s jvm.Stmt) bool {
		_, isClass := s.(*jvm.Class)
		return !isClass
	})
}

// class notes an import, and returns the class's simple name.
func (e *editor) class(name string) string {
	e.imports = append(e.imports, name)
	return jvm.SimpleName(name)
}

func (e *editor) sampleData() string { return e.class("sample.SampleData") }

func covers(outer, inner source.Range) bool {
	return outer.Start <= inner.Start && inner.End <= outer.End
}

// isGone reports whether code lies within text that is replaced.
func (e *editor) isGone(code source.Range) bool {
	return code.Start >= 0 && code.End <= e.goneUntil[code.Start]
}

// replace changes code, unless it is gone already. It overrides the edits within it.
func (e *editor) replace(code source.Range, text string) {
	if e.isGone(code) {
		return
	}
	e.edits = slices.DeleteFunc(e.edits, func(edit source.Edit) bool {
		return covers(code, edit.Range) && edit.Range.End > code.Start && edit.Range.Start < code.End
	})
	e.edits = append(e.edits, source.Replace(code, text))
	for at := code.Start; at < code.End; at++ {
		e.goneUntil[at] = max(e.goneUntil[at], code.End)
	}
}

func (e *editor) wrap(code source.Range, before, after string) {
	if !e.isGone(code) {
		e.edits = append(e.edits, source.Insert(code.Start, before), source.Insert(code.End, after))
	}
}

// remove deletes code, with its lines if at most a comment shares them.
func (e *editor) remove(code source.Range) {
	lineStart := strings.LastIndexByte(e.text[:code.Start], '\n') + 1
	rest, _, ended := strings.Cut(e.text[code.End:], "\n")
	if after := strings.Trim(rest, "; \t\r"); strings.TrimSpace(e.text[lineStart:code.Start]) == "" && ended && (after == "" || strings.HasPrefix(after, "//")) {
		code = source.Range{Start: lineStart, End: code.End + len(rest) + 1}
	}
	e.replace(code, "")
}

// statementAt returns the innermost statement of a block that holds a place, or nil.
func (e *editor) statementAt(place source.Range) jvm.Stmt {
	var found jvm.Stmt
	for _, s := range e.statements {
		if covers(s.Span(), place) && (found == nil || covers(found.Span(), s.Span())) {
			found = s
		}
	}
	return found
}

// addAfter puts a statement on a line after another.
func (e *editor) addAfter(s jvm.Stmt, code string) {
	line := e.text[strings.LastIndexByte(e.text[:s.Span().Start], '\n')+1:]
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	e.edits = append(e.edits, source.Insert(s.Span().End, "\n"+indent+code+terminator(e.Language)))
}

func (e *editor) calls(names ...string) []*jvm.Call {
	var found []*jvm.Call
	for _, n := range e.nodes {
		if call, ok := n.(*jvm.Call); ok && call.X != nil && slices.Contains(names, call.Name.Name) {
			found = append(found, call)
		}
	}
	return found
}

func (e *editor) apply() string {
	var lines string
	for _, name := range slices.Compact(slices.Sorted(slices.Values(e.imports))) {
		if !slices.ContainsFunc(e.file.Imports, func(i *jvm.Import) bool { return i.Path == name && !e.isGone(i.Range) }) {
			lines += "import " + name + terminator(e.Language) + "\n"
		}
	}
	first := len(e.text)
	if len(e.file.Body) > 0 {
		first = e.file.Body[0].Span().Start
	}
	if len(e.file.Imports) > 0 {
		first = min(first, e.file.Imports[0].Range.Start)
	}
	e.edits = slices.Insert(e.edits, 0, source.Insert(strings.LastIndexByte(e.text[:first], '\n')+1, lines))
	slices.SortStableFunc(e.edits, func(a, b source.Edit) int { return cmp.Or(a.Range.Start-b.Range.Start, a.Range.End-b.Range.End) })
	end := 0
	text, _ := source.Apply(e.text, slices.DeleteFunc(e.edits, func(edit source.Edit) bool {
		inside := edit.Range.Start < end
		end = max(end, edit.Range.End)
		return inside
	}))
	return text
}
