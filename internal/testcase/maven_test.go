package testcase

import (
	"encoding/json"
	"strings"
	"testing"
)

// make prove runs these projects on Flink.
func TestMavenProjectHoldsEachCaseOrSaysWhyNot(t *testing.T) {
	unpack(t)
	for program, want := range map[string]map[string]string{
		"shop.sql": {
			"pom.xml":                    "<artifactId>junit-jupiter</artifactId>",
			"src/main/resources/job.sql": "WITH ('connector' = 'stand-in');",
			"src/test/resources/cases/3-changelogs/orders.jsonl": `"amount": "2.00"`,
			"by-type":       `"sink":"default_catalog.default_database.totals","header":["total","who"],"rows":[["8","zoe"],["2.0",""]`,
			"watermark":     `"skipped":"It steers time`,
			"made-up":       `"broken":"The case rests on made-up data`,
			"misspelt-data": `"broken":"`,
		},
		"Words.java": {
			"src/main/java/Words.java": `Results.keep("result", result);`,
			"miscounted":               `"rows":[["a","2"]]`,
		},
		"gap.sql": {"one-insert-unknown": `"rows":[["1"]]`},
	} {
		suites, err := Find([]string{program})
		if err != nil {
			t.Fatal(err)
		}
		project, _, err := MavenProject(suites[0], requestOf(t, program), "")
		if err != nil {
			t.Fatal(err)
		}
		texts := map[string]string{}
		for _, file := range project.Files {
			texts[file.Name] = file.Text
		}
		var entries []exportedCase
		if err := json.Unmarshal([]byte(texts["src/test/resources/cases.json"]), &entries); err != nil || len(entries) != len(suites[0].Cases) {
			t.Fatalf("%s has %d cases: %v", program, len(entries), err)
		}
		for _, entry := range entries {
			text, _ := json.Marshal(entry)
			texts[entry.Name] = string(text)
		}
		for name, part := range want {
			if !strings.Contains(texts[name], part) {
				t.Errorf("%s: %s lacks %s:\n%s", program, name, part, texts[name])
			}
		}
	}
}
