package function

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/jsonpath"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/release"
	"tableplay/core/types"
)

func fitJSON(c *call, i int) (*types.Type, string) {
	if t := c.typeOf(i); !t.Is(types.Intervals | 1<<types.Date | 1<<types.Time | 1<<types.Raw) {
		return t, ""
	}
	return nil, invalidInput
}

func checkJSONKeys(c *call, all []*types.Type) string {
	for i := 1; i < len(all); i += 2 {
		if len(all)%2 == 0 || !all[i].Is(types.CharacterStrings) || all[i+1].Root == types.Null {
			return invalidInput
		}
		if !isLiteral(c.args[i]) && !all[i].NotNull {
			return "Keys must be non-null."
		}
	}
	return ""
}

// checkEncodable refuses a type that the planner cannot write as JSON.
func (s *site) checkEncodable(t *types.Type) {
	key := t.Key
	if t.Root == types.Multiset {
		key = t.Elem
	}
	switch {
	case key != nil && !key.Is(types.CharacterStrings):
		s.refuse(diag.Reject(cast.CodeGenException,
			"Type '%s' is not supported for JSON conversion. The key type must be a character string.", s.summary(key)))
	case t.Is(types.Intervals | 1<<types.Date | 1<<types.Time | 1<<types.Raw):
		s.refuse(diag.Reject(cast.CodeGenException, "Type '%s' is not scalar or cannot be converted into JSON.", s.summary(t)))
	}
	for _, child := range t.Children() {
		s.checkEncodable(child)
	}
}

// document returns a value as JSON.
func (s *site) document(v value.Value, t *types.Type) any {
	switch {
	case v.IsNull():
		return nil
	case t.Root == types.Boolean:
		return v.Bool()
	case t.Is(types.CharacterStrings):
		return v.Str()
	case t.Is(types.BinaryStrings):
		return base64.StdEncoding.EncodeToString([]byte(v.Str()))
	case t.Is(types.Timestamps):
		return javatime.At(v.Int(), v.Nanos()).Format("2006-01-02T15:04:05.999999999") +
			map[types.Root]string{types.TimestampLTZ: "Z"}[t.Root]
	case t.Root == types.Array:
		items := make([]any, len(v.List()))
		for i, item := range v.List() {
			items[i] = s.document(item, t.Elem)
		}
		return items
	case t.IsComposite():
		var object jsonpath.Object
		for i, field := range t.Fields {
			object = append(object, jsonpath.Member{Key: field.Name, Value: s.document(v.List()[i], field.Type)})
		}
		return object.Unique()
	case v.Kind() == value.MapKind:
		elem := t.Elem
		if t.Root == types.Multiset {
			elem = types.Of(types.Integer)
		}
		var object jsonpath.Object
		for _, entry := range v.Entries() {
			object = append(object, jsonpath.Member{Key: entry.Key.Str(), Value: s.document(entry.Value, elem)})
		}
		return object.Unique()
	}
	return s.numberDocument(v, t)
}

func (s *site) numberDocument(v value.Value, t *types.Type) any {
	exactNumbers, shown := s.Release.Has(release.ExactJSONNumbers), value.Printer{}.Java(v, t)
	switch {
	case t.Is(types.Approximates) && (math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0)):
		return shown
	case t.Is(types.Approximates) && exactNumbers:
		d, _ := javanum.DecimalOf(v.Float())
		shown = javanum.DecimalString(d)
	case t.Root == types.Decimal && !exactNumbers:
		shown = javanum.DecimalString(javanum.StripZeros(v.Decimal()))
	}
	return json.Number(shown)
}

func jsonText(document any) value.Value {
	return value.String(jsonpath.Writer{SortKeys: true}.Write(document))
}

func compileJSONString(s *site) Eval {
	s.checkEncodable(s.typeOf(0))
	return s.apply(func(s *site, args []value.Value) value.Value { return jsonText(s.argumentDocument(args, 0)) }, true)
}

func isJSONConstructor(e *typed.Expr) bool {
	return e.IsCall("JSON_OBJECT") || e.IsCall("JSON_ARRAY") || e.IsCall("JSON")
}

// argumentDocument embeds the result of a constructor as JSON, and any other string as a string.
func (s *site) argumentDocument(args []value.Value, i int) any {
	if isJSONConstructor(s.Args[i]) && !args[i].IsNull() {
		return json.Number(args[i].Str()) // a number is written as it stands
	}
	return s.document(args[i], s.typeOf(i))
}

