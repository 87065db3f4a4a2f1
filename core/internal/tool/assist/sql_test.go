package assist_test

import (
	"slices"
	"strings"
	"testing"

	"tableplay/core/api"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/job"
	"tableplay/core/internal/lang/script"
	"tableplay/core/internal/tool/assist"
)

const shop = `CREATE TABLE orders (id INT, ` + "`user`" + ` STRING, address ROW<city STRING, zip INT>, ts TIMESTAMP(3), twice AS id * 2,
  WATERMARK FOR ts AS ts) WITH ('connector' = 'datagen');
CREATE VIEW people AS SELECT 'ann' AS name, 3 AS age; -- it's a view
CREATE TABLE totals (who STRING, total BIGINT) WITH ('connector' = 'print');
`

func buildScript(text string) *job.Job {
	built := job.New(&api.Request{Language: api.SQL, Program: text})
	script.Build(built)
	return built
}

// inScript asks about the place of the "|" in a statement that follows the shop's tables.
func inScript(statement string) api.Assistance {
	text := shop + statement
	return assist.At(buildScript(strings.Replace(text, "|", "", 1)), strings.Index(text, "|"))
}

func TestScriptCompletions(t *testing.T) {
	for _, test := range []struct{ statement, offered, withheld string }{
		{"|", "SELECT,CREATE TABLE,INSERT INTO", "id,UPPER"},
		{"CREATE |", "TABLE,TEMPORARY VIEW", "SELECT"},
		{"SHOW CREATE TABLE |", "orders", "SELECT"},
		{"DROP TABLE IF |", "EXISTS", "orders"},
		{"SELECT | FROM orders", "id,twice,UPPER,CASE", "name,FROM"},
		{"SELECT id, | FROM orders o JOIN people p ON", "id,age,o,p", "total"},
		{"SELECT p.| FROM orders o, people AS p", "name", "id"},
		{"SELECT o.address.| FROM orders o", "city", "id"},
		{"SELECT address.c| FROM orders", "city", "id"},
		{"SELECT s.| FROM (SELECT id, 1 AS unit FROM orders) s", "id,unit", "ts"},
		{"WITH big AS (SELECT * FROM people) SELECT b.| FROM big b", "age", "id"},
		{"WITH big AS (SELECT * FROM people) SELECT * FROM |", "big,orders", "id"},
		{"SELECT * FROM |; CREATE VIEW later AS SELECT 1", "people", "later"},
		{"SELECT * FROM orders WHERE id IN (SELECT | FROM people)", "age,id", "total"},
		{"SELECT id FROM orders UNION ALL SELECT | FROM people", "age", "ts"},
		{"SELECT * FROM orders MATCH_RECOGNIZE (ORDER BY ts MEASURES | PATTERN (UP DOWN+) DEFINE", "UP,DOWN,id", "age"},
		{"SELECT * FROM orders MATCH_RECOGNIZE (ORDER BY ts PATTERN (UP DOWN+) DEFINE UP AS LAST(DOWN.|", "id,ts", "UP,age"},
		{"SELECT |", "id,age", "FROM"},
		{"SELECT p.| FROM people p; DROP VIEW people", "age", "id"},
		{"SELECT id |", "FROM,AS", "WHERE,UPPER"},
		{"SELECT * FROM orders |", "WHERE,LEFT JOIN", "id,HAVING"},
		{"SELECT * FROM orders GROUP |", "BY", "id"},
		{"SELECT id FROM orders GROUP BY id |", "HAVING", "WHERE"},
		{"SELECT CASE WHEN id > 1 | FROM orders", "THEN", "FROM"},
		{"SELECT CAST(id AS |) FROM orders", "BIGINT", "id"},
		{"SELECT EXTRACT(DAY FROM |) FROM orders", "ts", "people"},
		{"SELECT ts - INTERVAL '1' | FROM orders", "MINUTE", "id"},
		{"SELECT * FROM TABLE(|)", "TUMBLE", "id"},
		{"SELECT * FROM TABLE(TUMBLE(TABLE |", "orders", "id"},
		{"SELECT * FROM TABLE(TUMBLE(TABLE orders, DESCRIPTOR(|", "ts", "UPPER"},
		{"SELECT | FROM TABLE(TUMBLE(TABLE orders, DESCRIPTOR(ts), INTERVAL '1' HOUR))", "id,window_end", "age"},
		{"INSERT INTO |", "totals", "id"},
		{"INSERT INTO totals (who, |", "total", "id"},
		{"INSERT INTO totals |", "SELECT,VALUES", "total"},
		{"CREATE TABLE t (a |", "STRING,TIMESTAMP(3),AS", "NOT NULL"},
		{"CREATE TABLE t (a MAP<STRING, |", "INT", "WATERMARK FOR"},
		{"CREATE TABLE t (a MAP<STRING, INT>, |", "WATERMARK FOR", "INT"},
		{"CREATE TABLE t (a INT |", "METADATA,NOT NULL", "INT"},
		{"CREATE TABLE t (a INT, b AS |", "a,PROCTIME", "INT"},
		{"CREATE TABLE t (a TIMESTAMP(3), WATERMARK FOR |", "a", "UPPER"},
		{"CREATE TABLE t (a INT) |", "WITH,LIKE", "a"},
		{"CREATE TABLE t (a INT) WITH ('|')", "connector", "a"},
		{"CREATE TABLE t (a INT) WITH ('connector' = 'kafka', 'value.format' = 'json', '|')", "value.json.ignore-parse-errors", "connector"},
		{"CREATE TABLE t (a INT) WITH ('connector' = '|')", "kafka,datagen", "json"},
		{"CREATE TABLE t (a INT) WITH ('connector' = 'kafka', |", "topic,format", "path"},
		{"CREATE TABLE t (a INT) WITH ('scan.startup.mode' = 'ear|', 'connector' = 'kafka')", "earliest-offset", "topic"},
		{"CREATE TABLE t (a INT) WITH ('connector' = 'filesystem', 'format' = '|')", "csv,debezium-json", "kafka"},
		{"CREATE TABLE t (a INT) WITH ('connector' = 'datagen', 'fields.|')", "fields.a.min", "topic"},
		{"CREATE TABLE t (a INT METADATA FROM '|') WITH ('connector' = 'kafka', 'format' = 'canal-json')", "offset,value.table", "topic-pattern"},
		{"ALTER TABLE orders SET ('|')", "rows-per-second", "topic"},
		{"SET 'table.|'", "table.exec.state.ttl", "topic"},
		{"SET 'execution.runtime-mode' = '|'", "BATCH", "true"},
		{"SELECT /*+ | */ * FROM orders", "STATE_TTL", "OPTIONS"},
		{"SELECT * FROM orders /*+ OPTIONS('|') */", "number-of-rows,fields.id.max", "topic"},
		{"SELECT 'a|' FROM orders", "", "id"},
		{"-- SELECT |", "", "SELECT,UPPER"},
	} {
		labels := lists.Map(inScript(test.statement).Completions, func(c api.Completion) string { return c.Label })
		for label := range strings.SplitSeq(test.offered, ",") {
			if label != "" && !slices.Contains(labels, label) {
				t.Errorf("%s: %s is not among %.200s", test.statement, label, strings.Join(labels, ","))
			}
		}
		for label := range strings.SplitSeq(test.withheld, ",") {
			if slices.Contains(labels, label) {
				t.Errorf("%s: %s is offered", test.statement, label)
			}
		}
	}
}

