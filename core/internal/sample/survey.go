package sample

import (
	"strconv"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/java/javanum"
)

// survey is what all the values of one column show of its type. A type is inferred only if it loses nothing of any of them.
type survey struct {
	// isText says that some value fits no other type.
	isText bool
	// oddOne is that value, if it came after numbers or times.
	oddOne sampleCell
	// other is the type of the values that are not numbers: a truth value or a time.
	other *typeinfo.Type
	// orders are those that fit all the dates.
	orders dateOrders

	hasNumbers bool
	// point and comma are the numbers, read with each decimal mark.
	point, comma numberSurvey
	// twoWay is the first number that each mark reads differently, such as 1,250.
	twoWay sampleCell
}

type numberSurvey struct {
	// misspelt is the first value that is no number with this decimal mark.
	misspelt                          sampleCell
	hasFraction, isLarge              bool
	pastLong, pastDouble, pastDecimal bool
	// groupedLikeCode says that some value is grouped as a telephone number or an IP address is.
	groupedLikeCode bool
	// padded is the value with the most decimals that ends in a needless zero, and leastScale the fewest decimals of any.
	padded                  sampleCell
	paddedScale, leastScale int
}

const (
	// largeDigits is the length from which a number is no Integer, since a job needs room to multiply or add them up.
	largeDigits = 7
	// A BigDecimal becomes a DECIMAL(38, 18).
	decimalWholeDigits, decimalScale = 20, 18
)

// addText takes in a CSV cell.
func (s *survey) addText(text string, line int) {
	switch {
	case s.isText:
	case len(text) <= exactDigits && isDigits(text) && text[0] != '0':
		// The commonest number is the same with either mark.
		isLarge := len(text) >= largeDigits
		s.hasNumbers, s.point.isLarge, s.comma.isLarge = true, s.point.isLarge || isLarge, s.comma.isLarge || isLarge
	case isNullWord(text):
	case strings.EqualFold(text, "true") || strings.EqualFold(text, "false"):
		s.addOther(typeinfo.Boolean)
	default:
		v, wasTyped := sampleCell{text: text, line: line}, s.hasNumbers || s.other != nil
		s.addNumberOrTime(v)
		if s.isText && wasTyped {
			s.oddOne = v
		}
	}
}

func (s *survey) addNumberOrTime(v sampleCell) {
	if s.other != nil {
		s.addTime(v.text)
		return
	}
	withPoint, isPoint := plainNumber(v.text, '.')
	withComma, isComma := "", false
	if !isPoint || s.comma.misspelt.text == "" {
		withComma, isComma = plainNumber(v.text, ',')
	}
	switch {
	case !isPoint && !isComma:
		s.addTime(v.text)
		return
	case isCode(v.text):
		s.isText = true
	case isPoint && isComma && withPoint != withComma && s.twoWay.text == "":
		s.twoWay = v
	}
	s.hasNumbers = true
	s.point.add(v, withPoint)
	s.comma.add(v, withComma)
}

// isCode reports whether what reads as a number would not come out as it went in: +49151, 007 or 12E3.
func isCode(text string) bool {
	unsigned := strings.TrimPrefix(text, "-")
	mark := strings.IndexAny(unsigned, "eE")
	return text[0] == '+' || unsigned[0] == '0' && countDigits(unsigned) > 1 || mark > 0 && isDigits(unsigned[:mark]) && isDigits(unsigned[mark+1:])
}

// addJSONAtom takes in a JSON value that is neither an object nor an array.
func (s *survey) addJSONAtom(n *node) {
	switch {
	case s.isText, n.isNull():
	case n.kind == '"':
		// JSON says that it is a string, and has no other way to write a time.
		s.addTime(n.text)
	case n.text == "true" || n.text == "false":
		s.addOther(typeinfo.Boolean)
	case isJSONWord(n.text):
		s.hasNumbers, s.point.hasFraction, s.point.pastDecimal = true, true, true
	case n.text[0] == '+' || n.text[0] == '0' && countDigits(n.text) > 1:
		s.isText = true
	default:
		plain, _ := plainNumber(n.text, '.')
		s.hasNumbers = true
		s.point.add(sampleCell{text: n.text}, plain)
		// JSON says that it is a number, so its zeros mean nothing.
		s.point.paddedScale = 0
	}
}

