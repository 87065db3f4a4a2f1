package shrink

import "slices"

// node is a statement or an expression: an instruction, with the nodes that compute what it takes.
type node struct {
	instruction
	args []*node
	body []*node // of an if
	site *site   // of opGoCall and opFatalCall
	to   *block  // of opJump
}

// Go's idioms of many instructions, each as one node.
const (
	// opGoCall calls function number operand, or else the code address in args. It ends its block.
	opGoCall op = 0xff00 + iota
	// opFatalCall is a call that never returns, such as a failed bounds check's.
	opFatalCall
	// opTailCall leaves the function for function number operand.
	opTailCall
	opLeave
	opJump
	// opFrame is the 32-bit address of the byte at operand above Go's stack pointer.
	opFrame
)

// site is a call's place in the runtime's tables. Go's linker gave it oldPC as its return address.
type site struct {
	oldPC, pc int
	nilCheck  bool
}

// block is a run of statements that control enters only at the top. Its last statement goes elsewhere,
// and so may the last of an if's body.
type block struct {
	statements []*node
	index      int
	// resumed tells that the runtime can enter here, when a goroutine continues.
	resumed bool
	// pc is the number under which the dispatch at the function's top knows the block, or 0.
	pc int
}

// graph is a function's control flow.
type graph struct {
	blocks    []*block // the entry first
	locals    []byte   // the types of Go's registers, which are the locals from firstRegister on
	frameSize int64
	moreStack int64  // the function to call when the stack is too small, or 0 if there is no check
	recovery  *block // where a recovered panic continues
}

func leaf(o op, operand int64) *node { return &node{instruction: instruction{o, operand}} }

func apply(o op, args ...*node) *node { return &node{instruction: instruction{op: o}, args: args} }

func jump(to *block) *node { return &node{instruction: instruction{op: opJump}, to: to} }

// ends tells that control does not go on to a next statement.
func (n *node) ends() bool {
	switch n.op {
	case opFatalCall, opTailCall, opLeave, opJump, opUnreachable:
		return true
	}
	return false
}

func ended(statements []*node) bool {
	return len(statements) > 0 && statements[len(statements)-1].ends()
}

// walk visits nodes and all beneath them, operands before their instruction.
func walk(nodes []*node, visit func(*node)) {
	for _, n := range nodes {
		walk(n.args, visit)
		visit(n)
		walk(n.body, visit)
	}
}

func contains(nodes []*node, wanted func(*node) bool) bool {
	return slices.ContainsFunc(nodes, func(n *node) bool { return wanted(n) || contains(n.args, wanted) || contains(n.body, wanted) })
}

// successors lists the target of each jump.
func (b *block) successors() (targets []*block) {
	walk(b.statements, func(n *node) {
		if n.op == opJump {
			targets = append(targets, n.to)
		}
	})
	return targets
}

func (g *graph) walk(visit func(*node)) {
	for _, b := range g.blocks {
		walk(b.statements, visit)
	}
}

// keep makes blocks the graph's blocks, in that order.
func (g *graph) keep(blocks []*block) {
	g.blocks = blocks
	for i, b := range blocks {
		b.index = i
	}
}
