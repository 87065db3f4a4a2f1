package physical

import (
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/types"
)

// SinkKeys returns the upsert keys that 2.3 holds against a sink's primary key. Each ascends.
func SinkKeys(n *Node) (keys [][]int) {
	for _, key := range (keyFinder{upsert: true, forSink: true}).of(n) {
		key = slices.Compact(slices.Sorted(slices.Values(key)))
		if !slices.ContainsFunc(keys, func(other []int) bool { return slices.Equal(key, other) }) {
			keys = append(keys, key)
		}
	}
	return keys
}

// ofForSink returns the keys of the operators for which [SinkKeys] and [UpsertKeys] differ.
func (f keyFinder) ofForSink(n *Node) (keys [][]int, differ bool) {
	switch op := n.Op.(type) {
	case *Project:
		exprs := lists.Map(op.Exprs, func(e *typed.Expr) *typed.Expr { return keyOperand(e, n.Input()) })
		for _, key := range f.of(n.Input()) {
			keys = append(keys, copiesOf(key, exprs)...)
		}
		return keys[:min(len(keys), maxKeys)], true
	case *WindowAggregate:
		// Flink derives no key for the aggregate of a window table function, although it has one.
		return nil, !n.IsGroupWindow()
	case *ProcessTableFunction:
		// An updating function's key is its PARTITION BY, and an empty one fits any sink.
		if !op.ToRows {
			return [][]int{{}}, true
		}
	case *WindowRank:
		if op.KeepsOneRow() && op.Order[0].Value.Type.Attribute != types.Regular {
			return nil, true
		}
		return f.ofRank(n, &Rank{Ranking: op.Ranking}), true
	case *TemporalJoin:
		if !op.Lookup {
			return f.ofJoin(n, &op.Joining), true
		}
	}
	return nil, false
}

// keyOperand sees through the calls that keep a key: a cast that keeps values apart, and the COALESCE of two columns
// that a join equates, which is the one that the join never pads.
func keyOperand(e *typed.Expr, input *Node) *typed.Expr {
	for e.IsCall("cast") && keepsValuesApart(e.Args[0].Type, e.Type) {
		e = e.Args[0]
	}
	if !e.IsCall("COALESCE") || len(e.Args) != 2 || !Is[*Join](input) {
		return e
	}
	left, right := EqualityKeys(input)
	for i := range left {
		pair := []int{left[i].Index, right[i].Index + len(input.Input().Columns)}
		if left[i].Kind != typed.Column || right[i].Kind != typed.Column || !lists.ContainsAll(rowexpr.Positions(e.Args), pair) {
			continue
		}
		if kept := slices.IndexFunc(e.Args, func(arg *typed.Expr) bool { return !input.PadsColumn(arg.Index) }); kept >= 0 {
			return e.Args[kept]
		}
	}
	return e
}

// copiesOf returns each way in which a projection keeps all the columns of a key.
func copiesOf(key []int, exprs []*typed.Expr) [][]int {
	sources := rowexpr.Positions(exprs)
	copies := [][]int{{}}
	for _, column := range key {
		var longer [][]int
		for place, source := range sources {
			for i := 0; source == column && i < len(copies) && len(longer) < maxKeys; i++ {
				longer = append(longer, append(slices.Clone(copies[i]), place))
			}
		}
		copies = longer
	}
	return copies
}

// keepsValuesApart reports whether a cast gives different results for different values.
func keepsValuesApart(from, to *types.Type) bool {
	switch {
	case from.Is(types.CharacterStrings) && to.Is(types.CharacterStrings), from.Is(types.BinaryStrings) && to.Is(types.BinaryStrings):
		return from.Precision <= to.Precision
	case to.Is(types.CharacterStrings):
		longest := map[types.Root]int{
			types.Boolean: 5, types.TinyInt: 4, types.SmallInt: 6, types.Integer: 11, types.BigInt: 20, types.Float: 15, types.Double: 24,
			types.Date: 10, types.Time: 9 + from.Precision, types.Timestamp: 20 + from.Precision, types.TimestampLTZ: 20 + from.Precision,
		}[from.Root]
		return longest > 0 && longest <= to.Precision
	case from.Is(types.Integers) && to.Is(types.Integers):
		return from.Root <= to.Root
	}
	return from.Root == to.Root && from.Precision == to.Precision && from.Scale == to.Scale
}
