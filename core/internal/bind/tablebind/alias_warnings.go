package tablebind

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// warnOfAliases warns of an as(..) that compiles and runs, and names the columns otherwise than was meant.
func (op Op) warnOfAliases(input logical.Node, aliases []*expr.Node, names []string) {
	if len(names) == 1 && strings.Contains(names[0], ",") {
		op.Job.Note(diag.Warn(aliases[0].Range, "alias-with-comma", "name", names[0]).
			WithFix(diag.Say("alias-with-comma.split"), splitAlias(aliases[0], names[0])...))
		return
	}
	columns := types.Names(columnsOf(input))
	meant, class := meantByName(columns, names), ""
	if scan, ok := input.(*logical.Scan); ok && scan.Stream.Type.Kind == typeinfo.POJO &&
		slices.Equal(columns, scan.Stream.Type.Names()) {
		if class = typeinfo.SimpleName(scan.Stream.Type.Class); meant == nil {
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
		op.Job.Note(note.WithFix(diag.Say("alias-swaps-values.select"), op.selectInstead(aliases[0], columns, meant, names)...))
		return
	}
}

func splitAlias(alias *expr.Node, name string) []source.Edit {
	var quoted []string
	for part := range strings.SplitSeq(name, ",") {
		quoted = append(quoted, strconv.Quote(strings.TrimSpace(part)))
	}
	return replace(alias.Range, strings.Join(quoted, ", "))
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
func (op Op) selectInstead(like *expr.Node, columns, meant, aliases []string) []source.Edit {
	var items []string
	for i, column := range meant {
		if items = append(items, op.refCode(like, column)); aliases[i] != column {
			items[i] += aliasSuffix(like, aliases[i])
		}
	}
	for _, column := range columns {
		if !slices.Contains(meant, column) {
			items = append(items, op.refCode(like, column))
		}
	}
	return replace(op.Range, "select("+listCode(like, items...)+")")
}
