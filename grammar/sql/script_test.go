package sql

import (
	"fmt"
	"slices"
	"testing"
)

func TestScriptsAreCutAndReadStatementByStatement(t *testing.T) {
	const insert = "INSERT INTO a SELECT CASE WHEN b THEN 1 END FROM t"
	for script, want := range map[string][]string{
		" -- nothing;\n ; /* ; */ ;":                  nil,
		"SELECT ';' AS `a;b` -- c;\n;;USE db":         {"SELECT ';' AS `a;b`", "USE db"},
		"SELECT (1 FROM t; SELECT 2":                  {"SELECT (1 FROM t: wrong at FROM", "SELECT 2"},
		"SELECT # FROM t; SELECT 2; SELECT `a; USE b": {"SELECT # FROM t: wrong at #", "SELECT 2", "SELECT `a; USE b: wrong at `a; USE b"},

		"EXECUTE STATEMENT SET BEGIN " + insert + "; " + insert + "; END; USE db": {"2 inserts", "USE db"},
		"begin statement set; " + insert + "; " + insert + "; end; USE db":        {"2 inserts", "USE db"},
		"BEGIN STATEMENT SET; INSRT INTO a; END; USE db":                          {"BEGIN STATEMENT SET; INSRT INTO a; END: wrong at INSRT", "USE db"},
		"BEGIN STATEMENT SET; " + insert + "; USE db; BEGIN STATEMENT SET; END":   {"BEGIN STATEMENT SET; " + insert + ": wrong at ", "USE db", "0 inserts"},
	} {
		var got []string
		for _, s := range ParseScript(script, modern) {
			text := s.Range.In(script)
			if s.Error != nil {
				text += ": wrong at " + s.Error.Range.In(text)
			} else if s.Tree.Inserts != nil {
				text = fmt.Sprint(len(s.Tree.Inserts.Inserts), " inserts")
			}
			got = append(got, text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", script, got, want)
		}
	}
}

func TestAnErrorCountsLinesFromItsStatement(t *testing.T) {
	statements := ParseScript("USE db;\n\nSELECT a\nFROM 1;", modern)
	if got, want := statements[1].Error.Message, `Encountered "1" at line 2, column 6.`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
