package physical

import (
	"slices"

	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
)

// Growth is how the number of some rows grows while a job runs.
type Growth uint8

// Rows stay Bounded by a window, or by the size of a table that ends or that the changes mirror. Or else they grow
// with each new key, or with each row of a source that never ends.
const (
	Bounded Growth = iota
	ByKey
	ByRow
)

// State is what an operator keeps from one row to the next.
type State struct {
	Node *Node
	// Growth leaves the time to live out of account.
	Growth Growth
	// ByTime says that the watermark or the clock clears it.
	ByTime bool
	// Keys are over the row of the first input.
	Keys []*typed.Expr
}

// States returns the state of each operator that has some, from the sources up.
func States(root *Node) (states []State) {
	var visit func(n *Node) Growth
	visit = func(n *Node) Growth {
		taken := Bounded
		for side, input := range n.Inputs {
			if growth := visit(input); side == 0 || !Is[*TemporalJoin](n) {
				taken = max(taken, growth)
			}
		}
		kept, given, stateful := n.growth(taken)
		if stateful {
			states = append(states, State{Node: n, Growth: kept, ByTime: n.clearsByTime(), Keys: slices.DeleteFunc(slices.Clone(n.Keys()), isSetNumber)})
		}
		return given
	}
	visit(root)
	return states
}

// growth returns how n's state grows and how its result does, given how its input does.
func (n *Node) growth(taken Growth) (kept, given Growth, stateful bool) {
	perKey := min(taken, ByKey)
	if !slices.ContainsFunc(n.Keys(), func(key *typed.Expr) bool { return key.Kind != typed.Literal }) {
		perKey = Bounded
	}
	switch op := n.Op.(type) {
	case *Scan:
		if !n.Updates() && isEndless(op.Source) {
			return Bounded, ByRow, false
		}
	case *GroupAggregate:
		if slices.ContainsFunc(op.Calls, func(call Call) bool { return call.Distinct }) {
			return min(taken, ByKey), perKey, true
		}
		return perKey, perKey, true
	case *Deduplicate, *ChangelogNormalize, *UpsertMaterialize:
		return perKey, perKey, true
	case *Rank:
		if op.Strategy == Retract {
			return taken, perKey, true
		}
		return perKey, perKey, true
	case *OverAggregate:
		if !n.clearsByTime() {
			return perKey, taken, true
		}
	case *Join:
		return taken, taken, true
	case *TemporalJoin:
		return Bounded, taken, !op.Lookup
	case *Match:
		if op.Within == 0 {
			return perKey, taken, true
		}
	}
	return Bounded, taken, n.clearsByTime()
}

func (n *Node) clearsByTime() bool {
	switch op := n.Op.(type) {
	case *OverAggregate:
		return !op.Frame.Rows && op.Frame.Preceding != logical.Unbounded
	case *Match:
		return op.Within > 0
	case *WindowAggregate, *WindowRank, *WindowJoin, *IntervalJoin, *TemporalSort:
		return true
	}
	return false
}

// KnownKeys returns the upsert keys that any release derives, so that advice does not miss a key that the query has.
func KnownKeys(n *Node) [][]int { return slices.Concat(UpsertKeys(n), SinkKeys(n)) }

// isSetNumber reports whether a key is the column by which the planner tells grouping sets apart.
func isSetNumber(key *typed.Expr) bool { return key.Kind == typed.Column && key.Name == "$e" }

func isEndless(scan *logical.Scan) bool {
	endless := scan.Endless
	if scan.OfDataStream {
		logical.Walk(scan, func(logical.Node) {}, func(stream *logical.Stream) {
			source, isSource := stream.Op.(*logical.Source)
			endless = endless || isSource && source.Boundedness != logical.Bounded
		})
	}
	return endless
}
