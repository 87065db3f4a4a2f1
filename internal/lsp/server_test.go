package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tableplay/internal/project"
)

const orders = "CREATE TABLE orders (id INT, amount DOUBLE) WITH ('connector' = 'datagen');\n"

const javaJob = `import org.apache.flink.table.api.*;
import static org.apache.flink.table.api.Expressions.*;
public class Job {
  public static void main(String[] args) {
    TableEnvironment tEnv = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
    Tables.declare(tEnv);
    BODY
  }
}`

const javaTables = `import org.apache.flink.table.api.*;
public class Tables {
  static void declare(TableEnvironment tEnv) {
    tEnv.executeSql("CREATE TABLE orders (id INT, "
      + "amount DOUBLE) WITH ('connector' = 'datagen')");
  }
}`

const scalaJob = `import org.apache.flink.table.api._
object Job {
  def main(args: Array[String]): Unit = {
    val tEnv = TableEnvironment.create(EnvironmentSettings.inStreamingMode())
    Tables.declare(tEnv)
    BODY
  }
}`

func inJava(body string) string  { return strings.Replace(javaJob, "BODY", body, 1) }
func inScala(body string) string { return strings.Replace(scalaJob, "BODY", body, 1) }

type object = map[string]any

// editor is a client with a folder of its own.
type editor struct {
	*testing.T
	folder    string
	conn      jsonrpc2.Conn
	published chan protocol.PublishDiagnosticsParams
	ended     chan error
	texts     map[uri.URI]string
	version   int32
}

func newEditor(t *testing.T) *editor {
	e := &editor{T: t, folder: t.TempDir(), published: make(chan protocol.PublishDiagnosticsParams, 1000), ended: make(chan error, 1), texts: map[uri.URI]string{}}
	e.save("init.sql", orders)
	e.save("Tables.java", javaTables)
	e.save("Twice.java", "public class Twice extends org.apache.flink.table.functions.ScalarFunction { public Integer eval(Integer i) { return i; } }")
	e.save("Click.java", "public class Click { public String page; public Click() {} }")
	read := func(path string) (string, error) {
		data, err := os.ReadFile(path)
		if strings.Contains(string(data), "PANIC") {
			panic("on purpose")
		}
		return string(data), err
	}
	options := Options{Project: project.Options{Read: read, Init: []string{filepath.Join(e.folder, "init.sql")}}, Log: io.Discard}
	ours, theirs := net.Pipe()
	go func() { e.ended <- Serve(t.Context(), theirs, options) }()
	e.conn = jsonrpc2.NewConn(jsonrpc2.NewStream(ours), jsonrpc2.WithCodec(codec{}))
	e.conn.Go(t.Context(), func(_ context.Context, request *jsonrpc2.Request) (any, error) {
		var params protocol.PublishDiagnosticsParams
		err := protocol.Unmarshal(request.Params(), &params)
		e.published <- params
		return nil, err
	})
	t.Cleanup(func() { _ = ours.Close() })
	if _, err := e.conn.Call(t.Context(), "textDocument/hover", object{}, nil); err == nil {
		t.Error("a request before initialize was served")
	}
	e.call("initialize", object{"capabilities": object{}}, nil)
	return e
}

func (e *editor) save(name, text string) {
	path := filepath.Join(e.folder, name)
	e.texts[uri.File(path)] = text
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		e.Fatal(err)
	}
}

func (e *editor) call(method string, params, result any) {
	e.Helper()
	var raw protocol.LSPAny
	_, err := e.conn.Call(e.Context(), method, params, &raw)
	if err == nil && result != nil && len(raw) > 0 {
		err = json.Unmarshal(raw, result)
	}
	if err != nil {
		e.Fatal(method, err)
	}
}

func (e *editor) notify(method string, params any) {
	if err := e.conn.Notify(e.Context(), method, params); err != nil {
		e.Fatal(method, err)
	}
}

