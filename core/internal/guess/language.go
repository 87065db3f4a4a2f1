package guess

import (
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// Language returns the language of some code, by counting what only one of the languages would write.
func Language(code string) api.Language {
	if IsScript(code) {
		return api.SQL
	}
	has := func(sign string) bool { return strings.Contains(code, sign) }
	if !slices.ContainsFunc([]string{"'", `$"`, "=>", "val", "def", "object", "trait", "case", "import"}, has) {
		return api.Java // Searching is several times as fast as cutting the code into tokens.
	}
	var scala, java, end int
	line := make([]string, 0, 64)
	count := func() {
		scala, java, line = scala+scalaSigns(line), java+javaSigns(line), line[:0]
	}
	for token := range jvm.Tokens(code, jvm.Java) {
		if end < token.Start && strings.Contains(code[end:token.Start], "\n") {
			count()
		}
		line, end = append(line, token.In(code)), token.End
	}
	count()
	if scala*2 > java {
		return api.Scala
	}
	return api.Java
}

// scalaSigns counts, among the tokens of a line, the definitions, the imports without a semicolon, $"a", 'a and =>.
func scalaSigns(line []string) int {
	count := 0
	if startsDefinition(line) || len(line) > 1 && line[0] == "import" && line[1] != "static" && !strings.Contains(";*", line[len(line)-1]) {
		count++
	}
	for i := 1; i < len(line); i++ {
		before, token := line[i-1], line[i]
		isSymbol := len(token) > 1 && token[0] == '\'' && !strings.HasSuffix(token, "'") && (before == "(" || before == ",")
		if isSymbol || strings.HasPrefix(token, `$"`) || before == "=" && token == ">" {
			count++
		}
	}
	return count
}

func startsDefinition(line []string) bool {
	for i := 0; i+1 < len(line); i++ {
		switch next := line[i+1]; line[i] {
		case "private", "final", "override", "lazy", "implicit":
		case "val", "def", "object", "trait":
			return next == "(" || source.IsWordByte(next[0])
		default:
			return line[i] == "case" && next == "class"
		}
	}
	return false
}

func javaSigns(line []string) int {
	count := 0
	if len(line) > 0 && line[len(line)-1] == ";" {
		count++
	}
	if len(line) > 1 && (line[0] == "public" || line[0] == "static") {
		count++
	}
	return count
}
