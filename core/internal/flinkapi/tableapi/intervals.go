package tableapi

import (
	"strings"

	"tableplay/core/internal/bind/tablebind"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/types"
)

// unit is what a method such as days or months multiplies a constant by. With neither part set, it counts rows.
type unit struct{ months, millis int64 }

func intervalUnit(method string) (u unit, ok bool) {
	const second, hour = 1000, 3_600_000
	switch strings.TrimSuffix(method, "s") {
	case "year":
		u.months = 12
	case "quarter":
		u.months = 3
	case "month":
		u.months = 1
	case "week":
		u.millis = 7 * 24 * hour
	case "day":
		u.millis = 24 * hour
	case "hour":
		u.millis = hour
	case "minute":
		u.millis = 60 * second
	case "second":
		u.millis = second
	case "milli":
		u.millis = 1
	default:
		return u, method == "rows"
	}
	return u, true
}

// of returns so many of the unit as a literal. Flink works it out at once, and cuts off any fraction first.
func (u unit) of(c *host.Call, amount *expr.Node) (host.Value, error) {
	count, ok := wholeNumber(amount)
	node := &expr.Node{Kind: expr.Literal, Syntax: syntaxOf(c), Range: c.Range}
	kind := "row"
	switch {
	case u.months != 0:
		kind, node.Type = "year-month", types.Months().WithConversion("java.lang.Integer")
		count = int64(int32(count * u.months)) // Java's int wraps.
	case u.millis != 0:
		kind, node.Type = "day-time", types.Millis().WithConversion("java.lang.Long")
		count *= u.millis
	default:
		node.Type = types.Of(types.BigInt)
	}
	if !ok {
		code := fix.Written(amount.Range)
		product := fix.Format("lit(1).%s().times(%s)", fix.Plain(c.Name), code)
		return nil, diag.Validation("Invalid constant for %s interval: %s", kind, tablebind.Summarize(amount)).At(c.Range).
			Explain("literal-value.interval", "unit", c.Name, "code", code).
			Propose(diag.Say("literal-value.use", "code", product), fix.Replace(c.Range, product))
	}
	node.Value, node.Type = value.Int(count), node.Type.WithNotNull(true)
	return expression{node}, nil
}

func wholeNumber(node *expr.Node) (int64, bool) {
	if node.Kind != expr.Literal || node.Type == nil || node.Value.IsNull() || !node.Type.Is(types.Numbers|types.Intervals) {
		return 0, false
	}
	switch node.Value.Kind() {
	case value.DecimalKind:
		return javanum.LongValue(node.Value.Decimal()), true
	case value.FloatKind:
		return javanum.ToLong(node.Value.Float()), true
	default:
		return node.Value.Int(), true
	}
}
