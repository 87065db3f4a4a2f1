package tableapi

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/flinkapi/surface"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// scalaClasses adds what Flink's Scala API gives the same classes through implicit conversions.
func scalaClasses() []host.Class {
	inScala := func(name string, imported bool, declare func(*host.Members)) host.Class {
		return host.Class{Name: name, Imported: imported, Declare: func(m *host.Members) {
			if m.Scala {
				declare(m)
			}
		}}
	}
	return []host.Class{
		inScala(apiPackage+"ApiExpression", true, declareScalaOperators),
		inScala(apiPackage+"ApiExpression", true, declareScalaLiterals),
		inScala(apiPackage+"Expressions", true, func(m *host.Members) {
			m.Method("static rowInterval(long) ApiExpression", lit)
			m.Method("static concat_ws(Object, Object...) ApiExpression", func(c *host.Call) (host.Value, error) {
				c.Name = "concatWs"
				return callStatic(c)
			})
		}),
		inScala("scala.Symbol", false, rejectUnknownMethods),
		inScala(apiPackage+"Table", false, declareTableConversions),
		inScala(streamEnvironmentClass, false, func(m *host.Members) {
			m.Methods("toAppendStream(Table) DataStream; toRetractStream(Table) DataStream", toStream)
			if m.Has(release.ScalaStreams) {
				m.Tolerant("registerDataStream(String, DataStream, Expression, Expression...)", on((*environment).createView))
			}
		}),
		inScala(host.DataStreamClass, true, declareStreamConversions),
	}
}

func declareScalaOperators(m *host.Members) {
	as := func(method string) host.Func {
		return on(func(e expression, c *host.Call) (host.Value, error) { return e.apply(c, method) })
	}
	for sign, method := range map[string]string{
		"&&": "and", "||": "or", ">": "isGreater", ">=": "isGreaterOrEqual", "<": "isLess", "<=": "isLessOrEqual",
		"===": "isEqual", "!==": "isNotEqual", "+": "plus", "-": "minus", "*": "times", "/": "dividedBy", "%": "mod",
		"to": "rangeTo",
	} {
		m.Method(sign+"(Expression) ApiExpression", on(func(e expression, c *host.Call) (host.Value, error) {
			if err := checkOperands(c, e); err != nil {
				return nil, err
			}
			return e.apply(c, method)
		}))
	}
	m.Method("?(Expression, Expression) ApiExpression", as("then"))
	m.Method("unary_!() ApiExpression", as("not"))
	m.Method("unary_-() ApiExpression", as("minusPrefix"))
	m.Method("unary_+() ApiExpression", func(c *host.Call) (host.Value, error) { return c.Receiver, nil })
	m.Method("rows() ApiExpression", as("rows"))
	m.Method("as(Symbol, Symbol...) ApiExpression", on(func(e expression, c *host.Call) (host.Value, error) {
		for i, arg := range c.Args {
			if name, ok := arg.Value.(host.Symbol); ok {
				c.Args[i].Value = name.Name
			}
		}
		return e.apply(c, "as")
	}))
	m.Methods("trim(boolean) ApiExpression; trim(boolean, Object) ApiExpression;"+
		"trim(boolean, boolean, Expression) ApiExpression", on(scalaTrim))
}

// scalaTrim is trim(removeLeading, removeTrailing, character), whose arguments have names and defaults.
func scalaTrim(e expression, c *host.Call) (host.Value, error) {
	given, err := nodesOf(c, c.Args)
	args := []*expr.Node{implied(true), implied(true), implied(" "), e.node}
	for i, arg := range given {
		if named := slices.Index([]string{"removeLeading", "removeTrailing", "character"}, c.Args[i].Name); named >= 0 {
			i = named
		}
		args[i] = arg
	}
	return call(c, "trim", args...), err
}

// checkOperands refuses 1 + 'a. A number has the operator itself, and Scala will not convert both sides to find another.
func checkOperands(c *host.Call, left expression) error {
	if left.node.Kind != expr.Literal || left.node.Type == nil || !left.node.Type.Is(types.Numbers) || c.Name == "to" || len(c.Name) > 2 {
		return nil
	}
	at := c.Args[0].Range
	symbol, isSymbol := c.Program.SyntaxAt(at).(*jvm.Symbol)
	switch c.Program.SyntaxAt(left.node.Range).(type) {
	case *jvm.Call, *jvm.Paren:
		return nil
	}
	if !isSymbol {
		return nil
	}
	right, reference := "'"+symbol.Name, `$"`+symbol.Name+`"`
	return diag.CompileError("overloaded method value %s with alternatives cannot be applied to (Symbol)", c.Name).At(at).
		Explain("plain-value.symbol", "operator", c.Name, "symbol", right, "reference", reference).
		Propose(diag.Say("no-such-method.fix", "name", reference), fix.Rename(at, reference))
}

