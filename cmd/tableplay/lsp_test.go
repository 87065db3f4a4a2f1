package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestMain lets an editor start the test's own binary as the command.
func TestMain(m *testing.M) {
	if os.Getenv("TABLEPLAY") != "" && len(os.Args) > 1 && os.Args[1] == "lsp" {
		main()
		return
	}
	m.Run()
}

func TestNeovimMendsAScript(t *testing.T) {
	nvim, err := exec.LookPath("nvim")
	if err != nil {
		t.Skip("nvim is not installed")
	}
	const job = "-- 订单\r\nSELECT '😀' AS face, amont FROM orders;\r\n"
	folder := t.TempDir()
	for name, text := range map[string]string{"job.sql": job, "init.sql": "CREATE TABLE orders (amount DOUBLE) WITH ('connector' = 'datagen');"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	self, _ := os.Executable()
	script, _ := filepath.Abs("testdata/neovim.lua")
	editor := exec.CommandContext(t.Context(), nvim, "--headless", "--clean", "-n", "-S", script)
	editor.Dir, editor.Env = folder, append(os.Environ(), "TABLEPLAY="+self, "XDG_STATE_HOME="+folder, "XDG_CACHE_HOME="+folder)
	if output, err := editor.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for name, want := range map[string]string{
		"seen.txt": "sql-unknown-column amont\namount DOUBLE\namount\ninit.sql:21\n",
		"job.sql":  strings.Replace(job, "amont", "amount", 1),
	} {
		if got, _ := os.ReadFile(filepath.Join(folder, name)); string(got) != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}
