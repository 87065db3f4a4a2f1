package generate

import (
	"fmt"
	"math"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"time"

	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/value"
	"tableplay/core/types"
)

// phrase writes a part of one of faker's values.
type phrase func(*Draw) string

// Fake follows an expression of the faker connector, such as "#{number.numberBetween '1','10'} items", and reads the
// text that it gives as a type. A name that is not known gives a few numbered words, and text that
// the type cannot take gives NULL.
func Fake(expression string, t *types.Type, rules cast.Rules) Field {
	var parts []phrase
	for rest := expression; rest != ""; {
		plain, directive, _ := strings.Cut(rest, "#{")
		parts = append(parts, func(*Draw) string { return plain })
		name, args, after := cutDirective(directive)
		if name != "" {
			parts = append(parts, fakeDirective(name, args, t))
		}
		rest = after
	}
	if t.Root == types.TimestampLTZ {
		t = types.Sized(types.Timestamp, t.Precision) // the text is in UTC
	}
	convert, failure := rules.New(types.String(), t)
	if failure != nil {
		return Constant(value.Null)
	}
	return random(float64(len(expression)*mostRepeats), func(d *Draw) value.Value {
		var text strings.Builder
		for _, part := range parts {
			text.WriteString(part(d))
		}
		if v, failure := convert(value.String(text.String())); failure == nil {
			return v
		}
		return value.Null
	})
}

// cutDirective reads "name 'a','b'}" from the start of a text.
func cutDirective(text string) (name string, args []string, after string) {
	end := strings.IndexAny(text, " '}")
	if end < 0 {
		return "", nil, ""
	}
	name, text = text[:end], text[end:]
	for {
		text = strings.TrimLeft(text, " ,")
		quoted, isArgument := strings.CutPrefix(text, "'")
		if !isArgument {
			_, after, _ = strings.Cut(text, "}")
			return name, args, after
		}
		var arg string
		arg, text, _ = strings.Cut(quoted, "'")
		args = append(args, arg)
	}
}

var fakeUnits = map[string]time.Duration{
	"DAYS": 24 * time.Hour, "HOURS": time.Hour, "MINUTES": time.Minute, "SECONDS": time.Second, "MILLISECONDS": time.Millisecond,
}

func fakeDirective(name string, args []string, t *types.Type) phrase {
	name = strings.ToLower(strings.ReplaceAll(name, "_", ""))
	method := name[strings.LastIndex(name, ".")+1:]
	text := append(args, "")[0]
	number := func(i int, otherwise float64) float64 {
		if i < len(args) {
			if f, err := strconv.ParseFloat(args[i], 64); err == nil && math.Abs(f) < 1e18 {
				return f
			}
		}
		return otherwise
	}
	switch method {
	case "numberbetween":
		least, most := min(number(0, 0), number(1, 100)), max(number(0, 0), number(1, 100))
		return func(d *Draw) string { return strconv.FormatInt(d.between(int64(least), int64(max(least, most-1))), 10) }
	case "randomdouble":
		return func(d *Draw) string {
			return strconv.FormatFloat(d.within(number(1, 0), number(2, 100)), 'f', int(min(max(number(0, 2), 0), 17)), 64)
		}
	case "option":
		return oneOf(append(args, "")[:max(len(args), 1)])
	case "regexify":
		return Matching(text)
	case "numerify", "letterify", "bothify":
		return filled(text, method != "letterify", method != "numerify")
	case "digits", "randomnumber":
		return filled(strings.Repeat("#", int(min(max(number(0, 6), 1), mostRepeats))), true, false)
	case "past", "future", "birthday":
		unit, most, least := 24*time.Hour, 365.0*60, 365.0*18
		if at := slices.IndexFunc(args, func(arg string) bool { return fakeUnits[arg] != 0 }); at > 0 {
			unit, most, least = fakeUnits[args[at]], number(0, 1), number(1, 0)
		}
		if method != "future" {
			unit = -unit
		}
		return func(d *Draw) string {
			return time.UnixMilli(d.Now + int64(d.within(least, most)*float64(unit.Milliseconds()))).UTC().Format(time.DateTime + ".000")
		}
	}
	return fakeWords(name, method, t)
}

