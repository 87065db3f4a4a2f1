// Package javafmt is Java's String.format in the locale en-US.
package javafmt

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/cockroachdb/apd/v3"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/java/javanum"
)

// Object is an argument that only %s and %b take.
type Object struct{ Class, Text string }

// Char is a Character.
type Char rune

// specifier is %[index$][flags][width][.precision]conversion.
type specifier struct {
	written, flags          string
	index, width, precision int
	conversion              byte
}

// Format is String.format. An argument is nil, a bool, int8, int16, int32, int64, float32, float64, string,
// *apd.Decimal, [Char] or [Object]. A failure is an IllegalFormatException, or one of ours.
func Format(format string, args ...any) (string, *diag.Failure) {
	var text strings.Builder
	ordinal, previous := 0, 0
	for {
		plain, rest, found := strings.Cut(format, "%")
		if text.WriteString(plain); !found {
			return text.String(), nil
		}
		s, failure := readSpecifier(rest)
		if failure != nil {
			return "", failure
		}
		var arg any
		if s.conversion != '%' && s.conversion != 'n' {
			switch {
			case s.has("<"):
			case s.index > 0:
				previous = s.index
			default:
				ordinal++
				previous = ordinal
			}
			if previous < 1 || previous > len(args) {
				return "", diag.Reject("java.util.MissingFormatArgumentException", "Format specifier '%%%s'", s.written)
			}
			arg = args[previous-1]
		}
		shown, failure := s.format(arg)
		if failure != nil {
			return "", failure
		}
		if text.WriteString(s.padded(shown)); text.Len() > limit.ValueBytes {
			return "", limit.ValueTooLarge()
		}
		format = rest[len(s.written):]
	}
}

func readSpecifier(text string) (specifier, *diag.Failure) {
	s, rest := specifier{precision: -1}, text
	span := func(characters string) string {
		taken := rest[:len(rest)-len(strings.TrimLeft(rest, characters))]
		rest = rest[len(taken):]
		return taken
	}
	number := func() int {
		n, _ := strconv.Atoi("0" + span("0123456789"))
		return n
	}
	s.index = number()
	if strings.HasPrefix(rest, "$") {
		rest = rest[1:]
	} else {
		s.index, rest = 0, text
	}
	s.flags, s.width = span("-#+ 0,(<"), number()
	if len(rest) > 1 && rest[0] == '.' && rest[1] >= '0' && rest[1] <= '9' {
		rest = rest[1:]
		s.precision = number()
	}
	if rest == "" || !strings.Contains("bBhHsScCdoxXeEfgGaAtT%n", rest[:1]) {
		return s, diag.Reject("java.util.UnknownFormatConversionException", "Conversion = '%s'", (rest + "%")[:1])
	}
	s.conversion, s.written = rest[0], text[:len(text)-len(rest)+1]
	return s, s.check()
}

func (s specifier) has(flags string) bool { return strings.ContainsAny(s.flags, flags) }

func (s specifier) check() *diag.Failure {
	lower := string(s.conversion | 0x20)
	forbidden := map[string]string{"s": "#+ 0,(", "b": "#+ 0,(", "c": "#+ 0,(", "d": "#", "o": "+ ,(", "x": "+ ,(", "e": ","}[lower]
	switch at := strings.IndexAny(s.flags, forbidden); {
	case strings.Contains("hat", lower):
		return diag.Unsupported("%%%c in a format", s.conversion)
	case max(s.width, s.precision) > limit.ValueBytes:
		return limit.ValueTooLarge()
	case s.has("-0") && s.width == 0:
		return diag.Reject("java.util.MissingFormatWidthException", "%%%s", s.written)
	case s.has("-") && s.has("0"), s.has("+") && s.has(" "):
		return diag.Reject("java.util.IllegalFormatFlagsException", "Flags = '%s'", s.flags)
	case s.precision >= 0 && strings.Contains("cdox%n", lower):
		return diag.Reject("java.util.IllegalFormatPrecisionException", "%d", s.precision)
	case at >= 0:
		return diag.Reject("java.util.FormatFlagsConversionMismatchException", "Conversion = %s, Flags = %c", lower, s.flags[at])
	}
	return nil
}

func (s specifier) padded(text string) string {
	if s.conversion >= 'A' && s.conversion <= 'Z' {
		text = strings.ToUpper(text)
	}
	padding := strings.Repeat(" ", max(0, s.width-len(utf16.Encode([]rune(text)))))
	if s.has("-") {
		return text + padding
	}
	return padding + text
}

