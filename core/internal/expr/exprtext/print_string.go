package exprtext

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/stringexpr"
)

func (p *Printer) stringAt(n *expr.Node, level int) string { return p.stringForm(n).at(level) }

func (p *Printer) stringList(nodes []*expr.Node) string {
	return join(nodes, func(n *expr.Node) string { return p.stringAt(n, loosest) })
}

func (p *Printer) stringForm(n *expr.Node) fragment {
	switch n.Kind {
	case expr.Ref:
		if strings.EqualFold(n.Name, "true") || strings.EqualFold(n.Name, "false") || overConstant(n.Name) != "" {
			p.lack(n)
		}
		return atom(p.stringName(n, n.Name))
	case expr.Literal:
		return p.stringLiteral(n)
	case expr.TypeLiteral:
		return atom(p.stringType(n))
	case expr.Symbol:
		if !isUnitName(n.Name, n.Enum) {
			p.lack(n)
		}
		return atom(n.Name)
	case expr.Call, expr.Lookup:
		return p.stringCall(n)
	default:
		p.lack(n)
		return atom(n.Name + n.Text.Text)
	}
}

func (p *Printer) stringName(n *expr.Node, name string) string {
	if !stringexpr.IsName(name) {
		p.lack(n)
	}
	return name
}

func (p *Printer) stringType(n *expr.Node) string {
	if n.Type == nil || stringType(n.Type) == "" {
		p.lack(n)
		return Notation(n)
	}
	return stringType(n.Type)
}

func (p *Printer) stringLiteral(n *expr.Node) fragment {
	if text, ok := n.StringLiteral(); ok {
		return atom(quoteSQL(text))
	}
	v := n.Value
	if v.IsNull() {
		return atom("nullOf(" + p.stringType(n) + ")")
	}
	switch n.Type.Root {
	case types.IntervalDayTime, types.IntervalYearMonth:
		count, unit := inUnits(n)
		return atom(wholeNumber(count) + "." + unit)
	case types.BigInt:
		if n.Name == "rows" {
			return atom(wholeNumber(v.Int()) + ".rows")
		}
	case types.Decimal:
		text := javanum.PlainString(v.Decimal())
		if strings.HasPrefix(strings.TrimPrefix(text, "-"), "0.0") {
			p.lack(n) // Flink rejects a scale beyond the precision
		}
		if digits, negative := strings.CutPrefix(text, "-"); negative {
			return fragment{"- " + digits + "p", prefixed}
		}
		return atom(text + "p")
	case types.TinyInt, types.SmallInt:
		return atom(wholeNumber(v.Int()) + ".cast(" + stringType(n.Type) + ")")
	default:
	}
	text, ok := plainLiteral(n)
	if !ok {
		p.lack(n)
	}
	return atom(text)
}

// wholeNumber writes an int, or a long if it must.
func wholeNumber(n int64) string {
	if n < math.MinInt32 || n > math.MaxInt32 {
		return strconv.FormatInt(n, 10) + "L"
	}
	return strconv.FormatInt(n, 10)
}

// plainLiteral writes the literals that look the same in all three syntaxes.
func plainLiteral(n *expr.Node) (text string, ok bool) {
	switch v := n.Value; {
	case v.Kind() == value.BoolKind:
		return strconv.FormatBool(v.Bool()), true
	case n.Type.Root == types.Integer:
		return strconv.FormatInt(v.Int(), 10), true
	case n.Type.Root == types.BigInt:
		return strconv.FormatInt(v.Int(), 10) + "L", true
	case v.Kind() != value.FloatKind || math.IsInf(v.Float(), 0) || math.IsNaN(v.Float()):
		return Notation(n), false
	case n.Type.Root == types.Float:
		return javanum.FormatFloat(float32(v.Float())) + "f", true
	default:
		return javanum.FormatDouble(v.Float()), true
	}
}

func (p *Printer) stringCall(n *expr.Node) fragment {
	if n.Kind == expr.Call {
		if form, ok := p.stringOperator(n); ok {
			return form
		}
		if form, ok := p.stringSpecial(n); ok {
			return form
		}
	}
	name := p.stringName(n, n.Name)
	method := dslName(p.function(n))
	if n.Kind == expr.Call && builtIn(n) == "" {
		p.lack(n) // a function of a later release
	}
	if n.Kind == expr.Lookup && len(n.Args) > 0 && slices.Contains(specialNames, strings.ToLower(name)) {
		return atom(p.ordinaryCall(name, n.Args))
	}
	if method != "" && name != "log" && takes(release.V1_11, methods, method, len(n.Args)-1) {
		return p.stringSuffix(n.Args[0], name, p.stringList(n.Args[1:]))
	}
	return atom(name + "(" + p.stringList(n.Args) + ")")
}

