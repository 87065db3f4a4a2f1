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
	javaSigns = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m);\s*(?://.*)?$|^\s*(?:public|static) `)
	})
)

// detectLanguage counts what only one of the languages would write.
func detectLanguage(code string) api.Language {
	const enough = 400
	scala := len(scalaSigns().FindAllStringIndex(code, enough))
	if scala > 0 && scala*2 > len(javaSigns().FindAllStringIndex(code, enough)) {
		return api.Scala
	}
	return api.Java
}
