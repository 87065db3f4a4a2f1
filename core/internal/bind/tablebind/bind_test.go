package tablebind

import (
	"testing"

	"tableplay/core/api"
	"tableplay/core/internal/bind"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// These tests bind trees to a bare table, with no program, planner or runtime.

var orders = &logical.Project{Base: logical.Base{Columns: []types.Field{
	{Name: "user", Type: types.String()}, {Name: "amount", Type: types.Of(types.Integer)},
}}}

// bindSelect binds a select whose fields are given as string expressions.
func bindSelect(t *testing.T, fields source.Mapped) (*bind.Context, logical.Node, *diag.Failure) {
	t.Helper()
	nodes, err := exprtext.ParseString(fields)
	if err != nil {
		t.Fatal(err)
	}
	op := Op{Context: job.New(&api.Request{Release: "2.2"}).Context(), Method: "select", Range: fields.Origin()}
	node, err := op.Select(orders, nodes)
	return op.Context, node, diag.AsFailure(err)
}

func TestSelectNamesAndTypesItsColumns(t *testing.T) {
	for fields, want := range map[string]string{
		"*":                         "ROW<`user` STRING, `amount` INT>",
		"amount + 1, user as who":   "ROW<`_c0` INT, `who` STRING>",
		"amount.cast(DOUBLE) as d":  "ROW<`d` DOUBLE>",
		"amount.sum as total":       "ROW<`total` INT>",
		"withoutColumns(user)":      "ROW<`amount` INT>",
		"user.isNull as is_unknown": "ROW<`is_unknown` BOOLEAN NOT NULL>",
	} {
		_, node, failure := bindSelect(t, source.Unmapped(fields))
		if failure != nil {
			t.Errorf("%s: %v", fields, failure)
		} else if got := types.RowOf(columnsOf(node)...).WithNotNull(false).String(); got != want {
			t.Errorf("%s: got %s, want %s", fields, got, want)
		}
	}
}

func TestSelectStatesItsFixes(t *testing.T) {
	for _, test := range []struct{ fields, code, fixed string }{
		{"amont", "unknown-field", "amount"},
		{"user, amount.sum", "not-grouped", `groupBy("user").`},
		{"user, user", "duplicate-column", " as user2"},
		{"amount / 2", "integer-division", ".cast(DOUBLE)"},
		{"amount > 1 || amount < 0 && user.isNull", "mixed-and-or", "("},
	} {
		text := " " + test.fields
		fields := source.Written(test.fields, source.Range{Start: 1, End: len(text)})
		ctx, _, failure := bindSelect(t, fields)
		notes := ctx.Notes
		if failure != nil {
			notes = []*diag.Note{&failure.Note}
		}
		if len(notes) != 1 || notes[0].Text.Code() != test.code || len(notes[0].Fixes) == 0 {
			t.Errorf("%s: got %v, want %s with a fix", test.fields, notes, test.code)
			continue
		}
		program := &diag.Program{Files: source.NewFiles([]string{""}, []string{text}), Expressions: []source.Mapped{fields}}
		if edits := notes[0].Fixes[0].Render(program); len(edits) == 0 || edits[0].Text != test.fixed {
			t.Errorf("%s: got %v, want %s", test.fields, edits, test.fixed)
		}
	}
}
