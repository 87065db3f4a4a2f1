package generate_test

import (
	"strings"
	"testing"

	"tableplay/conformance/generate"
	"tableplay/core"
	"tableplay/core/api"
)

func TestProgramsAreRepeatableAndShrink(t *testing.T) {
	families := map[string]bool{}
	for seed := range uint64(300) {
		program := generate.New(seed)
		families[program.Family] = true
		if generate.New(seed).Text != program.Text {
			t.Fatalf("seed %d gives two programs", seed)
		}
		smallest := generate.New(seed, program.Parts...)
		if smallest.Family != program.Family || len(smallest.Parts) > 0 || !strings.Contains(smallest.Text, "Table result = ") {
			t.Errorf("seed %d, pruned:\n%s", seed, smallest.Text)
		}
	}
	if len(families) != 14 {
		t.Errorf("only these families occur: %v", families)
	}
}

func TestMostProgramsRunAndSomeAreRejected(t *testing.T) {
	const count = 200
	outcomes := map[api.Outcome]int{}
	for seed := range uint64(count) {
		outcomes[core.Run(api.Request{Program: generate.New(seed).Text, Release: "2.2", SkipFixes: true}).Outcome]++
	}
	if outcomes[api.Ran] < count*2/3 || outcomes[api.Rejected] < count/20 {
		t.Errorf("the outcomes are %v", outcomes)
	}
}
