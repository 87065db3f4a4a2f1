package exprtext

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/cockroachdb/apd/v3"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/stringexpr"
)

func literal(v value.Value, t *types.Type) *expr.Node {
	return &expr.Node{Kind: expr.Literal, Value: v, Type: t.WithNotNull(true)}
}

// Text returns the literal that Flink makes of a string.
func Text(text string) *expr.Node {
	return literal(value.String(text), types.Sized(types.Char, len(utf16.Encode([]rune(text)))))
}

func boolLiteral(b bool) *expr.Node { return literal(value.Bool(b), types.Of(types.Boolean)) }

func decimalLiteral(d *apd.Decimal) *expr.Node {
	return literal(value.Decimal(d), types.DecimalOf(javanum.Precision(d), javanum.Scale(d)))
}

// rowsLiteral returns a count of rows, which to Flink is a plain BIGINT.
func rowsLiteral(count int64) *expr.Node {
	rows := literal(value.Int(count), types.Of(types.BigInt))
	rows.Name = "rows"
	return rows
}

func (l *stringLowering) number(n *stringexpr.Node) *expr.Node {
	digits, suffix := n.Text[:len(n.Text)-1], n.Text[len(n.Text)-1]|0x20
	root, bits := types.Integer, 32
	switch {
	case suffix == 'p':
		return l.decimal(n, digits)
	case suffix == 'l':
		root, bits = types.BigInt, 64
	case suffix == 'f':
		f, _ := strconv.ParseFloat(digits, 32) // too large a number is infinity
		return l.placed(literal(value.Float(f), types.Of(types.Float)), n)
	case strings.ContainsAny(n.Text, ".eEdD"):
		f, _ := strconv.ParseFloat(strings.TrimRight(n.Text, "dD"), 64)
		return l.placed(literal(value.Float(f), types.Of(types.Double)), n)
	default:
		digits = n.Text
	}
	whole, err := strconv.ParseInt(digits, 10, bits)
	if err != nil {
		failure := diag.Reject("java.lang.NumberFormatException", `For input string: "%s"`, digits)
		return l.fail(n.Range, failure.Explain("string-syntax.too-large", "number", n.Text).
			WithFix(writeTitle(digits+"L"), l.edit(n.Range, digits+"L")...).
			WithFix(writeTitle(digits+"p"), l.edit(n.Range, digits+"p")...))
	}
	return l.placed(literal(value.Int(whole), types.Of(root)), n)
}

func (l *stringLowering) decimal(n *stringexpr.Node, digits string) *expr.Node {
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(digits, "-"), ".") // a minus here is already a syntax error
	var failure *diag.Failure
	switch precision := max(1, len(strings.TrimLeft(whole+fraction, "0"))); {
	case precision > types.MaxPrecision:
		failure = diag.Validation("Decimal precision must be between 1 and 38 (both inclusive).")
	case len(fraction) > precision:
		failure = diag.Validation("Decimal scale must be between 0 and the precision %d (both inclusive).", precision)
	default:
		d, _, _ := apd.NewFromString("0" + whole + fraction)
		d.Exponent = -int32(len(fraction)) // at most the precision
		return l.placed(decimalLiteral(d), n)
	}
	cast := "'" + digits + "'.cast(DECIMAL)"
	return l.fail(n.Range, failure.Explain("string-syntax.decimal", "number", n.Text).WithFix(writeTitle(cast), l.edit(n.Range, cast)...))
}

// unit is a unit of intervals.
type unit struct {
	plural string
	size   int64 // in months or milliseconds
	months bool
}

// units lists the larger first.
var units = []unit{
	{"years", 12, true}, {"quarters", 3, true}, {"months", 1, true}, {"weeks", 604_800_000, false},
	{"days", 86_400_000, false}, {"hours", 3_600_000, false}, {"minutes", 60_000, false}, {"seconds", 1000, false},
	{"millis", 1, false},
}

// intervalUnit returns the unit of that singular or plural name, or nil.
func intervalUnit(name string) *unit {
	for i, u := range units {
		if name == u.plural || name == u.plural[:len(u.plural)-1] {
			return &units[i]
		}
	}
	return nil
}

