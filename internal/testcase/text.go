package testcase

import (
	"fmt"
	"strings"

	"tableplay/core"
	"tableplay/core/api"
)

// Text is a sentence for the user in each language. As an error it speaks English.
type Text struct{ english, chinese string }

// Say fills in both wordings. An argument that is a Text comes in the same language.
func Say(english, chinese string, args ...any) *Text {
	fill := func(format string, locale api.Locale) string {
		filled := make([]any, len(args))
		for i, arg := range args {
			filled[i] = arg
			if text, isText := arg.(*Text); isText {
				filled[i] = text.In(locale)
			}
		}
		return fmt.Sprintf(format, filled...)
	}
	return &Text{fill(english, api.English), fill(chinese, api.Chinese)}
}

// verbatim is for what the engine or the system has worded already.
func verbatim(text string) *Text { return &Text{text, text} }

// In returns the sentence in a language.
func (t *Text) In(locale api.Locale) string {
	if locale == api.Chinese {
		return t.chinese
	}
	return t.english
}

func (t *Text) Error() string { return t.english }

// suggest offers the name that was probably meant, or else all that there are.
func suggest(name string, names []string) *Text {
	const mostListed = 20
	if near := core.NearestName(name, names); near != "" {
		return Say("Did you mean `%s`?", "是不是想写 `%s`？", near)
	}
	if len(names) == 0 {
		return Say("The program has none.", "程序中一个也没有。")
	}
	list := "`" + strings.Join(names[:min(len(names), mostListed)], "`, `") + "`"
	if len(names) > mostListed {
		list += ", …"
	}
	return Say("The program has %s.", "程序中有 %s。", list)
}
