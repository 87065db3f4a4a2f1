package java

import (
	"tableplay/grammar/internal/syntax"
	"tableplay/grammar/jvm"
)

func (r reader) switchForm(s *switchForm, span jvm.At) *jvm.Switch {
	node := &jvm.Switch{At: span, Subject: r.single(r.run.At(s.Subject).Inside())}
	for tokens := r.run.At(s.Cases).Inner; len(tokens) > 0 && r.Err == nil; {
		length := 1
		for length < len(tokens) && !startsCase(tokens, length) {
			length++
		}
		node.Cases = append(node.Cases, r.switchCase(tokens[:length]))
		tokens = tokens[length:]
	}
	return node
}

func startsCase(tokens []syntax.Token, i int) bool {
	return tokens[i].Word == "case" || tokens[i].Word == "default" && (i == 0 || tokens[i-1].Word != ",")
}

func (r reader) switchCase(tokens []syntax.Token) *jvm.Case {
	run := syntax.Run{Tokens: tokens}
	arm := &jvm.Case{At: at(run.Range())}
	end := run.Index(":", "->")
	if !startsCase(tokens, 0) || end < 0 || tokens[0].Word == "case" && end == 1 {
		r.Fail(tokens[0].Problem)
		r.Fail(tokens[0].Unexpected(`a case or default label, with ":" or "->"`))
		return arm
	}
	labels := syntax.Run{Tokens: tokens[:end]}
	if tokens[0].Word == "case" {
		labels.Tokens = labels.Tokens[1:]
	}
	if guard := labels.Index("when"); guard > 0 && guard+1 < len(labels.Tokens) {
		arm.Guard = r.single(syntax.Run{Tokens: labels.Tokens[guard+1:]})
		labels.Tokens = labels.Tokens[:guard]
	}
	arm.Patterns = r.labels(labels)
	arm.FallsThrough = tokens[end].Word == ":"
	arm.Body = r.statements(tokens[end+1:])
	return arm
}

func (r reader) labels(run syntax.Run) []jvm.Pattern {
	tokens, last := run.Tokens, len(run.Tokens)-1
	if tokens[last].Word == "default" {
		return []jvm.Pattern{&jvm.WildcardPattern{At: at(run.Range())}}
	}
	if last > 0 {
		before := &tokens[last-1]
		afterType := before.Kind == syntax.Ident || before.Kind == syntax.Brackets || before.Word == ">"
		if afterType && (tokens[last].Kind == syntax.Ident || tokens[last].Kind == syntax.Parens) {
			return r.patterns(run)
		}
	}
	var labels []jvm.Pattern
	for _, x := range r.list(run) {
		labels = append(labels, &jvm.ValuePattern{At: at(x.Span()), X: x})
	}
	return labels
}

func (r reader) patterns(run syntax.Run) []jvm.Pattern {
	parsed, r := parseOptional(r, &patternsRule, run)
	if parsed == nil {
		return nil
	}
	return syntax.Each(parsed.Patterns, r.pattern)
}

func (r reader) pattern(p *pattern) jvm.Pattern {
	span, matched := r.span(p.extent), r.typeName(p.Type)
	switch {
	case syntax.Has(p.Components):
		return &jvm.ExtractPattern{At: span, Name: matched.Name, Args: r.patterns(r.run.At(p.Components).Inside())}
	case matched.Name == "_":
		return &jvm.WildcardPattern{At: span}
	}
	bind := &jvm.BindPattern{At: span, Type: inferredIfVar(matched)}
	if syntax.Has(p.Name) {
		bind.Name = r.ident(p.Name)
	}
	return bind
}
