package program

import (
	"regexp"
	"sync"

	"tableplay/core/api"
)

var (
	scalaSigns = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^\s*(?:(?:private|final|override|lazy|implicit) )*(?:val|def|object|case class|trait) [\w(]|` +
			`^import [\w.]+(?:\._|\.\{.*)?\s*$|[(, ]\$"\w|[(,] ?'[a-zA-Z_]\w*[,.) ]| => `)
	})
	quotedOrComment = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)""".*?"""|"(?:[^"\\\n]|\\.)*"|/\*.*?\*/|//[^\n]*`)
	})
	javaSigns = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m);\s*$|^\s*(?:public|static) `)
	})
)

// detectLanguage counts what only one of the languages would write.
func detectLanguage(code string) api.Language {
	const enough = 400
	code = quotedOrComment().ReplaceAllStringFunc(code, func(found string) string {
		if found[0] == '"' {
			return `"x"`
		}
		return ""
	})
	scala := len(scalaSigns().FindAllStringIndex(code, enough))
	if scala > 0 && scala*2 > len(javaSigns().FindAllStringIndex(code, enough)) {
		return api.Scala
	}
	return api.Java
}
