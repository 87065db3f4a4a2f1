package sqlbind

import (
	"cmp"

	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// subquery is what a subquery's placeholder stands for: whether a row exists that meets the conditions or, if scalar,
// that row's value. The placeholder's arguments are the operands that the conditions read.
type subquery struct {
	table      *table
	conditions []*typed.Expr
	// depth is that of the scope in which the subquery stands, and clause the place.
	depth  int
	clause string
	// quantified marks SOME and ALL, other than those that mean IN and NOT IN.
	scalar, quantified, lateral bool
	// reads are the columns of enclosing queries that are named in it, at any depth.
	reads []*outerColumn
	// consumed is a reference to that scope from further inside, which Flink has taken for one to a nearer scope.
	consumed *outerColumn
	// grouping is set if the subquery is joined with groups, and on if it stands in a join's condition.
	grouping *grouping
	on       *joinBinder
}

// over returns the subquery with another plan.
func (s *subquery) over(node logical.Node) *subquery {
	changed := *s
	changed.table = &table{node: node}
	return &changed
}

// deferSubquery returns the placeholder of a subquery. Two that are written alike, and have one role, are the same.
func (b *exprBinder) deferSubquery(s subquery, role string, result *types.Type, at source.Range, operands ...*typed.Expr) *typed.Expr {
	return b.placeholder(subqueryMark, role+b.oneLine(at), &s, result, at, operands...)
}

func (b *exprBinder) bindSubquery(q *sql.Query) (s subquery, err error) {
	if b.scope.node == nil {
		return s, b.unsupported(q.Range(), "a subquery in this place")
	}
	s, err = b.subqueryIn(b.scope, q)
	s.clause = b.clause
	return s, err
}

func (b *binder) subqueryIn(outer *scope, q *sql.Query) (s subquery, err error) {
	start := len(b.deferred)
	s.depth = outer.depth()
	s.table, err = b.query(q, outer)
	for _, meaning := range b.deferred[start:] {
		if column, ok := meaning.(*outerColumn); ok && column.depth <= s.depth {
			s.reads = append(s.reads, column)
			if column.depth == s.depth && column.misread {
				s.consumed = cmp.Or(s.consumed, column)
			}
		}
	}
	return s, err
}

func (b *exprBinder) scalarSubquery(e *sql.Expr) (*typed.Expr, error) {
	b.inScalar++
	s, err := b.bindSubquery(e.Query)
	b.inScalar--
	if err != nil {
		return nil, err
	}
	fields := s.table.fields
	if len(fields) != 1 {
		return nil, b.notOneColumn(e.Range, fields).Explain("sql-query-shape.scalar", "columns", types.Names(fields))
	}
	s.scalar = true
	return b.deferSubquery(s, "", fields[0].Type.WithNotNull(false), e.Range), nil
}

func (b *exprBinder) exists(e *sql.Expr) (*typed.Expr, error) {
	if e.Args[0].Kind != sql.Subquery {
		return nil, b.unsupported(e.Range, "EXISTS of anything but a query")
	}
	s, err := b.bindSubquery(e.Args[0].Query)
	if err != nil {
		return nil, err
	}
	if b.overNoRows(s.table.node) != nil && len(b.outerReferencesIn(s.table.node)) > 0 { // an aggregate without keys always gives a row
		return boolean(true), nil
	}
	return b.deferSubquery(s, "", boolean(true).Type, e.Range), nil
}

// membership binds IN, and comparisons with SOME or ALL.
func (b *exprBinder) membership(e *sql.Expr, comparison, quantifier string, negated bool) (*typed.Expr, error) {
	if len(e.Args) != 2 || e.Args[1].Kind != sql.Subquery {
		if e.Op != "IN" && e.Op != "NOT IN" {
			return b.quantifiedList(e, comparison, quantifier)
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
	s, err := b.bindSubquery(e.Args[1].Query)
	if err != nil {
		return nil, err
	}
	t, tiedOperand := s.table, false
	b.eachSubquery(operands, func(operand *subquery) { tiedOperand = tiedOperand || len(operand.reads) > 0 })
	if tiedOperand {
		return nil, b.unsupported(e.Range, "a correlated subquery before %s, for which Flink gives wrong rows", e.Op)
	}
	if quantifier == "ALL" { // x > ALL q is NOT (x <= SOME q)
		comparison, negated = map[string]string{"=": "<>", "<>": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}[comparison], true
	}
	matches, undecided, ok := b.compareRows(comparison, operands, t)
	if !ok {
		return nil, b.invalid(e.Range, "Values passed to %s operator must have compatible types", e.Op).
			Explain("sql-types.in", "operands", b.code(e.Args[0].Outer), "columns", mapEach(t.fields, func(f types.Field) string { return f.Name + " " + f.Type.String() }))
	}
	s.conditions, s.quantified = matches, comparison != "="
	result := b.deferSubquery(s, "surely", boolean(true).Type, e.Range, operands...)
	if !b.and(matches).Type.NotNull {
		// This placeholder gives IN its three values: TRUE if a row matches, else NULL if one possibly does, else FALSE.
		s.conditions = undecided
		possibly := b.deferSubquery(s, "possibly", boolean(true).Type, e.Range, operands...)
		result = b.placeholder(subqueryMark, "", nil, types.Of(types.Boolean), e.Range, result, possibly)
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
		left := &typed.Expr{Kind: typed.Call, Name: operandMark, Type: operand.Type, Index: i, Range: operand.Range}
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

// quantifiedList binds a comparison with SOME or ALL of a list of values.
func (b *exprBinder) quantifiedList(e *sql.Expr, comparison, quantifier string) (*typed.Expr, error) {
	values := e.Args[1:]
	if len(values) == 1 && values[0].Kind == sql.Row {
		values = values[0].Args
	}
	tests, err := bindEach(values, func(item *sql.Expr) (*typed.Expr, error) {
		return b.applyTo(comparison, &sql.Expr{Range: e.Range, Args: []*sql.Expr{e.Args[0], item}})
	})
	switch {
	case err != nil:
		return nil, b.unsupported(e.Range, "%s with this list of values", e.Op)
	case quantifier == "ALL" || len(tests) == 1:
		return b.and(tests), nil
	}
	return b.operator("OR", tests...), nil
}
