package sqlbind

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/connector"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

func (b *binder) notAQuery(statement *sql.Statement) error {
	f := diag.Validation("Unsupported SQL query! sqlQuery() only accepts a single SQL query of type "+
		"SELECT, UNION, INTERSECT, EXCEPT, VALUES, and ORDER_BY.").
		At(b.At).Explain("sql-statement.not-a-query", "word", strings.ToUpper(statement.Tokens[0].Value))
	if b.Method == "sqlQuery" {
		f.Range = source.Range{End: len(b.Method)}.Shift(b.At.Start)
		f.Propose(diag.Say("sql.write", "code", "executeSql"), fix.Rename(f.Range, "executeSql"))
	}
	if c := statement.Create; c != nil && c.View != nil { // the caller wants the view's table
		head := source.Range{Start: statement.Range().Start, End: c.View.Query.Range().Start}
		b.propose(f, diag.Say("sql-statement.query-only"), fix.Remove(head))
	}
	return f
}

func (b *binder) execute(s *sql.Statement) error {
	switch {
	case s.Create != nil:
		return b.create(s.Create)
	case s.Insert != nil:
		return b.insert(s.Insert, inInsert)
	case s.Inserts != nil:
		return b.insertAll(s.Inserts)
	case s.Drop != nil:
		return b.drop(s.Drop)
	case s.Use != nil:
		return b.use(s.Use)
	case s.Set != nil:
		return b.notExecutable(s)
	case s.Explain != nil && s.Explain.Query != nil:
		if _, err := b.topQuery(s.Explain.Query); err != nil {
			return err
		}
	case s.Explain == nil && !slices.Contains(changesNoResult, strings.ToUpper(s.Tokens[0].Value)):
		return b.unsupported(s.Range(), "%s", s.Other)
	}
	b.PassOver()
	return nil
}

// changesNoResult holds the first words of the statements that are passed over.
var changesNoResult = []string{"SHOW", "DESCRIBE", "DESC", "ADD", "REMOVE", "ANALYZE"}

// notExecutable refuses SET, which only Flink's SQL client understands.
func (b *binder) notExecutable(s *sql.Statement) error {
	const shared = "Unsupported SQL query! executeSql() only accepts a single SQL statement of type CREATE TABLE, DROP TABLE, " +
		"ALTER TABLE, CREATE DATABASE, DROP DATABASE, ALTER DATABASE, CREATE FUNCTION, DROP FUNCTION, ALTER FUNCTION, " +
		"CREATE CATALOG, DROP CATALOG, USE CATALOG, USE [CATALOG.]DATABASE, SHOW CATALOGS, SHOW DATABASES, SHOW TABLES, "
	f := diag.Table(shared + "SHOW [USER] FUNCTIONS, SHOW PARTITIONSCREATE VIEW, DROP VIEW, SHOW VIEWS, INSERT, DESCRIBE, " +
		"LOAD MODULE, UNLOAD MODULE, USE MODULES, SHOW [FULL] MODULES.")
	if !b.Has(release.SetIsParsedAsOperation) {
		f = diag.Table("Unsupported query: %s", b.text.Text)
	}
	f.At(b.locate(s.Range())).Explain("sql-statement.set")
	if b.Method == "executeSql" && s.Set.Value != nil {
		code := fix.Call("getConfig().set", fix.Text(s.Set.Key.Value), fix.Text(s.Set.Value.Value))
		f.Propose(diag.Say("sql.write", "code", code), fix.Replace(b.At, code))
	}
	return f
}

func (b *binder) create(c *sql.Create) error {
	switch {
	case c.Table != nil:
		return b.createTable(c.Table, c.Temporary)
	case c.View != nil:
		return b.createView(c.View, c.Temporary)
	case c.Function != nil:
		name := c.Function.Object.Path.Last()
		if !c.Function.Object.IfNotExists || b.Function(name.Text) == nil {
			b.Functions = append(b.Functions, &catalog.Function{Name: name.Text, Class: c.Function.Class.Value, Range: b.locate(name.Range)})
		}
	case c.Catalog != nil:
		options := b.options(c.Catalog.Options)
		name, spaces := c.Catalog.Object.Path.Last().Text, &b.Namespace.Spaces
		*spaces = append(*spaces, catalog.Space{Path: name, External: options["type"].Value != "generic_in_memory"},
			catalog.Space{Path: name + "." + cmp.Or(options["default-database"].Value, "default")})
	default:
		object := c.Database.Object
		id := b.Namespace.Qualify(append(object.Path.Texts(), "")...)
		if existing := b.Space(id[0], id[1]); existing != nil && !existing.External && !object.IfNotExists {
			return diag.Validation("Could not execute CREATE DATABASE: (catalogDatabase: [{}], catalogName: [%s], databaseName: [%s], "+
				"ignoreIfExists: [false])", id[0], id[1]).At(b.locate(object.Path.Range())).Explain("sql-statement", "name", id[1])
		}
		b.Namespace.Spaces = append(b.Namespace.Spaces, catalog.Space{Path: id[0] + "." + id[1]})
	}
	return nil
}

