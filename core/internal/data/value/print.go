package value

import (
	"encoding/hex"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"tableplay/core/internal/java/javanum"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/release"
	"tableplay/core/types"
)

// Printer turns values into text as a release does. A nil Zone is UTC.
type Printer struct {
	Release release.Release
	Zone    *time.Location
	// Legacy is the option table.exec.legacy-cast-behaviour, which print() follows since it casts each value to STRING.
	Legacy bool
}

// Print returns a value as execute().print() shows it, untruncated. A NULL in a column is the caller's to show.
func (p Printer) Print(v Value, t *types.Type) string {
	if !p.Release.Has(release.SQLStylePrinting) {
		return p.Java(v, t)
	}
	if p.Legacy {
		return p.legacy(v, t, true)
	}
	return p.sql(v, t, true)
}

// Cast returns a value as a cast to STRING gives it. That is its printed form, but for bytes, which it reads as UTF-8.
func (p Printer) Cast(v Value, t *types.Type) string { return p.sql(v, t, false) }

// LegacyCast returns a value as a cast to STRING gives it under the legacy rules.
func (p Printer) LegacyCast(v Value, t *types.Type) string { return p.legacy(v, t, false) }

func (p Printer) legacy(v Value, t *types.Type, printing bool) string {
	inner := func(v Value, t *types.Type) string { return p.legacy(v, t, printing) }
	switch {
	case v.IsNull():
		return "null"
	case t.IsComposite():
		return "(" + joinFields(v, t, ",", false, inner) + ")"
	case t.Is(types.Constructed | 1<<types.Boolean):
		return plain(v, t, inner)
	case t.Root == types.Time && p.Release.Has(release.TimePrintsWholeSeconds):
		return timeText(v.n, 0)
	}
	return p.sql(v, t, printing)
}

func (p Printer) sql(v Value, t *types.Type, printing bool) string {
	inner := func(v Value, t *types.Type) string { return p.sql(v, t, printing) }
	switch {
	case v.IsNull():
		return "NULL"
	case t.Is(types.BinaryStrings) && printing:
		return "x'" + hex.EncodeToString([]byte(v.Str())) + "'"
	case t.Is(types.BinaryStrings):
		return DecodeUTF8(v.Str())
	case v.Kind() == TimestampKind:
		millis := v.n
		if t.Root == types.TimestampLTZ {
			millis = javatime.ToLocal(millis, p.Zone)
		}
		at, digits := localDateTime(millis, v.Nanos()), t.Precision
		for !p.Release.Has(release.ExactTimestampDigits) && digits < 9 && at.Nanosecond()%int(math.Pow10(9-digits)) != 0 {
			digits++
		}
		return timestampText(at, digits)
	}
	switch t.Root {
	case types.Boolean:
		return strings.ToUpper(strconv.FormatBool(v.Bool()))
	case types.Date:
		return dateText(javatime.Date(v.n))
	case types.Time:
		return timeText(v.n, t.Precision)
	case types.IntervalYearMonth:
		sign, months := signed(v.n)
		return fmt.Sprintf("%s%d-%02d", sign, months/12, months%12)
	case types.IntervalDayTime:
		sign, millis := signed(v.n)
		return fmt.Sprint(sign, int32(millis/javatime.Day), javatime.At(millis, 0).Format(" 15:04:05.000"))
	case types.Row:
		return "(" + joinFields(v, t, ", ", false, inner) + ")"
	case types.Structured:
		return "(" + joinFields(v, t, ", ", true, inner) + ")"
	}
	return plain(v, t, inner)
}

// Java returns toString of the Java object that a value converts to, with arrays spelt out as Row.toString does.
// A structured value, whose class may have its own toString, comes out as a tuple.
func (p Printer) Java(v Value, t *types.Type) string {
	if v.IsNull() {
		return "null"
	}
	fromJDBC := strings.HasPrefix(t.Conversion, "java.sql.")
	if t.Conversion == "java.lang.Long" || t.Conversion == "java.lang.Integer" ||
		t.Is(types.Intervals) && p.Release.Has(release.IntervalsPrintAsNumbers) {
		return strconv.FormatInt(v.n, 10)
	}
	switch t.Root {
	case types.Binary, types.Varbinary:
		items := make([]string, v.n)
		for i, b := range []byte(v.Str()) {
			items[i] = strconv.Itoa(int(int8(b)))
		}
		return "[" + strings.Join(items, ", ") + "]"
	case types.Decimal:
		return javanum.DecimalString(v.Decimal())
	case types.Date:
		return javatime.DateString(javatime.Date(v.n))
	case types.Time:
		if fromJDBC {
			return javatime.At(v.n, 0).Format(time.TimeOnly)
		}
		return javatime.TimeString(javatime.At(v.n, 0))
	case types.Timestamp, types.TimestampLTZ:
		switch at := javatime.At(v.n, v.Nanos()); {
		case fromJDBC:
			return javatime.TimestampString(at)
		case t.Root == types.Timestamp:
			return javatime.DateTimeString(localDateTime(v.n, v.Nanos()))
		default:
			return javatime.InstantString(at)
		}
	case types.IntervalYearMonth:
		if v.n == 0 {
			return "P0D"
		}
		return fmt.Sprint("P", v.n, "M")
	case types.IntervalDayTime:
		return javatime.DurationString(v.n)
	case types.Row:
		return p.JavaRow(Insert, v.List(), t.Fields)
	case types.Structured:
		return "(" + joinFields(v, t, ",", false, p.Java) + ")"
	}
	return plain(v, t, p.Java)
}

