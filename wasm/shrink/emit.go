package shrink

import "slices"

// emitter writes a graph as a function in the new convention.
type emitter struct {
	assembler
	*program
	*graph
	address int64 // the function's own
	current *block
	open    []scope // the innermost last; an if has no target
}

func (p *program) emit(g *graph, number int64, scopes []scope) function {
	e := &emitter{program: p, graph: g, address: p.codeIndex(number) << 16}
	opening := map[int][]scope{}
	for _, s := range slices.Backward(scopes) {
		opening[s.start] = append(opening[s.start], s)
	}
	e.i32(g.frameSize + word).set(localFrame)
	if outer := opening[beforeDispatch]; outer != nil {
		e.dispatch(outer)
	}
	e.prologue()
	for i, b := range g.blocks {
		e.current = b
		e.enter(opening[i]...)
		e.block(b)
		for len(e.open) > 0 && e.open[len(e.open)-1].end == i+1 {
			e.exit()
		}
	}
	e.do(opUnreachable, opEnd)
	return function{newSignature, append([]byte{i32}, g.locals...), e.code}
}

func (e *emitter) enter(scopes ...scope) {
	for _, s := range scopes {
		e.do(s.op)
		e.open = append(e.open, s)
	}
}

func (e *emitter) exit() {
	e.do(opEnd)
	e.open = e.open[:len(e.open)-1]
}

// depth counts the scopes out to the one of a kind that leads to a block, or is -1.
func (e *emitter) depth(kind op, target *block) int {
	for i, s := range slices.Backward(e.open) {
		if s.op == kind && s.target == target {
			return len(e.open) - 1 - i
		}
	}
	return -1
}

func (e *emitter) dispatch(outer []scope) {
	e.enter(scope{op: opLoop, end: len(e.blocks)})
	e.enter(outer...)
	e.enter(scope{op: opBlock})
	var targets []int
	for i, s := range slices.Backward(outer) {
		if pc := s.target.pc; pc > 0 {
			targets = append(targets, make([]int, pc-len(targets))...)
			targets = append(targets, len(outer)-i)
		}
	}
	e.get(localEntry).table(append(targets, 0))
	e.exit()
}

func (e *emitter) prologue() {
	e.completeReturnAddress()
	calls := e.calls()
	if calls || e.moreStack != 0 {
		e.i32(e.address).set(localEntry)
	}
	e.get(localSlot).get(localFrame).do(opI32Sub).set(localSlot)
	if e.moreStack != 0 {
		e.get(localSlot).i32(word+stackSlack).do(opI32Add).with(opGlobalGet, globalG).do(opWrap).with(opI32Load, stackGuardOffset)
		e.do(opI32LeU, opIf).callersSlot().get(localEntry).with(opCall, e.grower(e.moreStack)).do(opReturn, opEnd)
	}
	if calls {
		e.get(localSlot).get(localEntry).do(opExtend, opI64Store)
	}
}

func (a *assembler) callersSlot() *assembler { return a.get(localSlot).get(localFrame).do(opI32Add) }

func (e *emitter) block(b *block) {
	list := b.statements
	if last := list[len(list)-1]; last.op == opJump && last.to.index == b.index+1 {
		list = list[:len(list)-1]
	}
	e.all(list)
}

func (e *emitter) all(nodes []*node) {
	for _, n := range nodes {
		e.node(n)
	}
}

// branchDepth is the depth that reaches a block directly, or -1 if only the dispatch does.
func (e *emitter) branchDepth(to *block) int {
	if to.index > e.current.index {
		return e.depth(opBlock, to)
	}
	return e.depth(opLoop, to)
}

func (e *emitter) node(n *node) {
	switch n.op {
	case opIf:
		e.conditional(n)
	case opJump:
		depth := e.branchDepth(n.to)
		if depth < 0 {
			e.i32(int64(n.to.pc)).set(localEntry)
			depth = e.depth(opLoop, nil)
		}
		e.with(opBr, int64(depth))
	case opGoCall:
		e.call(n).set(localSlot).get(localSlot).do(opI32Eqz, opIf).i32(0).do(opReturn, opEnd)
	case opFatalCall:
		e.call(n).do(opReturn)
	case opTailCall:
		e.callersSlot().i32(0).callersSlot().do(opI32Load16U, opI32Sub).with(opCall, n.operand).do(opReturn)
	case opLeave:
		e.callersSlot().do(opReturn)
	case opFrame:
		e.i32(e.frameBase(n.operand)).do(opI32Add)
	case opLocalGet, opLocalSet:
		e.all(n.args)
		e.with(n.op, n.operand-firstRegister+localsBeforeRegisters)
	case opCall:
		e.all(n.args)
		e.helperCall(n.operand)
	default:
		if (n.op.loads() || n.op.stores()) && n.args[0].op == opFrame {
			offset := e.frameBase(n.operand + n.args[0].operand)
			e.all(n.args[1:])
			e.with(n.op, offset)
			return
		}
		e.all(n.args)
		e.with(n.op, n.operand)
	}
}

// frameBase computes an address in the stack, and returns how far above it an offset from Go's stack pointer lies.
// Arguments and results count from the caller's slot, so that their offsets are alike in all functions.
func (e *emitter) frameBase(offset int64) int64 {
	if offset >= e.frameSize {
		e.callersSlot()
		return offset - e.frameSize
	}
	e.get(localSlot)
	return offset + word
}

func (e *emitter) conditional(n *node) {
	e.all(n.args)
	if len(n.body) == 1 && n.body[0].op == opJump {
		if depth := e.branchDepth(n.body[0].to); depth >= 0 {
			e.with(opBrIf, int64(depth))
			return
		}
	}
	e.enter(scope{op: opIf})
	e.all(n.body)
	e.exit()
}

func (e *emitter) call(n *node) *assembler {
	e.get(localSlot).i32(int64(-n.site.pc))
	if n.args == nil {
		return e.with(opCall, n.operand)
	}
	e.all(n.args)
	return e.with(opI64Const, 16).do(opI64ShrU, opWrap).with(opCallIndirect, int64(e.typeIndex(newSignature)))
}

// helperCall calls one of the runtime's functions that take their arguments as WebAssembly does.
// The write barrier uses the stack, and writes over the slot.
func (e *emitter) helperCall(number int64) {
	if !e.usesStack(number) {
		e.with(opCall, number)
		return
	}
	e.get(localSlot).i32(word).do(opI32Add).with(opGlobalSet, globalSP).with(opCall, number)
	e.with(opGlobalGet, globalSP).i32(word).do(opI32Sub).set(localSlot)
	e.get(localSlot).with(opI64Const, e.address).do(opI64Store)
}
