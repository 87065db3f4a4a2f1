package source_test

import (
	"testing"

	"tableplay/grammar/source"
)

func span(start, end int) source.Range { return source.Range{Start: start, End: end} }

func TestApplyRefusesOverlaps(t *testing.T) {
	if got, ok := source.Apply("abcd", []source.Edit{source.Insert(4, "e"), source.Replace(span(0, 2), "x")}); got != "xcde" || !ok {
		t.Errorf("got %q", got)
	}
	if _, ok := source.Apply("abcd", []source.Edit{source.Replace(span(0, 2), ""), source.Replace(span(1, 3), "")}); ok {
		t.Error("overlapping edits were made")
	}
}

func TestMappedFollowsEscapesAndJoins(t *testing.T) {
	text := source.Join(source.Written("ab", span(10, 12)), source.Written("\n", span(12, 14)), source.Unmapped("?"),
		source.Written("cd", span(30, 32)))
	for within, want := range map[source.Range]source.Range{span(1, 3): span(11, 14), span(5, 6): span(31, 32), span(0, 6): span(10, 32)} {
		if got := text.Locate(within); got != want {
			t.Errorf("%v is at %v, want %v", within, got, want)
		}
	}
	if text.IsWritten() || !text.Slice(0, 3).IsWritten() {
		t.Error("the computed part is not told from the written ones")
	}
}

func TestDiff(t *testing.T) {
	const text = "a\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk"
	got := source.Diff("f", text, []source.Edit{source.Insert(2, "new\n"), source.Replace(span(4, 6), ""), source.Replace(span(20, 21), "K")})
	const want = "--- f\n+++ f\n@@ -1,6 +1,6 @@\n a\n+new\n b\n-c\n d\n e\n f\n" +
		"@@ -8,4 +8,4 @@\n h\n i\n j\n-k\n\\ No newline at end of file\n+K\n\\ No newline at end of file\n"
	if got != want {
		t.Errorf("got\n%s", got)
	}
}
