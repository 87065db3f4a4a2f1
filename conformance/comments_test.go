package conformance_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
	"tableplay/grammar/java"
	"tableplay/grammar/jvm"
	"tableplay/grammar/scala"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// misleading is code that would change an answer if a stage searched the text for it.
var misleading = []string{
	`attachAsDataStream()`, `@DataTypeHint("INT")`, `@FunctionHint(output = @DataTypeHint("INT"))`, `WATERMARK FOR ts`,
	`$("ts").rowtime()`, `$("f0").isEqual("x") '_1`, `proctime tumble(`, `implicit val a = 1 to 3`, `public static final Table t;`,
	`import a.b._`, `useBlinkPlanner() select("a, b")`, `x => 'a == 1`, `SUM(name) user = 'Zoe' amount > 77`, `" { ' (`, `null`,
	`getRowtimeAttributeDescriptors`, `table.exec.mini-batch.enabled`,
}

// TestCommentsAndSpaceChangeNoAnswer pads every recorded program, and compares all of the answer that does not quote or locate code.
func TestCommentsAndSpaceChangeNoAnswer(t *testing.T) {
	for i, r := range replays(t) {
		random := rand.New(rand.NewPCG(1, uint64(i)))
		request := r.Request
		var plain *api.Answer
		if i%4 == 0 { // the language and the release must not be misled either
			request.Language, request.Release = "", ""
			plain = core.Run(request)
		} else if err := json.Unmarshal(r.answer, &plain); err != nil {
			t.Fatal(err)
		}
		request.Program = padded(request.Program, plain.Language, random)
		if want, got := essence(t, plain), essence(t, core.Run(request)); got != want {
			t.Errorf("%s:\n%s\n got %.700s\nwant %.700s", r.ID(), request.Program, got, want)
		}
	}
}

// padded adds comments and white space before and after the nodes of a program, and at the ends of its lines.
func padded(program string, language api.Language, random *rand.Rand) string {
	if language == api.SQL {
		return paddedScript(program, random)
	}
	parse := java.Parse
	if language == api.Scala {
		parse = scala.Parse
	}
	code := func() string { return misleading[random.IntN(len(misleading))] }
	places := map[int]bool{}
	// A program with syntax errors is left whole, since its recovery goes by indentation.
	if file := parse(program, 0); len(file.Errors) == 0 {
		jvm.Walk(file, func(node jvm.Node) bool {
			places[node.Span().Start], places[node.Span().End] = true, true
			_, interpolated := node.(*jvm.Interpolated)
			return !interpolated
		})
	}
	edits := []source.Edit{source.Insert(0, "/* "+code()+"\n"+code()+" */\n"), source.Insert(len(program), "\n// "+code())}
	for _, at := range slices.Sorted(maps.Keys(places)) {
		switch choice := random.IntN(6); {
		case at == len(program):
		case choice == 0:
			edits = append(edits, source.Insert(at, " /* "+code()+" */ "))
		case choice == 1:
			edits = append(edits, source.Insert(at, " \t "))
		case choice == 2 && strings.HasPrefix(program[at:], "\n"):
			edits = append(edits, source.Insert(at, " // "+code()))
		case choice == 2 && language == api.Java:
			edits = append(edits, source.Insert(at, "\n"))
		}
	}
	edited, _ := source.Apply(program, edits)
	return edited
}

// misleadingSQL would change an answer if a stage searched a script's text for it.
var misleadingSQL = []string{
	`; SELECT 1;`, `it's`, "`", `SET 'table.local-time-zone' = 'Asia/Tokyo';`, `END;`, `${name}`, `EMIT CHANGES`, `'connector.type'`,
	`from pyflink import x`, `WATERMARK FOR ts`, `proctime tumble(`, `name = 'Zoe' AND amount > 77`, `INSERT INTO t`, `Flink SQL> QUIT;`,
}

// paddedScript adds comments and white space where a script has white space between two tokens, and round it.
func paddedScript(script string, random *rand.Rand) string {
	code := func() string { return misleadingSQL[random.IntN(len(misleadingSQL))] }
	edits := []source.Edit{source.Insert(0, "/* "+code()+"\n"+code()+" */\n"), source.Insert(len(script), "\n-- "+code())}
	for _, token := range sql.Tokens(script, sql.Dialect{}) {
		at := token.Range.Start
		switch choice := random.IntN(8); {
		case at == 0 || script[at-1] > ' ':
		case choice == 0:
			edits = append(edits, source.Insert(at, "/* "+code()+" */ "))
		case choice == 1:
			edits = append(edits, source.Insert(at, "\t\n"))
		case choice == 2:
			edits = append(edits, source.Insert(at, "-- "+code()+"\n"))
		}
	}
	edited, _ := source.Apply(script, edits)
	return edited
}

// lineNumber finds the places that Flink's messages give.
var lineNumber = regexp.MustCompile(`\.java:\d+|(From|At|at) line \d+, column \d+( to line \d+, column \d+)?`)

func essence(t *testing.T, a *api.Answer) string {
	t.Helper()
	var codes []string
	for _, d := range a.Diagnostics {
		// This note is about comments: Flink's SQL client stumbles over one after a semicolon.
		if d.Code != "sql-client" || d.Severity != api.SeverityNote {
			codes = append(codes, d.Code)
		}
	}
	slices.Sort(codes)
	var refusal []string
	if e := a.Error; e != nil {
		refusal = []string{e.Stage, e.Class, e.Message}
	}
	text, err := json.Marshal([]any{a.Outcome, a.Language, a.Release, codes, refusal, a.Schema, a.Rows, a.Drafts})
	if err != nil {
		t.Fatal(err)
	}
	return lineNumber.ReplaceAllString(string(text), "")
}
