package fix

import (
	"strings"
	"testing"

	"tableplay/grammar/source"
)

func TestRemovedItemsLeaveATidyList(t *testing.T) {
	const lines = "\"(\\n\" +\n  \" A,\\n\" +\n  \" B,\\n\" +\n  \" C\\n\" +\n  \")\""
	for _, test := range []struct{ text, items, want string }{
		{"(A, B, C)", "A", "(B, C)"},
		{"(A, B, C)", "B", "(A, C)"},
		{"(A, B, C)", "C", "(A, B)"},
		{"(A, B, C)", "C B", "(A)"},
		{"(\n  A,\n  B,\n  C\n)", "A C", "(\n  B\n)"},
		{"(id INT B, C)", "B", "(id INT, C)"},
		{lines, "B", "\"(\\n\" +\n  \" A,\\n\" +\n  \" C\\n\" +\n  \")\""},
		{lines, "B C", "\"(\\n\" +\n  \" A\\n\" +\n  \")\""},
		{"b.option(A).option(B)", "A", "b.option(B)"},
	} {
		var items []source.Range
		for item := range strings.FieldsSeq(test.items) {
			items = append(items, place(test.text, item))
		}
		if got := apply(program("Java", test.text), RemoveItems(items...)); got != test.want {
			t.Errorf("%q without %s is %q", test.text, test.items, got)
		}
	}
}
