package physical

import (
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/types"
)

// keyFinder finds the sets of columns that are known to tell a node's rows apart.
type keyFinder struct {
	// upsert asks only for keys whose changes stay in order, which a shuffle by other columns spoils.
	upsert bool
	// forSink goes by what 2.3 knows when it holds a query against a sink's key.
	forSink bool
}

// maxKeys bounds the keys kept for a node, since a join multiplies them.
const maxKeys = 16

// UniqueKeys returns the sets of columns that tell n's rows apart.
func UniqueKeys(n *Node) [][]int { return keyFinder{}.of(n) }

// UpsertKeys returns the unique keys whose changes stay in order.
func UpsertKeys(n *Node) [][]int { return keyFinder{upsert: true}.of(n) }

// IsUnique reports whether some columns hold a whole key.
func IsUnique(keys [][]int, columns []int) bool {
	return slices.ContainsFunc(keys, func(key []int) bool { return lists.ContainsAll(columns, key) })
}

func (f keyFinder) of(n *Node) [][]int {
	if f.forSink {
		if keys, differ := f.ofForSink(n); differ {
			return keys
		}
	}
	switch op := n.Op.(type) {
	case *Scan:
		if len(op.Source.PrimaryKey) > 0 {
			return [][]int{op.Source.PrimaryKey}
		}
	case *Filter, *WatermarkAssigner, *DropUpdateBefore, *TemporalSort:
		return f.of(n.Input())
	case *Project:
		return ProjectKeys(f.of(n.Input()), op.Exprs)
	case *ChangelogNormalize, *Deduplicate, *UpsertMaterialize:
		return [][]int{rowexpr.Positions(n.Keys())}
	case *GroupAggregate:
		return [][]int{lists.Span(0, len(op.Keys))}
	case *WindowAggregate:
		return lists.Map(lists.Span(len(n.Columns)-len(op.Properties), len(n.Columns)), func(property int) []int {
			return append(lists.Span(0, len(op.Keys)), property)
		})
	case *OverAggregate:
		return f.shuffled(f.of(n.Input()), op.Keys)
	case *Rank:
		return f.ofRank(n, op)
	case *Join, *IntervalJoin:
		return f.ofJoin(n, n.Joining())
	case *TemporalJoin:
		// A lookup by the table's own key finds at most one row.
		if _, right := EqualityKeys(n); op.Lookup && IsUnique(f.of(n.Inputs[1]), rowexpr.Positions(right)) {
			return f.of(n.Input())
		}
	}
	return nil
}

// shuffled returns the keys that survive a redistribution of the rows by some values.
func (f keyFinder) shuffled(keys [][]int, by []*typed.Expr) [][]int {
	return slices.DeleteFunc(slices.Clone(keys), func(key []int) bool { return f.upsert && !lists.ContainsAll(key, rowexpr.Positions(by)) })
}

// ProjectKeys returns the keys that a projection keeps, by their new positions.
func ProjectKeys(keys [][]int, exprs []*typed.Expr) (projected [][]int) {
	sources := rowexpr.Positions(lists.Map(exprs, func(e *typed.Expr) *typed.Expr {
		if e.IsCall("cast") && types.CastsImplicitly(e.Args[0].Type, e.Type) {
			return e.Args[0]
		}
		return e
	}))
	for _, key := range keys {
		if lists.ContainsAll(sources, key) {
			projected = append(projected, lists.Map(key, func(column int) int { return slices.Index(sources, column) }))
		}
	}
	return projected
}

func (f keyFinder) ofRank(n *Node, op *Rank) [][]int {
	if op.Limit {
		return f.shuffled(f.of(n.Input()), lists.Map(op.Order, func(key OrderKey) *typed.Expr { return key.Value }))
	}
	if op.KeepsOneRow() {
		return [][]int{rowexpr.Positions(op.Keys)}
	}
	keys := f.shuffled(f.of(n.Input()), op.Keys)
	if op.Numbered {
		keys = append(keys, append(rowexpr.Positions(op.Keys), len(n.Columns)-1))
	}
	return keys
}

func (f keyFinder) ofJoin(n *Node, op *Joining) (keys [][]int) {
	leftOn, rightOn := EqualityKeys(n)
	allLeft, allRight := f.of(n.Inputs[0]), f.of(n.Inputs[1])
	left := f.shuffled(allLeft, leftOn)
	if !op.ProjectsRight() {
		return left
	}
	right := lists.Map(f.shuffled(allRight, rightOn), func(key []int) []int {
		return lists.Map(key, func(column int) int { return column + len(n.Input().Columns) })
	})
	if IsUnique(allRight, rowexpr.Positions(rightOn)) && !op.Pads(1) {
		keys = append(keys, left...)
	}
	if IsUnique(allLeft, rowexpr.Positions(leftOn)) && !op.Pads(0) {
		keys = append(keys, right...)
	}
	for _, l := range left {
		for _, r := range right {
			keys = append(keys, slices.Concat(l, r))
		}
	}
	return keys[:min(len(keys), maxKeys)]
}

// EqualityKeys returns the values of each side that a join's condition equates, where equal values are held alike.
func EqualityKeys(n *Node) (left, right []*typed.Expr) {
	for _, e := range rowexpr.Conjuncts(n.Joining().Condition) {
		if a, b, ok := n.KeyPair(e); ok {
			left, right = append(left, a), append(right, b)
		}
	}
	return left, right
}

// KeyPair returns the value of each side of a join that a condition equates, if it does.
func (n *Node) KeyPair(conjunct *typed.Expr) (left, right *typed.Expr, ok bool) {
	width := len(n.Input().Columns)
	a, b, ok := rowexpr.Equated(conjunct)
	if !ok || !HeldAlike(a.Type, b.Type) {
		return nil, nil, false
	}
	if rowexpr.Uses(a, width, logical.Unbounded) {
		a, b = b, a
	}
	if !rowexpr.Uses(a, 0, width) || rowexpr.Uses(a, width, logical.Unbounded) || !rowexpr.Uses(b, width, logical.Unbounded) || rowexpr.Uses(b, 0, width) {
		return nil, nil, false
	}
	return a, rowexpr.Shifted(b, -width), true
}

// StrictKeys returns the positions of the join's keys in which a null matches nothing.
func (n *Node) StrictKeys() (strict []int) {
	for _, e := range rowexpr.Conjuncts(n.Joining().Condition) {
		if left, _, ok := n.KeyPair(e); ok && e.IsCall("equals") {
			if i := slices.IndexFunc(n.Keys(), func(key *typed.Expr) bool { return typed.Same(key, left) }); i >= 0 {
				strict = append(strict, i)
			}
		}
	}
	return strict
}

// KeysDecide reports whether a join's condition does nothing but equate its keys.
func (o *Joining) KeysDecide() bool {
	all := rowexpr.Conjuncts(o.Condition)
	return len(all) == len(o.Keys) && !slices.ContainsFunc(all, asksMoreOfNulls)
}

// asksMoreOfNulls reports whether an equality that lets two nulls match has a further condition for them.
func asksMoreOfNulls(e *typed.Expr) bool {
	if e.IsCall("isTrue") || e.IsCall("or") {
		return slices.ContainsFunc(e.Args, asksMoreOfNulls)
	}
	return len(rowexpr.Conjuncts(e)) > 2
}

// HeldAlike reports whether equal values of two types are the same key.
func HeldAlike(a, b *types.Type) bool {
	return a.Root == b.Root && a.Scale == b.Scale || a.Is(types.Integers) && b.Is(types.Integers) ||
		a.Is(types.CharacterStrings) && b.Is(types.CharacterStrings)
}
