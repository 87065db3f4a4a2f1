package java

import (
	"slices"

	"tableplay/grammar/internal/syntax"
	"tableplay/grammar/jvm"
)

func (r reader) statementIn(run syntax.Run) []jvm.Stmt {
	s, r := parse(r, &statementRule, run)
	if s == nil {
		return nil
	}
	if s.Declaration != nil {
		return r.declaration(s.Declaration, r.span(s.extent))
	}
	return []jvm.Stmt{r.statement(s)}
}

// unterminated reads a statement that lacks its semicolon, as in the head of a for or a try.
func (r reader) unterminated(run syntax.Run) []jvm.Stmt {
	if len(run.Tokens) == 0 {
		return nil
	}
	end := syntax.Token{Kind: syntax.Keyword, Word: ";", Text: ";", Range: run.Tokens[len(run.Tokens)-1].Range}
	return r.statementIn(syntax.Run{Tokens: append(slices.Clip(run.Tokens), end)})
}

func (r reader) statement(s *statement) jvm.Stmt {
	span := r.span(s.extent)
	if !r.Descend(1, span.Range) {
		return &jvm.Block{At: span}
	}
	defer r.Ascend(1)
	switch {
	case s.Control != nil:
		return r.control(s.Control, span)
	case s.Yield != nil:
		return &jvm.Yield{At: span, X: r.expression(s.Yield.Value)}
	case s.Simple != nil:
		return r.simple(s.Simple, span)
	}
	stmts := r.declaration(s.Declaration, span)
	if len(stmts) == 1 {
		return stmts[0]
	}
	return &jvm.Block{At: span, Stmts: stmts}
}

func (r reader) simple(s *simple, span jvm.At) jvm.Stmt {
	if s.Keyword == "assert" && s.Value != nil {
		c := r.chain(s.Value)
		assert := &jvm.Assert{At: span, Cond: c.binary(assignment)}
		if c.take(":") {
			assert.Message = c.binary(assignment)
		}
		c.finish()
		return assert
	}
	var x jvm.Expr
	if s.Value != nil {
		x = r.expression(s.Value)
	}
	switch {
	case s.Keyword == "return":
		return &jvm.Return{At: span, X: x}
	case s.Keyword == "break" || s.Keyword == "continue":
		label, _ := jvm.Dotted(x)
		return &jvm.Jump{At: span, Continue: s.Keyword == "continue", Label: label}
	case x == nil && s.Keyword != "":
		r.Fail(r.run.Tokens[len(r.run.Tokens)-1].Unexpected("an expression"))
	case s.Keyword == "throw":
		return &jvm.Throw{At: span, X: x}
	case x != nil:
		if stmt, ok := x.(jvm.Stmt); ok {
			return stmt
		}
		return &jvm.ExprStmt{At: span, X: x}
	}
	return &jvm.Block{At: span}
}

func (r reader) block(braces *syntax.Token) *jvm.Block {
	block := &jvm.Block{At: at(braces.Range)}
	if r.Descend(1, braces.Range) {
		block.Stmts = r.statements(braces.Inner)
		r.Ascend(1)
	}
	return block
}

func (r reader) control(c *control, span jvm.At) jvm.Stmt {
	switch {
	case c.Try != nil:
		return r.try(c.Try, span)
	case c.Switch != nil:
		return r.switchForm(c.Switch, span)
	case c.If != nil:
		return r.ifChain(c, span)
	case c.Do != nil:
		return &jvm.While{At: span, Body: r.statement(c.Do), Cond: r.single(r.run.At(c.While).Inside()), DoFirst: true}
	case c.Target != nil:
		return &jvm.Labeled{At: span, Label: r.run.At(c.Label).Text, Body: r.statement(c.Target)}
	case c.Loop == "for":
		return r.forLoop(c.Body, span)
	case c.Loop == "while":
		return &jvm.While{At: span, Cond: r.single(r.run.At(c.Body.Head).Inside()), Body: r.statement(c.Body.Body)}
	}
	return r.statement(c.Body.Body) // synchronized, which changes nothing in one thread
}

func (r reader) ifChain(c *control, span jvm.At) jvm.Stmt {
	if !r.Descend(len(c.If), span.Range) {
		return &jvm.Block{At: span}
	}
	defer r.Ascend(len(c.If))
	var first jvm.Stmt
	next := &first
	for _, b := range c.If {
		span.Range.Start = r.run.Tokens[b.Head.Pos.Offset-1].Range.Start
		node := &jvm.If{At: span, Cond: r.single(r.run.At(b.Head).Inside()), Then: r.statement(b.Body)}
		*next, next = node, &node.Else
	}
	if c.Else != nil {
		*next = r.statement(c.Else)
	}
	return first
}

func (r reader) forLoop(b *branch, span jvm.At) jvm.Stmt {
	head := r.run.At(b.Head)
	parts := head.Inside().Split(";")
	if colon := parts[0].Index(":"); len(parts) == 1 && colon > 0 {
		loop := &jvm.ForEach{At: span}
		if params := r.parameters(syntax.Run{Tokens: head.Inner[:colon]}, true); len(params) > 0 {
			loop.Var = params[0]
		}
		loop.In, loop.Body = r.single(syntax.Run{Tokens: head.Inner[colon+1:], Within: head}), r.statement(b.Body)
		return loop
	}
	loop := &jvm.Loop{At: span}
	if len(parts) != 3 {
		r.Fail(head.Unexpected(`three parts separated by ";", or a variable and ":"`))
		return loop
	}
	if r.Isolate(func() { loop.Init = r.unterminated(parts[0]) }) != nil {
		loop.Init = nil
		for _, x := range r.list(parts[0]) {
			loop.Init = append(loop.Init, jvm.AsStmt(x))
		}
	}
	if len(parts[1].Tokens) > 0 {
		loop.Cond = r.single(parts[1])
	}
	loop.Update, loop.Body = r.list(parts[2]), r.statement(b.Body)
	return loop
}

func (r reader) try(t *try, span jvm.At) jvm.Stmt {
	node := &jvm.Try{At: span}
	if syntax.Has(t.Resources) {
		for _, resource := range r.run.At(t.Resources).Inside().Split(";") {
			node.Resources = append(node.Resources, r.unterminated(resource)...)
		}
	}
	node.Body = r.block(r.run.At(t.Body))
	for _, c := range t.Catches {
		arm := &jvm.Case{At: r.span(c.extent), Body: r.block(r.run.At(c.Body)).Stmts}
		if p, in := parse(r, &catchRule, r.run.At(c.Parameter).Inside()); p != nil {
			for _, caught := range p.Types {
				arm.Patterns = append(arm.Patterns, &jvm.BindPattern{At: at(in.run.Range()), Name: in.ident(p.Name), Type: in.typeName(caught)})
			}
		}
		node.Catches = append(node.Catches, arm)
	}
	if syntax.Has(t.Finally) {
		node.Finally = r.block(r.run.At(t.Finally))
	}
	return node
}
