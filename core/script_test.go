package core

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"tableplay/core/api"
	"tableplay/core/migrate"
)

const (
	kafkaOptions = "'properties.bootstrap.servers' = 'localhost:9092', 'topic' = 'events'"
	topicTable   = "CREATE TABLE topic (k STRING, n INT) WITH ('connector' = 'kafka', " + kafkaOptions +
		", 'scan.startup.mode' = 'earliest-offset', 'format' = 'json');\n"
	upsertTable = "CREATE TABLE latest (k STRING, n INT, PRIMARY KEY (k) NOT ENFORCED) WITH ('connector' = 'upsert-kafka', " + kafkaOptions +
		", 'key.format' = 'json', 'value.format' = 'json');\n"
	jdbcTable = "CREATE TABLE db (k STRING, n INT, PRIMARY KEY (k) NOT ENFORCED) WITH ('connector' = 'jdbc', " +
		"'url' = 'jdbc:mysql://localhost/shop', 'table-name' = 'db');\n"
	fileTable  = "CREATE TABLE file (k STRING, n INT) WITH ('connector' = 'filesystem', 'path' = '/data/file', 'format' = 'json');\n"
	threeRows  = "VALUES ('a', 1), ('b', 2), ('a', 3);\n"
	lackedCall = "CREATE FUNCTION shout AS 'com.example.Shout';\n"
)

// brief spells an answer as its table and rows, or as its outcome, and then the codes of its errors and warnings.
func brief(answer *api.Answer) string {
	parts := []string{string(answer.Outcome)}
	if answer.Outcome == api.Ran {
		parts[0] = answer.Table + ":"
		for _, change := range answer.Rows {
			var cells []string
			for _, cell := range change.Values {
				cells = append(cells, *cmp.Or(cell, new("NULL")))
			}
			parts = append(parts, change.Kind+strings.Join(cells, ","))
		}
	}
	for _, d := range answer.Diagnostics {
		if d.Severity != api.SeverityNote {
			parts = append(parts, "["+d.Code+"]")
		}
	}
	return strings.Join(parts, " ")
}

func checkScripts(t *testing.T, base api.Request, wants map[string]string) {
	t.Helper()
	for script, want := range wants {
		base.Program, base.SkipFixes = script, true
		answer := Run(base)
		checkWording(t, answer)
		if got := brief(answer); got != want {
			t.Errorf("%s\n got %s\nwant %s\n%s", script, got, want, summary(answer))
		}
	}
}

func TestServersKeepWhatIsInserted(t *testing.T) {
	checkScripts(t, api.Request{}, map[string]string{
		topicTable + "INSERT INTO topic " + threeRows + "SELECT * FROM topic":    "query 1: +Ia,1 +Ib,2 +Ia,3",
		upsertTable + "INSERT INTO latest " + threeRows + "SELECT * FROM latest": "query 1: +Ia,1 +Ib,2 -Ua,1 +Ua,3",
		jdbcTable + "INSERT INTO db " + threeRows + "SELECT * FROM db":           "query 1: +Ia,3 +Ib,2",
		// Two tables of one topic.
		upsertTable + topicTable + "INSERT INTO latest " + threeRows + "SELECT * FROM topic": "query 1: +Ia,1 +Ib,2 +Ia,3",
		// A database loses the rows that the query withdraws.
		topicTable + jdbcTable + "INSERT INTO topic " + threeRows +
			"INSERT INTO db SELECT k, SUM(n) FROM topic GROUP BY k HAVING SUM(n) < 3;\nSELECT * FROM db": "query 1: +Ib,2",
		// A job that reads a topic keeps running, and a query sees only what came before it.
		topicTable + jdbcTable + "INSERT INTO db SELECT * FROM topic;\nINSERT INTO topic " + threeRows + "SELECT * FROM db": "query 1: +Ia,3 +Ib,2",
		topicTable + "INSERT INTO topic VALUES ('c', 0);\nSELECT * FROM topic;\nINSERT INTO topic " + threeRows:             "query 1: +Ic,0",
		topicTable + "INSERT INTO topic " + threeRows:                                                                       "topic: +Ia,1 +Ib,2 +Ia,3",
		topicTable + "INSERT INTO topic VALUES ('c', 0);\nINSERT INTO topic SELECT k, n + 1 FROM topic":                     "topic (2): +Ic,1",
	})
	given := []api.StreamInput{{Name: "db", Text: "k,n\nz,0\nb,0\n"}}
	checkScripts(t, api.Request{Streams: given}, map[string]string{
		jdbcTable + "INSERT INTO db " + threeRows + "SELECT * FROM db": "query 1: +Iz,0 +Ib,2 +Ia,3",
	})
}

