package shrink

var opposites = map[op]op{
	opI64Eq: opI64Ne, opI64Ne: opI64Eq,
	opI64LtS: opI64GeS, opI64GeS: opI64LtS, opI64LtU: opI64GeU, opI64GeU: opI64LtU,
	opI64GtS: opI64LeS, opI64LeS: opI64GtS, opI64GtU: opI64LeU, opI64LeU: opI64GtU,
}

// simplify rewrites a node whose operands are simplified already. Go computes everything in 64 bits, so most of
// what goes is the widening of an address or a truth value that is narrowed again at once.
func simplify(n *node) {
	if len(n.args) == 0 {
		return
	}
	x := n.args[0]
	switch n.op {
	case opI64Add:
		if c := n.args[1]; x.op == opExtend && x.args[0].op == opFrame && c.op == opI64Const && 0 <= c.operand && c.operand < 1<<30 {
			*n = *apply(opExtend, leaf(opFrame, x.args[0].operand+c.operand))
		}
	case opI64And:
		if mask := n.args[1]; mask.op == opI64Const && x.possibleBits()&^mask.operand == 0 {
			*n = *x
		}
	case opWrap:
		switch x.op {
		case opExtend:
			*n = *x.args[0]
		case opI64Const:
			*n = *leaf(opI32Const, int64(int32(x.operand)))
		}
	case opI64Eqz:
		if x.op == opExtend {
			*n = *apply(opI32Eqz, x.args[0])
			simplify(n)
		}
	case opI32Eqz:
		if opposite, ok := opposites[x.op]; ok {
			*n = *apply(opposite, x.args...)
		} else if x.op == opI32Eqz && x.args[0].op.compares() {
			*n = *x.args[0]
		}
	case opIf:
		if x.op == opI32Eqz && x.args[0].op == opI32Eqz {
			n.args[0] = x.args[0].args[0]
		}
	}
}

func (o op) compares() bool { return opI32Eqz <= o && o <= 0x66 }

// possibleBits has every bit set that a 64-bit value may have.
func (n *node) possibleBits() int64 {
	switch {
	case n.op == opExtend && n.args[0].op.compares():
		return 1
	case n.op == opI64Load8U, n.op == opI64Load16U, n.op == opI64Load32U:
		return 1<<(8*n.op.width()) - 1
	}
	return -1
}
