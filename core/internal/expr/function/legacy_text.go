package function

import (
	"cmp"
	"fmt"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
)

// fill puts the call, its arguments and their types into a message of 1.11, for {this}, {x0} and {t0}.
func (l legacyCall) fill(message string) string {
	if message == "" {
		return ""
	}
	pairs := []string{"{this}", plannerText(typed.NewCall(l.name, nil, l.at, l.args...))}
	for i, arg := range l.args {
		pairs = append(pairs, fmt.Sprint("{x", i, "}"), plannerText(arg), fmt.Sprint("{t", i, "}"), InfoName(arg))
	}
	return strings.NewReplacer(pairs...).Replace(message)
}

// InfoName returns toString of an argument's TypeInformation.
func InfoName(e *typed.Expr) string {
	if isAnyBigDecimal(e) {
		return "BigDecimal"
	}
	return infoNameOf(e.Type)
}

func infoNameOf(t *types.Type) string {
	if class, found := strings.CutPrefix(t.Conversion, "java.sql."); found && t.Attribute == types.Regular {
		return class
	}
	switch t.Root {
	case types.Decimal:
		return fmt.Sprintf("Decimal(%d,%d)", t.Precision, t.Scale)
	case types.Timestamp:
		if t.Attribute != types.Regular {
			return "TimeIndicatorTypeInfo(" + [...]string{types.Rowtime: "rowtime", types.Proctime: "proctime"}[t.Attribute] + ")"
		}
		if t.Precision != 3 {
			return fmt.Sprintf("Timestamp(%d)", t.Precision)
		}
	case types.Array:
		if t.Elem.Root == types.Varchar && t.Legacy != "" {
			return "BasicArrayTypeInfo<String>"
		}
		return "ObjectArrayTypeInfo<" + infoNameOf(t.Elem) + ">"
	case types.Multiset:
		return "Multiset<" + infoNameOf(t.Elem) + ">"
	case types.Map:
		return "Map<" + infoNameOf(t.Key) + ", " + infoNameOf(t.Elem) + ">"
	case types.Row:
		fields := lists.Map(t.Fields, func(field types.Field) string { return field.Name + ": " + infoNameOf(field.Type) })
		return "Row(" + strings.Join(fields, ", ") + ")"
	case types.Raw, types.Structured:
		return "GenericType<" + strings.ReplaceAll(t.Class, "$", ".") + ">"
	}
	return [...]string{
		types.Char: "String", types.Varchar: "String", types.Boolean: "Boolean", types.Binary: "byte[]", types.Varbinary: "byte[]",
		types.TinyInt: "Byte", types.SmallInt: "Short", types.Integer: "Integer", types.BigInt: "Long", types.Float: "Float",
		types.Double: "Double", types.Date: "LocalDate", types.Time: "LocalTime", types.Timestamp: "LocalDateTime",
		types.TimestampLTZ: "Instant", types.IntervalYearMonth: "TimeIntervalTypeInfo(Integer)",
		types.IntervalDayTime: "TimeIntervalTypeInfo(Long)", types.Variant: "",
	}[t.Root]
}

func textsOf(args []*typed.Expr, text func(*typed.Expr) string) []string {
	return lists.Map(args, text)
}

// summaryText is asSummaryString of a resolved expression.
func summaryText(e *typed.Expr) string {
	switch {
	case e.Kind == typed.Column:
		return e.Name
	case e.IsCall("cast"):
		return "cast(" + summaryText(e.Args[0]) + ", " + cmp.Or(e.Target, e.Type).Summary(release.V1_11) + ")"
	case e.Kind == typed.Call:
		return e.Name + "(" + strings.Join(textsOf(e.Args, summaryText), ", ") + ")"
	case isTextLiteral(e):
		return "'" + strings.ReplaceAll(e.Value.Str(), "'", "''") + "'"
	}
	return value.Printer{}.Java(e.Value, e.Type)
}

// plannerText is toString of the old planner's expressions.
func plannerText(e *typed.Expr) string {
	switch {
	case e.Kind == typed.Column:
		return "'" + e.Name
	case e.IsCall("subquery"):
		return e.Value.Str()
	case e.Kind == typed.Call:
		return plannerCallText(e, textsOf(e.Args, plannerText))
	}
	shown := value.Printer{}.Java(e.Value, e.Type)
	switch {
	case e.Type.Root == types.Symbol:
		return "Planner" + e.Name + "." + shown
	case e.Type.Root == types.IntervalDayTime:
		return shown + ".millis"
	case e.Type.Root == types.IntervalYearMonth:
		return shown + ".months"
	case e.Type.Is(types.Datetimes) && !e.IsNull():
		return "Literal(" + shown + ", " + InfoName(e) + ")"
	}
	return shown
}

func plannerCallText(e *typed.Expr, args []string) string {
	layout, found := map[string]string{
		"plus": "(%s + %s)", "minus": "(%s - %s)", "times": "(%s * %s)", "divide": "(%s / %s)", "mod": "(%s %% %s)",
		"minusPrefix": "-(%s)",
		"equals":      "%s === %s", "notEquals": "%s !== %s", "lessThan": "%s < %s", "lessThanOrEqual": "%s <= %s",
		"greaterThan":        "%s > %s",
		"greaterThanOrEqual": "%s >= %s", "not": "!(%s)", "ifThenElse": "(%s)? %s : %s", "power": "pow(%s, %s)",
		"get":   "%s.get(%s)",
		"upper": "(%s).upperCase()", "lower": "(%s).lowerCase()",
	}[e.Name]
	f := Named(e.Name)
	switch {
	case found && strings.Count(layout, "%s") == len(args):
		for _, arg := range args {
			layout = strings.Replace(layout, "%s", arg, 1)
		}
		return strings.ReplaceAll(layout, " %% ", " % ")
	case e.Name == "and":
		return strings.Join(args, " && ")
	case e.Name == "or":
		return strings.Join(args, " || ")
	case e.Name == "in" && len(args) > 0:
		return args[0] + ".in(" + strings.Join(args[1:], ", ") + ")"
	case e.Name == "cast" && e.Type != nil:
		return args[0] + ".cast(" + infoNameOf(e.Type) + ")"
	case strings.HasPrefix(e.Name, "is") && len(args) == 1:
		return "(" + args[0] + ")." + e.Name
	case f != nil && f.Group != "math" && len(f.Methods()) > 0 && len(args) > 0:
		return "(" + args[0] + ")." + e.Name + "(" + strings.Join(args[1:], ", ") + ")"
	}
	return e.Name + "(" + strings.Join(args, ", ") + ")"
}
