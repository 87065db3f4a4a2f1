package shrink

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func output(t *testing.T, environment []string, name string, arguments ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), name, arguments...)
	var complaints bytes.Buffer
	command.Env, command.Stderr = environment, &complaints
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%.2000s", command, err, &complaints)
	}
	return string(out)
}

// The engine itself is compared with its native build in package conformance.
func TestTheRuntimeSurvives(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil || testing.Short() {
		t.Skip("needs Node, and some time")
	}
	module := filepath.Join(t.TempDir(), "trial.wasm")
	output(t, nil, "go", "run", "tableplay/wasm/build", "-o", module, "./testdata/trial")
	runner := filepath.Join(strings.TrimSpace(output(t, nil, "go", "env", "GOROOT")), "lib/wasm/wasm_exec_node.js")
	want := output(t, nil, "go", "run", "./testdata/trial")

	// The collector runs often, checks its own marking, and spoils what it frees.
	strict := []string{"GOGC=5", "GODEBUG=gccheckmark=1,clobberfree=1"}
	for _, environment := range [][]string{{}, strict} {
		if got := output(t, environment, "node", runner, module); got != want {
			t.Errorf("with %v:\n%s\nnatively:\n%s", environment, got, want)
		}
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	source, err := os.ReadFile("program.go")
	if err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{
		string(source):         "not a WebAssembly module",
		magic:                  "not built by " + GoRelease,
		magic + "\x0a\x7f\x01": "not as Go's linker writes it",
	} {
		if _, err := Rewrite([]byte(file), false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: %v, want %q", file, err, want)
		}
	}
}

func TestValuesByPCSurviveTheirEncoding(t *testing.T) {
	values := pcValues{-1, -1, 0, 300, 300, 2}
	decoded := decodePCValues(values.encode())
	if !slices.Equal(decoded[:len(values)], values) || decoded.at(60_000) != 2 {
		t.Errorf("got %v", decoded[:len(values)+1])
	}
}
