package interp

import (
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// describe returns a class as reflection would see it. While classes that refer to each other are being linked,
// the description may not be whole yet.
func (in *Interpreter) describe(c *class) *typeinfo.Class {
	if c.info == nil {
		c.info = &typeinfo.Class{Name: c.name}
		in.byInfo[c.info] = c
		for _, p := range c.decl.TypeParams {
			c.info.TypeParams = append(c.info.TypeParams, p.Name)
		}
	}
	if in.depth++; in.depth < maxDepth {
		in.link(c)
	}
	in.depth--
	return c.info
}

func (in *Interpreter) fillDescription(c *class) {
	info, decl := in.describe(c), c.decl
	info.Scala, info.Inner = c.scala, c.isInner()
	info.Public, info.Abstract = c.isPublic(decl.Modifiers), decl.Has("abstract")
	info.Range, info.NameRange = in.afterAnnotations(decl, decl.Modifiers), in.written(decl.Name.Range)
	switch {
	case decl.Kind == jvm.Record:
		info.Form = typeinfo.RecordClass
	case decl.Kind == jvm.Enum:
		info.Form = typeinfo.EnumClass
	case decl.Kind == jvm.Interface:
		info.Form = typeinfo.InterfaceClass
	case c.isCase():
		info.Form = typeinfo.ScalaCaseClass
	}
	if decl.Extends != nil && len(c.supers) > 0 && typeinfo.SimpleName(c.supers[0].Name) != "Serializable" {
		info.Super = &c.supers[0]
	}
	info.Annotations = map[string]source.Range{}
	for _, annotation := range decl.Annotations {
		info.Annotations[jvm.SimpleName(annotation.Name)] = in.written(annotation.Range)
	}
	for _, f := range c.declared {
		info.Members = append(info.Members, in.describeField(c, f))
	}
	for _, m := range c.constructors {
		info.Constructors = append(info.Constructors, in.describeMethod(m))
	}
	for _, m := range c.ownMethods {
		if !m.hidden {
			info.Methods = append(info.Methods, in.describeMethod(m))
		}
	}
}

func (in *Interpreter) describeField(c *class, f *field) typeinfo.Member {
	return typeinfo.Member{
		Name: f.name, Type: fieldType(f), Static: f.static,
		Public:    f.modifiers.Has("public"),
		Final:     c.isFinal(f),
		Transient: f.modifiers.Has("transient") || f.modifiers.Annotation("transient") != nil,
		Range:     in.afterAnnotations(f.at, f.modifiers), NameRange: in.written(f.ident.Range),
	}
}

func (c *class) isFinal(f *field) bool {
	return f.modifiers.Has("final") || c.scala && !f.modifiers.Has("var") ||
		c.decl.Kind == jvm.Record || c.decl.Annotation("Value") != nil
}

// fieldType returns a field's type, which for Scala may have to be read off a literal.
func fieldType(f *field) typeinfo.Ref {
	if f.typ != nil {
		return *f.typ
	}
	switch init := f.init.(type) {
	case *jvm.String:
		return typeinfo.Ref{Name: host.StringClass}
	case *jvm.Literal:
		if primitive := host.Unbox(host.ClassOf(init.Value)); primitive != "" {
			return typeinfo.Ref{Name: primitive}
		}
	}
	return typeinfo.Ref{Name: host.ObjectClass}
}

func (in *Interpreter) describeMethod(m *method) typeinfo.Method {
	described := typeinfo.Method{Name: m.name, Public: m.public, Static: m.static, Result: typeinfo.Ref{Name: "void"}}
	if m.result != nil {
		described.Result = *m.result
	}
	if m.decl != nil {
		described.Range, described.NameRange = in.afterAnnotations(m.decl, m.decl.Modifiers), in.written(m.decl.Name.Range)
	}
	for _, p := range m.params {
		member := typeinfo.Member{Name: p.name, Type: p.typ}
		if p.decl != nil {
			member.Range, member.NameRange = in.written(p.decl.Range), in.written(p.decl.Name.Range)
		}
		described.Params = append(described.Params, member)
	}
	return described
}

// written returns a range, unless it lies in a class that was drafted and so is not in the job's text.
func (in *Interpreter) written(r source.Range) source.Range {
	if r.End > len(in.Job.Text) {
		return source.Range{}
	}
	return r
}

// afterAnnotations returns a declaration from its first modifier.
func (in *Interpreter) afterAnnotations(node jvm.Node, modifiers jvm.Modifiers) source.Range {
	at := in.written(node.Span())
	if at.IsZero() || len(modifiers.Annotations) == 0 {
		return at
	}
	if len(modifiers.Keywords) > 0 {
		at.Start = modifiers.Keywords[0].Range.Start
		return at
	}
	at.Start = modifiers.Annotations[len(modifiers.Annotations)-1].Range.End
	for at.Start < at.End && in.Job.Text[at.Start] <= ' ' {
		at.Start++
	}
	return at
}

// SyntaxAt implements [host.Program].
func (in *Interpreter) SyntaxAt(at source.Range) jvm.Node {
	found, known := in.syntax[at]
	if known || at.IsZero() {
		return found
	}
	visited := 0
	for _, file := range in.files {
		jvm.Walk(file, func(node jvm.Node) bool {
			visited++
			if found == nil && placeOf(node) == at {
				found = node
			}
			return found == nil && node.Span().Contains(at.Start)
		})
	}
	_ = in.Job.Budget.Search(visited) // the next step finds out if the budget is spent
	in.syntax[at] = found
	return found
}

// placeOf returns the range of an expression, or of the name of a declaration.
func placeOf(node jvm.Node) source.Range {
	switch x := node.(type) {
	case *jvm.Class:
		return x.Name.Range
	case *jvm.Method:
		return x.Name.Range
	case *jvm.Var:
		return x.Name.Range
	case *jvm.Param:
		return x.Name.Range
	case *jvm.File, jvm.Stmt:
		return source.Range{}
	}
	return node.Span()
}
