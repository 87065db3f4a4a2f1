package shrink

import "slices"

// lifter turns a function as Go writes it, a loop round a br_table of resume points, into a graph.
type lifter struct {
	*program
	graph
	whole    []instruction
	code     []instruction // what is left of whole
	table    []int         // from an old pc to its segment
	segments []*block      // the code between two resume points
	stack    []*node
	odd      bool // the code does something that compiled Go does not
}

// lift returns nil for a function that it does not wholly understand: some of the runtime's assembly.
func (p *program) lift(f function, info *funcInfo) *graph {
	l := &lifter{program: p}
	l.whole, l.table = decodeCode(f.code)
	l.code = l.whole
	if _, ok := l.match(reloadSP); !ok {
		return nil
	}
	l.locals = f.locals[1:]
	l.dispatch()
	l.prologue()
	for i, b := range l.segments {
		b.statements = l.statements()
		if ended(b.statements) {
			continue
		}
		if i+1 == len(l.segments) {
			b.statements = append(b.statements, leaf(opUnreachable, 0))
			break
		}
		next := l.segments[i+1]
		next.resumed = contains(b.statements, func(n *node) bool { return n.op == opGoCall })
		b.statements = append(b.statements, jump(next))
	}
	l.keep(l.segments)
	if info.deferReturn != 0 {
		l.recovery = l.segmentAt(info.deferReturn)
		l.recovery.resumed = true
	}
	// The runtime knows addresses inside assembly functions that call, so those must keep theirs.
	if l.odd || info.assembly && l.calls() {
		return nil
	}
	return &l.graph
}

func (g *graph) calls() bool {
	return slices.ContainsFunc(g.blocks, func(b *block) bool {
		return contains(b.statements, func(n *node) bool { return n.site != nil })
	})
}

// match consumes an idiom if the code goes on with it, and returns its wild operands.
func (l *lifter) match(pattern idiom) (operands []int64, ok bool) {
	if len(l.code) < len(pattern) {
		return nil, false
	}
	for i, want := range pattern {
		got := l.code[i]
		if got.op != want.op || want.operand != wild && got.operand != want.operand {
			return nil, false
		}
		if want.operand == wild {
			operands = append(operands, got.operand)
		}
	}
	l.code = l.code[len(pattern):]
	return operands, true
}

func (l *lifter) expect(pattern idiom) []int64 {
	operands, ok := l.match(pattern)
	if !ok {
		l.odd = true
		return make([]int64, len(pattern))
	}
	return operands
}

func (l *lifter) dispatch() {
	if l.table == nil {
		l.table = []int{0}
	} else {
		for l.code[0].op == opBlock || l.code[0].op == opLoop {
			l.code = l.code[1:]
		}
		l.expect(idiom{{opLocalGet, goPC}, {opBrTable, 0}, {opEnd, 0}})
	}
	for range l.table[len(l.table)-1] + 1 {
		l.segments = append(l.segments, &block{})
	}
}

func (l *lifter) segmentAt(pc int) *block {
	segment := l.table[min(pc, len(l.table)-1)]
	l.odd = l.odd || segment == 0
	return l.segments[segment]
}

func (l *lifter) prologue() {
	if _, ok := l.match(stackGuard); ok {
		l.match(largeFrame)
		l.moreStack = l.expect(moreStack)[2]
	}
	// A function without a frame may begin with a call, which begins as making a frame does.
	start := l.code
	if _, calls := l.match(pushReturn); calls && l.moreStack == 0 && l.callsNext() {
		l.code = start
		return
	}
	l.code = start
	if size, ok := l.match(lowerSP); ok {
		l.frameSize = size[0]
	}
}

func (l *lifter) callsNext() bool {
	_, ok := l.match(callByNumber)
	return ok
}

// statements reads up to the end of a segment or of an if.
func (l *lifter) statements() (list []*node) {
	for !l.odd && l.code[0].op != opEnd {
		n := l.next()
		if n == nil {
			continue
		}
		// A value that waits beneath a statement is now computed after it.
		l.odd = l.odd || slices.ContainsFunc(l.stack, func(waiting *node) bool { return waiting.op != opFrame || n.op != opLocalSet })
		if !ended(list) {
			list = append(list, n)
		}
	}
	if l.odd {
		return nil
	}
	l.code = l.code[1:]
	return list
}

// next reads one idiom or instruction. It returns a statement, or nil when it only computed a value.
func (l *lifter) next() *node {
	if n := l.transfer(); n != nil {
		return n
	}
	in := l.code[0]
	l.code = l.code[1:]
	n := &node{instruction: in}
	takes, gives, plain := in.op.effect()
	switch in.op {
	case opNop:
		return nil
	case opUnreachable:
		return n
	case opIf:
		return l.conditional(n)
	case opLocalTee:
		n.op, takes, plain = opLocalSet, 1, true
		l.unread(instruction{opLocalGet, in.operand})
	case opCall:
		if plain = in.operand >= int64(l.imports) && l.callee(in.operand).signature != goSignature; plain {
			helper := l.callee(in.operand).signature
			takes, gives = len(helper.params), helper.results != ""
			l.expect(reloadSP)
		}
	}
	n.args = l.pop(takes)
	switch {
	case n.instruction == instruction{opLocalGet, goSP}:
		n = leaf(opFrame, 0)
	case !plain, (n.op == opLocalGet || n.op == opLocalSet) && n.operand < firstRegister,
		(n.op == opGlobalGet || n.op == opGlobalSet) && n.operand == globalSP:
		l.odd = true
	}
	if !gives {
		return n
	}
	l.stack = append(l.stack, n)
	return nil
}

// unread puts an instruction in the place of the one just read.
func (l *lifter) unread(in instruction) {
	l.code = l.whole[len(l.whole)-len(l.code)-1:]
	l.code[0] = in
}

func (l *lifter) pop(count int) []*node {
	if count > len(l.stack) {
		l.odd = true
		return nil
	}
	kept := len(l.stack) - count
	popped := slices.Clone(l.stack[kept:])
	l.stack = l.stack[:kept]
	return popped
}

func (l *lifter) conditional(n *node) *node {
	n.args = l.pop(1)
	l.odd = l.odd || len(l.stack) > 0 || n.operand != 0
	n.body = l.statements()
	// A resume point cannot lie inside an if.
	l.odd = l.odd || contains(n.body, func(inner *node) bool { return inner.op == opGoCall })
	return n
}

// transfer reads a call, a return or a jump.
func (l *lifter) transfer() *node {
	if pushed, ok := l.match(pushReturn); ok {
		n := &node{instruction: instruction{op: opGoCall}, site: &site{oldPC: int(pushed[1] & 0xffff)}}
		if callee, ok := l.match(callByNumber); ok {
			n.operand = callee[0]
			if name := l.info(n.operand).name; neverReturns.MatchString(name) {
				n.op, n.site.nilCheck = opFatalCall, name == "runtime.sigpanic"
			}
		} else {
			l.expect(callByValue)
			n.args = l.pop(1)
		}
		l.expect(unwind)
		return n
	}
	if pc, ok := l.match(jumpToPC); ok {
		return jump(l.segmentAt(int(pc[0])))
	}
	start := l.code
	if l.frameSize > 0 {
		if size, ok := l.match(raiseSP); !ok || size[0] != l.frameSize {
			l.code = start
			return nil
		}
	}
	if size, ok := l.match(leave); ok && size[0] == 8 {
		return leaf(opLeave, 0)
	}
	if callee, ok := l.match(tailCall); ok {
		return leaf(opTailCall, callee[0])
	}
	l.code = start
	return nil
}
