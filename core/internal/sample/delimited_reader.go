package sample

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/data/wordscan"
	"tableplay/core/internal/plan/logical"
	"tableplay/internal/charset"
)

// delimitedReader reads CSV. It allocates nothing for a record of numbers, strings and times.
type delimitedReader struct {
	cursor
	splitter splitter
	layout   *delimitedLayout
	// columns holds each column's leaf, or nil. It is empty if no record can take the quick way.
	columns []*leaf
	// stops marks the bytes at which an unquoted cell may end.
	stops [256]bool
	// values holds the leaves by their slots, which for a flat type is the element's own list.
	values []value.Value
	flat   bool
	// header is set where a repeated header would pass for a record, since every field is text.
	header string
}

func newDelimitedReader(at cursor) *delimitedReader {
	d := at.data
	layout := &d.delimited
	r := &delimitedReader{
		cursor: at, splitter: splitter{delimiter: layout.delimiter}, layout: layout,
		values: make([]value.Value, len(layout.leaves)), flat: d.element.IsComposite() && !hasNestedFields(layout.shape),
	}
	for i := range layout.leaves {
		r.values[layout.leaves[i].slot] = layout.leaves[i].absent()
	}
	for _, stop := range []byte{layout.delimiter, '\n', '\r', '"'} {
		r.stops[stop] = true
	}
	if !slices.ContainsFunc(layout.leaves, func(l leaf) bool { return l.form != textForm }) {
		r.header = layout.headerText
	}
	if !slices.Contains(layout.targets, rowKind) && !slices.Contains(layout.targets, vacant) && layout.delimiter != ' ' {
		r.columns = make([]*leaf, len(layout.targets))
		for column, target := range layout.targets {
			if target >= 0 {
				r.columns[column] = &layout.leaves[target]
			}
		}
	}
	return r
}

func (r *delimitedReader) Next(into *logical.Element) (bool, error) {
	kind := value.Insert
	r.recordLine = r.line
	if r.header != "" && r.atHeader() || !r.readPlain() {
		if ok, err := r.readAny(&kind); !ok {
			return false, err
		}
	}
	r.records++
	into.Kind, into.HasTimestamp, into.Timestamp = kind, false, 0
	if r.flat {
		into.Value = value.List(r.values)
	} else {
		into.Value, _ = assemble(r.layout.shape, r.values)
	}
	return true, nil
}

func (r *delimitedReader) atHeader() bool {
	return strings.HasPrefix(strings.TrimPrefix(r.text[r.pos:], charset.Mark), r.header)
}

// exactDigits is how many digits a float64 holds exactly, so that one division rounds correctly.
const exactDigits = 15

var powersOfTen = [exactDigits + 1]int64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// readPlain reads the usual record in one pass: no quotes, padding or empty cells. On anything else it gives up
// without moving on, and readAny decides. The two commonest cells are read in place, since a call costs as much again.
func (r *delimitedReader) readPlain() bool {
	text, pos, delimiter := r.text, r.pos, r.layout.delimiter
	for i, column := range r.columns {
		if i > 0 {
			if pos >= len(text) || text[pos] != delimiter {
				return false
			}
			pos++
		}
		if column != nil && pos+16 < len(text) {
			first := wordscan.Load(text[pos:])
			switch column.form {
			case integerForm:
				count := wordscan.CountDigits(first)
				n := wordscan.Number(first, count)
				if count == 8 {
					second := wordscan.Load(text[pos+8:])
					more := wordscan.CountDigits(second)
					n, count = n*powersOfTen[more]+wordscan.Number(second, more), count+more
				}
				if count > 0 && n <= column.greatest && r.stops[text[pos+count]] {
					r.values[column.slot], pos = value.Int(n), pos+count
					continue
				}
			case textForm:
				count := wordscan.CountUntil(first, delimiter, '-'+1)
				if count > 0 && r.stops[text[pos+count]] && wordscan.IsASCII(first) && startsNoNull(byte(first)) && r.recent == nil {
					r.values[column.slot], pos = value.String(text[pos:pos+count]), pos+count
					continue
				}
			}
		}
		if column != nil && column.form <= doubleForm {
			pos = r.readNumber(column, pos)
		} else {
			pos = r.readWord(column, pos)
		}
		if pos < 0 {
			return false
		}
	}
	if pos < len(text) && text[pos] == '\r' {
		pos++
	}
	if len(r.columns) == 0 || pos >= len(text) || text[pos] != '\n' {
		return false
	}
	r.pos = pos + 1
	r.line++
	return true
}

// readNumber reads plain digits, and returns where they end or -1.
func (r *delimitedReader) readNumber(column *leaf, pos int) int {
	text, sign := r.text, int64(1)
	if pos < len(text) && text[pos] == '-' {
		sign = -1
		pos++
	}
	start, point, n := pos, -1, int64(0)
	for ; pos < len(text); pos++ {
		if digit := text[pos] - '0'; digit <= 9 {
			n = n*10 + int64(digit)
		} else if text[pos] == r.data.decimal && point < 0 && !r.stops[text[pos]] {
			point = pos + 1
		} else {
			break
		}
	}
	switch {
	case pos == start || pos-start > exactDigits || point == pos:
		return -1
	case column.form == integerForm && (point >= 0 || n > column.greatest):
		return -1
	case column.form == integerForm:
		r.values[column.slot] = value.Int(sign * n)
	case point < 0:
		r.values[column.slot] = value.Float(float64(sign) * float64(n))
	default:
		r.values[column.slot] = value.Float(float64(sign) * float64(n) / float64(powersOfTen[pos-point]))
	}
	return pos
}

