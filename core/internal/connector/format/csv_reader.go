package format

import (
	"strings"
	"unicode/utf8"

	"tableplay/core/internal/java/javanum"
	"tableplay/core/internal/java/javaregex"
	"tableplay/core/release"
)

// none is the quote or escape character of a dialect that has none.
const none = -1

// dialect is the options of the format csv.
type dialect struct {
	separator, quote, escape rune
	// elements separates the parts of an array or a row within a cell.
	elements string
	// null is the text of NULL, which is recognised only if nullSet.
	null              string
	nullSet, comments bool
	// trims drops the spaces round a cell that has no quotes, and emptyIsNull reads an empty cell as NULL.
	trims, emptyIsNull bool
	// A line may be refused for too few cells, or for a separator at its end. With skipsExtra it may have too many.
	refusesShort, refusesLastSeparator, skipsExtra bool
}

func (u Use) dialect() dialect {
	character := func(key string) rune {
		c, size := utf8.DecodeRuneInString(u.character(key))
		if size == 0 || key == quoteCharacter && u.flag(disableQuote) {
			return none
		}
		return c
	}
	hasOptions := u.Release.Has(release.CSVReaderOptions)
	return dialect{
		separator: character(fieldDelimiter), quote: character(quoteCharacter), escape: character(escapeCharacter),
		elements: u.text(elementDelimiter), null: u.text(nullLiteral), nullSet: u.isSet(nullLiteral), comments: u.flag(allowComments),
		trims: hasOptions && u.flag(trimSpaces), emptyIsNull: hasOptions && u.flag(emptyAsNull), skipsExtra: hasOptions && u.flag(ignoreExtraCells),
		refusesShort: hasOptions && u.flag(failOnShortLines), refusesLastSeparator: hasOptions && !u.flag(trailingComma),
	}
}

// csvReader cuts text into cells as Jackson's CSV parser does.
type csvReader struct {
	dialect
	text string
	at   int
	// ended says that the record's last cell has been read.
	ended bool
	cells []string
}

func (r *csvReader) start(text string) {
	r.text, r.at, r.ended, r.cells = text, 0, false, r.cells[:0]
	// Where comments are allowed, so are blank lines, and spaces before the first cell.
	for r.comments && r.at < len(text) && strings.IndexByte("# \r\n", text[r.at]) >= 0 {
		rest := text[r.at:]
		r.at++
		if rest[0] == '#' {
			r.at = len(text)
			if end := strings.IndexAny(rest, "\r\n"); end >= 0 {
				r.at -= len(rest) - end
			}
		}
	}
}

// take returns the next character, or none at the end.
func (r *csvReader) take() rune {
	if r.at == len(r.text) {
		return none
	}
	c, size := utf8.DecodeRuneInString(r.text[r.at:])
	r.at += size
	return c
}

// endsCell reports whether a character that was just taken ends a cell, and notes whether it ends the record too.
func (r *csvReader) endsCell(c rune) bool {
	if c == '\r' && strings.HasPrefix(r.text[r.at:], "\n") {
		r.at++
	}
	r.ended = c == '\r' || c == '\n' || c == none
	return r.ended || c == r.separator
}

func (r *csvReader) unescape() (rune, *Fault) {
	c := r.take()
	if c == none {
		return c, malformed("Unexpected EOF in escaped character")
	}
	if at := strings.IndexRune("0nrt", c); at >= 0 {
		return rune("\x00\n\r\t"[at]), nil
	}
	return c, nil
}

func (r *csvReader) cell() (string, *Fault) {
	for r.trims && r.at < len(r.text) && strings.IndexByte(" \t", r.text[r.at]) >= 0 && rune(r.text[r.at]) != r.separator {
		r.at++
	}
	start := r.at
	c := r.take()
	if c == r.quote && c != none {
		return r.quotedCell()
	}
	cell, fault := r.bareCell(start, c)
	if r.trims {
		cell = javanum.Trim(cell)
	}
	return cell, fault
}

// bareCell reads on from the first character of a cell without quotes, which has been taken.
func (r *csvReader) bareCell(start int, c rune) (string, *Fault) {
	var unescaped []byte
	for end := start; ; c = r.take() {
		if r.endsCell(c) {
			if unescaped == nil {
				return r.text[start:end], nil
			}
			return string(unescaped) + r.text[start:end], nil
		}
		if c == r.escape {
			meant, fault := r.unescape()
			if fault != nil {
				return "", fault
			}
			unescaped, start = utf8.AppendRune(append(unescaped, r.text[start:end]...), meant), r.at
		}
		end = r.at
	}
}

