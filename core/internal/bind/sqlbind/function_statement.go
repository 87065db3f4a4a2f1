package sqlbind

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/release"
	"tableplay/grammar/sql"
)

func functionScope(temporary, system bool) catalog.FunctionScope {
	switch {
	case system:
		return catalog.TemporarySystem
	case temporary:
		return catalog.TemporaryCatalog
	}
	return catalog.Permanent
}

// functionIn returns the function that a path names in a scope, or nil, and its identifier.
func (b *binder) functionIn(scope catalog.FunctionScope, path sql.Path) (*catalog.Function, catalog.Identifier) {
	id := b.identify(path)
	id[2] = strings.ToLower(id[2])
	for _, f := range b.Functions {
		if strings.EqualFold(f.Name, id[2]) && (f.Scope == catalog.AnyScope || f.Scope == scope && (scope == catalog.TemporarySystem || f.ID == id)) {
			return f, id
		}
	}
	return nil, id
}

func (b *binder) functionNames() []string {
	return mapEach(b.Functions, func(f *catalog.Function) string { return f.Name })
}

func (b *binder) removeFunction(old *catalog.Function) {
	b.Functions = slices.DeleteFunc(b.Functions, func(f *catalog.Function) bool { return f == old })
}

func (b *binder) createFunction(c *sql.CreateFunction, scope catalog.FunctionScope) error {
	path, name := c.Object.Path, c.Object.Path.Last()
	old, id := b.functionIn(scope, path)
	switch {
	case old != nil && c.Object.IfNotExists:
		return nil
	case !b.Has(release.CatalogStatements):
	case scope == catalog.Permanent && b.Space(id[0]) != nil && b.Space(id[0], id[1]) == nil:
		return diag.Table("Could not execute CREATE CATALOG FUNCTION: (catalogFunction: [Optional[This is a user-defined function]], "+
			"identifier: [%s], ignoreIfExists: [%t], isTemporary: [false])", b.identify(path).Quoted(), c.Object.IfNotExists).
			CausedBy(catalog.NoDatabase, "Database %s does not exist in Catalog %s.", id[1], id[0]).
			At(b.locate(path.Range())).Explain("sql-statement.no-database", "name", id[1])
	case old == nil || old.Scope == catalog.AnyScope:
	case scope == catalog.Permanent:
		return b.taken(diag.Validation("Function %s.%s already exists in Catalog %s.", id[1], id[2], id[0]), path)
	case scope == catalog.TemporaryCatalog:
		return b.taken(diag.Validation("Could not register temporary catalog function. A function '%s' does already exist.", b.identify(path)), path)
	default:
		options := map[bool]string{true: ", options='{}'"}[b.Has(release.SQLFunctionOptions)]
		f := diag.Table("Could not execute CREATE TEMPORARY SYSTEM FUNCTION: (functionName: [%s], catalogFunction: [CatalogFunctionImpl{"+
			"className='%s', functionLanguage='%s', functionResource='[]'%s}], ignoreIfExists: [false], functionLanguage: [%[3]s])",
			name.Text, c.Class.Value, cmp.Or(c.Language, "JAVA"), options)
		return b.taken(f.CausedBy(diag.ValidationException, "Could not register temporary system function. A function named '%s' does already exist.",
			name.Text), path)
	}
	if old != nil && old.Scope == catalog.AnyScope {
		b.removeFunction(old)
	}
	b.Functions = append(b.Functions, &catalog.Function{Name: name.Text, Class: c.Class.Value, Scope: scope, ID: id, Range: b.locate(name.Range)})
	return nil
}

func noFunction(id catalog.Identifier) *diag.Failure {
	return diag.Validation("Function %s.%s does not exist in Catalog %s.", id[1], id[2], id[0])
}

func (b *binder) alterFunction(a *sql.AlterFunction) error {
	path := a.Object.Path
	switch old, id := b.functionIn(catalog.Permanent, path); {
	case a.Temporary:
		return diag.Validation("Alter temporary catalog function is not supported").
			At(b.locate(path.Range())).Explain("sql-alter-table.temporary", "name", path)
	case old != nil:
		b.removeFunction(old)
	case a.Object.IfExists:
		return nil
	case !b.IsExternal(id):
		return b.missing(noFunction(id), path, b.functionNames(), true)
	}
	return b.createFunction(&sql.CreateFunction{Object: sql.NewObject{Path: path}, Class: a.Class}, catalog.Permanent)
}

func (b *binder) dropFunction(d *sql.Drop) error {
	path, scope := d.Object.Path, functionScope(d.Temporary, d.System)
	old, id := b.functionIn(scope, path)
	if old != nil || d.Object.IfExists || !b.Has(release.CatalogStatements) || scope == catalog.Permanent && b.IsExternal(id) {
		b.removeFunction(old)
		return nil
	}
	f := noFunction(id)
	if d.System {
		f = diag.Validation("Could not drop temporary system function. A function named '%s' doesn't exist.", path.Last().Text)
	} else if d.Temporary {
		f = diag.Validation("Temporary catalog function %s doesn't exist", b.identify(path).Quoted())
	}
	return b.missing(f, path, b.functionNames(), true)
}
