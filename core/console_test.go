package core

import (
	"testing"

	"tableplay/core/api"
)

func TestThePrintConnectorWritesToTheConsole(t *testing.T) {
	const program = `tEnv.createTemporaryView("words", env.fromElements("a", "a"));
tEnv.executeSql("CREATE TABLE counts (word STRING, n BIGINT) WITH ('connector' = 'print', 'print-identifier' = 'out')");
tEnv.executeSql("INSERT INTO counts SELECT f0, COUNT(*) FROM words GROUP BY f0");`
	for release, want := range map[string]string{
		"1.11": "out> +I(a,1)\nout> -U(a,1)\nout> +U(a,2)\n",
		"2.2":  "out> +I[a, 1]\nout> -U[a, 1]\nout> +U[a, 2]\n",
	} {
		if got := Run(api.Request{Program: program, Release: release, Detail: true}).Console; got != want {
			t.Errorf("on %s the console shows\n%s", release, got)
		}
	}
}
