package format

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/release"
	"tableplay/core/types"
)

func (d *Decoder) csvDecoder() (func(string) *Fault, *diag.Failure) {
	d.csv.dialect = d.use.dialect()
	// The older reader of files asks only whether the option is there, so 'false' turns it on.
	d.lenient = d.lenient || d.use.InFiles && d.use.isSet(ignoreErrors) && !d.use.Release.Has(release.CSVFilesReadIgnoreErrors)
	first := d.use.InFiles
	return func(message string) *Fault {
		r := &d.csv
		r.start(message)
		if r.at == len(message) && d.use.InFiles {
			return nil
		}
		if r.at == len(message) {
			return newFault(TooFewCells, jackson+"databind.exc.MismatchedInputException", "No content to map due to end-of-input")
		}
		fault := r.readRecord(len(d.reading.Columns))
		if first && isHeader(r.cells, d.reading.Columns) {
			d.notice(Finding{Trouble: HeaderRow})
		}
		first = false
		if fault != nil {
			return fault
		}
		row, fault := d.csvRow(d.row, r.cells)
		if fault == nil {
			d.emit(value.Insert, row.List())
		}
		return fault
	}, nil
}

// isHeader reports whether most cells of a line are names of columns.
func isHeader(cells []string, columns []types.Field) bool {
	named := 0
	for _, cell := range cells {
		if slices.ContainsFunc(columns, func(column types.Field) bool { return sameName(cell, column.Name) }) {
			named++
		}
	}
	return 2*named > len(cells)
}

// csvRow fails if there are fewer cells than fields to read. Those need not be the first ones, so a short line may give NULL.
func (d *Decoder) csvRow(p *part, cells []string) (v value.Value, fault *Fault) {
	if len(cells) < len(p.fields) && !d.lenient {
		fault = newFault(TooFewCells, runtimeException, "Row length mismatch. %d fields expected but was %d.", len(p.fields), len(cells))
		if p != d.row {
			fault.Finding = p.finding(BadValue, strings.Join(cells, d.csv.elements))
		}
		return value.Null, fault
	}
	if len(cells) < len(p.t.Fields) && slices.ContainsFunc(p.fields, func(field *part) bool { return field.slot >= len(cells) }) {
		d.notice(p.finding(TooFewCells, ""))
	}
	row := make(value.Row, len(p.t.Fields))
	for _, field := range p.fields {
		if field.slot < len(cells) {
			if row[field.slot], fault = d.csvValue(field, cells[field.slot]); fault != nil {
				return value.Null, fault
			}
		}
	}
	return value.List(row), nil
}

// csvValue reads a cell. That of an array or a row is never the null literal, though its parts may be.
func (d *Decoder) csvValue(p *part, cell string) (v value.Value, fault *Fault) {
	if isPlain(p.t) && d.csv.nullSet && cell == d.csv.null || d.csv.emptyIsNull && cell == "" {
		return value.Null, nil
	}
	if isPlain(p.t) {
		v, fault = d.convert(p, scalar{stringToken, cell}, fromCSV)
		return d.forgive(p, v, fault)
	}
	cells := strings.Split(cell, d.csv.elements)
	if len(cells) == 1 && javanum.Trim(cell) == "" {
		cells = nil
	}
	switch {
	case p.t.Root == types.Array:
		items := make([]value.Value, len(cells))
		for i := 0; i < len(cells) && fault == nil; i++ {
			items[i], fault = d.csvValue(p.items, cells[i])
		}
		v = value.List(items)
	case cells != nil:
		v, fault = d.csvRow(p, cells)
	}
	return d.forgive(p, v, fault)
}
