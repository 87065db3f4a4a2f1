package rules

import (
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/release"
	"tableplay/core/types"
)

// monotonicity is the way that updates can change a column of a row: Flink's "modified monotonicity".
// A Top-N over increasing values, and a maximum of them, need no retractions and so emit fewer changes.
type monotonicity uint8

const (
	constant monotonicity = iota
	increasing
	decreasing
	notMonotonic
)

func every(t monotonicity, n *physical.Node) []monotonicity {
	return slices.Repeat([]monotonicity{t}, len(n.Columns))
}

func allConstant(monotonicities []monotonicity) bool {
	return monotonicities != nil && !slices.ContainsFunc(monotonicities, func(t monotonicity) bool { return t != constant })
}

func constantOn(monotonicities []monotonicity, exprs []*typed.Expr) bool {
	return monotonicities != nil && !slices.ContainsFunc(exprs, func(e *typed.Expr) bool { return monotonicityOf(e, monotonicities) != constant })
}

func monotonicityOf(e *typed.Expr, input []monotonicity) monotonicity {
	switch {
	case allConstant(input):
		return constant
	case e.Kind == typed.Column:
		return input[e.Index]
	case e.IsCall("cast"):
		return monotonicityOf(e.Args[0], input)
	}
	return notMonotonic
}

// monotonicities returns that of each column, or nil if rows may be deleted.
func (p *planner) monotonicities(n *physical.Node) []monotonicity {
	switch n.Op.(type) {
	case *physical.Scan, *physical.Values:
		if n.Updates() {
			return every(notMonotonic, n)
		}
		return every(constant, n)
	case *physical.OverAggregate, *physical.IntervalJoin, *physical.Match:
		return every(constant, n)
	case *physical.ChangelogNormalize:
		return constantKeys(n)
	case *physical.Join, *physical.Union:
		return p.monotonicitiesOfBoth(n)
	case *physical.TemporalSort, *physical.WindowTableFunction, *physical.WindowRank, *physical.WindowJoin, *physical.TemporalJoin:
		return nil
	}
	input := p.monotonicities(n.Input())
	if input == nil || isLimit(n) {
		return nil
	}
	switch op := n.Op.(type) {
	case *physical.Project:
		return append([]monotonicity{}, lists.Map(op.Exprs, func(e *typed.Expr) monotonicity { return monotonicityOf(e, input) })...)
	case *physical.Filter:
		if !p.Has(release.FiltersBreakMonotonicity) || !mayStopPassing(op.Condition, input) {
			return input
		}
	case *physical.GroupAggregate:
		return aggregateMonotonicities(n, op, input)
	case *physical.Rank:
		return rankMonotonicities(n, op, input)
	case *physical.Deduplicate:
		if !allConstant(input) {
			return nil
		}
		if n.Clock == types.Proctime && !op.Order[0].Descending {
			return every(constant, n)
		}
		return constantKeys(n)
	}
	switch {
	case allConstant(input):
		return every(constant, n)
	case physical.Is[*physical.WindowAggregate](n):
		return nil
	}
	return every(notMonotonic, n)
}

func constantKeys(n *physical.Node) []monotonicity {
	monotonicities := every(notMonotonic, n)
	for _, key := range n.Keys() {
		monotonicities[key.Index] = constant
	}
	return monotonicities
}

func (p *planner) monotonicitiesOfBoth(n *physical.Node) []monotonicity {
	inputs := lists.Map(n.Inputs, p.monotonicities)
	if slices.ContainsFunc(inputs, func(t []monotonicity) bool { return t == nil }) {
		return nil
	}
	op, isJoin := n.Op.(*physical.Join)
	if !isJoin {
		if slices.ContainsFunc(inputs, func(t []monotonicity) bool { return !slices.Equal(t, inputs[0]) }) {
			return every(notMonotonic, n)
		}
		return inputs[0]
	}
	both := append(slices.Clip(inputs[0]), inputs[1]...)
	onlyKeys := len(rowexpr.Conjuncts(op.Condition)) == len(op.Keys)
	if op.Kind == logical.Anti || !constantOn(inputs[0], op.Keys) || !constantOn(inputs[1], op.RightKeys) || !allConstant(both) && !onlyKeys {
		return nil
	}
	return both[:len(n.Columns)]
}

