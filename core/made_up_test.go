package core

import (
	"slices"
	"strings"
	"testing"

	"tableplay/core/api"
)

const (
	inTopic    = " WITH ('connector' = 'kafka', 'topic' = 't', 'properties.bootstrap.servers' = 'k:1', 'properties.group.id' = 'g', 'format' = 'json');\n"
	inDatabase = " WITH ('connector' = 'jdbc', 'url' = 'jdbc:mysql://db/d', 'table-name' = 'dim');\n"
)

func runScript(t *testing.T, script string) *api.Answer {
	t.Helper()
	answer := Run(api.Request{Program: script, Language: api.SQL, Options: api.Options{Clock: 1_704_099_600_000}})
	if answer.Outcome != api.Ran {
		t.Fatalf("%s\ngives %s", script, summary(answer))
	}
	return answer
}

func TestMadeUpRowsGetThroughThePlan(t *testing.T) {
	const tables = "CREATE TABLE t (a INT, s STRING, d DECIMAL(5, 2), f DOUBLE, ok BOOLEAN, ts TIMESTAMP(3), m MAP<STRING, STRING>, " +
		"r ROW<x INT, y ROW<z STRING>>, l ARRAY<STRING>, pt AS PROCTIME())" + inTopic +
		"CREATE TABLE dim (code BIGINT, title STRING, kind STRING, PRIMARY KEY (code) NOT ENFORCED)" + inDatabase +
		"CREATE TABLE g (n INT) WITH ('connector' = 'datagen', 'fields.n.kind' = 'sequence', 'fields.n.start' = '701', 'fields.n.end' = '705');\n"
	for _, query := range []string{
		"SELECT * FROM t WHERE 5000 < a AND a < 5003 AND s <> 'a' AND NOT ok",
		"SELECT * FROM t WHERE s IS NULL AND d BETWEEN 900.5 AND 901 AND f < -1.5",
		"SELECT * FROM t WHERE s LIKE '%a, b%' AND a NOT IN (12, 35, 20, 8, 41, 27, 16, 30) AND ts > TIMESTAMP '2031-05-01 00:00:00'",
		"SELECT * FROM t WHERE r.y.z = 'deep' AND r.x > 99 AND l[3] = 'third' AND m['gone'] IS NULL AND CAST(m['n'] AS INT) > 1000",
		"SELECT * FROM t WHERE JSON_VALUE(s, '$.page.id') = 'home' AND JSON_VALUE(s, '$.n' RETURNING INT) > 70",
		"CREATE VIEW v AS SELECT UPPER(s) AS loud, a AS b FROM t; CREATE VIEW w AS SELECT b AS c FROM v WHERE loud IN ('X', 'Y'); SELECT * FROM w WHERE c = -7",
		"CREATE VIEW o AS SELECT m['id'] AS id FROM t WHERE s = 'order' AND m['op'] = 'insert';" +
			"CREATE VIEW p AS SELECT m['ref'] AS k FROM t WHERE s = 'payment'; CREATE VIEW q AS SELECT CAST(r.x AS STRING) AS j FROM t WHERE s = 'refund';" +
			"SELECT * FROM o JOIN p ON id = k JOIN q ON j = id",
		"SELECT * FROM (SELECT CAST(m['kind'] AS BIGINT) AS k, pt FROM t) AS e JOIN dim FOR SYSTEM_TIME AS OF e.pt ON e.k = dim.code WHERE dim.kind = 'rare'",
		"SELECT * FROM t JOIN dim ON t.s = dim.title AND t.a = dim.code WHERE t.f > 1000",
		"SELECT * FROM t WHERE a > 2147483645 AND s = ''",
		"SELECT * FROM g JOIN dim ON n = code",
		"SELECT s FROM t WHERE JSON_VALUE(s, 'lax $.kind') = 'swap' GROUP BY s HAVING SUM(f) > 1500",
		"CREATE TABLE e (id INT, event_ts BIGINT)" + inTopic + "SELECT id FROM e WHERE YEAR(TO_TIMESTAMP(FROM_UNIXTIME(event_ts))) < 2100",
		"SELECT CAST(REPLACE(s, 'user-', '') AS BIGINT) FROM t",
		"SELECT * FROM t WHERE MOD(a, 123) = 0 AND s SIMILAR TO '4[0-9]{2}%' AND d + f > 700",
		"SELECT * FROM t WHERE REGEXP(s, '^id-[a-f]+$') AND a * 2 > 1000",
		"SELECT * FROM t JOIN dim ON MOD(t.a, 10000) = dim.code + 500",
		"SELECT * FROM t MATCH_RECOGNIZE (PARTITION BY a ORDER BY pt MEASURES C.f AS top PATTERN (A B{2} C) " +
			"DEFINE A AS s = 'login' AND f < 1, B AS s = 'fail' AND (LAST(B.f, 1) IS NULL OR B.f > LAST(B.f, 1)), C AS C.f > B.f + 25)",
		"SELECT * FROM t WHERE r.x IN (SELECT n FROM g)",
	} {
		if rows := runScript(t, tables+query).RowCount; rows == 0 {
			t.Errorf("no rows from %s", query)
		}
	}
	for _, key := range []string{"code", "kind", "code, kind"} {
		answer := runScript(t, "CREATE TABLE dim (code INT, kind STRING, PRIMARY KEY ("+key+") NOT ENFORCED)"+inDatabase+"SELECT "+key+" FROM dim")
		var keys []string
		for _, row := range answer.Rows {
			keys = append(keys, *row.Values[0]+" "+*row.Values[len(row.Values)-1])
		}
		if slices.Sort(keys); len(slices.Compact(keys)) != 8 {
			t.Errorf("the key %s repeats in %s", key, answer.Streams[0].Text)
		}
	}
}

