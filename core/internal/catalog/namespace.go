package catalog

import (
	"cmp"
	"strings"
)

// The catalog and the database that every environment starts with.
const (
	DefaultCatalog  = "default_catalog"
	DefaultDatabase = "default_database"
)

// Namespace is the catalogs and databases that a program has made, and those that it uses now.
type Namespace struct {
	// Catalog and Database are empty for the defaults.
	Catalog, Database string
	// Spaces holds each "catalog" and "catalog.database" beyond the defaults.
	Spaces []Space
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
