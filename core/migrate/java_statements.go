package migrate

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"tableplay/grammar/jvm"
)

// javaWriter writes a Scala program in Java. Case classes become POJOs, and tuples become Flink's.
type javaWriter struct {
	*translator
	classes map[string]bool // the program's own
	fields  map[string]bool // of those classes
	// environment is the variable that holds the table environment.
	environment string
	static      bool // members are those of an object
}

func newJavaWriter(t *translator) *javaWriter {
	w := &javaWriter{translator: t, classes: map[string]bool{}, fields: map[string]bool{}, environment: "tEnv"}
	t.unit, t.host, t.statement, t.rename = "    ", w.value, w.stmt, tupleField
	jvm.Walk(t.file, func(n jvm.Node) bool {
		switch n := n.(type) {
		case *jvm.Class:
			w.classes[n.Name.Name] = n.Kind != jvm.Object
			for _, p := range n.Params {
				w.fields[p.Name.Name] = true
			}
			for _, member := range n.Members {
				if field, ok := member.(*jvm.Var); ok {
					w.fields[field.Name.Name] = true
				}
			}
		case *jvm.Var:
			if t.classOf(n.Value) == environment {
				w.environment = n.Name.Name
			}
		}
		return true
	})
	return w
}

// tupleField turns _1 into f0.
func tupleField(name string) string {
	if position, err := strconv.Atoi(strings.TrimPrefix(name, "_")); err == nil && name[0] == '_' && position > 0 {
		return "f" + strconv.Itoa(position-1)
	}
	return name
}

