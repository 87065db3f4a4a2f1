package conformance_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"tableplay/conformance"
	"tableplay/core"
)

// replay is a recorded case, with the native engine's answer.
type replay struct {
	conformance.Case
	request, answer []byte
}

var replayAll = sync.OnceValues(func() ([]replay, error) {
	cases, err := conformance.LoadAll("cases")
	replays := make([]replay, len(cases))
	for i, c := range cases {
		request, err := json.Marshal(c.Request)
		if err != nil {
			return nil, err
		}
		replays[i] = replay{c, request, core.Call("run", request)}
	}
	return replays, err
})

func replays(t *testing.T) []replay {
	t.Helper()
	all, err := replayAll()
	if err != nil || len(all) == 0 {
		t.Fatalf("%d cases: %v", len(all), err)
	}
	return all
}

func TestRecordedCases(t *testing.T) {
	known := conformance.KnownDifferences()
	for _, r := range replays(t) {
		switch difference := r.CompareJSON(r.answer); {
		case difference != nil && known[r.ID()] == "":
			t.Errorf("%s: %.900s", r.ID(), difference)
		case difference == nil && known[r.ID()] != "":
			t.Errorf("%s agrees with Flink: take it out of known-differences.txt", r.ID())
		}
		delete(known, r.ID())
	}
	for id := range known {
		t.Errorf("known-differences.txt lists %s, which is not a recorded case", id)
	}
}

// TestWebAssemblyAgrees runs every case on the engine that the page loads, under Node.
func TestWebAssemblyAgrees(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil || testing.Short() {
		t.Skip("needs Node, and some time")
	}
	engine := filepath.Join(t.TempDir(), "engine.wasm")
	output(t, exec.CommandContext(t.Context(), "go", "run", "tableplay/wasm/build", "-packs", "-o", engine, "tableplay/wasm/browser"))
	goRoot := strings.TrimSpace(string(output(t, exec.CommandContext(t.Context(), "go", "env", "GOROOT"))))

	runner := []string{"testdata/run-engine.mjs", filepath.Join(goRoot, "lib/wasm/wasm_exec.js"), engine}
	all := replays(t)
	t.Run("every case", func(t *testing.T) { replayUnderNode(t, all, runner) })

	// The rewritten module must keep what the collector needs. Here it runs often, checks its own marking, and spoils what it frees.
	const oneIn = 16
	var share []replay
	for i := 0; i < len(all); i += oneIn {
		share = append(share, all[i])
	}
	t.Run("under a strict collector", func(t *testing.T) {
		replayUnderNode(t, share, append(runner, "GOGC=10", "GODEBUG=gccheckmark=1,clobberfree=1"))
	})
}

func replayUnderNode(t *testing.T, all []replay, arguments []string) {
	t.Helper()
	var requests bytes.Buffer
	for _, r := range all {
		requests.Write(r.request)
		requests.WriteByte('\n')
	}
	node := exec.CommandContext(t.Context(), "node", arguments...)
	node.Stdin = &requests
	answers := bufio.NewReader(bytes.NewReader(output(t, node)))
	for _, r := range all {
		answer, err := answers.ReadBytes('\n')
		if err != nil {
			t.Fatalf("%s: no answer: %v", r.ID(), err)
		}
		if !bytes.Equal(bytes.TrimSpace(answer), r.answer) {
			t.Errorf("%s:\nnative: %.600s\nWASM:   %.600s", r.ID(), r.answer, answer)
		}
	}
}

func output(t *testing.T, command *exec.Cmd) []byte {
	t.Helper()
	var complaints bytes.Buffer
	command.Stderr = &complaints
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%.2000s", command, err, &complaints)
	}
	return out
}