func (s specifier) format(arg any) (string, *diag.Failure) {
	object, whole, bits := describe(arg)
	switch conversion := s.conversion | 0x20; {
	case conversion == '%':
		return "%", nil
	case conversion == 'n':
		return "\n", nil
	case conversion == 'b':
		return s.cut(strconv.FormatBool(arg != nil && arg != false)), nil
	case conversion == 's', arg == nil, conversion == 'c' && object.Class == "java.lang.Character":
		return s.cut(object.Text), nil
	case conversion == 'c' && bits > 0 && bits < 64 && whole >= 0:
		return string(rune(whole)), nil
	case conversion == 'd' && bits > 0:
		return s.signed(whole < 0, strings.TrimPrefix(object.Text, "-")), nil
	case (conversion == 'x' || conversion == 'o') && bits > 0:
		base, prefix := 16, "0x"
		if conversion == 'o' {
			base, prefix = 8, "0"
		}
		if !s.has("#") {
			prefix = ""
		}
		return prefix + s.zeroPadded(strconv.FormatUint(uint64(whole)<<(64-bits)>>(64-bits), base), len(prefix)), nil
	case strings.IndexByte("efg", conversion) >= 0:
		if text, ok := s.fractional(arg); ok {
			return text, nil
		}
	}
	return "", diag.Reject("java.util.IllegalFormatConversionException", "%c != %s", s.conversion|0x20, object.Class)
}

// describe gives an argument's class and text, and for an integer its value and size.
func describe(arg any) (object Object, whole int64, bits int) {
	integer := func(class string, n int64, bits int) (Object, int64, int) {
		return Object{"java.lang." + class, strconv.FormatInt(n, 10)}, n, bits
	}
	switch arg := arg.(type) {
	case int8:
		return integer("Byte", int64(arg), 8)
	case int16:
		return integer("Short", int64(arg), 16)
	case int32:
		return integer("Integer", int64(arg), 32)
	case int64:
		return integer("Long", arg, 64)
	case bool:
		object = Object{"java.lang.Boolean", strconv.FormatBool(arg)}
	case float32:
		object = Object{"java.lang.Float", javanum.FormatFloat(arg)}
	case float64:
		object = Object{"java.lang.Double", javanum.FormatDouble(arg)}
	case *apd.Decimal:
		object = Object{"java.math.BigDecimal", javanum.DecimalString(arg)}
	case string:
		object = Object{"java.lang.String", arg}
	case Char:
		object = Object{"java.lang.Character", string(rune(arg))}
	case Object:
		object = arg
	default:
		object.Text = "null"
	}
	return object, 0, 0
}

func (s specifier) cut(text string) string {
	if s.precision < 0 {
		return text
	}
	if runes := []rune(text); s.precision < len(runes) {
		return string(runes[:s.precision])
	}
	return text
}

func (s specifier) zeroPadded(digits string, beside int) string {
	if !s.has("0") {
		return digits
	}
	return strings.Repeat("0", max(0, s.width-len(digits)-beside)) + digits
}

func (s specifier) signed(negative bool, number string) string {
	if s.has(",") {
		grouped := []byte(number)
		for at := len(number) - len(strings.TrimLeft(number, "0123456789")) - 3; at > 0; at -= 3 {
			grouped = slices.Insert(grouped, at, ',')
		}
		number = string(grouped)
	}
	var before, after string
	switch {
	case negative && s.has("("):
		before, after = "(", ")"
	case negative:
		before = "-"
	case s.has("+"):
		before = "+"
	case s.has(" "):
		before = " "
	}
	return before + s.zeroPadded(number, len(before)+len(after)) + after
}

// fractional rounds half up from the digits that a double prints with, so that 2.345 gives 2.35.
func (s specifier) fractional(arg any) (string, bool) {
	if single, ok := arg.(float32); ok {
		arg = float64(single)
	}
	d, ok := arg.(*apd.Decimal)
	negative := ok && d.Negative
	if f, isDouble := arg.(float64); isDouble {
		var err error
		if d, err = javanum.DecimalOf(f); err != nil {
			return javanum.FormatDouble(f), true
		}
		negative = math.Signbit(f)
	} else if !ok {
		return "", false
	}
	d, places := new(apd.Decimal).Abs(d), s.precision
	if places < 0 {
		places = 6
	}
	exponentOf := func(d *apd.Decimal) int {
		if d.IsZero() {
			return 0
		}
		return javanum.Precision(d) - javanum.Scale(d) - 1
	}
	conversion := s.conversion | 0x20
	if conversion == 'g' {
		places = max(places, 1) - 1
	}
	exponent := exponentOf(javanum.SetScale(d, places-exponentOf(d), apd.RoundHalfUp))
	suffix := ""
	if conversion == 'g' && exponent >= -4 && exponent <= places {
		places -= exponent
	} else if conversion != 'f' {
		d.Exponent -= int32(exponent)
		suffix = fmt.Sprintf("e%+03d", exponent)
	}
	return s.signed(negative, javanum.PlainString(javanum.SetScale(d, places, apd.RoundHalfUp))+suffix), true
}
