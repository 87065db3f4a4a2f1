package physical

import "tableplay/core/internal/data/value"

// keysAbove carries keys of a node up through the projections and filters that lead to the top.
func keysAbove(top, n *Node, keys [][]int) [][]int {
	if top == n {
		return keys
	}
	if keys = keysAbove(top.input(), n, keys); top.Op == Project {
		return projectKeys(keys, top.Exprs)
	}
	return keys
}

// RowKey returns the columns by which a reader of the changelog tells which row a change concerns, or nil for all of them.
// Where every update withdraws its row first, a key that a source merely declares is not relied on.
func (p *Pipeline) RowKey() []int {
	maker := p.Root
	for maker.Op == Project || maker.Op == Filter {
		maker = maker.Inputs[0]
	}
	upserts := p.Root.Mode.Has(value.UpdateAfter) && !p.Root.Mode.Has(value.UpdateBefore)
	if upserts && p.Sink.PrimaryKey != nil {
		return p.Sink.PrimaryKey
	}
	if maker.Op == Rank && maker.Numbered {
		// A place stands for its row, and so keeps its line in the table while the rows move through it.
		keys := [][]int{append(positions(maker.Keys), len(maker.Columns)-1)}
		if keys = keysAbove(p.Root, maker, keys); len(keys) > 0 {
			return keys[0]
		}
	}
	if keys := upsertKeys(p.Root); len(keys) > 0 && (upserts || maker.Op == GroupAggregate) {
		return append([]int{}, keys[0]...)
	}
	return nil
}
