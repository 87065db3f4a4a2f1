package physical

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
)

// maxNodes bounds a plan, in which a table that is used twice stands twice.
const maxNodes = 5000

// lower makes a tree of operators of a logical operation. After a failure it gives a placeholder.
func (p *planner) lower(operation logical.Node, depth int) *Node {
	info := operation.Info()
	n := &Node{Op: Values, Columns: slices.Clone(info.Columns), Label: info.Label, Range: info.Range, origin: operation}
	if depth > limit.CallDepth {
		p.fail(limit.TooDeep(limit.CallDepth).At(info.Range))
	}
	if p.nodes++; p.nodes > maxNodes {
		p.fail(limit.Exhausted().At(info.Range))
	}
	for i := 0; i < len(info.Inputs) && p.failure == nil; i++ {
		n.Inputs = append(n.Inputs, p.lower(info.Inputs[i], depth+1))
	}
	if info.Refusal != nil {
		p.fail(info.Refusal)
	}
	if p.failure != nil {
		return n
	}
	return p.lowerOperation(n, operation)
}

func (p *planner) lowerOperation(n *Node, operation logical.Node) *Node {
	switch o := operation.(type) {
	case *logical.Scan:
		return p.lowerScan(n, o)
	case *logical.Values:
		n.Rows = o.Rows
	case *logical.Project:
		n.Op, n.Exprs = Project, o.Exprs
		nameAfterSelectList(n)
	case *logical.Filter:
		n.Op, n.Condition = Filter, o.Condition
	case *logical.WatermarkAssign:
		n.Op, n.Time, n.Argument = Watermark, n.input().column(o.Rowtime), o.Watermark
	case *logical.Join:
		n.Op, n.Kind, n.Condition = Join, o.Kind, o.Condition
	case *logical.TemporalJoin:
		n.Op, n.Kind, n.Condition, n.Time = TemporalJoin, o.Kind, o.Condition, n.input().column(o.LeftTime)
	case *logical.Unnest:
		n.Op, n.Kind, n.Argument, n.Numbered = Unnest, o.Kind, o.Collection, o.Ordinality
	case *logical.SetOp:
		return lowerSetOp(n, o)
	case *logical.Sort:
		return p.lowerSort(n, o)
	case *logical.Aggregate:
		n.Op, n.Keys = GroupAggregate, o.Keys
		return p.lowerAggregate(n, o.Calls, o.Sets)
	case *logical.WindowAggregate:
		n.Op, n.Keys, n.Properties = WindowAggregate, o.Keys, o.Properties
		p.lowerWindow(n, o.Window)
		return p.lowerAggregate(n, o.Calls, nil)
	case *logical.WindowTable:
		n.Op, n.Keys = WindowTable, mapped(o.Window.Partition, n.input().column)
		p.lowerWindow(n, o.Window)
	case *logical.Over:
		n.Op, n.Keys, n.Order = Over, mapped(o.Partition, n.input().column), orderKeys(n.input(), o.Order)
		n.Frame = Frame{Rows: o.Rows, Preceding: o.Preceding, Following: o.Following}
		return p.lowerAggregate(n, o.Calls, nil)
	default:
		p.fail(diag.Unsupported("%s", n.Label).At(n.Range))
	}
	return n
}

func (p *planner) lowerScan(n *Node, scan *logical.Scan) *Node {
	n.Op, n.Source = Scan, scan
	upserts := scan.Mode.Has(value.UpdateAfter) && !scan.Mode.Has(value.UpdateBefore)
	if !upserts {
		return n
	}
	if len(scan.PrimaryKey) == 0 {
		p.fail(diag.Table("Table '%s' produces a changelog stream that contains UPDATE_AFTER but no UPDATE_BEFORE. "+
			"This requires defining a primary key constraint on the table.", scan.Identifier).At(n.Range).Explain("upsert-without-key").
			WithFix(diag.Say("upsert-without-key.key", "column", n.Columns[0].Name),
				replacing(p.job, n.Range, `()\.build\(\)`, ".primaryKey("+strconv.Quote(n.Columns[0].Name)+")")...))
	}
	normalize := n.added(Normalize, slices.Clone(n.Columns), n)
	normalize.Keys = mapped(scan.PrimaryKey, n.column)
	return normalize
}

