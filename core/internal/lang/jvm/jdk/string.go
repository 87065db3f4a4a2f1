package jdk

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/java/javaregex"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/release"
	"tableplay/grammar/source"
)

func stringClasses() []host.Class {
	return slices.Concat([]host.Class{
		class(host.StringClass, declareString, "CharSequence", "Comparable"),
		class(host.StringClass, declareStringStatics),
		class(host.StringClass, declareStringPatterns),
		class("java.lang.StringBuilder", declareBuilder, "CharSequence"),
		class("java.lang.StringBuffer", declareBuilder, "CharSequence"),
		class("java.lang.Character", declareCharacter),
		class("java.nio.charset.StandardCharsets", func(m *host.Members) { m.Constant("UTF_8", "UTF-8") }),
		class("java.net.URLEncoder", declareURLCoder("encode", function.EncodeURL)),
		class("java.net.URLDecoder", declareURLCoder("decode", function.DecodeURL)),
		class("java.util.Locale", func(m *host.Members) {
			for _, name := range []string{"ROOT", "US", "ENGLISH", "CHINA", "CHINESE"} {
				m.Constant(name, host.Enum{Class: "java.util.Locale", Name: name})
			}
		}),
	}, patternClasses(), textToolClasses())
}

func textOf(v host.Value) string {
	text, _ := host.Text(v)
	return text
}

