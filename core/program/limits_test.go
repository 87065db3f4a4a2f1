package program_test

import (
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
)

// Each of these would overflow the stack, exhaust the memory or never end if it were run as written.
func TestRunawayProgramsAreRefused(t *testing.T) {
	const table = "\nTable result = tEnv.fromDataStream(env.fromElements(x));"
	programs := map[string]string{
		"recursion under deep expressions": "static int f(int n) { return " + strings.Repeat("(1 + ",
			40) + "f(n)" + strings.Repeat(")", 40) +
			"; }\nint x = f(1);" + table,
		"recursion through a native": "static int f(int n) { return Optional.of(n).map(k -> f(k)).get(); }\nint x = f(1);" + table,
		"recursion in a constructor": "public static class Node { Node next = new Node(); }\nNode x = new Node();" + table,
		"recursion in toString": "public static class A { public String toString() { return \"\" + this + this;" +
			"} }\nString x = \"\" + new A();" + table,
		"a string that doubles":  "String x = \"a\"; while (true) x += x;" + table,
		"a list that doubles":    "List<Integer> x = new ArrayList<>(List.of(1)); while (true) x.addAll(x);" + table,
		"a huge array":           "int[][] x = new int[2000000000][2000000000];" + table,
		"a decimal that squares": "BigDecimal x = BigDecimal.TEN; while (true) x = x.multiply(x);" + table,
		"a long chain of steps": "DataStream<Integer> s = env.fromElements(1); for (int i = 0; i < 5000; i++) s = s.map(n -> n);" +
			"\nTable result = tEnv.fromDataStream(s);",
		"a union that doubles": "DataStream<Integer> s = env.fromElements(1); for (int i = 0; i < 60; i++) s = s.union(s);" +
			"\nTable result = tEnv.fromDataStream(s);",
	}
	for name, program := range programs {
		t.Run(name, func(t *testing.T) {
			if answer := core.Run(api.Request{Program: program, SkipFixes: true}); answer.Outcome != api.OverLimit {
				t.Errorf("got %s: %v", answer.Outcome, answer.Diagnostics)
			}
		})
	}
}
