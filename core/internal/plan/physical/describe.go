package physical

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
)

func (o Op) String() string {
	return [...]string{
		Scan: "Scan", Values: "Values", Project: "Project", Filter: "Filter", Expand: "Expand", Watermark: "WatermarkAssigner",
		Normalize: "ChangelogNormalize", DropUpdateBefore: "DropUpdateBefore", Unnest: "Unnest", Replicate: "Replicate",
		Union: "Union", GroupAggregate: "GroupAggregate", WindowAggregate: "WindowAggregate", WindowTable: "WindowTableFunction",
		Over: "OverAggregate", Rank: "Rank", Deduplicate: "Deduplicate", WindowRank: "WindowRank", Sort: "TemporalSort",
		Join: "Join", IntervalJoin: "IntervalJoin", WindowJoin: "WindowJoin", TemporalJoin: "TemporalJoin",
		Materialize: "UpsertMaterialize",
	}[o]
}

// String returns the plan as a tree, one operator a line, each with the row kinds that it emits.
func (p *Pipeline) String() string {
	var text strings.Builder
	var write func(n *Node, first, rest string)
	write = func(n *Node, first, rest string) {
		kinds := slices.DeleteFunc([]value.RowKind{value.Insert, value.UpdateBefore, value.UpdateAfter, value.Delete},
			func(kind value.RowKind) bool { return !n.Mode.Has(kind) })
		fmt.Fprintf(&text, "%s%s  emits %s\n", first, n, strings.Join(mapped(kinds, value.RowKind.String), " "))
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

// String describes the operator alone.
func (n *Node) String() string { return n.Op.String() + "(" + n.details() + ")" }

func (n *Node) details() string {
	var parts []string
	add := func(name string, items ...string) {
		if len(items) > 0 {
			parts = append(parts, name+"=["+joined(items)+"]")
		}
	}
	switch {
	case n.Op == Scan:
		add("table", "["+cmp.Or(n.Source.Identifier, n.Source.Stream.Name, n.Source.Stream.Label)+"]")
	case n.isJoin():
		add("joinType", joinName(n.Kind))
	case n.Op == GroupAggregate || n.Op == WindowAggregate:
		add("groupBy", mapped(n.Keys, describeExpr)...)
	default:
		add("partitionBy", mapped(n.Keys, describeExpr)...)
	}
	if n.Op == IntervalJoin {
		add("bounds", fmt.Sprintf("%d ms <= %s - %s <= %d ms", n.Lower, n.Time.Name, n.RightTime.Name, n.Upper))
	}
	if n.Window.Size != 0 && n.Op != Project {
		add("window", describeWindow(n.Window))
	}
	add("orderBy", mapped(n.Order, describeOrder)...)
	if n.Top.First != 0 {
		add("rankRange", fmt.Sprintf("rankStart=%d, rankEnd=%d", n.Top.First, n.Top.Last))
	}
	if n.Op == Rank {
		add("strategy", [...]string{"AppendFastStrategy", "UpdateFastStrategy", "RetractStrategy"}[n.Top.Strategy])
	}
	if n.Argument != nil {
		add("by", describeExpr(n.Argument))
	}
	if n.Condition != nil {
		add("where", describeExpr(n.Condition))
	}
	if n.Op == Scan {
		add("fields", types.Names(n.Columns)...)
	} else if n.Op != Filter {
		add("select", n.selection()...)
	}
	return strings.Join(parts, ", ")
}

func (n *Node) selection() []string {
	names := types.Names(n.Columns)
	define := func(i int, text string) {
		if text != names[i] {
			names[i] = text + " AS " + names[i]
		}
	}
	for i, e := range n.Exprs {
		define(i, describeExpr(e))
	}
	for i, call := range n.Calls {
		define(len(names)-len(n.Properties)-len(n.Calls)+i, call.String())
	}
	return names
}

func (c Call) String() string {
	args := joined(mapped(c.Args, describeExpr))
	switch {
	case c.Distinct:
		args = "DISTINCT " + args
	case args == "" && !c.Func.NeedsOver:
		args = "*"
	}
	return c.Func.SQL[0] + "(" + args + ")"
}

func joined(items []string) string { return strings.Join(items, ", ") }

func describeOrder(key OrderKey) string {
	if key.Descending {
		return describeExpr(key.Value) + " DESC"
	}
	return describeExpr(key.Value) + " ASC"
}

func describeWindow(w logical.Window) string {
	unit := "ms"
	if w.Counted {
		unit = "rows"
	}
	text := fmt.Sprintf("%s %d %s", [...]string{"TUMBLE", "HOP", "SESSION", "CUMULATE"}[w.Kind], w.Size, unit)
	if w.Kind == logical.Slide || w.Kind == logical.Cumulate {
		text += fmt.Sprintf(" every %d %s", w.Step, unit)
	}
	return text
}

func describeExpr(e *typed.Expr) string { return infix(e, nil) }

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
