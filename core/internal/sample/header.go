package sample

import (
	"slices"

	"tableplay/core/internal/diag"
)

func ambiguousHeader(key string, args ...any) *problem {
	return ambiguity("header", []string{"yes", "no"}, key, args...)
}

// startsWithHeader reports whether the first of the rows names the columns. Where that is a guess, it warns or refuses.
func (d *data) startsWithHeader(rows []row) (bool, *diag.Failure) {
	if len(rows) == 0 || d.options.Header != "" {
		return len(rows) > 0 && d.options.Header == "yes", nil
	}
	first, fields := rows[0], len(d.delimited.leaves)
	switch {
	case !isAllWords(first, len(first.cells)):
		return false, nil
	case d.namesFields(first):
		return true, nil
	case d.element != nil && (len(first.cells) == fields || filled(first.cells) == fields):
		return d.judgeByTypes(rows)
	case standsAboveValues(rows):
		return true, nil
	case d.element != nil || recursBelow(rows):
		return false, nil
	}
	// There is nothing but text to go by.
	known := d.isInProgram(first)
	isHeader := filled(first.cells) > 1 && (len(rows) > 1 || known)
	switch {
	case !isHeader:
		d.warnOfGuess(first.line, ambiguousHeader("sample-data.taken-as-record"))
	case !known:
		d.warnOfGuess(first.line, ambiguousHeader("sample-data.taken-as-header"))
	}
	return isHeader, nil
}

// judgeByTypes decides on a first row of words that has a cell for each field, and names none.
func (d *data) judgeByTypes(rows []row) (bool, *diag.Failure) {
	first, layout := rows[0], &d.delimited
	var misfits []*problem
	for column, to := range layout.leaves {
		if _, err := d.fromCell(&to, first.cells[column], &feed{}); err != nil && !isNullWord(first.cells[column].text) {
			err.field = to.name
			misfits = append(misfits, err)
		}
	}
	switch {
	case len(misfits) == 0:
		allText := !slices.ContainsFunc(layout.leaves, func(l leaf) bool { return l.form != textForm })
		if allText && !recursBelow(rows) {
			d.warnOfGuess(first.line, ambiguousHeader("sample-data.taken-as-record"))
		}
		return false, nil
	case len(misfits) > 1, d.isInProgram(first):
	case layout.names.meaningful && d.given:
		// One bad value is as likely as a header with none of the program's names.
		return false, d.fail(first.line, misfits[0].field, ambiguousHeader("sample-data.header-or-bad", "problem", misfits[0].text))
	default:
		d.warnOfGuess(first.line, ambiguousHeader("sample-data.taken-as-header"))
	}
	return true, nil
}

// warnOfGuess warns of a guess, unless the data is our own.
func (d *data) warnOfGuess(line int, p *problem) {
	if d.given {
		d.warn(line, "", p)
		d.guesses = append(d.guesses, diag.Say("assumed.reading", "stream", d.spec.Name, "guess", p.text))
	}
}

// standsAboveValues reports whether the first row has a word where the second has a number, a truth value or a time.
func standsAboveValues(rows []row) bool {
	for column, c := range rows[0].cells {
		if len(rows) > 1 && !isNullWord(c.text) && looksLikeValue(rows[1].at(column).text) {
			return true
		}
	}
	return false
}

// recursBelow reports whether a cell of the first row comes again in its column, as a value would and a name would not.
func recursBelow(rows []row) bool {
	first := rows[0].cells
	return slices.ContainsFunc(rows[1:], func(r row) bool {
		for column, c := range first {
			if c.text != "" && r.at(column) == c {
				return true
			}
		}
		return false
	})
}

// namesFields reports whether at least half of a row is names of fields.
func (d *data) namesFields(r row) bool {
	matches := 0
	for _, c := range r.cells {
		if _, fit := d.delimited.names.find(c.text); fit != noMatch {
			matches++
		}
	}
	return matches > 0 && 2*matches >= min(filled(r.cells), len(d.delimited.leaves))
}

// findNamingRow returns the position of the row that names the fields, if only rows of words stand above it, or else 0.
func (d *data) findNamingRow(rows []row) int {
	for i, r := range rows[:min(len(rows), mostAboveHeader+1)] {
		if !isAllWords(r, len(r.cells)) || d.options.Header == "no" {
			break
		}
		if len(d.delimited.leaves) > 2 && d.namesFields(r) {
			return i
		}
		// With no fields to go by, the full row of words just above the values has the names, and one with gaps above it groups them.
		if d.element == nil && i == 1 && hasGaps(rows[0]) && !hasGaps(r) && standsAboveValues(rows[i:]) {
			return i
		}
	}
	return 0
}

func hasGaps(r row) bool { return slices.Contains(r.cells[:filled(r.cells)], cell{}) }

// mostAboveHeader bounds the rows of words that may stand above the one that names the fields.
const mostAboveHeader = 3
