package scala

import (
	"tableplay/grammar/internal/syntax"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

func (r reader) control(c *control, span jvm.At) jvm.Expr {
	switch {
	case c.If != nil:
		return r.ifChain(c, span)
	case c.While != nil:
		return &jvm.While{At: span, Cond: r.single(r.run.At(c.While.Head).Inside()), Body: r.body(c.While.Body)}
	case c.Do != nil:
		return &jvm.While{At: span, Body: r.body(c.Do), Cond: r.single(r.run.At(c.Until).Inside()), DoFirst: true}
	case c.For != nil:
		return &jvm.For{At: span, Clauses: r.forClauses(r.run.At(c.For.Head)), Yield: c.For.Yield, Body: r.body(c.For.Body)}
	case c.Try != nil:
		return r.try(c, span)
	case c.Value == nil && c.Keyword == "throw":
		r.Fail(&source.SyntaxError{Range: span.Range, Expected: "an expression"})
	case c.Keyword == "throw":
		return &jvm.Throw{At: span, X: r.expression(c.Value)}
	case c.Value != nil:
		return &jvm.Return{At: span, X: r.expression(c.Value)}
	}
	return &jvm.Return{At: span}
}

func (r reader) body(e *expression) jvm.Stmt { return jvm.AsStmt(r.expression(e)) }

func (r reader) ifChain(c *control, span jvm.At) jvm.Expr {
	if !r.Descend(len(c.If), span.Range) {
		return &jvm.Block{At: span}
	}
	defer r.Ascend(len(c.If))
	var first, last *jvm.If
	for _, b := range c.If {
		span.Range.Start = r.run.Tokens[b.Head.Pos.Offset-1].Range.Start
		node := &jvm.If{At: span, Cond: r.single(r.run.At(b.Head).Inside()), Then: r.body(b.Body)}
		if first == nil {
			first = node
		} else {
			last.Else = node
		}
		last = node
	}
	if c.Else != nil {
		last.Else = r.body(c.Else)
	}
	return first
}

func (r reader) try(c *control, span jvm.At) jvm.Expr {
	node := &jvm.Try{At: span, Body: asBlock(r.expression(c.Try))}
	if c.Catch != nil {
		switch handler := r.expression(c.Catch).(type) {
		case *jvm.CaseLambda:
			node.Catches = handler.Cases
		default:
			// Any other handler is a function of the exception.
			caught := jvm.Ident{At: at(handler.Span()), Name: "caught$"}
			apply := &jvm.Apply{At: caught.At, X: handler, Args: []jvm.Expr{&jvm.Name{At: caught.At, Name: caught.Name}}}
			node.Catches = []*jvm.Case{{
				At: caught.At, Patterns: []jvm.Pattern{&jvm.BindPattern{At: caught.At, Name: caught}}, Body: []jvm.Stmt{jvm.AsStmt(apply)},
			}}
		}
	}
	if c.Finally != nil {
		node.Finally = asBlock(r.expression(c.Finally))
	}
	return node
}

func (r reader) forClauses(head *syntax.Token) []*jvm.ForClause {
	var clauses []*jvm.ForClause
	tokens, start := head.Inner, 0
	for i := 0; i <= len(tokens); i++ {
		if i < len(tokens) && tokens[i].Word != ";" && (i == start || !startsClause(tokens, i, head.Kind == syntax.Braces)) {
			continue
		}
		if i > start {
			clauses = append(clauses, r.forClause(syntax.Run{Tokens: tokens[start:i]}))
		}
		start = i
		if i < len(tokens) && tokens[i].Word == ";" {
			start++
		}
	}
	if len(clauses) == 0 {
		r.Fail(head.Unexpected(`a pattern and "<-"`))
	}
	return clauses
}

func startsClause(tokens []syntax.Token, i int, newlinesCount bool) bool {
	t, previous := &tokens[i], &tokens[i-1]
	afterCondition := i > 2 && tokens[i-2].Word == "if" && (tokens[i-3].Word == "=" || tokens[i-3].Word == "<-")
	if !canEnd(previous) || previous.Kind == syntax.Operator || afterCondition {
		return false
	}
	return t.Word == "if" || newlinesCount && t.Breaks > 0 && canBegin(t)
}

func (r reader) forClause(run syntax.Run) *jvm.ForClause {
	clause := &jvm.ForClause{At: at(run.Range())}
	sign := 0
	if run.Tokens[0].Word != "if" {
		if sign = run.Index("<-", "="); sign < 1 {
			r.Fail(run.Tokens[0].Unexpected(`a pattern and "<-"`))
			return clause
		}
		if patterns := r.patterns(syntax.Run{Tokens: run.Tokens[:sign]}); len(patterns) > 0 {
			clause.Pattern = patterns[0]
		}
		clause.Defines = run.Tokens[sign].Word == "="
	}
	clause.X = r.single(syntax.Run{Tokens: run.Tokens[sign+1:]})
	return clause
}
