package sqlbind

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// from fills an empty scope with the tables of a FROM clause.
func (b *binder) from(s *scope, written *sql.From) error {
	if len(written.Joins) > limit.CallDepth {
		return limit.TooDeep(limit.CallDepth).At(b.locate(written.Range()))
	}
	sinceComma := 0
	for _, join := range append([]*sql.Join{{Comma: written.First}}, written.Joins...) {
		if join.Comma != nil && b.Has(release.CommaBindsLoosely) {
			sinceComma = len(s.relations)
		}
		j := &joinBinder{binder: b, scope: s, written: join, ref: cmp.Or(join.Comma, join.Table), kind: joinKinds[join.Kind], firstVisible: sinceComma}
		if err := j.add(); err != nil {
			return err
		}
	}
	return nil
}

var joinKinds = map[sql.Words]logical.JoinKind{"LEFT": logical.LeftOuter, "RIGHT": logical.RightOuter, "FULL": logical.FullOuter}

// joinBinder adds one table to a scope.
type joinBinder struct {
	*binder
	scope   *scope
	written *sql.Join
	ref     *sql.TableRef
	kind    logical.JoinKind
	// firstVisible is the first relation that the join's condition can name.
	firstVisible int
	// left is the scope as it was before.
	left scope
}

func (j *joinBinder) at() source.Range { return j.written.Range().To(j.ref.Range()) }

func (j *joinBinder) add() error {
	j.left = *j.scope
	src := j.ref.Source
	call := src.Function
	if src.Named != nil {
		call = src.Named.Call
	}
	switch {
	case j.ref.Match != nil:
		return j.addMatch()
	case src.Joined != nil && !j.Has(release.JoinsInParentheses):
		f := diag.Reject(parserException, "SQL parse failed. Non-query expression encountered in illegal context")
		f.Fixes = []diag.Fix{switchTo(release.JoinsInParentheses.Releases()[0])}
		return f.At(j.locate(src.Range())).Explain("sql-join.parentheses")
	case src.Joined != nil && len(src.Joined.Joins) == 0 && src.Joined.First.Source.Joined == nil:
		return j.needlessBrackets(src, "Expected query or join")
	case src.Joined != nil && j.ref.Alias != nil:
		return j.needlessBrackets(src, "Join expression encountered in illegal context")
	case src.Joined != nil:
		return j.addJoined(src.Joined)
	case src.Unnest != nil:
		return j.addUnnest()
	case call != nil:
		return j.addFunction(call)
	case src.Named != nil:
		t, err := j.namedTable(src.Named.Path, src.Named.Hints)
		if err != nil {
			return err
		}
		return j.addTable(t)
	}
	if j.ref.Lateral && j.left.node != nil {
		return j.addLateral(src.Query)
	}
	t, err := j.query(src.Query, j.scope.parent)
	if err != nil {
		return err
	}
	return j.addTable(t)
}

func (j *joinBinder) addFunction(call *sql.Expr) error {
	if call.Kind != sql.Call {
		return j.unsupported(call.Range, "TABLE(%s)", j.code(call.Outer))
	}
	if registered := j.Function(call.Path.Last().Text); registered != nil {
		if registered.Temporal != nil && j.left.node != nil && len(call.Args) == 1 {
			return j.addTemporalFunction(call, registered.Temporal)
		}
		if f := registered.User; f == nil || !f.GivesRows || f.Aggregates || j.kind > logical.LeftOuter {
			return diag.UserFunction(registered.Name).At(j.locate(call.Range))
		}
		rows, err := j.over(&j.left).userCall(call)
		if err != nil {
			return err
		}
		if j.kind == logical.LeftOuter && j.Has(release.LeftLateralKeepsNotNull) &&
			slices.ContainsFunc(rows.Type.Elem.Fields, func(f types.Field) bool { return f.Type.NotNull }) {
			return j.unsupported(call.Range, "LEFT JOIN LATERAL TABLE of a NOT NULL column, on which this release may crash")
		}
		return j.unnest(rows, "LATERAL TABLE")
	}
	if call.Op == "TO_CHANGELOG" || call.Op == "FROM_CHANGELOG" {
		return j.addChangelogFunction(call)
	}
	f := windowFunctionOf(call.Op)
	if f == nil {
		if slices.Contains([]string{"ML_PREDICT", "ML_EVALUATE", "VECTOR_SEARCH"}, call.Op) {
			return j.unsupported(call.Range, "%s", call.Op)
		}
		return j.over(&j.left).unknownFunction(call)
	}
	t, err := j.windowTable(call, f)
	if err != nil {
		return err
	}
	return j.addTable(t)
}

