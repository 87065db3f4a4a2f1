package javaregex

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"tableplay/core/internal/diag/limit"
)

type charSet func(rune) bool

func not(set charSet) charSet { return func(r rune) bool { return !set(r) } }

func oneOf(characters string) charSet {
	return func(r rune) bool { return strings.ContainsRune(characters, r) }
}

// spans is the set of the ranges whose ends are given in pairs.
func spans(ends string) charSet {
	bounds := []rune(ends)
	return func(r rune) bool {
		for i := 0; i < len(bounds); i += 2 {
			if bounds[i] <= r && r <= bounds[i+1] {
				return true
			}
		}
		return false
	}
}

func inTables(tables ...*unicode.RangeTable) charSet {
	return func(r rune) bool { return unicode.In(r, tables...) }
}

func isDigit(r rune) bool        { return r >= '0' && r <= '9' }
func isSpace(r rune) bool        { return r == ' ' || r >= '\t' && r <= '\r' }
func isAlphanumeric(r rune) bool { return isDigit(r) || r|0x20 >= 'a' && r|0x20 <= 'z' }
func isVerticalSpace(r rune) bool {
	return r >= '\n' && r <= '\r' || r == 0x85 || r == 0x2028 || r == 0x2029
}

func (p *parser) lineEnds() charSet {
	if p.has('d') {
		return oneOf("\n")
	}
	return oneOf("\n\r\u0085\u2028\u2029")
}

func (p *parser) between(first, last rune) charSet {
	return p.inAnyCase(func(r rune) bool { return first <= r && r <= last })
}

// inAnyCase widens a set under (?i). Without (?u), only ASCII letters ignore case.
func (p *parser) inAnyCase(within charSet) charSet {
	if !p.has('i') {
		return within
	}
	anyScript := p.has('u') || p.has('U')
	return func(r rune) bool {
		return within(r) || (anyScript || r < 0x80) && (within(unicode.ToUpper(r)) || within(unicode.ToLower(r)))
	}
}

// inRanges is the set of many ranges, each of which is its first character << 32 | its last.
func inRanges(ranges []int64) charSet {
	slices.Sort(ranges)
	reach := make([]rune, len(ranges)+1) // the last character in so many of the ranges
	reach[0] = -1
	for i, ends := range ranges {
		reach[i+1] = max(reach[i], rune(ends))
	}
	return func(r rune) bool {
		starting, _ := slices.BinarySearch(ranges, int64(r+1)<<32)
		return r <= reach[starting]
	}
}

// searchedMembers is how many members of a class are tried one by one. Further ranges are looked up.
const searchedMembers = 8

// class reads what follows an opening bracket.
func (p *parser) class(depth int) charSet {
	if depth > maxDepth {
		p.failure = limit.TooDeep(maxDepth)
	}
	negated := p.skip("^")
	unions := [][]charSet{nil} // they are intersected
	var ranges []int64
	add := func(set charSet) {
		unions[len(unions)-1] = append(unions[len(unions)-1], set)
		p.members++
	}
	endUnion := func() {
		if ranges != nil {
			add(p.inAnyCase(inRanges(ranges)))
		}
		ranges = nil
	}
	for first := true; ; first = false {
		p.skipIgnored()
		switch {
		case !p.more():
			p.at = len(p.text) - 1
			p.fail("Unclosed character class")
			return isDigit
		case !p.quoting && !first && p.skip("]"):
			endUnion()
			return func(r rune) bool {
				return negated == slices.ContainsFunc(unions, func(union []charSet) bool {
					return union != nil && !slices.ContainsFunc(union, func(set charSet) bool { return set(r) })
				})
			}
		case !p.quoting && p.skip("&&"):
			endUnion()
			unions = append(unions, nil)
			p.members++
		case !p.quoting && p.skip("["):
			add(p.class(depth + 1))
		default:
			switch set, from, to := p.classRange(); {
			case set != nil:
				add(set)
			case len(unions[len(unions)-1]) < searchedMembers:
				add(p.between(from, to))
			default:
				ranges = append(ranges, int64(from)<<32|int64(to))
			}
		}
	}
}

