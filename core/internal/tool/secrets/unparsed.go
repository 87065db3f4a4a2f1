package secrets

import (
	"strings"

	"tableplay/grammar/source"
)

// unescape returns the value of a literal's inside, which stands at offset. The escape is a backslash, or SQL's doubled quote.
func unescape(text string, offset int, escape byte) source.Mapped {
	var parts []source.Mapped
	for {
		at := strings.IndexByte(text, escape)
		if at < 0 || at == len(text)-1 {
			return source.Join(append(parts, source.Written(text, source.Range{End: len(text)}.Shift(offset)))...)
		}
		meant := text[at+1 : at+2]
		if oneOf(meant, "n r t") {
			meant = "\n"
		}
		parts = append(parts, source.Written(text[:at], source.Range{End: at}.Shift(offset)),
			source.Written(meant, source.Range{Start: at, End: at + 2}.Shift(offset)))
		text, offset = text[at+2:], offset+at+2
	}
}

// inUnparsed finds the secrets in code that has no tree: a statement with a syntax error, or one in a comment.
// A string there is taken for a secret if it follows a secret's name, or is a later argument of a call that takes one.
func inUnparsed(text string) []source.Range {
	found := inCodeText(text)
	var after suspicion
	// argument counts the commas in a call that takes credentials. It is -1 outside one.
	argument, firstSecret := -1, 0
	for at := 0; at < len(text); {
		start := at
		switch b := text[at]; {
		case b == '"':
			var inside source.Range
			inside, at = stringAt(text, at)
			value := unescape(inside.In(text), inside.Start, '\\')
			if argument >= firstSecret {
				after = certain
			}
			named := suspectKey(value.Text)
			if after.covers(value.Text) && (named == harmless || looksRandom(value.Text)) {
				found = append(found, inside)
				continue
			}
			after = named
			for _, secret := range inString(value.Text) {
				found = append(found, value.Locate(secret))
			}
		case isWordByte(b):
			for at < len(text) && isWordByte(text[at]) {
				at++
			}
			name := text[start:at]
			if !oneOf(name, "String is") {
				after = suspectKeyConstant(name)
			}
			if places := secretArguments("", name, 3); len(places) > 0 && strings.HasPrefix(text[at:], "(") {
				argument, firstSecret = 0, min(places[0], 1)
			}
		default:
			at++
			if b == ',' && argument >= 0 {
				argument++
			} else if b == ')' || b == ';' {
				after, argument = harmless, -1
			}
		}
	}
	return found
}

// stringAt returns the inside of the string that opens at an offset, and the offset after it. It need not be closed.
func stringAt(text string, at int) (inside source.Range, next int) {
	if rest, isBlock := strings.CutPrefix(text[at:], `"""`); isBlock {
		body, _, _ := strings.Cut(rest, `"""`)
		inside = source.Range{End: len(body)}.Shift(at + 3)
		return inside, min(len(text), inside.End+3)
	}
	inside = source.Range{End: quotedLength(text[at+1:], `"`)}.Shift(at + 1)
	return inside, min(len(text), inside.End+1)
}
