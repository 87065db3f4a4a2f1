package assist

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/expr/sqldialect"
	"tableplay/core/types"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

func (p *sqlPlace) definitionInSQL() source.Range {
	name, next := p.current.name(), p.statement.at(p.before+1)
	switch {
	case name == "" || p.current.Kind == sql.NumberToken:
		return source.Range{}
	case p.inString():
		return p.functionClass()
	case p.namesTable():
		return p.tableDeclaration()
	case next.is("(") && p.job.Function(name) != nil:
		return p.functionNamed(name)
	case p.isExpression:
		return p.columnOfCall(name)
	}
	path := p.statement.pathEndingAt(p.before)
	candidates := append(p.relations(), p.declared())
	if view := p.target(); view != nil {
		candidates = []relation{{name: view.Name, view: view, columns: viewColumns(view)}}
	}
	for _, r := range candidates {
		switch {
		case next.is(".") && len(path) == 1 && r.goesBy(name) && r.view != nil:
			return p.placeOf(r.view, r.view.Range)
		case types.IndexOf(r.columns, name) >= 0 && r.goesBy(strings.Join(path[:len(path)-1], ".")):
			return p.columnDeclaration(r, name)
		}
	}
	return p.tableDeclaration()
}

// functionClass returns the class that the string of a CREATE FUNCTION names.
func (p *sqlPlace) functionClass() source.Range {
	if p.back(1).is("AS") && p.statement.at(0).is("CREATE") {
		name := jvm.SimpleName(strings.ReplaceAll(p.current.name(), "$", "."))
		for _, class := range p.classes() {
			if class.Name.Name == name {
				return class.Name.Range
			}
		}
	}
	return source.Range{}
}

func (p *sqlPlace) tableDeclaration() source.Range {
	for i, t := range p.statement {
		if t.name() == p.current.name() && p.statement.at(i-1).is("WITH", ",") && p.statement.at(i+1).is("AS") && p.statement.at(i+2).is("(") {
			return p.written(t)
		}
	}
	if view := p.lookUp(p.statement.pathEndingAt(p.before)); view != nil {
		return p.placeOf(view, view.Range)
	}
	return source.Range{}
}

func (p *sqlPlace) columnDeclaration(r relation, name string) source.Range {
	switch {
	case r.view == nil:
		return p.subqueryColumn(r, name)
	case r.view.Definition != nil:
		return p.placeOf(r.view, p.declaredColumn(r.view, name))
	}
	at := p.placeOf(r.view, r.view.Range)
	file := p.job.Files.At(at.Start)
	if r.view.Query == nil {
		return cmp.Or(p.lastWordIn(at, name), p.streamField(name), at)
	}
	if p.job.Language != api.SQL && !(api.File{Name: file.Name}).IsResource() {
		return at
	}
	rest := scanSQL(p.job.Text[at.Start:file.Range.End], sqldialect.Of(p.job.Release))
	rest = slices.DeleteFunc(rest, func(t token) bool { return t.Kind == sql.CommentToken })
	if item, found := rest.itemNamed(name); found {
		return item.Range.Shift(at.Start)
	}
	return at
}

// subqueryColumn returns the item that names a column of a subquery or of an item of WITH.
func (p *sqlPlace) subqueryColumn(r relation, name string) source.Range {
	ts := p.statement
	for i, t := range ts {
		if !t.is("(") || !ts.at(i+1).is("SELECT") {
			continue
		}
		end := ts.closing(i)
		alias := ts.at(end + 1)
		if alias.is("AS") {
			alias = ts.at(end + 2)
		}
		isCommon := r.name != "" && ts.at(i-1).is("AS") && ts.at(i-2).name() == r.name
		isInner := r.name == "" && i > 0 && (p.before < i || end < p.before) && (r.alias == "" || alias.name() == r.alias)
		if item, found := ts[i+1 : end].itemNamed(name); found && (isCommon || isInner) {
			return p.written(item)
		}
	}
	return source.Range{}
}

// itemNamed returns the last token of the item that has a name, in the first SELECT outside brackets.
func (ts tokens) itemNamed(name string) (token, bool) {
	start, end := -1, 0
	for ; end < len(ts) && !ts[end].is(";") && (start < 0 || !ts[end].is("FROM")); end++ {
		switch {
		case ts[end].is("("):
			end = min(ts.closing(end), len(ts)-1)
		case ts[end].is("SELECT") && start < 0:
			start = end + 1
		}
	}
	if start >= 0 {
		for _, item := range ts[start:end].split() {
			if last := item.at(len(item) - 1); last.name() == name {
				return last, true
			}
		}
	}
	return token{}, false
}

// written returns where a token of the cursor's statement stands in the program.
func (p *sqlPlace) written(t token) source.Range {
	if embedded, ok := p.embedded(); ok && p.job.Language != api.SQL && embedded.Text.Text == p.code {
		return embedded.Text.Locate(t.Range)
	}
	return p.inProgram(t.Range)
}

// placeOf moves a range of a view into the whole job. In the job of the statements above, the added files start earlier.
func (p *sqlPlace) placeOf(view *catalog.View, at source.Range) source.Range {
	if p.above != nil && slices.Contains(p.above.Views, view) && at.Start > len(p.above.Request.Program) {
		return at.Shift(len(p.text) - len(p.above.Request.Program))
	}
	return at
}
