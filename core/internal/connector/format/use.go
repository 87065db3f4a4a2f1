package format

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/java/javaregex"
	"tableplay/core/release"
	"tableplay/grammar/source"
)

const (
	illegalArgument      = "java.lang.IllegalArgumentException"
	unsupportedOperation = "java.lang.UnsupportedOperationException"
	isoStandard          = "ISO-8601"
)

// Lookup returns one of a table's options by its whole key, with the place where its value is written.
type Lookup func(key string) (value string, at source.Range, set bool)

// Use is a format with the options that a table gives it.
type Use struct {
	*Format
	Release release.Release
	// Key is the option that names the format: "format", "value.format" or "key.format".
	Key string
	// InFiles says that the connector is filesystem, which has a CSV reader and writer of its own, and else takes a
	// line for a message.
	InFiles bool

	lookup Lookup
}

// Configure returns the use that a table makes of the format under one of its options, such as "value.format".
func (f *Format) Configure(r release.Release, key string, inFiles bool, lookup Lookup) Use {
	return Use{Format: f, Release: r, Key: key, InFiles: inFiles, lookup: lookup}
}

// Prefix is what the keys of the format's options start with: "json." or "value.json.".
func (u Use) Prefix() string { return strings.TrimSuffix(u.Key, "format") + u.Name + "." }

func (u Use) isSet(key string) bool {
	_, _, set := u.lookup(u.Prefix() + key)
	return set
}

func (u Use) place(key string) source.Range {
	_, at, _ := u.lookup(u.Prefix() + key)
	return at
}

// text returns an option's value or default. An option that the format lacks is empty.
func (u Use) text(key string) string {
	at := slices.IndexFunc(u.options, func(o Option) bool { return o.Key == key })
	if at < 0 {
		return ""
	}
	if value, _, set := u.lookup(u.Prefix() + key); set {
		return value
	}
	return u.options[at].Default
}

func (u Use) flag(key string) bool { return strings.EqualFold(u.text(key), "true") }

// CheckOptions returns the exception with which the format's factory refuses its options, or nil. The caller wraps it in
// "Unable to create a source..", and looks for keys that nothing knows.
func (u Use) CheckOptions(writing bool) *diag.Failure {
	for _, option := range u.options {
		given := u.text(option.Key)
		if option.Boolean && !u.flag(option.Key) && !strings.EqualFold(given, "false") {
			failure := diag.Validation("Invalid value for option '%s'.", option.Key).CausedBy(illegalArgument,
				"Unrecognized option for boolean: %s. Expected either true or false(case insensitive)", given)
			return u.offer(failure, option.Key, "true", "false")
		}
	}
	switch u.syntax {
	case csvSyntax:
		return u.checkCSVOptions()
	case rawSyntax:
		return u.checkRawOptions()
	default:
		return u.checkJSONOptions(writing)
	}
}

// offer explains that an option has none of its values, and proposes the nearest.
func (u Use) offer(failure *diag.Failure, key string, choices ...string) *diag.Failure {
	given := u.text(key)
	failure.At(u.place(key)).Explain("format-option", "option", u.Prefix()+key, "value", given, "choices", choices)
	nearest := diag.Nearest(given, choices)
	for _, choice := range choices {
		if given != "" && strings.HasPrefix(strings.ToLower(choice), strings.ToLower(given)) {
			nearest = choice
		}
	}
	if nearest != "" {
		failure.Fixes = append(failure.Fixes, u.setOption(key, nearest))
	}
	return failure
}

// setOption returns the fix that gives one of the format's options a value.
func (u Use) setOption(key, value string) diag.Fix {
	_, after, _ := u.lookup(u.Key)
	intent := fix.TableOption{Key: u.Prefix() + key, Value: value, Current: u.place(key), After: after}
	return diag.Fix{Title: diag.Say("format-option.fix-set", "option", intent.Key, "value", value), Intents: []diag.Intent{intent}}
}

func (u Use) conflict(failure *diag.Failure, key, other string) *diag.Failure {
	return failure.At(u.place(key)).Explain("format-option.conflict", "option", u.Prefix()+key, "other", u.Prefix()+other)
}

