package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"
)

func runMigrate(t *testing.T, args ...string) (out, remarks string) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	root := newRootCommand()
	root.SetArgs(append([]string{"migrate", "--lang", "en", "--encoding", "gbk"}, args...))
	root.SetOut(&stdout)
	root.SetErr(&stderr)
	if err := root.Execute(); err != nil {
		t.Fatal(err)
	}
	return stdout.String(), stderr.String()
}

func TestMigrateATree(t *testing.T) {
	gbk := func(text string) string {
		encoded, _ := simplifiedchinese.GBK.NewEncoder().String(text)
		return encoded
	}
	const before = "class A { // 订单\r\n  Table f(Table t, String s) {\r\n    return t.where(\"城市 = '北京'\").select(s);\r\n  }\r\n}\r\n"
	after := strings.Replace(before, `"城市 = '北京'"`, `$("城市").isEqual("北京")`, 1)
	folder := t.TempDir()
	path := filepath.Join(folder, "A.java")
	if err := os.WriteFile(path, []byte(gbk(before)), 0o600); err != nil {
		t.Fatal(err)
	}
	if out, _ := runMigrate(t, path); out != gbk(after) {
		t.Errorf("one file printed:\n%s", out)
	}
	if out, _ := runMigrate(t, folder); !strings.Contains(out, "@@ -1,5 +1,5 @@\n class A") || !strings.Contains(out, "\n+    return") {
		t.Errorf("a folder printed:\n%s", out)
	}
	for _, summary := range []string{"Changed 1 of 1", "Changed 0 of 1"} {
		_, remarks := runMigrate(t, "--write", folder)
		if !strings.Contains(remarks, "A.java:3:") || !strings.Contains(remarks, summary) {
			t.Errorf("remarks:\n%s", remarks)
		}
		if data, _ := os.ReadFile(path); string(data) != gbk(after) {
			t.Errorf("saved:\n%s", data)
		}
	}
	if entries, _ := os.ReadDir(folder); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}
