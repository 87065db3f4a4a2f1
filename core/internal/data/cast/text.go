package cast

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/cockroachdb/apd/v3"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/types"
)

const decimalDigits = "0123456789"

func (r Rules) fromText(to *types.Type) Func {
	var parse func(string, *types.Type) (value.Value, *diag.Failure)
	switch {
	case to.Root == types.Boolean:
		parse = parseBoolean
	case to.Is(types.Integers):
		parse = parseInteger
	case to.Is(types.Approximates):
		parse = parseFloating
	case to.Root == types.Decimal:
		parse = parseDecimal
	case to.Is(types.Datetimes):
		parse = r.parseDatetime
	default:
		return nil
	}
	return func(v value.Value) (value.Value, *diag.Failure) { return parse(v.Str(), to) }
}

func parseBoolean(s string, _ *types.Type) (value.Value, *diag.Failure) {
	switch strings.ToLower(s) {
	case "t", "true", "y", "yes", "1":
		return value.Bool(true), nil
	case "f", "false", "n", "no", "0":
		return value.Bool(false), nil
	}
	return value.Null, diag.Table("Cannot parse '%s' as BOOLEAN.", s)
}

func badNumber(s, reason string) (value.Value, *diag.Failure) {
	return value.Null, diag.Reject(NumberFormatException, "For input string: '%s'. %s", s, reason)
}

func cutSign(s string) (sign, rest string) {
	if s != "" && (s[0] == '+' || s[0] == '-') {
		return s[:1], s[1:]
	}
	return "", s
}

func cutDigits(s string) (digits, rest string) {
	rest = strings.TrimLeft(s, decimalDigits)
	return s[:len(s)-len(rest)], rest
}

// parseInteger takes a fraction too, and drops it.
func parseInteger(s string, to *types.Type) (value.Value, *diag.Failure) {
	s = strings.Trim(s, " ")
	sign, body := cutSign(s)
	whole, rest := cutDigits(body)
	n, err := strconv.ParseInt(sign+"0"+whole, 10, 64)
	switch {
	case s == "":
		return badNumber(s, "Input is empty.")
	case body == "":
		return badNumber(s, "Input has only positive or negative symbol.")
	case err != nil, Wrap(n, max(to.Root, types.Integer)) != n:
		return badNumber(s, "Overflow.")
	case rest != "" && (rest[0] != '.' || strings.Trim(rest[1:], decimalDigits) != ""):
		return badNumber(s, "Invalid character found.")
	case Wrap(n, to.Root) != n:
		return badNumber(s, "Overflow.")
	}
	return value.Int(n), nil
}

func parseFloating(s string, to *types.Type) (value.Value, *diag.Failure) {
	f, err := javanum.ParseDouble(s)
	if to.Root == types.Float && err == nil {
		var single float32
		single, err = javanum.ParseFloat(s)
		f = float64(single)
	}
	if err != nil {
		return value.Null, diag.Reject(NumberFormatException, "%v", err)
	}
	return value.Float(f), nil
}

func parseDecimal(s string, to *types.Type) (value.Value, *diag.Failure) {
	const compactDigits = 18
	trimmed, parsed := strings.Trim(s, " \n\t"), value.Null
	if to.Precision <= compactDigits && len(s) <= compactDigits {
		if d, err := parseCompact(trimmed, to); err == nil {
			parsed = value.Decimal(javanum.SetScale(d, to.Scale, apd.RoundHalfUp))
		}
	} else {
		if trimmed == "" {
			trimmed = s
		}
		d, err := javanum.ParseDecimal(trimmed)
		if err != nil {
			return value.Null, diag.Reject(NumberFormatException, "%v", err)
		}
		parsed = Fit(d, to)
	}
	if parsed.IsNull() {
		return badNumber(s, "Overflow.")
	}
	return parsed, nil
}

// parseCompact is Flink's own reader for short decimals. It overlooks one stray character after the number, even if
// there is no number, and counts leading zeros against the precision but not a digit that rounding adds.
func parseCompact(s string, to *types.Type) (*apd.Decimal, error) {
	sign, body := cutSign(s)
	whole, rest := cutDigits(body)
	fraction, exponent := "", 0
	if after, found := strings.CutPrefix(rest, "."); found {
		fraction, rest = cutDigits(after)
	}
	if len(rest) > 1 && (rest[0] == 'e' || rest[0] == 'E') {
		exponentSign, after := cutSign(rest[1:])
		if after == "" {
			return nil, errors.ErrUnsupported
		}
		var digits string
		digits, rest = cutDigits(after)
		exponent, _ = strconv.Atoi(exponentSign + "0" + digits)
		exponent = min(max(exponent, math.MinInt8), math.MaxInt8)
	}
	if body == "" || len(rest) > 1 || rest == "." || len(whole)+exponent+to.Scale > to.Precision {
		return nil, errors.ErrUnsupported
	}
	return javanum.ParseDecimal(sign + "0" + whole + "." + fraction + "e" + strconv.Itoa(exponent))
}
