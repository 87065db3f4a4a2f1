package format

import (
	"strings"
	"unicode"
)

// readValue reads a value whose first byte was just taken, or the start of one that holds more.
func (z *tokenizer) readValue(c rune) (scalar, *Fault) {
	switch c {
	case '{':
		return scalar{objectStart, "{"}, nil
	case '[':
		return scalar{arrayStart, "["}, nil
	case '"':
		z.inString = true
		return scalar{kind: stringToken}, nil
	case 't':
		return scalar{booleanToken, "true"}, z.readWord("true", 1)
	case 'f':
		return scalar{booleanToken, "false"}, z.readWord("false", 1)
	case 'n':
		return scalar{nullToken, "null"}, z.readWord("null", 1)
	case 'N':
		return scalar{}, z.refuseWord("NaN", 1)
	case 'I':
		return scalar{}, z.refuseWord("Infinity", 1)
	case '-', '+', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		return z.readNumber()
	}
	within, _ := z.innermost()
	switch {
	case c == '}' || c == ',' || c == ']' && within.opener == '[':
		return scalar{}, unexpected(c, "expected a value")
	case isWordPart(c) && !unicode.IsControl(c):
		return scalar{}, z.unrecognised(string(c))
	}
	return scalar{}, unexpected(c, "expected a valid value "+anyValue)
}

// isWordPart is Character.isJavaIdentifierPart.
func isWordPart(c rune) bool {
	ignorable := c <= 8 || c >= 0xe && c <= 0x1b || c >= 0x7f && c <= 0x9f
	return ignorable || unicode.IsLetter(c) || unicode.IsDigit(c) || c == '_' || c == '$' || c >= '¢' && c <= '¥'
}

// readWord takes the rest of a word, of which some letters have been taken.
func (z *tokenizer) readWord(word string, taken int) *Fault {
	for ; taken < len(word); taken++ {
		if z.at == len(z.text) || z.text[z.at] != word[taken] {
			return z.unrecognised(word[:taken])
		}
		z.at++
	}
	if z.at < len(z.text) && z.text[z.at] >= '0' && isWordPart(rune(z.text[z.at])) {
		return z.unrecognised(word)
	}
	return nil
}

func (z *tokenizer) refuseWord(word string, taken int) *Fault {
	if fault := z.readWord(word, taken); fault != nil {
		return fault
	}
	return malformed("Non-standard token '%s': enable `JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS` to allow", word)
}

// unrecognised takes the rest of a word that JSON does not have, and the character after it.
func (z *tokenizer) unrecognised(word string) *Fault {
	const longest = 256
	letters := []rune(word)
	for z.at < len(z.text) {
		z.at++
		if b := z.text[z.at-1]; b&0xc0 == 0x80 {
			return malformed("Invalid UTF-8 start byte 0x%x", b)
		}
		c := z.whole()
		if !isWordPart(c) {
			break
		}
		letters = append(letters, c)
		if len(letters) >= longest {
			letters = append(letters, '.', '.', '.')
			break
		}
	}
	return malformed("Unrecognized token '%s': was expecting %s", string(letters), anyValue)
}

func (z *tokenizer) digits() int {
	count := z.digitsAhead()
	z.at += count
	return count
}

// badNumber takes the character that spoils a number. At the end of the text, Jackson blames the last one.
func (z *tokenizer) badNumber(complaint string) *Fault {
	z.at = min(z.at+1, len(z.text))
	return malformed("Unexpected character (%s) in numeric value: %s", describeCharacter(rune(z.text[z.at-1])), complaint)
}

func (z *tokenizer) readNumber() (scalar, *Fault) {
	z.at--
	start, kind := z.at, integerToken
	if z.skip("+-") {
		if fault := z.checkSign(z.text[start]); fault != nil {
			return scalar{}, fault
		}
	}
	first := z.at
	if z.digits() > 1 && z.text[first] == '0' {
		z.at = first + 1
		return scalar{}, malformed("Invalid numeric value: Leading zeroes not allowed")
	}
	if z.skip(".") {
		kind = fractionToken
		if z.digits() == 0 {
			return scalar{}, z.badNumber("Decimal point not followed by a digit")
		}
	}
	if z.skip("eE") {
		kind = fractionToken
		z.skip("+-")
		if z.at == len(z.text) {
			return scalar{}, endsEarly(" in null")
		}
		if z.digits() == 0 {
			return scalar{}, z.badNumber("Exponent indicator not followed by a digit")
		}
	}
	if len(z.open) == 0 && z.at < len(z.text) && z.text[z.at] > ' ' {
		return scalar{}, unexpected(rune(z.text[z.at]), "Expected space separating root-level values")
	}
	return scalar{kind, z.text[start:z.at]}, nil
}

// checkSign looks at what follows a sign.
func (z *tokenizer) checkSign(sign byte) *Fault {
	rest := z.text[z.at:]
	switch {
	case rest == "":
		return endsEarly(" in a Number value")
	case strings.HasPrefix(rest, "IN"):
		z.at += 2
		return z.refuseWord(string(sign)+"INF", 3)
	case strings.HasPrefix(rest, "In"):
		z.at += 2
		return z.refuseWord(string(sign)+"Infinity", 3)
	case sign == '+':
		z.at++
		return malformed("Unexpected character ('+' (code 43)) in numeric value: JSON spec does not allow numbers to have plus signs: " +
			"enable `JsonReadFeature.ALLOW_LEADING_PLUS_SIGN_FOR_NUMBERS` to allow")
	case rest[0] == '.':
		z.at++
		return unexpected('.', "expected a valid value "+anyValue)
	case rest[0] < '0' || rest[0] > '9':
		return z.badNumber("expected digit (0-9) to follow minus sign, for valid numeric value")
	}
	return nil
}
