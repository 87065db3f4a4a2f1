// Package fix lets a stage say what a fix must achieve without seeing the program's text or knowing its language.
//
// A [Code] is a piece of code in no language: a column, a cast, an alias. An intent puts code somewhere, or names a goal:
//
//	failure.Propose(diag.Say("integer-division.cast", "code", fix.Written(at)), fix.Replace(at, fix.Cast(fix.It, double)))
//
// Nothing is rendered until the facade tries a fix or words a message. The renderer is then chosen by what stands at the
// place: Java, Scala, a string expression or SQL. An intent whose range is zero gives no edits, and a fix with no edits
// is withdrawn, so callers check neither. A goal that needs a look at the text is a function in this package.
// Front ends and grammars own their text, and may write edits themselves with WithFix.
package fix

import (
	"fmt"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Code is code in no particular language. As an argument of a message it is spelled in the program's, unless [Like] says otherwise.
type Code struct {
	kind     kind
	name     string
	args     []Code
	count    int64
	asColumn bool
	dataType *types.Type
	at       source.Range
	read     func(*diag.Program, renderer) string
}

type kind uint8

const (
	plain kind = iota
	format
	list
	fromText
	like
	usual
	hole
	column
	text
	number
	interval
	dataType
	method
	cast
	alias
	expressions
	function
	constant
	operation
)

// It stands for the code at the place of a [Replace] or [Chain], which is then wrapped and not written anew.
var It = Code{kind: hole}

// Plain is code that every language at its place writes alike, such as a name.
func Plain(code string) Code { return Code{name: code} }

// Format is plain code with other code in the place of each %s.
func Format(layout string, args ...Code) Code { return Code{kind: format, name: layout, args: args} }

// List is code with commas between.
func List(items ...Code) Code { return Code{kind: list, args: items} }

// Written is the program's own code at a range.
func Written(at source.Range) Code {
	return read(func(p *diag.Program, _ renderer) string { return p.Code(at) })
}

// read is code that depends on the program's text.
func read(spell func(*diag.Program, renderer) string) Code { return Code{kind: fromText, read: spell} }

// Quotation is the code at a range on one line, for a message. The summary stands in if that is long or nowhere.
func Quotation(at source.Range, summary func() string) Code {
	return read(func(p *diag.Program, _ renderer) string {
		const longest = 120
		if code := p.Code(at); code != "" && len(code) <= longest {
			return strings.Join(strings.Fields(code), " ")
		}
		return summary()
	})
}

// Like is code in the syntax of what stands at a range.
func Like(at source.Range, code Code) Code { return Code{kind: like, at: at, args: []Code{code}} }

// Usual is code in the syntax in which the program mostly writes expressions, for a place that has none to imitate.
func Usual(code Code) Code { return Code{kind: usual, args: []Code{code}} }

// Plainf is [Plain] with the arguments of fmt.Sprintf.
func Plainf(layout string, args ...any) Code { return Plain(fmt.Sprintf(layout, args...)) }

// Column is a reference to a column.
func Column(name string) Code { return Code{kind: column, name: name} }

// Text is a string literal.
func Text(value string) Code { return Code{kind: text, name: value} }

// Number is a whole number as an expression.
func Number(value int64) Code { return Code{kind: number, count: value} }

// Interval is a length of time. The unit is SQL's: "SECOND", "DAY"; or it is "ROW".
func Interval(count int64, unit string) Code { return Code{kind: interval, count: count, name: unit} }

// Type is a data type that has no parts, without NOT NULL.
func Type(t *types.Type) Code {
	return Code{kind: dataType, dataType: t.WithNotNull(false).WithAttribute(types.Regular)}
}

// Call is a call of a function, or of a table's method, by the name that it has at that place.
func Call(name string, args ...Code) Code { return Format("%s(%s)", Plain(name), List(args...)) }

// Function is the name of a built-in function, which SQL spells in its own way.
func Function(inTableAPI, inSQL string) Code {
	return Code{kind: function, name: inSQL, args: []Code{Plain(inTableAPI)}}
}

// Constant is a constant of an enum, such as a unit of time.
func Constant(enum, name string) Code {
	return Code{kind: constant, name: enum, args: []Code{Plain(name)}}
}

// Operation is the call of an operator as a receiver, so in brackets where the language has operators.
func Operation(call Code) Code { return Code{kind: operation, args: []Code{call}} }

// Method is a call of an expression's method.
func Method(receiver Code, name string, args ...Code) Code {
	return Code{kind: method, name: name, args: append([]Code{receiver}, args...)}
}

// Cast is a cast to a type that has no parts.
func Cast(value Code, to *types.Type) Code { return Code{kind: cast, args: []Code{value, Type(to)}} }

// Alias gives an expression a name.
func Alias(value Code, name string) Code { return Code{kind: alias, name: name, args: []Code{value}} }

// FieldAlias is [Alias] in a list of fields, where the name is written as columns are.
func FieldAlias(value Code, name string) Code {
	return Code{kind: alias, name: name, args: []Code{value}, asColumn: true}
}

// Step is a call of a table's method that takes a list of expressions, such as select.
func Step(name string, items ...Code) Code {
	return Call(name, Code{kind: expressions, args: []Code{List(items...)}})
}
