// Package expr is the one tree that string expressions, the Java DSL and the Scala DSL all lower to.
// It is unresolved: names are not yet columns, and calls have no types.
package expr

import (
	"tableplay/core/internal/data/value"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Kind is what a node is.
type Kind uint8

// The kinds, with the fields that each uses.
const (
	// Ref refers to the column Name, or with "*" to all.
	Ref Kind = iota
	// Literal is Value, of Type. Type is nil for an untyped null. Name may hold the unit that it was written in: "minutes".
	Literal
	// TypeLiteral is Type, as in a cast.
	TypeLiteral
	// Symbol is the enum constant Name, such as "HOUR", of the enum class Enum.
	Symbol
	// Call applies the built-in function Name to Args. A method's receiver is the first argument.
	// The names are those of Flink's function definitions: "as", "plus", "rowtime", "row".
	Call
	// Lookup calls whatever function the catalog has under Name: call("name", ..), or name(..) in a string.
	Lookup
	// SQL is callSql(Text).
	SQL
	// Table is a subquery. Object holds its plan node.
	Table
	// Code is the Java or Scala text in Name, whose value is not known. Only tools that do not run the program make it.
	Code
)

// Syntax is the way an expression was written, and so the way to write its fix.
type Syntax uint8

// The syntaxes.
const (
	Java Syntax = iota
	Scala
	String
)

// Node is an expression. It does not change once made.
type Node struct {
	Kind   Kind
	Syntax Syntax
	Name   string
	Enum   string
	Args   []*Node
	Value  value.Value
	Type   *types.Type
	Text   source.Mapped
	Object any
	// Range is the whole expression. It may lie in an earlier statement, if the expression came through a variable.
	Range source.Range
	// NameRange is the text of a reference's name, without quotes, or a call's method name or operator.
	NameRange source.Range
	// BareString marks a literal that a DSL call got as a string in quotes, not in lit(..) or through a variable.
	BareString bool
	// SeemingGroup is the "b && c" of a string expression "a || b && c", which is really read from left to right.
	SeemingGroup source.Range
}

// NewRef returns a reference to a column.
func NewRef(name string, at source.Range) *Node { return &Node{Kind: Ref, Name: name, Range: at} }

// NewLiteral returns a constant.
func NewLiteral(v value.Value, t *types.Type, at source.Range) *Node {
	return &Node{Kind: Literal, Value: v, Type: t, Range: at}
}

// NewCall returns a call of a built-in function.
func NewCall(name string, at source.Range, args ...*Node) *Node {
	return &Node{Kind: Call, Name: name, Args: args, Range: at}
}

// IsCall reports whether n calls the built-in function of that name.
func (n *Node) IsCall(name string) bool { return n.Kind == Call && n.Name == name }

// StringLiteral returns the text of a character literal.
func (n *Node) StringLiteral() (text string, ok bool) {
	if n.Kind != Literal || n.Type == nil || n.Value.IsNull() || n.Type.Root != types.Char && n.Type.Root != types.Varchar {
		return "", false
	}
	return n.Value.Str(), true
}