func (u Use) checkJSONOptions(writing bool) *diag.Failure {
	mode, standard, modes := u.text(nullKeyMode), u.text(timestampStandard), []string{"LITERAL", "FAIL", "DROP"}
	switch {
	case !writing && u.flag(failOnMissing) && u.flag(ignoreErrors):
		return u.conflict(diag.Validation("%s and %s shouldn't both be true.", failOnMissing, ignoreErrors), failOnMissing, ignoreErrors)
	case writing && !slices.Contains(modes, strings.ToUpper(mode)):
		failure := diag.Validation("Unsupported value '%s' for option %s. Supported values are [LITERAL, FAIL, DROP].", mode, nullKeyMode)
		return u.offer(failure, nullKeyMode, modes...)
	case standard != "SQL" && standard != isoStandard:
		failure := diag.Validation("Unsupported value '%s' for %s. Supported values are [SQL, ISO-8601].", standard, timestampStandard)
		return u.offer(failure, timestampStandard, "SQL", isoStandard)
	case writing && u.flag(schemaInclude):
		return diag.Validation("Debezium JSON serialization doesn't support '%s.%s' option been set to true.", u.Name, schemaInclude).
			At(u.place(schemaInclude)).Explain("format-option.reading-only", "option", u.Prefix()+schemaInclude)
	}
	return nil
}

func (u Use) checkCSVOptions() *diag.Failure {
	if u.flag(disableQuote) && u.isSet(quoteCharacter) {
		failure := diag.Validation("Format cannot define a quote character and disabled quote character at the same time.")
		return u.conflict(failure, quoteCharacter, disableQuote)
	}
	for _, key := range []string{fieldDelimiter, elementDelimiter, quoteCharacter, escapeCharacter} {
		if u.isSet(key) && len(javaregex.Units(u.character(key))) != 1 {
			return diag.Validation("Option 'csv.%s' must be a string with single character, but was: %s", key, u.text(key)).
				At(u.place(key)).Explain("format-option.character", "option", u.Prefix()+key, "value", u.text(key))
		}
	}
	return nil
}

// character returns an option that is one character. The field delimiter alone may be one of Java's escapes.
func (u Use) character(key string) string {
	text := u.text(key)
	escape, escaped := strings.CutPrefix(text, `\`)
	if key != fieldDelimiter || !escaped {
		return text
	}
	if at := strings.Index("btnfr", escape); len(escape) == 1 && at >= 0 {
		return "\b\t\n\f\r"[at : at+1]
	}
	if code, err := strconv.ParseUint(escape, 8, 8); err == nil && len(escape) <= 3 {
		return string(rune(code))
	}
	hex, isUnicode := strings.CutPrefix(escape, "u")
	if code, err := strconv.ParseUint(hex, 16, 16); err == nil && isUnicode && len(hex) == 4 {
		return string(rune(code))
	}
	return escape
}

// otherCharsets matches the start of every name and alias of Java's charsets, and a little more.
const otherCharsets = `(?i)^(utf[-_]?(16|32)|unicode|iso|8859|windows|cp|ms|ibm|x-|gb|big5|euc|shift|sjis|jis|koi|tis|ks|cs|l\d|latin|ansi|ecma|ebcdic|pc|\d|us$|greek|arabic|hebrew|cyrillic|asmo|elot|sun|mac|johab|cesu|default|ccsid|extended|cns|ascii|x0|5601)`

func (u Use) checkRawOptions() *diag.Failure {
	name, order := u.text(rawCharset), u.text(rawEndianness)
	if _, modelled := charsetNamed(name); !modelled {
		if other, _ := regexp.MatchString(otherCharsets, name); other {
			return diag.Unsupported("'%s' = '%s'", u.Prefix()+rawCharset, name).At(u.place(rawCharset))
		}
		failure := diag.Validation("Unsupported 'raw.charset' name: %s.", name).CausedBy("java.nio.charset.UnsupportedCharsetException", "%s", name)
		return u.offer(failure, rawCharset, "UTF-8", "ISO-8859-1", "US-ASCII", "UTF-16")
	}
	if !strings.EqualFold(order, "big-endian") && !strings.EqualFold(order, "little-endian") {
		failure := diag.Validation("Unsupported endianness name: %s. Valid values of 'raw.endianness' option are 'big-endian' and 'little-endian'.", order)
		return u.offer(failure, rawEndianness, "big-endian", "little-endian")
	}
	return nil
}
