package explain

import (
	"fmt"
	"slices"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/release"
	"tableplay/core/types"
)

// joinSides is the inputs of a join, in which each computed key has a column.
type joinSides struct {
	wanted [2]calc
	// keys are positions within each side.
	keys [2][]int
	// conditions, and the join's own columns in row, are over both sides.
	conditions, row []*typed.Expr
}

// sidesOf gives the inputs the columns that are read above the join or by it.
func (p *printer) sidesOf(n *physical.Node, op *physical.Joining) (s joinSides) {
	width := len(n.Input().Columns)
	for side, input := range n.Inputs {
		s.wanted[side] = whole(input)
		if physical.Is[*physical.Join](n) && op.ProjectsRight() && !p.alone {
			s.wanted[side].materializes = anyTime
		}
	}
	// A subquery's columns have been renamed to differ from the outer ones, which Flink does only in the join.
	if project, ok := n.Inputs[1].Op.(*physical.Project); ok && !op.ProjectsRight() {
		for i, e := range project.Exprs {
			if e.Kind == typed.Column && strings.TrimRight(s.wanted[1].names[i], "0123456789") == e.Name {
				s.wanted[1].names[i] = e.Name
			}
		}
	}
	pairs := map[*typed.Expr][2]int{}
	conjuncts := rowexpr.Conjuncts(op.Condition)
	for _, e := range conjuncts {
		left, right, isKey := n.KeyPair(e)
		if !isKey || p.alone && (left.Kind != typed.Column || right.Kind != typed.Column) {
			continue
		}
		var pair [2]int
		common := types.LeastRestrictive(left.Type, right.Type)
		for side, key := range [...]*typed.Expr{left, right} {
			if common != nil && key.Type.Root != common.Root && !p.alone {
				key = rowexpr.Call("cast", common.WithNotNull(key.Type.NotNull), key)
			}
			unpruned := len(n.Inputs[side].Columns)
			if written := n.Origin.Info().Inputs; len(written) == 2 {
				unpruned = len(written[side].Info().Columns)
			}
			pair[side] = s.wanted[side].place(key, "$f", unpruned-len(n.Inputs[side].Columns))
			s.keys[side] = append(s.keys[side], pair[side])
		}
		pairs[e] = pair
	}
	needed := p.neededColumns(n, conjuncts, pairs)
	var kept [2][]int
	for side, input := range n.Inputs {
		w := &s.wanted[side]
		kept[side] = slices.DeleteFunc(lists.Span(0, len(w.exprs)), func(i int) bool {
			return i < len(input.Columns) && !slices.Contains(needed, side*width+i) && !slices.Contains(s.keys[side], i)
		})
		w.exprs, w.names = lists.Pick(w.exprs, kept[side]), lists.Pick(w.names, kept[side])
		s.keys[side] = lists.Map(s.keys[side], func(key int) int { return slices.Index(kept[side], key) })
	}
	both := columnsOf(slices.Concat(s.wanted[0].columns(), s.wanted[1].columns()))
	// A column that is left out is never asked for.
	columnOf := func(side, i int) *typed.Expr {
		if at := slices.Index(kept[side], i); at >= 0 {
			return both[side*len(kept[0])+at]
		}
		return rowexpr.Integer(0)
	}
	for side, input := range n.Inputs {
		for i := range input.Columns {
			s.row = append(s.row, columnOf(side, i))
		}
	}
	for _, e := range conjuncts {
		pair, isKey := pairs[e]
		left, right := columnOf(0, pair[0]), columnOf(1, pair[1])
		switch {
		case isKey && !e.IsCall("equals") && op.KeysDecide():
			e = rowexpr.Test("IS NOT DISTINCT FROM", left, right)
		case isKey && e.IsCall("equals") && rowexpr.Uses(e.Args[0], 0, width):
			e = e.WithArgs(left, right)
		case isKey && e.IsCall("equals"):
			e = e.WithArgs(right, left)
		default:
			// Calcite tests for the nulls of NOT IN first.
			if op.Kind == logical.Anti && e.IsCall("or") && len(e.Args) == 3 && e.Args[0].IsCall("equals") {
				e = e.WithArgs(e.Args[1], e.Args[2], e.Args[0])
			}
			e = e.ReplaceColumns(func(column *typed.Expr) *typed.Expr { return s.row[column.Index] })
		}
		s.conditions = append(s.conditions, e)
	}
	return s
}

