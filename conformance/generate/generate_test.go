package generate_test

import (
	"reflect"
	"slices"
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

func TestScriptsAreRepeatableAndShrinkAndManyRun(t *testing.T) {
	const count = 200
	families, outcomes := map[string]bool{}, map[api.Outcome]int{}
	for seed := range uint64(count) {
		script := generate.NewScript(seed)
		families[script.Family] = true
		if !reflect.DeepEqual(generate.NewScript(seed), script) {
			t.Fatalf("seed %d gives two scripts", seed)
		}
		pruned := generate.NewScript(seed, script.Parts...)
		if pruned.Family != script.Family || len(pruned.Parts) >= len(script.Parts) && len(script.Parts) > 0 {
			t.Errorf("seed %d, pruned:\n%s", seed, pruned.Text)
		}
		if strings.Contains(script.Text, "localhost") && !strings.HasPrefix(script.Text, "-- compare: plan\n") {
			t.Errorf("seed %d would open a connection:\n%s", seed, script.Text)
		}
		outcomes[core.Run(requestOf(script)).Outcome]++
	}
	if len(families) != 8 || outcomes[api.Ran] < count/3 || outcomes[api.Rejected] < count/10 || outcomes[api.Ran]+outcomes[api.Rejected] < count*9/10 {
		t.Errorf("the families are %v, and the outcomes %v", families, outcomes)
	}
}

func TestBatchScriptsAreRepeatableAndShrinkAndGiveOnlyInserts(t *testing.T) {
	const count = 100
	ran := 0
	for seed := range uint64(count) {
		script := generate.NewBatch(seed)
		if !reflect.DeepEqual(generate.NewBatch(seed), script) || len(generate.NewBatch(seed, script.Parts...).Parts) > 0 {
			t.Fatalf("seed %d gives two scripts, or does not shrink", seed)
		}
		answer := core.Run(requestOf(script))
		if answer.Outcome == api.Ran {
			ran++
		}
		if slices.ContainsFunc(answer.Rows, func(row api.Change) bool { return row.Kind != "+I" }) {
			t.Errorf("seed %d updates a row:\n%s", seed, script.Text)
		}
	}
	if ran < count*9/10 {
		t.Errorf("only %d scripts run", ran)
	}
}

func requestOf(script generate.Program) api.Request {
	request := api.Request{Program: script.Text, Release: "2.2", SkipFixes: true}
	for _, file := range script.Files {
		table, format, _ := strings.Cut(file.Name, ".")
		request.Streams = append(request.Streams, api.StreamInput{Name: table, Text: file.Text, Read: api.ReadOptions{Format: format}})
	}
	return request
}
