package rules

import (
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/release"
	"tableplay/core/types"
)

// lowerAggregate gives a node its calls. Where a result is computed from other calls, it returns a projection on top.
func (p *planner) lowerAggregate(n *physical.Node, op *physical.Aggregation, calls []logical.AggregateCall, sets [][]int) *physical.Node {
	wanted, keys := n.Columns, op.Keys
	leading := len(keys)
	if physical.Is[*physical.OverAggregate](n) {
		leading = len(n.Input().Columns)
	}
	n.Columns = slices.Clone(wanted[:leading])
	results := allColumns(n)
	if len(sets) > 0 {
		expandSets(n, op, sets)
	}
	for i, call := range calls {
		if call.Name == logical.Grouping {
			results = append(results, grouping(n, call, keys, sets))
		} else {
			results = append(results, p.lowerCall(n, op, call, wanted[leading+i].Name))
		}
	}
	for _, property := range wanted[leading+len(calls):] {
		n.Columns = append(n.Columns, property)
		results = append(results, n.Column(len(n.Columns)-1))
	}
	if rowexpr.IsIdentity(results, len(n.Columns)) {
		return n
	}
	return projected(n, n, wanted, results)
}

// expandSets repeats each input row for each set, with null for the keys outside it, and groups by the set's number too.
func expandSets(n *physical.Node, op *physical.Aggregation, sets [][]int) {
	input := n.Input()
	n.Columns = append(n.Columns, types.Field{Name: "$e", Type: rowexpr.BigInt()})
	copies := &physical.Expand{}
	expand := added(n, copies, slices.Concat(input.Columns, n.Columns), input)
	for number, set := range sets {
		row := allColumns(input)
		for i, key := range op.Keys {
			if !slices.Contains(set, i) {
				key = rowexpr.Null(key.Type)
			}
			row = append(row, key)
		}
		copies.Rows = append(copies.Rows, append(row, rowexpr.Integer(int64(number))))
	}
	n.Inputs, op.Keys = []*physical.Node{expand}, allColumns(expand)[len(input.Columns):]
}

// grouping gives GROUPING(..) by the number of a row's set. It is one flat CASE, since a CUBE has too many sets to nest.
func grouping(n *physical.Node, call logical.AggregateCall, keys []*typed.Expr, sets [][]int) *typed.Expr {
	if len(sets) == 0 {
		return rowexpr.Integer(0)
	}
	var branches []*typed.Expr
	for number, set := range sets {
		var absent int64
		for _, arg := range call.Args {
			absent *= 2
			if !slices.ContainsFunc(set, func(i int) bool { return typed.Same(keys[i], arg) }) {
				absent++
			}
		}
		branches = append(branches, rowexpr.Test("equals", n.Column(len(keys)), rowexpr.Integer(int64(number))), rowexpr.Integer(absent))
	}
	return rowexpr.Call("ifThenElse", types.Of(types.BigInt), append(branches, rowexpr.Integer(0))...)
}

// lowerCall adds what a call needs to n, and returns its result as an expression over n's row.
func (p *planner) lowerCall(n *physical.Node, op *physical.Aggregation, logical logical.AggregateCall, name string) *typed.Expr {
	f := aggregate.Lookup(logical.Name, release.Latest)
	if f == nil {
		f = aggregate.LookupSQL(logical.Name, release.Latest)
	}
	if logical.Code != nil {
		f = aggregate.UserDefined(logical.Name)
	}
	if f == nil {
		p.fail(diag.Unsupported("%s", logical.Name).At(logical.Range))
		return rowexpr.Null(logical.Type)
	}
	call := physical.Call{Args: logical.Args, Filter: logical.Filter, Range: logical.Range, NameRange: logical.NameRange, Code: logical.Code}
	call.Func, call.Release, call.Type = f, p.Release, logical.Type
	call.Distinct, call.IgnoreNulls = logical.Distinct, logical.IgnoreNulls
	inSQL := logical.Dialect == typed.SQL
	switch {
	case f.IsVariance() && (inSQL || !physical.Is[*physical.OverAggregate](n)):
		return p.variance(n, op, call, inSQL)
	case f.Kind == aggregate.Avg && inSQL && physical.Is[*physical.OverAggregate](n):
		// Calcite spells this out, so that the sum of INT values overflows where that of a grouping would not.
		sum := addCall(n, op, sumOf(call.Args[0], call), "$sum")
		return cast(p.arithmetic("/", sum, addCall(n, op, countOf(call), "$count")), call.Type.WithNotNull(false))
	}
	if (f.Kind == aggregate.Lag || f.Kind == aggregate.Lead) && !p.Has(release.StreamingLag) {
		p.log.Note(diag.Warn(call.Range, "lag-gives-current-row", "function", f.SQL[0]))
		call.Func, call.Args = aggregate.Of(aggregate.Lag), []*typed.Expr{call.Args[0], rowexpr.Integer(0)}
	}
	call.Args = accumulatorArguments(call)
	return addCall(n, op, call, name)
}

func addCall(n *physical.Node, op *physical.Aggregation, call physical.Call, name string) *typed.Expr {
	op.Calls, n.Columns = append(op.Calls, call), append(n.Columns, types.Field{Name: name, Type: call.Type})
	return n.Column(len(n.Columns) - 1)
}

// accumulatorArguments puts a call's arguments in the form that its accumulator takes.
func accumulatorArguments(call physical.Call) []*typed.Expr {
	args := slices.Clone(call.Args)
	double := types.Of(types.Double)
	switch call.Func.Kind {
	case aggregate.JSONArrayAgg, aggregate.JSONArrayAggAbsent:
		args[0] = jsonText(args[0])
	case aggregate.JSONObjectAgg, aggregate.JSONObjectAggAbsent:
		return []*typed.Expr{args[0], jsonText(args[1]), jsonText(args[0])}
	case aggregate.Percentile:
		args[0], args[1] = cast(args[0], double), cast(args[1], call.Type)
	case aggregate.Lag, aggregate.Lead:
		if len(args) == 3 {
			args[2] = cast(args[2], call.Type.WithNotNull(false))
		}
	}
	return args
}

