package function_test

import (
	"testing"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// typicalFilter compiles n * 2 + 1 > price AND name <> 'x', and gives a row for which it holds.
func typicalFilter(t testing.TB) (function.Eval, value.Row) {
	t.Helper()
	columns := []types.Field{{Name: "n", Type: types.Of(types.Integer)}, {Name: "price", Type: types.Of(types.Double)},
		{Name: "name", Type: types.String()}}
	column := func(i int) *typed.Expr { return typed.NewColumn(columns, i, source.Range{}) }
	literal := func(v value.Value, like int) *typed.Expr {
		return typed.NewLiteral(v, columns[like].Type, source.Range{})
	}
	call := func(operator string, args ...*typed.Expr) *typed.Expr {
		e, err := function.ResolveSQL(release.Default, operator, source.Range{}, args)
		if err != nil {
			t.Fatal(err)
		}
		return e
	}
	sum := call("+", call("*", column(0), literal(value.Int(2), 0)), literal(value.Int(1), 0))
	session := &function.Session{Release: release.Default}
	eval, err := session.Compile(call("AND", call(">", sum, column(1)), call("<>", column(2), literal(value.String("x"), 2))))
	if err != nil {
		t.Fatal(err)
	}
	return eval, value.Row{value.Int(4000), value.Float(2.5), value.String("apple")}
}

func TestOperatorsDoNotAllocate(t *testing.T) {
	eval, row := typicalFilter(t)
	if allocations := testing.AllocsPerRun(100, func() { eval(row) }); allocations != 0 || !eval(row).Bool() {
		t.Errorf("the filter gives %v, with %v allocations a row", eval(row).Bool(), allocations)
	}
}

func BenchmarkFilter(b *testing.B) {
	eval, row := typicalFilter(b)
	for b.Loop() {
		eval(row)
	}
}