// open opens a buffer that is not saved, and returns the position of the ‸ in its text.
func (e *editor) open(name, marked string) (at protocol.TextDocumentPositionParams) {
	before, after, _ := strings.Cut(marked, "‸")
	at.TextDocument.URI, at.Position = uri.File(filepath.Join(e.folder, name)), newLines(before).position(len(before))
	if strings.Contains(name, ":") {
		at.TextDocument.URI = uri.URI(name)
	}
	e.version++
	e.texts[at.TextDocument.URI] = before + after
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": at.TextDocument.URI, "languageId": "sql", "version": e.version, "text": before + after}})
	return at
}

// diagnostics waits for those of a buffer's newest version, and returns each as "severity code text".
func (e *editor) diagnostics(name uri.URI, version int32) string {
	for params := range e.published {
		if got, _ := params.Version.Get(); params.URI == name && got == version {
			var all []string
			for _, d := range params.Diagnostics {
				all = append(all, fmt.Sprint(d.Severity, " ", d.Code, " ", e.textAt(name, d.Range)))
			}
			return strings.Join(all, "; ")
		}
	}
	return ""
}

func (e *editor) textAt(name uri.URI, r protocol.Range) string {
	l := newLines(e.texts[name])
	return l.text[l.offset(r.Start):l.offset(r.End)]
}

func TestPositionsCountUTF16AndEveryLineEnd(t *testing.T) {
	l := newLines("a😀é\r\nb\rc\n")
	for offset, want := range map[int]protocol.Position{1: {Character: 1}, 5: {Character: 3}, 7: {Character: 4}, 9: {Line: 1}, 11: {Line: 2}, 13: {Line: 3}} {
		if got := l.position(offset); got != want || l.offset(want) != offset {
			t.Errorf("offset %d is at %v, and %v at %d", offset, got, want, l.offset(want))
		}
	}
	if l.offset(protocol.Position{Character: 99}) != 7 || l.offset(protocol.Position{Line: 99}) != 13 {
		t.Error("a position past the end is not taken for the end")
	}
}

