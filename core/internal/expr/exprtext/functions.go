package exprtext

import (
	"slices"
	"strings"
	"sync"

	"tableplay/core/internal/expr"
	"tableplay/core/internal/flinkapi/surface"
	"tableplay/core/release"
)

// operator is a function that has a sign in strings and in Scala, and a method of another name in Java.
type operator struct {
	function, method  string
	inString, inScala string
	// The levels of precedence: the higher binds tighter.
	stringLevel, scalaLevel int
}

var operators = []operator{
	{"or", "or", "||", "||", logic, 3},
	{"and", "and", "&&", "&&", logic, 4},
	{"equals", "isEqual", "===", "===", comparison, 5},
	// Scala takes !== for an assignment, which binds loosest of all.
	{"notEquals", "isNotEqual", "!==", "!==", comparison, 1},
	{"lessThan", "isLess", "<", "<", comparison, 6},
	{"lessThanOrEqual", "isLessOrEqual", "<=", "<=", comparison, 6},
	{"greaterThan", "isGreater", ">", ">", comparison, 6},
	{"greaterThanOrEqual", "isGreaterOrEqual", ">=", ">=", comparison, 6},
	{"plus", "plus", "+", "+", sum, sum},
	{"minus", "minus", "-", "-", sum, sum},
	{"times", "times", "*", "*", product, product},
	{"divide", "dividedBy", "/", "/", product, product},
	{"mod", "mod", "%", "%", product, product},
}

// The levels of precedence that have names.
const (
	loosest    = 0
	aliased    = 2
	logic      = 3
	comparison = 6
	sum        = 7
	product    = 8
	prefixed   = 9
	atomic     = 10
)

func findOperator(matches func(operator) bool) (operator, bool) {
	if i := slices.IndexFunc(operators, matches); i >= 0 {
		return operators[i], true
	}
	return operator{}, false
}

// operatorFunction returns the function of a sign in a string expression.
func operatorFunction(sign string) string {
	switch sign {
	case "=", "==":
		sign = "==="
	case "!=", "<>":
		sign = "!=="
	}
	op, _ := findOperator(func(op operator) bool { return op.inString == sign })
	return op.function
}

func unaryFunction(sign string) string {
	if sign == "!" {
		return "not"
	}
	return "minusPrefix"
}

// renamed pairs the other functions that have a method of another name with that method.
var renamed = [][2]string{
	{"minusPrefix", "negative"}, {"rangeTo", "range"}, {"concat_ws", "concatWs"}, {"lower", "lowerCase"}, {"upper", "upperCase"},
	{"TRANSLATE3", "translate"},
}

// The classes that hold the DSL's methods and its static functions.
const (
	methods = "BaseExpressions"
	statics = "Expressions"
)

// dslNames maps each name of the DSL, folded, to its spelling.
var dslNames = sync.OnceValue(func() map[string]string {
	names := map[string]string{}
	for _, m := range append(surface.Methods(methods), surface.Methods(statics)...) {
		names[fold(m.Name)] = m.Name
	}
	return names
})

// fold drops what differs between a function's name and its method's: ARRAY_CONTAINS and arrayContains.
func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// dslName returns the DSL's name for a built-in function, or "".
func dslName(function string) string {
	if op, ok := findOperator(func(op operator) bool { return strings.EqualFold(op.function, function) }); ok {
		return op.method
	}
	for _, pair := range renamed {
		if strings.EqualFold(pair[0], function) {
			return pair[1]
		}
	}
	return dslNames()[fold(function)]
}

// functionOf returns the function that a method of the DSL calls.
func functionOf(method string) string {
	if op, ok := findOperator(func(op operator) bool { return op.method == method }); ok {
		return op.function
	}
	if i := slices.IndexFunc(renamed, func(pair [2]string) bool { return pair[1] == method }); i >= 0 && !strings.HasSuffix(method, "Case") {
		return renamed[i][0]
	}
	return method
}

func takes(r release.Release, class, name string, count int) bool {
	return slices.ContainsFunc(surface.Overloads(class, name), func(m surface.Method) bool {
		return r.Has(m.Releases) && m.Takes(count)
	})
}

// builtIn returns the function that a call by name finds among those of Flink 1.11, where strings are read, or "".
// Names that only the DSL has, such as isEqual, are none. Nor are the forms whose arguments have a shape of their own.
func builtIn(n *expr.Node) string {
	method := dslName(n.Name)
	function := functionOf(method)
	switch {
	case method == "" || intervalUnit(method) != nil || conversionType(method) != nil:
		return ""
	case !strings.EqualFold(function, n.Name) && !strings.EqualFold(n.Name+"Case", function):
		return ""
	}
	switch method {
	case "$", "lit", "call", "nullOf", "rowInterval", "then", "trimLeading", "trimTrailing",
		"as", "cast", "trim", "extract", "get", "range", "timestampDiff":
		return ""
	case "floor", "ceil":
		if len(n.Args) != 1 {
			return ""
		}
	case "not":
		return function
	}
	if takes(release.V1_11, methods, method, len(n.Args)-1) || takes(release.V1_11, statics, method, len(n.Args)) {
		return function
	}
	return ""
}
