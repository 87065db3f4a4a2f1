package shrink

import "slices"

// renumber gives a graph's calls new return addresses, which count up by one, and moves the runtime's tables with them.
// The runtime looks for a call's stack map just before its return address.
func (g *graph) renumber(info *funcInfo, scopes []scope) {
	old := info.stackMaps
	var maps []int32
	next := func(stackMap int32) (pc int) {
		maps = append(maps, stackMap)
		return len(maps)
	}
	// Calls that never return need no resume point, and share an address where they can.
	// The runtime reads no stack map for a nil check, whose address is always 1.
	g.walk(func(n *node) {
		switch {
		case n.op != opFatalCall:
		case n.site.nilCheck:
			n.site.pc = 1
		default:
			stackMap := old.at(n.site.oldPC - 1)
			if n.site.pc = slices.Index(maps, stackMap) + 1; n.site.pc == 0 {
				n.site.pc = next(stackMap)
			}
		}
	})
	if len(maps) == 0 {
		next(old.at(0))
	}
	callBefore := map[*block]*site{}
	for _, b := range g.blocks {
		if b.suspends() {
			call, after := b.statements[len(b.statements)-2], b.statements[len(b.statements)-1]
			callBefore[after.to] = call.site
		}
	}
	// Every label round the dispatch gets a number, needed or not, since a table without gaps compresses better.
	for _, s := range scopes {
		b := s.target
		if s.start != beforeDispatch {
			continue
		}
		if call := callBefore[b]; call != nil {
			call.pc = next(old.at(call.oldPC - 1))
		} else {
			next(maps[len(maps)-1])
		}
		b.pc = len(maps)
		if b == g.recovery {
			// A panicking frame is scanned as if it were about to return from here.
			next(old.at(info.deferReturn))
			info.deferReturn = b.pc
		}
	}
	info.stackMaps, info.frameSizes = maps, pcValues{0, int32(g.frameSize)}
}
