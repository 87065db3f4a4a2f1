package guess

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// Prompt starts each statement on the screen of Flink's SQL client.
const Prompt = "Flink SQL>"

// IsSession reports whether a text was copied from the screen of the SQL client. A program may quote one in a comment.
func IsSession(text string) bool {
	if !strings.Contains(text, Prompt) {
		return false
	}
	for line := range strings.Lines(text) {
		switch line = strings.TrimSpace(line); {
		case strings.HasPrefix(line, Prompt):
			return true
		case strings.HasPrefix(line, "/*") && !strings.Contains(line, "*/"), strings.Contains(line, `"""`):
			return false
		}
	}
	return false
}

// statementWords holds the first words of statements, each with the second words that tell it from a name in Java or
// Scala, or with none if any word does.
var statementWords = map[string]string{
	"SELECT": "", "INSERT": "", "UPSERT": "INTO", "WITH": "", "VALUES": "", "EXPLAIN": "", "DESCRIBE": "", "DESC": "", "SHOW": "",
	"CREATE": "", "ALTER": "", "DROP": "", "USE": "", "SET": "", "RESET": "", "SOURCE": "", "CALL": "", "HELP": ";",
	"BEGIN": "STATEMENT ;", "EXECUTE": "STATEMENT INSERT PLAN", "REPLACE": "TABLE", "ADD": "JAR", "LOAD": "MODULE DATA",
	"UPDATE": "", "DELETE": "FROM", "TRUNCATE": "TABLE", "ANALYZE": "TABLE", "COMPILE": "PLAN AND", "MERGE": "INTO",
}

// OpensStatement reports whether a text starts as a statement of SQL does, and as none of Java or Scala can.
func OpensStatement(text string) bool {
	words := firstWords(text)
	seconds, known := statementWords[strings.ToUpper(words[0])]
	isCall := words[1] == "(" && words[0] == strings.ToLower(words[0]) && words[0] != "values"
	// Set x = .. and Source<T> declare variables.
	isClass := words[0] != strings.ToLower(words[0]) && words[0] != strings.ToUpper(words[0]) && slices.Contains([]string{"=", ";"}, words[2]) &&
		!strings.HasPrefix(words[1], "'")
	switch {
	case !known, isCall, isClass, words[1] == "", strings.Contains(".<=[", words[1]):
		return known && words[1] == "" && words[0] == strings.ToUpper(words[0])
	case seconds == "":
		return true
	}
	return slices.Contains(strings.Fields(seconds), strings.ToUpper(words[1]))
}

// firstWords returns the first tokens of a text, after its comments.
func firstWords(text string) (words [3]string) {
	const enough = 200
	for {
		text = strings.TrimLeft(text, " \t\r\n\f\ufeff;(")
		end := "\n"
		if strings.HasPrefix(text, "/*") {
			text, end = text[2:], "*/"
		} else if !strings.HasPrefix(text, "--") && !strings.HasPrefix(text, "//") && !strings.HasPrefix(text, "#") {
			break
		}
		_, text, _ = strings.Cut(text, end)
	}
	// Cutting a whole program into tokens would slow down every run of Java.
	for size := enough; ; size *= 4 {
		head := text[:min(len(text), size)]
		tokens := slices.DeleteFunc(sql.Tokens(head, sql.Dialect{}), func(t sql.Token) bool { return t.Kind == sql.CommentToken })
		if len(tokens) > len(words) || len(head) == len(text) {
			for i := range min(len(words), len(tokens)) {
				words[i] = tokens[i].Range.In(head)
			}
			return words
		}
	}
}

// IsScript reports whether a text is SQL, even with a slip in its first word.
func IsScript(text string) bool {
	if OpensStatement(text) || IsSession(text) {
		return true
	}
	words := firstWords(text)
	first := strings.ToUpper(words[0])
	switch {
	case first == "":
		return strings.HasPrefix(strings.TrimSpace(text), "--")
	case first == "$" && words[1] == "{", first == "{" && (words[1] == "{" || words[1] == "%"):
		return true
	case words[1] == "" || !source.IsWordByte(words[1][0]) && words[1] != "*" || words[2] == "=" || words[2] == ";" || words[2] == "(":
		return false
	}
	return len(first) > 3 && diag.Nearest(first, []string{"SELECT", "CREATE", "INSERT"}) != "" && first != "IMPORT"
}

// HasStatement reports whether a statement of SQL stands in a text where only code could, outside its strings and comments.
func HasStatement(code string) bool {
	before := ""
	for token := range jvm.Tokens(code, jvm.Java) {
		word := strings.ToUpper(token.In(code))
		if before == "CREATE" && (word == "TABLE" || word == "VIEW" || word == "TEMPORARY") || before == "INSERT" && word == "INTO" {
			return true
		}
		before = word
	}
	return false
}