// sumOf returns the sum of arg over the same rows as another call.
func sumOf(arg *typed.Expr, like physical.Call) physical.Call {
	like.Func, like.Type, like.Args = aggregate.Of(aggregate.Sum), aggregate.SumType(arg.Type).WithNotNull(false), []*typed.Expr{arg}
	return like
}

func countOf(like physical.Call) physical.Call {
	like.Func, like.Type = aggregate.Of(aggregate.Count), rowexpr.BigInt()
	return like
}

// spread returns the sum of the squared deviations of a call's values, and their count. Without Welford's method that
// comes from two sums in the type of the result, so that for integers it is truncated at each division.
func (p *planner) spread(n *physical.Node, op *physical.Aggregation, call physical.Call) (spread, count *typed.Expr) {
	if p.Has(release.WelfordVariance) && !physical.Is[*physical.OverAggregate](n) {
		squares := call
		squares.Func, squares.Type = aggregate.Of(aggregate.VarPop), types.Of(types.Double)
		squares.Args = []*typed.Expr{cast(call.Args[0], squares.Type)}
		return addCall(n, op, squares, "$squares"), addCall(n, op, countOf(call), "$count")
	}
	resultType := call.Type.WithNotNull(false)
	arg := cast(call.Args[0], resultType)
	squares := addCall(n, op, sumOf(p.arithmetic("*", arg, arg), call), "$squares")
	sum := cast(addCall(n, op, sumOf(call.Args[0], call), "$sum"), resultType)
	count = addCall(n, op, countOf(call), "$count")
	return p.arithmetic("-", squares, p.arithmetic("/", p.arithmetic("*", sum, sum), count)), count
}

// variance computes a variance from several calls, as Flink does. So a row that changes any of them emits a change.
func (p *planner) variance(n *physical.Node, op *physical.Aggregation, call physical.Call, inSQL bool) *typed.Expr {
	kind, resultType := call.Func.Kind, call.Type.WithNotNull(false)
	call.OfVariance = true
	spread, count := p.spread(n, op, call)

	divisor, isOne := count, rowexpr.Test("equals", count, rowexpr.Integer(1))
	sample := kind == aggregate.StddevSamp || kind == aggregate.VarSamp
	if sample {
		divisor = rowexpr.Case(isOne, rowexpr.Null(count.Type), p.arithmetic("-", count, rowexpr.Integer(1)))
	}
	result := p.arithmetic("/", spread, divisor)
	if kind == aggregate.StddevPop || kind == aggregate.StddevSamp {
		result = p.arithmetic("POWER", result, typed.NewLiteral(value.Float(0.5), types.Of(types.Double), call.Range))
	}
	result = cast(result, resultType)
	// In a group window the Table API calls the result nullable, and the planner still does not.
	notNull := call.Type.NotNull || !inSQL && call.Args[0].Type.NotNull && len(op.Keys) > 0
	if sample && notNull && resultType.Root != types.Decimal && p.Has(release.VarianceOfOneRowIsMinusOne) {
		p.log.Note(diag.Warn(call.Range, "sample-variance", "type", call.Type.WithNotNull(true)))
		result = rowexpr.Case(isOne, cast(rowexpr.Integer(-1), resultType), result)
	}
	return result
}

// removeIdleAggregate replaces by a projection an aggregate whose groups can hold only one row.
func removeIdleAggregate(_ *planner, n *physical.Node, op *physical.GroupAggregate) {
	keys := rowexpr.Positions(op.Keys)
	unique := physical.IsUnique(physical.UniqueKeys(n.Input()), keys) && !hidesKey(n.Input())
	if len(keys) == 0 || !unique && !(n.IsClause() && differInValues(n.Input(), keys)) {
		return
	}
	exprs := slices.Clone(op.Keys)
	for _, call := range op.Calls {
		if kind := call.Func.Kind; call.Filter != nil || kind != aggregate.Sum && kind != aggregate.Min && kind != aggregate.Max {
			return
		}
		exprs = append(exprs, cast(call.Args[0], call.Type))
	}
	n.Op = &physical.Project{Exprs: exprs}
}

// differInValues reports whether some columns come from the literals of a VALUES, in which no two rows agree on them all.
func differInValues(n *physical.Node, columns []int) bool {
	if slices.Contains(columns, -1) {
		return false
	}
	if project, isProject := n.Op.(*physical.Project); isProject {
		return differInValues(n.Input(), lists.Pick(rowexpr.Positions(project.Exprs), columns))
	}
	written, isValues := n.Origin.(*logical.Values)
	if !isValues || !n.IsClause() {
		return false
	}
	seen := map[string]bool{}
	for _, row := range written.Rows {
		var key []byte
		for i, e := range row {
			for e.IsCall("cast") {
				e = e.Args[0]
			}
			if e.Kind != typed.Literal || e.IsNull() {
				return false
			}
			if slices.Contains(columns, i) {
				key = value.AppendKey(key, e.Value)
			}
		}
		seen[string(key)] = true
	}
	return len(seen) == len(written.Rows)
}

// hidesKey reports whether a watermark stands between n and the source of its key. At this stage Flink sees no key through one.
func hidesKey(n *physical.Node) bool {
	for physical.Is[*physical.Project](n) || physical.Is[*physical.Filter](n) {
		n = n.Input()
	}
	return physical.Is[*physical.WatermarkAssigner](n)
}
