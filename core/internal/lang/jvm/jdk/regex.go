package jdk

import (
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javaregex"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/source"
)

// patternCache holds the patterns that a job has compiled.
type patternCache struct{ compiled map[string]*javaregex.Pattern }

type pattern struct{ text string }

func (pattern) JavaClass() string { return "java.util.regex.Pattern" }

func (p pattern) String() string { return p.text }

type matcher struct{ *javaregex.Matcher }

func (matcher) JavaClass() string { return "java.util.regex.Matcher" }

// usePattern runs a function on a matcher, and reports a bad pattern or an exhausted budget.
func usePattern(c *host.Call, regex, text string, do func(*javaregex.Matcher) host.Value) (host.Value, error) {
	cache := host.JobState[patternCache](c.Machine)
	compiled := cache.compiled[regex]
	if compiled == nil {
		const cost, most = 200, 256
		var failure *diag.Failure
		if compiled, failure = javaregex.Compile(regex); failure != nil {
			return nil, catchable(failure)
		}
		if err := c.Spend(cost); err != nil {
			return nil, err
		}
		if cache.compiled == nil {
			cache.compiled = map[string]*javaregex.Pattern{}
		}
		if len(cache.compiled) < most {
			cache.compiled[regex] = compiled
		}
	}
	m := compiled.Matcher(text, c.Job.Budget)
	result := do(m)
	return orThrow(result, m.Failure)
}

