package guess

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/grammar/source"
)

// guessType returns the likeliest type of a column, by how a program's outline uses it and then by its name.
func guessType(name, text string) *typeinfo.Type {
	t, _ := guessTypeSurely(name, text)
	return t
}

// guessTypeSurely also reports whether there was anything to go by.
func guessTypeSurely(name, text string) (*typeinfo.Type, bool) {
	byName := typeByName(name)
	var before, after []string
	const reach, most = 32, 40
	for at := 0; name != "" && len(before) < most; {
		found := strings.Index(text[at:], name)
		if found < 0 {
			break
		}
		start := at + found
		at = start + len(name)
		if !isWordAt(text, start-1) && !isWordAt(text, at) {
			before, after = append(before, squeeze(text[max(0, start-reach):start])),
				append(after, squeeze(text[at:min(len(text), at+reach)]))
		}
	}
	used := func(prefix, suffix *regexp.Regexp) bool {
		return slices.ContainsFunc(before, prefix.MatchString) || slices.ContainsFunc(after, suffix.MatchString)
	}
	for _, code := range after {
		if declared := declaredInSchema(code); declared != nil {
			return declared, true
		}
	}
	switch signs := usageSigns(); {
	case strings.Contains(text, name+".getTime") || len(name) > 1 && strings.Contains(text, name[1:]+"().getTime"):
		return typeinfo.SQLTimestamp, true
	case used(signs.textBefore, signs.textAfter):
		return typeinfo.String, true
	case used(signs.timeBefore, signs.timeAfter):
		return typeinfo.Long, true
	case used(signs.numberBefore, signs.numberAfter) && (byName == nil || byName == typeinfo.String):
		return typeinfo.Long, true
	case byName != nil:
		return byName, true
	}
	return typeinfo.String, false
}

// declaredInSchema reads the type that follows a column's name in column("a", DataTypes.INT()) or column("a", "INT").
func declaredInSchema(after string) *typeinfo.Type {
	rest, ok := strings.CutPrefix(after, `",datatypes.`)
	if !ok {
		rest, ok = strings.CutPrefix(after, `","`)
	}
	end := strings.IndexAny(rest, `("`)
	if !ok || end < 0 {
		return nil
	}
	return map[string]*typeinfo.Type{
		"string": typeinfo.String, "int": typeinfo.Integer, "bigint": typeinfo.Long, "double": typeinfo.Double,
		"float": typeinfo.Float, "boolean": typeinfo.Boolean, "decimal": typeinfo.BigDecimal,
		"date": typeinfo.SQLDate, "timestamp": typeinfo.SQLTimestamp, "timestamp_ltz": typeinfo.Instant,
	}[rest[:end]]
}

func isWordAt(text string, at int) bool {
	return at >= 0 && at < len(text) && source.IsWordByte(text[at])
}

// squeeze drops the spaces and the quotes round a column's name, so that one pattern serves all syntaxes.
func squeeze(code string) string {
	return strings.ToLower(padding.Replace(code))
}

var padding = strings.NewReplacer(" ", "", "`", "", `$("`, "", `$"`, "")

// typeByName goes by the last word of a name that says anything.
func typeByName(name string) *typeinfo.Type {
	var spaced strings.Builder
	for _, r := range name {
		if unicode.IsUpper(r) || r == '_' {
			spaced.WriteByte(' ')
		}
		if r != '_' {
			spaced.WriteRune(unicode.ToLower(r))
		}
	}
	words := strings.Fields(spaced.String())
	if len(words) > 1 && (words[0] == "is" || words[0] == "has") {
		return typeinfo.Boolean
	}
	kinds := []struct {
		t     *typeinfo.Type
		words string
	}{
		{typeinfo.Long, " ts timestamp time stamp millis ms at epoch duration secs seconds bytes "},
		{typeinfo.Double, " price temperature temp money cost fare rate ratio weight salary lat lon humidity fee balance kg km "},
		{typeinfo.Integer, " age count cnt num number qty quantity score vc points level amount total frequency size "},
		{typeinfo.String, " name user url word city type status channel behavior category product key address text action ip "},
	}
	for _, word := range slices.Backward(words) {
		for _, kind := range kinds {
			if strings.Contains(kind.words, " "+word+" ") {
				return kind.t
			}
		}
	}
	return nil
}

// signs are what stands before or after a column that is used as text, as a time or as a number.
type signs struct{ textBefore, textAfter, timeBefore, timeAfter, numberBefore, numberAfter *regexp.Regexp }

var usageSigns = sync.OnceValue(func() signs {
	const closed = `^"?\)?(\(\))?`
	return signs{
		textBefore:   regexp.MustCompile(`(upper|lower|to_timestamp|unix_timestamp|to_date|substring|substr|char_length|split_index)\($`),
		textAfter:    regexp.MustCompile(closed + `((={1,3}|!==?|<>|like|in\()('|"[^)+])|\.(isequal|isnotequal|like|equals|startswith)\("|\.(upper|lower)case)`),
		timeBefore:   regexp.MustCompile(`(to_timestamp_ltz|from_unixtime)\($`),
		timeAfter:    regexp.MustCompile(closed + `(\.rowtime|[*/]1000)`),
		numberBefore: regexp.MustCompile(`(sum|avg|abs|round)\((\w+\.)?$`),
		numberAfter:  regexp.MustCompile(closed + `(\.(sum|avg|times|minus|dividedby|isgreater|isless)|([<>]=?|={1,3}|[-*/%])-?\d|\.isequal\(\d|\*[a-z])`),
	}
})

// usedAsTimestamp reports whether a column that holds dates and times is used as one, rather than as its text.
func usedAsTimestamp(name, text string) bool {
	code, name := squeeze(text), strings.ToLower(name)
	return slices.ContainsFunc([]string{name + ".rowtime", name + `".rowtime`, name + `").rowtime`, `watermark("` + name + `"`,
		name + ".gettime", name + "().gettime"}, func(use string) bool { return strings.Contains(code, use) })
}

// exemplifies returns a test of whether strings show that they belong to a column: it is compared with one of them, or they
// are its URLs. The code must be squeezed.
func exemplifies(examples []string, code string) func(name string) bool {
	hasURL := false
	// compared holds the code before each comparison with an example.
	var compared []string
	for _, example := range examples {
		if strings.Contains(example, "/") {
			hasURL = true
			continue
		}
		for _, quote := range []string{`='`, `="`, `equal("`} {
			if before, _, found := strings.Cut(code, quote+squeeze(example)+quote[len(quote)-1:]); found {
				compared = append(compared, before)
			}
		}
	}
	return func(name string) bool {
		const reach = 10
		name = strings.ToLower(name)
		return hasURL && (strings.Contains(name, "url") || strings.Contains(name, "page")) ||
			slices.ContainsFunc(compared, func(before string) bool {
				return strings.Contains(before[max(0, len(before)-len(name)-reach):], name)
			})
	}
}

func isTimeName(name string) bool { return typeByName(name) == typeinfo.Long }
