package javafmt

import (
	"math"
	"strings"
	"testing"

	"github.com/cockroachdb/apd/v3"
)

func TestFormat(t *testing.T) {
	for _, test := range []struct {
		format string
		arg    any
		want   string
	}{
		{"%.2f", 2.345, "2.35"}, {"%e", -0.5, "-5.000000e-01"}, {"%,d", int64(1234567), "1,234,567"},
		{"%08x%%", int32(-255), "ffffff01%"},
		{"%(8.1f|", -1.25, "   (1.3)|"}, {"%+05d", int8(7), "+0007"}, {"%-4S|", "ab", "AB  |"}, {"%.2f", nil, "nu"},
		{"%1$s %<b", 1.0, "1.0 true"},
		{"%g", 1234.5678, "1234.57"}, {"%.1e", 9.99, "1.0e+01"}, {"%c", Char('é'), "é"},
		{"%.1e", math.SmallestNonzeroFloat64, "4.9e-324"}, {"%.1e", apd.New(1, 400), "1.0e+400"},
		{"%d", 1.5, "IllegalFormatConversionException: d != java.lang.Double"},
		{"%s %s", "a", "MissingFormatArgumentException: Format specifier '%s'"},
		{"%y", "a", "UnknownFormatConversionException: Conversion = 'y'"},
	} {
		got, failure := Format(test.format, test.arg)
		if failure != nil {
			got = strings.TrimPrefix(failure.Error(), "java.util.")
		}
		if got != test.want {
			t.Errorf("Format(%q, %v) = %q, want %q", test.format, test.arg, got, test.want)
		}
	}
}
