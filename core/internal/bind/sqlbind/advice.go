package sqlbind

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

func (b *binder) warnOfNullComparison(operator string, e *sql.Expr, null int) {
	if operator != "=" && operator != "<>" || e.Kind != sql.Infix {
		return
	}
	test := map[string]string{"=": "IS NULL", "<>": "IS NOT NULL"}[operator]
	note := b.job.Note(diag.Warn(b.locate(e.Outer), "sql-null-comparison", "operator", operator, "test", test))
	if null == 1 {
		edit := source.Replace(source.Range{Start: e.Args[0].Outer.End, End: e.Args[1].Outer.End}, " "+test)
		note.WithFix(diag.Say("sql.write", "code", test), b.edits([]source.Edit{edit})...)
	}
}

// warnOfMissingComma notices "SELECT a b" where b is another column of the table.
func (b *binder) warnOfMissingComma(item *sql.SelectItem) {
	alias := item.BareAlias
	if alias == nil || item.Expr.Kind != sql.Column || item.Expr.Path.Last().Text == alias.Text || !slices.Contains(b.scope.names(), alias.Text) {
		return
	}
	note := b.job.Note(diag.Warn(b.locate(item.Range()), "sql-missing-comma", "column", item.Expr.Path, "alias", alias.Text))
	note.WithFix(diag.Say("sql-missing-comma.add"), b.edits([]source.Edit{source.Insert(item.Expr.Outer.End, ",")})...)
}

// offerHaving proposes to move the conditions that aggregate out of WHERE.
func (b *block) offerHaving(f *diag.Failure) {
	w := b.written
	if f.Text.Key != "sql-aggregate-place" || w.GroupBy == nil {
		return
	}
	conditions := []*sql.Expr{w.Where}
	if w.Where.Op == "AND" && w.Where.Outer.Start == w.Where.Args[0].Outer.Start {
		conditions = w.Where.Args
	}
	var stay, move []string
	for _, c := range conditions {
		if code := strings.Join(strings.Fields(b.code(c.Outer)), " "); b.firstCall(c, false) != nil {
			move = append(move, code)
		} else {
			stay = append(stay, code)
		}
	}
	remove := source.Replace(w.Where.Outer, strings.Join(stay, " AND "))
	if len(stay) == 0 {
		remove.Range.Start = w.From.Range().End
	}
	add := source.Insert(w.GroupBy.Range().End, " HAVING "+strings.Join(move, " AND "))
	if w.Having != nil {
		add = source.Insert(w.Having.Outer.End, " AND "+strings.Join(move, " AND "))
	}
	b.fix(f, diag.Say("sql-aggregate-place.having"), remove, add)
}

// withOtherNames adds the aggregates and windows that an unknown function may stand for.
func (b *binder) withOtherNames(f *diag.Failure, e *sql.Expr) *diag.Failure {
	meant := map[string]string{
		"GROUP_CONCAT": "LISTAGG", "STRING_AGG": "LISTAGG", "WM_CONCAT": "LISTAGG", "COLLECT_LIST": "ARRAY_AGG",
		"COLLECT_SET": "COLLECT", "AVERAGE": "AVG", "MEAN": "AVG", "FIRST": "FIRST_VALUE", "LAST": "LAST_VALUE",
		"ANY_VALUE": "FIRST_VALUE", "SLIDE": "HOP",
	}[e.Op]
	if meant == "" {
		var names []string
		for _, function := range aggregate.All() {
			names = append(names, function.SQL...)
		}
		for _, window := range windowFunctions {
			names = append(names, window.name, window.name+"_START", window.name+"_END")
		}
		meant = diag.Nearest(e.Op, names)
	}
	if meant == "" {
		return f
	}
	return b.replace(f, e.Path.Range(), meant)
}
