package sqlbind

import (
	"slices"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/release"
	"tableplay/core/types"
)

const (
	nullPointerException = "java.lang.NullPointerException"
	indexException       = "java.lang.IndexOutOfBoundsException"
	arrayIndexException  = "java.lang.ArrayIndexOutOfBoundsException"
)

func (b *binder) eachSubquery(exprs []*typed.Expr, visit func(*subquery)) {
	for _, e := range collect(exprs, subqueryMark) {
		b.eachSubquery(e.Args, visit)
	}
	rewriteAll(exprs, func(e *typed.Expr) *typed.Expr {
		if e.IsCall(subqueryMark) && meaningOf[*subquery](b, e) != nil {
			visit(meaningOf[*subquery](b, e))
		}
		return nil
	})
}

// readByPosition settles what a subquery's references read. Flink notes a column's position in its FROM, and reads that
// position of the row which the subquery is joined with. After GROUP BY, in ON, and from two queries out, that is another row.
func (j *subqueryJoiner) readByPosition(d *decorrelator, s *subquery, references []*typed.Expr) {
	row := columnsOf(j.outer)
	d.read = func(reference *typed.Expr) *typed.Expr {
		column := typed.NewColumn(row, j.outerColumnOf(reference).position, reference.Range)
		if column.Type.Is(types.Numbers) == reference.Type.Is(types.Numbers) || !isTiedByEquality(j.binder, s, reference) {
			return d.mistakenFor(column, reference.Type, reference.Range)
		}
		return column // which the planner refuses as a join's key
	}
	for _, reference := range references {
		meant, place := j.outerColumnOf(reference), ""
		switch g := s.grouping; {
		case meant.depth != s.depth:
			place, meant.misread = "far", true
		case s.on != nil:
			place = "on"
		case g != nil && (meant.position >= len(g.keys) || rowexpr.Positions(g.keys)[meant.position] != meant.position):
			place = "grouped"
		default:
			continue
		}
		if s.readsSeveralRows() {
			continue
		}
		var note *diag.Note
		if meant.position >= len(row) {
			d.failure = j.readPastEnd(s, meant.position, len(row)).At(reference.Range).Explain("sql-subquery-column."+place+"-missing", "column", j.code(meant.at))
			note = &d.failure.Note
		} else {
			note = j.Note(diag.Warn(reference.Range, "sql-subquery-column."+place, "column", j.code(meant.at), "read", row[meant.position].Name))
		}
		switch place {
		case "on":
			s.on.offerWhere(note)
		case "grouped":
			j.offerKeysFirst(note, s.grouping)
		}
	}
}

// isTiedByEquality reports whether a subquery equates a reference with a column.
func isTiedByEquality(b *binder, s *subquery, reference *typed.Expr) bool {
	return slices.ContainsFunc(b.operationsOf(s.table.node), func(node logical.Node) bool {
		filter, ok := node.(*logical.Filter)
		return ok && slices.ContainsFunc(typed.Conjuncts(filter.Condition), func(c *typed.Expr) bool {
			return c.IsCall("equals") && indexOf(c.Args, reference) >= 0 && slices.Max(rowexpr.Positions(c.Args)) >= 0
		})
	})
}

// readPastEnd is Flink's crash on a position that a row lacks.
func (j *subqueryJoiner) readPastEnd(s *subquery, position, width int) *diag.Failure {
	const format = "Index %d out of bounds for length %d"
	switch {
	case !s.scalar:
		return diag.Reject(nullPointerException, "")
	case !j.Has(release.JVMNamesModules):
	case position > width:
		return diag.Reject(arrayIndexException, format, position, width+1)
	case width == 1 && j.Has(release.SubqueriesReadTwoLevels):
		return diag.Reject(indexException, "Index out of range: 1")
	case width == 1:
		return diag.Reject(indexException, "index (1) must be less than size (1)")
	case j.Has(release.SubqueriesReadTwoLevels):
		return diag.Reject(arrayIndexException, format, 2*width, 2*width)
	default:
		return diag.Reject(arrayIndexException, format, width, width)
	}
	return diag.Unsupported("a subquery on which Flink crashes")
}

// readsSeveralRows reports whether Flink takes each of a subquery's references for one to a row of its own.
func (s *subquery) readsSeveralRows() bool {
	return len(s.reads) > 1 && (s.clause == "ON" || s.grouping != nil)
}

// refuseSeveralRows refuses a subquery that reads more than the one row which Flink can join it with.
func (j *subqueryJoiner) refuseSeveralRows(d *decorrelator, s *subquery, first *typed.Expr) {
	switch {
	case s.readsSeveralRows():
		d.obstacle = diag.Warn(j.locate(s.reads[1].at), "sql-subquery.twice", "clause", s.clause)
		if s.on != nil {
			s.on.offerWhere(d.obstacle)
		}
	case s.lateral || j.Has(release.SubqueriesReadTwoLevels):
	case slices.ContainsFunc(s.reads, func(column *outerColumn) bool { return column.depth != s.reads[0].depth }):
		d.obstacle = diag.Warn(j.locate(d.at), "sql-subquery.levels", "release", j.Release)
		d.obstacle.Fixes = []diag.Fix{switchTo(release.SubqueriesReadTwoLevels.Releases()[0])}
		if j.Has(release.JoinCrashesNameAColumn) &&
			slices.ContainsFunc(j.outerReferencesIn(s.table.node), func(e *typed.Expr) bool { return !isTiedByEquality(j.binder, s, e) }) {
			d.failure = diag.Reject(nullPointerException, "cm.mapCorToCorRel.get($cor%d)", j.outerColumnOf(first).number).At(d.obstacle.Range)
			d.failure.Text, d.failure.Fixes = d.obstacle.Text, d.obstacle.Fixes
		}
	}
}

