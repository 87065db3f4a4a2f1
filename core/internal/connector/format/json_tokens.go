package format

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"tableplay/core/release"
)

type tokenKind uint8

const (
	endOfText tokenKind = iota
	objectStart
	objectEnd
	arrayStart
	arrayEnd
	keyToken
	stringToken
	integerToken
	fractionToken
	booleanToken
	nullToken
)

// scalar is a token, or a cell of CSV, which is a string.
type scalar struct {
	kind tokenKind
	text string
}

// scope is an object or an array that is open.
type scope struct {
	opener  byte
	at      int
	entries int
}

// tokenizer reads JSON at the pace of Jackson's parser, with its complaints. The pace decides which complaint Flink shows:
// a key is read together with the start of its value, but the body of a string only when it is asked for or left behind.
type tokenizer struct {
	scanner
	release release.Release
	scalar  scalar
	// afterKey is the token that follows the current key.
	afterKey scalar
	// inString says that the text at the cursor is the body of a string.
	inString bool
	open     []scope
	// complained says that a place has been named. Further complaints are ignored ones, and not worth counting lines for.
	complained bool
}

const anyValue = "(JSON String, Number, Array, Object or token 'null', 'true' or 'false')"

func (z *tokenizer) start(r release.Release, message string) {
	*z = tokenizer{scanner: scanner{text: message}, release: r, open: z.open[:0]}
	z.at = len(message) - len(strings.TrimPrefix(message, "\uFEFF"))
}

func malformed(format string, args ...any) *Fault {
	return newFault(Malformed, jackson+"core.JsonParseException", format, args...)
}

func endsEarly(where string) *Fault {
	return newFault(Malformed, jackson+"core.io.JsonEOFException", "Unexpected end-of-input%s", where)
}

func describeCharacter(c rune) string {
	switch {
	case unicode.IsControl(c):
		return fmt.Sprintf("(CTRL-CHAR, code %d)", c)
	case c > 255:
		return fmt.Sprintf("'%c' (code %[1]d / 0x%[1]x)", c)
	}
	return fmt.Sprintf("'%c' (code %[1]d)", c)
}

func unexpected(c rune, complaint string) *Fault {
	return malformed("Unexpected character (%s): %s", describeCharacter(c), complaint)
}

// location is how Jackson names the place where a scope opens.
func (z *tokenizer) location(at int) string {
	const mostShown = 500
	if z.complained {
		return ""
	}
	z.complained = true
	shown := "REDACTED (`StreamReadFeature.INCLUDE_SOURCE_IN_LOCATION` disabled)"
	if !z.release.Has(release.Jackson218) {
		shown = `(byte[])"` + strings.ToValidUTF8(z.text[:min(len(z.text), mostShown)], "\uFFFD") + `"`
		if len(z.text) > mostShown {
			shown += fmt.Sprintf("[truncated %d bytes]", len(z.text)-mostShown)
		}
	}
	if at < 0 && z.release.Has(release.Jackson218) {
		return fmt.Sprintf("[Source: %s; line: 1]", shown)
	}
	if at < 0 {
		return fmt.Sprintf("[Source: %s; line: 1, column: 0]", shown)
	}
	before := z.text[:at]
	return fmt.Sprintf("[Source: %s; line: %d, column: %d]", shown, 1+strings.Count(before, "\n"), at-strings.LastIndexByte(before, '\n'))
}

func (z *tokenizer) innermost() (s scope, name string) {
	if len(z.open) == 0 {
		return scope{at: -1}, "root"
	}
	s = z.open[len(z.open)-1]
	if s.opener == '{' {
		return s, "Object"
	}
	return s, "Array"
}

// significant takes the next byte that is not white space. It is -1 at the end.
func (z *tokenizer) significant() (rune, *Fault) {
	for z.at < len(z.text) {
		c := rune(z.text[z.at])
		z.at++
		switch {
		case c == '/':
			return c, unexpected(c, "maybe a (non-standard) comment? (not recognized as one since Feature 'ALLOW_COMMENTS' not enabled for parser)")
		case c > ' ':
			return c, nil
		case c != ' ' && c != '\t' && c != '\r' && c != '\n':
			return c, malformed(`Illegal character (%s): only regular white space (\r, \n, \t) is allowed between tokens`, describeCharacter(c))
		}
	}
	return -1, nil
}

// required is significant where the text may not end. The exception's class is another round a colon.
func (z *tokenizer) required() (rune, *Fault) {
	c, fault := z.significant()
	_, name := z.innermost()
	switch {
	case c < 0 && z.scalar.kind == keyToken:
		return c, endsEarly(" within/between Object entries")
	case c < 0:
		return c, malformed("Unexpected end-of-input within/between %s entries", name)
	}
	return c, fault
}

