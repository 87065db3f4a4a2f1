package sqldialect

import (
	"cmp"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"tableplay/core/release"
	"tableplay/grammar/sql"
)

// Each record holds the first line of what Flink's parser said, or "ok". Other releases appear where they differ from 2.2.
func TestErrorsMatchFlinksParser(t *testing.T) {
	data, err := os.ReadFile("testdata/recorded.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		var record map[string]string
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			t.Fatal(err)
		}
		for _, r := range release.All {
			got, want := "ok", cmp.Or(record[r.String()], record["2.2"])
			if _, err := sql.ParseStatements(record["input"], Of(r)); err != nil {
				got = err.Message
			}
			if got != want {
				t.Errorf("%s on %s: got %s, want %s", record["input"], r, got, want)
			}
		}
	}
}
