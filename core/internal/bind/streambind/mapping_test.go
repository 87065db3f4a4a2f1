package streambind

import (
	"fmt"
	"testing"

	"tableplay/core/api"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/grammar/source"
)

// A field list is mapped over a bare stream, with no program, planner or runtime.
func TestFieldListOverATuple(t *testing.T) {
	stream := &logical.Stream{Type: typeinfo.TupleOf(typeinfo.String, typeinfo.Long)}
	for _, test := range []struct {
		fields string
		mode   api.MappingMode
		// want gives each column with the position of its field, or else the code of the refusal.
		want string
	}{
		{"name, millis", api.ByPosition, "[name:0 millis:1]"},
		{"f1, f0", api.ByName, "[f1:1 f0:0]"},
		{"f1 as millis", api.ByName, "[millis:1]"},
		{"name, ts.rowtime", api.ByPosition, "[name:0 ts:1]"},
		{"name, millis, now.proctime", api.ByPosition, "[name:0 millis:1 now:-1]"},
		{"f0, millis", api.ByName, "unknown-stream-field"},
		{"a, b, c", api.ByPosition, "too-many-fields"},
		{"a, a", api.ByPosition, "duplicate-field"},
		{"now.proctime, millis", api.ByPosition, "proctime-position"},
		{"ts.rowtime, millis", api.ByPosition, "rowtime-field-type"},
	} {
		fields, err := exprtext.ParseString(source.Unmapped(test.fields))
		if err != nil {
			t.Fatal(err)
		}
		ctx := job.New(&api.Request{Release: "1.20"}).Context()
		_, err = FromFields(ctx, stream, fields, Call{})
		var columns []string
		for _, column := range ctx.Mappings[0].Columns {
			columns = append(columns, fmt.Sprint(column.Name, ":", column.Field))
		}
		got := fmt.Sprint(columns)
		if err != nil {
			got = diag.AsFailure(err).Text.Code()
		}
		if mode := ctx.Mappings[0].Mode; mode != test.mode || got != test.want {
			t.Errorf("%s: got %s %s, want %s %s", test.fields, mode, got, test.mode, test.want)
		}
	}
}
