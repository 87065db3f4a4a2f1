package streamapi

import (
	"slices"

	"tableplay/core/internal/data/typeinfo"
)

// columnAliases returns, by the name of a field of t, the names that its column gets in the table that s becomes.
// A header or JSON keys may use them in place of the field's own.
func (s *stream) columnAliases(t *typeinfo.Type) map[string][]string {
	if t == nil {
		return nil
	}
	var items [][]string
	s.reaches(sameRecords, func(below *stream) bool {
		items = s.api.clues.FieldLists[below.name]
		return len(items) > 0
	})
	fields := []string{"f0"}
	if t.IsComposite() {
		fields = t.Names()
	}
	// As in Flink, one item that names a field makes the whole list go by name.
	byName := slices.ContainsFunc(items, func(names []string) bool { return slices.Contains(fields, names[0]) })
	aliases := map[string][]string{}
	for i, names := range items {
		switch {
		case byName:
			aliases[names[0]] = append(aliases[names[0]], names[1:]...)
		case i < len(fields):
			aliases[fields[i]] = names
		}
	}
	return aliases
}
