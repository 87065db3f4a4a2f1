package source

import (
	"fmt"
	"slices"
	"strings"
)

// change is a run of whole lines, and the edits within them.
type change struct {
	first, end int // lines, from 0
	edits      []Edit
}

// Diff returns the unified diff that sorted edits make to a file, or "" if there are none.
func Diff(path, text string, edits []Edit) string {
	const context = 3
	lines, starts := slices.Collect(strings.Lines(text)), []int{0}
	for i, line := range lines {
		starts = append(starts, starts[i]+len(line))
	}
	var out strings.Builder
	growth := 0
	for changes := changedLines(text, starts, edits); len(changes) > 0; {
		var hunk strings.Builder
		from := max(0, changes[0].first-context)
		done, added := from, 0
		for ; len(changes) > 0 && changes[0].first-done <= 2*context; changes = changes[1:] {
			c := changes[0]
			edited, _ := Apply(text[starts[c.first]:starts[c.end]], c.edits)
			replacement := slices.Collect(strings.Lines(edited))
			writeLines(&hunk, " ", lines[done:c.first])
			writeLines(&hunk, "-", lines[c.first:c.end])
			writeLines(&hunk, "+", replacement)
			done, added = c.end, added+len(replacement)-(c.end-c.first)
		}
		to := min(len(lines), done+context)
		writeLines(&hunk, " ", lines[done:to])
		fmt.Fprintf(&out, "@@ -%d,%d +%d,%d @@\n%s", from+1, to-from, from+1+growth, to-from+added, hunk.String())
		growth += added
	}
	if out.Len() == 0 {
		return ""
	}
	return "--- " + path + "\n+++ " + path + "\n" + out.String()
}

// changedLines groups edits by the lines that they touch. A change's edits count from its first line.
func changedLines(text string, starts []int, edits []Edit) []change {
	lineOf := func(offset int) int {
		line, exact := slices.BinarySearch(starts, offset)
		if !exact || offset == len(text) && !strings.HasSuffix(text, "\n") {
			line--
		}
		return max(line, 0)
	}
	var changes []change
	for _, edit := range edits {
		first, end := lineOf(edit.Range.Start), lineOf(edit.Range.End)
		wholeLines := starts[first] == edit.Range.Start && starts[end] == edit.Range.End && (edit.Text == "" || strings.HasSuffix(edit.Text, "\n"))
		if !wholeLines {
			end = min(end+1, len(starts)-1)
		}
		if len(changes) == 0 || first > changes[len(changes)-1].end {
			changes = append(changes, change{first: first})
		}
		last := &changes[len(changes)-1]
		last.end, last.edits = max(last.end, end), append(last.edits, Replace(edit.Range.Shift(-starts[last.first]), edit.Text))
	}
	return changes
}

func writeLines(out *strings.Builder, mark string, lines []string) {
	for _, line := range lines {
		out.WriteString(mark + line)
		if !strings.HasSuffix(line, "\n") {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
}
