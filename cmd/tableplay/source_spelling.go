package main

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"tableplay/grammar/source"
)

// escapeOrLetter matches a surrogate pair of escapes, one escape, an escaped backslash, or a character beyond ASCII.
var escapeOrLetter = regexp.MustCompile(`\\u+[dD][89abAB][[:xdigit:]]{2}\\u+[[:xdigit:]]{4}|\\u+[[:xdigit:]]{4}|\\\\|[^\x00-\x7F]`)

// respell returns edits whose new text is written as the file is: with its line ends, and with each character either
// plain or as a \u escape, as it stood. Edits beyond the file's end are for other files, and stay as they are.
func (f *sourceFile) respell(edits []source.Edit) []source.Edit {
	inFile := spellingsIn(f.text)
	usesCRLF := 2*strings.Count(f.text, "\r\n") > strings.Count(f.text, "\n")
	respelt := make([]source.Edit, len(edits))
	for i, edit := range edits {
		respelt[i] = edit
		if edit.Range.End > len(f.text) {
			continue
		}
		replaced := edit.Range.In(f.text)
		inPlace := spellingsIn(replaced)
		text := escapeOrLetter.ReplaceAllStringFunc(edit.Text, func(written string) string {
			letter := letterOf(written)
			switch {
			case letter < utf8.RuneSelf, strings.Contains(replaced, written):
				return written
			case inPlace[letter] != "":
				return inPlace[letter]
			case inFile[letter] != "":
				return inFile[letter]
			}
			if _, err := f.encoding.Encode(written); err != nil {
				return escape(letter)
			}
			return written
		})
		if usesCRLF {
			text = withCRLF(text, strings.HasSuffix(f.text[:edit.Range.Start], "\r"))
		}
		respelt[i].Text = text
	}
	return respelt
}

// withCRLF ends each line of text with CRLF. AfterCR says that a carriage return already stands before the text.
func withCRLF(text string, afterCR bool) string {
	converted := strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
	if afterCR && strings.HasPrefix(text, "\n") {
		return converted[1:]
	}
	return converted
}

// spellingsIn returns how text writes its characters beyond ASCII. An escape is preferred, since it is right in any encoding.
func spellingsIn(text string) map[rune]string {
	spellings := map[rune]string{}
	for _, written := range escapeOrLetter.FindAllString(text, -1) {
		letter := letterOf(written)
		if !strings.HasPrefix(spellings[letter], `\`) {
			spellings[letter] = written
		}
	}
	return spellings
}

// letterOf returns the character that a match of escapeOrLetter stands for, or 0 for a lone surrogate.
func letterOf(written string) rune {
	if !strings.HasPrefix(written, `\u`) {
		letter, _ := utf8.DecodeRuneInString(written)
		return letter
	}
	var units []rune
	for digits := range strings.FieldsFuncSeq(written, func(r rune) bool { return r == '\\' || r == 'u' }) {
		unit, _ := strconv.ParseUint(digits, 16, 16)
		units = append(units, rune(unit))
	}
	switch {
	case len(units) == 2:
		return utf16.DecodeRune(units[0], units[1])
	case utf16.IsSurrogate(units[0]):
		return 0
	}
	return units[0]
}

func escape(letter rune) string {
	var escapes strings.Builder
	for _, unit := range utf16.AppendRune(nil, letter) {
		fmt.Fprintf(&escapes, `\u%04x`, unit)
	}
	return escapes.String()
}
