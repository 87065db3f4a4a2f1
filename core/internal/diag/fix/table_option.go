package fix

import (
	"slices"

	"tableplay/core/internal/diag"
	"tableplay/grammar/source"
)

// TableOption gives an option of a table a value, in a WITH clause or in a descriptor.
type TableOption struct {
	Key, Value string
	// Current is the value that the option has, if it has one. After is the value of another option, which a new one follows.
	Current, After source.Range
}

// Edits replaces the value, or adds the option.
func (o TableOption) Edits(p *diag.Program) []source.Edit {
	switch {
	case !o.Current.IsZero():
		return Replace(o.Current, Text(o.Value)).Edits(p)
	case slices.ContainsFunc(p.Queries, func(query source.Mapped) bool { return query.Holds(o.After.Start) }):
		return Replace(o.After, Format("%s, %s = %s", It, Text(o.Key), Text(o.Value))).Edits(p)
	}
	return Replace(o.After, Format("%s).option(%s, %s", It, Text(o.Key), Text(o.Value))).Edits(p)
}
