package sample

import (
	"strings"
	"unicode/utf8"
)

// plainNumber returns a number as strconv reads it, given its decimal mark. Thousands may be set off by the other
// mark, a space or an apostrophe, but only in groups of three.
func plainNumber(text string, decimal byte) (plain string, ok bool) {
	sign, rest := "", text
	if unsigned, found := cutAnyPrefix(rest, "-", "−"); found {
		sign, rest = "-", unsigned
	} else {
		rest = strings.TrimPrefix(rest, "+")
	}
	exponent := ""
	if at := strings.IndexAny(rest, "eE"); at >= 0 {
		rest, exponent = rest[:at], rest[at:]
		if power, _ := cutAnyPrefix(exponent[1:], "+", "-"); !isDigits(power) {
			return "", false
		}
	}
	whole, fraction, hasFraction := strings.Cut(rest, string(decimal))
	if hasFraction && !isDigits(fraction) {
		return "", false
	}
	if !isDigits(whole) && (whole != "" || !hasFraction) {
		if whole, ok = ungroup(whole); !ok {
			return "", false
		}
	} else if (decimal == '.' || !hasFraction) && len(sign)+len(rest)+len(exponent) == len(text) {
		return text, true
	}
	if hasFraction {
		whole += "." + fraction
	}
	return sign + whole + exponent, true
}

func ungroup(text string) (digits string, ok bool) {
	at := strings.IndexAny(text, ".,' ’\u00A0\u202F")
	if at < 1 || at > 3 || text[0] == '0' {
		return "", false
	}
	_, size := utf8.DecodeRuneInString(text[at:])
	groups := strings.Split(text, text[at:at+size])
	for i, group := range groups {
		if !isDigits(group) || i > 0 && len(group) != 3 {
			return "", false
		}
	}
	return strings.Join(groups, ""), true
}

// narrow maps the full-width characters that a Chinese or Japanese keyboard types to their ASCII twins.
func narrow(r rune) rune {
	if r >= '！' && r <= '～' {
		return r - '！' + '!'
	}
	return r
}

func isDigits(text string) bool { return text != "" && countDigits(text) == len(text) }

// countDigits returns how many digits text starts with.
func countDigits(text string) int {
	n := 0
	for n < len(text) && text[n]-'0' <= 9 {
		n++
	}
	return n
}

func cutAnyPrefix(text string, prefixes ...string) (rest string, found bool) {
	for _, prefix := range prefixes {
		if rest, found = strings.CutPrefix(text, prefix); found {
			return rest, true
		}
	}
	return text, false
}

// markVotes counts the numbers that can be read with only one of the decimal marks.
type markVotes struct{ point, comma int }

// count adds a value's vote, and reports whether it is a number with either mark.
func (v *markVotes) count(text string) (either bool) {
	_, point := plainNumber(text, '.')
	_, comma := plainNumber(text, ',')
	switch {
	case point && !comma:
		v.point++
	case comma && !point:
		v.comma++
	}
	return point && comma
}

func (v *markVotes) winner() byte {
	if v.comma > v.point {
		return ','
	}
	return '.'
}

// looksLikeValue reports whether text is a number, a truth value or a time, and so no column's name.
func looksLikeValue(text string) bool {
	_, point := plainNumber(text, '.')
	_, comma := plainNumber(text, ',')
	_, moment := parseMoment(text)
	return point || comma || moment || strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
}
