package sqlbind

import (
	"slices"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// subqueryLabel marks the operations that serve a subquery.
const subqueryLabel = "subquery"

// subqueryJoiner joins a query's rows with its subqueries, one after another.
type subqueryJoiner struct {
	*binder
	// node is the rows so far, and outer the rows before any subquery.
	node, outer logical.Node
	// lifts says that the conditions of IN and EXISTS move into a semi join as they are.
	lifts bool
}

// keep filters a node. A subquery that is a whole condition, or its negation, becomes a semi or an anti join.
func (b *binder) keep(node logical.Node, label string, at source.Range, condition *typed.Expr) logical.Node {
	var plain, nested []*typed.Expr
	for _, c := range typed.Conjuncts(condition) {
		if holds(c, subqueryMark) {
			nested = append(nested, c)
		} else {
			plain = append(plain, c)
		}
	}
	node = b.filter(node, label, at, plain)
	j := &subqueryJoiner{binder: b, node: node, outer: node, lifts: b.inScalar == 0}
	if len(nested) > 0 && (slices.ContainsFunc(nested, b.needsGeneralJoin) || b.joinsLaterally(node)) {
		j.lifts = false
	}
	for _, c := range nested {
		if test, kind := b.wholeTest(c); test != nil {
			args := j.compute(test.Args)
			s := meaningOf[*subquery](b, test)
			if kind == logical.Anti && !j.lifts {
				j.node = b.filter(j.node, label, at, mapEach(j.undecidedOperands(s, args), func(e *typed.Expr) *typed.Expr { return b.operator("IS NOT NULL", e) }))
			}
			j.join(kind, s, args, test.Range)
		} else {
			computed := j.compute([]*typed.Expr{c})
			j.node = b.filter(j.node, label, at, computed)
		}
	}
	return j.node
}

// wholeTest returns the subquery that a condition asks to have a row, or for Anti to have none. It is nil for any other condition.
func (b *binder) wholeTest(c *typed.Expr) (*typed.Expr, logical.JoinKind) {
	kind := logical.Semi
	if c.IsCall("not") {
		c, kind = c.Args[0], logical.Anti
	}
	if c.IsCall(subqueryMark) && meaningOf[*subquery](b, c) == nil {
		c = c.Args[kind-logical.Semi] // a row stays if it surely matches or, negated, if it cannot
	}
	if !c.IsCall(subqueryMark) || meaningOf[*subquery](b, c).scalar {
		return nil, kind
	}
	return c, kind
}

// needsGeneralJoin reports whether a condition keeps Flink from making semi joins of any subquery of its clause.
func (b *binder) needsGeneralJoin(c *typed.Expr) bool {
	whole, _ := b.wholeTest(c)
	if whole != nil {
		c = whole
	}
	return c.Any(func(e *typed.Expr) bool {
		if !e.IsCall(subqueryMark) {
			return false
		}
		s := meaningOf[*subquery](b, e)
		return s == nil || !s.scalar && (e != whole || s.quantified) || !b.suitsSemiJoin(s)
	})
}

// computeSubqueries adds a column to the row for each subquery in exprs, and returns exprs reading those columns.
func (b *binder) computeSubqueries(node logical.Node, exprs []*typed.Expr) (logical.Node, []*typed.Expr) {
	j := &subqueryJoiner{binder: b, node: node, outer: node}
	exprs = j.compute(exprs)
	return j.node, exprs
}

func (j *subqueryJoiner) compute(exprs []*typed.Expr) []*typed.Expr {
	done := map[int]*typed.Expr{}
	var compute func(e *typed.Expr) *typed.Expr
	compute = func(e *typed.Expr) *typed.Expr {
		if !e.IsCall(subqueryMark) {
			return nil
		}
		if done[e.Index] == nil {
			args := rewriteAll(e.Args, compute)
			switch s := meaningOf[*subquery](j.binder, e); {
			case s == nil:
				surely := e.Args[0]
				for _, operand := range j.undecidedOperands(meaningOf[*subquery](j.binder, surely), surely.Args) {
					args[1] = j.operator("OR", args[1], j.operator("IS NULL", rewrite(operand, compute)))
				}
				done[e.Index] = j.operator("CASE", args[0], boolean(true), args[1], nullOf(e.Type), boolean(false))
			case s.scalar:
				done[e.Index] = j.joinScalar(s, e.Range)
			default:
				done[e.Index] = j.markMatches(s, args, e.Range)
			}
		}
		return done[e.Index].WithType(e.Type)
	}
	return rewriteAll(exprs, compute)
}

// undecidedOperands returns the operands whose NULL makes a correlated IN unknown to Flink, even if the subquery has no rows.
func (j *subqueryJoiner) undecidedOperands(s *subquery, operands []*typed.Expr) []*typed.Expr {
	if s.quantified || len(s.reads) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(operands), func(e *typed.Expr) bool { return e.Type.NotNull })
}

