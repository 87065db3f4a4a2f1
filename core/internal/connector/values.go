package connector

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/internal/java/javaregex"
	"tableplay/core/release"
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

func (c *checker) duration(key string, otherwise time.Duration) time.Duration {
	if d, failure := ParseDuration(c.Release, c.text(key)); failure == nil {
		return d
	}
	return otherwise
}

// list returns the items of an option that holds several, between semicolons.
func (c *checker) list(key string) (items []string) {
	for item := range strings.SplitSeq(c.text(key), ";") {
		if item = strings.Trim(item, ` '"`); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// checkValue refuses an option that is set, and cannot be read as its kind.
func (c *checker) checkValue(key, kind string) *diag.Failure {
	if !c.Options.has(key) || c.Options.isUnseen(key) {
		return nil
	}
	text := c.text(key)
	var failure *diag.Failure
	var err error
	var wanted diag.Text
	switch class, listed, isEnum := strings.Cut(kind, "="); {
	case isEnum:
		choices := strings.Split(listed, ",")
		if !slices.ContainsFunc(choices, func(choice string) bool { return c.is(key, choice) }) {
			return c.choose(diag.Reject(illegalArgument, "Could not parse value for enum class %s. Expected one of: [[%s]]", class, strings.Join(choices, ", ")), key, choices...)
		}
	case kind == "Boolean" && !c.is(key, "true") && !c.is(key, "false"):
		return c.choose(diag.Reject(illegalArgument, "Unrecognized option for boolean: %s. Expected either true or false(case insensitive)", text), key, "true", "false")
	case kind == "Integer":
		_, err = javanum.ParseInt(text, 32)
		wanted = diag.Say("connector-option-value.integer")
	case kind == "Long":
		_, err = javanum.ParseInt(text, 64)
		wanted = diag.Say("connector-option-value.long")
	case kind == "Float", kind == "Double":
		_, err = javanum.ParseDouble(text)
		wanted = diag.Say("connector-option-value.number")
	case kind == "Duration":
		_, failure = ParseDuration(c.Release, text)
		wanted = diag.Say("connector-option-value.duration")
	case kind == "MemorySize":
		failure = checkMemorySize(text)
		wanted = diag.Say("connector-option-value.size")
	}
	if err != nil {
		failure = diag.Reject(numberFormat, "%s", err.Error())
	}
	if failure == nil {
		return nil
	}
	c.badValue(failure, key, wanted)
	if mended := mendValue(text, kind); mended != "" {
		c.offerValue(failure, key, mended)
	}
	return failure
}

// mendValue returns what a number or an amount stands for that is written in another way than Flink's. Otherwise it is empty.
func mendValue(text, kind string) string {
	digits, unit := splitAmount(text)
	if near := diag.Nearest(unit, strings.Fields(durationLabels)); kind == "Duration" && digits != "" && near != "" && len(unit) > 2 {
		return digits + " " + near
	}
	if d, err := time.ParseDuration(strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(text, " ", ""), "PT"))); err == nil && kind == "Duration" {
		return strconv.FormatInt(d.Milliseconds(), 10) + " ms"
	}
	if kind == "MemorySize" && strings.HasSuffix(unit, "ib") {
		return digits + " " + unit[:1] + "b"
	}
	plain := strings.NewReplacer(" ", "", "_", "").Replace(text)
	if _, err := strconv.ParseInt(plain, 10, 64); err == nil && plain != text {
		return plain
	}
	return ""
}

// badValue explains that an option's value is not what is wanted.
func (c *checker) badValue(failure *diag.Failure, key string, wanted diag.Text) *diag.Failure {
	return failure.At(c.Options[key].Range).Explain("connector-option-value", "option", key, "value", c.text(key), "wanted", wanted)
}

// choose explains that an option has none of its values, and proposes the nearest.
func (c *checker) choose(failure *diag.Failure, key string, choices ...string) *diag.Failure {
	given := strings.ToLower(c.text(key))
	c.badValue(failure, key, diag.Say("connector-option-value.choices", "choices", choices))
	near := diag.Nearest(c.text(key), choices)
	if slices.Contains(choices, mistakenValues[given]) {
		near = mistakenValues[given]
	}
	for _, choice := range choices {
		if given != "" && near == "" && strings.HasPrefix(strings.ToLower(choice), given) {
			near = choice
		}
	}
	if near != "" {
		choices = []string{near}
	}
	for _, choice := range choices[:min(len(choices), 3)] {
		c.offerValue(failure, key, choice)
	}
	return failure
}

