// Package diag describes what the engine has to say about a program: failures, warnings, and fixes for them.
// It keeps apart the three outcomes: Flink accepts a program, Flink rejects it, or tableplay cannot tell.
package diag

import (
	"fmt"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag/messages"
)

// Text is a sentence of the catalogue with its arguments, not yet in any language.
type Text struct {
	Key  string
	Args []any
}

// Say returns the text of a catalogue key. The arguments alternate between a placeholder's name and its value:
// another Text, a [Code], a []string (shown as a list of code), or anything that fmt can print.
func Say(key string, args ...any) Text { return Text{Key: key, Args: args} }

// Code returns the catalogue entry that the text belongs to.
func (t Text) Code() string {
	code, _, _ := strings.Cut(t.Key, ".")
	return code
}

// IsZero reports whether there is no text.
func (t Text) IsZero() bool { return t.Key == "" }

// In returns the sentence in a language. Code stands in Markdown's code spans; nothing else is markup.
func (t Text) In(locale api.Locale) string {
	template, found := messages.Template(locale, t.Key)
	if !found {
		if template, found = messages.Template(api.English, t.Key); !found {
			return t.Key
		}
	}
	pairs := make([]string, 0, len(t.Args))
	for i := 0; i+1 < len(t.Args); i += 2 {
		pairs = append(pairs, fmt.Sprint("{", t.Args[i], "}"), render(t.Args[i+1], locale))
	}
	fill := strings.NewReplacer(pairs...)
	var sentence strings.Builder
	for i, part := range strings.Split(template, "`") {
		part = fill.Replace(part)
		if i%2 == 1 {
			part = codeSpan(part)
		}
		sentence.WriteString(part)
	}
	return sentence.String()
}

func render(arg any, locale api.Locale) string {
	switch arg := arg.(type) {
	case Text:
		return arg.In(locale)
	case []string:
		if len(arg) == 0 {
			return Say("list.nothing").In(locale)
		}
		spans := lists.Map(arg, codeSpan)
		separator := Say("list.separator").In(locale)
		if locale == api.English {
			separator += " "
		}
		return strings.Join(spans, separator)
	}
	return fmt.Sprint(arg)
}

// codeSpan fences code with more backticks than any run in it, since Flink's types quote their field names.
func codeSpan(code string) string {
	longest := 0
	for run := range strings.FieldsFuncSeq(code, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	fence := strings.Repeat("`", longest+1)
	if len(fence) > 1 || code == "" {
		code = " " + code + " "
	}
	return fence + code + fence
}
