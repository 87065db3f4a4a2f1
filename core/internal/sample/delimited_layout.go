package sample

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
)

// sniffedRows bounds the rows that a delimiter is tried on.
const sniffedRows = 40

// delimitedLayout says which column of CSV data fills which field.
type delimitedLayout struct {
	delimiter byte
	leaves    []leaf
	// targets holds a leaf's position, ignored or rowKind for each column.
	targets []int
	// needed is the number of columns that a record must have.
	needed int
	header []cell
}

const (
	ignored = -1
	rowKind = -2
)

// row is a record of the head, with its place.
type row struct {
	cells            []cell
	line, start, end int
}

func (r row) at(column int) cell {
	if column < len(r.cells) {
		return r.cells[column]
	}
	return cell{}
}

func delimiterChoices() []string { return []string{",", ";", "\t", "|", " "} }

// splitRows returns the first rows that are not blank.
func splitRows(head string, delimiter byte, most int) []row {
	var rows []row
	s := splitter{delimiter: delimiter}
	for pos, line := 0, 1; pos < len(head) && len(rows) < most; {
		length, end := s.split(head[pos:], true)
		if end == complete && !isBlank(s.cells) {
			rows = append(rows, row{slices.Clone(s.cells), line, pos, pos + length})
		}
		line += strings.Count(head[pos:pos+length], "\n")
		pos += length
	}
	return rows
}

// usualWidth returns the commonest number of cells, the greater in a tie, and how many rows have it.
func usualWidth(rows []row) (width, count int) {
	counts := map[int]int{}
	for _, r := range rows {
		n := len(r.cells)
		if counts[n]++; n > 1 && (counts[n] > count || counts[n] == count && n > width) {
			width, count = n, counts[n]
		}
	}
	if count*3 < len(rows) {
		return 1, 0
	}
	return max(width, 1), count
}

// pickDelimiter returns the one that cuts the most rows alike. A comma loses a tie, since it also occurs in numbers and prose.
func (d *data) pickDelimiter(head string, fields int) byte {
	if d.options.Delimiter != "" {
		return d.options.Delimiter[0]
	}
	if declared, ok := strings.CutPrefix(head, "sep="); ok && declared != "" && strings.Contains(",;\t|", declared[:1]) {
		return declared[0]
	}
	best, bestScore := byte(','), 0
	for _, delimiter := range []byte("\t;|, ") {
		width, count := usualWidth(splitRows(head, delimiter, sniffedRows))
		score := 2 * count
		if width == fields && count > 0 {
			score++
		}
		if delimiter == ' ' && (bestScore > 0 || width != fields) {
			break
		}
		if score > bestScore {
			best, bestScore = delimiter, score
		}
	}
	if bestScore == 0 && fields == 1 {
		return ';' // leaves a lone 1,5 whole
	}
	return best
}

func (d *data) sniffDelimited(head string) *diag.Failure {
	layout := &d.delimited
	if d.element != nil {
		layout.leaves = leavesOf(d.element, d.spec.Order)
	}
	layout.delimiter = d.pickDelimiter(head, len(layout.leaves))
	if len(layout.leaves) == 1 && d.options.Delimiter == "" && isNumberColumn(head) {
		layout.delimiter = ';'
	}
	d.options.Delimiter = string(layout.delimiter)
	if layout.delimiter == '\t' {
		d.remark("sample-data.as-tabs")
	} else {
		d.remark("sample-data.as-csv", "delimiter", d.options.Delimiter)
	}

	rows := splitRows(head, layout.delimiter, headBytes)
	if slices.ContainsFunc(rows, func(r row) bool { return len(r.cells) > maxColumns }) {
		return d.tooWide()
	}
	width, _ := usualWidth(rows)
	titles := max(countTitles(rows, width), d.findNamingRow(rows))
	d.named = len(rows) > 0 && (d.options.Header == "yes" || d.options.Header == "" && d.looksLikeHeader(rows[titles:]))
	if d.options.Header = "yes"; !d.named {
		// Above records, a row that is as wide as they are is one of them, however empty.
		d.options.Header = "no"
		if wide := slices.IndexFunc(rows[:titles], func(r row) bool { return len(r.cells) == width && !isComment(r) }); wide >= 0 {
			titles = wide
		}
	}
	rows, passed := rows[titles:], rows[:titles]
	if d.named {
		layout.header, d.start = rows[0].cells, rows[0].end
		d.remark("sample-data.header-at", "line", rows[0].line)
		rows = rows[1:]
	} else if titles > 0 {
		d.start = passed[titles-1].end
	}
	d.startLine = 1 + strings.Count(head[:d.start], "\n")
	for _, title := range passed {
		d.remark("sample-data.title-at", "line", title.line)
		if !d.named && !isComment(title) {
			d.warn(title.line, "", newProblem("sample-data.title-or-record"))
		}
	}

	if d.whole && d.named && len(rows) > 1 {
		d.warnOfTotal(rows[len(rows)-1])
	}

	columns := usedColumns(layout.header, rows, width)
	if d.element == nil {
		d.inferFromRows(rows, columns)
		layout.leaves = leavesOf(d.element, nil)
	}
	if refusal := d.assignColumns(rows, columns); refusal != nil {
		return refusal
	}
	var samples []sampleCell
	for _, r := range rows {
		for column, target := range layout.targets {
			if target >= 0 {
				samples = append(samples, sampleCell{r.at(column).text, r.line, &layout.leaves[target]})
			}
		}
	}
	return d.settleConventions(samples)
}

