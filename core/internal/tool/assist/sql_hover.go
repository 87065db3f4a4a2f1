package assist

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/catalog"
	"tableplay/core/types"
	"tableplay/grammar/sql"
)

// hoverSQL describes the token at the cursor. Its type comes from the bound statement, or else from what the tokens name.
func (p *sqlPlace) hoverSQL() *api.Hover {
	var bound *api.Hover
	if p.root() != nil {
		bound = p.hover()
	}
	if p.current.code == "" {
		return bound
	}
	isCall := p.statement.at(p.before + 1).is("(")
	if help := p.functionHelp(p.current.word); isCall && help != "" && !p.namesTable() {
		hover := cmp.Or(bound, &api.Hover{Range: p.word, Title: p.current.code})
		hover.Help = help
		return hover
	}
	if p.current.Kind == sql.KeywordToken || p.current.Kind == sql.NumberToken {
		return bound
	}
	if p.namesTable() {
		return p.hoverRelation()
	}
	if p.back(1).is("AS") && p.level().clause == "SELECT" {
		return p.hoverNewName()
	}
	column := p.hoverOrigin()
	if column != nil && bound != nil && bound.Range.Contains(p.word.Start) {
		column.Type, column.Help = bound.Type, strings.TrimSpace(column.Help+" "+bound.Help)
	}
	return cmp.Or(column, bound, p.hoverRelation())
}

// hoverNewName gives the name after AS the type of the item that it names.
func (p *sqlPlace) hoverNewName() *api.Hover {
	item := *p.place
	item.offset = p.inProgram(p.back(2).Range).End
	if named := item.root(); named != nil {
		return &api.Hover{Range: p.inProgram(p.current.Range), Title: p.current.name(), Type: p.summary(named.Type)}
	}
	return nil
}

// namesTable reports whether the token at the cursor stands where only a table can.
func (p *sqlPlace) namesTable() bool {
	return p.wantsTable() && !p.statement.at(p.before+1).is("(") || p.back(1).is("TABLE", "VIEW", "INTO", "EXISTS")
}

func (p *sqlPlace) functionHelp(name string) string {
	if _, isWindow := windowParameters[name]; isWindow && slices.ContainsFunc(p.levels, func(l level) bool { return l.clause == "FROM" || l.clause == "JOIN" }) {
		return p.job.Say("sql-help." + strings.ToLower(name))
	}
	return p.help(p.namedInSQL(name))
}

// hoverRelation describes a table, a view or an alias by its columns.
func (p *sqlPlace) hoverRelation() *api.Hover {
	name := p.current.name()
	r := relation{view: p.lookUp(p.statement.pathEndingAt(p.before))}
	r.columns = viewColumns(r.view)
	known := append(p.commonTables(), p.relations()...)
	if i := slices.IndexFunc(known, func(k relation) bool { return k.alias == name || k.view == nil && k.name == name }); i >= 0 {
		r = known[i]
	}
	if len(r.columns) == 0 {
		return nil
	}
	hover := &api.Hover{Range: p.inProgram(p.current.Range), Title: name, Type: p.schemaText(r.columns)}
	switch {
	case r.isVariable:
		hover.Help = p.job.Say("sql-help.variable", "name", name)
	case r.view == nil:
	case r.view.Definition == nil:
		hover.Help = p.job.Say("sql-help.view", "table", r.view.Name)
	case r.view.Definition.Options.ConnectorName() != "":
		hover.Help = p.job.Say("sql-help.table", "table", r.view.Name, "connector", r.view.Definition.Options.ConnectorName())
	}
	return hover
}

// hoverOrigin describes a column, and says which relation it comes from.
func (p *sqlPlace) hoverOrigin() *api.Hover {
	path := p.statement.pathEndingAt(p.before)
	name, owner := path[len(path)-1], strings.Join(path[:len(path)-1], ".")
	candidates := append(p.relations(), p.declared())
	if view := p.target(); view != nil {
		candidates = []relation{{name: view.Name, view: view, columns: viewColumns(view)}}
	}
	for _, r := range candidates {
		if i := types.IndexOf(r.columns, name); i >= 0 && r.goesBy(owner) {
			return &api.Hover{Range: p.inProgram(p.current.Range), Title: name, Type: p.summary(r.columns[i].Type), Help: p.origin(r, name)}
		}
	}
	return nil
}

func (p *sqlPlace) origin(r relation, name string) string {
	table := cmp.Or(r.name, r.alias)
	var declared catalog.Column
	if r.view != nil && r.view.Definition != nil {
		d := r.view.Definition
		if i := types.IndexOf(d.Fields, name); i >= 0 {
			declared = d.Columns[i]
		}
	}
	switch {
	case r.isVariable:
		return p.job.Say("sql-help.variable-column", "name", r.alias)
	case table == "":
		return ""
	case r.view != nil && types.IndexOf(viewColumns(r.view), name) < 0:
		return p.job.Say("sql-help.window-column", "table", table)
	case declared.Expr != nil:
		return p.job.Say("sql-help.computed", "table", table, "code", p.job.Code(declared.Expr.Range))
	case declared.Metadata:
		return p.job.Say("sql-help.metadata", "table", table, "key", declared.Key())
	}
	return p.job.Say("sql-help.column", "table", table)
}

// windowParameters are those of the window functions that stand in FROM.
var windowParameters = map[string]string{
	"TUMBLE":   "TABLE data, DESCRIPTOR(time), size, offset",
	"HOP":      "TABLE data, DESCRIPTOR(time), slide, size, offset",
	"CUMULATE": "TABLE data, DESCRIPTOR(time), step, size, offset",
	"SESSION":  "TABLE data PARTITION BY key, DESCRIPTOR(time), gap",
}

// signatureInSQL describes the innermost call round the cursor, or the row of VALUES that an insert is given.
func (p *sqlPlace) signatureInSQL() *api.Signature {
	for i, l := range slices.Backward(p.levels) {
		name := l.owner.word
		if l.isQuery || l.open < 0 || l.open == p.elements() {
			return nil
		}
		if list, isWindow := windowParameters[name]; isWindow && p.levels[i-1].clause != "GROUP" {
			return newSignature(name, strings.Split(list, ", "), l.argument, p.functionHelp(name))
		}
		f := p.namedInSQL(name)
		if params, known := f.parameters(name, true, true); known {
			return newSignature(l.owner.code, params, l.argument, p.help(f))
		}
		if i == 1 && p.levels[0].clause == "VALUES" {
			return p.insertedRow(l.argument)
		}
	}
	return nil
}

// insertedRow lists the columns that a row of INSERT .. VALUES must give.
func (p *sqlPlace) insertedRow(argument int) *api.Signature {
	into := slices.IndexFunc(p.statement, func(t token) bool { return t.is("INTO", "OVERWRITE") })
	sink, last := p.namedRelation(p.statement[into+1:], nil)
	if into < 0 || sink.view == nil || sink.view.Definition == nil {
		return nil
	}
	d, open := sink.view.Definition, into+last+2
	var names, params []string
	for _, column := range d.Columns {
		if column.Expr == nil && !column.Virtual {
			names = append(names, column.Name)
		}
	}
	if p.statement.at(open).is("(") {
		names = nil
		for _, item := range p.statement[open+1 : p.statement.closing(open)].split() {
			names = append(names, item.at(0).name())
		}
	}
	for _, name := range names {
		if i := types.IndexOf(d.Fields, name); i >= 0 {
			name += " " + p.summary(d.Fields[i].Type)
		}
		params = append(params, name)
	}
	return newSignature(sink.name, params, argument, "")
}
