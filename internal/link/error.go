package link

import (
	"fmt"

	"tableplay/core/api"
)

// Reason is why a link cannot be made or opened.
type Reason string

// The reasons.
const (
	Foreign    Reason = "foreign"
	Newer      Reason = "newer"
	CutOff     Reason = "cut-off"
	Damaged    Reason = "damaged"
	BadSetting Reason = "setting"
	TooMuch    Reason = "too-much"
	TooLong    Reason = "too-long"
)

// The sentences stand here, not with the engine's, since a server that only keeps links is built without the engine.
var sentences = map[Reason]struct{ english, chinese string }{
	Foreign: {
		"It is not a tableplay link: the part after `#` should start with `v1.`.",
		"这不是 tableplay 的链接：`#` 之后的部分应以 `v1.` 开头。",
	},
	Newer: {
		"It was made by a newer tableplay (link format %d). Reload the page, or update tableplay.",
		"它由较新的 tableplay 生成（链接格式 %d）。请刷新页面，或升级 tableplay。",
	},
	CutOff: {
		"Its end is missing. Some programs cut long addresses short: copy the whole link, or ask for a short one.",
		"链接的末尾缺失。有些程序会截断较长的地址：请复制完整的链接，或改用短链接。",
	},
	Damaged: {
		"It is damaged: some of its characters were changed. Copy it again from where it came from.",
		"链接已损坏：其中有字符被改动。请从原处重新复制。",
	},
	BadSetting: {
		"It sets `%s` to `%v`, which this tableplay does not know.",
		"它将 `%s` 设为 `%v`，而此版本的 tableplay 不认识这个值。",
	},
	TooMuch: {
		"A link can hold at most %d MB of program and data. Share a smaller sample.",
		"一个链接最多容纳 %d MB 的程序和数据。请分享更小的样例。",
	},
	TooLong: {
		"A link can be at most %d MB long. Share a smaller sample.",
		"链接的长度最多为 %d MB。请分享更小的样例。",
	},
}

// Error is a refusal to make or open a link.
type Error struct {
	Reason Reason
	args   []any
}

func refuse(reason Reason, args ...any) error { return &Error{reason, args} }

func (e *Error) Error() string { return e.In(api.English) }

// In returns the reason as a sentence.
func (e *Error) In(locale api.Locale) string {
	if locale == api.Chinese {
		return fmt.Sprintf(sentences[e.Reason].chinese, e.args...)
	}
	return fmt.Sprintf(sentences[e.Reason].english, e.args...)
}
