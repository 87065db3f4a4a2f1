package sqlbind

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

func (b *exprBinder) warnOfNullComparison(operator string, e *sql.Expr, null int) {
	if operator != "=" && operator != "<>" || e.Kind != sql.Infix {
		return
	}
	test := map[string]string{"=": "IS NULL", "<>": "IS NOT NULL"}[operator]
	note := b.Note(diag.Warn(b.locate(e.Outer), "sql-null-comparison", "operator", operator, "test", test))
	if null == 1 {
		comparison := source.Range{Start: e.Args[0].Outer.End, End: e.Args[1].Outer.End}
		note.Propose(diag.Say("sql.write", "code", test), b.inQuery(fix.Rename(comparison, " "+test)))
	}
}

// warnOfMissingComma notices "SELECT a b" where b is another column of the table.
func (b *exprBinder) warnOfMissingComma(item *sql.SelectItem) {
	alias := item.BareAlias
	if alias == nil || item.Expr.Kind != sql.Column || item.Expr.Path.Last().Text == alias.Text || !slices.Contains(b.scope.names(), alias.Text) {
		return
	}
	note := b.Note(diag.Warn(b.locate(item.Range()), "sql-missing-comma", "column", item.Expr.Path, "alias", alias.Text))
	note.Propose(diag.Say("sql-missing-comma.add"), b.inQuery(insertSQL(item.Expr.Outer.End, ",")))
}

// offerHaving proposes to move the conditions that aggregate out of WHERE.
func (b *selectBinder) offerHaving(f *diag.Failure) {
	w := b.written
	if w.GroupBy == nil || b.firstCall(w.Where, false) == nil || b.firstCall(w.Where, true) != nil {
		return
	}
	conditions := []*sql.Expr{w.Where}
	if w.Where.Op == "AND" && w.Where.Outer.Start == w.Where.Args[0].Outer.Start {
		conditions = w.Where.Args
	}
	var stay, move []string
	for _, c := range conditions {
		if code := b.oneLine(c.Outer); b.firstCall(c, false) != nil {
			move = append(move, code)
		} else {
			stay = append(stay, code)
		}
	}
	where := w.Where.Outer
	if len(stay) == 0 {
		where.Start = w.From.Range().End
	}
	add := insertSQL(w.GroupBy.Range().End, " HAVING "+strings.Join(move, " AND "))
	if w.Having != nil {
		add = insertSQL(w.Having.Outer.End, " AND "+strings.Join(move, " AND "))
	}
	b.propose(f, diag.Say("sql-aggregate-place.having"), fix.Rename(where, strings.Join(stay, " AND ")), add)
}

// withOtherNames adds the aggregates and windows that an unknown function may stand for.
func (b *exprBinder) withOtherNames(f *diag.Failure, e *sql.Expr) *diag.Failure {
	meant := map[string]string{
		"GROUP_CONCAT": "LISTAGG", "STRING_AGG": "LISTAGG", "WM_CONCAT": "LISTAGG", "COLLECT_LIST": "ARRAY_AGG",
		"AVERAGE": "AVG", "MEAN": "AVG", "FIRST": "FIRST_VALUE", "LAST": "LAST_VALUE",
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
		meant = diag.Mistyped(e.Op, names)
	}
	if meant != "" {
		b.replace(f, e.Path.Range(), meant)
	}
	return f
}

// propose offers a fix whose ranges are those of the SQL. It is withdrawn if it touches a part that the program computes.
func (b *binder) propose(f *diag.Failure, title diag.Text, intents ...diag.Intent) *diag.Failure {
	return f.Propose(title.Spelled(fix.Query(b.text, b.Release)), b.inQuery(intents...))
}

func (b *binder) inQuery(intents ...diag.Intent) diag.Intent {
	return fix.InQuery{Query: b.text, Fix: diag.Fix{Intents: intents}}
}

func insertSQL(offset int, code string) diag.Intent { return fix.Insert(offset, fix.Plain(code)) }

// write offers intents under the title "Write code".
func (b *binder) write(f *diag.Failure, code any, intents ...diag.Intent) *diag.Failure {
	return b.propose(f, diag.Say("sql.write", "code", code), intents...)
}

func (b *binder) replace(f *diag.Failure, r source.Range, code string) *diag.Failure {
	return b.write(f, code, fix.Rename(r, code))
}

// suggest offers to replace a name by another, unless that is empty.
func (b *binder) suggest(f *diag.Failure, r source.Range, name string) *diag.Failure {
	if name == "" {
		return f
	}
	return b.write(f, fix.Column(name), fix.Replace(r, fix.Column(name)))
}

// surround offers to put SQL before and after a range.
func (b *binder) surround(f *diag.Failure, r source.Range, before, after string) *diag.Failure {
	return b.write(f, before+b.code(r)+after, fix.Replace(r, fix.Format("%s%s%s", fix.Plain(before), fix.It, fix.Plain(after))))
}

func (b *binder) offerCast(f *diag.Failure, r source.Range, to *types.Type) *diag.Failure {
	return b.write(f, castOf(fix.Written(r), to), fix.Replace(r, castOf(fix.It, to)))
}

// castOf casts to STRING for any character type, since a length would cut the text.
func castOf(value fix.Code, to *types.Type) fix.Code {
	if to.Is(types.CharacterStrings) {
		to = types.String()
	}
	return fix.Cast(value, to)
}

func switchTo(r release.Release) diag.Fix {
	return diag.Fix{Title: diag.Say("sql.switch", "release", r.String()), Release: r.String()}
}