func (s *survey) addTime(text string) {
	m, ok := parseMoment(text)
	switch {
	case !ok, m.hasDate && !m.isOnCalendar(), !m.hasDate && (m.hasOffset || m.nanos%1e9 != 0):
		s.isText = true
	case m.shortYear && m.orders != 0 && !m.hasTime && !strings.Contains(text, "/"):
		// 10.11.12 and 10-11-12 are as likely a version or a code.
		s.isText = true
	case !m.hasDate:
		s.addOther(typeinfo.LocalTime)
	case m.hasOffset:
		s.addOther(typeinfo.Instant)
	case m.hasTime:
		s.addOther(typeinfo.LocalDateTime)
	default:
		s.addOther(typeinfo.LocalDate)
	}
	s.orders = s.orders.narrowedBy(m.orders)
}

func (s *survey) addOther(t *typeinfo.Type) {
	isLocal := func(t *typeinfo.Type) bool { return t == typeinfo.LocalDate || t == typeinfo.LocalDateTime }
	switch {
	case s.other == nil || s.other == t:
		s.other = t
	case isLocal(s.other) && isLocal(t):
		s.other = typeinfo.LocalDateTime
	default:
		s.isText = true
	}
}

// add takes in a value, given as strconv reads it, or as "" if it is no number with this mark.
func (n *numberSurvey) add(v sampleCell, plain string) {
	if n.misspelt.text != "" {
		return
	}
	if plain == "" {
		n.misspelt = v
		return
	}
	unsigned := strings.TrimPrefix(plain, "-")
	whole, scale := countDigits(unsigned), 0
	if whole < len(unsigned) && unsigned[whole] == '.' {
		scale = countDigits(unsigned[whole+1:])
	}
	hasExponent := strings.ContainsAny(unsigned, "eE")
	n.hasFraction = n.hasFraction || whole < len(unsigned)
	n.isLarge = n.isLarge || whole >= largeDigits
	n.pastDecimal = n.pastDecimal || hasExponent || whole > decimalWholeDigits || scale > decimalScale
	if whole+scale > exactDigits || hasExponent {
		_, err := strconv.ParseInt(plain, 10, 64)
		n.pastLong = n.pastLong || err != nil
		n.pastDouble = n.pastDouble || !fitsDouble(plain)
	}
	if len(plain) != len(v.text) {
		n.groupedLikeCode = n.groupedLikeCode || strings.Contains(v.text, " ") || strings.Count(v.text, ".") > 2
	}
	if scale == 0 || hasExponent {
		return
	}
	if n.leastScale == 0 || scale < n.leastScale {
		n.leastScale = scale
	}
	if scale > n.paddedScale && strings.HasSuffix(plain, "0") {
		n.padded, n.paddedScale = v, scale
	}
}

// fitsDouble reports whether a double prints as the same number.
func fitsDouble(plain string) bool {
	f, err := strconv.ParseFloat(plain, 64)
	if err != nil || len(plain) > maxDecimalDigits {
		return false
	}
	written, err := javanum.ParseDecimal(plain)
	printed, _ := javanum.ParseDecimal(strconv.FormatFloat(f, 'e', -1, 64))
	return err == nil && (f != 0 || written.IsZero()) && written.Cmp(printed) == 0
}

// zerosMatter reports whether a last zero tells values apart, as in the versions 1.9 and 1.10, and is not just a format.
func (n *numberSurvey) zerosMatter() bool { return n.paddedScale > n.leastScale }

// numbers returns the numbers as a decimal mark reads them, or nil if the column has other values, or none.
func (s *survey) numbers(decimal byte) *numberSurvey {
	n := &s.point
	if decimal == ',' {
		n = &s.comma
	}
	if s.isText || s.other != nil || !s.hasNumbers || n.misspelt.text != "" {
		return nil
	}
	return n
}

// inferredType returns the narrowest type that holds every value. Small says that the data is short enough for Integer.
func (s *survey) inferredType(decimal byte, small bool) *typeinfo.Type {
	if s.other != nil && !s.isText && !s.hasNumbers {
		return s.other
	}
	switch n := s.numbers(decimal); {
	case n == nil, n.zerosMatter(), !n.hasFraction && (n.pastLong || n.groupedLikeCode):
		return typeinfo.String
	case !n.hasFraction && small && !n.isLarge:
		return typeinfo.Integer
	case !n.hasFraction:
		return typeinfo.Long
	case !n.pastDouble:
		return typeinfo.Double
	case !n.pastDecimal:
		return typeinfo.BigDecimal
	}
	return typeinfo.String
}