// JavaRow returns Row.toString.
func (p Printer) JavaRow(kind RowKind, row Row, columns []types.Field) string {
	if !p.Release.Has(release.RowKindInToString) {
		return joinFields(List(row), types.RowOf(columns...), ",", false, p.Java)
	}
	return kind.String() + "[" + joinFields(List(row), types.RowOf(columns...), ", ", false, p.Java) + "]"
}

// plain prints the kinds on which SQL and Java agree.
func plain(v Value, t *types.Type, inner func(Value, *types.Type) string) string {
	var items []string
	switch v.Kind() {
	case BoolKind:
		return strconv.FormatBool(v.Bool())
	case IntKind:
		return strconv.FormatInt(v.n, 10)
	case FloatKind:
		if t.Root == types.Float {
			return javanum.FormatFloat(float32(v.Float()))
		}
		return javanum.FormatDouble(v.Float())
	case DecimalKind:
		return javanum.PlainString(v.Decimal())
	case ObjectKind:
		return v.Object().String()
	case ListKind:
		if t.Elem == nil {
			return "(" + joinFields(v, t, ",", false, inner) + ")"
		}
		for _, item := range v.List() {
			items = append(items, inner(item, t.Elem))
		}
		return "[" + strings.Join(items, ", ") + "]"
	case MapKind:
		key, elem := t.Key, t.Elem
		if t.Root == types.Multiset {
			key, elem = t.Elem, types.Of(types.Integer)
		}
		for _, entry := range v.Entries() {
			items = append(items, inner(entry.Key, key)+"="+inner(entry.Value, elem))
		}
		return "{" + strings.Join(items, ", ") + "}"
	}
	return v.Str()
}

func joinFields(v Value, t *types.Type, separator string, named bool, inner func(Value, *types.Type) string) string {
	items := make([]string, len(t.Fields))
	for i, field := range t.Fields {
		items[i] = inner(v.List()[i], field.Type)
		if named {
			items[i] = field.Name + "=" + items[i]
		}
	}
	return strings.Join(items, separator)
}

func signed(n int64) (string, int64) {
	if n < 0 {
		return "-", -n
	}
	return "+", n
}

// localDateTime counts the days in an int as Flink does, which shows for the timestamp that a record without one gets.
func localDateTime(millis int64, nanos int) time.Time {
	return javatime.At(int64(int32(millis/javatime.Day))*javatime.Day+millis%javatime.Day, nanos)
}

// dateText keeps only the last four digits of the year, as Flink does.
func dateText(t time.Time) string {
	year, month, day := t.Date()
	text := make([]byte, 0, len(time.DateTime)+10)
	text = append(appendDigits(text, year, 4), '-')
	text = append(appendDigits(text, int(month), 2), '-')
	return string(appendDigits(text, day, 2))
}

func appendDigits(text []byte, n, count int) []byte {
	if count > 1 {
		text = appendDigits(text, n/10, count-1)
	}
	return append(text, byte('0'+n%10))
}

func timestampText(t time.Time, precision int) string {
	const layout = " 15:04:05.000000000"
	if precision == 0 {
		return dateText(t) + t.Format(layout[:9])
	}
	return dateText(t) + t.Format(layout[:10+min(precision, 9)])
}

// timeText drops the zeros at the end of a fraction, and does not wrap at 24 hours.
func timeText(millis int64, precision int) string {
	if millis < 0 {
		millis = javatime.FloorMod(millis, javatime.Day)
	}
	text := fmt.Sprintf("%02d:%02d:%02d", millis/3_600_000%100, millis/60_000%60, millis/1000%60)
	if precision == 0 {
		return text
	}
	fraction := fmt.Sprintf("%03d", millis%1000)
	return text + "." + fraction[:min(precision, max(1, len(strings.TrimRight(fraction, "0"))))]
}
