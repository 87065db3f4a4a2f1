package generate

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// NewBatch returns the batch script of a seed, with the given parts in their simplest form. Each query's rows are defined
// whatever order Flink reads them in: an order that numbers or cuts rows ends in a unique column.
func NewBatch(seed uint64, pruned ...Part) Program {
	g := &generator{random: rand.New(rand.NewPCG(seed, 2)), pruned: pruned, sql: true, compare: "final"}
	chosen := g.pickFamily([]family{
		{"batch-over", 5, g.batchOver}, {"batch-sort", 2, g.batchSort}, {"batch-group", 3, g.batchGroup}, {"batch-join", 3, g.batchJoin},
		{"batch-window", 3, g.batchWindow}, {"batch-set", 1, g.batchSet}, {"batch-subquery", 3, g.batchSubquery},
	})
	g.careless = g.oneIn(6)
	g.say("SET 'execution.runtime-mode' = 'batch'")
	return g.script(seed, chosen)
}

// facts declares a table with a unique id, and with nulls and ties in all its other columns.
func (g *generator) facts(name string) {
	var lines []string
	g.some(2, 10, func() {
		ts := pick(g, fmt.Sprintf("2024-03-01 10:00:%02d", g.between(0, 59)), "2024-03-01 10:00:10", "2024-03-01 10:01:00.5")
		if g.oneIn(12) {
			ts = ""
		}
		lines = append(lines, strings.Join([]string{
			fmt.Sprint((len(lines)*7 + 3) % 11), pick(g, "a", "b", "a", "B", "cc", ""), pick(g, "1", "2", "2", "5", "-3", "10", ""),
			pick(g, "1.50", "0.25", "2.00", "-7.10", "99.99", ""), pick(g, "0.5", "2.0", "-1.25", "8.0", ""), ts,
			pick(g, "2024-02-28", "2024-03-01", "2024-03-02", ""),
		}, ","))
	})
	elements := []string{"id INT" + pick(g, "", "", " NOT NULL"), "k STRING", "n INT", "d DECIMAL(6, 2)", "x DOUBLE", "ts TIMESTAMP(3)", "dt DATE"}
	if g.oneIn(4) {
		elements = append(elements, "WATERMARK FOR ts AS ts")
	}
	g.fileTable(name, "csv", elements, []string{"csv.null-literal="}, lines)
}

// listOf joins from least to most things that write gives, each a part.
func (g *generator) listOf(least, most int, write func() string) string {
	var items []string
	g.some(least, most, func() { items = append(items, write()) })
	return strings.Join(items, ", ")
}

func (g *generator) named(write func() string) func() string {
	return func() string { return write() + " AS " + g.newName() }
}

func (g *generator) factKey() string {
	return pick(g, "k", "n", "d", "dt", "x", "ts", "MOD(id, 2)", "UPPER(k)")
}

func (g *generator) direction() string {
	return pick(g, "", "", " DESC", " DESC", " NULLS LAST", " DESC NULLS FIRST")
}

func (g *generator) factOrder() string { return g.factKey() + g.direction() }

func (g *generator) totalOrder() string {
	return strings.TrimPrefix(g.listOf(0, 2, g.factOrder)+", id"+g.direction(), ", ")
}

func (g *generator) factFilter() string {
	return pick(g, "", "", "", " WHERE n > 1", " WHERE k <> 'a' OR d < 2", " WHERE id > 50", " WHERE x IS NOT NULL", " WHERE n IN (1, 5, 10)")
}

func (g *generator) factTotal() string {
	if g.oneIn(3) {
		return pick(g, "COUNT(*)", "COUNT(k)", "MIN(k)", "MAX(k)", "MAX(ts)", "MIN(dt)", "SUM(CASE WHEN n > 1 THEN d ELSE 0 END)")
	}
	return pick(g, "SUM", "AVG", "MIN", "MAX", "SUM", "AVG", "VAR_POP", "STDDEV_SAMP") + "(" + pick(g, "n", "d", "x", "id", "n * d") + ")"
}

func (g *generator) frameEnds(distances ...string) string {
	distance := func() string { return pick(g, distances...) }
	return "BETWEEN " + pick(g, "UNBOUNDED PRECEDING AND CURRENT ROW", distance()+" PRECEDING AND "+distance()+" FOLLOWING",
		"CURRENT ROW AND UNBOUNDED FOLLOWING", distance()+" PRECEDING AND CURRENT ROW", "CURRENT ROW AND "+distance()+" FOLLOWING",
		"UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING", "UNBOUNDED PRECEDING AND "+distance()+" PRECEDING", distance()+" FOLLOWING AND UNBOUNDED FOLLOWING",
		distances[len(distances)-1]+" PRECEDING AND "+distance()+" PRECEDING", distance()+" FOLLOWING AND "+distances[len(distances)-1]+" FOLLOWING")
}

