package sqlbind

import (
	"slices"
	"strings"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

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
	view := p.job.LookUp(id)
	if view == nil && p.job.IsExternal(id) {
		return nil, p.unsupported(path.Range(), "the table %s, which is kept in the catalog %s", path, id[0])
	}
	if view == nil {
		return nil, p.unknownTable(path, id)
	}
	node, err := view.Read()
	if err != nil {
		return nil, diag.AsFailure(err).At(p.locate(path.Range()))
	}
	t := &table{node: node, fields: slices.Clone(columnsOf(node)), definition: view.Definition}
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
	case p.job.Space(id[0]) == nil, len(path.Names) == 2 && p.job.Space(id[0], id[1]) == nil:
		missing, within, hint = path.Names[0].Text, "", ""
	case p.job.Space(id[0], id[1]) == nil:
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
