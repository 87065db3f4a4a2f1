package jdk

import (
	"encoding/base64"
	"regexp"
	"strings"
	"unicode"

	"github.com/cockroachdb/apd/v3"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/internal/lang/jvm/host"
)

// textToolClasses are the helpers with which parsing steps take a line apart, or put one together.
func textToolClasses() []host.Class {
	return []host.Class{
		class((*tokenizer).JavaClass(nil), declareTokenizer),
		class((*joiner).JavaClass(nil), declareJoiner),
		class(numberFormat{}.JavaClass(), declareNumberFormat),
		class(base64Coder{}.JavaClass(), declareBase64),
		class("org.apache.commons.lang3.StringUtils", declareStringUtils),
		class("org.apache.flink.util.StringUtils", declareStringUtils),
	}
}

func splitAtAny(text, delimiters string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(delimiters, r) })
}

type tokenizer struct{ rest []string }

func (*tokenizer) JavaClass() string { return "java.util.StringTokenizer" }

func declareTokenizer(m *host.Members) {
	m.Methods("new(String); new(String, String)", func(c *host.Call) (host.Value, error) {
		delimiters := " \t\n\r\f"
		if len(c.Args) == 2 {
			delimiters = c.Text(1)
		}
		return &tokenizer{splitAtAny(c.Text(0), delimiters)}, c.Allocate(int64(len(c.Text(0))))
	})
	on(m, "hasMoreTokens() boolean; hasMoreElements() boolean", func(t *tokenizer, _ *host.Call) host.Value { return len(t.rest) > 0 })
	on(m, "countTokens() int", func(t *tokenizer, _ *host.Call) host.Value { return int32(len(t.rest)) })
	m.Methods("nextToken() String; nextElement() String", func(c *host.Call) (host.Value, error) {
		return takeNext(&as[*tokenizer](c.Receiver).rest)
	})
}

type joiner struct {
	separator, open, end string
	parts                []host.Value
}

func (*joiner) JavaClass() string { return "java.util.StringJoiner" }

func (j *joiner) String() string {
	return j.open + (&builder{j.separated()}).String() + j.end
}

func (j *joiner) separated() (parts []host.Value) {
	for _, part := range j.parts {
		parts = append(parts, j.separator, part)
	}
	return parts[min(1, len(parts)):]
}

func declareJoiner(m *host.Members) {
	pure(m, "new(String); new(String, String, String)", func(c *host.Call) host.Value {
		return &joiner{separator: c.Text(0), open: c.Text(1), end: c.Text(2)}
	})
	m.Method("add(?) Self", func(c *host.Call) (host.Value, error) {
		return c.Receiver, addPart(c, &as[*joiner](c.Receiver).parts)
	})
	m.Method("toString() String", func(c *host.Call) (host.Value, error) {
		j := as[*joiner](c.Receiver)
		return join(c, j.parts, j.open, j.separator, j.end)
	})
}

// numberFormat is a DecimalFormat whose pattern has only digits, such as #,##0.00.
type numberFormat struct{ wholeDigits, group, leastPlaces, mostPlaces int }

func (numberFormat) JavaClass() string { return "java.text.DecimalFormat" }

func declareNumberFormat(m *host.Members) {
	digitsOnly := regexp.MustCompile(`^([#,]*[0,]*)(?:\.(0*)(#*))?$`)
	m.Method("new(String)", func(c *host.Call) (host.Value, error) {
		parts := digitsOnly.FindStringSubmatch(c.Text(0))
		if parts == nil || parts[1] == "" || len(parts[0]) > 64 || strings.HasSuffix(parts[0], ".") {
			return nil, diag.Unsupported("DecimalFormat(%q)", c.Text(0))
		}
		f := numberFormat{wholeDigits: strings.Count(parts[1], "0"), leastPlaces: len(parts[2]), mostPlaces: len(parts[2]) + len(parts[3])}
		if comma := strings.LastIndexByte(parts[1], ','); comma >= 0 {
			f.group = len(parts[1]) - comma - 1
		}
		if f.leastPlaces == 0 {
			f.wholeDigits = max(f.wholeDigits, 1)
		}
		return f, nil
	})
	m.Method("format(Number) String", func(c *host.Call) (host.Value, error) {
		c.Name = "new" // a tie is broken by the double's exact value
		exact, err := newDecimal(c)
		if _, failure := javanum.ParseDecimal(host.ToString(c.Arg(0))); err != nil || failure != nil {
			return nil, diag.Unsupported("DecimalFormat.format(%s)", host.ToString(c.Arg(0)))
		}
		return as[numberFormat](c.Receiver).format(as[*apd.Decimal](exact)), nil
	})
}

