package sqlbind

import (
	"slices"
	"strings"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/sql"
)

func (b *binder) identify(path sql.Path) catalog.Identifier {
	return b.Namespace.Qualify(path.Texts()...)
}

// tableNames lists what can be named without qualifiers, other than the tables that Table.toString registers.
func (b *binder) tableNames() []string {
	names := mapEach(b.commonTables, func(common commonTable) string { return common.name })
	for _, view := range b.Views {
		if !strings.HasPrefix(view.Name, "UnnamedTable$") && !slices.Contains(names, view.Name) {
			names = append(names, view.Name)
		}
	}
	return names
}

func (b *binder) namedTable(path sql.Path, hints *sql.Hints) (*table, error) {
	for _, common := range slices.Backward(b.commonTables) {
		if len(path.Names) == 1 && common.name == path.Last().Text {
			b.withOptions(nil, catalog.Identifier{}, hints, true)
			return common.table, nil
		}
	}
	id := b.identify(path)
	view := b.LookUp(id)
	if view == nil && b.IsExternal(id) {
		return nil, b.externalTable(path, id)
	}
	if view == nil {
		return nil, b.unknownTable(path, id)
	}
	b.noteRead(id, view)
	view = b.withOptions(view, id, hints, true)
	node, err := view.Read()
	if err == nil {
		err = b.checkSources(node)
	}
	if err != nil {
		return nil, diag.AsFailure(err).At(b.locate(path.Range()))
	}
	if failure := b.crashOfView(node); failure != nil {
		return nil, failure.At(b.locate(path.Range()))
	}
	if failure := missingKey(node, map[logical.Node]bool{}); failure != nil {
		return nil, failure
	}
	t := &table{node: node, fields: slices.Clone(columnsOf(node)), definition: view.Definition, hidden: b.hiddenColumns(view.Definition, node)}
	for i, field := range t.fields {
		t.fields[i].Type = withoutLegacy(field.Type, node, i)
	}
	return t, nil
}

// missingKey finds upserts without a key beneath a table of the Table API. SQL has Flink translate that table at once.
func missingKey(node logical.Node, seen map[logical.Node]bool) *diag.Failure {
	if scan, ok := node.(*logical.Scan); ok && scan.HasUpserts() && len(scan.PrimaryKey) == 0 {
		return scan.MissingKey()
	}
	if node.Info().Clause || seen[node] {
		return nil
	}
	seen[node] = true
	for _, input := range node.Info().Inputs {
		if failure := missingKey(input, seen); failure != nil {
			return failure
		}
	}
	return nil
}

func (b *binder) externalTable(path sql.Path, id catalog.Identifier) error {
	return b.unsupported(path.Range(), "the table %s, which is kept in the catalog %s", path, id[0])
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
	plain := t.WithChildren(mapEach(t.Children(), func(child *types.Type) *types.Type { return withoutLegacy(child, nil, 0) }))
	plain.Legacy, plain.Modern = "", nil
	if t.Root == types.Structured {
		return types.RowOf(plain.Fields...).WithNotNull(t.NotNull)
	}
	return plain
}

func (b *binder) unknownTable(path sql.Path, id catalog.Identifier) error {
	name, names := path.Last(), b.tableNames()
	missing, within, hint := name.Text, id[0]+"."+id[1], ""
	if b.Has(release.TableNameHints) {
		hint = didYouMean(name.Text, names)
	}
	switch {
	case len(path.Names) == 1 && hint == "":
		within = ""
	case b.Space(id[0]) == nil, len(path.Names) == 2 && b.Space(id[0], id[1]) == nil:
		missing, within, hint = path.Names[0].Text, "", ""
	case b.Space(id[0], id[1]) == nil:
		missing, within, hint = id[1], id[0], ""
	}
	if within != "" {
		within = " within '" + within + "'"
	}
	return b.explainUnknownTable(b.invalid(path.Range(), "Object '%s' not found%s%s", missing, within, hint), path)
}

func (b *binder) explainUnknownTable(f *diag.Failure, path sql.Path) *diag.Failure {
	name, names := path.Last().Text, b.tableNames()
	f.Explain("sql-unknown-table", "table", path, "tables", names)
	if strings.HasPrefix(name, "UnnamedTable$") {
		return f.Explain("sql-unknown-table.elsewhere", "table", name)
	}
	if slices.Contains(names, name) {
		return b.suggest(f, path.Range(), name)
	}
	for _, t := range b.Tables {
		if t.Name == name && t.Node != nil {
			f.Explain("sql-unknown-table.variable", "table", name).See(t.Range, diag.Say("sql-unknown-table.declared"))
			return f.Propose(diag.Say("sql-unknown-table.concatenate", "table", name), fix.SpliceVariable{Query: b.text, At: path.Range(), Name: name})
		}
	}
	if len(names) == 1 {
		return b.suggest(f, path.Range(), names[0])
	}
	return b.suggest(f, path.Range(), diag.Nearest(name, names))
}
