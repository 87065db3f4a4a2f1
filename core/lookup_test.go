package core

import (
	"testing"

	"tableplay/core/api"
)

func TestLookupFindsACodeHoweverItIsQuoted(t *testing.T) {
	for _, text := range []string{
		"alias-by-position", " `Alias-By-Position`\n", "error[alias-by-position]", "Job.java:2:45: error[alias-by-position]: An alias",
		"https://example.org/manual/error-alias-by-position.zh.html", "Alias 'w' is not allowed if other fields are referenced by position.",
	} {
		if got := Lookup(api.LookupRequest{Trace: text}).Entries; len(got) == 0 || got[0].Code != "alias-by-position" {
			t.Errorf("%q finds %d entries, and not this one first", text, len(got))
		}
	}
	if got := Lookup(api.LookupRequest{Trace: "we went past the limit"}).Entries; len(got) > 0 {
		t.Errorf("a word in a sentence is taken for the code %s", got[0].Code)
	}
}
