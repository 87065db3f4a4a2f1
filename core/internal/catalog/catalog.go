// Package catalog holds what a program names: its tables, views and functions, and the results that a user can pick.
// CREATE TABLE, descriptors and conversions of streams all declare one [Schema], which resolve.go checks and types.
package catalog

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Catalog is what SQL and from(..) can name.
type Catalog struct {
	Views []*View
	// Namespace says where a name without a catalog or database is looked for.
	Namespace Namespace
	// Functions are those that the program registers.
	Functions []*Function
	// Rebinding counts the views that are being bound anew, each inside the one before.
	Rebinding int
	// UnknownModules is set once a statement has changed the modules, which supply the built-in functions.
	UnknownModules *diag.Failure

	// Declared counts the tables that have been declared.
	Declared int

	budget *limit.Budget
}

// New returns an empty catalog, whose searches are charged to a budget.
func New(budget *limit.Budget) *Catalog { return &Catalog{budget: budget} }

// View is a name in the catalog: a view, or a table with a connector.
type View struct {
	Name  string
	Range source.Range
	// Read returns its rows. A connector's table becomes a sample stream only when it is first read.
	Read func() (logical.Node, error)
	// Definition is nil for a view.
	Definition *Definition
	Temporary  bool
	// Blocked is the failure of the statement that was to declare or change it.
	Blocked *diag.Failure
	// Query is set for a view that SQL declares.
	Query *ViewQuery
}

// ViewQuery is what CREATE VIEW leaves in the catalog.
type ViewQuery struct {
	Columns []types.Field
	Comment string
	// Expanded is the query as Flink stores it, or "" where we cannot tell.
	Expanded string
	// Reads holds the entries that the query read when it was last bound, directly or through other views.
	Reads map[Identifier]*View
}

// View returns the catalog's latest entry of that name, or nil.
func (c *Catalog) View(name string) *View {
	_ = c.budget.Search(len(c.Views))
	for _, view := range slices.Backward(c.Views) {
		if view.Name == name {
			return view
		}
	}
	return nil
}

// CannotCreate is the message that Flink puts round its reasons to refuse a permanent table.
const CannotCreate = "Could not execute CreateTable in path %s"

// LookUp returns the entry of an identifier. A temporary one hides a permanent one.
func (c *Catalog) LookUp(id Identifier) *View {
	if i := c.Entry(id, true); i >= 0 {
		return c.Views[i]
	}
	return c.View(id.Key())
}

// Entry returns the position in Views of the temporary or the permanent entry of an identifier, or -1.
func (c *Catalog) Entry(id Identifier, temporary bool) int {
	_ = c.budget.Search(len(c.Views))
	key := id.Key()
	return slices.IndexFunc(c.Views, func(v *View) bool { return v.Name == key && v.Temporary == temporary })
}

// Register enters a view in the catalog, unless its name is taken.
func (c *Catalog) Register(id Identifier, view *View, ifNotExists bool) error {
	view.Name = id.Key()
	first, failure := c.CheckName(id, view.Temporary)
	switch {
	case failure == nil:
		c.Views = append(c.Views, view)
		return nil
	case first == nil:
		return failure.At(view.Range)
	case ifNotExists:
		return nil
	}
	return failure.Failing(diag.NameTaken).At(view.Range).Explain("sql-statement", "name", id[2]).See(first.Range, diag.Say("sql-statement.first"))
}

// Replace puts an entry in the place of another. Entries never change, so that a view can tell that what it read has.
func (c *Catalog) Replace(old, view *View) { c.Views[slices.Index(c.Views, old)] = view }

// Remove takes an entry out of the catalog.
func (c *Catalog) Remove(view *View) {
	c.Views = slices.DeleteFunc(c.Views, func(other *View) bool { return other == view })
}

// In returns the entries of a database by their names. A temporary one hides a permanent one.
func (c *Catalog) In(catalog, database string) map[string]*View {
	entries := map[string]*View{}
	for _, view := range c.Views {
		name, ok := strings.CutPrefix(view.Name, Identifier{catalog, database}.Key())
		if ok && !strings.Contains(name, ".") && (view.Temporary || entries[name] == nil) {
			entries[name] = view
		}
	}
	return entries
}

// CheckName returns Flink's refusal of a new entry, or nil. If the name is taken, the caller explains that, with its holder.
func (c *Catalog) CheckName(id Identifier, temporary bool) (holder *View, failure *diag.Failure) {
	switch taken := c.Entry(id, temporary); {
	case taken >= 0 && temporary:
		return c.Views[taken], diag.Validation("Temporary table '%s' already exists", id.Quoted())
	case taken >= 0:
		return c.Views[taken], diag.Validation(CannotCreate, id.Quoted()).
			CausedBy(TableExists, "Table (or view) %s.%s already exists in Catalog %s.", id[1], id[2], id[0])
	case !temporary && c.Space(id[0]) == nil:
		return nil, diag.Validation("Catalog %s does not exist.", id[0]).Explain("sql-statement.no-catalog", "name", id[0])
	case !temporary && c.Space(id[0], id[1]) == nil:
		return nil, diag.Validation(CannotCreate, id.Quoted()).CausedBy(NoDatabase, "Database %s does not exist in Catalog %s.", id[1], id[0]).
			Explain("sql-statement.no-database", "name", id[1])
	}
	return nil, nil
}

// MissingSink returns Flink's refusal to insert into a table that does not exist.
func (c *Catalog) MissingSink(in release.Release, id Identifier) *diag.Failure {
	if !in.Has(release.InsertErrorsNameTheTable) {
		return diag.Table("Sink %s does not exists", id.Quoted())
	}
	failure := diag.Table("Cannot find table '%s' in any of the catalogs [%s], nor as a temporary table.",
		id.Quoted(), strings.Join(value.NameOrder(c.SpacesIn(""), 0), ", "))
	if in.Has(release.MissingSinkIsInvalid) {
		failure.Class = diag.ValidationException
	}
	return failure
}
