package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/release"
	"tableplay/core/types"
)

// operators are the functions that messages and the web UI write between their operands.
var operators = map[string]string{
	"and": "AND", "or": "OR", "equals": "=", "notEquals": "<>", "lessThan": "<", "lessThanOrEqual": "<=", "greaterThan": ">",
	"greaterThanOrEqual": ">=", "plus": "+", "minus": "-", "times": "*", "divide": "/",
}

// calciteNames are the names in plans that are not a function's first in SQL.
var calciteNames = map[string]string{
	"ifThenElse": "CASE", "isNull": "IS NULL", "isNotNull": "IS NOT NULL", "isTrue": "IS TRUE", "isFalse": "IS FALSE",
	"isNotTrue": "IS NOT TRUE", "isNotFalse": "IS NOT FALSE", "isDistinctFrom": "IS DISTINCT FROM", "minusPrefix": "-", "at": "ITEM",
	"processingTime": "PROCTIME", "Reinterpret": "Reinterpret", "similar": "SIMILAR TO",
}

// millisOf holds the units of TIMESTAMPDIFF that have a fixed length.
var millisOf = map[string]string{"SECOND": "1000", "MINUTE": "60000", "HOUR": "3600000", "DAY": "86400000"}

// Expr writes an expression with SQL's operators.
func Expr(e *typed.Expr) string { return (&printer{alone: true}).text(e, nil) }

// AsCalcite writes a condition as Calcite's own messages do, with operators first and columns by position.
func AsCalcite(e *typed.Expr) string {
	return (&printer{}).text(e, positionNames(slices.Max(append(mentioned([]*typed.Expr{e}), 0))+1))
}

func positionNames(count int) []string {
	return lists.Map(lists.Span(0, count), func(i int) string { return "$" + strconv.Itoa(i) })
}

func (p *printer) texts(exprs []*typed.Expr, names []string) []string {
	return lists.Map(exprs, func(e *typed.Expr) string { return p.text(e, names) })
}

func (p *printer) condition(conjuncts []*typed.Expr, names []string) string {
	if len(conjuncts) == 0 {
		return "true"
	}
	return p.text(rowexpr.Test("and", conjuncts...), names)
}

// text writes an expression. Names, if not nil, are those of the columns.
func (p *printer) text(e *typed.Expr, names []string) string {
	switch {
	case e.Kind == typed.Column && e.Index < len(names):
		return names[e.Index]
	case e.Kind == typed.Column:
		return e.Name
	case e.Kind == typed.TypeLiteral:
		return e.Type.String()
	case e.Kind == typed.Literal:
		return p.literal(e)
	}
	var args []string
	if (e.IsCall("and") || e.IsCall("or")) && !p.alone && p.Session != nil {
		args = p.withSearches(e.IsCall("and"), p.operands(e), names)
	} else {
		args = p.texts(p.operands(e), names)
	}
	switch operator := operators[e.Name]; {
	case e.Code != nil:
		return e.Code.Name + "(" + joined(args) + ")"
	case e.IsCall("cast"):
		return "CAST(" + args[0] + " AS " + p.typeText(e.Type, e.Type.NotNull && e.Type.Attribute == types.Regular) + ")"
	case e.IsCall("timestampDiff") && millisOf[e.Args[0].Value.Str()] != "" && !p.alone:
		return "CAST(/INT(Reinterpret(-(" + args[2] + ", " + args[1] + ")), " + millisOf[e.Args[0].Value.Str()] + ") AS INTEGER)"
	case e.IsCall("get"):
		return args[0] + "." + fieldName(e)
	case len(args) == 1 && (operator == "AND" || operator == "OR"):
		return args[0]
	case operator != "" && p.alone:
		return "(" + strings.Join(args, " "+operator+" ") + ")"
	}
	return calciteName(e) + "(" + joined(args) + ")"
}

func calciteName(e *typed.Expr) string {
	name := strings.ToUpper(e.Name)
	if f := function.Named(e.Name); f != nil && len(f.SQLNames()) > 0 {
		name = f.SQLNames()[0]
	}
	return cmp.Or(operators[e.Name], calciteNames[e.Name], name)
}

func fieldName(get *typed.Expr) string {
	field := get.Args[1]
	if field.Type.Is(types.Integers) {
		return get.Args[0].Type.Fields[field.Value.Int()].Name
	}
	return field.Value.Str()
}

