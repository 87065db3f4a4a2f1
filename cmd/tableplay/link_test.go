package main

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestLinkRunsAsItsFileDoes(t *testing.T) {
	args := []string{"--flink", "1.20", "--read", "words.encoding=gbk", "--stream", "words=" + saved(t, "words.csv", "\xba\xbc\xd6\xdd;1\n"), saved(t, "Job.java", wordTable)}
	made := invoke(t, "", append([]string{"link", "--base", "https://example.org/play/#old"}, args...)...)
	if made.status != 0 || !strings.HasPrefix(made.stdout, "https://example.org/play/#v1.") || made.stderr != "" {
		t.Fatalf("got %+v", made)
	}
	address := strings.TrimSpace(made.stdout)
	want := invoke(t, "", append([]string{"run"}, args...)...)
	if got := invoke(t, "", "run", address); got.stdout != want.stdout || !strings.Contains(got.stdout, "杭州") {
		t.Errorf("the link gives %+v\nthe file gives %+v", got, want)
	}
	if got := invoke(t, "", "run", address[:len(address)-12]); got.status != int(exitBadInput) || !strings.Contains(got.stderr, "end is missing") {
		t.Errorf("a cut-off link gives %+v", got)
	}
}

func TestLinkBlanksSecretsUnlessToldNotTo(t *testing.T) {
	program := saved(t, "Job.java", `String password = "hunter2";
		tEnv.executeSql("CREATE TABLE users (name STRING, pwd STRING) WITH ('connector' = 'filesystem', 'path' = 'x', 'format' = 'csv')");
		Table result = tEnv.sqlQuery("SELECT name, pwd, '" + password.length() + "' FROM users");`)
	args := []string{"link", "--stream", "users=" + saved(t, "users.csv", "ann,staple\n"), program}
	blanked := invoke(t, "", args...)
	if !strings.Contains(blanked.stderr, "--blank-secrets=false") || strings.Contains(blanked.stderr, "hunter") {
		t.Errorf("got %+v", blanked)
	}
	if got := invoke(t, "", "run", "--json", strings.TrimSpace(blanked.stdout)); !strings.Contains(strings.Join(strings.Fields(got.stdout), ""), `["ann","***","3"]`) {
		t.Errorf("the blanked link gives %+v", got)
	}
	kept := invoke(t, "", append(args, "--blank-secrets=false")...)
	if got := invoke(t, "", "run", strings.TrimSpace(kept.stdout)); !strings.Contains(got.stdout, "staple") || !strings.Contains(kept.stderr, "warning") {
		t.Errorf("%+v gives %+v", kept, got)
	}
}

// startServer runs `tableplay serve` until the test ends, and returns its address.
func startServer(t *testing.T, args ...string) string {
	t.Helper()
	out, in := io.Pipe()
	root := newRootCommand()
	root.SetOut(in)
	root.SetErr(io.Discard)
	root.SetArgs(append([]string{"serve", "--addr", "127.0.0.1:0", "--links", t.TempDir()}, args...))
	running, stop := context.WithCancel(t.Context())
	ended := make(chan error, 1)
	go func() {
		err := root.ExecuteContext(running)
		_ = in.CloseWithError(err)
		ended <- err
	}()
	t.Cleanup(func() {
		stop()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(line[strings.Index(line, "http://"):])
}

func TestServeTidiesUpAndWaitsForNobodyForEver(t *testing.T) {
	left := saved(t, ".saving-123", "{")
	startServer(t, "--links", filepath.Dir(left))
	if _, err := os.Stat(left); err == nil {
		t.Error("the unfinished file is still there")
	}
	if service := newService(nil); service.ReadTimeout == 0 || service.WriteTimeout == 0 {
		t.Error("a client can hold a connection for ever")
	}
}

func TestServeKeepsShortLinksThatRunOpens(t *testing.T) {
	address := startServer(t, "--site", filepath.Dir(saved(t, "index.html", "<title>play</title>")))
	_, fragment, _ := strings.Cut(strings.TrimSpace(invoke(t, wordTable, "link", "-").stdout), "#")
	response, err := http.Post(address+"api/links", "application/json", strings.NewReader(`{"fragment": "`+fragment+`"}`))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	var short struct{ URL string }
	if err := json.NewDecoder(response.Body).Decode(&short); err != nil {
		t.Fatal(err)
	}
	if got := invoke(t, "", "run", short.URL+"?utm_source=x"); got.status != 0 || !strings.Contains(got.stdout, "hello") {
		t.Errorf("%s gives %+v", short.URL, got)
	}
	if got := invoke(t, "", "run", address+"s/aaaaaaaaaaaaaaaa"); got.status != int(exitBadInput) || !strings.Contains(got.stderr, "404") {
		t.Errorf("a missing link gives %+v", got)
	}
	busy := strings.Trim(strings.TrimPrefix(address, "http://"), "/")
	if got := invoke(t, "", "serve", "--addr", busy, "--links", t.TempDir()); got.status == 0 || !strings.Contains(got.stderr, "--addr") {
		t.Errorf("a busy port gives %+v", got)
	}
}
