package generate

import (
	_ "embed"
	"strings"
	"sync"
)

//go:embed expressions.txt
var formsText string

// form is a line of expressions.txt.
type form struct {
	kind      kind
	literal   bool
	java, sql string
}

var forms = sync.OnceValue(func() []form {
	var all []form
	for line := range strings.Lines(formsText) {
		if parts := strings.Split(strings.TrimSpace(line), " :: "); len(parts) == 3 {
			letter, literal := strings.CutPrefix(parts[0], "=")
			all = append(all, form{kind(letter[0]), literal, parts[1], parts[2]})
		}
	}
	return all
})

// in returns the spelling for the program's syntax.
func (g *generator) in(java, sql string) string {
	if g.sql {
		return sql
	}
	return java
}

func (g *generator) reference(name string) string {
	if g.slips() && g.oneIn(4) {
		name = pick(g, strings.ToUpper(name), name+"s")
	}
	return g.in(`$("`+name+`")`, name)
}

func (g *generator) alias(code, name string) string {
	return code + g.in(`.as("`+name+`")`, " AS "+name)
}

// expression returns an expression of a kind over the columns, at most depth calls deep.
func (g *generator) expression(k kind, columns []column, depth int) (code string) {
	g.part(func() {
		if g.slips() && g.oneIn(2) {
			k = pick(g, integer, text, boolean, double, timestamp)
		}
		if k == number {
			k = pick(g, integer, integer, bigint, double, decimal, number)
		}
		if depth > 0 && g.random != nil || k == other {
			code = g.fill(g.pickForm(k, false), columns, depth-1)
		} else {
			code = g.operand(k, columns)
		}
	})
	return code
}

// operand returns a column, or now and then a literal.
func (g *generator) operand(k kind, columns []column) string {
	var fitting []string
	for _, c := range columns {
		if c.kind == k || k == number && c.kind.isNumeric() {
			fitting = append(fitting, c.name)
		}
	}
	if len(fitting) > 0 && !g.oneIn(5) {
		return g.reference(pick(g, fitting...))
	}
	if k == number {
		k = integer
	}
	return g.fill(g.pickForm(k, true), nil, 0)
}

func (g *generator) pickForm(k kind, literal bool) string {
	var fitting []string
	for _, f := range forms() {
		if template := g.in(f.java, f.sql); f.kind == k && f.literal == literal && template != "-" {
			fitting = append(fitting, template)
		}
	}
	return pick(g, fitting...)
}

// fill replaces a template's placeholders, as expressions.txt describes them.
func (g *generator) fill(template string, columns []column, depth int) string {
	var code strings.Builder
	for {
		before, rest, found := strings.Cut(template, "{")
		code.WriteString(before)
		if !found {
			return code.String()
		}
		var hole string
		switch hole, template, _ = strings.Cut(rest, "}"); {
		case strings.Contains(hole, "|"):
			code.WriteString(pick(g, strings.Split(hole, "|")...))
		case hole == "k":
			code.WriteString(pick(g, "1", "2", "0", "3"))
		default:
			code.WriteString(g.expression(kind(hole[0]), columns, g.between(0, max(depth, 0))))
		}
	}
}

// expressions writes a program that selects a few expression trees.
func (g *generator) expressions() {
	columns := g.newColumns(integer, text, pick(g, double, bigint, decimal), pick(g, timestamp, boolean, date, text, integer))
	g.table("t", columns, 2, 4)
	var items []string
	g.some(1, 3, func() {
		k := pick(g, integer, text, boolean, number, text, boolean, bigint, double, decimal, timestamp, date, array, other)
		item := g.expression(k, columns, g.between(1, 3))
		if !g.oneIn(3) {
			item = g.alias(item, g.newName())
		}
		items = append(items, item)
	})
	list := strings.Join(items, g.in(",\n    ", ", "))
	g.finish(g.in("t.select("+list+")", "SELECT "+list+" FROM t"))
}

// aggregate returns an aggregate call and its kind. Ordered allows those that depend on the order of the rows.
func (g *generator) aggregate(columns []column, ordered bool) (code string, result kind) {
	type call struct {
		java, sql string
		result    kind
	}
	calls := []call{
		{"{i}.count()", "COUNT({*|1})", bigint}, {"{i}.sum()", "SUM({i})", integer}, {"{n}.{sum|avg|min|max}()", "{SUM|AVG|MIN|MAX}({n})", number},
		{"{n}.{sum|avg|sum0}()", "{SUM|AVG}({n})", number}, {"{s}.{min|max}()", "{MIN|MAX}({s})", text}, {"{s}.count()", "COUNT({s})", bigint},
		{"{s}.count().distinct()", "COUNT(DISTINCT {s})", bigint}, {"{i}.{sum|avg}().distinct()", "{SUM|AVG}(DISTINCT {i})", integer},
		{"{n}.{varPop|stddevSamp|stddevPop|varSamp}()", "{VAR_POP|STDDEV_SAMP|STDDEV_POP|VAR_SAMP}({n})", number},
		{"{i}.{min|max}()", "SUM({i}) FILTER (WHERE {b})", integer},
	}
	if ordered {
		calls = append(calls, call{"{s}.{firstValue|lastValue|listAgg}()", "{FIRST_VALUE|LAST_VALUE|LISTAGG}({s})", text})
	}
	chosen := pick(g, calls...)
	depth := 0
	if g.oneIn(4) {
		depth = 1
	}
	return g.fill(g.in(chosen.java, chosen.sql), columns, depth), chosen.result
}

// aggregates returns a few named aggregates, each with a suffix, and their columns.
func (g *generator) aggregates(columns []column, suffix string) (items []string, results []column) {
	g.some(1, 3, func() {
		code, result := g.aggregate(columns, g.compare == "")
		results = append(results, column{g.newName(), result})
		items = append(items, g.alias(code+suffix, results[len(results)-1].name))
	})
	return items, results
}
