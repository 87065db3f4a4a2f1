package function

import (
	"math/bits"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"tableplay/core/internal/data/value"
)

// singleByteLimit gives the first character that a character set lacks, or 0 if it is not one of single bytes.
func singleByteLimit(charset string) rune {
	return map[string]rune{"USASCII": 0x80, "ASCII": 0x80, "ISO88591": 0x100, "LATIN1": 0x100}[charset]
}

// encodeText is String.getBytes for the character sets that every Java has, named in upper case without punctuation.
func encodeText(text, charset string) (encoded string, known bool) {
	var bytes []byte
	switch end := singleByteLimit(charset); {
	case charset == "UTF8":
		return text, true
	case end > 0:
		for _, r := range text {
			if r >= end {
				r = '?'
			}
			bytes = append(bytes, byte(r))
		}
	case isOneOf(charset, "UTF16 UTF16BE UTF16LE"):
		if charset == "UTF16" && text != "" {
			text = "\uFEFF" + text
		}
		for _, unit := range utf16.Encode([]rune(text)) {
			if charset == "UTF16LE" {
				unit = bits.ReverseBytes16(unit)
			}
			bytes = append(bytes, byte(unit>>8), byte(unit))
		}
	default:
		return "", false
	}
	return string(bytes), true
}

// decodeText is new String(bytes, charset).
func decodeText(bytes, charset string) (text string, known bool) {
	var units []uint16
	switch end := singleByteLimit(charset); {
	case charset == "UTF8":
		return value.DecodeUTF8(bytes), true
	case end > 0:
		for _, b := range []byte(bytes) {
			units = append(units, uint16(b))
			if rune(b) >= end {
				units[len(units)-1] = utf8.RuneError
			}
		}
	case charset == "UTF16" && strings.HasPrefix(bytes, "\xFF\xFE"):
		return decodeText(bytes[2:], "UTF16LE")
	case charset == "UTF16":
		return decodeText(strings.TrimPrefix(bytes, "\xFE\xFF"), "UTF16BE")
	case charset == "UTF16BE", charset == "UTF16LE":
		for ; len(bytes) > 1; bytes = bytes[2:] {
			unit := uint16(bytes[0])<<8 | uint16(bytes[1])
			if charset == "UTF16LE" {
				unit = bits.ReverseBytes16(unit)
			}
			units = append(units, unit)
		}
		if bytes != "" {
			units = append(units, utf8.RuneError)
		}
	default:
		return "", false
	}
	return string(utf16.Decode(units)), true
}

// otherCharsets are the starts of the names that Java knows and tableplay does not.
const otherCharsets = "0 1 2 3 4 5 6 7 8 9 ANSI ARABIC ASCII ASMO BIG5 CCSID CESU CNS CP CS CYRILLIC DEFAULT EBCDIC ECMA ELOT EUC EXTENDED GB " +
	"GREEK HEBREW IBM ISCII ISO JIS JOHAB KOI KS L1 L2 L3 L4 L5 L9 LATIN MAC MS PC SHIFT SJIS STSEV SUN TIS UNICODE US UTF32 WINDOWS X"
