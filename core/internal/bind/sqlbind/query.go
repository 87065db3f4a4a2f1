package sqlbind

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// table is the result of a query.
type table struct {
	node logical.Node
	// fields are its columns as SQL names them.
	fields []types.Field
	// definition is set if the table is one that a connector supplies.
	definition *catalog.Definition
	// hidden names the columns that * leaves out.
	hidden []string
	// places are where the columns are written, if that is known.
	places []source.Range
	// single says that the query aggregates everything into one row.
	single bool
	// outputs is the select list, over the row of FROM.
	outputs []*typed.Expr
}

func (t *table) place(column int, otherwise source.Range) source.Range {
	if column < len(t.places) {
		return t.places[column]
	}
	return otherwise
}

// commonTable is an item of WITH.
type commonTable struct {
	name  string
	table *table
}

// topQuery plans a query that becomes a Table.
func (b *binder) topQuery(q *sql.Query) (logical.Node, error) {
	t, err := b.orderedQuery(q, nil, true)
	if err != nil {
		return nil, err
	}
	if failure := b.refuseInheritedRowtime(t); failure != nil {
		return nil, failure.At(b.locate(q.Range()))
	}
	return b.finish(t, q.Range())
}

// finish returns a table's node with the columns that its schema shows.
func (b *binder) finish(t *table, at source.Range) (logical.Node, error) {
	if b.hintFailure != nil {
		return nil, b.hintFailure
	}
	if heightOf(t.node, map[logical.Node]int{}, 0) > limit.CallDepth {
		return nil, limit.TooDeep(limit.CallDepth).At(b.locate(at))
	}
	if failure := refusedSource(t.node, map[logical.Node]bool{}); failure != nil {
		return nil, failure.During(diag.Build).See(b.locate(at), diag.Say("sql-connector.used"))
	}
	columns := uniquified(t.fields)
	for i := range columns {
		columns[i].Type = catalog.DeclaredType(b.Release, columns[i].Type)
	}
	if slices.Equal(columns, columnsOf(t.node)) {
		return t.node, nil
	}
	return &logical.Project{Base: b.base("SELECT", at, columns, t.node), Exprs: references(columnsOf(t.node))[:len(columns)]}, nil
}

// heightOf measures a plan, but stops descending once it is too high.
func heightOf(node logical.Node, known map[logical.Node]int, depth int) int {
	if height, ok := known[node]; ok || depth > limit.CallDepth {
		return height
	}
	height := 0
	for _, input := range node.Info().Inputs {
		height = max(height, heightOf(input, known, depth+1))
	}
	known[node] = height + 1
	return height + 1
}

// query plans a query inside another, whose scope it may read.
func (b *binder) query(q *sql.Query, outer *scope) (*table, error) {
	b.depth++
	defer func() { b.depth-- }()
	return b.orderedQuery(q, outer, false)
}

func (b *binder) orderedQuery(q *sql.Query, outer *scope, top bool) (*table, error) {
	defer func(count int) { b.commonTables = b.commonTables[:count] }(len(b.commonTables))
	for _, item := range q.With {
		if err := b.with(item, outer); err != nil {
			return nil, err
		}
	}
	order, err := b.orderingOf(q, top)
	if err != nil {
		return nil, err
	}
	switch {
	case len(q.Rest) == 0 && q.First.Select != nil:
		return b.selectBlock(q.First.Select, order, outer)
	case len(q.Rest) == 0 && q.First.Nested != nil && order == nil:
		return b.orderedQuery(q.First.Nested, outer, top)
	}
	t, err := b.setOperations(q, outer)
	if err != nil || order == nil {
		return t, err
	}
	s := &scope{parent: outer, node: t.node, columns: t.fields, relations: []*relation{{fields: t.fields}}}
	everything := &sql.Select{Span: q.Span, Items: []*sql.SelectItem{{Star: true}}}
	return b.selectFrom(everything, s, order)
}

func (b *binder) with(item *sql.WithItem, outer *scope) error {
	t, err := b.query(item.Query, outer)
	if err != nil {
		return err
	}
	if len(item.Columns) > 0 {
		if len(item.Columns) != len(t.fields) {
			names := namesRange(item.Columns)
			list := b.signBefore("(", names.Start).To(b.signBefore(")", item.Query.Range().Start))
			return b.invalid(list, "Number of columns must match number of query columns").
				Explain("sql-query-shape.aliases", "count", len(item.Columns), "columns", types.Names(t.fields))
		}
		if t, err = b.renamed(t, item.Columns, "column list"); err != nil {
			return err
		}
	}
	b.commonTables = append(b.commonTables, commonTable{item.Name.Text, t})
	return nil
}

