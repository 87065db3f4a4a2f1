package fix

import (
	"strings"
	"testing"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// place returns the range of the first occurrence of a part.
func place(text, part string) source.Range { return found(0, strings.Index(text, part), len(part)) }

// program reads text in a syntax. For "strings" and "embedded SQL", that is what its one string holds.
func program(syntax, text string) *diag.Program {
	p := &diag.Program{Files: source.NewFiles([]string{""}, []string{text}), Language: api.Java, Release: release.All[0]}
	inside := source.Range{Start: strings.IndexByte(text, '"') + 1, End: strings.LastIndexByte(text, '"')}
	switch syntax {
	case "Scala":
		p.Language = api.Scala
	case "strings":
		p.Expressions = []source.Mapped{source.Written(inside.In(text), inside)}
	case "embedded SQL":
		p.Queries = []source.Mapped{source.Written(inside.In(text), inside)}
	case "SQL":
		return Query(source.Unmapped(text), p.Release)
	}
	return p
}

func apply(p *diag.Program, intent diag.Intent) string {
	text, _ := source.Apply(p.Text, intent.Edits(p))
	return text
}

func TestOneIntentInEachLanguage(t *testing.T) {
	code := List(Alias(Cast(It, types.Of(types.BigInt)), "n"), Column("b"), Text("it's"), Interval(5, "SECOND"))
	for _, test := range []struct{ syntax, text, at, want string }{
		{"Java", `t.select($("a"))`, `$("a")`, `t.select($("a").cast(DataTypes.BIGINT()).as("n"), $("b"), "it's", lit(5).seconds())`},
		{"Scala", `t.select($"a")`, `$"a"`, `t.select($"a".cast(DataTypes.BIGINT()) as "n", $"b", "it's", 5.seconds)`},
		{"Scala", `t.select('a)`, `'a`, `t.select('a.cast(DataTypes.BIGINT()) as "n", 'b, "it's", 5.seconds)`},
		{"strings", `t.select("a")`, `a`, `t.select("a.cast(LONG) as n, b, 'it''s', 5.seconds")`},
		{"embedded SQL", `run("SELECT a")`, `a`, `run("SELECT CAST(a AS BIGINT) AS n, b, 'it''s', INTERVAL '5' SECOND")`},
		{"SQL", `SELECT a`, `a`, `SELECT CAST(a AS BIGINT) AS n, b, 'it''s', INTERVAL '5' SECOND`},
	} {
		if got := apply(program(test.syntax, test.text), Replace(place(test.text, test.at), code)); got != test.want {
			t.Errorf("%s: got %s, want %s", test.syntax, got, test.want)
		}
	}
}

func TestAnArgumentJoinsTheListThatIsThere(t *testing.T) {
	for _, test := range []struct{ syntax, text, want string }{
		{"Java", `t.groupBy($("a") )`, `t.groupBy($("a"), $("b") )`},
		{"Java", `t.groupBy()`, `t.groupBy($("b"))`},
		{"strings", `t.groupBy("a")`, `t.groupBy("a, b")`},
		{"Scala", `t.groupBy($"a")`, `t.groupBy($"a", $"b")`},
	} {
		call := source.Range{Start: len("t."), End: len(test.text)}
		if got := apply(program(test.syntax, test.text), AddArgument{Call: call, Code: Column("b")}); got != test.want {
			t.Errorf("%s: got %s, want %s", test.syntax, got, test.want)
		}
	}
}

func TestWhatCannotBeWrittenIsWithdrawn(t *testing.T) {
	const text = `t.select("a")`
	a := place(text, "a")
	for name, intent := range map[string]diag.Intent{
		"no place":                    Rename(source.Range{}, "b"),
		"a type that strings lack":    Replace(a, Cast(It, types.Bytes())),
		"half of a pair":              Together(Rename(a, "b"), nil),
		"a part of SQL that is built": InQuery{source.Unmapped("SELECT a"), diag.Fix{Intents: All{Rename(place("SELECT a", "a"), "b")}}},
	} {
		if edits := intent.Edits(program("strings", text)); len(edits) > 0 {
			t.Errorf("%s: got %v", name, edits)
		}
	}
}

func TestAMessageSpellsItsCodeLate(t *testing.T) {
	const text = "t.where($\"a\" +\n  1)"
	quoted := Quotation(source.Range{Start: len("t.where("), End: len(text) - 1}, nil)
	got := diag.Say("fix.write", "code", List(quoted, Column("b"))).Spelled(program("Scala", text)).In(api.English)
	if want := "Write `$\"a\" + 1, $\"b\"`"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
