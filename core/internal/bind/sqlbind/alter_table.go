package sqlbind

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

const alterFailed = "Failed to execute ALTER TABLE statement.\n"

// alterable returns the permanent table or view that ALTER names. With ifExists, it is nil for one that is missing.
func (b *binder) alterable(path sql.Path, kind string, ifExists bool) (*catalog.View, error) {
	id, err := b.objectID(path)
	if err != nil {
		return nil, err
	}
	view, upper := b.LookUp(id), strings.ToUpper(kind)
	f := diag.Validation("%s %s doesn't exist or is a temporary %s.", kind, id.Quoted(), strings.ToLower(kind))
	switch {
	case view != nil && view.Blocked != nil:
		return nil, view.Blocked
	case view == nil && b.IsExternal(id):
		return nil, b.externalTable(path, id)
	case (view == nil || view.Temporary) && ifExists:
		return nil, nil
	case view == nil:
		return nil, b.missing(f, path, b.tableNames(), kind == "Table")
	case view.Temporary:
		return nil, f.At(b.locate(path.Range())).Explain("sql-alter-table.temporary", "name", path).See(view.Range, diag.Say("sql-statement.first"))
	case kindOf(view) != upper:
		return nil, b.otherKind(diag.Validation("ALTER %s for a %s is not allowed", upper, strings.ToLower(kindOf(view))), path, view)
	}
	return view, nil
}

// rename gives a table or a view another name. Flink keeps it in its database, whatever the new name says.
func (b *binder) rename(old *catalog.View, path, newPath sql.Path, kind string) error {
	id := b.identify(path)
	newID := catalog.Identifier{id[0], id[1], newPath.Last().Text}
	if b.Entry(newID, false) >= 0 {
		return diag.Validation("Could not execute ALTER %s %s RENAME TO %s", kind, id, b.identify(newPath)).
			CausedBy(catalog.TableExists, "Table (or view) %s.%s already exists in Catalog %s.", newID[1], newID[2], newID[0]).
			At(b.locate(newPath.Range())).Explain("sql-alter-table.taken", "name", newID[2])
	}
	if old.Definition != nil {
		d := old.Definition.Copy()
		d.ID = newID
		return b.redefine(old, d)
	}
	renamed := *old
	renamed.Name = newID.Key()
	b.Replace(old, &renamed)
	return nil
}

// redefine resolves a changed copy of a table's definition, and puts it in the table's place.
func (b *binder) redefine(old *catalog.View, d *catalog.Definition) error {
	if err := b.Budget.Search(len(d.Columns) * len(d.Columns)); err != nil {
		return err
	}
	if fault := d.Resolve(b.Release, TypeParser(b.Context)); fault != nil {
		f := explainDefinition(fault, d)
		if at := b.signBefore(fault.Name, len(b.text.Text)); !at.IsZero() && d.IndexOf(fault.Name) < 0 {
			b.suggest(f, at, diag.Nearest(fault.Name, d.Names()))
		}
		switch fault.Kind {
		case catalog.InvalidLayout:
			return f.At(b.At).Wrap(diag.TableException, "Could not execute AlterTable in path %s", d.ID.Quoted())
		case catalog.InvalidComputation:
			f.Wrap(diag.ValidationException, "Invalid expression for computed column '%s'.", d.Columns[fault.Column].Name)
		case catalog.InvalidWatermark:
			w := d.Watermarks[0]
			f.Wrap(diag.ValidationException, "Invalid expression for watermark 'WATERMARK FOR %s AS [%s]'.", types.Quote(w.Column), storedText(w.Expr))
		default:
		}
		return f.At(b.At).Wrap(diag.ValidationException, alterFailed+"%s", f.Message)
	}
	view := tableEntry(b.Call, d, false)
	view.Name = d.ID.Key()
	b.Replace(old, view)
	return nil
}

func storedText(e *catalog.Expression) string { return cmp.Or(e.Stored, e.Text.Text) }

// tableAlterer changes a copy of a table's definition.
type tableAlterer struct {
	*tableBinder
	old  *catalog.Definition
	path sql.Path
}

func (b *binder) alterTable(a *sql.AlterTable) error {
	old, err := b.alterable(a.Object.Path, "Table", a.Object.IfExists)
	if err != nil || old == nil {
		return err
	}
	b.wrapping = inDefinition
	t := &tableAlterer{&tableBinder{binder: b, definition: old.Definition.Copy(), modern: true}, old.Definition, a.Object.Path}
	switch {
	case a.NewName != nil:
		return b.rename(old, a.Object.Path, *a.NewName, "TABLE")
	case a.Compact, a.Change != nil && a.Change.Partitions != nil, a.Drop != nil && a.Drop.Partitions != nil:
		return b.unsupported(a.Object.Range(), "ALTER TABLE of partitions")
	case a.Set != nil:
		maps.Copy(t.definition.Options, b.options((*sql.Options)(a.Set)))
	case a.Reset != nil:
		err = t.reset(a.Reset)
	case a.Column != nil:
		err = t.renameColumn(*a.Column, *a.NewColumn)
	case a.Drop != nil:
		err = t.drop(a.Drop)
	default:
		err = t.change(a.Change)
	}
	if err != nil {
		return err
	}
	return b.redefine(old, t.definition)
}

func (t *tableAlterer) refuse(at source.Range, format string, args ...any) *diag.Failure {
	return diag.Validation(alterFailed+format, args...).At(t.locate(at))
}

func (t *tableAlterer) reset(list *sql.KeyList) error {
	if len(list.Keys) == 0 {
		return diag.Validation("ALTER TABLE RESET does not support empty key").At(t.locate(list.Range())).Explain("sql-alter-table.reset")
	}
	for _, key := range list.Keys {
		if key.Value == "connector" {
			return diag.Validation("ALTER TABLE RESET does not support changing 'connector'").At(t.locate(key.Range)).Explain("sql-alter-table.reset")
		}
		delete(t.definition.Options, key.Value)
	}
	return nil
}

