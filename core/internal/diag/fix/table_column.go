package fix

import (
	"strings"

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

// Edits returns none if the column must be renamed, and another table declares one of the same name.
func (c ComputeColumn) Edits(p *diag.Program) []source.Edit {
	if c.Renamed == "" {
		declaration := Format("%s, %s AS %s", c.StoredType, Written(c.Name), c.Value)
		return Together(Replace(c.Name, Column(c.Stored)), Replace(c.Type, declaration)).Edits(p)
	}
	uses, declaredOnce := otherUses(p, c.Stored, c.Name)
	if !declaredOnce {
		return nil
	}
	intents := []diag.Intent{Replace(c.Type, Format("%s, %s AS %s", c.StoredType, Column(c.Renamed), c.Value))}
	for _, use := range uses {
		intents = append(intents, Replace(use, Column(c.Renamed)))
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

func startsType(word string) bool {
	return strings.Contains(" TIMESTAMP TIMESTAMP_LTZ DATE TIME BIGINT INT INTEGER STRING VARCHAR DOUBLE DECIMAL ", " "+strings.ToUpper(word)+" ")
}
