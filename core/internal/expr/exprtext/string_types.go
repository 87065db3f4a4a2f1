package exprtext

import (
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/types"
	"tableplay/grammar/stringexpr"
)

const legacyDecimal = "LEGACY('DECIMAL', 'DECIMAL')"

// namedType returns the type that a word of the string syntax names, or nil.
func namedType(word string) *types.Type {
	switch strings.ToUpper(word) {
	case "BYTE":
		return types.Of(types.TinyInt)
	case "SHORT":
		return types.Of(types.SmallInt)
	case "INT":
		return types.Of(types.Integer)
	case "LONG":
		return types.Of(types.BigInt)
	case "FLOAT":
		return types.Of(types.Float)
	case "DOUBLE":
		return types.Of(types.Double)
	case "BOOLEAN":
		return types.Of(types.Boolean)
	case "STRING":
		return types.String()
	case "DECIMAL":
		return &types.Type{Root: types.Decimal, Precision: 38, Scale: 18, Legacy: legacyDecimal}
	case "SQL_DATE":
		return types.Of(types.Date).WithConversion("java.sql.Date")
	case "SQL_TIME":
		return types.Sized(types.Time, 0).WithConversion("java.sql.Time")
	case "SQL_TIMESTAMP":
		return types.Sized(types.Timestamp, 3).WithConversion("java.sql.Timestamp")
	case "INTERVAL_MONTHS":
		return types.Months()
	case "INTERVAL_MILLIS":
		return types.Millis()
	}
	return nil
}

// conversionType returns the type to which toDate, toTime or toTimestamp casts, or nil.
func conversionType(function string) *types.Type {
	if target, ok := strings.CutPrefix(strings.ToLower(function), "to"); ok {
		return namedType("SQL_" + target)
	}
	return nil
}

func isType(n *stringexpr.Node) bool {
	if n.Kind != stringexpr.Call {
		return n.Kind == stringexpr.Name && namedType(n.Text) != nil
	}
	switch strings.ToUpper(n.Text) {
	case "PRIMITIVE_ARRAY", "OBJECT_ARRAY":
		return len(n.Args) == 1 && isType(n.Args[0])
	case "MAP":
		return len(n.Args) == 2 && isType(n.Args[0]) && isType(n.Args[1])
	}
	return false
}

func (l *stringLowering) dataType(n *stringexpr.Node) *types.Type {
	if n.Kind == stringexpr.Name {
		return namedType(n.Text)
	}
	first := l.dataType(n.Args[0])
	switch name := strings.ToUpper(n.Text); {
	case name == "MAP":
		return types.MapOf(first, l.dataType(n.Args[1]))
	case name == "OBJECT_ARRAY":
		return types.ArrayOf(first)
	case first.Root == types.TinyInt:
		return types.Bytes()
	case !isPrimitive(first):
		element := n.Args[0].Range.In(l.text.Text)
		l.fail(n.Range, diag.Table("%s cannot be an element of a primitive array. Only Java primitive types are supported.",
			typeInformationName(first)).
			Explain("string-syntax.primitive-array", "type", element).
			WithFix(writeTitle("OBJECT_ARRAY"), l.edit(n.TextRange, "OBJECT_ARRAY")...))
	}
	return types.ArrayOf(first.WithNotNull(true))
}

func isPrimitive(t *types.Type) bool {
	return t.Root == types.Boolean || t.Root >= types.TinyInt && t.Root <= types.Double
}

func typeInformationName(t *types.Type) string {
	switch {
	case t.Root == types.Varchar:
		return "String"
	case t.Root == types.Decimal:
		return "BigDecimal"
	case t.Conversion != "":
		return strings.TrimPrefix(t.Conversion, "java.sql.")
	}
	return t.String()
}

// stringType spells a type in the string syntax, or returns "" if that has no such type.
func stringType(t *types.Type) string {
	switch t.Root {
	case types.Array:
		element := stringType(t.Elem.WithNotNull(false))
		if element != "" && t.Elem.NotNull && isPrimitive(t.Elem) {
			return "PRIMITIVE_ARRAY(" + element + ")"
		} else if element != "" {
			return "OBJECT_ARRAY(" + element + ")"
		}
	case types.Map:
		if key, element := stringType(t.Key), stringType(t.Elem); key != "" && element != "" {
			return "MAP(" + key + ", " + element + ")"
		}
	case types.Varbinary:
		return "PRIMITIVE_ARRAY(BYTE)"
	default:
	}
	const words = "BYTE SHORT INT LONG FLOAT DOUBLE BOOLEAN STRING DECIMAL SQL_DATE SQL_TIME SQL_TIMESTAMP INTERVAL_MONTHS INTERVAL_MILLIS"
	for word := range strings.FieldsSeq(words) {
		if named := namedType(word); named.Root == t.Root && named.Precision == t.Precision && named.Scale == t.Scale {
			return word
		}
	}
	return ""
}
