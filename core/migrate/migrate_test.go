package migrate_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/migrate"
	"tableplay/core/release"
	"tableplay/grammar/source"
)

var update = flag.Bool("update", false, "rewrite the expected results in testdata")

// rewrite does what a section's name asks for: migrated, audited, strings, java or scala.
func rewrite(program migrate.Program, section string) migrate.Result {
	switch section {
	case "migrated":
		return migrate.Migrate(program, migrate.Options{Target: release.Default})
	case "audited":
		return migrate.NewAuditor(release.Default).Audit(program, rewrite(program, "migrated"))
	case "strings":
		return migrate.ToStrings(program)
	}
	return migrate.ToDSL(program, api.Language(section), release.V1_20)
}

func programIn(file txtar.File) migrate.Program {
	return migrate.Program{Text: string(file.Data), Language: api.Language(strings.TrimPrefix(filepath.Ext(file.Name), "."))}
}

func archives(tb testing.TB) map[string]*txtar.Archive {
	tb.Helper()
	paths, _ := filepath.Glob("testdata/*.txtar")
	all := map[string]*txtar.Archive{}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		all[path] = archive
	}
	return all
}

// Each archive holds a program, and then what rewritings make of it, with their remarks.
func TestRewritings(t *testing.T) {
	for path, archive := range archives(t) {
		program := programIn(archive.Files[0])
		for i, want := range archive.Files[1:] {
			result := rewrite(program, want.Name)
			if again := rewrite(migrate.Program{Text: result.Text, Language: program.Language}, want.Name); (want.Name == "migrated" || want.Name == "audited") && again.Text != result.Text {
				t.Errorf("%s: a second migration gives\n%s", path, again.Text)
			}
			got := result.Text
			for _, remark := range result.Remarks {
				line, _ := source.Position(program.Text, remark.Range.Start)
				got += fmt.Sprintf("line %d: %s\n", line, remark.Text.In(api.English))
			}
			if archive.Files[1+i].Data = []byte(got); got != string(want.Data) && !*update {
				t.Errorf("%s, %s: got\n%s", path, want.Name, got)
			}
		}
		if *update {
			if err := os.WriteFile(path, txtar.Format(archive), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestOnlyConversionsTakeTheirClassAsATypeArgument(t *testing.T) {
	program := migrate.Program{Text: "tEnv.toRetractStream(t, Row.class);\nfiles.openInputStream(t, Row.class);", Language: api.Java}
	const want = "tEnv.toRetractStream[Row](t)\nfiles.openInputStream(t, classOf[Row])\n"
	if got := rewrite(program, "scala").Text; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzRewrite(f *testing.F) {
	for _, archive := range archives(f) {
		f.Add(string(archive.Files[0].Data), programIn(archive.Files[0]).Language == api.Scala)
	}
	f.Add("var x;", false)
	f.Fuzz(func(t *testing.T, text string, isScala bool) {
		program := migrate.Program{Text: text, Language: map[bool]api.Language{false: api.Java, true: api.Scala}[isScala]}
		for _, section := range []string{"migrated", "strings", "java", "scala"} {
			result := rewrite(program, section)
			if edited, ok := source.Apply(text, result.Edits); !ok || edited != result.Text {
				t.Errorf("%s: the edits do not give the result", section)
			}
			source.Diff("file", text, result.Edits)
		}
	})
}

func TestAResultThatDoesNotRunIsLeftToDo(t *testing.T) {
	program := migrate.Program{Text: "int n = 1;", Language: api.Java}
	noted := migrate.Result{Remarks: []migrate.Remark{{Text: diag.Say("migrate.fails")}, {Text: diag.Say("migrate.other-rows")}}}
	got := migrate.NewAuditor(release.Default).Audit(program, noted).Remarks
	if len(got) != 2 || !got[0].Left || !got[1].Doubtful {
		t.Errorf("got %+v", got)
	}
}