func (b *binder) options(written *sql.Options) connector.Options {
	options := connector.Options{}
	for _, entry := range cmp.Or(written, &sql.Options{}).Entries {
		options[entry.Key.Value] = connector.Option{Value: entry.Value.Value, KeyRange: b.locate(entry.Key.Range), Range: b.locate(entry.Value.Range)}
	}
	return options
}

func (b *binder) createView(c *sql.CreateView, temporary bool) error {
	modern := b.Has(release.ViewErrorsAreValidation)
	if modern {
		b.wrapping = inDefinition
	}
	t, err := b.orderedQuery(c.Query, nil, anyTies, true)
	if err != nil {
		return err
	}
	names := types.Names(t.fields)
	for i, name := range names {
		if first := slices.Index(names, name); first < i && modern {
			return diag.Validation("SQL validation failed. A column with the same name `%s` has been defined at %s.",
				name, b.start(t.place(first, c.Query.Range()))).
				At(b.locate(t.place(i, c.Query.Range()))).Explain("sql-query-shape.repeated", "name", name)
		}
	}
	if len(c.Columns) > 0 {
		if len(c.Columns) != len(names) {
			return b.viewWidthMismatch(c, names)
		}
		if t, err = b.renamed(t, c.Columns, "column list"); err != nil {
			return err
		}
	}
	node, err := b.finish(t, c.Query.Range())
	if err != nil {
		return err
	}
	at := b.locate(c.Object.Path.Range())
	view := &catalog.View{Range: at, Temporary: temporary, Read: func() (logical.Node, error) { return node, nil }}
	if err := b.Register(b.identify(c.Object.Path), view, c.Object.IfNotExists); err != nil {
		return err
	}
	b.AddTable(c.Object.Path.Last().Text, node, at)
	return nil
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

func (b *binder) drop(d *sql.Drop) error {
	id, at := b.identify(d.Path), b.locate(d.Path.Range())
	switch d.Kind {
	case "FUNCTION":
		b.Functions = slices.DeleteFunc(b.Functions, func(f *catalog.Function) bool { return strings.EqualFold(f.Name, id[2]) })
		return nil
	case "CATALOG", "DATABASE":
		if d.IfExists && b.Space(id[2]) == nil && b.Space(id[0], id[2]) == nil {
			return nil
		}
		return diag.Unsupported("DROP %s", d.Kind).At(at)
	}
	kind := strings.ToLower(string(d.Kind))
	entry := b.Entry(id, d.Temporary)
	isKind := func(i int) bool { return i >= 0 && (b.Views[i].Definition != nil) == (kind == "table") }
	switch {
	case !d.Temporary && isKind(b.Entry(id, true)):
		f := diag.Validation("Temporary %s with identifier '%s' exists. Drop it first before removing the permanent %[1]s.", kind, id.Quoted())
		word := source.Range{Start: strings.Index(strings.ToUpper(b.text.Text), string(d.Kind))}
		word.End = word.Start + len(d.Kind)
		return b.surround(f.At(at).Explain("sql-statement.temporary", "name", id[2]), word, "TEMPORARY ", "")
	case isKind(entry):
		b.Views = slices.Delete(b.Views, entry, entry+1)
	case !d.IfExists && !b.IsExternal(id):
		what := map[string]string{"table": "Table", "view": "View"}[kind]
		if d.Temporary {
			what = "Temporary table or view"
		}
		f := diag.Validation("%s with identifier '%s' does not exist.", what, id).At(at).Explain("sql-statement.missing", "name", id[2])
		return b.surround(b.suggest(f, d.Path.Range(), diag.Nearest(id[2], b.tableNames())), d.Path.Range(), "IF EXISTS ", "")
	}
	return nil
}

func (b *binder) use(u *sql.Use) error {
	var f *diag.Failure
	if u.Catalog {
		f = b.UseCatalog(u.Path.Last().Text)
	} else if id := b.Namespace.Qualify(append(u.Path.Texts(), "")...); len(u.Path.Names) == 1 {
		f = b.UseDatabase(id[1])
	} else if f = b.UseCatalog(id[0]); f == nil {
		f = b.UseDatabase(id[1])
	}
	if f != nil {
		return f.At(b.locate(u.Path.Range()))
	}
	return nil
}
