package main

import (
	"encoding/json"
	"strings"
	"testing"
)

const checked = `
-- tables.sql --
CREATE TABLE orders (id INT, shop INT) WITH ('connector' = 'datagen');
CREATE TABLE totals (shop INT, n BIGINT, PRIMARY KEY (shop) NOT ENFORCED)
  WITH ('connector' = 'jdbc', 'url' = 'jdbc:mysql://localhost/d', 'table-name' = 't');
-- good/totals.sql --
INSERT INTO totals
SELECT shop, COUNT(*) FROM orders GROUP BY shop;
-- bad/a, 100%.sql --
SELECT '中' AS x, shopp FROM orders;
-- keys/other.sql --
-- tableplay: ignore unbounded-state
INSERT INTO totals
SELECT id, COUNT(*) FROM orders GROUP BY id, shop;

SELECT DISTINCT id FROM orders; -- tableplay: ignore upsert-order
-- gap/day.sql --
SELECT * FROM orders WHERE id > ${least};
-- db/schema.sql --
CREATE TABLE people (id INT PRIMARY KEY, count BIGINT);
-- old/pom.xml --
<project><properties><flink.version>1.20.1</flink.version></properties></project>
-- old/src/main/java/Job.java --
import org.apache.flink.streaming.api.windowing.time.Time;
public class Job {
  public static void main(String[] args) throws Exception {
    TableEnvironment tables = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
    for (String statement : new String(Job.class.getResourceAsStream("/job.sql").readAllBytes()).split(";")) {
      if (!statement.trim().isEmpty()) { tables.executeSql(statement); }
    }
  }
}
-- old/src/main/resources/job.sql --
CREATE TABLE screen (n INT) WITH ('connector' = 'print');
INSERT INTO screen VALUES (1);
-- between/pom.xml --
<project><properties><flink.version>1.13.6</flink.version></properties></project>
-- between/src/Job.java --
public class Job {
  public static void main(String[] args) {
    TableEnvironment tables = TableEnvironment.create(EnvironmentSettings.newInstance().useBlinkPlanner().build());
    tables.fromValues(1).select("f0 + 1").execute().print();
  }
}
-- gbk/job.sql --
SELECT '` + "\xd6\xd0" + `';
`

func TestCheck(t *testing.T) {
	inFolder(t, checked)
	for _, c := range []struct {
		command string
		status  int
		want    []string
	}{
		{"--init tables.sql good", 0, []string{
			"good/totals.sql:2:35: note[unbounded-state]", "INSERT INTO totals: upsert (+I, +U), upsert key (shop)",
			"state: GroupAggregate by (shop), never cleared", "1 accepted, 0 refused, 0 not fully checked",
		}},
		{"--init tables.sql good bad", 1, []string{"bad/a, 100%.sql:1:18: error[sql-unknown-column]", "\n     |                   ^^^^^\n", "help: "}},
		{"--init tables.sql bad --lang zh", 1, []string{"1 个被拒绝", "建议："}},
		{"--init tables.sql bad --format github", 1, []string{"::error file=bad/a%2C 100%25.sql,line=1,endLine=1,col=18,endColumn=23,title=", "%0AFlink 2.2: "}},
		{"--init tables.sql keys", 0, []string{"warning[upsert-order]", "other.sql:5:1: note[unbounded-state]", "Warnings: 1. Notes: 1. Silenced: 1."}},
		{"--init tables.sql keys --fail-on warning", 1, nil},
		{"--init tables.sql gap", 3, []string{"unchecked[placeholder]", "not fully checked: gap/day.sql"}},
		{"--init tables.sql gap --fail-on error", 0, []string{"not fully checked: gap/day.sql"}},
		{"--init tables.sql gap --var least=3", 0, nil},
		{"tables.sql good", 3, []string{"tables.sql declares this name"}},
		{"good", 3, []string{"may count on a catalog"}},
		{"db", 3, []string{"Errors: 0. Unchecked: 1."}},
		{"gbk", 3, []string{"--encoding"}},
		{"old", 0, []string{"resources/job.sql:2:", "1 accepted, 0 refused, 0 not fully checked, as Flink 1.20"}},
		{"old --flink 2.2", 1, []string{"Job.java:1:", "Flink 1.20 accepts this"}},
		{"between", 0, []string{"Warnings: 0."}},
		{"between --flink 2.2", 1, nil},
		{".git", 2, []string{"there is no job"}},
		{"good --format xml", 2, []string{"the forms are"}},
		{"nowhere", 2, []string{"cannot read nowhere"}},
	} {
		got := invoke(t, "", strings.Fields("check "+c.command)...)
		if got.status != c.status {
			t.Errorf("%s: want status %d: %+v", c.command, c.status, got)
		}
		for _, want := range c.want {
			if !strings.Contains(got.stdout+got.stderr, want) {
				t.Errorf("%s: no %q in %+v", c.command, want, got)
			}
		}
	}
}

func TestCheckAsJSONAndSARIF(t *testing.T) {
	inFolder(t, checked)
	decode := func(format string, into any) {
		if err := json.Unmarshal([]byte(invoke(t, "", "check", "--init", "tables.sql", "--format", format, "bad", "keys").stdout), into); err != nil {
			t.Fatal(err)
		}
	}
	var result checkResult
	decode("json", &result)
	if insert := result.Jobs[1].Inserts[0]; result.Jobs[0].Outcome != "rejected" || insert.UpsertKey != nil || insert.State[1].Operator != "UpsertMaterialize" {
		t.Errorf("%+v", result)
	}
	var log struct {
		Runs []struct {
			Tool struct {
				Driver struct{ Rules []struct{ ID string } }
			}
			Results []struct {
				RuleID       string
				RuleIndex    int
				Suppressions []any
				Locations    []struct {
					PhysicalLocation struct{ ArtifactLocation struct{ URI string } }
				}
			}
		}
	}
	decode("sarif", &log)
	run, suppressed := log.Runs[0], 0
	for _, result := range run.Results {
		suppressed += len(result.Suppressions)
		if run.Tool.Driver.Rules[result.RuleIndex].ID != result.RuleID {
			t.Errorf("%s has the index of another rule", result.RuleID)
		}
	}
	if uri := run.Results[0].Locations[0].PhysicalLocation.ArtifactLocation.URI; uri != "bad/a,%20100%25.sql" || suppressed != 1 {
		t.Errorf("%s, and %d suppressed", uri, suppressed)
	}
}
