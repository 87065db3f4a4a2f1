package rules

import (
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/internal/session/option"
	"tableplay/core/types"
)

// maxNodes bounds a plan, in which a table that is used twice stands twice.
const maxNodes = 5000

// lower makes a tree of operators of a logical operation. After a failure it gives a placeholder.
func (p *planner) lower(operation logical.Node, depth int) *physical.Node {
	info := operation.Info()
	n := &physical.Node{Op: &physical.Values{}, Columns: slices.Clone(info.Columns), Label: info.Label, Range: info.Range, Origin: operation}
	if depth > limit.CallDepth {
		p.fail(limit.TooDeep(limit.CallDepth).At(info.Range))
	}
	p.nodes++
	if p.nodes > maxNodes {
		p.fail(limit.Exhausted().At(info.Range))
	}
	for i := 0; i < len(info.Inputs) && p.failure == nil; i++ {
		n.Inputs = append(n.Inputs, p.lower(info.Inputs[i], depth+1))
	}
	p.apply(logicalChecks, n)
	if p.failure != nil {
		return n
	}
	return p.lowerOperation(n, operation)
}

func (p *planner) lowerOperation(n *physical.Node, operation logical.Node) *physical.Node {
	switch o := operation.(type) {
	case *logical.Scan:
		return p.lowerScan(n, o)
	case *logical.Values:
		n.Op = &physical.Values{Rows: o.Rows}
	case *logical.Project:
		n.Op = &physical.Project{Exprs: o.Exprs}
		nameAfterSelectList(n, o.Exprs)
	case *logical.Filter:
		n.Op = &physical.Filter{Condition: o.Condition}
	case *logical.WatermarkAssign:
		n.Op = &physical.WatermarkAssigner{Time: n.Input().Column(o.Rowtime), Strategy: o.Watermark}
	case *logical.Join:
		n.Op = &physical.Join{Joining: physical.Joining{Kind: o.Kind, Condition: o.Condition}}
	case *logical.TemporalJoin:
		n.Op = &physical.TemporalJoin{Joining: physical.Joining{Kind: o.Kind, Condition: o.Condition}, Time: n.Input().Column(o.LeftTime)}
	case *logical.Unnest:
		n.Op = &physical.Unnest{Collection: o.Collection, Outer: o.Kind == logical.LeftOuter, Numbered: o.Ordinality}
	case *logical.ChangelogFunction:
		n.Op = &physical.ProcessTableFunction{ChangelogFunction: o}
		if p.InBatch() {
			p.fail(diag.Table("Cannot generate a valid execution plan for the given query: ").At(n.Range).Explain("changelog-function.batch"))
		}
	case *logical.SetOp:
		return lowerSetOp(n, o)
	case *logical.Sort:
		if p.InBatch() {
			return p.lowerBatchSort(n, o)
		}
		return lowerSort(n, o)
	case *logical.Aggregate:
		op := &physical.GroupAggregate{Aggregation: physical.Aggregation{Keys: o.Keys}}
		n.Op = op
		return p.lowerAggregate(n, &op.Aggregation, o.Calls, o.Sets)
	case *logical.WindowAggregate:
		op := &physical.WindowAggregate{Aggregation: physical.Aggregation{Keys: o.Keys}, Windowing: p.lowerWindow(n, o.Window), Properties: o.Properties}
		n.Op = op
		return p.lowerAggregate(n, &op.Aggregation, o.Calls, nil)
	case *logical.WindowTable:
		op := &physical.WindowTableFunction{Keys: lists.Map(o.Window.Partition, n.Input().Column), Windowing: p.lowerWindow(n, o.Window)}
		n.Op = op
	case *logical.Over:
		op := &physical.OverAggregate{Order: orderKeys(n.Input(), o.Order), Frame: physical.Frame{Rows: o.Rows, Preceding: o.Preceding, Following: o.Following}}
		n.Op, op.Keys = op, lists.Map(o.Partition, n.Input().Column)
		return p.lowerAggregate(n, &op.Aggregation, o.Calls, nil)
	case *logical.Match:
		p.lowerMatch(n, o)
	default:
		p.fail(diag.Unsupported("%s", n.Label).At(n.Range))
	}
	return n
}

func (p *planner) lowerScan(n *physical.Node, scan *logical.Scan) *physical.Node {
	n.Op = &physical.Scan{Source: scan}
	repeats := scan.Mode&^logical.InsertOnly != 0 && p.Enabled(option.DuplicateChanges)
	if !scan.HasUpserts() && !repeats {
		return n
	}
	if len(scan.PrimaryKey) == 0 {
		p.fail(scan.MissingKey())
	}
	return added(n, &physical.ChangelogNormalize{Keys: lists.Map(scan.PrimaryKey, n.Column)}, slices.Clone(n.Columns), n)
}