// enter names a table's columns, and adds them to the scope's row. All of the node's columns join the row.
func (j *joinBinder) enter(t *table, columns []types.Field) (err error) {
	r := &relation{offset: len(j.scope.columns)}
	if named := j.ref.Source.Named; j.ref.Alias != nil {
		r.alias = j.ref.Alias.Text
	} else if named != nil && named.Call == nil {
		id := j.identify(named.Path)
		r.alias, r.qualifiers = id[2], id[:2]
	}
	if named := j.ref.Source.Named; named != nil {
		r.table = named.Path.Last().Text
	}
	if names := j.ref.Columns; len(names) > 0 {
		if len(names) != len(t.fields) {
			return j.invalid(namesRange(names), "List of column aliases must have same degree as table; table has %d columns (%s), "+
				"whereas alias list has %d columns", len(t.fields), quotedList(types.Names(t.fields)), len(names)).
				Explain("sql-query-shape.aliases", "count", len(names), "columns", types.Names(t.fields))
		}
		if t, err = j.renamed(t, names, "column alias list"); err != nil {
			return err
		}
	}
	r.fields, r.hidden = t.fields, t.hidden
	return j.enterRelations([]*relation{r}, columns)
}

func (j *joinBinder) enterRelations(relations []*relation, columns []types.Field) error {
	for _, r := range relations {
		if r.alias != "" && slices.ContainsFunc(j.scope.relations, func(other *relation) bool { return other.alias == r.alias }) {
			f := j.invalid(j.ref.Range(), "Duplicate relation name '%s' in FROM clause", r.alias).
				Explain("sql-query-shape.relation", "table", r.alias)
			if j.ref.Alias == nil {
				j.surround(f, j.ref.Range(), "", " AS "+j.dialect.Quote(r.alias+"2"))
			}
			return f
		}
	}
	j.scope.relations = slices.Concat(j.scope.relations, relations)
	j.scope.columns = slices.Concat(j.scope.columns, columns)
	return nil
}

func (j *joinBinder) addTable(t *table) error {
	// Flink's plans, which its messages quote, call the columns of VALUES by their aliases.
	if values, ok := t.node.(*logical.Values); ok && len(j.ref.Columns) == len(values.Columns) && j.ref.Source.Named == nil {
		values.Columns = slices.Clone(values.Columns)
		for i, name := range j.ref.Columns {
			values.Columns[i].Name = name.Text
		}
	}
	if err := j.enter(t, slices.Concat(t.fields, columnsOf(t.node)[len(t.fields):])); err != nil {
		return err
	}
	if j.ref.AsOf != nil {
		return j.addVersioned(t)
	}
	return j.join(t)
}

// needlessBrackets is the parser's refusal of parentheses that hold a bare table, or a join that has an alias.
func (j *joinBinder) needlessBrackets(src *sql.TableSource, message string) error {
	f := diag.Reject(parserException, "SQL parse failed. %s", message).At(j.locate(src.Range())).Explain("sql-join.bare")
	return j.surround(f, src.Joined.Range(), "SELECT * FROM ", "")
}

// addJoined adds a join in parentheses.
func (j *joinBinder) addJoined(written *sql.From) error {
	inner := &scope{parent: j.scope.parent}
	if err := j.from(inner, written); err != nil {
		return err
	}
	for _, r := range inner.relations {
		r.offset += len(j.left.columns)
	}
	if err := j.enterRelations(inner.relations, inner.columns); err != nil {
		return err
	}
	j.scope.joins = append(j.scope.joins, inner.joins...)
	return j.join(&table{node: inner.node})
}

func (j *joinBinder) join(right *table) error {
	if j.left.node == nil {
		j.scope.node = right.node
		return nil
	}
	condition, err := j.condition()
	if err != nil {
		return err
	}
	if condition != nil && holds(condition, subqueryMark) {
		j.joinOnSubqueries(right.node, condition)
		return nil
	}
	j.finish(j.joinNode(j.left.node, right.node, j.kind, j.and(typed.Conjuncts(condition)), "JOIN", j.at()))
	return nil
}

func (j *joinBinder) finish(node logical.Node) {
	j.scope.joins = append(j.scope.joins, hinted{node, []*relation{onlyOf(j.left.relations), onlyOf(j.rightScope().relations)}})
	width := len(j.left.columns)
	j.scope.node, j.scope.columns = node, joinedColumns(j.scope.columns[:width], j.scope.columns[width:], j.kind)
}

func (b *binder) joinNode(left, right logical.Node, kind logical.JoinKind, condition *typed.Expr, label string, at source.Range) logical.Node {
	columns := joinedColumns(columnsOf(left), columnsOf(right), kind)
	return &logical.Join{Base: b.base(label, at, columns, left, right), Kind: kind, Condition: b.located(condition)}
}

func joinedColumns(left, right []types.Field, kind logical.JoinKind) []types.Field {
	if kind == logical.Semi || kind == logical.Anti {
		return left
	}
	columns := slices.Concat(left, right)
	for i := range columns {
		if onLeft := i < len(left); kind == logical.FullOuter || kind == logical.LeftOuter && !onLeft || kind == logical.RightOuter && onLeft {
			columns[i].Type = columns[i].Type.WithNotNull(false)
		}
	}
	return columns
}

