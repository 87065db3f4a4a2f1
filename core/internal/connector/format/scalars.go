package format

import (
	"encoding/base64"
	"fmt"
	"math"
	"strings"

	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/types"
)

// origin is one of Flink's three sets of converters, which differ in small ways.
type origin uint8

const (
	fromTokens origin = iota
	fromTree
	fromCSV
)

// convert makes a value of a type that holds no others.
func (d *Decoder) convert(p *part, s scalar, from origin) (v value.Value, fault *Fault) {
	switch p.t.Root {
	case types.Null:
	case types.Char, types.Varchar:
		v = value.String(strings.Clone(s.text))
	case types.Binary, types.Varbinary:
		v, fault = toBytes(s, from)
	case types.Boolean:
		word := javanum.Trim(s.text)
		v = value.Bool(strings.EqualFold(word, "true"))
		if !v.Bool() && !strings.EqualFold(word, "false") && word != "0" {
			d.notice(p.finding(NotTrue, s.text))
		}
	case types.TinyInt, types.SmallInt:
		v, fault = toSmallInteger(s.text, p.t.Root)
	case types.Integer, types.IntervalYearMonth:
		v, fault = d.toInteger(p, s, 32, from)
	case types.BigInt, types.IntervalDayTime:
		v, fault = d.toInteger(p, s, 64, from)
	case types.Float, types.Double:
		v, fault = d.toFloat(p.t.Root, s, from)
	case types.Decimal:
		v, fault = d.toDecimal(p, s, from)
	default:
		v, fault = d.toTemporal(p, s.text, from)
	}
	return v, p.blame(fault, s)
}

func notANumber(err error) *Fault {
	if err == nil {
		return nil
	}
	return newFault(BadValue, numberFormatException, "%v", err)
}

func toSmallInteger(text string, root types.Root) (value.Value, *Fault) {
	text = javanum.Trim(text)
	n, err := javanum.ParseInt(text, 32)
	if err == nil && cast.Wrap(n, root) != n {
		return value.Null, newFault(BadValue, numberFormatException, `Value out of range. Value:"%s" Radix:10`, text)
	}
	return value.Int(n), notANumber(err)
}

// toInteger cuts the fraction off a JSON number, but takes none in a string.
func (d *Decoder) toInteger(p *part, s scalar, bits int, from origin) (value.Value, *Fault) {
	if s.kind == fractionToken {
		f, _ := javanum.ParseDouble(s.text)
		most := float64(int64(math.MaxInt64) >> (64 - bits))
		if f >= -most-1 && f <= most {
			if f != math.Trunc(f) {
				d.notice(p.finding(FractionLost, s.text))
			}
			if exact, err := javanum.ParseDecimal(s.text); err == nil && from == fromTree && d.exactFractions {
				return value.Int(javanum.LongValue(exact)), nil
			}
			return value.Int(javanum.ToLong(f)), nil
		}
	}
	n, err := javanum.ParseInt(javanum.Trim(s.text), bits)
	return value.Int(n), notANumber(err)
}

func (d *Decoder) toFloat(root types.Root, s scalar, from origin) (value.Value, *Fault) {
	throughDouble := s.kind == fractionToken && from == fromTree && !d.exactFractions
	if root == types.Float && !throughDouble {
		f, err := javanum.ParseFloat(s.text)
		return value.Float(float64(f)), notANumber(err)
	}
	f, err := javanum.ParseDouble(s.text)
	if root == types.Float {
		f = float64(float32(f))
	}
	return value.Float(f), notANumber(err)
}

func (d *Decoder) toDecimal(p *part, s scalar, from origin) (value.Value, *Fault) {
	text := s.text
	if from == fromTokens {
		text = javanum.Trim(text)
	}
	exact, err := javanum.ParseDecimal(text)
	if err != nil {
		// Java reads past the end of text that stops where digits should follow.
		if _, stillBad := javanum.ParseDecimal(text + "0"); stillBad == nil && (text == "" || strings.ContainsAny(text, "eE")) {
			return value.Null, newFault(BadValue, "java.lang.ArrayIndexOutOfBoundsException", "Index %d out of bounds for length %[1]d", len(text))
		}
		return value.Null, notANumber(err)
	}
	v := cast.Fit(exact, p.t)
	if v.IsNull() {
		d.notice(p.finding(TooManyDigits, text))
	}
	return v, nil
}

// toBytes reads Base64, which must be padded, and may have white space between its groups of four.
func toBytes(s scalar, from origin) (value.Value, *Fault) {
	refuse := func(format string, args ...any) (value.Value, *Fault) {
		return value.Null, newFault(BadValue, jackson+"databind.exc.InvalidFormatException",
			"Cannot access contents of TextNode as binary due to broken Base64 encoding: %s", fmt.Sprintf(format, args...))
	}
	if s.kind != stringToken && from == fromTokens {
		return refuse("")
	}
	if s.kind != stringToken {
		return value.Null, nil
	}
	var bytes []byte
	for rest := javanum.Trim(s.text); rest != ""; rest = javanum.Trim(rest[4:]) {
		group := []rune(rest[:min(len(rest), 16)])
		for i := range 4 {
			if complaint := base64Complaint(group, i); complaint != "" {
				return refuse("%s", complaint)
			}
		}
		bytes, _ = base64.StdEncoding.AppendDecode(bytes, []byte(rest[:4]))
	}
	return value.String(string(bytes)), nil
}

// base64Complaint returns what Jackson says of one place in a group of four characters, or "".
func base64Complaint(group []rune, i int) string {
	if i == len(group) {
		return "Unexpected end of base64-encoded String: base64 variant 'MIME-NO-LINEFEEDS' expects padding (one or more '=' characters) " +
			"at the end. This Base64Variant might have been incorrectly configured"
	}
	c, afterPadding, more := group[i], i == 3 && group[2] == '=', ""
	if afterPadding {
		more = ": expected padding character '='"
	}
	isDigit := c|0x20 >= 'a' && c|0x20 <= 'z' && c < 0x80 || c >= '0' && c <= '9' || c == '+' || c == '/'
	switch {
	case c == '=' && i >= 2, isDigit && !afterPadding:
		return ""
	case c <= ' ':
		return fmt.Sprintf("Illegal white space character (code 0x%x) as character #%d of 4-char base64 unit: can only used between units%s", c, i+1, more)
	case c == '=':
		return fmt.Sprintf("Unexpected padding character ('=') as character #%d of 4-char base64 unit: padding only legal as 3rd or 4th character", i+1)
	}
	return fmt.Sprintf("Illegal character '%c' (code 0x%[1]x) in base64 content%s", c, more)
}
