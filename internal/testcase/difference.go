package testcase

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core"
	"tableplay/core/api"
	"tableplay/core/types"
	"tableplay/internal/tableau"
)

// mostShown is how many rows of each side a difference lists.
const mostShown = 20

// row is one of an expected file or of a result.
type row struct {
	// shown and compared hold the kind, if the rows have one, and then the values.
	shown    []string
	compared []*string
	// line is in the expected file, and 0 for a row of the result.
	line int
	key  string
}

func rowsOf(changes []api.Change, lines []int, seen *core.Observation) []*row {
	rows := make([]*row, len(changes))
	for i, change := range changes {
		r := &row{}
		if change.Kind != "" {
			r.shown, r.compared = []string{change.Kind}, []*string{&change.Kind}
		}
		for column, text := range change.Values {
			r.shown = append(r.shown, show(text))
			if text != nil {
				text = new(canonical(*text, seen.Columns[column].Type, seen.Zone))
			}
			r.compared = append(r.compared, text)
		}
		if lines != nil {
			r.line = lines[i]
		}
		r.key, rows[i] = joined(r.compared), r
	}
	return rows
}

// show quotes a value that could be taken for another, or that has something invisible.
func show(text *string) string {
	if text == nil {
		return "NULL"
	}
	isHidden := func(r rune) bool { return !strconv.IsPrint(r) }
	if *text == "" || *text == "NULL" || *text != strings.TrimSpace(*text) || strings.ContainsFunc(*text, isHidden) {
		return strconv.Quote(*text)
	}
	return *text
}

// difference is how a result differs from its expected file.
type difference struct {
	header []string
	// missing and extra are the rows that only one side has. If those of a changelog are only in another order, they are
	// the two sides from the first to the last place at which they differ.
	missing, extra []*row
	reordered      bool
	// agreeing counts the rows that both have, or the changes before the first that differs.
	agreeing    int
	isChangelog bool
}

// compare returns nil if the rows agree: in their order for a changelog, and otherwise in any.
func compare(want, got []*row, columns []types.Field, isChangelog bool) *difference {
	d := &difference{header: types.Names(columns), isChangelog: isChangelog}
	if isChangelog {
		d.header = slices.Insert(d.header, 0, kindColumn)
		for len(want) > 0 && len(got) > 0 && want[0].key == got[0].key {
			want, got, d.agreeing = want[1:], got[1:], d.agreeing+1
		}
		for len(want) > 0 && len(got) > 0 && want[len(want)-1].key == got[len(got)-1].key {
			want, got = want[:len(want)-1], got[:len(got)-1]
		}
	}
	d.missing, d.extra = without(want, got), without(got, want)
	switch {
	case !isChangelog:
		d.agreeing = len(want) - len(d.missing)
	case len(d.missing)+len(d.extra) == 0:
		d.missing, d.extra, d.reordered = want, got, true
	}
	if len(d.missing)+len(d.extra) == 0 {
		return nil
	}
	return d
}

// without returns the rows that are left once each of the others has taken one that equals it.
func without(rows, others []*row) (left []*row) {
	counts := map[string]int{}
	for _, other := range others {
		counts[other.key]++
	}
	for _, r := range rows {
		if counts[r.key]--; counts[r.key] < 0 {
			left = append(left, r)
		}
	}
	return left
}

func (d *difference) summary() *Text {
	switch {
	case d.reordered:
		return Say("The changes come in another order, from change %d on.", "从第 %d 条变更起，变更的顺序不同。", d.agreeing+1)
	case d.isChangelog:
		return Say("The changelog differs from change %d on: %d missing, %d not expected.", "从第 %d 条变更起，变更日志不同：缺少 %d 条，多出 %d 条。",
			d.agreeing+1, len(d.missing), len(d.extra))
	}
	return Say("The rows differ: %d missing, %d not expected, %d as expected.", "行不一致：缺少 %d 行，多出 %d 行，%d 行符合期望。",
		len(d.missing), len(d.extra), d.agreeing)
}

// grid lists each missing row above the unexpected one that is most like it, and marks the values in which they differ.
func (d *difference) grid(locale api.Locale) string {
	lines := [][]string{slices.Concat([]string{""}, d.header)}
	addExtra := func(r *row) { lines = append(lines, slices.Concat([]string{Say("got", "实际").In(locale)}, r.shown)) }
	extra, room := slices.Clone(d.extra), mostShown
	for _, want := range d.missing[:min(len(d.missing), mostShown)] {
		lines = append(lines, slices.Concat([]string{Say("expected, line %d", "期望，第 %d 行", want.line).In(locale)}, want.shown))
		if i := d.partnerOf(want, extra); i >= 0 {
			addExtra(extra[i])
			lines = append(lines, slices.Concat([]string{""}, marks(want, extra[i])))
			extra, room = slices.Delete(extra, i, i+1), room-1
		}
	}
	for _, got := range extra[:min(len(extra), room)] {
		addExtra(got)
	}
	text := align(lines)
	if hidden := max(len(d.missing)-mostShown, 0) + max(len(extra)-room, 0); hidden > 0 {
		text += Say("… and %d more\n", "……还有 %d 行\n", hidden).In(locale)
	}
	return text
}

// partnerOf returns the position of the row that shares the most values with one, or -1 if none shares half.
func (d *difference) partnerOf(want *row, extra []*row) int {
	if d.reordered {
		return min(0, len(extra)-1)
	}
	best, bestShared := -1, len(want.compared)/2-1
	for i, got := range extra {
		shared := 0
		for column := range want.compared {
			if agree(want, got, column) {
				shared++
			}
		}
		if shared > bestShared {
			best, bestShared = i, shared
		}
	}
	return best
}

func agree(a, b *row, column int) bool {
	x, y := a.compared[column], b.compared[column]
	return x == y || x != nil && y != nil && *x == *y
}

func marks(want, got *row) []string {
	cells := make([]string, len(got.shown))
	for column, text := range got.shown {
		if !agree(want, got, column) {
			cells[column] = strings.Repeat("^", tableau.Width(text))
		}
	}
	return cells
}

// align pads cells into columns, and leaves out lines that are blank.
func align(lines [][]string) string {
	// One long value must not pad every line.
	const widest = 60
	widths := make([]int, len(lines[0]))
	for _, line := range lines {
		for i, text := range line {
			widths[i] = min(max(widths[i], tableau.Width(text)), widest)
		}
	}
	var out strings.Builder
	for _, line := range lines {
		var padded strings.Builder
		for i, text := range line {
			padded.WriteString(text + strings.Repeat(" ", max(widths[i]-tableau.Width(text), 0)+2))
		}
		if text := strings.TrimRight(padded.String(), " "); text != "" {
			out.WriteString(text + "\n")
		}
	}
	return out.String()
}
