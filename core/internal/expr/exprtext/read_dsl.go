package exprtext

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/expr"
	"tableplay/core/internal/flinkapi/surface"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// Reader finds the trees that Java or Scala DSL code builds, without running it. It is the inverse of Printer.
// A part whose value only a run could tell, such as a variable, becomes an expr.Code.
type Reader struct {
	Syntax expr.Syntax
	// Code gives the text of such a part.
	Code func(jvm.Expr) string
}

// Read returns the tree of x. isDSL is false for a plain value, such as 1 or "a", and for unknown code.
func (r Reader) Read(x jvm.Expr) (n *expr.Node, isDSL bool) {
	x = jvm.Unparen(x)
	if n = plainValue(x); n == nil {
		n = r.dsl(x)
		isDSL = n != nil
	}
	if n == nil {
		n = &expr.Node{Kind: expr.Code, Name: r.Code(x)}
	}
	n.Syntax, n.Range = r.Syntax, x.Span()
	return n, isDSL
}

func (r Reader) all(list []jvm.Expr) []*expr.Node {
	nodes := make([]*expr.Node, len(list))
	for i, x := range list {
		nodes[i], _ = r.Read(x)
	}
	return nodes
}

func newCall(name string, args ...*expr.Node) *expr.Node {
	return &expr.Node{Kind: expr.Call, Name: name, Args: args}
}

func (r Reader) dsl(x jvm.Expr) *expr.Node {
	if t := readType(x); t != nil {
		return &expr.Node{Kind: expr.TypeLiteral, Type: t}
	}
	switch x := x.(type) {
	case *jvm.Symbol:
		return &expr.Node{Kind: expr.Ref, Name: x.Name}
	case *jvm.Interpolated:
		if x.Prefix == "$" && len(x.Args) == 0 {
			return &expr.Node{Kind: expr.Ref, Name: x.Parts[0].Text}
		}
	case *jvm.Name:
		return constant(x.Name)
	case *jvm.Select:
		return r.selection(x)
	case *jvm.Call:
		if x.X == nil || className(x.X) == statics {
			return r.static(x.Name.Name, x.Args)
		}
		return r.method(x.X, x.Name.Name, x.Args)
	case *jvm.Unary:
		if r.Syntax == expr.Scala && (x.Op == "!" || x.Op == "-") && startsWithDSL(x.X) {
			return newCall(unaryFunction(x.Op), r.all([]jvm.Expr{x.X})...)
		}
	case *jvm.Binary:
		if tuple, ok := x.Right.(*jvm.Tuple); ok && r.Syntax == expr.Scala {
			return r.method(x.Left, x.Op.Name, tuple.Elements)
		} else if r.Syntax == expr.Scala {
			return r.method(x.Left, x.Op.Name, []jvm.Expr{x.Right})
		}
	}
	return nil
}

// className returns the last part of a dotted name, or "".
func className(x jvm.Expr) string {
	name, _ := jvm.Dotted(x)
	return jvm.SimpleName(name)
}

func constant(name string) *expr.Node {
	if overConstant(name) == name {
		return newCall(camelCase(name))
	}
	return nil
}

func (r Reader) selection(x *jvm.Select) *expr.Node {
	switch class := className(x.X); {
	case class == statics:
		return constant(x.Name.Name)
	case class == timeIntervalUnit || class == timePointUnit || strings.HasPrefix(class, "Json") && x.Name.Name == strings.ToUpper(x.Name.Name):
		return &expr.Node{Kind: expr.Symbol, Enum: class, Name: x.Name.Name}
	case r.Syntax == expr.Scala:
		return r.method(x.X, x.Name.Name, nil)
	}
	return nil
}

func declares(class, name string, count int) bool {
	return slices.ContainsFunc(surface.Overloads(class, name), func(m surface.Method) bool { return m.Takes(count) })
}

// startsWithDSL reports whether a chain of calls and operators is rooted in the DSL. It looks at the chain's
// spine alone, so that reading stays linear however much of a program is not DSL.
func startsWithDSL(x jvm.Expr) bool {
	for name := ""; ; {
		switch n := x.(type) {
		case *jvm.Paren:
			x = n.X
		case *jvm.Unary:
			x = n.X
		case *jvm.Symbol:
			return true
		case *jvm.Interpolated:
			return n.Prefix == "$"
		case *jvm.Name:
			return n.Name == statics || constant(n.Name) != nil
		case *jvm.Select:
			x, name = n.X, n.Name.Name
		case *jvm.Call:
			if n.X == nil {
				return declares(statics, n.Name.Name, len(n.Args))
			}
			x, name = n.X, n.Name.Name
		case *jvm.Binary:
			_, isOperator := findOperator(func(op operator) bool { return op.inScala == n.Op.Name })
			if _, isNumber := n.Left.(*jvm.Literal); isNumber && isOperator {
				x, name = n.Right, ""
			} else {
				x, name = n.Left, n.Op.Name
			}
		case *jvm.Literal, *jvm.String:
			// Scala lends literals the DSL's methods, where they have none of that name.
			return name == "rows" || name == "to" || name == "===" || name == "!==" || dslNames()[fold(name)] == name && name != ""
		default:
			return false
		}
	}
}

