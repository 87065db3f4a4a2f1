package java

import (
	"slices"
	"strings"

	"tableplay/grammar/internal/scan"
	"tableplay/grammar/internal/syntax"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// list reads expressions separated by commas.
func (r reader) list(run syntax.Run) []jvm.Expr {
	if len(run.Tokens) == 1 && run.Tokens[0].Kind == syntax.Literal {
		return []jvm.Expr{r.literal(&run.Tokens[0], false)}
	}
	parsed, r := parseOptional(r, &expressionsRule, run)
	if parsed == nil {
		return nil
	}
	return syntax.Each(parsed.Items, r.expression)
}

// single reads exactly one expression.
func (r reader) single(run syntax.Run) jvm.Expr {
	list := r.list(run)
	switch {
	case len(list) == 1:
		return list[0]
	case len(list) > 1:
		r.Fail(&source.SyntaxError{Range: run.Range(), Found: "a list", Expected: "one expression"})
	case r.Err == nil:
		_, err := expressionsRule.Parse(run)
		r.Fail(err)
	}
	return &jvm.Literal{At: at(run.Range())}
}

// arguments reads an optional argument list.
func (r reader) arguments(parens ref) ([]jvm.Expr, source.Range) {
	if !syntax.Has(parens) {
		return nil, source.Range{}
	}
	t := r.run.At(parens)
	return r.list(t.Inside()), t.Range
}

func (r reader) lowerOperand(o *operand) jvm.Expr {
	span, levels := r.span(o.extent), len(o.Prefixes)+len(o.Suffixes)
	if !r.Descend(levels, span.Range) {
		return &jvm.Literal{At: span}
	}
	defer r.Ascend(levels)
	if x := r.smallestInteger(o); x != nil {
		return r.prefixed(o.Prefixes[:len(o.Prefixes)-1], x)
	}
	x := r.primary(o)
	for i := 0; i < len(o.Suffixes); i++ {
		dims := 0
		for i+1 < len(o.Suffixes) && r.isEmptyBrackets(o.Suffixes[i]) {
			dims, i = dims+1, i+1
		}
		x = r.suffix(x, dims, o.Suffixes[i])
	}
	return r.prefixed(o.Prefixes, x)
}

// smallestInteger lowers the two numbers that exist only with a minus.
func (r reader) smallestInteger(o *operand) jvm.Expr {
	if len(o.Prefixes) == 0 || !syntax.Has(o.Token) || len(o.Suffixes) > 0 {
		return nil
	}
	minus, digits := o.Prefixes[len(o.Prefixes)-1].Sign, *r.run.At(o.Token)
	text := strings.ToUpper(strings.ReplaceAll(digits.Text, "_", ""))
	if minus.Value != "-" || text != "2147483648" && text != "9223372036854775808L" {
		return nil
	}
	digits.Range.Start = r.run.At(minus).Range.Start
	return r.literal(&digits, true)
}

func (r reader) isEmptyBrackets(s *suffix) bool {
	return syntax.Has(s.Token) && r.run.At(s.Token).Kind == syntax.Brackets && len(r.run.At(s.Token).Inner) == 0
}

func (r reader) prefixed(prefixes []*prefix, x jvm.Expr) jvm.Expr {
	for _, p := range slices.Backward(prefixes) {
		if syntax.Has(p.Sign) {
			x = &jvm.Unary{At: at(r.run.At(p.Sign).Range.To(x.Span())), Op: p.Sign.Value, X: x}
		} else if cast, in := parse(r, &castRule, r.run.At(p.Cast).Inside()); cast != nil {
			x = &jvm.Cast{At: at(r.run.At(p.Cast).Range.To(x.Span())), Type: in.typeName(cast.Types[0]), X: x}
		}
	}
	return x
}

func (r reader) primary(o *operand) jvm.Expr {
	switch {
	case syntax.Has(o.Args):
		call := &jvm.Call{Name: r.ident(o.Name)}
		call.Args, call.Parens = r.arguments(o.Args)
		call.Range = call.Name.Range.To(call.Parens)
		return call
	case syntax.Has(o.Name):
		name := r.ident(o.Name)
		return &jvm.Name{At: name.At, Name: name.Name}
	case o.New != nil:
		return r.creation(o.New)
	case o.Switch != nil:
		keyword := r.run.Tokens[o.Switch.Subject.Pos.Offset-1].Range
		return r.switchForm(o.Switch, at(keyword.To(r.run.At(o.Switch.Cases).Range)))
	case o.Nested != nil && o.Nested.Annotation == nil:
		r.Fail(r.run.At(o.Nested.Keyword).Unexpected("an expression"))
		return &jvm.Literal{At: r.span(o.extent)}
	case o.Nested != nil:
		nested := r.annotation(o.Nested)
		return &jvm.Call{At: nested.At, Name: jvm.Ident{At: nested.At, Name: "@" + nested.Name}, Args: nested.Args}
	}
	switch t := r.run.At(o.Token); t.Kind {
	case syntax.Parens:
		return &jvm.Paren{At: at(t.Range), X: r.single(t.Inside())}
	case syntax.Braces:
		return &jvm.NewArray{At: at(t.Range), Elements: r.elements(t)}
	default:
		return r.literal(t, false)
	}
}

func (r reader) literal(t *syntax.Token, negative bool) jvm.Expr {
	if strings.HasPrefix(t.Text, `"""`) {
		text, err := textBlock(t)
		r.Fail(err)
		return &jvm.String{At: at(t.Range), Value: text}
	}
	x, err := scan.Literal(t, negative)
	r.Fail(err)
	return x
}

// elements reads an array's initialiser, which may end with a comma.
func (r reader) elements(braces *syntax.Token) []jvm.Expr {
	run := braces.Inside()
	if last := len(run.Tokens) - 1; last >= 0 && run.Tokens[last].Word == "," {
		run.Tokens = run.Tokens[:last]
	}
	return r.list(run)
}

func (r reader) creation(c *creation) jvm.Expr {
	span, created := r.span(c.extent), r.typeName(c.Type)
	if created.Dims > 0 {
		array := &jvm.NewArray{At: span, Type: created}
		for _, d := range c.Type.Dims {
			array.Lengths = append(array.Lengths, r.list(r.run.At(d.Brackets).Inside())...)
		}
		if syntax.Has(c.Body) {
			array.Elements = r.elements(r.run.At(c.Body))
		}
		return array
	}
	node := &jvm.New{At: span, Type: created}
	if node.Args, node.Parens = r.arguments(c.Args); node.Parens.IsZero() {
		r.Fail(&source.SyntaxError{
			Range: created.Range, Found: created.String(), Expected: `"(" after the class`,
			Repair: []source.Edit{source.Insert(created.Range.End, "()")},
		})
	}
	if syntax.Has(c.Body) {
		node.Body = r.classBody(&jvm.Class{At: span, Kind: jvm.PlainClass, Extends: created}, r.run.At(c.Body))
	}
	return node
}

// suffix applies s to x, which dims pairs of empty brackets follow if it names an array type.
func (r reader) suffix(x jvm.Expr, dims int, s *suffix) jvm.Expr {
	span := at(x.Span().To(r.span(s.extent).Range))
	switch m := s.Member; {
	case s.Reference != nil && (dims > 0 || s.Reference.OwnerArgs != nil):
		owner := r.asType(x, dims+len(s.Reference.Dims))
		owner.Args = r.typeArgs(s.Reference.OwnerArgs)
		return &jvm.MethodRef{At: span, Type: owner, Name: r.ident(s.Reference.Name)}
	case s.Reference != nil:
		return &jvm.MethodRef{At: span, X: x, Name: r.ident(s.Reference.Name)}
	case m != nil && m.Name.Value == "class":
		return &jvm.ClassLiteral{At: span, Type: r.asType(x, dims)}
	case dims > 0:
		r.Fail(r.run.Tokens[s.Pos.Offset-1].Unexpected("an index between the brackets"))
		return x
	case m != nil && syntax.Has(m.Args):
		call := &jvm.Call{At: span, X: x, Name: r.ident(m.Name), TypeArgs: r.typeArgs(m.TypeArgs)}
		call.Args, call.Parens = r.arguments(m.Args)
		return call
	case m != nil:
		return &jvm.Select{At: span, X: x, Name: r.ident(m.Name)}
	case s.New != nil:
		created := r.creation(s.New)
		if object, ok := created.(*jvm.New); ok {
			object.Qualified = true
		}
		return created
	case s.Token.Value == "":
		return &jvm.Index{At: span, X: x, Index: r.single(r.run.At(s.Token).Inside())}
	}
	return &jvm.Unary{At: span, Op: s.Token.Value, X: x, Postfix: true}
}

func (r reader) asType(x jvm.Expr, dims int) *jvm.Type {
	name, ok := jvm.Dotted(x)
	if !ok {
		r.Fail(&source.SyntaxError{Range: x.Span(), Found: "an expression", Expected: "a type"})
	}
	return &jvm.Type{At: at(x.Span()), Name: name, Dims: dims}
}
