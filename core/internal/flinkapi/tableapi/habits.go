package tableapi

import (
	"strings"

	"tableplay/core/internal/bind/tablebind"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/flinkapi/surface"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
)

// habitClasses explains the calls that people bring from Java, SQL and Spark, and that do not compile here.
func habitClasses() []host.Class {
	return []host.Class{
		{Name: apiPackage + "ApiExpression", Declare: func(m *host.Members) {
			rejectHabits(m, "ApiExpression", tablebind.UsualName)
		}},
		{Name: apiPackage + "Table", Declare: func(m *host.Members) {
			rejectHabits(m, "Table", usualTableMethod)
			m.Rejected("where(boolean) Table", javaCondition)
			m.Rejected("filter(boolean) Table", javaCondition)
			m.Rejected("select(String, String, String...) Table", namesForReferences("Table"))
			m.Rejected("groupBy(String, String, String...) GroupedTable", namesForReferences("Table"))
		}},
		{Name: apiPackage + "GroupedTable", Declare: func(m *host.Members) {
			m.Rejected("select(String, String, String...) Table", namesForReferences("GroupedTable"))
		}},
	}
}

func usualTableMethod(name string) string {
	return map[string]string{
		"drop": "dropColumns", "sort": "orderBy", "alias": "as", "toDF": "as", "having": "where", "leftJoin": "leftOuterJoin",
		"rightJoin": "rightOuterJoin", "fullJoin": "fullOuterJoin", "innerJoin": "join", "keyBy": "groupBy", "take": "fetch",
		"except": "minus", "withColumn": "addOrReplaceColumns", "show": "execute().print", "print": "execute().print",
	}[name]
}

func rejectHabits(m *host.Members, class string, usual func(string) string) {
	m.Dynamic(func(c *host.Call) (host.Func, bool) {
		meant := usual(c.Name)
		first, _, _ := strings.Cut(meant, "(")
		// Scala takes a table for a stream, which can print.
		if meant == "" || len(surface.In(m.Release, surface.Overloads(class, first))) == 0 || m.Scala && c.Name == "print" {
			return nil, false
		}
		return func(c *host.Call) (host.Value, error) {
			failure := c.NoSuchMethod(apiPackage+class).
				Explain("no-such-method.nearest", "class", class, "name", c.Name, "nearest", meant)
			failure.Fixes = nil
			return nil, failure.Propose(diag.Say("no-such-method.fix", "name", meant), fix.Rename(c.NameRange, meant))
		}, true
	})
}

// javaCondition explains a condition that Java's equals or == has already worked out.
func javaCondition(c *host.Call) (host.Value, error) {
	at := c.Args[0].Range
	failure := c.NoSuchMethod(apiPackage+"Table").Explain("plain-value", "operation", c.Name, "code", fix.Written(at))
	failure.Range = at
	var left, right jvm.Expr
	method := "isEqual"
	switch x := c.Program.SyntaxAt(at).(type) {
	case *jvm.Call:
		if x.Name.Name == "equals" && len(x.Args) == 1 {
			left, right = x.X, x.Args[0]
		}
	case *jvm.Binary:
		if x.Op.Name == "==" || x.Op.Name == "!=" {
			left, right = x.Left, x.Right
		}
		if x.Op.Name == "!=" {
			method = "isNotEqual"
		}
	}
	if left == nil {
		return nil, failure
	}
	operand := fix.Written(right.Span())
	if literal, ok := right.(*jvm.Literal); ok && literal.Value == nil {
		method, operand = strings.Replace(method, "Equal", "Null", 1), fix.List()
	}
	fixed := fix.Method(fix.Written(left.Span()), method, operand)
	return nil, failure.Propose(diag.Say("no-such-method.fix", "name", fixed), fix.Replace(at, fixed))
}

// namesForReferences explains select("a", "b"), which no release has.
func namesForReferences(class string) host.Func {
	return func(c *host.Call) (host.Value, error) {
		var edits []diag.Intent
		for _, arg := range c.Args {
			edits = append(edits, fix.Replace(arg.Range, fix.Call("$", fix.It)))
		}
		return nil, c.NoSuchMethod(apiPackage+class).Explain("plain-value.names", "operation", c.Name).
			Propose(diag.Say("plain-value.refer"), edits...)
	}
}
