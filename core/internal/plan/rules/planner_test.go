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
	pipeline, err := Plan(session.New(&api.Request{Release: release}), &diag.Log{}, &sink)
	if err != nil {
		return "", err
	}
	return explain.Plan(pipeline), nil
}

func TestTheSinkDecidesTheChangelog(t *testing.T) {
	const grouping = "GroupAggregate(groupBy=[name], select=[name, COUNT(*) AS c])  emits "
	for _, c := range []struct {
		name, release string
		input         logical.Node
		accepts       logical.ChangelogMode
		key           []int
		root          string
	}{
		{"a retracting sink gets -U", "2.2", countByName(), logical.AllChanges, nil, grouping + "+I -U +U"},
		{"upserts by the query's key need none", "2.2", countByName(), logical.Upsert, []int{0}, grouping + "+I +U"},
		{"upserts by another key are mended", "2.2", countByName(), logical.Upsert, []int{1},
			"UpsertMaterialize(partitionBy=[c], select=[name, c])  emits +I +U -D"},
		{"but not in 1.11", "1.11", countByName(), logical.Upsert, []int{1}, grouping + "+I -U +U"},
		{"a source's -U is dropped", "2.2", scan(logical.AllChanges, 0), logical.Upsert, []int{0}, "DropUpdateBefore(select=[name, n])  emits +I +U -D"},
	} {
		text, err := plan(c.release, logical.Sink{Kind: logical.Insert, Input: c.input, Accepts: c.accepts, PrimaryKey: c.key})
		if root, _, _ := strings.Cut(text, "\n"); root != c.root || err != nil {
			t.Errorf("%s: got %q, %v; want %q", c.name, root, err, c.root)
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
