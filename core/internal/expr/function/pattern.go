package function

import (
	"strings"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javaregex"
	"tableplay/core/release"
	"tableplay/core/types"
)

func patterns() []Function {
	recent := func(name, method string, gives *types.Type, f matching) Function {
		return Function{
			Name: name, DSL: "s." + method + "(regex)", SQL: name + "(s, regex)", InAPI: release.Since2_2, shared: true,
			Example: `lit("a1b22").` + method + `("[0-9]+")`, takes: takes(text, text), gives: exactly(gives),
			code: withMatcher(value.Null, f),
		}
	}
	likeInSQL := takes(anyString, anyString, anyString).or(anyString, anyString)
	return []Function{
		{
			Name: "like", DSL: "s.like(pattern[, escape])", SQL: "s [NOT] LIKE pattern [ESCAPE escape]",
			Example: `lit("flink").like("f_i%")`,
			takes:   takes(text, text).optionally(text).in(release.ExtraTextArguments), sqlTakes: likeInSQL, gives: givesBoolean(),
			code: compileLike,
		},
		{
			Name: "similar", DSL: "s.similar(pattern)", SQL: "s [NOT] SIMILAR TO pattern [ESCAPE escape]",
			Example: `lit("a1").similar("[a-z][0-9]+")`, takes: takes(text, text), sqlTakes: likeInSQL, gives: givesBoolean(),
			code: func(s *site) Eval { return s.wholeMatch(similarAsRegex, 0) },
		},
		{
			Name: "regexp", DSL: "s.regexp(regex)", SQL: "REGEXP(s, regex)", InAPI: release.Since1_20,
			Example: `lit("a1b22").regexp("[0-9]{2}")`,
			takes:   takes(text, text), gives: givesBoolean(),
			code: withMatcher(value.Bool(false), func(m *javaregex.Matcher, args []value.Value) value.Value {
				return value.Bool(args[1].Str() != "" && m.Find())
			}),
		},
		{
			Name: "regexpReplace", DSL: "s.regexpReplace(regex, new)", SQL: "REGEXP_REPLACE(s, regex, new)",
			Example: `lit("a1b22").regexpReplace("[0-9]+", "#")`, takes: takes(text, text, text), gives: givesText(),
			code: func(s *site) Eval {
				if replacement := s.Args[2].Value.Str(); strings.Contains(replacement, "$1") {
					s.odd("odd-value.group-reference", "replacement", replacement)
				}
				return withMatcher(value.Null, func(m *javaregex.Matcher, args []value.Value) value.Value {
					return value.String(m.Replace(-1, args[2].Str))
				})(s)
			},
		},
		{
			Name: "regexpExtract", DSL: "s.regexpExtract(regex[, group])", SQL: "REGEXP_EXTRACT(s, regex[, group])",
			Example: `lit("k=v").regexpExtract("(\\w)=(\\w)", 2)`, takes: takes(text, text).optionally(integer),
			sqlTakes: takes(text, text, integer).or(text, text), gives: maybeText(), code: withMatcher(value.Null, firstGroup),
		},
		{
			Name: "REGEXP_EXTRACT_ALL", DSL: "s.regexpExtractAll(regex[, group])", SQL: "REGEXP_EXTRACT_ALL(s, regex[, group])",
			InAPI: release.Since2_2, shared: true, Example: `lit("a1b22").regexpExtractAll("([0-9]+)")`,
			takes: takes(text, text).optionally(whole),
			gives: exactly(types.ArrayOf(types.String())), code: withMatcher(value.Null, allGroups),
		},
		recent("REGEXP_COUNT", "regexpCount", types.Of(types.Integer), func(m *javaregex.Matcher, _ []value.Value) value.Value {
			var count int64
			for m.Find() {
				count++
			}
			return value.Int(count)
		}),
		recent("REGEXP_INSTR", "regexpInstr", types.Of(types.Integer), func(m *javaregex.Matcher, _ []value.Value) value.Value {
			if m.Find() {
				return value.Int(int64(m.Start(0)) + 1)
			}
			return value.Int(0)
		}),
		recent("REGEXP_SUBSTR", "regexpSubstr", types.String(), firstGroup),
		{
			Name: "strToMap", DSL: "s.strToMap([entrySeparator, keySeparator])",
			SQL:   "STR_TO_MAP(s[, entrySeparator, keySeparator])",
			InAPI: release.Since1_20, Example: `lit("a=1,b=2").strToMap()`, takes: takes(text).or(text, text, text),
			gives:    fixed(types.MapOf(types.String(), types.String())),
			sqlGives: exactly(types.MapOf(types.String(), types.String())),
			code:     compileStrToMap,
		},
	}
}

