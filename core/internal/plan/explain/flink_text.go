package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/release"
	"tableplay/core/types"
)

// FlinkName is the name that a release's planner has for an operator.
func FlinkName(r release.Release, n *physical.Node) string {
	switch rank, _ := n.Op.(*physical.Rank); {
	case physical.Is[*physical.Scan](n):
		return "TableSourceScan"
	case physical.Is[*physical.WindowAggregate](n) && n.IsGroupWindow():
		return "GroupWindowAggregate"
	case rank != nil && rank.Limit && len(rank.Order) == 0:
		return "Limit"
	case rank != nil && rank.Limit:
		return "SortLimit"
	case physical.Is[*physical.Deduplicate](n) && r.Has(release.DeduplicationInRank):
		return "Rank"
	}
	return Name(n)
}

// AsFlink is an operator as Flink's messages quote it. It is exact for those that make a table update.
func AsFlink(r release.Release, n *physical.Node) string {
	return FlinkName(r, n) + "(" + flinkDetails(r, n) + ")"
}

func flinkDetails(r release.Release, n *physical.Node) string {
	keys := joined(lists.Map(n.Keys(), Expr))
	switch op := n.Op.(type) {
	case *physical.GroupAggregate:
		return aggregateText(r, n, op)
	case *physical.Join:
		return joinText(n, op)
	case *physical.ProcessTableFunction:
		fields := lists.Map(n.Columns, func(f types.Field) string { return function.SQLTypeName(f.Type, r) + " " + f.Name })
		return fmt.Sprintf("invocation=[%s], uid=[null], select=[%s], rowType=[RecordType(%s)]", op.Invocation,
			strings.Join(types.Names(n.Columns), ","), joined(fields))
	case *physical.ChangelogNormalize:
		return "key=[" + keys + "]"
	case *physical.Deduplicate:
		if r.Has(release.DeduplicationInRank) {
			return rankText(n, op.Ranking)
		}
		return fmt.Sprintf("keep=[%s], key=[%s], order=[%s]", map[bool]string{false: "FirstRow", true: "LastRow"}[op.Order[0].Descending],
			keys, [...]string{types.Rowtime: "ROWTIME", types.Proctime: "PROCTIME"}[n.Clock])
	case *physical.Rank:
		if !op.Limit {
			return rankText(n, op.Ranking)
		}
		cut := fmt.Sprintf("offset=[%d], fetch=[%d]", op.Top.First-1, op.Top.Last-op.Top.First+1)
		if len(op.Order) == 0 {
			return cut
		}
		return "orderBy=[" + joined(lists.Map(op.Order, describeOrder)) + "], " + cut + ", strategy=[UndefinedStrategy]"
	}
	return details(n)
}

func rankText(n *physical.Node, rank physical.Ranking) string {
	columns, order := types.Names(n.Input().Columns), joined(lists.Map(rank.Order, describeOrder))
	if rank.Numbered {
		columns = append(columns, "w0$o0")
	}
	if n.Clock == types.Rowtime {
		order = "ROWTIME " + order
	}
	return fmt.Sprintf("strategy=[UndefinedStrategy], rankType=[ROW_NUMBER], rankRange=[rankStart=%d, rankEnd=%d], "+
		"partitionBy=[%s], orderBy=[%s], select=[%s]", rank.Top.First, rank.Top.Last, joined(lists.Map(rank.Keys, Expr)), order, joined(columns))
}

