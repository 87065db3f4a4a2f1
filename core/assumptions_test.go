package core_test

import (
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
)

func TestAssumptionsBearOnTheTableShown(t *testing.T) {
	const (
		twoStreams = `Table lines = tEnv.fromDataStream(env.socketTextStream("localhost", 1));
			Table numbers = tEnv.fromValues(1, 2);`
		windows = `tEnv.createTemporaryView("t", env.fromElements(1, 12, 2), Schema.newBuilder()
				.columnByExpression("ts", "TO_TIMESTAMP(FROM_UNIXTIME(f0))").watermark("ts", "ts").build());
			Table result = tEnv.sqlQuery("SELECT COUNT(*) FROM t GROUP BY TUMBLE(ts, INTERVAL '10' SECOND)");`
	)
	for _, c := range []struct {
		request api.Request
		want    string
	}{
		{api.Request{Program: twoStreams, Table: "lines"}, "made-up-rows"},
		{api.Request{Program: twoStreams, Table: "numbers"}, ""},
		{api.Request{Program: `Table result = tEnv.fromDataStream(env.fromElements(new Pet("Rex"))).select($("name"));`}, "drafted-class"},
		{api.Request{Program: windows}, "time-zone timing"},
		{api.Request{Program: windows, Options: api.Options{WatermarkAtEnd: true, TimeZone: "UTC"}}, ""},
		{api.Request{Program: "SELECT FROM_UNIXTIME(1); SET 'table.local-time-zone' = 'UTC';"}, "time-zone"},
		{api.Request{Program: "SET 'table.local-time-zone' = 'UTC'; SELECT FROM_UNIXTIME(1);"}, ""},
		{api.Request{Program: "SET 'table.exec.state.ttl' = '1 h'; VALUES (1);"}, ""},
		{api.Request{Program: "SET 'table.exec.state.ttl' = '1 h'; SELECT COUNT(*) FROM (VALUES (1));"}, "timing"},
	} {
		answer := core.Run(c.request)
		var kinds []string
		for _, assumption := range answer.Assumptions {
			kinds = append(kinds, string(assumption.Kind))
		}
		if got := strings.Join(kinds, " "); answer.Outcome != api.Ran || got != c.want {
			t.Errorf("%s\n%s with %+v, want %q", c.request.Program, answer.Outcome, answer.Assumptions, c.want)
		}
	}
}

func TestAnOptionBlocksOnlyWhatDependsOnIt(t *testing.T) {
	const (
		plain   = "SELECT n FROM (VALUES (1), (2)) AS t(n);"
		grouped = "SELECT COUNT(DISTINCT n) FROM (VALUES (1), (2)) AS t(n);"
		joined  = "SELECT a.n FROM (VALUES (1), (2)) AS a(n) JOIN (VALUES (1), (2)) AS b(n) ON a.n = b.n;"
	)
	for _, program := range []string{
		`tEnv.getConfig().setIdleStateRetention(Settings.retention()); Table result = tEnv.fromValues(1).distinct();`,
		`tEnv.getConfig().setLocalTimeZone(Settings.zone()); Table result = tEnv.sqlQuery("SELECT FROM_UNIXTIME(1)");`,
	} {
		if got := core.Run(api.Request{Program: program}).Outcome; got != api.Unsupported {
			t.Errorf("%s: got %s", program, got)
		}
	}
	for setting, blocked := range map[string]string{
		"SET 'table.exec.state.ttl' = '100 ms';":                     grouped,
		"SET 'table.optimizer.distinct-agg.split.enabled' = 'true';": grouped,
		"SET 'table.optimizer.multi-join.enabled' = 'true';":         joined,
	} {
		for query, want := range map[string]api.Outcome{plain: api.Ran, blocked: api.Unsupported} {
			if got := core.Run(api.Request{Program: setting + "\n" + query}).Outcome; got != want {
				t.Errorf("%s %s: got %s, want %s", setting, query, got, want)
			}
		}
	}
}
