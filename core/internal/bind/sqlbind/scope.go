package sqlbind

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// relation is a table in a FROM clause.
type relation struct {
	alias string
	// qualifiers are the catalog and database of a table that has no alias.
	qualifiers []string
	// fields are its columns as SQL names them, which may repeat. They start at offset in the scope's row.
	fields []types.Field
	offset int
	// table is the name that its alias hides, and hidden names the columns that * leaves out.
	table  string
	hidden []string
}

// scope is the tables that an expression can name, and the row that they make together.
type scope struct {
	parent    *scope // the enclosing query's
	node      logical.Node
	columns   []types.Field
	relations []*relation
	shared    []sharedColumn
	// joins are those that the hints of the SELECT may be for.
	joins []hinted
	// written is the SELECT, if the scope is that of one.
	written *sql.Select
	// standalone marks the columns of a definition or of callSql, which belong to no table.
	standalone bool
}

// sharedColumn is a column that USING or NATURAL merges.
type sharedColumn struct {
	name      string
	positions []int
}

func (s *scope) names() []string { return types.Names(s.visibleColumns()) }

func (s *scope) visibleColumns() []types.Field {
	var fields []types.Field
	for _, r := range s.relations {
		for i, field := range r.fields {
			fields = append(fields, types.Field{Name: field.Name, Type: s.columns[r.offset+i].Type})
		}
	}
	return fields
}

func (s *scope) aliases() []string {
	var aliases []string
	for ; s != nil; s = s.parent {
		for _, r := range s.relations {
			if r.alias != "" {
				aliases = append(aliases, r.alias)
			}
		}
	}
	return aliases
}

// owners returns a relation for each column of that name.
func (s *scope) owners(name string) []*relation {
	var owners []*relation
	for _, r := range s.relations {
		for _, field := range r.fields {
			if field.Name == name {
				owners = append(owners, r)
			}
		}
	}
	return owners
}

// relationOf returns the relation that a path starts with, and how many of its names that takes.
func (s *scope) relationOf(path []string) (*relation, int) {
	for _, r := range s.relations {
		full := append(slices.Clone(r.qualifiers), r.alias)
		for n := min(len(full), len(path)); n > 0 && r.alias != ""; n-- {
			if slices.Equal(path[:n], full[len(full)-n:]) {
				return r, n
			}
		}
	}
	return nil, 0
}

// column resolves a name, which may be qualified by a table and may go on into a row's fields.
func (b *exprBinder) column(path sql.Path) (*typed.Expr, error) {
	names := path.Texts()
	if i := slices.Index(b.aliases, names[0]); i >= 0 && len(names) == 1 {
		return b.aliased[i], nil
	}
	for s := b.scope; s != nil; s = s.parent {
		if err := b.Budget.Search(len(s.columns)); err != nil {
			return nil, err
		}
		r, taken := s.relationOf(names[:len(names)-1])
		if r == nil {
			owners := s.owners(names[0])
			nested, t := b.nestedOwners(s, names[0])
			if len(owners) > 0 {
				t = owners[0].fields[types.IndexOf(owners[0].fields, names[0])].Type
			}
			if t == nil || len(names) > 1 && !t.IsComposite() {
				continue
			}
			owners = append(owners, nested...)
			if len(owners) > 1 {
				return b.sharedOrAmbiguous(s, path, owners)
			}
			r = owners[0]
		}
		return b.columnOf(s, r, path, taken)
	}
	return nil, b.unknownName(path)
}

func (b *exprBinder) sharedOrAmbiguous(s *scope, path sql.Path, owners []*relation) (*typed.Expr, error) {
	name := path.Names[0]
	for _, shared := range s.shared {
		if shared.name == name.Text && len(shared.positions) == len(owners) && s == b.scope && b.clause != "WHERE" {
			return b.merged(shared, name.Range), nil
		}
	}
	return nil, b.ambiguous(name, owners)
}

func (b *exprBinder) merged(shared sharedColumn, at source.Range) *typed.Expr {
	sides := mapEach(shared.positions, func(i int) *typed.Expr { return typed.NewColumn(b.scope.columns, i, at) })
	return b.operator("COALESCE", sides...)
}

func (b *exprBinder) ambiguous(name sql.Name, owners []*relation) error {
	f := b.invalid(name.Range, "Column '%s' is ambiguous", name.Text)
	if owners[0] == owners[1] {
		return f.Explain("sql-ambiguous-column.repeated", "column", name.Text)
	}
	tables := mapEach(owners, func(owner *relation) string { return owner.alias })
	for _, owner := range owners {
		if owner.alias != "" {
			b.surround(f, name.Range, b.dialect.Quote(owner.alias)+".", "")
		}
	}
	return f.Explain("sql-ambiguous-column", "column", name.Text, "tables", tables)
}

