package java

import (
	"strings"

	"tableplay/grammar/internal/syntax"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// The levels of precedence, loosest first.
const (
	notBinary = iota
	assignment
	conditional
	logicalOr
	logicalAnd
	bitwiseOr
	bitwiseXor
	bitwiseAnd
	equality
	relational
	shift
	additive
	multiplicative
)

func precedence(op string) int {
	switch op {
	case "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", ">>>=":
		return assignment
	case "?":
		return conditional
	case "||":
		return logicalOr
	case "&&":
		return logicalAnd
	case "|":
		return bitwiseOr
	case "^":
		return bitwiseXor
	case "&":
		return bitwiseAnd
	case "==", "!=":
		return equality
	case "<", ">", "<=", ">=", "instanceof":
		return relational
	case "<<", ">>", ">>>":
		return shift
	case "+", "-":
		return additive
	case "*", "/", "%":
		return multiplicative
	}
	return notBinary
}

// chain turns a flat expression into a tree.
type chain struct {
	reader
	operand *operand // the next to be lowered
	rest    []*operation
	levels  int
}

func (r reader) expression(e *expression) jvm.Expr {
	c := r.chain(e)
	x := c.binary(assignment)
	c.finish()
	return x
}

// chain starts on an expression. Its finish must follow.
func (r reader) chain(e *expression) chain {
	if levels := 1 + len(e.Rest); r.Descend(levels, r.span(e.extent).Range) {
		return chain{r, e.First, e.Rest, levels}
	}
	return chain{reader: r, operand: e.First}
}

func (c *chain) finish() {
	if len(c.rest) > 0 {
		op := c.peek()
		c.Fail(&source.SyntaxError{Range: op.Range, Found: op.Name, Expected: "the end of the expression"})
	}
	c.Ascend(c.levels)
}

func (c *chain) peek() jvm.Ident {
	switch {
	case len(c.rest) == 0:
		return jvm.Ident{}
	case c.rest[0].InstanceOf != nil:
		return jvm.Ident{At: c.span(c.rest[0].InstanceOf.extent), Name: "instanceof"}
	}
	tokens := c.run.Of(c.rest[0].Operator.extent)
	return jvm.Ident{At: at(tokens.Range()), Name: tokens.Text()}
}

func (c *chain) take(op string) bool {
	if c.peek().Name != op {
		return false
	}
	c.operand, c.rest = c.rest[0].Operand, c.rest[1:]
	return true
}

// binary reads an operand, and the operations that bind at least as tightly as level.
func (c *chain) binary(level int) jvm.Expr {
	left := c.unary()
	for {
		op := c.peek()
		own := precedence(op.Name)
		if own < level {
			return left
		}
		operation := c.rest[0]
		c.take(op.Name)
		switch {
		case operation.InstanceOf != nil:
			left = &jvm.InstanceOf{At: at(left.Span().To(op.Range)), X: left, Pattern: c.pattern(operation.InstanceOf)}
		case own == assignment:
			value := c.binary(assignment)
			left = &jvm.Assign{At: at(left.Span().To(value.Span())), Op: strings.TrimSuffix(op.Name, "="), Target: left, Value: value}
		case own == conditional:
			left = c.conditional(left, op)
		default:
			right := c.binary(own + 1)
			left = &jvm.Binary{At: at(left.Span().To(right.Span())), Op: op, Left: left, Right: right}
		}
	}
}

func (c *chain) conditional(cond jvm.Expr, question jvm.Ident) jvm.Expr {
	then := c.binary(assignment)
	if !c.take(":") {
		c.Fail(&source.SyntaxError{Range: question.Range, Found: "?", Expected: `":" and a second value after it`})
		return cond
	}
	otherwise := c.binary(conditional)
	return &jvm.Conditional{At: at(cond.Span().To(otherwise.Span())), Cond: cond, Then: then, Else: otherwise}
}

// unary lowers the next operand, or the lambda whose parameters it is.
func (c *chain) unary() jvm.Expr {
	o := c.operand
	if !c.take("->") {
		return c.lowerOperand(o)
	}
	lambda := &jvm.Lambda{}
	head := &c.run.Tokens[o.EndPos.Offset-1]
	switch alone := o.EndPos.Offset-o.Pos.Offset == len(o.Prefixes)+1; {
	case alone && head.Kind == syntax.Ident:
		lambda.Params = []*jvm.Param{{At: at(head.Range), Name: c.ident(o.Name)}}
	case alone && head.Kind == syntax.Parens:
		lambda.Params = c.parameters(head.Inside(), false)
	default:
		c.Fail(head.Unexpected(`a lambda's parameters before "->"`))
	}
	if first := &c.run.Tokens[c.operand.Pos.Offset]; first.Kind == syntax.Braces {
		if next := c.operand.Pos.Offset + 1; next < c.operand.EndPos.Offset {
			c.Fail(c.run.Tokens[next].Unexpected("the end of the lambda"))
		}
		lambda.Body = c.block(first)
	} else {
		lambda.Body = c.binary(assignment)
	}
	lambda.Range = head.Range.To(lambda.Body.Span())
	return c.prefixed(o.Prefixes, lambda)
}
