package assist

import (
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/sqldialect"
	"tableplay/core/internal/job"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// sqlPlace is a cursor in SQL: in a script, or in a string of a program.
type sqlPlace struct {
	*place
	sqlSite
	// code is the SQL, and cursor the place in it. The ranges of tokens count in it too.
	code   string
	cursor int
	// isExpression says that the SQL is no statement, as in callSql.
	isExpression bool
	// above is the job of the statements before the cursor's, once it is needed.
	above *job.Job
}

// inSQL returns the cursor's place in SQL, or nil if it is in none.
func (p *place) inSQL() *sqlPlace {
	s := &sqlPlace{place: p, code: p.text, cursor: p.offset}
	if p.job.Language != api.SQL {
		if p.quoted.IsZero() || p.stringLanguage() != sqlText {
			return nil
		}
		call, _ := p.call()
		s.isExpression = slices.Contains([]string{"callSql", "columnByExpression", "watermark"}, call.name.In(p.text))
		s.code, s.cursor = p.sqlOfString()
	}
	s.sqlSite = locateInSQL(s.code, s.cursor, sqldialect.Of(p.job.Release))
	return s
}

// sqlOfString returns the text that the string round the cursor is a part of, or else the string alone.
func (p *place) sqlOfString() (code string, cursor int) {
	if embedded, ok := p.embedded(); ok {
		for i := range len(embedded.Text.Text) {
			switch at := embedded.Text.Locate(source.Range{Start: i, End: i + 1}); p.offset {
			case at.Start:
				return embedded.Text.Text, i
			case at.End:
				return embedded.Text.Text, i + 1
			}
		}
	}
	return strings.ReplaceAll(p.content.In(p.text), `\n`, " \n"), p.offset - p.content.Start
}

// inProgram moves a range that touches the cursor from the SQL to the program.
func (p *sqlPlace) inProgram(r source.Range) source.Range {
	r = r.Shift(p.offset - p.cursor)
	return source.Range{Start: max(r.Start, 0), End: min(r.End, len(p.text))}
}

func (p *sqlPlace) assist() api.Assistance {
	if !p.comment.IsZero() {
		return p.assistInHint()
	}
	if p.inString() {
		return p.assistInString()
	}
	return api.Assistance{Replace: p.word, Hover: p.hoverSQL(), Tree: p.tree(), Signature: p.signatureInSQL(), Completions: p.completeSQL()}
}

// completeSQL returns what fits a place outside strings and comments.
func (p *sqlPlace) completeSQL() []api.Completion {
	l, last := p.level(), p.back(1)
	switch {
	case p.current.Kind == sql.NumberToken:
		return nil
	case p.isExpression:
		return p.completeExpression()
	case p.before == 0, last.is("EXPLAIN"), last.is("BEGIN") && p.before > 1:
		return keywords(statementStarts)
	case p.optionsHere() != nil:
		return p.completeOption(p.optionsHere(), "'")
	case p.wantsType():
		return p.types()
	case last.is("IF") && l.open < 0 && !l.isQuery, last.is("NOT") && p.back(2).is("IF"):
		return keywords(p.continuations(existence))
	case len(p.levels) > 1 && p.levels[1].open == p.elements():
		return p.completeElement()
	case p.wantsTable():
		return p.tables()
	case p.target() != nil:
		return slices.Concat(p.sqlColumns(viewColumns(p.target())), keywords("SELECT"))
	case l.open < 0 && l.clause == "":
		return p.completeStatement()
	case l.open >= 0 && p.createsTable() && p.statement.at(l.open-2).is("LIKE"):
		return p.phrase(likeOptions)
	case l.owner.is("TABLE") && last.is("("):
		return slices.Concat(keywords(windowTables), p.userFunctions())
	case l.owner.is("OVER") && (last.is("(") || p.followsOperand()):
		return keywords(overClauses + ", ASC, DESC, AND")
	case last.is("(") && l.owner.is("FROM", "JOIN", "AS", "EXISTS", "LATERAL"), last.is("UNION", "INTERSECT", "EXCEPT", "ALL"):
		return keywords(queryStarts)
	}
	return p.completeExpression()
}

// phrase offers the rest of a keyword that is begun, or else the whole list.
func (p *sqlPlace) phrase(list string) []api.Completion {
	if rest := p.continuations(list); rest != "" {
		return keywords(rest)
	}
	return keywords(list)
}

func (p *sqlPlace) wantsType() bool {
	l, last := p.level(), p.back(1)
	switch {
	case last.is("RETURNING"), last.is("AS") && l.owner.is("CAST", "TRY_CAST"):
		return true
	case p.statement.at(l.open).is("<") && !l.owner.is("ROW"):
		return l.item == p.before
	}
	isFieldList := p.statement.at(l.open).is("<") || l.owner.is("ROW") && p.elements() >= 0
	return isFieldList && l.item == p.before-1
}

func (p *sqlPlace) types() []api.Completion {
	found := keywords(sqlTypes)
	for i := range found {
		found[i].Kind = "type"
	}
	return found
}

func (p *sqlPlace) wantsTable() bool {
	l, last, first := p.level(), p.back(1), p.statement.at(0)
	switch {
	case l.clause == "FROM" || l.clause == "JOIN":
		return l.item == p.before
	case last.is("TABLE", "VIEW"):
		return !first.is("CREATE") || l.open >= 0
	case l.open < 0 && l.clause == "":
		return last.is("INTO", "OVERWRITE", "DESCRIBE", "DESC", "LIKE", "FROM") || last.is("EXISTS") && !first.is("CREATE")
	}
	return false
}

// tables offers what has been declared above the cursor.
func (p *sqlPlace) tables() []api.Completion {
	var found []api.Completion
	for _, common := range p.commonTables() {
		found = append(found, tableCompletion(common.name, common.columns))
	}
	found = append(found, p.views()...)
	for i, table := range found {
		if !strings.Contains(table.Label, ".") {
			found[i].Insert = p.quote(table.Label)
		}
	}
	if p.level().isQuery {
		found = append(found, keywords(tableStarts)...)
	}
	return found
}

// completeStatement offers the words of a statement before its query, if it has one.
func (p *sqlPlace) completeStatement() []api.Completion {
	first, last := p.statement.at(0), p.back(1)
	switch rest := p.continuations(statementStarts + ", " + tableClauses); {
	case rest != "":
		return keywords(rest)
	case first.is("CREATE") && last.is("TABLE", "VIEW", "FUNCTION", "DATABASE"):
		return keywords("IF NOT EXISTS")
	case last.is("AS"), first.is("WITH") && last.is(")"):
		return keywords(queryStarts)
	case !p.followsOperand():
		return nil
	case p.createsTable():
		return keywords(tableClauses)
	case first.is("CREATE", "WITH"):
		return keywords("AS, WITH")
	case first.is("ALTER"):
		return keywords(alterations)
	case first.is("INSERT", "EXECUTE", "EXPLAIN"):
		return keywords(queryStarts + ", PARTITION")
	}
	return nil
}

// completeElement offers the parts of a column, a watermark or a key in CREATE TABLE.
func (p *sqlPlace) completeElement() []api.Completion {
	element := p.statement[p.levels[1].item:p.before]
	inBracket := len(p.levels) > 2
	switch {
	case len(element) == 0:
		return keywords(elementStarts)
	case element.at(1).is("AS"), element.at(0).is("WATERMARK") && len(element) > 3:
		return p.completeExpression()
	case p.back(1).is("FOR"), inBracket && p.level().owner.is("KEY"):
		return p.sqlColumns(p.declared().columns)
	case inBracket:
		return nil
	case len(element) == 1 && element[0].is("WATERMARK", "PRIMARY"):
		return keywords(p.continuations(elementStarts))
	case element[0].is("WATERMARK"):
		return keywords("AS")
	case element[0].is("PRIMARY", "CONSTRAINT"):
		return p.phrase("NOT ENFORCED, PRIMARY KEY")
	case len(element) == 1:
		return append(p.types(), keywords("AS")...)
	}
	return p.phrase(columnTraits)
}

func (p *sqlPlace) completeExpression() []api.Completion {
	l, last := p.level(), p.back(1)
	switch {
	case last.is("."):
		return p.sqlColumns(p.members(p.statement.pathEndingAt(p.before - 2)))
	case last.is("AS") && l.isQuery:
		return nil // a new name follows
	case last.Kind == sql.StringToken && p.back(2).is("INTERVAL"):
		return keywords(timeUnits)
	case last.is("GROUP", "ORDER", "PARTITION", "IS", "LEFT", "RIGHT", "FULL", "CROSS", "FOR", "NULLS"):
		return keywords(p.continuations(afterOperand["JOIN"] + ", " + afterOperand["ORDER"] + ", PARTITION BY, " + operators))
	case l.owner.is("DESCRIPTOR"):
		return p.sqlColumns(columnsOf(p.relations(), ""))
	case l.owner.is(strings.Split(windowTables, ", ")...) && !p.followsOperand() && p.levels[len(p.levels)-2].clause != "GROUP" &&
		(last.is("(") || p.statement.at(l.open+1).is("TABLE")):
		return keywords("TABLE, DESCRIPTOR, INTERVAL")
	case p.followsOperand() && l.owner.is("CAST", "TRY_CAST"):
		return keywords("AS")
	case p.followsOperand() && p.inCase():
		return keywords(insideCase + ", " + operators)
	case p.followsOperand():
		return keywords(afterOperand[l.clause])
	}
	found := p.sqlColumns(p.visible())
	for _, r := range p.relations() {
		if r.alias != "" {
			found = append(found, tableCompletion(r.alias, r.columns))
		}
	}
	if last.is("(") && l.owner.is("IN") {
		found = append(found, keywords("SELECT")...)
	}
	return slices.Concat(found, p.userFunctions(), p.sqlFunctions(), keywords(operandStarts))
}

// inCase reports whether the item at the cursor has a CASE without its END.
func (p *sqlPlace) inCase() bool {
	open := 0
	for _, t := range p.statement[p.level().item:p.before] {
		open += map[string]int{"CASE": 1, "END": -1}[t.word]
	}
	return open > 0
}

// quote returns a name as it must be inserted at the cursor.
func (p *sqlPlace) quote(name string) string {
	if strings.HasPrefix(p.current.code, "`") {
		return name
	}
	return sqldialect.Of(p.job.Release).Quote(name)
}

func (p *sqlPlace) sqlColumns(columns []types.Field) []api.Completion {
	var found []api.Completion
	offered := map[string]bool{}
	for _, column := range columns {
		if !offered[column.Name] {
			found = append(found, p.columnCompletion(column, p.quote(column.Name)))
		}
		offered[column.Name] = true
	}
	return found
}

func (p *sqlPlace) userFunctions() []api.Completion {
	var found []api.Completion
	for _, f := range p.job.Functions {
		found = append(found, api.Completion{Label: f.Name, Kind: "function", Insert: p.quote(f.Name), Detail: f.Class})
	}
	return found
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