// nameAfterSelectList gives a SQL aggregate's columns the names that the query has for them, as Flink's messages do.
func nameAfterSelectList(project *physical.Node, exprs []*typed.Expr) {
	if grouping := project.Input(); physical.Is[*physical.GroupAggregate](grouping) && grouping.IsClause() && project.IsClause() && !grouping.Added {
		if op := grouping.Op.(*physical.GroupAggregate); len(op.Calls) == 0 && physical.Is[*physical.Project](grouping.Input()) &&
			rowexpr.IsIdentity(op.Keys, len(grouping.Input().Columns)) {
			return // DISTINCT stands above its select list.
		}
		for i, column := range rowexpr.Positions(exprs) {
			if column >= 0 {
				grouping.Columns[column].Name = project.Columns[i].Name
			}
		}
	}
}

func orderKeys(input *physical.Node, keys []logical.SortKey) []physical.OrderKey {
	return lists.Map(keys, func(key logical.SortKey) physical.OrderKey {
		return physical.OrderKey{Value: input.Column(key.Column), Descending: key.Descending, NullsFirst: key.NullsFirst}
	})
}

func lowerSort(n *physical.Node, sort *logical.Sort) *physical.Node {
	order, top := orderKeys(n.Input(), sort.Keys), physical.Top{First: sort.Offset + 1, Last: logical.Unbounded}
	if sort.Fetch > 0 {
		top.Last = sort.Offset + min(sort.Fetch, logical.Unbounded-1-sort.Offset)
	}
	switch {
	case sort.Fetch == 0:
		n.Op, n.Inputs = &physical.Values{}, nil
	case sort.Fetch > 0, sort.Offset > 0:
		n.Op = &physical.Rank{Ranking: physical.Ranking{Order: order, Top: top}, Limit: true}
	case len(order) == 0:
		return n.Input()
	default:
		n.Op = &physical.TemporalSort{Order: order}
	}
	return n
}

// isLimit reports whether a rank came from a fetch or an offset, not from a filter on a row number.
func isLimit(n *physical.Node) bool {
	rank, ok := n.Op.(*physical.Rank)
	return ok && rank.Limit
}

func lowerSetOp(n *physical.Node, set *logical.SetOp) *physical.Node {
	if set.Kind == logical.SetUnion {
		n.Op = &physical.Union{}
		if set.All {
			return n
		}
		return distinct(n)
	}
	result := n.Input()
	for _, other := range n.Inputs[1:] {
		if set.All {
			result = countCopies(n, set.Kind, result, other)
		} else {
			result = distinct(matchRows(n, set.Kind, result, other))
		}
	}
	return result
}

func distinct(input *physical.Node) *physical.Node {
	n := added(input, &physical.GroupAggregate{Aggregation: physical.Aggregation{Keys: allColumns(input)}}, slices.Clone(input.Columns), input)
	n.Added = false
	return n
}

// matchRows keeps the left rows that the right input has, or for a minus has not.
func matchRows(n *physical.Node, kind logical.SetKind, left, right *physical.Node) *physical.Node {
	join := physical.Joining{Kind: logical.Semi}
	if kind == logical.SetMinus {
		join.Kind = logical.Anti
	}
	join.Condition = rowexpr.AllOf(lists.Map(lists.Span(0, len(left.Columns)), func(i int) *typed.Expr {
		return notDistinct(left.Column(i), rowexpr.Shifted(right.Column(i), len(left.Columns)))
	}))
	return added(n, &physical.Join{Joining: join}, slices.Clone(n.Columns), left, right)
}

// countCopies counts each row on both sides, and repeats it as often as INTERSECT ALL or EXCEPT ALL leaves it.
func countCopies(n *physical.Node, kind logical.SetKind, left, right *physical.Node) *physical.Node {
	width := len(n.Columns)
	counters := []types.Field{{Name: "left", Type: rowexpr.BigInt()}, {Name: "right", Type: rowexpr.BigInt()}}
	if kind == logical.SetMinus {
		counters = []types.Field{{Name: "copies", Type: rowexpr.BigInt()}}
	}
	marked := func(side *physical.Node, marks ...int64) *physical.Node {
		return projected(n, side, slices.Concat(n.Columns, counters), append(allColumns(side), lists.Map(marks, rowexpr.Integer)...))
	}
	union := added(n, &physical.Union{}, slices.Concat(n.Columns, counters), marked(left, 1, 0), marked(right, 0, 1))
	if kind == logical.SetMinus {
		union.Inputs = []*physical.Node{marked(left, 1), marked(right, -1)}
	}
	sums := lists.Map(allColumns(union)[width:], func(mark *typed.Expr) physical.Call { return sumOf(mark, physical.Call{}) })
	counting := &physical.GroupAggregate{Aggregation: physical.Aggregation{Keys: allColumns(union)[:width], Calls: sums}}
	counts := added(n, counting, slices.Clone(union.Columns), union)
	times := counts.Column(width)
	if kind == logical.SetIntersect {
		times = rowexpr.Case(rowexpr.Test("lessThan", times, counts.Column(width+1)), times, counts.Column(width+1))
	}
	replicate := added(n, &physical.Replicate{Times: times}, slices.Clone(counts.Columns), counts)
	return projected(n, replicate, slices.Clone(n.Columns), allColumns(counts)[:width])
}

func notDistinct(a, b *typed.Expr) *typed.Expr {
	return rowexpr.Test("or", rowexpr.Test("equals", a, b), rowexpr.Test("and", rowexpr.Test("isNull", a), rowexpr.Test("isNull", b)))
}
