package secrets

import (
	"strings"

	"tableplay/grammar/source"
)

// inText finds the secrets in text of no known language: an address, a JAAS line, JSON, properties, a piece of SQL.
func inText(text string) []source.Range { return append(byForm(text), settings(text, true)...) }

// inCodeText is [inText] for text in which a value without quotes is a variable or a column.
func inCodeText(text string) []source.Range { return append(byForm(text), settings(text, false)...) }

// settings finds the values of name=value and name: value, where the name is that of a secret.
func settings(text string, bareValues bool) []source.Range {
	var found []source.Range
	// Data repeats its keys.
	judged := map[string]suspicion{}
	for at := 0; at < len(text); at++ {
		if text[at] != '=' && text[at] != ':' && text[at] != '>' && !strings.HasPrefix(text[at:], "：") {
			continue
		}
		s := readSetting(text, at)
		level, known := judged[s.name]
		if !known {
			level = suspect(s.name)
			judged[s.name] = level
		}
		if level == harmless || s.value == len(text) {
			continue
		}
		value, ok := s.quotedValue()
		if value.IsZero() && (bareValues || s.inAddress()) {
			value, ok = s.bareValue()
		}
		if ok && level.covers(value.In(text)) {
			found = append(found, value)
		}
		if ok {
			at = max(at, value.End-1)
		}
	}
	return found
}

// setting is what stands round one separator.
type setting struct {
	text, name, separator string
	// start and value are where the name and the value start in the text.
	start, value       int
	quotedName, spaced bool
}

func readSetting(text string, at int) setting {
	before := strings.TrimRight(text[max(0, at-longestName):at], " \t")
	unquoted := strings.TrimRight(before, "\"'`\\")
	start := len(unquoted)
	for start > 0 && (isWordByte(unquoted[start-1]) || unquoted[start-1] >= 0x80 || strings.IndexByte(".-", unquoted[start-1]) >= 0) {
		start--
	}
	s := setting{text: text, name: unquoted[start:], start: max(0, at-longestName) + start, quotedName: len(unquoted) < len(before)}
	for _, separator := range []string{"===", "==", "=>", "=", ":", "：", ">"} {
		if strings.HasPrefix(text[at:], separator) {
			s.separator = separator
			break
		}
	}
	if s.separator == ">" && !strings.HasSuffix(text[:s.start], "<") {
		s.name = ""
	}
	if s.name == "" {
		return s
	}
	rest, space := text[at+len(s.separator):], " \t"
	if s.quotedName {
		space = " \t\r\n"
	}
	s.value = len(text) - len(strings.TrimLeft(rest, space))
	s.spaced = s.value > at+len(s.separator)
	return s
}

// inAddress reports whether the setting is a parameter of a URL.
func (s setting) inAddress() bool {
	return s.separator == "=" && !s.spaced && s.start > 0 && (s.text[s.start-1] == '?' || s.text[s.start-1] == '&')
}

// A quote before one of these ends a string, to which the program then joins the value.
var (
	joined      = pattern(`^(?:\s*\|\||\s+\+|\+\s|\+\w+(?:[+;)]|\(\))|\s*[,;)]+(?:\s|$))`)
	joinedAfter = pattern(`^"\s*(?:\+|\)\s*\.append)`)
)

// quotedValue returns what stands in quotes, or the zero range if no quote opens there. The quotes may be escaped or doubled.
func (s setting) quotedValue() (value source.Range, ok bool) {
	rest := s.text[s.value:]
	escapes := len(rest) - len(strings.TrimLeft(rest, `\`))
	if escapes == len(rest) || rest[escapes] != '"' && rest[escapes] != '\'' {
		return source.Range{}, false
	}
	quote := rest[:escapes+1]
	if after, doubled := strings.CutPrefix(rest, quote+quote); doubled && !strings.HasPrefix(after, quote) && !endsValue(after) {
		quote += quote
	}
	inside := rest[len(quote):]
	ahead := inside[:min(len(inside), longestName)]
	if joinedAfter().MatchString(ahead) || !s.quotedName && joined().MatchString(ahead) {
		return source.Range{Start: s.value, End: s.value}, false
	}
	return source.Range{End: quotedLength(inside, quote)}.Shift(s.value + len(quote)), true
}

// endsValue reports whether a quote before this text can be a closing one.
func endsValue(after string) bool {
	return after == "" || strings.IndexByte(" \t\r\n,;)]}&\"\\\x00", after[0]) >= 0
}

// quotedLength returns the length of text up to its closing quote, or else up to the end of its line.
func quotedLength(text, quote string) int {
	for at := 0; at < len(text); at++ {
		after, isQuote := strings.CutPrefix(text[at:], quote)
		switch {
		case text[at] == '\n' || text[at] == '\r':
			return at
		case isQuote && len(quote) == 1 && strings.HasPrefix(after, quote):
			at++
		// An apostrophe in the middle of a word is part of a password whose owner did not escape it.
		case isQuote && (quote[len(quote)-1] == '"' || endsValue(after) || quote == "''" && strings.HasPrefix(after, "'")):
			return at
		case text[at] == '\\' && quote[len(quote)-1] == '"':
			at++
		}
	}
	return len(text)
}

var nextSetting = pattern(`^[&;,]\s*(?:[\w .-]{1,40}=|\x00|["'\s]|$)`)

// bareValue returns a value without quotes. Where it could be prose or a column's name, it is passed over.
func (s setting) bareValue() (value source.Range, ok bool) {
	rest := s.text[s.value:]
	if s.separator == ">" {
		length := strings.IndexAny(rest, "<\n")
		return source.Range{End: length}.Shift(s.value), length > 0 && strings.HasPrefix(rest[length:], "</")
	}
	if s.quotedName {
		digits := len(rest) - len(strings.TrimLeft(rest, "0123456789"))
		return source.Range{End: digits}.Shift(s.value), digits > 0
	}
	indent := strings.TrimRight(s.text[max(0, s.start-longestName):s.start], " \t")
	ownLine := strings.HasSuffix(indent, "\n") || indent == "" && s.start < longestName
	length := 0
	for ; length < len(rest); length++ {
		b, ahead := rest[length], rest[length:min(len(rest), length+longestName)]
		if strings.HasPrefix(ahead, "''") {
			length++
		} else if b <= ' ' && b != 0 || b == '"' || strings.HasPrefix(ahead, `\"`) || b == '\'' && endsValue(ahead[1:]) ||
			strings.IndexByte("&;,", b) >= 0 && nextSetting().MatchString(ahead) {
			break
		}
	}
	word := rest[:length]
	endsLine := length == len(rest) || rest[length] == '\n' || rest[length] == '\r'
	isReference := strings.Contains(word, ".") && suspectKey(word) != harmless && !looksRandom(word)
	plain := s.separator == "=" && !s.spaced || s.separator == "：" || ownLine && endsLine || looksRandom(word) ||
		len(word) > 3 && isNumber(word)
	return source.Range{End: length}.Shift(s.value), plain && !isReference && s.separator != "==" && s.separator != "==="
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
