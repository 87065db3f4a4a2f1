package exprtext

import (
	"fmt"
	"math"
	"strings"

	"tableplay/core/internal/expr"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/types"
)

// bareValue writes a literal as the plain Java or Scala value that Flink turns into it.
func (p *Printer) bareValue(n *expr.Node) (text string, ok bool) {
	if n.Kind != expr.Literal || n.Type == nil || n.Value.IsNull() || n.Name == "rows" {
		return "", false
	}
	switch v := n.Value; n.Type.Root {
	case types.Char:
		return Quote(v.Str()), true
	case types.Decimal:
		return "new java.math.BigDecimal(" + Quote(javanum.PlainString(v.Decimal())) + ")", true
	case types.Double, types.Float:
		if math.IsInf(v.Float(), 0) {
			class := map[types.Root]string{types.Double: "Double", types.Float: "Float"}[n.Type.Root]
			sign := map[bool]string{false: "POSITIVE", true: "NEGATIVE"}[v.Float() < 0]
			return "java.lang." + class + "." + sign + "_INFINITY", true
		}
	default:
	}
	return plainLiteral(n)
}

// dslLiteral writes the literals that no plain value stands for.
func (p *Printer) dslLiteral(n *expr.Node) fragment {
	switch v := n.Value; {
	case n.Type == nil:
		return atom("null")
	case v.IsNull():
		return p.static("nullOf", p.dataType(n, n.Type))
	case n.Name == "rows" && p.Syntax == expr.Scala:
		return atom(wholeNumber(v.Int()) + ".rows")
	case n.Name == "rows":
		return p.static("rowInterval", fmt.Sprint(v.Int(), "L"))
	case n.Type.Is(types.Intervals):
		count, unit := inUnits(n)
		if p.Syntax == expr.Scala {
			return atom(wholeNumber(count) + "." + unit)
		}
		return atom(p.static("lit", wholeNumber(count)).text + "." + unit + "()")
	case n.Type.Root == types.Varchar:
		return p.static("lit", Quote(v.Str())+", "+p.dataType(n, n.Type))
	case n.Type.Is(types.ExactNumbers):
		return p.static("lit", wholeNumber(v.Int())+", "+p.dataType(n, n.Type))
	}
	p.lack(n)
	return atom(Notation(n))
}

func (p *Printer) dataType(of *expr.Node, t *types.Type) string {
	prefix := p.class("org.apache.flink.table.api.DataTypes") + "."
	var text string
	switch t.Root {
	case types.Array:
		text = "ARRAY(" + p.dataType(of, t.Elem) + ")"
	case types.Multiset:
		text = "MULTISET(" + p.dataType(of, t.Elem) + ")"
	case types.Map:
		text = "MAP(" + p.dataType(of, t.Key) + ", " + p.dataType(of, t.Elem) + ")"
	case types.Row:
		fields := make([]string, len(t.Fields))
		for i, field := range t.Fields {
			fields[i] = prefix + "FIELD(" + Quote(field.Name) + ", " + p.dataType(of, field.Type) + ")"
		}
		text = "ROW(" + strings.Join(fields, ", ") + ")"
	case types.Decimal:
		text = fmt.Sprintf("DECIMAL(%d, %d)", t.Precision, t.Scale)
	case types.TimestampLTZ:
		text = fmt.Sprintf("TIMESTAMP_WITH_LOCAL_TIME_ZONE(%d)", t.Precision)
	case types.IntervalYearMonth:
		text = "INTERVAL(" + prefix + "MONTH())"
	case types.IntervalDayTime:
		text = "INTERVAL(" + prefix + "SECOND(3))"
	case types.Structured, types.Raw, types.Symbol:
		p.lack(of)
		text = t.String()
	default:
		text = (&types.Type{Root: t.Root, Precision: t.Precision}).String()
		if !strings.HasSuffix(text, ")") {
			text += "()"
		}
	}
	if t.NotNull {
		text += ".notNull()"
	}
	return prefix + text
}
