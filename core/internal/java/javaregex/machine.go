package javaregex

import (
	"unicode"

	"tableplay/core/internal/diag/limit"
)

type operation uint8

const (
	// accept ends a program, or the body of an atomic group or a look-around.
	accept operation = iota
	character
	assert
	// branch goes on with the next instruction, and should that fail, at target.
	branch
	jump
	// mark notes the position in a register, and capture makes a group of the text since then.
	mark
	capture
	reference
	// A repetition is reset, loop, mark, its body, and again. Its registers are the count and the body's last start.
	reset
	loop
	again
	// nested runs the instructions that follow on their own, and goes on at target.
	nested
)

type instruction struct {
	op               operation
	node             *node
	register, target int
}

func (p *Pattern) add(i instruction) int {
	p.program = append(p.program, i)
	return len(p.program) - 1
}

func (p *Pattern) reserve(count int) int {
	p.registers += count
	return p.registers - count
}

// landHere makes an earlier instruction lead to the next one added.
func (p *Pattern) landHere(from int) { p.program[from].target = len(p.program) }

func (p *Pattern) emit(n *node) {
	switch n.kind {
	case sequenceNode:
		for _, child := range n.children {
			p.emit(child)
		}
	case alternationNode:
		var exits []int
		for _, child := range n.children[:len(n.children)-1] {
			fork := p.add(instruction{op: branch})
			p.emit(child)
			exits = append(exits, p.add(instruction{op: jump}))
			p.landHere(fork)
		}
		p.emit(n.children[len(n.children)-1])
		for _, exit := range exits {
			p.landHere(exit)
		}
	case characterNode:
		p.add(instruction{op: character, node: n})
	case assertionNode:
		p.add(instruction{op: assert, node: n})
	case referenceNode:
		p.add(instruction{op: reference, node: n})
	case groupNode:
		start := p.reserve(1)
		p.add(instruction{op: mark, register: start})
		p.emit(n.children[0])
		p.add(instruction{op: capture, node: n, register: start})
	case repeatNode:
		count := p.reserve(2)
		p.add(instruction{op: reset, register: count})
		head := p.add(instruction{op: loop, node: n, register: count})
		p.add(instruction{op: mark, register: count + 1})
		p.emit(n.children[0])
		p.add(instruction{op: again, register: count, target: head})
		p.landHere(head)
	case atomicNode, aheadNode, behindNode:
		n.most = longest(n.children[0])
		head := p.add(instruction{op: nested, node: n})
		p.emit(n.children[0])
		p.add(instruction{op: accept})
		p.landHere(head)
	}
}

// choice is a place to go back to. A negative one instead holds the former value of register ^next.
type choice struct{ next, at int32 }

const (
	anywhere = -1
	// stepsPerUnit is how many instructions cost one unit of a budget.
	stepsPerUnit = 8
	maxChoices   = limit.ValueBytes / 2
)

// spend pays for steps. Whatever takes longer for a longer pattern or text counts more than one.
func (m *Matcher) spend(steps int) {
	m.steps += steps
	if m.steps < stepsPerUnit {
		return
	}
	m.spent += m.steps / stepsPerUnit
	switch paid := m.budget.Spend(m.steps / stepsPerUnit); {
	case len(m.stack) > maxChoices, !paid && m.spent > limit.LoopWork+len(m.text)*len(m.pattern.program):
		m.Failure = limit.Backtracking()
	case !paid:
		m.Failure = limit.Exhausted()
	}
	m.steps %= stepsPerUnit
}

func (m *Matcher) set(register, to int) {
	m.stack = append(m.stack, choice{int32(^register), int32(m.registers[register])})
	m.registers[register] = to
}

// run executes the program from an instruction and a position, and returns where the match ends, or -1.
func (m *Matcher) run(next, at, mustEnd int) int {
	base := len(m.stack)
	for m.Failure == nil {
		m.spend(1)
		i := &m.pattern.program[next]
		if i.op == accept && (mustEnd == anywhere || at == mustEnd) {
			m.dropChoices(base)
			return at
		}
		for next, at = m.step(i, next+1, at); next < 0 || at < 0; m.stack = m.stack[:len(m.stack)-1] {
			if len(m.stack) == base {
				return -1
			}
			last := m.stack[len(m.stack)-1]
			next, at = int(last.next), int(last.at)
			if next < 0 {
				m.registers[^next] = at
			}
		}
	}
	return -1
}

// dropChoices commits to a match, but keeps what is needed to restore the registers.
func (m *Matcher) dropChoices(base int) {
	kept := m.stack[:base]
	for _, c := range m.stack[base:] {
		if c.next < 0 {
			kept = append(kept, c)
		}
	}
	m.stack = kept
}

// step executes one instruction, and returns the next one and the new position, which is -1 if it fails.
func (m *Matcher) step(i *instruction, next, at int) (int, int) {
	switch i.op {
	case accept:
		return next, -1
	case character:
		m.steps += i.node.extraSteps
		if at < len(m.text) {
			if r, size := runeAt(m.text, at); i.node.set(r) {
				return next, at + size
			}
		}
		return next, -1
	case assert:
		if !i.node.holds(m, at) {
			return next, -1
		}
	case branch:
		m.stack = append(m.stack, choice{int32(i.target), int32(at)})
	case jump:
		return i.target, at
	case mark:
		m.set(i.register, at)
	case capture:
		m.set(2*i.node.index, m.registers[i.register])
		m.set(2*i.node.index+1, at)
	case reference:
		return next, m.repeatGroup(i.node, at)
	case reset:
		m.set(i.register, 0)
	case loop:
		return m.decide(i, next, at), at
	case again:
		if at > m.registers[i.register+1] { // a body that took nothing ends the repetition
			m.set(i.register, m.registers[i.register]+1)
			return i.target, at
		}
	case nested:
		return i.target, m.runNested(i.node, next, at)
	}
	return next, at
}

func (m *Matcher) decide(i *instruction, body, at int) int {
	switch count := m.registers[i.register]; {
	case count < i.node.least:
		return body
	case count >= i.node.most:
		return i.target
	case i.node.inverted:
		m.stack = append(m.stack, choice{int32(body), int32(at)})
		return i.target
	}
	m.stack = append(m.stack, choice{int32(i.target), int32(at)})
	return body
}

func (m *Matcher) repeatGroup(n *node, at int) int {
	if n.index > m.pattern.groups || m.End(n.index) < 0 {
		return -1
	}
	for _, unit := range m.text[m.Start(n.index):m.End(n.index)] {
		m.steps++ // paid with the next instruction
		if at == len(m.text) || unit != m.text[at] &&
			(!n.inverted || unicode.ToLower(rune(unit)) != unicode.ToLower(rune(m.text[at]))) {
			return -1
		}
		at++
	}
	return at
}

func (m *Matcher) runNested(n *node, body, at int) int {
	if n.kind == atomicNode {
		return m.run(body, at, anywhere)
	}
	found := n.kind == aheadNode && m.run(body, at, anywhere) >= 0
	for start := at; n.kind == behindNode && !found && start >= max(0, at-n.most); start-- {
		found = m.run(body, start, at) >= 0
	}
	if found == n.inverted {
		return -1
	}
	return at
}

// longest bounds the units that a node can take.
func longest(n *node) int {
	var total int64
	for _, child := range n.children {
		total += int64(longest(child))
	}
	switch n.kind {
	case characterNode:
		return 2
	case referenceNode:
		return unbounded
	case repeatNode:
		total *= int64(n.most)
	}
	return int(min(total, unbounded))
}
