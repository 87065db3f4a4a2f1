package core_test

import (
	"errors"
	"fmt"
	"os"
	"path"
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
	"tableplay/grammar/java"
)

// What exported projects do on real Flink is checked by make prove.
func TestExportReplacesSourcesAndSinks(t *testing.T) {
	for name, c := range map[string]struct{ holds, lacks, data string }{
		"inline-windows":  {holds: "SampleData.afterEveryRecord(WatermarkStrategy.<Click>", lacks: "SampleData.read"},
		"queue-source":    {holds: `SampleData.read("words"`, lacks: "Kafka", data: "words.jsonl"},
		"left-out":        {holds: `clicks = SampleData.read("clicks"`, lacks: "...", data: "words.jsonl"},
		"declared-tables": {holds: "SampleTables.print(tEnv, \"`totals`\")", lacks: "SampleData.read", data: "orders.jsonl"},
	} {
		program, err := os.ReadFile("internal/tool/export/testdata/" + name + ".java")
		if err != nil {
			t.Fatal(err)
		}
		project, err := core.Export(api.Request{Program: string(program)})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		files := map[string]string{}
		for _, file := range project.Files {
			files[path.Base(file.Name)] = file.Text
			if path.Ext(file.Name) == ".java" && len(java.Parse(file.Text, 0).Errors) > 0 {
				t.Errorf("%s: %s does not parse", name, file.Name)
			}
		}
		if main := files["Main.java"]; !strings.Contains(main, c.holds) || strings.Contains(main, c.lacks) {
			t.Errorf("%s: Main.java is\n%s", name, main)
		}
		if c.data != "" && files[c.data] == "" || !strings.Contains(files["pom.xml"], "<main.class>Main<") {
			t.Errorf("%s: the data or the main class is missing", name)
		}
	}
}

func TestExportMigratesStringsAndRefusesFailures(t *testing.T) {
	const words = `Table result = tEnv.fromDataStream(env.fromElements("a"), "word")`
	project, err := core.Export(api.Request{Program: words + ";"})
	if err != nil || !strings.Contains(project.Files[2].Text, "$(\"word\"));\n        result.execute().print();") {
		t.Errorf("got %v, %v", project.Files, err)
	}
	_, err = core.Export(api.Request{Program: words + `.select("wrod");`})
	if refusal, ok := errors.AsType[*core.ExportError](err); !ok || refusal.Outcome != api.Rejected || !strings.Contains(refusal.Reason, "wrod") {
		t.Errorf("got %v", err)
	}
}

func exportedMain(t *testing.T, request api.Request) string {
	t.Helper()
	project, err := core.Export(request)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range project.Files {
		if strings.HasPrefix(path.Base(file.Name), "Main.") {
			return strings.Join(strings.Fields(file.Text), " ")
		}
	}
	return ""
}

func TestExportPrintsATableWhereItIsInScope(t *testing.T) {
	for _, c := range []struct {
		language      api.Language
		program, want string
	}{
		{api.Java, `tEnv.fromValues(1);`, `tEnv.fromValues(1).execute().print(); }`},
		{api.Scala, `tEnv.fromValues(1) select $"f0"`, `(tEnv.fromValues(1) select $"f0").execute().print() }`},
		{api.Java, `if (true) { Table t = tEnv.fromValues(1); } int n = 1;`, `t.execute().print(); } int n`},
		{api.Java, `Table t; if (true) { t = tEnv.fromValues(1); } int n = 1;`, `int n = 1; t.execute().print();`},
	} {
		if main := exportedMain(t, api.Request{Program: c.program, Language: c.language}); !strings.Contains(main, c.want) {
			t.Errorf("%s became\n%s", c.program, main)
		}
	}
}

func TestExportDropsALongChainOfSetUp(t *testing.T) {
	const links = 2000
	var program strings.Builder
	program.WriteString(`String host0 = "localhost";` + "\n")
	for i := range links {
		fmt.Fprintf(&program, "String host%d = host%d;\n", i+1, i)
	}
	fmt.Fprintf(&program, "DataStream<String> lines = env.socketTextStream(host%d, 1);\nTable result = tEnv.fromDataStream(lines);", links)
	if main := exportedMain(t, api.Request{Program: program.String()}); main == "" || strings.Contains(main, "host") {
		t.Errorf("got %.2000s", main)
	}
}

func TestExportDeclaresWhatASnippetTakesForGranted(t *testing.T) {
	main := exportedMain(t, api.Request{Program: `tableEnv.fromDataStream(words, $("f0").as("word")).printSchema();
		Table result = tableEnv.fromDataStream(words);`})
	for _, want := range []string{`StreamTableEnvironment tableEnv = `, `> words = SampleData.read("words"`, `fromDataStream(words, $`} {
		if !strings.Contains(main, want) {
			t.Errorf("no %s in\n%s", want, main)
		}
	}
}

func TestScalaExportLeavesFlinksCoreToTheCluster(t *testing.T) {
	project, err := core.Export(api.Request{Program: `val result = tEnv.fromValues(1)`, Language: api.Scala})
	if err != nil {
		t.Fatal(err)
	}
	var texts string
	for _, file := range project.Files {
		texts += strings.Join(strings.Fields(file.Text), "")
	}
	bundled := strings.Count(texts, "<scope>compile</scope>")
	if alone := strings.Count(texts, "<scope>compile</scope><exclusions><exclusion><groupId>*"); alone != bundled || bundled == 0 {
		t.Errorf("of %d bundled artifacts, %d come without their dependencies", bundled, alone)
	}
}
