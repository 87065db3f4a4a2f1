// Package exprtext turns text into expression trees and back, in Flink's three syntaxes: string expressions,
// the Java DSL and the Scala DSL. Fixes and migration are built on its printers.
//
// [ParseString] reads strings, [Reader] reads the two DSLs without running them, and [Printer] writes all three.
package exprtext

import (
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/grammar/source"
	"tableplay/grammar/stringexpr"
)

// ParseString reads a list of string expressions as Flink 1.11.1 does. Ranges are those of the program.
// The error is a *diag.Failure. Names that Flink's parser does not fix, such as sum, come out as expr.Lookup.
func ParseString(text source.Mapped) ([]*expr.Node, error) {
	parsed, err := stringexpr.ParseList(text.Text)
	return lowerStrings(text, parsed, err, "','")
}

// ParseOne is like ParseString, where Flink takes a single expression: in where, join and the windows.
func ParseOne(text source.Mapped) (*expr.Node, error) {
	parsed, syntaxErr := stringexpr.Parse(text.Text)
	var list []*stringexpr.Node
	if parsed != nil {
		list = append(list, parsed)
	}
	nodes, err := lowerStrings(text, list, syntaxErr, `string matching regex '(?i)\Qas\E(?![_$\p{javaJavaIdentifierPart}])'`)
	if err != nil {
		return nil, err
	}
	return nodes[0], nil
}

func lowerStrings(text source.Mapped, parsed []*stringexpr.Node, err *source.SyntaxError, next string) ([]*expr.Node, error) {
	l := &stringLowering{text: text, next: next, limit: len(text.Text)}
	if err != nil && err.TooDeep {
		return nil, tooDeep().At(text.Locate(err.Range))
	}
	if err != nil && err.Found != "" {
		l.limit = err.Range.Start
	}
	nodes := l.all(parsed)
	switch {
	case l.failure != nil:
		return nil, l.failure
	case err != nil:
		return nil, l.syntaxFailure(err)
	}
	return nodes, nil
}

// stringLowering keeps the first failure, and goes on with stand-ins.
type stringLowering struct {
	text    source.Mapped
	next    string // what Flink says that it expected after a whole expression
	limit   int    // where a syntax error stops Flink from reading
	failure *diag.Failure
}

func (l *stringLowering) fail(at source.Range, failure *diag.Failure) *expr.Node {
	if l.failure == nil && at.End <= l.limit {
		l.failure = failure.At(l.text.Locate(at))
	}
	return &expr.Node{Kind: expr.Literal}
}

// edit returns an edit of the expression as one of the program.
func (l *stringLowering) edit(at source.Range, text string) []source.Edit {
	return locateEdits(l.text, []source.Edit{source.Replace(at, text)})
}

func (l *stringLowering) node(from *stringexpr.Node, kind expr.Kind, name string, args ...*expr.Node) *expr.Node {
	return &expr.Node{
		Kind: kind, Syntax: expr.String, Name: name, Args: args,
		Range: l.text.Locate(from.Range), NameRange: l.text.Locate(from.TextRange),
	}
}

func (l *stringLowering) call(from *stringexpr.Node, name string, args ...*expr.Node) *expr.Node {
	return l.node(from, expr.Call, name, args...)
}

// placed gives a new leaf the place of the text that it stands for.
func (l *stringLowering) placed(leaf *expr.Node, from *stringexpr.Node) *expr.Node {
	leaf.Syntax, leaf.Range, leaf.NameRange = expr.String, l.text.Locate(from.Range), l.text.Locate(from.TextRange)
	return leaf
}

func (l *stringLowering) all(nodes []*stringexpr.Node) []*expr.Node {
	return lists.Map(nodes, l.lower)
}

func (l *stringLowering) lower(n *stringexpr.Node) *expr.Node {
	if l.failure != nil {
		return &expr.Node{Kind: expr.Literal} // only the first is reported, and wording each would copy the whole text
	}
	switch n.Kind {
	case stringexpr.Number:
		return l.number(n)
	case stringexpr.String:
		return l.placed(Text(n.Text), n)
	case stringexpr.Constant:
		return l.call(n, camelCase(n.Text))
	case stringexpr.Paren:
		return l.lower(n.X)
	case stringexpr.Call:
		return l.prefixCall(n)
	case stringexpr.Suffix:
		return l.suffixCall(n)
	case stringexpr.Alias:
		return l.alias(n, l.lower(n.X), n.Args)
	case stringexpr.Unary:
		if n.Text == "+" {
			return l.lower(n.X)
		}
		return l.call(n, unaryFunction(n.Text), l.lower(n.X))
	case stringexpr.Binary:
		return l.binary(n)
	default:
		if isBoolean(n) {
			return l.placed(boolLiteral(strings.EqualFold(n.Text, "true")), n)
		}
		return l.node(n, expr.Ref, n.Text)
	}
}

func (l *stringLowering) binary(n *stringexpr.Node) *expr.Node {
	switch right := n.Args[0]; {
	case n.Text == "over":
		return l.call(n, "over", l.lower(n.X), l.node(right, expr.Ref, right.Text))
	case n.Text == "to" && right.Kind == stringexpr.Name:
		return l.call(n, "rangeTo", l.node(n.X, expr.Ref, n.X.Text), l.node(right, expr.Ref, right.Text))
	case n.Text == "to":
		return l.call(n, "rangeTo", l.lower(n.X), l.lower(right))
	default:
		call := l.call(n, operatorFunction(n.Text), l.lower(n.X), l.lower(right))
		if n.Text == "&&" && n.X.Kind == stringexpr.Binary && n.X.Text == "||" {
			call.SeemingGroup = l.text.Locate(n.X.Args[0].Range.To(right.Range))
		}
		return call
	}
}

func (l *stringLowering) alias(from *stringexpr.Node, x *expr.Node, names []*stringexpr.Node) *expr.Node {
	call := l.call(from, "as", x)
	for _, name := range names {
		call.Args = append(call.Args, l.placed(Text(name.Text), name))
	}
	return call
}

func isBoolean(n *stringexpr.Node) bool {
	return n.Kind == stringexpr.Name && (strings.EqualFold(n.Text, "true") || strings.EqualFold(n.Text, "false"))
}

// camelCase turns CURRENT_ROW into currentRow.
func camelCase(constant string) string {
	first, second, _ := strings.Cut(strings.ToLower(constant), "_")
	return first + strings.ToUpper(second[:1]) + second[1:]
}
