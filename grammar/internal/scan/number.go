package scan

import (
	"math"
	"strconv"
	"strings"
)

func isDigit(text string, i int) bool { return i < len(text) && text[i] >= '0' && text[i] <= '9' }

// NumberLength returns the length of the number that the text starts with, or 0.
// Java allows a bare point, as in 1. and 1.f; in Scala that starts a call.
func NumberLength(text string, barePoint bool) int {
	if !isDigit(text, 0) && (text[0] != '.' || !isDigit(text, 1)) {
		return 0
	}
	exponent := byte('e')
	if hasRadix(text, 'x') {
		exponent = 'p'
	}
	pointSeen := false
	for i := range len(text) {
		switch c, lower := text[i], text[i]|0x20; {
		case isDigit(text, i) || c == '_' || lower >= 'a' && lower <= 'z':
		case c == '.' && !pointSeen && (isDigit(text, i+1) || barePoint):
			pointSeen = true
		case (c == '+' || c == '-') && text[i-1]|0x20 == exponent && isDigit(text, i+1):
		default:
			return i
		}
	}
	return len(text)
}

func hasRadix(text string, letter byte) bool {
	return len(text) > 2 && text[0] == '0' && text[1]|0x20 == letter
}

// Number returns a literal's value as an int32, int64, float32 or float64. If it has none, expected says why.
func Number(text string, negative bool) (value any, expected string) {
	digits := strings.ToLower(strings.ReplaceAll(text, "_", ""))
	hex := hasRadix(digits, 'x')
	if hex && strings.Contains(digits, "p") || !hex && strings.ContainsAny(digits, ".efd") {
		return floating(digits, negative)
	}
	digits, long := strings.CutSuffix(digits, "l")
	bits := 32
	if long {
		bits = 64
	}
	magnitude, err := strconv.ParseUint(digits, 0, 64)
	largest := uint64(math.MaxUint64) >> (64 - bits)
	if digits[0] != '0' {
		largest /= 2
		if negative {
			largest++
		}
	}
	if err != nil {
		return nil, "a valid number"
	}
	if magnitude > largest {
		if long {
			return nil, "a number that fits a long"
		}
		return nil, fitsInt
	}
	if negative {
		magnitude = -magnitude
	}
	if long {
		return int64(magnitude), "" // hexadecimal literals wrap
	}
	return int32(magnitude), "" // hexadecimal literals wrap
}

// fitsInt is what is expected in place of a whole number that lacks its L.
const fitsInt = "a number that fits an int, or an L after it"

func floating(digits string, negative bool) (value any, expected string) {
	digits, single := strings.CutSuffix(digits, "f")
	bits := 32
	if !single {
		digits, bits = strings.TrimSuffix(digits, "d"), 64
	}
	number, err := strconv.ParseFloat(digits, bits)
	if err != nil {
		return nil, "a valid number"
	}
	if negative {
		number = -number
	}
	if single {
		return float32(number), ""
	}
	return number, ""
}
