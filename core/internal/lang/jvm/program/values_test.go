package program_test

import (
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
)

func TestProgramsPrint(t *testing.T) {
	for name, test := range map[string]struct{ program, want string }{
		"deep JSON": {`System.out.println(JSON.parseArray("[[[[[[[[[1]]]]]]]]]").toJSONString());`, "[[[[[[[[[1]]]]]]]]]"},
		"a builder that changes once it is added": {`StringBuilder b = new StringBuilder("a");
			StringJoiner j = new StringJoiner(",").add(b);
			StringBuilder c = new StringBuilder(b);
			b.append("b");
			System.out.println(j + " " + c);`, "a a"},
		"an equals that defers to Object's": {`public static class A {
			public boolean equals(Object o) { return super.equals(o); } public int hashCode() { return super.hashCode(); } }
			A a = new A();
			System.out.println(a.equals(new A()) + " " + new HashSet<>(Arrays.asList(a, a, new A())).size());`, "false 2"},
		"null bytes": {`byte[] b = null;
			try { Base64.getEncoder().encodeToString(b); } catch (NullPointerException e) { System.out.println("null"); }`, "null"},
		"natives that Go cannot compare": {`Object w = Tumble.over(lit(1).minutes()), other = Tumble.over(lit(1).minutes());
			System.out.println((w == w) + " " + w.equals(other));`, "true false"},
		"a tuple that holds itself": {`env.fromElements(1).map(n -> {
			Tuple2 t = Tuple2.of(1, 1); t.f0 = t; Tuple2 either = n > 0 ? t : t; return n; }).print();`, "1"},
		"a field of a tuple's subclass": {`public static class Pair extends Tuple2<String, Integer> {
			public Pair() {} public Pair(String a, Integer b) { super(a, b); } }
			env.fromElements(new Pair("a", 1)).project(1).print();`, "(1)"},
	} {
		answer := core.Run(api.Request{Program: test.program + "\nTable t = tEnv.fromValues(1);", Detail: true, SkipFixes: true})
		if got := strings.TrimSpace(answer.Console); got != test.want {
			t.Errorf("%s: got %q, want %q: %v", name, got, test.want, answer.Diagnostics)
		}
	}
}

func TestNullRecordInAKeyedStreamIsUnsupported(t *testing.T) {
	for _, key := range []string{"0", "r -> 1"} {
		answer := core.Run(api.Request{Release: "1.20", SkipFixes: true, Program: `DataStream<Row> rows = env.fromElements(1, 2)
			.map(n -> n == 1 ? Row.of(n) : null).returns(Types.ROW(Types.INT));
			Table t = tEnv.fromDataStream(rows.keyBy(` + key + `).sum(0));`})
		if len(answer.Diagnostics) == 0 || answer.Diagnostics[0].Code != "unsupported" {
			t.Errorf("keyBy(%s): got %v", key, answer.Diagnostics)
		}
	}
}
