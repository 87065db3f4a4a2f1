package javanum

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/cockroachdb/apd/v3"
)

func TestFormatDouble(t *testing.T) {
	for want, f := range map[string]float64{
		"1.0": 1, "0.001": 0.001, "1.0E-4": 1e-4, "9999999.0": 9999999, "1.0E7": 1e7, "-0.0": math.Copysign(0, -1),
		"1.9999999999999998E23": 2e23, "4.9E-324": math.SmallestNonzeroFloat64, "1.7976931348623157E308": math.MaxFloat64,
		"0.30000000000000004": 0.30000000000000004, "NaN": math.NaN(), "-Infinity": math.Inf(-1),
	} {
		if got := FormatDouble(f); got != want {
			t.Errorf("FormatDouble(%g) = %s, want %s", f, got, want)
		}
	}
}

func TestPrintedNumbersReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		double, single := math.Float64frombits(random.Uint64()), math.Float32frombits(random.Uint32())
		if got, err := ParseDouble(FormatDouble(double)); err != nil || CompareDoubles(got, double) != 0 {
			t.Fatalf("%g printed as %s, and read back as %g (%v)", double, FormatDouble(double), got, err)
		}
		if got, err := ParseFloat(FormatFloat(single)); err != nil || CompareDoubles(float64(got), float64(single)) != 0 {
			t.Fatalf("%g printed as %s, and read back as %g (%v)", single, FormatFloat(single), got, err)
		}
	}
}

func TestParseDoubleRefusals(t *testing.T) {
	for text, want := range map[string]string{
		" ": "empty String", "1.2.3": "multiple points", "1,5": `For input string: "1,5"`, "inf": `For input string: "inf"`,
		"1_0": `For input string: "1_0"`, "0x10": `For input string: "0x10"`,
	} {
		if _, err := ParseDouble(text); err == nil || err.Error() != want {
			t.Errorf("ParseDouble(%q): %v, want %s", text, err, want)
		}
	}
}

func TestDecimals(t *testing.T) {
	d := func(text string) *apd.Decimal {
		parsed, err := ParseDecimal(text)
		if err != nil {
			t.Fatal(err)
		}
		return parsed
	}
	for want, got := range map[string]*apd.Decimal{
		"-2.56": SetScale(d("-2.555"), 2, apd.RoundHalfUp), "0.0": SetScale(d("-0.04"), 1, apd.RoundHalfUp),
		"-3": SetScale(d("-2.1"), 0, apd.RoundFloor), "1.3E+3": SetScale(d("1250"), -2, apd.RoundHalfUp),
		"0.66667": Divide(d("2"), d("3"), 5), "3.3333": Divide(d("10"), d("3"), 5), "-1.5": Remainder(d("-7.5"), d("2")),
		"1E+2": StripZeros(d("100.00")), "1E-8": d("0.00000001"), "0.00": Subtract(d("1.50"), d("1.5")),
	} {
		if DecimalString(got) != want {
			t.Errorf("got %s, want %s", DecimalString(got), want)
		}
	}
	if got := LongValue(d("-18446744073709551617.9")); got != -1 {
		t.Errorf("LongValue keeps %d, not the low bits", got)
	}
}

func TestRandomFollowsJava(t *testing.T) {
	if double, below := NewRandom(42).Double(), NewRandom(42).Below(100); double != 0.7275636800328681 || below != 30 {
		t.Errorf("seed 42 gives %v and %d", double, below)
	}
}
