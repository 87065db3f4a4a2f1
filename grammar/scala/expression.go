package scala

import (
	"strings"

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
	switch comma := run.Index(","); {
	case comma >= 0:
		r.Fail(run.Tokens[comma].Unexpected(syntax.EndOfStatement))
	case len(list) == 1:
		return list[0]
	case r.Err == nil:
		_, err := expressionsRule.Parse(run)
		r.Fail(err)
	}
	return &jvm.Literal{At: at(run.Range())}
}

func (r reader) arguments(pair *syntax.Token) []jvm.Expr {
	if pair.Kind == syntax.Braces {
		return []jvm.Expr{r.braced(pair)}
	}
	args := r.list(pair.Inside())
	for i, arg := range args {
		if assign, ok := arg.(*jvm.Assign); ok && assign.Op == "" {
			if name, ok := assign.Target.(*jvm.Name); ok {
				args[i] = &jvm.NamedArg{At: assign.At, Name: jvm.Ident{At: name.At, Name: name.Name}, Value: assign.Value}
			}
		}
	}
	return args
}

func (r reader) expression(e *expression) jvm.Expr {
	span, levels := r.span(e.extent), 1
	if e.Infix != nil {
		levels += len(e.Infix.Rest) + len(e.Infix.Matches)
	}
	if !r.Descend(levels, span.Range) {
		return &jvm.Literal{At: span}
	}
	defer r.Ascend(levels)
	outer := len(r.placeholders)
	switch {
	case e.Lambda != nil:
		head := syntax.Run{Tokens: r.run.Tokens[e.Lambda.Parameters.Pos.Offset:][:1]}
		return r.claim(&jvm.Lambda{At: span, Params: r.lambdaParameters(head), Body: r.expression(e.Lambda.Body)}, outer)
	case e.Control != nil:
		return r.claim(r.control(e.Control, span), outer)
	}
	return r.claim(r.infix(e.Infix, span), outer)
}

func (r reader) infix(i *infix, span jvm.At) jvm.Expr {
	rest := i.Rest
	x := r.operate(r.operand(i.First), &rest, 0)
	if len(rest) > 0 {
		x = r.postfix(x, rest)
	}
	for _, m := range i.Matches {
		braces := r.run.At(m.Cases)
		x = &jvm.Switch{At: at(x.Span().To(braces.Range)), Subject: x, Cases: r.cases(braces)}
	}
	switch {
	case i.Assigned != nil:
		return &jvm.Assign{At: span, Target: x, Value: r.expression(i.Assigned)}
	case i.Spread:
		return &jvm.Spread{At: span, X: x}
	case i.Type != nil:
		return &jvm.Cast{At: span, Type: r.typeExpr(i.Type), X: x}
	}
	return x
}

// postfix lowers a last operator that has no operand. One made of signs is far more likely to be unfinished.
func (r reader) postfix(x jvm.Expr, rest []*operation) jvm.Expr {
	if t := r.run.At(rest[0].Operator); len(rest) > 1 || t.Kind == syntax.Operator && t.Text != "!" && t.Text != "!!" {
		r.Fail(&source.SyntaxError{Range: t.Range, Expected: "an expression"})
	}
	name := r.ident(rest[0].Operator)
	return &jvm.Select{At: at(x.Span().To(name.Range)), X: x, Name: name}
}

// operate applies the operations that bind at least as tightly as level.
func (r reader) operate(left jvm.Expr, rest *[]*operation, level int) jvm.Expr {
	for len(*rest) > 0 && (*rest)[0].Operand != nil {
		next := (*rest)[0]
		op := r.ident(next.Operator)
		own := precedence(op.Name)
		if own < level {
			break
		}
		*rest = (*rest)[1:]
		tighter := own + 1
		if strings.HasSuffix(op.Name, ":") {
			tighter = own
		}
		right := r.operate(r.operand(next.Operand), rest, tighter)
		span := at(left.Span().To(right.Span()))
		if own == 0 && op.Name != "!==" {
			left = &jvm.Assign{At: span, Op: strings.TrimSuffix(op.Name, "="), Target: left, Value: right}
		} else {
			left = &jvm.Binary{At: span, Op: op, Left: left, Right: right}
		}
	}
	return left
}

// precedence follows an operator's first character. It is 0 for what looks like an assignment, which !== does.
func precedence(op string) int {
	if op == "" || operatorLength(op) == 0 {
		return 1
	}
	if strings.HasSuffix(op, "=") && op[0] != '=' && op != "<=" && op != ">=" && op != "!=" {
		return 0
	}
	levels := [...]string{"|", "^", "&", "=!", "<>", ":", "+-", "*/%"}
	for i, characters := range levels {
		if strings.IndexByte(characters, op[0]) >= 0 {
			return 2 + i
		}
	}
	return 2 + len(levels)
}
