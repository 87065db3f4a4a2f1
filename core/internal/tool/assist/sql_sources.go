package assist

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/job"
	"tableplay/core/internal/lang/script"
	"tableplay/core/types"
)

// relation is something that a statement reads, as far as its tokens tell. A column's type may be nil.
type relation struct {
	name, alias string
	// view is nil for a subquery and an item of WITH.
	view    *catalog.View
	columns []types.Field
	// isVariable says that the alias is a variable of a pattern.
	isVariable bool
}

// maxNesting bounds how far subqueries are followed into each other.
const maxNesting = 6

// lookUp returns a table as the whole program leaves it or, where that has lost it, as the script above the statement does.
func (p *sqlPlace) lookUp(path []string) *catalog.View {
	if len(path) > len(catalog.Identifier{}) {
		return nil
	}
	view := p.job.LookUp(p.job.Namespace.Qualify(path...))
	if view != nil && view.Blocked == nil || p.job.Language != api.SQL {
		return view
	}
	if p.above == nil {
		request := *p.job.Request
		request.Program, request.Release = p.text[:p.statement.at(0).Range.Start], p.job.Release.String()
		p.above = job.New(&request)
		p.above.Language = api.SQL
		script.Build(p.above)
	}
	return p.above.LookUp(p.above.Namespace.Qualify(path...))
}

// commonTables returns the items of WITH, wherever they stand in the statement.
func (p *sqlPlace) commonTables() []relation {
	var found []relation
	for i, t := range p.statement {
		if t.isName() && p.statement.at(i-1).is("WITH", ",") && p.statement.at(i+1).is("AS") && p.statement.at(i+2).is("(") {
			columns := p.outputs(p.statement[i+3:p.statement.closing(i+2)], found, 1)
			found = append(found, relation{name: t.name(), columns: columns})
		}
	}
	return found
}

// relations returns what can be named at the cursor: first by the innermost query, and then by those round it.
func (p *sqlPlace) relations() []relation {
	found := p.patternRelations()
	if found != nil {
		return found
	}
	common := p.commonTables()
	for _, l := range slices.Backward(p.levels) {
		start, end := l.open+1, len(p.statement)
		if l.open >= 0 {
			end = max(start, p.statement.closing(l.open))
		}
		for i := start; i < end; i++ {
			switch t := p.statement[i]; {
			case t.is("("):
				i = p.statement.closing(i)
			case t.is("SELECT") && i < p.before:
				start = i
			case t.is("SELECT"):
				end = i
			}
		}
		found = append(found, p.readBy(p.statement[start:end], common, 0)...)
	}
	return found
}

// readBy returns the relations in the FROM clause of one query.
func (p *sqlPlace) readBy(query tokens, common []relation, depth int) []relation {
	var found []relation
	inFrom := false
	for i := 0; i < len(query); i++ {
		switch t := query[i]; {
		case t.is("("):
			i = query.closing(i)
		case t.is("FROM", "JOIN") || t.is(",") && inFrom:
			inFrom = true
			found = append(found, p.relationAt(query[i+1:], common, depth))
		case t.is("WHERE", "GROUP", "ORDER", "SELECT"):
			inFrom = false
		}
	}
	return found
}

// relationAt reads the relation that some tokens start with, and its alias.
func (p *sqlPlace) relationAt(ts tokens, common []relation, depth int) relation {
	if ts.at(0).is("LATERAL") {
		ts = ts[1:]
	}
	var r relation
	var last int
	switch {
	case ts.at(0).is("("):
		last = ts.closing(0)
		r.columns = p.outputs(ts[1:last], common, depth+1)
	case ts.at(1).is("("):
		last = ts.closing(1)
		r = p.windowed(ts[2:last], common)
	default:
		r, last = p.namedRelation(ts, common)
	}
	rest := ts[min(last+1, len(ts)):]
	if rest.at(0).is("FOR") { // FOR SYSTEM_TIME AS OF a.b
		rest = rest[min(5, len(rest)):]
		for rest.at(0).is(".", "(") {
			rest = rest[min(2, len(rest)):]
		}
	}
	if rest.at(0).is("AS") {
		rest = rest[1:]
	}
	if rest.at(0).isName() {
		r.alias = rest[0].name()
	}
	if r.alias != "" && rest.at(1).is("(") {
		r.columns = nil
		for _, item := range rest[2:rest.closing(1)].split() {
			r.columns = append(r.columns, types.Field{Name: item.at(0).name()})
		}
	}
	return r
}