// ofText declares a method of a string that cannot fail. Its work is in proportion to the string's length.
func ofText(m *host.Members, signatures string, do func(s string, c *host.Call) host.Value) {
	m.Methods(signatures, func(c *host.Call) (host.Value, error) {
		if len(c.Args) > 0 && c.Arg(0) == nil && c.Name != "equalsIgnoreCase" {
			return nil, host.NullPointer()
		}
		s := textOf(c.Receiver)
		return do(s, c), c.Allocate(int64(len(s)))
	})
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// length counts UTF-16 units, as Java does.
func length(s string) int {
	if isASCII(s) {
		return len(s)
	}
	return len(javaregex.Units(s))
}

// cut returns the UTF-16 units from start to end, which must be in range.
func cut(s string, start, end int) string {
	if isASCII(s) {
		return s[start:end]
	}
	return javaregex.Text(javaregex.Units(s)[start:end])
}

func capitalized(s string) string {
	first := min(1, length(s))
	return strings.ToUpper(cut(s, 0, first)) + cut(s, first, length(s))
}

func outOfString(c *host.Call, index int, modern string, args ...any) error {
	const class = "java.lang.StringIndexOutOfBoundsException"
	if modern != "" && c.Job.Has(release.IndexErrorsGiveLength) {
		return host.Throw(class, modern, args...)
	}
	return host.Throw(class, "String index out of range: %d", index)
}

func substring(c *host.Call) (host.Value, error) {
	s := index(c)
	n := s.length()
	start, end := c.Int(0), n
	if len(c.Args) == 2 {
		end = c.Int(1)
	}
	if start < 0 || start > end || end > n {
		index := end - start
		if start < 0 {
			index = start
		} else if end > n {
			index = end
		}
		return nil, outOfString(c, index, "begin %d, end %d, length %d", start, end, n)
	}
	return s.cut(start, end), c.Allocate(int64(end - start))
}

// keepPlaces returns part of a string, which still knows where it was written if the string did.
func keepPlaces(v host.Value, start, end int) host.Value {
	if written, ok := v.(*source.Mapped); ok {
		part := written.Slice(start, end)
		return &part
	}
	return textOf(v)[start:end]
}

func trim(c *host.Call, isSpace func(rune) bool) host.Value {
	s := textOf(c.Receiver)
	start, end := len(s)-len(strings.TrimLeftFunc(s, isSpace)), len(strings.TrimRightFunc(s, isSpace))
	return keepPlaces(c.Receiver, min(start, end), end)
}

func declareString(m *host.Members) {
	pure(m, "length() int", func(c *host.Call) host.Value { return int32(index(c).length()) })
	pure(m, "isEmpty() boolean", func(c *host.Call) host.Value { return textOf(c.Receiver) == "" })
	ofText(m, "isBlank() boolean", func(s string, _ *host.Call) host.Value { return strings.TrimSpace(s) == "" })
	linear(m, "trim() String", func(c *host.Call) host.Value { return trim(c, func(r rune) bool { return r <= ' ' }) })
	linear(m, "strip() String", func(c *host.Call) host.Value { return trim(c, unicode.IsSpace) })
	ofText(m, "toLowerCase() String; toLowerCase(?) String", func(s string, _ *host.Call) host.Value { return strings.ToLower(s) })
	ofText(m, "toUpperCase() String; toUpperCase(?) String", func(s string, _ *host.Call) host.Value {
		return strings.ToUpper(strings.ReplaceAll(s, "ß", "SS"))
	})
	ofText(m, "contains(Object) boolean", func(s string, c *host.Call) host.Value {
		return strings.Contains(s, host.ToString(c.Arg(0)))
	})
	ofText(m, "startsWith(String) boolean", func(s string, c *host.Call) host.Value { return strings.HasPrefix(s, c.Text(0)) })
	ofText(m, "endsWith(String) boolean", func(s string, c *host.Call) host.Value { return strings.HasSuffix(s, c.Text(0)) })
	ofText(m, "equalsIgnoreCase(String) boolean", func(s string, c *host.Call) host.Value {
		return c.Arg(0) != nil && strings.EqualFold(s, c.Text(0))
	})
	m.Methods("indexOf(Object) int; indexOf(Object, int) int", indexOf)
	ofText(m, "lastIndexOf(Object) int", lastIndexOf)
	ofText(m, "concat(String) String", func(s string, c *host.Call) host.Value { return s + c.Text(0) })
	ofText(m, "toCharArray() char[]", func(s string, c *host.Call) host.Value {
		return &host.Array{Elem: c.Library.Type("char"), Items: host.Chars(s)}
	})
	ofText(m, "chars() Stream", func(s string, _ *host.Call) host.Value {
		units := &host.List{Class: streamClass}
		for _, unit := range javaregex.Units(s) {
			units.Items = append(units.Items, int32(unit))
		}
		return units
	})
	ofText(m, "lines() Stream", func(s string, _ *host.Call) host.Value {
		lines := &host.List{Class: streamClass}
		for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(s)) {
			lines.Items = append(lines.Items, strings.TrimSuffix(line, "\n"))
		}
		return lines
	})
	m.Method("getBytes(Object...) byte[]", func(c *host.Call) (host.Value, error) {
		s := textOf(c.Receiver)
		return host.ByteArray(s), cmp.Or(checkCharset(c.Arg(0), s), spendOnOperands(c))
	})
	ofText(m, "compareTo(String) int", func(s string, c *host.Call) host.Value {
		a, b := javaregex.Units(s), javaregex.Units(c.Text(0))
		for i := range min(len(a), len(b)) {
			if a[i] != b[i] {
				return int32(a[i]) - int32(b[i])
			}
		}
		return int32(len(a) - len(b))
	})
	pure(m, "intern() String", receiver)
	m.Methods("substring(int) String; substring(int, int) String", substring)
	m.Method("charAt(int) char", charAt)
	m.Method("replace(Object, Object) String", func(c *host.Call) (host.Value, error) {
		s, old, replacement := textOf(c.Receiver), host.ToString(c.Arg(0)), host.ToString(c.Arg(1))
		if err := c.Allocate(int64(len(s) + strings.Count(s, old)*len(replacement))); err != nil {
			return nil, err
		}
		return strings.ReplaceAll(s, old, replacement), nil
	})
	m.Method("repeat(int) String", repeat)
	m.Method("formatted(Object...) String", func(c *host.Call) (host.Value, error) {
		return formatWritten(c, c.Receiver, c.Values(0))
	})
}

// checkCharset refuses one that would not read a text's bytes as UTF-8 does. Nil is the default.
func checkCharset(charset host.Value, text string) error {
	name := strings.ReplaceAll(strings.ToUpper(textOf(charset)), "-", "")
	if charset == nil || name == "UTF8" || isASCII(text) && slices.Contains([]string{"USASCII", "ISO88591", "GBK", "GB2312"}, name) {
		return nil
	}
	return diag.Unsupported("%s", host.ToString(charset))
}

func repeat(c *host.Call) (host.Value, error) {
	s, count := textOf(c.Receiver), max(0, c.Int(0))
	if err := c.Allocate(int64(len(s)) * int64(count)); err != nil {
		return nil, err
	}
	return strings.Repeat(s, count), nil
}

