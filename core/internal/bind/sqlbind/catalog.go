package sqlbind

import (
	"slices"
	"strings"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

const cannotCreate = "Could not execute CreateTable in path %s"

// identifyText returns the identifier of a path such as "db.`my table`". Text that is no path is taken for one name.
func identifyText(j *job.Job, path string) catalog.Identifier {
	if e, syntax := sql.ParseExpr(path, sql.Dialect(j.Release.String())); syntax == nil && e.Kind == sql.Column {
		return j.Namespace.Qualify(e.Path.Texts()...)
	}
	return j.Namespace.Qualify(path)
}

// Find returns the catalog's entry for a path, or nil.
func Find(j *job.Job, path string) *catalog.View { return lookUp(j, identifyText(j, path)) }

// lookUp returns the entry of an identifier. A temporary one hides a permanent one.
func lookUp(j *job.Job, id catalog.Identifier) *catalog.View {
	if i := entryOf(j, id, true); i >= 0 {
		return j.Views[i]
	}
	return j.View(id.Key())
}

func entryOf(j *job.Job, id catalog.Identifier, temporary bool) int {
	_ = j.Budget.Search(len(j.Views))
	key := id.Key()
	return slices.IndexFunc(j.Views, func(v *catalog.View) bool { return v.Name == key && v.Temporary == temporary })
}

// space returns the catalog or database at a path, or nil.
func space(j *job.Job, path ...string) *catalog.Space {
	name := strings.Join(path, ".")
	if name == catalog.DefaultCatalog || name == catalog.DefaultCatalog+"."+catalog.DefaultDatabase {
		return &catalog.Space{Path: name}
	}
	for i, s := range j.Namespace.Spaces {
		if s.Path == name || s.External && s.Path == path[0] {
			return &j.Namespace.Spaces[i]
		}
	}
	return nil
}

// IsExternal reports whether a table would be in a catalog whose tables tableplay cannot see.
func IsExternal(j *job.Job, id catalog.Identifier) bool {
	catalog := space(j, id[0])
	return catalog != nil && catalog.External
}

func (p *planner) identify(path sql.Path) catalog.Identifier {
	return p.job.Namespace.Qualify(path.Texts()...)
}

// tableNames lists what can be named without qualifiers, other than the tables that Table.toString registers.
func (p *planner) tableNames() []string {
	var names []string
	for _, common := range p.commonTables {
		names = append(names, common.name)
	}
	for _, view := range p.job.Views {
		if !strings.HasPrefix(view.Name, "UnnamedTable$") && !slices.Contains(names, view.Name) {
			names = append(names, view.Name)
		}
	}
	return names
}

func (p *planner) namedTable(path sql.Path) (*table, error) {
	for _, common := range slices.Backward(p.commonTables) {
		if len(path.Names) == 1 && common.name == path.Last().Text {
			return common.table, nil
		}
	}
	id := p.identify(path)
	view := lookUp(p.job, id)
	if view == nil && IsExternal(p.job, id) {
		return nil, p.unsupported(path.Range(), "the table %s, which is kept in the catalog %s", path, id[0])
	}
	if view == nil {
		return nil, p.unknownTable(path, id)
	}
	node, err := view.Read()
	if err != nil {
		return nil, diag.AsFailure(err).At(p.locate(path.Range()))
	}
	t := &table{node: node, fields: slices.Clone(columnsOf(node))}
	t.connector, _ = view.Definition.(*connectorTable)
	for i, field := range t.fields {
		t.fields[i].Type = withoutLegacy(field.Type, node, i)
	}
	return t, nil
}

// withoutLegacy returns the type of a column as SQL sees it, which knows none of the legacy types of Flink 1.11.
func withoutLegacy(t *types.Type, node logical.Node, column int) *types.Type {
	if !t.HasLegacy() {
		return t
	}
	if project, ok := node.(*logical.Project); ok && t.Root == types.Raw {
		if e := project.Exprs[column]; e.Target != nil {
			return e.Target.WithNotNull(false)
		} else if e.Kind == typed.Column {
			return withoutLegacy(t, project.Inputs[0], e.Index)
		}
	}
	if t.Root == types.Raw {
		return t
	}
	children := t.Children()
	for i, child := range children {
		children[i] = withoutLegacy(child, nil, 0)
	}
	plain := t.WithChildren(children)
	if plain.Legacy, plain.Modern = "", nil; t.Root == types.Structured {
		return types.RowOf(plain.Fields...).WithNotNull(t.NotNull)
	}
	return plain
}

func (p *planner) unknownTable(path sql.Path, id catalog.Identifier) error {
	name, names := path.Last(), p.tableNames()
	missing, within, hint := name.Text, id[0]+"."+id[1], ""
	if p.job.Has(release.TableNameHints) {
		hint = didYouMean(name.Text, names)
	}
	switch {
	case len(path.Names) == 1 && hint == "":
		within = ""
	case space(p.job, id[0]) == nil, len(path.Names) == 2 && space(p.job, id[0], id[1]) == nil:
		missing, within, hint = path.Names[0].Text, "", ""
	case space(p.job, id[0], id[1]) == nil:
		missing, within, hint = id[1], id[0], ""
	}
	if within != "" {
		within = " within '" + within + "'"
	}
	return p.explainUnknownTable(p.invalid(path.Range(), "Object '%s' not found%s%s", missing, within, hint), path)
}

func (p *planner) explainUnknownTable(f *diag.Failure, path sql.Path) *diag.Failure {
	name, names := path.Last().Text, p.tableNames()
	f.Explain("sql-unknown-table", "table", path, "tables", names)
	if strings.HasPrefix(name, "UnnamedTable$") {
		return f.Explain("sql-unknown-table.elsewhere", "table", name)
	}
	if slices.Contains(names, name) {
		return p.suggest(f, path.Range(), name)
	}
	for _, t := range p.job.Tables {
		if t.Name == name && t.Node != nil {
			f.Explain("sql-unknown-table.variable", "table", name).See(t.Range, diag.Say("sql-unknown-table.declared"))
			if origin := p.job.Code(p.text.Origin()); !strings.Contains(origin, "\n") || strings.Contains(origin, `"`) {
				p.fix(f, diag.Say("sql-unknown-table.concatenate", "table", name), source.Replace(path.Range(), `" + `+name+` + "`))
			}
			return f
		}
	}
	if nearest := diag.Nearest(name, names); nearest != "" {
		return p.suggest(f, path.Range(), nearest)
	}
	if len(names) == 1 {
		p.suggest(f, path.Range(), names[0])
	}
	return f
}

// register enters a view in the catalog, unless its name is taken.
func register(j *job.Job, id catalog.Identifier, view *catalog.View, ifNotExists bool) error {
	view.Name = id.Key()
	first, failure := CheckName(j, id, view.Temporary)
	switch {
	case failure == nil:
		j.Views = append(j.Views, view)
		return nil
	case first == nil:
		return failure.At(view.Range)
	case ifNotExists:
		return nil
	}
	return failure.At(view.Range).Explain("sql-statement", "name", id[2]).See(first.Range, diag.Say("sql-statement.first"))
}

// CheckName returns Flink's refusal of a new entry, or nil. If the name is taken, the caller explains that, with its holder.
func CheckName(j *job.Job, id catalog.Identifier, temporary bool) (holder *catalog.View, failure *diag.Failure) {
	switch taken := entryOf(j, id, temporary); {
	case taken >= 0 && temporary:
		return j.Views[taken], diag.Validation("Temporary table '%s' already exists", id.Quoted())
	case taken >= 0:
		return j.Views[taken], diag.Validation(cannotCreate, id.Quoted()).
			CausedBy("org.apache.flink.table.catalog.exceptions.TableAlreadyExistException",
				"Table (or view) %s.%s already exists in Catalog %s.", id[1], id[2], id[0])
	case !temporary && space(j, id[0], id[1]) == nil:
		return nil, diag.Validation(cannotCreate, id.Quoted()).Explain("sql-statement.no-database", "name", id[1])
	}
	return nil, nil
}

// MissingSink returns Flink's refusal to insert into a table that does not exist.
func MissingSink(j *job.Job, id catalog.Identifier) *diag.Failure {
	if !j.Has(release.ResolvedCatalogTables) {
		return diag.Table("Sink %s does not exists", id.Quoted())
	}
	failure := diag.Table("Cannot find table '%s' in any of the catalogs [%s], nor as a temporary table.",
		id.Quoted(), strings.Join(catalogNames(j), ", "))
	if j.Has(release.MissingSinkIsInvalid) {
		failure.Class = diag.ValidationException
	}
	return failure
}

// catalogNames lists the catalogs in the order of the small hash set that Flink prints.
func catalogNames(j *job.Job) []string {
	names := []string{catalog.DefaultCatalog}
	for _, s := range j.Namespace.Spaces {
		if !strings.Contains(s.Path, ".") {
			names = append(names, s.Path)
		}
	}
	bucket := func(name string) int {
		hash := uint32(value.StringHash(name))
		return int(hash^hash>>16) & 15
	}
	slices.SortStableFunc(names, func(a, b string) int { return bucket(a) - bucket(b) })
	return names
}
