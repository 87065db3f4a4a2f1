package exprtext

import (
	"slices"
	"strings"

	"tableplay/core/internal/expr"
	"tableplay/core/types"
)

// receiverAt writes a node as an Expression, on which methods can be called.
func (p *Printer) receiverAt(n *expr.Node, level int) string {
	if text, ok := p.bareValue(n); ok {
		return p.static("lit", text).text
	}
	return p.dslForm(n).at(level)
}

// argumentAt writes a node where a plain value may stand for a literal.
func (p *Printer) argumentAt(n *expr.Node, level int) string {
	if text, ok := p.bareValue(n); ok {
		return text
	}
	return p.dslForm(n).at(level)
}

func (p *Printer) arguments(nodes []*expr.Node) string {
	return join(nodes, func(n *expr.Node) string { return p.argumentAt(n, loosest) })
}

func (p *Printer) static(name, args string) fragment {
	if p.Hidden != nil && p.Hidden(name) {
		return atom(p.class("org.apache.flink.table.api.Expressions") + "." + name + "(" + args + ")")
	}
	note(&p.Statics, name)
	return atom(name + "(" + args + ")")
}

func (p *Printer) method(x *expr.Node, name string, args ...*expr.Node) fragment {
	return atom(p.receiverAt(x, atomic) + "." + name + "(" + p.arguments(args) + ")")
}

// class notes that a class is used, and returns its simple name.
func (p *Printer) class(name string) string {
	note(&p.Classes, name)
	return name[strings.LastIndexByte(name, '.')+1:]
}

func (p *Printer) dslForm(n *expr.Node) fragment {
	switch n.Kind {
	case expr.Ref:
		if quoted := Quote(n.Name); p.Syntax == expr.Scala && !strings.ContainsAny(quoted, `$\`) {
			return atom("$" + quoted)
		}
		return p.static("$", Quote(n.Name))
	case expr.Literal:
		return p.dslLiteral(n)
	case expr.TypeLiteral:
		return atom(p.dataType(n, n.Type))
	case expr.Symbol:
		if strings.HasPrefix(n.Enum, "Time") {
			return atom(p.class("org.apache.flink.table.expressions."+n.Enum) + "." + n.Name)
		}
		return atom(p.class("org.apache.flink.table.api."+n.Enum) + "." + n.Name)
	case expr.SQL:
		return p.static("callSql", Quote(n.Text.Text))
	case expr.Code:
		if strings.Contains(n.Name, " ") {
			return fragment{n.Name, loosest}
		}
		return atom(n.Name)
	case expr.Call, expr.Lookup:
		return p.dslCall(n)
	default:
		p.lack(n)
		return atom(Notation(n))
	}
}

func (p *Printer) dslCall(n *expr.Node) fragment {
	function := p.function(n)
	if p.Syntax == expr.Scala {
		if form, ok := p.scalaOperator(function, n.Args); ok {
			return form
		}
	}
	if form, ok := p.dslSpecial(function, n); ok {
		return form
	}
	name, count := dslName(function), len(n.Args)
	prefersStatic := slices.Contains([]string{"concat", "not", "toDate", "toTimestamp"}, name) || name == "log" && count == 2
	switch hasStatic := takes(p.Release, statics, name, count); {
	case name == "":
	case count > 0 && takes(p.Release, methods, name, count-1) && (!hasStatic || !prefersStatic):
		return p.method(n.Args[0], name, n.Args[1:]...)
	case hasStatic:
		return p.static(name, p.arguments(n.Args))
	}
	return p.static("call", p.arguments(append([]*expr.Node{Text(n.Name)}, n.Args...)))
}

func (p *Printer) dslSpecial(function string, n *expr.Node) (fragment, bool) {
	if unit, x, ok := unitAndValue(n); ok && (function == "extract" || function == "floor" || function == "ceil") {
		return p.method(x, function, unit), true
	}
	switch args, count := n.Args, len(n.Args); {
	case overConstant(function) != "":
		note(&p.Statics, overConstant(function))
		return atom(overConstant(function)), true
	case function == "cast" && count == 2 && conversionName(n) != "":
		return p.method(args[0], conversionName(n)), true
	case function == "rangeTo" && count == 2 && args[0].Kind == expr.Ref:
		return p.static("range", Quote(args[0].Name)+", "+Quote(args[1].Name)), true
	case function == "trim" && count == 4:
		return p.dslTrim(n), true
	}
	return fragment{}, false
}

func (p *Printer) dslTrim(n *expr.Node) fragment {
	character, x, mode := n.Args[2:3], n.Args[3], trimMode(n)
	if isSpace(character[0]) {
		character = nil
	}
	switch {
	case mode == "LEADING":
		return p.method(x, "trimLeading", character...)
	case mode == "TRAILING":
		return p.method(x, "trimTrailing", character...)
	case mode == "BOTH" && (p.Syntax == expr.Java || character == nil):
		return p.method(x, "trim", character...)
	case p.Syntax == expr.Scala:
		return p.method(x, "trim", n.Args[:3]...)
	}
	return p.static("call", `"trim", `+p.arguments(n.Args))
}

func (p *Printer) scalaOperator(function string, args []*expr.Node) (fragment, bool) {
	switch count := len(args); {
	case function == "not" && count == 1:
		return fragment{"!" + p.scalaPrefixable(args[0]), prefixed}, true
	case function == "minusPrefix" && count == 1:
		return fragment{"-" + p.scalaPrefixable(args[0]), prefixed}, true
	case function == "as" && count == 2:
		return fragment{p.receiverAt(args[0], aliased+1) + " as " + p.argumentAt(args[1], atomic), aliased}, true
	case function == "rangeTo" && count == 2:
		return fragment{p.argumentAt(args[0], atomic) + " to " + p.argumentAt(args[1], atomic), aliased}, true
	}
	op, ok := findOperator(func(op operator) bool { return op.function == function })
	if !ok || len(args) != 2 {
		return fragment{}, false
	}
	left, right := op.scalaLevel, op.scalaLevel+1
	if op.stringLevel == comparison {
		left, right = sum, sum
	}
	return fragment{p.receiverAt(args[0], left) + " " + op.inScala + " " + p.argumentAt(args[1], right), op.scalaLevel}, true
}

// scalaPrefixable keeps a sign from joining the number that the operand starts with.
func (p *Printer) scalaPrefixable(n *expr.Node) string {
	text := p.receiverAt(n, atomic)
	if startsLikeNumber(text) {
		return "(" + text + ")"
	}
	return text
}

// Type writes a type with the methods of DataTypes.
func (p *Printer) Type(t *types.Type) string {
	return p.dataType(&expr.Node{Kind: expr.TypeLiteral, Type: t}, t)
}
