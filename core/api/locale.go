package api

import "strings"

// Locale is a language that the engine speaks.
type Locale string

// The locales.
const (
	English Locale = "en"
	Chinese Locale = "zh"
)

// ParseLocale picks the locale for a tag such as "zh-CN" or "zh_CN.UTF-8".
func ParseLocale(tag string) Locale {
	if strings.HasPrefix(strings.ToLower(tag), "zh") {
		return Chinese
	}
	return English
}
