package javaregex

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
)

type nodeKind uint8

const (
	sequenceNode nodeKind = iota
	alternationNode
	characterNode
	assertionNode
	groupNode
	referenceNode
	repeatNode
	atomicNode
	aheadNode
	behindNode
)

type node struct {
	kind     nodeKind
	children []*node
	set      charSet
	// extraSteps is the cost of trying the members of a long class.
	extraSteps int
	holds      assertion
	// index is that of a group, or of the group referred to.
	index int
	// least and most count a repetition's turns. For a look-behind, most is how far back it can start.
	least, most int
	// inverted makes a repetition lazy, a look-around negative, and a reference ignore case.
	inverted bool
}

const (
	unbounded = math.MaxInt32
	maxDepth  = 50
)

type parser struct {
	text []rune
	at   int
	// flags holds the letters of (?idmsuxU) that are on.
	flags   string
	groups  int
	names   map[string]int
	quoting bool
	// members counts the sets that the latest class tries.
	members int
	failure *diag.Failure
}

func (p *parser) has(flag rune) bool { return strings.ContainsRune(p.flags, flag) }

func (p *parser) more() bool { return p.failure == nil && p.at < len(p.text) }

func (p *parser) peek() rune {
	if !p.more() {
		return -1
	}
	return p.text[p.at]
}

func (p *parser) next() rune {
	r := p.peek()
	p.at++
	return r
}

func (p *parser) skip(expected string) bool {
	end := p.at + len(expected)
	found := p.more() && end <= len(p.text) && string(p.text[p.at:end]) == expected
	if found {
		p.at = end
	}
	return found
}

func (p *parser) fail(description string) *node {
	p.at = min(p.at, len(p.text))
	if p.failure == nil && p.at < 0 {
		p.failure = diag.Reject(PatternSyntaxException, "%s\n%s", description, string(p.text))
	} else if p.failure == nil {
		p.failure = diag.Reject(PatternSyntaxException, "%s near index %d\n%s\n%s^", description, p.at, string(p.text),
			strings.Repeat(" ", p.at))
	}
	return &node{}
}

func (p *parser) lack(what string) *node {
	if p.failure == nil {
		p.failure = diag.Unsupported("%s in a regular expression", what)
	}
	return &node{}
}

// skipIgnored passes over \Q and \E, and under (?x) over white space and comments.
func (p *parser) skipIgnored() {
	for {
		switch {
		case p.quoting && p.skip(`\E`):
			p.quoting = false
		case p.quoting:
			return
		case p.skip(`\Q`):
			p.quoting = true
		case p.has('x') && isSpace(p.peek()):
			p.at++
		case p.has('x') && p.peek() == '#':
			for p.more() && p.next() != '\n' {
				continue
			}
		default:
			return
		}
	}
}

func (p *parser) alternation(depth int) *node {
	if depth > maxDepth {
		p.failure = limit.TooDeep(maxDepth)
	}
	choices := &node{kind: alternationNode, children: []*node{p.sequence(depth)}}
	for p.skip("|") {
		choices.children = append(choices.children, p.sequence(depth))
	}
	return choices
}

func (p *parser) sequence(depth int) *node {
	sequence := &node{}
	for p.skipIgnored(); p.more() && (p.quoting || p.peek() != '|' && p.peek() != ')'); p.skipIgnored() {
		sequence.children = append(sequence.children, p.repeated(p.atom(depth)))
	}
	return sequence
}

func (p *parser) atom(depth int) *node {
	r := p.next()
	if p.quoting {
		return p.literal(r)
	}
	switch r {
	case '(':
		return p.group(depth)
	case '[':
		p.members = 0
		set := p.class(depth)
		return &node{kind: characterNode, set: set, extraSteps: max(p.members/searchedMembers, p.members-2*searchedMembers)}
	case '.':
		all, ends := p.has('s'), p.lineEnds()
		return &node{kind: characterNode, set: func(r rune) bool { return all || !ends(r) }}
	case '^':
		return &node{kind: assertionNode, holds: lineStart(p.has('m'), p.lineEnds())}
	case '$':
		return &node{kind: assertionNode, holds: lineEnd(p.has('m'), p.lineEnds())}
	case '\\':
		return p.escape()
	case '*', '+', '?':
		p.at--
		return p.fail("Dangling meta character '" + string(r) + "'")
	case '{':
		p.at--
		return &node{}
	}
	return p.literal(r)
}

func (p *parser) literal(r rune) *node { return &node{kind: characterNode, set: p.between(r, r)} }

