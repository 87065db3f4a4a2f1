package assist

import "slices"

// patternRelations returns, for a cursor inside MATCH_RECOGNIZE, the table that the clause reads, and then that table
// once more for each variable of the pattern. Elsewhere it returns nil.
func (p *sqlPlace) patternRelations() []relation {
	i := slices.IndexFunc(p.levels, func(l level) bool { return l.owner.is("MATCH_RECOGNIZE") })
	if i < 1 {
		return nil
	}
	open := p.levels[i].open
	input := p.relationAt(p.statement[min(p.levels[i-1].item, open-1):open-1], p.commonTables(), 0)
	found, clause := []relation{input}, p.statement[open:p.statement.closing(open)]
	start := slices.IndexFunc(clause, func(t token) bool { return t.is("PATTERN") })
	if start < 0 || !clause.at(start+1).is("(") {
		return found
	}
	for _, t := range clause[start+1 : clause.closing(start+1)] {
		if t.isName() && !slices.ContainsFunc(found, func(r relation) bool { return r.alias == t.name() }) {
			variable := input
			variable.alias, variable.isVariable = t.name(), true
			found = append(found, variable)
		}
	}
	return found
}
