package migrate

import (
	"cmp"
	"strings"

	"tableplay/core/internal/flinkapi/surface"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// The classes that matter most. One that is surely no part of the Table API is foreign; "" is one that is not known.
const (
	table       = "Table"
	environment = "StreamTableEnvironment"
	text        = "String"
	foreign     = "?"
)

// names tells the class of an expression from declarations alone. It has no scopes: a name means its latest
// declaration, or else its first.
type names struct {
	language  jvm.Language
	variables map[string]variable
	results   map[string]string // of the program's own methods
	assigned  map[string]bool
	functions map[string]bool // those that the program registers, in lower case
	classes   map[jvm.Expr]string
}

type variable struct {
	class string
	value jvm.Expr
}

// call is a call in any form, Scala's infix and parameterless ones too.
type call struct {
	node     jvm.Expr
	receiver jvm.Expr
	name     jvm.Ident
	args     []jvm.Expr
	// bare marks the one argument of an infix call, which has no parentheses round it.
	bare bool
}

func (n *names) asCall(node jvm.Node) (call, bool) {
	switch x := node.(type) {
	case *jvm.Call:
		return call{node: x, receiver: x.X, name: x.Name, args: x.Args}, true
	case *jvm.Select:
		return call{node: x, receiver: x.X, name: x.Name}, n.language == jvm.Scala
	case *jvm.Binary:
		c := call{node: x, receiver: x.Left, name: x.Op, args: []jvm.Expr{x.Right}}
		switch right := x.Right.(type) {
		case *jvm.Tuple:
			c.args = right.Elements
		case *jvm.Paren:
			c.args[0] = right.X
		default:
			c.bare = true
		}
		return c, n.language == jvm.Scala
	}
	return call{}, false
}

func gatherNames(file *jvm.File) *names {
	n := &names{
		language: file.Language, variables: map[string]variable{}, results: map[string]string{},
		assigned: map[string]bool{}, functions: map[string]bool{}, classes: map[jvm.Expr]string{},
	}
	jvm.Walk(file, func(node jvm.Node) bool {
		switch node := node.(type) {
		case *jvm.Var:
			if _, known := n.variables[node.Name.Name]; !known {
				n.variables[node.Name.Name] = variable{classOfType(node.Type), node.Value}
			}
		case *jvm.Method:
			n.results[node.Name.Name] = classOfType(node.Result)
		case *jvm.Assign:
			n.assigned[lastName(node.Target)] = true
		case *jvm.Call:
			if name := node.Name.Name; strings.HasSuffix(name, "Function") && len(node.Args) >= 2 {
				if registered, ok := node.Args[0].(*jvm.String); ok {
					n.functions[strings.ToLower(registered.Value.Text)] = true
				}
			}
		}
		return true
	})
	return n
}

func (n *names) isUserFunction(name string) bool { return n.functions[strings.ToLower(name)] }

// hides reports whether the program declares a name that would hide a function of the DSL.
func (n *names) hides(name string) bool {
	_, isMethod := n.results[name]
	_, isVariable := n.variables[name]
	return isMethod || isVariable && n.language == jvm.Scala
}

func lastName(x jvm.Expr) string {
	dotted, _ := jvm.Dotted(x)
	return jvm.SimpleName(dotted)
}

func classOfType(t *jvm.Type) string {
	if t == nil {
		return ""
	}
	return classNamed(jvm.SimpleName(t.Name))
}

func classNamed(name string) string {
	switch {
	case strings.HasSuffix(name, "TableEnvironment"):
		return environment
	case name == text || len(surface.Methods(name)) > 0:
		return name
	}
	return foreign
}

// declare takes note of a declaration, as the walk passes it.
func (n *names) declare(node jvm.Node) {
	switch node := node.(type) {
	case *jvm.Param:
		n.variables[node.Name.Name] = variable{class: classOfType(node.Type)}
	case *jvm.Var:
		declared, actual := classOfType(node.Type), n.classOf(node.Value)
		if declared == table && actual == "" && node.Value != nil {
			n.classes[node.Value] = table
		}
		n.variables[node.Name.Name] = variable{cmp.Or(declared, actual), node.Value}
	}
}

// inferReceiver concludes that what a table comes from by select, where and the like is one too.
func (n *names) inferReceiver(c call) {
	if c.receiver != nil && n.classOf(c.node) == table && n.classOf(c.receiver) == "" && len(stringOverloads(table, c.name.Name)) > 0 {
		n.classes[c.receiver] = table
	}
}

func (n *names) classOf(x jvm.Expr) string {
	class, known := n.classes[x]
	if !known {
		class = n.inferClass(x)
		n.classes[x] = class
	}
	return class
}

func (n *names) inferClass(x jvm.Expr) string {
	switch x := x.(type) {
	case *jvm.Paren:
		return n.classOf(x.X)
	case *jvm.Cast:
		return classOfType(x.Type)
	case *jvm.New:
		return classOfType(x.Type)
	case *jvm.String:
		return text
	case *jvm.Conditional:
		return n.classOf(x.Then)
	case *jvm.Interpolated:
		if x.Prefix != "$" {
			return text
		}
	case *jvm.Binary:
		if x.Op.Name == "+" && (n.classOf(x.Left) == text || n.language == jvm.Java && n.classOf(x.Right) == text) {
			return text
		}
	case *jvm.Name, *jvm.Select:
		if class := n.classOfName(x); class != "" {
			return class
		}
	}
	if c, ok := n.asCall(x); ok {
		return n.resultOf(c)
	}
	return ""
}

func (n *names) classOfName(x jvm.Expr) string {
	name := lastName(x)
	if v, known := n.variables[name]; known {
		return v.class
	}
	switch class := classNamed(name); {
	case class != foreign:
		return class
	case name == "tEnv" || name == "tableEnv":
		return environment
	case strings.HasSuffix(name, "ExecutionEnvironment"):
		return foreign
	}
	return ""
}

func (n *names) resultOf(c call) string {
	name := c.name.Name
	switch name {
	case "fromDataStream", "fromDataSet", "fromChangelogStream", "sqlQuery", "toTable":
		return table
	}
	if c.receiver == nil || lastName(c.receiver) == "this" {
		return n.results[name]
	}
	switch receiver := n.classOf(c.receiver); {
	case receiver == text && strings.Contains(" format join valueOf concat replace trim substring stripMargin formatted ", " "+name+" "),
		name == "toString" || name == "mkString":
		return text
	case receiver == "":
		return n.results[name]
	case receiver == table && name == "window" && len(c.args) > 0:
		return "GroupWindowedTable" // or else an OverWindowedTable, whose select is like any other
	case receiver == "GroupWindowedTable" && name == "select":
		return table
	default:
		if overloads := surface.Overloads(receiver, name); len(overloads) > 0 {
			return classNamed(overloads[0].Result)
		}
	}
	return foreign
}

// constant returns the value of a string that is made of literals, and of variables that never change.
// The budget counts the parts that it may still visit, since variables can double a text or refer to themselves.
func (n *names) constant(x jvm.Expr, budget *int) (value source.Mapped, ok bool) {
	if *budget--; *budget < 0 {
		return value, false
	}
	switch x := jvm.Unparen(x).(type) {
	case *jvm.String:
		return x.Value, true
	case *jvm.Interpolated:
		return x.Parts[0], x.Prefix == "s" && len(x.Args) == 0
	case *jvm.Binary:
		left, leftOK := n.constant(x.Left, budget)
		right, rightOK := n.constant(x.Right, budget)
		return source.Join(left, right), x.Op.Name == "+" && leftOK && rightOK
	case *jvm.Select:
		if x.Name.Name == "stripMargin" {
			value, ok = n.constant(x.X, budget)
			return stripMargin(value), ok
		}
	}
	if v := n.variables[lastName(x)]; v.value != nil && !n.assigned[lastName(x)] {
		return n.constant(v.value, budget)
	}
	return value, false
}

func stripMargin(value source.Mapped) source.Mapped {
	var lines []source.Mapped
	start := 0
	for line := range strings.Lines(value.Text) {
		kept, hasMargin := strings.CutPrefix(strings.TrimLeft(line, " \t"), "|")
		if !hasMargin {
			kept = line
		}
		start += len(line)
		lines = append(lines, value.Slice(start-len(kept), start))
	}
	return source.Join(lines...)
}
