// Package stringexpr reads the string expressions of Flink 1.11.1, oddities included.
//
// The tree is purely syntactic: x.cast(INT) is a Suffix whose argument is the Name INT.
package stringexpr

import "tableplay/grammar/source"

// Kind is what a node is.
type Kind uint8

// The kinds, with the fields that each uses.
const (
	// Name is the name Text, which may be "*", "true" or "false".
	Name Kind = iota
	// Number is Text with its sign and suffix, and without spaces.
	Number
	// String is the value Text.
	String
	// Constant is Text, which is CURRENT_ROW or one of its kin in any letter case.
	Constant
	// Paren is (X).
	Paren
	// Call is Text(Args).
	Call
	// Suffix is X.Text, or X.Text(Args) if it has Parens.
	Suffix
	// Unary is Text X.
	Unary
	// Binary is X Text Args[0]. Text is an operator, "over" or "to".
	Binary
	// Alias is X as Args, each a Name.
	Alias
)

// Node is an expression. Its ranges are offsets in the parsed text.
type Node struct {
	Kind      Kind
	Range     source.Range
	Text      string
	TextRange source.Range
	X         *Node
	Args      []*Node
	Parens    source.Range
}
