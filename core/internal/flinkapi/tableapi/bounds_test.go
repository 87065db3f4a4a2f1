package tableapi_test

import (
	"fmt"
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
)

// numbered writes a format once for each i below count, with i and i+1 as its arguments.
func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

func query(sql string) string { return `Table result = tEnv.sqlQuery("` + sql + `");` }

func TestBuildingIsCountedAsWork(t *testing.T) {
	const stream, first = `env.fromElements(Tuple2.of("a", 1))`, "WITH t0 AS (SELECT 1 x)"
	for name, program := range map[string]string{
		"doubling SQL type":    query(first + numbered(", t%[2]d AS (SELECT ROW(x, x) x FROM t%[1]d)", 60) + " TABLE t60"),
		"doubling SQL columns": query(first + numbered(", t%[2]d AS (SELECT *, * FROM t%[1]d)", 60) + " TABLE t60"),
		"deep SQL type":        query("SELECT CAST(NULL AS INT" + strings.Repeat(" ARRAY", 100) + ")"),
		"SQL aggregates":       query("SELECT 1" + numbered(", SUM(%d + %d)", 700)),
		"aggregates":           `Table result = numbers.select(lit(1)` + numbered(", lit(%d%d).sum()", 600) + ");",
		"field list":           `Table result = tEnv.fromDataStream(` + stream + strings.Repeat(`, $("f0")`, 2000) + ");",
		"unnamed views":        `for (int i = 0; i < 400; i++) numbers.distinct().toString();`,
		"names of one table":   numbered("Table t%d_%d = numbers;", 3000),
		"doubling schema": `Schema s = Schema.newBuilder().column("f0", "STRING").build();
			for (int i = 0; i < 60; i++) s = Schema.newBuilder().fromSchema(s).fromSchema(s).build();`,
		"wide schema": `Schema.Builder b = Schema.newBuilder(); for (int i = 0; i < 700; i++) b.columnByExpression("c" + i, lit(1));
			Table result = tEnv.fromDataStream(` + stream + `, b.build());`,
	} {
		t.Run(name, func(t *testing.T) {
			request := api.Request{Release: "2.2", Program: numbers + program, Work: 200_000, SkipFixes: true}
			if got := core.Run(request).Outcome; got != api.OverLimit {
				t.Errorf("got %s, want a limit", got)
			}
		})
	}
}

func TestOddNamesAreNoFault(t *testing.T) {
	for _, program := range []string{
		`Table result = numbers.select($("k")).as("").as("");`,
		`Table result = tEnv.from(TableDescriptor.forConnector("upsert-kafka")
			.schema(Schema.newBuilder().column("a", "INT").primaryKey("b").build()).build());`,
	} {
		answer := core.Run(api.Request{Release: "2.2", Program: numbers + program})
		if len(answer.Diagnostics) == 0 || answer.Diagnostics[0].Code == "engine-fault" {
			t.Errorf("%s: %+v", program, answer.Diagnostics)
		}
	}
}

func TestFilteredCallEndsBeforeItsFilter(t *testing.T) {
	// The capital of this letter takes one byte more.
	program := query("SELECT 'ɐɐɐɐ', SUM(x) FILTER (WHERE TRUE) FROM (SELECT 'a' x)")
	diagnostics := core.Run(api.Request{Release: "2.2", Program: program}).Diagnostics
	if len(diagnostics) == 0 || diagnostics[0].Range.In(program) != "SUM(x)" {
		t.Errorf("got %+v", diagnostics)
	}
}
