package function_test

import (
	"slices"
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
	"tableplay/grammar/source"
)

const fruit = `DataStream<Tuple3<String, Integer, Long>> stream =
    env.fromElements(Tuple3.of("apple", 3, 1700000000000L), Tuple3.of("8", 0, 1700000001000L));
Table t = tEnv.fromDataStream(stream, $("word"), $("n"), $("at_ms"));
`

func run(t *testing.T, release, table string) (program string, answer *api.Answer) {
	t.Helper()
	program = fruit + "Table result = " + table + ";"
	return program, core.Run(api.Request{Program: program, Release: release})
}

func TestFirstFixDoesWhatWasMeant(t *testing.T) {
	for _, test := range []struct{ release, table, code, mended string }{
		{"2.2", `t.select($("n").sum().plus(" in all"))`, "argument-types",
			`$("n").sum().cast(DataTypes.STRING()).plus(" in all")`},
		{"2.2", `t.filter($("n").isEqual("3"))`, "argument-types", `isEqual(3)`},
		{"2.2", `t.select($("n").times("n"))`, "argument-types", `times($("n"))`},
		{"2.2", `t.select($("n").upperCase())`, "argument-types", `$("n").cast(DataTypes.STRING()).upperCase()`},
		{"2.2", `t.select(concat($("word"), 1))`, "argument-types", `lit(1).cast(DataTypes.STRING())`},
		{"2.2", `t.select(array($("word"), $("n")))`, "argument-types", `$("n").cast(DataTypes.STRING()))`},
		{"2.2", `t.select(array(1, 2).at(0))`, "argument-types", `at(1)`},
		{"2.2", `t.select(row($("n")).get("F0"))`, "argument-types", `get("f0")`},
		{"2.2", `t.select(dateFormat($("at_ms"), "HH"))`, "argument-types", `toTimestampLtz($("at_ms"), 3)`},
		{"2.2", `t.select($("at_ms").cast(DataTypes.TIMESTAMP(3)))`, "cast-refused", `toTimestampLtz($("at_ms"), 3)`},
		{"2.2", `t.select($("word").cast(DataTypes.INT()))`, "cast-failed", `tryCast(`},
		{"2.2", `t.select(lit(6).mod($("n")))`, "division-by-zero", `nullOf(DataTypes.INT())`},
		{"2.2", `t.select(fromUnixtime($("n"), "YYYY-MM-DD"))`, "date-pattern", `"yyyy-MM-dd"`},
		{"2.2", `t.select(toTimestampLtz($("at_ms"), 3).minus(5000))`, "argument-types", `minus(lit(5).seconds())`},
		{"2.2", `tEnv.sqlQuery("SELECT CURRENT_DATE - 100 FROM " + t)`, "argument-types", `INTERVAL '100' DAY(3)`},
		{"2.2", `t.select(currentDate().as("a"), currentDate().as("b")).select($("a").minus($("b")))`, "argument-types",
			`timestampDiff(TimePointUnit.DAY, $("b"), $("a"))`},
		{"2.2", `t.select($("at_ms").cast(DataTypes.DATE()))`, "cast-refused", `toTimestampLtz($("at_ms"), 3).cast`},
		{"2.2", `t.select(array($("n")).arrayAppend($("at_ms")))`, "argument-types", `$("at_ms").cast(DataTypes.INT())`},
		{"1.11", `t.filter("n === '3'")`, "argument-types", `"n === 3"`},
		{"1.20", `tEnv.sqlQuery("SELECT word || n FROM " + t)`, "argument-types", `CAST(n AS STRING)`},
		{"1.20", `tEnv.sqlQuery("SELECT 6 / n FROM " + t)`, "division-by-zero", `NULLIF(n, 0)`},
		{"1.20", `tEnv.sqlQuery("SELECT LENGTH(word) FROM " + t)`, "unknown-sql-function", `CHAR_LENGTH(word)`},
	} {
		program, answer := run(t, test.release, test.table)
		at := slices.IndexFunc(answer.Diagnostics, func(d api.Diagnostic) bool { return d.Code == test.code && len(d.Fixes) > 0 })
		if at < 0 {
			t.Errorf("%s: no %s with a fix in %+v", test.table, test.code, answer.Diagnostics)
			continue
		}
		if mended, _ := source.Apply(program, answer.Diagnostics[at].Fixes[0].Edits); !strings.Contains(mended, test.mended) {
			t.Errorf("%s became %s", test.table, strings.TrimPrefix(mended, fruit))
		}
	}
}

func TestWarnsOnlyOfOddValues(t *testing.T) {
	for table, warns := range map[string]bool{
		`t.select($("n").times(1000000000))`: true, `t.select($("n").times(1000))`: false,
		`t.select($("at_ms").cast(DataTypes.INT()))`: true, `t.select($("n").cast(DataTypes.TINYINT()))`: false,
		`t.select(toTimestampLtz($("at_ms"), 0))`: true, `t.select(toTimestampLtz($("at_ms"), 3))`: false,
		`t.select($("word").regexp("("))`: true, `t.select($("word").regexp("p+"))`: false,
		`t.select(lit("#").plus($("word").tryCast(DataTypes.INT())))`: true, `t.select(lit("#").plus($("n")))`: false,
	} {
		_, answer := run(t, "2.2", table)
		if got := slices.ContainsFunc(answer.Diagnostics,
			func(d api.Diagnostic) bool { return d.Code == "odd-value" }); got != warns {
			t.Errorf("%s: %+v", table, answer.Diagnostics)
		}
	}
}

func TestRunawayCallsAreRefused(t *testing.T) {
	for _, expression := range []string{
		`$("word").repeat(2000000000)`, `$("word").lpad(2000000000, "x")`, `$("word").cast(DataTypes.CHAR(2000000000))`,
		`$("word").repeat(40).regexp("(.*.*)*x")`, `lit("%2000000000d").printf($("n"))`, `lit("[").repeat(100000).isJson()`,
		`$("word").repeat(100000).replace("", $("word").repeat(100000))`,
	} {
		if _, answer := run(t, "2.2", "t.select("+expression+")"); answer.Outcome != api.OverLimit {
			t.Errorf("%s: %s", expression, answer.Outcome)
		}
	}
}
