package assist

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/bind/tablebind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/flinkapi/surface"
	"tableplay/core/internal/job"
	"tableplay/core/internal/session"
	"tableplay/core/types"
	"tableplay/grammar/stringexpr"
)

// language is what a string holds.
type language uint8

const (
	plainText language = iota
	columnName
	tableName
	functionName
	stringExpression
	sqlText
)

// stringLanguage tells what the string round the cursor holds, by what the job made of it or else by the call that takes it.
func (p *place) stringLanguage() language {
	if p.scala && strings.HasSuffix(p.text[:p.quoted.Start], "$") {
		return columnName
	}
	if embedded, ok := p.embedded(); ok && embedded.SQL {
		return sqlText
	} else if ok {
		return stringExpression
	}
	call, _ := p.call()
	switch name := call.name.In(p.text); name {
	case "$", "col", "range", "primaryKey":
		return columnName
	case "sqlQuery", "executeSql", "sqlUpdate", "addInsertSql", "explainSql", "callSql":
		return sqlText
	case "columnByExpression", "watermark":
		if call.argument > 0 {
			return sqlText
		}
		return columnName
	case "from", "scan", "executeInsert", "insertInto", "addInsert", "dropTemporaryView":
		return tableName
	case "call":
		if call.argument > 0 {
			return plainText
		}
		return functionName
	default:
		takesString := func(m surface.Method) bool { return m.Name == name && m.WentWithStrings() }
		if slices.ContainsFunc(p.methodsAfter(p.dotBefore(call.name)), takesString) {
			return stringExpression
		}
	}
	if strings.HasPrefix(strings.ToUpper(strings.TrimSpace(p.content.In(p.text))), "SELECT ") {
		return sqlText
	}
	return plainText
}

func (p *place) embedded() (session.Embedded, bool) {
	for _, embedded := range p.job.Embedded {
		if origin := embedded.Text.Origin(); !origin.IsZero() && origin.Contains(p.offset) {
			return embedded, true
		}
	}
	return session.Embedded{}, false
}

// completions returns all that fits the place. The editor narrows it by what is typed.
func (p *place) completions() []api.Completion {
	if p.quoted.IsZero() {
		return p.completeCode()
	}
	closed := func(filler string) *job.Job { return p.reaching(p.quoted, strconv.Quote(filler)) }
	switch p.stringLanguage() {
	case columnName:
		return p.columns(closed("x"), func(name string) string { return name })
	case tableName:
		return p.views()
	case functionName:
		return p.functionsByName(nil, false)
	case stringExpression:
		return p.completeString(closed("x"))
	default:
		return nil
	}
}

func (p *place) completeCode() []api.Completion {
	if dot := p.dotBefore(p.word); dot >= 0 {
		methods := p.methodsAfter(dot)
		var receiver *types.Type
		if len(methods) > 0 && methods[0].Class == "BaseExpressions" {
			receiver = p.typeBefore(dot)
		}
		return p.methods(slices.DeleteFunc(methods, func(m surface.Method) bool { return !p.fits(behind(m), receiver) }), "method")
	}
	if p.scala && strings.HasSuffix(p.text[:p.word.Start], "'") {
		return p.columns(p.reaching(p.word, "x"), func(name string) string { return name })
	}
	var found []api.Completion
	if built := p.reaching(p.word, `$("x")`); knows(built, p.word.Start) {
		found = append(p.columns(built, p.reference), p.methods(p.methodsAfter(-1), "function")...)
	}
	for _, table := range p.job.Tables {
		if table.Node != nil && table.Range.End < p.offset && table.Name != "" && p.job.Code(table.Range) == table.Name {
			found = append(found, tableCompletion(table.Name, table.Node.Info().Columns))
		}
	}
	return found
}

func (p *place) reference(column string) string {
	if p.scala {
		return "$" + strconv.Quote(column)
	}
	return "$(" + strconv.Quote(column) + ")"
}

// columns offers the columns in scope, or inside a field list the stream's fields.
func (p *place) columns(built *job.Job, write func(name string) string) []api.Completion {
	at := p.word.Start
	if built != p.job && !p.quoted.IsZero() {
		at = p.quoted.Start
	}
	var found []api.Completion
	for _, column := range columnsAt(built, at) {
		found = append(found, p.columnCompletion(column, write(column.Name)))
	}
	if mapping := mappingAt(built, at); mapping != nil && len(found) == 0 {
		for _, field := range mapping.Fields {
			found = append(found, api.Completion{Label: field.Name, Kind: "column", Insert: write(field.Name), Detail: field.Type})
		}
	}
	return found
}

