package testcase

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/tools/txtar"

	"tableplay/core/api"
	"tableplay/internal/charset"
	"tableplay/internal/project"
)

// unpack makes the suites of testdata the working folder.
func unpack(t *testing.T) {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/suites.txtar")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	files, err := txtar.FS(archive)
	if err == nil {
		err = os.CopyFS(".", files)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func requestOf(t *testing.T, program string) api.Request {
	t.Helper()
	text, err := os.ReadFile(program)
	if err != nil {
		t.Fatal(err)
	}
	return api.Request{Program: string(text), Language: project.LanguageOf(program)}
}

// problemsOf runs a case, and returns what is said of it.
func problemsOf(t *testing.T, suite Suite, folder string) (said string) {
	t.Helper()
	c, problem := Load(suite, folder, requestOf(t, suite.Program))
	if problem != nil {
		return problem.Error()
	}
	for _, problem := range c.Run(false).Problems {
		said += problem.File + ": " + problem.Text.Error() + "\n" + problem.Rows(api.English)
		if problem.Answer != nil && problem.Answer.Outcome != api.Ran {
			said += problem.Answer.Diagnostics[0].Message
		}
	}
	return said
}

func TestVerdicts(t *testing.T) {
	unpack(t)
	suites, err := Find([]string{"."})
	if err != nil || len(suites) != 5 {
		t.Fatalf("found %v: %v", suites, err)
	}
	for _, suite := range suites {
		for _, folder := range suite.Cases {
			note, _ := os.ReadFile(filepath.Join(folder, "README"))
			want, got := strings.TrimSpace(string(note)), problemsOf(t, suite, folder)
			if !strings.Contains(got, want) || want == "" && got != "" {
				t.Errorf("%s: want %q, got\n%s", folder, want, got)
			}
		}
	}
}

func TestExpectedFilesAsPeopleSaveThem(t *testing.T) {
	unpack(t)
	suite, folder := Suite{Program: "Words.java", Folder: "Words.tests"}, "Words.tests/repeats"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("word\tc\r\nb\t1\r\na\t2\r\n")
	for text, want := range map[string]string{
		charset.Mark + "word,c\r\nb,1\r\na,2":    "",
		"word,c\rb,1\ra,2\r":                     "",
		wide:                                     "",
		"\n word , c\n\n b , 1 \n  \n \"a\",2\n": "",
		"\"word\";\"c\"\n\"b\";\"1\"\na;2\n":     "",
		"word,c\n\xe9,1\n":                       "Line 2 is not UTF-8",
		"word,c\n\"b,1\n":                        "Line 2 has a stray or unclosed quote",
		"word,c\nb,1,2\n":                        "Line 2 has 3 values",
		"op,word,c\nI,b,1\n":                     "not one of +I",
		"word\nb\na\n":                           "the table's columns are `word,c`",
	} {
		if err := os.WriteFile(folder+"/result.expected.csv", []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		if got := problemsOf(t, suite, folder); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q: want %q, got\n%s", text, want, got)
		}
	}
}
