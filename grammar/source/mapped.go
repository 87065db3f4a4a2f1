package source

import (
	"slices"
	"sort"
)

// Mapped is the value of a string in a program, which remembers where each of its bytes was written.
// It lets an error inside a string expression or a query be underlined in the program.
type Mapped struct {
	Text   string
	pieces []piece // in the order of Text
}

// piece says that Text[start:end] was written at origin: byte for byte if the lengths agree, else as an escape.
type piece struct {
	start, end int
	origin     Range
}

// Unmapped returns text that was computed, and so stands nowhere in the program.
func Unmapped(text string) Mapped { return Mapped{Text: text} }

// Written returns text that stands at origin.
func Written(text string, origin Range) Mapped {
	return Mapped{Text: text, pieces: []piece{{0, len(text), origin}}}
}

// Join concatenates parts, keeping each one's origin.
func Join(parts ...Mapped) Mapped {
	var text []byte
	var pieces []piece
	for _, part := range parts {
		for _, p := range part.pieces {
			pieces = append(pieces, piece{p.start + len(text), p.end + len(text), p.origin})
		}
		text = append(text, part.Text...)
	}
	return Mapped{string(text), pieces}
}

// Slice returns Text[start:end] with its origins.
func (m Mapped) Slice(start, end int) Mapped {
	sliced := Mapped{Text: m.Text[start:end]}
	for _, p := range m.touching(start, end) {
		if from, to := max(p.start, start), min(p.end, end); from < to {
			sliced.pieces = append(sliced.pieces, piece{from - start, to - start, p.locate(from, to)})
		}
	}
	return sliced
}

// Locate turns a range within Text into a range in the program. It is zero where the text was computed.
func (m Mapped) Locate(within Range) Range {
	var found, touched Range
	for _, p := range m.touching(within.Start, within.End) {
		from, to := max(p.start, within.Start), min(p.end, within.End)
		if from < to {
			found = found.To(p.locate(from, to))
		} else if from == to {
			touched = p.locate(from, to)
		}
	}
	if found.IsZero() {
		return touched
	}
	return found
}

// Origin returns the range in the program that covers all of the text.
func (m Mapped) Origin() Range { return m.Locate(Range{0, len(m.Text)}) }

// IsWritten reports whether every byte of the text stands in the program.
func (m Mapped) IsWritten() bool {
	covered := 0
	for _, p := range m.pieces {
		covered += p.end - p.start
	}
	return covered == len(m.Text)
}

// touching returns the pieces that overlap or border on Text[start:end]. A text block has two for each line.
func (m Mapped) touching(start, end int) []piece {
	rest := m.pieces[sort.Search(len(m.pieces), func(i int) bool { return m.pieces[i].end >= start }):]
	return rest[:sort.Search(len(rest), func(i int) bool { return rest[i].start > end })]
}

func (p piece) locate(from, to int) Range {
	if p.end-p.start != p.origin.End-p.origin.Start {
		return p.origin
	}
	return Range{from, to}.Shift(p.origin.Start - p.start)
}

// Holds reports whether a cursor at an offset of the program stands in the text.
func (m Mapped) Holds(offset int) bool {
	return slices.ContainsFunc(m.pieces, func(p piece) bool { return p.origin.Contains(offset) })
}
