package sample

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/cockroachdb/apd/v3"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/types"
)

// opaqueText stands for an object that only its text is known of.
type opaqueText string

func (t opaqueText) String() string { return string(t) }

func isNullWord(text string) bool {
	switch text {
	case "", "null", "NULL", "Null", `\N`, "<NULL>", "NA", "N/A", "n/a", "#N/A", "None", "-":
		return true
	}
	return false
}

// fromCell converts a CSV cell. In a text field only the plainest spellings are NULL, and only without quotes.
func (c *conventions) fromCell(to *leaf, from cell, f *feed) (value.Value, *problem) {
	if to.form == textForm {
		if !from.quoted && (from.text == "null" || from.text == "NULL" || from.text == `\N`) {
			return value.Null, nil
		}
		return value.String(f.keep(from.text)), nil
	}
	return c.fromSpelling(to, from.text)
}

// fromSpelling converts text that is written in the file's own way, as a JSON number is not.
func (c *conventions) fromSpelling(to *leaf, text string) (value.Value, *problem) {
	if c.decimalUnproven && dependsOnMark(to, text) {
		return value.Null, ambiguousDecimal("sample-data.decimal-mark", text)
	}
	return c.fromText(to, text, c.decimal)
}

// fromText converts the text of anything but a string.
func (c *conventions) fromText(to *leaf, text string, decimal byte) (value.Value, *problem) {
	text = strings.TrimSpace(text)
	if isNullWord(text) {
		return nullFor(to)
	}
	if to.form <= decimalForm {
		text = strings.Map(narrow, text)
	}
	switch to.form {
	case integerForm:
		return c.toInteger(to, text, decimal)
	case doubleForm, floatForm:
		return toFloat(to, text, decimal)
	case decimalForm:
		return toDecimal(to, text, decimal)
	case booleanForm:
		if b, ok := parseBoolean(text); ok {
			return value.Bool(b), nil
		}
	case dateForm, timeForm, timestampForm, instantForm:
		return c.toTemporal(to, text)
	case nestedForm:
		parser := jsonParser{text: strings.Clone(text), final: true}
		parsed := parser.value(0)
		if parser.ok() && parser.pos == len(text) && parsed.isComposite() {
			return c.fromNode(to, &parsed, &feed{})
		}
	default:
		return c.toObject(to, strings.Clone(text))
	}
	return value.Null, notA(to, text)
}

func nullFor(to *leaf) (value.Value, *problem) {
	if to.primitive || to.of.Table != nil && to.of.Table.NotNull {
		return value.Null, newProblem("sample-data.missing", "type", leafTypeName(to))
	}
	return value.Null, nil
}

func notA(to *leaf, text string) *problem {
	return newProblem("sample-data.not-a", "value", excerpt(text), "type", leafTypeName(to))
}

func doesNotFit(to *leaf, text string) *problem {
	return newProblem("sample-data.range", "value", excerpt(text), "type", leafTypeName(to))
}

// excerpt shortens a value for a message.
func excerpt(text string) string {
	const most = 60
	text, _, cut := strings.Cut(text, "\n")
	if len(text) > most {
		text, cut = strings.ToValidUTF8(text[:most], ""), true
	}
	if cut {
		text += "…"
	}
	return text
}

func (c *conventions) toInteger(to *leaf, text string, decimal byte) (value.Value, *problem) {
	digits, ok := plainNumber(strings.TrimSuffix(text, "L"), decimal)
	if !ok {
		if _, isDate := parseMoment(text); isDate && to.greatest == math.MaxInt64 {
			return c.toEpoch(to, text)
		}
		return value.Null, notA(to, text)
	}
	// A spreadsheet writes 12 as 12.0, which loses nothing, and a long number as 1.7E+12, which has lost digits.
	if whole, fraction, found := strings.Cut(digits, "."); found && strings.Trim(fraction, "0") == "" {
		digits = whole
	}
	n, err := strconv.ParseInt(digits, 10, 64)
	switch {
	case errors.Is(err, strconv.ErrRange), n > to.greatest, n < -to.greatest-1:
		return value.Null, doesNotFit(to, text)
	case err != nil:
		return value.Null, notA(to, text)
	}
	return value.Int(n), nil
}

func toFloat(to *leaf, text string, decimal byte) (value.Value, *problem) {
	digits, ok := plainNumber(text, decimal)
	if !ok {
		word := strings.ToLower(strings.TrimLeft(text, "+-"))
		digits = text
		if word != "nan" && word != "inf" && word != "infinity" {
			return value.Null, notA(to, text)
		}
	}
	size := 64
	if to.form == floatForm {
		size = 32
	}
	f, err := strconv.ParseFloat(digits, size)
	if err != nil {
		return value.Null, doesNotFit(to, text)
	}
	return value.Float(f), nil
}

// maxDecimalDigits keeps a cell such as 1e999999 from costing more than its length.
const maxDecimalDigits = 1000

func toDecimal(to *leaf, text string, decimal byte) (value.Value, *problem) {
	digits, ok := plainNumber(text, decimal)
	if !ok {
		return value.Null, notA(to, text)
	}
	if len(digits) > maxDecimalDigits {
		return value.Null, doesNotFit(to, text)
	}
	d, err := javanum.ParseDecimal(digits)
	if err != nil || d.Exponent > maxDecimalDigits || d.Exponent < -maxDecimalDigits {
		return value.Null, doesNotFit(to, text)
	}
	if column := to.of.Table; column != nil && column.Root == types.Decimal {
		d = javanum.SetScale(d, column.Scale, apd.RoundHalfUp)
		if javanum.Precision(d) > column.Precision {
			return value.Null, doesNotFit(to, text)
		}
	}
	return value.Decimal(d), nil
}

func parseBoolean(text string) (b, ok bool) {
	switch strings.ToLower(text) {
	case "true", "t", "yes", "y", "1", "是", "wahr", "vrai":
		return true, true
	case "false", "f", "no", "n", "0", "否", "falsch", "faux":
		return false, true
	}
	return false, false
}

func (c *conventions) toObject(to *leaf, text string) (value.Value, *problem) {
	if c.object == nil {
		return value.Opaque(opaqueText(text)), nil
	}
	v, err := c.object(to.of, text)
	if err != nil {
		return value.Null, notA(to, text)
	}
	return v, nil
}
