package sqlbind

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/connector"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

func (p *planner) notAQuery(statement *sql.Statement) error {
	f := diag.Validation("Unsupported SQL query! sqlQuery() only accepts a single SQL query of type "+
		"SELECT, UNION, INTERSECT, EXCEPT, VALUES, and ORDER_BY.").
		At(p.at).Explain("sql-statement.not-a-query", "word", strings.ToUpper(statement.Tokens[0].Value))
	const method = "sqlQuery"
	if i := strings.Index(p.job.Code(p.at), method); i >= 0 {
		f.Range = source.Range{End: len(method)}.Shift(p.at.Start + i)
		f.WithFix(diag.Say("sql.write", "code", "executeSql"), source.Replace(f.Range, "executeSql"))
	}
	if c := statement.Create; c != nil && c.View != nil { // the caller wants the view's table
		head := source.Range{Start: statement.Range().Start, End: c.View.Query.Range().Start}
		p.fix(f, diag.Say("sql-statement.query-only"), source.Replace(head, ""))
	}
	return f
}

func (p *planner) execute(s *sql.Statement) error {
	switch {
	case s.Create != nil:
		return p.create(s.Create)
	case s.Insert != nil:
		return p.insert(s.Insert)
	case s.Inserts != nil:
		for _, insert := range s.Inserts.Inserts {
			if err := p.insert(insert); err != nil {
				return err
			}
		}
		return nil
	case s.Drop != nil:
		return p.drop(s.Drop)
	case s.Use != nil:
		return p.use(s.Use)
	case s.Set != nil:
		return p.notExecutable(s)
	case s.Explain != nil && s.Explain.Query != nil:
		if _, err := p.topQuery(s.Explain.Query); err != nil {
			return err
		}
	case s.Explain == nil && !changesNoResult(s.Other):
		return p.unsupported(s.Range(), "%s", s.Other)
	}
	p.job.PassedOver = append(p.job.PassedOver, api.PassedOver{Range: p.at, Reason: p.job.Say("sql.passed-over")})
	return nil
}

func changesNoResult(opening string) bool {
	first, _, _ := strings.Cut(opening, " ")
	return slices.Contains([]string{"SHOW", "DESCRIBE", "DESC", "ADD", "REMOVE", "ANALYZE"}, first)
}

// notExecutable refuses SET, which only Flink's SQL client understands.
func (p *planner) notExecutable(s *sql.Statement) error {
	const shared = "Unsupported SQL query! executeSql() only accepts a single SQL statement of type CREATE TABLE, DROP TABLE, " +
		"ALTER TABLE, CREATE DATABASE, DROP DATABASE, ALTER DATABASE, CREATE FUNCTION, DROP FUNCTION, ALTER FUNCTION, " +
		"CREATE CATALOG, DROP CATALOG, USE CATALOG, USE [CATALOG.]DATABASE, SHOW CATALOGS, SHOW DATABASES, SHOW TABLES, "
	f := diag.Table(shared + "SHOW [USER] FUNCTIONS, SHOW PARTITIONSCREATE VIEW, DROP VIEW, SHOW VIEWS, INSERT, DESCRIBE, " +
		"LOAD MODULE, UNLOAD MODULE, USE MODULES, SHOW [FULL] MODULES.")
	if !p.job.Has(release.SetIsParsedAsOperation) {
		f = diag.Table("Unsupported query: %s", p.text.Text)
	}
	f.At(p.locate(s.Range())).Explain("sql-statement.set")
	if call := strings.Index(p.job.Code(p.at), "executeSql"); call >= 0 && s.Set.Value != nil {
		code := `getConfig().set("` + s.Set.Key.Value + `", "` + s.Set.Value.Value + `")`
		f.WithFix(diag.Say("sql.write", "code", code), source.Replace(source.Range{Start: p.at.Start + call, End: p.at.End}, code))
	}
	return f
}

func (p *planner) create(c *sql.Create) error {
	switch {
	case c.Table != nil:
		return p.createTable(c.Table, c.Temporary)
	case c.View != nil:
		return p.createView(c.View, c.Temporary)
	case c.Function != nil:
		name := c.Function.Object.Path.Last()
		if !c.Function.Object.IfNotExists || p.job.Function(name.Text) == nil {
			p.job.Functions = append(p.job.Functions, &catalog.Function{Name: name.Text, Class: c.Function.Class.Value, Range: p.locate(name.Range)})
		}
	case c.Catalog != nil:
		options := p.options(c.Catalog.Options)
		name, spaces := c.Catalog.Object.Path.Last().Text, &p.job.Namespace.Spaces
		*spaces = append(*spaces, catalog.Space{Path: name, External: options["type"].Value != "generic_in_memory"},
			catalog.Space{Path: name + "." + cmp.Or(options["default-database"].Value, "default")})
	default:
		object := c.Database.Object
		id := p.job.Namespace.Qualify(append(object.Path.Texts(), "")...)
		if existing := p.job.Space(id[0], id[1]); existing != nil && !existing.External && !object.IfNotExists {
			return diag.Validation("Could not execute CREATE DATABASE: (catalogDatabase: [{}], catalogName: [%s], databaseName: [%s], "+
				"ignoreIfExists: [false])", id[0], id[1]).At(p.locate(object.Path.Range())).Explain("sql-statement", "name", id[1])
		}
		p.job.Namespace.Spaces = append(p.job.Namespace.Spaces, catalog.Space{Path: id[0] + "." + id[1]})
	}
	return nil
}

