package migrate

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/grammar/jvm"
)

// scalaWriter writes a Java program in Scala, for Flink's Scala API. Java's tuples stay, so that columns keep their names.
type scalaWriter struct {
	*translator
	// element is the type that the watermark strategy being written is for.
	element *jvm.Type
}

func newScalaWriter(t *translator) *scalaWriter {
	w := &scalaWriter{translator: t}
	t.unit, t.host, t.statement = "  ", w.value, w.stmt
	return w
}

func (w *scalaWriter) write() string {
	body := w.lines(w.file.Body, 0, len(w.Text), w.stmt)
	imports := slices.DeleteFunc(w.printer.Classes, func(class string) bool { return class == tableAPI+"."+jvm.SimpleName(class) })
	for _, imported := range w.file.Imports {
		switch path := imported.Path; {
		case strings.HasPrefix(path, tableAPI) && !strings.Contains(path, ".config"):
			imports = append(imports, tableAPI+"._", tableAPI+".bridge.scala._")
		case strings.HasPrefix(path, streamingAPI+".datastream") || strings.HasPrefix(path, streamingAPI+".environment"):
			imports = append(imports, streamingAPI+".scala._")
		case imported.Wildcard:
			imports = append(imports, path+"._")
		default:
			imports = append(imports, path)
		}
	}
	if !w.isWhole() {
		imports = append(imports, w.needs...)
	}
	return w.header("", imports) + body + "\n"
}

func (w *scalaWriter) stmt(stmt jvm.Stmt) string {
	switch s := stmt.(type) {
	case *jvm.ExprStmt:
		return w.effect(s.X)
	case *jvm.Var:
		return w.variable(s, false)
	case *jvm.Method:
		return w.method(s)
	case *jvm.Class:
		return w.class(s)
	case *jvm.Initializer:
		return "locally " + w.block(s.Body, w.stmt)
	case *jvm.Block:
		return "locally " + w.block(s, w.stmt)
	case *jvm.If:
		return w.ifElse(s, w.stmt)
	case *jvm.Return:
		if s.X == nil {
			return "return"
		}
		return "return " + w.expression(s.X)
	case *jvm.Throw:
		return "throw " + w.expression(s.X)
	case *jvm.Try:
		return w.try(s)
	}
	return w.loop(stmt)
}

// effect writes an expression whose value is not used.
func (w *scalaWriter) effect(x jvm.Expr) string {
	if step, ok := x.(*jvm.Unary); ok && len(step.Op) == 2 {
		return w.expression(step.X) + " " + step.Op[:1] + "= 1"
	}
	return w.expression(x)
}

// result writes the last statement of a function, where Scala needs no return.
func (w *scalaWriter) result(stmt jvm.Stmt) string {
	switch s := stmt.(type) {
	case *jvm.Return:
		if s.X != nil {
			return w.expression(s.X)
		}
	case *jvm.If:
		if s.Else != nil {
			return w.ifElse(s, w.result)
		}
	}
	return w.stmt(stmt)
}

func (w *scalaWriter) loop(stmt jvm.Stmt) string {
	jumps := false
	jvm.Walk(stmt, func(n jvm.Node) bool {
		_, isJump := n.(*jvm.Jump)
		jumps = jumps || isJump
		return !jumps
	})
	switch s := stmt.(type) {
	case *jvm.ForEach:
		if !jumps {
			return "for (" + scalaName(s.Var.Name.Name) + " <- " + w.expression(s.In) + ") " + w.block(s.Body, w.stmt)
		}
	case *jvm.While:
		if !jumps && !s.DoFirst {
			return "while (" + w.expression(s.Cond) + ") " + w.block(s.Body, w.stmt)
		}
	case *jvm.Loop:
		if !jumps && s.Cond != nil {
			return w.counting(s)
		}
	}
	return w.untranslated(stmt, "Scala")
}

func (w *scalaWriter) counting(s *jvm.Loop) string {
	body := &jvm.Block{At: jvm.At{Range: s.Body.Span()}, Stmts: []jvm.Stmt{s.Body}}
	if block, ok := s.Body.(*jvm.Block); ok {
		body.Stmts = slices.Clone(block.Stmts)
	}
	for _, update := range s.Update {
		body.Stmts = append(body.Stmts, jvm.AsStmt(update))
	}
	return "locally " + w.block(&jvm.Block{At: s.At, Stmts: append(slices.Clone(s.Init), &jvm.While{At: s.At, Cond: s.Cond, Body: body})}, w.stmt)
}

func (w *scalaWriter) try(s *jvm.Try) string {
	if len(s.Resources) > 0 {
		return w.untranslated(s, "Scala")
	}
	code := "try " + w.block(s.Body, w.stmt)
	if len(s.Catches) > 0 {
		code += " catch " + w.braced(func() string {
			var arms []string
			for _, arm := range s.Catches {
				for _, pattern := range arm.Patterns {
					if caught, ok := pattern.(*jvm.BindPattern); ok {
						handler := w.block(&jvm.Block{At: arm.At, Stmts: arm.Body}, w.stmt)
						arms = append(arms, w.indent+"case "+scalaName(caught.Name.Name)+": "+w.typeName(caught.Type)+" => "+handler)
					}
				}
			}
			return strings.Join(arms, "\n")
		})
	}
	if s.Finally != nil {
		code += " finally " + w.block(s.Finally, w.stmt)
	}
	return code
}

