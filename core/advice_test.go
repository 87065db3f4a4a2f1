package core

import (
	"slices"
	"strings"
	"testing"

	"tableplay/core/api"
)

const adviceTables = `
CREATE TABLE orders (id INT, shop INT, n INT, ts TIMESTAMP(3), pt AS PROCTIME(), WATERMARK FOR ts AS ts) WITH (KAFKA, 'format' = 'json');
CREATE TABLE changes (id INT, shop INT, n INT, pt AS PROCTIME(), seen TIMESTAMP_LTZ(3) METADATA FROM 'timestamp' VIRTUAL,
  origin STRING METADATA FROM 'value.source.table' VIRTUAL, PRIMARY KEY (id) NOT ENFORCED) WITH (KAFKA, 'format' = 'debezium-json');
CREATE TABLE shops (shop INT, region INT, PRIMARY KEY (shop) NOT ENFORCED) WITH (JDBC);
CREATE TABLE by_a (a INT, b BIGINT, PRIMARY KEY (a) NOT ENFORCED) WITH (JDBC);
CREATE TABLE by_b (a INT, b BIGINT, PRIMARY KEY (b) NOT ENFORCED) WITH (JDBC);
CREATE TABLE journal (a INT, b BIGINT) WITH (KAFKA, 'format' = 'debezium-json');
CREATE TABLE screen (a INT, b BIGINT) WITH ('connector' = 'print');
`

func withAdviceTables(statements string) api.Request {
	return api.Request{Language: api.SQL, Program: strings.NewReplacer(
		"KAFKA", "'connector' = 'kafka', 'topic' = 't', 'properties.bootstrap.servers' = 'localhost:9092', 'properties.group.id' = 'g'",
		"JDBC", "'connector' = 'jdbc', 'url' = 'jdbc:mysql://localhost/d', 'table-name' = 't'",
	).Replace(adviceTables) + statements}
}

