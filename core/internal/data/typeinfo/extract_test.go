package typeinfo

import (
	"testing"

	"tableplay/core/internal/diag"
	"tableplay/core/release"
)

func TestDoublingTuplesAreRefused(t *testing.T) {
	ref := Ref{Name: "java.lang.String"}
	for range 60 {
		ref = Ref{Name: javaTuple + "2", Args: []Ref{ref, ref}}
	}
	if _, err := Reflect(ref); err == nil {
		t.Error("Reflect read all of it")
	}
	defer func() {
		if failure, ok := recover().(*diag.Failure); !ok || failure.Verdict != diag.PastLimit {
			t.Errorf("Extract ended with %v", failure)
		}
	}()
	Extract(ref, release.Default)
}
