package generate

import (
	"fmt"
	"strconv"
	"strings"
)

// window writes a program that aggregates over event time, some of whose records may be late.
func (g *generator) window() {
	columns := g.newColumns(text, integer, pick(g, double, bigint, integer))
	g.timedTable(columns)
	if g.oneIn(3) {
		g.overWindow(columns)
	} else {
		g.groupWindow(columns)
	}
}

func (g *generator) timedTable(columns []column) {
	var records [][]string
	now, disorderly := g.between(0, 3)*1000, g.oneIn(2)
	for i := range g.between(4, 8) {
		// Timestamps differ, since Flink promises no order among equal ones.
		now += pick(g, 1000, 500, 2000, 3000, 4000, 7000)
		millis := now
		if g.oneIn(4) && disorderly {
			millis = max(0, now-g.between(1, 9)*1000) + i + 1
		}
		g.part(func() {
			if i == 0 || g.random != nil {
				record := g.record(columns, false)
				record[0] = pick(g, `"tea"`, `"coffee"`)
				records = append(records, append(record, strconv.Itoa(millis)+"L"))
			}
		})
	}
	all := append(columns[:len(columns):len(columns)], column{"millis", bigint})
	element, delay := tupleType(all), g.between(0, 3)
	stream := tupleStream(all, records)
	assigned := fmt.Sprintf("%s\n    .assignTimestampsAndWatermarks(WatermarkStrategy.<%s>forBoundedOutOfOrderness(Duration.ofSeconds(%d))"+
		".withTimestampAssigner((e, at) -> e.f3))", stream, element, delay)
	names := strings.Join(wrapEach(`"%s"`, namesOf(all)...), ", ")
	var table string
	switch g.between(0, 3) {
	case 0, 1:
		stream = assigned
		table = "tEnv.fromDataStream(stream, " + strings.Join(wrapEach(`$("%s")`, namesOf(columns)...), ", ") + `, $("ts").rowtime())`
	case 2:
		stream = assigned
		table = `tEnv.fromDataStream(stream, Schema.newBuilder().columnByMetadata("ts", "TIMESTAMP_LTZ(3)", "rowtime", false)` +
			`.watermark("ts", "SOURCE_WATERMARK()").build()).as(` + names + `, "ts")`
	default:
		table = `tEnv.fromDataStream(stream, Schema.newBuilder().columnByExpression("ts", "TO_TIMESTAMP_LTZ(f3, 3)")` +
			fmt.Sprintf(`.watermark("ts", "ts - INTERVAL '%d' SECOND").build()).as(%s, "ts")`, delay, names)
	}
	if g.oneIn(8) {
		g.say(`tEnv.getConfig().setLocalTimeZone(ZoneId.of("` + pick(g, "Asia/Shanghai", "America/New_York") + `"));`)
	}
	g.say("DataStream<" + element + "> stream = " + stream + ";")
	g.say("Table t = " + table + ";")
	g.view("t")
}

func (g *generator) interval(seconds int) string {
	return fmt.Sprintf(g.in("lit(%d).seconds()", "INTERVAL '%d' SECOND"), seconds)
}

// timeColumn returns the time attribute, or by mistake another column.
func (g *generator) timeColumn(columns []column) string {
	if g.slips() {
		return g.reference(pick(g, columns...).name)
	}
	return g.reference("ts")
}

func (g *generator) groupWindow(columns []column) {
	items, _ := g.aggregates(columns, "")
	shape, time := g.between(0, 2), g.timeColumn(columns)
	step := pick(g, 5, 2, 3, 10)
	size, slide := g.interval(step), ""
	if shape == 1 {
		size, slide = g.interval(step*g.between(2, 3)), g.interval(step)
	}
	key := ""
	if g.oneIn(2) {
		// Keys whose windows end together fire in no certain order.
		key, g.compare = g.reference(columns[0].name)+", ", "final"
	}
	list := strings.Join(items, ", ")
	if !g.sql {
		window := []string{"Tumble.over(" + size + ")", "Slide.over(" + size + ").every(" + slide + ")", "Session.withGap(" + size + ")"}[shape]
		bounds := pick(g, `$("w").end().as("e")`, `$("w").start().as("s"), $("w").end().as("e")`, `$("w").start(), $("w").rowtime()`)
		g.finish(fmt.Sprintf("t.window(%s.on(%s).as(\"w\"))\n    .groupBy(%s$(\"w\"))\n    .select(%[3]s%s, %s)", window, time, key, bounds, list))
		return
	}
	name, arguments := []string{"TUMBLE", "HOP", "SESSION"}[shape], strings.TrimPrefix(slide+", "+size, ", ")
	if shape == 2 || g.oneIn(3) {
		g.finish(fmt.Sprintf("SELECT %s%s_START(%s, %s) AS s, %[2]s_END(%[3]s, %[4]s) AS e, %[5]s FROM t GROUP BY %[1]s%[2]s(%[3]s, %[4]s)",
			key, name, time, arguments, list))
		return
	}
	if shape == 1 && g.oneIn(2) {
		name = "CUMULATE"
	}
	g.finish(fmt.Sprintf("SELECT %swindow_start, window_end, %s FROM TABLE(%s(TABLE t, DESCRIPTOR(%s), %s)) GROUP BY %[1]swindow_start, window_end",
		key, list, name, time, arguments))
}

func (g *generator) overWindow(columns []column) {
	key, time := g.reference(columns[0].name), g.timeColumn(columns)
	partition := pick(g, "", g.in(".partitionBy("+key+")", "PARTITION BY "+key+" "))
	rows, span := strconv.Itoa(g.between(1, 3)), g.interval(pick(g, 2, 5, 10))
	frame := g.between(0, 3)
	if g.sql {
		preceding := []string{"ROWS BETWEEN " + rows, "RANGE BETWEEN " + span, "ROWS BETWEEN UNBOUNDED", "RANGE BETWEEN UNBOUNDED"}[frame]
		items, _ := g.aggregates(columns, " OVER w")
		g.finish(fmt.Sprintf("SELECT %s, ts, %s FROM t WINDOW w AS (%sORDER BY %s %s PRECEDING AND CURRENT ROW)",
			key, strings.Join(items, ", "), partition, time, preceding))
		return
	}
	preceding := []string{"rowInterval(" + rows + "L)", span, "UNBOUNDED_ROW", "UNBOUNDED_RANGE"}[frame]
	items, _ := g.aggregates(columns, `.over($("w"))`)
	g.finish(fmt.Sprintf("t.window(Over%s.orderBy(%s).preceding(%s).as(\"w\"))\n    .select(%s, $(\"ts\"), %s)",
		partition, time, preceding, key, strings.Join(items, ", ")))
}
