package sample

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
)

// sniffedRows bounds the rows that a delimiter is tried on.
const sniffedRows = 40

// delimitedLayout says which column of CSV data fills which field.
type delimitedLayout struct {
	delimiter byte
	leaves    []leaf
	names     *nameIndex
	// shape is the element type, with an atom in place of each nested field that one cell holds whole.
	shape *typeinfo.Type
	// targets holds a leaf's position, ignored, rowKind or vacant for each column.
	targets []int
	// needed is the number of columns that a record must have.
	needed int
	header []cell
	// headerText is the header as written, with its line end.
	headerText string
	// unused names the columns that no field takes.
	unused []string
}

const (
	ignored = -1
	rowKind = -2
	// vacant is a column with neither a name nor values, such as the margin of a drawn table. A value in it is an error.
	vacant = -3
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
		counts[n]++
		if n > 1 && (counts[n] > count || counts[n] == count && n > width) {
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
	d.settleDelimiter(head)
	rows := splitRows(head, layout.delimiter, headBytes)
	if slices.ContainsFunc(rows, func(r row) bool { return len(r.cells) > maxColumns }) {
		return d.tooWide()
	}
	layout.names = &nameIndex{}
	if d.element != nil {
		d.setLeaves(rows)
	}
	width, _ := usualWidth(rows)
	rows, refusal := d.passHeader(head, rows, width)
	if refusal != nil || d.headOnly {
		return refusal
	}
	if d.whole && d.named && len(rows) > 1 {
		d.warnOfTotal(rows[len(rows)-1])
	}
	if refusal := d.bindColumns(rows, width); refusal != nil {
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

func (d *data) settleDelimiter(head string) {
	fields := 0
	if d.element != nil {
		fields = len(leavesOf(d.element, nil))
	}
	delimiter := d.pickDelimiter(head, fields)
	if fields == 1 && d.options.Delimiter == "" && isNumberColumn(head) {
		delimiter = ';'
	}
	d.delimited.delimiter, d.options.Delimiter = delimiter, string(delimiter)
	if delimiter == '\t' {
		d.remark("sample-data.as-tabs")
	} else {
		d.remark("sample-data.as-csv", "delimiter", d.options.Delimiter)
	}
}

// passHeader moves the start past the titles and the header, and returns the rows that are records.
func (d *data) passHeader(head string, rows []row, width int) ([]row, *diag.Failure) {
	titles := max(countTitles(rows, width), d.findNamingRow(rows))
	named, refusal := d.startsWithHeader(rows[titles:])
	if refusal != nil {
		return nil, refusal
	}
	d.named, d.options.Header = named, "yes"
	if !named {
		// With no header below it, a row that is as wide as the records is one of them, however empty.
		d.options.Header = "no"
		if wide := slices.IndexFunc(rows[:titles], func(r row) bool { return len(r.cells) == width && !isComment(r) }); wide >= 0 {
			titles = wide
		}
	}
	rows, passed := rows[titles:], rows[:titles]
	if named {
		d.delimited.header, d.delimited.headerText, d.start = rows[0].cells, head[rows[0].start:rows[0].end], rows[0].end
		d.remark("sample-data.header-at", "line", rows[0].line)
		rows = rows[1:]
	} else if titles > 0 {
		d.start = passed[titles-1].end
	}
	d.startLine = 1 + strings.Count(head[:d.start], "\n")
	for _, title := range passed {
		d.remark("sample-data.title-at", "line", title.line)
		switch {
		case named:
		case !isComment(title):
			d.warn(title.line, "", newProblem("sample-data.title-or-record"))
		case len(title.cells) == width && strings.HasPrefix(title.cells[0].text, "#"):
			d.warn(title.line, "", newProblem("sample-data.comment-or-record"))
		}
	}
	return rows, nil
}

// bindColumns says which column fills which field, after inferring the fields if there are none.
func (d *data) bindColumns(rows []row, width int) *diag.Failure {
	layout := &d.delimited
	columns := usedColumns(layout.header, rows, width)
	if d.element != nil {
		if !d.named && width == len(layout.leaves) {
			// A column at the edge may be empty because its field is null.
			columns = nil
		}
		return d.assignColumns(rows, columns)
	}
	if len(columns) > 1 && holdsRowKinds(rows, columns[0]) {
		layout.setTarget(columns[0], rowKind)
		columns = columns[1:]
	}
	refusal := d.inferFromRows(columns)
	d.setLeaves(nil)
	d.assignInferred(columns)
	return refusal
}

// holdsRecords reports whether the head of CSV data has enough whole lines for a title, a header and some records.
func holdsRecords(head string) bool {
	const enough = 6
	lines, quoted := 0, false
	for i := 0; i < len(head) && lines < enough; i++ {
		switch {
		case head[i] == '"':
			quoted = !quoted
		case head[i] == '\n' && !quoted:
			lines++
		}
	}
	return lines == enough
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

// warnOfTotal points out a spreadsheet's row of sums, which would double the job's own.
func (d *data) warnOfTotal(last row) {
	label := strings.TrimRight(strings.ToLower(last.cells[0].text), ":：")
	if slices.Contains([]string{"total", "totals", "grand total", "sum", "summe", "gesamt", "合计", "总计"}, label) {
		d.warn(last.line, "", newProblem("sample-data.total", "value", last.cells[0].text))
	}
}