func TestACatalogsTableKeepsItsRowsUntilItIsDropped(t *testing.T) {
	const lake = "CREATE CATALOG lake WITH ('type' = 'paimon');\nUSE CATALOG lake;\nCREATE TABLE t (n INT);\nINSERT INTO t VALUES (1);\n"
	checkScripts(t, api.Request{}, map[string]string{
		lake + "ALTER TABLE t RENAME TO u;\nINSERT INTO u VALUES (2);\nSELECT * FROM u":             "query 1: +I1 +I2",
		lake + "DROP TABLE t;\nCREATE TABLE t (n INT);\nINSERT INTO t VALUES (2);\nSELECT * FROM t": "query 1: +I2",
	})
}

func TestAScriptRunsTheFunctionsOfAddedFiles(t *testing.T) {
	const class = `package com.example;
		import org.apache.flink.table.functions.ScalarFunction;
		public class Shout extends ScalarFunction { public String eval(String s) { return s.toUpperCase() + "!"; } }`
	checkScripts(t, api.Request{Files: []api.File{{Name: "Shout.java", Text: class}}}, map[string]string{
		lackedCall + "SELECT shout(s) FROM (VALUES ('a'), ('b')) AS v(s)": "query 1: +IA! +IB!",
	})
}

func TestLiveInputFlowsDownAPipeline(t *testing.T) {
	checkScripts(t, api.Request{
		Streams: []api.StreamInput{{Name: "topic", Text: `{"k": "a", "n": 1}`}},
		Events:  []api.Event{{Kind: api.RecordEvent, Stream: "topic", Text: `{"k": "b", "n": 2}`}},
	}, map[string]string{
		topicTable + fileTable + "INSERT INTO file SELECT k, n * 10 FROM topic;\nSELECT * FROM file": "query 1: +Ia,10 +Ib,20",
	})
}

func TestALongChainOfInsertsRuns(t *testing.T) {
	const length = 300
	var script strings.Builder
	for i := range length + 1 {
		fmt.Fprintf(&script, "CREATE TABLE t%d (n INT) WITH ('connector' = 'filesystem', 'path' = '/data/%[1]d', 'format' = 'csv');\n", i)
	}
	script.WriteString("INSERT INTO t0 VALUES (0);\n")
	for i := range length {
		fmt.Fprintf(&script, "INSERT INTO t%d SELECT n + 1 FROM t%d;\n", i+1, i)
	}
	if got := brief(Run(api.Request{Program: script.String(), SkipFixes: true})); got != "t300: +I300" {
		t.Error(got)
	}
}

