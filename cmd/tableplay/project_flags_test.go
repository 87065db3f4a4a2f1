package main

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// inFolder unpacks an archive into a new working folder.
func inFolder(t *testing.T, archive string) {
	t.Helper()
	t.Chdir(t.TempDir())
	files, err := txtar.FS(txtar.Parse([]byte(archive + "-- .git/HEAD --\n")))
	if err == nil {
		err = os.CopyFS(".", files)
	}
	if err != nil {
		t.Fatal(err)
	}
}

const shop = `
-- pom.xml --
<project><properties><flink.version>1.20.1</flink.version></properties></project>
-- src/shop/Job.java --
package shop;
import org.apache.flink.table.api.*;
public class Job {
  public static void main(String[] args) {
    TableEnvironment.create(EnvironmentSettings.inStreamingMode()).executeSql(Queries.ANSWER).print();
  }
}
-- src/shop/Queries.java --
package shop;
class Queries { static final String ANSWER = "SELECT 6 * 7 AS answer"; }
-- sql/init.sql --
CREATE VIEW numbers AS SELECT * FROM (VALUES (1), (${top})) AS t(n)
-- sql/big.sql --
SELECT n FROM numbers WHERE n > ${least};
-- prod.properties --
top = 777
least = 1000
`

func TestRunInAProject(t *testing.T) {
	inFolder(t, shop)
	for command, want := range map[string]string{
		"run src":                          "42",
		"run . --job Job --json":           `"release":"1.20"`,
		"run src/shop/Job.java --with src": "42",
		"run .":                            "has 3 jobs; pick one with --job",
		"run . --job Jab":                  "no job named Jab",
		"run sql/big.sql --var least":      "NAME=VALUE",
		"run sql --init sql/init.sql --with prod.properties --var least=1": "777",
		"run sql --init sql/init.sql --var least=1 --var top=x":            "sql/init.sql:1:52",
	} {
		got := invoke(t, "", strings.Fields(command)...)
		if !strings.Contains(got.stdout+got.stderr, want) {
			t.Errorf("%s: no %q in %+v", command, want, got)
		}
	}
	link := invoke(t, "", "link", "sql", "--init", "sql/init.sql", "--var", "least=1", "--var", "top=555")
	if got := invoke(t, "", "run", strings.TrimSpace(link.stdout)); !strings.Contains(got.stdout, "555") {
		t.Errorf("the link gives %+v", got)
	}
}

func TestALinkBlanksAValueThatStandsForAPassword(t *testing.T) {
	script := saved(t, "job.sql", "CREATE TABLE t (n INT) WITH ('connector' = 'jdbc', 'password' = '${x}', 'table-name' = '${y}');")
	link := invoke(t, "", "link", script, "--var", "x=open sesame", "--var", "y=orders")
	request, err := openLink(strings.TrimSpace(link.stdout))
	if err != nil || request.Files[0].Text != "x=***\ny=orders\n" {
		t.Errorf("%v, %+v", err, request.Files)
	}
}
