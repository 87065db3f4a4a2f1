package physical

import (
	"slices"

	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
)

// keyFinder finds the sets of columns that are known to tell a node's rows apart.
type keyFinder struct {
	// upsert asks only for keys whose changes stay in order, which a shuffle by other columns spoils.
	upsert bool
}

// maxKeys bounds the keys kept for a node, since a join multiplies them.
const maxKeys = 16

func uniqueKeys(n *Node) [][]int { return keyFinder{}.of(n) }

func upsertKeys(n *Node) [][]int { return keyFinder{upsert: true}.of(n) }

// contains reports whether columns holds every one of some.
func contains(columns, some []int) bool {
	return !slices.ContainsFunc(some, func(column int) bool { return !slices.Contains(columns, column) })
}

// isUnique reports whether some columns hold a whole key.
func isUnique(keys [][]int, columns []int) bool {
	return slices.ContainsFunc(keys, func(key []int) bool { return contains(columns, key) })
}

func (f keyFinder) of(n *Node) [][]int {
	switch n.Op {
	case Scan:
		if len(n.Source.PrimaryKey) > 0 {
			return [][]int{n.Source.PrimaryKey}
		}
	case Filter, Watermark, DropUpdateBefore, Sort:
		return f.of(n.input())
	case Project:
		return projectKeys(f.of(n.input()), n.Exprs)
	case Normalize, Deduplicate, Materialize:
		return [][]int{positions(n.Keys)}
	case GroupAggregate:
		return [][]int{span(0, len(n.Keys))}
	case WindowAggregate:
		return mapped(span(len(n.Columns)-len(n.Properties), len(n.Columns)), func(property int) []int {
			return append(span(0, len(n.Keys)), property)
		})
	case Over:
		return f.shuffled(f.of(n.input()), n.Keys)
	case Rank:
		return f.ofRank(n)
	case Join, IntervalJoin:
		return f.ofJoin(n)
	}
	return nil
}

// shuffled returns the keys that survive a redistribution of the rows by some values.
func (f keyFinder) shuffled(keys [][]int, by []*typed.Expr) [][]int {
	return slices.DeleteFunc(slices.Clone(keys), func(key []int) bool { return f.upsert && !contains(key, positions(by)) })
}

func projectKeys(keys [][]int, exprs []*typed.Expr) (projected [][]int) {
	sources := positions(mapped(exprs, func(e *typed.Expr) *typed.Expr {
		if e.IsCall("cast") && types.CastsImplicitly(e.Args[0].Type, e.Type) {
			return e.Args[0]
		}
		return e
	}))
	for _, key := range keys {
		if contains(sources, key) {
			projected = append(projected, mapped(key, func(column int) int { return slices.Index(sources, column) }))
		}
	}
	return projected
}

func (f keyFinder) ofRank(n *Node) [][]int {
	if n.isLimit() {
		return f.shuffled(f.of(n.input()), mapped(n.Order, func(key OrderKey) *typed.Expr { return key.Value }))
	}
	if n.keepsOneRow() {
		return [][]int{positions(n.Keys)}
	}
	keys := f.shuffled(f.of(n.input()), n.Keys)
	if n.Numbered {
		keys = append(keys, append(positions(n.Keys), len(n.Columns)-1))
	}
	return keys
}

func (f keyFinder) ofJoin(n *Node) (keys [][]int) {
	leftOn, rightOn := equalityKeys(n)
	allLeft, allRight := f.of(n.Inputs[0]), f.of(n.Inputs[1])
	left := f.shuffled(allLeft, leftOn)
	if !n.projectsRight() {
		return left
	}
	right := mapped(f.shuffled(allRight, rightOn), func(key []int) []int {
		return mapped(key, func(column int) int { return column + len(n.input().Columns) })
	})
	if isUnique(allRight, positions(rightOn)) && !n.Pads(1) {
		keys = append(keys, left...)
	}
	if isUnique(allLeft, positions(leftOn)) && !n.Pads(0) {
		keys = append(keys, right...)
	}
	for _, l := range left {
		for _, r := range right {
			keys = append(keys, slices.Concat(l, r))
		}
	}
	return keys[:min(len(keys), maxKeys)]
}

// equalityKeys returns the values of each side that a join's condition equates, where equal values are held alike.
func equalityKeys(n *Node) (left, right []*typed.Expr) {
	for _, e := range conjuncts(n.Condition) {
		if a, b, ok := n.keyPair(e); ok {
			left, right = append(left, a), append(right, b)
		}
	}
	return left, right
}

func (n *Node) keyPair(conjunct *typed.Expr) (left, right *typed.Expr, ok bool) {
	width := len(n.input().Columns)
	a, b, ok := equated(conjunct)
	if !ok || !heldAlike(a.Type, b.Type) {
		return nil, nil, false
	}
	if uses(a, width, logical.Unbounded) {
		a, b = b, a
	}
	if !uses(a, 0, width) || uses(a, width, logical.Unbounded) || !uses(b, width, logical.Unbounded) || uses(b, 0, width) {
		return nil, nil, false
	}
	return a, shifted(b, -width), true
}

// StrictKeys returns the positions of the join's keys in which a null matches nothing.
func (n *Node) StrictKeys() (strict []int) {
	for _, e := range conjuncts(n.Condition) {
		if left, _, ok := n.keyPair(e); ok && e.IsCall("equals") {
			if i := slices.IndexFunc(n.Keys, func(key *typed.Expr) bool { return typed.Same(key, left) }); i >= 0 {
				strict = append(strict, i)
			}
		}
	}
	return strict
}

// KeysDecide reports whether a join's condition does nothing but equate its keys.
func (n *Node) KeysDecide() bool {
	all := conjuncts(n.Condition)
	return len(all) == len(n.Keys) && !slices.ContainsFunc(all, asksMoreOfNulls)
}

// asksMoreOfNulls reports whether an equality that lets two nulls match has a further condition for them.
func asksMoreOfNulls(e *typed.Expr) bool {
	if e.IsCall("isTrue") || e.IsCall("or") {
		return slices.ContainsFunc(e.Args, asksMoreOfNulls)
	}
	return len(conjuncts(e)) > 2
}

func heldAlike(a, b *types.Type) bool {
	return a.Root == b.Root && a.Scale == b.Scale || a.Is(types.Integers) && b.Is(types.Integers) ||
		a.Is(types.CharacterStrings) && b.Is(types.CharacterStrings)
}