func TestAProgramIsAsGoodAsItsWorstStatement(t *testing.T) {
	const failing = fileTable + "INSERT INTO file SELECT k, CAST(k AS INT) FROM (VALUES ('1'), ('x')) AS v(k);\n"
	checkScripts(t, api.Request{Table: "query 1"}, map[string]string{
		"SELECT 1;\n" + failing:                                   "rejected [cast-failed]",
		"SELECT 1;\n" + fileTable + "INSERT INTO file VALUES (1)": "rejected [sql-sink-mismatch]",
	})
	checkScripts(t, api.Request{}, map[string]string{
		// What is unsupported blocks what depends on it, and nothing else.
		lackedCall + fileTable + "INSERT INTO file VALUES (shout('a'), 1);\nSELECT 1":                                 "query 1: +I1 [user-function]",
		lackedCall + fileTable + "INSERT INTO file VALUES (shout('a'), 1);\nSELECT * FROM file":                       "unsupported [user-function]",
		lackedCall + "CREATE VIEW v AS SELECT shout('a') AS s;\nSELECT s FROM v":                                      "unsupported [user-function]",
		lackedCall + "CREATE VIEW v AS SELECT shout('a');\nDROP VIEW v;\nCREATE VIEW v AS SELECT 1;\nSELECT * FROM v": "query 1: +I1 [user-function]",
		lackedCall + fileTable + jdbcTable + "BEGIN STATEMENT SET;\nINSERT INTO file VALUES (shout('a'), 1);\nINSERT INTO db VALUES ('a', 1);\nEND;\n" +
			"SELECT * FROM db": "query 1: +Ia,1 [user-function]",
		// Made-up rows are no grounds for a verdict, here or downstream.
		topicTable + fileTable + "INSERT INTO file SELECT k, CAST(UPPER(k) || 'x' AS INT) FROM topic;\nSELECT * FROM file": "unsupported [sample-for-undeclared]",
		// One mistake gives one error.
		"CREATE TABLE t (n INTEGR) WITH ('connector' = 'datagen');\nCREATE VIEW v AS SELECT n FROM t;\nSELECT * FROM v":          "rejected [sql-unknown-type]",
		"CREATE TABLE t (n INT,) WITH ('connector' = 'print');\nCREATE TABLE u LIKE t;\nINSERT INTO t VALUES (1);\nDROP TABLE t": "rejected [sql-syntax]",
		strings.TrimSuffix(fileTable, ";\n") + "\n" + jdbcTable + "SELECT * FROM db":                                             "rejected [sql-client]",
		"SELECT a;\nSELECT b": "rejected [sql-unknown-column] [sql-unknown-column]",
		// A function that cannot be run hides no other mistake, and invents none.
		lackedCall + fileTable + "SELECT shout(k), m FROM file":                                "rejected [sql-unknown-column] [user-function]",
		lackedCall + fileTable + "SELECT n FROM file WHERE shout(k) AND shout(m)":              "rejected [sql-unknown-column]",
		lackedCall + fileTable + "INSERT INTO file SELECT shout(k) FROM file":                  "rejected [sql-sink-mismatch] [user-function]",
		lackedCall + fileTable + "SELECT r.part FROM (SELECT shout(k) AS r FROM file)":         "unsupported [user-function]",
		lackedCall + fileTable + "SELECT k, shout(n) FROM file GROUP BY k HAVING shout(n) > 1": "unsupported [user-function]",
	})
}

func TestAnInsertPastTheLimitLeavesOtherTablesTheirWork(t *testing.T) {
	const numbers = "CREATE TABLE t (n INT) WITH ('connector' = 'datagen', 'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '300');\n"
	const endless = numbers + fileTable + "INSERT INTO file SELECT 'x', a.n FROM t a, t b, t c;\n"
	checkScripts(t, api.Request{Work: 200_000}, map[string]string{
		endless + "SELECT 1":           "query 1: +I1 [statement-not-run]",
		endless + "SELECT * FROM file": "limit [limit]",
	})
}

