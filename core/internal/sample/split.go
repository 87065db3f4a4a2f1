package sample

import "strings"

// cell is one field of a delimited record.
type cell struct {
	text   string
	quoted bool
}

// ending says how the text of a record ended.
type ending uint8

const (
	complete ending = iota
	// cutOff means that the text ran out, and more may follow.
	cutOff
	unclosedQuote
)

// splitter cuts delimited text into cells. Quotes follow RFC 4180; spaces round a cell are no part of it.
type splitter struct {
	delimiter byte
	cells     []cell
}

// split reads the record that text starts with into s.cells, and returns its length with the line break.
func (s *splitter) split(text string, final bool) (length int, end ending) {
	s.cells = s.cells[:0]
	pos := 0
	for {
		for pos < len(text) && s.isPadding(text[pos]) {
			pos++
		}
		var next cell
		opening := pos
		if pos < len(text) && text[pos] == '"' {
			size := quotedLength(text[pos:])
			switch {
			case size < 0 && final:
				return len(text), unclosedQuote
			case size < 0:
				return 0, cutOff
			}
			next = cell{strings.ReplaceAll(text[pos+1:pos+size-1], `""`, `"`), true}
			pos += size
		}
		start := pos
		for pos < len(text) && text[pos] != s.delimiter && text[pos] != '\n' {
			pos++
		}
		// Quotes that more text follows, as in "Big" Joe, are part of the value.
		if !next.quoted || strings.TrimSpace(text[start:pos]) != "" {
			next = cell{text: strings.TrimSpace(text[opening:pos])}
		}
		s.cells = append(s.cells, next)
		switch {
		case pos == len(text) && !final:
			return 0, cutOff
		case pos == len(text):
			return pos, complete
		case text[pos] == '\n':
			return pos + 1, complete
		}
		pos++
	}
}

func (s *splitter) isPadding(b byte) bool { return b == ' ' || b == '\t' && s.delimiter != '\t' }

// quotedLength returns the length of the quoted text that text starts with, or -1 if it is not closed.
func quotedLength(text string) int {
	for pos := 1; pos < len(text); pos++ {
		if text[pos] != '"' {
			continue
		}
		if pos+1 == len(text) || text[pos+1] != '"' {
			return pos + 1
		}
		pos++
	}
	return -1
}

// filled returns the number of cells up to the last that is not empty.
func filled(cells []cell) int {
	n := len(cells)
	for n > 0 && cells[n-1] == (cell{}) {
		n--
	}
	return n
}

// isBlank reports whether a record holds nothing, or is a Markdown fence, or a rule of a drawn table: +---+ or |:--|.
func isBlank(cells []cell) bool {
	if len(cells) == 1 && !cells[0].quoted && strings.HasPrefix(cells[0].text, "```") {
		return true
	}
	dashes := false
	for _, c := range cells {
		if c.text != "" && (c.quoted || strings.Trim(c.text, "+-:=") != "") {
			return false
		}
		dashes = dashes || strings.Contains(c.text, "--")
	}
	return dashes || filled(cells) == 0
}
