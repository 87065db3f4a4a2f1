package sql

import (
	"strings"

	"github.com/alecthomas/participle/v2/lexer"
)

// phrase is a run of tokens by which a form is known without parsing it. Each part lists the words that may stand there.
type phrase [][]string

// phraseOf reads parts that are separated by spaces, with | between the choices. Beside words and signs there are
// ^ (the start of a statement), name, path, word (reserved or not), text, number, query (a parenthesis round one) and nothing.
func phraseOf(text string) (p phrase) {
	for part := range strings.FieldsSeq(text) {
		p = append(p, strings.Split(part, "|"))
	}
	return p
}

// endAt returns the index after the phrase if it stands at start, and else 0. The tokens end with EOF.
func (p phrase) endAt(tokens []lexer.Token, start int) int {
	at := start
parts:
	for _, choices := range p {
		for _, choice := range choices {
			if length := lengthOf(choice, tokens, at); length >= 0 {
				at += length
				continue parts
			}
		}
		return 0
	}
	return at
}

// lengthOf returns how many tokens a choice takes at an index, or -1.
func lengthOf(choice string, tokens []lexer.Token, at int) int {
	t, length, matches := &tokens[at], 1, false
	switch choice {
	case "nothing":
		return 0
	case "^":
		length, matches = 0, at == 0 || is(&tokens[at-1], ";")
	case "name":
		matches = isName(t)
	case "word":
		matches = isName(t) || t.Type == keywordToken
	case "text":
		matches = t.Type == stringToken
	case "number":
		matches = t.Type == numberToken
	case "query":
		matches = t.Type == queryOpenToken
	case "path":
		matches = isName(t)
		for matches && is(&tokens[at+length], ".") && isName(&tokens[at+length+1]) {
			length += 2
		}
	default:
		matches = is(t, choice)
	}
	if !matches {
		return -1
	}
	return length
}
