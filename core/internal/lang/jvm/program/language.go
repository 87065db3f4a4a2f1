package program

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"tableplay/core/api"
)

var (
	scalaSigns = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^\s*(?:(?:private|final|override|lazy|implicit) )*(?:val|def|object|case class|trait) [\w(]|` +
			`^import [\w.]+(?:\._|\.\{.*)?\s*$|[(, ]\$"\w|[(,] ?'[a-zA-Z_]\w*[,.) ]| => `)
	})
	javaSigns = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m);\s*$|^\s*(?:public|static) `)
	})
)

// detectLanguage counts what only one of the languages would write.
func detectLanguage(code string) api.Language {
	const enough = 400
	code = withoutTextAndComments(code)
	scala := 0
	for line := range strings.Lines(code) {
		if scala < enough && mayBeScala(line) {
			scala += len(scalaSigns().FindAllStringIndex(line, enough))
		}
	}
	if scala > 0 && scala*2 > len(javaSigns().FindAllStringIndex(code, enough)) {
		return api.Scala
	}
	return api.Java
}

// mayBeScala spares most lines the pattern, which would otherwise take a quarter of an edit's time.
func mayBeScala(line string) bool {
	has := func(sign string) bool { return strings.Contains(line, sign) }
	return slices.ContainsFunc([]string{"'", `$"`, "=>", "val ", "def ", "object ", "case class ", "trait "}, has) || has("import ") && !has(";")
}

// withoutTextAndComments leaves "x" of each string, and nothing of each comment.
func withoutTextAndComments(code string) string {
	var kept strings.Builder
	for {
		at := strings.IndexAny(code, `"/`)
		if at < 0 {
			return kept.String() + code
		}
		kept.WriteString(code[:at])
		switch code = code[at:]; {
		case strings.HasPrefix(code, `"""`):
			_, code, _ = strings.Cut(code[3:], `"""`)
			kept.WriteString(`"x"`)
		case strings.HasPrefix(code, "/*"):
			_, code, _ = strings.Cut(code[2:], "*/")
		case strings.HasPrefix(code, "//"):
			_, code, _ = strings.Cut(code, "\n")
			kept.WriteByte('\n')
		case code[0] == '/':
			code = code[1:]
		default:
			end := 1
			for ; end < len(code) && code[end] != '"' && code[end] != '\n'; end++ {
				if code[end] == '\\' {
					end++
				}
			}
			code = strings.TrimPrefix(code[min(end, len(code)):], `"`)
			kept.WriteString(`"x"`)
		}
	}
}
