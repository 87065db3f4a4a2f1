package sample

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
)

// setLeaves lists the fields that cells fill. A nested field takes a column for each of its parts, unless the rows
// show that one cell holds it all, as JSON.
func (d *data) setLeaves(rows []row) {
	layout := &d.delimited
	shape := *d.element
	shape.Fields = slices.Clone(shape.Fields)
	packed := map[string]*typeinfo.Type{}
	for column, position := range writtenOrder(d.element, d.spec.Order) {
		field := &shape.Fields[position]
		if field.Type.IsComposite() && d.isPacked(field.Name, column, rows) {
			packed[field.Name], field.Type = field.Type, typeinfo.String
		}
	}
	layout.shape, layout.leaves = &shape, leavesOf(d.element, d.spec.Order)
	if len(packed) > 0 {
		layout.leaves = leavesOf(layout.shape, d.spec.Order)
	}
	for i, l := range layout.leaves {
		if t := packed[l.name]; t != nil {
			layout.leaves[i] = newLeaf(l.name, t, false)
			layout.leaves[i].slot = l.slot
		}
	}
	layout.names = indexNames(layout.leaves, d.spec.Aliases)
}

// isPacked reports whether a header names a nested field as a whole, or the field's column holds JSON.
func (d *data) isPacked(name string, column int, rows []row) bool {
	index := indexNames([]leaf{{name: name}}, d.spec.Aliases)
	namesIt := func(c cell) bool {
		_, fit := index.find(c.text)
		return fit != noMatch
	}
	for i, r := range rows {
		if i <= mostAboveHeader && isAllWords(r, len(r.cells)) && slices.ContainsFunc(r.cells, namesIt) {
			return true
		}
		if _, isJSON := cutAnyPrefix(r.at(column).text, `{"`, `{ `, "["); isJSON && len(r.cells) == len(d.element.Fields) {
			return true
		}
	}
	return false
}

// assignInferred matches the columns with the fields that were made for them.
func (d *data) assignInferred(columns []int) {
	layout := &d.delimited
	if len(columns) == 0 {
		columns = []int{0}
	}
	for target, column := range columns {
		layout.setTarget(column, target)
	}
}

// assignColumns matches columns with fields: by name where the header has their names, else by position.
func (d *data) assignColumns(rows []row, columns []int) *diag.Failure {
	layout := &d.delimited
	if len(columns) == 0 {
		for column := range layout.leaves {
			columns = append(columns, column)
		}
	}
	if len(columns) > 0 && d.startsWithRowKinds(rows, columns) {
		layout.setTarget(columns[0], rowKind)
		columns = columns[1:]
	}
	spare, unfilled := d.assignByName(columns)
	switch byName := len(unfilled) < len(layout.leaves); {
	case len(spare) == len(unfilled) || !d.named:
		d.assignByPosition(spare, unfilled, byName || d.named && layout.names.meaningful && len(unfilled) > 1)
	case d.element.Kind == typeinfo.Generic && d.element.Declared != nil:
		return d.fail(0, "", newProblem("sample-data.opaque", "columns", d.columnNames(spare), "class", d.element.Code(false)))
	case !byName:
		return d.fail(0, "", newProblem("sample-data.no-match", "columns", d.columnNames(spare), "fields", d.shownNames(layout.leaves, unfilled)))
	default:
		for _, column := range spare {
			layout.setTarget(column, ignored)
		}
		layout.unused = d.columnNames(spare)
		d.warnOfUnfilled(d.shownNames(layout.leaves, unfilled))
	}
	return nil
}

// startsWithRowKinds reports whether the first column is that of a changelog, and no field's.
func (d *data) startsWithRowKinds(rows []row, columns []int) bool {
	layout := &d.delimited
	name := row{cells: layout.header}.at(columns[0]).text
	_, fit := layout.names.find(name)
	isExtra := len(columns) > len(layout.leaves) && fit == noMatch
	return (isExtra || isKindName(name) && fit < aliasMatch) && holdsRowKinds(rows, columns[0])
}

// assignByName gives each field the column whose name fits it best, and returns the columns and the fields that are left.
func (d *data) assignByName(columns []int) (spare, unfilled []int) {
	layout := &d.delimited
	best, fits := make([]int, len(layout.leaves)), make([]match, len(layout.leaves))
	for _, column := range columns {
		target, fit := layout.names.find(row{cells: layout.header}.at(column).text)
		if d.named && fit != noMatch && fit > fits[target] {
			best[target], fits[target] = column, fit
		}
	}
	taken := map[int]bool{}
	for target, column := range best {
		if fits[target] == noMatch {
			unfilled = append(unfilled, target)
			continue
		}
		layout.setTarget(column, target)
		taken[column] = true
	}
	return slices.DeleteFunc(slices.Clone(columns), func(column int) bool { return taken[column] }), unfilled
}

// assignByPosition leaves out the columns that are too many. Nothing says which they are, so each record that has them is a bad one.
func (d *data) assignByPosition(columns, targets []int, guessed bool) {
	layout := &d.delimited
	for i, target := range targets {
		column := len(layout.targets)
		if i < len(columns) {
			column = columns[i]
		}
		layout.setTarget(column, target)
	}
	switch {
	case guessed && len(targets) > 0:
		d.warn(0, "", newProblem("sample-data.paired", "columns", d.columnNames(columns), "fields", d.shownNames(layout.leaves, targets)))
	case len(targets) > 1:
		d.remark("sample-data.by-position", "fields", d.shownNames(layout.leaves, targets))
	}
}

func (l *delimitedLayout) setTarget(column, target int) {
	for len(l.targets) <= column {
		l.targets = append(l.targets, vacant)
	}
	l.targets[column] = target
	if target != ignored {
		l.needed = max(l.needed, column+1)
	}
}

func (d *data) warnOfUnfilled(fields []string) {
	if len(fields) > 0 {
		d.warn(0, "", newProblem("sample-data.unfilled", "fields", fields))
	}
}

func (d *data) columnNames(columns []int) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = strings.Clone(row{cells: d.delimited.header}.at(column).text)
		if names[i] == "" {
			names[i] = "f" + strconv.Itoa(i)
		}
	}
	return names
}

func holdsRowKinds(rows []row, column int) bool {
	return len(rows) > 0 && !slices.ContainsFunc(rows, func(r row) bool {
		_, ok := parseRowKind(r.at(column).text)
		return !ok
	})
}