func (p *place) columnCompletion(column types.Field, insert string) api.Completion {
	return api.Completion{Label: column.Name, Kind: "column", Insert: insert, Detail: p.summary(column.Type)}
}

// summary returns "" for a type that is not known.
func (p *place) summary(t *types.Type) string {
	if t == nil {
		return ""
	}
	return t.Summary(p.job.Release)
}

func tableCompletion(name string, columns []types.Field) api.Completion {
	return api.Completion{Label: name, Kind: "table", Insert: name, Detail: strings.Join(types.Names(columns), ", ")}
}

// declaredViews returns the tables and views that have a name of the user's and, in a script, stand above the cursor.
func (p *place) declaredViews() []*catalog.View {
	return slices.DeleteFunc(slices.Clone(p.job.Views), func(view *catalog.View) bool {
		return p.job.Language == api.SQL && view.Range.Start > p.offset || strings.HasPrefix(view.Name, "UnnamedTable$")
	})
}

func (p *place) views() []api.Completion {
	var found []api.Completion
	for _, view := range p.declaredViews() {
		found = append(found, tableCompletion(view.Name, viewColumns(view)))
	}
	return found
}

func viewColumns(view *catalog.View) []types.Field {
	if view == nil {
		return nil
	}
	if view.Definition != nil {
		return view.Definition.WithRowtime()
	}
	node, err := view.Read()
	if err != nil {
		return nil
	}
	return node.Info().Columns
}

// methods offers each name once, with the parameters of its last overload, which is not the one that takes a string.
func (p *place) methods(methods []surface.Method, kind string) []api.Completion {
	var found []api.Completion
	for _, name := range surface.Names(methods) {
		var method surface.Method
		bare := true
		for _, overload := range methods {
			if overload.Name == name {
				method, bare = overload, bare && len(overload.Params) == 0
			}
		}
		insert := name
		if bare && !p.scala && !strings.HasPrefix(p.text[p.word.End:], "(") {
			insert += "()"
		}
		found = append(found, api.Completion{
			Label: name, Kind: kind, Insert: insert, Detail: "(" + strings.Join(parametersOf(method), ", ") + ")",
			Help: p.methodHelp(method),
		})
	}
	return found
}

func parametersOf(method surface.Method) []string {
	if names, known := behind(method).parameters(method.Name, false, false); known {
		return names
	}
	return method.ParamLabels()
}

// functionsByName offers the names that a string expression or call(..) can use.
func (p *place) functionsByName(receiver *types.Type, suffix bool) []api.Completion {
	var found []api.Completion
	for _, name := range slices.Compact(slices.Sorted(slices.Values(tablebind.FunctionNames(p.job.Context())))) {
		f := p.named(name)
		params, known := f.parameters(name, false, true)
		if !known && p.job.Function(name) == nil || !p.fits(f, receiver) || suffix && len(params) == 0 {
			continue
		}
		completion := api.Completion{Label: name, Kind: "function", Insert: name, Help: p.help(f)}
		if suffix {
			completion.Kind, params = "method", params[1:]
		}
		completion.Detail = "(" + strings.Join(params, ", ") + ")"
		found = append(found, completion)
	}
	return found
}

func keywords(words string) []api.Completion {
	var found []api.Completion
	for word := range strings.SplitSeq(words, ", ") {
		if word != "" {
			found = append(found, api.Completion{Label: word, Kind: "keyword", Insert: word})
		}
	}
	return found
}

func (p *place) completeString(built *job.Job) []api.Completion {
	inner := p.inner()
	if inner.inComment {
		return nil
	}
	if dot := inner.dotBefore(p.word); dot >= p.content.Start {
		receiver := p.typeInString(inner, dot, columnsAt(built, p.quoted.Start))
		found := p.functionsByName(receiver, true)
		if receiver == nil || receiver.Is(types.Numbers) {
			found = append(found, keywords("years, months, days, hours, minutes, seconds, millis, rows")...)
		}
		return found
	}
	if call, _ := inner.call(); call.name.In(p.text) == "cast" {
		return keywords(stringTypes)
	}
	columns := slices.DeleteFunc(p.columns(built, func(name string) string { return name }), func(c api.Completion) bool {
		return !stringexpr.IsName(c.Label)
	})
	return slices.Concat(columns, p.functionsByName(nil, false), keywords("as, over"))
}

const stringTypes = "STRING, INT, LONG, DOUBLE, FLOAT, DECIMAL, BOOLEAN, BYTE, SHORT, SQL_DATE, SQL_TIME, SQL_TIMESTAMP"