func (w *scalaWriter) variable(v *jvm.Var, isField bool) string {
	if v.Type == nil && v.Value == nil {
		return w.untranslated(v, "Scala")
	}
	keyword, name := "val ", scalaName(v.Name.Name)
	if v.Value == nil || !v.Has("final") && (isField || w.assigned[v.Name.Name]) {
		keyword = "var "
	}
	_, isCall := v.Value.(*jvm.Call)
	// A stream's class has another name in the Scala API, so the result of a call is left to inference.
	if v.Type != nil && (!isCall || keyword == "var ") {
		name += ": " + w.typeName(v.Type)
	} else if v.Type != nil && isStreamClass(v.Type.Name) && len(v.Type.Args) == 1 && w.hidesElement(v.Value) {
		name += ": DataStream[" + w.typeName(v.Type.Args[0]) + "]"
	}
	switch array, isArray := v.Value.(*jvm.NewArray); {
	case v.Value == nil && isField:
		return keyword + name + " = _"
	case v.Value == nil:
		return keyword + name + " = null.asInstanceOf[" + w.typeName(v.Type) + "]"
	case isArray && array.Type == nil:
		return keyword + name + " = Array(" + listed(array.Elements, w.expression) + ")"
	}
	return keyword + name + " =" + cmp.Or(w.breakBetween(v.Name.Range.End, v.Value.Span().Start), " ") + w.expression(v.Value)
}

func isStreamClass(name string) bool {
	return slices.Contains([]string{"DataStream", "DataStreamSource", "SingleOutputStreamOperator"}, jvm.SimpleName(name))
}

// hidesElement reports whether only the variable's declaration may show what a stream holds, as with a source whose
// class is in another file.
func (w *scalaWriter) hidesElement(stream jvm.Expr) bool {
	made, isCall := stream.(*jvm.Call)
	if isCall && (made.Name.Name == "assignTimestampsAndWatermarks" || made.Name.Name == "filter") {
		return w.hidesElement(made.X)
	}
	return !isCall || !slices.Contains([]string{"fromElements", "fromData", "socketTextStream", "readTextFile"}, made.Name.Name)
}

func (w *scalaWriter) parameter(p *jvm.Param) string {
	if p.Type == nil {
		return scalaName(p.Name.Name)
	}
	return scalaName(p.Name.Name) + ": " + w.typeName(p.Type)
}

func (w *scalaWriter) method(m *jvm.Method) string {
	params := "(" + listed(m.Params, w.parameter) + ")"
	if m.Constructor {
		if len(m.Params) == 0 && len(m.Body.Stmts) == 0 {
			return "" // the primary constructor
		} else if len(m.Params) == 0 {
			return "locally " + w.block(m.Body, w.stmt)
		}
		return "def this" + params + " = " + w.braced(func() string {
			return strings.TrimRight(w.indent+"this()\n"+w.lines(m.Body.Stmts, m.Body.Range.Start, m.Body.Range.End, w.stmt), "\n")
		})
	}
	code := "def " + scalaName(m.Name.Name) + enclosed("[", listed(m.TypeParams, identName), "]") + params + ": " + w.typeName(m.Result)
	if m.Annotation("Override") != nil || m.Name.Name == "toString" {
		code = "override " + code
	}
	if m.Body != nil {
		code += " = " + w.body(m.Body, w.result)
	}
	return code
}

func isStatic(member jvm.Stmt) bool {
	switch m := member.(type) {
	case *jvm.Var:
		return m.Has("static")
	case *jvm.Method:
		return m.Has("static")
	case *jvm.Initializer:
		return m.Static
	case *jvm.Class:
		return m.Has("static") || m.Kind != jvm.PlainClass
	}
	return false
}

func (w *scalaWriter) members(c *jvm.Class, members []jvm.Stmt) string {
	end := c.Braces.Start
	if len(members) > 0 {
		end = members[len(members)-1].Span().End
	}
	return w.braced(func() string {
		return w.lines(members, c.Braces.Start, end, func(member jvm.Stmt) string {
			if field, ok := member.(*jvm.Var); ok {
				return w.variable(field, true)
			}
			return w.stmt(member)
		})
	})
}

// class puts static members into a companion object.
func (w *scalaWriter) class(c *jvm.Class) string {
	if c.Kind == jvm.Enum || len(c.Annotations) > 0 && c.Annotation("SuppressWarnings") == nil {
		return w.untranslated(c, "Scala")
	}
	own := slices.DeleteFunc(slices.Clone(c.Members), isStatic)
	static := slices.DeleteFunc(slices.Clone(c.Members), func(m jvm.Stmt) bool { return !isStatic(m) })
	name, parents := scalaName(c.Name.Name), c.Implements
	if c.Extends != nil {
		parents = append([]*jvm.Type{c.Extends}, parents...)
	}
	var parts []string
	if len(own) > 0 || len(static) == 0 || c.Kind != jvm.PlainClass {
		head := map[jvm.ClassKind]string{jvm.PlainClass: "class ", jvm.Interface: "trait ", jvm.Record: "case class "}[c.Kind] + name +
			enclosed("[", listed(c.TypeParams, identName), "]") + enclosed("(", listed(c.Params, w.parameter), ")")
		for i, parent := range parents {
			head += []string{" extends ", " with "}[min(i, 1)] + w.typeName(parent)
		}
		parts = append(parts, strings.TrimSuffix(head+" "+w.members(c, own), " {}"))
	}
	if len(static) > 0 {
		parts = append(parts, "object "+name+" "+w.members(c, static))
	}
	return strings.Join(parts, "\n"+w.indent)
}
