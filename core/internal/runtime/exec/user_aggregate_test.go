package exec_test

import (
	"fmt"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
)

func TestNothingIsEmittedOnceAResultThrows(t *testing.T) {
	const program = `public static class Inverse extends org.apache.flink.table.functions.AggregateFunction<%[1]s, Tuple1<Integer>> {
    public Tuple1<Integer> createAccumulator() { return Tuple1.of(0); }
    public void accumulate(Tuple1<Integer> sum, Integer n) { sum.f0 += n; }
    public %[1]s getValue(Tuple1<Integer> sum) { return %[2]s; }
}
Table t = tEnv.fromDataStream(env.fromElements(3, 1, 1, 1, -6, 1));
tEnv.registerFunction("f", new Inverse());
Table result = t.%[3]s;`
	for _, parts := range [][]any{
		{"Integer", "60 / sum.f0", `select(lit(1).count(), call("f", $("f0")))`},
		{"Tuple2<Integer, Integer>", "Tuple2.of(sum.f0, 60 / sum.f0)", `aggregate(call("f", $("f0")).as("a", "b")).select($("a"), $("b"))`},
	} {
		for _, traced := range []bool{false, true} {
			answer := core.Run(api.Request{Program: fmt.Sprintf(program, parts...), Release: "1.20", Detail: true, Trace: traced, MaxRows: 1})
			if answer.Outcome != api.Rejected || answer.Error.Message != "/ by zero" || answer.RowCount != 7 {
				t.Errorf("%s: %s after %d changes: %+v", parts[0], answer.Outcome, answer.RowCount, answer.Diagnostics)
			}
		}
	}
}
