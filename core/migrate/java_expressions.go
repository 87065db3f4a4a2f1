package migrate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/grammar/jvm"
	"tableplay/grammar/scala"
)

// javaName gives a plain name to the parameter that the grammar makes up for an underscore.
func javaName(name string) string { return strings.Replace(name, "_$", "x", 1) }

func (w *javaWriter) typeName(t *jvm.Type, boxed bool) string {
	if i := slices.IndexFunc(primitives, func(p primitive) bool { return p.scala == t.Name }); i >= 0 && boxed {
		return primitives[i].box
	} else if i >= 0 {
		return primitives[i].java
	}
	switch {
	case t.Name == "Array" && len(t.Args) == 1:
		return w.typeName(t.Args[0], false) + "[]"
	case t.Name == "Any" || t.Name == "AnyRef":
		return "Object"
	case strings.HasPrefix(t.Name, "Tuple"):
		w.needs = append(w.needs, "org.apache.flink.api.java.tuple."+t.Name)
	}
	return t.Name + enclosed("<", listed(t.Args, func(arg *jvm.Type) string { return w.typeName(arg, true) }), ">")
}

// elementOf returns the element type of a stream variable, if a run of the program found it.
func (w *javaWriter) elementOf(variable string) string {
	if w.built == nil {
		return ""
	}
	for _, stream := range w.built.Streams {
		if parsed := scala.Parse("var x: "+stream.Type, 0); stream.Name == variable && len(parsed.Body) == 1 {
			if v, ok := parsed.Body[0].(*jvm.Var); ok && v.Type != nil {
				return w.typeName(v.Type, true)
			}
		}
	}
	return ""
}

// element returns the type of the elements that an expression makes or holds, where that is plain to see, or "".
func (w *javaWriter) element(x jvm.Expr) string {
	switch x := jvm.Unparen(x).(type) {
	case *jvm.Name:
		return w.elementOf(x.Name)
	case *jvm.String:
		return text
	case *jvm.Literal:
		return map[string]string{"int32": "Integer", "int64": "Long", "float32": "Float", "float64": "Double", "bool": "Boolean"}[fmt.Sprintf("%T", x.Value)]
	case *jvm.Select:
		return map[string]string{"toInt": "Integer", "toLong": "Long", "toDouble": "Double", "trim": text}[x.Name.Name]
	case *jvm.Tuple:
		parts := listed(x.Elements, func(part jvm.Expr) string { return cmp.Or(w.element(part), "?") })
		if !strings.Contains(parts, "?") {
			return "Tuple" + strconv.Itoa(len(x.Elements)) + "<" + parts + ">"
		}
	case *jvm.New:
		return w.typeName(x.Type, true)
	case *jvm.Lambda:
		if block, ok := x.Body.(*jvm.Block); ok && len(block.Stmts) > 0 {
			if last, ok := block.Stmts[len(block.Stmts)-1].(*jvm.ExprStmt); ok {
				return w.element(last.X)
			}
		}
		return w.element(x.Body)
	case *jvm.Call:
		switch name := x.Name.Name; {
		case x.X == nil && w.classes[name]:
			return name
		case name == "flatMap" && strings.Contains(w.code(x), ".split("):
			return text
		case name == "filter":
			return w.element(x.X)
		case len(x.Args) > 0 && slices.Contains(strings.Fields("fromElements fromCollection Seq List map"), name):
			return w.element(x.Args[0])
		}
	}
	return ""
}

func (w *javaWriter) value(x jvm.Expr) string {
	switch x := x.(type) {
	case *jvm.Literal:
		return w.code(x)
	case *jvm.String:
		return w.stringLiteral(x.Value.Text)
	case *jvm.Interpolated:
		return w.interpolated(x)
	case *jvm.Name:
		if x.Name == "getClass" {
			// An object's methods become static ones, which have no this.
			return "new Object() {}.getClass()"
		}
		return javaName(x.Name)
	case *jvm.Paren:
		return "(" + w.expression(x.X) + ")"
	case *jvm.Select:
		return w.selection(x)
	case *jvm.Call:
		return w.call(x)
	case *jvm.Tuple:
		class := w.typeName(&jvm.Type{Name: "Tuple" + strconv.Itoa(len(x.Elements))}, true)
		return class + ".of(" + listed(x.Elements, w.expression) + ")"
	case *jvm.ClassLiteral:
		return w.typeName(&jvm.Type{Name: x.Type.Name}, true) + ".class"
	case *jvm.Lambda:
		return w.lambda(x)
	case *jvm.New:
		code := "new " + w.typeName(x.Type, true) + "(" + listed(x.Args, w.expression) + ")"
		if x.Body != nil {
			code += " " + w.members(x.Body)
		}
		return code
	}
	return w.operation(x)
}

