package tableapi_test

import (
	"slices"
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
	"tableplay/core/internal/flinkapi/surface"
	"tableplay/core/release"
)

const numbers = `Table numbers = tEnv.fromDataStream(env.fromElements(Tuple2.of("a", 1), Tuple2.of("a", 2)), $("k"), $("n"));` + "\n"

// argumentOf returns a value for each type of parameter that the expression DSL has.
func argumentOf(param string) string {
	fixed := map[string]string{
		"InType": `$("n")`, "Object": `$("n")`, "String": `"n"`, "int": "1", "Long": "1L", "DataType": "DataTypes.INT()",
		"TypeInformation": "Types.INT", "Table": "numbers", "TimeIntervalUnit": "TimeIntervalUnit.DAY",
		"TimePointUnit": "TimePointUnit.DAY",
		"JsonType":      "JsonType.VALUE", "JsonExistsOnError": "JsonExistsOnError.TRUE",
		"JsonQueryWrapper": "JsonQueryWrapper.WITHOUT_ARRAY", "UnresolvedDataType": `DataTypes.of("INT")`,
	}
	if argument, ok := fixed[param]; ok {
		return argument
	}
	return param + ".NULL"
}

// Flink may well refuse these calls, but only what serves user-defined or process table functions may be beyond tableplay,
// and sourceWatermark, which means something only in a Schema.
func TestEveryExpressionMethodIsKnown(t *testing.T) {
	for _, method := range surface.In(release.Latest, slices.Concat(surface.Methods("Expressions"),
		surface.Methods("BaseExpressions"))) {
		if slices.Contains([]string{"asArgument", "descriptor", "sourceWatermark"}, method.Name) ||
			slices.Contains(method.Params, "Class") || slices.Contains(method.Params, "UserDefinedFunction") {
			continue
		}
		arguments := make([]string, len(method.Params))
		for i, param := range method.Params {
			arguments[i] = argumentOf(param)
		}
		code := method.Name + "(" + strings.Join(arguments, ", ") + ")"
		if !method.Static {
			code = `$("n").` + code
		}
		answer := core.Run(api.Request{Release: release.Latest.String(), SkipFixes: true,
			Program: numbers + "Table result = numbers.select(" + code + ");"})
		if failure := answer.Error; answer.Outcome == api.Unsupported ||
			failure != nil && (failure.Stage == "compile" ||
				strings.HasPrefix(failure.Message, "Undefined function: "+method.Name)) {
			t.Errorf("%s: %s %+v", code, answer.Unsupported, failure)
		}
	}
}

func TestConsole(t *testing.T) {
	for _, test := range []struct{ release, program, want string }{
		{"2.2", `numbers.printSchema();`, "(\n  `k` STRING,\n  `n` INT\n)\n"},
		{"1.11", `System.out.print(numbers.getSchema());`, "root\n |-- k: STRING\n |-- n: INT\n"},
		{"2.2", `numbers.select($("n").sum()).execute().collect().forEachRemaining(System.out::println);`, "+I[1]\n-U[1]\n+U[3]\n"},
		{"2.2", `System.out.println(numbers.explain().split("\n")[3]);`, "== Optimized Physical Plan ==\n"},
		{"2.2", `tEnv.createTemporaryView("b", numbers); tEnv.createTemporaryView("a", numbers); tEnv.dropTemporaryView("b");
			System.out.println(String.join(",", tEnv.listTables()));`, "a\n"},
	} {
		if got := core.Run(api.Request{Release: test.release, Detail: true, Program: numbers + test.program}).
			Console; got != test.want {
			t.Errorf("%s: got %q, want %q", test.program, got, test.want)
		}
	}
}

func TestConnectedTableBecomesASampleStream(t *testing.T) {
	answer := core.Run(api.Request{
		Streams: []api.StreamInput{{Name: "readings", Text: "id,millis\na,1000\na,2000\na,12000\n"}},
		Program: `import org.apache.flink.table.api.*;
import org.apache.flink.table.descriptors.*;
tEnv.connect(new FileSystem().path("readings.csv")).withFormat(new Csv())
    .withSchema(new Schema().field("id", DataTypes.STRING()).field("millis", DataTypes.BIGINT())
        .field("ts", DataTypes.TIMESTAMP(3)).rowtime(new Rowtime().timestampsFromField("millis").watermarksPeriodicBounded(1000)))
    .createTemporaryTable("readings");
Table result = tEnv.from("readings").window(Tumble.over("10.seconds").on("ts").as("w")).groupBy("w").select("id.count");`,
	})
	if answer.Release != "1.11" || len(answer.Rows) != 2 || *answer.Rows[0].Values[0] != "2" {
		t.Errorf("got %d rows on %s: %+v", len(answer.Rows), answer.Release, answer.Diagnostics)
	}
}

func TestUserFunctionBlocksOnlyItsTables(t *testing.T) {
	program := numbers + `tEnv.createTemporarySystemFunction("twice", Twice.class);
Table doubled = numbers.select(call("twice", $("n")));
Table plain = numbers.select($("n"));`
	for table, want := range map[string]api.Outcome{"doubled": api.Unsupported, "plain": api.Ran} {
		if got := core.Run(api.Request{Program: program, Table: table}).Outcome; got != want {
			t.Errorf("%s: got %s, want %s", table, got, want)
		}
	}
}

func TestLoopsCannotBuildWithoutBound(t *testing.T) {
	for name, program := range map[string]string{
		"tall expression": `ApiExpression e = $("n"); for (int i = 0; i < 5000; i++) e = e.plus(1); Table result = numbers.select(e);`,
		"wide expression": `ApiExpression e = $("n"); for (int i = 0; i < 60; i++) e = e.plus(e); Table result = numbers.select(e);`,
		"printed":         `ApiExpression e = $("n"); for (int i = 0; i < 60; i++) e = e.plus(e); Table result = numbers.select(e.as("" + e));`,
		"tall table":      `Table result = numbers; for (int i = 0; i < 5000; i++) result = result.distinct();`,
		"wide table":      `Table result = numbers; for (int i = 0; i < 60; i++) result = result.unionAll(result);`,
		"wide row":        `Table result = numbers; for (int i = 0; i < 60; i++) result = result.select(row($("*")).as("k"), row($("*")).as("n"));`,
		"wide type": `DataType t = DataTypes.INT(); for (int i = 0; i < 60; i++) t = DataTypes.MAP(t, t);
			Table result = numbers.select(nullOf(t));`,
	} {
		t.Run(name, func(t *testing.T) {
			if got := core.Run(api.Request{Release: "2.2", Program: numbers + program}).Outcome; got != api.OverLimit {
				t.Errorf("got %s, want a limit", got)
			}
		})
	}
}
