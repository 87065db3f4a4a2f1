package shrink

import "slices"

// scope is a WebAssembly block or loop round the graph's blocks from start up to end.
// A branch to it reaches target: the block after it, or a loop's first.
type scope struct {
	op         op
	start, end int
	target     *block
}

// beforeDispatch is the start of a scope that the dispatch, which stands before the first block, can branch to.
const beforeDispatch = -1

// scopes lists what the jumps of an ordered graph need, in the order in which the scopes end.
// It marks as resumed the head of any loop that has a second way in: that loop must go round by the dispatch.
func (g *graph) scopes() []scope {
	first, last := make([]int, len(g.blocks)), make([]int, len(g.blocks)) // of each block's sources
	branched := make([]bool, len(g.blocks))
	for i := range g.blocks {
		first[i], last[i] = i, -1
	}
	for _, b := range g.blocks {
		targets := b.successors()
		for i, next := range targets {
			first[next.index], last[next.index] = min(first[next.index], b.index), max(last[next.index], b.index)
			fallsThrough := i == len(targets)-1 && next.index == b.index+1 && b.statements[len(b.statements)-1].to == next
			branched[next.index] = branched[next.index] || next.index > b.index && !fallsThrough
		}
	}
	loopsEnding := make([][]scope, len(g.blocks)+1)
	for head, b := range slices.Backward(g.blocks) {
		end := last[head] + 1
		if end <= head {
			continue
		}
		if slices.ContainsFunc(g.blocks[head+1:end], func(inner *block) bool {
			return inner.resumed || first[inner.index] < head || last[inner.index] >= end
		}) {
			b.resumed = true
		} else {
			loopsEnding[end] = append(loopsEnding[end], scope{opLoop, head, end, b})
		}
	}

	var all, outermost []scope
	add := func(s scope) {
		for n := len(outermost); n > 0 && outermost[n-1].end > s.start; n-- {
			s.start, outermost = min(s.start, outermost[n-1].start), outermost[:n-1]
		}
		all, outermost = append(all, s), append(outermost, s)
	}
	for end, loops := range loopsEnding {
		for _, loop := range loops {
			add(loop)
		}
		switch {
		case end == len(g.blocks):
		case g.blocks[end].resumed:
			add(scope{opBlock, beforeDispatch, end, g.blocks[end]})
		case branched[end]:
			add(scope{opBlock, first[end], end, g.blocks[end]})
		}
	}
	return all
}
