package rules_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"tableplay/core"
	"tableplay/core/api"
	"tableplay/core/release"
)

// Flink's records are in conformance/cases, and this flag writes only to this package's testdata.
var update = flag.Bool("update", false, "rewrite the plans in testdata")

const tables = `CREATE TABLE plays (name STRING, n INT, tags ARRAY<STRING>, ts TIMESTAMP(3), pt AS PROCTIME(), WATERMARK FOR ts AS ts)
  WITH ('connector' = 'kafka', 'topic' = 'plays', 'properties.bootstrap.servers' = 'kafka:9092', 'properties.group.id' = 'g', 'format' = 'json');
CREATE TABLE rates (name STRING, rate INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts, PRIMARY KEY (name) NOT ENFORCED)
  WITH ('connector' = 'upsert-kafka', 'topic' = 'rates', 'properties.bootstrap.servers' = 'kafka:9092', 'key.format' = 'json', 'value.format' = 'json');
CREATE TABLE scores (name STRING, n INT, ts TIMESTAMP(3)) WITH ('connector' = 'filesystem', 'path' = 'scores', 'format' = 'json')`

// planOf returns a query's printed plan, or the first line of its refusal.
func planOf(query string, r release.Release, mode api.Mode) string {
	var program strings.Builder
	for statement := range strings.SplitSeq(tables, ";") {
		if name := strings.Fields(statement)[2]; strings.Contains(query, name) {
			fmt.Fprintf(&program, "tEnv.executeSql(%q);\n", statement)
		}
	}
	// A batch job has no EXPLAIN, so its steps stand for its plan.
	inBatch := mode == "batch"
	if inBatch {
		fmt.Fprintf(&program, "Table result = tEnv.sqlQuery(%q);\n", query)
	} else {
		fmt.Fprintf(&program, "System.out.println(tEnv.sqlQuery(%q).explain(ExplainDetail.CHANGELOG_MODE));\n", query)
	}
	answer := core.Run(api.Request{Program: program.String(), Language: api.Java, Release: r.String(), Detail: true, SkipFixes: true, Options: api.Options{Mode: mode}})
	if answer.Outcome == api.Unsupported {
		return "unsupported: " + answer.Unsupported + "\n"
	}
	if answer.Error != nil {
		message, _, _ := strings.Cut(answer.Error.Message, "\n")
		return "refused: " + strings.TrimSpace(message) + "\n"
	}
	_, plan, _ := strings.Cut(answer.Console, " Plan ==\n")
	plan, _, _ = strings.Cut(plan, "\n==")
	for _, step := range answer.Steps {
		if inBatch && step.Operator != "" {
			plan = step.Operator + "\n" + plan
		}
	}
	plan = strings.ReplaceAll(plan, "default_catalog, default_database, ", "")
	return strings.TrimSpace(plan) + "\n"
}

// TestGoldenPlans holds each NAME.sql to the NAME.plan after it, which lists a release only where the plan changes.
func TestGoldenPlans(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no golden plans")
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		wanted := map[string]string{}
		for _, file := range archive.Files {
			wanted[file.Name] = string(file.Data)
		}
		mode := map[string]api.Mode{"batch.txtar": api.BatchMode}[filepath.Base(path)]
		fresh := &txtar.Archive{Comment: archive.Comment}
		for _, file := range archive.Files {
			name, isQuery := strings.CutSuffix(file.Name, ".sql")
			if !isQuery {
				continue
			}
			got, previous := "", ""
			for _, r := range release.All {
				if plan := planOf(string(file.Data), r, mode); plan != previous {
					got, previous = got+"from "+r.String()+":\n"+plan, plan
				}
			}
			fresh.Files = append(fresh.Files, file, txtar.File{Name: name + ".plan", Data: []byte(got)})
			if want := wanted[name+".plan"]; got != want && !*update {
				t.Errorf("%s: %s: if the change is meant, run with -update\ngot\n%swant\n%s", path, name, got, want)
			}
		}
		if *update {
			if err := os.WriteFile(path, txtar.Format(fresh), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}