func (p *parser) repeated(atom *node) *node {
	if p.skipIgnored(); p.quoting {
		return atom
	}
	repeat := &node{kind: repeatNode, children: []*node{atom}, most: unbounded}
	switch {
	case p.skip("*"):
	case p.skip("+"):
		repeat.least = 1
	case p.skip("?"):
		repeat.most = 1
	case p.skip("{"):
		if !isDigit(p.peek()) {
			return p.fail("Illegal repetition")
		}
		repeat.least = p.number(10, 10)
		if !p.skip(",") {
			repeat.most = repeat.least
		} else if isDigit(p.peek()) {
			repeat.most = p.number(10, 10)
		}
		if !p.skip("}") {
			return p.fail("Unclosed counted closure")
		}
		if repeat.most < repeat.least {
			p.at--
			return p.fail("Illegal repetition range")
		}
	default:
		return atom
	}
	if p.skip("+") {
		return &node{kind: atomicNode, children: []*node{repeat}}
	}
	repeat.inverted = p.skip("?")
	return repeat
}

// number reads up to so many digits.
func (p *parser) number(base, digits int) int {
	n := 0
	for ; digits > 0; digits-- {
		digit := strings.IndexRune("0123456789abcdef"[:base], unicode.ToLower(p.peek()))
		if digit < 0 {
			break
		}
		n = min(n*base+digit, unbounded/base)
		p.at++
	}
	return n
}

func (p *parser) until(closer rune) string {
	length := slices.Index(p.text[min(p.at, len(p.text)):], closer)
	if length < 0 {
		p.fail("Unclosed name")
		return ""
	}
	p.at += length + 1
	return string(p.text[p.at-length-1 : p.at-1])
}

func (p *parser) group(depth int) *node {
	group, outerFlags := &node{}, p.flags
	switch {
	case !p.skip("?"):
		p.groups++
		group = &node{kind: groupNode, index: p.groups}
	case p.skip(">"):
		group.kind = atomicNode
	case p.skip("="), p.skip("!"):
		group = &node{kind: aheadNode, inverted: p.text[p.at-1] == '!'}
	case p.skip("<="), p.skip("<!"):
		group = &node{kind: behindNode, inverted: p.text[p.at-1] == '!'}
	case p.skip("<"):
		name := p.until('>')
		if name == "" || isDigit(rune(name[0])) || p.names[name] != 0 || strings.ContainsFunc(name, not(isAlphanumeric)) {
			return p.fail("Illegal name of a capturing group")
		}
		p.groups++
		p.names[name], group = p.groups, &node{kind: groupNode, index: p.groups}
	default:
		if p.readFlags(); p.skip(")") {
			return group
		}
		if !p.skip(":") {
			return p.fail("Unknown inline modifier")
		}
	}
	group.children, p.flags = []*node{p.alternation(depth + 1)}, outerFlags
	if !p.skip(")") {
		return p.fail("Unclosed group")
	}
	return group
}

func (p *parser) readFlags() {
	for on := true; strings.ContainsRune("idmsuxU-", p.peek()); {
		switch flag := string(p.next()); {
		case flag == "-":
			on = false
		case !on:
			p.flags = strings.ReplaceAll(p.flags, flag, "")
		case !strings.Contains(p.flags, flag):
			p.flags += flag
		}
	}
}

func (p *parser) escape() *node {
	asserting := func(holds assertion) *node { return &node{kind: assertionNode, holds: holds} }
	switch r := p.next(); {
	case r == 'A':
		return asserting(lineStart(false, nil))
	case r == 'Z':
		return asserting(lineEnd(false, p.lineEnds()))
	case r == 'z':
		return asserting(func(m *Matcher, at int) bool { return at == len(m.text) })
	case r == 'G':
		return asserting(func(m *Matcher, at int) bool { return at == m.lastEnd })
	case r == 'b' && p.peek() == '{', r == 'X', r == 'N':
		return p.lack(`\` + string(r))
	case r == 'b', r == 'B':
		return asserting(func(m *Matcher, at int) bool { return (m.isWordAt(at-1) != m.isWordAt(at)) == (r == 'b') })
	case r == 'R':
		both := &node{children: []*node{p.literal('\r'), p.literal('\n')}}
		return &node{kind: alternationNode, children: []*node{both, {kind: characterNode, set: isVerticalSpace}}}
	case r == 'k' && p.skip("<"):
		name := p.until('>')
		if p.names[name] == 0 {
			return p.fail("named capturing group <" + name + "> does not exist")
		}
		return &node{kind: referenceNode, index: p.names[name], inverted: p.has('i')}
	case r >= '1' && r <= '9':
		index := int(r - '0')
		for isDigit(p.peek()) && index*10+int(p.peek()-'0') <= p.groups {
			index = index*10 + int(p.next()-'0')
		}
		return &node{kind: referenceNode, index: index, inverted: p.has('i')}
	}
	p.at--
	set, r := p.classEscape()
	if set == nil {
		return p.literal(r)
	}
	return &node{kind: characterNode, set: set}
}
