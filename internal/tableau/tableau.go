// Package tableau lays out rows as execute().print() does: a grid whose widths follow from the column types,
// so that each row can be written as it comes.
package tableau

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf16"

	"tableplay/core/release"
	"tableplay/core/types"
)

// maxWidth is the width of a string column, past which Flink cuts a value short.
const maxWidth = 30

// Grid writes one table.
type Grid struct {
	out     io.Writer
	release release.Release
	names   []string
	widths  []int
	// withKind adds the column op.
	withKind bool
	rows     int
}

// New returns a grid that has written nothing yet.
func New(out io.Writer, r release.Release, columns []types.Field, withKind bool) *Grid {
	g := &Grid{out: out, release: r, withKind: withKind}
	if withKind {
		g.names, g.widths = []string{"op"}, []int{2}
	}
	for _, column := range columns {
		g.names = append(g.names, column.Name)
		g.widths = append(g.widths, max(len(utf16.Encode([]rune(column.Name))), len(g.null()), g.widthOf(column.Type)))
	}
	return g
}

func (g *Grid) null() string {
	if g.release.Has(release.SQLStylePrinting) {
		return "<NULL>"
	}
	return "(NULL)"
}

var fixedWidths = map[types.Root]int{
	types.TinyInt: 4, types.SmallInt: 6, types.Integer: 11, types.BigInt: 20, types.Boolean: 5, types.Date: 10,
}

func (g *Grid) widthOf(t *types.Type) int {
	const clock, dateAndClock = len("23:59:59"), len("2024-12-31 23:59:59")
	switch {
	case fixedWidths[t.Root] > 0:
		return fixedWidths[t.Root]
	case t.Root == types.Decimal:
		return t.Precision + len("-.")
	case t.Root == types.Time && t.Precision == 0:
		return clock
	case t.Root == types.Time:
		return clock + 1 + t.Precision
	case !t.Is(types.Timestamps):
		return maxWidth
	case t.Precision > 0:
		return dateAndClock + 1 + (t.Precision+2)/3*3
	case !g.release.Has(release.SQLStylePrinting):
		return dateAndClock + len(".0")
	}
	return dateAndClock
}

// Row writes a row, after the heading if it is the first. A nil cell is NULL.
func (g *Grid) Row(kind string, cells []*string) error {
	var text strings.Builder
	if g.rows == 0 {
		g.heading(&text)
	}
	g.rows++
	texts := make([]string, 0, len(g.names))
	if g.withKind {
		texts = append(texts, kind)
	}
	for _, cell := range cells {
		if cell == nil {
			texts = append(texts, g.null())
		} else {
			texts = append(texts, *cell)
		}
	}
	g.line(&text, texts)
	_, err := io.WriteString(g.out, text.String())
	return err
}

// Close writes the last border and the count.
func (g *Grid) Close() error {
	var text strings.Builder
	switch {
	case g.rows > 0:
		g.border(&text)
	case g.release.Has(release.PrintSaysEmptySet):
		_, err := io.WriteString(g.out, "Empty set\n")
		return err
	default:
		g.heading(&text)
	}
	plural := ""
	if g.rows > 1 {
		plural = "s"
	}
	_, err := fmt.Fprintf(g.out, "%s%d row%s in set\n", text.String(), g.rows, plural)
	return err
}

func (g *Grid) heading(text *strings.Builder) {
	g.border(text)
	g.line(text, g.names)
	g.border(text)
}

func (g *Grid) border(text *strings.Builder) {
	for _, width := range g.widths {
		text.WriteString("+" + strings.Repeat("-", width+2))
	}
	text.WriteString("+\n")
}

func (g *Grid) line(text *strings.Builder, cells []string) {
	for i, cell := range cells {
		if Width(cell) > g.widths[i] {
			cell = cut(cell, g.widths[i]-len("...")) + "..."
		}
		text.WriteString("| " + strings.Repeat(" ", max(0, g.widths[i]-Width(cell))) + cell + " ")
	}
	text.WriteString("|\n")
}

func cut(text string, width int) string {
	for i, r := range text {
		if width -= runeWidth(r); width < 0 {
			return text[:i]
		}
	}
	return text
}

// Width returns the columns that text takes in a terminal, where East Asian characters take two.
func Width(text string) int {
	width := 0
	for _, r := range text {
		width += runeWidth(r)
	}
	return width
}

// wideBlocks are the first and last characters of the blocks that are wide throughout. Unicode's whole table
// would add to the download for the sake of a few symbols.
var wideBlocks = [][2]rune{
	{0x1100, 0x115F}, {0x2E80, 0x303E}, {0x3041, 0xA4CF}, {0xAC00, 0xD7A3}, {0xF900, 0xFAFF}, {0xFE30, 0xFE6F},
	{0xFF01, 0xFF60}, {0xFFE0, 0xFFE6}, {0x1F300, 0x1FAFF}, {0x20000, 0x3FFFD},
}

func runeWidth(r rune) int {
	for _, block := range wideBlocks {
		if r < block[0] {
			break
		}
		if r <= block[1] {
			return 2
		}
	}
	return 1
}
