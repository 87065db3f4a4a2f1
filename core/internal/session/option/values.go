package option

import (
	"cmp"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"tableplay/core/internal/diag"
	"tableplay/core/release"
)

const (
	argumentException = "java.lang.IllegalArgumentException"
	numberException   = "java.lang.NumberFormatException"
)

// Check returns the exception with which Flink refuses to read a value of the option, or nil.
func (o *Option) Check(r release.Release, text string) *diag.Failure {
	for _, item := range o.Items(text) {
		if failure := o.checkItem(r, item); failure != nil {
			return failure.Wrap(argumentException, "Could not parse value '%s' for key '%s'.", text, o.Key)
		}
	}
	return nil
}

// Items returns the values in the text of an option.
func (o *Option) Items(text string) []string {
	if !o.List {
		return []string{text}
	}
	var items []string
	for item := range strings.SplitSeq(text, ";") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

func (o *Option) checkItem(r release.Release, text string) *diag.Failure {
	var err error
	switch o.Type {
	case "Boolean":
		if !strings.EqualFold(text, "true") && !strings.EqualFold(text, "false") {
			return diag.Reject(argumentException, "Unrecognized option for boolean: %s. Expected either true or false(case insensitive)", text)
		}
	case "Integer":
		_, err = strconv.ParseInt(text, 10, 32)
	case "Long":
		_, err = strconv.ParseInt(text, 10, 64)
	case "Double":
		_, err = strconv.ParseFloat(strings.TrimSpace(text), 64)
	case "Duration":
		_, failure := Millis(r, text)
		return failure
	}
	if err != nil {
		return diag.Reject(numberException, `For input string: "%s"`, text)
	}
	if len(o.Values) > 0 && !slices.ContainsFunc(o.Values, func(v string) bool { return strings.EqualFold(v, text) }) {
		return diag.Reject(argumentException, "Could not parse value for enum class org.apache.flink.%s. Expected one of: [[%s]]",
			o.Type, strings.Join(o.Values, ", "))
	}
	return nil
}

// Expected describes the values that the option takes.
func (o *Option) Expected() diag.Text {
	switch {
	case len(o.Values) > 0:
		return diag.Say("option-value.one-of", "values", o.Values)
	case o.Type == "Boolean":
		return diag.Say("option-value.one-of", "values", []string{"true", "false"})
	case o.Type == "Duration":
		return diag.Say("option-value.duration")
	}
	return diag.Say("option-value.number")
}

// Meant returns the valid value that a bad one clearly stands for, or "".
func (o *Option) Meant(text string) string {
	text = strings.ToLower(strings.TrimSpace(text))
	on, off := slices.Contains([]string{"true", "yes", "on", "1", "enabled"}, text), slices.Contains([]string{"false", "no", "off", "0", "disabled"}, text)
	switch {
	case o.Type == "Duration":
		return meantDuration(text)
	case o.Type == "Boolean" && (on || off):
		return strconv.FormatBool(on)
	case slices.Contains(o.Values, "ENABLED") && on:
		return "ENABLED"
	case slices.Contains(o.Values, "DISABLED") && off:
		return "DISABLED"
	case slices.Contains(o.Values, "NONE") && off:
		return "NONE"
	}
	for _, v := range o.Values {
		if len(text) > 2 && strings.Contains(strings.ToLower(v), text) {
			return v
		}
	}
	return diag.Nearest(text, o.Values)
}

// units are those of a duration, with their labels in Flink's order.
var units = []struct {
	name, labels string
	nanos        int64
}{
	{"DAYS", "d day days", 24 * 3600e9}, {"HOURS", "h hour hours", 3600e9}, {"MINUTES", "min m minute minutes", 60e9},
	{"SECONDS", "s sec secs second seconds", 1e9}, {"MILLISECONDS", "ms milli millis millisecond milliseconds", 1e6},
	{"MICROSECONDS", "µs micro micros microsecond microseconds", 1e3}, {"NANOSECONDS", "ns nano nanos nanosecond nanoseconds", 1},
}

// unitNanos returns the length of a unit, or 0 if Flink has no such label. A number alone counts milliseconds.
func unitNanos(label string) int64 {
	for _, unit := range units {
		if slices.Contains(strings.Fields(unit.labels), label) || label == "" && unit.nanos == 1e6 {
			return unit.nanos
		}
	}
	return 0
}

// Millis reads a duration as Flink does.
func Millis(r release.Release, text string) (int64, *diag.Failure) {
	text = strings.TrimSpace(text)
	rest := strings.TrimLeft(text, "0123456789")
	digits, label := text[:len(text)-len(rest)], strings.ToLower(strings.TrimSpace(rest))
	count, isNumber := new(big.Int).SetString(digits[:min(len(digits), 100)], 10)
	switch {
	case text == "":
		return 0, diag.Reject(argumentException, "argument is an empty- or whitespace-only string")
	case !isNumber && !r.Has(release.ISODurationOptions):
		return 0, diag.Reject(numberException, "text does not start with a number")
	case !isNumber:
		if millis, ok := isoMillis(text); ok {
			return millis, nil
		}
		return 0, diag.Reject(numberException, "text does not start with a number, and is not a valid ISO-8601 duration format: %s", text)
	case !count.IsInt64() && !r.Has(release.ISODurationOptions):
		return 0, diag.Reject(argumentException, "The value '%s' cannot be re represented as 64bit number (numeric overflow).", digits)
	case unitNanos(label) == 0:
		known := make([]string, len(units))
		for i, unit := range units {
			known[i] = unit.name + ": (" + strings.ReplaceAll(unit.labels, " ", " | ") + ")"
		}
		return 0, diag.Reject(argumentException, "Time interval unit label '%s' does not match any of the recognized units: %s",
			label, strings.Join(known, ", "))
	}
	if count.Mul(count, big.NewInt(unitNanos(label))).Div(count, big.NewInt(1e6)); !count.IsInt64() {
		return 0, diag.Reject("java.lang.ArithmeticException", "BigInteger out of long range")
	}
	return count.Int64(), nil
}

var isoDuration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?i)P(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d*)?)S)?)?$`)
})

func isoMillis(text string) (millis int64, ok bool) {
	parts := isoDuration().FindStringSubmatch(text)
	for i := 1; i < len(parts); i++ {
		if count, err := strconv.ParseFloat(parts[i], 64); err == nil {
			millis, ok = millis+int64(count*float64(units[i-1].nanos/1e6)), true
		}
	}
	return millis, ok
}

// meantDuration rewrites weeks, fractions, ISO text and other usual spellings in the largest unit that keeps them whole.
func meantDuration(text string) string {
	rest := strings.TrimLeft(text, "0123456789.")
	count, _ := strconv.ParseFloat(text[:len(text)-len(rest)], 64)
	label := strings.TrimSpace(rest)
	others := map[string]int64{"w": 7 * units[0].nanos, "week": 7 * units[0].nanos, "hr": units[1].nanos, "min": units[2].nanos}
	nanos := cmp.Or(unitNanos(label), others[strings.TrimSuffix(label, "s")])
	millis, isISO := isoMillis(text)
	if !isISO {
		millis = int64(math.Round(count * float64(nanos) / 1e6))
	}
	if millis <= 0 {
		return ""
	}
	return DurationText(millis)
}

// DurationText writes a duration as an option's value.
func DurationText(millis int64) string {
	for _, unit := range units[:4] {
		if length := unit.nanos / 1e6; millis%length == 0 && millis != 0 {
			return strconv.FormatInt(millis/length, 10) + " " + strings.Fields(unit.labels)[0]
		}
	}
	return strconv.FormatInt(millis, 10) + " ms"
}
