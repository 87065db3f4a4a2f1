package function

import (
	"strings"
	"unicode/utf8"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javaregex"
	"tableplay/core/release"
)

func compileLike(s *site) Eval {
	pattern := s.Args[1].Value.Str()
	if len(s.Args) > 2 && s.isLiteral(1) && s.isLiteral(2) && length(s.Args[2].Value.Str()) > 1 {
		return s.refuse(s.escapeFailure(invalidEscape("character '%s'", s.Args[2].Value.Str())))
	}
	if s.Release.Has(release.StrictLike) && len(s.Args) > 2 && isTextLiteral(s.Args[1]) && isTextLiteral(s.Args[2]) {
		escape, _ := utf8.DecodeRuneInString(s.Args[2].Value.Str())
		if s.Args[2].Value.Str() == "" && !strings.Contains(pattern, "_") {
			return s.matchParts(strings.Split(pattern, "%"))
		}
		if _, failure := likeAsRegex(plainStart(pattern, escape), escape); failure != nil {
			_, failure = likeAsRegex(pattern, escape)
			return s.refuse(s.escapeFailure(failure))
		}
	}
	if len(s.Args) > 2 || !s.isLiteral(1) || strings.Contains(pattern, "_") {
		if s.Release.Has(release.BackslashEscapesInLike) {
			return s.wholeMatch(likeAsRegex, '\\')
		}
		if !s.Release.Has(release.LiteralDotInLike) {
			return s.wholeMatch(func(pattern string, escape rune) (string, *diag.Failure) {
				return likeAsRegex(strings.ReplaceAll(pattern, ".", "_"), escape)
			}, 0)
		}
		return s.wholeMatch(likeAsRegex, 0)
	}
	// Flink has a shortcut for a literal with no wildcard but %, which knows no escapes and lets '' match anything.
	parts := strings.Split(pattern, "%")
	if pattern == "" && !s.Args[1].IsNull() && !s.Release.Has(release.StrictLike) {
		s.odd("odd-value.empty-like")
		parts = []string{"", ""}
	}
	return s.matchParts(parts)
}

func (s *site) matchParts(parts []string) Eval {
	return s.apply(func(_ *site, args []value.Value) value.Value {
		return value.Bool(containsInOrder(args[0].Str(), parts))
	}, true)
}

// plainStart returns what the planner reads of a pattern: all before the first _ that is a wildcard, or an escaped %.
func plainStart(pattern string, escape rune) string {
	escaped := false
	for i, r := range pattern {
		if r == '%' && escaped || r == '_' && !escaped && r != escape {
			return pattern[:i+1]
		}
		escaped = !escaped && r == escape
	}
	return pattern
}

// escapeFailure gives the refusal of an escape the class that it has in the release.
func (s *site) escapeFailure(failure *diag.Failure) *diag.Failure {
	if s.Release.Has(release.StrictLike) && failure.Check == diag.Escape {
		failure.Class = diag.ValidationException
	}
	return failure
}

func invalidEscape(format string, args ...any) *diag.Failure {
	return diag.Reject(runtimeException, "Invalid escape "+format, args...).Failing(diag.Escape)
}

// containsInOrder reports whether a text is these parts, with anything between them.
func containsInOrder(text string, parts []string) bool {
	rest, found := strings.CutPrefix(text, parts[0])
	if len(parts) == 1 {
		return found && rest == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		if !found {
			break
		}
		_, rest, found = strings.Cut(rest, part)
	}
	return found && strings.HasSuffix(rest, parts[len(parts)-1])
}

// wholeMatch is code that translates a SQL pattern to a regular expression, and matches all of a string against it.
func (s *site) wholeMatch(translate func(pattern string, escape rune) (string, *diag.Failure), defaultEscape rune) Eval {
	compile := remembering(javaregex.Compile)
	var pattern, regex string
	return s.apply(func(s *site, args []value.Value) value.Value {
		escape := defaultEscape
		if len(args) > 2 {
			escape, _ = utf8.DecodeRuneInString(args[2].Str())
			if length(args[2].Str()) != 1 {
				return s.raise(s.escapeFailure(invalidEscape("character '%s'", args[2].Str())))
			}
		}
		var failure *diag.Failure
		if pattern != args[1].Str() || len(args) > 2 {
			pattern = args[1].Str()
			if regex, failure = translate(pattern, escape); failure != nil {
				return s.raise(s.escapeFailure(failure))
			}
		}
		compiled, failure := compile(regex)
		if failure != nil {
			return s.raise(failure)
		}
		m := compiled.Matcher(args[0].Str(), s.Budget)
		return s.unlessFailed(value.Bool(m.Matches()), m)
	}, true)
}

func quoteInRegex(r rune) string {
	if strings.ContainsRune(`[]()|^-+*?{}$\.`, r) {
		return `\` + string(r)
	}
	return string(r)
}

// translatePattern handles the wildcards and the escape character, which may stand before itself or one of specials.
// Any other character is written as other says.
func translatePattern(pattern string, escape rune, specials string, other func(rune) string) (string, *diag.Failure) {
	var regex strings.Builder
	runes := []rune(pattern)
	for i := 0; i < len(runes); i++ {
		switch r := runes[i]; {
		case r == escape && (i+1 == len(runes) || runes[i+1] != escape && !strings.ContainsRune(specials, runes[i+1])):
			return "", invalidEscape("sequence '%s', %d", pattern, i)
		case r == escape:
			i++
			regex.WriteString(quoteInRegex(runes[i]))
		case r == '_':
			regex.WriteByte('.')
		case r == '%':
			regex.WriteString("(?s:.*)")
		default:
			regex.WriteString(other(r))
		}
	}
	return regex.String(), nil
}

func likeAsRegex(pattern string, escape rune) (string, *diag.Failure) {
	return translatePattern(pattern, escape, "_%", quoteInRegex)
}

func similarAsRegex(pattern string, escape rune) (string, *diag.Failure) {
	const specials = "[]()|^-+*_%?{}"
	var pairs []string
	for name, class := range map[string]string{
		"alpha": "a-zA-Z", "upper": "A-Z", "lower": "a-z", "digit": "0-9", "space": " ", "whitespace": " \t-\r",
		"alnum": "a-zA-Z0-9",
	} {
		pairs = append(pairs, "[:"+name+":]", class, "[:"+strings.ToUpper(name)+":]", class)
	}
	inClass, valid := false, true
	regex, failure := translatePattern(strings.NewReplacer(pairs...).Replace(pattern), escape, specials, func(r rune) string {
		switch {
		case r == '[' || r == ']':
			valid, inClass = valid && inClass == (r == ']'), r == '['
		case inClass:
			valid = valid && (r == '-' || r == '^' || !strings.ContainsRune(specials, r))
		case r == '\\' || r == '$':
			return quoteInRegex(r)
		}
		return string(r)
	})
	if failure == nil && (inClass || !valid) {
		failure = diag.Reject(runtimeException, "Invalid regular expression '%s'", pattern)
	}
	return regex, failure
}