// fakeValues holds a pattern for each of the common names. The addresses are those set aside for examples.
var fakeValues = map[string]string{
	"uuid":             `[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}`,
	"bool":             `true|false`,
	"digit":            `\d`,
	"randomdigit":      `\d`,
	"firstname":        `Ana|Ben|Cho|Dev|Eva|Finn`,
	"lastname":         `Ito|Khan|Lopez|Meyer|Novak|Okafor`,
	"name.name":        `(Ana|Ben|Cho|Dev) (Ito|Khan|Lopez)`,
	"fullname":         `(Ana|Ben|Cho|Dev) (Ito|Khan|Lopez)`,
	"username":         `(ana|ben|cho|dev)\.(ito|khan|lopez)`,
	"emailaddress":     `(ana|ben|cho|dev)\d@example\.com`,
	"safeemailaddress": `(ana|ben|cho|dev)\d@example\.com`,
	"ipv4address":      `192\.0\.2\.[1-9]\d`,
	"url":              `www\.example\.(com|org|net)`,
	"city":             `Berlin|Lima|Osaka|Perth|Quito`,
	"cityname":         `Berlin|Lima|Osaka|Perth|Quito`,
	"country":          `Germany|Peru|Japan|Australia`,
	"countrycode":      `DE|PE|JP|AU`,
	"zipcode":          `\d{5}`,
	"currency.code":    `EUR|USD|JPY|GBP`,
	"productname":      `tea|coffee|cocoa|juice`,
	"price":            `[1-9]\d\.\d\d`,
}

func fakeWords(name, method string, t *types.Type) phrase {
	for _, key := range []string{name, method} {
		if pattern, known := fakeValues[key]; known {
			return Matching(pattern)
		}
	}
	if t.Is(types.CharacterStrings) {
		return func(d *Draw) string { return fmt.Sprintf("%s_%d", method, 1+d.IntN(5)) }
	}
	return Matching(`[1-9]\d`)
}

func oneOf(choices []string) phrase {
	return func(d *Draw) string { return choices[d.IntN(len(choices))] }
}

// filled puts a digit for each #, and a letter for each question mark.
func filled(text string, digits, letters bool) phrase {
	return func(d *Draw) string {
		return strings.Map(func(r rune) rune {
			if r == '#' && digits {
				return '0' + d.Int32N(10)
			} else if r == '?' && letters {
				return 'a' + d.Int32N(26)
			}
			return r
		}, text)
	}
}

// mostRepeats bounds the text that one directive makes, and mostSteps the work, which a pattern can spend on no text.
const mostRepeats, mostSteps = 256, 2000

// Matching writes text that a regular expression matches.
func Matching(pattern string) func(*Draw) string {
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return oneOf([]string{pattern})
	}
	return func(d *Draw) string { return string(appendMatch(nil, tree, d, new(mostSteps))) }
}

func appendMatch(text []rune, node *syntax.Regexp, d *Draw, steps *int) []rune {
	*steps--
	least, most := 1, 1
	switch node.Op {
	case syntax.OpLiteral:
		return append(text, node.Rune...)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return append(text, 'a'+d.Int32N(26))
	case syntax.OpCharClass:
		if len(node.Rune) == 0 {
			return text
		}
		at := 2 * d.IntN(len(node.Rune)/2)
		first, last := node.Rune[at], node.Rune[at+1]
		if first <= '~' && last >= ' ' { // of a negated class, what can be read
			first, last = max(first, ' '), min(last, '~')
		}
		return append(text, first+d.Int32N(last-first+1))
	case syntax.OpAlternate:
		return appendMatch(text, node.Sub[d.IntN(len(node.Sub))], d, steps)
	case syntax.OpQuest:
		least = 0
	case syntax.OpStar:
		least, most = 0, 3
	case syntax.OpPlus:
		most = 3
	case syntax.OpRepeat:
		least, most = node.Min, max(node.Min, node.Max)
	default:
	}
	for n := d.between(int64(least), int64(most)); n > 0 && len(text) < mostRepeats && *steps > 0; n-- {
		for _, sub := range node.Sub {
			text = appendMatch(text, sub, d, steps)
		}
	}
	return text
}
