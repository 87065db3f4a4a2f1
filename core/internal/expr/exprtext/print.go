package exprtext

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"tableplay/core/internal/expr"
	"tableplay/core/release"
)

// Printer writes trees in one syntax, and notes what the text needs.
type Printer struct {
	Syntax expr.Syntax
	// Release decides which methods the DSL has.
	Release release.Release
	// UserFunction, if set, reports whether the program registers a function of that name, which hides a built-in one.
	UserFunction func(name string) bool
	// Hidden, if set, reports whether the program has a method of that name, which would hide one of Expressions.
	Hidden func(name string) bool

	// Statics lists the members of Expressions that were used, and Classes the other classes, by their full names.
	Statics, Classes []string
	// Lacking lists the nodes that the syntax cannot express. Their text is then only an approximation.
	Lacking []*expr.Node
}

// Print writes a tree for the latest release. In Java and Scala the text is an Expression, even for a literal.
// A string expression comes without the quotes round it: see Quote.
func Print(n *expr.Node, syntax expr.Syntax) string {
	return (&Printer{Syntax: syntax, Release: release.Default}).Print(n)
}

// Print writes a tree.
func (p *Printer) Print(n *expr.Node) string {
	if p.Syntax == expr.String {
		return p.stringAt(n, loosest)
	}
	return p.receiverAt(n, loosest)
}

// Quote returns text as a Java or Scala string literal.
func Quote(text string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, r := range text {
		switch i := strings.IndexRune("\"\\\n\r\t", r); {
		case i >= 0:
			out.WriteString(`\` + `"\nrt`[i:i+1])
		case unicode.IsPrint(r):
			out.WriteRune(r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&out, `\u%04x`, unit)
			}
		}
	}
	return out.String() + `"`
}

// fragment is text with the precedence of its loosest operator.
type fragment struct {
	text  string
	level int
}

func atom(text string) fragment { return fragment{text, atomic} }

// at returns the text for a place that needs at least that precedence.
func (f fragment) at(level int) string {
	if f.level < level {
		return "(" + f.text + ")"
	}
	return f.text
}

// startsLikeNumber reports whether a sign before the text would be read as part of a number.
func startsLikeNumber(text string) bool { return strings.IndexAny(text, "-0123456789") == 0 }

func (p *Printer) lack(n *expr.Node) { p.Lacking = append(p.Lacking, n) }

func note(list *[]string, name string) {
	if !slices.Contains(*list, name) {
		*list = append(*list, name)
	}
}

// function returns the built-in function that a node calls, or "".
func (p *Printer) function(n *expr.Node) string {
	switch {
	case n.Kind == expr.Call:
		return n.Name
	case n.Kind != expr.Lookup || p.UserFunction != nil && p.UserFunction(n.Name):
		return ""
	}
	return builtIn(n)
}

// unitAndValue returns the arguments of floor, ceil or extract, whose order depends on the release.
func unitAndValue(n *expr.Node) (unit, x *expr.Node, ok bool) {
	switch {
	case len(n.Args) != 2:
		return nil, nil, false
	case n.Args[1].Kind == expr.Symbol:
		return n.Args[1], n.Args[0], true
	}
	return n.Args[0], n.Args[1], n.Args[0].Kind == expr.Symbol
}

// trimMode returns LEADING, TRAILING, BOTH, or "" if a call of trim trims neither end.
func trimMode(n *expr.Node) string {
	switch leading, trailing := n.Args[0].Value.Bool(), n.Args[1].Value.Bool(); {
	case leading && trailing:
		return "BOTH"
	case leading:
		return "LEADING"
	case trailing:
		return "TRAILING"
	}
	return ""
}

func isSpace(n *expr.Node) bool {
	text, ok := n.StringLiteral()
	return ok && text == " "
}

// overConstant returns the name of the constant that a function stands for, or "".
func overConstant(function string) string {
	for _, constant := range []string{"CURRENT_ROW", "CURRENT_RANGE", "UNBOUNDED_ROW", "UNBOUNDED_RANGE"} {
		if fold(function) == fold(constant) {
			return constant
		}
	}
	return ""
}

// conversionName returns toDate, toTime or toTimestamp if that is the whole of a cast, or "".
func conversionName(cast *expr.Node) string {
	target := cast.Args[1].Type
	for _, name := range []string{"toDate", "toTime", "toTimestamp"} {
		if own := conversionType(name); target != nil && own.Conversion == target.Conversion && own.Precision == target.Precision {
			return name
		}
	}
	return ""
}