func namesRange(names []sql.Name) source.Range { return names[0].Range.To(names[len(names)-1].Range) }

// renamed gives a table's columns new names, one for each.
func (b *binder) renamed(t *table, names []sql.Name, list string) (*table, error) {
	changed := *t
	changed.fields, changed.hidden = slices.Clone(t.fields), nil
	for i, name := range names {
		if types.IndexOf(changed.fields[:i], name.Text) >= 0 {
			return nil, b.invalid(name.Range, "Duplicate name '%s' in %s", name.Text, list).Explain("sql-query-shape.repeated", "name", name.Text)
		}
		changed.fields[i].Name = name.Text
	}
	return &changed, nil
}

// ordering is a query's ORDER BY, LIMIT and OFFSET.
type ordering struct {
	items         []*sql.OrderItem
	offset, fetch int64
	at            source.Range
	// ignored marks the ORDER BY of a subquery without a LIMIT, which is checked and then dropped.
	ignored bool
}

func (b *binder) orderingOf(q *sql.Query, top bool) (*ordering, error) {
	if len(q.OrderBy) == 0 && len(q.Paging) == 0 {
		return nil, nil
	}
	order := &ordering{items: q.OrderBy, fetch: -1, ignored: !top && len(q.Paging) == 0}
	for _, item := range q.OrderBy {
		order.at = order.at.To(item.Range())
	}
	if order.ignored {
		b.Note(diag.Warn(b.locate(order.at), "sql-order-ignored"))
	}
	for _, paging := range q.Paging {
		order.at = order.at.To(paging.Range())
		if strings.EqualFold(paging.Limit, "ALL") {
			continue
		}
		n, err := strconv.ParseInt(paging.Limit+paging.Fetch+paging.Offset, 10, 32)
		switch {
		case err != nil:
			return nil, b.unsupported(paging.Range(), "%s", paging.Text())
		case paging.Offset != "":
			order.offset = n
		default:
			order.fetch = n
		}
	}
	return order, nil
}

// setOperations plans the terms of a query, taking each run of INTERSECT first.
func (b *binder) setOperations(q *sql.Query, outer *scope) (*table, error) {
	type operand struct {
		op    *sql.SetTerm
		table *table
	}
	var operands []operand
	for _, term := range append([]*sql.SetTerm{{Term: q.First}}, q.Rest...) {
		t, err := b.term(term.Term, outer)
		if err != nil {
			return nil, err
		}
		if last := len(operands) - 1; term.Op != "INTERSECT" {
			operands = append(operands, operand{term, t})
		} else if operands[last].table, err = b.combine(term, operands[last].table, t); err != nil {
			return nil, err
		}
	}
	result := operands[0].table
	for _, next := range operands[1:] {
		var err error
		if result, err = b.combine(next.op, result, next.table); err != nil {
			return nil, err
		}
	}
	return result, nil
}

func (b *binder) term(term *sql.QueryTerm, outer *scope) (*table, error) {
	switch {
	case term.Select != nil:
		return b.selectBlock(term.Select, nil, outer)
	case term.Nested != nil:
		return b.query(term.Nested, outer)
	case term.Table != nil:
		return b.wholeTable(*term.Table)
	}
	return b.valuesTable(term, outer)
}

func (b *binder) combine(op *sql.SetTerm, left, right *table) (*table, error) {
	name := strings.Replace(string(op.Op), "MINUS", "EXCEPT", 1)
	if op.Quantifier == "ALL" {
		name += " ALL"
	}
	if len(left.fields) != len(right.fields) {
		at := right.place(0, op.Term.Range()).To(right.place(len(right.fields)-1, op.Term.Range()))
		return nil, b.invalid(at, "Column count mismatch in %s", name).
			Explain("sql-query-shape", "operator", name, "left", types.Names(left.fields), "right", types.Names(right.fields))
	}
	fields := slices.Clone(left.fields)
	for i, field := range fields {
		other := right.fields[i].Type
		common := types.LeastRestrictive(field.Type, other)
		if common == nil {
			f := b.invalid(left.place(i, op.Range()), "Type mismatch in column %d of %s", i+1, name).
				Explain("sql-types", "operator", name, "column", field.Name, "left", field.Type, "right", other)
			if place := right.place(i, source.Range{}); !place.IsZero() {
				b.offerCast(f, place, field.Type)
			}
			return nil, f
		}
		if types.EqualIfNullable(common, field.Type) {
			common = common.WithAttribute(field.Type.Attribute)
		}
		fields[i].Type = common
	}
	kind := map[sql.Words]logical.SetKind{"UNION": logical.SetUnion, "INTERSECT": logical.SetIntersect, "EXCEPT": logical.SetMinus, "MINUS": logical.SetMinus}[op.Op]
	at := source.Range{Start: op.Range().Start, End: op.Range().Start + len(op.Op)}
	inputs := []logical.Node{b.conformed(left, right, fields, name, at), b.conformed(right, left, fields, name, at)}
	if before, ok := inputs[0].(*logical.SetOp); ok && kind == logical.SetUnion && op.Quantifier == "ALL" &&
		before.Clause && before.Kind == kind && before.All {
		if !b.Budget.Spend(len(before.Inputs)) {
			return nil, limit.Exhausted().At(b.locate(at))
		}
		inputs = append(slices.Clone(before.Inputs), inputs[1]) // a long run of UNION ALL stays one level high
	}
	node := &logical.SetOp{Base: b.base(name, at, fields, inputs...), Kind: kind, All: op.Quantifier == "ALL"}
	return &table{node: node, fields: fields, places: left.places}, nil
}