// neededColumns returns those of both inputs that are read above a join, or by it as more than a key.
func (p *printer) neededColumns(n *physical.Node, conjuncts []*typed.Expr, keys map[*typed.Expr][2]int) []int {
	read := slices.Concat(p.wanted.exprs, p.wanted.where)
	for _, e := range conjuncts {
		if _, isKey := keys[e]; !isKey || !e.IsCall("equals") {
			read = append(read, e)
		}
	}
	width := len(n.Input().Columns)
	switch op := n.Op.(type) {
	case *physical.TemporalJoin:
		if !op.Lookup {
			read = slices.Concat(read, op.Keys, []*typed.Expr{op.Time})
			for _, e := range append([]*typed.Expr{op.RightTime}, op.RightKeys...) {
				if e != nil {
					read = append(read, rowexpr.Shifted(e, width))
				}
			}
		}
	case *physical.IntervalJoin:
		read = append(read, op.Bounds...)
	}
	if p.alone || physical.Is[*physical.WindowJoin](n) {
		return lists.Span(0, len(n.InputColumns()))
	}
	return mentioned(read)
}

func (p *printer) join(n *physical.Node, op *physical.Joining) (*operator, []*typed.Expr) {
	s := p.sidesOf(n, op)
	kind := [...]string{"InnerJoin", "LeftOuterJoin", "RightOuterJoin", "FullOuterJoin", "LeftSemiJoin", "LeftAntiJoin"}[op.Kind]
	if temporal, ok := n.Op.(*physical.TemporalJoin); ok && temporal.Lookup {
		return p.lookupJoin(n, s, kind), s.row
	}
	if window, ok := n.Op.(*physical.WindowJoin); ok {
		s.dropWindowKeys(n, window)
	}
	o := &operator{}
	for side, input := range n.Inputs {
		outer := p.inVersions
		p.inVersions = outer || side == 1 && physical.Is[*physical.TemporalJoin](n)
		given := p.give(input, s.wanted[side])
		p.inVersions = outer
		o.inputs = append(o.inputs, exchange(given, input.Mode, distinctOf(lists.Pick(given.names(), s.keys[side]))...))
		o.columns = append(o.columns, given.columns...)
	}
	o.columns = withUniqueNames(o.columns)
	names, shift := o.names(), len(o.inputs[0].columns)
	if !op.ProjectsRight() {
		o.columns = o.columns[:shift]
	}
	var last []string
	switch op := n.Op.(type) {
	case *physical.Join:
		o.name = "Join"
		o.add("joinType", kind)
		last = []string{term("leftInputSpec", inputSpec(n.Inputs[0], op.Keys)), term("rightInputSpec", inputSpec(n.Inputs[1], op.RightKeys))}
		if p.batchLatency > 0 && p.batchClock != "" && op.ProjectsRight() && p.Has(release.MiniBatchJoins) {
			last = append(last, term("miniBatch", "true"))
		}
	case *physical.IntervalJoin:
		o.name = "IntervalJoin"
		o.add("joinType", kind).add("windowBounds", fmt.Sprintf("isRowTime=%t, leftLowerBound=%d, leftUpperBound=%d, leftTimeIndex=%d, rightTimeIndex=%d",
			n.Clock == types.Rowtime, op.Lower, op.Upper, s.row[op.Times[0].Index].Index, s.row[len(n.Input().Columns)+op.Times[1].Index].Index-shift))
		s.conditions = append(s.conditions, calc{exprs: op.Bounds}.over(s.row).exprs...)
	case *physical.WindowJoin:
		o.name = "WindowJoin"
		for side, name := range []string{"leftWindow", "rightWindow"} {
			bounds := lists.Pick(o.inputs[side].names(), []int{op.Starts[side].Index, op.Ends[side].Index})
			o.add(name, windowText(op.Window, nil, term("win_start", bounds[0]), term("win_end", bounds[1])))
		}
		o.add("joinType", kind)
	case *physical.TemporalJoin:
		o.name = "TemporalJoin"
		o.add("joinType", kind)
		at := len(s.conditions)
		if n.Origin.(*logical.TemporalJoin).Function {
			at = 0
		}
		s.conditions = slices.Insert(s.conditions, at, versionCondition(n, op, s))
	}
	o.add("where", p.condition(s.conditions, names)).add("select", o.names()...)
	o.terms = append(o.terms, last...)
	return o, s.row
}