// specialNames are special forms as a suffix, or with arguments that fit, and otherwise ordinary calls.
var specialNames = strings.Fields("as asc cast ceil desc distinct extract flatten floor get log null nullof proctime rowtime timestampdiff trim")

// ordinaryCall puts the arguments in parentheses if they would fit the special form, as a column named INT would a cast.
func (p *Printer) ordinaryCall(name string, args []*expr.Node) string {
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = p.stringAt(arg, loosest)
	}
	spell := func(open, end string) string {
		return name + "(" + open + strings.Join(texts, end+", "+open) + end + ")"
	}
	// flatten takes parentheses as its special form too, but no sign.
	for _, text := range []string{spell("", ""), spell("(", ")"), spell("+(", ")")} {
		if read, err := Parse(text, expr.String); err != nil || read[0].Kind == expr.Lookup {
			return text
		}
	}
	return spell("", "")
}

func (p *Printer) stringSuffix(x *expr.Node, name, args string) fragment {
	receiver := p.stringAt(x, atomic)
	if strings.Trim(receiver, "-0123456789") == "" && name[0]|0x20 == 'p' {
		receiver = "(" + receiver + ")" // 9.p would be a decimal
	}
	if args != "" {
		args = "(" + args + ")"
	}
	return atom(receiver + "." + name + args)
}

func (p *Printer) stringOperator(n *expr.Node) (fragment, bool) {
	if len(n.Args) == 1 && (n.Name == "not" || n.Name == "minusPrefix") {
		sign, operand := "!", p.stringAt(n.Args[0], atomic)
		if n.Name != "not" {
			sign = "-"
			if startsLikeNumber(operand) {
				sign = "- "
			}
		}
		return fragment{sign + operand, prefixed}, true
	}
	op, ok := findOperator(func(op operator) bool { return op.function == n.Name })
	if !ok || len(n.Args) != 2 {
		return fragment{}, false
	}
	left := op.stringLevel
	// Mixed && and || get parentheses even where they need none, since few readers expect them to share a level.
	if left == comparison || left == logic && !n.Args[0].IsCall(n.Name) {
		left++
	}
	text := p.stringAt(n.Args[0], left) + " " + op.inString + " " + p.stringAt(n.Args[1], op.stringLevel+1)
	return fragment{text, op.stringLevel}, true
}

func (p *Printer) stringSpecial(n *expr.Node) (fragment, bool) {
	if unit, x, ok := unitAndValue(n); ok {
		return p.stringSuffix(x, n.Name, p.stringAt(unit, loosest)), true
	}
	switch args, count := n.Args, len(n.Args); {
	case overConstant(n.Name) != "":
		return fragment{overConstant(n.Name), loosest}, true
	case n.Name == "as" && count > 1:
		names := join(args[1:], func(name *expr.Node) string {
			text, _ := name.StringLiteral()
			return p.stringName(name, text)
		})
		if count > 2 {
			names = "(" + names + ")"
		}
		return fragment{p.stringAt(args[0], logic) + " as " + names, aliased}, true
	case n.Name == "over" && count == 2:
		return fragment{p.stringAt(args[0], atomic) + " over " + p.stringAt(args[1], atomic), prefixed}, true
	case n.Name == "rangeTo" && count == 2:
		return fragment{p.stringAt(args[0], atomic) + " to " + p.stringAt(args[1], atomic), loosest}, true
	case n.Name == "cast" && count == 2 && conversionName(n) != "":
		return p.stringSuffix(args[0], conversionName(n), ""), true
	case (n.Name == "cast" || n.Name == "get") && count == 2:
		return p.stringSuffix(args[0], n.Name, p.stringList(args[1:])), true
	case n.Name == "ifThenElse" && count == 3:
		return p.stringSuffix(args[0], "?", p.stringList(args[1:])), true
	case n.Name == "timestampDiff":
		return atom("timestampDiff(" + p.stringList(args) + ")"), true
	case n.Name == "trim" && count == 4 && trimMode(n) == "BOTH" && isSpace(args[2]):
		return p.stringSuffix(args[3], "trim", ""), true
	case n.Name == "trim" && count == 4:
		return p.stringSuffix(args[3], "trim", cmp.Or(trimMode(n), "both")+", "+p.stringList(args[2:3])), true
	}
	return fragment{}, false
}
