// Package javaregex matches java.util.regex patterns by backtracking over UTF-16 text, as Java does.
//
// Go's regexp has neither back references nor look-around, and the libraries that have can only be stopped by a timer,
// which never fires in a busy WASM instance. This matcher keeps its own stack and pays for every step from a budget.
// [Compile] parses a pattern into a tree (parse.go, class.go), and turns that into instructions (machine.go).
package javaregex

import (
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
)

// PatternSyntaxException is the class of the failure for a pattern that Java refuses.
const PatternSyntaxException = "java.util.regex.PatternSyntaxException"

// Pattern is a compiled regular expression.
type Pattern struct {
	program   []instruction
	groups    int
	names     map[string]int
	registers int
	// leading are the sets of characters that each way of matching starts with any number of, as .* does. It may be nil.
	leading []func(rune) bool
}

// Compile is Pattern.compile. The failure is a PatternSyntaxException, or says what is not supported.
func Compile(pattern string) (*Pattern, *diag.Failure) {
	p := &parser{text: []rune(pattern), names: map[string]int{}}
	tree := p.alternation(0)
	if p.more() {
		p.at--
		p.fail("Unmatched closing ')'")
	}
	if p.failure != nil {
		return nil, p.failure
	}
	compiled := &Pattern{groups: p.groups, names: p.names, registers: 2 * (p.groups + 1)}
	compiled.emit(tree)
	compiled.add(instruction{op: accept})
	if !slices.ContainsFunc(compiled.program, func(i instruction) bool { return i.op == reference }) {
		compiled.leading = leadingRuns(tree)
	}
	return compiled, nil
}

// Groups is Matcher.groupCount.
func (p *Pattern) Groups() int { return p.groups }

// Units returns text as Java's chars.
func Units(text string) []uint16 { return utf16.Encode([]rune(text)) }

// Text returns Java's chars as text. Half a surrogate pair becomes '?', as it does when Java encodes it.
func Text(units []uint16) string {
	text := make([]byte, 0, len(units))
	for at := 0; at < len(units); {
		r, size := runeAt(units, at)
		if utf16.IsSurrogate(r) {
			r = '?'
		}
		text, at = utf8.AppendRune(text, r), at+size
	}
	return string(text)
}

func runeAt(units []uint16, at int) (r rune, size int) {
	r = rune(units[at])
	if r >= 0xD800 && r < 0xDC00 && at+1 < len(units) {
		if pair := utf16.DecodeRune(r, rune(units[at+1])); pair != utf8.RuneError {
			return pair, 2
		}
	}
	return r, 1
}

// Matcher matches a pattern against one text. Positions count UTF-16 units.
type Matcher struct {
	// Failure is set once the budget is spent. Nothing matches after that.
	Failure *diag.Failure

	pattern   *Pattern
	text      []uint16
	budget    *limit.Budget
	registers []int
	stack     []choice
	steps     int // not yet paid for
	spent     int // in units of the budget
	// next is where Find goes on, and lastEnd where the last match ended.
	next, lastEnd int
}

// Matcher is Pattern.matcher. A nil budget stands for a fresh one of the default size.
func (p *Pattern) Matcher(text string, budget *limit.Budget) *Matcher {
	if budget == nil {
		budget = limit.NewBudget(api.DefaultWork)
	}
	return &Matcher{pattern: p, text: Units(text), budget: budget, registers: make([]int, p.registers)}
}

func (m *Matcher) attempt(start, mustEnd int) bool {
	for i := range m.registers {
		m.registers[i] = -1
	}
	m.stack, m.steps = m.stack[:0], m.steps+len(m.registers)/32
	end := m.run(0, start, mustEnd)
	if end >= 0 {
		m.registers[0], m.registers[1], m.lastEnd = start, end, end
		m.next = max(end, start+1)
	}
	return end >= 0
}

// Matches is Matcher.matches.
func (m *Matcher) Matches() bool {
	if m.budget.Lend(len(m.text)) {
		defer m.budget.Settle(limit.Patterns)
	}
	return m.attempt(0, len(m.text))
}