// decorrelatorOf prepares to remove a subquery's references, the first of which it returns. That is nil if there are none.
func (j *subqueryJoiner) decorrelatorOf(s *subquery, at source.Range) (*decorrelator, *outerColumn) {
	d := &decorrelator{binder: j.binder, lifts: j.lifts && !s.scalar, outer: j.outer, at: at, done: map[logical.Node]tied{}}
	all := j.outerReferencesIn(s.table.node)
	if len(all) == 0 {
		return d, nil
	}
	// Flink joins a subquery that reads one enclosing query with the nearest, whichever it means.
	depth := j.outerColumnOf(all[0]).depth
	if s.lateral || slices.ContainsFunc(all, func(e *typed.Expr) bool { return j.outerColumnOf(e).depth == s.depth }) {
		depth = s.depth
	}
	d.removes = func(e *typed.Expr) bool { return j.outerColumnOf(e).depth == depth }
	own := d.references(all...)
	if len(own) == 0 {
		return d, nil
	}
	j.readByPosition(d, s, own)
	j.refuseSeveralRows(d, s, own[0])
	return d, j.outerColumnOf(own[0])
}

// join joins the rows with a subquery, on its ties and on the conditions that compare its row with operands.
func (j *subqueryJoiner) join(kind logical.JoinKind, s *subquery, operands []*typed.Expr, at source.Range) *logical.Join {
	d, first := j.decorrelatorOf(s, at)
	right := tied{node: s.table.node}
	if first == nil && s.consumed != nil {
		first, d.obstacle = s.consumed, diag.Warn(j.locate(s.consumed.at), "sql-subquery.skips", "column", j.code(s.consumed.at))
	}
	if first != nil && d.obstacle == nil && d.failure == nil {
		right = d.rewrite(right.node)
	}
	all, width := slices.Concat(columnsOf(j.node), columnsOf(right.node)), len(columnsOf(j.node))
	operands = j.allLocated(operands)
	conditions := rewriteAll(slices.Concat(j.allLocated(s.conditions), right.ties), func(e *typed.Expr) *typed.Expr {
		switch {
		case e.IsCall(operandMark):
			return operands[e.Index]
		case e.Kind == typed.Column:
			return typed.NewColumn(all, width+e.Index, e.Range)
		case e.IsCall(outerMark) && d.removes(e):
			return d.read(e)
		}
		return nil
	})
	join := &logical.Join{Kind: kind, Condition: j.and(conditions)}
	join.Base = j.base(subqueryLabel, at, joinedColumns(columnsOf(j.node), columnsOf(right.node), kind), j.node, right.node)
	switch {
	case d.failure != nil:
		join.Untranslatable = d.failure
	case first != nil && (!d.lifts || d.obstacle != nil):
		join.Correlation = &logical.Correlation{Number: first.number, Range: j.locate(first.at), Obstacle: d.obstacle, Unnests: d.unnests}
		j.correlations = append(j.correlations, join.Correlation)
	}
	j.node = join
	return join
}

// markMatches adds a column that says whether a row has a match: the rows that have one, and then those that do not.
func (j *subqueryJoiner) markMatches(s *subquery, operands []*typed.Expr, at source.Range) *typed.Expr {
	node, row := j.node, references(columnsOf(j.node))
	var halves []logical.Node
	for _, kind := range []logical.JoinKind{logical.Semi, logical.Anti} {
		j.node = node
		halves = append(halves, j.project(j.join(kind, s, operands, at), subqueryLabel, at, nil, append(slices.Clip(row), boolean(kind == logical.Semi))))
	}
	columns := columnsOf(halves[0])
	j.node = &logical.SetOp{Base: j.base(subqueryLabel, at, columns, halves...), Kind: logical.SetUnion, All: true}
	return typed.NewColumn(columns, len(columns)-1, at)
}

