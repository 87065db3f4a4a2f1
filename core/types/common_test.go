package types

import (
	"fmt"
	"testing"
)

func TestCommonTypes(t *testing.T) {
	for _, test := range []struct {
		a, b     *Type
		api, sql string
	}{
		{Of(Integer).WithNotNull(true), Of(BigInt).WithNotNull(true), "BIGINT NOT NULL", "BIGINT NOT NULL"},
		{Of(Integer), DecimalOf(3, 2), "DECIMAL(12, 2)", "DECIMAL(12, 2)"},
		{DecimalOf(3, 2), Of(Float), "FLOAT", "DOUBLE"},
		{Sized(Char, 1), Sized(Char, 5), "VARCHAR(5)", "VARCHAR(5)"},
		{ArrayOf(Of(Integer)), ArrayOf(Of(Double)), "ARRAY<DOUBLE>", "ARRAY<DOUBLE>"},
		{Of(Null), Of(Date).WithNotNull(true), "DATE", "DATE"},
		{String(), Of(Integer), "<nil>", "<nil>"},
	} {
		if api, sql := fmt.Sprint(Common(test.a, test.b)), fmt.Sprint(LeastRestrictive(test.a, test.b)); api != test.api ||
			sql != test.sql {
			t.Errorf("%s and %s: %s in the API and %s in SQL", test.a, test.b, api, sql)
		}
	}
}

func TestCastability(t *testing.T) {
	for _, test := range []struct {
		from, to                     *Type
		needless, implicit, explicit bool
	}{
		{Sized(Char, 3), String(), true, true, true},
		{Of(Integer), Of(BigInt), false, true, true},
		{Of(BigInt), Of(Integer), false, false, true},
		{Of(Integer), Of(Integer).WithNotNull(true), false, false, true},
		{Of(Date), Of(Integer), false, false, false},
		{ArrayOf(String()), ArrayOf(Of(Integer)), false, false, true},
	} {
		got := [3]bool{NeedsNoCast(test.from, test.to), CastsImplicitly(test.from, test.to), CastsExplicitly(test.from, test.to)}
		if got != [3]bool{test.needless, test.implicit, test.explicit} {
			t.Errorf("%s to %s: %v", test.from, test.to, got)
		}
	}
}
