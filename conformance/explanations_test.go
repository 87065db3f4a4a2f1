package conformance

import (
	"slices"
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
)

func loadTopics(t *testing.T, topics ...string) []Case {
	t.Helper()
	var cases []Case
	for _, topic := range topics {
		loaded, err := Load("cases/" + topic + ".txtar")
		if err != nil {
			t.Fatal(err)
		}
		cases = append(cases, slices.DeleteFunc(loaded, func(c Case) bool { return c.Request.Release == "1.11" })...)
	}
	return cases
}

// These topics hold the mistakes that people really make.
func TestErrorsAreExplainedAndMostAreFixed(t *testing.T) {
	errors, fixes := 0, 0
	for _, c := range loadTopics(t, "seed", "mapping", "schema", "reports") {
		c.Request.SkipFixes = false
		answer := core.Run(c.Request)
		if answer.Outcome != api.Rejected {
			continue
		}
		errors++
		d := answer.Diagnostics[0]
		if d.Code == "flink-error" || d.Line == 0 {
			t.Errorf("%s on %s has no explanation or no place: %s", c.Want.Name, c.Request.Release, d.Message)
		}
		if len(d.Fixes) > 0 && d.Fixes[0].Runs {
			fixes++
		} else {
			t.Logf("no fix for %s on %s (%s)", c.Want.Name, c.Request.Release, d.Code)
		}
	}
	t.Logf("%d of %d errors have a fix after which the program runs", fixes, errors)
	if fixes*100 < errors*70 {
		t.Error("that is under 70%")
	}
}

func TestMendedProgramsGetNoWarningFromTheMapping(t *testing.T) {
	mapping := []string{"renamed-by-position", "dropped-fields", "raw-column", "rowtime-ignores-field", "differs-by-release"}
	for _, c := range loadTopics(t, "reports") {
		c.Request.SkipFixes = false
		for _, d := range core.Run(c.Request).Diagnostics {
			if strings.HasSuffix(c.Want.Name, "-fixed") && slices.Contains(mapping, d.Code) {
				t.Errorf("%s on %s: %s", c.Want.Name, c.Request.Release, d.Message)
			}
		}
	}
}