// rejectUnknownMethods makes a compile error of a method that neither a symbol nor an expression has.
func rejectUnknownMethods(m *host.Members) {
	m.Dynamic(func(c *host.Call) (host.Func, bool) {
		return func(c *host.Call) (host.Value, error) {
			return nil, c.Missing("Symbol", surface.Names(surface.In(c.Job.Release, surface.Methods("ApiExpression"))))
		}, !c.Library.Responds(c.Receiver, c.Name)
	})
}

func declareScalaLiterals(m *host.Members) {
	convert := func(c *host.Call) (host.Value, error) {
		nodes, err := nodesOf(c, c.Args)
		if err != nil {
			return nil, err
		}
		warnOfEquality(c)
		return expression{nodes[0]}, nil
	}
	for from := range strings.FieldsSeq(`Symbol String int long double float short byte boolean BigDecimal TableSymbol
		java.sql.Date java.sql.Time java.sql.Timestamp LocalDate LocalTime LocalDateTime Row List Seq Map scala.Array`) {
		m.Implicit(from, convert)
	}
}

// warnOfEquality warns of 'a == 1, which Scala works out to false before Flink sees it.
func warnOfEquality(c *host.Call) {
	constant, isBool := c.Arg(0).(bool)
	if !isBool {
		return
	}
	jvm.Any(c.Program.SyntaxAt(c.Range), func(x *jvm.Binary) bool {
		compares := (x.Op.Name == "==" || x.Op.Name == "!=") && jvm.Any(x, isReference)
		if compares {
			meant := x.Op.Name + "="
			c.Job.Note(diag.Warn(x.Op.Range, "scala-equality", "code", fix.Written(c.Range), "value", constant, "operator", meant).
				Propose(diag.Say("scala-equality.use", "operator", meant), fix.Rename(x.Op.Range, meant)))
		}
		return compares
	})
}

// isReference reports whether a node is $"a" or 'a.
func isReference(node jvm.Node) bool {
	_, isSymbol := node.(*jvm.Symbol)
	text, isText := node.(*jvm.Interpolated)
	return isSymbol || isText && text.Prefix == "$"
}

func declareTableConversions(m *host.Members) {
	m.Methods("toAppendStream() DataStream; toRetractStream() DataStream", toStream)
	if m.Has(release.SchemaConversions) {
		m.Methods("toDataStream() DataStream; toDataStream(Class) DataStream; toDataStream(AbstractDataType) DataStream;"+
			"toChangelogStream() DataStream; toChangelogStream(Schema) DataStream;"+
			"toChangelogStream(Schema, ChangelogMode) DataStream", toStream)
	}
}

func declareStreamConversions(m *host.Members) {
	m.Method("toTable(StreamTableEnvironment, Expression...) Table", toTable)
	implicit := "toAppendStream"
	if m.Has(release.SchemaConversions) {
		implicit = "toChangelogStream"
		m.Method("toTable(StreamTableEnvironment, Schema) Table", toTable)
		m.Methods("toChangelogTable(StreamTableEnvironment) Table; toChangelogTable(StreamTableEnvironment, Schema) Table;"+
			"toChangelogTable(StreamTableEnvironment, Schema, ChangelogMode) Table", toTable)
	}
	// A table serves as a stream of rows, so that table.print() compiles.
	m.Implicit("Table", func(c *host.Call) (host.Value, error) {
		c.Name, c.NameRange = implicit, source.Range{}
		return toStream(c)
	})
}

func toTable(c *host.Call) (host.Value, error) {
	e, err := argument[*environment](c, 0)
	switch {
	case err != nil:
		return nil, err
	case c.Name == "toChangelogTable":
		return e.mapChangelog(c, c.Receiver)
	}
	return e.table(mapStream(c, c.Receiver, 1, placeOf(c)))
}

// operatorAt returns the infix call that is written at a range, or an empty one.
func operatorAt(c *host.Call, at source.Range) jvm.Binary {
	written, _ := c.Program.SyntaxAt(at).(jvm.Expr)
	if binary, ok := jvm.Unparen(written).(*jvm.Binary); ok {
		return *binary
	}
	return jvm.Binary{}
}