// mistakenValues are what other systems call some values.
var mistakenValues = map[string]string{"yes": "true", "1": "true", "no": "false", "0": "false", "smallest": "earliest", "largest": "latest", "lru": "PARTIAL"}

// checkPattern refuses an option that is no regular expression.
func (c *checker) checkPattern(key string) *diag.Failure {
	_, failure := javaregex.Compile(c.text(key))
	if failure == nil || failure.Verdict != diag.Rejected {
		return nil
	}
	failure = c.badValue(diag.Reject(failure.Class, "%s", failure.Message), key, diag.Say("connector-option-value.pattern"))
	return c.offerValue(failure, key, strings.ReplaceAll(c.text(key), "*", ".*"))
}

// splitAmount takes "10 min" apart.
func splitAmount(text string) (digits, unit string) {
	text = strings.TrimSpace(text)
	unit = strings.TrimLeft(text, "0123456789")
	return text[:len(text)-len(unit)], strings.ToLower(strings.TrimSpace(unit))
}

const durationLabels = "days hours minutes seconds sec min millis"

var durationUnits = []struct {
	name, labels string
	length       time.Duration
}{
	{"DAYS", "d | day | days", 24 * time.Hour},
	{"HOURS", "h | hour | hours", time.Hour},
	{"MINUTES", "min | m | minute | minutes", time.Minute},
	{"SECONDS", "s | sec | secs | second | seconds", time.Second},
	{"MILLISECONDS", "ms | milli | millis | millisecond | milliseconds", time.Millisecond},
	{"MICROSECONDS", "µs | micro | micros | microsecond | microseconds", time.Microsecond},
	{"NANOSECONDS", "ns | nano | nanos | nanosecond | nanoseconds", time.Nanosecond},
}

// ParseDuration reads a duration as Flink's options write it. One of more than 292 years is cut to that.
func ParseDuration(r release.Release, text string) (time.Duration, *diag.Failure) {
	digits, label := splitAmount(text)
	switch {
	case digits == "" && label == "":
		return 0, diag.Reject(illegalArgument, "argument is an empty- or whitespace-only string")
	case digits == "" && !r.Has(release.ISODurations):
		return 0, diag.Reject(numberFormat, "text does not start with a number")
	case digits == "":
		return parseISODuration(strings.TrimSpace(text))
	case label == "":
		label = "ms"
	}
	var listed []string
	for _, unit := range durationUnits {
		if slices.Contains(strings.Split(unit.labels, " | "), label) {
			return times(digits, unit.length), nil
		}
		listed = append(listed, unit.name+": ("+unit.labels+")")
	}
	return 0, diag.Reject(illegalArgument, "Time interval unit label '%s' does not match any of the recognized units: %s", label, strings.Join(listed, ", "))
}

func times(number string, unit time.Duration) time.Duration {
	n, _ := strconv.ParseFloat(number, 64)
	return time.Duration(javanum.ToLong(math.Round(n * float64(unit))))
}

func parseISODuration(text string) (time.Duration, *diag.Failure) {
	parts := regexp.MustCompile(`(?i)^P(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d*)?)S)?)?$`).FindStringSubmatch(text)
	if parts == nil || strings.Join(parts[1:], "") == "" {
		return 0, diag.Reject(numberFormat, "text does not start with a number, and is not a valid ISO-8601 duration format: %s", text)
	}
	var sum time.Duration
	for i, number := range parts[1:] {
		sum += times(number, durationUnits[i].length)
	}
	return sum, nil
}

func checkMemorySize(text string) *diag.Failure {
	const units = "(b | bytes) / (k | kb | kibibytes) / (m | mb | mebibytes) / (g | gb | gibibytes) / (t | tb | tebibytes)"
	switch digits, unit := splitAmount(text); {
	case digits == "" && unit == "":
		return diag.Reject(illegalArgument, "argument is an empty- or whitespace-only string")
	case digits == "":
		return diag.Reject(numberFormat, "text does not start with a number")
	case unit != "" && !slices.Contains(strings.FieldsFunc(units, func(r rune) bool { return r < 'a' || r > 'z' }), unit):
		return diag.Reject(illegalArgument, "Memory size unit '%s' does not match any of the recognized units: %s", unit, units)
	}
	return nil
}
