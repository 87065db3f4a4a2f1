package core_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
)

const (
	inBatch    = "SET 'execution.runtime-mode' = 'batch';\n"
	numberFile = "CREATE TABLE t (id INT, n INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH ('connector' = 'filesystem', 'path' = 't.csv', 'format' = 'csv');\n"
)

func overNumbers(program string, rows int) api.Request {
	var data strings.Builder
	for id := range rows {
		fmt.Fprintf(&data, "%d,%d,2025-01-01 10:00:%02d\n", id, id%2, id%60)
	}
	return api.Request{Program: program, Language: api.SQL, Release: "2.2", Streams: []api.StreamInput{{Name: "t", Text: data.String()}}}
}

func TestTheRequestOverrulesTheProgramsMode(t *testing.T) {
	for _, test := range []struct {
		setting string
		mode    api.Mode
		rows    int
	}{{"", "", 6}, {"", api.BatchMode, 2}, {inBatch, "", 2}, {inBatch, api.StreamingMode, 6}} {
		request := overNumbers(test.setting+numberFile+"SELECT n, COUNT(*) FROM t GROUP BY n;", 4)
		request.Options.Mode = test.mode
		answer := core.Run(request)
		assumesOrder := slices.ContainsFunc(answer.Assumptions, func(a api.Assumption) bool { return a.Kind == api.AssumedOrder })
		if answer.RowCount != test.rows || answer.Batch != (test.setting != "") || assumesOrder != (test.rows == 2) {
			t.Errorf("%+v: %d rows, batch %t, assumptions %v", test, answer.RowCount, answer.Batch, answer.Assumptions)
		}
	}
}

func TestTheOtherModeIsOfferedWhereItRuns(t *testing.T) {
	const session = "SELECT COUNT(*) FROM t GROUP BY SESSION(ts, INTERVAL '5' SECOND);"
	const frame = "SELECT SUM(n) OVER (ORDER BY ts RANGE INTERVAL '5' SECOND PRECEDING) FROM t;"
	for _, test := range []struct {
		request api.Request
		title   string
		offered bool
	}{
		{overNumbers(numberFile+"SELECT id FROM t ORDER BY n;", 3), "Run it in batch mode", true},
		{overNumbers(inBatch+numberFile+session, 3), "Run it in streaming mode", true},
		{overNumbers(inBatch+numberFile+frame, 3), "Order by whole seconds, and bound the frame by a number", true},
		{api.Request{Program: `Table result = tEnv.fromValues(1, 2).minus(tEnv.fromValues(2));`, Release: "2.2"}, "Run it in batch mode", true},
		{api.Request{Program: "CREATE TABLE t (n INT) WITH ('connector' = 'datagen');\nSELECT n FROM t ORDER BY n;", Language: api.SQL}, "Run it in batch mode", false},
	} {
		offered := false
		for _, diagnostic := range core.Run(test.request).Diagnostics {
			for _, fix := range diagnostic.Fixes {
				fixed, _ := core.Apply(test.request, fix)
				offered = offered || fix.Title == test.title && core.Run(fixed).Outcome == api.Ran
			}
		}
		if offered != test.offered {
			t.Errorf("%q offered: %t\n%s", test.title, offered, test.request.Program)
		}
	}
}

// Work in proportion to the square of so many rows would pass the limit.
func TestBatchJobsTakeLinearWork(t *testing.T) {
	const rows = 20_000
	for _, query := range []string{
		"SELECT a.id FROM t a, t b, t c WHERE a.id = c.id AND c.id = b.id",
		"SELECT a.id FROM t a, t b WHERE a.id = b.id AND a.n = 0 OR b.id = a.id AND b.n = 1",
		"SELECT a.id FROM t a JOIN t b ON a.id = b.id * 1.0",
		"SELECT id FROM t WHERE id NOT IN (SELECT -1 - id FROM t)",
		"SELECT MAX(id) OVER (ORDER BY id ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING), SUM(n) OVER (ORDER BY id RANGE 9000 PRECEDING) FROM t",
	} {
		if answer := core.Run(overNumbers(inBatch+numberFile+query+";", rows)); answer.RowCount != rows {
			t.Errorf("%s: %s %s, %d rows", query, answer.Outcome, answer.Unsupported, answer.RowCount)
		}
	}
}
