package exprtext_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/grammar/source"
)

type record struct {
	Input string
	Trees []string
	Error struct{ Class, Message string }
}

func records(tb testing.TB) []record {
	tb.Helper()
	data, err := os.ReadFile("../../../../conformance/cases/string-syntax.jsonl")
	if err != nil {
		tb.Fatal(err)
	}
	var all []record
	for line := range strings.Lines(string(data)) {
		var r record
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			tb.Fatal(err)
		}
		all = append(all, r)
	}
	return all
}

func TestStringsParseAsInFlink(t *testing.T) {
	for _, want := range records(t) {
		nodes, err := exprtext.Parse(want.Input, expr.String)
		var trees []string
		for _, n := range nodes {
			trees = append(trees, exprtext.Notation(n))
		}
		var got diag.Exception
		if err != nil {
			got = diag.AsFailure(err).Exception
		}
		// The reason in a syntax error is only the last alternative that Flink's parser tried.
		sameMessage := got.Message == want.Error.Message || strings.HasSuffix(got.Class, "ParserException")
		if !slices.Equal(trees, want.Trees) || got.Class != want.Error.Class || !sameMessage {
			t.Errorf("%q\n got %v %v\nwant %v %v", want.Input, trees, got, want.Trees, want.Error)
		}
	}
}

func TestPrinters(t *testing.T) {
	for _, c := range []struct{ text, java, scala string }{
		{`value.avg + ' The average' as average`,
			`$("value").avg().plus(" The average").as("average")`, `$"value".avg() + " The average" as "average"`},
		{`(a > 1 || b !== 2) && !c`,
			`$("a").isGreater(1).or($("b").isNotEqual(2)).and(not($("c")))`, `($"a" > 1 || ($"b" !== 2)) && !$"c"`},
		{`ts.rowtime`, `$("ts").rowtime()`, `$"ts".rowtime()`},
		{`10.minutes`, `lit(10).minutes()`, `10.minutes`},
		{`2.rows`, `rowInterval(2L)`, `2.rows`},
		{`1 - n.cast(LONG)`, `lit(1).minus($("n").cast(DataTypes.BIGINT()))`, `lit(1) - $"n".cast(DataTypes.BIGINT())`},
		{`hash(a, 'x')`, `call("hash", $("a"), "x")`, `call("hash", $"a", "x")`},
	} {
		nodes, err := exprtext.Parse(c.text, expr.String)
		if err != nil {
			t.Fatal(err)
		}
		for syntax, want := range map[expr.Syntax]string{expr.String: c.text, expr.Java: c.java, expr.Scala: c.scala} {
			if got := exprtext.Print(nodes[0], syntax); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		}
	}
}

func TestFixesOfStrings(t *testing.T) {
	for broken, want := range map[string]string{
		`a = 1 AND b IS NOT NULL`: `a = 1 && b.isNotNull`,
		`t = 'x and y' or n > 1`:  `t = 'x and y' || n > 1`,
		`qty DESC, b`:             `qty.DESC, b`,
		`a as 'b'`:                `a as b`,
		`count(DISTINCT uid)`:     `uid.count.distinct`,
		`a，sum（b）`:                `a,sum(b)`,
		`a, b,`:                   `a, b`,
		`qty.sum total`:           `qty.sum as total`,
		`5 minutes`:               `5.minutes`,
		`'a, 'b`:                  `a, b`,
		`a as b.rowtime`:          `a.rowtime as b`,
		`f(a`:                     `f(a)`,
		`ts.rowtime()`:            `ts.rowtime`,
		`2.HOURS`:                 `2.hours`,
		`t.year`:                  `t.extract(YEAR)`,
		`1700000000000`:           `1700000000000L`,
		`s.trim('0')`:             `s.trim(BOTH, '0')`,
	} {
		_, err := exprtext.ParseString(source.Written(broken, source.Range{Start: 1, End: 1 + len(broken)}))
		failure := diag.AsFailure(err)
		if failure == nil || len(failure.Fixes) == 0 {
			t.Errorf("%s: no fix for %v", broken, err)
		} else if got, _ := source.Apply(" "+broken, failure.Fixes[0].Edits); got[1:] != want {
			t.Errorf("%s: fixed to %s", broken, got)
		}
	}
}

// FuzzParse checks that no text breaks a reader or a printer, and that a printed string means what was read.
func FuzzParse(f *testing.F) {
	for _, r := range records(f) {
		f.Add(r.Input)
	}
	f.Fuzz(checkPrinters)
}

func checkPrinters(t *testing.T, text string) {
	for _, syntax := range []expr.Syntax{expr.Java, expr.Scala, expr.String} {
		nodes, _ := exprtext.Parse(text, syntax)
		for _, n := range nodes {
			exprtext.Print(n, expr.Java)
			exprtext.Print(n, expr.Scala)
			printer := exprtext.Printer{Syntax: expr.String}
			printed := printer.Print(n)
			if syntax != expr.String || len(printer.Lacking) > 0 {
				continue
			}
			again, err := exprtext.Parse(printed, syntax)
			if err != nil && diag.AsFailure(err).Verdict == diag.PastLimit {
				continue
			}
			if err != nil || exprtext.Notation(again[0]) != exprtext.Notation(n) {
				t.Errorf("%q printed as %q: %v", text, printed, err)
			}
		}
	}
}

// The parser gives these names a meaning of their own, but only in some positions and with some arguments.
func TestSpecialNamesKeepTheirMeaning(t *testing.T) {
	const names = "as asc cast ceil desc distinct extract flatten floor get hours log null nullOf proctime rows rowtime timestampDiff toDate trim"
	for name := range strings.FieldsSeq(names + " " + strings.ToUpper(names)) {
		for _, args := range []string{"", "a", "(a)", "+a", "+a, 1", "2", "a + 1", "(INT)", "2, a", "a, (1)", "a + 1, 1", "a, (INT)", "a, (HOUR)", "(DAY), a, b", "(BOTH), a, b"} {
			for _, receiver := range []string{"", "x.", "(x).", "2."} {
				checkPrinters(t, receiver+name+"("+args+")")
			}
		}
	}
}

func TestANegatedEmptyNameIsLacking(t *testing.T) {
	printer := exprtext.Printer{Syntax: expr.String}
	if printer.Print(expr.NewCall("minusPrefix", source.Range{}, expr.NewRef("", source.Range{}))); len(printer.Lacking) != 1 {
		t.Errorf("lacks %d nodes", len(printer.Lacking))
	}
}
