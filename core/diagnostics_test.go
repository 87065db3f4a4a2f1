package core

import (
	"slices"
	"strings"
	"testing"

	"tableplay/core/api"
)

func TestExplanationsNameTheRealCause(t *testing.T) {
	for _, c := range []struct{ program, code, want string }{
		{`tEnv.createTemporaryView("t", tEnv.fromValues(row("tea", 3)).as("product", "amount"));
			Table result = tEnv.sqlQuery("SELECT * FROM t WHERE amount = '3'");`, "argument-types", "the column `amount`"},
		{`tEnv.executeSql("CALL sys.make_table('t')");
			Table result = tEnv.from("t");`, "unsupported", "skipped an earlier statement"},
		{`Tables.register(tEnv); Table result = tEnv.from("t");`, "unknown-class", "Add that code"},
		{`public static class Shout extends org.apache.flink.table.functions.ScalarFunction { public String eval(String s) { return s; } }
			tEnv.executeSql("CREATE FUNCTION shout AS 'com.example.Shout'");
			Table result = tEnv.sqlQuery("SELECT shout('a')");`, "user-function", "the class here is `Main$Shout`"},
	} {
		answer := Run(api.Request{Program: c.program})
		if !slices.ContainsFunc(answer.Diagnostics, func(d api.Diagnostic) bool { return d.Code == c.code && strings.Contains(d.Message, c.want) }) {
			t.Errorf("no %s with %q in %+v", c.code, c.want, answer.Diagnostics)
		}
	}
}