func (p *planner) options(written *sql.Options) connector.Options {
	options := connector.Options{}
	for _, entry := range cmp.Or(written, &sql.Options{}).Entries {
		options[entry.Key.Value] = connector.Option{Value: entry.Value.Value, KeyRange: p.locate(entry.Key.Range), Range: p.locate(entry.Value.Range)}
	}
	return options
}

func (p *planner) createView(c *sql.CreateView, temporary bool) error {
	modern := p.job.Has(release.ResolvedCatalogTables)
	if modern {
		p.wording = inDefinition
	}
	t, err := p.orderedQuery(c.Query, nil, anyTies, true)
	if err != nil {
		return err
	}
	names := types.Names(t.fields)
	for i, name := range names {
		if first := slices.Index(names, name); first < i && modern {
			return diag.Validation("SQL validation failed. A column with the same name `%s` has been defined at %s.",
				name, p.start(t.place(first, c.Query.Range()))).
				At(p.locate(t.place(i, c.Query.Range()))).Explain("sql-query-shape.repeated", "name", name)
		}
	}
	if len(c.Columns) > 0 {
		if len(c.Columns) != len(names) {
			return p.viewWidthMismatch(c, names)
		}
		if t, err = p.renamed(t, c.Columns, "column list"); err != nil {
			return err
		}
	}
	node, err := p.finish(t, c.Query.Range())
	if err != nil {
		return err
	}
	at := p.locate(c.Object.Path.Range())
	view := &catalog.View{Range: at, Temporary: temporary, Read: func() (logical.Node, error) { return node, nil }}
	if err := p.job.Register(p.identify(c.Object.Path), view, c.Object.IfNotExists); err != nil {
		return err
	}
	p.job.AddTable(c.Object.Path.Last().Text, node, at)
	return nil
}

func (p *planner) viewWidthMismatch(c *sql.CreateView, names []string) error {
	class := diag.ValidationException
	if !p.job.Has(release.ResolvedCatalogTables) {
		class = "org.apache.flink.table.planner.operations.SqlConversionException"
	}
	return diag.Reject(class, "VIEW definition and input fields not match:\n\tDef fields: [%s].\n\tInput fields: [%s].",
		strings.Join(sql.Path{Names: c.Columns}.Texts(), ", "), strings.Join(names, ", ")).
		At(p.locate(namesRange(c.Columns))).Explain("sql-query-shape.aliases", "count", len(c.Columns), "columns", names)
}

func (p *planner) drop(d *sql.Drop) error {
	id, at := p.identify(d.Path), p.locate(d.Path.Range())
	switch d.Kind {
	case "FUNCTION":
		p.job.Functions = slices.DeleteFunc(p.job.Functions, func(f *catalog.Function) bool { return strings.EqualFold(f.Name, id[2]) })
		return nil
	case "CATALOG", "DATABASE":
		if d.IfExists && p.job.Space(id[2]) == nil && p.job.Space(id[0], id[2]) == nil {
			return nil
		}
		return diag.Unsupported("DROP %s", d.Kind).At(at)
	}
	kind := strings.ToLower(string(d.Kind))
	entry := p.job.Entry(id, d.Temporary)
	isKind := func(i int) bool { return i >= 0 && (p.job.Views[i].Definition != nil) == (kind == "table") }
	switch {
	case !d.Temporary && isKind(p.job.Entry(id, true)):
		f := diag.Validation("Temporary %s with identifier '%s' exists. Drop it first before removing the permanent %[1]s.", kind, id.Quoted())
		word := source.Range{Start: strings.Index(strings.ToUpper(p.text.Text), string(d.Kind))}
		word.End = word.Start + len(d.Kind)
		return p.surround(f.At(at).Explain("sql-statement.temporary", "name", id[2]), word, "TEMPORARY ", "")
	case isKind(entry):
		p.job.Views = slices.Delete(p.job.Views, entry, entry+1)
	case !d.IfExists && !p.job.IsExternal(id):
		what := map[string]string{"table": "Table", "view": "View"}[kind]
		if d.Temporary {
			what = "Temporary table or view"
		}
		f := diag.Validation("%s with identifier '%s' does not exist.", what, id).At(at).Explain("sql-statement.missing", "name", id[2])
		return p.surround(p.suggest(f, d.Path.Range(), diag.Nearest(id[2], p.tableNames())), d.Path.Range(), "IF EXISTS ", "")
	}
	return nil
}

func (p *planner) use(u *sql.Use) error {
	var f *diag.Failure
	if u.Catalog {
		f = p.job.UseCatalog(u.Path.Last().Text)
	} else if id := p.job.Namespace.Qualify(append(u.Path.Texts(), "")...); len(u.Path.Names) == 1 {
		f = p.job.UseDatabase(id[1])
	} else if f = p.job.UseCatalog(id[0]); f == nil {
		f = p.job.UseDatabase(id[1])
	}
	if f != nil {
		return f.At(p.locate(u.Path.Range()))
	}
	return nil
}
