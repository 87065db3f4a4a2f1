package cast

import (
	"math"

	"github.com/cockroachdb/apd/v3"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/release"
	"tableplay/core/types"
)

// NumberFormatException is Java's exception for text that is no number.
const NumberFormatException = "java.lang.NumberFormatException"

// Wrap keeps the low bits of n that fit an integer type.
func Wrap(n int64, root types.Root) int64 {
	switch root {
	case types.TinyInt:
		return int64(int8(n))
	case types.SmallInt:
		return int64(int16(n))
	case types.Integer, types.IntervalYearMonth, types.Date, types.Time:
		return int64(int32(n))
	}
	return n
}

// Fit rounds a decimal half up to the scale of a type, and gives NULL if it then has too many digits.
func Fit(d *apd.Decimal, to *types.Type) value.Value {
	if !d.IsZero() && javanum.Precision(d)-javanum.Scale(d) > to.Precision {
		return value.Null
	}
	d = javanum.SetScale(d, to.Scale, apd.RoundHalfUp)
	if javanum.Precision(d) > to.Precision {
		return value.Null
	}
	return value.Decimal(d)
}

// Double returns any number as a double.
func Double(v value.Value) float64 {
	switch v.Kind() {
	case value.FloatKind:
		return v.Float()
	case value.DecimalKind:
		d := v.Decimal()
		if javanum.Precision(d) > 15 || javanum.Scale(d) > 18 || javanum.Scale(d) < 0 {
			return javanum.DoubleValue(d)
		}
		f := float64(d.Coeff.Int64()) / math.Pow10(javanum.Scale(d))
		if d.Negative {
			return -f
		}
		return f
	}
	return float64(v.Int())
}

// Long returns any number as Java's cast to long does.
func Long(v value.Value) int64 {
	switch v.Kind() {
	case value.FloatKind:
		return javanum.ToLong(v.Float())
	case value.DecimalKind:
		return javanum.LongValue(v.Decimal())
	}
	return v.Int()
}

// BigDecimal returns any number as BigDecimal.valueOf does, which fails on NaN and the infinities.
func BigDecimal(v value.Value) (*apd.Decimal, *diag.Failure) {
	switch v.Kind() {
	case value.DecimalKind:
		return v.Decimal(), nil
	case value.FloatKind:
		d, err := javanum.DecimalOf(v.Float())
		if err != nil {
			return nil, diag.Reject(NumberFormatException, "%v", err)
		}
		return d, nil
	}
	return apd.New(v.Int(), 0), nil
}

// BigDecimal is [BigDecimal] with the message that the release's Java has.
func (r Rules) BigDecimal(v value.Value) (*apd.Decimal, *diag.Failure) {
	d, failure := BigDecimal(v)
	if failure != nil && !r.Release.Has(release.NumberFormatMessages) {
		failure.Message = ""
	}
	return d, failure
}

func (r Rules) numeric(from, to *types.Type) Func {
	switch {
	case !from.Is(types.Numbers|1<<types.Boolean) || !to.Is(types.Numbers|1<<types.Boolean):
		if r.reinterprets(from.Root, to.Root) {
			return always(func(v value.Value) value.Value { return value.Int(Wrap(v.Int(), to.Root)) })
		}
		return nil
	case to.Root == types.Boolean:
		if !from.Is(types.Integers) && !r.Release.Has(release.LegacyCasts) {
			return nil
		}
		return always(func(v value.Value) value.Value { return value.Bool(Double(v) != 0) })
	case to.Root == types.Decimal:
		return func(v value.Value) (value.Value, *diag.Failure) {
			d, failure := r.BigDecimal(v)
			if failure != nil {
				return value.Null, failure
			}
			return Fit(d, to), nil
		}
	case to.Root == types.Double:
		return always(func(v value.Value) value.Value { return value.Float(Double(v)) })
	case to.Root == types.Float && from.Is(types.Integers):
		return always(func(v value.Value) value.Value { return value.Float(float64(float32(v.Int()))) })
	case to.Root == types.Float:
		return always(func(v value.Value) value.Value { return value.Float(float64(float32(Double(v)))) })
	case from.Is(types.Approximates) && to.Root != types.BigInt:
		return always(func(v value.Value) value.Value { return value.Int(Wrap(int64(javanum.ToInt(v.Float())), to.Root)) })
	}
	return always(func(v value.Value) value.Value { return value.Int(Wrap(Long(v), to.Root)) })
}

// reinterprets reports whether a cast between an integer and a temporal type just takes the stored number.
func (r Rules) reinterprets(from, to types.Root) bool {
	switch integer, temporal := min(from, to), max(from, to); {
	case from >= types.TinyInt && from <= types.BigInt && to >= types.IntervalYearMonth && to <= types.IntervalDayTime:
		return true
	case temporal == types.IntervalYearMonth:
		return integer == types.Integer || to == types.BigInt
	case temporal == types.IntervalDayTime:
		return integer == types.BigInt
	case r.Release.Has(release.LegacyCasts):
		return (temporal == types.Date || temporal == types.Time) && (integer == types.Integer || to == types.BigInt)
	}
	return r.Legacy && from == types.Integer && to == types.Date
}