func (g *generator) overCall() string {
	partition := pick(g, "", "PARTITION BY k ", "PARTITION BY k ", "PARTITION BY MOD(id, 2), dt ")
	window := func(call, order string) string { return fmt.Sprintf("%s OVER (%sORDER BY %s)", call, partition, order) }
	switch g.between(0, 7) {
	case 0:
		return g.factTotal() + " OVER (" + partition + ")"
	case 1:
		return window(pick(g, "RANK()", "DENSE_RANK()", "PERCENT_RANK()", "CUME_DIST()", g.factTotal()), g.listOf(1, 2, g.factOrder))
	case 2:
		return window(pick(g, "ROW_NUMBER()", "NTILE(2)", "NTILE(4)", "FIRST_VALUE(n)", "LAST_VALUE(k)"), g.totalOrder())
	case 3:
		return window(pick(g, "LAG", "LEAD")+"("+pick(g, "n", "k", "ts", "id", "d, 2", "n, 0", "id, 2, 0", "n, 1, 0", "k, 1, 'none'", "x, 3, x")+")", g.totalOrder())
	case 4:
		key := pick(g, "n", "d", "x", "id")
		return window(g.factTotal(), key+g.direction()+" RANGE "+g.frameEnds("1", "0", "2", "4"))
	case 5:
		return window(g.factTotal(), "dt"+g.direction()+" RANGE "+g.frameEnds("INTERVAL '1' DAY", "INTERVAL '2' DAY"))
	}
	return window(pick(g, g.factTotal(), g.factTotal(), "FIRST_VALUE(d)", "LAST_VALUE(n)", "LISTAGG(k)"), g.totalOrder()+" ROWS "+g.frameEnds("1", "0", "2", "3"))
}

func (g *generator) batchOver() {
	g.facts("t")
	query := "SELECT id, " + g.listOf(1, 3, g.named(g.overCall))
	if g.oneIn(4) {
		g.say(fmt.Sprintf("SELECT * FROM (%s, %s OVER (PARTITION BY k ORDER BY %s) AS place FROM t%s) WHERE place %s", query,
			pick(g, "ROW_NUMBER()", "RANK()", "DENSE_RANK()"), g.totalOrder(), g.factFilter(), pick(g, "= 1", "<= 2", "> 1", "BETWEEN 2 AND 3")))
		return
	}
	g.say(query + " FROM t" + g.factFilter())
}

func (g *generator) paging() string {
	if g.slips() {
		return " OFFSET 1 ROWS"
	}
	return pick(g, "", "", " LIMIT 3", " LIMIT 2 OFFSET 1", " OFFSET 2 ROWS FETCH NEXT 4 ROWS ONLY", " LIMIT 0", " LIMIT 100")
}

func (g *generator) batchSort() {
	g.facts("t")
	g.compare = ""
	from := "t"
	if g.oneIn(3) {
		from = "(SELECT * FROM t ORDER BY " + g.totalOrder() + g.paging() + ")"
	}
	g.say("SELECT id, " + g.listOf(1, 2, g.named(g.factKey)) + " FROM " + from + g.factFilter() + " ORDER BY " + g.totalOrder() + g.paging())
}

func (g *generator) groupTotal() string {
	if g.oneIn(4) {
		return pick(g, "COUNT(DISTINCT k)", "SUM(DISTINCT n)", "COUNT(*) FILTER (WHERE n > 1)", "AVG(DISTINCT d)", "COUNT(DISTINCT n) FILTER (WHERE x > 0)")
	}
	return g.factTotal()
}

func (g *generator) batchGroup() {
	g.facts("t")
	totals := g.listOf(1, 3, g.named(g.groupTotal))
	if g.oneIn(3) {
		g.say("SELECT " + totals + " FROM t" + g.factFilter() + pick(g, "", "", " HAVING COUNT(*) < 3"))
		return
	}
	extra := pick(g, "", ", GROUPING(k, n) AS depth", ", RANK() OVER (PARTITION BY GROUPING(n) ORDER BY SUM(d) DESC) AS place", ", SUM(COUNT(*)) OVER () AS whole")
	g.say("SELECT k, n, " + totals + extra + " FROM t" + g.factFilter() + " GROUP BY " +
		pick(g, "k, n", "ROLLUP (k, n)", "CUBE (k, n)", "k, ROLLUP (n)", "GROUPING SETS ((k), (n), ())") + pick(g, "", "", " HAVING SUM(id) > 5"))
}

