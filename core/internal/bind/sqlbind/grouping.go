package sqlbind

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// grouping is a bound GROUP BY. A query that aggregates without one has a grouping with no keys.
type grouping struct {
	clause *sql.GroupBy
	keys   []*typed.Expr
	// sets are the grouping sets, as positions in keys. A plain GROUP BY has one.
	sets   [][]int
	window *groupWindow
	// scope is that of the rows before they are grouped.
	scope *scope
	// flaw is what Flink finds wrong only when it plans.
	flaw *logical.Flaw
}

// maxGroupingSets bounds CUBE, whose sets double with each key.
const maxGroupingSets = 4096

func (g *grouping) keyed() bool { return len(g.keys) > 0 || g.window != nil }

// leavesOut reports whether e is a key that some grouping set lacks, and so is NULL in that set's rows.
func (g *grouping) leavesOut(e *typed.Expr) bool {
	if len(g.sets) < 2 {
		return false
	}
	key := indexOf(g.keys, e)
	return key >= 0 && slices.ContainsFunc(g.sets, func(set []int) bool { return !slices.Contains(set, key) })
}

func (b *exprBinder) bindGroupBy(clause *sql.GroupBy) (*grouping, error) {
	g := &grouping{clause: clause, sets: [][]int{nil}}
	if clause == nil {
		return g, nil
	}
	b.clause = "GROUP BY"
	for _, item := range clause.Items {
		sets, err := b.groupingSets(g, item)
		if err != nil {
			return nil, err
		}
		if err := b.Budget.Search(len(g.sets) * len(g.keys)); err != nil {
			return nil, err
		}
		if g.sets = product(g.sets, sets); g.sets == nil {
			return nil, b.tooManySets(item)
		}
	}
	return g, nil
}

func (b *exprBinder) tooManySets(item *sql.GroupItem) error {
	return diag.OverLimit(diag.Say("sql.grouping-sets", "count", maxGroupingSets)).At(b.locate(item.Range()))
}

// product returns the unions of each set of a with each of b, or nil if they are too many.
func product(a, b [][]int) [][]int {
	if len(a)*len(b) > maxGroupingSets {
		return nil
	}
	var sets [][]int
	for _, x := range a {
		for _, y := range b {
			set := slices.Concat(x, y)
			slices.Sort(set)
			sets = append(sets, slices.Compact(set))
		}
	}
	return sets
}

func (b *exprBinder) groupingSets(g *grouping, item *sql.GroupItem) (sets [][]int, err error) {
	for _, inner := range item.Sets {
		more, err := b.groupingSets(g, inner)
		if err != nil {
			return nil, err
		}
		if sets = append(sets, more...); len(sets) > maxGroupingSets {
			return nil, b.tooManySets(item)
		}
	}
	if sets != nil {
		return sets, nil
	}
	sets, written := [][]int{nil}, item.Keys
	if item.Expr != nil {
		written = []*sql.Expr{item.Expr}
	}
	for _, e := range written {
		keys, err := b.groupKeys(g, e)
		switch {
		case err != nil:
			return nil, err
		case item.Op == "ROLLUP" && len(sets) == maxGroupingSets:
			return nil, b.tooManySets(item)
		case item.Op == "ROLLUP":
			sets = slices.Insert(sets, 0, slices.Concat(sets[0], keys))
		case item.Op == "CUBE":
			if sets = product(sets, [][]int{keys, nil}); sets == nil {
				return nil, b.tooManySets(item)
			}
		default:
			sets[0] = keys
		}
	}
	return sets, nil
}

// groupKeys adds a key, or each key of a parenthesised list, and returns their positions.
func (b *exprBinder) groupKeys(g *grouping, e *sql.Expr) (positions []int, err error) {
	written := []*sql.Expr{e}
	if e.Kind == sql.Row {
		written = e.Args
	}
	for _, e := range written {
		if err := b.checkNoAggregate(e); err != nil {
			return nil, err
		}
		if e.Kind == sql.Call && groupWindowOf(e.Op) != nil && !strings.Contains(e.Op, "_") {
			if err := b.bindGroupWindow(g, e); err != nil {
				return nil, err
			}
			continue
		}
		key, err := b.value(e)
		if err != nil {
			return nil, err
		}
		if !b.Budget.Spend(len(g.keys)) {
			return nil, limit.Exhausted()
		}
		positions = append(positions, intern(&g.keys, key))
	}
	return positions, nil
}

// ungrouped returns the first column in e that is neither a key nor aggregated, or nil.
func (g *grouping) ungrouped(e *typed.Expr) *typed.Expr {
	if e.IsCall(aggregateMark) || e.IsCall(propertyMark) || indexOf(g.keys, e) >= 0 {
		return nil
	}
	if e.Kind == typed.Column || e.IsCall(outerMark) {
		return e
	}
	for _, arg := range e.Args {
		if column := g.ungrouped(arg); column != nil {
			return column
		}
	}
	return nil
}

