package sample

import (
	"slices"
	"strconv"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
)

// assignColumns matches columns with fields: by name where the header has their names, else by position.
func (d *data) assignColumns(rows []row, columns []int) *diag.Failure {
	layout := &d.delimited
	if len(columns) == 0 {
		for column := range layout.leaves {
			columns = append(columns, column)
		}
	}
	layout.targets = slices.Repeat([]int{ignored}, max(len(layout.header), slices.Max(append(columns, 0))+1))
	taken := make([]bool, len(layout.leaves))
	var spare []int
	for _, column := range columns {
		target := findLeaf(layout.leaves, row{cells: layout.header}.at(column).text)
		switch {
		case target >= 0 && !taken[target]:
			layout.targets[column], taken[target] = target, true
		case d.element.Kind == typeinfo.Row && len(columns) > len(layout.leaves) && column == columns[0] && holdsRowKinds(rows, column):
			layout.targets[column] = rowKind
		default:
			spare = append(spare, column)
		}
	}
	var unfilled []int
	for target, filled := range taken {
		if !filled {
			unfilled = append(unfilled, target)
		}
	}
	switch byName := len(unfilled) < len(taken); {
	case len(spare) == len(unfilled) || !d.named:
		d.assignByPosition(spare, unfilled, byName)
	case d.element.Kind == typeinfo.Generic && d.element.Declared != nil:
		return d.fail(0, "", newProblem("sample-data.opaque", "columns", d.columnNames(spare), "class", d.element.Code(false)))
	case !byName:
		return d.fail(0, "", newProblem("sample-data.no-match", "columns", d.columnNames(spare), "fields", leafNames(layout.leaves, unfilled)))
	default:
		d.noteMismatch(d.columnNames(spare), leafNames(layout.leaves, unfilled))
	}
	for column, target := range layout.targets {
		if target != ignored {
			layout.needed = column + 1
		}
	}
	return nil
}

func (d *data) assignByPosition(columns, targets []int, guessed bool) {
	layout := &d.delimited
	for len(columns) < len(targets) {
		columns = append(columns, len(layout.targets))
		layout.targets = append(layout.targets, ignored)
	}
	for i, target := range targets {
		layout.targets[columns[i]] = target
	}
	if len(columns) > len(targets) {
		// Without a header, nothing says which column is the one too many: each such record is a bad one.
		layout.targets = layout.targets[:columns[len(targets)]]
	}
	switch {
	case guessed && len(targets) > 0:
		d.warn(0, "", newProblem("sample-data.paired", "columns", d.columnNames(columns), "fields", leafNames(layout.leaves, targets)))
	case len(targets) > 1:
		d.remark("sample-data.by-position", "fields", leafNames(layout.leaves, targets))
	}
}

// noteMismatch tells of columns that no field takes, and of fields that no column fills.
func (d *data) noteMismatch(spare, unfilled []string) {
	if len(spare) > 0 {
		d.remark("sample-data.unused", "columns", spare)
	}
	if len(unfilled) > 0 {
		d.warn(0, "", newProblem("sample-data.unfilled", "fields", unfilled))
	}
}

func (d *data) columnNames(columns []int) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		if names[i] = (row{cells: d.delimited.header}).at(column).text; names[i] == "" {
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
