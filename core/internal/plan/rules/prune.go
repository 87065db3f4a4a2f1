package rules

import (
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
)

// pruner drops the columns that nothing reads. It shows in results, since an aggregate that is not computed causes no
// updates, and an expression that is not computed cannot fail. Flink prunes in two rounds, neither of which sees
// through every operator.
type pruner struct {
	// early is the round before filters move, which stops at them. The later one stops at OVER windows instead.
	early bool
}

func pruneProjections(_ *planner, root *physical.Node) *physical.Node {
	return pruner{early: true}.whole(root)
}

func pruneColumns(_ *planner, root *physical.Node) *physical.Node { return pruner{}.whole(root) }

// whole prunes beneath n, and keeps n's own columns.
func (p pruner) whole(n *physical.Node) *physical.Node {
	return p.exactly(n, lists.Span(0, len(n.Columns)), n)
}

// exactly returns n with just the wanted columns, for the sake of a consumer.
func (p pruner) exactly(n *physical.Node, wanted []int, consumer *physical.Node) *physical.Node {
	n, kept := p.prune(n, wanted)
	return narrowed(n, kept, wanted, consumer)
}

// narrowed projects n, which holds the kept ones of some columns, to the wanted ones.
func narrowed(n *physical.Node, kept, wanted []int, consumer *physical.Node) *physical.Node {
	if len(kept) == len(wanted) {
		return n
	}
	places := lists.Map(wanted, func(column int) int { return slices.Index(kept, column) })
	if project, ok := n.Op.(*physical.Project); ok {
		project.Exprs, n.Columns = lists.Pick(project.Exprs, places), lists.Pick(n.Columns, places)
		return n
	}
	return projected(consumer, n, lists.Pick(n.Columns, places), lists.Map(places, n.Column))
}

// prune returns n with at least the wanted columns, and the old positions of those that it has. Both lists ascend.
func (p pruner) prune(n *physical.Node, wanted []int) (*physical.Node, []int) {
	kept := wanted
	switch op := p.seenThrough(n).(type) {
	case *physical.Scan:
		markUnread(op, len(n.Columns), wanted)
		kept = lists.Span(0, len(n.Columns))
	case *physical.Project:
		op.Exprs = lists.Pick(op.Exprs, wanted)
		p.pruneInput(n, nil)
	case *physical.Expand:
		op.Rows = lists.Map(op.Rows, func(row []*typed.Expr) []*typed.Expr { return lists.Pick(row, wanted) })
		p.pruneInput(n, nil)
	case *physical.GroupAggregate:
		kept = p.pruneAggregate(n, &op.Aggregation, wanted)
	case *physical.WindowAggregate:
		kept = p.pruneAggregate(n, &op.Aggregation, wanted)
	case *physical.Filter, *physical.WatermarkAssigner, *physical.Sort:
		kept = p.pruneInput(n, wanted)
	case *physical.ChangelogNormalize:
		kept = reads(n, wanted)
		n.Inputs[0] = p.exactly(n.Input(), kept, n)
		renumber(n, kept)
	case *physical.WindowTableFunction:
		width := len(n.Input().Columns)
		passed, _ := splitAt(wanted, width)
		kept = slices.Concat(p.pruneInput(n, passed), lists.Span(width, len(n.Columns)))
	case *physical.OverAggregate:
		width := len(n.Input().Columns)
		passed, own := splitAt(wanted, width)
		if len(own) == 0 {
			return p.prune(n.Input(), passed)
		}
		op.Calls = lists.Pick(op.Calls, lists.Map(own, func(i int) int { return i - width }))
		kept = slices.Concat(p.pruneInput(n, passed), own)
	case *physical.Rank:
		return p.pruneRank(n, op, wanted)
	case *physical.Join:
		kept = p.pruneJoin(n, op, wanted)
	case *physical.Union:
		n.Inputs = lists.Map(n.Inputs, func(input *physical.Node) *physical.Node { return p.exactly(input, wanted, n) })
	default:
		kept, n.Inputs = lists.Span(0, len(n.Columns)), lists.Map(n.Inputs, p.whole)
	}
	n.Columns = lists.Pick(n.Columns, kept)
	return n, kept
}