// nameAfterSelectList gives a SQL aggregate's columns the names that the query has for them, as Flink's messages do.
func nameAfterSelectList(project *Node) {
	if grouping := project.input(); grouping.Op == GroupAggregate && grouping.isSQL() && project.isSQL() && !grouping.Added {
		for i, column := range positions(project.Exprs) {
			if column >= 0 {
				grouping.Columns[column].Name = project.Columns[i].Name
			}
		}
	}
}

// isSQL reports whether the user wrote n's operation as a clause of SQL, whose labels are in capitals.
func (n *Node) isSQL() bool { return n.Label == strings.ToUpper(n.Label) }

func orderKeys(input *Node, keys []logical.SortKey) []OrderKey {
	return mapped(keys, func(key logical.SortKey) OrderKey {
		return OrderKey{Value: input.column(key.Column), Descending: key.Descending, NullsFirst: key.NullsFirst}
	})
}

func (p *planner) lowerSort(n *Node, sort *logical.Sort) *Node {
	n.Op, n.Order = Sort, orderKeys(n.input(), sort.Keys)
	switch {
	case sort.Fetch == 0:
		n.Op, n.Inputs, n.Order = Values, nil, nil
	case sort.Fetch > 0:
		n.Op, n.Top = Rank, Top{First: sort.Offset + 1, Last: sort.Offset + min(sort.Fetch, logical.Unbounded-1-sort.Offset)}
	case sort.Offset > 0:
		n.Op, n.Top = Rank, Top{First: sort.Offset + 1, Last: logical.Unbounded}
	case len(n.Order) == 0:
		return n.input()
	}
	return n
}

// isLimit reports whether a rank came from a fetch or an offset, not from a filter on a row number.
func (n *Node) isLimit() bool {
	_, limits := n.origin.(*logical.Sort)
	return limits && n.Op == Rank
}

func lowerSetOp(n *Node, set *logical.SetOp) *Node {
	if set.Kind == logical.SetUnion {
		if n.Op = Union; set.All {
			return n
		}
		return distinct(n)
	}
	result := n.input()
	for _, other := range n.Inputs[1:] {
		if set.All {
			result = countCopies(n, set.Kind, result, other)
		} else {
			result = distinct(matchRows(n, set.Kind, result, other))
		}
	}
	return result
}

func distinct(input *Node) *Node {
	n := input.added(GroupAggregate, slices.Clone(input.Columns), input)
	n.Keys, n.Added = input.allColumns(), false
	return n
}

// matchRows keeps the left rows that the right input has, or for a minus has not.
func matchRows(n *Node, kind logical.SetKind, left, right *Node) *Node {
	join := n.added(Join, slices.Clone(n.Columns), left, right)
	if join.Kind = logical.Semi; kind == logical.SetMinus {
		join.Kind = logical.Anti
	}
	join.Condition = allOf(mapped(span(0, len(left.Columns)), func(i int) *typed.Expr {
		return notDistinct(left.column(i), shifted(right.column(i), len(left.Columns)))
	}))
	return join
}

// countCopies counts each row on both sides, and repeats it as often as INTERSECT ALL or EXCEPT ALL leaves it.
func countCopies(n *Node, kind logical.SetKind, left, right *Node) *Node {
	width := len(n.Columns)
	counters := []types.Field{{Name: "left", Type: bigint()}, {Name: "right", Type: bigint()}}
	if kind == logical.SetMinus {
		counters = []types.Field{{Name: "copies", Type: bigint()}}
	}
	marked := func(side *Node, marks ...int64) *Node {
		return n.project(side, slices.Concat(n.Columns, counters), append(side.allColumns(), mapped(marks, integer)...))
	}
	union := n.added(Union, slices.Concat(n.Columns, counters), marked(left, 1, 0), marked(right, 0, 1))
	if kind == logical.SetMinus {
		union.Inputs = []*Node{marked(left, 1), marked(right, -1)}
	}
	counts := n.added(GroupAggregate, slices.Clone(union.Columns), union)
	counts.Keys = union.allColumns()[:width]
	counts.Calls = mapped(union.allColumns()[width:], func(mark *typed.Expr) Call { return sumOf(mark, Call{}) })
	replicate := n.added(Replicate, slices.Clone(counts.Columns), counts)
	if replicate.Argument = counts.column(width); kind == logical.SetIntersect {
		l, r := counts.column(width), counts.column(width+1)
		replicate.Argument = choose(test("lessThan", l, r), l, r)
	}
	return n.project(replicate, slices.Clone(n.Columns), counts.allColumns()[:width])
}