// readWord reads a cell that has no quotes and no padding, and returns where it ends or -1.
func (r *delimitedReader) readWord(column *leaf, pos int) int {
	text, start := r.text, pos
	for count := 8; count == 8 && pos+8 <= len(text); pos += count {
		count = wordscan.CountUntil(wordscan.Load(text[pos:]), r.layout.delimiter, '"'+1)
	}
	for pos < len(text) && !r.stops[text[pos]] {
		pos++
	}
	word := text[start:pos]
	if word == "" || mayBePadded(word) {
		return -1
	}
	switch {
	case column == nil:
	case column.form == textForm && startsNoNull(word[0]):
		r.values[column.slot] = value.String(r.keep(word))
	default:
		v, err := r.data.fromCell(column, cell{text: word}, r.feed)
		if err != nil {
			return -1
		}
		r.values[column.slot] = v
	}
	return pos
}

// startsNoNull rules out null, NULL and \N.
func startsNoNull(first byte) bool { return first|0x20 != 'n' && first != '\\' }

// mayBePadded reports whether a word may start or end with a space, Unicode's included, or be part of a drawn rule.
func mayBePadded(word string) bool {
	first, last := word[0], word[len(word)-1]
	return first <= ' ' || last <= ' ' || last == '-' || last == '+' ||
		(first|last) >= 0x80 && len(strings.TrimSpace(word)) != len(word)
}

// readAny reads the next record, whatever its form.
func (r *delimitedReader) readAny(kind *value.RowKind) (bool, error) {
	length, err := r.nextCells()
	if err != nil {
		return r.stop("", err)
	}
	if length == 0 {
		return r.finish()
	}
	if field, err := r.convert(r.splitter.cells, kind); err != nil {
		return r.stop(field, err)
	}
	r.recordLine = r.line
	r.pass(length)
	return true, nil
}

// nextCells moves to the start of the next record, splits it, and returns its length: 0 after the last.
func (r *delimitedReader) nextCells() (int, *problem) {
	for {
		// Where files were joined, each brings its byte order mark and its header.
		rest := strings.TrimPrefix(r.text[r.pos:], charset.Mark)
		r.pos = len(r.text) - len(rest)
		if rest == "" && r.final {
			return 0, nil
		}
		length, end := r.splitter.split(rest, r.final)
		switch cells := r.splitter.cells; {
		case end == unclosedQuote:
			return 0, newProblem("sample-data.open-quote")
		case end == cutOff:
			if err := r.extend(); err != nil {
				return 0, err
			}
		case isBlank(cells) || slices.Equal(cells, r.layout.header):
			r.pass(length)
		default:
			return length, nil
		}
	}
}

// pass moves past a record of this length.
func (r *delimitedReader) pass(length int) {
	r.line += strings.Count(r.text[r.pos:r.pos+length], "\n")
	r.pos += length
}

func (r *delimitedReader) convert(cells []cell, kind *value.RowKind) (field string, err *problem) {
	layout := r.layout
	if len(cells) < layout.needed || filled(cells) > len(layout.targets) {
		return "", newProblem("sample-data.width", "found", len(cells), "wanted", len(layout.targets), "delimiter", string(layout.delimiter))
	}
	guarded := false
	for column, target := range layout.targets[:min(len(cells), len(layout.targets))] {
		from := cells[column]
		switch target {
		case ignored:
		case vacant:
			if from.text != "" {
				return "", newProblem("sample-data.stray-value", "value", excerpt(from.text), "column", column+1)
			}
		case rowKind:
			if *kind, err = r.data.rowKindOf(from.text); err != nil {
				return "", err
			}
			// An apostrophe before the row kind shows that the file is one of ours, with one before each formula too.
			guarded = from.text[0] == '\''
		default:
			to := &layout.leaves[target]
			if guarded || to.form != textForm {
				from.text = Unguard(from.text)
			}
			if r.values[to.slot], err = r.data.fromCell(to, from, r.feed); err != nil {
				return to.name, err
			}
		}
	}
	return "", nil
}

// rowKindOf reads a record's row kind. Only a Row can carry one, so any other type would turn a deletion into an insertion.
func (d *data) rowKindOf(text string) (value.RowKind, *problem) {
	kind, ok := parseRowKind(text)
	switch {
	case !ok:
		return kind, newProblem("sample-data.row-kind", "value", excerpt(text))
	case kind != value.Insert && d.element.Kind != typeinfo.Row:
		return kind, newProblem("sample-data.kind-without-row", "value", kind.String(), "type", typeName(d.element))
	}
	return kind, nil
}

// parseRowKind also takes the apostrophe that keeps a spreadsheet from reading +I as a formula.
func parseRowKind(text string) (value.RowKind, bool) {
	for kind := value.Insert; kind <= value.Delete; kind++ {
		if strings.TrimPrefix(text, "'") == kind.String() {
			return kind, true
		}
	}
	return value.Insert, false
}
