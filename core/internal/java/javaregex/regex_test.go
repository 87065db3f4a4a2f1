package javaregex

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
)

func TestAgreesWithRecordedJava(t *testing.T) {
	recorded, err := os.ReadFile("testdata/java17.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSuffix(string(recorded), "\n"), "\n")[1:] {
		pattern, want, _ := strings.Cut(line, "\t")
		if got := allMatches(pattern); got != want {
			t.Errorf("%s:\n got %q\nwant %q", pattern, got, want)
		}
	}
}

func allMatches(pattern string) string {
	compiled, failure := Compile(pattern)
	if failure != nil {
		return strings.Split(failure.Message, "\n")[0]
	}
	var byText []string
	for _, text := range []string{"", "abc abab", "Aa1_ é\tB-2.50", "aaab\nab\r\n", "x=1, y=22;[z]", "中文😀a"} {
		var matches []string
		for m := compiled.Matcher(text, nil); m.Find(); {
			var groups []string
			for group := range m.Groups() + 1 {
				groups = append(groups, fmt.Sprint(m.Start(group), ":", m.End(group)))
			}
			matches = append(matches, strings.Join(groups, ","))
		}
		byText = append(byText, strings.Join(matches, " "))
	}
	return strings.Join(byText, "\t")
}

func matcher(t *testing.T, pattern, text string) *Matcher {
	t.Helper()
	compiled, failure := Compile(pattern)
	if failure != nil {
		t.Fatal(failure)
	}
	return compiled.Matcher(text, limit.NewBudget(100_000))
}

func TestSplitAndReplace(t *testing.T) {
	if got := matcher(t, ",", ",a,,b,,").Split(0); !slices.Equal(got, []string{"", "a", "", "b"}) {
		t.Errorf("Split(0) = %q", got)
	}
	if got := matcher(t, "", "ab").Split(-1); !slices.Equal(got, []string{"a", "b", ""}) {
		t.Errorf("Split(-1) = %q", got)
	}
	m := matcher(t, `(\w+) (?<last>\w+)`, "ann lee")
	if got := m.Replace(-1, func() string { return m.Expand(`${last} \$$1`) }); got != "lee $ann" {
		t.Errorf("Replace = %q", got)
	}
}

func TestBacktrackingSpendsTheBudget(t *testing.T) {
	m := matcher(t, "(a+)+b", strings.Repeat("a", 60))
	if m.Find() || m.Failure == nil || m.Failure.Verdict != diag.PastLimit {
		t.Errorf("the search ended with %v", m.Failure)
	}
}

func TestLongStepsSpendTheBudget(t *testing.T) {
	for _, pattern := range []string{`^(a{500})(?:(?=\1)a)*b`, "[" + strings.Repeat(`\d`, 4500) + "]", "b" + strings.Repeat("()", 3000)} {
		compiled, _ := Compile(pattern)
		budget := limit.NewBudget(20_000)
		budget.Lend(0) // as within a function, where the text earns nothing more
		if m := compiled.Matcher(strings.Repeat("a", 2000), budget); m.Find() || m.Failure == nil {
			t.Errorf("%.20s ran within the budget", pattern)
		}
	}
}

func TestASearchSkipsOnlyStartsThatFail(t *testing.T) {
	for _, c := range [][3]string{
		{`.*b`, "aa\nab", "ab"}, {`\d+x|[a-c]+y`, "12aby", "aby"}, {`(\w*)-\1`, "ab-b", "b-b"}, {`a{2,}b`, "abaab", "aab"}, {`a*?c`, "aabac", "ac"},
	} {
		m := matcher(t, c[0], c[1])
		m.Find()
		if got, _ := m.Group(0); got != c[2] {
			t.Errorf("%s finds %q in %q", c[0], got, c[1])
		}
	}
}

func TestALongClassIsLookedUp(t *testing.T) {
	long := strings.Repeat("#", 9000)
	for class, want := range map[string]string{
		"[" + long + "b-ec-d😀h]":             "a____fg_B_",
		"(?i)[" + long + "b-c]":              "a__defgh_😀",
		"[^" + long + "a-g]":                 "abcdefg___",
		"[" + long + "a-e&&" + long + "d-h]": "abc__fghB😀",
	} {
		m := matcher(t, class, strings.Repeat("abcdefghB😀", 100))
		if got := m.Replace(-1, func() string { return "_" }); got != strings.Repeat(want, 100) {
			t.Errorf("%s gave %.20s", strings.ReplaceAll(class, "#", ""), got)
		}
	}
}

func TestAHugeReplacementIsRefused(t *testing.T) {
	m := matcher(t, "a+", strings.Repeat("a", 100_000))
	if m.Find(); len(m.Expand(strings.Repeat("$0", 1000))) > 2*limit.ValueBytes || m.Failure == nil {
		t.Errorf("the replacement ended with %v", m.Failure)
	}
}

func FuzzCompileAndFind(f *testing.F) {
	f.Add(`(?i)(?<=a)[^b&&\w]{1,2}?\1|\Qx`, "aab")
	f.Fuzz(func(t *testing.T, pattern, text string) {
		compiled, failure := Compile(pattern)
		if failure != nil {
			return
		}
		for m := compiled.Matcher(text, limit.NewBudget(10_000)); m.Find(); {
			if _, ok := m.Group(0); !ok {
				t.Fatal("a match without text")
			}
		}
	})
}
