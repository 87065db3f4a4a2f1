package function

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/internal/java/javaregex"
	"tableplay/core/types"
)

// upperCase is String.toUpperCase. Of the characters that become several, it knows those of Latin script.
func upperCase(s string) string {
	if len(s) != utf8.RuneCountInString(s) {
		s = strings.NewReplacer("ß", "SS", "ŉ", "ʼN", "ǰ", "J̌", "ﬀ", "FF", "ﬁ", "FI", "ﬂ", "FL", "ﬃ", "FFI", "ﬄ", "FFL", "ﬅ",
			"ST", "ﬆ", "ST",
			"ΐ", "Ϊ́", "ΰ", "Ϋ́", "և", "ԵՒ").Replace(s)
	}
	return strings.ToUpper(s)
}

// lowerCase is String.toLowerCase, in which a sigma at the end of a word has its own form.
func lowerCase(s string) string {
	if !strings.ContainsAny(s, "İΣ") {
		return strings.ToLower(s)
	}
	runes := []rune(strings.ReplaceAll(s, "İ", "i̇"))
	for i, r := range runes {
		if r == 'Σ' && i > 0 && unicode.IsLetter(runes[i-1]) && (i+1 == len(runes) || !unicode.IsLetter(runes[i+1])) {
			runes[i] = 'ς'
		}
	}
	return strings.ToLower(string(runes))
}

// initialCapitals takes only ASCII letters and digits for parts of a word.
func initialCapitals(s string) string {
	changed, inWord := []byte(s), false
	for i, c := range changed {
		isLetter := c|0x20 >= 'a' && c|0x20 <= 'z'
		if isLetter && inWord {
			changed[i] |= 0x20
		} else if isLetter {
			changed[i] &^= 0x20
		}
		inWord = isLetter || c >= '0' && c <= '9'
	}
	return string(changed)
}

func compileConcat(s *site) Eval {
	if s.typeOf(0).Is(types.BinaryStrings) {
		if s.Type.Is(types.BinaryStrings) {
			return s.refuse(diag.Reject(cast.CodeGenException, "String expression type expected."))
		}
		return s.noCode("CONCAT")
	}
	return s.apply(func(_ *site, args []value.Value) value.Value { return joined("", args) }, true)
}

func joined(separator string, items []value.Value) value.Value {
	var text strings.Builder
	between := ""
	for _, item := range items {
		if !item.IsNull() {
			text.WriteString(between)
			text.WriteString(item.Str())
			between = separator
		}
	}
	return value.String(text.String())
}

func joinSkippingNulls(s *site, args []value.Value) value.Value {
	if args[0].IsNull() || !s.afford(len(args[0].Str())*len(args)) {
		return value.Null
	}
	return joined(args[0].Str(), args[1:])
}

func length(s string) int64 { return int64(utf8.RuneCountInString(s)) }

func charLength(_ *site, args []value.Value) value.Value { return value.Int(length(args[0].Str())) }

// skip drops so many characters from the front.
func skip(s string, count int64) string {
	for at := range s {
		if count--; count < 0 {
			return s[at:]
		}
	}
	return ""
}

func take(s string, count int64) string { return s[:len(s)-len(skip(s, count))] }

// optional returns an integer or boolean argument that may be left out.
func optional(args []value.Value, i int, absent int64) int64 {
	if i < len(args) {
		return args[i].Int()
	}
	return absent
}

func substringOf(_ *site, args []value.Value) value.Value {
	s, from, count := args[0].Str(), args[1].Int(), optional(args, 2, math.MaxInt32)
	if from < 0 {
		from += length(s) + 1
		if from < 1 {
			s = ""
		}
	}
	if count < 0 {
		return value.Null
	}
	return value.String(take(skip(s, from-1), count))
}

func leftOf(_ *site, args []value.Value) value.Value {
	return value.String(take(args[0].Str(), args[1].Int()))
}

func rightOf(_ *site, args []value.Value) value.Value {
	return value.String(skip(args[0].Str(), length(args[0].Str())-args[1].Int()))
}

