// Package javaprops reads the format of java.util.Properties.
package javaprops

import (
	"strconv"
	"strings"
	"unicode/utf16"
)

const blanks = " \t\f"

// Parse returns each key with its value, in the order of the text.
func Parse(text string) (entries [][2]string) {
	line := ""
	for part := range strings.Lines(text + "\n\n") {
		part = strings.TrimLeft(strings.TrimRight(part, "\r\n"), blanks)
		if line == "" && (part == "" || part[0] == '#' || part[0] == '!') {
			continue
		}
		line += part
		if backslashes := len(part) - len(strings.TrimRight(part, `\`)); backslashes%2 == 1 {
			line = line[:len(line)-1]
			continue
		}
		key, rest := unescape(line, "=:"+blanks)
		rest = strings.TrimLeft(rest, blanks)
		if rest != "" && (rest[0] == '=' || rest[0] == ':') {
			rest = strings.TrimLeft(rest[1:], blanks)
		}
		value, _ := unescape(rest, "")
		entries, line = append(entries, [2]string{key, value}), ""
	}
	return entries
}

// unescape reads text up to the first of some characters that is not escaped.
func unescape(text, ends string) (read, rest string) {
	var units []uint16
	escaped, next := false, 0
	for i, r := range text {
		switch control := strings.IndexRune("tnrf", r); {
		case i < next:
			continue
		case !escaped && strings.ContainsRune(ends, r):
			return string(utf16.Decode(units)), text[i:]
		case !escaped && r == '\\':
			escaped = true
			continue
		case escaped && control >= 0:
			r = rune("\t\n\r\f"[control])
		case escaped && r == 'u' && i+5 <= len(text):
			unit, _ := strconv.ParseUint(text[i+1:i+5], 16, 16)
			units, escaped, next = append(units, uint16(unit)), false, i+5
			continue
		}
		units, escaped = utf16.AppendRune(units, r), false
	}
	return string(utf16.Decode(units)), ""
}