func (j *subqueryJoiner) joinScalar(s *subquery, at source.Range) *typed.Expr {
	if project, ok := s.table.node.(*logical.Project); ok && isOneRow(project.Inputs[0]) && holds(project.Exprs[0], outerMark) {
		if d, _ := j.decorrelatorOf(s, at); d.obstacle == nil && d.failure == nil { // an expression of the enclosing row needs no join
			return rewrite(s.table.outputs[0], func(e *typed.Expr) *typed.Expr {
				if e.IsCall(outerMark) && d.removes(e) {
					return d.read(e)
				}
				return nil
			})
		}
	}
	if s.table.single || j.overNoRows(s.table.node) != nil {
		return j.joinValue(s, at)
	}
	// The subquery must have one row at most for each row outside, or else the job fails.
	row := references(columnsOf(s.table.node))
	call := logical.AggregateCall{
		Name: aggregate.Of(aggregate.SingleValue).SQL[0], Dialect: typed.SQL, Args: row[:1], Type: row[0].Type.WithNotNull(false), Range: j.locate(at),
	}
	base := j.subqueryBase(at, []types.Field{{Name: "$f0", Type: call.Type}}, s.table.node)
	column := j.joinValue(s.over(&logical.Aggregate{Base: base, Calls: []logical.AggregateCall{call}}), at)
	if j.looksUpKey(s.table.node) {
		if join := j.node.(*logical.Join); join.Correlation != nil && join.Correlation.Obstacle == nil {
			join.Correlation = nil
		}
	}
	return column
}

// looksUpKey reports whether a subquery only picks the row of a unique key. Flink makes a plain join of that beforehand.
func (b *binder) looksUpKey(node logical.Node) bool {
	project, ok := node.(*logical.Project)
	if !ok {
		return false
	}
	filter, ok := project.Inputs[0].(*logical.Filter)
	if !ok {
		return false
	}
	var equated []*typed.Expr
	for _, c := range typed.Conjuncts(filter.Condition) {
		if !c.IsCall("equals") || len(collect(c.Args, outerMark)) != 1 {
			return false
		}
		equated = append(equated, c.Args...)
	}
	for node = filter.Inputs[0]; ; node = node.Info().Inputs[0] {
		isEquated := func(key int) bool { return slices.Contains(rowexpr.Positions(equated), key) }
		switch n := node.(type) {
		case *logical.Project:
			equated = mapEach(equated, func(e *typed.Expr) *typed.Expr {
				return e.ReplaceColumns(func(column *typed.Expr) *typed.Expr { return n.Exprs[column.Index] })
			})
		case *logical.Aggregate:
			return !slices.ContainsFunc(references(n.Columns[:len(n.Keys)]), func(key *typed.Expr) bool { return !isEquated(key.Index) })
		case *logical.Scan:
			return len(n.PrimaryKey) > 0 && !slices.ContainsFunc(n.PrimaryKey, func(key int) bool { return !isEquated(key) })
		default:
			return false
		}
	}
}

func isOneRow(node logical.Node) bool {
	values, ok := node.(*logical.Values)
	return ok && len(values.Rows) == 1 && values.Label == "SELECT"
}

// joinValue joins the rows with a subquery of one column, keeping them all, and returns that column. Where an aggregate
// meets no rows, the value is what it gives for none.
func (j *subqueryJoiner) joinValue(s *subquery, at source.Range) *typed.Expr {
	width, empty := len(columnsOf(j.node)), j.overNoRows(s.table.node)
	fillsIn := empty != nil && !empty[0].IsNull() && len(j.outerReferencesIn(s.table.node)) > 0
	if fillsIn {
		s = s.over(j.project(s.table.node, subqueryLabel, at, nil, append(references(columnsOf(s.table.node))[:1], boolean(true))))
	}
	row := references(j.join(logical.LeftOuter, s, nil, at).Columns)
	if !fillsIn {
		return row[width]
	}
	return j.operator("CASE", j.operator("IS NULL", row[width+1]), empty[0], row[width])
}

// overNoRows returns the row that an aggregate without keys gives when it meets no rows. It is nil for any other plan.
func (b *binder) overNoRows(node logical.Node) []*typed.Expr {
	switch n := node.(type) {
	case *logical.Aggregate:
		if len(n.Keys) == 0 {
			return mapEach(n.Columns, func(column types.Field) *typed.Expr {
				if column.Type.NotNull && column.Type.Is(types.Integers) {
					return constant(value.Int(0), column.Type, source.Range{})
				}
				return nullOf(column.Type)
			})
		}
	case *logical.Project:
		if row := b.overNoRows(n.Inputs[0]); row != nil && len(collect(n.Exprs, outerMark)) == 0 {
			var fill func(e *typed.Expr) *typed.Expr
			fill = func(e *typed.Expr) *typed.Expr {
				if e.Kind == typed.Column {
					return row[e.Index]
				}
				unplaced := e.WithArgs(mapEach(e.Args, fill)...) // its ranges are the program's already
				unplaced.Range = source.Range{}
				return unplaced
			}
			return mapEach(n.Exprs, fill)
		}
	}
	return nil
}
