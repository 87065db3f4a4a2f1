package streamapi

import (
	"slices"
	"strings"
	"unicode"

	"tableplay/core/typeinfo"
)

func isGetter(method typeinfo.Method, field string) bool {
	return len(method.Params) == 0 && !method.Range.IsZero() &&
		(strings.EqualFold(method.Name, "get"+field) || strings.EqualFold(method.Name, "is"+field))
}

// onlyReturns reports whether the text of a method does nothing but return a field.
func onlyReturns(method, field string) bool {
	_, body, _ := strings.Cut(method, "{")
	body = strings.Join(strings.Fields(body), "")
	return slices.Contains([]string{"return" + field + ";}", "returnthis." + field + ";}"}, body)
}

// fieldsOf splits code into its words.
func fieldsOf(code string) []string {
	return strings.FieldsFunc(code, func(r rune) bool { return !unicode.IsLetter(r) })
}
