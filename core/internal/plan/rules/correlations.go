package rules

import (
	"cmp"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/plan/logical"
)

// refuseCorrelations refuses a plan whose correlated subqueries Flink cannot turn into joins. It rewrites the plan whole
// or not at all, so constant rows or a table function anywhere in it are an obstacle too. The message names the first.
func (p *planner) refuseCorrelations(root logical.Node) {
	var first *logical.Correlation
	var inside, elsewhere *diag.Note
	seen := map[logical.Node]bool{}
	var visit func(node logical.Node, depth int)
	visit = func(node logical.Node, depth int) {
		if seen[node] || depth > limit.CallDepth {
			return
		}
		seen[node] = true
		info := node.Info()
		for i, input := range info.Inputs {
			if join, ok := node.(*logical.Join); ok && i == 1 && join.Correlation != nil {
				if first == nil || join.Correlation.Number < first.Number {
					first = join.Correlation
				}
				inside = cmp.Or(inside, join.Correlation.Obstacle)
			}
			visit(input, depth+1)
		}
		switch node.(type) {
		case *logical.Values:
			key := "sql-subquery.values"
			if info.Label == "SELECT" {
				key = "sql-subquery.no-from"
			}
			elsewhere = cmp.Or(elsewhere, diag.Warn(info.Range, key))
		case *logical.Unnest:
			elsewhere = cmp.Or(elsewhere, diag.Warn(info.Range, "sql-subquery.function"))
		}
	}
	visit(root, 0)
	obstacle := cmp.Or(inside, elsewhere)
	if first == nil || obstacle == nil {
		return
	}
	failure := diag.Table("unexpected correlate variable $cor%d in the plan", first.Number)
	failure.Text, failure.Fixes = obstacle.Text, obstacle.Fixes
	if inside != nil {
		failure.At(obstacle.Range).See(first.Range, diag.Say("sql-subquery.reads"))
	} else {
		failure.At(first.Range).See(obstacle.Range, diag.Say("sql-subquery.obstacle"))
	}
	if first.Unnests {
		failure.Message = "FlinkLogicalCorrelate"
		p.failWithDump(failure, noPlan+"Flink")
	}
	p.fail(failure)
}