func (r Reader) static(name string, written []jvm.Expr) *expr.Node {
	if !declares(statics, name, len(written)) {
		return nil
	}
	args := r.all(written)
	var text string
	isText := false
	if len(args) > 0 {
		text, isText = args[0].StringLiteral()
	}
	switch {
	case (name == "$" || name == "col") && isText:
		return &expr.Node{Kind: expr.Ref, Name: text}
	case name == "call" && isText:
		return &expr.Node{Kind: expr.Lookup, Name: text, Args: args[1:]}
	case name == "callSql" && isText:
		return &expr.Node{Kind: expr.SQL, Text: source.Unmapped(text)}
	case name == "lit" && len(args) == 1 && args[0].Kind == expr.Literal:
		return args[0]
	case name == "nullOf" && args[0].Kind == expr.TypeLiteral:
		return &expr.Node{Kind: expr.Literal, Type: args[0].Type}
	case name == "rowInterval" && args[0].Kind == expr.Literal:
		return rowsLiteral(args[0].Value.Int())
	case name == "range":
		return newCall("rangeTo", asReference(args[0]), asReference(args[1]))
	}
	return newCall(functionOf(name), args...)
}

func asReference(n *expr.Node) *expr.Node {
	if text, ok := n.StringLiteral(); ok {
		return &expr.Node{Kind: expr.Ref, Name: text, Range: n.Range}
	}
	return n
}

func (r Reader) method(receiver jvm.Expr, name string, written []jvm.Expr) *expr.Node {
	whole := jvm.Expr(&jvm.Select{X: receiver, Name: jvm.Ident{Name: name}})
	op, isOperator := findOperator(func(op operator) bool { return op.inScala == name })
	if isOperator && len(written) == 1 {
		whole, name = &jvm.Binary{Left: receiver, Op: jvm.Ident{Name: name}, Right: written[0]}, op.method
	}
	known := declares(methods, name, len(written))
	if r.Syntax == expr.Scala && !known {
		known = slices.Contains([]string{"?/2", "to/1", "rows/0", "trim/3"}, name+"/"+strconv.Itoa(len(written)))
	}
	if !known || !startsWithDSL(whole) {
		return nil
	}
	return shapeMethod(name, r.all(append([]jvm.Expr{receiver}, written...)))
}

// shapeMethod orders a method's receiver and arguments as Flink's function takes them.
func shapeMethod(name string, args []*expr.Node) *expr.Node {
	x, count := args[0], len(args)-1
	whole, isNumber := wholePart(x)
	switch {
	case intervalUnit(name) != nil && isNumber:
		return intervalLiteral(whole, name)
	case name == "rows" && isNumber:
		return rowsLiteral(whole)
	case conversionType(name) != nil:
		return newCall("cast", x, &expr.Node{Kind: expr.TypeLiteral, Type: conversionType(name)})
	case name == "then" || name == "?":
		return newCall("ifThenElse", args...)
	case name == "to":
		return newCall("rangeTo", args...)
	case count == 1 && (name == "log" || name == "extract" || name == "floor" || name == "ceil"):
		return newCall(name, args[1], x)
	case name == "trim" && count == 3:
		return newCall(name, args[1], args[2], args[3], x)
	case strings.HasPrefix(name, "trim"):
		character := append(args, Text(" "))[1]
		return newCall("trim", boolLiteral(name != "trimTrailing"), boolLiteral(name != "trimLeading"), character, x)
	case name == "as":
		for i, alias := range args[1:] {
			if alias.Kind == expr.Ref {
				args[1+i] = Text(alias.Name)
			}
		}
	}
	return newCall(functionOf(name), args...)
}

// MentionsColumn reports whether x is surely DSL: it starts like it, and holds a column or a call of lit.
func MentionsColumn(x jvm.Expr) bool {
	if !startsWithDSL(x) {
		return false
	}
	found := false
	jvm.Walk(x, func(n jvm.Node) bool {
		switch n := n.(type) {
		case *jvm.Symbol:
			found = true
		case *jvm.Interpolated:
			found = found || n.Prefix == "$"
		case *jvm.Call:
			found = found || n.Name.Name == "$" || n.Name.Name == "lit"
		}
		return !found
	})
	return found
}
