package catalog

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/diag"
)

// The catalog and the database that every environment starts with.
const (
	DefaultCatalog  = "default_catalog"
	DefaultDatabase = "default_database"
)

// The exceptions of a catalog.
const (
	Exceptions       = "org.apache.flink.table.catalog.exceptions."
	catalogException = Exceptions + "CatalogException"
	NoDatabase       = Exceptions + "DatabaseNotExistException"
	TableExists      = Exceptions + "TableAlreadyExistException"
)

// Namespace is the catalogs and databases that a program has made, and those that it uses now.
type Namespace struct {
	// Catalog and Database are empty for the defaults.
	Catalog, Database string
	// Spaces holds each "catalog" and "catalog.database" beyond the defaults.
	Spaces          []Space
	defaultsDropped map[string]bool
}

// Space is a catalog or a database.
type Space struct {
	Path string
	// External says that it is kept elsewhere, in Hive for one, and so may hold tables that the program does not declare.
	External bool
}

// Identifier is a table's catalog, database and name.
type Identifier [3]string

// Qualify completes a path of one to three names with the current catalog and database.
func (n *Namespace) Qualify(path ...string) Identifier {
	id := Identifier{cmp.Or(n.Catalog, DefaultCatalog), cmp.Or(n.Database, DefaultDatabase)}
	path = path[max(len(path)-len(id), 0):]
	copy(id[len(id)-len(path):], path)
	return id
}

// Key returns the [View.Name] of the table: its path without the default catalog and database.
func (id Identifier) Key() string {
	if id[0] == DefaultCatalog && id[1] == DefaultDatabase {
		return id[2]
	}
	return strings.TrimPrefix(id.String(), DefaultCatalog+".")
}

func (id Identifier) String() string { return strings.Join(id[:], ".") }

// Quoted returns the path with each name in backticks.
func (id Identifier) Quoted() string {
	for i, name := range id {
		id[i] = "`" + strings.ReplaceAll(name, "`", "``") + "`"
	}
	return id.String()
}

// Space returns the catalog or database at a path, or nil.
func (c *Catalog) Space(path ...string) *Space {
	name := strings.Join(path, ".")
	if (name == DefaultCatalog || name == DefaultCatalog+"."+DefaultDatabase) && !c.Namespace.defaultsDropped[name] {
		return &Space{Path: name}
	}
	for i, s := range c.Namespace.Spaces {
		if s.Path == name || s.External && s.Path == path[0] {
			return &c.Namespace.Spaces[i]
		}
	}
	return nil
}

// SpacesIn returns the names of a catalog's databases or, for "", those of the catalogs.
func (c *Catalog) SpacesIn(catalog string) (names []string) {
	prefix := strings.TrimPrefix(catalog+".", ".")
	for _, s := range append([]Space{{Path: DefaultCatalog}, {Path: DefaultCatalog + "." + DefaultDatabase}}, c.Namespace.Spaces...) {
		name, ok := strings.CutPrefix(s.Path, prefix)
		if ok && !strings.Contains(name, ".") && c.Space(s.Path) != nil && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// DropSpace drops a catalog's database with its permanent tables or, if database is "", the whole catalog.
func (c *Catalog) DropSpace(catalog, database string) {
	path := catalog + "." + database
	if database == "" {
		path = catalog
		for _, name := range c.SpacesIn(catalog) {
			c.DropSpace(catalog, name)
		}
	}
	prefix := Identifier{catalog, database}.Key()
	c.Views = slices.DeleteFunc(c.Views, func(view *View) bool {
		name, ok := strings.CutPrefix(view.Name, prefix)
		return ok && !view.Temporary && !strings.Contains(name, ".")
	})
	n := &c.Namespace
	n.Spaces = slices.DeleteFunc(n.Spaces, func(s Space) bool { return s.Path == path })
	if n.defaultsDropped == nil {
		n.defaultsDropped = map[string]bool{}
	}
	n.defaultsDropped[path] = true
}

// IsExternal reports whether a table would be in a catalog whose tables tableplay cannot see.
func (c *Catalog) IsExternal(id Identifier) bool {
	catalog := c.Space(id[0])
	return catalog != nil && catalog.External
}

// UseCatalog makes a catalog the current one, with its first database.
func (c *Catalog) UseCatalog(name string) *diag.Failure {
	if c.Space(name) == nil {
		return diag.Reject(catalogException, "A catalog with name [%s] does not exist.", name).Explain("sql-statement.no-catalog", "name", name)
	}
	if c.Namespace.Qualify()[0] == name {
		return nil
	}
	c.Namespace.Catalog, c.Namespace.Database = name, "default"
	for _, s := range slices.Backward(append([]Space{{Path: DefaultCatalog + "." + DefaultDatabase}}, c.Namespace.Spaces...)) {
		if database, ok := strings.CutPrefix(s.Path, name+"."); ok {
			c.Namespace.Database = database
		}
	}
	return nil
}

// UseDatabase makes a database of the current catalog the current one.
func (c *Catalog) UseDatabase(name string) *diag.Failure {
	catalog := c.Namespace.Qualify()[0]
	if c.Space(catalog, name) == nil {
		return diag.Reject(catalogException, "A database with name [%s] does not exist in the catalog: [%s].", name, catalog).
			Explain("sql-statement.no-database", "name", name)
	}
	c.Namespace.Database = name
	return nil
}
