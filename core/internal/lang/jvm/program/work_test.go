package program_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
)

// overTexts runs a query over so many texts of 60 words, with a small budget and a function f of the given body.
func overTexts(body, query string, texts int) *api.Answer {
	program := "public static class F extends org.apache.flink.table.functions.ScalarFunction {\n" +
		"    int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }\n    public Integer eval(String s) { " + body + " }\n}\n" +
		`tEnv.createTemporarySystemFunction("f", F.class);
		DataStream<String> texts = env.socketTextStream("localhost", 9999);
		tEnv.createTemporaryView("t", texts);
		Table result = tEnv.sqlQuery("` + query + `");`
	data := strings.Repeat(strings.Repeat("größe order ", 30)+"\n", texts)
	return core.Run(api.Request{Program: program, Work: 100_000, Streams: []api.StreamInput{{Name: "texts", Text: data}}})
}

func TestLinearWorkMeetsNoLimit(t *testing.T) {
	const countSpaces = "int n = 0; for (int i = 0; i < s.length(); i++) if (s.charAt(i) == ' ') n++; return n;"
	for _, query := range []string{"SELECT f(f0) FROM t", "SELECT REGEXP(f0, '(?i).*(refund|broken).*') FROM t"} {
		if answer := overTexts(countSpaces, query, 200); answer.Outcome != api.Ran {
			t.Errorf("%s: %s, %s", query, answer.Outcome, answer.Unsupported)
		}
	}
}

func TestARefusalNamesTheWork(t *testing.T) {
	for _, c := range []struct {
		body, query string
		texts       int
		named       string
	}{
		{"return fib(60);", "SELECT f(f0) FROM t", 1, "A function"},
		{"return 1;", "SELECT REGEXP(f0, '^(.*)+(.*)+#') FROM t", 1, "backtracks"},
		{"return 1;", "SELECT a.f0 FROM t a, t b WHERE CHAR_LENGTH(a.f0) < CHAR_LENGTH(b.f0) - f(a.f0)", 2500, "A join"},
	} {
		if answer := overTexts(c.body, c.query, c.texts); !strings.Contains(answer.Unsupported, c.named) {
			t.Errorf("%s: %s, %s", c.query, answer.Outcome, answer.Unsupported)
		}
	}
}

func TestTheZoneOfTheJVM(t *testing.T) {
	const program = `Table result = tEnv.fromDataStream(env.fromElements(0L).map(millis -> new Timestamp(millis)).map(t -> t + " " + t.getTime()));`
	for zone, want := range map[string]string{"": "1970-01-01 00:00:00.0 0", "Asia/Shanghai": "1970-01-01 08:00:00.0 0"} {
		answer := core.Run(api.Request{Program: program, Options: api.Options{JVMTimeZone: zone}})
		told := slices.ContainsFunc(answer.Assumptions, func(a api.Assumption) bool { return a.Kind == api.AssumedZone })
		if got, _ := json.Marshal(answer); !strings.Contains(string(got), want) || told != (zone == "") {
			t.Errorf("in %q, with the assumption %t:\n%s", zone, told, got)
		}
	}
}
