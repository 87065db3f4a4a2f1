package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"tableplay/core/api"
)

type invocation struct {
	stdout, stderr string
	status         int
}

func invoke(t *testing.T, stdin string, args ...string) invocation {
	t.Helper()
	t.Setenv("LC_ALL", "C")
	var stdout, stderr strings.Builder
	root := newRootCommand()
	root.SetIn(strings.NewReader(stdin))
	root.SetOut(&stdout)
	root.SetErr(&stderr)
	root.SetArgs(args)
	err := root.Execute()
	status, isStatus := errors.AsType[exitStatus](err)
	if err != nil && !isStatus {
		status = exitBadInput
		stderr.WriteString(err.Error())
	}
	return invocation{stdout.String(), stderr.String(), int(status)}
}

func saved(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

const (
	wordStream = `DataStream<Tuple2<String, Long>> words = env.fromElements(Tuple2.of("hello", 1L));` + "\n"
	aliasError = wordStream + `Table result = tEnv.fromDataStream(words, row("f0").as("word"));` + "\n"
	wordTable  = wordStream + `Table result = tEnv.fromDataStream(words, $("f0").as("word"));` + "\n"
)

func TestRunOutcomes(t *testing.T) {
	for _, c := range []struct {
		name, program  string
		args           []string
		status         int
		stdout, stderr string
	}{
		{"rows", wordTable, nil, 0, "| +I |                          hello |", ""},
		{"csv", wordTable, []string{"--format", "csv"}, 0, "+I,hello", ""},
		{"mapping", wordTable, []string{"--mapping"}, 0, "", "f0: String -> word: STRING  (renamed)"},
		{"rejected", aliasError, nil, 1, "", "\n     |" + strings.Repeat(" ", 43) + "^^^^^^^^^\n"},
		{"in Chinese", aliasError, []string{"--lang", "zh"}, 1, "", "并不是字段引用"},
		{"unsupported", wordTable + `result = result.select(call(new Shout(), $("word")));`, nil, 3, "", "unsupported["},
		{"unknown release", wordTable, []string{"--flink", "1.5"}, 2, "", "the releases are 1.11, 1.20, 2.2 and 2.3"},
		{"unknown stream", wordTable, []string{"--stream", "word=" + saved(t, "w.csv", "a,1\n")}, 2, "", "Its streams: `words`"},
		{"missing data", wordTable, []string{"--stream", "words=nowhere.csv"}, 2, "", "cannot read nowhere.csv"},
		{"terminal commands", strings.Replace(wordTable, "hello", `\u001b[2J`, 1), nil, 0, `\x1b[2J`, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := invoke(t, c.program, append([]string{"run", "-"}, c.args...)...)
			if got.status != c.status || !strings.Contains(got.stdout, c.stdout) || !strings.Contains(got.stderr, c.stderr) {
				t.Errorf("status %d\n%s\n%s", got.status, got.stdout, got.stderr)
			}
		})
	}
}

func TestJSONIsOneObjectWhateverHappens(t *testing.T) {
	var long strings.Builder
	for i := range heldRows + 5 {
		fmt.Fprintf(&long, "w%d,%d\n", i, i)
	}
	for _, c := range []struct {
		args    []string
		outcome api.Outcome
		rows    int
	}{
		{[]string{saved(t, "Job.java", wordTable)}, api.Ran, 1},
		{[]string{saved(t, "Job.java", wordTable), "--stream", "words=" + saved(t, "long.csv", long.String())}, api.Ran, heldRows + 5},
		{[]string{saved(t, "Job.java", aliasError)}, api.Rejected, 0},
		{[]string{"Nowhere.java"}, api.BadInput, 0},
	} {
		var answer api.Answer
		got := invoke(t, "", append([]string{"run", "--json"}, c.args...)...)
		if err := json.Unmarshal([]byte(got.stdout), &answer); err != nil || answer.Outcome != c.outcome || len(answer.Rows) != c.rows {
			t.Errorf("%v: %v, %s with %d rows", c.args, err, answer.Outcome, len(answer.Rows))
		}
	}
}

func TestSourceFilesAsEditorsSaveThem(t *testing.T) {
	program := strings.Replace(wordTable, "hello", "你好", 1)
	gbk, _ := simplifiedchinese.GBK.NewEncoder().String(program)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(program)
	for name, content := range map[string]string{"GBK": gbk, "UTF-16": wide, "BOM and CRLF": "\ufeff" + strings.ReplaceAll(program, "\n", "\r\n")} {
		if got := invoke(t, "", "run", "--encoding", "GB2312", saved(t, "Job.java", content)); !strings.Contains(got.stdout, "你好") {
			t.Errorf("%s: %s%s", name, got.stdout, got.stderr)
		}
	}
	for cause, args := range map[string][]string{
		"Job.java:1: this line is not UTF-8; name the file's encoding with --encoding": {saved(t, "Job.java", gbk)},
		"--encoding utf-16le":        {saved(t, "Job.java", wide[2:])},
		"--encoding klingon: give a": {saved(t, "Job.java", program), "--encoding", "klingon"},
	} {
		if got := invoke(t, "", append([]string{"run"}, args...)...); got.status != 2 || !strings.Contains(got.stderr, cause) {
			t.Errorf("%s: status %d, %s", cause, got.status, got.stderr)
		}
	}
}

func TestFixPrintsTheMendedProgram(t *testing.T) {
	for _, program := range []string{aliasError, wordTable} {
		if got := invoke(t, program, "fix", "-"); got.status != 0 || got.stdout != wordTable {
			t.Errorf("status %d\n%s\n%s", got.status, got.stdout, got.stderr)
		}
	}
	unfixable := wordStream + `Table result = tEnv.fromDataStream(words, $("a"), $("b"), $("c"));`
	if got := invoke(t, unfixable, "fix", "-"); got.status != 1 || got.stdout != "" || !strings.Contains(got.stderr, "too-many-fields") {
		t.Errorf("status %d\n%s\n%s", got.status, got.stdout, got.stderr)
	}
}

func TestExplainFindsAStackTrace(t *testing.T) {
	trace := "Exception in thread \"main\" org.apache.flink.table.api.ValidationException: " +
		"Alias 'word' is not allowed if other fields are referenced by position.\n\tat Job.main(Job.java:21)"
	if got := invoke(t, trace, "explain", "-"); !strings.HasPrefix(got.stdout, "alias-by-position: ") {
		t.Errorf("got %s%s", got.stdout, got.stderr)
	}
}

func TestFixIsSuggestedOnlyWhereItHasAnEditToMake(t *testing.T) {
	for program, want := range map[string]bool{aliasError: true, wordTable + `tEnv.connect(new Kafka());`: false} {
		got := invoke(t, "", "run", "--flink", "2.2", saved(t, "Job.java", program))
		if !strings.Contains(got.stderr, "= help: ") || strings.Contains(got.stderr, "`tableplay fix ") != want {
			t.Errorf("got %s", got.stderr)
		}
	}
}
