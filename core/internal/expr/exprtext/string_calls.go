package exprtext

import (
	"slices"
	"strings"

	"tableplay/core/internal/expr"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/stringexpr"
)

// prefixCall lowers name(args). A special form whose arguments do not fit becomes an ordinary call.
func (l *stringLowering) prefixCall(n *stringexpr.Node) *expr.Node {
	name, args := strings.ToLower(n.Text), n.Args
	switch count := len(args); {
	case count == 1 && (name == "null" || name == "nullof") && isType(args[0]):
		return l.placed(&expr.Node{Kind: expr.Literal, Type: l.dataType(args[0])}, n)
	case count == 1 && name == "flatten" && isComposite(args[0]):
		return l.call(n, name, l.lower(args[0]))
	case count == 1 && name == "trim":
		return l.trim(n, "BOTH", Text(" "), l.lower(args[0]))
	case count == 1 && conversionType(name) != nil:
		return l.cast(n, l.lower(args[0]), conversionType(name), n)
	case count == 3 && name == "trim" && isTrimMode(args[0]):
		return l.trim(n, args[0].Text, l.lower(args[1]), l.lower(args[2]))
	case count == 3 && name == "timestampdiff" && isUnit(args[0], timePointUnit):
		return l.call(n, "timestampDiff", l.unit(args[0], timePointUnit), l.lower(args[1]), l.lower(args[2]))
	case count > 0 && (name != "get" || isComposite(args[0])) && isSpecial(name, args[1:]):
		return l.special(n, name, l.lower(args[0]), args[1:])
	case name == "?":
		return l.misfit(n, "a condition and two values")
	}
	return l.node(n, expr.Lookup, n.Text, l.all(args)...)
}

// suffixCall lowers x.name and x.name(args).
func (l *stringLowering) suffixCall(n *stringexpr.Node) *expr.Node {
	name, bare := strings.ToLower(n.Text), n.Parens.IsZero()
	switch onName := n.X.Kind == stringexpr.Name; {
	case onName && (name == "rowtime" || name == "proctime"):
		return l.withoutParens(n, l.call(n, name, l.node(n.X, expr.Ref, n.X.Text)))
	case onName && name == "distinct" && n.X.Text != "*" && !bare:
		counted := l.node(n, expr.Lookup, n.X.Text, l.all(n.Args)...)
		counted.NameRange = l.text.Locate(n.X.Range)
		return l.call(n, name, counted)
	}
	x := l.lower(n.X)
	switch {
	case name == "rows" || intervalUnit(name) != nil:
		return l.withoutParens(n, l.interval(n, x))
	case isSpecial(name, n.Args):
		return l.special(n, name, x, n.Args)
	case name == "log" && len(n.Args) == 1:
		return l.call(n, name, l.lower(n.Args[0]), x)
	case name == "trim" && len(n.Args) == 2 && isTrimMode(n.Args[0]):
		return l.trim(n, n.Args[0].Text, l.lower(n.Args[1]), x)
	case name == "trim":
		return l.withoutArguments(n, l.trim(n, "BOTH", Text(" "), x))
	case conversionType(name) != nil:
		return l.withoutArguments(n, l.cast(n, x, conversionType(name), n))
	case name == "flatten" || name == "asc" || name == "desc" || name == "distinct":
		return l.withoutArguments(n, l.call(n, name, x))
	case name == "?":
		return l.misfit(n, "two values")
	}
	return l.node(n, expr.Lookup, n.Text, append([]*expr.Node{x}, l.all(n.Args)...)...)
}

// isSpecial reports whether the arguments after the operand fit one of the forms that serve as prefix and suffix.
func isSpecial(name string, args []*stringexpr.Node) bool {
	switch name {
	case "as":
		return len(args) > 0 && !slices.ContainsFunc(args, func(n *stringexpr.Node) bool {
			return n.Kind != stringexpr.Name && n.Kind != stringexpr.Constant
		})
	case "?":
		return len(args) == 2
	case "cast":
		return len(args) == 1 && isType(args[0])
	case "extract", "floor", "ceil":
		return len(args) == 1 && isUnit(args[0], timeIntervalUnit)
	case "get":
		return len(args) == 1 && (args[0].Kind == stringexpr.Number || args[0].Kind == stringexpr.String || isBoolean(args[0]))
	}
	return false
}

