package jsonpath

import (
	"errors"
	"strings"
	"testing"
)

func TestRead(t *testing.T) {
	document, err := Parse(`{"z": 1, "a": [1, {"b": 2.50}, {"b": "\n"}], "z": 3} trailing`)
	if err != nil {
		t.Fatal(err)
	}
	for spec, want := range map[string]string{
		"$": `{"z":3,"a":[1,{"b":2.50},{"b":"\n"}]}`, "z": "3", "$.a[-3]": "1", "$['a'][1].b": "2.50", "$.a[*].b": `[2.50,"\n"]`,
		"$..b": `[2.50,"\n"]`, "$.a[:1]": "[1]", "$.a.length()": "3", "$.a[9]": "", "$.nope[*]": "", "lax $.nope[*]": "[]",
		"$.a[?(@.b > 2 && @.b <= 2.5)].b": "[2.50]", "$.a[?(@ == 1 || @.b == 'x')]": "[1]",
	} {
		path, err := Compile(spec)
		if err != nil {
			t.Fatal(spec, err)
		}
		got := ""
		if result, missing := path.Read(document, func(int) bool { return true }); missing == "" {
			got = Writer{}.Write(result)
		}
		if got != want {
			t.Errorf("%s = %s, want %s", spec, got, want)
		}
	}
}

func TestMissingPartsAreNamed(t *testing.T) {
	long := strings.Repeat("['a']", 200_000)
	for spec, want := range map[string]string{
		"$.a[0].b.c": "Missing property in path $['a'][0]['b']", "$.a[1]": "No results for path: $['a'][1]",
		"lax $" + long: "No results for path: $" + long,
	} {
		path, _ := Compile(spec)
		if _, got := path.Read(Object{{"a", []any{true}}}, func(int) bool { return true }); got != want {
			t.Errorf("%.20s: got %.60s", spec, got)
		}
	}
}

func TestParseRefusals(t *testing.T) {
	for _, text := range []string{"", "{a: 1}", "[1,]", "2024-01-01", "trueish", "[1"} {
		if document, err := Parse(text); err == nil {
			t.Errorf("Parse(%q) = %v", text, document)
		}
	}
	if _, err := Parse(strings.Repeat("[", 10_000)); !errors.Is(err, ErrTooDeep) {
		t.Errorf("deep nesting: %v", err)
	}
}