func distinctOf(names []string) (distinct []string) {
	for _, name := range names {
		if !slices.Contains(distinct, name) {
			distinct = append(distinct, name)
		}
	}
	return distinct
}

func inputSpec(input *physical.Node, on []*typed.Expr) string {
	switch keys := physical.UpsertKeys(input); {
	case len(keys) == 0:
		return "NoUniqueKey"
	case physical.IsUnique(keys, rowexpr.Positions(on)):
		return "JoinKeyContainsUniqueKey"
	}
	return "HasUniqueKey"
}

// dropWindowKeys leaves out the equalities of the windows' bounds, which the operator stands for.
func (s *joinSides) dropWindowKeys(n *physical.Node, op *physical.WindowJoin) {
	isBound := func(side, column int) bool { return column == op.Starts[side].Index || column == op.Ends[side].Index }
	for side := range n.Inputs {
		s.keys[side] = slices.DeleteFunc(s.keys[side], func(column int) bool { return isBound(side, column) })
	}
	s.conditions = slices.DeleteFunc(s.conditions, func(e *typed.Expr) bool {
		sides := rowexpr.Positions(e.Args)
		return e.IsCall("equals") && isBound(0, slices.Min(sides)) && isBound(1, slices.Max(sides)-len(s.wanted[0].exprs))
	})
}

// versionCondition is the call in which Flink keeps the times and keys of a temporal join.
func versionCondition(n *physical.Node, op *physical.TemporalJoin, s joinSides) *typed.Expr {
	const name = "__TEMPORAL_JOIN_CONDITION"
	left, right := s.row, s.row[len(n.Input().Columns):]
	call := func(name string, args ...*typed.Expr) *typed.Expr {
		return typed.NewCall(name, types.Of(types.Boolean), n.Range, args...)
	}
	args := []*typed.Expr{left[op.Time.Index]}
	if op.RightTime != nil && n.Clock == types.Rowtime {
		args = append(args, right[op.RightTime.Index])
	}
	leftKeys, rightKeys := calc{exprs: op.Keys}.over(left).exprs, calc{exprs: op.RightKeys}.over(right).exprs
	if n.Origin.(*logical.TemporalJoin).Function {
		return call(name, append(args, call(name+"_PRIMARY_KEY", rightKeys...))...)
	}
	return call(name, append(args, call(name+"_PRIMARY_KEY", rightKeys...), call("__TEMPORAL_JOIN_LEFT_KEY", leftKeys...),
		call("__TEMPORAL_JOIN_RIGHT_KEY", rightKeys...))...)
}

// lookupJoin has one input, since the table that it asks is no operator.
func (p *printer) lookupJoin(n *physical.Node, s joinSides, kind string) *operator {
	o := above("LookupJoin", p.give(n.Input(), s.wanted[0]))
	left, right, table := o.names(), s.wanted[1].names, n.Inputs[1]
	for len(table.Inputs) > 0 {
		table = table.Input()
	}
	if scan, ok := table.Op.(*physical.Scan); ok {
		o.add("table", scan.Source.Identifier)
	}
	var keys []string
	for i, key := range s.keys[1] {
		keys = append(keys, right[key]+"="+left[s.keys[0][i]])
	}
	o.columns = withUniqueNames(slices.Concat(o.columns, s.wanted[1].columns()))
	o.add("joinType", kind).add("lookup", keys...)
	others := slices.DeleteFunc(s.conditions, func(e *typed.Expr) bool {
		return e.IsCall("equals") && !slices.Contains(rowexpr.Positions(e.Args), -1) || !rowexpr.Uses(e, 0, len(left))
	})
	if len(others) > 0 {
		o.add("joinCondition", p.condition(others, o.names()))
	}
	return o.add("select", o.names()...)
}
