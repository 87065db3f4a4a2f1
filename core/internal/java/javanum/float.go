// Package javanum reads, prints and converts numbers as Java 8 to 18 does: doubles and floats, BigDecimal on top of
// apd, and java.util.Random. An error's text is the message of the NumberFormatException that Java would throw.
package javanum

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// FormatDouble is Double.toString.
func FormatDouble(f float64) string { return format(f, 64) }

// FormatFloat is Float.toString.
func FormatFloat(f float32) string { return format(float64(f), 32) }

func format(f float64, size int) string {
	switch {
	case math.IsNaN(f):
		return "NaN"
	case math.Signbit(f):
		return "-" + format(-f, size)
	case math.IsInf(f, 0):
		return "Infinity"
	case f == 0:
		return "0.0"
	}
	digits, point := Digits(f, size)
	switch {
	case point < -2 || point > 7:
		return digits[:1] + "." + orZero(digits[1:]) + "E" + strconv.Itoa(point-1)
	case point <= 0:
		return "0." + strings.Repeat("0", -point) + digits
	case len(digits) <= point:
		return digits + strings.Repeat("0", point-len(digits)) + ".0"
	}
	return digits[:point] + "." + digits[point:]
}

func orZero(digits string) string {
	if digits == "" {
		return "0"
	}
	return digits
}

// Trim is String.trim: it drops control characters and spaces from both ends.
func Trim(s string) string { return strings.TrimFunc(s, func(r rune) bool { return r <= ' ' }) }

// ParseDouble is Double.parseDouble.
func ParseDouble(s string) (float64, error) { return parse(s, 64) }

// ParseFloat is Float.parseFloat.
func ParseFloat(s string) (float32, error) {
	f, err := parse(s, 32)
	return float32(f), err
}

func parse(s string, size int) (float64, error) {
	s = Trim(s)
	if s == "" {
		return 0, errors.New("empty String")
	}
	body := s
	if s[0] == '+' || s[0] == '-' {
		body = s[1:]
	}
	if body == "NaN" {
		return math.NaN(), nil
	}
	number := s
	if body != "Infinity" {
		if mantissa := body[:len(body)-len(strings.TrimLeft(body, "0123456789."))]; strings.Count(mantissa, ".") > 1 {
			return 0, errors.New("multiple points")
		} else if mantissa == "" || strings.Contains(body, "_") {
			return 0, forInput(s)
		}
		if strings.IndexByte("fFdD", s[len(s)-1]) >= 0 {
			number = s[:len(s)-1]
		}
	}
	f, err := strconv.ParseFloat(number, size)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, forInput(s)
	}
	return f, nil
}

func forInput(s string) error { return errors.New(`For input string: "` + s + `"`) }

// ParseInt is Integer.parseInt for size 32 and Long.parseLong for size 64.
func ParseInt(s string, size int) (int64, error) {
	n, err := strconv.ParseInt(s, 10, size)
	if err != nil {
		return 0, forInput(s)
	}
	return n, nil
}

// ToLong is the cast (long) f, which saturates and turns NaN into zero.
func ToLong(f float64) int64 {
	switch {
	case math.IsNaN(f):
		return 0
	case f >= math.MaxInt64:
		return math.MaxInt64
	case f <= math.MinInt64:
		return math.MinInt64
	}
	return int64(f)
}

// ToInt is the cast (int) f.
func ToInt(f float64) int32 { return int32(min(max(ToLong(f), math.MinInt32), math.MaxInt32)) }

// CompareDoubles is Double.compare: -0.0 comes before 0.0, and NaN equals itself and comes last.
func CompareDoubles(a, b float64) int {
	switch {
	case a < b:
		return -1
	case a > b:
		return 1
	}
	return tieRank(a) - tieRank(b)
}

func tieRank(f float64) int {
	switch {
	case math.IsNaN(f):
		return 2
	case math.Signbit(f):
		return 0
	}
	return 1
}
