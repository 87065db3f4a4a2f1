package tableapi

import (
	"strings"

	"tableplay/core/internal/bind/tablebind"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/flinkapi/surface"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/source"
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
			return nil, failure.WithFix(diag.Say("no-such-method.fix", "name", meant), source.Replace(c.NameRange, meant))
		}, true
	})
}

// javaCondition explains a condition that Java's equals or == has already worked out.
func javaCondition(c *host.Call) (host.Value, error) {
	at := c.Args[0].Range
	failure := c.NoSuchMethod(apiPackage+"Table").Explain("plain-value", "operation", c.Name, "code", c.Job.Code(at))
	failure.Range = at
	code := c.Job.Code(at)
	for _, habit := range [][3]string{{".equals(", ".isEqual(", ""}, {" == ", ".isEqual(", ")"}, {" != ", ".isNotEqual(", ")"}} {
		if left, right, found := strings.Cut(code, habit[0]); found {
			fixed := left + habit[1] + right + habit[2]
			if right == "null" {
				fixed = left + strings.Replace(habit[1], "Equal", "Null", 1) + ")"
			}
			failure.WithFix(diag.Say("no-such-method.fix", "name", fixed), source.Replace(at, fixed))
		}
	}
	return nil, failure
}

// namesForReferences explains select("a", "b"), which no release has.
func namesForReferences(class string) host.Func {
	return func(c *host.Call) (host.Value, error) {
		var edits []source.Edit
		for _, arg := range c.Args {
			edits = append(edits, source.Insert(arg.Range.Start, "$("), source.Insert(arg.Range.End, ")"))
		}
		return nil, c.NoSuchMethod(apiPackage+class).Explain("plain-value.names", "operation", c.Name).
			WithFix(diag.Say("plain-value.refer"), edits...)
	}
}
