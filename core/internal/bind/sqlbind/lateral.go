package sqlbind

import (
	"slices"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/sql"
)

// addLateral adds a subquery that can read the tables before it.
func (j *joinBinder) addLateral(q *sql.Query) error {
	s, err := j.subqueryIn(&j.left, q)
	if err != nil {
		return err
	}
	s.lateral = true
	if s.consumed == nil && !slices.ContainsFunc(j.outerReferencesIn(s.table.node), func(e *typed.Expr) bool { return j.outerColumnOf(e).depth == s.depth }) {
		return j.addTable(s.table)
	}
	if j.ref.AsOf != nil {
		return j.unsupported(j.ref.Range(), "FOR SYSTEM_TIME AS OF after a correlated subquery")
	}
	if err := j.enter(s.table, s.table.fields); err != nil {
		return err
	}
	condition, err := j.condition()
	if err != nil {
		return err
	}
	if j.kind > logical.LeftOuter {
		f := diag.Reject("java.lang.IllegalStateException", "Unknown join type %s", j.written.Kind).At(j.locate(j.at()))
		return j.replace(f.Explain("sql-subquery.kind"), j.keyword(j.ref.Range().Start, "RIGHT", "FULL"), "LEFT")
	}
	conditions := slices.DeleteFunc(typed.Conjuncts(condition), func(c *typed.Expr) bool { return c.Kind == typed.Literal && !c.IsNull() && c.Value.Bool() })
	if len(conditions) == 0 {
		if top := j.topOfEachKey(s.table.node); top != nil {
			j.finish(top)
			return nil
		}
	}
	if unnested, err := j.lateralUnnest(s.table.node, conditions); unnested || err != nil {
		return err
	}
	joiner := &subqueryJoiner{binder: j.binder, node: j.left.node, outer: j.left.node}
	empty := j.overNoRows(s.table.node)
	if len(empty) == 1 && len(conditions) == 0 && j.kind == logical.LeftOuter {
		value := joiner.joinValue(&s, j.at())
		j.finish(joiner.node)
		j.scope.node = j.project(joiner.node, subqueryLabel, j.at(), types.Names(j.scope.columns), append(references(j.left.columns), value.WithType(value.Type.WithNotNull(false))))
		return nil
	}
	if empty != nil && (j.kind == logical.Inner || slices.ContainsFunc(empty, func(e *typed.Expr) bool { return !e.IsNull() })) {
		j.Note(diag.Warn(j.locate(j.ref.Source.Range()), "sql-subquery-differs.empty"))
	}
	join := joiner.join(j.kind, &s, nil, j.at())
	join.Label, join.Condition = "JOIN", j.and(slices.Concat(typed.Conjuncts(join.Condition), j.allLocated(conditions)))
	j.finish(join)
	j.scope.node = j.withoutExtras(join)
	return nil
}

// lateralUnnest plans a LATERAL that only picks and filters the elements of an outer collection, and reports whether it is one.
func (j *joinBinder) lateralUnnest(right logical.Node, conditions []*typed.Expr) (bool, error) {
	var filters []*typed.Expr
	plain, width := true, len(j.left.columns)
	for ; ; right = right.Info().Inputs[0] {
		switch n := right.(type) {
		case *logical.Project:
			plain = plain && rowexpr.IsIdentity(n.Exprs, len(columnsOf(n.Inputs[0])))
		case *logical.Filter:
			filters = append(filters, rowexpr.Shifted(n.Condition, width))
		case *logical.Unnest:
			filters = append(filters, j.allLocated(conditions)...)
			if !n.Collection.IsCall(outerMark) || !plain || len(collect(filters, outerMark)) > 0 || j.kind != logical.Inner && len(filters) > 0 {
				return false, j.unsupported(j.ref.Range(), "this LATERAL subquery round UNNEST")
			}
			unnest := *n
			unnest.Kind, unnest.Collection = j.kind, typed.NewColumn(j.left.columns, j.outerColumnOf(n.Collection).position, n.Collection.Range)
			unnest.Base = rebased(n, joinedColumns(j.left.columns, n.Columns, j.kind), j.left.node)
			var node logical.Node = &unnest
			if len(filters) > 0 {
				node = &logical.Filter{Base: j.base("WHERE", j.at(), unnest.Columns, node), Condition: j.and(filters)}
			}
			j.finish(node)
			return true, nil
		default:
			return false, nil
		}
	}
}