// mayStopPassing reports whether Flink sees that an update could make a row fail a condition that it met.
func mayStopPassing(e *typed.Expr, input []monotonicity) bool {
	if e.Kind == typed.Column {
		return input[e.Index] != constant
	}
	changing := slices.IndexFunc(e.Args, func(arg *typed.Expr) bool {
		return (arg.Kind == typed.Column || arg.IsCall("cast")) && monotonicityOf(arg, input) != constant
	})
	switch e.Name {
	case "and", "or", "not", "isTrue", "isNotTrue", "isNull", "isNotNull":
		return slices.ContainsFunc(e.Args, func(arg *typed.Expr) bool { return mayStopPassing(arg, input) })
	case "greaterThan", "greaterThanOrEqual":
		return changing >= 0 && monotonicityOf(e.Args[changing], input) != increasing
	case "lessThan", "lessThanOrEqual":
		return changing >= 0 && monotonicityOf(e.Args[changing], input) != decreasing
	case "equals", "notEquals", "in":
		return changing >= 0
	}
	return false
}

func aggregateMonotonicities(n *physical.Node, op *physical.GroupAggregate, input []monotonicity) []monotonicity {
	if !constantOn(input, op.Keys) {
		return nil
	}
	monotonicities := every(constant, n)
	for i, call := range op.Calls {
		own := notMonotonic
		switch kind := call.Func.Kind; {
		case kind == aggregate.Count, kind == aggregate.Max:
			own = increasing
		case kind == aggregate.Min:
			own = decreasing
		case (kind == aggregate.Sum || kind == aggregate.Sum0) && neverNegative(call.Args[0], n.Input()):
			own = increasing
		}
		if !allConstant(input) && call.Func.Kind != aggregate.Count && (len(call.Args) != 1 || monotonicityOf(call.Args[0], input) != own) {
			own = notMonotonic
		}
		monotonicities[len(op.Keys)+i] = own
	}
	return monotonicities
}

func rankMonotonicities(n *physical.Node, op *physical.Rank, input []monotonicity) []monotonicity {
	if !constantOn(input, op.Keys) {
		return nil
	}
	monotonicities := constantKeys(n)
	if op.Numbered {
		monotonicities[len(monotonicities)-1] = constant
	}
	if len(op.Order) > 0 {
		first := op.Order[0]
		column := first.Value.Index
		monotonicities[column] = notMonotonic
		if input[column] == constant || input[column] == upwards(first) {
			monotonicities[column] = upwards(first)
		}
	}
	return monotonicities
}

// neverNegative reports whether Flink knows that a value over n's row is at least zero.
func neverNegative(e *typed.Expr, n *physical.Node) bool {
	if e.Kind != typed.Column {
		return e.Kind == typed.Literal && e.Type.Is(types.Numbers) && !e.IsNull() && !isNegative(e.Value)
	}
	switch op := n.Op.(type) {
	case *physical.Project:
		return neverNegative(op.Exprs[e.Index], n.Input())
	case *physical.GroupAggregate:
		if e.Index < len(op.Keys) {
			return false
		}
		call := op.Calls[e.Index-len(op.Keys)]
		return call.Func.Kind == aggregate.Count || call.Func.Kind == aggregate.Sum && neverNegative(call.Args[0], n.Input())
	case *physical.Filter:
		return neverNegative(e, n.Input()) || slices.ContainsFunc(rowexpr.Conjuncts(op.Condition), func(condition *typed.Expr) bool {
			c, ok := rowexpr.ComparisonWith(condition, e.Index)
			return ok && !c.Less && c.B.Kind == typed.Literal && neverNegative(c.B, n)
		})
	}
	return false
}

func isNegative(v value.Value) bool {
	if v.Kind() == value.DecimalKind {
		return v.Decimal().Negative
	}
	return v.Int() < 0 // the sign bit of a float is that of its bits
}
