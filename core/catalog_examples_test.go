package core

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"tableplay/core/api"
	"tableplay/core/internal/diag/messages"
)

// unfilled finds a placeholder that nothing filled, or a key that stands in for a missing text.
var unfilled = regexp.MustCompile("(^|[^$\\w'\"])\\{[a-zA-Z]+\\}|^[a-z-]+(\\.[a-z-]+)?$")

func checkWording(t *testing.T, answer *api.Answer) {
	t.Helper()
	for _, d := range answer.Diagnostics {
		texts := []string{d.Message}
		for _, fix := range d.Fixes {
			texts = append(texts, fix.Title)
		}
		for _, related := range d.Related {
			texts = append(texts, related.Message)
		}
		if d.Title == "" || d.Code == "engine-fault" || d.Code != "flink-error" && slices.ContainsFunc(texts, unfilled.MatchString) {
			t.Errorf("%s is not fit to show: %q", d.Code, texts)
		}
	}
}

func diagnosticOf(answer *api.Answer, code string) *api.Diagnostic {
	for i, d := range answer.Diagnostics {
		if d.Code == code {
			return &answer.Diagnostics[i]
		}
	}
	return nil
}

func summary(answer *api.Answer) string {
	lines := []string{string(answer.Outcome)}
	for _, d := range answer.Diagnostics {
		lines = append(lines, d.Code+": "+d.Message)
	}
	return strings.Join(lines, "\n")
}

func TestCatalogExamples(t *testing.T) {
	for _, entry := range Lookup(api.LookupRequest{}).Entries {
		if entry.Failing == "" {
			continue
		}
		t.Run(entry.Code, func(t *testing.T) {
			request := api.Request{Program: entry.Failing, Language: entry.Language, Release: entry.Release}
			failing := Run(request)
			checkWording(t, failing)
			raised := diagnosticOf(failing, entry.Code)
			if raised == nil {
				t.Fatalf("the failing example gives %s", summary(failing))
			}
			if raised.Flink != nil && len(messages.Find(entry.Code).Matches) > 0 && raised.Flink.Message != "" {
				trace := raised.Flink.Class + ": " + raised.Flink.Message + "\n\tat Main.main(Main.java:7)"
				if raised.Flink.Cause != nil {
					trace += "\nCaused by: " + raised.Flink.Cause.Class + ": " + raised.Flink.Cause.Message
				}
				found := Lookup(api.LookupRequest{Trace: trace}).Entries
				if !slices.ContainsFunc(found, func(other api.CatalogEntry) bool { return other.Code == entry.Code }) {
					t.Errorf("its own stack trace does not find it: %s", trace)
				}
			}
			request.Program = entry.Mended
			if mended := Run(request); mended.Outcome != api.Ran || diagnosticOf(mended, entry.Code) != nil {
				t.Errorf("the mended example gives %s", summary(mended))
			}
		})
	}
}
