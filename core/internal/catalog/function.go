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
	Class    string
	Range    source.Range
	Temporal *TemporalFunction
	User     *typed.UserFunction
}

// TemporalFunction is the result of createTemporalTableFunction: the versions of a table, by key.
type TemporalFunction struct {
	Node logical.Node
	// Time and Key are positions among the node's columns.
	Time, Key int
}

// Function returns the latest function registered under a name, in any letter case, or nil.
func (c *Catalog) Function(name string) *Function {
	for _, function := range slices.Backward(c.Functions) {
		if strings.EqualFold(function.Name, name) {
			return function
		}
	}
	return nil
}
