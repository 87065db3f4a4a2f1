package sqlbind

import (
	"cmp"
	"slices"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// tied is a subquery's plan without its references to the enclosing query. The ties say which of its rows belong to
// a row of that query. They read columns that follow those which the plan had before.
type tied struct {
	node logical.Node
	ties []*typed.Expr
}

// decorrelator rewrites a subquery's plan from its sources upwards, in either of Flink's two ways.
//
// For a semi join it lifts the correlated conditions as they are. In general it finds or adds a column for each outer
// reference, and each tie equates the two. Both ways move the ties past LIMIT and OVER, as Flink does, though that
// changes what they count.
type decorrelator struct {
	*binder
	lifts bool
	// removes picks the references to remove. The others are left to a query further out.
	removes func(reference *typed.Expr) bool
	// outer is the enclosing query's rows, and read gives a reference's value in such a row.
	outer logical.Node
	read  func(reference *typed.Expr) *typed.Expr
	at    source.Range
	// obstacle is the first part that Flink cannot rewrite, and failure a crash of Flink's or a gap of ours.
	obstacle *diag.Note
	failure  *diag.Failure
	// unnests says that the obstacle is the UNNEST of an outer column.
	unnests bool
	done    map[logical.Node]tied
}

func (d *decorrelator) references(exprs ...*typed.Expr) []*typed.Expr {
	return slices.DeleteFunc(collect(exprs, outerMark), func(e *typed.Expr) bool { return !d.removes(e) })
}

func (d *decorrelator) block(node logical.Node, key string) tied {
	d.obstacle = cmp.Or(d.obstacle, diag.Warn(node.Info().Range, key))
	return tied{node: node}
}

func (d *decorrelator) rewrite(node logical.Node) tied {
	result, ok := d.done[node]
	if !ok {
		result = d.rewriteOperation(node, mapEach(node.Info().Inputs, d.rewrite))
		d.done[node] = result
	}
	return result
}

func (d *decorrelator) rewriteOperation(node logical.Node, inputs []tied) tied {
	if sort, ok := node.(*logical.Sort); ok && !d.lifts && d.Has(release.CorrelatedLimitIsRefused) && d.obstacle == nil {
		d.block(node, "sql-subquery.limit")
		d.offerTopN(d.obstacle, sort)
	}
	if len(d.references(expressionsOf(node)...)) == 0 && !slices.ContainsFunc(inputs, func(input tied) bool { return len(input.ties) > 0 }) {
		return tied{node: node}
	}
	switch n := node.(type) {
	case *logical.Filter:
		return d.rewriteFilter(n, inputs[0])
	case *logical.Unnest:
		d.unnests = d.obstacle == nil && len(d.references(n.Collection)) > 0
		return d.block(n, "sql-subquery.unnest")
	case *logical.Project:
		if n.Label == "OVER" && len(d.references(n.Exprs...)) > 0 {
			d.failure = cmp.Or(d.failure, diag.Unsupported("a window by a column of an enclosing query, for which Flink gives wrong rows").At(n.Range))
		}
		return d.rewriteProject(n, d.provide(inputs[0], n.Exprs))
	case *logical.Aggregate:
		return d.rewriteAggregate(n, d.provide(inputs[0], expressionsOf(n)))
	case *logical.Over:
		return d.rewriteOver(n, d.provide(inputs[0], expressionsOf(n)))
	case *logical.Join:
		return d.rewriteJoin(n, inputs[0], inputs[1])
	case *logical.Sort:
		if d.obstacle == nil {
			d.offerTopN(d.Note(diag.Warn(n.Range, "sql-subquery-differs")), n)
		}
		sort := *n
		sort.Base = rebased(n, columnsOf(inputs[0].node), inputs[0].node)
		return tied{&sort, inputs[0].ties}
	case *logical.SetOp:
		if n.Label != subqueryLabel {
			return d.block(n, "sql-subquery.set")
		}
		halves := *n // of one input, so both have the same ties
		halves.Base = rebased(n, columnsOf(inputs[0].node), inputs[0].node, inputs[1].node)
		return tied{&halves, inputs[0].ties}
	}
	d.failure = cmp.Or(d.failure, diag.Unsupported("%s in a correlated subquery", node.Info().Label).At(node.Info().Range))
	return tied{node: node}
}

// rebased returns the base of an operation's copy.
func rebased(node logical.Node, columns []types.Field, inputs ...logical.Node) logical.Base {
	base := *node.Info()
	base.Columns, base.Inputs = uniquified(columns), inputs
	return base
}

// tieOf returns the position of the general tie of a reference, or -1.
func tieOf(ties []*typed.Expr, reference *typed.Expr) int {
	return slices.IndexFunc(ties, func(tie *typed.Expr) bool { return same(tie.Args[0], reference) })
}

// substitute puts the columns of general ties in the place of their references.
func substitute(exprs, ties []*typed.Expr) []*typed.Expr {
	return rewriteAll(exprs, func(e *typed.Expr) *typed.Expr {
		if !e.IsCall(outerMark) || tieOf(ties, e) < 0 {
			return nil
		}
		return converted(ties[tieOf(ties, e)].Args[1], e.Type)
	})
}

// provide ties a column to each reference in exprs. It joins the input with the distinct values that they have outside.
func (d *decorrelator) provide(input tied, exprs []*typed.Expr) tied {
	missing := slices.DeleteFunc(d.references(exprs...), func(e *typed.Expr) bool { return tieOf(input.ties, e) >= 0 })
	if len(missing) == 0 {
		return input
	}
	keys, width := mapEach(missing, d.read), len(columnsOf(input.node))
	node := d.joinNode(input.node, d.distinctOf(d.outer, keys, d.at), logical.Inner, boolean(true), subqueryLabel, d.at)
	ties := slices.Clone(input.ties)
	for i, reference := range missing {
		ties = append(ties, rowexpr.Test("equals", reference, typed.NewColumn(columnsOf(node), width+i, source.Range{})))
	}
	return tied{node, ties}
}

func (b *binder) distinctOf(node logical.Node, keys []*typed.Expr, at source.Range) logical.Node {
	return &logical.Aggregate{Base: b.subqueryBase(at, fieldsOf(keys), node), Keys: keys}
}

func fieldsOf(exprs []*typed.Expr) []types.Field {
	return mapEach(exprs, func(e *typed.Expr) types.Field {
		if e.Kind != typed.Column {
			return types.Field{Name: "$f", Type: e.Type}
		}
		return types.Field{Name: e.Name, Type: e.Type}
	})
}

func (d *decorrelator) rewriteFilter(n *logical.Filter, input tied) tied {
	conditions := typed.Conjuncts(n.Condition)
	if grouped, ok := n.Inputs[0].(*logical.Aggregate); ok && d.lifts && len(input.ties) > 0 && d.Has(release.TiesShiftHaving) {
		conditions = d.shiftHaving(n, grouped, input)
	}
	if d.lifts {
		var local []*typed.Expr
		for _, c := range conditions {
			if len(d.references(c)) > 0 {
				input.ties = append(slices.Clip(input.ties), c)
			} else {
				local = append(local, c)
			}
		}
		conditions = local
	} else {
		input, conditions = d.tieEqualities(input, conditions)
		input = d.provide(input, conditions)
		conditions = substitute(conditions, input.ties)
	}
	if len(conditions) > 0 {
		input.node = &logical.Filter{Base: rebased(n, columnsOf(input.node), input.node), Condition: d.and(conditions)}
	}
	return input
}

// shiftHaving returns a HAVING's conditions as Flink reads them: by position, though the ties' keys now come before the calls.
func (d *decorrelator) shiftHaving(n *logical.Filter, grouped *logical.Aggregate, input tied) []*typed.Expr {
	columns, keys := columnsOf(input.node), len(grouped.Keys)
	added := len(columns) - len(grouped.Columns)
	shifted := n.Condition.ReplaceColumns(func(column *typed.Expr) *typed.Expr {
		position := column.Index - added
		switch {
		case column.Index < keys || added == 0:
			return column
		case position < keys:
			position += len(columns) - keys
		}
		read := typed.NewColumn(columns, position, column.Range)
		why := diag.Say("sql-subquery-differs.having", "release", d.Release, "read", read.Name)
		if c, ok := rowexpr.ComparisonWith(n.Condition, column.Index); ok && c.Greater != c.Less && n.Condition.Args[0] == column &&
			read.Type.Is(types.CharacterStrings) && c.B.Type.Is(types.Numbers) && d.failure == nil {
			d.failure = diag.Reject(codeGenException, "Incomparable types: %s and %s", read.Type.Summary(d.Release), c.B.Type.Summary(d.Release)).At(n.Range)
			d.failure.Text = why
			return column
		}
		d.Note(&diag.Note{Severity: diag.Warning, Range: n.Range, Text: why})
		return d.mistakenFor(read, column.Type, n.Range)
	})
	return typed.Conjuncts(shifted)
}

// mistakenFor returns a column that Flink reads in the place of one of another type. Only numbers stand for each other.
func (d *decorrelator) mistakenFor(read *typed.Expr, meant *types.Type, at source.Range) *typed.Expr {
	for _, family := range []types.Family{types.Numbers, types.CharacterStrings, 1 << meant.Root} {
		if read.Type.Is(family) && meant.Is(family) {
			return converted(read, meant)
		}
	}
	d.failure = cmp.Or(d.failure, diag.Unsupported("a subquery in which Flink takes the column %s for one of another type", read.Name).At(at))
	return read
}

// tieEqualities ties the references of a filter to what it equates them with, if it does so for all of them.
func (d *decorrelator) tieEqualities(input tied, conditions []*typed.Expr) (tied, []*typed.Expr) {
	row, ties, rest := references(columnsOf(input.node)), slices.Clone(input.ties), []*typed.Expr(nil)
	for _, c := range conditions {
		side := -1
		if c.IsCall("equals") {
			side = slices.IndexFunc(c.Args, func(e *typed.Expr) bool { return e.IsCall(outerMark) && d.removes(e) && tieOf(ties, e) < 0 })
		}
		if side < 0 || holds(c.Args[1-side], outerMark) {
			rest = append(rest, c)
			continue
		}
		own := c.Args[1-side]
		column := &typed.Expr{Kind: typed.Column, Type: own.Type, Index: intern(&row, own), Name: fieldsOf([]*typed.Expr{own})[0].Name, Range: own.Range}
		ties = append(ties, c.WithArgs(c.Args[side], column))
		if !own.Type.NotNull {
			rest = append(rest, d.operator("IS NOT NULL", own))
		}
	}
	if slices.ContainsFunc(d.references(rest...), func(e *typed.Expr) bool { return tieOf(ties, e) < 0 }) {
		return input, conditions
	}
	return tied{d.picked(input.node, row), ties}, rest
}

// picked projects a node, unless that changes nothing.
func (d *decorrelator) picked(node logical.Node, exprs []*typed.Expr) logical.Node {
	if rowexpr.IsIdentity(exprs, len(columnsOf(node))) {
		return node
	}
	return &logical.Project{Base: d.subqueryBase(d.at, fieldsOf(exprs), node), Exprs: exprs}
}

// carry adds the columns that ties read to a list, and returns the ties over that list.
func carry(list *[]*typed.Expr, ties []*typed.Expr) []*typed.Expr {
	return mapEach(ties, func(tie *typed.Expr) *typed.Expr {
		return tie.ReplaceColumns(func(column *typed.Expr) *typed.Expr { return rowexpr.Moved(column, intern(list, column)) })
	})
}

func (d *decorrelator) rewriteProject(n *logical.Project, input tied) tied {
	project := *n
	project.Exprs = d.substituted(n.Exprs, input)
	ties := carry(&project.Exprs, input.ties)
	project.Base = rebased(n, slices.Concat(n.Columns, fieldsOf(project.Exprs[len(n.Exprs):])), input.node)
	return tied{&project, ties}
}

func (d *decorrelator) substituted(exprs []*typed.Expr, input tied) []*typed.Expr {
	if d.lifts {
		return slices.Clone(exprs)
	}
	return substitute(exprs, input.ties)
}

func (d *decorrelator) substitutedCalls(calls []logical.AggregateCall, input tied) []logical.AggregateCall {
	return mapEach(calls, func(call logical.AggregateCall) logical.AggregateCall {
		call.Args = d.substituted(call.Args, input)
		if call.Filter != nil {
			call.Filter = d.substituted([]*typed.Expr{call.Filter}, input)[0]
		}
		return call
	})
}

// rewriteAggregate groups by the ties' columns too. So an aggregate without keys no longer gives a row for no rows.
func (d *decorrelator) rewriteAggregate(n *logical.Aggregate, input tied) tied {
	grouped, count := *n, len(n.Keys)
	grouped.Keys, grouped.Calls, grouped.Sets = d.substituted(n.Keys, input), d.substitutedCalls(n.Calls, input), nil
	ties := carry(&grouped.Keys, input.ties)
	if !d.lifts { // in a semi join Flink forgets the grouping sets (case scalar-rollup)
		var added []int
		for _, tie := range ties {
			added = append(added, tie.Args[1].Index)
		}
		grouped.Sets = product(n.Sets, [][]int{added})
	}
	grouped.Base = rebased(n, slices.Concat(n.Columns[:count], fieldsOf(grouped.Keys[count:]), n.Columns[count:]), input.node)
	return d.movedToEnd(tied{&grouped, ties}, count, len(grouped.Keys))
}

// movedToEnd puts a span of columns after all others.
func (d *decorrelator) movedToEnd(t tied, from, to int) tied {
	row := references(columnsOf(t.node))
	row = slices.Concat(row[:from], row[to:], row[from:to])
	ties := carry(&row, t.ties)
	return tied{d.picked(t.node, row), ties}
}

func (d *decorrelator) rewriteOver(n *logical.Over, input tied) tied {
	over, width, columns := *n, len(columnsOf(n.Inputs[0])), columnsOf(input.node)
	if slices.ContainsFunc(input.ties, func(tie *typed.Expr) bool { return !tie.IsCall("equals") || !rowexpr.UsesOnly(tie, n.Partition) }) {
		d.Note(diag.Warn(n.Range, "sql-subquery-differs.over"))
	}
	over.Calls = d.substitutedCalls(n.Calls, input)
	over.Base = rebased(n, slices.Concat(columns, n.Columns[width:]), input.node)
	return d.movedToEnd(tied{&over, input.ties}, width, len(columns))
}

func (d *decorrelator) rewriteJoin(n *logical.Join, left, right tied) tied {
	join, before, width := *n, len(columnsOf(n.Inputs[0])), len(columnsOf(left.node))
	join.Condition = n.Condition.ReplaceColumns(func(column *typed.Expr) *typed.Expr {
		if column.Index < before {
			return column
		}
		return rowexpr.Shifted(column, width-before)
	})
	ties := slices.Clone(left.ties)
	for _, tie := range right.ties {
		// Where both sides have a column for one reference, Flink keeps one of the two ties.
		switch tie = rowexpr.Shifted(tie, width); {
		case d.lifts || tieOf(ties, tie.Args[0]) < 0:
			ties = append(ties, tie)
		case n.Correlation == nil:
			ties[tieOf(ties, tie.Args[0])] = tie
		}
	}
	if !d.lifts {
		join.Condition = substitute([]*typed.Expr{join.Condition}, ties)[0]
	}
	if len(d.references(join.Condition)) > 0 {
		return d.block(n, "sql-subquery.on")
	}
	if len(ties) > len(left.ties) && n.Kind != logical.Inner && n.Kind != logical.Semi && n.Kind != logical.RightOuter {
		d.Note(diag.Warn(n.Range, "sql-subquery-differs.unmatched"))
	}
	if n.Kind >= logical.Semi && slices.ContainsFunc(ties, func(tie *typed.Expr) bool { return rowexpr.Uses(tie, width, logical.Unbounded) }) {
		return d.showRightSide(&join, left.node, right.node, ties)
	}
	join.Base = rebased(n, joinedColumns(columnsOf(left.node), columnsOf(right.node), n.Kind), left.node, right.node)
	return d.movedToEnd(tied{&join, retyped(ties, join.Columns)}, before, width)
}

// retyped gives the columns in exprs the types that they have in a row, which an outer join may have made nullable.
func retyped(exprs []*typed.Expr, row []types.Field) []*typed.Expr {
	return mapEach(exprs, func(e *typed.Expr) *typed.Expr {
		return e.ReplaceColumns(func(column *typed.Expr) *typed.Expr { return column.WithType(row[column.Index].Type) })
	})
}

// showRightSide replaces a semi or an anti join whose right side has ties, by a join with that side's distinct rows.
// A row without a match has NULL for those ties, so the anti join keeps none.
func (d *decorrelator) showRightSide(join *logical.Join, left, right logical.Node, ties []*typed.Expr) tied {
	width, row := len(columnsOf(left)), references(columnsOf(left))
	exprs := carry(&row, append(ties, join.Condition))
	ties, join.Condition = exprs[:len(ties)], exprs[len(ties)]
	if join.Kind == logical.Anti {
		join.Condition = boolean(false)
	} else if slices.ContainsFunc(typed.Conjuncts(join.Condition), func(c *typed.Expr) bool { return !c.IsCall("equals") && readsColumns(c) }) {
		d.failure = cmp.Or(d.failure, diag.Unsupported("this comparison with a subquery that reads two enclosing queries").At(join.Range))
	}
	right = d.distinctOf(right, mapEach(row[width:], func(e *typed.Expr) *typed.Expr { return rowexpr.Shifted(e, -width) }), d.at)
	join.Kind = logical.Inner
	join.Base = rebased(join, slices.Concat(columnsOf(left), columnsOf(right)), left, right)
	return tied{join, ties}
}
