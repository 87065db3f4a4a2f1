package shrink

import (
	"cmp"
	"slices"
)

// tidy leaves as few blocks as it can: each one that remains costs a label.
func (g *graph) tidy() {
	g.walk(func(n *node) {
		for hops := 0; n.op == opJump && hops < 8 && n.to.onlyJumps(); hops++ {
			n.to = n.to.statements[0].to
		}
	})
	g.dropUnreached()
	entries := make([]int, len(g.blocks))
	for _, b := range g.blocks {
		for _, next := range b.successors() {
			entries[next.index]++
		}
	}
	// Later blocks first, so that a block is whole by the time that an earlier one takes it in.
	for changed := true; changed; g.dropUnreached() {
		changed = false
		for _, b := range slices.Backward(g.blocks) {
			if entries[b.index] >= 0 {
				b.statements = b.absorb(b.statements, false, entries, &changed)
			}
		}
		entries = slices.DeleteFunc(entries, func(count int) bool { return count < 0 })
	}
}

func (b *block) onlyJumps() bool { return !b.resumed && b.statements[0].op == opJump }

func (b *block) suspends() bool {
	return slices.ContainsFunc(b.statements, func(n *node) bool { return n.op == opGoCall })
}

// absorb replaces each jump that is the only way into a block by the block itself, whose count of entries becomes -1.
func (b *block) absorb(list []*node, nested bool, entries []int, changed *bool) []*node {
	for i := 0; i < len(list); i++ {
		n := list[i]
		if n.op == opIf {
			n.body = b.absorb(n.body, true, entries, changed)
		}
		if n.op == opJump && n.to != b && entries[n.to.index] == 1 && !n.to.resumed && !(nested && n.to.suspends()) {
			list = append(list[:i], n.to.statements...)
			entries[n.to.index], *changed = -1, true
			i--
		}
	}
	return joinArms(list, entries, changed)
}

// joinArms turns "if c { jump X }; more; jump X" into "if !c { more }; jump X", and drops an if's jump to where
// control goes anyway.
func joinArms(list []*node, entries []int, changed *bool) []*node {
	if len(list) == 0 || list[len(list)-1].op != opJump {
		return list
	}
	last := list[len(list)-1]
	for i := len(list) - 2; i >= 0 && list[i].op != opGoCall; i-- {
		n := list[i]
		if n.op != opIf || len(n.body) == 0 || n.body[len(n.body)-1].to != last.to {
			continue
		}
		switch more := list[i+1 : len(list)-1]; {
		case len(more) == 0:
			n.body = n.body[:len(n.body)-1]
		case len(n.body) == 1:
			n.args[0], n.body = apply(opI32Eqz, n.args[0]), slices.Clone(more)
			list = append(list[:i+1], last)
		default:
			continue
		}
		entries[last.to.index]--
		*changed = true
	}
	return list
}

func (g *graph) roots() []*block {
	if g.recovery != nil {
		return []*block{g.blocks[0], g.recovery}
	}
	return g.blocks[:1]
}

func (g *graph) dropUnreached() {
	reached := make([]bool, len(g.blocks))
	var reach func(blocks []*block)
	reach = func(blocks []*block) {
		for _, b := range blocks {
			if !reached[b.index] {
				reached[b.index] = true
				reach(b.successors())
			}
		}
	}
	reach(g.roots())
	g.keep(slices.DeleteFunc(g.blocks, func(b *block) bool { return !reached[b.index] }))
}

// order arranges the blocks so that only loops jump backwards, and a loop's blocks stand together.
func (g *graph) order() {
	forward, depth := g.loops()
	waiting := make([]int, len(g.blocks))
	for _, targets := range forward {
		for _, next := range targets {
			waiting[next.index]++
		}
	}
	ready := slices.DeleteFunc(slices.Clone(g.roots()), func(b *block) bool { return waiting[b.index] > 0 })
	var ordered []*block
	for follower := g.blocks[0]; len(ready) > 0; {
		rank := func(b *block) int {
			if b == follower {
				return -1
			}
			return b.index
		}
		b := slices.MinFunc(ready, func(x, y *block) int {
			return cmp.Or(depth[y.index]-depth[x.index], rank(x)-rank(y))
		})
		if len(ordered) == 0 {
			b = follower
		}
		ordered, follower = append(ordered, b), b.statements[len(b.statements)-1].to
		ready = slices.DeleteFunc(ready, func(other *block) bool { return other == b })
		for _, next := range forward[b.index] {
			if waiting[next.index]--; waiting[next.index] == 0 {
				ready = append(ready, next)
			}
		}
	}
	g.keep(ordered)
}

// loops gives each block's jumps that close no loop, and the number of loops that it lies in.
func (g *graph) loops() (forward [][]*block, depth []int) {
	count := len(g.blocks)
	forward, depth = make([][]*block, count), make([]int, count)
	sources, closers := make([][]*block, count), make([][]*block, count)
	seen, open := make([]bool, count), make([]bool, count)
	var search func(b *block)
	search = func(b *block) {
		if seen[b.index] {
			return
		}
		seen[b.index], open[b.index] = true, true
		for _, next := range b.successors() {
			sources[next.index] = append(sources[next.index], b)
			if open[next.index] {
				closers[next.index] = append(closers[next.index], b)
			} else {
				forward[b.index] = append(forward[b.index], next)
				search(next)
			}
		}
		open[b.index] = false
	}
	for _, root := range g.roots() {
		search(root)
	}
	for head, pending := range closers {
		if len(pending) == 0 {
			continue
		}
		inside := map[int]bool{head: true}
		for depth[head]++; len(pending) > 0; pending = pending[1:] {
			if i := pending[0].index; !inside[i] {
				inside[i], pending = true, append(pending, sources[i]...)
				depth[i]++
			}
		}
	}
	return forward, depth
}
