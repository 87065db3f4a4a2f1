package physical

import (
	"regexp"
	"slices"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
)

// chooseOperators works up from the sources. It settles which columns are still time attributes, and picks the
// operators that depend on that.
func (p *planner) chooseOperators(n *Node) *Node {
	n.Inputs = mapped(n.Inputs, p.chooseOperators)
	columns := n.inputColumns()
	n.rewrite(func(e *typed.Expr) *typed.Expr {
		return e.ReplaceColumns(func(column *typed.Expr) *typed.Expr {
			bound := column.WithType(column.Type.WithAttribute(columns[column.Index].Type.Attribute))
			bound.Name = columns[column.Index].Name
			return bound
		})
	})
	switch n.Op {
	case Join:
		p.chooseJoin(n)
	case TemporalJoin:
		p.settleTemporalJoin(n, n.origin.(*logical.TemporalJoin))
	case Rank:
		p.chooseRank(n)
	case Union:
		p.checkUnion(n)
	case Over, Sort:
		if len(n.Order) > 0 {
			n.Clock = n.Order[0].Value.Type.Attribute
		}
	case WindowAggregate:
		if n.isSQL() && n.Time.Type.Attribute == types.Regular && !p.job.Has(release.JoinsMaterializeTime) {
			p.refuseTimelessWindow(n)
		}
	case GroupAggregate:
		if windowed := p.recogniseWindowAggregate(n); windowed != nil {
			return windowed
		}
	}
	p.settleAttributes(n)
	return p.moveBeneathNormalize(n)
}

func (p *planner) settleAttributes(n *Node) {
	for i, column := range n.Columns {
		n.Columns[i].Type = column.Type.WithAttribute(p.attributeOf(n, i))
	}
}

// attributeOf says whether a column is a time attribute once the planner has materialised those that it cannot keep.
func (p *planner) attributeOf(n *Node, i int) types.Attribute {
	declared := n.Columns[i].Type.Attribute
	switch n.Op {
	case Scan, Values:
		return declared
	case Project:
		return attributeOfExpr(n.Exprs[i], declared)
	case Expand:
		return attributeOfExpr(n.Rows[0][i], declared)
	case Watermark:
		if i == n.Time.Index {
			return types.Rowtime
		}
	case Union:
		if declared == types.Regular {
			return declared
		}
	case GroupAggregate:
		return types.Regular
	case WindowAggregate:
		if i -= len(n.Keys) + len(n.Calls); i < 0 || n.Properties[i] == logical.WindowStart || n.Properties[i] == logical.WindowEnd {
			return types.Regular
		}
		return declared
	case Join:
		if p.job.Has(release.JoinsMaterializeTime) {
			return types.Regular
		}
	case TemporalJoin:
		if i >= len(n.input().Columns) {
			return types.Regular
		}
	}
	if passed := n.inputColumns(); i < len(passed) {
		return passed[i].Type.Attribute
	}
	if n.Op == WindowTable {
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

func (p *planner) checkUnion(n *Node) {
	for _, input := range n.Inputs[1:] {
		for i, column := range input.Columns {
			first := n.input().Columns[i]
			materialized := n.Columns[i].Type.Attribute == types.Regular && p.job.Has(release.JoinsMaterializeTime)
			if column.Type.Attribute == first.Type.Attribute || materialized {
				continue
			}
			failure := diag.Validation("Union fields with time attributes have different types.")
			if p.job.Has(release.JoinsMaterializeTime) {
				failure = diag.Validation("Union fields with time attributes requires same types, but the types are %s and %s.",
					calciteName(column.Type), calciteName(first.Type))
			}
			p.fail(failure.At(n.Range).Explain("time-mismatch.union", "column", first.Name, "left", first.Type, "right", column.Type))
		}
	}
}

// moveBeneathNormalize puts a watermark before the operator that completes upserts, and a filter inside it, where
// the release does so.
func (p *planner) moveBeneathNormalize(n *Node) *Node {
	if n.Op != Filter && n.Op != Watermark {
		return n
	}
	var projections []*Node
	normalize := n.input()
	for ; normalize.Op == Project && n.Op == Watermark; normalize = normalize.input() {
		projections = append(projections, normalize)
	}
	if normalize.Op != Normalize {
		return n
	}
	if n.Op == Filter {
		if !p.job.Has(release.NormalizeFilters) {
			return n
		}
		normalize.Condition = allOf(slices.Concat(conjuncts(normalize.Condition), conjuncts(n.Condition)))
		return normalize
	}
	keys := [][]int{positions(normalize.Keys)}
	for _, projection := range slices.Backward(projections) {
		keys = projectKeys(keys, projection.Exprs)
	}
	if len(keys) == 0 || normalize.Condition != nil {
		return n
	}
	lowest := append([]*Node{n}, projections...)[len(projections)]
	lowest.Inputs[0] = normalize.input()
	normalize.Inputs[0], normalize.Columns, normalize.Keys = n, slices.Clone(n.Columns), mapped(keys[0], n.column)
	return normalize
}

// needsTime explains that an operation needs a time attribute where it was given a column over its input's row.
func (p *planner) needsTime(failure *diag.Failure, n *Node, column *typed.Expr) *diag.Failure {
	failure.At(n.Window.Range).At(n.Range)
	if lost := whereLost(column, n.input()); lost != nil {
		return failure.Explain("needs-time-attribute.lost", "operation", n.Label, "column", column.Name, "by", lost.Label).
			See(lost.Range, diag.Say("needs-time-attribute.lost-here"))
	}
	var attributes []string
	for _, field := range n.origin.Info().Inputs[0].Info().Columns {
		if field.Type.Attribute != types.Regular {
			attributes = append(attributes, field.Name)
		}
	}
	if len(attributes) == 0 {
		return failure.Explain("needs-time-attribute", "operation", n.Label, "column", column.Name, "type", column.Type)
	}
	named := `(?:\(|(?i:ORDER BY) )(` + regexp.QuoteMeta(column.Name) + `)\b`
	failure.WithFix(diag.Say("needs-time-attribute.use", "column", attributes[0]),
		replacing(p.job, n.Window.Range.To(n.Range), named, attributes[0])...)
	return failure.Explain("needs-time-attribute.other", "operation", n.Label, "column", column.Name, "attributes", attributes)
}

// declaredAttribute returns what the user's schema said of a column that an OVER window orders by.
func declaredAttribute(over *logical.Over) types.Attribute {
	return over.Inputs[0].Info().Columns[over.Order[0].Column].Type.Attribute
}
