package conformance

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/api"
)

// Difference is the first way in which an answer is not Flink's.
type Difference struct {
	// Kind is "fault", "unsupported", "error", "schema" or "rows".
	Kind        string
	Flink, Ours string
}

func (d *Difference) String() string {
	return fmt.Sprintf("%s\n    Flink: %s\n    ours:  %s", d.Kind, d.Flink, d.Ours)
}

// unstable matches counters that depend on what ran earlier in the JVM, and serialised Java objects.
var unstable = regexp.MustCompile(`\$\d+(\*)|, rO0AB[\w=-]*|(UnregisteredDataStream_|UnnamedTable\$|Unregistered_\w+_Sink_)\d+`)

// unrepeatable matches an object's address or a plan node's number, which Flink itself would not give twice.
var unrepeatable = regexp.MustCompile(`[\w ]@[0-9a-f]{5,8}\b|rel#\d`)

func stable(text string) string { return unstable.ReplaceAllString(text, "$1$2") }

// Compare returns how an answer differs from the record, or nil.
func (c Case) Compare(got *api.Answer) *Difference {
	want := c.Want
	if got.Outcome != api.Ran && got.Outcome != api.Rejected {
		return &Difference{"unsupported", describe(want), whyNot(got)}
	}
	var gotError *RecordedError
	if got.Error != nil {
		gotError = &RecordedError{got.Error.Stage, got.Error.Class, got.Error.Message}
	}
	if want.Compare == "plan" && gotError != nil && gotError.Stage == "run" {
		gotError = nil
	}
	if want.Error != nil && unrepeatable.MatchString(headline(want.Error.Message)) {
		want.Compare = "stage"
	}
	if flink, ours := verdict(want.Error, want.Compare), verdict(gotError, want.Compare); flink != ours {
		return &Difference{"error", verdict(want.Error, ""), verdict(gotError, "")}
	}
	// A script that ends in an insert has no schema on record.
	if want.Error != nil || want.Schema == nil {
		return nil
	}
	if flink, ours := c.columns(want.Schema), c.columns(got.Schema); flink != ours {
		return &Difference{"schema", flink, ours}
	}
	if flink, ours := rows(want.Rows, want.Compare), rows(got.Rows, want.Compare); flink != ours &&
		want.Compare != "schema" && want.Compare != "plan" {
		return &Difference{"rows", flink, ours}
	}
	return nil
}

func describe(r Record) string {
	if r.Error != nil {
		return verdict(r.Error, "")
	}
	return rows(r.Rows, r.Compare)
}

func whyNot(got *api.Answer) string {
	why := string(got.Outcome) + " " + got.Unsupported
	if got.Unsupported == "" && len(got.Diagnostics) > 0 {
		why += got.Diagnostics[0].Message
	}
	return why
}

// verdict writes as much of an error as a mode compares, or with no mode all that is worth showing.
func verdict(e *RecordedError, mode string) string {
	switch {
	case e == nil:
		return "runs"
	case mode == "fails" && e.Stage != "compile":
		return "fails"
	case mode == "stage", e.Stage == "compile" && mode != "":
		return e.Stage
	}
	return e.Stage + " " + e.Class + ": " + headline(e.Message)
}

// headline returns the first line, with the next one where the first ends in a colon.
func headline(message string) string {
	var lines []string
	for line := range strings.Lines(stable(message)) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	keep := 1
	if len(lines) > 0 && strings.HasSuffix(lines[0], ":") {
		keep = 2
	}
	return strings.Join(lines[:min(keep, len(lines))], " ⏎ ")
}

func (c Case) columns(schema []api.Column) string {
	columns := make([]string, len(schema))
	for i, column := range schema {
		if columns[i] = "`" + column.Name + "`"; !c.NamesOnly {
			columns[i] += " " + stable(column.Type)
		}
	}
	return strings.Join(columns, ", ")
}

// rows writes a changelog in order, or else the table that it leaves, sorted.
func rows(changes []api.Change, mode string) string {
	var lines []string
	table := map[string]int{}
	for _, change := range changes {
		values := make([]string, len(change.Values))
		for i, text := range change.Values {
			if values[i] = "null"; text != nil {
				values[i] = strconv.Quote(*text)
			}
		}
		row := "[" + strings.Join(values, ", ") + "]"
		lines = append(lines, change.Kind+row)
		if strings.HasPrefix(change.Kind, "+") {
			table[row]++
		} else {
			table[row]--
		}
	}
	if mode != "changelog" && mode != "fails" {
		lines = nil
		for _, row := range slices.Sorted(maps.Keys(table)) {
			if table[row] != 0 {
				lines = append(lines, strconv.Itoa(table[row])+"×"+row)
			}
		}
	}
	return strings.Join(lines, " ")
}