func declareStringStatics(m *host.Members) {
	m.Methods("static valueOf(Object) String; new(); new(Object); new(Object, Object)", func(c *host.Call) (host.Value, error) {
		array, isArray := c.Arg(0).(*host.Array)
		switch {
		case len(c.Args) == 0:
			return "", nil
		case isArray && array.Elem.Name == "byte":
			text := string(host.Bytes(array))
			return text, cmp.Or(checkCharset(c.Arg(1), text), spendOnOperands(c))
		case isArray && array.Elem.Name == "char":
			if unknown := firstUnknown(array.Items...); unknown != nil {
				return join(c, array.Items, "", "", "")
			}
			return textOfChars(array), spendOnOperands(c)
		}
		return host.ToString(c.Arg(0)), spendOnOperands(c)
	})
	m.Method("static join(String, Object...) String", func(c *host.Call) (host.Value, error) {
		items, ok := host.Items(c.Arg(1))
		if !ok {
			items = c.Values(1)
		}
		return join(c, items, "", c.Text(0), "")
	})
	m.Method("static format(String, Object...) String", func(c *host.Call) (host.Value, error) {
		return formatWritten(c, c.Arg(0), c.Values(1))
	})
	m.Method("static format(Locale, String, Object...) String", func(c *host.Call) (host.Value, error) {
		return format(c, c.Text(1), c.Values(2))
	})
}

func join(c *host.Call, items []host.Value, open, separator, end string) (host.Value, error) {
	if unknown := firstUnknown(items...); unknown != nil {
		c.Args = []host.Arg{{Value: unknown}}
		return c.Derive(c.Library.Type("String")), nil
	}
	parts := []source.Mapped{source.Unmapped(open)}
	size := 0
	for i, item := range items {
		part := host.ToMapped(item)
		if i > 0 {
			parts = append(parts, source.Unmapped(separator))
		}
		if parts, size = append(parts, part), size+len(separator)+len(part.Text); size > limit.ValueBytes {
			break
		}
	}
	if err := c.Allocate(int64(size)); err != nil {
		return nil, err
	}
	return computed(c, source.Join(append(parts, source.Unmapped(end))...)), nil
}

// computed returns text that was put together, with its places only while they are of use.
func computed(c *host.Call, text source.Mapped) host.Value {
	if c.Phase == host.Building {
		return &text
	}
	return text.Text
}

// catchable makes an exception of another package's one that the program can catch.
func catchable(failure *diag.Failure) error {
	if failure.Verdict != diag.Rejected {
		return failure
	}
	return host.Throw(failure.Class, "%s", failure.Message)
}

// orThrow returns a result, or else its failure as an exception that the program can catch.
func orThrow(result host.Value, failure *diag.Failure) (host.Value, error) {
	if failure != nil {
		return nil, catchable(failure)
	}
	return result, nil
}

func declareCharacter(m *host.Members) {
	char := func(c *host.Call) rune {
		if c.Receiver != nil {
			return rune(as[host.Char](c.Receiver))
		}
		return rune(c.Int(0))
	}
	tests := map[string]func(rune) bool{
		"isDigit": unicode.IsDigit, "isLetter": unicode.IsLetter, "isWhitespace": unicode.IsSpace, "isUpperCase": unicode.IsUpper,
		"isLowerCase": unicode.IsLower, "isUpper": unicode.IsUpper, "isLower": unicode.IsLower,
		"isLetterOrDigit": func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) },
	}
	for name, test := range tests {
		pure(m, "static "+name+"(int) boolean;"+name+"() boolean", func(c *host.Call) host.Value { return test(char(c)) })
	}
	pure(m, "static toUpperCase(char) char; toUpper() char", func(c *host.Call) host.Value {
		return host.Char(unicode.ToUpper(char(c)))
	})
	pure(m, "static toLowerCase(char) char; toLower() char", func(c *host.Call) host.Value {
		return host.Char(unicode.ToLower(char(c)))
	})
	pure(m, "static valueOf(char) Character; charValue() char", func(c *host.Call) host.Value { return host.Char(char(c)) })
	pure(m, "toInt() int", func(c *host.Call) host.Value { return char(c) })
}

func declareURLCoder(name string, convert func(string) (string, bool)) func(*host.Members) {
	return func(m *host.Members) {
		m.Method("static "+name+"(String, Object) String", func(c *host.Call) (host.Value, error) {
			converted, ok := convert(c.Text(0))
			if !ok || c.Arg(0) == nil || !strings.EqualFold(c.Text(1), "UTF-8") {
				return nil, diag.Unsupported("%s(%.40q, %.40q)", name, c.Text(0), c.Text(1))
			}
			return converted, c.Allocate(int64(len(converted)))
		})
	}
}
