package shrink

import (
	"encoding/binary"
	"fmt"
)

// op is an opcode. One of two bytes keeps its prefix in the high byte.
type op uint16

const (
	opUnreachable  op = 0x00
	opNop          op = 0x01
	opBlock        op = 0x02
	opLoop         op = 0x03
	opIf           op = 0x04
	opElse         op = 0x05
	opEnd          op = 0x0b
	opBr           op = 0x0c
	opBrIf         op = 0x0d
	opBrTable      op = 0x0e
	opReturn       op = 0x0f
	opCall         op = 0x10
	opCallIndirect op = 0x11
	opDrop         op = 0x1a
	opSelect       op = 0x1b
	opLocalGet     op = 0x20
	opLocalSet     op = 0x21
	opLocalTee     op = 0x22
	opGlobalGet    op = 0x23
	opGlobalSet    op = 0x24
	opI32Load      op = 0x28
	opI64Load      op = 0x29
	opI32Load16U   op = 0x2f
	opI64Load8U    op = 0x31
	opI64Load16U   op = 0x33
	opI64Load32U   op = 0x35
	opI32Store     op = 0x36
	opI64Store     op = 0x37
	opI32Store16   op = 0x3b
	opI64Store32   op = 0x3e
	opMemorySize   op = 0x3f
	opMemoryGrow   op = 0x40
	opI32Const     op = 0x41
	opI64Const     op = 0x42
	opF32Const     op = 0x43
	opF64Const     op = 0x44
	opI32Eqz       op = 0x45
	opI32Ne        op = 0x47
	opI32GtS       op = 0x4a
	opI32LeU       op = 0x4d
	opI64Eqz       op = 0x50
	opI64Eq        op = 0x51
	opI64Ne        op = 0x52
	opI64LtS       op = 0x53
	opI64LtU       op = 0x54
	opI64GtS       op = 0x55
	opI64GtU       op = 0x56
	opI64LeS       op = 0x57
	opI64LeU       op = 0x58
	opI64GeS       op = 0x59
	opI64GeU       op = 0x5a
	opI32Add       op = 0x6a
	opI32Sub       op = 0x6b
	opI32Mul       op = 0x6c
	opI64Add       op = 0x7c
	opI64And       op = 0x83
	opI64ShrU      op = 0x88
	opWrap         op = 0xa7 // i32.wrap_i64
	opExtend       op = 0xad // i64.extend_i32_u
	opMemoryCopy   op = 0xfc0a
	opMemoryFill   op = 0xfc0b
)

func (o op) loads() bool  { return opI32Load <= o && o <= opI64Load32U }
func (o op) stores() bool { return opI32Store <= o && o <= opI64Store32 }

// width is the number of bytes that a load or a store touches.
func (o op) width() int64 {
	return int64("\x04\x08\x04\x08\x01\x01\x02\x02\x01\x01\x02\x02\x04\x04\x04\x08\x04\x08\x01\x02\x01\x02\x04"[o-opI32Load])
}

// effect tells how many values a plain instruction takes, and whether it gives one. Control and calls are not plain.
func (o op) effect() (takes int, gives, plain bool) {
	within := func(first, last op) bool { return first <= o && o <= last }
	switch {
	case o == opLocalGet, o == opGlobalGet, o == opMemorySize, within(opI32Const, opF64Const):
		return 0, true, true
	case o == opLocalSet, o == opGlobalSet, o == opDrop:
		return 1, false, true
	case o.stores():
		return 2, false, true
	case o == opMemoryCopy, o == opMemoryFill:
		return 3, false, true
	case o == opSelect:
		return 3, true, true
	case o.loads(), o == opI32Eqz, o == opI64Eqz, within(0x67, 0x69), within(0x79, 0x7b), // bit counts
		within(0x8b, 0x91), within(0x99, 0x9f), // one float
		within(opWrap, 0xc4), within(0xfc00, 0xfc07): // conversions
		return 1, true, true
	case within(0x46, 0xa6):
		return 2, true, true
	}
	return 0, false, false
}

// instruction has one operand at most: an index, a constant's bits, or the offset of a load or a store.
type instruction struct {
	op      op
	operand int64
}

