package generate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// relation is a table so far: a Table API chain, or a query.
type relation struct {
	code    string
	columns []column
	// joined says that the second stream is in use.
	joined bool
}

// chain writes a program of several operations.
func (g *generator) chain() {
	r := &relation{code: g.in("t", "SELECT * FROM t"), columns: g.newColumns(text, integer, pick(g, bigint, double, integer, decimal, text))}
	g.table("t", r.columns, 4, 7)
	g.steps(r, 4)
}

// steps ends the program with at most so many operations on r.
func (g *generator) steps(r *relation, most int) {
	g.some(1, most, func() {
		pick(g, g.filter, g.project, g.group, g.group, g.group, g.changeColumns, g.distinct, g.join, g.union, g.top, g.subquery)(r)
	})
	g.finish(r.code)
}

// then adds a step: a call in the Table API, or in SQL a query whose %s is the relation so far.
func (g *generator) then(r *relation, call, query string) {
	from := "(" + r.code + ")"
	if r.code == "SELECT * FROM t" {
		from = "t"
	}
	r.code = g.in(r.code+"\n    ."+call, strings.Replace(query, "FROM %s", "FROM "+from, 1))
}

func (g *generator) references(columns []column) string {
	references := make([]string, len(columns))
	for i, c := range columns {
		references[i] = g.reference(c.name)
	}
	return strings.Join(references, ", ")
}

func (g *generator) filter(r *relation) {
	condition := g.expression(boolean, r.columns, g.between(1, 2))
	g.then(r, pick(g, "filter", "where")+"("+condition+")", "SELECT * FROM %s WHERE "+condition)
}

func (g *generator) computed(columns []column) (string, column) {
	c := column{g.newName(), pick(g, integer, text, boolean, double, bigint)}
	return g.alias(g.expression(c.kind, columns, 1), c.name), c
}

func (g *generator) project(r *relation) {
	kept := slices.Clone(r.columns[:g.between(1, len(r.columns))])
	item, added := g.computed(r.columns)
	list := g.references(kept) + ", " + item
	g.then(r, "select("+list+")", "SELECT "+list+" FROM %s")
	r.columns = append(kept, added)
}

func (g *generator) changeColumns(r *relation) {
	at := g.between(0, len(r.columns)-1)
	old := r.columns[at]
	switch change := g.between(0, 3); {
	case change == 0 || g.sql:
		item, added := g.computed(r.columns)
		g.then(r, "addColumns("+item+")", "SELECT *, "+item+" FROM %s")
		r.columns = append(r.columns, added)
	case change == 1:
		g.then(r, "addOrReplaceColumns("+g.alias(g.expression(integer, r.columns, 1), old.name)+")", "")
		r.columns[at].kind = integer
	case change == 2 || len(r.columns) == 1:
		r.columns[at].name = g.newName()
		g.then(r, "renameColumns("+g.alias(g.reference(old.name), r.columns[at].name)+")", "")
	default:
		g.then(r, "dropColumns("+g.reference(old.name)+")", "")
		r.columns = slices.Delete(r.columns, at, at+1)
	}
}

func (g *generator) group(r *relation) {
	items, results := g.aggregates(r.columns, "")
	list := strings.Join(items, ", ")
	if g.oneIn(5) {
		g.then(r, "select("+list+")", "SELECT "+list+" FROM %s")
		r.columns = results
		return
	}
	keys := []column{pick(g, append(r.columns[:1:1], r.columns...)...)}
	selected, having := keys, ""
	if g.slips() {
		selected = r.columns
	}
	if g.oneIn(4) {
		having = " HAVING COUNT(*) " + pick(g, "> 1", "< 2")
	}
	by, list := g.references(keys), g.references(selected)+", "+list
	g.then(r, "groupBy("+by+").select("+list+")", "SELECT "+list+" FROM %s GROUP BY "+by+having)
	r.columns = append(slices.Clone(selected), results...)
}