// conformed returns a table's node with the types of fields. A time attribute that the other side lacks is lost.
func (b *binder) conformed(t, other *table, fields []types.Field, label string, at source.Range) logical.Node {
	exprs, changed := references(columnsOf(t.node)), false
	for i, e := range exprs {
		exprs[i] = converted(e, fields[i].Type)
		if e.Type.Attribute != types.Regular && other.fields[i].Type.Attribute == types.Regular && b.Has(release.UnionsMaterializeTime) {
			exprs[i] = typed.NewCall("cast", exprs[i].Type.WithAttribute(types.Regular), at, e)
		}
		changed = changed || exprs[i] != e
	}
	if !changed {
		return t.node
	}
	return b.project(t.node, label, at, types.Names(fields), exprs)
}

func (b *binder) valuesTable(term *sql.QueryTerm, outer *scope) (*table, error) {
	computed := false
	constants := &exprBinder{binder: b, scope: &scope{parent: outer, node: b.oneRow(term.Range())}, clause: "VALUES"}
	mismatch := func() *diag.Failure {
		return b.invalid(term.Range(), "Values passed to VALUES operator must have compatible types").Explain("sql-types.values")
	}
	rows := make([][]*typed.Expr, len(term.Values))
	for i, row := range term.Values {
		written := []*sql.Expr{row}
		if row.Kind == sql.Row {
			written = row.Args
		}
		var err error
		if rows[i], err = constants.values(written); err != nil {
			return nil, err
		}
		if len(rows[i]) != len(rows[0]) {
			return nil, mismatch()
		}
		if len(collect(rows[i], aggregateMark))+len(collect(rows[i], overMark)) > 0 {
			return nil, b.unsupported(row.Range, "an aggregate in VALUES")
		}
		computed = computed || slices.ContainsFunc(rows[i], func(e *typed.Expr) bool { return e.Any(isPlaceholder) })
	}
	fields := make([]types.Field, len(rows[0]))
	for column := range fields {
		all := mapEach(rows, func(row []*typed.Expr) *types.Type { return row[column].Type })
		fields[column] = types.Field{Name: "EXPR$" + strconv.Itoa(column), Type: types.LeastRestrictive(all...)}
		if fields[column].Type == nil {
			return nil, mismatch()
		}
		for _, row := range rows {
			row[column] = converted(row[column], fields[column].Type)
		}
	}
	if computed {
		return b.computedRows(rows, fields, term.Range()), nil
	}
	rows = mapEach(rows, b.allLocated)
	return &table{node: &logical.Values{Base: b.base("VALUES", term.Range(), fields), Rows: rows}, fields: fields}, nil
}

// computedRows plans VALUES that hold subqueries or outer references, as a union of one SELECT for each row.
func (b *binder) computedRows(rows [][]*typed.Expr, fields []types.Field, at source.Range) *table {
	selects := mapEach(rows, func(row []*typed.Expr) logical.Node {
		node, row := b.computeSubqueries(b.oneRow(at), row)
		return b.project(node, "VALUES", at, types.Names(fields), row)
	})
	if len(selects) == 1 {
		return &table{node: selects[0], fields: fields, outputs: rows[0]}
	}
	return &table{node: &logical.SetOp{Base: b.base("VALUES", at, fields, selects...), Kind: logical.SetUnion, All: true}, fields: fields}
}

// oneRow returns what a SELECT without FROM reads.
func (b *binder) oneRow(at source.Range) logical.Node {
	zero := types.Field{Name: "ZERO", Type: types.Of(types.Boolean).WithNotNull(true)}
	return &logical.Values{Base: b.base("SELECT", at, []types.Field{zero}), Rows: [][]*typed.Expr{{boolean(false)}}}
}