// next moves to the next token.
func (z *tokenizer) next() *Fault {
	if z.scalar.kind == keyToken {
		z.accept(z.afterKey)
		return nil
	}
	if fault := z.finishString(); fault != nil {
		return fault
	}
	c, fault := z.significant()
	within, name := z.innermost()
	switch {
	case fault != nil:
		return fault
	case c < 0 && len(z.open) > 0:
		return endsEarly(fmt.Sprintf(": expected close marker for %s (start marker at %s)", name, z.location(within.at)))
	case c < 0:
		z.scalar = scalar{}
		return nil
	case c == '}' || c == ']':
		return z.close(c)
	}
	if len(z.open) > 0 {
		z.open[len(z.open)-1].entries++
	}
	if within.entries > 0 {
		if c != ',' {
			return unexpected(c, "was expecting comma to separate "+name+" entries")
		}
		if c, fault = z.required(); fault != nil {
			return fault
		}
	}
	if within.opener == '{' {
		return z.readKey(c)
	}
	token, fault := z.readValue(c)
	if fault == nil {
		z.accept(token)
	}
	return fault
}

func (z *tokenizer) accept(token scalar) {
	z.scalar = token
	if token.kind == objectStart || token.kind == arrayStart {
		z.open = append(z.open, scope{opener: token.text[0], at: z.at - 1})
	}
}

func (z *tokenizer) close(closer rune) *Fault {
	within, name := z.innermost()
	kind, opener, other := objectEnd, byte('{'), ']'
	if closer == ']' {
		kind, opener, other = arrayEnd, '[', '}'
	}
	if within.opener != opener {
		return malformed("Unexpected close marker '%c': expected '%c' (for %s starting at %s)", closer, other, name, z.location(within.at))
	}
	z.open, z.scalar = z.open[:len(z.open)-1], scalar{kind, string(closer)}
	return nil
}

// whole returns the character whose first byte was just taken, and takes the rest.
func (z *tokenizer) whole() rune {
	c, size := utf8.DecodeRuneInString(z.text[z.at-1:])
	z.at += size - 1
	return c
}

func (z *tokenizer) readKey(c rune) *Fault {
	if c != '"' {
		return unexpected(z.whole()&0xffff, "was expecting double-quote to start field name")
	}
	if z.at == len(z.text) {
		return endsEarly(`: was expecting closing '"' for name`)
	}
	key, fault := z.readString(" in field name")
	if fault != nil {
		return fault
	}
	z.scalar = scalar{keyToken, key}
	if c, fault = z.required(); fault != nil {
		return fault
	}
	if c != ':' {
		return unexpected(c, "was expecting a colon to separate field name and value")
	}
	if c, fault = z.required(); fault != nil {
		return fault
	}
	token, fault := z.readValue(c)
	if fault == nil {
		z.afterKey = token
	}
	return fault
}

// finishString reads the body of the current string into its token.
func (z *tokenizer) finishString() (fault *Fault) {
	if z.inString && z.scalar.kind == stringToken {
		z.inString = false
		z.scalar.text, fault = z.readString(" in VALUE_STRING")
	}
	return fault
}

func (z *tokenizer) readString(where string) (string, *Fault) {
	var unescaped []byte
	for {
		rest := z.text[z.at:]
		end := 0
		for end < len(rest) && rest[end] != '"' && rest[end] != '\\' {
			end++
		}
		if end == len(rest) {
			z.at = len(z.text)
			return "", endsEarly(where)
		}
		z.at += end + 1
		if rest[end] == '"' && unescaped == nil {
			return rest[:end], nil
		}
		unescaped = append(unescaped, rest[:end]...)
		if rest[end] == '"' {
			return string(unescaped), nil
		}
		c, fault := z.readEscape()
		if fault != nil {
			return "", fault
		}
		unescaped = utf8.AppendRune(unescaped, z.completePair(c))
	}
}

// completePair joins half a surrogate pair with the escape that follows. A lone half becomes '?', as when Java encodes it.
func (z *tokenizer) completePair(c rune) rune {
	if !utf16.IsSurrogate(c) {
		return c
	}
	if rest := z.text[z.at:]; len(rest) >= 6 && strings.HasPrefix(rest, `\u`) {
		second, _ := strconv.ParseUint(rest[2:6], 16, 16)
		if joined := utf16.DecodeRune(c, rune(second)); joined != utf8.RuneError {
			z.at += 6
			return joined
		}
	}
	return '?'
}

func (z *tokenizer) readEscape() (code rune, fault *Fault) {
	for place := range 5 {
		if z.at == len(z.text) {
			return 0, endsEarly(" in character escape sequence")
		}
		c := z.text[z.at]
		z.at++
		short, digit := strings.IndexByte(`"\/bfnrt`, c), strings.IndexByte("0123456789abcdef0123456789ABCDEF", c)
		switch {
		case place == 0 && short >= 0:
			return rune("\"\\/\b\f\n\r\t"[short]), nil
		case place == 0 && c != 'u':
			return 0, malformed("Unrecognized character escape %s", describeCharacter(z.whole()&0xffff))
		case place > 0 && digit < 0:
			return 0, unexpected(rune(c), "expected a hex-digit for character escape sequence")
		case place > 0:
			code = code<<4 | rune(digit%16)
		}
	}
	return code, nil
}
