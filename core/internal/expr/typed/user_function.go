package typed

import (
	"tableplay/core/internal/data/value"
	"tableplay/core/types"
)

// UserPrefix starts the Name of a call of a [UserFunction], which may be called like a built-in one.
const UserPrefix = "user:"

// UserFunction is a function that the program defines.
type UserFunction struct {
	Name string
	// Aggregates marks one that takes many rows, and GivesRows one that gives a table. A table aggregate is both.
	Aggregates, GivesRows bool
	// Legacy says that it is typed by TypeInformation, as registerFunction has it.
	Legacy bool
	// Bind picks the method that takes the arguments. It never gives Flink's verdict.
	Bind func(args []*Expr, dialect Dialect) (*Code, error)
}

// Code is one method of a user's function.
type Code struct {
	*UserFunction
	Params []*types.Type
	// Result is an array of rows if the function gives a table.
	Result *types.Type
	// Open returns the copy of the function that one operator runs.
	Open func(retracts bool) (Instance, error)
}

// Instance is a user's function at work. State is an aggregate's accumulator, and nil for any other function.
type Instance interface {
	NewState() (state any, err error)
	Update(state any, args []value.Value, retract bool) error
	Result(state any, args []value.Value) (value.Value, error)
}
