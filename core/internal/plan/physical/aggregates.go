package physical

import (
	"slices"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
)

// lowerAggregate gives a node its calls. Where a result is computed from other calls, it returns a projection on top.
func (p *planner) lowerAggregate(n *Node, calls []logical.AggregateCall, sets [][]int) *Node {
	wanted, keys := n.Columns, n.Keys
	leading := len(n.Keys)
	if n.Op == Over {
		leading = len(n.input().Columns)
	}
	n.Columns = slices.Clone(wanted[:leading])
	results := n.allColumns()
	if len(sets) > 0 {
		expandSets(n, sets)
	}
	for i, call := range calls {
		if call.Name == logical.Grouping {
			results = append(results, grouping(n, call, keys, sets))
		} else {
			results = append(results, p.lowerCall(n, call, wanted[leading+i].Name))
		}
	}
	for _, property := range wanted[leading+len(calls):] {
		n.Columns = append(n.Columns, property)
		results = append(results, n.column(len(n.Columns)-1))
	}
	if isIdentity(results, len(n.Columns)) {
		return n
	}
	return n.project(n, wanted, results)
}

// expandSets repeats each input row for each set, with null for the keys outside it, and groups by the set's number too.
func expandSets(n *Node, sets [][]int) {
	input := n.input()
	n.Columns = append(n.Columns, types.Field{Name: "$e", Type: bigint()})
	expand := n.added(Expand, slices.Concat(input.Columns, n.Columns), input)
	for number, set := range sets {
		row := input.allColumns()
		for i, key := range n.Keys {
			if !slices.Contains(set, i) {
				key = null(key.Type)
			}
			row = append(row, key)
		}
		expand.Rows = append(expand.Rows, append(row, integer(int64(number))))
	}
	n.Inputs, n.Keys = []*Node{expand}, expand.allColumns()[len(input.Columns):]
}

// grouping gives GROUPING(..) by the number of a row's set. It is one flat CASE, since a CUBE has too many sets to nest.
func grouping(n *Node, call logical.AggregateCall, keys []*typed.Expr, sets [][]int) *typed.Expr {
	if len(sets) == 0 {
		return integer(0)
	}
	var branches []*typed.Expr
	for number, set := range sets {
		var absent int64
		for _, arg := range call.Args {
			if absent *= 2; !slices.ContainsFunc(set, func(i int) bool { return typed.Same(keys[i], arg) }) {
				absent++
			}
		}
		branches = append(branches, test("equals", n.column(len(keys)), integer(int64(number))), integer(absent))
	}
	return sqlCall("ifThenElse", types.Of(types.BigInt), append(branches, integer(0))...)
}

// lowerCall adds what a call needs to n, and returns its result as an expression over n's row.
func (p *planner) lowerCall(n *Node, logical logical.AggregateCall, name string) *typed.Expr {
	f := aggregate.Lookup(logical.Name, release.Latest)
	if f == nil {
		f = aggregate.LookupSQL(logical.Name, release.Latest)
	}
	if logical.Code != nil {
		f = aggregate.UserDefined(logical.Name)
	}
	if f == nil {
		p.fail(diag.Unsupported("%s", logical.Name).At(logical.Range))
		return null(logical.Type)
	}
	call := Call{Args: logical.Args, Filter: logical.Filter, Range: logical.Range, Code: logical.Code}
	call.Func, call.Release, call.Type = f, p.job.Release, logical.Type
	call.Distinct, call.IgnoreNulls = logical.Distinct, logical.IgnoreNulls
	inSQL := logical.Dialect == typed.SQL
	switch {
	case f.IsVariance() && (inSQL || n.Op != Over):
		return p.variance(n, call, inSQL)
	case f.Kind == aggregate.Avg && inSQL && n.Op == Over:
		// Calcite spells this out, so that the sum of INT values overflows where that of a grouping would not.
		sum := n.addCall(sumOf(call.Args[0], call), "$sum")
		return cast(p.arithmetic("/", sum, n.addCall(countOf(call), "$count")), call.Type.WithNotNull(false))
	}
	if (f.Kind == aggregate.Lag || f.Kind == aggregate.Lead) && !p.job.Has(release.StreamingLag) {
		p.job.Note(diag.Warn(call.Range, "lag-gives-current-row", "function", f.SQL[0]))
		call.Func, call.Args = aggregate.Of(aggregate.Lag), []*typed.Expr{call.Args[0], integer(0)}
	}
	call.Args = accumulatorArguments(call)
	return n.addCall(call, name)
}