func compileJSONConstructor(s *site) Eval {
	step, skipsNulls := 1, strings.HasPrefix(s.Args[0].Value.Str(), "ABSENT")
	if s.Name == "JSON_OBJECT" {
		step = 2
	}
	for _, arg := range s.Args {
		s.checkEncodable(arg.Type)
	}
	return s.apply(func(s *site, args []value.Value) value.Value {
		items, object := []any{}, jsonpath.Object{}
		for i := step; i < len(args); i += step {
			if item := s.argumentDocument(args, i); item != nil || !skipsNulls {
				items, object = append(items, item), append(object, jsonpath.Member{Key: args[i-1].Str(), Value: item})
			}
		}
		if step == 2 {
			return jsonText(object.Unique())
		}
		return jsonText(items)
	}, false)
}

func normalizeJSON(s *site, args []value.Value) value.Value {
	if javanum.Trim(args[0].Str()) == "" {
		return value.Null
	}
	document, ok := s.parseJSON(args[0].Str())
	if !ok {
		return s.raise(malformedJSON(args[0].Str()))
	}
	return value.String(s.queried(document))
}

// The characters that JSON writes with a backslash, and the letter for each.
const escapedCharacters, escapeLetters = "\"\\/\b\f\n\r\t", `"\/bfnrt`

// quoteJSON writes a character beyond U+FFFF as Flink does: all of its digits, and then its second half again.
func quoteJSON(text string) string {
	quoted := []byte{'"'}
	for _, r := range text {
		switch at := strings.IndexRune(escapedCharacters, r); {
		case at >= 0:
			quoted = append(quoted, '\\', escapeLetters[at])
		case r < 0x80:
			quoted = append(quoted, byte(r))
		case r <= 0xFFFF:
			quoted = fmt.Appendf(quoted, `\u%04x`, r)
		default:
			_, second := utf16.EncodeRune(r)
			quoted = fmt.Appendf(quoted, `\u%x\u%x`, r, second)
		}
	}
	return string(append(quoted, '"'))
}

// unquoteJSON takes the outer quotes off any text that starts with a JSON string, so also off "a" "b".
// A text with a bad escape stays as it is.
func unquoteJSON(s *site, args []value.Value) value.Value {
	text := args[0].Str()
	if _, ok := s.parseJSON(text); !ok || !strings.HasPrefix(text, `"`) || !strings.HasSuffix(text, `"`) {
		return args[0]
	}
	var unquoted []uint16
	units := utf16.Encode([]rune(text[1 : len(text)-1]))
	for rest := units; len(rest) > 0; {
		unit, width := rest[0], 1
		switch {
		case unit != '\\' || len(rest) == 1:
		case rest[1] != 'u':
			at := strings.IndexRune(escapeLetters, rune(rest[1]))
			if at < 0 {
				return args[0]
			}
			unit, width = uint16(escapedCharacters[at]), 2
		case len(rest) < 6:
			begin := len(units) - len(rest) + 2
			return s.throw("java.lang.StringIndexOutOfBoundsException", "begin %d, end %d, length %d", begin, begin+4, len(units))
		default:
			code, err := strconv.ParseUint(string(utf16.Decode(rest[2:6])), 16, 16)
			if err != nil {
				return args[0]
			}
			unit, width = uint16(code), 6
		}
		unquoted, rest = append(unquoted, unit), rest[width:]
	}
	decoded := string(utf16.Decode(unquoted))
	if !slices.Contains(unquoted, utf8.RuneError) {
		decoded = strings.ReplaceAll(decoded, string(utf8.RuneError), "?") // Java's stand-in for half a character
	}
	return value.String(decoded)
}

// variant is a VARIANT, held as the JSON that it prints as.
type variant string

func (v variant) String() string { return string(v) }

func parseVariant(nullOnFailure bool) body {
	return func(s *site, args []value.Value) value.Value {
		document, ok := s.parseJSON(args[0].Str())
		_, err := jsonpath.ParseUnique(args[0].Str())
		switch refused := err != nil && optional(args, 1, 0) == 0; {
		case (!ok || refused) && nullOnFailure:
			return value.Null
		case !ok:
			return s.raise(malformedJSON(args[0].Str()))
		case refused:
			return s.throw("org.apache.flink.types.variant.VariantTypeException", "VARIANT_DUPLICATE_KEY")
		}
		return value.Opaque(variant(jsonpath.Writer{SortKeys: true, Number: variantNumber}.Write(document)))
	}
}

func variantNumber(number string) string {
	if d, err := javanum.ParseDecimal(number); err == nil && !strings.ContainsAny(number, "eE") {
		return javanum.PlainString(javanum.StripZeros(d))
	}
	f, _ := javanum.ParseDouble(number)
	return javanum.FormatDouble(f)
}
