package physical

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
)

// flinkName is the name that the release's planner has for an operator.
func (p *planner) flinkName(n *Node) string {
	switch {
	case n.Op == Scan:
		return "TableSourceScan"
	case n.Op == WindowAggregate && !n.OverTableFunction():
		return "GroupWindowAggregate"
	case n.isLimit() && len(n.Order) == 0:
		return "Limit"
	case n.isLimit():
		return "SortLimit"
	case n.Op == Deduplicate && p.job.Has(release.DeduplicationInRank):
		return "Rank"
	}
	return n.Op.String()
}

// describeAsFlink is an operator as Flink's messages quote it. It is exact for those that make a table update.
func (p *planner) describeAsFlink(n *Node) string {
	name, details := p.flinkName(n), n.details()
	keys, order := joined(mapped(n.Keys, describeExpr)), joined(mapped(n.Order, describeOrder))
	switch name {
	case "GroupAggregate":
		details = p.aggregateText(n)
	case "Join":
		details = joinText(n)
	case "ChangelogNormalize":
		details = "key=[" + keys + "]"
	case "Limit":
		details = fmt.Sprintf("offset=[%d], fetch=[%d]", n.Top.First-1, n.Top.Last-n.Top.First+1)
	case "SortLimit":
		details = fmt.Sprintf("orderBy=[%s], offset=[%d], fetch=[%d], strategy=[UndefinedStrategy]", order, n.Top.First-1, n.Top.Last-n.Top.First+1)
	case "Deduplicate":
		details = fmt.Sprintf("keep=[%s], key=[%s], order=[%s]", map[bool]string{false: "FirstRow", true: "LastRow"}[n.Order[0].Descending],
			keys, [...]string{types.Rowtime: "ROWTIME", types.Proctime: "PROCTIME"}[n.Clock])
	case "Rank":
		columns := types.Names(n.input().Columns)
		if n.Numbered {
			columns = append(columns, "w0$o0")
		}
		if n.Clock == types.Rowtime {
			order = "ROWTIME " + order
		}
		details = fmt.Sprintf("strategy=[UndefinedStrategy], rankType=[ROW_NUMBER], rankRange=[rankStart=%d, rankEnd=%d], "+
			"partitionBy=[%s], orderBy=[%s], select=[%s]", n.Top.First, n.Top.Last, keys, order, joined(columns))
	}
	return name + "(" + details + ")"
}

// aggregateText names the values as the projection that Calcite puts beneath an aggregate does. In SQL that holds the
// keys and then the arguments; in the Table API it holds the whole input first, and keys stand in its order.
func (p *planner) aggregateText(n *Node) string {
	inAPI := !n.isSQL()
	first, computed := 0, slices.Clone(n.Keys)
	keys := types.Names(n.Columns[:len(n.Keys)])
	if inAPI {
		first = len(n.origin.Info().Inputs[0].Info().Columns)
		computed = slices.DeleteFunc(computed, func(key *typed.Expr) bool { return key.Kind == typed.Column })
		order := span(0, len(keys))
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(uint(positions(n.Keys)[a]), uint(positions(n.Keys)[b])) })
		keys = pick(keys, order)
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
	for i, call := range n.Calls {
		selected = append(selected, p.callText(n, call, nameOf, inAPI)+" AS "+n.Columns[len(keys)+i].Name)
	}
	if len(keys) == 0 {
		return "select=[" + joined(selected) + "]"
	}
	return "groupBy=[" + joined(keys) + "], select=[" + joined(selected) + "]"
}

func (p *planner) callText(n *Node, call Call, nameOf func(*typed.Expr) string, inAPI bool) string {
	text, args := call.Func.SQL[0], "*"
	if n.input().Updates() {
		text += "_RETRACT"
	}
	countsRows := call.Func.Kind == aggregate.Count && !call.Distinct &&
		(len(call.Args) == 0 || call.Args[0].Type.NotNull && (!inAPI || p.job.Has(release.AggregateTypeStrategies)))
	if !countsRows {
		args = joined(mapped(call.Args, nameOf))
	}
	if call.Distinct {
		args = "DISTINCT " + args
	}
	if text += "(" + args + ")"; call.Filter != nil {
		text += " FILTER " + nameOf(call.Filter)
	}
	return text
}

func joinText(n *Node) string {
	var names []string
	for _, column := range n.inputColumns() {
		name := column.Name
		for i := 0; slices.Contains(names, name); i++ {
			name = column.Name + strconv.Itoa(i)
		}
		names = append(names, name)
	}
	spec := func(side int, on []*typed.Expr) string {
		switch keys := upsertKeys(n.Inputs[side]); {
		case len(keys) == 0:
			return "NoUniqueKey"
		case isUnique(keys, positions(on)):
			return "JoinKeyContainsUniqueKey"
		}
		return "HasUniqueKey"
	}
	condition := "true"
	if n.Condition != nil {
		condition = infix(test("and", conjuncts(n.Condition)...), names)
	}
	return fmt.Sprintf("joinType=[%s], where=[%s], select=[%s], leftInputSpec=[%s], rightInputSpec=[%s]",
		joinName(n.Kind), condition, joined(names[:len(n.Columns)]), spec(0, n.Keys), spec(1, n.RightKeys))
}

func joinName(kind logical.JoinKind) string {
	return [...]string{"InnerJoin", "LeftOuterJoin", "RightOuterJoin", "FullOuterJoin", "LeftSemiJoin", "LeftAntiJoin"}[kind]
}

// infix writes an expression with SQL's operators. Names, if not nil, are those of the columns.
func infix(e *typed.Expr, names []string) string {
	if e.Kind == typed.Column && names != nil {
		return names[e.Index]
	}
	if e.Kind != typed.Call {
		return describeLeaf(e)
	}
	args := mapped(e.Args, func(arg *typed.Expr) string { return infix(arg, names) })
	operator := map[string]string{
		"and": "AND", "or": "OR", "equals": "=", "notEquals": "<>", "lessThan": "<", "lessThanOrEqual": "<=", "greaterThan": ">",
		"greaterThanOrEqual": ">=", "plus": "+", "minus": "-", "times": "*", "divide": "/",
	}[e.Name]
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

// headPlanDump starts the plan that a failure's message prints, if it prints one, with the line for the sink.
func (p *planner) headPlanDump(pipeline *Pipeline) {
	before, dump, dumps := strings.Cut(p.failure.Message, "for the given query: \n\n")
	if !dumps || strings.HasPrefix(dump, "FlinkLogical") {
		return
	}
	fields := joined(pipeline.ColumnNames())
	sink := "FlinkLogicalLegacySink(name=[UnregisteredSink], fields=[" + fields + "])"
	if p.job.Has(release.SchemaConversions) {
		sink = "FlinkLogicalSink(table=[" + pipeline.Sink.Identifier + "], fields=[" + fields + "])"
	}
	if dump == "Uncollect" { // it fails before the plan's nodes become Flink's own
		sink = strings.TrimPrefix(sink, "Flink")
	}
	if strings.HasPrefix(dump, "Over Agg") && !strings.HasPrefix(before, logicalPhase) {
		before = logicalPhase + before
	}
	headed := *p.failure
	headed.Message = before + "for the given query: \n\n" + sink + "\n+- " + dump
	p.failure = &headed
}

// calciteName is how Calcite prints a timestamp type.
func calciteName(t *types.Type) string {
	if t.Root == types.TimestampLTZ && t.Attribute == types.Regular {
		return fmt.Sprintf("TIMESTAMP_WITH_LOCAL_TIME_ZONE(%d)", t.Precision)
	}
	return t.WithNotNull(false).String()
}
