package sqlbind

import (
	"cmp"
	"slices"
	"strconv"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// selectBinder is a SELECT whose clauses are bound over the row of its FROM.
type selectBinder struct {
	*exprBinder
	written *sql.Select
	order   *ordering

	where, having, qualify *typed.Expr
	names                  []string
	places                 []source.Range
	outputs, sortKeys      []*typed.Expr
}

func (b *binder) selectBlock(written *sql.Select, order *ordering, outer *scope) (*table, error) {
	s := &scope{parent: outer, written: written}
	if written.From == nil {
		s.node = b.oneRow(written.Range())
		s.columns = columnsOf(s.node)
	} else if err := b.from(s, written.From); err != nil {
		return nil, err
	}
	from := s.node
	t, err := b.selectFrom(written, s, order)
	if err == nil && written.Hints != nil {
		b.applyHints(written.Hints, hintedTargets(s, from, t.node))
	}
	return t, err
}

func (b *binder) selectFrom(written *sql.Select, s *scope, order *ordering) (*table, error) {
	sel := &selectBinder{exprBinder: &exprBinder{binder: b, scope: s, items: written.Items, windows: written.Windows}, written: written, order: order}
	recorded := len(b.Scopes)
	b.Scopes = append(b.Scopes, session.Scope{Range: b.locate(written.Range().To(cmp.Or(order, &ordering{}).at)), Columns: s.visibleColumns()})
	for _, step := range []func() error{sel.bindWhere, sel.bindGroups, sel.bindItems, sel.bindQualify, sel.bindOrder} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	b.Scopes[recorded].Exprs = b.forEditor(append([]*typed.Expr{sel.where, sel.having}, sel.outputs...))
	return sel.build()
}

// forEditor returns expressions as hover shows them, with each placeholder named as it was written.
func (b *binder) forEditor(exprs []*typed.Expr) []*typed.Expr {
	var name func(e *typed.Expr) *typed.Expr
	name = func(e *typed.Expr) *typed.Expr {
		if !isPlaceholder(e) {
			return nil
		}
		if e.IsCall(aggregateMark) || e.IsCall(overMark) {
			call := meaningOf[*deferredCall](b, e).call
			return typed.NewCall(call.Name, e.Type, e.Range, rewriteAll(e.Args, name)...)
		}
		return &typed.Expr{Kind: typed.Column, Name: b.code(e.Range), Type: e.Type, Range: e.Range}
	}
	return b.allLocated(rewriteAll(slices.DeleteFunc(exprs, func(e *typed.Expr) bool { return e == nil }), name))
}

func (b *selectBinder) bindWhere() (err error) {
	b.fromEnd = b.written.Range().End
	if b.written.From != nil {
		b.fromEnd = b.written.From.Range().End
	}
	if b.written.Where != nil {
		b.fromEnd = b.written.Where.Outer.End
	}
	if b.where, err = b.condition("WHERE", b.written.Where); err != nil {
		b.offerHaving(diag.AsFailure(err))
	}
	return err
}

func (b *selectBinder) bindGroups() (err error) {
	aggregates := slices.ContainsFunc(b.items, func(item *sql.SelectItem) bool { return b.firstCall(item.Expr, false) != nil })
	if !aggregates && b.written.GroupBy == nil && b.written.Having == nil {
		return nil
	}
	if err := b.checkNoUserFunction(); err != nil {
		return err
	}
	if b.grouping, err = b.bindGroupBy(b.written.GroupBy); err != nil {
		return err
	}
	if b.having, err = b.condition("HAVING", b.written.Having); err != nil {
		return err
	}
	return b.checkGrouped(b.having)
}

// checkNoUserFunction reports a function of the program's that we cannot run. It may be an aggregate, so we must not
// call its arguments ungrouped.
func (b *selectBinder) checkNoUserFunction() (err error) {
	for _, item := range b.items {
		item.Expr.Walk(func(e *sql.Expr) bool {
			if err == nil && e.Kind == sql.Call && b.Function(e.Path.Last().Text) != nil {
				_, err = b.callOrStandIn(e)
			}
			return err == nil
		})
	}
	return err
}

func (b *selectBinder) bindItems() error {
	b.clause = "SELECT"
	taken := nameSet{}
	add := func(name string, e *typed.Expr, at source.Range) {
		b.names, b.outputs, b.places = append(b.names, name), append(b.outputs, e), append(b.places, at)
	}
	for _, item := range b.items {
		if item.Star && item.Name() != nil {
			return b.invalid(sql.Span{Tokens: item.Tokens[:1]}.Range(), "Unknown identifier '*'").Explain("sql-query-shape.star")
		}
		if item.Star || item.Expr.Kind == sql.Star {
			names, exprs, err := b.star(item)
			if err != nil {
				return err
			}
			for i, e := range exprs {
				add(taken.claim(names[i]), e, item.Range())
			}
			continue
		}
		e, err := b.value(item.Expr)
		if err != nil {
			return err
		}
		name := "EXPR$" + strconv.Itoa(len(b.outputs))
		if alias := item.Name(); alias != nil {
			name = alias.Text
		} else if item.Expr.Kind == sql.Column || item.Expr.Kind == sql.Context {
			name = item.Expr.Path.Last().Text
		}
		taken[name] = 0
		b.warnOfMissingComma(item)
		add(name, e, item.Expr.Range)
	}
	for _, e := range b.outputs {
		if err := b.checkGrouped(e); err != nil {
			return err
		}
	}
	return nil
}

// star expands *, table.* or row.*.
func (b *selectBinder) star(item *sql.SelectItem) (names []string, exprs []*typed.Expr, err error) {
	at, s := item.Range(), b.scope
	relations, shared := s.relations, s.shared
	if !item.Star {
		path := item.Expr.Path
		r, taken := s.relationOf(path.Texts())
		if r == nil || taken < len(path.Names) {
			return b.rowStar(path, at)
		}
		relations, shared = []*relation{r}, nil
	} else if len(relations) == 0 {
		return nil, nil, b.starWithoutFrom(at)
	}
	var merged []int
	for _, column := range shared {
		names, exprs, merged = append(names, column.name), append(exprs, b.merged(column, at)), append(merged, column.positions...)
	}
	if len(shared) > 0 && slices.ContainsFunc(relations, func(r *relation) bool { return len(r.hidden) > 0 }) {
		return nil, nil, b.unsupported(at, "* over USING with hidden columns") // on which Flink itself crashes
	}
	const namesPerColumn = 1000 // making a column takes about as long as comparing so many names
	for _, r := range relations {
		if err := b.Budget.Search(len(r.fields) * (len(r.fields) + namesPerColumn)); err != nil {
			return nil, nil, err
		}
		for i, field := range r.fields {
			if types.IndexOf(r.fields, field.Name) < i && b.written.From != nil {
				return nil, nil, b.ambiguous(sql.Name{Text: field.Name, Range: at}, []*relation{r, r})
			}
			if !slices.Contains(merged, r.offset+i) && !slices.Contains(r.hidden, field.Name) {
				column := typed.NewColumn(s.columns, r.offset+i, at)
				column.Name = field.Name
				names, exprs = append(names, field.Name), append(exprs, column)
			}
		}
	}
	return names, exprs, nil
}

func (b *selectBinder) starWithoutFrom(at source.Range) error {
	f := b.invalid(at, "SELECT * requires a FROM clause")
	if !b.Has(release.StarNeedsFrom) {
		message := "null"
		if b.Has(release.MissingFromIsNamed) {
			message = "getFrom for SELECT *"
		}
		f = b.wrapped(diag.Reject("java.lang.NullPointerException", "%s", message).At(f.Range))
	}
	return f.Explain("sql-query-shape.from")
}

func (b *selectBinder) rowStar(path sql.Path, at source.Range) (names []string, exprs []*typed.Expr, err error) {
	row, err := b.column(path)
	if err != nil || !row.Type.IsComposite() {
		f := b.invalid(path.Range(), "Unknown identifier '%s'", path).
			Explain("sql-unknown-table.qualifier", "table", path, "tables", b.scope.aliases())
		return nil, nil, b.suggest(f, path.Range(), diag.Nearest(path.String(), b.scope.aliases()))
	}
	row.Range = at
	names = types.Names(row.Type.Fields)
	exprs = mapEach(names, func(name string) *typed.Expr { return b.field(row, name) })
	return names, exprs, nil
}

func (b *selectBinder) bindQualify() (err error) {
	b.aliases, b.aliased = b.names, b.outputs
	written := b.written.Qualify
	if b.qualify, err = b.condition("QUALIFY", written); err != nil || b.qualify == nil {
		return err
	}
	if !holds(b.qualify, overMark) {
		return b.invalid(written.Range, "QUALIFY expression '%s' must contain a window function", b.spelt(written)).
			Explain("sql-over.qualify")
	}
	return b.checkGrouped(b.qualify)
}

// spelt returns an expression as Calcite prints it, with each column qualified and quoted.
func (b *selectBinder) spelt(e *sql.Expr) string {
	var edits []source.Edit
	e.Walk(func(part *sql.Expr) bool {
		if part.Kind == sql.Column {
			name := part.Path.Last().Text
			if owners := b.scope.owners(name); len(owners) > 0 {
				edits = append(edits, source.Replace(part.Range.Shift(-e.Outer.Start), types.Quote(owners[0].alias)+"."+types.Quote(name)))
			}
		}
		return true
	})
	text, _ := source.Apply(b.code(e.Outer), edits)
	return text
}

func (b *selectBinder) bindOrder() error {
	if b.order == nil {
		return nil
	}
	b.clause = "ORDER BY"
	for _, item := range b.order.items {
		key, err := b.sortExpression(item.Expr)
		if err != nil {
			return err
		}
		b.sortKeys = append(b.sortKeys, key)
	}
	return nil
}

func (b *selectBinder) sortExpression(e *sql.Expr) (*typed.Expr, error) {
	if n, err := strconv.Atoi(e.Text); e.Kind == sql.Number && err == nil && n >= 0 {
		if n < 1 || n > len(b.outputs) {
			return nil, b.invalid(e.Range, "Ordinal out of range").Explain("sql-query-shape.ordinal", "number", n, "count", len(b.outputs))
		}
		return b.outputs[n-1], nil
	}
	if call := b.firstCall(e, false); call != nil && b.grouping == nil {
		return nil, b.invalid(call.Range, "Aggregate expression is illegal in ORDER BY clause of non-aggregating SELECT").
			Explain("sql-aggregate-place.order", "call", b.code(call.Range))
	}
	key, err := b.value(e)
	if err != nil {
		return nil, err
	}
	if b.written.Quantifier == "DISTINCT" {
		if column := (&grouping{keys: b.outputs}).ungrouped(key); column != nil {
			return nil, b.invalid(column.Range, "Expression '%s' is not in the select clause", b.code(column.Range)).
				Explain("sql-query-shape.distinct", "column", column.Name)
		}
	}
	return key, b.checkGrouped(key)
}

// build makes the block's operations, in the order that SQL gives its clauses.
func (b *selectBinder) build() (*table, error) {
	t := &table{places: b.places, outputs: b.outputs, single: b.grouping != nil && !b.grouping.keyed()}
	node := b.scope.node
	if b.where != nil {
		node = b.keep(node, "WHERE", b.written.Where.Outer, b.where)
	}
	// Everything that later steps read travels in one list: the outputs, the sort keys, the conditions.
	exprs := slices.Concat(b.outputs, b.sortKeys)
	width := len(b.outputs)
	conditions := len(exprs)
	exprs = append(exprs, b.and(typed.Conjuncts(b.qualify)), b.and(typed.Conjuncts(b.having)))
	if b.grouping != nil {
		node, exprs = b.aggregate(node, b.grouping, b.names, exprs, b.itemsRange())
		b.grouping.scope = b.scope
		b.eachSubquery(exprs, func(s *subquery) { s.grouping = b.grouping })
	}
	if b.having != nil {
		node = b.keep(node, "HAVING", b.written.Having.Outer, exprs[conditions+1])
	}
	earlier := len(b.correlations)
	node, exprs = b.computeSubqueries(node, exprs[:conditions+1])
	for _, correlation := range b.correlations[earlier:] {
		correlation.SelectedInView = b.reads != nil
	}
	node, exprs = b.computeOver(node, exprs, b.depth == 0 && b.qualify == nil)
	if b.qualify != nil {
		node = b.filter(node, "QUALIFY", b.written.Qualify.Outer, typed.Conjuncts(exprs[conditions]))
	}
	t.node = b.output(node, exprs[:width], exprs[width:conditions])
	for i, name := range b.names {
		t.fields = append(t.fields, types.Field{Name: name, Type: columnsOf(t.node)[i].Type})
	}
	return t, nil
}

func (b *selectBinder) itemsRange() source.Range {
	return source.Range{Start: b.written.Range().Start, End: max(b.items[len(b.items)-1].Range().End, b.written.Range().Start)}
}

// output projects the select list, and then applies DISTINCT and ORDER BY.
func (b *selectBinder) output(node logical.Node, outputs, sortKeys []*typed.Expr) logical.Node {
	at, width := b.itemsRange(), len(outputs)
	sorted := b.order != nil && !b.order.ignored
	var keys []logical.SortKey
	if sorted {
		outputs = slices.Clone(outputs)
		for i, item := range b.order.items {
			key := sortKey(item)
			key.Column = intern(&outputs, sortKeys[i])
			keys = append(keys, key)
		}
	}
	node = b.project(node, "SELECT", at, b.names, outputs)
	node.Info().Flaw = b.flaw
	if b.written.Quantifier == "DISTINCT" {
		node = &logical.Aggregate{Base: b.base("DISTINCT", at, columnsOf(node), node), Keys: references(columnsOf(node))}
	}
	if sorted {
		label := "ORDER BY"
		if len(keys) == 0 {
			label = "LIMIT"
		}
		sort := &logical.Sort{Base: b.base(label, b.order.at, columnsOf(node), node), Keys: keys, Offset: b.order.offset, Fetch: b.order.fetch}
		node, b.limited[sort] = sort, b
	}
	if len(outputs) > width {
		node = b.project(node, "SELECT", at, nil, references(columnsOf(node))[:width])
	}
	return node
}