func (t *tableAlterer) checkFlat(path sql.Path) error {
	if len(path.Names) == 1 {
		return nil
	}
	return diag.Reject("java.lang.UnsupportedOperationException", alterFailed+"Alter nested row type %s is not supported yet.", path).
		At(t.locate(path.Range())).Explain("sql-alter-table.nested", "column", path.Names[0].Text)
}

// checkUnused refuses to drop or rename a column that another part of the table needs. Gone are columns that go with it.
func (t *tableAlterer) checkUnused(name sql.Name, gone []string) error {
	old, column := t.old, name.Text
	if old.IndexOf(column) < 0 {
		return t.unknownColumn(t.refuse(name.Range, "The column `%s` does not exist in the base table.", column), name)
	}
	reads := func(e *typed.Expr) bool {
		return e != nil && e.Any(func(part *typed.Expr) bool { return part.Kind == typed.Column && part.Name == column })
	}
	for i, e := range old.Exprs {
		if other := old.Columns[i].Name; reads(e) && !slices.Contains(gone, other) {
			f := t.refuse(name.Range, "The column `%s` is referenced by computed column `%s`.", column, other)
			return t.dropFirst(f.Explain("sql-alter-table", "column", column, "part", other), t.dialect.Quote(other))
		}
	}
	switch {
	case slices.Contains(old.PartitionKeys, column):
		return t.refuse(name.Range, "The column `%s` is used as the partition keys.", column).Explain("sql-alter-table.partition", "column", column)
	case old.Distribution != nil && slices.Contains(old.Distribution.Keys, column):
		return t.usedBy(name, "The column `%s` is used as a distribution key.", "DISTRIBUTION")
	case old.Rowtime == old.IndexOf(column) || reads(old.Watermark):
		return t.usedBy(name, "The column `%s` is referenced by watermark expression.", "WATERMARK")
	}
	return nil
}

func (t *tableAlterer) usedBy(name sql.Name, format, part string) error {
	return t.dropFirst(t.refuse(name.Range, format, name.Text).Explain("sql-alter-table", "column", name.Text, "part", part), part)
}

func (t *tableAlterer) dropFirst(f *diag.Failure, part string) *diag.Failure {
	return t.precede(f, "ALTER TABLE "+t.code(t.path.Range())+" DROP "+part)
}

func (t *tableAlterer) renameColumn(path, newPath sql.Path) error {
	if err := cmp.Or(t.checkFlat(path), t.checkFlat(newPath), t.checkUnused(path.Last(), nil)); err != nil {
		return err
	}
	d, name := t.definition, newPath.Last()
	if d.IndexOf(name.Text) >= 0 {
		return t.refuse(name.Range, "The column `%s` already existed in table schema.", name.Text).Explain("sql-alter-table.taken", "name", name.Text)
	}
	d.Columns[d.IndexOf(path.String())].Name = name.Text
	if i := slices.Index(d.KeyColumns(), path.String()); i >= 0 {
		d.PrimaryKey.Columns[i] = name.Text
	}
	return nil
}

func (t *tableAlterer) drop(written *sql.SchemaDrop) error {
	d, at := t.definition, written.Range()
	switch {
	case written.Column != nil:
		return t.dropColumns([]sql.Path{*written.Column})
	case written.Columns != nil:
		return t.dropColumns(written.Columns)
	case written.Part == "WATERMARK" && len(d.Watermarks) == 0:
		return t.refuse(at, "The base table does not define any watermark strategy.").Explain("sql-alter-table.absent", "part", "WATERMARK")
	case written.Part == "WATERMARK":
		d.Watermarks = nil
	case written.Part == "DISTRIBUTION" && d.Distribution == nil:
		return diag.Validation("Table %s does not have a distribution to drop.", d.ID.Quoted()).At(t.locate(at)).
			Explain("sql-alter-table.absent", "part", "DISTRIBUTION")
	case written.Part == "DISTRIBUTION":
		d.Distribution = nil
	case d.PrimaryKey == nil:
		return t.refuse(at, "The base table does not define any primary key.").Explain("sql-alter-table.absent", "part", "PRIMARY KEY")
	case written.Constraint != nil && written.Constraint.Text != d.PrimaryKey.Name:
		f := t.refuse(at, "The base table does not define a primary key constraint named '%s'. Available constraint name: ['%s'].",
			written.Constraint.Text, d.PrimaryKey.Name)
		return t.replace(f.Explain("sql-alter-table.absent", "part", "CONSTRAINT "+written.Constraint.Text), at, "PRIMARY KEY")
	default:
		d.PrimaryKey = nil
	}
	return nil
}

func (t *tableAlterer) dropColumns(paths []sql.Path) error {
	var gone []string
	for _, path := range paths {
		if err := t.checkFlat(path); err != nil {
			return err
		}
		if slices.Contains(gone, path.String()) {
			return t.refuse(path.Range(), "Duplicate column `%s`.", path).Explain("sql-query-shape.repeated", "name", path)
		}
		gone = append(gone, path.String())
	}
	for _, path := range paths {
		if err := t.checkUnused(path.Last(), gone); err != nil {
			return err
		}
		if slices.Contains(t.old.KeyColumns(), path.String()) {
			return t.usedBy(path.Last(), "The column `%s` is used as the primary key.", "PRIMARY KEY")
		}
	}
	t.definition.Columns = slices.DeleteFunc(t.definition.Columns, func(c catalog.Column) bool { return slices.Contains(gone, c.Name) })
	return nil
}
