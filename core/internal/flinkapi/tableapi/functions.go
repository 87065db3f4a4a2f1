package tableapi

import (
	"slices"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/session"
)

// temporalFunction is a TemporalTableFunction.
type temporalFunction struct{ *catalog.TemporalFunction }

func (temporalFunction) JavaClass() string { return tablePackage + "functions.TemporalTableFunction" }

// functionClasses are the classes that user-defined functions extend.
func functionClasses() []host.Class {
	const functions = tablePackage + "functions."
	classes := []host.Class{
		{Name: functions + "UserDefinedFunction", Declare: declareScalaCall},
		{Name: functions + "TableFunction", Declare: func(m *host.Members) {
			m.Method("collect(?)", func(c *host.Call) (host.Value, error) { return host.Apply(c.Collector, "collect", c.Arg(0)) })
		}},
		{Name: functionContext{}.JavaClass(), Declare: func(m *host.Members) {
			m.Method("getJobParameter(String, String) String", func(c *host.Call) (host.Value, error) {
				if given, ok := c.Job.Config[session.ParameterPrefix+c.Text(0)]; ok {
					return given, nil
				}
				return c.Arg(1), nil
			})
		}},
		{Name: functions + "TemporalTableFunction", Extends: []string{functions + "TableFunction"}},
	}
	for _, name := range []string{
		"ScalarFunction", "TableFunction", "AggregateFunction", "TableAggregateFunction", "AsyncScalarFunction",
		"AsyncTableFunction", "ProcessTableFunction",
	} {
		classes = append(classes, host.Class{Name: functions + name, Extends: []string{"UserDefinedFunction"}})
	}
	return classes
}

// declareScalaCall lets Scala apply a function to expressions, as in rates('time).
func declareScalaCall(m *host.Members) {
	if m.Scala {
		m.Methods("apply(Expression...) ApiExpression; distinct(Expression...) ApiExpression",
			func(c *host.Call) (host.Value, error) {
				c.Args = slices.Insert(c.Args, 0, host.Arg{Value: c.Receiver, Range: c.ReceiverRange})
				called, err := callByName(c)
				if e, ok := called.(expression); ok && c.Name == "distinct" {
					return call(c, "distinct", e.node), nil
				}
				return called, err
			})
	}
}

func functionName(v host.Value) string {
	if class, ok := v.(host.ClassLiteral); ok {
		return typeinfo.SimpleName(class.Type.Name)
	}
	return typeinfo.SimpleName(host.ClassOf(v))
}

func registerFunction(c *host.Call) (host.Value, error) {
	path, err := pathArgument(c, 0)
	if err != nil {
		return nil, err
	}
	if err := checkSerializable(c, c.Args[1], path.Name()); err != nil {
		return nil, err
	}
	function := &catalog.Function{Name: path.Name(), Range: c.FromName()}
	if temporal, ok := c.Arg(1).(temporalFunction); ok {
		function.Temporal = temporal.TemporalFunction
	} else if function.User = userFunction(c, c.Arg(1), path.Name()); function.User == nil {
		c.PassOver("user-function.registered", "name", path.Name())
	}
	c.Job.Functions = append(c.Job.Functions, function)
	return nil, nil
}

// LoadFunction looks in the program for the class that CREATE FUNCTION names.
func LoadFunction(c *host.Call, function *catalog.Function) {
	switch class := c.Program.Namesake(function.Class); {
	case class == nil:
	case class.Name == function.Class:
		function.User = userFunction(c, host.ClassLiteral{Type: typeinfo.Ref{Name: class.Name, Class: class}}, function.Name)
	default:
		c.Job.Note(diag.Warn(function.Range, "user-function.class-name", "written", function.Class, "class", class.Name))
	}
}

func dropFunction(c *host.Call) (host.Value, error) {
	function := c.Job.Function(c.Text(0))
	c.Job.Functions = slices.DeleteFunc(c.Job.Functions, func(other *catalog.Function) bool { return other == function })
	return function != nil, nil
}
