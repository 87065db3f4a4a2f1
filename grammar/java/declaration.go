package java

import (
	"tableplay/grammar/internal/syntax"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

func (r reader) declaration(d *declaration, span jvm.At) []jvm.Stmt {
	modifiers := r.modifiers(d.Modifiers)
	switch {
	case d.Class != nil:
		return []jvm.Stmt{r.class(d.Class, modifiers, span)}
	case d.Member != nil && d.Member.Method == nil:
		return r.variables(d.Member, modifiers, span)
	case syntax.Has(d.Block) && modifiers.Has("static"):
		return []jvm.Stmt{&jvm.Initializer{At: span, Static: true, Body: r.block(r.run.At(d.Block))}}
	case syntax.Has(d.Block):
		return []jvm.Stmt{r.block(r.run.At(d.Block))}
	}
	node := &jvm.Method{At: span, Modifiers: modifiers, TypeParams: r.typeParams(d.TypeParams)}
	var name, params, body ref
	if c := d.Constructor; c != nil {
		name, params, body = c.Name, c.Parameters, c.Body
		node.Constructor, node.Compact = true, !syntax.Has(params)
	} else {
		m := d.Member.Method
		name, params, body = m.Name, m.Parameters, m.Body
		node.Result = r.typeName(d.Member.Type)
	}
	node.Name = r.ident(name)
	if syntax.Has(params) {
		node.Params = r.parameters(r.run.At(params).Inside(), true)
	}
	if syntax.Has(body) {
		node.Body = r.block(r.run.At(body))
	}
	return []jvm.Stmt{node}
}

func (r reader) variables(m *member, modifiers jvm.Modifiers, span jvm.At) []jvm.Stmt {
	declared := inferredIfVar(r.typeName(m.Type))
	list := make([]jvm.Stmt, len(m.Variables))
	for i, v := range m.Variables {
		node := &jvm.Var{At: span, Modifiers: modifiers, Type: r.withDims(declared, len(v.Dims)), Name: r.ident(v.Name)}
		if v.Value != nil {
			node.Value = r.expression(v.Value)
		}
		list[i] = node
	}
	return list
}

func (r reader) modifiers(list []*modifier) jvm.Modifiers {
	var modifiers jvm.Modifiers
	for _, m := range list {
		if m.Annotation == nil {
			modifiers.Keywords = append(modifiers.Keywords, r.ident(m.Keyword))
		} else {
			modifiers.Annotations = append(modifiers.Annotations, r.annotation(m))
		}
	}
	return modifiers
}

func (r reader) annotation(m *modifier) *jvm.Annotation {
	node := &jvm.Annotation{At: r.span(m.extent), Name: r.run.Of(m.Annotation.extent).Text()}
	node.Args, _ = r.arguments(m.Args)
	for i, arg := range node.Args {
		if assign, ok := arg.(*jvm.Assign); ok {
			key, _ := jvm.Dotted(assign.Target)
			node.Args[i] = &jvm.NamedArg{At: assign.At, Name: jvm.Ident{At: at(assign.Target.Span()), Name: key}, Value: assign.Value}
		}
	}
	return node
}

func (r reader) class(c *class, modifiers jvm.Modifiers, span jvm.At) *jvm.Class {
	node := &jvm.Class{
		At: span, Modifiers: modifiers, Kind: jvm.ClassKind(c.Kind), Name: r.ident(c.Name), TypeParams: r.typeParams(c.TypeParams),
	}
	if syntax.Has(c.Components) {
		node.Params = r.parameters(r.run.At(c.Components).Inside(), true)
	}
	node.Implements = append(syntax.Each(c.Extends, r.typeName), syntax.Each(c.Implements, r.typeName)...)
	if node.Kind != jvm.Interface && len(c.Extends) > 0 {
		node.Extends, node.Implements = node.Implements[0], node.Implements[1:]
	}
	return r.classBody(node, r.run.At(c.Body))
}

func (r reader) classBody(node *jvm.Class, braces *syntax.Token) *jvm.Class {
	node.Braces = braces.Range
	if !r.Descend(1, braces.Range) {
		return node
	}
	defer r.Ascend(1)
	members := braces.Inner
	if node.Kind == jvm.Enum {
		constants := braces.Inside().Split(";")[0]
		node.Constants, members = r.enumConstants(constants), members[len(constants.Tokens):]
	}
	node.Members = r.statements(members)
	for i, m := range node.Members {
		if block, ok := m.(*jvm.Block); ok {
			node.Members[i] = &jvm.Initializer{At: block.At, Body: block}
		}
	}
	return node
}

func (r reader) enumConstants(run syntax.Run) []*jvm.EnumConstant {
	parsed, r := parseOptional(r, &enumConstantsRule, run)
	if parsed == nil {
		return nil
	}
	list := make([]*jvm.EnumConstant, len(parsed.Constants))
	for i, c := range parsed.Constants {
		list[i] = &jvm.EnumConstant{At: r.span(c.extent), Name: r.ident(c.Name)}
		list[i].Args, _ = r.arguments(c.Args)
		if syntax.Has(c.Body) {
			list[i].Body = r.classBody(&jvm.Class{At: list[i].At, Kind: jvm.PlainClass}, r.run.At(c.Body))
		}
	}
	return list
}

// parameters reads a parameter list. Only a lambda's may go without types.
func (r reader) parameters(run syntax.Run, needTypes bool) []*jvm.Param {
	parsed, r := parseOptional(r, &parametersRule, run)
	if parsed == nil {
		return nil
	}
	list := make([]*jvm.Param, len(parsed.Parameters))
	for i, p := range parsed.Parameters {
		node := &jvm.Param{At: r.span(p.extent), Modifiers: r.modifiers(p.Modifiers), Variadic: p.Variadic}
		written := r.typeName(p.Type)
		switch {
		case syntax.Has(p.Name) && p.Variadic:
			node.Name, node.Type = r.ident(p.Name), r.withDims(written, 1)
		case syntax.Has(p.Name):
			node.Name, node.Type = r.ident(p.Name), r.withDims(inferredIfVar(written), len(p.Dims))
		case needTypes:
			r.Fail(&source.SyntaxError{Range: node.Range, Found: written.String(), Expected: "a type and a name"})
		default:
			node.Name = jvm.Ident{At: written.At, Name: written.Name}
		}
		list[i] = node
	}
	return list
}

func (r reader) typeParams(list []*typeParam) []jvm.Ident {
	return syntax.Each(list, func(p *typeParam) jvm.Ident { return r.ident(p.Name) })
}

func (r reader) typeArgs(args *typeArgs) []*jvm.Type {
	if args == nil {
		return nil
	}
	return syntax.Each(args.Types, r.typeName)
}

func (r reader) typeName(t *typeName) *jvm.Type {
	node := &jvm.Type{At: r.span(t.extent), Name: "?"}
	if t.Wildcard {
		if t.Bound != nil {
			node.Args = []*jvm.Type{r.typeName(t.Bound)}
		}
		return node
	}
	node.Name, node.Args = r.run.Of(t.Name.extent).Text(), r.typeArgs(t.Args)
	node.Diamond = t.Args != nil && len(node.Args) == 0
	if t.Inner != nil {
		inner := r.typeName(t.Inner)
		inner.At, inner.Name = node.At, node.Name+"."+inner.Name
		return inner
	}
	return r.withDims(node, len(t.Dims))
}

func inferredIfVar(t *jvm.Type) *jvm.Type {
	if t.Name == "var" {
		return nil
	}
	return t
}

// withDims returns an array of t. Each dimension counts as a level, since later stages nest one type for each.
func (r reader) withDims(t *jvm.Type, dims int) *jvm.Type {
	if t == nil || dims == 0 || !r.Descend(dims, t.Range) {
		return t
	}
	r.Ascend(dims)
	array := *t
	array.Dims += dims
	return &array
}
