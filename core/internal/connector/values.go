package connector

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/internal/java/javaregex"
	"tableplay/core/internal/session/option"
)

const numberFormat = "java.lang.NumberFormatException"

func (c *checker) text(key string) string { return c.Options[key].Value }

// is reports whether an option has one of an enum's values, which Flink reads in any letter case.
func (c *checker) is(key, value string) bool { return strings.EqualFold(c.text(key), value) }

// integer returns an option that has been checked, or a default.
func (c *checker) integer(key string, otherwise int64) int64 {
	if n, err := javanum.ParseInt(c.text(key), 64); err == nil {
		return n
	}
	return otherwise
}

func (c *checker) float(key string, otherwise float64) float64 {
	if n, err := javanum.ParseDouble(c.text(key)); err == nil {
		return n
	}
	return otherwise
}

func (c *checker) millis(key string, otherwise int64) int64 {
	if millis, failure := option.Millis(c.Release, c.text(key)); failure == nil {
		return millis
	}
	return otherwise
}

// list returns the items of an option that holds several, between semicolons.
func (c *checker) list(key string) []string {
	return lists.Map((&option.Option{List: true}).Items(c.text(key)), func(item string) string { return strings.Trim(item, `'"`) })
}

// checkValue refuses an option that is set, and cannot be read as its kind. A table's options are read as a session's are.
func (c *checker) checkValue(key, kind string) *diag.Failure {
	if !c.Options.has(key) || c.Options.isUnseen(key) {
		return nil
	}
	text := c.text(key)
	class, listed, isEnum := strings.Cut(kind, "=")
	o := &option.Option{Key: key, Type: strings.TrimPrefix(class, "org.apache.flink.")}
	if isEnum {
		o.Values = strings.Split(listed, ",")
	} else if kind == "Float" {
		o.Type = "Double"
	}
	failure := o.Check(c.Release, text)
	if kind == "MemorySize" {
		failure = checkMemorySize(text)
	}
	if failure == nil {
		return nil
	}
	var wanted diag.Text
	mended := strings.NewReplacer(" ", "", "_", "", "ib", "b").Replace(strings.ToLower(text))
	switch kind {
	case "Integer":
		wanted = diag.Say("connector-option-value.integer")
	case "Long":
		wanted = diag.Say("connector-option-value.long")
	case "Float", "Double":
		wanted = diag.Say("connector-option-value.number")
	case "MemorySize":
		wanted = diag.Say("connector-option-value.size")
	case "Duration":
		wanted, mended = diag.Say("connector-option-value.duration"), o.Meant(text)
	case "Boolean":
		wanted, mended = diag.Say("connector-option-value.choices", "choices", []string{"true", "false"}), o.Meant(text)
	default:
		return c.choose(failure, key, o.Values...)
	}
	if mended != "" && mended != text {
		failure = c.offerValue(failure, key, mended)
	}
	return c.badValue(failure, key, wanted)
}

// badValue explains that an option's value is not what is wanted.
func (c *checker) badValue(failure *diag.Failure, key string, wanted diag.Text) *diag.Failure {
	return failure.At(c.Options[key].Range).Explain("connector-option-value", "option", key, "value", c.text(key), "wanted", wanted)
}

// choose explains that an option has none of its values, and proposes the nearest.
func (c *checker) choose(failure *diag.Failure, key string, choices ...string) *diag.Failure {
	failure = c.badValue(failure, key, diag.Say("connector-option-value.choices", "choices", choices))
	near := (&option.Option{Values: choices}).Meant(cmp.Or(mistakenValues[strings.ToLower(c.text(key))], c.text(key)))
	if near != "" {
		choices = []string{near}
	}
	for _, choice := range choices[:min(len(choices), 3)] {
		failure = c.offerValue(failure, key, choice)
	}
	return failure
}

// mistakenValues are what other systems call some values.
var mistakenValues = map[string]string{"smallest": "earliest", "largest": "latest", "lru": "PARTIAL"}

// checkPattern refuses an option that is no regular expression.
func (c *checker) checkPattern(key string) *diag.Failure {
	_, failure := javaregex.Compile(c.text(key))
	if failure == nil || failure.Verdict != diag.Rejected {
		return nil
	}
	failure = c.badValue(diag.Reject(failure.Class, "%s", failure.Message), key, diag.Say("connector-option-value.pattern"))
	return c.offerValue(failure, key, strings.ReplaceAll(c.text(key), "*", ".*"))
}

func checkMemorySize(text string) *diag.Failure {
	const units = "(b | bytes) / (k | kb | kibibytes) / (m | mb | mebibytes) / (g | gb | gibibytes) / (t | tb | tebibytes)"
	text = strings.TrimSpace(text)
	rest := strings.TrimLeft(text, "0123456789")
	switch digits, unit := text[:len(text)-len(rest)], strings.ToLower(strings.TrimSpace(rest)); {
	case digits == "" && unit == "":
		return diag.Reject(illegalArgument, "argument is an empty- or whitespace-only string")
	case digits == "":
		return diag.Reject(numberFormat, "text does not start with a number")
	case unit != "" && !slices.Contains(strings.FieldsFunc(units, func(r rune) bool { return r < 'a' || r > 'z' }), unit):
		return diag.Reject(illegalArgument, "Memory size unit '%s' does not match any of the recognized units: %s", unit, units)
	}
	return nil
}