func TestJavaIsAsGoodAsItsWorstStatement(t *testing.T) {
	ddl := func(statement string) string {
		return fmt.Sprintf("tEnv.executeSql(%q);\n", strings.TrimSuffix(statement, ";\n"))
	}
	checkScripts(t, api.Request{}, map[string]string{
		ddl("CREATE TABLE t (n INTEGR) WITH ('connector' = 'datagen')") + ddl("SELECT n FROM t") + `Table result = tEnv.from("t");`: "rejected [sql-unknown-type]",
		ddl(fileTable) + `tEnv.fromValues(row("a", 1)).executeInsert("file").await(); Table result = tEnv.from("file");`:            "result: +Ia,1",
	})
	checkScripts(t, api.Request{Table: "first"}, map[string]string{
		"Table first = tEnv.fromValues(1);\n" + ddl(fileTable) + `first.executeInsert("file").await();`: "rejected [sql-sink-mismatch]",
	})
}

func TestWhatIsPastedIsRecognised(t *testing.T) {
	const session = "Flink SQL> CREATE VIEW v AS\n> SELECT 1 AS n;\n[INFO] Execute statement succeeded.\n\nFlink SQL> SELECT n FROM v;\n" +
		"+----+---+\n| op | n |\n+----+---+\nReceived a total of 1 row\n\nFlink SQL> "
	checkScripts(t, api.Request{}, map[string]string{
		session:                                       "query 1: +I1",
		"\ufeff-- note\r\nselect 1;\r\n":              "query 1: +I1",
		"/* note */ (SELECT 1)":                       "query 1: +I1",
		"SET state.dir=hdfs:///x;\nVALUES (1)":        "query 1: +I1",
		"Step 1: a table\nCREATE VIEW v AS SELECT 1;": "rejected [sql-syntax]",
		"SELCT 1":                     "rejected [sql-syntax]",
		"CRATE TABLE t (n INT)":       "rejected [sql-syntax]",
		"SELECT 1 WHERE 2 > ${least}": "unsupported [placeholder]",
		strings.Replace(jdbcTable, "jdbc:mysql://localhost/shop", "${url}", 1) + "INSERT INTO db VALUES ('a', 1)": "db: +Ia,1",
		"SELECT '${day}'":                   "query 1: +I${day} [placeholder]",
		"SELECT * FROM {{ ref('orders') }}": "unsupported [placeholder]",
		"from pyflink.table import *\nt_env.execute_sql(\"SELECT 1\")": "unsupported [foreign-language]",
		"t_env.execute_sql(\"\"\"\n  SELECT 1\n\"\"\").print()":        "unsupported [foreign-language]",
		"CREATE STREAM s (n INT) WITH (KAFKA_TOPIC = 's');":            "unsupported [foreign-language]",
		"CREATE TABLE t (id INT AUTO_INCREMENT) ENGINE=InnoDB;":        "unsupported [foreign-language]",
		"CREATE TABLE t (id INT) USING parquet;":                       "unsupported [foreign-language]",
		"CREATE TABLE t (id SERIAL PRIMARY KEY, name TEXT);":           "unsupported [foreign-language]",
		"SELECT w FROM t LATERAL VIEW explode(words) x AS w":           "unsupported [foreign-language]",
		// One slip in a script for Flink is Flink's to refuse.
		"CREATE TABLE t (id INT AUTO_INCREMENT) WITH ('connector' = 'datagen');": "rejected [sql-syntax]",
		"SELECT '1'::INT": "rejected [sql-syntax]",
	})
	for _, code := range []string{"Set<String> names = null;", "Set names = null;", `select($("a"))`, "values.add(1);", "Source source = null;", "// SELECT 1\nint a;"} {
		if answer := Run(api.Request{Program: code, SkipFixes: true}); answer.Language == api.SQL {
			t.Errorf("%s is taken for SQL", code)
		}
	}
}

func TestAScriptsTablesHaveNames(t *testing.T) {
	answer := Run(api.Request{Program: topicTable + fileTable + "CREATE VIEW `result` AS SELECT * FROM topic;\nINSERT INTO file SELECT * FROM `result`;\n" +
		"SELECT * FROM `result`;\nINSERT INTO file " + threeRows + "SELECT * FROM file;\nSHOW TABLES;\nINSERT INTO file " + threeRows})
	var ids []string
	for _, table := range answer.Tables {
		ids = append(ids, table.ID)
	}
	if want := []string{"file", "query 1", "file (2)", "query 2", "SHOW TABLES", "file (3)", "topic", "result"}; !slices.Equal(ids, want) || answer.Table != "query 2" {
		t.Errorf("the answer is about %s of %q", answer.Table, ids)
	}
}