func (r *csvReader) quotedCell() (string, *Fault) {
	var cell []byte
	for {
		c := r.take()
		var fault *Fault
		switch {
		case c == none:
			fault = malformed("Missing closing quote for value")
		case c == r.quote && !strings.HasPrefix(r.text[r.at:], string(c)):
			return string(cell), r.skipAfterQuote()
		case c == r.quote:
			r.take()
		case c == r.escape:
			c, fault = r.unescape()
		}
		if fault != nil {
			return "", fault
		}
		cell = utf8.AppendRune(cell, c)
	}
}

func (r *csvReader) skipAfterQuote() *Fault {
	for c := r.take(); !r.endsCell(c); c = r.take() {
		if c > ' ' {
			return unexpected(c, "Expected column separator character ("+describeCharacter(r.separator)+") or end-of-line")
		}
	}
	return nil
}

// cut is [Decoder.Cut] for a file, in which a quoted cell may hold line breaks. Comments and blank lines that are
// allowed are a message of their own, which has no row.
func (r *csvReader) cut(text string, final bool) (message string, size int) {
	r.start(text)
	if skipped := strings.LastIndexAny(text[:r.at], "\r\n") + 1; skipped > 0 && (skipped < len(text) || final) {
		return text[:skipped], skipped
	}
	if line, _, ended := strings.Cut(text, "\n"); ended && r.isPlainLine(strings.TrimSuffix(line, "\r")) {
		return text[:len(line)+1], len(line) + 1
	}
	for !r.ended {
		// A record that has a fault still runs to the end of its line.
		_, _ = r.cell()
	}
	if !final && r.at == len(text) {
		return "", 0
	}
	return text[:r.at], r.at
}

// isPlainLine reports whether a line has nothing but its separators to heed.
func (r *csvReader) isPlainLine(line string) bool {
	return strings.IndexByte(line, '\r') < 0 && (r.quote == none || !strings.ContainsRune(line, r.quote)) &&
		(r.escape == none || !strings.ContainsRune(line, r.escape))
}

// splitPlainLine is the quick way to read most records. It reports whether it could.
func (r *csvReader) splitPlainLine(columns int) bool {
	line, _, _ := strings.Cut(r.text[r.at:], "\n")
	line = strings.TrimSuffix(line, "\r")
	if r.trims || !r.isPlainLine(line) {
		return false
	}
	for len(r.cells) < columns {
		end := strings.IndexRune(line, r.separator)
		if end < 0 {
			r.cells = append(r.cells, line)
			return true
		}
		r.cells, line = append(r.cells, line[:end]), line[end+utf8.RuneLen(r.separator):]
	}
	r.cells = r.cells[:0]
	return false
}

// readRecord reads the cells of a message, for a table of so many columns. A last cell too many may be blank.
func (r *csvReader) readRecord(columns int) *Fault {
	r.ended = r.splitPlainLine(columns)
	for !r.ended {
		cell, fault := r.cell()
		if fault != nil {
			return fault
		}
		if len(r.cells) < columns {
			r.cells = append(r.cells, cell)
			continue
		}
		if javanum.Trim(cell) == "" {
			cell = ""
		}
		if !r.skipsExtra && (cell != "" || !r.ended || r.refusesLastSeparator) {
			return newFault(TooManyCells, jackson+"dataformat.csv.CsvReadException", `Too many entries: expected at most %d (value #%[1]d (%d chars) "%s")`,
				columns, len(javaregex.Units(cell)), cell).about(cell)
		}
	}
	if r.refusesShort && len(r.cells) < columns {
		return newFault(TooFewCells, jackson+"dataformat.csv.CsvReadException", "Not enough column values: expected %d, found %d", columns, len(r.cells))
	}
	return nil
}

// sameName reports whether two names differ at most in letter case and punctuation.
func sameName(a, b string) bool {
	fold := strings.NewReplacer("_", "", "-", "", " ", "", ".", "", "\uFEFF", "")
	return strings.EqualFold(fold.Replace(a), fold.Replace(b))
}
