package function_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/messages"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/function"
	"tableplay/core/release"
)

var update = flag.Bool("update", false, "rewrite docs/functions.md")

const referencePath = "../../../../docs/functions.md"

const introduction = `# Functions

Every built-in function that tableplay runs. Each example is Java, shown with what it gives on Flink 2.2.

- A form such as ` + "`s.upperCase()`" + ` is a method of an expression, and one such as ` + "`concat(s, ...)`" + ` is a static method of
  ` + "`Expressions`" + `. Scala has the same names, and operators besides. Square brackets mark what may be left out.
- ` + "`call(\"name\", ...)`" + ` and the string expressions of 1.11 find a function by the name in the first column, in any letter case.
- A release in brackets is the first that has the function in that syntax. Without one, every release has it,
  though some of its forms may be later.
- A function gives NULL when an argument is NULL, unless its line says otherwise.
- Regular expressions, date patterns and ` + "`printf`" + ` are Java's, in the locale en-US. [Compatibility](compatibility.md) lists
  the parts that are unsupported.

This page is generated from the declarations by ` + "`go test ./core/internal/expr/function -run Reference -update`" + `.
`

var headings = map[string]string{
	"comparison": "Comparison", "logic": "Logic and conditions", "arithmetic": "Arithmetic", "math": "Mathematics",
	"conversion": "Types and casts", "text": "Strings", "patterns": "Patterns", "encoding": "Hashes, encodings and identifiers",
	"time": "Dates and times", "collections": "Rows, arrays and maps", "json": "JSON", "literals": "References and constants",
	"columns": "Columns, ordering and windows",
}

const tableHead = "| name | Java and Scala | SQL | what it does | example |\n| --- | --- | --- | --- | --- |\n"

func TestReferenceIsCurrentAndItsExamplesRun(t *testing.T) {
	page, group := introduction, ""
	for _, f := range function.All() {
		if f.Group != group {
			group = f.Group
			page += "\n## " + headings[group] + "\n\n" + tableHead
		}
		example := ""
		if f.Example != "" {
			example = code(f.Example) + " → " + code(lastValue(t, "tEnv.fromValues(1).select("+f.Example+")"))
		}
		page += line(t, f.Name, f.InAPI, forms(f.DSL, f.InAPI), forms(f.SQL, f.InSQL), f.Help(), example)
	}
	page += "\n## Aggregates\n\nThe examples are SQL, and show the last result " +
		"for the rows (n, name) = (1, 'a'), (2, 'b'), (6, 'c').\n\n" + tableHead
	for _, f := range aggregate.All() {
		page += aggregateLine(t, f)
	}
	if *update {
		if err := os.WriteFile(referencePath, []byte(page), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if current, err := os.ReadFile(referencePath); err != nil || string(current) != page {
		t.Errorf("docs/functions.md is out of date: run this test with -update (%v)", err)
	}
}

func aggregateLine(t *testing.T, f *aggregate.Function) string {
	t.Helper()
	var dsl string
	if f.Static {
		dsl = f.Method + "(" + strings.Join(f.Params, ", ") + ")"
	} else if f.Method != "" {
		dsl = f.Params[0] + "." + f.Method + "(" + strings.Join(f.Params[1:], ", ") + ")"
	}
	const rows = `tEnv.fromValues(row(1, "a"), row(2, "b"), row(6, "c")).as("n", "name")`
	query := fmt.Sprintf(`tEnv.sqlQuery(%q + %s + ")")`, "SELECT "+f.Example+" FROM (SELECT *, PROCTIME() AS ts FROM ", rows)
	example := ""
	if f.Example != "" {
		example = code(f.Example) + " → " + code(lastValue(t, query))
	}
	return line(t, f.Name, f.InAPI, forms(dsl, f.InAPI), forms(strings.Join(f.SQL, " | "), f.InSQL), f.Help(), example)
}

func line(t *testing.T, name string, inAPI release.Feature, dsl, sql string, help diag.Text, example string) string {
	t.Helper()
	for _, locale := range []api.Locale{api.English, api.Chinese} {
		if _, found := messages.Template(locale, help.Key); !found {
			t.Errorf("%s has no help in %s", name, locale)
		}
	}
	if f := function.Named(name); inAPI.IsZero() || f != nil && function.Lookup(name, release.Latest) == nil {
		name = ""
	}
	return fmt.Sprintf("| %s | %s | %s | %s | %s |\n", code(name), dsl, sql, help.In(api.English), example)
}

func forms(list string, releases release.Feature) string {
	if list == "" || releases.IsZero() {
		return ""
	}
	var shown []string
	for form := range strings.SplitSeq(list, " | ") {
		shown = append(shown, code(form))
	}
	if releases != release.Always {
		return strings.Join(shown, ", ") + " (" + releases.Releases()[0].String() + ")"
	}
	return strings.Join(shown, ", ")
}

func code(text string) string {
	switch text = strings.ReplaceAll(text, "|", `\|`); {
	case text == "":
		return ""
	case strings.Contains(text, "`"):
		return "`` " + text + " ``"
	}
	return "`" + text + "`"
}

func lastValue(t *testing.T, table string) string {
	t.Helper()
	answer := core.Run(api.Request{Program: "Table result = " + table + ";", Release: release.Latest.String(), SkipFixes: true})
	if answer.Outcome != api.Ran || len(answer.Rows) == 0 {
		t.Errorf("%s: %s %s %+v", table, answer.Outcome, answer.Unsupported, answer.Error)
		return ""
	}
	if shown := answer.Rows[len(answer.Rows)-1].Values[0]; shown != nil {
		return *shown
	}
	return "NULL"
}