// joinOnSubqueries makes a join whose condition has subqueries. Flink joins those with the right side first.
func (j *joinBinder) joinOnSubqueries(right logical.Node, condition *typed.Expr) {
	width, crash := len(j.left.columns), j.crashOfIn(condition, len(columnsOf(right)))
	j.eachSubquery([]*typed.Expr{condition}, func(s *subquery) { s.on = j })
	subqueries := &subqueryJoiner{binder: j.binder, node: right, outer: right}
	var conditions []*typed.Expr
	for _, c := range typed.Conjuncts(condition) {
		if test, kind := j.wholeTest(c); test != nil && kind == logical.Semi && crash == nil {
			subqueries.join(kind, meaningOf[*subquery](j.binder, test), nil, test.Range)
			continue
		}
		conditions = append(conditions, rewrite(c, func(e *typed.Expr) *typed.Expr {
			switch {
			case !e.IsCall(subqueryMark):
				return nil
			case crash != nil:
				return nullOf(e.Type)
			}
			row := slices.Concat(j.left.columns, columnsOf(subqueries.node))
			value := rowexpr.Shifted(subqueries.compute([]*typed.Expr{e})[0], width)
			if meaningOf[*subquery](j.binder, e).scalar {
				return value
			}
			// Flink adds a column to the right side that is NULL without a match, and looks for it from the left side's start.
			read := typed.NewColumn(row, len(row)-width, e.Range)
			j.offerWhere(j.Note(diag.Warn(j.locate(e.Range), "sql-subquery-column.exists", "read", read.Name)))
			return j.operator("IS NOT NULL", read)
		}))
	}
	join := j.joinNode(j.left.node, subqueries.node, j.kind, j.and(conditions), "JOIN", j.at())
	join.Info().Untranslatable = crash
	j.finish(join)
	j.scope.node = j.withoutExtras(join)
}

// withoutExtras drops the columns that a join has beyond those of the scope.
func (j *joinBinder) withoutExtras(join logical.Node) logical.Node {
	row := references(columnsOf(join))[:len(j.scope.columns)]
	if len(row) == len(columnsOf(join)) {
		return join
	}
	return &logical.Project{Base: j.subqueryBase(j.at(), fieldsOf(row), join), Exprs: row}
}

// crashOfIn returns how Flink fails on IN with a subquery in ON, or nil if there is none. It compares the operand with
// the subquery in a join with the right side alone, but counts the columns of both sides.
func (j *joinBinder) crashOfIn(condition *typed.Expr, rightWidth int) *diag.Failure {
	all := collect([]*typed.Expr{condition}, subqueryMark)
	i := slices.IndexFunc(all, func(e *typed.Expr) bool { return len(e.Args) > 0 })
	if i < 0 {
		return nil
	}
	test, counts := all[i], 0
	if meaningOf[*subquery](j.binder, test) == nil {
		if indexOf(typed.Conjuncts(condition), test) < 0 {
			counts = 2 // of all rows, and of those that are not NULL
		}
		test = test.Args[0]
	}
	s, operand := meaningOf[*subquery](j.binder, test), test.Args[0]
	f := diag.Unsupported("this subquery in ON, on which Flink crashes")
	switch {
	case len(all) > 1 || len(test.Args) > 1 || operand.Kind != typed.Column || s.quantified || len(j.outerReferencesIn(s.table.node)) > 0:
	case !j.Has(release.JoinCrashesNameAColumn):
		f = diag.Reject(nullPointerException, "")
	case operand.Index > rightWidth+counts:
		f = diag.Reject(nullPointerException, "equivalence.get(p1) for %d", operand.Index)
	default:
		f = diag.Reject(nullPointerException, "equivalence.get(p2) for %d", len(j.left.columns)+rightWidth+counts)
	}
	j.offerWhere(&f.At(j.locate(test.Range)).Explain("sql-subquery.in-on").Note)
	return f
}

// crashOfView returns how Flink fails to read a view that has a correlated subquery in a select list, or nil.
func (b *binder) crashOfView(view logical.Node) *diag.Failure {
	if !b.Has(release.ViewsLoseCorrelations) {
		return nil
	}
	var first *logical.Correlation
	for _, node := range b.operationsOf(view) {
		if join, ok := node.(*logical.Join); ok && join.Correlation != nil && join.Correlation.SelectedInView {
			first = join.Correlation
		}
	}
	if first == nil {
		return nil
	}
	f := diag.Reject(nullPointerException, "correlation variable is not found: $cor%d", first.Number).Explain("sql-subquery.view", "release", b.Release)
	f.See(first.Range, diag.Say("sql-subquery.reads"))
	f.Fixes = []diag.Fix{switchTo(release.SubqueriesReadTwoLevels.Releases()[0])}
	return f
}