// remembering wraps the compiler of a pattern so that it runs again only when the text changes.
func remembering[T any](compile func(string) (T, *diag.Failure)) func(string) (T, *diag.Failure) {
	var last *string
	var compiled T
	var failure *diag.Failure
	return func(text string) (T, *diag.Failure) {
		if last == nil || *last != text {
			last = &text
			compiled, failure = compile(text)
		}
		return compiled, failure
	}
}

type matching func(m *javaregex.Matcher, args []value.Value) value.Value

// withMatcher is code for a function of a string and a regular expression. Flink hides a malformed one behind a fixed result.
func withMatcher(ifMalformed value.Value, f matching) code {
	return func(s *site) Eval {
		compile := remembering(javaregex.Compile)
		return s.apply(func(s *site, args []value.Value) value.Value {
			pattern, failure := compile(args[1].Str())
			if failure != nil && failure.Verdict == diag.Rejected {
				reason, _, _ := strings.Cut(failure.Message, "\n")
				s.odd("odd-value.bad-regex", "regex", args[1].Str(), "reason", reason)
				return ifMalformed
			} else if failure != nil {
				return s.raise(failure)
			}
			m := pattern.Matcher(args[0].Str(), s.Budget)
			return s.unlessFailed(f(m, args), m)
		}, true)
	}
}

func (s *site) unlessFailed(v value.Value, m *javaregex.Matcher) value.Value {
	if m.Failure != nil {
		return s.raise(m.Failure)
	}
	return v
}

func groupOf(m *javaregex.Matcher, group int64) value.Value {
	if text, ok := m.Group(int(group)); ok {
		return value.String(text)
	}
	return value.Null
}

func firstGroup(m *javaregex.Matcher, args []value.Value) value.Value {
	if m.Find() {
		return groupOf(m, optional(args, 2, 0))
	}
	return value.Null
}

func allGroups(m *javaregex.Matcher, args []value.Value) value.Value {
	group := optional(args, 2, 1)
	if group < 0 || group > int64(m.Groups()) {
		return value.Null
	}
	var items []value.Value
	for m.Find() {
		items = append(items, groupOf(m, group))
	}
	return value.List(items)
}

func compileStrToMap(s *site) Eval {
	splitter := func() func(text, regex string, most int) []string {
		compile := remembering(javaregex.Compile)
		return func(text, regex string, most int) []string {
			pattern, failure := compile(regex)
			if failure != nil {
				s.raise(failure)
				return nil
			}
			m := pattern.Matcher(text, s.Budget)
			parts := m.Split(most)
			s.unlessFailed(value.Null, m)
			return parts
		}
	}
	splitEntries, splitKey := splitter(), splitter()
	return s.apply(func(_ *site, args []value.Value) value.Value {
		entrySeparator, keySeparator := ",", "="
		if len(args) == 3 {
			entrySeparator, keySeparator = args[1].Str(), args[2].Str()
		}
		if args[0].Str() == "" {
			return value.Map([]value.Entry{})
		}
		var entries []value.Entry
		for _, pair := range splitEntries(args[0].Str(), entrySeparator, 0) {
			entry := value.Entry{Key: value.String(pair)}
			if parts := splitKey(pair, keySeparator, 2); len(parts) == 2 {
				entry = value.Entry{Key: value.String(parts[0]), Value: value.String(parts[1])}
			}
			entries = append(entries, entry)
		}
		return value.Map(value.CopiedOrder(entries, types.String()))
	}, true)
}
