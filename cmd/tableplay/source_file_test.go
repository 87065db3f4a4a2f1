package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tableplay/internal/charset"
)

func filterOn(city string) string {
	return "import org.apache.flink.table.api.Table;\nclass J {\n  Table f(Table t) { return t.filter(\"city === '" + city + "'\"); }\n}\n"
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestMigrateKeepsEveryOtherByte(t *testing.T) {
	migrated := invoke(t, filterOn("CITY"), "migrate", "-").stdout
	if !strings.Contains(migrated, `$("city").isEqual("CITY")`) {
		t.Fatalf("got %s", migrated)
	}
	asItIs := func(text string) string { return text }
	for name, c := range map[string]struct {
		city, label string
		save        func(string) string
	}{
		"Western":           {"Bogot\xe1", "latin1", asItIs},
		"Big5":              {"\xa5\x78\xa5\x5f\xb3\x5c", "big5", asItIs},
		"escapes":           {`Z\u00FCrich \ud83d\ude00`, "", func(text string) string { return text + "// Müller\n" }},
		"escapes, legacy":   {`\u5317 ` + "\xe1", "latin1", asItIs},
		"a no-break space":  {"a\u00a0b", "", asItIs},
		"a mark, with CRLF": {"北京", "gbk", func(text string) string { return charset.Mark + strings.ReplaceAll(text, "\n", "\r\n") }},
		"UTF-16": {"北京", "", func(text string) string {
			wide, _ := charset.Of(nil, "utf-16be")
			data, _ := wide.Encode(charset.Mark + text)
			return data
		}},
	} {
		path, want := saved(t, "J.java", c.save(filterOn(c.city))), c.save(strings.Replace(migrated, "CITY", c.city, 1))
		if got := invoke(t, "", "migrate", "--encoding", c.label, path); got.stdout != want {
			t.Errorf("%s: printed %q%s", name, got.stdout, got.stderr)
		}
		if got := invoke(t, "", "migrate", "--write", "--encoding", c.label, path); contentOf(t, path) != want {
			t.Errorf("%s: saved %q%s", name, contentOf(t, path), got.stderr)
		}
	}
	patch := invoke(t, "", "migrate", "--diff", "--encoding", "latin1", saved(t, "J.java", filterOn("Bogot\xe1"))).stdout
	if strings.Count(patch, "Bogot\xe1") != 2 {
		t.Errorf("the patch does not fit the file's bytes: %q", patch)
	}
}

func TestMigrateLeavesAloneWhatItCannotKeep(t *testing.T) {
	for cause, c := range map[string]struct {
		city, label string
		mode        os.FileMode
	}{
		"J.java:3: this line is not UTF-8": {"Bogot\xe1", "", 0o600},
		"bytes that no edit touches":       {"\x87\x90", "shift_jis", 0o600}, // the second code of ≒
		"it is read-only":                  {"Lima", "", 0o444},
	} {
		path := saved(t, "J.java", filterOn(c.city))
		if err := os.Chmod(path, c.mode); err != nil {
			t.Fatal(err)
		}
		got := invoke(t, "", "migrate", "--write", "--encoding", c.label, path)
		if got.status != 2 || !strings.Contains(got.stderr, cause) || !strings.Contains(got.stderr, "Changed 0 of 1") ||
			contentOf(t, path) != filterOn(c.city) {
			t.Errorf("%s: status %d, %s", cause, got.status, got.stderr)
		}
	}
}

// A file that stays the same one keeps its owner, its mode and its other names.
func TestMigrateWritesIntoTheSameFile(t *testing.T) {
	path := saved(t, "J.java", filterOn("Lima"))
	link := filepath.Join(t.TempDir(), "Link.java")
	if err := os.Symlink(path, link); err != nil {
		t.Skip(err)
	}
	before, _ := os.Stat(path)
	got := invoke(t, "", "migrate", "--write", link)
	after, _ := os.Stat(link)
	if !os.SameFile(before, after) || before.Mode() != after.Mode() || !strings.Contains(contentOf(t, path), "isEqual") {
		t.Errorf("the file was replaced, or not changed: %s", got.stderr)
	}
}

func TestFixKeepsEveryOtherByte(t *testing.T) {
	for label, save := range map[string]func(string) string{
		"latin1": strings.NewReplacer("hello", "Caf\xe9", "\n", "\r\n").Replace,
		"":       func(text string) string { return charset.Mark + strings.Replace(text, `"word"`, `"w\u00f6rd"`, 1) },
	} {
		if got := invoke(t, save(aliasError), "fix", "--encoding", label, "-"); got.stdout != save(wordTable) {
			t.Errorf("got %q%s", got.stdout, got.stderr)
		}
	}
}
