package sqlplan

import (
	"cmp"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"tableplay/core/api"
	"tableplay/core/diag"
	"tableplay/core/job"
	"tableplay/core/release"
	"tableplay/grammar/source"
)

// Each record holds a statement and what real Flink made of it: a query's column types, or "!" and the first line of
// the exception. Older releases appear where they differ from 2.2. The first statements declare the table.
func TestTypesAndErrorsMatchFlink(t *testing.T) {
	data, err := os.ReadFile("testdata/typing.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range release.All {
		j := job.New(&api.Request{Release: r.String()})
		for line := range strings.Lines(string(data)) {
			var record map[string]string
			if err := json.Unmarshal([]byte(line), &record); err != nil {
				t.Fatal(err)
			}
			want := cmp.Or(record[r.String()], record[release.Latest.String()])
			if got := outcome(j, record["input"]); got != want {
				t.Errorf("%s on %s:\n got %s\nwant %s", record["input"], r, got, want)
			}
		}
	}
}

func outcome(j *job.Job, statement string) string {
	node, err := Execute(j, source.Unmapped(statement), source.Range{})
	if err != nil {
		failure := diag.AsFailure(err)
		first, _, _ := strings.Cut(failure.Message, "\n")
		return "!" + failure.Class[strings.LastIndexByte(failure.Class, '.')+1:] + ": " + first
	}
	if node == nil {
		return "ok"
	}
	var summaries []string
	for _, column := range columnsOf(node) {
		summaries = append(summaries, column.Type.Summary(j.Release))
	}
	return strings.Join(summaries, ", ")
}