func (w *javaWriter) operation(x jvm.Expr) string {
	switch x := x.(type) {
	case *jvm.Unary:
		return x.Op + w.expression(x.X)
	case *jvm.Assign:
		return w.expression(x.Target) + " " + x.Op + "= " + w.expression(x.Value)
	case *jvm.Cast:
		return w.expression(x.X)
	case *jvm.NamedArg:
		w.remark(x.Range, diag.Say("migrate.named-argument", "name", x.Name.Name))
		return w.expression(x.Value)
	case *jvm.Apply:
		if len(x.Args) == 1 && strings.Contains(w.code(x.Args[0]), "Type") {
			return w.expression(x.X) + ".returns(" + w.expression(x.Args[0]) + ")"
		} else if len(x.Args) == 1 {
			return w.expression(x.X) + "[" + w.expression(x.Args[0]) + "]"
		}
	case *jvm.If:
		then, isValue := x.Then.(*jvm.ExprStmt)
		if otherwise, ok := x.Else.(*jvm.ExprStmt); ok && isValue {
			return "(" + w.expression(x.Cond) + " ? " + w.expression(then.X) + " : " + w.expression(otherwise.X) + ")"
		}
	case *jvm.Binary:
		return w.binary(x)
	}
	return w.untranslated(x, "Java")
}

func (w *javaWriter) binary(x *jvm.Binary) string {
	left := w.expression(x.Left)
	switch op := x.Op.Name; {
	case unicode.IsLetter([]rune(op)[0]):
		c, _ := w.asCall(x)
		return left + "." + op + "(" + listed(c.args, w.expression) + ")"
	case (op == "==" || op == "!=") && (w.classOf(x.Left) == text || w.classOf(x.Right) == text):
		return map[string]string{"!=": "!"}[op] + left + ".equals(" + w.expression(x.Right) + ")"
	default:
		return left + " " + op + cmp.Or(w.breakBetween(x.Op.Range.End, x.Right.Span().Start), " ") + w.expression(x.Right)
	}
}

// stringLiteral gives each line of a text a literal of its own, since text blocks need Java 15.
func (w *javaWriter) stringLiteral(value string) string {
	var lines []string
	for line := range strings.Lines(value) {
		lines = append(lines, exprtext.Quote(line))
	}
	return cmp.Or(strings.Join(lines, "\n"+w.indent+w.unit+"+ "), `""`)
}

func (w *javaWriter) interpolated(x *jvm.Interpolated) string {
	if x.Prefix != "s" && x.Prefix != "$" {
		return w.untranslated(x, "Java")
	}
	code := w.stringLiteral(x.Parts[0].Text)
	for i, arg := range x.Args {
		code += " + (" + w.expression(arg) + ") + " + w.stringLiteral(x.Parts[i+1].Text)
	}
	return strings.TrimSuffix(x.Prefix, "s") + "(" + strings.TrimSuffix(code, ` + ""`) + ")"
}

func (w *javaWriter) lambda(x *jvm.Lambda) string {
	params := listed(x.Params, func(p *jvm.Param) string { return javaName(p.Name.Name) })
	if len(x.Params) != 1 {
		params = "(" + params + ")"
	}
	if block, ok := x.Body.(*jvm.Block); ok {
		return params + " -> " + w.body(block, w.result)
	}
	return params + " -> " + w.expression(x.Body)
}

func (w *javaWriter) selection(x *jvm.Select) string {
	name := x.Name.Name
	if value, ok := w.stringValue(x); ok && name == "stripMargin" {
		return w.stringLiteral(value.Text)
	}
	parsers := map[string]string{"toInt": "Integer.parseInt", "toLong": "Long.parseLong", "toDouble": "Double.parseDouble"}
	switch {
	case parsers[name] != "":
		return parsers[name] + "(" + w.expression(x.X) + ")"
	case name == "asInstanceOf" && len(x.TypeArgs) == 1:
		return "((" + w.typeName(x.TypeArgs[0], false) + ") " + w.expression(x.X) + ")"
	case tupleField(name) != name || w.fields[name] || unicode.IsUpper([]rune(name + "_")[0]) || isPackage(x.X):
		return w.expression(x.X) + "." + tupleField(name)
	}
	return w.call(&jvm.Call{At: x.At, X: x.X, Name: x.Name, TypeArgs: x.TypeArgs})
}

func isPackage(x jvm.Expr) bool {
	dotted, _ := jvm.Dotted(x)
	root, _, _ := strings.Cut(dotted, ".")
	return (root == "org" || root == "java") && dotted == strings.ToLower(dotted)
}