func (g *generator) tie(left, right string) string {
	return strings.NewReplacer("<", left+".", ">", right+".", "lt", "<").Replace(pick(g, "<k = >k", "<n = >n", "<id = >n", "<n = >d", "<d = >x",
		"<k = >k AND <id lt >id", "<n lt >n", "<k IS NOT DISTINCT FROM >k", "(<n = >n AND <d lt 1 OR >n = <n AND >k = 'a')", "(<k = >k OR <n = >n)",
		"<dt = >dt AND >n = 2", "<ts BETWEEN >ts - INTERVAL '10' SECOND AND >ts"))
}

func (g *generator) batchJoin() {
	g.facts("t")
	g.facts("u")
	join := func() string { return pick(g, " JOIN ", " LEFT JOIN ", " RIGHT JOIN ", " FULL JOIN ") }
	from := "t" + join() + "u ON " + g.tie("t", "u") + join() + "t AS v ON " + g.tie(pick(g, "t", "u"), "v") + pick(g, "", "", " WHERE u.n IS NULL", " WHERE v.d > 0")
	if g.oneIn(3) {
		from = "t, u, t AS v WHERE " + g.tie("t", "v") + " AND " + g.tie("v", "u")
	}
	g.say("SELECT " + pick(g, "t.id, u.id AS other, v.k", "COUNT(*) AS pairs, SUM(u.d) AS total, MAX(v.n) AS most", "DISTINCT t.k, v.n") + " FROM " + from)
}

func (g *generator) batchWindow() {
	g.facts("t")
	kind, sizes := "TUMBLE", "INTERVAL '"+pick(g, "10", "20", "45")+"' SECOND"
	if g.oneIn(2) {
		kind, sizes = "HOP", "INTERVAL '"+pick(g, "10", "20", "15")+"' SECOND, INTERVAL '"+pick(g, "20", "40", "10")+"' SECOND"
	}
	key := pick(g, "", "k, ")
	if g.oneIn(3) {
		g.say(fmt.Sprintf("SELECT %[1]s%[2]s_%[3]s(ts, %[4]s) AS edge, %[5]s FROM t%[6]s GROUP BY %[1]s%[2]s(ts, %[4]s)",
			key, kind, pick(g, "START", "END", "ROWTIME"), sizes, g.listOf(1, 2, g.named(g.factTotal)), g.factFilter()))
		return
	}
	if kind == "HOP" && g.oneIn(2) {
		kind, sizes = "CUMULATE", "INTERVAL '10' SECOND, INTERVAL '30' SECOND"
	}
	from := fmt.Sprintf(" FROM TABLE(%s(TABLE t, DESCRIPTOR(ts), %s%s))%s", kind, sizes, pick(g, "", "", ", INTERVAL '3' SECOND"), g.factFilter())
	keys := key + pick(g, "window_start, window_end", "window_end", "window_start, window_end, window_time")
	g.say("SELECT " + keys + ", " + pick(g, g.listOf(1, 2, g.named(g.groupTotal))+from+" GROUP BY "+keys, "id"+from,
		"id, RANK() OVER (PARTITION BY "+keys+" ORDER BY n) AS place"+from))
}

func (g *generator) batchSet() {
	g.facts("t")
	g.facts("u")
	columns := pick(g, "k", "k, n", "n", "dt, d")
	query := "SELECT " + columns + " FROM t"
	g.some(1, 3, func() {
		query += "\n" + pick(g, "UNION", "INTERSECT", "EXCEPT") + pick(g, "", " ALL") + " SELECT " + columns + " FROM " + pick(g, "u", "u", "t") + g.factFilter()
	})
	g.say(query)
}

func (g *generator) batchSubquery() {
	g.facts("t")
	g.facts("u")
	column, tie := pick(g, "n", "k", "id", "d"), pick(g, "u.k = t.k", "u.n = t.n", "u.id = t.n AND u.d > 0", "u.dt = t.dt")
	total := pick(g, "COUNT(*)", "MAX(u.n)", "AVG(u.d)", "SUM(u.n) + 1")
	test := pick(g, "t."+column+pick(g, " IN", " NOT IN")+" (SELECT "+column+" FROM u"+g.factFilter()+")",
		pick(g, "", "NOT ")+"EXISTS (SELECT 1 FROM u WHERE "+g.tie("t", "u")+")", "t.n"+pick(g, " IN", " NOT IN")+" (SELECT n FROM u WHERE "+tie+")",
		"t.n > (SELECT "+total+" FROM u"+g.factFilter()+")", "t.n <= (SELECT "+total+" FROM u WHERE "+tie+")",
		"t.id = (SELECT id FROM u ORDER BY "+g.totalOrder()+" LIMIT 1)")
	g.say("SELECT id" + pick(g, "", "", ", (SELECT "+total+" FROM u WHERE "+tie+") AS found") + " FROM t WHERE " + test + pick(g, "", "", " AND id > 1", " OR n = 2"))
}