// topOfEachKey plans the one LATERAL with a LIMIT that Flink's streaming planner knows: the distinct keys of a table, each
// with the first rows that this same table has for it. That is a Top-N and no join. It returns nil for any other plan.
func (j *joinBinder) topOfEachKey(right logical.Node) logical.Node {
	sort, ok := right.(*logical.Sort)
	if !ok || sort.Offset > 0 || sort.Fetch < 0 || j.kind != logical.Inner || j.InBatch() || !j.Has(release.CorrelatedLimitIsRefused) {
		return nil
	}
	project, ok := sort.Inputs[0].(*logical.Project)
	if !ok || slices.Contains(rowexpr.Positions(project.Exprs), -1) {
		return nil
	}
	filter, ok := project.Inputs[0].(*logical.Filter)
	if !ok || !samePlan(filter.Inputs[0], keyedTable(j.left.node), 0) {
		return nil
	}
	rows := filter.Inputs[0]
	over := &logical.Over{Order: slices.Clone(sort.Keys), Rows: true, Preceding: logical.Unbounded}
	for _, c := range typed.Conjuncts(filter.Condition) {
		if !c.IsCall("equals") || slices.Max(rowexpr.Positions(c.Args)) < 0 || !c.Args[0].IsCall(outerMark) && !c.Args[1].IsCall(outerMark) {
			return nil
		}
		over.Partition = append(over.Partition, slices.Max(rowexpr.Positions(c.Args)))
	}
	slices.Sort(over.Partition)
	over.Partition = slices.Compact(over.Partition)
	for i, key := range over.Order {
		over.Order[i].Column = project.Exprs[key.Column].Index
	}
	number := types.Field{Name: "row_num", Type: rowexpr.BigInt()}
	over.Calls = []logical.AggregateCall{{Name: "ROW_NUMBER", Dialect: typed.SQL, Type: number.Type, Range: sort.Range}}
	over.Base = rebased(sort, append(slices.Clone(columnsOf(rows)), number), rows)
	row := references(over.Columns)
	// The keys come in the table's order, whichever the query gives them.
	keys := mapEach(over.Partition, func(position int) *typed.Expr { return row[position] })
	if !slices.EqualFunc(keys, j.left.columns, func(key *typed.Expr, column types.Field) bool { return types.EqualIfNullable(key.Type, column.Type) }) {
		over.Untranslatable = diag.Unsupported("a LATERAL Top-N whose keys are not the distinct columns in their table's order, on which Flink crashes").At(sort.Range)
		keys = mapEach(j.left.columns, func(column types.Field) *typed.Expr { return nullOf(column.Type) })
	} else if len(over.Order) == 0 {
		over.Untranslatable = diag.Table("orderKey should not be empty.").At(sort.Range).Explain("sql-subquery.unordered")
	}
	top := &logical.Filter{Base: rebased(sort, over.Columns, over), Condition: j.operator("<=", row[len(row)-1], rowexpr.Integer(sort.Fetch))}
	return &logical.Project{Base: j.base("LATERAL", j.at(), j.scope.columns, top), Exprs: slices.Concat(keys, project.Exprs)}
}

// keyedTable returns the table of which a plan is some distinct columns, or nil.
func keyedTable(node logical.Node) logical.Node {
	node = belowRenamings(node)
	distinct, ok := node.(*logical.Aggregate)
	if !ok || len(distinct.Calls) > 0 || len(distinct.Sets) > 0 || slices.Contains(rowexpr.Positions(distinct.Keys), -1) {
		return nil
	}
	node = distinct.Inputs[0]
	if project, ok := node.(*logical.Project); ok && distinct.Label == "DISTINCT" {
		if slices.Contains(rowexpr.Positions(project.Exprs), -1) {
			return nil
		}
		return project.Inputs[0]
	}
	return node
}

func belowRenamings(node logical.Node) logical.Node {
	for {
		project, ok := node.(*logical.Project)
		if !ok || !rowexpr.IsIdentity(project.Exprs, len(columnsOf(project.Inputs[0]))) {
			return node
		}
		node = project.Inputs[0]
	}
}

// samePlan reports whether two plans are one, or are written alike. It looks only so deep, since plans share their parts.
func samePlan(a, b logical.Node, depth int) bool {
	const deepest = 12
	if a == b || a == nil || b == nil || depth > deepest {
		return a == b
	}
	if scan, ok := a.(*logical.Scan); ok {
		other, ok := b.(*logical.Scan)
		return ok && scan.Identifier == other.Identifier
	}
	x, y := a.Info(), b.Info()
	return x.Label == y.Label && (x.Range == y.Range || len(expressionsOf(a)) > 0) && slices.EqualFunc(expressionsOf(a), expressionsOf(b), same) &&
		slices.Equal(types.Names(x.Columns), types.Names(y.Columns)) &&
		slices.EqualFunc(x.Inputs, y.Inputs, func(a, b logical.Node) bool { return samePlan(a, b, depth+1) })
}
