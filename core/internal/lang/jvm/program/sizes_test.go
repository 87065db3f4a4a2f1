package program_test

import (
	"fmt"
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
)

const tableOfX = "\nTable result = tEnv.fromDataStream(env.fromElements(x));"

// numbered repeats a text, in which %[1]d is the turn and %[2]d the next.
func numbered(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

func nestedLists(depth int) string {
	return fmt.Sprintf("Object l = 1; for (int i = 0; i < %d; i++) l = List.of(l);", depth)
}

func TestOversizedProgramsAreRefused(t *testing.T) {
	for name, text := range map[string]string{
		"an entry that holds itself": `List<Object> l = new ArrayList<>(); Map<String, Object> m = new HashMap<>(); m.put("a", l);
			l.addAll(m.entrySet()); String x = "" + l;`,
		"deep lists":        nestedLists(65) + `String x = "" + l;`,
		"deep JSON written": nestedLists(65) + "String x = JSON.toJSONString(l);",
		"deep JSON read":    `String x = "" + JSON.parse("[".repeat(65) + "]".repeat(65));`,
		"very many fields":  "public static class A {" + numbered(10_000, "int f%[1]d;\n") + "}\nint x = new A().f0;",
		"a loop over many cases": "int x = 0; for (int i = 0; i < 5000; i++) switch (-i) {" +
			numbered(1000, "case %[2]d: x++;\n") + "}",
		"computed SQL": `int x = 1; tEnv.sqlQuery("SELECT 1 IN (" + "1,".repeat(600000) + "1)");`,
		"doubling classes": numbered(12, "public static class A%[1]d { public A%[2]d a, b; }\n") +
			"public static class A12 { public int n; }\nA0 x = new A0();",
	} {
		if answer := core.Run(api.Request{Program: text + tableOfX, SkipFixes: true}); answer.Outcome != api.OverLimit {
			t.Errorf("%s: got %s: %v", name, answer.Outcome, answer.Diagnostics)
		}
	}
}

func TestLargeProgramsTakeLinearWork(t *testing.T) {
	for name, test := range map[string]struct{ text, last string }{
		"deep lists": {nestedLists(64) + `int x = ("" + l).length() + JSON.toJSONString(l).length();` + tableOfX, "258"},
		"many variables": {"int v0 = 0;" + numbered(5000, "int v%[2]d = v%[1]d + 1;\n") +
			"Table result = tEnv.fromDataStream(env.fromElements(1).map(n -> n + v7 + v5000));", "5008"},
		"many tables": {"Table t = tEnv.fromValues(1);" + numbered(4000, "Table t%[1]d = t.select(lit(%[2]d));\n"), "4000"},
		"a growing state": {`Table result = tEnv.fromDataStream(env.fromSequence(1, 10000).keyBy(n -> 0).map(new RichMapFunction<Long, Integer>() {
			public Integer map(Long n) throws Exception {
				ValueState<Set<Long>> state = getRuntimeContext().getState(new ValueStateDescriptor<>("seen", Set.class));
				Set<Long> seen = state.value() == null ? new HashSet<>() : state.value();
				seen.add(n);
				state.update(seen);
				return seen.size();
			}
		}).filter(size -> size == 10000));`, "10000"},
	} {
		answer := core.Run(api.Request{Program: test.text, Release: "2.2", SkipFixes: true, Work: 500_000})
		if answer.Outcome != api.Ran || len(answer.Rows) != 1 || *answer.Rows[0].Values[0] != test.last {
			t.Errorf("%s: got %s: %v %v", name, answer.Outcome, answer.Rows, answer.Diagnostics)
		}
	}
}
