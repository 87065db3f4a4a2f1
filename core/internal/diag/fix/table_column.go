package fix

import (
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/sqldialect"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// ComputeColumn keeps a column of CREATE TABLE for the queries, but computes it from one that is stored.
type ComputeColumn struct {
	// Name and Type are where the column is declared.
	Name, Type source.Range
	// Stored names the new column, StoredType is its type, and Value is the expression.
	Stored            string
	StoredType, Value Code
	// Renamed, if set, is the name that the computed column takes, everywhere, since the stored one needs the old name.
	Renamed string
}

// Edits returns none if the column must be renamed, and its name may also stand for something else.
func (c ComputeColumn) Edits(p *diag.Program) []source.Edit {
	if c.Renamed == "" {
		declaration := Format("%s, %s AS %s", c.StoredType, Written(c.Name), c.Value)
		return Together(Replace(c.Name, Column(c.Stored)), Replace(c.Type, declaration)).Edits(p)
	}
	uses, declaredOnce := otherUses(p, c.Stored, c.Name)
	calls, onlyInCalls := dollarCalls(p, c.Stored)
	if !declaredOnce || !onlyInCalls {
		return nil
	}
	intents := []diag.Intent{Replace(c.Type, Format("%s, %s AS %s", c.StoredType, Column(c.Renamed), c.Value))}
	for _, use := range uses {
		intents = append(intents, Replace(use, Column(c.Renamed)))
	}
	for _, name := range calls {
		intents = append(intents, Rename(name, c.Renamed))
	}
	return Together(intents...).Edits(p)
}

// otherUses returns where the program's SQL has a name, apart from its declaration.
func otherUses(p *diag.Program, name string, declaration source.Range) (uses []source.Range, declaredOnce bool) {
	declaredOnce = true
	seen := map[source.Range]bool{declaration: true}
	for _, query := range p.Queries {
		tokens := sql.Tokens(query.Text, sqldialect.Of(p.Release))
		for i, token := range tokens {
			at := query.Locate(token.Range)
			if token.Kind == sql.FunctionToken || strings.Trim(token.Range.In(query.Text), "`") != name || seen[at] {
				continue
			}
			seen[at], uses = true, append(uses, at)
			if i+1 < len(tokens) && startsType(tokens[i+1].Range.In(query.Text)) {
				declaredOnce = false
			}
		}
	}
	return uses, declaredOnce
}

// dollarCalls returns where the Table API names a column as $("name") or $"name", and whether it does so in no other way.
func dollarCalls(p *diag.Program, name string) (names []source.Range, onlyInCalls bool) {
	if p.Language == api.SQL {
		return nil, true
	}
	for from := 0; ; {
		at := found(from, strings.Index(p.Text[from:], `"`+name+`"`), len(name)+2)
		if at.IsZero() {
			break
		}
		if !strings.HasSuffix(strings.TrimSuffix(p.Text[:at.Start], "("), "$") {
			return nil, false
		}
		names, from = append(names, source.Range{Start: at.Start + 1, End: at.End - 1}), at.End
	}
	inString := slices.ContainsFunc(p.Expressions, func(e source.Mapped) bool { return strings.Contains(e.Text, name) })
	return names, !inString && (p.Language != api.Scala || !strings.Contains(p.Text, "'"+name))
}

func startsType(word string) bool {
	return strings.Contains(" TIMESTAMP TIMESTAMP_LTZ DATE TIME BIGINT INT INTEGER STRING VARCHAR DOUBLE DECIMAL ", " "+strings.ToUpper(word)+" ")
}