func TestGeneratedRowsFollowTheirOptionsAndSayWhatIsAssumed(t *testing.T) {
	const faker = "'connector' = 'faker', 'number-of-rows' = '40', "
	for _, test := range []struct {
		columns, options, condition, assumed string
		rows                                 int
	}{
		{"n INT", "'connector' = 'datagen', 'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '5000'", "n > 4000", "", 1000},
		{"n INT", "'connector' = 'datagen', 'fields.n.min' = '3', 'fields.n.max' = '5'", "n BETWEEN 3 AND 5", "never ends", 100},
		{"n INT", "'connector' = 'datagen', 'number-of-rows' = '1000000', 'rows-per-second' = '1'", "TRUE", "1000000 rows on Flink", 100},
		{"s STRING, d DECIMAL(4, 1)", "'connector' = 'datagen', 'number-of-rows' = '30', 'fields.s.length' = '4', 'fields.s.var-len' = 'true', " +
			"'fields.d.min' = '2.5', 'fields.d.max' = '3'", "CHAR_LENGTH(s) BETWEEN 1 AND 4 AND d BETWEEN 2.5 AND 3", "would draw others", 30},
		{"n INT, s STRING", faker + "'fields.n.expression' = '#{number.numberBetween ''5'',''8''}', 'fields.s.expression' = 'is #{Options.option ''a'',''b''}!'",
			"n BETWEEN 5 AND 7 AND s IN ('is a!', 'is b!')", "would draw others", 40},
		{"ts TIMESTAMP(3), s STRING, l ARRAY<STRING>", faker + "'fields.ts.expression' = '#{date.past ''15'',''5'',''SECONDS''}', 'fields.l.length' = '2', " +
			"'fields.s.expression' = '#{regexify ''(GET|PUT){1} /[a-c]{3}''}', 'fields.l.expression' = '#{Name.firstName}'",
			"ts BETWEEN TIMESTAMP '2024-01-01 08:59:45' AND TIMESTAMP '2024-01-01 08:59:55' AND REGEXP(s, '^(GET|PUT) /[a-c]{3}$') AND l[2] <> ''", "not checked", 40},
		{"n INT", "'connector' = 'paimon', 'anything' = 'goes'", "TRUE", "does not know the connector `paimon`", 8},
		{"n INT", "'connector' = 'kafka-x'", "TRUE", "Did you mean `kafka`", 8},
		{"n INT", "'connector' = 'filesystem', 'path' = 'p', 'format' = 'parquet', 'parquet.x' = 'y'", "TRUE", "format `parquet`", 8},
	} {
		answer := runScript(t, "CREATE TABLE t ("+test.columns+") WITH ("+test.options+"); SELECT * FROM t WHERE "+test.condition)
		var said string
		for _, assumption := range answer.Assumptions {
			said += assumption.Message
		}
		if answer.RowCount != test.rows || !strings.Contains(said, test.assumed) || test.assumed == "" && said != "" {
			t.Errorf("%s: %d rows, and it says %q", test.options, answer.RowCount, said)
		}
	}
}

func TestALongSequenceIsNotComparedWithItsOwnStart(t *testing.T) {
	answer := Run(api.Request{Program: `Table result = tEnv.fromDataStream(env.fromSequence(1, 1000)).select($("f0").count());`})
	if last := answer.Rows[len(answer.Rows)-1]; *last.Values[0] != "1000" || len(answer.Diagnostics) > 0 {
		t.Errorf("got %s, with %v", *last.Values[0], answer.Diagnostics)
	}
}