func (p *parser) classMember() (charSet, rune) {
	if !p.quoting && p.skip(`\`) {
		return p.classEscape()
	}
	return nil, p.next()
}

// classRange reads a set, or else the ends of a range.
func (p *parser) classRange() (set charSet, first, last rune) {
	if set, first = p.classMember(); set != nil {
		return set, 0, 0
	}
	last = first
	if !p.quoting && p.at+1 < len(p.text) && p.text[p.at+1] != ']' && p.text[p.at+1] != '[' && p.skip("-") {
		set, last = p.classMember()
		if set != nil || last < first {
			p.at--
			p.fail("Illegal character range")
		}
	}
	return nil, first, last
}

// classEscape reads what follows a backslash: a set, or else one character.
func (p *parser) classEscape() (charSet, rune) {
	r := p.next()
	if set := p.namedSet(unicode.ToLower(r)); set != nil {
		if unicode.IsUpper(r) {
			return not(set), 0
		}
		return set, 0
	}
	start := p.at
	switch at := strings.IndexRune("tnrfae", r); {
	case at >= 0:
		return nil, rune("\t\n\r\f\a\x1b"[at])
	case r == 'c' && p.more():
		return nil, p.next() ^ 64
	case r == '0' && p.peek() >= '0' && p.peek() <= '3':
		return nil, rune(p.number(8, 3))
	case r == '0' && isDigit(p.peek()):
		return nil, rune(p.number(8, 2))
	case r == 'x' && p.skip("{"):
		r = rune(p.number(16, 8))
		if p.skip("}") {
			return nil, r
		}
	case r == 'x':
		r = rune(p.number(16, 2))
		if p.at == start+2 {
			return nil, r
		}
	case r == 'u':
		r = rune(p.number(16, 4))
		if p.at != start+4 {
			break
		}
		if utf16.IsSurrogate(r) && p.skip(`\u`) {
			r = utf16.DecodeRune(r, rune(p.number(16, 4)))
		}
		return nil, r
	case r < 0:
		p.fail("Unexpected internal error")
	case !isAlphanumeric(r):
		return nil, r
	}
	p.at--
	p.fail("Illegal/unsupported escape sequence")
	return nil, 0
}

func (p *parser) namedSet(letter rune) charSet {
	switch anyScript := p.has('U'); {
	case letter == 'd' && anyScript:
		return unicode.IsDigit
	case letter == 'd':
		return isDigit
	case letter == 's' && anyScript:
		return unicode.IsSpace
	case letter == 's':
		return isSpace
	case letter == 'w' && anyScript:
		return inTables(unicode.L, unicode.Nl, unicode.M, unicode.Nd, unicode.Pc)
	case letter == 'w':
		return spans("09AZ__az")
	case letter == 'h':
		return func(r rune) bool { return r == '\t' || r == 0x180E || unicode.Is(unicode.Zs, r) }
	case letter == 'v':
		return isVerticalSpace
	case letter == 'p' && p.skip("{"):
		return p.property(p.until('}'))
	case letter == 'p':
		return p.property(string(p.next()))
	}
	return nil
}

func (p *parser) property(name string) charSet {
	posix := map[string]string{
		"Lower": "az", "Upper": "AZ", "ASCII": "\x00\x7f", "Alpha": "AZaz", "Digit": "09", "Alnum": "09AZaz", "Punct": "!/:@[`{~",
		"Graph": "!~", "Print": " ~", "Blank": "  \t\t", "Cntrl": "\x00\x1f\x7f\x7f", "XDigit": "09AFaf", "Space": "  \t\r",
		"InBasicLatin": "\x00\x7f", "InCJKUnifiedIdeographs": "\u4e00\u9fff", "InCJK_UNIFIED_IDEOGRAPHS": "\u4e00\u9fff",
	}
	synonyms := map[string]string{
		"Letter": "L", "Alphabetic": "L", "javaLetter": "L", "Lowercase": "Ll", "javaLowerCase": "Ll", "Uppercase": "Lu",
		"javaUpperCase": "Lu", "Digit": "Nd", "javaDigit": "Nd", "Punctuation": "P", "Control": "Cc",
	}
	if p.has('i') && (name == "Lower" || name == "Upper") {
		name = "Alpha"
	}
	if ends, found := posix[name]; found && !p.has('U') {
		return spans(ends)
	}
	bare := strings.TrimPrefix(name[strings.IndexByte(name, '=')+1:], "Is")
	if synonym, found := synonyms[bare]; found && (bare != name || strings.HasPrefix(name, "java")) {
		bare = synonym
	}
	switch {
	case p.has('i') && (bare == "Lu" || bare == "Ll" || bare == "Lt"):
		return inTables(unicode.Lu, unicode.Ll, unicode.Lt)
	case unicode.Categories[bare] != nil:
		return inTables(unicode.Categories[bare])
	case bare != name && unicode.Scripts[bare] != nil:
		return inTables(unicode.Scripts[bare])
	case bare != name || posix[name] != "" || strings.HasPrefix(name, "In") || strings.HasPrefix(name, "java") || len(name) == 2:
		p.lack(`\p{` + name + "}")
	default:
		p.at--
		p.fail("Unknown character property name {" + name + "}")
	}
	return isDigit
}

// assertion is a test of a position that takes no text.
type assertion func(m *Matcher, at int) bool

// insideLineEnd reports whether a position is between CR and LF, where these make one line ending.
func (m *Matcher) insideLineEnd(at int, ends charSet) bool {
	return at > 0 && at < len(m.text) && m.text[at-1] == '\r' && m.text[at] == '\n' && ends('\r')
}

func lineStart(multiline bool, ends charSet) assertion {
	return func(m *Matcher, at int) bool {
		if !multiline {
			return at == 0
		}
		return at < len(m.text) && (at == 0 || ends(rune(m.text[at-1])) && !m.insideLineEnd(at, ends))
	}
}

func lineEnd(multiline bool, ends charSet) assertion {
	return func(m *Matcher, at int) bool {
		left := len(m.text) - at
		return left == 0 || ends(rune(m.text[at])) && !m.insideLineEnd(at, ends) &&
			(multiline || left == 1 || left == 2 && m.insideLineEnd(at+1, ends))
	}
}

// isWordAt is what \b goes by until Java 19: letters and digits of any script.
func (m *Matcher) isWordAt(at int) bool {
	if at < 0 || at >= len(m.text) {
		return false
	}
	r, _ := runeAt(m.text, at)
	return r == '_' || unicode.In(r, unicode.L, unicode.Nd, unicode.Mn)
}
