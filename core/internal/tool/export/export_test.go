package export

import (
	"strings"
	"testing"

	"tableplay/core/api"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/job"
	"tableplay/core/internal/lang/jvm/program"
)

func TestSnippetBecomesAProjectThatPrintsItsTable(t *testing.T) {
	j := program.Build(job.New(&api.Request{Program: "Table result = tEnv.fromValues(1, 2);", Release: "2.2"}))
	made, err := Project(Job{Job: j, Table: j.Result()})
	if err != nil {
		t.Fatal(err)
	}
	var all strings.Builder
	for _, file := range made.Files {
		all.WriteString(file.Name + "\n" + file.Text)
	}
	for _, want := range []string{"pom.xml\n", j.Release.Recorded(), "void main(", "tEnv.fromValues(1, 2);", "result.execute().print();"} {
		if !strings.Contains(all.String(), want) {
			t.Errorf("the project lacks %q", want)
		}
	}
}

func TestRecordsAreWrittenAsJSON(t *testing.T) {
	row := typeinfo.RowOf([]string{"name", "day", "sizes"}, typeinfo.String, typeinfo.LocalDate, typeinfo.ListOf(typeinfo.Integer))
	record := value.List([]value.Value{value.String(`a"b`), value.Int(1), value.List([]value.Value{value.Int(7), value.Null})})
	const want = `{"name": "a\"b", "day": "1970-01-02", "sizes": [7, null]}`
	if got := string(appendJSON(nil, record, row)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := opaqueClass(typeinfo.RowOf(nil, typeinfo.GenericOf("shop.Cart"))); got != "Cart" {
		t.Errorf("got %q as the class that cannot be written", got)
	}
}

func TestRemovedCodeTakesItsSetUpAlong(t *testing.T) {
	const text = "import a.Kafka;\nProps p = new Props();\np.setHost(\"h\");\nuse(new Kafka(p));\nkeep();\n"
	j := program.Build(job.New(&api.Request{Program: text + "Table t = tEnv.fromValues(1);"}))
	e := newEditor(&project{Job: Job{Job: j, Table: j.Result()}})
	e.remove(e.file.Body[2].Span())
	e.dropUnused()
	if got, want := e.apply(), "keep();\nTable t = tEnv.fromValues(1);"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
