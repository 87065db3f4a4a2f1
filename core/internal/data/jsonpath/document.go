// Package jsonpath reads and writes JSON as Jackson does, and looks into it as Jayway's JsonPath does, which is how
// Flink's JSON functions work.
//
// A document is nil, a bool, a string, a json.Number, a []any or an [Object].
package jsonpath

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag/limit"
)

// Member is one key of an object, with its value.
type Member struct {
	Key   string
	Value any
}

// Object is a JSON object, in the order of its text.
type Object []Member

// Unique drops repeated keys, in place. Each key keeps its first place and its last value.
func (o Object) Unique() Object {
	unique, positions := o[:0], map[string]int{}
	for _, member := range o {
		if at, repeated := positions[member.Key]; repeated {
			unique[at] = member
		} else {
			positions[member.Key], unique = len(unique), append(unique, member)
		}
	}
	return unique
}

func (o Object) index(key string) int {
	return slices.IndexFunc(o, func(m Member) bool { return m.Key == key })
}

// ErrTooDeep is the error for a document that nests more than [limit.CallDepth] levels.
var ErrTooDeep = errors.New("JSON nests too deeply")

// Parse reads the first value of a text, and ignores what follows it.
func Parse(text string) (any, error) { return parse(text, true) }

// ParseUnique is [Parse] for a text in which no object may have a key twice.
func ParseUnique(text string) (any, error) { return parse(text, false) }

// Complaint returns the first line of Jackson's message for the two commonest kinds of malformed text, or "" for any other.
func Complaint(text string) string {
	text = strings.TrimSpace(text)
	inside, isObject := strings.CutPrefix(text, "{")
	inside = strings.TrimSpace(inside)
	word := text[:len(text)-len(strings.TrimLeftFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' }))]
	switch {
	case isObject && inside != "" && inside[0] != '"' && inside[0] > ' ' && inside[0] < unicode.MaxASCII && inside[0] != ']':
		return fmt.Sprintf("Unexpected character ('%c' (code %[1]d)): was expecting double-quote to start field name", inside[0])
	case word != "" && !unicode.IsDigit(rune(word[0])) && word != "NaN" && word != "Infinity":
		return "Unrecognized token '" + word + "': was expecting (JSON String, Number, Array, Object or token 'null', 'true' or 'false')"
	}
	return ""
}

func parse(text string, mayRepeat bool) (any, error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	document, err := read(decoder, 0, mayRepeat)
	if rest := text[decoder.InputOffset():]; err == nil && rest != "" {
		_, isNumber := document.(json.Number)
		_, isBool := document.(bool)
		if letter := rest[0] | 0x20; isNumber && rest[0] > ' ' || (isBool || document == nil) && letter >= 'a' && letter <= 'z' {
			return nil, errors.New("unexpected character after a value")
		}
	}
	return document, err
}

func read(decoder *json.Decoder, depth int, mayRepeat bool) (any, error) {
	token, err := decoder.Token()
	opener, nests := token.(json.Delim)
	if err != nil || !nests {
		return token, err
	}
	if depth > limit.CallDepth {
		return nil, ErrTooDeep
	}
	items, object, positions := []any{}, Object{}, map[string]int{}
	for decoder.More() {
		var key json.Token
		if opener == '{' {
			if key, err = decoder.Token(); err != nil {
				return nil, err
			}
		}
		item, err := read(decoder, depth+1, mayRepeat)
		if err != nil {
			return nil, err
		}
		name, named := key.(string)
		if at, repeated := positions[name]; !named {
			items = append(items, item)
		} else if repeated && !mayRepeat {
			return nil, errors.New("repeated key")
		} else if repeated {
			object[at].Value = item
		} else {
			positions[name], object = len(object), append(object, Member{name, item})
		}
	}
	_, err = decoder.Token()
	if opener == '{' {
		return object, err
	}
	return items, err
}

// IsScalar reports whether a document is neither an array nor an object.
func IsScalar(document any) bool {
	switch document.(type) {
	case []any, Object:
		return false
	}
	return true
}

// Writer writes JSON without white space.
type Writer struct {
	SortKeys bool
	// Number, if set, respells each number.
	Number func(string) string
}

// Write returns the text of a document.
func (w Writer) Write(document any) string { return string(w.append(nil, document)) }

func (w Writer) append(text []byte, document any) []byte {
	switch document := document.(type) {
	case string:
		return appendQuoted(text, document)
	case json.Number:
		if w.Number != nil {
			return append(text, w.Number(string(document))...)
		}
	case []any:
		text = append(text, '[')
		for i, item := range document {
			text = w.append(append(text, ","[:min(i, 1)]...), item)
		}
		return append(text, ']')
	case Object:
		if w.SortKeys {
			document = slices.SortedFunc(slices.Values(document), func(a, b Member) int {
				return value.CompareStrings(a.Key, b.Key)
			})
		}
		text = append(text, '{')
		for i, member := range document {
			text = w.append(append(appendQuoted(append(text, ","[:min(i, 1)]...), member.Key), ':'), member.Value)
		}
		return append(text, '}')
	case nil:
		return append(text, "null"...)
	}
	return fmt.Append(text, document)
}

func appendQuoted(text []byte, s string) []byte {
	text = append(text, '"')
	for _, c := range []byte(s) {
		if at := strings.IndexByte("\"\\\b\f\n\r\t", c); at >= 0 {
			text = append(text, '\\', `"\bfnrt`[at])
		} else if c < ' ' {
			text = fmt.Appendf(text, `\u%04X`, c)
		} else {
			text = append(text, c)
		}
	}
	return append(text, '"')
}
