package generate

import (
	"fmt"
	"strconv"
	"strings"
)

// orderedTable declares a table of a key, a number and a rowtime, with the given names. No record of it is late,
// so the result does not depend on how two such streams interleave.
func (g *generator) orderedTable(name string, columns ...string) {
	var records [][]string
	now := 0
	g.some(2, 6, func() {
		now += pick(g, 1000, 2000, 3000, 500, 6000)
		records = append(records, []string{pick(g, `"tea"`, `"coffee"`), pick(g, "1", "2", "5", "9"), strconv.Itoa(now) + "L"})
	})
	g.say(fmt.Sprintf("Table %s = tEnv.fromDataStream(%s\n    .assignTimestampsAndWatermarks(WatermarkStrategy."+
		"<Tuple3<String, Integer, Long>>forMonotonousTimestamps().withTimestampAssigner((e, at) -> e.f2)),\n    %s.rowtime());",
		name, elements("Tuple3.of", records), strings.Join(wrapEach(`$("%s")`, columns...), ", ")))
	g.view(name)
}

// timedJoin writes an interval join, or in SQL perhaps a temporal join or a join of windows.
func (g *generator) timedJoin() {
	g.compare = "final"
	g.orderedTable("t", "k", "n", "ts")
	g.orderedTable("u", "rk", "m", "rts")
	side, before, after := g.between(0, 3), g.interval(g.between(0, 4)), g.interval(g.between(1, 4))
	join := []string{"", "LEFT ", "RIGHT ", "FULL "}[side] + "JOIN"
	switch shape := g.between(0, 3); {
	case !g.sql:
		on := fmt.Sprintf(`$("k").isEqual($("rk")).and($("rts").%s($("ts").minus(%s))).and($("rts").%s($("ts").plus(%s)))`,
			pick(g, "isGreaterOrEqual", "isGreater"), before, pick(g, "isLess", "isLessOrEqual"), after)
		g.finish(fmt.Sprintf("t.%s(u, %s)\n    .select($(\"k\"), $(\"n\"), $(\"m\")%s)",
			[]string{"join", "leftOuterJoin", "rightOuterJoin", "fullOuterJoin"}[side], on, pick(g, "", `, $("ts")`, `, $("rk"), $("rts")`)))
	case shape == 0:
		g.say(`tEnv.executeSql("CREATE TEMPORARY VIEW latest AS SELECT rk, m, rts FROM ` +
			`(SELECT *, ROW_NUMBER() OVER (PARTITION BY rk ORDER BY rts DESC) AS rn FROM u) WHERE rn = 1");`)
		if side > 1 && !g.careless {
			join = "JOIN"
		}
		g.finish("SELECT k, n, m, ts FROM t " + join + " latest FOR SYSTEM_TIME AS OF t.ts ON k = rk" + pick(g, "", " AND m > 1", " WHERE n > m"))
	case shape == 1:
		g.finish(fmt.Sprintf("SELECT k, n, m, a.window_start FROM (SELECT * FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(ts), %s))) a %s "+
			"(SELECT * FROM TABLE(TUMBLE(TABLE u, DESCRIPTOR(rts), %[1]s))) b "+
			"ON k = rk AND a.window_start = b.window_start AND a.window_end = b.window_end", after, join))
	default:
		g.finish(fmt.Sprintf("SELECT k, n, m%s FROM t %s u ON k = rk AND rts BETWEEN ts - %s AND ts + %s%s",
			pick(g, "", ", ts", ", rk, rts"), join, before, after, pick(g, "", " AND n <= m")))
	}
}

// cascade writes a window whose result goes through a second window, or through other operations.
func (g *generator) cascade() {
	g.orderedTable("t", "k", "n", "ts")
	g.compare = "final"
	step := pick(g, 2, 3, 5)
	small, large := g.interval(step), g.interval(step*g.between(2, 3))
	time := g.in(`$("w").rowtime()`, "window_time")
	if g.slips() {
		time = g.in(`$("w").end()`, "window_end")
	}
	first := g.in(
		fmt.Sprintf(`t.window(Tumble.over(%s).on($("ts")).as("w")).groupBy($("k"), $("w")).select($("k"), $("n").sum().as("n"), %s.as("rt"))`,
			small, time),
		fmt.Sprintf("SELECT k, SUM(n) AS n, %s AS rt FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(ts), %s)) "+
			"GROUP BY k, window_start, window_end, window_time", time, small))
	columns := []column{{"k", text}, {"n", integer}}
	if g.oneIn(2) {
		g.steps(&relation{code: first, columns: append(columns, column{"rt", timestamp})}, 2)
		return
	}
	items, _ := g.aggregates(columns, "")
	list := strings.Join(items, ", ")
	g.finish(g.in(
		fmt.Sprintf("%s\n    .window(Tumble.over(%s).on($(\"rt\")).as(\"v\")).groupBy($(\"v\")).select($(\"v\").end().as(\"e\"), %s)", first, large, list),
		fmt.Sprintf("WITH a AS (%s) SELECT window_end, %s FROM TABLE(TUMBLE(TABLE a, DESCRIPTOR(rt), %s)) GROUP BY window_start, window_end",
			first, list, large)))
}

// ranking writes a deduplication on event time, or a Top-N within windows.
func (g *generator) ranking() {
	columns := g.newColumns(text, integer, pick(g, double, bigint))
	g.timedTable(columns)
	key, amount, direction := columns[0].name, columns[1].name, pick(g, "DESC", "ASC")
	size, most := g.interval(pick(g, 5, 10, 3)), pick(g, "= 1", "<= 1", "<= 2")
	windows := "TABLE(TUMBLE(TABLE t, DESCRIPTOR(ts), " + size + "))"
	ranked := func(list, partition, order, from string) string {
		return fmt.Sprintf("SELECT %s FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY %s ORDER BY %s) AS rn FROM %s) WHERE rn %s",
			list+pick(g, "", ", rn"), partition, order, from, most)
	}
	switch g.between(0, 3) {
	case 0:
		g.finish(ranked(key+", "+amount+", ts", key, "ts "+direction, "t"))
	case 1:
		g.compare = "final"
		g.finish(ranked(key+", "+amount+", window_end", "window_start, window_end, "+key, "ts "+direction, windows))
	case 2:
		g.finish(ranked(key+", "+amount+", window_end", "window_start, window_end", amount+" "+direction+", "+key, windows))
	default:
		totals := fmt.Sprintf("(SELECT window_start, window_end, %s, SUM(%s) AS s FROM %s GROUP BY window_start, window_end, %[1]s)",
			key, amount, windows)
		g.finish(ranked(key+", s, window_start", "window_start, window_end", "s "+direction+", "+key, totals))
	}
}
