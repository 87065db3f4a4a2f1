package physical

import (
	"slices"

	"tableplay/core/internal/expr/typed"
)

// pruner drops the columns that nothing reads. It shows in results, since an aggregate that is not computed causes no
// updates, and an expression that is not computed cannot fail. Flink prunes in two rounds, neither of which sees
// through every operator.
type pruner struct {
	// early is the round before filters move, which stops at them. The later one stops at OVER windows instead.
	early bool
}

func pruneProjections(root *Node) *Node { return pruner{early: true}.whole(root) }

func prunePlan(root *Node) *Node { return pruner{}.whole(root) }

// whole prunes beneath n, and keeps n's own columns.
func (p pruner) whole(n *Node) *Node { return p.exactly(n, span(0, len(n.Columns)), n) }

// exactly returns n with just the wanted columns, for the sake of a consumer.
func (p pruner) exactly(n *Node, wanted []int, consumer *Node) *Node {
	n, kept := p.prune(n, wanted)
	return narrowed(n, kept, wanted, consumer)
}

// narrowed projects n, which holds the kept ones of some columns, to the wanted ones.
func narrowed(n *Node, kept, wanted []int, consumer *Node) *Node {
	if len(kept) == len(wanted) {
		return n
	}
	places := mapped(wanted, func(column int) int { return slices.Index(kept, column) })
	if n.Op == Project {
		n.Exprs, n.Columns = pick(n.Exprs, places), pick(n.Columns, places)
		return n
	}
	return consumer.project(n, pick(n.Columns, places), mapped(places, n.column))
}

// prune returns n with at least the wanted columns, and the old positions of those that it has. Both lists ascend.
func (p pruner) prune(n *Node, wanted []int) (*Node, []int) {
	all := span(0, len(n.Columns))
	kept := all
	switch {
	case n.Op == Project:
		kept, n.Exprs = wanted, pick(n.Exprs, wanted)
		p.pruneInput(n, nil)
	case n.Op == Expand:
		kept, n.Rows = wanted, mapped(n.Rows, func(row []*typed.Expr) []*typed.Expr { return pick(row, wanted) })
		p.pruneInput(n, nil)
	case n.Op == GroupAggregate || n.Op == WindowAggregate:
		kept = p.pruneAggregate(n, wanted)
	case n.Op == Filter && !p.early, n.Op == Watermark:
		kept = p.pruneInput(n, wanted)
	case n.Op == Normalize && !p.early && !n.keepsColumns:
		kept = n.reads(wanted)
		n.Inputs[0] = p.exactly(n.input(), kept, n)
		n.renumber(kept)
	case n.Op == WindowTable, n.Op == Over && p.early:
		return p.pruneAppender(n, wanted)
	case n.Op == Rank && !n.isLimit():
		return p.pruneRank(n, wanted)
	case n.Op == Join:
		kept = p.pruneJoin(n, wanted)
	case n.Op == Union:
		kept, n.Inputs = wanted, mapped(n.Inputs, func(input *Node) *Node { return p.exactly(input, wanted, n) })
	default:
		n.Inputs = mapped(n.Inputs, p.whole)
	}
	n.Columns = pick(n.Columns, kept)
	return n, kept
}

// reads returns the input columns that n's expressions read, together with some others.
func (n *Node) reads(others []int) []int {
	read := slices.Clone(others)
	n.rewrite(func(e *typed.Expr) *typed.Expr {
		e.Any(func(e *typed.Expr) bool {
			if e.Kind == typed.Column {
				read = append(read, e.Index)
			}
			return false
		})
		return e
	})
	slices.Sort(read)
	return slices.Compact(read)
}

// renumber adapts n's expressions to an input that has only the kept columns.
func (n *Node) renumber(kept []int) {
	n.rewrite(func(e *typed.Expr) *typed.Expr {
		return e.ReplaceColumns(func(column *typed.Expr) *typed.Expr {
			index, _ := slices.BinarySearch(kept, column.Index)
			return moved(column, index)
		})
	})
}

func (p pruner) pruneInput(n *Node, passed []int) (kept []int) {
	n.Inputs[0], kept = p.prune(n.input(), n.reads(passed))
	n.renumber(kept)
	return kept
}

// splitAt parts ascending positions into those before a width and the rest.
func splitAt(columns []int, width int) (before, after []int) {
	i, _ := slices.BinarySearch(columns, width)
	return columns[:i], columns[i:]
}

func (p pruner) pruneAggregate(n *Node, wanted []int) []int {
	keys, width := len(n.Keys), len(n.Columns)
	calls := slices.DeleteFunc(span(0, len(n.Calls)), func(i int) bool { return !slices.Contains(wanted, keys+i) })
	if keys == 0 && len(calls) == 0 && len(n.Calls) > 0 {
		calls = []int{0}
	}
	kept := slices.Concat(span(0, keys), mapped(calls, func(i int) int { return keys + i }), span(keys+len(n.Calls), width))
	n.Calls = pick(n.Calls, calls)
	if keys == 0 {
		// Beneath a total Flink leaves no projection for the operator that completes upserts to take in.
		beneath := n.input()
		for beneath.Op == Project && !slices.Contains(positions(beneath.Exprs), -1) {
			beneath = beneath.input()
		}
		beneath.keepsColumns = true
	}
	p.pruneInput(n, nil)
	return kept
}

// pruneAppender prunes an operator that passes its input's columns and appends its own.
func (p pruner) pruneAppender(n *Node, wanted []int) (*Node, []int) {
	width := len(n.input().Columns)
	passed, own := splitAt(wanted, width)
	if n.Op != Over {
		own = span(width, len(n.Columns))
	} else if n.Calls = pick(n.Calls, mapped(own, func(i int) int { return i - width })); len(own) == 0 {
		return p.prune(n.input(), passed)
	}
	kept := slices.Concat(p.pruneInput(n, passed), own)
	n.Columns = pick(n.Columns, kept)
	return n, kept
}

// pruneRank narrows a Top-N's input, but as in Flink too late to spare anything beneath it. The input keeps its keys.
func (p pruner) pruneRank(n *Node, wanted []int) (*Node, []int) {
	input := p.whole(n.input())
	width, declared := len(input.Columns), n.Columns
	passed, number := splitAt(wanted, width)
	kept := n.reads(slices.Concat(passed, slices.Concat(uniqueKeys(input)...)))
	n.Inputs[0] = narrowed(input, span(0, width), kept, n)
	n.renumber(kept)
	n.Columns, n.Numbered = pick(declared, kept), false
	withNumber := slices.Concat(kept, number)
	switch {
	case len(number) == 0:
		return n, kept
	case n.Top.First == n.Top.Last:
		return n.project(n, pick(declared, withNumber), append(n.allColumns(), integer(n.Top.First))), withNumber
	}
	n.Columns, n.Numbered = pick(declared, withNumber), true
	return n, withNumber
}

func (p pruner) pruneJoin(n *Node, wanted []int) []int {
	width, read := len(n.input().Columns), n.reads(wanted)
	left, right := splitAt(read, width)
	n.Inputs[0] = p.exactly(n.Inputs[0], left, n)
	n.Inputs[1] = p.exactly(n.Inputs[1], mapped(right, func(i int) int { return i - width }), n)
	if n.renumber(read); n.projectsRight() {
		return read
	}
	return left
}
