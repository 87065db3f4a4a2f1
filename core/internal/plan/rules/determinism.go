package rules

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/explain"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/internal/session"
	"tableplay/core/internal/session/option"
	"tableplay/core/types"
)

func resolvingUpdates(s *session.Session) bool { return s.Is(option.Determinism, "TRY_RESOLVE") }

// refuseUnstableUpdates refuses a plan in which a row may be withdrawn with other values than it was added with.
// A column is "stable" if it must come out the same both times, because something above finds the row by it.
func refuseUnstableUpdates(p *planner, root *physical.Node) *physical.Node {
	stable := p.Sink.PrimaryKey
	if len(stable) == 0 || !physical.IsUnique(physical.UpsertKeys(beneathRepair(root)), stable) && !p.Is(option.UpsertMaterialize, "NONE") {
		stable = everyColumn(root)
	}
	p.keepStable(beneathRepair(root), stable)
	return root
}

func beneathRepair(root *physical.Node) *physical.Node {
	if physical.Is[*physical.UpsertMaterialize](root) {
		return root.Input()
	}
	return root
}

func everyColumn(n *physical.Node) []int { return lists.Span(0, len(n.Columns)) }

// keepStable checks that some of a node's columns are stable, and passes on to its inputs what that asks of them.
func (p *planner) keepStable(n *physical.Node, stable []int) {
	stable = p.beyondKey(n, stable)
	switch op := n.Op.(type) {
	case *physical.Scan:
		p.refuseUnstableMetadata(n, op.Source, stable)
	case *physical.Project, *physical.Filter:
		p.keepComputedStable(n, lists.Map(stable, n.Column), lists.Pick(p.plannedNames(n), stable))
	case *physical.ChangelogNormalize: // which withdraws the row that it has kept
		p.keepStable(n.Input(), nil)
	case *physical.GroupAggregate, *physical.WindowAggregate:
		p.keepGroupsStable(n)
	case *physical.Expand:
		p.keepStable(n.Input(), everyColumn(n.Input()))
	case *physical.Rank:
		if op.Strategy == physical.Retract && !op.Limit {
			stable = everyColumn(n.Input())
		}
		p.keepStable(n.Input(), within(stable, 0, len(n.Input().Columns)))
	default:
		if n.Joining() != nil {
			p.keepJoinStable(n, stable)
			return
		}
		for _, input := range n.Inputs {
			p.keepStable(input, within(stable, 0, len(input.Columns)))
		}
	}
}

// beyondKey returns the columns that are still in doubt: none if rows are never withdrawn, and never those of the node's key.
func (p *planner) beyondKey(n *physical.Node, stable []int) []int {
	if !n.Updates() {
		return nil
	}
	fewest := stable
	for _, key := range p.keysOf(n) {
		if rest := slices.DeleteFunc(slices.Clone(stable), func(column int) bool { return slices.Contains(key, column) }); len(rest) < len(fewest) {
			fewest = rest
		}
	}
	return fewest
}

func (p *planner) keysOf(n *physical.Node) [][]int {
	if p.advice != nil {
		return physical.KnownKeys(n)
	}
	return physical.UpsertKeys(n)
}

// within returns the columns that lie in a part of a row, counted from its start.
func within(columns []int, start, width int) (inside []int) {
	for _, column := range columns {
		if start <= column && column < start+width {
			inside = append(inside, column-start)
		}
	}
	return inside
}

func (p *planner) keepJoinStable(n *physical.Node, stable []int) {
	if n.Updates() {
		p.refuseUnstableCondition(n.Joining().Condition)
	}
	if join, isTemporal := n.Op.(*physical.TemporalJoin); isTemporal && join.Lookup {
		p.adviseOnLookup(n, stable)
	}
	start := 0
	for _, input := range n.Inputs {
		needed := within(stable, start, len(input.Columns))
		if join, isTemporal := n.Op.(*physical.TemporalJoin); len(p.keysOf(input)) == 0 && (!isTemporal || !join.Lookup) {
			needed = everyColumn(input)
		}
		p.keepStable(input, needed)
		start += len(input.Columns)
	}
}

// plannedNames returns the names that Flink's plan has for a node's columns. An insert that needs no cast keeps the query's.
func (p *planner) plannedNames(n *physical.Node) []string {
	if written, ok := n.Origin.(*logical.Project); ok && n.Origin == p.Sink.Input && p.Sink.Kind == logical.Insert &&
		rowexpr.IsIdentity(written.Exprs, len(n.Columns)) {
		return types.Names(written.Inputs[0].Info().Columns)
	}
	return types.Names(n.Columns)
}

