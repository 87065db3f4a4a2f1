package conformance_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"tableplay/conformance"
	"tableplay/core"
	"tableplay/core/api"
)

// unlikeClient holds the scripts that tableplay takes although the client does not, each with the code that it then
// reports, if any. README.md gives the reasons.
var unlikeClient = map[string]string{
	"comment-after-semicolon.sql": "sql-client", "comment-between.sql": "sql-client", "comment-after-last.sql": "sql-client",
	"two-on-a-line.sql": "sql-client", "set-variable.sql": "placeholder",
	"empty-statement.sql": "", "set-bare-after-comment.sql": "", "result-mode-table.sql": "",
}

func TestScriptsAreTakenAsTheSQLClientTakesThem(t *testing.T) {
	archive, err := txtar.ParseFile("client/scripts.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, version := range []string{"1.20.1", "2.2.0"} {
		records, err := conformance.ReadLines[struct{ Name, Printed string }]("client/scripts." + version + ".jsonl")
		if err != nil || len(records) != len(archive.Files) {
			t.Fatalf("%s has %d records of %d scripts: %v", version, len(records), len(archive.Files), err)
		}
		for i, record := range records {
			request := conformance.NewCase("client", version, string(archive.Files[i].Data), conformance.Record{Name: record.Name}).Request
			answer := core.Run(request)
			want, got := printedOutcome(record.Printed), answeredOutcome(answer)
			code, differs := unlikeClient[record.Name]
			hasCode := slices.ContainsFunc(answer.Diagnostics, func(d api.Diagnostic) bool { return d.Code == code })
			if differs != (got != want) || code != "" && !hasCode {
				t.Errorf("%s on %s: the client gives %q, and tableplay %q with %+v", record.Name, version, want, got, answer.Diagnostics)
			}
		}
	}
}

// printedOutcome returns the first line of the client's error, or else the rows of its last table.
func printedOutcome(printed string) string {
	if _, failure, failed := strings.Cut(printed, "[ERROR] Could not execute SQL statement. Reason:\n"); failed {
		return headline(failure)
	}
	var rows []string
	for line := range strings.Lines(printed) {
		cells := strings.Split(strings.TrimSpace(line), "|")
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		if len(cells) > 2 && cells[1] == "op" {
			rows = nil
		} else if len(cells) > 2 {
			rows = append(rows, strings.Join(cells[1:len(cells)-1], ","))
		}
	}
	return strings.Join(rows, " ")
}

func answeredOutcome(answer *api.Answer) string {
	switch e := answer.Error; {
	case e != nil && e.Cause != nil:
		return headline(e.Cause.Class + ": " + e.Cause.Message)
	case e != nil:
		return headline(e.Class + ": " + e.Message)
	case answer.Outcome != api.Ran:
		return string(answer.Outcome)
	}
	var rows []string
	for _, change := range answer.Rows {
		row := change.Kind
		for _, cell := range change.Values {
			row += "," + *cell
		}
		rows = append(rows, row)
	}
	return strings.Join(rows, " ")
}

// headline leaves out the class, since the client shows the parser's exceptions from deeper down.
func headline(exception string) string {
	line, _, _ := strings.Cut(exception, "\n")
	_, message, _ := strings.Cut(line, ": ")
	return "error: " + strings.TrimSpace(message)
}
