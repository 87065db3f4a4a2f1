package generate

import (
	"fmt"
	"strings"
)

// definition declares a table with computed, metadata and watermark columns, perhaps alters or copies it, and reads it.
func (g *generator) definition() {
	physical := []column{{"k", text}, {"n", integer}, {"price", double}, {"ts", timestamp}}
	var elements []string
	g.some(0, 2, func() {
		elements = append(elements, g.newName()+" AS "+g.expression(pick(g, integer, text, boolean, double, timestamp), physical, 1))
	})
	if g.oneIn(4) {
		elements = append(elements, pick(g, "f STRING METADATA FROM 'file.name'", "`file.name` STRING NOT NULL METADATA VIRTUAL", "f BIGINT METADATA FROM 'file.size' VIRTUAL"))
		// A sample has no name or size of its own.
		g.compare = "schema"
	}
	if g.oneIn(2) {
		elements = append(elements, g.watermark())
	}
	g.orders("t", elements...)
	table := "t"
	g.some(0, 2, func() { g.say("ALTER TABLE t " + g.alteration(physical)) })
	if g.oneIn(5) {
		table = "u"
		g.say("CREATE TABLE u (" + pick(g, "twice AS n * 2", g.watermark(), "PRIMARY KEY (k) NOT ENFORCED") + ") LIKE t" +
			pick(g, "", " (EXCLUDING GENERATED)", " (OVERWRITING WATERMARKS)", " (EXCLUDING ALL INCLUDING OPTIONS)", " (EXCLUDING METADATA)"))
		g.compare = "plan"
	}
	g.say(fmt.Sprintf(pick(g, "SELECT * FROM %s", "SELECT * FROM %s", "DESCRIBE %s", "SHOW COLUMNS FROM %s",
		"SELECT window_end, COUNT(*) FROM TABLE(TUMBLE(TABLE %s, DESCRIPTOR(ts), INTERVAL '5' SECOND)) GROUP BY window_start, window_end"), table))
}

func (g *generator) watermark() string {
	if g.slips() {
		return pick(g, "WATERMARK FOR n AS n", "WATERMARK FOR ts AS n", "WATERMARK FOR ts AS ts - 5", "WATERMARK FOR TS AS ts")
	}
	return "WATERMARK FOR ts AS ts - INTERVAL " + pick(g, "'1' SECOND", "'0.5' SECOND", "'2' MINUTES")
}

func (g *generator) alteration(columns []column) string {
	name, place := pick(g, "n", "price", "k", "ts", "c1"), pick(g, "", " FIRST", " AFTER k")
	switch g.between(0, 7) {
	case 0:
		return "ADD " + g.newName() + pick(g, " STRING", " INT COMMENT 'new'", " ROW<a INT>") + place
	case 1:
		return "ADD " + g.newName() + " AS " + g.expression(pick(g, integer, text), columns, 1) + place
	case 2:
		return "MODIFY " + name + pick(g, " STRING", " DOUBLE", " DECIMAL(6, 1)") + place
	case 3:
		return "DROP " + pick(g, name, name, "WATERMARK", "PRIMARY KEY")
	case 4:
		return "RENAME " + name + " TO " + pick(g, "other", "other", "k")
	case 5:
		return pick(g, "ADD ", "MODIFY ") + g.watermark()
	case 6:
		return "ADD PRIMARY KEY (" + pick(g, "k", "k, ts", "c1") + ") NOT ENFORCED"
	}
	return pick(g, "SET ('json.ignore-parse-errors' = 'true')", "RESET ('json.ignore-parse-errors')", "RESET ('format')", "RESET ('connector')")
}