func trimmed(s, characters string, leading, trailing bool) value.Value {
	const searchedBytes = 64 // strings.Trim goes through all the characters for each one that it takes off
	if len(characters) > searchedBytes {
		return trimmedBySet(s, characters, leading, trailing)
	}
	if leading {
		s = strings.TrimLeft(s, characters)
	}
	if trailing {
		s = strings.TrimRight(s, characters)
	}
	return value.String(s)
}

func trimmedBySet(s, characters string, leading, trailing bool) value.Value {
	set := map[rune]bool{}
	for _, r := range characters {
		set[r] = true
	}
	listed := func(r rune) bool { return set[r] }
	if leading {
		s = strings.TrimLeftFunc(s, listed)
	}
	if trailing {
		s = strings.TrimRightFunc(s, listed)
	}
	return value.String(s)
}

func compileTrim(s *site) Eval {
	if !s.Args[0].Value.Bool() && !s.Args[1].Value.Bool() {
		return s.refuse(diag.Reject(illegalArgument, "Unsupported trim mode."))
	}
	return s.apply(func(_ *site, args []value.Value) value.Value {
		return trimmed(args[3].Str(), args[2].Str(), args[0].Bool(), args[1].Bool())
	}, true)
}

func trimEnds(leading, trailing bool) body {
	return func(_ *site, args []value.Value) value.Value {
		if len(args) == 1 {
			return trimmed(args[0].Str(), " ", leading, trailing)
		}
		return trimmed(args[0].Str(), args[1].Str(), leading, trailing)
	}
}

// fromUnits turns Java's chars back into a string. The functions that count them can cut a character in two.
func (s *site) fromUnits(units []uint16) value.Value {
	text := javaregex.Text(units)
	if strings.Contains(text, "?") && !slices.Contains(units, '?') {
		s.odd("odd-value.split-character", "function", s.shownName())
	}
	return value.String(text)
}

func padder(left bool) body {
	return func(s *site, args []value.Value) value.Value {
		units, width, pad := javaregex.Units(args[0].Str()), int(args[1].Int()), javaregex.Units(args[2].Str())
		if width < 0 || len(pad) == 0 || !s.afford(width) {
			return value.Null
		}
		missing := max(width-len(units), 0)
		filler := slices.Repeat(pad, missing/len(pad)+1)[:missing]
		if left {
			return s.fromUnits(append(filler, units...)[:width])
		}
		return s.fromUnits(append(units, filler...)[:width])
	}
}

func replaceText(s *site, args []value.Value) value.Value {
	text, old, replacement := args[0].Str(), args[1].Str(), args[2].Str()
	switch {
	case !s.afford(strings.Count(text, old) * len(replacement)):
		return value.Null
	case old != "":
		return value.String(strings.ReplaceAll(text, old, replacement))
	}
	between := javaregex.Units(replacement)
	units := slices.Clone(between)
	for _, unit := range javaregex.Units(text) {
		units = append(append(units, unit), between...)
	}
	return s.fromUnits(units)
}

func translate(s *site, args []value.Value) value.Value {
	from, to := []rune(args[1].Str()), []rune(args[2].Str())
	if args[0].IsNull() || !s.afford(len(args[0].Str())*len(from)/16) {
		return value.Null
	}
	return value.String(strings.Map(func(r rune) rune {
		switch at := slices.Index(from, r); {
		case at < 0:
			return r
		case at < len(to):
			return to[at]
		}
		return -1
	}, args[0].Str()))
}

// overlay drops the rest of the text when it replaces nothing, and keeps 32 bits of the length, as Flink does.
func overlay(s *site, args []value.Value) value.Value {
	units, insert := javaregex.Units(args[0].Str()), javaregex.Units(args[1].Str())
	from, count := args[2].Int(), int64(int32(optional(args, 3, int64(len(insert)))))
	if from <= 0 || from > int64(len(units)) {
		return args[0]
	}
	var rest []uint16
	if count > 0 && from+count <= int64(len(units)) {
		rest = units[from-1+count:]
	}
	return s.fromUnits(slices.Concat(units[:from-1], insert, rest))
}

func repeatText(s *site, args []value.Value) value.Value {
	count := int(max(args[1].Int(), 0))
	if !s.afford(count * len(args[0].Str())) {
		return value.Null
	}
	return value.String(strings.Repeat(args[0].Str(), count))
}