func (w *javaWriter) call(c *jvm.Call) string {
	if c.X == nil {
		return w.bareCall(c)
	}
	receiver, name := w.expression(c.X), c.Name.Name
	dot := w.breakBetween(c.X.Span().End, c.Name.Range.Start) + "."
	switch {
	case name == "box" && len(c.Args) == 1:
		return w.expression(c.Args[0])
	case name == "flatMap" && len(c.Args) == 1:
		if f, ok := c.Args[0].(*jvm.Lambda); ok && len(f.Params) == 1 {
			if body, ok := f.Body.(*jvm.Call); ok && body.Name.Name == "split" {
				return receiver + dot + name + w.flatMap(f)
			}
		}
	case name == "toTable" && len(c.Args) > 0:
		return w.expression(c.Args[0]) + ".fromDataStream(" + receiver + enclosed(", ", listed(c.Args[1:], w.expression), "") + ")"
	case strings.HasPrefix(name, "to") && strings.HasSuffix(name, "Stream"):
		return w.toStream(c, receiver)
	case name == "assignAscendingTimestamps" && len(c.Args) == 1 && w.element(c.X) != "":
		if key, ok := c.Args[0].(*jvm.Lambda); ok {
			w.needs = append(w.needs, "org.apache.flink.api.common.eventtime.WatermarkStrategy")
			assigner := &jvm.Lambda{Params: append(slices.Clone(key.Params), &jvm.Param{Name: jvm.Ident{Name: "previous"}}), Body: key.Body}
			return receiver + dot + "assignTimestampsAndWatermarks(WatermarkStrategy.<" + w.element(c.X) + ">forMonotonousTimestamps()\n" +
				w.indent + w.unit + w.unit + ".withTimestampAssigner(" + w.lambda(assigner) + "))"
		}
	}
	typeArgs := enclosed("<", listed(c.TypeArgs, func(t *jvm.Type) string { return w.typeName(t, true) }), ">")
	code := receiver + dot + typeArgs + name + "(" + w.arguments(c.Parens.Start, c.Args, w.expression) + ")"
	if made := w.element(c); w.erasesType(c, made) {
		code += w.returns(made)
	}
	return code
}

// erasesType reports whether Java hides from Flink what a step with a lambda makes.
func (w *javaWriter) erasesType(step *jvm.Call, made string) bool {
	return made != "" && (step.Name.Name == "flatMap" || step.Name.Name == "map" && strings.Contains(made, "<"))
}

func (w *javaWriter) returns(element string) string {
	w.needs = append(w.needs, "org.apache.flink.api.common.typeinfo.TypeHint")
	return ".returns(new TypeHint<" + element + ">() {})"
}

// flatMap writes a function that gives an array as one that hands its elements to a collector.
func (w *javaWriter) flatMap(f *jvm.Lambda) string {
	w.needs = append(w.needs, "org.apache.flink.util.Collector")
	return "((String " + javaName(f.Params[0].Name.Name) + ", Collector<String> out) -> java.util.Arrays.stream(" +
		w.expression(f.Body) + ").forEach(out::collect))" + w.returns(text)
}

// toStream writes a conversion, which Scala also lets a table do by itself.
func (w *javaWriter) toStream(c *jvm.Call, receiver string) string {
	args := listed(c.Args, w.expression)
	if w.classOf(c.X) != environment {
		receiver, args = w.environment, receiver+enclosed(", ", args, "")
	}
	if len(c.TypeArgs) == 1 && len(c.TypeArgs[0].Args) > 0 {
		w.needs = append(w.needs, "org.apache.flink.api.common.typeinfo.TypeHint")
		args += ", new TypeHint<" + w.typeName(c.TypeArgs[0], true) + ">() {}.getTypeInfo()"
	} else if len(c.TypeArgs) == 1 {
		args += ", " + w.typeName(c.TypeArgs[0], true) + ".class"
	}
	return receiver + "." + c.Name.Name + "(" + args + ")"
}

func (w *javaWriter) bareCall(c *jvm.Call) string {
	name, args := c.Name.Name, w.arguments(c.Parens.Start, c.Args, w.expression)
	_, isVariable := w.variables[name]
	_, isMethod := w.results[name]
	switch {
	case isMethod:
	case isVariable:
		return name + "[" + args + "]"
	case name == "Seq" || name == "List":
		return "java.util.Arrays.asList(" + args + ")"
	case name == "println":
		return "System.out.println(" + args + ")"
	case name != "" && unicode.IsUpper([]rune(name)[0]):
		return "new " + name + "(" + args + ")"
	}
	return name + "(" + args + ")"
}
