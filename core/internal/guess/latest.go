package guess

import (
	"slices"
	"strings"

	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/sqldialect"
	"tableplay/core/internal/session/option"
	"tableplay/core/release"
	"tableplay/grammar/sql"
)

// SignOfLatest returns the first piece of some SQL that the latest release has and the default lacks, or "".
// IsOwn reports whether the program may define a function of that name itself.
func SignOfLatest(text string, isOwn func(name string) bool) string {
	upper := strings.ToUpper(text)
	if !slices.ContainsFunc([]string{"CONFLICT", "_CHANGELOG", "INET_", "BITMAP_", "_LTZ"}, func(part string) bool { return strings.Contains(upper, part) }) {
		return ""
	}
	var words []string
	for _, token := range sql.Tokens(text, sqldialect.Of(release.Latest)) {
		if token.Kind != sql.CommentToken {
			words = append(words, strings.ToUpper(text[token.Range.Start:token.Range.End]))
		}
	}
	// A statement with placeholders is for JDBC, and PostgreSQL has ON CONFLICT too.
	if slices.Contains(words, "?") {
		return ""
	}
	for i, word := range words {
		switch rest := words[i+1:]; {
		case word == "ON" && len(rest) > 1 && rest[0] == "CONFLICT" && rest[1] == "DO":
			return "ON CONFLICT"
		case strings.EqualFold(word, "'"+option.RequireOnConflict+"'"):
			return option.RequireOnConflict
		case len(rest) == 0 || rest[0] != "(":
		case word == "TO_TIMESTAMP_LTZ" && isFinerThanMillis(rest):
			return word
		case isLatestFunction(word) && !isOwn(word) && !declaresFunction(words, word):
			return word
		}
	}
	return ""
}

func isLatestFunction(name string) bool {
	return name == "TO_CHANGELOG" || name == "FROM_CHANGELOG" ||
		function.LookupSQL(name, release.Latest) != nil && function.LookupSQL(name, release.Default) == nil ||
		aggregate.LookupSQL(name, release.Latest) != nil && aggregate.LookupSQL(name, release.Default) == nil
}

// declaresFunction looks for the name before the AS of a CREATE FUNCTION.
func declaresFunction(words []string, name string) bool {
	for i := 1; i < len(words)-1; i++ {
		if strings.Trim(words[i], "`") == name && words[i+1] == "AS" && (words[i-1] == "FUNCTION" || words[i-1] == "EXISTS") {
			return true
		}
	}
	return false
}

// isFinerThanMillis reports whether the arguments that start some words end in a precision of micro- or nanoseconds.
func isFinerThanMillis(words []string) bool {
	depth := 0
	for i, word := range words {
		switch word {
		case "(":
			depth++
		case ")":
			depth--
		}
		if depth == 0 {
			return i > 2 && words[i-2] == "," && (words[i-1] == "6" || words[i-1] == "9")
		}
	}
	return false
}
