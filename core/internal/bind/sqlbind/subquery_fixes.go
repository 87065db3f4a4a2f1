package sqlbind

import (
	"fmt"
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// onlyTable returns the FROM of a SELECT that reads one table, and the name that it goes by. It is nil for any other.
func (b *binder) onlyTable(s *scope) (*sql.TableRef, string) {
	if s.written == nil || s.written.From == nil || len(s.written.From.Joins) > 0 || len(s.relations) != 1 || s.relations[0].alias == "" {
		return nil, ""
	}
	return s.written.From.First, b.dialect.Quote(s.relations[0].alias)
}

func hasStar(items []*sql.SelectItem) bool {
	return slices.ContainsFunc(items, func(item *sql.SelectItem) bool { return item.Star || item.Expr.Kind == sql.Star })
}

func writtenConjuncts(e *sql.Expr) (all []*sql.Expr) {
	if e.Op != "AND" {
		return []*sql.Expr{e}
	}
	for _, arg := range e.Args {
		all = append(all, writtenConjuncts(arg)...)
	}
	return all
}

// offerTopN proposes to number the rows of each key in a subquery of its own, in the place of a correlated LIMIT.
// That keeps the meaning if the subquery is tied by equalities alone.
func (b *binder) offerTopN(note *diag.Note, sort *logical.Sort) {
	sel := b.limited[sort]
	if sel == nil || sel.where == nil || sel.grouping != nil || sel.written.Quantifier == "DISTINCT" || sort.Fetch < 1 ||
		len(collect(sel.sortKeys, outerMark))+len(collect(sel.outputs, overMark)) > 0 {
		return
	}
	ref, alias := b.onlyTable(sel.scope)
	written, bound := writtenConjuncts(sel.written.Where), typed.Conjuncts(sel.where)
	if ref == nil || len(written) != len(bound) {
		return
	}
	var keys, ties, local, order []string
	for i, c := range bound {
		code := b.oneLine(written[i].Outer)
		own := slices.IndexFunc(c.Args, func(e *typed.Expr) bool { return !holds(e, outerMark) })
		switch {
		case holds(c, subqueryMark):
			return
		case !holds(c, outerMark):
			local = append(local, code)
		case !c.IsCall("equals") || own < 0 || readsColumns(c.Args[1-own]) || len(written[i].Args) != 2:
			return
		default:
			keys, ties = append(keys, b.oneLine(written[i].Args[own].Outer)), append(ties, code)
		}
	}
	for i, item := range sel.order.items {
		direction := source.Range{Start: item.Expr.Outer.End, End: item.Range().End}
		key := b.oneLine(sel.sortKeys[i].Range)
		if strings.HasSuffix(key, "*") { // the column comes from a star
			key = b.dialect.Quote(sel.sortKeys[i].Name)
		}
		order = append(order, strings.TrimSpace(key+" "+b.oneLine(direction)))
	}
	if len(order) == 0 {
		order = keys // any rows will do
	}
	from := b.oneLine(ref.Range())
	if len(local) > 0 {
		from += " WHERE " + strings.Join(local, " AND ")
	}
	if sort.Offset > 0 {
		ties = append(ties, fmt.Sprintf("row_num > %d", sort.Offset))
	}
	numbered := fmt.Sprintf("(SELECT *, ROW_NUMBER() OVER (PARTITION BY %s ORDER BY %s) AS row_num FROM %s) AS %s WHERE %s AND row_num <= %d",
		strings.Join(keys, ", "), strings.Join(order, ", "), from, alias, strings.Join(ties, " AND "), sort.Offset+sort.Fetch)
	var intents []diag.Intent
	for _, item := range sel.items {
		if hasStar([]*sql.SelectItem{item}) {
			intents = append(intents, fix.Rename(item.Range(), strings.Join(mapEach(sel.scope.names(), b.dialect.Quote), ", ")))
		}
	}
	intents = append(intents, fix.Rename(ref.Range().To(sel.order.at), numbered))
	if len(keys) > 0 {
		note.Propose(diag.Say("sql-subquery.number"), b.inQuery(intents...))
	}
}

// offerWhere proposes to move a join's condition to WHERE, if the join and all that follow it keep only matching rows.
func (j *joinBinder) offerWhere(note *diag.Note) *diag.Note {
	sel := j.scope.written
	if sel == nil || j.kind != logical.Inner ||
		slices.ContainsFunc(sel.From.Joins, func(join *sql.Join) bool { return joinKinds[join.Kind] > logical.LeftOuter }) {
		return note
	}
	var stay, move []string
	for _, c := range writtenConjuncts(j.written.On) {
		nested := false
		c.Walk(func(part *sql.Expr) bool {
			nested = nested || part.Query != nil
			return true
		})
		switch code := j.oneLine(c.Outer); {
		case nested && c.Op == "OR" && c.Outer == c.Range:
			move = append(move, "("+code+")")
		case nested:
			move = append(move, code)
		default:
			stay = append(stay, code)
		}
	}
	if len(stay) == 0 {
		stay = []string{"TRUE"}
	}
	kept, moved := strings.Join(stay, " AND "), strings.Join(move, " AND ")
	intents := []diag.Intent{fix.Rename(j.written.On.Outer, kept)}
	switch {
	case sel.Where != nil:
		intents = append(intents, fix.Rename(sel.Where.Outer, moved+" AND ("+j.code(sel.Where.Outer)+")"))
	case j.written.On.Outer.End == sel.From.Range().End:
		intents[0] = fix.Rename(j.written.On.Outer, kept+" WHERE "+moved)
	default:
		intents = append(intents, insertSQL(sel.From.Range().End, " WHERE "+moved))
	}
	note.Propose(diag.Say("sql-subquery.move"), j.inQuery(intents...))
	return note
}

// offerKeysFirst proposes to put a table's columns in the order of GROUP BY, so that the keys keep their positions.
func (b *binder) offerKeysFirst(note *diag.Note, g *grouping) {
	ref, alias := b.onlyTable(g.scope)
	keys := rowexpr.Positions(g.keys)
	if ref == nil || slices.Contains(keys, -1) || hasStar(g.scope.written.Items) {
		return
	}
	names := g.scope.names()
	ordered := mapEach(keys, func(position int) string { return names[position] })
	for i, name := range names {
		if !slices.Contains(keys, i) {
			ordered = append(ordered, name)
		}
	}
	code := fmt.Sprintf("(SELECT %s FROM %s) AS %s", strings.Join(mapEach(ordered, b.dialect.Quote), ", "), b.oneLine(ref.Range()), alias)
	note.Propose(diag.Say("sql-subquery.keys-first"), b.inQuery(fix.Rename(ref.Range(), code)))
}
