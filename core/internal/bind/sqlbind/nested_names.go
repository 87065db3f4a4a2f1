package sqlbind

import (
	"slices"
	"strings"

	"tableplay/core/types"
	"tableplay/grammar/sql"
)

// A query may name a field of a ROW column without the column: age for family.age. That is how HBase tables are often read.

// route is the names that lead from a row to one of its fields, however deep, and that field's type.
type route struct {
	names []string
	to    *types.Type
}

// routesTo returns the shortest ways to a name among some fields or within them. More than one make it ambiguous.
func (b *exprBinder) routesTo(name string, fields []types.Field) (found []route) {
	level := []route{{to: &types.Type{Fields: fields}}}
	for len(found) == 0 && len(level) > 0 {
		var next []route
		for _, outer := range level {
			// The next search of the scope reports a budget that is spent.
			if outer.names != nil && b.Budget.Search(len(outer.to.Fields)) != nil {
				return nil
			}
			for _, field := range outer.to.Fields {
				if field.Name == name {
					found = append(found, route{append(slices.Clone(outer.names), name), field.Type})
				} else if field.Type.IsComposite() && !b.scope.standalone && b.clause != "USING" {
					next = append(next, route{append(slices.Clone(outer.names), field.Name), field.Type})
				}
			}
		}
		level = next
	}
	return found
}

// nestedOwners returns the relations that have a name only within a column, and the type that the first gives it.
func (b *exprBinder) nestedOwners(s *scope, name string) (owners []*relation, t *types.Type) {
	for _, r := range slices.Backward(s.relations) {
		if types.IndexOf(r.fields, name) >= 0 {
			continue
		}
		if routes := b.routesTo(name, r.fields); routes != nil {
			owners, t = append(owners, r), routes[0].to
		}
	}
	return owners, t
}

func (b *exprBinder) ambiguousField(name sql.Name, routes []route) error {
	f := b.invalid(name.Range, "Column '%s' is ambiguous", name.Text)
	var paths []string
	for _, r := range routes {
		path := strings.Join(mapEach(r.names, b.dialect.Quote), ".")
		paths = append(paths, path)
		b.replace(f, name.Range, path)
	}
	return f.Explain("sql-ambiguous-column.field", "column", name.Text, "paths", paths)
}
