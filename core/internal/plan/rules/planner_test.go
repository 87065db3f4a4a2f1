package rules

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/explain"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

func scan(mode logical.ChangelogMode, key ...int) *logical.Scan {
	columns := []types.Field{{Name: "name", Type: types.String()}, {Name: "n", Type: types.Of(types.Integer)}}
	return &logical.Scan{Base: logical.Base{Columns: columns}, Stream: &logical.Stream{Name: "plays"}, Mode: mode, PrimaryKey: key}
}

// countByName is SELECT name, COUNT(*) AS c.
func countByName() *logical.Aggregate {
	input, count := scan(logical.InsertOnly), types.Of(types.BigInt).WithNotNull(true)
	return &logical.Aggregate{
		Base:  logical.Base{Columns: []types.Field{input.Columns[0], {Name: "c", Type: count}}, Inputs: []logical.Node{input}, Clause: true},
		Keys:  []*typed.Expr{typed.NewColumn(input.Columns, 0, source.Range{})},
		Calls: []logical.AggregateCall{{Name: "COUNT", Dialect: typed.SQL, Type: count}},
	}
}

func plan(release string, sink logical.Sink) (string, error) {
	s := session.New(&api.Request{Release: release})
	pipeline, err := Plan(s, &diag.Log{}, &sink)
	if err != nil {
		return "", err
	}
	return explain.Plan(s, pipeline, true), nil
}

func TestTheSinkDecidesTheChangelog(t *testing.T) {
	const grouping = "GroupAggregate(groupBy=[name], select=[name, COUNT(*) AS c], changelogMode="
	for _, c := range []struct {
		name, release string
		input         logical.Node
		accepts       logical.ChangelogMode
		key           []int
		root          string
	}{
		{"a retracting sink gets -U", "2.2", countByName(), logical.AllChanges, nil, grouping + "[I,UB,UA])"},
		{"upserts by the query's key need none", "2.2", countByName(), logical.Upsert, []int{0}, grouping + "[I,UA])"},
		{"upserts by another key are mended", "2.2", countByName(), logical.Upsert, []int{1},
			"upsertMaterialize=[true], changelogMode=[NONE])\n+- " + grouping + "[I,UB,UA])"},
		{"but not in 1.11", "1.11", countByName(), logical.Upsert, []int{1}, grouping + "[I,UB,UA])"},
		{"a source's -U is dropped", "2.2", scan(logical.AllChanges, 0), logical.Upsert, []int{0}, "DropUpdateBefore(changelogMode=[I,UA,D])"},
	} {
		text, err := plan(c.release, logical.Sink{Kind: logical.Insert, Input: c.input, Accepts: c.accepts, PrimaryKey: c.key})
		mended := strings.Contains(text, "upsertMaterialize") == strings.Contains(c.root, "upsertMaterialize")
		if !strings.Contains(text, c.root) || !mended || err != nil {
			t.Errorf("%s: got %q, %v; want %q", c.name, text, err, c.root)
		}
	}
}

func TestRefusalsHaveTheStagePlan(t *testing.T) {
	flawed, untranslatable := countByName(), countByName()
	flawed.Flaw = &logical.Flaw{Kind: logical.SecondGroupWindow}
	untranslatable.Inputs[0].Info().Untranslatable = diag.Table("no").Explain("lost-group-key")
	for key, input := range map[string]logical.Node{
		"updating-table.insert": countByName(), "upsert-without-key": scan(logical.Upsert),
		"sql-window.several": flawed, "lost-group-key": untranslatable,
	} {
		_, err := plan("2.2", logical.Sink{Kind: logical.Insert, Input: input, Accepts: logical.InsertOnly})
		failure, ok := errors.AsType[*diag.Failure](err)
		if !ok || failure.Text.Key != key || failure.Stage != diag.Plan || failure.Verdict != diag.Rejected {
			t.Errorf("%s: got %#v", key, err)
		}
	}
}

func TestAnUnknownOperationIsNotFlinksVerdict(t *testing.T) {
	_, err := plan("2.2", logical.Sink{Input: &logical.Base{Label: "PIVOT"}})
	if err == nil || diag.AsFailure(err).Verdict != diag.NotSupported {
		t.Errorf("got %v", err)
	}
}

func TestPlanningLeavesTheLogicalPlanAsItIs(t *testing.T) {
	grouping := countByName()
	key, columns := grouping.Keys[0], slices.Clone(grouping.Columns)
	if _, err := plan("2.2", logical.Sink{Input: grouping}); err != nil {
		t.Fatal(err)
	}
	if grouping.Keys[0] != key || !slices.Equal(grouping.Columns, columns) {
		t.Error("the logical plan changed")
	}
}

func TestRulesHaveNamesOfTheirOwn(t *testing.T) {
	all, seen := slices.Clone(logicalChecks), map[string]bool{"": true}
	for _, phase := range phases {
		all = slices.Concat(all, phase.down, phase.up, phase.root)
	}
	for _, rule := range all {
		if seen[rule.name] {
			t.Errorf("the name %q is taken", rule.name)
		}
		seen[rule.name] = true
	}
}
