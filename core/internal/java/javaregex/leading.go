package javaregex

// leadingRuns returns, for each alternative of a pattern, the set of characters that it starts with an unbounded
// repetition of. It is nil if one starts otherwise.
func leadingRuns(n *node) []func(rune) bool {
	var sets []func(rune) bool
	switch {
	case len(n.children) == 0:
	case n.kind == sequenceNode || n.kind == groupNode:
		for _, child := range n.children {
			if child.kind != sequenceNode || len(child.children) > 0 { // flags such as (?i) match nothing
				return leadingRuns(child)
			}
		}
	case n.kind == repeatNode && n.most == unbounded && n.children[0].kind == characterNode:
		sets = append(sets, n.children[0].set)
	case n.kind == alternationNode:
		for _, child := range n.children {
			own := leadingRuns(child)
			if own == nil {
				return nil
			}
			sets = append(sets, own...)
		}
	}
	return sets
}

// lastHopeless returns the last start that must fail, given that this one did. A match from within a leading run
// would also be one from the run's start. Skipping those keeps a search for .*word.* linear.
func (m *Matcher) lastHopeless(start int) int {
	for m.pattern.leading != nil && start < len(m.text) {
		r, size := runeAt(m.text, start)
		for _, set := range m.pattern.leading {
			if !set(r) {
				return start
			}
		}
		start += size
	}
	return start
}
