package testcase

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cockroachdb/apd/v3"

	"tableplay/core/types"
)

// canonical returns the one spelling of a value of a type, so that equal values have equal text. It never rounds a decimal
// or a time. Text that is no value of the type stays as it is, and so differs from every value.
//
// template/Values.java does the same on real Flink.
func canonical(text string, t *types.Type, zone *time.Location) string {
	if t.Root == types.Char || t.Root == types.Varchar {
		// Version control may change the line ends inside a quoted cell.
		return strings.ReplaceAll(text, "\r\n", "\n")
	}
	text = strings.TrimSpace(text)
	switch t.Root {
	case types.Boolean, types.Binary, types.Varbinary:
		return strings.ToLower(text)
	case types.TinyInt, types.SmallInt, types.Integer, types.BigInt, types.Decimal:
		const mostDigits = 400
		number, _, err := apd.NewFromString(text)
		if err == nil && number.Form == apd.Finite && max(number.Exponent, -number.Exponent) < mostDigits {
			number.Reduce(number)
			number.Negative = number.Negative && !number.IsZero()
			return number.Text('f')
		}
	case types.Float:
		return canonicalFloat(text, 32)
	case types.Double:
		return canonicalFloat(text, 64)
	case types.Time:
		if at, hasZone, ok := parseTimestamp("1970-01-01 " + text); ok && !hasZone {
			return at.Format("15:04:05.999999999")
		}
	case types.Date, types.Timestamp, types.TimestampLTZ:
		return canonicalMoment(text, t.Root, zone)
	case types.Array, types.Map, types.Multiset, types.Row:
		return canonicalParts(text, t, zone)
	}
	return text
}

func canonicalFloat(text string, bits int) string {
	number, err := strconv.ParseFloat(text, bits)
	if err != nil {
		return text
	}
	if number == 0 {
		return "0" // also for -0.0
	}
	return strconv.FormatFloat(number, 'f', -1, bits)
}

func canonicalMoment(text string, root types.Root, zone *time.Location) string {
	at, hasZone, ok := parseTimestamp(text)
	switch {
	case !ok, hasZone && root != types.TimestampLTZ:
		return text
	case hasZone:
		at = at.In(zone)
	}
	spelt := at.Format("2006-01-02 15:04:05.999999999")
	if root == types.Date {
		return strings.TrimSuffix(spelt, " 00:00:00")
	}
	return spelt
}

// parseTimestamp reads ISO's and SQL's spellings, and the slashes of a spreadsheet. Without a zone the time is in UTC.
func parseTimestamp(text string) (at time.Time, hasZone, ok bool) {
	text = strings.ReplaceAll(strings.Replace(text, "T", " ", 1), "/", "-")
	for _, zone := range []string{"", "Z07:00"} {
		for _, layout := range []string{"2006-1-2 15:04:05", "2006-1-2 15:04", "2006-1-2"} {
			if at, err := time.Parse(layout+zone, text); err == nil {
				return at, zone != "", true
			}
		}
	}
	return at, false, false
}

// canonicalParts reads an array, a map or a row as Flink prints it. A map's entries may come in any order.
func canonicalParts(text string, t *types.Type, zone *time.Location) string {
	brackets := map[types.Root]string{types.Array: "[]", types.Map: "{}", types.Multiset: "{}", types.Row: "()"}[t.Root]
	if len(text) <= len(brackets) || text[0] != brackets[0] || text[len(text)-1] != brackets[1] {
		return text
	}
	parts := splitOutsideBrackets(text[1 : len(text)-1])
	if t.Root == types.Row && len(parts) != len(t.Fields) {
		return text
	}
	inner := func(text string, t *types.Type) string {
		if text == "null" && t.Root != types.Varchar && t.Root != types.Char || text == "NULL" {
			return "NULL"
		}
		return canonical(text, t, zone)
	}
	for i, part := range parts {
		key, value, isEntry := strings.Cut(part, "=")
		switch {
		case t.Root == types.Array:
			parts[i] = inner(part, t.Elem)
		case t.Root == types.Row:
			parts[i] = inner(part, t.Fields[i].Type)
		case !isEntry:
			return text
		case t.Root == types.Map:
			parts[i] = inner(key, t.Key) + "=" + inner(value, t.Elem)
		default:
			parts[i] = inner(key, t.Elem) + "=" + value
		}
	}
	if t.Root == types.Map || t.Root == types.Multiset {
		slices.Sort(parts)
	}
	return brackets[:1] + strings.Join(parts, ", ") + brackets[1:]
}

// splitOutsideBrackets cuts at each comma that a space follows, as Flink prints lists.
func splitOutsideBrackets(text string) (parts []string) {
	depth, start := 0, 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
		case depth == 0 && strings.HasPrefix(text[i:], ", "):
			parts, start = append(parts, text[start:i]), i+len(", ")
		}
	}
	return append(parts, text[start:])
}
