package sqlbind

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/connector"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/release"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

func (b *binder) use(u *sql.Use) error {
	if len(u.Path.Names) > 2 {
		return b.tooManyParts(u.Path, "use database identifier format error")
	}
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

// databaseID returns the catalog and the database that a path names. Verb is for the refusal of one that is too long.
func (b *binder) databaseID(path sql.Path, verb string) (catalogName, database string, err error) {
	if len(path.Names) > 2 {
		return "", "", b.tooManyParts(path, verb+" database identifier format error")
	}
	id := b.Namespace.Qualify(append(path.Texts(), "")...)
	return id[0], id[1], nil
}

func (b *binder) noCatalog(f *diag.Failure, name sql.Name) error {
	f.At(b.locate(name.Range)).Explain("sql-statement.no-catalog", "name", name.Text)
	return b.suggest(f, name.Range, diag.Nearest(name.Text, b.SpacesIn("")))
}

// inHashOrder returns the keys of options as a java.util.HashMap holds them.
func inHashOrder(options connector.Options) []string {
	keys := slices.SortedFunc(maps.Keys(options), func(a, b string) int {
		return cmp.Or(options[a].KeyRange.Start-options[b].KeyRange.Start, strings.Compare(a, b))
	})
	return value.NameOrder(keys, 0)
}

// javaMap prints options as a java.util.HashMap does.
func javaMap(options connector.Options) string {
	return "{" + strings.Join(mapEach(inHashOrder(options), func(key string) string { return key + "=" + options[key].Value }), ", ") + "}"
}

func (b *binder) createCatalog(c *sql.CreateSpace) error {
	options, name := b.options(c.Options), c.Object.Path.Last().Text
	switch exists := b.Space(name) != nil; {
	case exists && c.Object.IfNotExists:
		return nil
	case !b.Has(release.CatalogStatements):
	case exists:
		return b.taken(diag.Validation("Could not execute CREATE CATALOG: (catalogName: [%s], properties: [%s], ignoreIfExists: [false])",
			name, javaMap(options)).CausedBy(catalog.Exceptions+"CatalogException", "Catalog %s already exists.", name), c.Object.Path)
	case options["type"].Value == "":
		return diag.Validation("Unable to create catalog '%s'.\n\nCatalog options are:\n%s", name, options).
			CausedBy(diag.ValidationException, "Catalog options do not contain an option key 'type' for discovering a catalog.").
			At(b.locate(c.Object.Path.Range())).Explain("sql-statement.catalog-type")
	}
	b.Namespace.Spaces = append(b.Namespace.Spaces, catalog.Space{Path: name, External: options["type"].Value != "generic_in_memory"},
		catalog.Space{Path: name + "." + cmp.Or(options["default-database"].Value, "default")})
	return nil
}

func (b *binder) createDatabase(c *sql.CreateSpace) error {
	catalogName, name, err := b.databaseID(c.Object.Path, "create")
	if err != nil {
		return err
	}
	f := diag.Validation("Could not execute CREATE DATABASE: (catalogDatabase: [%s], catalogName: [%s], databaseName: [%s], "+
		"ignoreIfExists: [%t])", javaMap(b.options(c.Options)), catalogName, name, c.Object.IfNotExists)
	switch existing := b.Space(catalogName, name); {
	case b.Space(catalogName) == nil:
		f.Class = diag.TableException
		return b.noCatalog(f.CausedBy(diag.ValidationException, "Catalog %s does not exist", catalogName), c.Object.Path.Names[0])
	case existing == nil:
		b.Namespace.Spaces = append(b.Namespace.Spaces, catalog.Space{Path: catalogName + "." + name})
	case !existing.External && !c.Object.IfNotExists:
		f.CausedBy(catalog.Exceptions+"DatabaseAlreadyExistException", "Database %s already exists in Catalog %s.", name, catalogName)
		return b.taken(f, c.Object.Path)
	}
	return nil
}

// alterDatabase only checks the name, since nothing reads a database's options.
func (b *binder) alterDatabase(a *sql.AlterDatabase) error {
	catalogName, name, err := b.databaseID(a.Path, "alter")
	switch {
	case err != nil:
		return err
	case b.Space(catalogName) == nil:
		return b.noCatalog(diag.Validation("Catalog %s not exists", catalogName), a.Path.Names[0])
	case b.Space(catalogName, name) == nil:
		f := diag.Validation("Database %s not exists", name).CausedBy(catalog.NoDatabase, "Database %s does not exist in Catalog %s.", name, catalogName)
		return b.missing(f, a.Path, b.SpacesIn(catalogName), false)
	}
	return nil
}

func (b *binder) dropDatabase(d *sql.Drop) error {
	path := d.Database.Path
	catalogName, name, err := b.databaseID(path, "drop")
	if err != nil {
		return err
	}
	words := []string{"DROP DATABASE", catalogName + "." + name, "RESTRICT"}
	if d.Database.IfExists {
		words[0] += " IF EXISTS "
	}
	if d.Cascade {
		words[2] = "CASCADE"
	}
	f, current := diag.Validation("Could not execute %s", strings.Join(words, " ")).At(b.locate(path.Range())), b.Namespace.Qualify()
	permanent := slices.ContainsFunc(slices.Collect(maps.Keys(b.In(catalogName, name))), func(table string) bool {
		return b.Entry(catalog.Identifier{catalogName, name, table}, false) >= 0
	})
	switch space := b.Space(catalogName, name); {
	case b.Space(catalogName) == nil:
		f.Class = diag.TableException
		return b.noCatalog(f.CausedBy("org.apache.flink.table.api.CatalogNotExistException", "Catalog %s does not exist.", catalogName), path.Names[0])
	case space == nil && d.Database.IfExists:
		return nil
	case !b.Has(release.CatalogStatements):
		return b.unsupported(d.Range(), "DROP DATABASE on Flink %s", b.Release)
	case space == nil:
		return b.missing(f.CausedBy(catalog.NoDatabase, "Database %s does not exist in Catalog %s.", name, catalogName), path, b.SpacesIn(catalogName), true)
	case current[0] == catalogName && current[1] == name:
		f.Class = diag.TableException
		return f.CausedBy(diag.ValidationException, "Cannot drop a database which is currently in use.").Explain("sql-statement.in-use", "name", name)
	case permanent && !d.Cascade:
		f.CausedBy(catalog.Exceptions+"DatabaseNotEmptyException", "Database %s in catalog %s is not empty.", name, catalogName)
		return b.write(f.Explain("sql-statement.not-empty", "name", name), "CASCADE",
			fix.Rename(source.Range{Start: path.Range().Start, End: d.Range().End}, b.code(path.Range())+" CASCADE"))
	}
	b.DropSpace(catalogName, name)
	return nil
}

func (b *binder) dropCatalog(object *sql.OldObject) error {
	name := object.Path.Last().Text
	f := diag.Validation("Could not execute DROP CATALOG: (catalogName: [%s])", name).At(b.locate(object.Path.Range()))
	switch exists := b.Space(name) != nil; {
	case !exists && object.IfExists:
		return nil
	case !b.Has(release.CatalogStatements):
		return b.unsupported(object.Range(), "DROP CATALOG on Flink %s", b.Release)
	case !exists:
		return b.missing(f.CausedBy(catalog.Exceptions+"CatalogException", "Catalog %s does not exist.", name), object.Path, b.SpacesIn(""), true)
	case b.Namespace.Qualify()[0] == name:
		return f.CausedBy(catalog.Exceptions+"CatalogException", "Cannot drop a catalog which is currently in use.").Explain("sql-statement.in-use", "name", name)
	}
	b.DropSpace(name, "")
	return nil
}
