package sample

import (
	"encoding/json"
	"strings"
)

// maxJSONDepth is far more than data has, and far less than WebAssembly's stack.
const maxJSONDepth = 64

// node is a JSON value. Unlike encoding/json's it keeps the order of keys and the digits of numbers.
type node struct {
	// kind is '{', '[', '"', or 0 for a number, true, false or null.
	kind byte
	// text is a string's content, and otherwise the value as written.
	text string
	// key is the name under which an object holds the node.
	key   string
	items []node
}

func (n *node) isComposite() bool { return n.kind == '{' || n.kind == '[' }

func (n *node) isNull() bool { return n.kind == 0 && n.text == "null" }

// jsonParser reads JSON, and forgives a comma before a closing bracket. After a syntax error, pos is its place.
type jsonParser struct {
	text  string
	pos   int
	final bool
	// wanted is what should have stood at pos. CutOff says instead that the text ran out, and more may follow.
	wanted string
	cutOff bool
}

func (p *jsonParser) ok() bool { return p.wanted == "" && !p.cutOff }

func (p *jsonParser) expect(what string) {
	if !p.ok() {
		return
	}
	p.cutOff = !p.final && !strings.Contains(p.text[min(p.pos, len(p.text)):], "\n")
	if !p.cutOff {
		p.wanted = what
	}
}

// peek skips white space, line comments and Markdown fences, and returns the next byte, or 0 at the end.
func (p *jsonParser) peek() byte {
	for ; p.pos < len(p.text); p.pos++ {
		switch b := p.text[p.pos]; b {
		case ' ', '\n', '\r', '\t':
		case '/', '#', '`':
			end := strings.IndexByte(p.text[p.pos:], '\n')
			if _, isComment := cutAnyPrefix(p.text[p.pos:], "//", "#", "```"); !isComment || end < 0 && !p.final {
				return b
			}
			p.pos += end
			if end < 0 {
				p.pos = len(p.text) - 1
			}
		default:
			return b
		}
	}
	return 0
}

func (p *jsonParser) skip(b byte) bool {
	found := p.peek() == b
	if found {
		p.pos++
	}
	return found
}

func (p *jsonParser) value(depth int) node {
	switch first := p.peek(); {
	case first == '"':
		return node{kind: '"', text: p.quoted()}
	case (first == '{' || first == '[') && depth < maxJSONDepth:
		return p.composite(first, depth)
	}
	start := p.pos
	for p.pos < len(p.text) && !strings.ContainsRune(",:]}[{\" \t\r\n", rune(p.text[p.pos])) {
		p.pos++
	}
	word := p.text[start:p.pos]
	if p.pos == len(p.text) && !p.final {
		p.cutOff = true
	} else if _, number := plainNumber(word, '.'); !number && !isJSONWord(word) {
		p.pos = start
		p.expect(`"…", 1, true, null, {…}, […]`)
	}
	return node{text: word}
}

// isJSONWord also takes the numbers that JSON lacks, as Python and Java write them.
func isJSONWord(word string) bool {
	return word == "true" || word == "false" || word == "null" || word == "NaN" || word == "Infinity" || word == "-Infinity"
}

func (p *jsonParser) composite(opening byte, depth int) node {
	closing := opening + 2 // as in ASCII, for both kinds of bracket
	start := p.pos
	p.pos++
	parsed := node{kind: opening, items: make([]node, 0, 6)}
	for p.ok() && !p.skip(closing) {
		key := ""
		if opening == '{' {
			key = p.key()
		}
		if !p.ok() {
			break
		}
		item := p.value(depth + 1)
		item.key = key
		parsed.items = append(parsed.items, item)
		if p.ok() && !p.skip(',') && p.peek() != closing {
			p.expect(", " + string(closing))
		}
	}
	parsed.text = p.text[start:p.pos]
	return parsed
}

// key reads a member's name and its colon.
func (p *jsonParser) key() string {
	if p.peek() != '"' {
		p.expect(`"…"`)
		return ""
	}
	key := p.quoted()
	if p.ok() && !p.skip(':') {
		p.expect(":")
	}
	return key
}

func (p *jsonParser) quoted() string {
	start, escaped := p.pos, false
	for p.pos++; p.pos < len(p.text) && p.text[p.pos] != '"' && p.text[p.pos] != '\n'; p.pos++ {
		if p.text[p.pos] == '\\' {
			escaped = true
			p.pos++
		}
	}
	p.pos = min(p.pos, len(p.text))
	if p.pos == len(p.text) || p.text[p.pos] != '"' {
		p.expect(`"`)
		return ""
	}
	p.pos++
	if !escaped {
		return p.text[start+1 : p.pos-1]
	}
	var text string
	if json.Unmarshal([]byte(p.text[start:p.pos]), &text) != nil {
		p.pos = start
		p.expect(`\\ \" \n \u0000`)
	}
	return text
}

// syntaxProblem describes a syntax error.
func (p *jsonParser) syntaxProblem() *problem {
	if p.pos >= len(p.text) {
		return newProblem("sample-data.json-end", "wanted", p.wanted)
	}
	return newProblem("sample-data.json", "wanted", p.wanted, "found", excerpt(p.text[p.pos:min(len(p.text), p.pos+200)]))
}
