package assist

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/connector"
	"tableplay/core/internal/expr/sqldialect"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// optionList is a list of 'key' = 'value' round the cursor.
type optionList struct {
	known []knownOption
	// written holds the keys that the list has besides the cursor's.
	written connector.Options
}

// optionsHere returns the options of a table or of the session, if the cursor is among them.
func (p *sqlPlace) optionsHere() *optionList {
	l, first := p.level(), p.statement.at(0)
	switch {
	case first.is("SET", "RESET") && p.before > 0:
		return &optionList{known: p.sessionOptions()}
	case l.owner.is("WITH") && p.createsTable():
		written := p.writtenOptions(l.open)
		all := connector.Options{}
		if like := slices.IndexFunc(p.statement[l.open:], func(t token) bool { return t.is("LIKE") }); like >= 0 {
			maps.Copy(all, p.optionsOf(p.statement[l.open+like+1:]))
		}
		maps.Copy(all, written)
		return &optionList{known: p.tableOptions(all, p.declared().columns), written: written}
	case l.owner.is("SET", "RESET") && first.is("ALTER"):
		return p.optionsOver(p.statement[2:], p.writtenOptions(l.open))
	}
	return nil
}

// optionsOver returns the list that overrides the options of the table whose path some tokens start with.
func (p *sqlPlace) optionsOver(table tokens, written connector.Options) *optionList {
	all := connector.Options{}
	maps.Copy(all, p.optionsOf(table))
	maps.Copy(all, written)
	r, _ := p.namedRelation(table, nil)
	return &optionList{known: p.tableOptions(all, r.columns), written: written}
}

func (p *sqlPlace) optionsOf(table tokens) connector.Options {
	if r, _ := p.namedRelation(table, nil); r.view != nil && r.view.Definition != nil {
		return r.view.Definition.Options
	}
	return nil
}

// writtenOptions returns the options in the bracket at a position.
func (s *sqlSite) writtenOptions(open int) connector.Options {
	written := connector.Options{}
	for i := open + 1; i < s.statement.closing(open); i++ {
		if key := s.statement[i]; key.Kind == sql.StringToken && s.statement.at(i+1).is("=") && key != s.current {
			written[key.name()] = connector.Option{Value: s.statement.at(i + 2).name()}
		}
	}
	return written
}

// optionAtCursor returns the option whose key or value the cursor is in. It is zero if the key is not known.
func (p *sqlPlace) optionAtCursor(list *optionList) (found knownOption, inValue bool) {
	key := p.current.name()
	if inValue = p.back(1).is("="); inValue {
		key = p.back(2).name()
	}
	if i := slices.IndexFunc(list.known, func(o knownOption) bool { return o.key == key }); i >= 0 {
		found = list.known[i]
	}
	return found, inValue
}

// completeOption offers keys or values, each between the quotes given.
func (p *sqlPlace) completeOption(list *optionList, quote string) []api.Completion {
	var found []api.Completion
	if o, inValue := p.optionAtCursor(list); inValue {
		for _, value := range o.values {
			found = append(found, api.Completion{Label: value, Kind: "value", Insert: quote + value + quote, Help: p.valueHelp(o, value)})
		}
		return found
	}
	if !p.back(1).is("(", ",", "SET", "RESET") {
		return nil
	}
	for _, o := range list.known {
		if _, taken := list.written[o.key]; !taken {
			found = append(found, api.Completion{Label: o.key, Kind: "option", Insert: quote + o.key + quote, Detail: p.optionDetail(o), Help: p.optionHelp(o)})
		}
	}
	return found
}

// stringContent returns the place in the program of what the string round the cursor holds.
func (p *sqlPlace) stringContent() source.Range {
	content := source.Range{Start: p.current.Range.Start + 1, End: p.current.Range.End - 1}
	// A quote that is not closed yet runs on to the next one, and takes in what no key or value has.
	if strings.ContainsAny(p.current.code, "\n)") || content.End < p.cursor {
		content.End = p.cursor
	}
	return p.inProgram(content)
}

func (p *sqlPlace) assistInString() api.Assistance {
	if list := p.optionsHere(); list != nil {
		return p.assistInOption(list)
	}
	if with := slices.IndexFunc(p.statement, func(t token) bool { return t.is("WITH") }); with >= 0 && p.back(2).is("METADATA") {
		return api.Assistance{Replace: p.stringContent(), Completions: p.metadataKeys(p.writtenOptions(with + 1))}
	}
	return api.Assistance{Replace: p.word, Hover: p.hoverSQL(), Tree: p.tree(), Signature: p.signatureInSQL()}
}

// assistInOption answers for a cursor in the quotes of a key or a value.
func (p *sqlPlace) assistInOption(list *optionList) api.Assistance {
	answer := api.Assistance{Replace: p.stringContent(), Completions: p.completeOption(list, "")}
	if o, inValue := p.optionAtCursor(list); o.key != "" {
		answer.Hover = &api.Hover{Range: answer.Replace, Title: o.key, Type: p.optionDetail(o), Help: p.optionHelp(o)}
		if help := p.valueHelp(o, p.current.name()); inValue && help != "" {
			answer.Hover = &api.Hover{Range: answer.Replace, Title: p.current.name(), Help: help}
		}
	}
	return answer
}

// assistInHint answers for a cursor in a comment, which is a hint if it starts with a plus.
func (p *sqlPlace) assistInHint() api.Assistance {
	answer := api.Assistance{Replace: p.word}
	body, isHint := strings.CutPrefix(strings.TrimSuffix(p.comment.In(p.code), "*/"), "/*+")
	inner := &sqlPlace{place: p.place, code: body, cursor: p.cursor - p.comment.Start - len("/*+")}
	if !isHint || inner.cursor < 0 || inner.cursor > len(body) {
		return answer
	}
	inner.sqlSite = locateInSQL(inner.code, inner.cursor, sqldialect.Of(p.job.Release))
	switch l := inner.level(); {
	case l.owner.is("OPTIONS"):
		table := p.statement[max(p.before+1-2*len(p.statement.pathEndingAt(p.before-1)), 0):]
		list := p.optionsOver(table, inner.writtenOptions(l.open))
		if inner.inString() {
			return inner.assistInOption(list)
		}
		answer.Completions = inner.completeOption(list, "'")
	case l.open >= 0:
		answer.Completions = p.relationNames()
	default:
		for _, name := range hints(p.back(1).is("SELECT")) {
			help := p.phraseIfAny("sql-help.hint-" + strings.ToLower(strings.ReplaceAll(name, "_", "-")))
			answer.Completions = append(answer.Completions, api.Completion{Label: name, Kind: "function", Insert: name, Help: help})
			if inner.current.is(name) {
				answer.Hover = &api.Hover{Range: p.word, Title: name, Help: help}
			}
		}
	}
	return answer
}

func (p *sqlPlace) relationNames() []api.Completion {
	var found []api.Completion
	for _, r := range p.relations() {
		if name := cmp.Or(r.alias, r.name); name != "" {
			found = append(found, tableCompletion(name, r.columns))
		}
	}
	return found
}
