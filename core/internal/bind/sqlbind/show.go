package sqlbind

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// listing is the rows of a SHOW or a DESCRIBE.
type listing struct {
	columns []types.Field
	rows    [][]value.Value
}

func textColumns(names ...string) []types.Field {
	return mapEach(names, func(name string) types.Field { return types.Field{Name: name, Type: types.String()} })
}

// listOf returns one column of names, sorted.
func listOf(column string, names ...string) *listing {
	rows := mapEach(slices.Compact(slices.Sorted(slices.Values(names))), func(name string) []value.Value { return []value.Value{value.String(name)} })
	return &listing{textColumns(column), rows}
}

// show returns the table of a SHOW or a DESCRIBE.
func (b *binder) show(s *sql.Statement) (logical.Node, error) {
	l, err := b.listingOf(s)
	if f := diag.AsFailure(err); f != nil && f.Verdict == diag.NotSupported && b.Method != "" {
		b.PassOver() // a program has other tables to show
		return nil, nil
	} else if f != nil {
		return nil, f
	}
	values := &logical.Values{Base: b.base(s.Kind(), s.Range(), l.columns), Listing: true}
	keeps := func(string) bool { return true }
	if s.Show != nil && s.Show.Filter != nil {
		keeps = nameFilter(s.Show.Filter)
	}
	for _, row := range l.rows {
		if keeps(row[0].Str()) {
			exprs := make([]*typed.Expr, len(row))
			for i, v := range row {
				exprs[i] = typed.NewLiteral(v, l.columns[i].Type, source.Range{})
			}
			values.Rows = append(values.Rows, exprs)
		}
	}
	return values, nil
}

func nameFilter(filter *sql.NameFilter) func(string) bool {
	wildcards := strings.NewReplacer(`\\%`, "%", `\\_`, "_", "%", ".*", "_", ".")
	flags := map[sql.Words]string{"LIKE": "(?s)", "ILIKE": "(?is)"}[filter.Op]
	pattern, err := regexp.Compile(flags + "^" + wildcards.Replace(regexp.QuoteMeta(filter.Pattern.Value)) + "$")
	return func(name string) bool { return (err == nil && pattern.MatchString(name)) != filter.Not }
}

func (b *binder) listingOf(s *sql.Statement) (*listing, error) {
	kind, current := s.Kind(), b.Namespace.Qualify()
	switch {
	case treatmentOf(kind) != modelled:
		return nil, b.unsupported(s.Range(), "%s", kind)
	case !b.Has(release.CatalogStatements):
		return nil, b.unsupported(s.Range(), "%s on Flink %s", kind, b.Release)
	case s.Describe != nil:
		return b.describe(*s.Describe.Path)
	}
	switch subject := s.Show.Subject(); subject {
	case "COLUMNS":
		return b.describe(*s.Show.Columns)
	case "CREATE TABLE", "CREATE VIEW":
		text, err := b.showCreate(*s.Show.Object, string(s.Show.Created))
		return listOf("result", text), err
	case "CURRENT CATALOG":
		return listOf("current catalog name", current[0]), nil
	case "CURRENT DATABASE":
		return listOf("current database name", current[1]), b.checkLocal(s, current[0])
	case "CATALOGS":
		return listOf("catalog name", b.SpacesIn("")...), nil
	case "MODULES", "FULL MODULES":
		if b.UnknownModules != nil {
			return nil, b.UnknownModules
		}
		l := listOf("module name", "core")
		if subject == "FULL MODULES" {
			l.columns, l.rows[0] = append(l.columns, types.Field{Name: "used", Type: types.Of(types.Boolean)}), append(l.rows[0], value.Bool(true))
		}
		return l, nil
	}
	return b.listSpace(s)
}

func (b *binder) checkLocal(s *sql.Statement, catalogName string) error {
	if b.IsExternal(catalog.Identifier{catalogName}) {
		return b.unsupported(s.Range(), "%s in the catalog %s", s.Kind(), catalogName)
	}
	return nil
}

// listSpace lists what a catalog or a database holds.
func (b *binder) listSpace(s *sql.Statement) (*listing, error) {
	subject, id := s.Show.Subject(), b.Namespace.Qualify()
	if in := s.Show.In; in != nil {
		id = b.Namespace.Qualify(append(in.Texts(), "")...)
		if subject == "DATABASES" {
			id[0] = in.String()
		}
		if err := b.checkShownSpace(*in, id, subject); err != nil {
			return nil, err
		}
	}
	if err := b.checkLocal(s, id[0]); err != nil {
		return nil, err
	}
	var names []string
	switch subject {
	case "DATABASES":
		return listOf("database name", b.SpacesIn(id[0])...), nil
	case "USER FUNCTIONS":
		for _, f := range b.Functions {
			if f.Scope < catalog.TemporaryCatalog || f.ID[0] == id[0] && f.ID[1] == id[1] {
				names = append(names, strings.ToLower(f.Name))
			}
		}
		return listOf("function name", names...), nil
	}
	entries := b.In(id[0], id[1])
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		switch view := entries[name]; {
		case view.Blocked != nil:
			return nil, view.Blocked
		case subject == "TABLES" || view.Definition == nil:
			names = append(names, name)
		}
	}
	return listOf(strings.ToLower(strings.TrimSuffix(subject, "S"))+" name", names...), nil
}

func (b *binder) checkShownSpace(in sql.Path, id catalog.Identifier, subject string) error {
	switch {
	case len(in.Names) > 2 && b.Has(release.ShowNamesItsFormat):
		return b.tooManyParts(in, "SHOW "+subject+" from/in identifier [ "+in.String()+" ] format error, it should be [catalog_name.]database_name.")
	case len(in.Names) > 2:
		return b.tooManyParts(in, "show "+strings.ToLower(subject)+" from/in identifier [ "+in.String()+" ] format error")
	case b.Space(id[0]) == nil:
		return b.noCatalog(diag.Validation("Catalog %s does not exist", id[0]), in.Names[0])
	case subject != "DATABASES" && b.Space(id[0], id[1]) == nil:
		return b.missing(diag.Validation("Database '%s'.'%s' doesn't exist.", id[0], id[1]), in, b.SpacesIn(id[0]), false)
	}
	return nil
}
