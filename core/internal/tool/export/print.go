package export

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/grammar/jvm"
)

// printResult prints the table if the program does not.
func (e *editor) printResult() {
	const printing = ".execute().print()"
	stmt := e.statementAt(e.Table.Range)
	if e.Table.Use != "" || stmt == nil {
		return
	}
	// A table without a name is the value of a statement.
	if e.Table.Name == "" {
		switch value, ok := stmt.(*jvm.ExprStmt); {
		case !ok || value.X.Span() != e.Table.Range:
		case e.Language == api.Scala:
			e.wrap(e.Table.Range, "(", ")"+printing) // it may end in an infix call
		default:
			e.wrap(e.Table.Range, "", printing)
		}
		return
	}
	// A snippet's table is printed last, provided that what holds it is still in scope there.
	table, holder := e.Table.Name, e.Table.Name
	if _, isVariable := stmt.(*jvm.Var); !isVariable {
		for _, call := range e.calls("createTemporaryView", "registerTable", "executeSql") {
			if covers(stmt.Span(), call.Range) {
				holder = call.X.Span().In(e.text)
				table = holder + ".from(" + exprtext.Quote(e.Table.Name) + ")"
			}
		}
	}
	if e.isSnippet() && (holder == "tEnv" || slices.Contains(e.file.Body, stmt) || declares(e.file, holder)) {
		for _, s := range e.file.Body {
			if !isMember(s) && !e.isGone(s.Span()) && s.Span().End > stmt.Span().End {
				stmt = s
			}
		}
	}
	e.addAfter(stmt, table+printing)
}
