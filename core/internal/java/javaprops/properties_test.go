package javaprops

import (
	"slices"
	"testing"
)

func TestParse(t *testing.T) {
	got := Parse("# note\\\n a = 1 \r\nb:x\\\n   y\nc d=e\n\\ k\\:=\\ \\u4e2d\\n\\\\\n!no\nalone\nlast=\\")
	want := [][2]string{{"a", "1 "}, {"b", "xy"}, {"c", "d=e"}, {" k:", " 中\n\\"}, {"alone", ""}, {"last", ""}}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
