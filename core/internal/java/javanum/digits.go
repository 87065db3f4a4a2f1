package javanum

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
)

// Digits gives the decimal digits that Java prints for a positive finite number of the given size (32 or 64), with no
// trailing zero: f is 0.digits times ten to the power of point.
//
// Until release 19 these were not always the shortest that identify the number: 2.0E23 prints as 1.9999999999999998E23.
func Digits(f float64, size int) (digits string, point int) {
	if f >= 1e-3 && f < 1e7 {
		mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(f, 'e', -1, size), "e")
		if len(mantissa) < size/4-1 {
			point, _ = strconv.Atoi(exponent)
			return strings.Replace(mantissa, ".", "", 1), point + 1
		}
	}
	n := split(f, size)
	if n.low >= 0 && n.high <= 62 {
		digits, point = wholeDigits(n)
	} else {
		digits, point = generate(n)
	}
	return strings.TrimRight(digits, "0"), point
}

// binary is odd times two to the power of low. Its leading bit is at high, and the format keeps precision bits.
type binary struct {
	odd                  uint64
	low, high, precision int
}

func split(f float64, size int) binary {
	fraction, exponent := math.Frexp(f)
	mantissa := uint64(fraction * (1 << 53))
	zeros := bits.TrailingZeros64(mantissa)
	n := binary{odd: mantissa >> zeros, low: exponent - 53 + zeros, high: exponent - 1, precision: min(53, exponent+1074)}
	if size == 32 {
		n.precision = min(24, exponent+149)
	}
	return n
}

// wholeDigits prints an integer that fits a long, rounding off the digits that lie wholly below its precision.
func wholeDigits(n binary) (string, int) {
	whole, dropped, unit := n.odd<<n.low, 0, uint64(1)
	if spare := n.high - n.precision - 1; spare > 1 {
		for ; unit*10 <= 1<<spare; unit *= 10 {
			dropped++
		}
	}
	digits := strconv.FormatUint((whole+unit/2)/unit, 10)
	return digits, len(digits) + dropped
}

// generate is Steele and White's free-format algorithm. Java runs it in an int or a long when the numbers fit, where
// its test of the upper bound is strict and may overflow; both show in the output.
func generate(n binary) (string, int) {
	leading := float64(n.odd) / float64(uint64(1)<<(n.high-n.low))
	exponent := int(math.Floor(float64((leading-1.5)*0.289529654) + 0.176091259 + float64(float64(n.high)*0.301029995663981)))
	rest, scale, margin, width := fractions(n, exponent)

	var digits []byte
	var low, high bool
	ten, digit, sum := big.NewInt(10), new(big.Int), new(big.Int)
	tens := new(big.Int).Mul(scale, ten)
	for first := true; !low && !high; first = false {
		digit.QuoRem(rest, scale, rest)
		rest.Mul(rest, ten)
		margin.Mul(margin, ten)
		sum.Add(rest, margin)
		switch {
		case width == 0:
			low, high = rest.Cmp(margin) < 0, sum.Cmp(tens) >= 0
		case margin.BitLen() >= width:
			low, high = true, true
		default:
			low, high = rest.Cmp(margin) < 0, sum.BitLen() < width && sum.Cmp(tens) > 0
		}
		if first && digit.Sign() == 0 && !high {
			exponent--
		} else {
			digits = append(digits, byte('0'+digit.Int64()))
		}
		if first && (exponent < -3 || exponent >= 8) {
			low, high = false, false // scientific notation always has a second digit
		}
	}
	half := rest.Lsh(rest, 1).Cmp(tens)
	if high && (!low || half > 0 || half == 0 && digits[len(digits)-1]&1 == 1) {
		return roundUp(digits, exponent+1)
	}
	return string(digits), exponent + 1
}

// fractions expresses n / 10^exponent as rest/scale and half a unit in its last place as margin/scale.
// Width is that of the Java integer which would hold them, or 0 for none.
func fractions(n binary, exponent int) (rest, scale, margin *big.Int, width int) {
	restFives, scaleFives := max(0, -exponent), max(0, exponent)
	restTwos, scaleTwos, marginTwos := n.low+restFives, scaleFives, n.high-n.precision+restFives
	if n.odd == 1 {
		marginTwos--
	}
	common := min(restTwos, scaleTwos, marginTwos)
	power := func(fives int) *big.Int { return new(big.Int).Exp(big.NewInt(5), big.NewInt(int64(fives)), nil) }

	rest, scale, margin = power(restFives), power(scaleFives), power(restFives)
	restBits := bits.Len64(n.odd) + restTwos - common
	if restFives > 0 {
		restBits += rest.BitLen()
	}
	switch needed := max(restBits, scaleTwos-common+1+power(scaleFives+1).BitLen()); {
	case needed < 32:
		width = 32
	case needed < 64:
		width = 64
	}
	rest.Mul(rest, new(big.Int).SetUint64(n.odd)).Lsh(rest, uint(restTwos-common))
	return rest, scale.Lsh(scale, uint(scaleTwos-common)), margin.Lsh(margin, uint(marginTwos-common)), width
}

func roundUp(digits []byte, point int) (string, int) {
	for i := len(digits) - 1; i >= 0; i-- {
		if digits[i] != '9' {
			digits[i]++
			return string(digits[:i+1]), point
		}
	}
	return "1", point + 1
}