// seenThrough returns n's operator, or nil if this round stops at it.
func (p pruner) seenThrough(n *physical.Node) physical.Operator {
	normalize, _ := n.Op.(*physical.ChangelogNormalize)
	if p.early && physical.Is[*physical.Filter](n) || !p.early && physical.Is[*physical.OverAggregate](n) || isLimit(n) || normalize != nil && (p.early || normalize.KeepsColumns) {
		return nil
	}
	return n.Op
}

// reads returns the input columns that n's expressions read, together with some others.
func reads(n *physical.Node, others []int) []int {
	read := slices.Concat(others, named(n.Op))
	slices.Sort(read)
	return slices.Compact(read)
}

// renumber adapts n's expressions to an input that has only the kept columns.
func renumber(n *physical.Node, kept []int) {
	n.Op.Rewrite(func(e *typed.Expr) *typed.Expr {
		return e.ReplaceColumns(func(column *typed.Expr) *typed.Expr {
			index, _ := slices.BinarySearch(kept, column.Index)
			return rowexpr.Moved(column, index)
		})
	})
}

func (p pruner) pruneInput(n *physical.Node, passed []int) (kept []int) {
	n.Inputs[0], kept = p.prune(n.Input(), reads(n, passed))
	renumber(n, kept)
	return kept
}

// splitAt parts ascending positions into those before a width and the rest.
func splitAt(columns []int, width int) (before, after []int) {
	i, _ := slices.BinarySearch(columns, width)
	return columns[:i], columns[i:]
}

func (p pruner) pruneAggregate(n *physical.Node, op *physical.Aggregation, wanted []int) []int {
	keys, width := len(op.Keys), len(n.Columns)
	calls := slices.DeleteFunc(lists.Span(0, len(op.Calls)), func(i int) bool { return !slices.Contains(wanted, keys+i) })
	if keys == 0 && len(calls) == 0 && len(op.Calls) > 0 {
		calls = []int{0}
	}
	kept := slices.Concat(lists.Span(0, keys), lists.Map(calls, func(i int) int { return keys + i }), lists.Span(keys+len(op.Calls), width))
	op.Calls = lists.Pick(op.Calls, calls)
	if keys == 0 {
		keepNormalizeWide(n.Input())
	}
	p.pruneInput(n, nil)
	return kept
}

// keepNormalizeWide is for the input of an aggregate without keys. Flink drops a projection there that only picks
// columns, so a ChangelogNormalize beneath it is never narrowed.
func keepNormalizeWide(n *physical.Node) {
	switch op := n.Op.(type) {
	case *physical.ChangelogNormalize:
		op.KeepsColumns = true
	case *physical.Project:
		if !slices.Contains(rowexpr.Positions(op.Exprs), -1) {
			keepNormalizeWide(n.Input())
		}
	}
}

// pruneRank narrows a Top-N's input to the wanted columns and its keys. As in Flink, all beneath that input stays whole.
func (p pruner) pruneRank(n *physical.Node, op *physical.Rank, wanted []int) (*physical.Node, []int) {
	input := p.whole(n.Input())
	width, declared := len(input.Columns), n.Columns
	passed, number := splitAt(wanted, width)
	kept := reads(n, slices.Concat(passed, slices.Concat(physical.UniqueKeys(input)...)))
	n.Inputs[0] = narrowed(input, lists.Span(0, width), kept, n)
	renumber(n, kept)
	n.Columns, op.Numbered = lists.Pick(declared, kept), false
	withNumber := slices.Concat(kept, number)
	switch {
	case len(number) == 0:
		return n, kept
	case op.Top.First == op.Top.Last:
		return projected(n, n, lists.Pick(declared, withNumber), append(allColumns(n), rowexpr.Integer(op.Top.First))), withNumber
	}
	n.Columns, op.Numbered = lists.Pick(declared, withNumber), true
	return n, withNumber
}

func (p pruner) pruneJoin(n *physical.Node, op *physical.Join, wanted []int) []int {
	width, read := len(n.Input().Columns), reads(n, wanted)
	left, right := splitAt(read, width)
	n.Inputs[0] = p.exactly(n.Inputs[0], left, n)
	n.Inputs[1] = p.exactly(n.Inputs[1], lists.Map(right, func(i int) int { return i - width }), n)
	renumber(n, read)
	if op.ProjectsRight() {
		return read
	}
	return left
}
