package shrink

// Go's functions keep the stack pointer in a global, and push a return address of five bytes of code before each
// call. Rewritten functions take two parameters instead:
//
//   - slot, the address of the word that holds the return address. The caller has written the word's upper part,
//     which names the calling function, once for all its calls.
//   - entry, which is minus the return address's lower part. When a goroutine continues in the middle of a function,
//     it is the resume point, and slot is the one for that function's own calls.
//
// The result is the slot again, which differs if the stack has moved, or 0 while the stack unwinds.
// Functions that stay as Go wrote them are joined to the others by the adapters in this file.
const (
	localSlot = iota
	localEntry
	localFrame // the distance from the function's own slot to its caller's
	localsBeforeRegisters
)

const (
	word = 8
	// firstCodeIndex is the place of the first function in the table, and the upper part of its address.
	firstCodeIndex = 0x1000
	// stackGuardOffset is where a goroutine holds its stack's limit, which a frame may pass by stackSlack.
	stackGuardOffset = 16
	stackSlack       = 128
)

var (
	goSignature  = signature{"\x7f", "\x7f"}
	newSignature = signature{"\x7f\x7f", "\x7f"}
)

func (p *program) codeIndex(number int64) int64 { return number - int64(p.imports) + firstCodeIndex }

// callFromGo makes the function that stands for call_indirect in Go's convention.
func (p *program) callFromGo() function {
	const pc, index, slot = 0, 1, 2
	a := new(assembler)
	a.with(opGlobalGet, globalSP).i32(word).i32(0).get(pc).do(opSelect, opI32Sub)
	a.get(pc).i32(0).with(opGlobalGet, globalSP).do(opI32Load16U, opI32Sub).get(pc).do(opSelect)
	a.get(index).with(opCallIndirect, int64(p.typeIndex(newSignature))).set(slot)
	a.get(slot).do(opIf).get(slot).i32(word).do(opI32Add).with(opGlobalSet, globalSP).do(opEnd)
	a.get(slot).do(opI32Eqz, opEnd)
	return function{newSignature, []byte{i32}, a.code}
}

// keptInGo redirects the calls of a function that stays in Go's convention.
func (p *program) keptInGo(f function) function {
	code, table := decodeCode(f.code)
	a := new(assembler)
	for _, in := range code {
		switch {
		case in.op == opBrTable:
			a.table(table)
		case in.op == opCallIndirect:
			a.with(opCall, p.fromGo)
		case in.op == opCall && in.operand >= int64(p.imports) && p.callee(in.operand).signature == goSignature:
			a.i32(p.codeIndex(in.operand)).with(opCall, p.fromGo)
		default:
			a.with(in.op, in.operand)
		}
	}
	f.code = a.code
	return f
}

// callIntoGo makes the function that stands in the place of one that stays in Go's convention.
func callIntoGo(number int64) function {
	a := new(assembler)
	a.get(localEntry).i32(0).do(opI32GtS, opIf)
	a.get(localSlot).i32(word).do(opI32Add).set(localSlot)
	a.do(opElse).completeReturnAddress().i32(0).set(localEntry).do(opEnd)
	a.get(localSlot).with(opGlobalSet, globalSP)
	a.get(localEntry).with(opCall, number).do(opIf).i32(0).do(opReturn, opEnd)
	a.with(opGlobalGet, globalSP).i32(word).do(opI32Sub, opEnd)
	return function{newSignature, nil, a.code}
}

func (a *assembler) completeReturnAddress() *assembler {
	return a.get(localSlot).i32(0).get(localEntry).do(opI32Sub, opI32Store16)
}

// growStack makes the function that calls the runtime's morestack for a function, given its slot and its address.
func growStack(moreStack int64) function {
	const slot, address = 0, 1
	a := new(assembler)
	a.get(slot).i32(word).do(opI32Sub).set(slot)
	a.get(slot).get(address).do(opExtend, opI64Store)
	a.get(slot).i32(0).with(opCall, moreStack).do(opEnd)
	return function{newSignature, nil, a.code}
}