// columnOf resolves the names of a path that follow those which picked a relation.
func (b *exprBinder) columnOf(s *scope, r *relation, path sql.Path, taken int) (*typed.Expr, error) {
	rest := sql.Path{Names: path.Names[taken:]}
	var names []string
	fields := r.fields
	for i, name := range rest.Names {
		switch routes := b.routesTo(name.Text, fields); {
		case len(routes) == 0:
			return nil, b.notInTable(r, rest, i, fields)
		case len(routes) > 1 && len(routes[0].names) > 1:
			return nil, b.ambiguousField(name, routes)
		case len(routes) > 1:
			return nil, b.ambiguous(name, []*relation{r, r})
		default:
			names, fields = append(names, routes[0].names...), routes[0].to.Fields
		}
	}
	e := typed.NewColumn(s.columns, r.offset+types.IndexOf(r.fields, names[0]), path.Range())
	e.Name = names[0]
	if s != b.scope {
		e = b.outerReference(s, e)
	}
	for _, name := range names[1:] {
		e = b.field(e, name)
	}
	return e, nil
}

func (b *binder) field(row *typed.Expr, name string) *typed.Expr {
	return b.operator("DOT", row, stringLiteral(name, row.Range))
}

func (b *exprBinder) notInTable(r *relation, path sql.Path, missing int, fields []types.Field) error {
	name, names := path.Names[missing], types.Names(fields)
	hint := ""
	if missing == 0 {
		hint = didYouMean(name.Text, names)
	}
	f := b.invalid(path.Range(), "Column '%s' not found in table '%s'%s", path, r.alias, hint).Lacking(path.String())
	if b.scope.standalone && missing > 0 {
		f = b.invalid(name.Range, "Unknown field '%s'", name.Text).Lacking(path.String())
	}
	f.Range = b.locate(name.Range)
	if missing > 0 {
		f.Explain("sql-unknown-column.field", "column", path.Names[missing-1].Text, "field", name.Text, "fields", names)
	} else {
		f.Explain("sql-unknown-column.in-table", "column", name.Text, "table", r.alias, "columns", names)
		if owners := b.scope.owners(name.Text); len(owners) == 1 && owners[0].alias != "" {
			written := source.Range{Start: name.Range.Start - len(r.alias) - 1, End: name.Range.End}
			if strings.HasPrefix(b.code(written), r.alias+".") {
				b.replace(f, written, owners[0].alias+"."+b.code(name.Range))
			}
		}
	}
	return b.suggest(f, name.Range, diag.Nearest(name.Text, names))
}

func (b *exprBinder) unknownName(path sql.Path) error {
	name, names := path.Names[0], b.scope.names()
	if len(path.Names) > 1 && !b.scope.standalone {
		return b.unknownQualifier(path)
	}
	f := b.invalid(name.Range, "Column '%s' not found in any table%s", name.Text, didYouMean(name.Text, names)).Lacking(name.Text)
	if b.scope.standalone {
		f = b.invalid(path.Range(), "Unknown identifier '%s'", path).Lacking(path.String())
	}
	if item := b.selected(name.Text); item != nil {
		f.Explain("sql-alias-not-visible", "alias", name.Text, "clause", b.clause).
			See(b.locate(item.Name().Range), diag.Say("sql-alias-not-visible.defined"))
		if b.firstCall(item.Expr, true) != nil {
			return f.Explain("sql-alias-not-visible.over", "alias", name.Text, "clause", b.clause)
		}
		written := b.oneLine(item.Expr.Outer)
		if item.Expr.Kind == sql.Infix && b.clause != "GROUP BY" {
			written = "(" + written + ")"
		}
		return b.replace(f, name.Range, written)
	}
	f.Explain("sql-unknown-column", "column", name.Text, "columns", names)
	if len(names) == 1 && strings.Contains(names[0], ",") {
		f.Explain("sql-unknown-column.one-name", "column", name.Text, "name", names[0])
	}
	if nearest := diag.Nearest(name.Text, names); nearest != "" {
		return b.suggest(f, name.Range, nearest)
	}
	if before := strings.TrimSpace(b.text.Text[:name.Range.Start]); strings.HasSuffix(before, "=") && b.clause == "WHERE" {
		b.write(f, fix.Text(name.Text), fix.Replace(name.Range, fix.Text(name.Text)))
	}
	return f
}

// selected returns the item of the select list that has an alias, or nil.
func (b *exprBinder) selected(alias string) *sql.SelectItem {
	for _, item := range b.items {
		if name := item.Name(); name != nil && name.Text == alias && item.Expr.Kind != sql.Star &&
			(item.Expr.Kind != sql.Column || item.Expr.Path.String() != alias) {
			return item
		}
	}
	return nil
}

func (b *exprBinder) unknownQualifier(path sql.Path) error {
	qualifier, aliases := sql.Path{Names: path.Names[:len(path.Names)-1]}, b.scope.aliases()
	name := qualifier.String()
	f := b.invalid(qualifier.Range(), "Table '%s' not found%s", name, didYouMean(name, aliases))
	if i := slices.Index(b.scope.names(), path.Names[0].Text); i >= 0 && i < len(b.scope.columns) {
		return f.Explain("sql-unknown-column.no-fields", "column", path.Names[0].Text, "type", b.scope.columns[i].Type)
	}
	f.Explain("sql-unknown-table.qualifier", "table", name, "tables", aliases)
	for _, owner := range b.scope.owners(path.Last().Text) {
		b.suggest(f, qualifier.Range(), owner.alias)
	}
	return f
}
