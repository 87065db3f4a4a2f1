package conformance_test

import (
	"testing"

	"tableplay/conformance"
	"tableplay/core/api"
)

func TestCompare(t *testing.T) {
	change := func(kind, text string) api.Change { return api.Change{Kind: kind, Values: []*string{&text}} }
	ran := func(rows ...api.Change) *api.Answer { return &api.Answer{Outcome: api.Ran, Rows: rows} }
	rejected := func(stage, message string) *api.Answer {
		return &api.Answer{Outcome: api.Rejected, Error: &api.FlinkError{Stage: stage, Class: "E", Message: message}}
	}
	updates := conformance.Record{Schema: []api.Column{}, Rows: []api.Change{change("+I", "1"), change("-U", "1"), change("+U", "null")}}
	refusal := conformance.Record{Error: &conformance.RecordedError{Stage: "plan", Class: "E", Message: "In *t$14*:\n  x\nmore"}}
	for name, c := range map[string]struct {
		record conformance.Record
		mode   string
		answer *api.Answer
		want   string
	}{
		"same changelog":            {updates, "changelog", ran(updates.Rows...), ""},
		"same table, other changes": {updates, "changelog", ran(change("+I", "null")), "rows"},
		"same final table":          {updates, "final", ran(change("+I", "null")), ""},
		"NULL is not its name":      {updates, "final", ran(api.Change{Kind: "+I", Values: []*string{nil}}), "rows"},
		"rows do not count":         {updates, "schema", ran(), ""},
		"another schema":            {updates, "schema", &api.Answer{Outcome: api.Ran, Schema: []api.Column{{Name: "a"}}}, "schema"},
		"a gap is no agreement":     {refusal, "stage", &api.Answer{Outcome: api.Unsupported}, "unsupported"},
		"counters and later lines":  {refusal, "changelog", rejected("plan", "In *t$1*:\nx\nother"), ""},
		"the line after a colon":    {refusal, "changelog", rejected("plan", "In *t$14*:\ny"), "error"},
		"only the stage":            {refusal, "stage", rejected("plan", "other"), ""},
		"another stage":             {refusal, "stage", rejected("run", refusal.Error.Message), "error"},
		"no error":                  {refusal, "changelog", ran(), "error"},
	} {
		c.record.Compare = c.mode
		got := ""
		if difference := (conformance.Case{Want: c.record}).Compare(c.answer); difference != nil {
			got = difference.Kind
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