// operands returns a call's arguments as Calcite has them: AND and OR are flat, and a text takes the type of what it is compared with.
func (p *printer) operands(e *typed.Expr) (args []*typed.Expr) {
	// JSON_VALUE has been given its defaults.
	if e.IsCall("JSON_VALUE") && joined(p.texts(e.Args[2:], nil)) == "STRING, FLAG(NULL), null, FLAG(NULL), null" {
		return e.Args[:2]
	}
	_, compares := rowexpr.ComparisonOf(e)
	for i, arg := range e.Args {
		switch isText := arg.Kind == typed.Literal && arg.Type.Root == types.Char; {
		case (e.IsCall("and") || e.IsCall("or")) && arg.IsCall(e.Name):
			args = append(args, p.operands(arg)...)
		case isText && (compares || e.IsCall("notEquals")) && e.Args[1-i].Type.Root == types.Varchar && e.Dialect == typed.SQL:
			args = append(args, arg.WithType(e.Args[1-i].Type))
		case isText && e.IsCall("ifThenElse") && e.Type.Root == types.Varchar && e.Dialect == typed.SQL:
			args = append(args, arg.WithType(e.Type))
		default:
			args = append(args, arg)
		}
	}
	return args
}

// constant writes a literal without its type.
func (p *printer) constant(e *typed.Expr) string {
	switch t := e.Type; {
	case e.Kind != typed.Literal:
		return p.text(e, nil)
	case e.IsNull():
		return "null"
	case t.Root == types.Symbol:
		return "FLAG(" + e.Value.Str() + ")"
	case t.Is(types.CharacterStrings) && p.alone:
		return "'" + e.Value.Str() + "'"
	case t.Is(types.CharacterStrings):
		return "_UTF-16LE'" + strings.ReplaceAll(e.Value.Str(), "'", "''") + "'"
	case t.Root == types.Boolean:
		return strconv.FormatBool(e.Value.Bool())
	case t.Is(types.Intervals):
		return strconv.FormatInt(e.Value.Int(), 10)
	case t.Is(types.Approximates):
		digits, exponent, _ := strings.Cut(strconv.FormatFloat(e.Value.Float(), 'E', -1, 64), "E")
		if power, err := strconv.Atoi(exponent); err == nil && !strings.Contains(digits, ".") {
			return digits + ".0E" + strconv.Itoa(power)
		} else if err == nil {
			return digits + "E" + strconv.Itoa(power)
		}
	}
	text := value.Printer{Release: release.Default}.Print(e.Value, e.Type)
	if e.Type.Is(types.Timestamps) && strings.Contains(text, ".") {
		return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	return text
}

// literal adds the type wherever the text alone would suggest another.
func (p *printer) literal(e *typed.Expr) string {
	text, t := p.constant(e), e.Type
	switch {
	case p.alone && !t.Is(types.Intervals), t.Root == types.Null, t.Root == types.Symbol:
		return text
	case e.IsNull():
	case t.Root == types.Integer, t.Root == types.Char, t.Root == types.Boolean, t.Root == types.Date, t.Is(types.Timestamps) && t.Precision == 0, t.Root == types.Time:
		return text
	}
	return text + ":" + p.typeText(t, false)
}

// typeText writes a type with its character set.
func (p *printer) typeText(t *types.Type, notNull bool) string {
	text := typeName(t)
	if t.Is(types.CharacterStrings) && !p.alone {
		text += ` CHARACTER SET "UTF-16LE"`
	}
	if notNull && !p.alone {
		text += " NOT NULL"
	}
	return text
}

func typeName(t *types.Type) string {
	switch {
	case t.Attribute != types.Regular:
		return t.WithNotNull(false).String()
	case t.Root == types.Array, t.Root == types.Multiset:
		return typeName(t.Elem) + " " + t.Root.String()
	case t.Root == types.Map:
		return "(" + typeName(t.Key) + ", " + typeName(t.Elem) + ") MAP"
	case t.Root == types.Row:
		return strings.Replace(rowType(t.Fields), "(", ":peek_no_expand(", 1)
	case t.Is(types.Intervals):
		return "INTERVAL " + t.Resolution
	case t.Root == types.Char:
		return fmt.Sprintf("CHAR(%d)", t.Precision)
	}
	return strings.TrimSuffix(function.SQLTypeName(t, release.Default), " NOT NULL")
}

func rowType(columns []types.Field) string {
	return "RecordType(" + joined(lists.Map(columns, func(column types.Field) string { return typeName(column.Type) + " " + column.Name })) + ")"
}
