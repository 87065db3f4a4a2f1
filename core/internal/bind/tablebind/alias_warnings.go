package tablebind

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
)

// warnOfAliases warns of an as(..) that compiles and runs, and names the columns otherwise than was meant.
func (op Op) warnOfAliases(input logical.Node, aliases []*expr.Node, names []string) {
	if len(names) == 1 && strings.Contains(names[0], ",") {
		var parts []fix.Code
		for part := range strings.SplitSeq(names[0], ",") {
			parts = append(parts, fix.Text(strings.TrimSpace(part)))
		}
		op.Note(diag.Warn(aliases[0].Range, "alias-with-comma", "name", names[0]).
			Propose(diag.Say("alias-with-comma.split"), fix.Replace(aliases[0].Range, fix.List(parts...))))
		return
	}
	columns := types.Names(columnsOf(input))
	meant, class := meantByName(columns, names), ""
	if scan, ok := input.(*logical.Scan); ok && scan.Stream.Type.Kind == typeinfo.POJO &&
		slices.Equal(columns, scan.Stream.Type.Names()) {
		class = typeinfo.SimpleName(scan.Stream.Type.Class)
		if meant == nil {
			meant = meantByDeclaration(scan.Stream.Type, names)
		}
	}
	for i := range meant {
		if meant[i] == columns[i] {
			continue
		}
		note := diag.Warn(op.Range, "alias-swaps-values", "alias", names[i], "column", columns[i], "meant", meant[i], "columns",
			columns)
		if class != "" {
			note.Text.Key, note.Text.Args = "alias-swaps-values.pojo", append(note.Text.Args, "class", class)
		}
		op.Note(note.Propose(diag.Say("alias-swaps-values.select"), op.selectInstead(aliases[0], columns, meant, names)))
		return
	}
}

// meantByName returns the column that each alias stands for, if some alias has a column's name or nearly so.
// The other aliases take the remaining columns in order.
func meantByName(columns, aliases []string) []string {
	meant, unused := make([]string, len(aliases)), slices.Clone(columns)
	var unmatched []int
	for i, alias := range aliases {
		at := slices.IndexFunc(unused, func(column string) bool { return resembles(alias, column) })
		if resembles(alias, columns[i]) && slices.Contains(unused, columns[i]) {
			at = slices.Index(unused, columns[i])
		}
		if at >= 0 {
			meant[i] = unused[at]
			unused = slices.Delete(unused, at, at+1)
		} else {
			unmatched = append(unmatched, i)
		}
	}
	if len(unused) == len(columns) {
		return nil
	}
	for n, i := range unmatched {
		meant[i] = unused[n]
	}
	return meant
}

func resembles(alias, column string) bool {
	return strings.EqualFold(strings.ReplaceAll(alias, "_", ""), strings.ReplaceAll(column, "_", ""))
}

// meantByDeclaration takes the aliases to follow the order in which a POJO declares its fields.
func meantByDeclaration(pojo *typeinfo.Type, aliases []string) []string {
	for i, alias := range aliases {
		if a, b := strings.ToLower(alias), strings.ToLower(pojo.Fields[i].Name); strings.Contains(a, b) || strings.Contains(b, a) {
			return nil
		}
	}
	fields := slices.Clone(pojo.Fields)
	slices.SortStableFunc(fields, func(a, b typeinfo.Field) int { return a.Range.Start - b.Range.Start })
	meant := make([]string, len(aliases))
	for i := range meant {
		meant[i] = fields[i].Name
	}
	return meant
}

// selectInstead replaces as(..) with a select that names each column.
func (op Op) selectInstead(like *expr.Node, columns, meant, aliases []string) diag.Intent {
	var items []fix.Code
	for i, column := range meant {
		items = append(items, fix.Column(column))
		if aliases[i] != column {
			items[i] = fix.Alias(items[i], aliases[i])
		}
	}
	for _, column := range columns {
		if !slices.Contains(meant, column) {
			items = append(items, fix.Column(column))
		}
	}
	return fix.Replace(op.Range, fix.Like(like.Range, fix.Step("select", items...)))
}
