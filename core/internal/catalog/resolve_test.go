package catalog

import (
	"errors"
	"slices"
	"testing"

	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// reading returns an expression that reads a column.
func reading(name string) *Expression {
	return &Expression{Node: expr.NewRef(name, source.Range{}), Bind: func(columns []types.Field) (*typed.Expr, error) {
		if i := types.IndexOf(columns, name); i >= 0 {
			return typed.NewColumn(columns, i, source.Range{}), nil
		}
		return nil, errors.New("no such column")
	}}
}

var (
	id       = Column{Name: "id", Type: types.Of(types.Integer).WithNotNull(true)}
	stamp    = Column{Name: "stamp", Type: types.Sized(types.Timestamp, 3), Metadata: true}
	computed = Column{Name: "time", Expr: reading("stamp")}
)

func TestATableGetsItsTypesKeyAndRowtime(t *testing.T) {
	d := &Definition{}
	d.Schema = Schema{[]Column{id, computed, stamp}, []Watermark{{Column: "time", Expr: reading("time")}}, &PrimaryKey{Columns: []string{"id"}}}
	if fault := d.Resolve(release.Default, nil); fault != nil {
		t.Fatal(fault.Failure)
	}
	got := types.Names(d.Stored)
	for _, field := range d.WithRowtime() {
		got = append(got, field.Type.String())
	}
	if want := []string{"id", "stamp", "INT NOT NULL", "TIMESTAMP(3) *ROWTIME*", "TIMESTAMP(3)"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEachBrokenRuleHasItsKind(t *testing.T) {
	plain := []Column{id, stamp}
	for want, schema := range map[FaultKind]Schema{
		RepeatedName:       {Columns: []Column{id, id}},
		RepeatedMetadata:   {Columns: []Column{stamp, {Name: "again", Type: stamp.Type, Metadata: true, MetadataKey: "stamp"}}},
		InvalidComputation: {Columns: []Column{stamp, computed, {Name: "later", Expr: reading("time")}}},
		UnknownTimeColumn:  {Columns: plain, Watermarks: []Watermark{{Column: "time", Expr: reading("stamp")}}},
		TimeColumnType:     {Columns: plain, Watermarks: []Watermark{{Column: "id", Expr: reading("stamp")}}},
		WatermarkType:      {Columns: plain, Watermarks: []Watermark{{Column: "stamp", Expr: reading("id")}}},
		UnknownKeyColumn:   {Columns: plain, PrimaryKey: &PrimaryKey{Columns: []string{"key"}}},
		NullableKeyColumn:  {Columns: []Column{{Name: "id", Type: stamp.Type}}, PrimaryKey: &PrimaryKey{Columns: []string{"id"}}},
	} {
		if fault := (&ResolvedSchema{Schema: schema}).Resolve(release.Default, nil); fault == nil || fault.Kind != want {
			t.Errorf("got %+v, want kind %d", fault, want)
		}
	}
}