// intervalLiteral returns count of the unit with that name. Months wrap at 32 bits, as in Flink.
func intervalLiteral(count int64, name string) *expr.Node {
	u := intervalUnit(name)
	interval := literal(value.Int(count*u.size), types.Millis())
	if u.months {
		interval = literal(value.Int(int64(int32(count*u.size))), types.Months()) // wraps on purpose
	}
	interval.Name = name
	return interval
}

// inUnits returns an interval in the unit that it was written in, or else the largest usual one that divides it.
func inUnits(interval *expr.Node) (count int64, name string) {
	total := interval.Value.Int()
	if u := intervalUnit(interval.Name); u != nil && total%u.size == 0 {
		return total / u.size, interval.Name
	}
	for _, u := range units {
		if u.months == (interval.Type.Root == types.IntervalYearMonth) && u.plural != "quarters" && u.plural != "weeks" && total%u.size == 0 {
			return total / u.size, u.plural
		}
	}
	return total, "millis"
}

// wholePart returns a numeric literal without its fraction. An interval counts as its months or milliseconds.
func wholePart(n *expr.Node) (whole int64, ok bool) {
	if n.Kind != expr.Literal || n.Type == nil || n.Value.IsNull() {
		return 0, false
	}
	switch v := n.Value; {
	case v.Kind() == value.DecimalKind:
		return javanum.LongValue(v.Decimal()), true
	case v.Kind() == value.FloatKind:
		return javanum.ToLong(v.Float()), !math.IsInf(v.Float(), 0)
	default:
		return v.Int(), n.Type.Is(types.Numbers | types.Intervals)
	}
}

// interval lowers 10.minutes or 10.rows, which Flink computes while it parses.
func (l *stringLowering) interval(n *stringexpr.Node, x *expr.Node) *expr.Node {
	name := strings.ToLower(n.Text)
	count, ok := wholePart(x)
	switch {
	case name != n.Text && name != "rows":
		failure := diag.Reject("scala.MatchError", "((%s~.)~%s) (of class scala.util.parsing.combinator.Parsers$$tilde)", summary(x), n.Text)
		return l.fail(n.TextRange, failure.Explain("string-syntax.unit-case", "unit", name).
			WithFix(writeTitle(name), l.edit(n.TextRange, name)...))
	case !ok:
		return l.fail(source.Range{Start: n.Range.Start, End: n.TextRange.End}, l.notConstant(n, x, name))
	case name == "rows":
		return l.placed(rowsLiteral(count), n)
	}
	return l.placed(intervalLiteral(count, name), n)
}

func (l *stringLowering) notConstant(n *stringexpr.Node, x *expr.Node, name string) *diag.Failure {
	kind, u := "row", intervalUnit(name)
	if u != nil && u.months {
		kind = "year-month"
	} else if u != nil {
		kind = "day-time"
	}
	operand := n.X.Range.In(l.text.Text)
	failure := diag.Validation("Invalid constant for %s interval: %s", kind, summary(x)).
		Explain("string-syntax.interval", "unit", name, "operand", operand)
	if text, ok := x.StringLiteral(); ok {
		return failure.WithFix(writeTitle(text+"."+name), l.edit(n.X.Range, text)...)
	}
	if field := strings.ToUpper(name); isUnitName(field, timeIntervalUnit) {
		failure.WithFix(writeTitle("extract("+field+")"), l.edit(n.TextRange, "extract("+field+")")...)
	}
	if u != nil {
		product := "(" + operand + " * 1." + name + ")"
		failure.WithFix(writeTitle(product), l.edit(n.Range, product)...)
	}
	return failure
}

// summary prints an expression as Flink's messages do.
func summary(n *expr.Node) string {
	if text, ok := n.StringLiteral(); ok {
		return quoteSQL(text)
	}
	switch n.Kind {
	case expr.Literal:
		text, _, _ := strings.Cut(Notation(n), ":")
		return text
	case expr.TypeLiteral:
		return n.Type.String()
	case expr.Call, expr.Lookup:
		return n.Name + "(" + join(n.Args, summary) + ")"
	default:
		return n.Name
	}
}

func quoteSQL(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

func join(nodes []*expr.Node, print func(*expr.Node) string) string {
	return strings.Join(lists.Map(nodes, print), ", ")
}
