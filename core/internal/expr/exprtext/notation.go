package exprtext

import (
	"strconv"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/types"
)

// Notation prints a tree in the neutral form of the parse command: plus($a, 1:INT).
// It does not tell a built-in function from one that is looked up by name.
func Notation(n *expr.Node) string {
	switch n.Kind {
	case expr.Ref:
		return "$" + n.Name
	case expr.Literal:
		return literalNotation(n)
	case expr.TypeLiteral:
		return "type:" + typeNotation(n.Type)
	case expr.Symbol:
		return n.Name + ":SYMBOL"
	case expr.SQL:
		return "callSql(" + quoteSQL(n.Text.Text) + ":CHAR)"
	case expr.Table:
		return "{table}"
	case expr.Code:
		return "{" + n.Name + "}"
	default:
		return n.Name + "(" + join(n.Args, Notation) + ")"
	}
}

func literalNotation(n *expr.Node) string {
	if text, ok := n.StringLiteral(); ok {
		return quoteSQL(text) + ":CHAR"
	}
	if n.Type == nil {
		return "null:NULL"
	}
	text := "null"
	switch v := n.Value; v.Kind() {
	case value.BoolKind:
		text = strconv.FormatBool(v.Bool())
	case value.IntKind, value.TimestampKind:
		text = strconv.FormatInt(v.Int(), 10)
	case value.DecimalKind:
		text = javanum.PlainString(v.Decimal())
	case value.FloatKind:
		text = strconv.FormatFloat(v.Float(), 'f', -1, floatBits(n.Type))
	default:
	}
	return text + ":" + typeNotation(n.Type)
}

func floatBits(t *types.Type) int {
	if t.Root == types.Float {
		return 32
	}
	return 64
}

// typeNotation leaves out nullability, except that of an array's elements.
func typeNotation(t *types.Type) string {
	switch {
	case t.Legacy == legacyDecimal:
		return "DECIMAL"
	case t.Root == types.Array && t.Elem.NotNull:
		return "ARRAY<" + typeNotation(t.Elem) + " NOT NULL>"
	case t.Root == types.Array:
		return "ARRAY<" + typeNotation(t.Elem) + ">"
	case t.Root == types.Map:
		return "MAP<" + typeNotation(t.Key) + ", " + typeNotation(t.Elem) + ">"
	}
	return t.WithNotNull(false).String()
}