// plainDelimiter returns the text that a pattern matches, if it is so simple that no matcher is needed.
func plainDelimiter(regex string) (string, bool) {
	const special = `.$|()[]{}^?*+\`
	if len(regex) == 2 && regex[0] == '\\' && strings.Contains(special, regex[1:]) {
		return regex[1:], true
	}
	return regex, regex != "" && !strings.ContainsAny(regex, special)
}

func splitPlain(text, delimiter string, most int) host.Value {
	if most > 0 {
		return host.StringArray(strings.SplitN(text, delimiter, most))
	}
	parts := strings.Split(text, delimiter)
	for most == 0 && text != "" && len(parts) > 0 && parts[len(parts)-1] == "" {
		parts = parts[:len(parts)-1]
	}
	return host.StringArray(parts)
}

func splitByPattern(c *host.Call, regex, text string, most int) (host.Value, error) {
	if delimiter, ok := plainDelimiter(regex); ok {
		return splitPlain(text, delimiter, most), c.Allocate(int64(len(text)))
	}
	return usePattern(c, regex, text, func(m *javaregex.Matcher) host.Value { return host.StringArray(m.Split(most)) })
}

// placeParts tells the parts of a text where they are written, so that a script that is cut into statements shows its mistakes in place.
func placeParts(whole source.Mapped, parts []host.Value) {
	end := 0
	for i, part := range parts {
		text := textOf(part)
		skipped := strings.Index(whole.Text[end:], text)
		if skipped < 0 { // half of a surrogate pair
			return
		}
		end += skipped + len(text)
		parts[i] = new(whole.Slice(end-len(text), end))
	}
}

func replacing(c *host.Call, replacement string) func(*javaregex.Matcher) host.Value {
	count := -1
	if strings.HasPrefix(c.Name, "replaceFirst") {
		count = 1
	}
	return func(m *javaregex.Matcher) host.Value {
		return m.Replace(count, func() string { return m.Expand(replacement) })
	}
}

func matches(m *javaregex.Matcher) host.Value { return m.Matches() }

func declareStringPatterns(m *host.Members) {
	m.Methods("split(String) String[]; split(String, int) String[]", func(c *host.Call) (host.Value, error) {
		parts, err := splitByPattern(c, c.Text(0), textOf(c.Receiver), c.Int(1))
		if whole, isWritten := c.Receiver.(*source.Mapped); isWritten && err == nil && c.Phase == host.Building {
			placeParts(*whole, as[*host.Array](parts).Items)
		}
		return parts, err
	})
	m.Method("matches(String) boolean", func(c *host.Call) (host.Value, error) {
		return usePattern(c, c.Text(0), textOf(c.Receiver), matches)
	})
	m.Methods("replaceAll(String, String) String; replaceFirst(String, String) String", func(c *host.Call) (host.Value, error) {
		return usePattern(c, c.Text(0), textOf(c.Receiver), replacing(c, c.Text(1)))
	})
	if m.Scala {
		ofText(m, "split(char) String[]", func(s string, c *host.Call) host.Value {
			return splitPlain(s, host.ToString(c.Arg(0)), 0)
		})
		ofText(m, "r() Pattern", func(s string, _ *host.Call) host.Value { return pattern{s} })
	}
}

func patternClasses() []host.Class {
	return []host.Class{class(pattern{}.JavaClass(), declarePattern), class(matcher{}.JavaClass(), declareMatcher)}
}

// declarePattern also serves Scala's Regex.
func declarePattern(m *host.Members) {
	using := func(signatures string, do func(c *host.Call, m *javaregex.Matcher) host.Value) {
		m.Methods(signatures, func(c *host.Call) (host.Value, error) {
			return usePattern(c, as[pattern](c.Receiver).text, host.ToString(c.Arg(0)), func(m *javaregex.Matcher) host.Value {
				return do(c, m)
			})
		})
	}
	pure(m, "static compile(String) Pattern", func(c *host.Call) host.Value { return pattern{c.Text(0)} })
	pure(m, "static quote(String) String", func(c *host.Call) host.Value { return `\Q` + c.Text(0) + `\E` })
	m.Method("static matches(String, String) boolean", func(c *host.Call) (host.Value, error) {
		return usePattern(c, c.Text(0), c.Text(1), matches)
	})
	m.Methods("split(String) String[]; split(String, int) String[]", func(c *host.Call) (host.Value, error) {
		return splitByPattern(c, as[pattern](c.Receiver).text, c.Text(0), c.Int(1))
	})
	using("matcher(Object) Matcher", func(_ *host.Call, m *javaregex.Matcher) host.Value { return matcher{m} })
	using("replaceAllIn(String, String) String; replaceFirstIn(String, String) String",
		func(c *host.Call, m *javaregex.Matcher) host.Value {
			return replacing(c, c.Text(1))(m)
		})
	using("findFirstIn(String); findAllIn(String)", func(c *host.Call, m *javaregex.Matcher) host.Value {
		found := &host.List{Class: host.SeqClass}
		if c.Name == "findFirstIn" {
			found.Class = host.OptionClass
		}
		for (found.Class == host.SeqClass || len(found.Items) == 0) && m.Find() {
			found.Items = append(found.Items, nullable(m.Group(0)))
		}
		return found
	})
	using("unapplySeq(Object)", func(_ *host.Call, m *javaregex.Matcher) host.Value {
		if !m.Matches() {
			return nil
		}
		groups := &host.List{Class: host.SeqClass}
		for i := range m.Groups() {
			groups.Items = append(groups.Items, nullable(m.Group(i+1)))
		}
		return groups
	})
}

func nullable(text string, ok bool) host.Value {
	if ok {
		return text
	}
	return nil
}

func declareMatcher(m *host.Members) {
	of := func(signatures string, do func(m matcher, c *host.Call) host.Value) {
		m.Methods(signatures, func(c *host.Call) (host.Value, error) {
			this := as[matcher](c.Receiver)
			result := do(this, c)
			return orThrow(result, this.Failure)
		})
	}
	of("find() boolean", func(m matcher, _ *host.Call) host.Value { return m.Find() })
	of("matches() boolean", func(m matcher, _ *host.Call) host.Value { return m.Matches() })
	of("group() String; group(int) String", func(m matcher, c *host.Call) host.Value { return nullable(m.Group(c.Int(0))) })
	of("group(String) String", func(m matcher, c *host.Call) host.Value { return nullable(m.Named(c.Text(0))) })
	of("groupCount() int", func(m matcher, _ *host.Call) host.Value { return int32(m.Groups()) })
	of("start() int; start(int) int", func(m matcher, c *host.Call) host.Value { return int32(m.Start(c.Int(0))) })
	of("end() int; end(int) int", func(m matcher, c *host.Call) host.Value { return int32(m.End(c.Int(0))) })
	of("replaceAll(String) String; replaceFirst(String) String", func(m matcher, c *host.Call) host.Value {
		return replacing(c, c.Text(0))(m.Matcher)
	})
}