func (f numberFormat) format(d *apd.Decimal) string {
	rounded := javanum.SetScale(new(apd.Decimal).Abs(d), f.mostPlaces, apd.RoundHalfEven)
	whole, fraction, _ := strings.Cut(javanum.PlainString(rounded), ".")
	whole = strings.TrimPrefix(whole, "0")
	whole = strings.Repeat("0", max(0, f.wholeDigits-len(whole))) + whole
	for at := len(whole) - f.group; f.group > 0 && at > 0; at -= f.group {
		whole = whole[:at] + "," + whole[at:]
	}
	if fraction = fraction[:max(f.leastPlaces, len(strings.TrimRight(fraction, "0")))]; fraction != "" {
		whole += "." + fraction
	}
	if d.Negative {
		return "-" + whole
	}
	return whole
}

type base64Coder struct{}

func (base64Coder) JavaClass() string { return "java.util.Base64" }

func declareBase64(m *host.Members) {
	pure(m, "static getDecoder() Base64; static getEncoder() Base64", func(*host.Call) host.Value { return base64Coder{} })
	m.Method("encodeToString(byte[]) String", func(c *host.Call) (host.Value, error) {
		if c.Arg(0) == nil {
			return nil, host.NullPointer()
		}
		text := base64.StdEncoding.EncodeToString(host.Bytes(as[*host.Array](c.Arg(0))))
		return text, c.Allocate(int64(len(text)))
	})
	m.Method("decode(String) byte[]", func(c *host.Call) (host.Value, error) {
		bytes, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(c.Text(0), "="))
		if err != nil {
			return nil, diag.Unsupported("Base64.decode(%.40q)", c.Text(0))
		}
		return host.ByteArray(string(bytes)), c.Allocate(int64(len(bytes)))
	})
}

// declareStringUtils serves the classes of that name in Commons Lang and in Flink.
func declareStringUtils(m *host.Members) {
	test := func(names, negated string, holds func(string) bool) {
		for name := range strings.SplitSeq(names, " ") {
			linear(m, "static "+name+"(String) boolean", func(c *host.Call) host.Value { return holds(c.Text(0)) })
		}
		for name := range strings.SplitSeq(negated, " ") {
			linear(m, "static "+name+"(String) boolean", func(c *host.Call) host.Value { return !holds(c.Text(0)) })
		}
	}
	test("isEmpty", "isNotEmpty isNoneEmpty", func(s string) bool { return s == "" })
	test("isBlank isNullOrWhitespaceOnly", "isNotBlank isNoneBlank", func(s string) bool { return strings.TrimSpace(s) == "" })
	linear(m, "static isNumeric(String) boolean", func(c *host.Call) host.Value {
		return c.Text(0) != "" && strings.TrimFunc(c.Text(0), unicode.IsDigit) == ""
	})
	linear(m, "static equals(String, String) boolean", func(c *host.Call) host.Value { return host.Equal(c.Arg(0), c.Arg(1)) })
	linear(m, "static trimToEmpty(String) String", func(c *host.Call) host.Value { return javanum.Trim(c.Text(0)) })
	linear(m, "static split(String, String) String[]", func(c *host.Call) host.Value {
		return host.StringArray(splitAtAny(c.Text(0), c.Text(1)))
	})
	keepingNull := func(signatures string, do func(s string, c *host.Call) string) {
		linear(m, signatures, func(c *host.Call) host.Value {
			if c.Arg(0) == nil {
				return nil
			}
			return do(c.Text(0), c)
		})
	}
	keepingNull("static trim(String) String", func(s string, _ *host.Call) string { return javanum.Trim(s) })
	keepingNull("static capitalize(String) String", func(s string, _ *host.Call) string { return capitalized(s) })
	keepingNull("static substringBefore(String, String) String", func(s string, c *host.Call) string {
		before, _, _ := strings.Cut(s, c.Text(1))
		return before
	})
	keepingNull("static substringAfter(String, String) String", func(s string, c *host.Call) string {
		_, after, _ := strings.Cut(s, c.Text(1))
		return after
	})
}