// Find is Matcher.find.
func (m *Matcher) Find() bool {
	if m.budget.Lend(len(m.text)) {
		defer m.budget.Settle(limit.Patterns)
	}
	for start := m.next; start <= len(m.text) && m.Failure == nil; start = m.lastHopeless(start) + 1 {
		if m.attempt(start, anywhere) {
			return true
		}
	}
	m.next = len(m.text) + 1
	return false
}

// Start is Matcher.start(group), which is -1 for a group that took no part.
func (m *Matcher) Start(group int) int { return m.registers[2*group] }

// End is Matcher.end(group).
func (m *Matcher) End(group int) int { return m.registers[2*group+1] }

// Group is Matcher.group. It is not ok for a group that took no part, or that the pattern does not have.
func (m *Matcher) Group(group int) (text string, ok bool) {
	if group < 0 || group > m.pattern.groups || m.End(group) < 0 {
		return "", false
	}
	return Text(m.text[m.Start(group):m.End(group)]), true
}

// Named is Matcher.group(name).
func (m *Matcher) Named(name string) (text string, ok bool) {
	group, found := m.pattern.names[name]
	if !found {
		return "", false
	}
	return m.Group(group)
}

// Replace puts what a function gives in place of the first so many matches, or of all for a negative count.
func (m *Matcher) Replace(count int, replacement func() string) string {
	var replaced []uint16
	done := 0
	for ; count != 0 && m.Find(); count-- {
		replaced = append(append(replaced, m.text[done:m.Start(0)]...), Units(replacement())...)
		done = m.End(0)
		if len(replaced) > limit.ValueBytes {
			m.Failure = limit.ValueTooLarge()
		}
	}
	return Text(append(replaced, m.text[done:]...))
}

// Expand returns a replacement of String.replaceAll for the current match: $1 and ${name} are groups, and a backslash
// quotes the next character. Java's exception for a bad replacement becomes the matcher's Failure.
func (m *Matcher) Expand(replacement string) string {
	var expanded strings.Builder
	for i := 0; i < len(replacement) && m.Failure == nil; i++ {
		switch c, rest := replacement[i], replacement[i+1:]; {
		case c == '\\' && rest == "":
			m.Failure = diag.Reject("java.lang.IllegalArgumentException", "character to be escaped is missing")
		case c == '\\':
			i++
			expanded.WriteByte(replacement[i])
		case c != '$':
			expanded.WriteByte(c)
		default:
			group, length := m.reference(rest)
			text, _ := m.Group(group)
			if expanded.WriteString(text); expanded.Len() > limit.ValueBytes {
				m.Failure = limit.ValueTooLarge()
			}
			i += length
		}
	}
	return expanded.String()
}

// reference reads the group that follows a $ in a replacement.
func (m *Matcher) reference(text string) (group, length int) {
	if braced, named := strings.CutPrefix(text, "{"); named {
		if name, _, closed := strings.Cut(braced, "}"); closed && m.pattern.names[name] != 0 {
			return m.pattern.names[name], len(name) + len("{}")
		}
	}
	for length < len(text) && isDigit(rune(text[length])) && (length == 0 || group*10+int(text[length]-'0') <= m.pattern.groups) {
		group, length = group*10+int(text[length]-'0'), length+1
	}
	if length == 0 {
		m.Failure = diag.Reject("java.lang.IllegalArgumentException", "Illegal group reference")
	} else if group > m.pattern.groups {
		m.Failure = diag.Reject("java.lang.IndexOutOfBoundsException", "No group %d", group)
	}
	return group, length
}

// Split is String.split(regex, most): at most so many parts if that is positive, and no empty ones at the end if it is zero.
func (m *Matcher) Split(most int) []string {
	var parts []string
	done := 0
	for (most <= 0 || len(parts) < most-1) && m.Find() {
		if m.End(0) > 0 {
			parts, done = append(parts, Text(m.text[done:m.Start(0)])), m.End(0)
		}
	}
	parts = append(parts, Text(m.text[done:]))
	for most == 0 && done > 0 && len(parts) > 0 && parts[len(parts)-1] == "" {
		parts = parts[:len(parts)-1]
	}
	return parts
}

// Groups is Matcher.groupCount.
func (m *Matcher) Groups() int { return m.pattern.groups }
