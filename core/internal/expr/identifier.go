package expr

import (
	"strings"
	"unicode"
)

// IsIdentifier reports whether a name can be written without quotes.
func IsIdentifier(name string) bool {
	found, rest := CutIdentifier(name)
	return found == name && rest == "" && name != ""
}

// CutIdentifier returns the name, bare or in backticks, that text starts with, or "".
func CutIdentifier(text string) (name, rest string) {
	if !strings.HasPrefix(text, "`") {
		end := strings.IndexFunc(text, func(r rune) bool { return !isNameRune(r) })
		if end < 0 {
			end = len(text)
		}
		if end == 0 || text[0] >= '0' && text[0] <= '9' {
			return "", text
		}
		return text[:end], text[end:]
	}
	for i := 1; i < len(text); i++ {
		if strings.HasPrefix(text[i:], "``") {
			i++
		} else if text[i] == '`' {
			return strings.ReplaceAll(text[1:i], "``", "`"), text[i+1:]
		}
	}
	return "", text
}

func isNameRune(r rune) bool {
	return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r)
}
