package export

import (
	"slices"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// Observed is a result that a test of the project looks at: a sink, or else a table, which Results.java hands over by its name.
type Observed struct {
	Name string
	Sink *catalog.Definition
	// Variable is the one that holds the table. Without one, the name is that of an entry of the catalog.
	Variable string
	Range    source.Range
}

func (p *project) isObserved(d *catalog.Definition) bool {
	return slices.ContainsFunc(p.Observed, func(o Observed) bool { return o.Sink == d })
}

// keepObserved hands each observed table to Results.java, in a statement after the one that makes it.
func (e *editor) keepObserved() error {
	for _, o := range e.Observed {
		stmt, table := e.statementAt(o.Range), o.Variable
		declaration := e.declarationAt(o.Range)
		for _, call := range e.calls("createTemporaryView", "registerTable") {
			if stmt != nil && covers(stmt.Span(), call.Range) {
				declaration = call
			}
		}
		if declaration != nil && table == "" {
			stmt, table = e.statementAt(declaration.Range), declaration.X.Span().In(e.text)+".from("+exprtext.Quote("`"+o.Name+"`")+")"
		}
		_, returns := stmt.(*jvm.Return)
		if stmt == nil || table == "" || returns {
			return cannot(diag.Say("export.observed", "table", o.Name)).At(o.Range)
		}
		if o.Sink == nil {
			e.addAfter(stmt, e.class("sample.Results")+".keep("+exprtext.Quote(o.Name)+", "+table+")")
		}
	}
	return nil
}
