package diag

import (
	"errors"
	"testing"

	"tableplay/core/api"
)

func TestNearest(t *testing.T) {
	fields := []string{"origin", "target", "userId", "km"}
	for name, want := range map[string]string{"traget": "target", "user_id": "userId", "KM": "km", "weight": "", "": ""} {
		if got := Nearest(name, fields); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	for code, want := range map[string]string{
		"a":            "Write `a`",
		"ROW<`f` INT>": "Write `` ROW<`f` INT> ``",
		"{code}":       "Write `{code}`",
	} {
		if got := Say("fix.write", "code", code).In(api.English); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOnlyFlinksVerdictIsWrapped(t *testing.T) {
	wrapped := Validation("inner").Wrap(TableException, "outer")
	if wrapped.Message != "outer" || wrapped.Cause.Message != "inner" {
		t.Errorf("got %v caused by %v", wrapped, wrapped.Cause)
	}
	if gap := Unsupported("x").Wrap(TableException, "outer"); gap.Class != "" || gap.Verdict != NotSupported {
		t.Errorf("a gap of ours became %v", gap)
	}
	if AsFailure(errors.New("boom")).Verdict == Rejected {
		t.Error("a plain error became Flink's verdict")
	}
}
