package scala

import (
	"tableplay/grammar/internal/syntax"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

func (r reader) operand(o *operand) jvm.Expr {
	span := r.span(o.extent)
	if !r.Descend(len(o.Suffixes), span.Range) {
		return &jvm.Literal{At: span}
	}
	defer r.Ascend(len(o.Suffixes))
	var x jvm.Expr
	prefix := o.Prefix.Value
	switch {
	case o.New != nil:
		x = r.creation(o)
	case prefix == "-" && isNumber(r.run.At(o.Token)):
		number := *r.run.At(o.Token)
		number.Range.Start = span.Range.Start
		x, prefix = r.literal(&number, true), ""
	default:
		x = r.primary(r.run.At(o.Token))
	}
	for _, s := range o.Suffixes {
		if syntax.Has(s.Member) {
			name := r.ident(s.Member)
			x = &jvm.Select{At: at(x.Span().To(name.Range)), X: x, Name: name}
		} else if t := r.run.At(s.Token); t.Kind == syntax.Brackets {
			x = r.typeApplication(x, t)
		} else if t.IsPair() {
			x = r.application(x, t)
		}
	}
	if prefix != "" {
		return &jvm.Unary{At: span, Op: prefix, X: x}
	}
	return x
}

func isNumber(t *syntax.Token) bool {
	return t.Kind == syntax.Literal && (t.Text[0] == '.' || t.Text[0] >= '0' && t.Text[0] <= '9')
}

func (r reader) primary(t *syntax.Token) jvm.Expr {
	switch t.Kind {
	case syntax.Literal:
		return r.literal(t, false)
	case syntax.Keyword:
		return r.placeholder(t)
	case syntax.Braces:
		return r.braced(t)
	case syntax.Parens:
		elements := r.list(t.Inside())
		if len(elements) == 1 {
			return &jvm.Paren{At: at(t.Range), X: elements[0]}
		}
		return &jvm.Tuple{At: at(t.Range), Elements: elements}
	default:
		return &jvm.Name{At: at(t.Range), Name: identOf(t).Name}
	}
}

func (r reader) typeApplication(x jvm.Expr, brackets *syntax.Token) jvm.Expr {
	span, args := at(x.Span().To(brackets.Range)), r.types(brackets)
	switch x := x.(type) {
	case *jvm.Name:
		if x.Name == "classOf" && len(args) == 1 {
			return &jvm.ClassLiteral{At: span, Type: args[0]}
		}
		return &jvm.Call{At: span, Name: jvm.Ident{At: x.At, Name: x.Name}, TypeArgs: args}
	case *jvm.Select:
		x.At, x.TypeArgs = span, args
	}
	return x
}

func (r reader) application(x jvm.Expr, pair *syntax.Token) jvm.Expr {
	span, args := at(x.Span().To(pair.Range)), r.arguments(pair)
	switch x := x.(type) {
	case *jvm.Name:
		if x.Name != "_" {
			return &jvm.Call{At: span, Name: jvm.Ident{At: x.At, Name: x.Name}, Args: args, Parens: pair.Range}
		}
	case *jvm.Select:
		return &jvm.Call{At: span, X: x.X, Name: x.Name, TypeArgs: x.TypeArgs, Args: args, Parens: pair.Range}
	case *jvm.Call:
		if x.Parens.IsZero() {
			x.At, x.Args, x.Parens = span, args, pair.Range
			return x
		}
	}
	return &jvm.Apply{At: span, X: x, Args: args, Parens: pair.Range}
}

func (r reader) creation(o *operand) jvm.Expr {
	t, start := o.New, o.Pos.Offset
	if syntax.Has(o.Prefix) {
		start++
	}
	keyword := &r.run.Tokens[start]
	node := &jvm.New{At: at(keyword.Range.To(r.span(t.extent).Range))}
	switch {
	case len(t.Parents) > 0:
		first := t.Parents[0]
		node.Type, node.Args = r.simpleType(&first.Type), r.parentArguments(first)
		if len(first.Lists) > 0 {
			node.Parens = r.run.At(first.Lists[0].Token).Range
		}
	case syntax.Has(t.Body):
		node.Type = &jvm.Type{At: at(keyword.Range), Name: "Object"}
	default:
		r.Fail(&source.SyntaxError{Range: keyword.Range, Expected: "a name"})
	}
	if syntax.Has(t.Body) || len(t.Parents) > 1 {
		node.Body = r.classBody(&jvm.Class{At: node.At, Kind: jvm.PlainClass, Extends: node.Type}, t)
	}
	return node
}
