package physical

import (
	"slices"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
)

// trend is the way that updates can change a column of a row, which Flink calls its modified monotonicity.
// A Top-N over rising values, and a maximum of them, need no retractions and so emit fewer changes.
type trend uint8

const (
	steady trend = iota
	rising
	falling
	erratic
)

func every(t trend, n *Node) []trend { return slices.Repeat([]trend{t}, len(n.Columns)) }

func allSteady(trends []trend) bool {
	return trends != nil && !slices.ContainsFunc(trends, func(t trend) bool { return t != steady })
}

func steadyOn(trends []trend, exprs []*typed.Expr) bool {
	return trends != nil && !slices.ContainsFunc(exprs, func(e *typed.Expr) bool { return trendOf(e, trends) != steady })
}

func trendOf(e *typed.Expr, input []trend) trend {
	switch {
	case allSteady(input):
		return steady
	case e.Kind == typed.Column:
		return input[e.Index]
	case e.IsCall("cast"):
		return trendOf(e.Args[0], input)
	}
	return erratic
}

// trends returns the trend of each column, or nil if rows may be deleted.
func (p *planner) trends(n *Node) []trend {
	switch n.Op {
	case Scan, Values:
		if n.Updates() {
			return every(erratic, n)
		}
		return every(steady, n)
	case Over, IntervalJoin:
		return every(steady, n)
	case Normalize:
		return keyedTrends(n)
	case Join, Union:
		return p.combinedTrends(n)
	case Sort, WindowTable, WindowRank, WindowJoin, TemporalJoin:
		return nil
	}
	input := p.trends(n.input())
	switch {
	case input == nil, n.isLimit():
		return nil
	case n.Op == Project:
		return append([]trend{}, mapped(n.Exprs, func(e *typed.Expr) trend { return trendOf(e, input) })...)
	case n.Op == Filter && (!p.job.Has(release.FiltersBreakTrends) || !mayStopPassing(n.Condition, input)):
		return input
	case n.Op == GroupAggregate:
		return aggregateTrends(n, input)
	case n.Op == Rank, n.Op == Deduplicate:
		return rankTrends(n, input)
	case allSteady(input):
		return every(steady, n)
	case n.Op == WindowAggregate:
		return nil
	}
	return every(erratic, n)
}

func keyedTrends(n *Node) []trend {
	trends := every(erratic, n)
	for _, key := range n.Keys {
		trends[key.Index] = steady
	}
	return trends
}

func (p *planner) combinedTrends(n *Node) []trend {
	inputs := mapped(n.Inputs, p.trends)
	if slices.ContainsFunc(inputs, func(t []trend) bool { return t == nil }) {
		return nil
	}
	if n.Op == Union {
		if slices.ContainsFunc(inputs, func(t []trend) bool { return !slices.Equal(t, inputs[0]) }) {
			return every(erratic, n)
		}
		return inputs[0]
	}
	both := append(slices.Clip(inputs[0]), inputs[1]...)
	onlyKeys := len(conjuncts(n.Condition)) == len(n.Keys)
	if n.Kind == logical.Anti || !steadyOn(inputs[0], n.Keys) || !steadyOn(inputs[1], n.RightKeys) || !allSteady(both) && !onlyKeys {
		return nil
	}
	return both[:len(n.Columns)]
}

// mayStopPassing reports whether Flink sees that an update could make a row fail a condition that it met.
func mayStopPassing(e *typed.Expr, input []trend) bool {
	if e.Kind == typed.Column {
		return input[e.Index] != steady
	}
	changing := slices.IndexFunc(e.Args, func(arg *typed.Expr) bool {
		return (arg.Kind == typed.Column || arg.IsCall("cast")) && trendOf(arg, input) != steady
	})
	switch e.Name {
	case "and", "or", "not", "isTrue", "isNotTrue", "isNull", "isNotNull":
		return slices.ContainsFunc(e.Args, func(arg *typed.Expr) bool { return mayStopPassing(arg, input) })
	case "greaterThan", "greaterThanOrEqual":
		return changing >= 0 && trendOf(e.Args[changing], input) != rising
	case "lessThan", "lessThanOrEqual":
		return changing >= 0 && trendOf(e.Args[changing], input) != falling
	case "equals", "notEquals", "in":
		return changing >= 0
	}
	return false
}

func aggregateTrends(n *Node, input []trend) []trend {
	if !steadyOn(input, n.Keys) {
		return nil
	}
	trends := every(steady, n)
	for i, call := range n.Calls {
		own := erratic
		switch kind := call.Func.Kind; {
		case kind == aggregate.Count, kind == aggregate.Max:
			own = rising
		case kind == aggregate.Min:
			own = falling
		case (kind == aggregate.Sum || kind == aggregate.Sum0) && neverNegative(call.Args[0], n.input()):
			own = rising
		}
		if !allSteady(input) && call.Func.Kind != aggregate.Count && (len(call.Args) != 1 || trendOf(call.Args[0], input) != own) {
			own = erratic
		}
		trends[len(n.Keys)+i] = own
	}
	return trends
}

func rankTrends(n *Node, input []trend) []trend {
	switch {
	case n.Op == Deduplicate && !allSteady(input), !steadyOn(input, n.Keys):
		return nil
	case n.Op == Deduplicate && n.Clock == types.Proctime && !n.Order[0].Descending:
		return every(steady, n)
	case n.Op == Deduplicate:
		return keyedTrends(n)
	}
	trends := keyedTrends(n)
	if n.Numbered {
		trends[len(trends)-1] = steady
	}
	if len(n.Order) > 0 {
		first := n.Order[0]
		column := first.Value.Index
		if trends[column] = erratic; input[column] == steady || input[column] == upwards(first) {
			trends[column] = upwards(first)
		}
	}
	return trends
}

// neverNegative reports whether Flink knows that a value over n's row is at least zero.
func neverNegative(e *typed.Expr, n *Node) bool {
	switch {
	case e.Kind == typed.Literal:
		return e.Type.Is(types.Numbers) && !e.IsNull() && !isNegative(e.Value)
	case e.Kind != typed.Column:
		return false
	case n.Op == Project:
		return neverNegative(n.Exprs[e.Index], n.input())
	case n.Op == GroupAggregate && e.Index >= len(n.Keys):
		call := n.Calls[e.Index-len(n.Keys)]
		return call.Func.Kind == aggregate.Count || call.Func.Kind == aggregate.Sum && neverNegative(call.Args[0], n.input())
	case n.Op == Filter:
		return neverNegative(e, n.input()) || slices.ContainsFunc(conjuncts(n.Condition), func(condition *typed.Expr) bool {
			c, ok := comparisonWith(condition, e.Index)
			return ok && !c.less && c.b.Kind == typed.Literal && neverNegative(c.b, n)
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
