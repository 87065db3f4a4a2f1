// Package explain prints plans. [Plan] is the one printed form, which explain(), the page's steps and the golden tests
// share. [AsFlink] quotes an operator as Flink's exceptions do. Nothing reads these texts back.
package explain

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/release"
	"tableplay/core/types"
)

// Name returns the name of a node's operator.
func Name(n *physical.Node) string { return reflect.TypeOf(n.Op).Elem().Name() }

// Plan returns a plan as a tree, one operator a line, each with the row kinds that it emits.
func Plan(p *physical.Pipeline) string {
	var text strings.Builder
	var write func(n *physical.Node, first, rest string)
	write = func(n *physical.Node, first, rest string) {
		kinds := slices.DeleteFunc([]value.RowKind{value.Insert, value.UpdateBefore, value.UpdateAfter, value.Delete},
			func(kind value.RowKind) bool { return !n.Mode.Has(kind) })
		fmt.Fprintf(&text, "%s%s  emits %s\n", first, Operator(n), strings.Join(lists.Map(kinds, value.RowKind.String), " "))
		for i, input := range n.Inputs {
			if i == len(n.Inputs)-1 {
				write(input, rest+"+- ", rest+"   ")
			} else {
				write(input, rest+":- ", rest+":  ")
			}
		}
	}
	write(p.Root, "", "")
	return text.String()
}

// Operator describes one node.
func Operator(n *physical.Node) string { return Name(n) + "(" + details(n) + ")" }

// attributes is the list of name=[values] that describes an operator.
type attributes []string

// add leaves out an attribute that has no values.
func (a *attributes) add(name string, values ...string) {
	if len(values) > 0 {
		*a = append(*a, name+"=["+joined(values)+"]")
	}
}

func (a *attributes) addExpr(name string, e *typed.Expr) {
	if e != nil {
		a.add(name, Expr(e))
	}
}

func (a *attributes) addRanking(rank physical.Ranking) {
	a.add("orderBy", lists.Map(rank.Order, describeOrder)...)
	a.add("rankRange", fmt.Sprintf("rankStart=%d, rankEnd=%d", rank.Top.First, rank.Top.Last))
}

func details(n *physical.Node) string {
	var a attributes
	join, selected, callsEnd := n.Joining(), types.Names(n.Columns), len(n.Columns)
	define := func(i int, text string) {
		if text != selected[i] {
			selected[i] = text + " AS " + selected[i]
		}
	}
	switch {
	case join != nil:
		a.add("joinType", joinName(join.Kind))
	case physical.Is[*physical.GroupAggregate](n), physical.Is[*physical.WindowAggregate](n):
		a.add("groupBy", lists.Map(n.Keys(), Expr)...)
	default:
		a.add("partitionBy", lists.Map(n.Keys(), Expr)...)
	}
	switch op := n.Op.(type) {
	case *physical.Scan:
		a.add("table", "["+cmp.Or(op.Source.Identifier, op.Source.Stream.Name, op.Source.Stream.Label)+"]")
		a.add("fields", selected...)
		selected = nil
	case *physical.Project:
		for i, e := range op.Exprs {
			define(i, Expr(e))
		}
	case *physical.Filter:
		a.addExpr("where", op.Condition)
		selected = nil
	case *physical.WatermarkAssigner:
		a.addExpr("by", op.Strategy)
	case *physical.ChangelogNormalize:
		a.addExpr("where", op.Condition)
	case *physical.Unnest:
		a.addExpr("by", op.Collection)
	case *physical.Replicate:
		a.addExpr("by", op.Times)
	case *physical.WindowAggregate:
		a.addWindow(op.Window)
		callsEnd -= len(op.Properties)
	case *physical.WindowTableFunction:
		a.addWindow(op.Window)
	case *physical.OverAggregate:
		a.add("orderBy", lists.Map(op.Order, describeOrder)...)
	case *physical.Match:
		a.add("orderBy", lists.Map(op.Order, describeOrder)...)
		a.add("pattern", Pattern(n.Origin.(*logical.Match).Pattern))
	case *physical.TemporalSort:
		a.add("orderBy", lists.Map(op.Order, describeOrder)...)
	case *physical.Sort:
		a.add("orderBy", lists.Map(op.Order, describeOrder)...)
		if op.Offset > 0 || op.Fetch >= 0 {
			a.add("rows", fmt.Sprintf("offset=%d, fetch=%d", op.Offset, op.Fetch))
		}
	case *physical.Rank:
		a.addRanking(op.Ranking)
		a.add("strategy", [...]string{"AppendFastStrategy", "UpdateFastStrategy", "RetractStrategy"}[op.Strategy])
	case *physical.Deduplicate:
		a.addRanking(op.Ranking)
	case *physical.WindowRank:
		a.addWindow(op.Window)
		a.addRanking(op.Ranking)
	case *physical.IntervalJoin:
		a.add("bounds", fmt.Sprintf("%d ms <= %s - %s <= %d ms", op.Lower, op.Times[0].Name, op.Times[1].Name, op.Upper))
	case *physical.WindowJoin:
		a.addWindow(op.Window)
	}
	if join != nil {
		a.addExpr("where", join.Condition)
	}
	for i, call := range n.Calls() {
		define(callsEnd-len(n.Calls())+i, describeCall(call))
	}
	a.add("select", selected...)
	return joined(a)
}

func describeCall(c physical.Call) string {
	args := joined(lists.Map(c.Args, Expr))
	switch {
	case c.Distinct:
		args = "DISTINCT " + args
	case args == "" && !c.Func.NeedsOver:
		args = "*"
	}
	return c.Func.SQL[0] + "(" + args + ")"
}

func joined(items []string) string { return strings.Join(items, ", ") }

func describeOrder(key physical.OrderKey) string {
	if key.Descending {
		return Expr(key.Value) + " DESC"
	}
	return Expr(key.Value) + " ASC"
}

func (a *attributes) addWindow(w logical.Window) {
	unit := "ms"
	if w.Counted {
		unit = "rows"
	}
	text := fmt.Sprintf("%s %d %s", [...]string{"TUMBLE", "HOP", "SESSION", "CUMULATE"}[w.Kind], w.Size, unit)
	if w.Kind == logical.Slide || w.Kind == logical.Cumulate {
		text += fmt.Sprintf(" every %d %s", w.Step, unit)
	}
	if w.Size != 0 {
		a.add("window", text)
	}
}

// Expr writes an expression with SQL's operators.
func Expr(e *typed.Expr) string { return infix(e, nil) }

func describeLeaf(e *typed.Expr) string {
	switch {
	case e.Kind == typed.Column:
		return e.Name
	case e.Kind == typed.TypeLiteral:
		return e.Type.String()
	case e.IsNull():
		return "NULL"
	case e.Type.Is(types.CharacterStrings):
		return "'" + e.Value.Str() + "'"
	}
	return value.Printer{Release: release.Latest}.Print(e.Value, e.Type)
}
