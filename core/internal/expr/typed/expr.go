// Package typed holds resolved expressions: columns are positions, and every node has its type.
// The Table API and SQL both resolve to it, and plans are made of it.
package typed

import (
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Kind is what an expression is.
type Kind uint8

// The kinds, with the fields that each uses.
const (
	// Column is the input column at Index, called Name. A join's input is its left row and then its right.
	Column Kind = iota
	// Literal is Value. A symbol is a string of type SYMBOL, with its enum class as Name.
	Literal
	// Call applies the scalar function Name to Args. A cast has one argument, and its target as Type.
	Call
	// TypeLiteral is Type, given as an argument.
	TypeLiteral
)

// Dialect is the set of rules that typed an expression: the Table API's and SQL's differ.
type Dialect uint8

// The dialects.
const (
	TableAPI Dialect = iota
	// SQL is also the dialect of the planner, which types the Table API's calls a second time.
	SQL
)

// Expr is a resolved expression. It does not change once made.
type Expr struct {
	Kind    Kind
	Dialect Dialect
	// Syntax is the way a call of the Table API was written.
	Syntax expr.Syntax
	Type   *types.Type
	Index  int
	Name   string
	Value  value.Value
	Args   []*Expr
	Range  source.Range
	// Alias is what the user called a column that the planner has traced back through a renaming.
	Alias string
	// NameRange is the method name or operator of a call of the Table API.
	NameRange source.Range
	// Target is the type that a cast of the Table API names. Type has the nullability of its argument instead.
	Target *types.Type
	// Code is set for a call of a user's function.
	Code *Code
}

// NewColumn returns a reference to columns[index].
func NewColumn(columns []types.Field, index int, at source.Range) *Expr {
	return &Expr{Kind: Column, Type: columns[index].Type, Index: index, Name: columns[index].Name, Range: at}
}

// NewLiteral returns a constant.
func NewLiteral(v value.Value, t *types.Type, at source.Range) *Expr {
	return &Expr{Kind: Literal, Type: t, Value: v, Range: at}
}

// NewCall returns a call whose type is already known.
func NewCall(name string, t *types.Type, at source.Range, args ...*Expr) *Expr {
	return &Expr{Kind: Call, Type: t, Name: name, Args: args, Range: at}
}

// IsCall reports whether e calls the function of that name.
func (e *Expr) IsCall(name string) bool { return e.Kind == Call && e.Name == name }
