package secrets

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/grammar/source"
)

// layout is how a stream's delimited records are laid out.
type layout struct {
	delimiter string
	columns   []string
	// start is where the records start, after any header.
	start int
}

// suspectColumn is [suspect] for data, where "pass" is more often a grade than a password.
func suspectColumn(name string) suspicion {
	if strings.EqualFold(name, "pass") {
		return possible
	}
	return suspect(name)
}

func isSecretColumn(name string) bool { return suspectColumn(name) != harmless }

// delimiterOf returns the delimiter that the first line holds most often.
func delimiterOf(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	best := slices.MaxFunc([]string{",", "\t", ";", "|"}, func(a, b string) int { return strings.Count(line, a) - strings.Count(line, b) })
	if !strings.Contains(line, best) && strings.Contains(line, " ") {
		return " "
	}
	return best
}

// layoutOf takes the columns from a header that names a secret or a field, and else from the stream's fields.
func layoutOf(stream api.StreamInput, fields []string) layout {
	records := layout{delimiter: cmp.Or(stream.Read.Delimiter, delimiterOf(stream.Text)), columns: fields}
	first, next := records.cells(stream.Text, len(stream.Text)-len(strings.TrimLeft(stream.Text, "\ufeff\r\n")))
	var names []string
	for _, cell := range first {
		names = append(names, cell.In(stream.Text))
	}
	namesSecret := slices.ContainsFunc(names, func(name string) bool { return isSecretColumn(name) && !looksRandom(name) })
	namesField := len(names) > 0 && len(fields) > 0 && (slices.Contains(fields, names[0]) || slices.Contains(names, fields[0]))
	isHeader := (namesField || namesSecret && len(names) > 1) && !slices.ContainsFunc(names, isNumber)
	if stream.Read.Header == "yes" || stream.Read.Header == "" && isHeader {
		records.start = next
		if namesSecret || namesField {
			records.columns = names
		}
	}
	return records
}

// cells returns the cells of the record at an offset, without their quotes and padding, and the offset of the next record.
func (l layout) cells(text string, at int) (cells []source.Range, next int) {
	for {
		start, quoted := at, false
		for ; at < len(text) && (quoted || text[at] != '\n' && !strings.HasPrefix(text[at:], l.delimiter)); at++ {
			if text[at] == '"' && (quoted || text[max(start, at-1)] == '"' || text[at-1] == ' ') {
				quoted = !quoted
			}
		}
		cell := strings.TrimLeft(text[start:at], " ")
		start = at - len(cell)
		cell = strings.TrimRight(cell, " \r")
		if len(cell) >= 2 && cell[0] == '"' && cell[len(cell)-1] == '"' {
			start, cell = start+1, cell[1:len(cell)-1]
		}
		cells = append(cells, source.Range{End: len(cell)}.Shift(start))
		if at == len(text) || text[at] == '\n' {
			return cells, min(at+1, len(text))
		}
		at += len(l.delimiter)
	}
}

// inData returns the edits of sample data or of live input.
func inData(text string, records layout) []source.Edit {
	found := inText(text)
	content := strings.TrimLeft(text, "\ufeff \t\r\n")
	if slices.ContainsFunc(records.columns, isSecretColumn) && !strings.HasPrefix(content, "{") && !strings.HasPrefix(content, "[") {
		records.delimiter = cmp.Or(records.delimiter, delimiterOf(text))
		levels := make([]suspicion, len(records.columns))
		for i, name := range records.columns {
			levels[i] = suspectColumn(name)
		}
		for at := records.start; at < len(text); {
			var cells []source.Range
			cells, at = records.cells(text, at)
			for i, cell := range cells[:min(len(cells), len(levels))] {
				isRule := strings.Trim(cell.In(text), "-:+") == ""
				if !isRule && levels[i].covers(cell.In(text)) {
					found = append(found, cell)
				}
			}
		}
	}
	edits := make([]source.Edit, len(found))
	for i, secret := range found {
		edits[i] = source.Replace(secret, standIn(secret.In(text), text[:secret.Start]))
	}
	return edits
}

// standIn returns what replaces a secret. A number without quotes stays a number, so that its record can still be read.
func standIn(secret, before string) string {
	if isNumber(secret) && !strings.HasSuffix(before, `"`) && !strings.HasSuffix(before, "'") {
		return "0"
	}
	return api.BlankedSecret
}