// namedRelation returns the table whose path some tokens start with, and the position of the path's last name.
func (p *sqlPlace) namedRelation(ts tokens, common []relation) (r relation, last int) {
	for ts.at(last + 1).is(".") {
		last += 2
	}
	r.name = ts.at(last).name()
	if i := slices.IndexFunc(common, func(c relation) bool { return c.name == r.name }); i >= 0 {
		return common[i], last
	}
	r.view = p.lookUp(ts.pathEndingAt(last))
	r.columns = viewColumns(r.view)
	return r, last
}

// windowed returns the table that the arguments of a table function name, with the columns that a window adds.
func (p *sqlPlace) windowed(arguments tokens, common []relation) relation {
	i := slices.IndexFunc(arguments, func(t token) bool { return t.is("TABLE") })
	if i < 0 {
		return relation{}
	}
	r, _ := p.namedRelation(arguments[i+1:], common)
	r.columns = append(slices.Clip(r.columns), types.Field{Name: "window_start"}, types.Field{Name: "window_end"}, types.Field{Name: "window_time"})
	return r
}

// outputs returns the columns that a query names. Those that it only passes on keep their types.
func (p *sqlPlace) outputs(query tokens, common []relation, depth int) []types.Field {
	if !query.at(0).is("SELECT") || depth > maxNesting {
		return nil
	}
	end := 1
	for ; end < len(query) && !query[end].is("FROM"); end++ {
		if query[end].is("(") {
			end = min(query.closing(end), len(query)-1)
		}
	}
	read := p.readBy(query, common, depth)
	var columns []types.Field
	for _, item := range query[1:end].split() {
		last, owner := item.at(len(item)-1), ""
		if item.at(len(item) - 2).is(".") {
			owner = item.at(len(item) - 3).name()
		}
		given := columnsOf(read, owner)
		switch i := types.IndexOf(given, last.name()); {
		case last.is("*"):
			columns = append(columns, given...)
		case i >= 0 && (len(item) == 1 || owner != ""):
			columns = append(columns, given[i])
		case last.isName():
			columns = append(columns, types.Field{Name: last.name()})
		}
	}
	return columns
}

// goesBy reports whether a qualifier means the relation. The empty one means every relation.
func (r relation) goesBy(owner string) bool {
	return owner == "" || r.alias == owner || r.alias == "" && r.name == owner
}

func columnsOf(relations []relation, owner string) []types.Field {
	var columns []types.Field
	for _, r := range relations {
		if r.goesBy(owner) {
			columns = append(columns, r.columns...)
		}
	}
	return columns
}

// declared returns the columns of the CREATE TABLE round the cursor, with their types if it was accepted.
func (p *sqlPlace) declared() relation {
	open := p.elements()
	if open < 0 {
		return relation{}
	}
	if view := p.lookUp(p.statement.pathEndingAt(open - 1)); view != nil && view.Definition != nil {
		return relation{name: view.Name, view: view, columns: viewColumns(view)}
	}
	var r relation
	for _, item := range p.statement[open+1 : p.statement.closing(open)].split() {
		if len(item) > 1 && item[0].isName() {
			r.columns = append(r.columns, types.Field{Name: item[0].name()})
		}
	}
	return r
}

// target returns the table of the INSERT whose column list or partition the cursor is in, or nil.
func (p *sqlPlace) target() *catalog.View {
	l := p.level()
	last := l.open - 1
	if l.owner.is("PARTITION") {
		last--
	}
	path := p.statement.pathEndingAt(last)
	if l.open < 0 || l.isQuery || !p.statement.at(last-2*len(path)+1).is("INTO", "OVERWRITE") {
		return nil
	}
	return p.lookUp(path)
}

// visible returns the columns that can be named at the cursor without a qualifier.
func (p *sqlPlace) visible() []types.Field {
	if columns := columnsAt(p.job, p.offset); len(columns) > 0 && p.elements() < 0 && p.patternRelations() == nil {
		return columns
	}
	relations := p.relations()
	if len(relations) == 0 && p.statement.at(0).is("SELECT", "INSERT") { // SELECT is typed before its FROM.
		for _, view := range p.declaredViews() {
			relations = append(relations, relation{columns: viewColumns(view)})
		}
	}
	return append(columnsOf(relations, ""), p.declared().columns...)
}

// members returns what may follow a path and a dot: a relation's columns, or the fields of a row.
func (p *sqlPlace) members(path []string) []types.Field {
	fields := columnsOf(p.relations(), path[0])
	if len(fields) > 0 {
		path = path[1:]
	} else {
		fields = p.visible()
	}
	for _, name := range path {
		i := types.IndexOf(fields, name)
		if i < 0 || fields[i].Type == nil {
			return nil
		}
		fields = fields[i].Type.Fields
	}
	return fields
}
