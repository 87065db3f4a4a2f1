package assist

import (
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/sqldialect"
	"tableplay/core/types"
)

const sqlKeywords = "SELECT, DISTINCT, FROM, WHERE, GROUP BY, HAVING, ORDER BY, LIMIT, AS, JOIN, LEFT JOIN, ON, UNION ALL, WITH, " +
	"CASE, WHEN, THEN, ELSE, END, AND, OR, NOT, IN, BETWEEN, LIKE, IS NULL, IS NOT NULL, OVER, PARTITION BY, INTERVAL, " +
	"TABLE, TUMBLE, HOP, CUMULATE, SESSION, DESCRIPTOR"

func (p *place) completeSQL() []api.Completion {
	inner := p.inner()
	if inner.inComment {
		return nil
	}
	previous := wordBefore(p.text, skipSpaceBefore(p.text, p.word.Start)).In(p.text)
	if slices.Contains([]string{"FROM", "JOIN", "INTO", "TABLE"}, strings.ToUpper(previous)) {
		return p.views()
	}
	if dot := inner.dotBefore(p.word); dot >= p.content.Start {
		return p.sqlColumns(p.membersOf(wordBefore(p.text, dot).In(p.text)))
	}
	return slices.Concat(p.sqlColumns(p.columnsInQuery()), p.sqlFunctions(), keywords(sqlKeywords))
}

func (p *place) sqlColumns(columns []types.Field) []api.Completion {
	var found []api.Completion
	for i, column := range columns {
		insert := column.Name
		if !strings.HasSuffix(p.text[:p.word.Start], "`") {
			insert = sqldialect.Of(p.job.Release).Quote(insert)
		}
		if types.IndexOf(columns, column.Name) == i {
			found = append(found, p.columnCompletion(column, insert))
		}
	}
	return found
}

// queryWords returns the names in the SQL round the cursor, which need not parse.
func (p *place) queryWords() []string {
	text := p.content.In(p.text)
	if embedded, ok := p.embedded(); ok {
		text = embedded.Text.Text
	}
	return strings.FieldsFunc(text, func(r rune) bool { return !isNameRune(r) })
}

// columnsInQuery returns the columns of the SELECT round the cursor or, if that is broken, of each table that the text names.
func (p *place) columnsInQuery() []types.Field {
	columns := columnsAt(p.job, p.offset)
	if len(columns) > 0 {
		return columns
	}
	for _, word := range slices.Compact(slices.Sorted(slices.Values(p.queryWords()))) {
		if view := p.job.View(word); view != nil {
			columns = append(columns, viewColumns(view)...)
		}
	}
	return columns
}

// membersOf returns the columns of a table or its alias, or the fields of a column.
func (p *place) membersOf(owner string) []types.Field {
	words := p.queryWords()
	for i, word := range words {
		alias := words[i+1 : min(i+3, len(words))]
		if len(alias) == 2 && !strings.EqualFold(alias[0], "AS") {
			alias = alias[:1]
		}
		if view := p.job.View(word); view != nil && (word == owner || slices.Contains(alias, owner)) {
			return viewColumns(view)
		}
	}
	columns := p.columnsInQuery()
	if i := types.IndexOf(columns, owner); i >= 0 {
		return columns[i].Type.Fields
	}
	return columns
}

func (p *place) sqlFunctions() []api.Completion {
	var names []string
	for _, f := range function.All() {
		if p.job.Has(f.InSQL) {
			names = append(names, f.SQLNames()...)
		}
	}
	for _, f := range aggregate.All() {
		if p.job.Has(f.InSQL) {
			names = append(names, f.SQL...)
		}
	}
	slices.Sort(names)
	var found []api.Completion
	for _, name := range slices.Compact(names) {
		f := p.namedInSQL(name)
		completion := api.Completion{Label: name, Kind: "function", Insert: name, Help: p.help(f)}
		if params, called := f.parameters(name, true, true); called {
			completion.Detail = "(" + strings.Join(params, ", ") + ")"
		}
		found = append(found, completion)
	}
	return found
}
