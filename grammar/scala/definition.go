package scala

import (
	"slices"

	"tableplay/grammar/internal/syntax"
	"tableplay/grammar/jvm"
)

func (r reader) definition(run syntax.Run) []jvm.Stmt {
	d, r := parse(r, &definitionRule, run)
	if d == nil {
		return nil
	}
	span, modifiers := at(run.Range()), r.modifiers(d.Modifiers)
	switch {
	case d.Value != nil:
		return r.values(d.Value, modifiers, span)
	case d.Method != nil:
		return []jvm.Stmt{r.method(d.Method, modifiers, span)}
	case d.Class != nil:
		return []jvm.Stmt{r.class(d.Class, modifiers, span)}
	case d.Alias.Type != nil && !syntax.Has(d.Alias.TypeParams):
		// The tree has no aliases: later uses get the type itself.
		if r.aliases == nil {
			r.aliases = map[string]*jvm.Type{}
		}
		if aliased := r.typeExpr(d.Alias.Type); isSmall(aliased) {
			r.aliases[r.ident(d.Alias.Name).Name] = aliased
		}
	}
	return nil
}

// isSmall keeps aliases of aliases from doubling a type at every step.
func isSmall(t *jvm.Type) bool {
	const most = 64
	nodes := 0
	jvm.Walk(t, func(jvm.Node) bool {
		nodes++
		return nodes <= most
	})
	return nodes <= most
}

func (r reader) modifiers(list []*modifier) jvm.Modifiers {
	var modifiers jvm.Modifiers
	for _, m := range list {
		if m.Annotation == nil {
			modifiers.Keywords = append(modifiers.Keywords, r.ident(m.Keyword))
			continue
		}
		annotation := &jvm.Annotation{At: r.span(m.extent), Name: r.simpleType(&m.Annotation.Type).Name}
		annotation.Args = r.parentArguments(m.Annotation)
		modifiers.Annotations = append(modifiers.Annotations, annotation)
	}
	return modifiers
}

func (r reader) parentArguments(p *parent) []jvm.Expr {
	var args []jvm.Expr
	for _, list := range p.Lists {
		args = append(args, r.arguments(r.run.At(list.Token))...)
	}
	return args
}

func (r reader) values(v *value, modifiers jvm.Modifiers, span jvm.At) []jvm.Stmt {
	modifiers.Keywords = append(modifiers.Keywords, r.ident(v.Keyword))
	targets := v.Targets.Patterns
	list := make([]jvm.Stmt, len(targets))
	for i, target := range targets {
		node := &jvm.Var{At: span, Modifiers: modifiers}
		if first := target.First; len(target.Rest) == 0 && isPlainName(first) && !syntax.Has(first.Binder) {
			node.Name, node.Type = identOf(&r.run.Tokens[first.Pos.Offset]), r.typeExpr(targets[len(targets)-1].First.Type)
		} else {
			node.Pattern = r.pattern(target)
		}
		if v.Value != nil && r.run.Of(v.Value.extent).Text() != "_" {
			node.Value = r.expression(v.Value)
		}
		list[i] = node
	}
	return list
}

func (r reader) method(m *method, modifiers jvm.Modifiers, span jvm.At) jvm.Stmt {
	node := &jvm.Method{
		At: span, Modifiers: modifiers, Name: r.ident(m.Name), TypeParams: r.typeParams(m.TypeParams), Result: r.typeExpr(m.Result),
	}
	node.Constructor = node.Name.Name == "this"
	node.Params, node.Lists = r.parameterLists(m.Lists)
	switch {
	case m.Value != nil:
		node.Body = asBlock(r.expression(m.Value))
	case syntax.Has(m.Procedure):
		node.Body = r.block(r.run.At(m.Procedure))
		if !node.Constructor {
			node.Result = &jvm.Type{At: node.Name.At, Name: "Unit"}
		}
	}
	return node
}

func asBlock(x jvm.Expr) *jvm.Block {
	if block, ok := x.(*jvm.Block); ok {
		return block
	}
	return &jvm.Block{At: at(x.Span()), Stmts: []jvm.Stmt{jvm.AsStmt(x)}}
}

func (r reader) parameterLists(lists []*parens) (params []*jvm.Param, lengths []int) {
	for _, list := range lists {
		own := r.parameters(r.run.At(list.Token).Inside())
		params, lengths = append(params, own...), append(lengths, len(own))
	}
	return params, lengths
}

func (r reader) parameters(run syntax.Run) []*jvm.Param {
	parsed, r := parseOptional(r, &parametersRule, run)
	if parsed == nil {
		return nil
	}
	list := make([]*jvm.Param, len(parsed.Parameters))
	for i, p := range parsed.Parameters {
		node := &jvm.Param{
			At: r.span(p.extent), Modifiers: r.modifiers(p.Modifiers), Name: r.ident(p.Name), Type: r.typeExpr(p.Type), Variadic: p.Variadic,
		}
		if i > 0 && run.Tokens[0].Word == "implicit" {
			node.Keywords = append(node.Keywords, identOf(&run.Tokens[0]))
		}
		if syntax.Has(p.Keyword) {
			node.Keywords = append(node.Keywords, r.ident(p.Keyword))
		}
		if p.Default != nil {
			node.Default = r.expression(p.Default)
		}
		list[i] = node
	}
	return list
}

// typeParams takes the names, and passes over variance and bounds.
func (r reader) typeParams(brackets ref) []jvm.Ident {
	if !syntax.Has(brackets) {
		return nil
	}
	var names []jvm.Ident
	for _, param := range r.run.At(brackets).Inside().Split(",") {
		if i := slices.IndexFunc(param.Tokens, func(t syntax.Token) bool { return t.Kind == syntax.Ident }); i >= 0 {
			names = append(names, identOf(&param.Tokens[i]))
		}
	}
	return names
}

func (r reader) class(c *class, modifiers jvm.Modifiers, span jvm.At) jvm.Stmt {
	node := &jvm.Class{At: span, Modifiers: modifiers, Kind: jvm.ClassKind(c.Kind), Name: r.ident(c.Name), TypeParams: r.typeParams(c.TypeParams)}
	if c.Kind == "trait" {
		node.Kind = jvm.Interface
	}
	node.Params, _ = r.parameterLists(c.Lists)
	if parents := c.Template.Parents; len(parents) > 0 {
		node.Extends, node.SuperArgs = r.simpleType(&parents[0].Type), r.parentArguments(parents[0])
	}
	return r.classBody(node, &c.Template)
}

func (r reader) classBody(node *jvm.Class, t *template) *jvm.Class {
	for i := 1; i < len(t.Parents); i++ {
		node.Implements = append(node.Implements, r.simpleType(&t.Parents[i].Type))
	}
	if !syntax.Has(t.Body) {
		return node
	}
	members := r.run.At(t.Body).Inner
	if len(members) > 0 {
		if arrow := lambdaArrow(members[:statementLength(members)]); arrow > 0 {
			members = members[arrow+1:] // the self type
		}
	}
	node.Braces, node.Members = r.run.At(t.Body).Range, r.statements(members)
	return node
}