// isNumberColumn reports whether the last line is one number with a comma in it, such as 1,5.
func isNumberColumn(head string) bool {
	head = strings.TrimSpace(head)
	_, ok := plainNumber(head[strings.LastIndexByte(head, '\n')+1:], ',')
	return ok && strings.Count(head, ",") <= strings.Count(head, "\n")+1
}

// countTitles returns how many leading rows are titles or comments: they fill too few cells to be records.
func countTitles(rows []row, width int) int {
	for i, r := range rows[:min(len(rows), sniffedRows)] {
		short := width > 1 && (filled(r.cells) == 1 || len(r.cells) < width && i+1 < len(rows) && isAllWords(rows[i+1], width))
		if !isComment(r) && !short {
			return i
		}
	}
	return 0
}

func isComment(r row) bool {
	_, found := cutAnyPrefix(r.cells[0].text, "# ", "sep=")
	return found && !r.cells[0].quoted
}

func isAllWords(r row, width int) bool {
	return len(r.cells) == width && !slices.ContainsFunc(r.cells, func(c cell) bool { return looksLikeValue(c.text) })
}

// usedColumns returns the columns that hold anything: a drawn table has an empty one on each side.
func usedColumns(header []cell, rows []row, width int) []int {
	if header != nil {
		width = len(header)
	}
	var columns []int
	for column := range width {
		holds := func(r row) bool { return r.at(column) != cell{} }
		inner := header == nil && column > 0 && column < width-1
		if inner || holds(row{cells: header}) || slices.ContainsFunc(rows, holds) {
			columns = append(columns, column)
		}
	}
	return columns
}

// namesFields reports whether at least half of a row is names of fields.
func (d *data) namesFields(r row) bool {
	matches := 0
	for _, c := range r.cells {
		if findLeaf(d.delimited.leaves, c.text) >= 0 {
			matches++
		}
	}
	return matches > 0 && 2*matches >= min(filled(r.cells), len(d.delimited.leaves))
}

// findNamingRow returns the position of the row that names the fields, if only rows of words stand above it, or else 0.
func (d *data) findNamingRow(rows []row) int {
	const mostAbove = 3
	for i, r := range rows[:min(len(rows), mostAbove+1)] {
		if !isAllWords(r, len(r.cells)) || d.options.Header == "no" {
			break
		}
		if len(d.delimited.leaves) > 2 && d.namesFields(r) {
			return i
		}
	}
	return 0
}

// warnOfTotal points out a spreadsheet's row of sums, which would double the job's own.
func (d *data) warnOfTotal(last row) {
	label := strings.TrimRight(strings.ToLower(last.cells[0].text), ":：")
	if slices.Contains([]string{"total", "totals", "grand total", "sum", "summe", "gesamt", "合计", "总计"}, label) {
		d.warn(last.line, "", newProblem("sample-data.total", "value", last.cells[0].text))
	}
}

func (d *data) looksLikeHeader(rows []row) bool {
	first, leaves := rows[0], d.delimited.leaves
	if !isAllWords(first, len(first.cells)) {
		return false
	}
	if d.namesFields(first) {
		return true
	}
	for column, c := range first.cells {
		// A word above a column of numbers is its name. In a text field it could be a value, though.
		textField := len(first.cells) == len(leaves) && leaves[column].form == textForm
		if !isNullWord(c.text) && !textField && len(rows) > 1 && looksLikeValue(rows[1].at(column).text) {
			return true
		}
	}
	if d.element != nil || len(rows) < 2 {
		return false
	}
	// With nothing but text to go by, a first row is a header unless one of its words comes again below.
	return !slices.ContainsFunc(rows[1:], func(r row) bool {
		for column, c := range first.cells {
			if c.text != "" && r.at(column) == c {
				return true
			}
		}
		return false
	}) && filled(first.cells) > 1
}