func TestScriptHover(t *testing.T) {
	for statement, want := range map[string]string{
		"SELECT tw|ice FROM orders":                                                 "twice: INT `orders` computes it as `id * 2`.",
		"SELECT p.a|ge, FROM orders, people p":                                      "age: INT NOT NULL A column of `people`.",
		"SET 'table.exec.state.t|tl' = '1 h'":                                       "table.exec.state.ttl: 0 ms by default How long",
		"SELECT COUNT(*) AS n|um FROM people":                                       "num: BIGINT NOT NULL ",
		"SELECT * FROM people MATCH_RECOGNIZE (MEASURES B.a|ge AS n PATTERN (A B))": "age: INT NOT NULL The value in the last row that `B` took",
		"SELECT * FROM people MATCH_RECOGNIZE (PATTERN (A U|P))":                    "UP: (name CHAR(3) NOT NULL, age INT NOT NULL) The rows that `UP` takes",
		"SELECT * FROM peo|ple":                                                     "people: (name CHAR(3) NOT NULL, age INT NOT NULL) The view `people`.",
		"INSERT INTO tot|als (who) SELECT 'a'":                                      "totals: (who STRING, total BIGINT) The table `totals`, of the connector `print`.",
		"SELECT UP|PER(name) FROM people":                                           "UPPER: CHAR(3) NOT NULL A string in upper case.",
		"SELECT * FROM TABLE(TUM|BLE(TABLE orders, x":                               "TUMBLE:  Puts each row in one window",
	} {
		hover := inScript(statement).Hover
		if hover == nil || !strings.HasPrefix(hover.Title+": "+hover.Type+" "+hover.Help, want) {
			t.Errorf("%s: got %+v", statement, hover)
		}
	}
}

func TestScriptSignatures(t *testing.T) {
	for statement, want := range map[string]string{
		"SELECT * FROM TABLE(HOP(TABLE orders, DESCRIPTOR(ts), |": "slide",
		"INSERT INTO totals VALUES ('a', 1), ('b', |":             "total BIGINT",
		"INSERT INTO totals (total, who) VALUES (1, |)":           "who STRING",
	} {
		if signature := inScript(statement).Signature; signature == nil || signature.Parameters[signature.Active] != want {
			t.Errorf("%s: got %+v", statement, signature)
		}
	}
}

func TestEveryPrefixOfAScriptIsAnswered(t *testing.T) {
	text := "WITH w AS (SELECT o.*, f(a) b FROM (orders) o) SELECT /*+ BROADCAST(w) */ w.b FROM LATERAL TABLE(HOP(TABLE w /*+ OPTIONS('a'='é') */)) " +
		"x(y) JOIN a.b FOR SYSTEM_TIME AS OF c.d e; ALTER TABLE t SET ('a'='b')); INSERT INTO totals (who) VALUES (`1`); " +
		"CREATE TABLE t (a ROW<b MAP<INT, INT>>, PRIMARY KEY (a)) WITH ('a'='b') LIKE u (x)"
	for end := range len(text) {
		built := buildScript(text[:end])
		for offset := end; offset >= 0; offset -= 41 {
			if replace := assist.At(built, offset).Replace; replace.Start > replace.End || replace.End > end {
				t.Fatalf("%q at %d: replaces %v", text[:end], offset, replace)
			}
		}
	}
}

func TestAWordThatIsNotReservedIsAKeywordOnlyInItsPhrase(t *testing.T) {
	text := "CREATE VIEW v AS SELECT key FROM t ORDER BY key DESC; CREATE TABLE t (key INT PRIMARY KEY NOT ENFORCED)"
	var names []string
	for _, highlight := range assist.Highlights(buildScript(text)) {
		if highlight.Kind != "keyword" && highlight.Kind != "operator" {
			names = append(names, highlight.Range.In(text))
		}
	}
	if got := strings.Join(names, " "); got != "v key t key t key" {
		t.Errorf("the names are %s", got)
	}
}
