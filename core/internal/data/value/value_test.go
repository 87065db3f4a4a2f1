package value

import (
	"bytes"
	"math"
	"testing"

	"github.com/cockroachdb/apd/v3"

	"tableplay/core/release"
	"tableplay/core/types"
)

func TestKeysAreEqualJustWhenValuesAre(t *testing.T) {
	values := []Value{
		Null, Bool(false), Int(0), Int(1), Float(0), Float(math.Copysign(0, -1)), Float(math.NaN()), String(""), String("a"),
		Timestamp(0, 0), Timestamp(0, 1), Decimal(apd.New(15, -1)), List(nil), List([]Value{Null}),
		List([]Value{String("a"), String("")}), List([]Value{String(""), String("a")}), Map([]Entry{{Int(1), Null}}),
	}
	for i, a := range values {
		for j, b := range values {
			if same := bytes.Equal(AppendKey(nil, a), AppendKey(nil, b)); same != (i == j) || Equal(a, b) != (i == j) {
				t.Errorf("values %d and %d: same key %v, Equal %v", i, j, same, Equal(a, b))
			}
		}
	}
}

func TestStringsSortByUTF16(t *testing.T) {
	sorted := []string{"", "B", "a", "é", "😀", "～"}
	for i, s := range sorted[1:] {
		if CompareStrings(sorted[i], s) >= 0 || CompareStrings(s, sorted[i]) <= 0 {
			t.Errorf("%q does not come before %q", sorted[i], s)
		}
	}
}

func TestPrintedForms(t *testing.T) {
	row := types.RowOf(types.Field{Name: "p", Type: types.Of(types.Boolean)}, types.Field{Name: "y", Type: types.Bytes()})
	for _, test := range []struct {
		v           Value
		t           *types.Type
		latest, old string
	}{
		{List([]Value{Bool(true), String("\xff")}), row, "(TRUE, x'ff')", "true,[-1]"},
		{Timestamp(-500, 0), types.Sized(types.Timestamp, 3), "1969-12-31 23:59:59.500", "1969-12-31T23:59:59.500"},
		{Int(-90_061_001), types.Millis(), "-1 01:01:01.001", "-90061001"},
		{Decimal(apd.New(1, -8)), types.DecimalOf(9, 8), "0.00000001", "1E-8"},
		{List([]Value{Null, Float(1e7)}), types.ArrayOf(types.Of(types.Float)), "[NULL, 1.0E7]", "[null, 1.0E7]"},
	} {
		latest, old := Printer{Release: release.Default}.Print(test.v, test.t), Printer{Release: release.V1_11}.Print(test.v, test.t)
		if latest != test.latest || old != test.old {
			t.Errorf("%s prints as %s, and on 1.11 as %s", test.t, latest, old)
		}
	}
}
