package function

import (
	"strings"
	"unicode"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/typed"
)

// checkPattern warns of a constant date pattern that is in another language's notation, or has a slip.
func (s *site) checkPattern(literal *typed.Expr) {
	pattern := literal.Value.Str()
	key, meant := "date-pattern.percent", fromPercentNotation(pattern)
	if meant == "" {
		key, meant = "date-pattern.letters", strings.NewReplacer("HH24", "HH", ":MI", ":mm", "hh24", "HH", ":mi", ":mm", "dTH", "d'T'H").Replace(pattern)
		if meant == pattern {
			key = "date-pattern"
		}
		meant = likelyPattern(meant)
	}
	if meant != pattern {
		s.warn(func() *diag.Note {
			return diag.Warn(literal.Range, key, "pattern", pattern, "meant", meant).
				Propose(diag.Say("argument-types.write", "code", meant), fix.Replace(literal.Range, fix.Text(meant)))
		})
	}
}

// likelyPattern mends the usual slips: the year of the week, the day of the year, minutes for months, and a 12-hour clock.
func likelyPattern(pattern string) string {
	slips := []string{"MM-DD", "MM-dd", "MM/DD", "MM/dd", "MMDD", "MMdd", "-mm-", "-MM-", "/mm/", "/MM/", "HH:MM", "HH:mm",
		"mm:SS", "mm:ss"}
	if !strings.Contains(pattern, "w") {
		slips = append(slips, "YYYY", "yyyy")
	}
	if !strings.Contains(pattern, "a") {
		slips = append(slips, "hh:", "HH:")
	}
	replacer := strings.NewReplacer(slips...)
	return replacer.Replace(replacer.Replace(pattern))
}

// percentFields are Java's letters for the fields that MySQL, C and Python write with a percent sign.
var percentFields = map[rune]string{
	'Y': "yyyy", 'y': "yy", 'm': "MM", 'c': "M", 'b': "MMM", 'B': "MMMM", 'M': "MMMM", 'd': "dd", 'e': "d", 'j': "DDD",
	'a': "EEE", 'A': "EEEE", 'W': "EEEE", 'H': "HH", 'k': "H", 'h': "hh", 'I': "hh", 'l': "h", 'i': "mm", 'S': "ss", 's': "ss",
	'f': "SSSSSS", 'p': "a", 'z': "Z", 'F': "yyyy-MM-dd", 'T': "HH:mm:ss", 'R': "HH:mm", '%': "%",
}

// fromPercentNotation translates a pattern such as %Y-%m-%d. It gives "" for any other, or one with a field that Java lacks.
func fromPercentNotation(pattern string) string {
	var java strings.Builder
	fields, afterPercent, afterHour := 0, false, false
	for _, r := range pattern {
		switch {
		case afterPercent:
			field, known := percentFields[r]
			if !known {
				return ""
			}
			if r == 'M' && afterHour { // C's minute, and elsewhere MySQL's month
				field = "mm"
			}
			java.WriteString(field)
			fields, afterPercent, afterHour = fields+1, false, strings.ContainsRune("HkhIl", r)
		case r == '%':
			afterPercent = true
		case r < unicode.MaxASCII && unicode.IsLetter(r):
			java.WriteString("'" + string(r) + "'")
		default:
			java.WriteRune(r)
		}
	}
	if fields == 0 || afterPercent {
		return ""
	}
	return strings.ReplaceAll(java.String(), "''", "")
}