func reverseText(s string) string {
	runes := []rune(s)
	slices.Reverse(runes)
	return string(runes)
}

// positionOf counts characters from 1, and finds the empty string at 1 wherever it starts to look.
func positionOf(part, s string, from int64) int64 {
	if part == "" {
		return 1
	}
	rest := skip(s, from-1)
	at := strings.Index(rest, part)
	if at < 0 {
		return 0
	}
	return length(s[:len(s)-len(rest)+at]) + 1
}

func locate(_ *site, args []value.Value) value.Value {
	return value.Int(positionOf(args[0].Str(), args[1].Str(), optional(args, 2, 1)))
}

func instr(s *site, args []value.Value) value.Value {
	text, part, from, nth := args[0].Str(), args[1].Str(), optional(args, 2, 1), optional(args, 3, 1)
	if nth <= 0 {
		return s.throw(illegalArgument, "nthAppearance must be positive!")
	}
	if from < 0 {
		text, part = reverseText(text), reverseText(part)
	}
	found := max(from, -from) - 1
	for range min(nth, length(text)+1) {
		found = positionOf(part, text, found+1)
		if found == 0 || from == 0 || !s.afford(len(text)) {
			return value.Int(0)
		}
	}
	if from < 0 {
		found = length(text) + 2 - found - length(part)
	}
	return value.Int(found)
}

func firstByte(s *site, args []value.Value) value.Value {
	first := int8((args[0].Str() + "\x00")[0])
	if first < 0 {
		s.odd("odd-value.ascii", "text", take(args[0].Str(), 1), "value", first)
	}
	return value.Int(int64(first))
}

func character(_ *site, args []value.Value) value.Value {
	if args[0].Int() < 0 {
		return value.String("")
	}
	return value.String(string(rune(args[0].Int() & 0xFF)))
}

// splitKeepingEmpty finds no part at all in the empty string, and takes an empty separator for any white space.
func splitKeepingEmpty(s, separator string) []string {
	if s == "" {
		return nil
	}
	if separator == "" {
		s, separator = strings.Map(func(r rune) rune {
			if unicode.IsSpace(r) && r != 0xA0 {
				return ' '
			}
			return r
		}, s), " "
	}
	return strings.Split(s, separator)
}

func splitIndex(_ *site, args []value.Value) value.Value {
	separator, index := args[1].Str(), args[2].Int()
	if code := args[1].Int(); args[1].Kind() == value.IntKind {
		separator = string(rune(code))
		if code < 1 || code > 0xFF {
			return value.Null
		}
	}
	if parts := splitKeepingEmpty(args[0].Str(), separator); index >= 0 && index < int64(len(parts)) {
		return value.String(parts[index])
	}
	return value.Null
}

func split(s *site, args []value.Value) value.Value {
	const mostItems = limit.ValueBytes / 16
	if text := args[0].Str(); len(text) > mostItems && strings.Count(text, args[1].Str()) > mostItems+1 {
		return s.raise(limit.ValueTooLarge()) // before the parts take the memory
	}
	var items []value.Value
	if args[1].Str() == "" {
		for _, unit := range javaregex.Units(args[0].Str()) {
			items = append(items, s.fromUnits([]uint16{unit}))
		}
		return value.List(items)
	}
	for _, part := range splitKeepingEmpty(args[0].Str(), args[1].Str()) {
		items = append(items, value.String(part))
	}
	return value.List(items)
}

func pickArgument(_ *site, args []value.Value) value.Value {
	if index := args[0].Int(); index >= 1 && index < int64(len(args)) {
		return args[index]
	}
	return value.Null
}

func consistsOf(v value.Value, is func(rune) bool) bool {
	return v.Str() != "" && !strings.ContainsFunc(v.Str(), func(r rune) bool { return !is(r) })
}

func isAlpha(v value.Value) bool { return consistsOf(v, unicode.IsLetter) }

func isDigits(v value.Value) bool { return v.Kind() == value.IntKind || consistsOf(v, unicode.IsDigit) }

func isDecimal(v value.Value) bool {
	_, err := javanum.ParseDouble(v.Str())
	return v.Kind() == value.IntKind || v.Kind() == value.FloatKind || err == nil
}
