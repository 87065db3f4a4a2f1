package scan

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"tableplay/grammar/internal/syntax"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// Literal lowers a number, a character, a string in single double quotes, true, false or null.
func Literal(t *syntax.Token, negative bool) (jvm.Expr, *source.SyntaxError) {
	literal := &jvm.Literal{At: jvm.At{Range: t.Range}}
	switch t.Text[0] {
	case 'n':
	case 't', 'f':
		literal.Value = t.Text == "true"
	case '"':
		text, err := Unescape(t.Text[1:len(t.Text)-1], t.Range.Start+1)
		return &jvm.String{At: literal.At, Value: text}, err
	case '\'':
		return literal, character(t, literal)
	default:
		var expected string
		if literal.Value, expected = Number(t.Text, negative); expected != "" {
			err := t.Unexpected(expected)
			if expected == fitsInt {
				err.Repair = []source.Edit{source.Insert(t.Range.End, "L")}
			}
			return literal, err
		}
	}
	return literal, nil
}

func character(t *syntax.Token, literal *jvm.Literal) *source.SyntaxError {
	body := t.Text[1 : len(t.Text)-1]
	r, size := utf8.DecodeRuneInString(body)
	if r == '\\' {
		r, size = escape(body)
	}
	if size == 0 || size != len(body) || r > 0xffff || r < 0 {
		err := t.Unexpected("one character between single quotes")
		err.Repair = []source.Edit{source.Replace(t.Range, `"`+strings.ReplaceAll(body, `"`, `\"`)+`"`)}
		return err
	}
	literal.Value = jvm.Char(r)
	return nil
}

// Verbatim returns text that is written as it is at offset.
func Verbatim(text string, offset int) source.Mapped {
	return source.Written(text, source.Range{Start: offset, End: offset + len(text)})
}

// Unescape decodes the backslash escapes of text that is written at offset.
func Unescape(text string, offset int) (source.Mapped, *source.SyntaxError) {
	var parts []source.Mapped
	for {
		at := strings.IndexByte(text, '\\')
		if at < 0 && parts == nil {
			return Verbatim(text, offset), nil
		}
		if at < 0 {
			return source.Join(append(parts, Verbatim(text, offset))...), nil
		}
		r, size := escape(text[at:])
		if size == 0 {
			_, next := utf8.DecodeRuneInString(text[at+1:])
			return source.Mapped{}, &source.SyntaxError{
				Range: source.Range{Start: at, End: at + 1 + next}.Shift(offset), Found: text[at : at+1+next],
				Expected: `an escape such as \n or \\`, Repair: []source.Edit{source.Insert(offset+at, `\`)},
			}
		}
		if low, more := escape(text[at+size:]); utf16.IsSurrogate(r) && utf16.IsSurrogate(low) {
			r, size = utf16.DecodeRune(r, low), size+more
		}
		written := source.Range{Start: at, End: at + size}.Shift(offset)
		parts = append(parts, Verbatim(text[:at], offset), source.Written(string(r), written))
		text, offset = text[at+size:], written.End
	}
}

// escape decodes the escape that the text starts with. The size is 0 if there is none.
func escape(text string) (r rune, size int) {
	if len(text) < 2 || text[0] != '\\' {
		return 0, 0
	}
	if i := strings.IndexByte(`btnfrs"'\`, text[1]); i >= 0 {
		return rune("\b\t\n\f\r \"'\\"[i]), 2
	}
	if digits := strings.TrimLeft(text[1:], "u"); text[1] == 'u' && len(digits) >= 4 {
		if unit, err := strconv.ParseUint(digits[:4], 16, 16); err == nil {
			return rune(unit), len(text) - len(digits) + 4
		}
	}
	for i := 1; i < min(len(text), 4) && text[i] >= '0' && text[i] <= '7' && r < 0o40; i++ {
		r, size = r*8+rune(text[i]-'0'), i+1
	}
	return r, size
}
