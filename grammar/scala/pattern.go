package scala

import (
	"unicode"
	"unicode/utf8"

	"tableplay/grammar/internal/syntax"
	"tableplay/grammar/jvm"
)

// cases reads the arms between braces.
func (r reader) cases(braces *syntax.Token) []*jvm.Case {
	var list []*jvm.Case
	for tokens := braces.Inner; len(tokens) > 0 && r.Err == nil; {
		length := 1
		for length < len(tokens) && !isCase(&tokens[length]) {
			length++
		}
		list = append(list, r.arm(syntax.Run{Tokens: tokens[:length]}))
		tokens = tokens[length:]
	}
	return list
}

func isCase(t *syntax.Token) bool { return t.Word == "case" && t.Kind == syntax.Keyword }

func (r reader) arm(run syntax.Run) *jvm.Case {
	arm := &jvm.Case{At: at(run.Range())}
	arrow := run.Index("=>")
	if !isCase(&run.Tokens[0]) || arrow < 2 {
		r.Fail(run.Tokens[0].Unexpected(`"case", a pattern and "=>"`))
		return arm
	}
	head := syntax.Run{Tokens: run.Tokens[1:arrow]}
	if guard := head.Index("if"); guard > 0 {
		arm.Guard = r.single(syntax.Run{Tokens: head.Tokens[guard+1:]})
		head.Tokens = head.Tokens[:guard]
	}
	arm.Patterns = r.patterns(head)
	if len(arm.Patterns) == 1 {
		if or, ok := arm.Patterns[0].(*jvm.OrPattern); ok {
			arm.Patterns = or.Options
		}
	}
	arm.Body = r.statements(run.Tokens[arrow+1:])
	return arm
}

func (r reader) patterns(run syntax.Run) []jvm.Pattern {
	parsed, r := parseOptional(r, &patternsRule, run)
	if parsed == nil {
		return nil
	}
	return syntax.Each(parsed.Patterns, r.pattern)
}

// pattern groups infix extractors to the right, as :: and +: do.
func (r reader) pattern(p *pattern) jvm.Pattern {
	if !r.Descend(1+len(p.Rest), r.run.Range()) {
		return &jvm.WildcardPattern{At: r.span(p.First.extent)}
	}
	defer r.Ascend(1 + len(p.Rest))
	options := []jvm.Pattern{r.simplePattern(p.First)}
	last := &options[0]
	for _, next := range p.Rest {
		operator, right := r.run.At(next.Operator).Text, r.simplePattern(next.Operand)
		if operator == "|" {
			options = append(options, right)
			last = &options[len(options)-1]
			continue
		}
		extract := &jvm.ExtractPattern{At: at((*last).Span().To(right.Span())), Name: operator, Args: []jvm.Pattern{*last, right}}
		*last, last = extract, &extract.Args[1]
	}
	if len(options) == 1 {
		return options[0]
	}
	return &jvm.OrPattern{At: at(options[0].Span().To(options[len(options)-1].Span())), Options: options}
}

func isPlainName(p *simplePattern) bool {
	return p.Name != nil && p.Name.EndPos.Offset == p.Name.Pos.Offset+1 && !syntax.Has(p.Args)
}

func (r reader) simplePattern(p *simplePattern) jvm.Pattern {
	span := r.span(p.extent)
	inner := r.barePattern(p, span)
	if p.Type != nil {
		typed := &jvm.BindPattern{At: span, Type: r.typeExpr(p.Type)}
		if isPlainName(p) {
			typed.Name = identOf(&r.run.Tokens[p.Name.Pos.Offset])
		} else if !p.Any {
			typed.Inner = inner
		}
		inner = typed
	}
	if syntax.Has(p.Binder) {
		return &jvm.BindPattern{At: span, Name: r.ident(p.Binder), Inner: inner}
	}
	return inner
}

func (r reader) barePattern(p *simplePattern, span jvm.At) jvm.Pattern {
	switch {
	case p.Any:
		return &jvm.WildcardPattern{At: span, Rest: p.Rest}
	case syntax.Has(p.Literal):
		return &jvm.ValuePattern{At: span, X: r.literal(r.run.At(p.Literal), p.Minus)}
	case syntax.Has(p.Group):
		args := r.patterns(r.run.At(p.Group).Inside())
		if len(args) == 1 {
			return args[0]
		}
		return &jvm.ExtractPattern{At: span, Args: args}
	}
	name := r.run.Of(p.Name.extent)
	if syntax.Has(p.Args) {
		return &jvm.ExtractPattern{At: span, Name: dotted(name), Args: r.patterns(r.run.At(p.Args).Inside())}
	}
	if first, _ := utf8.DecodeRuneInString(name.Tokens[0].Text); isPlainName(p) && (unicode.IsLower(first) || first == '_') {
		return &jvm.BindPattern{At: span, Name: identOf(&name.Tokens[0])}
	}
	return &jvm.ValuePattern{At: span, X: r.single(name)}
}
