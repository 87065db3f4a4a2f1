package core

import (
	"fmt"
	"strings"
	"testing"

	"tableplay/core/api"
)

// lastMapping spells each column of a script's last mapping as "field>column:fate", and then the dropped fields.
func lastMapping(t *testing.T, script string, streams ...api.StreamInput) string {
	t.Helper()
	answer := Run(api.Request{Language: api.SQL, Program: script, Streams: streams, Detail: true, SkipFixes: true})
	if len(answer.Mappings) == 0 {
		t.Fatalf("%s has no mapping: %+v", script, answer.Diagnostics)
	}
	mapping := answer.Mappings[len(answer.Mappings)-1]
	if !mapping.Feeds || mapping.Failed != (answer.Outcome == api.Rejected) {
		t.Errorf("%s: the outcome is %s, and the mapping %+v", script, answer.Outcome, mapping)
	}
	var parts []string
	for _, column := range mapping.Columns {
		from := ""
		for _, field := range append(column.Uses, column.Field) {
			if field >= 0 {
				from += mapping.Fields[field].Name
			}
		}
		parts = append(parts, strings.TrimSuffix(from+">"+column.Name+":"+string(column.Fate)+"@"+column.Watermark, "@"))
	}
	for _, field := range mapping.Fields {
		if field.Dropped {
			parts = append(parts, "-"+field.Name)
		}
	}
	return strings.Join(parts, " ")
}

func TestAnInsertIsTracedToItsSink(t *testing.T) {
	const sink = "CREATE TABLE s (a STRING, b BIGINT) WITH ('connector' = 'blackhole'); INSERT INTO s "
	for insert, want := range map[string]string{
		"SELECT 'x' AS p, 1 AS q":                  "p>a:kept q>b:cast",
		"SELECT 'x' AS b, CAST(1 AS BIGINT) AS a":  "b>a:renamed a>b:renamed",
		"SELECT 'x' AS p, DATE '2024-01-01' AS q":  "p>a:kept q>b:failed",
		"SELECT 'x' AS p":                          "p>a:kept >b:failed",
		"SELECT 'x' AS p, 1 AS q, 2 AS r":          "p>a:kept q>b:cast r>?:failed",
		"(b) SELECT 1 AS q":                        ">a:unfilled q>b:cast",
		"(b, a) SELECT 1 AS q, 'x' AS p":           "p>a:kept q>b:cast",
		"(a, nothing) SELECT 'x' AS p, 1 AS other": "p>a:kept >b:unfilled >nothing:failed",
	} {
		if got := lastMapping(t, sink+insert); got != want {
			t.Errorf("%s: got %s, want %s", insert, got, want)
		}
	}
}

func TestOnlyTheInsertOnShowFeedsTheAnswer(t *testing.T) {
	answer := Run(api.Request{Table: "a", Program: `CREATE TABLE a (n INT) WITH ('connector' = 'print'); CREATE TABLE b LIKE a;
		CREATE VIEW v AS SELECT 1 AS n; INSERT INTO a SELECT * FROM v; INSERT INTO b SELECT * FROM v; SELECT * FROM v`})
	if len(answer.Mappings) != 2 || !answer.Mappings[0].Feeds || answer.Mappings[1].Feeds {
		t.Errorf("the mappings are %+v, with %+v", answer.Mappings, answer.Diagnostics)
	}
	kinds := map[string]api.TableKind{}
	for _, table := range answer.Tables {
		kinds[table.ID] = table.Kind
	}
	if got := fmt.Sprint(kinds); got != "map[a:sink b:sink query 1:query v:view]" {
		t.Errorf("the tables are %s", got)
	}
}

func TestASourceIsTracedToItsColumns(t *testing.T) {
	got := lastMapping(t, `CREATE TABLE t (n INT, twice AS n * 2, ts TIMESTAMP(3), now AS PROCTIME(), WATERMARK FOR ts AS ts)
		WITH ('connector' = 'datagen', 'number-of-rows' = '1'); SELECT n FROM t`)
	if want := "n>n:kept n>twice:computed ts>ts:rowtime@ts >now:proctime"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAPayloadIsTracedFromItsKeys(t *testing.T) {
	const script = `CREATE TABLE t (user_id STRING, n INT, twice AS n * 2, part INT METADATA FROM 'partition' VIRTUAL) WITH ('connector' = 'kafka',
		'topic' = 't', 'properties.bootstrap.servers' = 'localhost:9092', 'scan.startup.mode' = 'earliest-offset', 'format' = '%s'); SELECT * FROM t`
	const rest = " n>n:kept n>twice:computed partition>part:metadata"
	for _, test := range []struct{ format, data, want string }{
		{"json", `{"n": 1, "userId": "ann"}`, ">user_id:unfilled" + rest + " -userId"},
		{"json", strings.Repeat(`{"n": 1}`+"\n", 100) + `{"user_id": "ann"}`, "user_id>user_id:kept" + rest},
		{"debezium-json", `{"op": "c", "after": {"user_id": "ann", "n": 1, "city": "Oslo"}}`, "user_id>user_id:kept" + rest + " -city"},
		{"debezium-json", `{"op": "d", "before": {"user_id": "ann", "n": 1}}`, "user_id>user_id:kept" + rest},
	} {
		if got := lastMapping(t, fmt.Sprintf(script, test.format), api.StreamInput{Name: "t", Text: test.data}); got != test.want {
			t.Errorf("%.60s: got %s, want %s", test.data, got, test.want)
		}
	}
}