func (n *Node) addCall(call Call, name string) *typed.Expr {
	n.Calls, n.Columns = append(n.Calls, call), append(n.Columns, types.Field{Name: name, Type: call.Type})
	return n.column(len(n.Columns) - 1)
}

// accumulatorArguments puts a call's arguments in the form that its accumulator takes.
func accumulatorArguments(call Call) []*typed.Expr {
	args := slices.Clone(call.Args)
	double := types.Of(types.Double)
	switch call.Func.Kind {
	case aggregate.JSONArrayAgg, aggregate.JSONArrayAggAbsent:
		args[0] = jsonText(args[0])
	case aggregate.JSONObjectAgg, aggregate.JSONObjectAggAbsent:
		return []*typed.Expr{args[0], jsonText(args[1]), jsonText(args[0])}
	case aggregate.Percentile:
		args[0], args[1] = cast(args[0], double), cast(args[1], call.Type)
	case aggregate.Lag:
		if len(args) == 3 {
			args[2] = cast(args[2], call.Type.WithNotNull(false))
		}
	}
	return args
}

// sumOf returns the sum of arg over the same rows as another call.
func sumOf(arg *typed.Expr, like Call) Call {
	like.Func, like.Type, like.Args = aggregate.Of(aggregate.Sum), aggregate.SumType(arg.Type).WithNotNull(false), []*typed.Expr{arg}
	return like
}

func countOf(like Call) Call {
	like.Func, like.Type = aggregate.Of(aggregate.Count), bigint()
	return like
}

// variance computes a variance from two sums and a count, in the type of the result, as Flink does. So that of
// integers is cut at each division, and a row that changes any of the three emits a change.
func (p *planner) variance(n *Node, call Call, inSQL bool) *typed.Expr {
	kind, resultType := call.Func.Kind, call.Type.WithNotNull(false)
	arg := cast(call.Args[0], resultType)
	call.OfVariance = true
	squares := n.addCall(sumOf(p.arithmetic("*", arg, arg), call), "$squares")
	sum := cast(n.addCall(sumOf(call.Args[0], call), "$sum"), resultType)
	count := n.addCall(countOf(call), "$count")

	divisor, isOne := count, test("equals", count, integer(1))
	sample := kind == aggregate.StddevSamp || kind == aggregate.VarSamp
	if sample {
		divisor = choose(isOne, null(count.Type), p.arithmetic("-", count, integer(1)))
	}
	spread := p.arithmetic("-", squares, p.arithmetic("/", p.arithmetic("*", sum, sum), count))
	result := p.arithmetic("/", spread, divisor)
	if kind == aggregate.StddevPop || kind == aggregate.StddevSamp {
		result = p.arithmetic("POWER", result, typed.NewLiteral(value.Float(0.5), types.Of(types.Double), call.Range))
	}
	result = cast(result, resultType)
	// In a group window the Table API calls the result nullable, and the planner still does not.
	notNull := call.Type.NotNull || !inSQL && call.Args[0].Type.NotNull && len(n.Keys) > 0
	if sample && notNull && resultType.Root != types.Decimal && p.job.Has(release.AggregateTypeStrategies) {
		p.job.Note(diag.Warn(call.Range, "sample-variance", "type", call.Type.WithNotNull(true)))
		result = choose(isOne, cast(integer(-1), resultType), result)
	}
	return result
}

// removeIdleAggregates replaces by a projection each aggregate whose groups can hold only one row.
func removeIdleAggregates(n *Node) *Node {
	n.Inputs = mapped(n.Inputs, removeIdleAggregates)
	if n.Op != GroupAggregate || len(n.Keys) == 0 || !isUnique(uniqueKeys(n.input()), positions(n.Keys)) {
		return n
	}
	exprs := slices.Clone(n.Keys)
	for _, call := range n.Calls {
		if kind := call.Func.Kind; call.Filter != nil || kind != aggregate.Sum && kind != aggregate.Min && kind != aggregate.Max {
			return n
		}
		exprs = append(exprs, cast(call.Args[0], call.Type))
	}
	n.Op, n.Exprs, n.Keys, n.Calls = Project, exprs, nil, nil
	return n
}