func (l *stringLowering) special(n *stringexpr.Node, name string, x *expr.Node, args []*stringexpr.Node) *expr.Node {
	switch name {
	case "as":
		return l.alias(n, x, args)
	case "?":
		return l.call(n, "ifThenElse", x, l.lower(args[0]), l.lower(args[1]))
	case "cast":
		return l.cast(n, x, l.dataType(args[0]), args[0])
	case "get":
		return l.call(n, name, x, l.lower(args[0]))
	}
	return l.call(n, name, l.unit(args[0], timeIntervalUnit), x)
}

func (l *stringLowering) cast(n *stringexpr.Node, x *expr.Node, to *types.Type, written *stringexpr.Node) *expr.Node {
	return l.call(n, "cast", x, l.placed(&expr.Node{Kind: expr.TypeLiteral, Type: to}, written))
}

// trim compares the mode exactly, as Flink does: one that is not in upper case trims neither end.
func (l *stringLowering) trim(n *stringexpr.Node, mode string, character, x *expr.Node) *expr.Node {
	leading, trailing := mode == "LEADING" || mode == "BOTH", mode == "TRAILING" || mode == "BOTH"
	return l.call(n, "trim", l.placed(boolLiteral(leading), n), l.placed(boolLiteral(trailing), n), character, x)
}

func (l *stringLowering) unit(n *stringexpr.Node, enum string) *expr.Node {
	return l.placed(&expr.Node{Kind: expr.Symbol, Name: n.Text, Enum: enum}, n)
}

// withoutArguments lets a suffix have empty parentheses, but not even a space between them.
func (l *stringLowering) withoutArguments(n *stringexpr.Node, result *expr.Node) *expr.Node {
	if n.Parens.In(l.text.Text) == "()" {
		return result
	}
	return l.withoutParens(n, result)
}

func (l *stringLowering) withoutParens(n *stringexpr.Node, result *expr.Node) *expr.Node {
	if n.Parens.IsZero() {
		return result
	}
	failure := l.parserException(n.Parens.Start, l.next+" expected but '(' found").
		Explain("string-syntax.no-parens", "name", n.Text)
	switch {
	case len(n.Args) == 0:
		failure.WithFix(writeTitle("."+n.Text), l.edit(n.Parens, "")...)
	case len(n.Args) == 1 && strings.EqualFold(n.Text, "trim"):
		failure.Explain("string-syntax.trim").WithFix(writeTitle("BOTH"), l.edit(source.Range{
			Start: n.Parens.Start, End: n.Parens.Start + 1,
		}, "(BOTH, ")...)
	}
	return l.fail(n.Parens, failure)
}

func (l *stringLowering) misfit(n *stringexpr.Node, takes string) *expr.Node {
	failure := l.parserException(n.Range.End-1, "',' expected but ')' found")
	return l.fail(n.Range, failure.Explain("string-syntax", "expected", expectation(takes), "found", finding(n.Range.In(l.text.Text))))
}

// isComposite reports whether n has no operator at its top.
func isComposite(n *stringexpr.Node) bool {
	return n.Kind != stringexpr.Unary && n.Kind != stringexpr.Alias && (n.Kind != stringexpr.Binary || n.Text == "over")
}

func isTrimMode(n *stringexpr.Node) bool {
	mode := strings.ToUpper(n.Text)
	return n.Kind == stringexpr.Name && (mode == "LEADING" || mode == "TRAILING" || mode == "BOTH")
}

// The enum classes of time units.
const (
	timeIntervalUnit = "TimeIntervalUnit"
	timePointUnit    = "TimePointUnit"
)

func isUnit(n *stringexpr.Node, enum string) bool {
	return n.Kind == stringexpr.Name && isUnitName(n.Text, enum)
}

// isUnitName leaves out YEAR_TO_MONTH and its kin, which Flink never matches: it takes YEAR, and then gives up.
func isUnitName(name, enum string) bool {
	switch name {
	case "YEAR", "QUARTER", "MONTH", "WEEK", "DAY", "HOUR", "MINUTE", "SECOND":
		return true
	case "MILLISECOND", "MICROSECOND":
		return enum == timePointUnit
	}
	return false
}
