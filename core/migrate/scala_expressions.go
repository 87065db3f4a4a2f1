package migrate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tableplay/core/internal/expr/exprtext"
	"tableplay/grammar/jvm"
)

func scalaName(name string) string {
	if slices.Contains(strings.Fields("def forSome implicit lazy match object override sealed trait type val var with yield"), name) {
		return "`" + name + "`"
	}
	return name
}

// primitive is a type's name in each language, and that of Java's class for it.
type primitive struct{ java, scala, box string }

var primitives = []primitive{
	{"int", "Int", "Integer"}, {"long", "Long", "Long"}, {"double", "Double", "Double"}, {"float", "Float", "Float"},
	{"boolean", "Boolean", "Boolean"}, {"short", "Short", "Short"}, {"byte", "Byte", "Byte"}, {"char", "Char", "Character"},
	{"void", "Unit", "Void"},
}

// className writes a class's name, and notes the imports that a Scala snippet does not imply.
func (w *scalaWriter) className(name string) string {
	switch {
	case name == "Object":
		return "AnyRef"
	case name == "Types":
		w.needs = append(w.needs, "org.apache.flink.api.common.typeinfo.Types")
	case name == "BigDecimal" || name == "BigInteger":
		w.needs = append(w.needs, "java.math."+name)
	case name == "ChangelogMode":
		w.needs = append(w.needs, "org.apache.flink.table.connector.ChangelogMode")
	case strings.HasPrefix(name, "Tuple"):
		w.needs = append(w.needs, "org.apache.flink.api.java.tuple."+name)
	case slices.Contains(strings.Fields("Arrays ArrayList Collections HashMap List Map"), name):
		w.needs = append(w.needs, "java.util."+name)
	case slices.Contains(strings.Fields("Long Double Float Boolean Short Byte"), name):
		return "java.lang." + name
	}
	return name
}

func (w *scalaWriter) typeName(t *jvm.Type) string {
	name := w.className(t.Name) + enclosed("[", listed(t.Args, w.typeName), "]")
	if i := slices.IndexFunc(primitives, func(p primitive) bool { return p.java == t.Name }); i >= 0 {
		name = primitives[i].scala
	} else if t.Name == "?" {
		name = "_"
	}
	return strings.Repeat("Array[", t.Dims) + name + strings.Repeat("]", t.Dims)
}

func (w *scalaWriter) value(x jvm.Expr) string {
	switch x := x.(type) {
	case *jvm.Literal:
		return strings.ReplaceAll(w.code(x), "_", "")
	case *jvm.String:
		if text := x.Value.Text; strings.HasPrefix(w.code(x), `"""`) && !strings.Contains(text, `"""`) {
			return `"""` + text + `"""`
		}
		return exprtext.Quote(x.Value.Text)
	case *jvm.Name:
		return w.className(scalaName(x.Name))
	case *jvm.Select:
		return w.expression(x.X) + "." + scalaName(x.Name.Name)
	case *jvm.Paren:
		return "(" + w.expression(x.X) + ")"
	case *jvm.Call:
		return w.call(x)
	case *jvm.New:
		return w.creation(x)
	case *jvm.NewArray:
		return w.array(x)
	case *jvm.Index:
		return w.expression(x.X) + "(" + w.expression(x.Index) + ")"
	case *jvm.ClassLiteral:
		return "classOf[" + w.typeName(x.Type) + "]"
	case *jvm.Lambda:
		return w.lambda(x)
	}
	return w.operation(x)
}

func (w *scalaWriter) operation(x jvm.Expr) string {
	switch x := x.(type) {
	case *jvm.Unary:
		if len(x.Op) == 1 {
			return x.Op + w.expression(x.X)
		}
	case *jvm.Binary:
		gap := w.breakBetween(x.Left.Span().End, x.Right.Span().Start)
		return w.expression(x.Left) + " " + x.Op.Name + cmp.Or(gap, " ") + w.expression(x.Right)
	case *jvm.Assign:
		return w.expression(x.Target) + " " + x.Op + "= " + w.expression(x.Value)
	case *jvm.Conditional:
		return "(if (" + w.expression(x.Cond) + ") " + w.expression(x.Then) + " else " + w.expression(x.Else) + ")"
	case *jvm.Cast:
		if _, isLambda := x.X.(*jvm.Lambda); isLambda {
			return w.expression(x.X)
		}
		return "(" + w.expression(x.X) + ").asInstanceOf[" + w.typeName(x.Type) + "]"
	case *jvm.MethodRef:
		if owner := lastName(x.X); x.Name.Name != "new" && owner != "" {
			if strings.HasPrefix(x.Name.Name, "get") || owner == text && x.Name.Name != "valueOf" {
				return "_." + x.Name.Name + "()"
			}
			return w.expression(x.X) + "." + x.Name.Name + "(_)"
		}
	}
	return w.untranslated(x, "Scala")
}

