// Package catalog holds what a program names: its tables, views and functions, and the results that a user can pick.
package catalog

import (
	"slices"

	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/plan/logical"
	"tableplay/grammar/source"
)

// Catalog is what SQL and from(..) can name.
type Catalog struct {
	Views []*View
	// Namespace says where a name without a catalog or database is looked for.
	Namespace Namespace
	// Functions are those that the program registers.
	Functions []*Function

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
	// Definition is the declaration of a connector's table, which its maker understands.
	Definition any
	Temporary  bool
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
