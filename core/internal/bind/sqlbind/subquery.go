package sqlbind

import (
	"slices"
	"strconv"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// subquery is what a subquery's placeholder stands for: whether a row exists that meets the table's ties or, if scalar,
// that row's value. In the ties, the Index of an outer reference is a position among the placeholder's arguments.
type subquery struct {
	table  *table
	scalar bool
}

// deferSubquery returns the placeholder of a table. Its ties may also read operands, as if they were outer columns.
func (b *exprBinder) deferSubquery(t *table, scalar bool, result *types.Type, at source.Range, operands []*typed.Expr) *typed.Expr {
	var args []*typed.Expr
	tied := *t
	tied.ties = rewriteAll(t.ties, func(e *typed.Expr) *typed.Expr {
		if !e.IsCall(outerMark) {
			return nil
		}
		position := *e
		if e.Index < 0 {
			position.Index = intern(&args, operands[-1-e.Index])
		} else {
			position.Index = intern(&args, typed.NewColumn(b.scope.columns, e.Index, e.Range))
		}
		return &position
	})
	return b.placeholder(subqueryMark, strconv.Itoa(len(b.deferred)), &subquery{&tied, scalar}, result, at, args...)
}

func (b *exprBinder) subqueryTable(q *sql.Query, need tieKind) (*table, error) {
	if b.scope.node == nil {
		return nil, b.unsupported(q.Range(), "a subquery in this place")
	}
	return b.query(q, b.scope, need)
}

func (b *exprBinder) scalarSubquery(e *sql.Expr) (*typed.Expr, error) {
	t, err := b.subqueryTable(e.Query, equalityTies)
	if err != nil {
		return nil, err
	}
	if len(t.fields) != 1 {
		return nil, b.notOneColumn(e.Range, t.fields).Explain("sql-query-shape.scalar", "columns", types.Names(t.fields))
	}
	return b.deferSubquery(t, true, t.fields[0].Type.WithNotNull(false), e.Range, nil), nil
}

func (b *exprBinder) exists(e *sql.Expr) (*typed.Expr, error) {
	if e.Args[0].Kind != sql.Subquery {
		return nil, b.unsupported(e.Range, "EXISTS of anything but a query")
	}
	t, err := b.subqueryTable(e.Args[0].Query, anyTies)
	if err != nil {
		return nil, err
	}
	if t.whenEmpty != nil && len(t.ties) > 0 { // an aggregate without keys always gives a row
		return boolean(true), nil
	}
	return b.deferSubquery(t, false, boolean(true).Type, e.Range, nil), nil
}

// membership binds IN, and comparisons with SOME or ALL.
func (b *exprBinder) membership(e *sql.Expr, comparison, quantifier string, negated bool) (*typed.Expr, error) {
	if len(e.Args) != 2 || e.Args[1].Kind != sql.Subquery {
		if e.Op != "IN" && e.Op != "NOT IN" {
			return nil, b.unsupported(e.Range, "%s with a list of values", e.Op)
		}
		return b.inList(e)
	}
	written := e.Args[:1]
	if e.Args[0].Kind == sql.Row {
		written = e.Args[0].Args
	}
	operands, err := b.values(written)
	if err != nil {
		return nil, err
	}
	t, err := b.subqueryTable(e.Args[1].Query, anyTies)
	if err != nil {
		return nil, err
	}
	if quantifier == "ALL" { // x > ALL q is NOT (x <= SOME q)
		comparison, negated = map[string]string{"=": "<>", "<>": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}[comparison], true
	}
	matches, undecided, ok := b.compareRows(comparison, operands, t)
	if !ok {
		return nil, b.invalid(e.Range, "Values passed to %s operator must have compatible types", e.Op).
			Explain("sql-types.in", "operands", b.code(e.Args[0].Outer), "columns", mapEach(t.fields, func(f types.Field) string { return f.Name + " " + f.Type.String() }))
	}
	result := b.someRow(t, matches, operands, e.Range)
	if !b.and(matches).Type.NotNull {
		// This placeholder gives IN its three values: TRUE if a row matches, else NULL if one possibly does, else FALSE.
		possibly := b.someRow(t, undecided, operands, e.Range)
		result = b.placeholder(subqueryMark, strconv.Itoa(len(b.deferred)), nil, types.Of(types.Boolean), e.Range, result, possibly)
	}
	if negated {
		return b.apply("NOT", e.Range, result)
	}
	return result, nil
}

// compareRows returns the conditions under which a table's row matches the operands, and under which it is not known not to.
func (b *exprBinder) compareRows(comparison string, operands []*typed.Expr, t *table) (matches, undecided []*typed.Expr, ok bool) {
	if len(operands) != len(t.fields) {
		return nil, nil, false
	}
	for i, operand := range operands {
		left := &typed.Expr{Kind: typed.Call, Name: outerMark, Type: operand.Type, Index: -1 - i, Range: operand.Range}
		right := typed.NewColumn(columnsOf(t.node), i, source.Range{})
		match, err := b.apply(comparison, operand.Range, left, right)
		if err != nil {
			return nil, nil, false
		}
		matches = append(matches, match)
		for _, side := range []*typed.Expr{left, right} {
			if !side.Type.NotNull {
				match = b.operator("OR", match, b.operator("IS NULL", side))
			}
		}
		undecided = append(undecided, match)
	}
	return matches, undecided, true
}

func (b *exprBinder) someRow(t *table, conditions, operands []*typed.Expr, at source.Range) *typed.Expr {
	tied := *t
	tied.ties = slices.Concat(conditions, t.ties)
	return b.deferSubquery(&tied, false, boolean(true).Type, at, operands)
}

func (b *exprBinder) inList(e *sql.Expr) (*typed.Expr, error) {
	if e.Args[0].Kind != sql.Row {
		return b.applyTo(e.Op, e)
	}
	var alternatives []*typed.Expr
	for _, row := range e.Args[1:] {
		if row.Kind != sql.Row || len(row.Args) != len(e.Args[0].Args) {
			return nil, b.invalid(e.Range, "Values passed to %s operator must have compatible types", e.Op).
				Explain("sql-types.in", "operands", b.code(e.Args[0].Outer), "columns", []string{b.code(row.Outer)})
		}
		var equalities []*typed.Expr
		for i, field := range row.Args {
			equality, err := b.applyTo("=", &sql.Expr{Range: e.Range, Args: []*sql.Expr{e.Args[0].Args[i], field}})
			if err != nil {
				return nil, err
			}
			equalities = append(equalities, equality)
		}
		alternatives = append(alternatives, b.and(equalities))
	}
	result := alternatives[0]
	if len(alternatives) > 1 {
		result = b.operator("OR", alternatives...)
	}
	if e.Op == "NOT IN" {
		result = b.operator("NOT", result)
	}
	return result, nil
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
	for _, c := range nested {
		test, kind := c, logical.Semi
		if c.IsCall("not") {
			test, kind = c.Args[0], logical.Anti
		}
		if test.IsCall(subqueryMark) && meaningOf[*subquery](b, test) == nil {
			test = test.Args[kind-logical.Semi] // a row stays if it surely matches or, negated, if it cannot
		}
		if !test.IsCall(subqueryMark) || meaningOf[*subquery](b, test).scalar {
			widened, computed := b.computeSubqueries(node, []*typed.Expr{c})
			node = b.filter(widened, label, at, computed)
			continue
		}
		widened, args := b.computeSubqueries(node, test.Args)
		node = b.joinSubquery(widened, kind, meaningOf[*subquery](b, test).table, args, test.Range)
	}
	return node
}

// joinSubquery joins a node with a table on the table's ties, whose outer references are args.
func (b *binder) joinSubquery(node logical.Node, kind logical.JoinKind, t *table, args []*typed.Expr, at source.Range) logical.Node {
	left := columnsOf(node)
	all := slices.Concat(left, columnsOf(t.node))
	condition := rewrite(b.and(t.ties), func(e *typed.Expr) *typed.Expr {
		switch {
		case e.IsCall(outerMark):
			return args[e.Index]
		case e.Kind == typed.Column:
			return typed.NewColumn(all, len(left)+e.Index, e.Range)
		}
		return nil
	})
	return b.joinNode(node, t.node, kind, condition, "subquery", at)
}

// computeSubqueries adds a column to the row for each subquery in exprs, and returns exprs reading those columns.
func (b *binder) computeSubqueries(node logical.Node, exprs []*typed.Expr) (logical.Node, []*typed.Expr) {
	done := map[int]*typed.Expr{}
	var compute func(e *typed.Expr) *typed.Expr
	compute = func(e *typed.Expr) *typed.Expr {
		if !e.IsCall(subqueryMark) {
			return nil
		}
		if done[e.Index] == nil {
			args := rewriteAll(e.Args, compute)
			switch s := meaningOf[*subquery](b, e); {
			case s == nil:
				done[e.Index] = b.operator("CASE", args[0], boolean(true), args[1], nullOf(e.Type), boolean(false))
			case s.scalar:
				node, done[e.Index] = b.joinScalar(node, s.table, args, e.Range)
			default:
				node, done[e.Index] = b.markMatches(node, s.table, args, e.Range)
			}
		}
		return done[e.Index].WithType(e.Type)
	}
	exprs = rewriteAll(exprs, compute)
	return node, exprs
}

// markMatches adds a column that says whether a row has a match: the rows that have one, and then those that do not.
func (b *binder) markMatches(node logical.Node, t *table, args []*typed.Expr, at source.Range) (logical.Node, *typed.Expr) {
	var halves []logical.Node
	for _, kind := range []logical.JoinKind{logical.Semi, logical.Anti} {
		marked := append(references(columnsOf(node)), boolean(kind == logical.Semi))
		halves = append(halves, b.project(b.joinSubquery(node, kind, t, args, at), "subquery", at, nil, marked))
	}
	columns := columnsOf(halves[0])
	union := &logical.SetOp{Base: b.base("subquery", at, columns, halves...), Kind: logical.SetUnion, All: true}
	return union, typed.NewColumn(columns, len(columns)-1, at)
}

func (b *binder) joinScalar(node logical.Node, t *table, args []*typed.Expr, at source.Range) (logical.Node, *typed.Expr) {
	width := len(columnsOf(node))
	joined := *t
	row := references(columnsOf(t.node))
	if !t.single { // one value for each set of the columns that the ties read, or else the job fails
		only := aggregate.Of(aggregate.SingleValue)
		call := logical.AggregateCall{
			Name: only.SQL[0], Dialect: typed.SQL, Args: row[:1], Type: row[0].Type.WithNotNull(false), Range: b.locate(at),
		}
		columns := append(slices.Clone(columnsOf(t.node)[1:]), types.Field{Name: "$f0", Type: call.Type})
		joined.node = &logical.Aggregate{Base: b.subqueryBase(at, columns, t.node), Keys: row[1:], Calls: []logical.AggregateCall{call}}
		row = references(columnsOf(joined.node))
		row = append(row[len(row)-1:], row[:len(row)-1]...)
	}
	fillsIn := len(t.ties) > 0 && t.whenEmpty != nil
	if fillsIn {
		row = append(row, boolean(true))
	}
	if fillsIn || !t.single && len(row) > 1 {
		joined.node = b.project(joined.node, "subquery", at, nil, row)
	}
	node = b.joinSubquery(node, logical.LeftOuter, &joined, args, at)
	row = references(columnsOf(node))
	if !fillsIn {
		return node, row[width]
	}
	return node, b.operator("CASE", b.operator("IS NULL", row[len(row)-1]), t.whenEmpty, row[width])
}

// overNoRows returns what an expression of aggregates gives when there is no row, or nil if it needs more than they.
func (b *binder) overNoRows(e *typed.Expr) *typed.Expr {
	empty := rewrite(e, func(part *typed.Expr) *typed.Expr {
		switch {
		case !part.IsCall(aggregateMark):
			return nil
		case part.Type.NotNull && part.Type.Is(types.Integers):
			return constant(value.Int(0), part.Type, part.Range)
		}
		return nullOf(part.Type)
	})
	if empty.Any(isPlaceholder) {
		return nil
	}
	return empty
}