// aggregateText names the values as the projection that Calcite puts beneath an aggregate does. In SQL that holds the
// keys and then the arguments; in the Table API it holds the whole input first, and keys stand in its order.
func aggregateText(r release.Release, n *physical.Node, op *physical.GroupAggregate) string {
	inAPI := !n.IsClause()
	first, computed := 0, slices.Clone(op.Keys)
	keys := types.Names(n.Columns[:len(op.Keys)])
	if inAPI {
		first = len(n.Origin.Info().Inputs[0].Info().Columns)
		computed = slices.DeleteFunc(computed, func(key *typed.Expr) bool { return key.Kind == typed.Column })
		order := lists.Span(0, len(keys))
		slices.SortStableFunc(order, func(a, b int) int {
			return cmp.Compare(uint(rowexpr.Positions(op.Keys)[a]), uint(rowexpr.Positions(op.Keys)[b]))
		})
		keys = lists.Pick(keys, order)
	}
	nameOf := func(e *typed.Expr) string {
		i := slices.IndexFunc(computed, func(other *typed.Expr) bool { return typed.Same(e, other) })
		if i < 0 && (!inAPI || e.Kind != typed.Column) {
			i, computed = len(computed), append(computed, e)
		}
		if e.Kind == typed.Column {
			return e.Name
		}
		return "$f" + strconv.Itoa(first+i)
	}
	selected := slices.Clone(keys)
	for i, call := range op.Calls {
		selected = append(selected, callText(r, n, call, nameOf, inAPI)+" AS "+n.Columns[len(keys)+i].Name)
	}
	if len(keys) == 0 {
		return "select=[" + joined(selected) + "]"
	}
	return "groupBy=[" + joined(keys) + "], select=[" + joined(selected) + "]"
}

func callText(r release.Release, n *physical.Node, call physical.Call, nameOf func(*typed.Expr) string, inAPI bool) string {
	text, args := call.Func.SQL[0], "*"
	if n.Input().Updates() {
		text += "_RETRACT"
	}
	countsRows := call.Func.Kind == aggregate.Count && !call.Distinct &&
		(len(call.Args) == 0 || call.Args[0].Type.NotNull && (!inAPI || r.Has(release.CountOfNotNullCountsRows)))
	if !countsRows {
		args = joined(lists.Map(call.Args, nameOf))
	}
	if call.Distinct {
		args = "DISTINCT " + args
	}
	text += "(" + args + ")"
	if call.Filter != nil {
		text += " FILTER " + nameOf(call.Filter)
	}
	return text
}

func joinText(n *physical.Node, op *physical.Join) string {
	var names []string
	for _, column := range n.InputColumns() {
		name := column.Name
		for i := 0; slices.Contains(names, name); i++ {
			name = column.Name + strconv.Itoa(i)
		}
		names = append(names, name)
	}
	spec := func(side int, on []*typed.Expr) string {
		switch keys := physical.UpsertKeys(n.Inputs[side]); {
		case len(keys) == 0:
			return "NoUniqueKey"
		case physical.IsUnique(keys, rowexpr.Positions(on)):
			return "JoinKeyContainsUniqueKey"
		}
		return "HasUniqueKey"
	}
	condition := "true"
	if op.Condition != nil {
		condition = infix(rowexpr.Test("and", rowexpr.Conjuncts(op.Condition)...), names)
	}
	return fmt.Sprintf("joinType=[%s], where=[%s], select=[%s], leftInputSpec=[%s], rightInputSpec=[%s]",
		joinName(op.Kind), condition, joined(names[:len(n.Columns)]), spec(0, op.Keys), spec(1, op.RightKeys))
}

func joinName(kind logical.JoinKind) string {
	return [...]string{"InnerJoin", "LeftOuterJoin", "RightOuterJoin", "FullOuterJoin", "LeftSemiJoin", "LeftAntiJoin"}[kind]
}

var operators = map[string]string{
	"and": "AND", "or": "OR", "equals": "=", "notEquals": "<>", "lessThan": "<", "lessThanOrEqual": "<=", "greaterThan": ">",
	"greaterThanOrEqual": ">=", "plus": "+", "minus": "-", "times": "*", "divide": "/",
}

// infix writes an expression with SQL's operators. Names, if not nil, are those of the columns.
func infix(e *typed.Expr, names []string) string {
	if e.Kind == typed.Column && names != nil {
		return names[e.Index]
	}
	if e.Kind != typed.Call {
		return describeLeaf(e)
	}
	args := lists.Map(e.Args, func(arg *typed.Expr) string { return infix(arg, names) })
	operator := operators[e.Name]
	switch {
	case e.Name == "cast":
		return "CAST(" + args[0] + " AS " + e.Type.String() + ")"
	case operator == "":
		return e.Name + "(" + joined(args) + ")"
	case len(args) == 1:
		return args[0]
	}
	return "(" + strings.Join(args, " "+operator+" ") + ")"
}
