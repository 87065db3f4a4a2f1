package program_test

import (
	"fmt"
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
	"tableplay/core/internal/job"
	"tableplay/core/internal/lang/jvm/program"
)

// Each of these would overflow the stack, exhaust the memory or never end if it were run as written.
func TestRunawayProgramsAreRefused(t *testing.T) {
	const table = "\nTable result = tEnv.fromDataStream(env.fromElements(x));"
	programs := map[string]string{
		"recursion under deep expressions": "static int f(int n) { return " + strings.Repeat("(1 + ", 40) + "f(n)" + strings.Repeat(")", 40) +
			"; }\nint x = f(1);" + table,
		"recursion through a native": "static int f(int n) { return Optional.of(n).map(k -> f(k)).get(); }\nint x = f(1);" + table,
		"recursion in a constructor": "public static class Node { Node next = new Node(); }\nNode x = new Node();" + table,
		"recursion in toString": "public static class A { public String toString() { return \"\" + this + this;" +
			"} }\nString x = \"\" + new A();" + table,
		"a string that doubles":  "String x = \"a\"; while (true) x += x;" + table,
		"a list that doubles":    "List<Integer> x = new ArrayList<>(List.of(1)); while (true) x.addAll(x);" + table,
		"a huge array":           "int[][] x = new int[2000000000][2000000000];" + table,
		"a decimal that squares": "BigDecimal x = BigDecimal.TEN; while (true) x = x.multiply(x);" + table,
		"generated toString in a ring": "@Data public static class Node { Node prev; Node next; }\n" +
			"Node n = new Node(); n.prev = n; n.next = n; String x = n.toString();" + table,
		"a row that doubles":     "Row x = Row.of(1); while (true) x = Row.join(x, x);" + table,
		"a builder that doubles": "StringBuilder x = new StringBuilder(\"a\"); while (true) x.append(x);" + table,
		"a type that doubles":    "TypeInformation t = Types.INT; while (true) t = Types.TUPLE(t, t);" + table,
		"a type that deepens":    "TypeInformation t = Types.INT; for (int i = 0; i < 300; i++) t = Types.LIST(t); int x = 1;" + table,
		"a long line of classes": lineOfClasses(1000) + "int x = 1; new A0();" + table,
		"a long chain of steps": "DataStream<Integer> s = env.fromElements(1); for (int i = 0; i < 5000; i++) s = s.map(n -> n);" +
			"\nTable result = tEnv.fromDataStream(s);",
		"a union that doubles": "DataStream<Integer> s = env.fromElements(1); for (int i = 0; i < 60; i++) s = s.union(s);" +
			"\nTable result = tEnv.fromDataStream(s);",
	}
	for name, text := range programs {
		t.Run(name, func(t *testing.T) {
			if answer := core.Run(api.Request{Program: text, SkipFixes: true}); answer.Outcome != api.OverLimit {
				t.Errorf("got %s: %v", answer.Outcome, answer.Diagnostics)
			}
		})
	}
}

func lineOfClasses(length int) string {
	var classes strings.Builder
	for i := range length {
		fmt.Fprintf(&classes, "static class A%d extends A%d {}\n", i, i+1)
	}
	return classes.String()
}

// A loop of these would run for hours if each counted as one step.
func TestWorkOnLargeValuesIsCounted(t *testing.T) {
	const values = `Integer[] array = new Integer[40000]; List<Integer> list = Arrays.asList(array); String text = " ".repeat(400000);`
	spent := func(statement string) int64 {
		j := job.New(&api.Request{Program: values + statement})
		before := j.Budget.Left()
		program.Build(j)
		return before - j.Budget.Left()
	}
	base := spent("")
	for _, statement := range []string{
		"new ArrayList<>(list);", "list.equals(list);", "String.valueOf(list);", "Arrays.asList(array);", "Arrays.toString(array);",
		"array.clone();", "text.hashCode();", "text.trim();", "StringUtils.isBlank(text);", "JSON.toJSONString(text);",
		"new StringBuilder().append(list);", "env.fromElements(1).map(n -> list.size());",
		"for (int i = 0; i < 50; i++) text.misspelt();",
	} {
		if units := spent(statement) - base; units < 7000 {
			t.Errorf("%s took %d units", statement, units)
		}
	}
}
