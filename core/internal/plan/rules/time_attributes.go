package rules

import (
	"fmt"
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// bindTimeAttributes tells n's expressions which of the input's columns are still time attributes.
func bindTimeAttributes(p *planner, n *physical.Node, op physical.Operator) {
	columns := n.InputColumns()
	op.Rewrite(func(e *typed.Expr) *typed.Expr {
		return e.ReplaceColumns(func(column *typed.Expr) *typed.Expr {
			bound := column.WithType(column.Type.WithAttribute(columns[column.Index].Type.Attribute))
			bound.Name = columns[column.Index].Name
			return bound
		})
	})
	switch op := op.(type) {
	case *physical.OverAggregate:
		if len(op.Order) > 0 {
			n.Clock = op.Order[0].Value.Type.Attribute
		}
	case *physical.Match:
		if len(op.Order) > 0 {
			n.Clock = op.Order[0].Value.Type.Attribute
		}
	case *physical.TemporalSort:
		n.Clock = op.Order[0].Value.Type.Attribute
	case *physical.TemporalJoin:
		n.Clock = op.Time.Type.Attribute
		if join := n.Origin.(*logical.TemporalJoin); p.Has(release.JoinsMaterializeTime) {
			// Flink settles the kind of this join before it materialises the times that have passed a join or a grouping.
			n.Clock = join.Inputs[0].Info().Columns[join.LeftTime].Type.Attribute
		}
	}
}

func settleTimeAttributes(p *planner, n *physical.Node, _ physical.Operator) {
	for i, column := range n.Columns {
		n.Columns[i].Type = column.Type.WithAttribute(p.attributeOf(n, i))
	}
}

// attributeOf says whether a column is a time attribute once the planner has materialised those that it cannot keep.
func (p *planner) attributeOf(n *physical.Node, i int) types.Attribute {
	declared := n.Columns[i].Type.Attribute
	switch op := n.Op.(type) {
	case *physical.Scan, *physical.Values:
		return declared
	case *physical.Project:
		return attributeOfExpr(op.Exprs[i], declared)
	case *physical.Expand:
		return attributeOfExpr(op.Rows[0][i], declared)
	case *physical.WatermarkAssigner:
		if i == op.Time.Index {
			return types.Rowtime
		}
	case *physical.Union:
		if declared == types.Regular {
			return declared
		}
	case *physical.GroupAggregate:
		return types.Regular
	case *physical.ProcessTableFunction:
		if i = op.InputColumn(i); i < 0 {
			return types.Regular
		}
	case *physical.Match:
		return matchAttribute(op, i)
	case *physical.WindowAggregate:
		i -= len(op.Keys) + len(op.Calls)
		if i < 0 || op.Properties[i] == logical.WindowStart || op.Properties[i] == logical.WindowEnd {
			return types.Regular
		}
		return declared
	case *physical.Join:
		if p.Has(release.JoinsMaterializeTime) {
			return types.Regular
		}
	case *physical.TemporalJoin:
		if i >= len(n.Input().Columns) {
			return types.Regular
		}
	}
	if passed := n.InputColumns(); i < len(passed) {
		return passed[i].Type.Attribute
	}
	if physical.Is[*physical.WindowTableFunction](n) {
		return declared
	}
	return types.Regular
}

func attributeOfExpr(e *typed.Expr, declared types.Attribute) types.Attribute {
	switch {
	case e.Kind == typed.Column:
		if declared == types.Regular {
			return types.Regular
		}
		return e.Type.Attribute
	case e.Kind == typed.Call && len(e.Args) == 0, e.IsCall("cast"):
		return declared
	}
	return types.Regular
}

func refuseUnionOfTimes(p *planner, n *physical.Node, _ *physical.Union) {
	for _, input := range n.Inputs[1:] {
		for i, column := range input.Columns {
			first := n.Input().Columns[i]
			materialized := n.Columns[i].Type.Attribute == types.Regular && p.Has(release.UnionsMaterializeTime)
			if column.Type.Attribute == first.Type.Attribute || materialized {
				continue
			}
			failure := diag.Validation("Union fields with time attributes have different types.")
			if p.Has(release.UnionsMaterializeTime) {
				failure = diag.Validation("Union fields with time attributes requires same types, but the types are %s and %s.",
					calciteName(column.Type), calciteName(first.Type))
			}
			p.fail(failure.At(n.Range).Explain("time-mismatch.union", "column", first.Name, "left", first.Type, "right", column.Type))
		}
	}
}

// moveFilterIntoNormalize puts a filter inside the operator that completes upserts, or beneath it if it reads only the key.
func moveFilterIntoNormalize(_ *planner, n *physical.Node) *physical.Node {
	filter, ok := n.Op.(*physical.Filter)
	if !ok || !physical.Is[*physical.ChangelogNormalize](n.Input()) {
		return n
	}
	normalize := n.Input().Op.(*physical.ChangelogNormalize)
	above := n.Input()
	if rowexpr.UsesOnly(filter.Condition, rowexpr.Positions(normalize.Keys)) && isDeterministic(filter.Condition) {
		n.Inputs[0], above.Inputs[0] = above.Input(), n
		return above
	}
	normalize.Condition = rowexpr.AllOf(slices.Concat(rowexpr.Conjuncts(normalize.Condition), rowexpr.Conjuncts(filter.Condition)))
	return above
}

// moveWatermarkBeneathNormalize takes the projections between the two along, if they keep the key.
func moveWatermarkBeneathNormalize(_ *planner, n *physical.Node) *physical.Node {
	if !physical.Is[*physical.WatermarkAssigner](n) {
		return n
	}
	moved := []*physical.Node{n}
	beneath := n.Input()
	for ; physical.Is[*physical.Project](beneath); beneath = beneath.Input() {
		moved = append(moved, beneath)
	}
	normalize, ok := beneath.Op.(*physical.ChangelogNormalize)
	if !ok || normalize.Condition != nil {
		return n
	}
	keys := [][]int{rowexpr.Positions(normalize.Keys)}
	for _, projection := range slices.Backward(moved[1:]) {
		keys = physical.ProjectKeys(keys, projection.Op.(*physical.Project).Exprs)
	}
	if len(keys) == 0 {
		return n
	}
	moved[len(moved)-1].Inputs[0] = beneath.Input()
	beneath.Inputs[0], beneath.Columns, normalize.Keys = n, slices.Clone(n.Columns), lists.Map(keys[0], n.Column)
	return beneath
}

// explainWindowBound covers an operation that goes by the start or the end of an earlier window.
func explainWindowBound(failure *diag.Failure, n *physical.Node, column *typed.Expr, bound *physical.WindowBound) *diag.Failure {
	key, instead := "needs-time-attribute.window-table", "window_time"
	change := fix.UseWindowTime(bound.Selected, bound.Grouping)
	if bound.Window.IsGroupWindow() {
		key, instead, change = "needs-time-attribute.group-window", "rowtime()", fix.UseWindowRowtime(bound.Selected)
		if bound.Window.IsClause() {
			instead = map[logical.WindowKind]string{logical.Tumble: "TUMBLE", logical.Slide: "HOP", logical.Session: "SESSION"}[bound.Kind] + "_ROWTIME"
		}
	}
	return failure.Explain(key, "operation", n.Label, "column", column.Name, "instead", instead).
		See(bound.Selected, diag.Say("needs-time-attribute.bound-here")).Propose(diag.Say("needs-time-attribute.use-window-time", "instead", instead), change)
}

// needsTime explains that an operation needs a time attribute where it was given a column over its input's row.
// Window is the place of the operation's window, if it has one.
func needsTime(failure *diag.Failure, n *physical.Node, window source.Range, column *typed.Expr) *diag.Failure {
	failure.At(window).At(n.Range)
	if bound := physical.WindowBoundOf(column, n.Input()); bound != nil {
		return explainWindowBound(failure, n, column, bound)
	}
	if lost := physical.WhereLost(column, n.Input()); lost != nil {
		return failure.Explain("needs-time-attribute.lost", "operation", n.Label, "column", column.Name, "by", lost.Label).
			See(lost.Range, diag.Say("needs-time-attribute.lost-here"))
	}
	var attributes []string
	for _, field := range n.Origin.Info().Inputs[0].Info().Columns {
		if field.Type.Attribute != types.Regular {
			attributes = append(attributes, field.Name)
		}
	}
	if len(attributes) == 0 {
		return failure.Explain("needs-time-attribute", "operation", n.Label, "column", column.Name, "type", column.Type)
	}
	failure.Propose(diag.Say("needs-time-attribute.use", "column", attributes[0]), fix.UseTimeAttribute(window.To(n.Range), column.Name, attributes[0]))
	return failure.Explain("needs-time-attribute.other", "operation", n.Label, "column", column.Name, "attributes", attributes)
}

// calciteName is how Calcite prints a timestamp type.
func calciteName(t *types.Type) string {
	if t.Root == types.TimestampLTZ && t.Attribute == types.Regular {
		return fmt.Sprintf("TIMESTAMP_WITH_LOCAL_TIME_ZONE(%d)", t.Precision)
	}
	return t.WithNotNull(false).String()
}
