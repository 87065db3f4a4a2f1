package typeinfo

import (
	"testing"

	"tableplay/core/release"
)

func TestDoublingTuplesAreCutShort(t *testing.T) {
	ref := Ref{Name: "java.lang.String"}
	for range 60 {
		ref = Ref{Name: javaTuple + "2", Args: []Ref{ref, ref}}
	}
	if info := Extract(ref, release.Latest, ""); info.Kind != Tuple || info.Fields[1].Type.Kind != Generic {
		t.Errorf("got the kind %d", info.Kind)
	}
	if _, err := Reflect(ref); err == nil {
		t.Error("Reflect read all of it")
	}
}