func TestAdvice(t *testing.T) {
	const lookup = " LEFT JOIN shops FOR SYSTEM_TIME AS OF c.pt AS s ON c.shop = s.shop"
	const counts = "SELECT shop, COUNT(*) FROM orders GROUP BY shop"
	for statements, want := range map[string]string{
		counts:                       "note unbounded-state",
		"INSERT INTO by_a " + counts: "note unbounded-state",
		"SET 'table.exec.state.ttl' = '1 d';\nINSERT INTO by_a " + counts:                                     "",
		"INSERT INTO by_a SELECT /*+ STATE_TTL('orders' = '1 d') */ shop, COUNT(*) FROM orders GROUP BY shop": "",
		"INSERT INTO by_a SELECT shop, COUNT(*) FROM changes GROUP BY shop":                                   "",
		"INSERT INTO by_a SELECT region, COUNT(*) FROM shops GROUP BY region":                                 "",
		"SELECT COUNT(*) FROM orders":           "",
		"SELECT COUNT(DISTINCT id) FROM orders": "note unbounded-state",
		"INSERT INTO journal SELECT shop, COUNT(*) FROM orders GROUP BY shop, TUMBLE(ts, INTERVAL '1' HOUR)":                    "",
		"INSERT INTO journal SELECT shop, COUNT(*) FROM orders GROUP BY shop, FLOOR(ts TO HOUR)":                                "warning unbounded-state +fix",
		"INSERT INTO journal SELECT a.id, b.n FROM orders a JOIN orders b ON a.id = b.shop":                                     "warning unbounded-state +fix",
		"INSERT INTO screen SELECT a.id, b.n FROM orders a JOIN orders b ON a.id = b.shop":                                      "note unbounded-state",
		"INSERT INTO journal SELECT a.id, b.n FROM orders a JOIN orders b ON a.id = b.id AND a.ts = b.ts":                       "",
		"INSERT INTO by_b SELECT id, n FROM changes":                                                                            "warning upsert-order +fix",
		"INSERT INTO by_a SELECT id, n FROM changes":                                                                            "",
		"INSERT INTO by_b SELECT id, n FROM orders":                                                                             "",
		"INSERT INTO by_a SELECT a.id, b.n FROM changes a JOIN changes b ON a.shop = b.id":                                      "warning upsert-order",
		"INSERT INTO journal SELECT id, UNIX_TIMESTAMP() FROM changes":                                                          "warning non-deterministic-update",
		"INSERT INTO by_a SELECT id, UNIX_TIMESTAMP() FROM changes":                                                             "",
		"INSERT INTO journal SELECT id, UNIX_TIMESTAMP() FROM orders":                                                           "",
		"SELECT RAND_INTEGER(5), COUNT(*) FROM changes GROUP BY RAND_INTEGER(5)":                                                "warning non-deterministic-update",
		"INSERT INTO by_a SELECT id, region FROM changes c" + lookup:                                                            "",
		"INSERT INTO journal SELECT id, region FROM orders c" + lookup:                                                          "",
		"INSERT INTO by_a SELECT region, COUNT(*) FROM changes c" + lookup + " GROUP BY region":                                 "warning non-deterministic-update +fix",
		"INSERT INTO by_a SELECT id, n FROM changes WHERE n > RAND()":                                                           "warning non-deterministic-update",
		"INSERT INTO by_a SELECT id, n FROM changes WHERE seen > TO_TIMESTAMP_LTZ(5, 3)":                                        "warning retractions-mishandled",
		"INSERT INTO by_a SELECT id, n FROM changes WHERE n > 3 AND origin = 'orders'":                                          "",
		"SET 'execution.runtime-mode' = 'batch';\nINSERT INTO by_b SELECT region, COUNT(*) FROM shops GROUP BY region":          "",
		"SET 'table.exec.sink.upsert-materialize' = 'NONE';\nINSERT INTO by_b SELECT shop, COUNT(*) FROM changes GROUP BY shop": "warning upsert-order +fix",
	} {
		for _, locale := range []string{"en", "zh"} {
			request := withAdviceTables(statements)
			request.Locale = locale
			diagnostics := Check(request).Diagnostics
			checkWording(t, &api.Answer{Diagnostics: diagnostics})
			var got []string
			for _, d := range diagnostics {
				got = append(got, string(d.Severity)+" "+d.Code+strings.Repeat(" +fix", len(d.Fixes)))
			}
			if strings.Join(got, ", ") != want {
				t.Errorf("%s\ngives %s, want %q", statements, summary(&api.Answer{Diagnostics: diagnostics}), want)
				break
			}
		}
	}
}

func TestTheFixForStateIsWrittenInJava(t *testing.T) {
	request := api.Request{Program: `public class Job { public static void main(String[] args) {
    TableEnvironment tables = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
    tables.executeSql("CREATE TABLE t (id INT) WITH ('connector' = 'datagen')");
    tables.executeSql("CREATE TABLE o (id INT) WITH ('connector' = 'filesystem', 'path' = '/out', 'format' = 'csv')");
    tables.executeSql("INSERT INTO o SELECT a.id FROM t a JOIN t b ON a.id = b.id");
} }`}
	plans := Check(request)
	if len(plans.Diagnostics) != 1 || len(plans.Diagnostics[0].Fixes) != 1 || plans.Diagnostics[0].Line != 5 {
		t.Fatalf("%+v", plans.Diagnostics)
	}
	fixed, _ := Apply(request, plans.Diagnostics[0].Fixes[0])
	if state := Check(fixed).Inserts[0].State; len(state) != 1 || state[0].Bound != "ttl" || !slices.Equal(state[0].Keys, []string{"id"}) {
		t.Errorf("%s\nkeeps %+v", fixed.Program, state)
	}
}

func TestALookupByKeyNeedsNoRepairOfTheOrder(t *testing.T) {
	plans := Check(withAdviceTables("INSERT INTO by_a SELECT id, region FROM changes c LEFT JOIN shops FOR SYSTEM_TIME AS OF c.pt AS s ON c.shop = s.shop"))
	if insert := plans.Inserts[0]; len(insert.State) > 0 || !slices.Equal(insert.UpsertKey, []string{"a"}) {
		t.Errorf("%+v", insert)
	}
}
