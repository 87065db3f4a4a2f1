package sqlbind

import (
	"maps"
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

func (b *binder) createView(c *sql.CreateView, temporary bool) error {
	id, err := b.objectID(c.Object.Path)
	if err != nil {
		return err
	}
	view, node, err := b.newView(c)
	if err != nil {
		return err
	}
	view.Temporary = temporary
	if err := b.Register(id, view, c.Object.IfNotExists); err != nil {
		return err
	}
	b.AddTable(id[2], node, view.Range)
	return nil
}

// storedView is the state of a view. Most releases keep its text, and look its tables up anew whenever it is read.
type storedView struct {
	*binder
	written *sql.CreateView
	query   *catalog.ViewQuery
	// catalogName and database were the current ones when it was created.
	catalogName, database string
	node                  logical.Node
	rebinding             bool
	// inBatch is the mode for which node was bound, which decides whether its tables have rowtimes.
	inBatch bool
}

func (b *binder) newView(c *sql.CreateView) (*catalog.View, logical.Node, error) {
	node, err := b.viewQuery(c)
	if err != nil {
		return nil, nil, err
	}
	query := &catalog.ViewQuery{Columns: columnsOf(node), Comment: c.Comment.String(), Expanded: b.expanded(c.Query), Reads: b.reads}
	v := &storedView{binder: b, written: c, query: query, catalogName: b.Namespace.Catalog, database: b.Namespace.Database, node: node, inBatch: b.InBatch()}
	return &catalog.View{Range: b.locate(c.Object.Path.Range()), Query: query, Read: v.read}, node, nil
}

func (b *binder) viewQuery(c *sql.CreateView) (logical.Node, error) {
	b.reads = map[catalog.Identifier]*catalog.View{}
	modern := b.Has(release.ViewErrorsAreValidation)
	if modern {
		b.wrapping = inDefinition
	}
	t, err := b.orderedQuery(c.Query, nil, true)
	for _, correlation := range b.correlations {
		correlation.Number += b.outerReferences // Flink converts the query again when the view is read, and counts on
	}
	if err != nil {
		return nil, err
	}
	names := types.Names(t.fields)
	for i, name := range names {
		if first := slices.Index(names, name); first < i && modern {
			return nil, diag.Validation("SQL validation failed. A column with the same name `%s` has been defined at %s.",
				name, b.start(t.place(first, c.Query.Range()))).
				At(b.locate(t.place(i, c.Query.Range()))).Explain("sql-query-shape.repeated", "name", name)
		}
	}
	if len(c.Columns) > 0 {
		if len(c.Columns) != len(names) {
			return nil, b.viewWidthMismatch(c, names)
		}
		if t, err = b.renamed(t, c.Columns, "column list"); err != nil {
			return nil, err
		}
	}
	return b.finish(t, c.Query.Range())
}

// noteRead remembers, while a view is bound, that it reads an entry of the catalog.
func (b *binder) noteRead(id catalog.Identifier, view *catalog.View) {
	if b.reads == nil {
		return
	}
	b.reads[id] = view
	if view.Query != nil {
		maps.Copy(b.reads, view.Query.Reads)
	}
}

func (v *storedView) read() (logical.Node, error) {
	if failure := v.refuseOrdered(); failure != nil {
		return nil, failure
	}
	if v.Has(release.ViewsKeepTheirPlan) {
		return v.node, nil
	}
	if v.inBatch != v.InBatch() && len(v.query.Reads) > 0 {
		return v.rebind()
	}
	for id, read := range v.query.Reads {
		if v.LookUp(id) != read || v.rebinding {
			return v.rebind()
		}
	}
	return v.node, nil
}

// rebind binds the query to tables that have changed, and picks the columns that the view had.
func (v *storedView) rebind() (logical.Node, error) {
	name := v.written.Object.Path
	changed := v.unsupported(name.Range(), "the view %s, whose tables have changed", name).Explain("unsupported.changed-view", "name", name)
	const mostViews = 16 // each takes as much of the stack as a subquery
	if v.rebinding || v.Rebinding == mostViews {
		return nil, changed
	}
	v.Rebinding++
	defer func() { v.Rebinding-- }()
	n := &v.Namespace
	defer func(catalogName, database string) { n.Catalog, n.Database, v.rebinding = catalogName, database, false }(n.Catalog, n.Database)
	n.Catalog, n.Database, v.rebinding = v.catalogName, v.database, true
	node, err := v.viewQuery(v.written)
	if f := diag.AsFailure(err); f != nil && f.Verdict != diag.Rejected {
		return nil, f
	} else if f != nil && v.query.Expanded != "" { // Flink's message gives places in the stored text
		if _, err = Query(v.Call, source.Mapped{Text: v.query.Expanded}); err != nil {
			return nil, diag.AsFailure(err).Explain("sql-statement.changed-view", "name", name)
		}
	}
	if node == nil {
		return nil, changed
	}
	now := references(columnsOf(node))
	exprs := make([]*typed.Expr, len(v.query.Columns))
	for i, column := range v.query.Columns {
		at := types.IndexOf(columnsOf(node), column.Name)
		if at < 0 || !types.Equal(now[at].Type.WithAttribute(column.Type.Attribute), column.Type) {
			return nil, changed
		}
		exprs[i] = now[at]
	}
	v.inBatch = v.InBatch()
	v.node, v.query.Reads = v.project(node, "SELECT", v.written.Query.Range(), nil, exprs), v.reads
	return v.node, nil
}

func (b *binder) viewWidthMismatch(c *sql.CreateView, names []string) error {
	class := diag.ValidationException
	if !b.Has(release.ViewErrorsAreValidation) {
		class = "org.apache.flink.table.planner.operations.SqlConversionException"
	}
	return diag.Reject(class, "VIEW definition and input fields not match:\n\tDef fields: [%s].\n\tInput fields: [%s].",
		strings.Join(sql.Path{Names: c.Columns}.Texts(), ", "), strings.Join(names, ", ")).
		At(b.locate(namesRange(c.Columns))).Explain("sql-query-shape.aliases", "count", len(c.Columns), "columns", names)
}

func (b *binder) alterView(a *sql.AlterView) error {
	old, err := b.alterable(a.Path, "View", false)
	switch {
	case err != nil:
		return err
	case a.NewName != nil:
		return b.rename(old, a.Path, *a.NewName, "VIEW")
	}
	view, node, err := b.newView(&sql.CreateView{Object: sql.NewObject{Path: a.Path}, Query: a.Query})
	if err != nil {
		return err
	}
	view.Name = old.Name
	if old.Query != nil {
		view.Query.Comment = old.Query.Comment
	}
	b.Replace(old, view)
	b.AddTable(a.Path.Last().Text, node, view.Range)
	return nil
}

func (b *binder) dropTable(d *sql.Drop) error {
	path := d.Object.Path
	id, err := b.objectID(path)
	if err != nil {
		return err
	}
	kind, entry := strings.ToLower(string(d.Kind)), b.Entry(id, d.Temporary)
	isKind := func(i int) bool { return i >= 0 && (b.Views[i].Definition != nil) == (kind == "table") }
	word := b.signBefore(string(d.Kind), path.Range().Start)
	switch {
	case !d.Temporary && isKind(b.Entry(id, true)):
		f := diag.Validation("Temporary %s with identifier '%s' exists. Drop it first before removing the permanent %[1]s.", kind, id.Quoted())
		return b.surround(f.At(b.locate(path.Range())).Explain("sql-statement.temporary", "name", id[2]), word, "TEMPORARY ", "")
	case isKind(entry):
		b.Remove(b.Views[entry])
	case !d.Object.IfExists && !b.IsExternal(id):
		what := map[string]string{"table": "Table", "view": "View"}[kind]
		if d.Temporary {
			what = "Temporary table or view"
		}
		f := diag.Validation("%s with identifier '%s' does not exist.", what, id)
		if entry >= 0 {
			return b.otherKind(f, path, b.Views[entry])
		}
		return b.missing(f, path, b.tableNames(), true)
	}
	return nil
}

func kindOf(view *catalog.View) string {
	if view.Definition != nil {
		return "TABLE"
	}
	return "VIEW"
}

// otherKind explains that a statement for tables names a view, or the reverse.
func (b *binder) otherKind(f *diag.Failure, path sql.Path, view *catalog.View) *diag.Failure {
	kind := kindOf(view)
	f.At(b.locate(path.Range())).Explain("sql-statement.other-kind", "name", path, "kind", kind)
	return b.replace(f, b.signBefore(map[string]string{"TABLE": "VIEW", "VIEW": "TABLE"}[kind], path.Range().Start), kind)
}