// decodeCode reads a function's instructions, and the targets of its br_table, the default last.
func decodeCode(c cursor) (code []instruction, table []int) {
	for len(c) > 0 {
		in := instruction{op: op(c.byte())}
		if in.op == 0xfc {
			in.op = in.op<<8 | op(c.byte())
		}
		switch o := in.op; {
		case o == opBrTable:
			for range c.unsigned() + 1 {
				table = append(table, c.unsigned())
			}
		case o == opI32Const, o == opI64Const:
			in.operand = c.signed()
		case o == opF32Const:
			in.operand = int64(binary.LittleEndian.Uint32(c.take(4)))
		case o == opF64Const:
			in.operand = int64(binary.LittleEndian.Uint64(c.take(8)))
		case o.loads(), o.stores():
			c.unsigned() // the alignment, a mere hint
			in.operand = int64(c.unsigned())
		case o.opens():
			in.operand = int64(c.byte() - noResult)
		case o.indexed():
			in.operand = int64(c.unsigned())
		}
		if fixed := in.op.fixedBytes(); string(c.take(len(fixed))) != fixed {
			panic(fmt.Sprintf("instruction %#x has a form that Go does not write", in.op))
		}
		code = append(code, in)
	}
	return code, table
}

// noResult is the type of nearly every block. A block's operand counts from it.
const noResult = 0x40

func (o op) opens() bool { return o == opBlock || o == opLoop || o == opIf }

func (o op) indexed() bool {
	return o == opBr || o == opBrIf || o == opCall || o == opCallIndirect || opLocalGet <= o && o <= opGlobalSet
}

// fixedBytes end an instruction: the number of the one memory or table.
func (o op) fixedBytes() string {
	switch o {
	case opCallIndirect, opMemorySize, opMemoryGrow, opMemoryFill:
		return "\x00"
	case opMemoryCopy:
		return "\x00\x00"
	}
	return ""
}

// assembler writes instructions.
type assembler struct {
	code []byte
	// lastSet is where the last local.set begins and ends, and its local.
	lastSet struct {
		start, end int
		local      int64
	}
}

// do writes instructions that have no operand.
func (a *assembler) do(ops ...op) *assembler {
	for _, o := range ops {
		a.with(o, 0)
	}
	return a
}

func (a *assembler) with(o op, operand int64) *assembler {
	start := len(a.code)
	if set := &a.lastSet; o == opLocalGet && start > 0 && set.end == start && set.local == operand {
		a.code[set.start], set.end = byte(opLocalTee), 0
		return a
	}
	if o > 0xff {
		a.code = append(a.code, byte(o>>8))
	}
	a.code = append(a.code, byte(o))
	switch {
	case o == opI32Const, o == opI64Const:
		a.code = appendSigned(a.code, operand)
	case o == opF32Const:
		a.code = binary.LittleEndian.AppendUint32(a.code, uint32(operand))
	case o == opF64Const:
		a.code = binary.LittleEndian.AppendUint64(a.code, uint64(operand))
	case o.loads(), o.stores():
		a.code = appendUnsigned(append(a.code, 0), int(operand))
	case o.opens():
		a.code = append(a.code, noResult+byte(operand))
	case o.indexed():
		a.code = appendUnsigned(a.code, int(operand))
	}
	a.code = append(a.code, o.fixedBytes()...)
	if o == opLocalSet {
		a.lastSet.start, a.lastSet.end, a.lastSet.local = start, len(a.code), operand
	}
	return a
}

func (a *assembler) get(local int64) *assembler { return a.with(opLocalGet, local) }
func (a *assembler) set(local int64) *assembler { return a.with(opLocalSet, local) }
func (a *assembler) i32(v int64) *assembler     { return a.with(opI32Const, v) }

// table writes a br_table, whose last target is the default.
func (a *assembler) table(targets []int) *assembler {
	a.code = appendUnsigned(append(a.code, byte(opBrTable)), len(targets)-1)
	for _, depth := range targets {
		a.code = appendUnsigned(a.code, depth)
	}
	return a
}
