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

func TestMigrateGivesNoFalseAllClear(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"pom.xml": `<project><properties>
<!-- <flink.version>1.9.0</flink.version> -->
<flink.version>1.13.0</flink.version>
</properties><dependencies><dependency><groupId>org.apache.flink</groupId>
<artifactId>flink-streaming-java_2.12</artifactId><version>${flink.version}</version></dependency></dependencies></project>`,
		"A.java": "import org.apache.flink.api.java.DataSet;\nimport org.apache.flink.streaming.connectors.redis.RedisSink;\nclass A {}",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	_, remarks := runMigrate(t, folder)
	for _, want := range []string{
		"A.java:1:1: not converted: Flink 2.2 has no `org.apache.flink.api.java.DataSet`", "A.java:2:1: to check:",
		"pom.xml:3: not converted: This names Flink 1.13.0", "pom.xml:5: not converted: Flink 2.2 has no artifact flink-streaming-java_2.12.",
		"1 in the code, 2 in build files", "Places to check: 1.",
	} {
		if !strings.Contains(remarks, want) {
			t.Errorf("%q is missing from:\n%s", want, remarks)
		}
	}
	if _, remarks := runMigrate(t, "--flink", "1.20", folder); !strings.Contains(remarks, "0 in the code, 2 in build files") {
		t.Errorf("for 1.20:\n%s", remarks)
	}
}