// keepGroupsStable checks the keys and the arguments of an aggregate, which Flink computes in a projection beneath it.
func (p *planner) keepGroupsStable(n *physical.Node) {
	exprs, names := slices.Clone(n.Keys()), types.Names(n.Columns[:len(n.Keys())])
	for _, call := range n.Calls() {
		for _, e := range append(slices.Clone(call.Args), call.Filter) {
			if e != nil && !slices.ContainsFunc(exprs, func(other *typed.Expr) bool { return typed.Same(e, other) }) {
				exprs, names = append(exprs, e), append(names, "$f"+strconv.Itoa(len(names)))
			}
		}
	}
	for i, e := range exprs {
		if e.Kind == typed.Column {
			names[i] = n.Input().Columns[e.Index].Name
		}
	}
	if !n.Input().Updates() {
		exprs = nil
	}
	p.keepComputedStable(n.Input(), exprs, names)
}

// keepComputedStable checks values over a node's row. It takes a run of projections and filters as one, as Flink's plan does.
func (p *planner) keepComputedStable(top *physical.Node, exprs []*typed.Expr, names []string) {
	n := top
	var conditions []*typed.Expr
	for ; physical.Is[*physical.Project](n) || physical.Is[*physical.Filter](n); n = n.Input() {
		if filter, ok := n.Op.(*physical.Filter); ok {
			conditions = append(conditions, filter.Condition)
			continue
		}
		through := func(e *typed.Expr) *typed.Expr {
			if e.IsLargerThan(maxNodes) {
				p.fail(diag.Unsupported("%s with so large an expression", option.Determinism).At(top.Range))
				return rowexpr.Integer(0)
			}
			return e.ReplaceColumns(func(column *typed.Expr) *typed.Expr { return n.Op.(*physical.Project).Exprs[column.Index] })
		}
		exprs, conditions = lists.Map(exprs, through), lists.Map(conditions, through)
	}
	if len(exprs) > 0 && len(conditions) > 0 {
		p.refuseUnstableCondition(rowexpr.AllOf(conditions))
	}
	p.refuseUnstableColumns(exprs, names)
	p.keepStable(n, slices.DeleteFunc(everyColumn(n), func(column int) bool {
		return !slices.ContainsFunc(exprs, func(e *typed.Expr) bool { return rowexpr.Uses(e, column, column+1) })
	}))
}

// unstableCall returns the first call whose result may change, with Flink's name for it.
func (p *planner) unstableCall(e *typed.Expr) (call *typed.Expr, name string) {
	if e == nil {
		return nil, ""
	}
	e.Any(func(part *typed.Expr) bool {
		if part.Code != nil {
			p.fail(p.NotSimulated(option.Determinism, "option-not-simulated.function", "function", part.Name))
		} else if f := function.Named(part.Name); part.Kind == typed.Call && f != nil && f.IsVolatile() {
			call = part
			name, _, _ = strings.Cut(cmp.Or(map[string]string{"processingTime": "PROCTIME_MATERIALIZE"}[f.Name], f.SQL), "(")
			if p.advice != nil {
				name = strings.TrimSuffix(name, "_MATERIALIZE")
			}
		}
		return call != nil
	})
	return call, name
}

func (p *planner) refuseUnstableCondition(condition *typed.Expr) {
	if call, name := p.unstableCall(condition); call != nil {
		p.reportUnstable(diag.Table("There exists non deterministic function: '%s' in condition: '%s' which may cause wrong result in update pipeline.",
			name, explain.AsCalcite(condition)).At(call.Range).Explain("non-deterministic-update.condition", "function", name))
	}
}

func (p *planner) refuseUnstableColumns(exprs []*typed.Expr, names []string) {
	var failure *diag.Failure
	for i, e := range exprs {
		call, name := p.unstableCall(e)
		if call == nil {
			continue
		}
		column := names[i]
		if failure == nil {
			failure = diag.Table("The column(s): ").At(call.Range).Explain("non-deterministic-update", "column", column, "function", name)
		}
		failure.Message += column + "(generated by non-deterministic function: " + name + " ) "
	}
	if failure != nil {
		failure.Message += "can not satisfy the determinism requirement for correctly processing update message('UB'/'UA'/'D' in changelogMode, " +
			"not 'I' only), this usually happens when input node has no upsertKey(upsertKeys=[{}]) or current node outputs non-deterministic " +
			"update messages. Please consider removing these non-deterministic columns or making them deterministic by using deterministic functions."
		p.reportUnstable(failure)
	}
}

// refuseUnstableMetadata refuses a changelog's metadata, which a change that withdraws a row has of its own.
func (p *planner) refuseUnstableMetadata(n *physical.Node, scan *logical.Scan, stable []int) {
	names := slices.DeleteFunc(lists.Map(stable, func(column int) string { return n.Columns[column].Name }),
		func(name string) bool {
			return !slices.Contains(scan.Metadata, name) || p.advice != nil && slices.Contains(scan.Origins, name)
		})
	if len(names) > 0 {
		p.reportUnstable(diag.Table("The metadata column(s): '%s' in cdc source may cause wrong result or error on downstream operators, please consider "+
			"removing these columns or use a non-cdc source that only has insert messages.", strings.Join(names, ", ")).
			At(n.Range).Explain("non-deterministic-update.metadata", "columns", names))
	}
}