func TestDiagnostics(t *testing.T) {
	for name, c := range map[string]struct{ file, text, want string }{
		"wide characters":      {"a.sql", "-- 订单\r\nSELECT '😀', amont FROM orders;\r\n", "1 sql-unknown-column amont"},
		"a byte order mark":    {"a.sql", "\ufeffSELECT amont FROM orders;", "1 sql-unknown-column amont"},
		"silenced":             {"a.sql", "SELECT amont FROM orders; -- tableplay: ignore sql-unknown-column", ""},
		"no file":              {"untitled:Untitled-1", "SELECT amont FROM orders", "1 sql-unknown-column amont"},
		"no verdict from data": {"a.sql", "SELECT CAST(CONCAT('x', CAST(id AS STRING)) AS INT) FROM orders", ""},
		"SQL in Java":          {"Job.java", inJava(`tEnv.sqlQuery("SELECT amont FROM orders").execute().print();`), "1 sql-unknown-column amont"},
		"SQL in Scala":         {"Job.scala", inScala(`tEnv.sqlQuery("SELECT amont FROM orders").execute().print()`), "1 sql-unknown-column amont"},
		"Java's own error":     {"Job.java", inJava(`tEnv.from("orders").execute().print(); int n = "text"; int m = ;`), ""},
		"Java without Flink":   {"Plain.java", "class Plain { public static void main(String[] a) { oops( } }", ""},
		"a runaway program":    {"Job.java", inJava(`while (true) {}`), "4 limit "},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			e := newEditor(t)
			got := e.diagnostics(e.open(c.file, c.text).TextDocument.URI, e.version)
			if got != c.want && (!strings.HasSuffix(c.want, " ") || !strings.HasPrefix(got, c.want)) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestUnsavedFilesBearOnEachOther(t *testing.T) {
	e := newEditor(t)
	e.save("Job.java", inJava(`tEnv.from("orders").execute().print();`))
	script := e.open("a.sql", "SELECT price FROM orders").TextDocument.URI
	if got := e.diagnostics(script, 1); got != "1 sql-unknown-column price" {
		t.Errorf("before: %q", got)
	}
	e.open("init.sql", strings.Replace(orders, "amount", "price", 1))
	if got := e.diagnostics(script, 1); got != "" {
		t.Errorf("after: %q", got)
	}
	helper := e.open("Tables.java", strings.Replace(javaTables, "id INT,", "id INT,,", 1)).TextDocument.URI
	if got := e.diagnostics(helper, e.version); !strings.HasPrefix(got, "1 sql-syntax") {
		t.Errorf("in the helper class: %q", got)
	}
	e.notify("textDocument/didClose", object{"textDocument": object{"uri": helper}})
	if got := e.diagnostics(helper, 0); got != "" {
		t.Errorf("after closing: %q", got)
	}
}

func TestRapidEditsKeepTheirOrder(t *testing.T) {
	e := newEditor(t)
	name := e.open("a.sql", "").TextDocument.URI
	e.texts[name] = "SELECT id, amont FROM orders"
	for i, typed := range e.texts[name] {
		at := protocol.Position{Character: uint32(i)}
		e.version++
		e.notify("textDocument/didChange", object{
			"textDocument":   object{"uri": name, "version": e.version},
			"contentChanges": []object{{"range": protocol.Range{Start: at, End: at}, "text": string(typed)}},
		})
	}
	if got := e.diagnostics(name, e.version); got != "1 sql-unknown-column amont" {
		t.Errorf("got %q", got)
	}
}

func TestDefinitions(t *testing.T) {
	e := newEditor(t)
	const twice = "CREATE FUNCTION twice AS 'Twice';\n"
	for _, c := range []struct{ file, text, in, before string }{
		{"a.sql", "SELECT * FROM ord‸ers", "init.sql", "CREATE TABLE "},
		{"a.sql", "SELECT o.am‸ount FROM orders o WHERE", "init.sql", "id INT, "},
		{"a.sql", "SELECT am‸ount FROM orders; DROP TABLE orders;", "init.sql", "id INT, "},
		{"a.sql", "CREATE VIEW v AS SELECT id, amount * 2 AS total FROM orders; SELECT to‸tal FROM v", "a.sql", "2 AS "},
		{"a.sql", "WITH c AS (SELECT id AS n FROM orders) SELECT n FROM ‸c", "a.sql", "WITH "},
		{"a.sql", "WITH c AS (SELECT id AS n FROM orders) SELECT ‸n FROM c", "a.sql", "id AS "},
		{"a.sql", "SELECT s.‸n FROM (SELECT id AS n FROM orders) s", "a.sql", "id AS "},
		{"a.sql", twice + "SELECT tw‸ice(id) FROM orders", "a.sql", "FUNCTION "},
		{"a.sql", "CREATE FUNCTION twice AS 'Tw‸ice';", "Twice.java", "class "},
		{"Job.java", inJava(`tEnv.sqlQuery("SELECT am‸ount FROM orders");`), "Tables.java", `+ "`},
		{"Job.java", inJava(`Table t = tEnv.from("ord‸ers");`), "Tables.java", "CREATE TABLE "},
		{"Job.java", inJava(`Table t = tEnv.from("orders").where($("id").isNotNull()).select($("am‸ount"));`), "Tables.java", `+ "`},
		{"Job.java", inJava(`Table t = tEnv.from("orders").select($("id").as("n")).select($("‸n"));`), "Job.java", `.as("`},
		{"Job.java", `DataStream<Click> s = env.fromElements(new Click()); Table t = tEnv.fromDataStream(s).select($("pa‸ge"));`, "Click.java", "String "},
		{"Job.scala", inScala(`val t = tEnv.from("orders").select($"am‸ount")`), "Tables.java", `+ "`},
	} {
		var places []protocol.Location
		e.call("textDocument/definition", e.open(c.file, c.text), &places)
		if len(places) != 1 {
			t.Errorf("%s: got %v", c.text, places)
			continue
		}
		before := e.textAt(places[0].URI, protocol.Range{End: places[0].Range.Start})
		if uri.Basename(places[0].URI) != c.in || !strings.HasSuffix(before, c.before) {
			t.Errorf("%s: in %s, after %q", c.text, places[0].URI, before)
		}
	}
}

func TestHelpAtTheCursor(t *testing.T) {
	e := newEditor(t)
	for _, c := range []struct{ method, file, text, want string }{
		{"completion", "a.sql", "SELECT '😀', o.am‸ FROM orders o", `"newText":"amount"`},
		{"completion", "Job.java", inJava(`tEnv.from("orders").select($("‸"));`), `"label":"amount"`},
		{"completion", "Plain.java", `class Plain { String s = "‸"; }`, `[]`},
		{"hover", "a.sql", "SELECT am‸ount FROM orders", "amount DOUBLE"},
		{"hover", "a.sql", "-- no‸thing", "null"},
		{"signatureHelp", "a.sql", "SELECT ROUND(amount, ‸", `"activeParameter":1`},
	} {
		var answer any
		e.call("textDocument/"+c.method, e.open(c.file, c.text), &answer)
		if got, _ := json.Marshal(answer); !strings.Contains(string(got), c.want) {
			t.Errorf("%s in %s: got %.300s", c.method, c.text, got)
		}
	}
	at := e.open("a.sql", "SELECT\r\n'😀', am‸ont FROM orders")
	var actions []struct{ Edit protocol.WorkspaceEdit }
	e.call("textDocument/codeAction", protocol.CodeActionParams{TextDocument: at.TextDocument, Range: protocol.Range{Start: at.Position, End: at.Position}}, &actions)
	if len(actions) == 0 {
		t.Fatal("no quick fix")
	}
	want := protocol.TextEdit{Range: protocol.Range{Start: protocol.Position{Line: 1, Character: 6}, End: protocol.Position{Line: 1, Character: 11}}, NewText: "amount"}
	if got := actions[0].Edit.Changes[at.TextDocument.URI]; len(got) != 1 || got[0] != want {
		t.Errorf("the fix is %v", got)
	}
}

func TestTheServerOutlivesFaults(t *testing.T) {
	e := newEditor(t)
	e.notify("textDocument/didChange", object{"textDocument": 7})
	e.notify("textDocument/didChange", object{"textDocument": object{"uri": "file:///closed.sql", "version": 1}, "contentChanges": []object{}})
	e.save("init.sql", "PANIC")
	at := e.open("a.sql", "SELECT ‸id FROM orders")
	if _, err := e.conn.Call(t.Context(), "textDocument/hover", at, nil); err == nil || !strings.Contains(err.Error(), "on purpose") {
		t.Errorf("a panic gave %v", err)
	}
	if got := e.diagnostics(at.TextDocument.URI, 1); !strings.HasPrefix(got, "2 ") {
		t.Errorf("a file that was not checked shows %q", got)
	}
	e.save("init.sql", orders)
	e.notify("textDocument/didSave", object{"textDocument": at.TextDocument})
	if got := e.diagnostics(at.TextDocument.URI, 1); got != "" {
		t.Errorf("afterwards it shows %q", got)
	}
	e.call("shutdown", nil, nil)
	e.notify("exit", nil)
	if err := <-e.ended; err != nil {
		t.Error(err)
	}
	e = newEditor(t)
	e.notify("exit", nil)
	if err := <-e.ended; !errors.Is(err, ErrNoShutdown) {
		t.Errorf("an exit without a shutdown gave %v", err)
	}
}
