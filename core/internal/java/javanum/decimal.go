package javanum

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/cockroachdb/apd/v3"
)

// The functions here treat an *apd.Decimal as an immutable BigDecimal: always finite, and never a negative zero.

// maxExponent bounds the powers of ten that are ever written out, so that "1e999999999" costs nothing.
const maxExponent = 5000

// ParseDecimal is new BigDecimal(s). Exponents beyond ±5000 are clamped: no SQL type tells them apart.
func ParseDecimal(s string) (*apd.Decimal, error) {
	body := s
	if s != "" && (s[0] == '+' || s[0] == '-') {
		body = s[1:]
	}
	var digits []byte
	exponent, pointSeen := int64(0), false
scan:
	for i, c := range body {
		switch {
		case c >= '0' && c <= '9':
			digits = append(digits, byte(c))
			if pointSeen {
				exponent--
			}
		case c == '.' && pointSeen:
			return nil, errors.New("Character array contains more than one decimal point.")
		case c == '.':
			pointSeen = true
		case c == 'e' || c == 'E':
			written, err := strconv.ParseInt(body[i+1:], 10, 32)
			if err != nil {
				return nil, errors.New("Not a digit.")
			}
			exponent += written
			break scan
		case len(body) > 18: // too long for a long, and so read by other code
			return nil, errors.New(`Character array is missing "e" notation exponential mark.`)
		default:
			return nil, errors.New("Character " + string(c) +
				` is neither a decimal digit number, decimal point, nor "e" notation exponential mark.`)
		}
	}
	if len(digits) == 0 {
		return nil, errors.New("No digits found.")
	}
	if excess := len(digits) - maxExponent; excess > 0 {
		digits, exponent = digits[:maxExponent], exponent+int64(excess)
	}
	d := &apd.Decimal{Exponent: int32(min(max(exponent, -2*maxExponent), maxExponent))}
	d.Coeff.SetString(string(digits), 10)
	d.Negative = s[0] == '-' && !d.IsZero()
	return d, nil
}

// DecimalOf is BigDecimal.valueOf(f), which fails on NaN and the infinities.
func DecimalOf(f float64) (*apd.Decimal, error) { return ParseDecimal(FormatDouble(f)) }

// Precision is BigDecimal.precision.
func Precision(d *apd.Decimal) int { return int(d.NumDigits()) }

// Scale is BigDecimal.scale.
func Scale(d *apd.Decimal) int { return -int(d.Exponent) }

// SetScale is BigDecimal.setScale.
func SetScale(d *apd.Decimal, scale int, mode apd.Rounder) *apd.Decimal {
	scale = min(max(scale, -maxExponent), maxExponent)
	if scale == Scale(d) {
		return d
	}
	return DivideToScale(d, apd.New(1, 0), scale, mode)
}

// DivideToScale is a.divide(b, scale, mode) for a divisor that is not zero.
func DivideToScale(a, b *apd.Decimal, scale int, mode apd.Rounder) *apd.Decimal {
	var dividend, divisor, rest apd.BigInt
	shift := scale - Scale(a) + Scale(b)
	dividend.Mul(&a.Coeff, powerOfTen(max(shift, 0)))
	divisor.Mul(&b.Coeff, powerOfTen(max(-shift, 0)))
	d := &apd.Decimal{Exponent: int32(-scale), Negative: a.Negative != b.Negative}
	d.Coeff.QuoRem(&dividend, &divisor, &rest)
	if rest.Sign() != 0 && mode.ShouldAddOne(&d.Coeff, d.Negative, rest.Lsh(&rest, 1).Cmp(&divisor)) {
		d.Coeff.Add(&d.Coeff, apd.NewBigInt(1))
	}
	return positiveZero(d)
}

// Divide is a.divide(b, new MathContext(digits, HALF_UP)) for a divisor that is not zero, though with trailing zeros.
func Divide(a, b *apd.Decimal, digits int) *apd.Decimal {
	scale := digits - (Precision(a) - Scale(a)) + (Precision(b) - Scale(b))
	if Precision(DivideToScale(a, b, scale, apd.RoundDown)) > digits {
		scale--
	}
	return DivideToScale(a, b, scale, apd.RoundHalfUp)
}

// Remainder is a.remainder(b) for a divisor that is not zero.
func Remainder(a, b *apd.Decimal) *apd.Decimal {
	return Subtract(a, Multiply(DivideToScale(a, b, 0, apd.RoundDown), b))
}

// Add is a.add(b).
func Add(a, b *apd.Decimal) *apd.Decimal {
	d := new(apd.Decimal)
	_, _ = apd.BaseContext.Add(d, a, b) // exact, and exponents are bounded far inside apd's range
	return positiveZero(d)
}

// Subtract is a.subtract(b).
func Subtract(a, b *apd.Decimal) *apd.Decimal { return Add(a, Negate(b)) }

// Multiply is a.multiply(b).
func Multiply(a, b *apd.Decimal) *apd.Decimal {
	d := &apd.Decimal{Exponent: a.Exponent + b.Exponent, Negative: a.Negative != b.Negative}
	d.Coeff.Mul(&a.Coeff, &b.Coeff)
	return positiveZero(d)
}

// Negate is d.negate().
func Negate(d *apd.Decimal) *apd.Decimal { return positiveZero(new(apd.Decimal).Neg(d)) }

// StripZeros is d.stripTrailingZeros().
func StripZeros(d *apd.Decimal) *apd.Decimal {
	stripped, _ := new(apd.Decimal).Reduce(d)
	return stripped
}

// LongValue is d.longValue(): the low 64 bits of the whole part.
func LongValue(d *apd.Decimal) int64 {
	var low apd.BigInt
	n := int64(low.And(&SetScale(d, 0, apd.RoundDown).Coeff, new(apd.BigInt).SetUint64(math.MaxUint64)).Uint64())
	if d.Negative {
		return -n
	}
	return n
}

// DoubleValue is d.doubleValue().
func DoubleValue(d *apd.Decimal) float64 {
	f, _ := strconv.ParseFloat(d.Text('e'), 64) // out of range gives the infinity that Java gives
	return f
}

// PlainString is d.toPlainString().
func PlainString(d *apd.Decimal) string {
	if d.IsZero() && d.Exponent > 0 {
		return "0"
	}
	return d.Text('f')
}

// DecimalString is d.toString(), which uses an exponent for a negative scale and below a millionth.
func DecimalString(d *apd.Decimal) string {
	adjusted := Precision(d) - 1 - Scale(d)
	if d.Exponent <= 0 && adjusted >= -6 {
		return d.Text('f')
	}
	mantissa, _, _ := strings.Cut(d.Text('E'), "E")
	if adjusted >= 0 {
		return mantissa + "E+" + strconv.Itoa(adjusted)
	}
	return mantissa + "E" + strconv.Itoa(adjusted)
}

func positiveZero(d *apd.Decimal) *apd.Decimal {
	d.Negative = d.Negative && !d.IsZero()
	return d
}

func powerOfTen(n int) *apd.BigInt {
	if n <= 18 {
		return apd.NewBigInt(int64(math.Pow10(n)))
	}
	return new(apd.BigInt).Exp(apd.NewBigInt(10), apd.NewBigInt(int64(n)), nil)
}
