package physical

import (
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/types"
)

// Pipeline is a tree of operators, and the sink that its root feeds.
type Pipeline struct {
	Root *Node
	Sink *logical.Sink
	// Planned is the result's columns before they are cast to those that the sink expects.
	Planned []types.Field
	// BatchLatency is the milliseconds of a mini-batch, or 0 if the plan has none.
	BatchLatency int64
}

// keysAbove carries keys of a node up through the projections and filters that lead to the top.
func keysAbove(top, n *Node, keys [][]int) [][]int {
	if top == n {
		return keys
	}
	keys = keysAbove(top.Input(), n, keys)
	if project, ok := top.Op.(*Project); ok {
		return ProjectKeys(keys, project.Exprs)
	}
	return keys
}

// RowKey returns the columns by which a reader of the changelog tells which row a change concerns, or nil for all of them.
// Where every update withdraws its row first, a key that a source merely declares is not relied on.
func (p *Pipeline) RowKey() []int {
	maker := p.Root
	for Is[*Project](maker) || Is[*Filter](maker) {
		maker = maker.Inputs[0]
	}
	upserts := p.Root.Mode.Has(value.UpdateAfter) && !p.Root.Mode.Has(value.UpdateBefore)
	if upserts && p.Sink.PrimaryKey != nil {
		return p.Sink.PrimaryKey
	}
	if rank, ok := maker.Op.(*Rank); ok && rank.Numbered {
		// A place stands for its row, and so keeps its line in the table while the rows move through it.
		place := append(rowexpr.Positions(rank.Keys), len(maker.Columns)-1)
		if keys := keysAbove(p.Root, maker, [][]int{place}); len(keys) > 0 {
			return keys[0]
		}
	}
	if keys := UpsertKeys(p.Root); len(keys) > 0 && (upserts || Is[*GroupAggregate](maker)) {
		return append([]int{}, keys[0]...)
	}
	return nil
}

// ColumnNames returns the names that Flink's optimised plan has for the result's columns. The planner drops a last
// projection that only renames, so they may not be the user's.
func (p *Pipeline) ColumnNames() []string {
	n := p.Root
	for n.IsRenaming() {
		n = n.Input()
	}
	if Is[*Project](n) || Is[*Filter](n) {
		n = p.Root
	}
	return types.Names(n.Columns)
}
