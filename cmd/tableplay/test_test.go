package main

import (
	"context"
	"encoding/xml"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// TestManualLeadsToAPassingStep does what docs/testing.md says, block by block.
func TestManualLeadsToAPassingStep(t *testing.T) {
	tutorial, _, _ := strings.Cut(readFile(t, "../../docs/testing.md"), "## The files of a case")
	inFolder(t, "")
	var step []string
	var statuses, failures []int
	for _, block := range regexp.MustCompile("(?s)(?:`([^`\n]+)`:)?\n\n```(\\w+)\n(.*?)```").FindAllStringSubmatch(tutorial, -1) {
		switch path, kind, text := block[1], block[2], block[3]; kind {
		case "sh":
			step = strings.Fields(text)[1:]
		case "diff":
			before, after, _ := strings.Cut(text[1:], "\n+")
			writeFile(t, "jobs/totals.sql", strings.Replace(readFile(t, "jobs/totals.sql"), before, after, 1))
		case "text":
			got := invoke(t, "", step...)
			if !regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(text), "…", ".*")).MatchString(got.stdout) {
				t.Errorf("the manual shows\n%s\nand the step prints\n%s%s", text, got.stdout, got.stderr)
			}
			var report junitCounts
			if err := xml.Unmarshal([]byte(readFile(t, "report.xml")), &report); err != nil || report.Tests != 1 {
				t.Errorf("the report has %+v: %v", report, err)
			}
			statuses, failures = append(statuses, got.status), append(failures, report.Failures)
		default:
			writeFile(t, path, text)
		}
	}
	if len(statuses) != 2 || statuses[0] != 1 || statuses[1] != 0 || failures[0] != 1 || failures[1] != 0 {
		t.Errorf("the steps end with %v, and report %v failures", statuses, failures)
	}
}

const copyJob = `
-- copy.sql --
CREATE TABLE source (n INT, s STRING) WITH ('connector' = 'filesystem', 'path' = '/in', 'format' = 'csv');
CREATE TABLE sink (n INT, s STRING) WITH ('connector' = 'jdbc', 'url' = 'jdbc:postgresql://db/a', 'table-name' = 't', 'username' = 'u', 'password' = 'hunter2');
INSERT INTO sink SELECT 12 / n, s FROM source;
`

func TestUpdateWritesOnlyFromARunThatWorked(t *testing.T) {
	inFolder(t, copyJob+`
-- copy.tests/new/source.csv --
n,s
1,""
2,NULL
3,=1+1
-- copy.tests/new/case.json --
{"read": {"source": {"as": "values"}}}
-- copy.tests/changelog/source.csv --
4,a
-- copy.tests/changelog/sink.expected.csv --
op,s,n
-- copy.tests/same/source.csv --
4,a
-- copy.tests/same/sink.expected.csv --
n, s
3.0, a
-- copy.tests/throws/source.csv --
0,a
-- copy.tests/throws/source.expected.csv --
kept
-- copy.tests/throws/sink.expected.csv --
kept
-- copy.tests/made-up/sink.expected.csv --
kept
`)
	if got := invoke(t, "", "test", "--update"); got.status != 1 || !strings.Contains(got.stdout, "1 passed, 2 failed, 2 updated") {
		t.Errorf("got %+v", got)
	}
	for file, want := range map[string]string{
		"new/sink": "n,s\n12,\"\"\n6,\n4,'=1+1\n", "changelog/sink": "op,s,n\n+I,a,3\n", "same/sink": "n, s\n3.0, a\n",
		"throws/sink": "kept\n", "throws/source": "kept\n", "made-up/sink": "kept\n",
	} {
		if got := readFile(t, "copy.tests/"+file+".expected.csv"); got != want {
			t.Errorf("%s holds %q", file, got)
		}
	}
	if got := invoke(t, "", "test", "copy.tests/new", "copy.tests/changelog/", "./copy.tests/new"); got.status != 0 || !strings.Contains(got.stdout, "2 passed") {
		t.Errorf("after the update: %+v", got)
	}
}

func TestLinkOpensTheCaseWithoutSecrets(t *testing.T) {
	inFolder(t, copyJob+"-- copy.tests/a/source.csv --\n4,needle\n-- copy.tests/a/sink.expected.csv --\nn,s\n")
	failed := invoke(t, "", "test", "copy.sql", "--lang", "zh")
	address := regexp.MustCompile(`http://\S+`).FindString(failed.stdout)
	request, err := openLink(address)
	if err != nil || strings.Contains(request.Program, "hunter2") || !strings.Contains(failed.stdout, "多出 1 行") {
		t.Fatalf("%v, in %+v", err, failed)
	}
	if got := invoke(t, "", "run", address); !strings.Contains(got.stdout, "needle") {
		t.Errorf("the link gives %+v", got)
	}
}

func TestNothingToTestIsNoSuccess(t *testing.T) {
	inFolder(t, copyJob+"-- old/renamed.tests/a/sink.expected.csv --\n-- flat/a.sql --\n-- flat/a.tests/sink.expected.csv --\n-- bare/a.sql --\n")
	for path, want := range map[string]invocation{
		"copy.sql": {stderr: "no folder copy.tests", status: 2},
		"bare":     {stderr: "no test case", status: 2},
		"absent":   {stderr: "cannot read absent", status: 2},
		"old":      {stdout: "No program stands beside", status: 1},
		"flat":     {stdout: "needs a folder of its own", status: 1},
	} {
		if got := invoke(t, "", "test", path); got.status != want.status || !strings.Contains(got.stdout, want.stdout) || !strings.Contains(got.stderr, want.stderr) {
			t.Errorf("%s: %+v", path, got)
		}
	}
}

// eachWrite is a writer that calls back.
type eachWrite func(text string)

func (w eachWrite) Write(text []byte) (int, error) {
	w(string(text))
	return len(text), nil
}

func TestWatchRunsAgainAfterAChange(t *testing.T) {
	inFolder(t, copyJob+"-- copy.tests/a/source.csv --\n4,a\n-- copy.tests/a/sink.expected.csv --\nn,s\n")
	t.Setenv("LC_ALL", "C")
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var totals []string
	root := newRootCommand()
	root.SetArgs([]string{"test", "--watch"})
	root.SetErr(io.Discard)
	root.SetOut(eachWrite(func(text string) {
		if !strings.Contains(text, " passed, ") {
			return
		}
		if totals = append(totals, text[:len("0 passed")]); len(totals) == 1 {
			writeFile(t, "copy.tests/a/sink.expected.csv", "n,s\n3,a\n")
		} else {
			stop()
		}
	}))
	if err := root.ExecuteContext(ctx); err != nil || strings.Join(totals, ", ") != "0 passed, 1 passed" {
		t.Errorf("the runs gave %v: %v", totals, err)
	}
}