func (g *generator) distinct(r *relation) {
	r.columns = r.columns[:g.between(1, len(r.columns))]
	list := g.references(r.columns)
	g.then(r, "select("+list+").distinct()", "SELECT DISTINCT "+list+" FROM %s")
}

// second declares another stream, with a key that fits a column of r. Two inputs race, so only the final table is certain.
func (g *generator) second(r *relation) (key column, others []column, ok bool) {
	at := slices.IndexFunc(r.columns, func(c column) bool { return c.kind == text || c.kind == integer })
	if r.joined || at < 0 {
		return column{}, nil, false
	}
	r.joined, g.compare = true, "final"
	others = []column{{"rkey", r.columns[at].kind}, {"rvalue", integer}}
	g.table("u", others, 3, 5)
	return r.columns[at], others, true
}

func (g *generator) join(r *relation) {
	key, others, ok := g.second(r)
	if !ok {
		return
	}
	on := g.in(g.reference(key.name)+`.isEqual($("rkey"))`, key.name+" = rkey")
	if g.oneIn(4) {
		on += g.in(`.and($("rvalue").isGreater(1))`, " AND rvalue > 1")
	}
	side := g.between(0, 3)
	g.then(r, []string{"join", "leftOuterJoin", "rightOuterJoin", "fullOuterJoin"}[side]+"(u, "+on+")",
		"SELECT * FROM %s AS a "+[]string{"", "LEFT ", "RIGHT ", "FULL "}[side]+"JOIN u ON "+on)
	r.columns = append(r.columns, others...)
}

func (g *generator) subquery(r *relation) {
	if key, _, ok := g.second(r); ok {
		test := pick(g, key.name+" IN (SELECT rkey FROM u)", "NOT EXISTS (SELECT 1 FROM u WHERE rkey = a."+key.name+")",
			"EXISTS (SELECT 1 FROM u WHERE rkey = a."+key.name+" AND rvalue > 1)")
		g.then(r, "where("+g.reference(key.name)+`.in(u.select($("rkey"))))`, "SELECT * FROM %s AS a WHERE "+test)
	}
}

func (g *generator) union(r *relation) {
	g.compare = "final"
	condition := g.expression(boolean, r.columns, 1)
	operation := 0
	if g.oneIn(3) && (g.sql || g.careless) {
		operation = g.between(1, 3)
	}
	if g.sql {
		r.code = fmt.Sprintf("SELECT * FROM (%s) %s SELECT * FROM (%[1]s) WHERE %[3]s",
			r.code, []string{"UNION ALL", "UNION", "INTERSECT", "EXCEPT"}[operation], condition)
		return
	}
	name := "t" + strconv.Itoa(len(g.lines))
	g.say("Table " + name + " = " + r.code + ";")
	r.code = fmt.Sprintf("%s.%s(%[1]s.where(%[3]s))", name, []string{"unionAll", "union", "intersect", "minus"}[operation], condition)
}

// top keeps the first rows. It sorts by every column, so that ties are between equal rows.
func (g *generator) top(r *relation) {
	keys := make([]string, len(r.columns))
	for i := range keys {
		keys[i] = g.reference(r.columns[len(keys)-1-i].name) + pick(g, "", g.in(".desc()", " DESC"), g.in(".asc()", " ASC"))
	}
	order, n := strings.Join(keys, ", "), strconv.Itoa(g.between(1, 3))
	switch {
	case g.slips():
		g.then(r, "orderBy("+order+")", "SELECT * FROM %s ORDER BY "+order)
	case g.sql && !g.oneIn(3):
		rank := column{g.newName(), bigint}
		list := g.references(r.columns)
		if g.oneIn(2) {
			list, r.columns = "*", append(r.columns, rank)
		}
		g.then(r, "", "SELECT "+list+" FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY "+r.columns[0].name+" ORDER BY "+order+") AS "+
			rank.name+" FROM %s) WHERE "+rank.name+" <= "+n)
	default:
		g.then(r, "orderBy("+order+")."+pick(g, "fetch(", "limit(", "offset(1).fetch(")+n+")", "SELECT * FROM %s ORDER BY "+order+" LIMIT "+n)
	}
}
