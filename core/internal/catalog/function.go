package catalog

import (
	"slices"
	"strings"

	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/grammar/source"
)

// Function is a function that the program registers. It can be run if Temporal or User is set.
type Function struct {
	Name string
	// Class is the class that CREATE FUNCTION names.
	Class string
	Scope FunctionScope
	// ID is set for a function of a catalog that SQL creates.
	ID       Identifier
	Range    source.Range
	Temporal *TemporalFunction
	User     *typed.UserFunction
}

// FunctionScope says where a function is kept. One of an earlier scope hides one of a later.
type FunctionScope uint8

// The scopes. AnyScope is that of a function which the Table API registers.
const (
	AnyScope FunctionScope = iota
	TemporarySystem
	TemporaryCatalog
	Permanent
)

// TemporalFunction is the result of createTemporalTableFunction: the versions of a table, by key.
type TemporalFunction struct {
	Node logical.Node
	// Time and Key are positions among the node's columns.
	Time, Key int
}

// Function returns the function that a name stands for, in any letter case, or nil.
func (c *Catalog) Function(name string) (found *Function) {
	for _, function := range slices.Backward(c.Functions) {
		if strings.EqualFold(function.Name, name) && (found == nil || function.Scope < found.Scope) {
			found = function
		}
	}
	return found
}
