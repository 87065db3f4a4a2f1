package core

import (
	"slices"
	"strings"
	"testing"

	"tableplay/core/api"
	"tableplay/core/internal/job"
	"tableplay/grammar/source"
)

const pairs = `DataStream<Tuple2<String, Long>> stream = env.fromElements(Tuple2.of("hello", 1L));` + "\n"

// fixed returns the program after the first fix for its first diagnostic.
func fixed(t *testing.T, request api.Request) api.Request {
	t.Helper()
	answer := Run(request)
	if len(answer.Diagnostics) == 0 || len(answer.Diagnostics[0].Fixes) == 0 {
		t.Fatalf("no fix: %s", summary(answer))
	}
	request, ok := Apply(request, answer.Diagnostics[0].Fixes[0])
	if after := Run(request); !ok || after.Outcome != api.Ran {
		t.Fatalf("after the fix: %s\n%s", summary(after), request.Program)
	}
	return request
}

func TestFieldListFixesKeepTheSyntax(t *testing.T) {
	const scalaPairs = `val stream = env.fromElements(("hello", 1L))` + "\n"
	for _, c := range []struct{ release, before, from, to string }{
		{"1.11", pairs + "Table result = tEnv.fromDataStream(stream, %s);", `row("f0") /* here */ .as("word")`, `$("f0") /* here */ .as("word")`},
		{"2.2", pairs + "Table result = tEnv.fromDataStream(stream, %s);", `$("w"),   $("f1").as("n")`, `$("f0").as("w"),   $("f1").as("n")`},
		{"1.11", pairs + "Table result = tEnv.fromDataStream(stream, %s);", `"w, f1 as n"`, `"f0 as w, f1 as n"`},
		{"1.11", pairs + "Table result = tEnv.fromDataStream(stream, %s);", `"w, p.proctime, n"`, `"w, n, p.proctime"`},
		{"1.20", scalaPairs + "val result = stream.toTable(tEnv, %s)", `'w, '_2 as 'n`, `'_1 as 'w, '_2 as 'n`},
		{"2.2", pairs + "Table result = tEnv.fromDataStream(stream%s;", `, $("f0"), $("f1").plus(1))`, `).select($("f0"), $("f1").plus(1))`},
		{"2.2", pairs + "Table result = tEnv.fromDataStream(stream, %s);", `$("F1"), $("F0")`, `$("f1").as("F1"), $("f0").as("F0")`},
	} {
		t.Run(c.from, func(t *testing.T) {
			got := fixed(t, api.Request{Program: strings.Replace(c.before, "%s", c.from, 1), Release: c.release}).Program
			if want := strings.Replace(c.before, "%s", c.to, 1); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func TestAFixReachesIntoAnAddedFile(t *testing.T) {
	request := fixed(t, api.Request{
		Program: `Table result = tEnv.fromDataStream(env.fromElements(new Parcel("Oslo"))).select($("depot"));`,
		Files: []api.File{{Name: "Parcel.java", Text: "class Parcel {\r\n\tprivate final String depot;\r\n" +
			"\tpublic Parcel(String depot) { this.depot = depot; }\r\n}\r\n"}},
	})
	want := "public class Parcel {\r\n\tpublic String depot;\r\n\tpublic Parcel() {}\r\n" +
		"\tpublic Parcel(String depot) { this.depot = depot; }\r\n}\r\n"
	if request.Files[0].Text != want {
		t.Errorf("got %q", request.Files[0].Text)
	}
}

func TestAFixBringsItsImports(t *testing.T) {
	request := fixed(t, api.Request{Program: `import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import static org.apache.flink.table.api.Expressions.$;

public class Job {
    public static void main(String[] args) {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        DataStream<Long> beats = env.fromElements(1700000000000L);
        StreamTableEnvironment.create(env).fromDataStream(beats, $("beat").rowtime()).execute().print();
    }
}`})
	lines := strings.Split(request.Program, "\n")
	if !slices.Contains(lines, "import org.apache.flink.api.common.eventtime.WatermarkStrategy;") || strings.Count(request.Program, "import ") != 5 {
		t.Errorf("got\n%s", request.Program)
	}
}

func TestAFixThatFailsIsNotOffered(t *testing.T) {
	// The nearest name is right, but a string has no fields.
	answer := Run(api.Request{Program: pairs + `Table result = tEnv.fromDataStream(stream).as("word", "n").select($("wrod").get("size"));`})
	if answer.Outcome != api.Rejected || len(answer.Diagnostics[0].Fixes) != 0 {
		t.Errorf("got %s with %v", summary(answer), answer.Diagnostics[0].Fixes)
	}
}

func TestACallQuotedFromProseIsExplainedAndFixed(t *testing.T) {
	for _, program := range []string{`fromDataStream(stream, %s.as("word"))`, "tEnv.fromDataStream(stream, %s.as(\"word\"))\n"} {
		request := api.Request{Program: strings.Replace(program, "%s", `row("f0")`, 1)}
		if answer := Run(request); diagnosticOf(answer, "alias-by-position") == nil || diagnosticOf(answer, "lone-call") == nil {
			t.Fatalf("%s gives %s", request.Program, summary(answer))
		}
		if got, want := fixed(t, request).Program, strings.Replace(program, "%s", `$("f0")`, 1); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestColumnsFillAClassOnceItIsAPOJO(t *testing.T) {
	request := api.Request{
		Program: `public static class Parcel { String depot; int grams; }
DataStream<Parcel> parcels = env.addSource(new Parcels());
Table result = tEnv.fromDataStream(parcels, $("depot"), $("grams"));`,
		Streams: []api.StreamInput{{Name: "parcels", Text: "depot,grams\nOslo,420"}}, Detail: true,
	}
	if problems := Run(request).Streams[0].Reading.Problems; len(problems) != 1 || !strings.Contains(problems[0].Message, "POJO") {
		t.Errorf("got %+v", problems)
	}
	if rows := Run(fixed(t, request)).RowCount; rows != 1 {
		t.Errorf("got %d rows after the fix", rows)
	}
}

func TestReleasesAreComparedHoweverFewRowsAreListed(t *testing.T) {
	const program = `Table result = tEnv.fromDataStream(env.fromElements(1, 4)).select($("f0").in(1, nullOf(DataTypes.INT())));`
	for _, maxRows := range []int{0, 1} {
		found := Run(api.Request{Program: program, MaxRows: maxRows}).Diagnostics
		if !slices.ContainsFunc(found, func(d api.Diagnostic) bool { return d.Code == "differs-by-release" }) {
			t.Errorf("with MaxRows %d: got %v", maxRows, found)
		}
	}
}

func TestImportsGoToTheFileThatAFixEdits(t *testing.T) {
	const imports = "import java.util.List;\n"
	request := api.Request{Program: imports + "class Job {}", Language: api.Java, Files: []api.File{{Name: "A.java", Text: imports + "class A {}"}}}
	j := job.New(&request)
	request, ok := Apply(request, api.Fix{Edits: withImports(j, []source.Edit{source.Insert(len(j.Text)-1, "Duration d;")})})
	if want := imports + "import java.time.Duration;\nclass A {Duration d;}"; !ok || request.Files[0].Text != want || strings.Contains(request.Program, "Duration") {
		t.Errorf("got %q and %q", request.Program, request.Files[0].Text)
	}
}

func TestAFixStaysWithItsOwnFailure(t *testing.T) {
	failure := try(api.Request{Program: pairs + `tEnv.createTemporaryView("t", stream, $("a"), $("n"), $("p").proctime());
		Table result = tEnv.sqlQuery("SELECT a, SUM(n) OVER (ORDER BY p DESC) FROM t ORDER BY a");`}).failure
	if failure.Text.Code() != "unbounded-sort" || len(failure.Fixes) != 1 {
		t.Errorf("got %v with %v", failure, failure.Fixes)
	}
}