func (b *exprBinder) checkGrouped(e *typed.Expr) error {
	if b.grouping == nil || e == nil {
		return nil
	}
	column := b.grouping.ungrouped(e)
	if column == nil {
		return nil
	}
	written := b.code(column.Range)
	if strings.HasSuffix(written, "*") {
		return b.invalid(column.Range, "Expression '%s.%s' is not being grouped", b.scope.owners(column.Name)[0].alias, column.Name).
			Explain("sql-not-grouped.star", "column", column.Name)
	}
	f := b.invalid(column.Range, "Expression '%s' is not being grouped", strings.ReplaceAll(written, "`", "")).
		Explain("sql-not-grouped", "column", column.Name)
	if column.IsCall(outerMark) {
		return b.surround(f.Explain("sql-subquery.ungrouped", "column", written), column.Range, "MAX(", ")")
	}
	b.offerGrouping(f, column)
	return f
}

func (b *exprBinder) offerGrouping(f *diag.Failure, column *typed.Expr) {
	written, g := b.code(column.Range), b.grouping
	if g.window != nil && same(g.window.args[0], column) {
		f.Explain("sql-not-grouped.time", "column", column.Name, "function", g.window.written.Op+"_END")
		b.replace(f, column.Range, g.window.written.Op+"_END"+b.argumentsOf(g.window.written))
		return
	}
	title := diag.Say("sql-not-grouped.add", "column", written)
	if g.clause == nil {
		b.propose(f, title, insertSQL(b.fromEnd, " GROUP BY "+written))
	} else if first := g.clause.Items[0].Expr; first != nil && first.Kind == sql.Number {
		f.Explain("sql-not-grouped.ordinal", "number", first.Text)
		b.propose(f, diag.Say("sql-not-grouped.name-keys"), b.ordinalsSpeltOut(g.clause)...)
	} else {
		b.propose(f, title, insertSQL(g.clause.Range().End, ", "+written))
	}
	b.surround(f, column.Range, "MAX(", ")")
}

func (b *exprBinder) ordinalsSpeltOut(clause *sql.GroupBy) (intents []diag.Intent) {
	for _, item := range clause.Items {
		if item.Expr == nil || item.Expr.Kind != sql.Number {
			continue
		}
		if n, err := strconv.Atoi(item.Expr.Text); err == nil && n >= 1 && n <= len(b.items) && !b.items[n-1].Star {
			intents = append(intents, fix.Rename(item.Range(), b.oneLine(b.items[n-1].Expr.Outer)))
		}
	}
	return intents
}

// aggregate groups a node's rows, and returns exprs over the row that it gives: keys, calls, window properties.
func (b *binder) aggregate(node logical.Node, g *grouping, names []string, exprs []*typed.Expr, at source.Range) (logical.Node, []*typed.Expr) {
	calls, properties := collect(exprs, aggregateMark), collect(exprs, propertyMark)
	outputs := slices.Concat(g.keys, calls, properties)
	columns := make([]types.Field, len(outputs))
	for i, output := range outputs {
		columns[i] = types.Field{Name: "$f" + strconv.Itoa(i), Type: output.Type.WithNotNull(output.Type.NotNull && !g.leavesOut(output))}
		if output.IsCall(propertyMark) && meaningOf[logical.WindowProperty](b, output) <= logical.WindowEnd {
			columns[i].Type = columns[i].Type.WithAttribute(types.Regular) // in 1.11 the schema calls it a time attribute, but the plan does not
		}
		if selected := indexOf(exprs[:len(names)], output); output.Kind == typed.Column {
			columns[i].Name = output.Name
		} else if selected >= 0 {
			columns[i].Name = names[selected]
		}
	}
	node, computed := b.computeSubqueries(node, slices.Concat(g.keys, calls))
	keys, planned := b.allLocated(computed[:len(g.keys)]), make([]logical.AggregateCall, len(calls))
	for i, call := range computed[len(g.keys):] {
		planned[i], _ = b.callOf(call)
	}
	label := "SELECT"
	if g.clause != nil {
		label, at = "GROUP BY", g.clause.Range()
	}
	if g.window != nil {
		node = b.windowAggregate(node, g.window, &logical.WindowAggregate{Base: b.base(label, at, columns), Keys: keys, Calls: planned}, properties)
	} else {
		grouped := &logical.Aggregate{Base: b.base(label, at, columns, node), Keys: keys, Calls: planned}
		if len(g.sets) > 1 {
			grouped.Sets = g.sets
		}
		node = grouped
	}
	if g.flaw != nil {
		node.Info().Flaw = g.flaw
	}
	return node, rewriteAll(exprs, func(e *typed.Expr) *typed.Expr {
		if i := indexOf(outputs, e); i >= 0 && e.Kind != typed.Literal {
			return &typed.Expr{Kind: typed.Column, Type: e.Type.WithNotNull(columns[i].Type.NotNull), Index: i, Name: columnsOf(node)[i].Name, Range: e.Range}
		}
		return nil
	})
}