func TestAScriptsFixesRun(t *testing.T) {
	const sink = "CREATE TABLE p (n INT) WITH ('connector' = 'print');\n"
	for script, want := range map[string]string{
		sink + "INSERT INTO p VALUES (1)\nINSERT INTO p VALUES (2)":                                                     "VALUES (1);\n",
		sink + "BEGIN STATEMENT SET;\nINSERT INTO p VALUES (1);":                                                        "(1);\nEND;",
		"SET execution.checkpointing.interval = 10 s;\nSELECT 1":                                                        "SET 'execution.checkpointing.interval' = '10 s';",
		"SET \"table.local-time-zone\" = \"Asia/Tokyo\";\nSELECT 1":                                                     "SET 'table.local-time-zone' = 'Asia/Tokyo';",
		"SELECT 1 AS a\nSELECT 2 AS b\nSELECT 3":                                                                        "a;\nSELECT 2 AS b;\n",
		"CREATE TABLE t (a bigint(20), b int unsigned, c datetime(3), d text) WITH ('connector' = 'datagen');\nTABLE t": "(a BIGINT, b BIGINT, c TIMESTAMP(3), d STRING)",
		"CREATE TABLE t (a INT) WITH ('connector' = datagen, 'number-of-rows' = 5);\nSELECT * FROM t":                   "'datagen', 'number-of-rows' = '5')",
		"SELECT 1;\n# two\nSELECT 2":                                                                                    "-- two",
		"SELECT 1; -- one\nSELECT 2":                                                                                    "1;\n-- one",
		strings.TrimSuffix(fileTable, ";\n"):                                                                            "'json');\nSELECT * FROM file;",
		"Flink SQL> CREATE VIEW v AS\n> SELECT 1 AS amount;\nFlink SQL> SELECT amont FROM v;":                           "SQL> SELECT amount FROM",
	} {
		request := api.Request{Program: script}
		answer := Run(request)
		if len(answer.Diagnostics) == 0 || len(answer.Diagnostics[0].Fixes) == 0 {
			t.Errorf("%s has no fix: %s", script, summary(answer))
			continue
		}
		fix := answer.Diagnostics[0].Fixes[0]
		if fixed, _ := Apply(request, fix); !fix.Runs || !strings.Contains(fixed.Program, want) {
			t.Errorf("%s is mended to %s", script, fixed.Program)
		}
	}
}

func TestTheOtherCallsTakeAScript(t *testing.T) {
	request := api.Request{Program: "SET parallelism.default=4;\n" + topicTable + "SELECT k FROM topic"}
	if _, err := Convert(api.ConvertRequest{Request: request, Syntax: "java"}); err == nil || !strings.Contains(err.Error(), "only one syntax") {
		t.Errorf("converting gives %v", err)
	}
	if result := Migrate(request, migrate.Options{}); result.Text != request.Program || len(result.Remarks) != 1 {
		t.Errorf("migrating gives %+v", result)
	}
	if comparison := Compare(request); !comparison.Same {
		t.Errorf("the releases differ: %s", summary(comparison.Answers[0]))
	}
	project, err := Export(request)
	files := map[string]string{}
	for _, file := range project.Files {
		files[file.Name] = file.Text
	}
	script := files["src/main/resources/job.sql"]
	if err != nil || !strings.HasPrefix(script, "/* SET") || !strings.Contains(script, "'stand-in'") || files["src/main/resources/data/topic.jsonl"] == "" {
		t.Errorf("exporting gives %v and %s", err, script)
	}
}
