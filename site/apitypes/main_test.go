package main

import (
	"os"
	"testing"
)

func TestDeclarationsAreCurrent(t *testing.T) {
	want, err := generate("../../core/api")
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile("../src/engine/api.ts")
	if err != nil {
		t.Fatal(err)
	}
	if string(got) != want {
		t.Error(`site/src/engine/api.ts is behind core/api: run "make site-types"`)
	}
}
