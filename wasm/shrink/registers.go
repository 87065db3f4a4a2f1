package shrink

import "slices"

// registers is a set of locals. Go has 48 registers.
type registers uint64

func register(n *node) registers { return 1 << n.operand }

func reads(nodes ...*node) (set registers) {
	walk(nodes, func(n *node) {
		if n.op == opLocalGet {
			set |= register(n)
		}
	})
	return set
}

// liveness holds, for each block, the registers that may be read before they are next set.
type liveness []registers

func (g *graph) liveness() liveness {
	live := make(liveness, len(g.blocks))
	for changed := true; changed; {
		changed = false
		for i, b := range slices.Backward(g.blocks) {
			if before := live.beforeAll(b.statements, 0); before != live[i] {
				live[i], changed = before, true
			}
		}
	}
	return live
}

func (live liveness) beforeAll(list []*node, after registers) registers {
	for _, n := range slices.Backward(list) {
		after = live.before(n, after)
	}
	return after
}

func (live liveness) before(n *node, after registers) registers {
	return live.afterOperands(n, after) | reads(n.args...)
}

// afterOperands is what is live once a statement's operands are computed.
func (live liveness) afterOperands(n *node, after registers) registers {
	switch {
	case n.op == opJump:
		return live[n.to.index]
	case n.ends():
		return 0
	case n.op == opLocalSet:
		return after &^ register(n)
	}
	return after | live.beforeAll(n.body, after)
}

// forwardValues computes a value where it is used, if it is used once, instead of keeping it in a register.
func (g *graph) forwardValues() {
	live := g.liveness()
	for _, b := range g.blocks {
		b.statements = live.forward(b.statements, 0)
	}
}

func (live liveness) forward(list []*node, end registers) []*node {
	after := make([]registers, len(list))
	for i, n := range slices.Backward(list) {
		after[i] = end
		end = live.before(n, end)
		if n.op == opIf {
			n.body = live.forward(n.body, after[i])
		}
		if n.op != opLocalSet || contains(n.args, hasEffect) {
			continue
		}
		if after[i]&register(n) != 0 && n.args[0].instruction != (instruction{opLocalGet, n.operand}) {
			use := live.onlyUse(n, list[i+1:], after[i+1:])
			if use == nil {
				continue
			}
			*use = *n.args[0]
		}
		list[i] = nil
	}
	return slices.DeleteFunc(list, func(n *node) bool { return n == nil })
}

// farthestMove bounds the search, which would otherwise be quadratic in a long initialiser.
const farthestMove = 40

// onlyUse finds the one read of what a statement sets, if the value would be the same there.
// It then keeps the value's own registers live up to that place.
func (live liveness) onlyUse(set *node, later []*node, after []registers) *node {
	value := set.args[0]
	for i, n := range later[:min(len(later), farthestMove)] {
		if n == nil {
			continue
		}
		var uses []*node
		walk(n.args, func(inner *node) {
			if inner.instruction == (instruction{opLocalGet, set.operand}) {
				uses = append(uses, inner)
			}
		})
		if len(uses) == 0 && live.beforeAll(n.body, 0)&register(set) == 0 && !changes(n, value) {
			continue
		}
		if len(uses) != 1 || live.afterOperands(n, after[i])&register(set) != 0 || contains(n.args, hasEffect) {
			return nil
		}
		for passed := range i {
			after[passed] |= reads(value)
		}
		return uses[0]
	}
	return nil
}

func hasEffect(n *node) bool { return n.op == opCall }

// changes tells whether a statement may change a value.
func changes(statement, value *node) bool {
	if statement.op == opIf && ended(statement.body) && !contains(statement.args, hasEffect) {
		return false // what the body does, no later statement sees
	}
	return contains([]*node{statement}, func(n *node) bool {
		switch {
		case n.op == opIf:
			return true
		case n.op == opLocalSet:
			return reads(value)&register(n) != 0
		case n.op.stores(), n.op == opMemoryCopy, n.op == opMemoryFill:
			return contains([]*node{value}, func(load *node) bool { return load.op.loads() && mayOverlap(n, load) })
		}
		return hasEffect(n) || n.op == opGoCall || n.op == opGlobalSet
	})
}

func mayOverlap(write, load *node) bool {
	start, end, known := frameBytes(write)
	from, to, alsoKnown := frameBytes(load)
	return !known || !alsoKnown || start < to && from < end
}

// frameBytes gives the part of the stack frame that an instruction loads or stores, if that is certain.
func frameBytes(n *node) (start, end int64, known bool) {
	if n.args[0].op != opFrame {
		return 0, 0, false
	}
	start = n.args[0].operand + n.operand
	if n.op.loads() || n.op.stores() {
		return start, start + n.op.width(), true
	}
	size := n.args[2]
	return start, start + size.operand, size.op == opI32Const
}