var scalaPackage = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|\.)scala(\.|$)`) })

func (w *javaWriter) write() string {
	w.static = true
	body := w.topLevel()
	var imports []string
	for _, imported := range w.file.Imports {
		if path := imported.Path; imported.Wildcard && !scalaPackage().MatchString(path) {
			imports = append(imports, path+".*")
		} else if !scalaPackage().MatchString(path) {
			imports = append(imports, path)
		}
	}
	if w.isWhole() {
		imports = slices.Concat(imports, w.needs, w.printer.Classes, []string{
			streamingAPI + ".datastream.*", streamingAPI + ".environment.*", tableAPI + ".*", tableAPI + ".bridge.java.*",
			"static " + expressions + ".*",
		})
	}
	return w.header(";", imports) + body + "\n"
}

// topLevel makes a file's first object its one public class, and the other classes members of that.
func (w *javaWriter) topLevel() string {
	body := w.file.Body
	i := slices.IndexFunc(body, func(s jvm.Stmt) bool {
		class, ok := s.(*jvm.Class)
		return ok && class.Kind == jvm.Object && class.Extends == nil
	})
	if i < 0 {
		return w.lines(body, 0, len(w.Text), w.stmt)
	}
	object := *body[i].(*jvm.Class)
	object.Members, object.Braces.End = slices.Concat(body[:i], object.Members, body[i+1:]), len(w.Text)
	return "public class " + object.Name.Name + " " + w.members(&object)
}

func (w *javaWriter) stmt(stmt jvm.Stmt) string {
	switch s := stmt.(type) {
	case *jvm.ExprStmt:
		return w.expression(s.X) + ";"
	case *jvm.Var:
		return w.variable(s)
	case *jvm.Method:
		return w.method(s)
	case *jvm.Class:
		return w.class(s)
	case *jvm.Block:
		return w.block(s, w.stmt)
	case *jvm.If:
		return w.ifElse(s, w.stmt)
	case *jvm.Throw:
		return "throw " + w.expression(s.X) + ";"
	case *jvm.Return:
		if s.X == nil {
			return "return;"
		}
		return "return " + w.expression(s.X) + ";"
	case *jvm.While:
		if !s.DoFirst {
			return "while (" + w.expression(s.Cond) + ") " + w.block(s.Body, w.stmt)
		}
	case *jvm.For:
		if bound, ok := s.Clauses[0].Pattern.(*jvm.BindPattern); ok && len(s.Clauses) == 1 && !s.Yield {
			return w.forEach(bound.Name.Name, s.Clauses[0].X) + w.block(s.Body, w.stmt)
		}
	}
	return w.untranslated(stmt, "Java")
}

func (w *javaWriter) forEach(name string, in jvm.Expr) string {
	if span, ok := in.(*jvm.Binary); ok && (span.Op.Name == "to" || span.Op.Name == "until") {
		test := map[string]string{"to": " <= ", "until": " < "}[span.Op.Name]
		return "for (int " + name + " = " + w.expression(span.Left) + "; " + name + test + w.expression(span.Right) + "; " + name + "++) "
	}
	return "for (var " + name + " : " + w.expression(in) + ") "
}

// result writes the last statement of a function, whose value Java must return.
func (w *javaWriter) result(stmt jvm.Stmt) string {
	switch s := stmt.(type) {
	case *jvm.ExprStmt:
		return "return " + w.expression(s.X) + ";"
	case *jvm.If:
		if s.Else != nil {
			return w.ifElse(s, w.result)
		}
	}
	return w.stmt(stmt)
}

func (w *javaWriter) variable(v *jvm.Var) string {
	if v.Pattern != nil {
		return w.unpacking(v)
	}
	declared := "var"
	switch class := w.classOf(v.Value); {
	case v.Type != nil:
		declared = w.typeName(v.Type, false)
	case v.Value != nil && strings.HasPrefix(w.code(v.Value), "StreamExecutionEnvironment."):
		declared = "StreamExecutionEnvironment"
	case class != "" && class != foreign:
		declared = class
	case w.elementOf(v.Name.Name) != "":
		declared = "DataStream<" + w.elementOf(v.Name.Name) + ">"
	}
	if v.Value == nil {
		return declared + " " + v.Name.Name + ";"
	}
	gap := cmp.Or(w.breakBetween(v.Name.Range.End, v.Value.Span().Start), " ")
	value := w.expression(v.Value)
	if last, ok := v.Value.(*jvm.Call); ok && w.erasesType(last, w.elementOf(v.Name.Name)) && !strings.HasSuffix(value, "{})") {
		value += w.returns(w.elementOf(v.Name.Name))
	}
	return declared + " " + v.Name.Name + " =" + gap + value + ";"
}

// unpacking writes val Array(a, b) = x.
func (w *javaWriter) unpacking(v *jvm.Var) string {
	array, ok := v.Pattern.(*jvm.ExtractPattern)
	if !ok || array.Name != "Array" || v.Value == nil {
		return w.untranslated(v, "Java")
	}
	var lines string
	for i, part := range array.Args {
		if named, ok := part.(*jvm.BindPattern); ok {
			lines += "\n" + w.indent + "var " + named.Name.Name + " = unpacked[" + strconv.Itoa(i) + "];"
		}
	}
	return "var unpacked = " + w.expression(v.Value) + ";" + lines
}

func (w *javaWriter) parameter(p *jvm.Param) string {
	if p.Type == nil {
		return p.Name.Name
	}
	return w.typeName(p.Type, false) + " " + p.Name.Name
}

func (w *javaWriter) method(m *jvm.Method) string {
	if m.Constructor || m.Body == nil {
		return w.untranslated(m, "Java")
	}
	code, result, last := "public ", "Object", w.result
	if w.static {
		code += "static "
	}
	if m.Result != nil {
		result = w.typeName(m.Result, false)
	}
	if result == "void" || m.Name.Name == "main" {
		result, last = "void", w.stmt
	}
	code += enclosed("<", listed(m.TypeParams, identName), "> ") + result + " " + m.Name.Name + "(" + listed(m.Params, w.parameter) + ") "
	if m.Name.Name == "main" {
		code += "throws Exception "
	}
	return code + w.body(m.Body, last)
}

func (w *javaWriter) class(c *jvm.Class) string {
	if c.Kind == jvm.Interface || c.Extends != nil && c.Extends.Name == "App" {
		return w.untranslated(c, "Java")
	}
	code := "public static class " + c.Name.Name + enclosed("<", listed(c.TypeParams, identName), ">")
	if c.Extends != nil {
		name := jvm.SimpleName(c.Extends.Name)
		isInterface := slices.Contains(strings.Fields("MapFunction FlatMapFunction FilterFunction SourceFunction Serializable"), name) ||
			strings.HasSuffix(name, "Assigner") || strings.HasPrefix(name, "AssignerWith")
		code += map[bool]string{true: " implements ", false: " extends "}[isInterface] + w.typeName(c.Extends, true)
	}
	return code + " " + w.members(c)
}

func (w *javaWriter) members(c *jvm.Class) string {
	outer := w.static
	w.static = c.Kind == jvm.Object
	defer func() { w.static = outer }()
	return w.braced(func() string {
		members := w.lines(c.Members, c.Braces.Start, c.Braces.End, func(member jvm.Stmt) string {
			if _, isField := member.(*jvm.Var); isField && w.static {
				return "static " + w.stmt(member)
			}
			return w.stmt(member)
		})
		return strings.Trim(w.constructors(c)+"\n"+members, "\n")
	})
}

// constructors writes a class's parameters as the fields and the two constructors of a POJO.
func (w *javaWriter) constructors(c *jvm.Class) string {
	if len(c.Params) == 0 {
		return ""
	}
	var fields, assignments string
	for _, p := range c.Params {
		fields += w.indent + "public " + w.parameter(p) + ";\n"
		assignments += w.indent + w.unit + "this." + p.Name.Name + " = " + p.Name.Name + ";\n"
	}
	constructor := "\n" + w.indent + "public " + c.Name.Name
	return fields + constructor + "() {}\n" + constructor + "(" + listed(c.Params, w.parameter) + ") {\n" + assignments + w.indent + "}\n"
}
