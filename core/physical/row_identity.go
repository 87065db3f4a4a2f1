package physical

import "tableplay/core/value"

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
	if keys := (keyFinder{upsert: true}).of(p.Root); len(keys) > 0 && (upserts || maker.Op == GroupAggregate) {
		return append([]int{}, keys[0]...)
	}
	return nil
}
