package javamath

import (
	"os"
	"strings"
	"testing"

	"tableplay/core/internal/java/javanum"
)

func TestAgreesWithRecordedJava(t *testing.T) {
	recorded, err := os.ReadFile("testdata/java17.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(recorded)), "\n")[1:] {
		fields := strings.Fields(line)
		x, _ := javanum.ParseDouble(fields[0])
		y, _ := javanum.ParseDouble(fields[1])
		for i, got := range []float64{
			Exp(x), Log(x), Log10(x), Pow(x, y), Sin(x), Cos(x), Tan(x), Asin(x), Acos(x), Atan(x), Atan2(x, y), Sinh(x), Cosh(x),
			Tanh(x),
		} {
			if want := fields[i+2]; javanum.FormatDouble(got) != want {
				t.Errorf("function %d of %g and %g: got %g, want %s", i, x, y, got, want)
			}
		}
	}
}