// keyword returns the place of the last of some keywords in the join before an offset.
func (j *joinBinder) keyword(before int, words ...string) source.Range {
	var found source.Range
	for _, t := range j.written.Tokens {
		if t.Pos.Offset < before && slices.Contains(words, strings.ToUpper(t.Value)) {
			found = source.Range{Start: t.Pos.Offset, End: t.Pos.Offset + len(t.Value)}
		}
	}
	return found
}

// condition binds the join's ON, USING or NATURAL. It is nil for a cross join.
func (j *joinBinder) condition() (*typed.Expr, error) {
	w := j.written
	given := w.On != nil || w.Using != nil
	word := j.keyword(w.Range().End, "USING")
	if w.On != nil {
		word = j.keyword(w.On.Outer.Start, "ON")
	}
	switch {
	case w.Kind == "CROSS" && given:
		return nil, j.invalid(word, "Cannot specify condition (NATURAL keyword, or ON or USING clause) following CROSS JOIN").
			Explain("sql-join.extra", "kind", "CROSS")
	case w.Natural && given:
		if w.On != nil {
			word = w.On.Range
		}
		return nil, j.invalid(word, "Cannot specify NATURAL keyword with ON or USING clause").
			Explain("sql-join.extra", "kind", "NATURAL")
	case w.Comma != nil || w.Kind == "CROSS":
		return nil, nil
	case w.Natural || w.Using != nil:
		return j.using()
	case !given:
		return nil, j.missingCondition()
	}
	visible := *j.scope
	visible.relations = visible.relations[j.firstVisible:]
	if j.ref.Lateral || j.ref.AsOf != nil || j.ref.Source.Unnest != nil {
		visible.node = nil // no subquery can stand here
	}
	return j.over(&visible).condition("ON", w.On)
}

func (j *joinBinder) missingCondition() error {
	f := j.invalid(j.keyword(j.ref.Range().Start, "JOIN"),
		"INNER, LEFT, RIGHT or FULL join requires a condition (NATURAL keyword or ON or USING clause)").Explain("sql-join")
	if j.ref.Lateral || j.ref.Source.Unnest != nil {
		return j.surround(f, j.ref.Range(), "", " ON TRUE")
	}
	if common := j.commonNames(); len(common) > 0 {
		j.surround(f, j.ref.Range(), "", " USING ("+j.dialect.Quote(common[0].Text)+")")
	}
	return f
}

func (j *joinBinder) rightScope() *scope {
	return &scope{columns: j.scope.columns, relations: j.scope.relations[len(j.left.relations):]}
}

func (j *joinBinder) commonNames() (common []sql.Name) {
	right := j.rightScope().names()
	for _, name := range j.left.names() {
		if slices.Contains(right, name) && !slices.ContainsFunc(common, func(n sql.Name) bool { return n.Text == name }) {
			common = append(common, sql.Name{Text: name, Range: j.keyword(j.ref.Range().Start, "NATURAL")})
		}
	}
	return common
}

func (j *joinBinder) using() (*typed.Expr, error) {
	names := j.written.Using
	if j.written.Natural {
		names = j.commonNames()
	}
	left := j.left
	left.parent = nil
	var conditions []*typed.Expr
	var shared []sharedColumn
	for _, name := range names {
		var sides []*typed.Expr
		column := sharedColumn{name: name.Text}
		for _, s := range []*scope{&left, j.rightScope()} {
			side, err := (&exprBinder{binder: j.binder, scope: s, clause: "USING"}).column(sql.Path{Names: []sql.Name{name}})
			if err != nil {
				return nil, err
			}
			sides = append(sides, side)
			side.ReplaceColumns(func(c *typed.Expr) *typed.Expr {
				column.positions = append(column.positions, c.Index)
				return c
			})
		}
		equality, err := j.over(nil).apply("=", name.Range, sides...)
		if err != nil {
			return nil, j.invalid(name.Range, "Column '%s' matched using NATURAL keyword or USING clause has incompatible types: "+
				"cannot compare '%s' to '%s'", name.Text, j.typeName(sides[0].Type), j.typeName(sides[1].Type)).
				Explain("sql-types", "operator", "JOIN", "column", name.Text, "left", sides[0].Type, "right", sides[1].Type)
		}
		conditions, shared = append(conditions, equality), append(shared, column)
	}
	for _, earlier := range j.scope.shared {
		if !slices.ContainsFunc(shared, func(c sharedColumn) bool { return c.name == earlier.name }) {
			shared = append(shared, earlier)
		}
	}
	j.scope.shared = shared
	return j.and(conditions), nil
}

func quotedList(names []string) string { return "'" + strings.Join(names, "', '") + "'" }
