package tableapi

import (
	"slices"
	"strings"

	"tableplay/core/internal/bind/tablebind"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/flinkapi/surface"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// expression is an ApiExpression.
type expression struct{ node *expr.Node }

func (expression) JavaClass() string { return apiPackage + "ApiExpression" }

func (e expression) String() string { return tablebind.Summarize(e.node) }

func expressionClasses() []host.Class {
	statics := listed(apiPackage+"Expressions", release.Always, func() bodies { return staticBody })
	statics.Imported = true
	summary := on(func(e expression, _ *host.Call) (host.Value, error) { return e.String(), nil })
	enum := func(name string, only release.Feature, constants string) host.Class {
		return host.Class{Name: name, Only: only, Extends: []string{"Enum", "TableSymbol"}, Complete: true,
			Declare: func(m *host.Members) { m.Enum(strings.Fields(constants)...) }}
	}
	return []host.Class{
		statics,
		{Name: statics.Name, Declare: declareBounds},
		listed(apiPackage+"ApiExpression", release.Always, func() bodies { return methodBody }, "Expression"),
		{Name: apiPackage + "ApiExpression", Declare: func(m *host.Members) {
			m.Method("toExpr() ApiExpression", func(c *host.Call) (host.Value, error) { return c.Receiver, nil })
			m.Method("asSummaryString() String", summary)
		}},
		{Name: tablePackage + "expressions.Expression"},
		{Name: tablePackage + "expressions.TimeIntervalUnit", Declare: func(m *host.Members) {
			if m.Has(release.LongTimeUnits) {
				m.Enum("MILLENNIUM", "CENTURY", "DECADE", "MILLISECOND", "MICROSECOND", "NANOSECOND", "EPOCH")
			}
		}},
		enum(tablePackage+"expressions.TimeIntervalUnit", release.Always, `YEAR YEAR_TO_MONTH QUARTER MONTH WEEK DAY DAY_TO_HOUR DAY_TO_MINUTE
			DAY_TO_SECOND HOUR SECOND HOUR_TO_MINUTE HOUR_TO_SECOND MINUTE MINUTE_TO_SECOND`),
		enum(tablePackage+"expressions.TimePointUnit", release.Always, "YEAR MONTH DAY HOUR MINUTE SECOND QUARTER WEEK MILLISECOND MICROSECOND"),
		enum(apiPackage+"JsonOnNull", release.JSONInTableAPI, "NULL ABSENT"),
		enum(apiPackage+"JsonType", release.JSONInTableAPI, "VALUE SCALAR ARRAY OBJECT"),
		enum(apiPackage+"JsonExistsOnError", release.JSONInTableAPI, "TRUE FALSE UNKNOWN ERROR"),
		enum(apiPackage+"JsonValueOnEmptyOrError", release.JSONInTableAPI, "NULL ERROR DEFAULT"),
		enum(apiPackage+"JsonQueryWrapper", release.JSONInTableAPI, "WITHOUT_ARRAY CONDITIONAL_ARRAY UNCONDITIONAL_ARRAY"),
		enum(apiPackage+"JsonQueryOnEmptyOrError", release.JSONInTableAPI, "NULL EMPTY_ARRAY EMPTY_OBJECT ERROR"),
		enum(apiPackage+"ExplainDetail", release.Always, "ESTIMATED_COST CHANGELOG_MODE JSON_EXECUTION_PLAN PLAN_ADVICE"),
		enum(apiPackage+"ExplainFormat", release.Always, "TEXT"),
		enum(apiPackage+"SqlDialect", release.Always, "DEFAULT HIVE"),
	}
}

func declareBounds(m *host.Members) {
	for constant, name := range map[string]string{
		"UNBOUNDED_ROW": "unboundedRow", "UNBOUNDED_RANGE": "unboundedRange", "CURRENT_ROW": "currentRow",
		"CURRENT_RANGE": "currentRange",
	} {
		m.Field("static "+constant+" ApiExpression", func(c *host.Call) (host.Value, error) { return call(c, name), nil })
	}
}

// call returns a call of a built-in function, placed at the call that the program makes.
func call(c *host.Call, name string, args ...*expr.Node) expression {
	node := &expr.Node{Kind: expr.Call, Syntax: syntaxOf(c), Name: name, Args: args, Range: c.Range, NameRange: c.NameRange}
	if f := function.Named(name); f != nil && f.NameIn(c.Job.Release) != f.Name {
		node.Text = source.Unmapped(f.NameIn(c.Job.Release))
	}
	return expression{node}
}

// reference returns a reference to the column that the first argument names.
func reference(c *host.Call, at source.Range) *expr.Node {
	return &expr.Node{Kind: expr.Ref, Syntax: syntaxOf(c), Name: c.Text(0), Range: at, NameRange: c.Mapped(0).Origin()}
}

// definitionOf returns the name of the function that a method of the DSL calls.
func definitionOf(method string, static bool) string {
	for _, f := range aggregate.All() {
		if f.Method == method && f.Static == static {
			return f.Name
		}
	}
	f := function.Method(method)
	if static {
		f = function.Static(method)
	}
	if f == nil {
		return method
	}
	return f.Name
}

func staticBody(method surface.Method) host.Func {
	switch method.Name {
	case "$", "col":
		return func(c *host.Call) (host.Value, error) { return expression{reference(c, c.Range)}, nil }
	case "withAllColumns":
		return func(c *host.Call) (host.Value, error) {
			return expression{&expr.Node{Kind: expr.Ref, Syntax: syntaxOf(c), Name: "*", Range: c.Range}}, nil
		}
	case "lit", "rowInterval":
		return lit
	case "nullOf":
		return nullOf
	case "call":
		return callByName
	case "callSql":
		return func(c *host.Call) (host.Value, error) { return expression{sqlNode(c, 0, c.Range)}, nil }
	case "descriptor":
		return descriptorOf
	}
	return func(c *host.Call) (host.Value, error) {
		if last := len(c.Args) - 1; method.Variadic && !c.Scala() && len(c.Args) == len(method.Params) &&
			c.Arg(last) == nil && isLiteral(c, c.Args[last].Range) {
			return nil, nullForArray(c, c.Args[last].Range)
		}
		return callStatic(c)
	}
}

func isLiteral(c *host.Call, at source.Range) bool {
	_, literal := c.Program.SyntaxAt(at).(*jvm.Literal)
	return literal
}

// nullForArray is the failure of row(1, null), where Java passes the null for the whole array of further arguments.
func nullForArray(c *host.Call, at source.Range) *diag.Failure {
	failure := diag.Reject("java.lang.NullPointerException", `Cannot read the array length because "array" is null`)
	if !c.Job.Has(release.HelpfulNullPointers) {
		failure.Message = ""
	}
	const typed = "nullOf(DataTypes.STRING())"
	return failure.At(at).Explain("literal-value.varargs", "function", c.Name).
		Propose(diag.Say("literal-value.use", "code", "(Object) null"), fix.Rename(at, "(Object) null")).
		Propose(diag.Say("literal-value.use", "code", typed), fix.Rename(at, typed))
}

func sqlNode(c *host.Call, i int, at source.Range) *expr.Node {
	return &expr.Node{Kind: expr.SQL, Syntax: syntaxOf(c), Text: c.Mapped(i), Range: at}
}

func callStatic(c *host.Call) (host.Value, error) {
	if class, ok := c.Arg(0).(host.ClassLiteral); ok && c.Name == "objectOf" {
		c.Args[0].Value = class.Type.Name
	}
	args, err := nodesOf(c, c.Args)
	if err != nil {
		return nil, err
	}
	switch c.Name {
	case "range":
		for i, arg := range args {
			if name, ok := arg.StringLiteral(); ok {
				args[i] = &expr.Node{Kind: expr.Ref, Syntax: arg.Syntax, Name: name, Range: arg.Range,
					NameRange: c.Mapped(i).Origin()}
			}
		}
		return call(c, "rangeTo", args...), nil
	case "jsonObjectAgg":
		return call(c, "JSON_OBJECTAGG_"+args[0].Name+"_ON_NULL", args[1:]...), nil
	case "jsonArrayAgg":
		return call(c, "JSON_ARRAYAGG_"+args[0].Name+"_ON_NULL", args[1:]...), nil
	}
	return call(c, definitionOf(c.Name, true), args...), nil
}

// callByName is call(..), with a name, a function or a function's class.
func callByName(c *host.Call) (host.Value, error) {
	args, err := nodesOf(c, c.Args[1:])
	if err != nil {
		return nil, err
	}
	node := &expr.Node{Kind: expr.Lookup, Syntax: syntaxOf(c), Args: args, Range: c.Range}
	if name, ok := host.Mapped(c.Arg(0)); ok {
		node.Name, node.NameRange = name.Text, name.Origin()
	} else if temporal, ok := c.Arg(0).(temporalFunction); ok {
		node.Name, node.Object = c.Job.Facts.Outline.Code(c.Args[0].Range), temporal.TemporalFunction
	} else if err := checkSerializable(c, c.Args[0], ""); err != nil {
		return nil, err
	} else if f := userFunction(c, c.Arg(0), functionName(c.Arg(0))); f != nil {
		// Two objects of one class may differ, so each is called by how it is written.
		node.Kind, node.Name, node.Object = expr.Call, typed.UserPrefix+c.Job.Facts.Outline.Code(c.Args[0].Range), f
	} else {
		return nil, diag.UserFunction(functionName(c.Arg(0))).At(c.Args[0].Range)
	}
	return expression{node}, nil
}

func methodBody(method surface.Method) host.Func {
	if method.Name == "asArgument" {
		return on(expression.asArgument)
	}
	return on(func(e expression, c *host.Call) (host.Value, error) { return e.apply(c, method.Name) })
}

// apply calls a method of the DSL, and puts its arguments in the order of Flink's function definition.
func (e expression) apply(c *host.Call, method string) (host.Value, error) {
	if unit, ok := intervalUnit(method); ok {
		return unit.of(c, e.node)
	}
	args, err := nodesOf(c, c.Args)
	if err != nil {
		return nil, err
	}
	switch method {
	case "log", "extract":
		return call(c, method, append(args, e.node)...), nil
	case "trim", "trimLeading", "trimTrailing":
		if len(args) == 0 {
			args = []*expr.Node{implied(" ")}
		}
		return call(c, "trim", implied(method != "trimTrailing"), implied(method != "trimLeading"), args[0], e.node), nil
	case "toDate", "toTime", "toTimestamp":
		return call(c, "cast", e.node, &expr.Node{Kind: expr.TypeLiteral, Type: sqlTimeType(method[len("to"):])}), nil
	case "listAgg":
		if len(args) == 0 {
			args = []*expr.Node{implied(",")}
		}
	case "jsonValue":
		args = jsonValueArguments(args)
	case "jsonQuery":
		args = jsonQueryArguments(args)
	case "arrayConcat":
		args = arrayConcatArguments(c, args)
	}
	return call(c, definitionOf(method, false), append([]*expr.Node{e.node}, args...)...), nil
}

// sqlTimeType returns the type of a java.sql.Date, Time or Timestamp.
func sqlTimeType(class string) *types.Type {
	t := map[string]*types.Type{"Date": types.Of(types.Date), "Time": types.Sized(types.Time, 0),
		"Timestamp": types.Sized(types.Timestamp, 3)}
	return t[class].WithConversion("java.sql." + class)
}

// implied returns a string or a boolean that a method passes by itself.
func implied(v any) *expr.Node {
	if text, ok := v.(string); ok {
		return expr.NewLiteral(value.String(text), types.Sized(types.Char, len(text)).WithNotNull(true), source.Range{})
	}
	return expr.NewLiteral(value.Bool(v == true), types.Of(types.Boolean).WithNotNull(true), source.Range{})
}

func symbol(enum, name string) *expr.Node {
	return &expr.Node{Kind: expr.Symbol, Enum: enum, Name: name}
}

func withReturnType(args []*expr.Node) []*expr.Node {
	if len(args) > 1 && args[1].Kind == expr.TypeLiteral {
		return args
	}
	return slices.Insert(args, 1, &expr.Node{Kind: expr.TypeLiteral, Type: types.String()})
}

// jsonValueArguments fills in the path, the type, and what to do on an empty result and on an error.
func jsonValueArguments(args []*expr.Node) []*expr.Node {
	behaviour, fallback := symbol("JsonValueOnEmptyOrError", "NULL"), &expr.Node{Kind: expr.Literal}
	switch args = withReturnType(args); len(args) {
	case 2:
	case 3:
		behaviour.Name, fallback = "DEFAULT", args[2]
	default:
		return args
	}
	return append(args[:2], behaviour, fallback, behaviour, fallback)
}

func jsonQueryArguments(args []*expr.Node) []*expr.Node {
	args = withReturnType(args)
	null := symbol("JsonQueryOnEmptyOrError", "NULL")
	return append(args, []*expr.Node{symbol("JsonQueryWrapper", "WITHOUT_ARRAY"), null, null}[len(args)-2:]...)
}

// arrayConcatArguments does as Flink does: unless the last argument is a Java array, all become the elements of one array.
func arrayConcatArguments(c *host.Call, args []*expr.Node) []*expr.Node {
	if _, isArray := c.Arg(max(len(args)-1, 0)).(*host.Array); isArray || len(args) == 0 {
		return args
	}
	return []*expr.Node{{Kind: expr.Call, Syntax: syntaxOf(c), Name: "array", Args: args,
		Range: args[0].Range.To(args[len(args)-1].Range)}}
}
