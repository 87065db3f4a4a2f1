package sqlbind

import (
	"cmp"
	"encoding/hex"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/cockroachdb/apd/v3"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

func constant(v value.Value, t *types.Type, at source.Range) *typed.Expr {
	return typed.NewLiteral(v, t.WithNotNull(true), at)
}

func stringLiteral(text string, at source.Range) *typed.Expr {
	return constant(value.String(text), types.Sized(types.Char, len(utf16.Encode([]rune(text)))), at)
}

func (b *binder) literal(e *sql.Expr) (*typed.Expr, error) {
	switch e.Kind {
	case sql.Number:
		return b.number(e)
	case sql.String:
		for i := 1; i < len(e.Args); i++ {
			if gap := (source.Range{Start: e.Args[i-1].Range.End, End: e.Args[i].Range.Start}); !strings.Contains(b.code(gap), "\n") {
				f := b.invalid(e.Args[i].Range, "String literal continued on same line").Explain("sql-literal.continued")
				return nil, b.surround(b.surround(f, e.Args[i].Range, ", ", ""), e.Args[i].Range, "|| ", "")
			}
		}
		return stringLiteral(e.Text, e.Range), nil
	case sql.Binary:
		bytes, err := hex.DecodeString(e.Text)
		if err != nil {
			return nil, b.invalid(e.Range, "Binary literal string must contain an even number of hexits").Explain("sql-literal.binary")
		}
		return constant(value.String(string(bytes)), types.Sized(types.Binary, len(bytes)), e.Range), nil
	case sql.Boolean:
		if e.Text == "UNKNOWN" {
			return typed.NewLiteral(value.Null, types.Of(types.Boolean), e.Range), nil
		}
		return constant(value.Bool(e.Text == "TRUE"), types.Of(types.Boolean), e.Range), nil
	case sql.DateTime:
		return b.dateTime(e)
	case sql.Symbol:
		return typed.NewSymbol("", e.Text, e.Range), nil
	default:
		return typed.NewLiteral(value.Null, types.Of(types.Null), e.Range), nil
	}
}

func (b *binder) number(e *sql.Expr) (*typed.Expr, error) {
	outOfRange := func() error {
		f := b.invalid(e.Range, "Numeric literal '%s' out of range", e.Text).Explain("sql-literal.range", "number", e.Text)
		return b.surround(f, e.Range, "CAST('", "' AS DECIMAL(38, "+strconv.Itoa(len(afterPoint(e.Text)))+"))")
	}
	kind := sql.NumberType(e.Text)
	if kind == "DOUBLE" {
		f, err := strconv.ParseFloat(e.Text, 64)
		if err != nil {
			return nil, outOfRange()
		}
		return constant(value.Float(f), types.Of(types.Double), e.Range), nil
	}
	// Calcite wants the digits of any exact number to fit a long, whatever its scale.
	digits := strings.Replace(e.Text, ".", "", 1)
	unscaled, err := strconv.ParseInt(digits, 10, 64)
	switch scale := len(afterPoint(e.Text)); {
	case err != nil || scale > types.MaxPrecision:
		return nil, outOfRange()
	case kind == "INT", kind == "BIGINT":
		return constant(value.Int(unscaled), types.Of(plainRoots[kind]), e.Range), nil
	default:
		precision := min(len(strings.TrimPrefix(digits, "-")), types.MaxPrecision)
		return constant(value.Decimal(apd.New(unscaled, -int32(scale))), types.DecimalOf(precision, scale), e.Range), nil
	}
}

func afterPoint(number string) string {
	_, fraction, _ := strings.Cut(number, ".")
	return fraction
}

func (b *binder) dateTime(e *sql.Expr) (*typed.Expr, error) {
	kind, _, zoned := strings.Cut(e.Op, " ")
	text, fraction := e.Text, ""
	if kind != "DATE" {
		text, fraction, _ = strings.Cut(text, ".")
	}
	layout, pattern := "2006-1-2 15:4:5", "yyyy-MM-dd HH:mm:ss"
	switch {
	case kind == "TIME":
		layout, pattern = "15:4:5", "HH:mm:ss"
	case kind == "DATE":
		layout, pattern = "2006-1-2", "yyyy-MM-dd"
	case !strings.Contains(text, " "):
		layout = "2006-1-2"
	}
	t, err := time.Parse(layout, text)
	nanos, badFraction := strconv.Atoi((fraction + "000000000")[:9])
	precision := min(len(fraction), 9)
	switch {
	case err != nil || badFraction != nil || nanos < 0:
		return nil, b.badDateTime(e, kind, pattern)
	case kind == "DATE":
		return constant(value.Int(t.Unix()/(24*60*60)), types.Of(types.Date), e.Range), nil
	case kind == "TIME":
		millis := ((t.Hour()*60+t.Minute())*60+t.Second())*1000 + nanos/1e6
		return constant(value.Int(int64(millis)), types.Sized(types.Time, min(precision, 3)), e.Range), nil
	case zoned:
		return nil, b.unsupported(e.Range, "a literal of TIMESTAMP WITH LOCAL TIME ZONE")
	}
	return constant(value.Timestamp(t.UnixMilli()+int64(nanos/1e6), nanos%1e6), types.Sized(types.Timestamp, precision), e.Range), nil
}

func (b *binder) badDateTime(e *sql.Expr, kind, pattern string) error {
	const message = "Illegal %s literal '%s': not in format '%s'"
	f := b.invalid(e.Range, message, kind, e.Text, pattern)
	if b.Has(release.LiteralsCheckedByParser) {
		f = diag.Reject(parserException, "SQL parse failed. "+message, kind, e.Text, pattern).At(f.Range)
	}
	f.Explain("sql-literal", "type", kind, "text", e.Text, "pattern", pattern)
	mended := strings.TrimSuffix(strings.NewReplacer("T", " ", "/", "-").Replace(e.Text), "Z")
	if strings.Count(mended, ":") == 1 {
		mended += ":00"
	}
	if kind == "DATE" && strings.Contains(mended, ":") {
		kind = "TIMESTAMP"
	}
	return b.replace(f, e.Range, kind+" '"+mended+"'")
}

// intervalField is a unit of an interval literal: its worth in months or milliseconds, the mark before it in a literal
// with several, and the largest value that it may have there.
type intervalField struct {
	name  string
	worth int64
	mark  string
	most  int64
}

var intervalFields = [...]intervalField{
	{"YEAR", 12, "", 0}, {"MONTH", 1, "-", 11},
	{"DAY", 86_400_000, "", 0}, {"HOUR", 3_600_000, " ", 23}, {"MINUTE", 60_000, ":", 59}, {"SECOND", 1000, ":", 59},
}

func intervalFieldOf(word sql.Words) int {
	name := strings.TrimSuffix(string(word), "S")
	return slices.IndexFunc(intervalFields[:], func(f intervalField) bool { return f.name == name })
}

// intervalType returns the type of an interval and the units that it spans.
func (b *binder) intervalType(unit *sql.IntervalUnit) (*types.Type, []intervalField, error) {
	first := intervalFieldOf(unit.Start)
	last := first
	if unit.End != "" {
		last = intervalFieldOf(unit.End)
	}
	if first < 0 || last < first || (first < 2) != (last < 2) {
		return nil, nil, b.unsupported(unit.Range(), "INTERVAL %s", unit.Text())
	}
	t := &types.Type{Root: types.IntervalDayTime, Resolution: intervalFields[first].name, Precision: 2}
	if first < 2 {
		t.Root = types.IntervalYearMonth
	} else {
		t.Scale = 6
	}
	if last > first {
		t.Resolution += " TO " + intervalFields[last].name
	}
	t.Precision, t.Scale = *cmp.Or(unit.Precision, &t.Precision), *cmp.Or(unit.EndScale, unit.Fraction, &t.Scale)
	return t, intervalFields[first : last+1], nil
}

func (b *exprBinder) interval(e *sql.Expr) (*typed.Expr, error) {
	t, fields, err := b.intervalType(e.Unit)
	if err != nil {
		return nil, err
	}
	if len(e.Args) > 0 { // INTERVAL n DAY is n times one day
		count, err := b.value(e.Args[0])
		if err != nil {
			return nil, err
		}
		worth := fields[0].worth * signOf(e.Op)
		if count.Kind == typed.Literal && count.Type.Root == types.Integer && !count.IsNull() {
			return constant(value.Int(worth*count.Value.Int()), t, e.Range), nil
		}
		one := constant(value.Int(worth), t, e.Unit.Range())
		return b.apply("*", e.Range, one, count)
	}
	text, sign := strings.TrimPrefix(e.Text, "+"), signOf(e.Op)
	if rest, negative := strings.CutPrefix(text, "-"); negative {
		text, sign = rest, -sign
	}
	leading, total, ok := parseInterval(text, fields)
	if !ok {
		f := b.invalid(e.Range, "Illegal interval literal format '%s' for INTERVAL %s", e.Text, t.Resolution)
		return nil, f.Explain("sql-literal.interval", "text", e.Text, "unit", t.Resolution)
	}
	if digits := len(strconv.FormatInt(leading, 10)); digits > t.Precision {
		f := b.invalid(e.Range, "Interval field value %s exceeds precision of %s(%d) field",
			withCommas(leading*sign*signOf(e.Op)), fields[0].name, t.Precision)
		f.Explain("sql-interval-precision", "number", leading, "unit", fields[0].name, "digits", t.Precision, "needed", digits)
		word := source.Range{Start: e.Unit.Range().Start, End: e.Unit.Range().Start + len(e.Unit.Start)}
		return nil, b.surround(f, word, "", "("+strconv.Itoa(digits)+")")
	}
	return constant(value.Int(sign*total), t, e.Range), nil
}

func signOf(op string) int64 {
	if op == "-" {
		return -1
	}
	return 1
}

// parseInterval reads the text of an interval that spans fields. It returns the first field's value, and the whole.
func parseInterval(text string, fields []intervalField) (leading, total int64, ok bool) {
	if fields[len(fields)-1].name == "SECOND" {
		var fraction string
		text, fraction, _ = strings.Cut(text, ".")
		millis, err := strconv.ParseUint((fraction + "000")[:3], 10, 16)
		if err != nil {
			return 0, 0, false
		}
		total = int64(millis)
	}
	for i, field := range fields {
		part := text
		if i+1 < len(fields) {
			part, text, _ = strings.Cut(text, fields[i+1].mark)
		}
		n, err := strconv.ParseUint(part, 10, 63)
		if err != nil || n > math.MaxInt32 || i > 0 && int64(n) > field.most {
			return 0, 0, false
		}
		total += int64(n) * field.worth
		if i == 0 {
			leading = int64(n)
		}
	}
	return leading, total, true
}

func withCommas(n int64) string {
	text := strconv.FormatInt(n, 10)
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}