// settings runs a query under options of the session, and with hints.
func (g *generator) settings() {
	g.orders("t")
	for _, pair := range g.spoil(g.someOf(2, "table.local-time-zone=Asia/Shanghai|GMT-05:00", "table.exec.state.ttl=1 h|0|36000000",
		"table.exec.legacy-cast-behaviour=enabled", "table.dynamic-table-options.enabled=false|true", "table.exec.source.idle-timeout=1 min",
		"table.optimizer.non-deterministic-update.strategy=TRY_RESOLVE", "pipeline.name=job", "table.optimizer.join-reorder-enabled=true")) {
		key, value, _ := strings.Cut(pair, "=")
		g.say(fmt.Sprintf("SET '%s' = '%s'", key, value))
		if g.oneIn(6) {
			g.say("RESET '" + key + "'")
		}
	}
	hint, from := "", "t"
	if g.oneIn(2) {
		hint = "/*+ " + pick(g, "STATE_TTL('t' = '1 d')", "STATE_TTL('t' = '1 d', 'u' = '2 h')", "BROADCAST(t)", "SHUFFLE_HASH(u)", "STATE_TTL('t' = 'long')",
			"STATE_TTL(t)", "LOOKUP('table' = 'u')", "NO_SUCH_HINT") + " */ "
	}
	if g.oneIn(4) {
		from += " /*+ OPTIONS" + g.options(g.spoil([]string{pick(g, "json.ignore-parse-errors=true", "json.fail-on-missing-field=true")})) + " */"
	}
	query := pick(g, "k, MAX(n) FROM %s GROUP BY k", "k, CAST(ts AS TIMESTAMP_LTZ(3)), UNIX_TIMESTAMP(CAST(ts AS STRING)) FROM %s", "DISTINCT k FROM %s",
		"CAST(k AS INT), CAST(price > 1 AS STRING) FROM %s", "t.k, n, m FROM %s JOIN (VALUES ('tea', 1), ('cocoa', 2)) AS u (k, m) ON t.k = u.k")
	if strings.Contains(query, "JOIN") {
		g.compare = "final"
	}
	g.say("SELECT " + hint + fmt.Sprintf(query, from))
}

// pipeline inserts into a table, and reads it back through its format.
func (g *generator) pipeline() {
	// The files of several inserts are read in any order.
	g.compare = "final"
	columns := g.orders("t")
	declared := map[kind][]string{
		integer: {"INT", "BIGINT", "DOUBLE", "INT NOT NULL"}, text: {"STRING", "VARCHAR(3)", "CHAR(5)"}, double: {"DOUBLE", "FLOAT", "DECIMAL(6, 1)"},
		boolean: {"BOOLEAN"}, timestamp: {"TIMESTAMP(3)", "TIMESTAMP(0)", "TIMESTAMP_LTZ(3)"}, date: {"DATE", "TIMESTAMP(3)"}, array: {"ARRAY<INT>", "ARRAY<STRING>"},
	}
	elements, items := []string{"k STRING"}, []string{"k"}
	g.some(1, 2, func() {
		k := pick(g, integer, text, double, boolean, timestamp, date, array)
		elements, items = append(elements, g.newName()+" "+pick(g, declared[k]...)), append(items, g.expression(k, columns, g.between(0, 1)))
	})
	for _, pair := range g.someOf(1, "table.exec.sink.not-null-enforcer=DROP", "table.exec.sink.type-length-enforcer=TRIM_PAD") {
		g.say("SET '" + strings.Replace(pair, "=", "' = '", 1) + "'")
	}
	format := pick(g, []string{"format=json"}, []string{"format=csv"}, []string{"format=csv", "csv.null-literal=n/a"}, []string{"format=debezium-json"},
		[]string{"format=json", "json.timestamp-format.standard=ISO-8601"})
	g.createTable("o", elements, append([]string{"connector=filesystem", "path=o"}, format...))
	list := strings.Join(items, ", ")
	g.some(1, 2, func() {
		g.say("INSERT INTO o " + pick(g, "SELECT "+list+" FROM t", "SELECT "+list+" FROM t WHERE n > 1", "SELECT "+list+" FROM t", "(k) VALUES ('a,\"b'), ('')",
			"SELECT DISTINCT "+list+" FROM t"))
	})
	g.say(pick(g, "SELECT * FROM o", "SELECT * FROM o", "SELECT k, COUNT(*) FROM o GROUP BY k"))
}