func (w *scalaWriter) array(x *jvm.NewArray) string {
	if len(x.Lengths) == 1 {
		return "new " + w.typeName(x.Type) + "(" + w.expression(x.Lengths[0]) + ")"
	}
	constructor := "Array"
	if x.Type != nil {
		constructor = w.typeName(x.Type)
	}
	return constructor + "(" + listed(x.Elements, w.expression) + ")"
}

func (w *scalaWriter) lambda(x *jvm.Lambda) string {
	params := listed(x.Params, w.parameter)
	if len(x.Params) != 1 || x.Params[0].Type != nil {
		params = "(" + params + ")"
	}
	if block, ok := x.Body.(*jvm.Block); ok {
		return params + " => " + w.body(block, w.result)
	}
	return params + " => " + w.expression(x.Body)
}

// boxed writes an argument for a place that takes any object, where Scala boxes nothing by itself.
func (w *scalaWriter) boxed(x jvm.Expr) string {
	number := x
	if negated, ok := x.(*jvm.Unary); ok {
		number = negated.X
	}
	box := ""
	switch n := number.(type) {
	case *jvm.Literal:
		boxes := map[string]string{"int32": "Int", "int64": "Long", "float32": "Float", "float64": "Double", "bool": "Boolean"}
		box = boxes[fmt.Sprintf("%T", n.Value)]
	case *jvm.Cast:
		if i := slices.IndexFunc(primitives, func(p primitive) bool { return p.java == n.Type.Name }); i >= 0 {
			box = primitives[i].scala
		}
	}
	if box == "" {
		return w.expression(x)
	}
	return box + ".box(" + w.expression(x) + ")"
}

// typeArgument writes the type of what a step makes. Scala finds by itself what a class or a TypeHint would say.
func (w *scalaWriter) typeArgument(x jvm.Expr) string {
	switch x.(type) {
	case *jvm.New, *jvm.ClassLiteral:
		if made, isNew := x.(*jvm.New); !isNew || jvm.SimpleName(made.Type.Name) == "TypeHint" {
			return ""
		}
	}
	return "(" + w.expression(x) + ")"
}

func (w *scalaWriter) call(c *jvm.Call) string {
	name, write, owner := scalaName(c.Name.Name), w.expression, lastName(c.X)
	if owner == "Row" || strings.HasPrefix(owner, "Tuple") {
		write = w.boxed
	}
	if c.X != nil {
		name = w.expression(c.X) + w.breakBetween(c.X.Span().End, c.Name.Range.Start) + "." + name
	}
	switch _, afterCall := c.X.(*jvm.Call); {
	case c.Name.Name == "returns" && afterCall && len(c.Args) == 1:
		// The Scala API takes the type as a second list of arguments.
		return strings.TrimRight(strings.TrimSuffix(name, ".returns"), " \n") + w.typeArgument(c.Args[0])
	case (c.Name.Name == "map" || c.Name.Name == "flatMap") && len(c.Args) == 2:
		return name + "(" + w.arguments(c.Parens.Start, c.Args[:1], write) + ")" + w.typeArgument(c.Args[1])
	case c.Name.Name == "fromData":
		name = strings.TrimSuffix(name, "fromData") + "fromElements"
	case owner == "WatermarkStrategy" && len(c.TypeArgs) == 1:
		w.element = c.TypeArgs[0]
	case c.Name.Name == "withTimestampAssigner" && len(c.Args) == 1 && w.element != nil:
		if assigner, ok := c.Args[0].(*jvm.Lambda); ok && len(assigner.Params) == 2 {
			return name + "(" + w.assigner(assigner) + ")"
		}
	case (c.Name.Name == "toRetractStream" || c.Name.Name == "toAppendStream") && len(c.Args) == 2:
		if literal, ok := c.Args[1].(*jvm.ClassLiteral); ok {
			return name + "[" + w.typeName(literal.Type) + "](" + w.expression(c.Args[0]) + ")"
		}
	}
	return name + enclosed("[", listed(c.TypeArgs, w.typeName), "]") + "(" + w.arguments(c.Parens.Start, c.Args, write) + ")"
}

// assigner writes a timestamp assigner as a class, since Scala cannot choose between the overloads for a lambda.
func (w *scalaWriter) assigner(lambda *jvm.Lambda) string {
	element, outer := w.typeName(w.element), w.indent
	w.indent += w.unit
	defer func() { w.indent = outer }()
	return "new SerializableTimestampAssigner[" + element + "] " + w.braced(func() string {
		_, body, _ := strings.Cut(w.lambda(lambda), " => ")
		return fmt.Sprintf("%soverride def extractTimestamp(%s: %s, %s: Long): Long = %s",
			w.indent, scalaName(lambda.Params[0].Name.Name), element, scalaName(lambda.Params[1].Name.Name), body)
	})
}

func (w *scalaWriter) creation(x *jvm.New) string {
	write := w.expression
	if strings.HasPrefix(x.Type.Name, "Tuple") {
		write = w.boxed
	}
	code := "new " + w.typeName(x.Type) + "(" + w.arguments(x.Parens.Start, x.Args, write) + ")"
	if x.Body != nil {
		code = strings.TrimSuffix(code, "()") + " " + w.members(x.Body, x.Body.Members)
	}
	return code
}
