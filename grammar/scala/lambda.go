package scala

import (
	"cmp"
	"strconv"

	"tableplay/grammar/internal/syntax"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// placeholder is an underscore that stands for a parameter.
type placeholder struct {
	use   *jvm.Name
	param *jvm.Param
}

func (r reader) placeholder(t *syntax.Token) jvm.Expr {
	use := &jvm.Name{At: at(t.Range), Name: "_"}
	r.placeholders = append(r.placeholders, placeholder{use, &jvm.Param{At: use.At}})
	return use
}

// claim makes x a function of the placeholders after the first few, unless x is itself one: then it belongs
// to the expression round it.
func (r reader) claim(x jvm.Expr, first int) jvm.Expr {
	own := r.placeholders[first:]
	if len(own) == 0 || x == own[0].use {
		return x
	}
	if cast, ok := x.(*jvm.Cast); ok && cast.X == own[0].use {
		own[0].param.Type = cast.Type
		return cast.X
	}
	lambda := &jvm.Lambda{At: at(x.Span()), Body: x, Placeholders: true}
	for i, p := range own {
		p.use.Name = "_$" + strconv.Itoa(i+1)
		p.param.Name = jvm.Ident{At: p.use.At, Name: p.use.Name}
		lambda.Params = append(lambda.Params, p.param)
	}
	r.placeholders = r.placeholders[:first]
	return lambda
}

func (r reader) requireNoPlaceholder() {
	if len(r.placeholders) > 0 {
		r.Fail(&source.SyntaxError{Range: r.placeholders[0].use.Range, Found: "_", Expected: "an expression"})
	}
}

func (r reader) lambdaParameters(head syntax.Run) []*jvm.Param {
	switch t := &head.Tokens[0]; {
	case t.Kind == syntax.Parens:
		return r.parameters(t.Inside())
	case len(head.Tokens) == 1:
		return []*jvm.Param{{At: at(t.Range), Name: identOf(t)}}
	}
	return r.parameters(head)
}

// blockLambda reads a function whose body is the rest of a block.
func (r reader) blockLambda(run syntax.Run) jvm.Expr {
	arrow := lambdaArrow(run.Tokens)
	lambda := &jvm.Lambda{At: at(run.Range()), Params: r.lambdaParameters(syntax.Run{Tokens: run.Tokens[:arrow]})}
	rest := syntax.Run{Tokens: run.Tokens[arrow+1:]}
	body := &jvm.Block{At: at(cmp.Or(rest.Range(), run.Tokens[arrow].Range)), Stmts: r.statements(rest.Tokens)}
	lambda.Body = body
	if only := onlyExpression(body); only != nil {
		lambda.Body = only
	}
	return lambda
}

func onlyExpression(block *jvm.Block) jvm.Expr {
	if len(block.Stmts) != 1 {
		return nil
	}
	if stmt, ok := block.Stmts[0].(*jvm.ExprStmt); ok {
		return stmt.X
	}
	x, _ := block.Stmts[0].(jvm.Expr)
	return x
}

func (r reader) block(braces *syntax.Token) *jvm.Block {
	return &jvm.Block{At: at(braces.Range), Stmts: r.statements(braces.Inner)}
}

// braced reads braces as an expression: a function if that is all they hold, else a block.
func (r reader) braced(braces *syntax.Token) jvm.Expr {
	if len(braces.Inner) > 0 && isCase(&braces.Inner[0]) {
		return &jvm.CaseLambda{At: at(braces.Range), Cases: r.cases(braces)}
	}
	block := r.block(braces)
	if lambda, ok := onlyExpression(block).(*jvm.Lambda); ok {
		lambda.Range = braces.Range
		return lambda
	}
	return block
}
