package sqlbind

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// exprBinder types the expressions of one SELECT, or one that stands alone.
type exprBinder struct {
	*binder
	scope *scope
	// clause is the one being bound, and items the select list, for explanations.
	clause  string
	items   []*sql.SelectItem
	windows []*sql.NamedWindow
	fromEnd int // where a GROUP BY could be added
	// flaw is what Flink finds wrong with an expression only when it plans.
	flaw *logical.Flaw
	// grouping is nil until GROUP BY is bound, and in a query that does not aggregate.
	grouping *grouping
	// aliases are the names of the select list, which ORDER BY and QUALIFY see before the columns.
	aliases []string
	aliased []*typed.Expr
	// formula is set in the MEASURES and DEFINE of MATCH_RECOGNIZE.
	formula *formulaBinder
}

// value binds an expression that must have a type of its own.
func (b *exprBinder) value(e *sql.Expr) (*typed.Expr, error) {
	bound, err := b.bind(e)
	if err != nil {
		return nil, b.firstError(e, err)
	}
	if bound.Type.Root == types.Null {
		return nil, b.illegalNull(e, nil)
	}
	return bound, nil
}

// firstError prefers an unknown name to a wrong type, since Flink resolves all the names of an expression first.
func (b *exprBinder) firstError(e *sql.Expr, err error) error {
	found := false
	e.Walk(func(part *sql.Expr) bool {
		if part.Kind == sql.Column && !found {
			if _, nameErr := b.bind(part); nameErr != nil {
				err, found = nameErr, true
			}
		}
		return !found
	})
	return err
}

func (b *exprBinder) values(exprs []*sql.Expr) ([]*typed.Expr, error) {
	return bindEach(exprs, b.value)
}

func bindEach(exprs []*sql.Expr, bind func(*sql.Expr) (*typed.Expr, error)) ([]*typed.Expr, error) {
	bound := make([]*typed.Expr, len(exprs))
	for i, e := range exprs {
		var err error
		if bound[i], err = bind(e); err != nil {
			return nil, err
		}
	}
	return bound, nil
}

// condition binds the expression of a clause that keeps some rows.
func (b *exprBinder) condition(clause string, e *sql.Expr) (*typed.Expr, error) {
	if e == nil {
		return nil, nil
	}
	b.clause = clause
	if clause == "WHERE" || clause == "ON" {
		if err := b.checkNoAggregate(e); err != nil {
			return nil, err
		}
	}
	bound, err := b.bind(e)
	switch {
	case err != nil:
		return nil, b.firstError(e, err)
	case bound.Type.Root == types.Null:
		return nullOf(types.Of(types.Boolean)), nil
	case bound.Type.Root != types.Boolean:
		return nil, b.invalid(e.Range, "%s clause must be a condition", clause).
			Explain("sql-types.condition", "clause", clause, "code", b.code(e.Outer), "type", bound.Type)
	}
	return bound, nil
}

func (b *exprBinder) bind(e *sql.Expr) (*typed.Expr, error) {
	if !b.Budget.Spend(1) {
		return nil, limit.Exhausted().At(b.At)
	}
	bound, err := b.bindKind(e)
	if err != nil {
		return nil, err
	}
	if bound.IsLargerThan(limit.ExpressionNodes) {
		return nil, limit.Exhausted().At(b.locate(e.Range))
	}
	if e.Kind != sql.Column && bound.Type.Is(types.Constructed) {
		if _, err := b.Budget.Bounded(bound.Type); err != nil {
			return nil, diag.AsFailure(err).At(b.locate(e.Range))
		}
	}
	if b.grouping != nil && bound.Type.NotNull && b.grouping.leavesOut(bound) {
		return bound.WithType(bound.Type.WithNotNull(false)), nil
	}
	return bound, nil
}

func (b *exprBinder) bindKind(e *sql.Expr) (*typed.Expr, error) {
	switch e.Kind {
	case sql.Column, sql.Context:
		if name := e.Path.Names[0]; len(e.Path.Names) == 1 && !name.Quoted && needsNoParentheses(name.Text) {
			return b.apply(strings.ToUpper(name.Text), e.Range)
		}
		if b.formula != nil {
			return b.formula.column(e.Path)
		}
		return b.column(e.Path)
	case sql.Number, sql.String, sql.Binary, sql.Boolean, sql.Null, sql.DateTime, sql.Symbol:
		return b.literal(e)
	case sql.Interval:
		return b.interval(e)
	case sql.Prefix, sql.Infix, sql.Postfix:
		return b.operation(e)
	case sql.Call:
		return b.callOrStandIn(e)
	case sql.Case:
		return b.caseExpression(e)
	case sql.Cast:
		return b.cast(e)
	case sql.Row:
		return b.applyTo("ROW", e)
	case sql.List:
		return b.applyTo(e.Op, e)
	case sql.Item:
		return b.applyTo("ITEM", e)
	case sql.Field:
		row, err := b.value(e.Args[0])
		if err != nil {
			return nil, err
		}
		return b.apply("DOT", e.Range, row, stringLiteral(e.Text, e.Range))
	case sql.Subquery:
		return b.scalarSubquery(e)
	case sql.Star:
		return nil, b.invalid(e.Range, "Unknown identifier '%s'", b.code(e.Range)).Explain("sql-query-shape.star")
	case sql.Parameter:
		return nil, b.unsupported(e.Range, "the dynamic parameter ?")
	case sql.Table, sql.Model, sql.Named:
	}
	return nil, b.unsupported(e.Range, "%s as an argument here", b.code(e.Range))
}

func needsNoParentheses(name string) bool {
	names := []string{"PI", "CURRENT_DATE", "CURRENT_TIME", "CURRENT_TIMESTAMP", "LOCALTIME", "LOCALTIMESTAMP", "CURRENT_DATABASE"}
	return slices.Contains(names, strings.ToUpper(name))
}

func (b *exprBinder) apply(name string, at source.Range, args ...*typed.Expr) (*typed.Expr, error) {
	e, err := function.ResolveSQL(b.Release, name, at, args)
	if err != nil && b.formula != nil && slices.ContainsFunc(args, func(arg *typed.Expr) bool { return rowexpr.Uses(arg, 0, logical.Unbounded) }) {
		return nil, b.rewritten().adopt(err, name, at)
	}
	if err != nil {
		return nil, b.adopt(err, name, at)
	}
	return e, nil
}

// applyTo applies a function or an operator to the arguments of e.
func (b *exprBinder) applyTo(name string, e *sql.Expr) (*typed.Expr, error) {
	args, err := bindEach(e.Args, b.bind)
	if err != nil {
		return nil, err
	}
	applied, err := b.apply(name, e.Range, args...)
	null := slices.IndexFunc(args, func(arg *typed.Expr) bool { return arg.Type.Root == types.Null })
	if null >= 0 && err != nil && slices.Contains([]diag.Check{diag.OperandTypes, diag.UntypedNull}, diag.AsFailure(err).Check) {
		return nil, b.illegalNull(e.Args[null], args)
	}
	if null >= 0 && err == nil {
		b.warnOfNullComparison(name, e, null)
	}
	return applied, err
}

func (b *exprBinder) illegalNull(e *sql.Expr, siblings []*typed.Expr) error {
	f := b.invalid(e.Range, "Illegal use of 'NULL'").Explain("sql-untyped-null")
	guesses := []*types.Type{types.String(), types.Of(types.Integer), types.Of(types.BigInt)}
	for _, sibling := range siblings {
		if sibling.Type.Is(types.Predefined) && sibling.Type.Root != types.Boolean {
			guesses = []*types.Type{sibling.Type}
		}
	}
	for _, guess := range guesses {
		b.offerCast(f, e.Range, guess)
	}
	return f
}

func (b *exprBinder) operation(e *sql.Expr) (*typed.Expr, error) {
	comparison, quantifier, _ := strings.Cut(e.Op, " ")
	switch {
	case isNavigationPhase(e) && b.formula != nil:
		return b.formula.phase(b, e)
	case e.Op == "EXISTS":
		return b.exists(e)
	case e.Op == "IN", e.Op == "NOT IN":
		return b.membership(e, "=", "SOME", e.Op == "NOT IN")
	case quantifier == "SOME", quantifier == "ANY", quantifier == "ALL":
		return b.membership(e, comparison, quantifier, false)
	case e.Op == "AND", e.Op == "OR":
		return b.connective(e)
	case e.Op == "OVERLAPS":
		periods := &sql.Expr{Range: e.Range, Args: slices.Concat(e.Args[0].Args, e.Args[1].Args)}
		if e.Args[0].Kind != sql.Row || len(periods.Args) != 4 {
			return nil, b.unsupported(e.Range, "OVERLAPS of anything but two pairs")
		}
		return b.applyTo(e.Op, periods)
	case e.Unit != nil:
		return nil, b.unsupported(e.Range, "the difference of two times as an interval")
	case strings.HasSuffix(e.Op, " JSON"):
		return b.applyTo(e.Op+" VALUE", e)
	}
	return b.applyTo(e.Op, e)
}

// connective binds AND or OR. Flink checks a pair at a time, and so names only the first pair that is wrong.
func (b *exprBinder) connective(e *sql.Expr) (*typed.Expr, error) {
	args, err := bindEach(e.Args, b.bind)
	if err != nil {
		return nil, err
	}
	for i, arg := range args {
		if arg.Type.Root == types.Null {
			return nil, b.illegalNull(e.Args[i], nil)
		} else if arg.Type.Root != types.Boolean {
			last := max(i, 1)
			return b.apply(e.Op, e.Args[0].Range.To(e.Args[last].Range), args[last-1:last+1]...)
		}
	}
	return b.apply(e.Op, e.Range, args...)
}

func (b *exprBinder) caseExpression(e *sql.Expr) (*typed.Expr, error) {
	args := make([]*typed.Expr, len(e.Args))
	for i, part := range e.Args {
		var err error
		if isTest := i%2 == 0 && i+1 < len(e.Args); isTest && e.Subject != nil {
			args[i], err = b.caseTest(e, part)
		} else if part.Kind == sql.List && part.Op == "" {
			return nil, b.unsupported(part.Range, "a list of conditions after WHEN")
		} else {
			args[i], err = b.bind(part)
		}
		if err != nil {
			return nil, err
		}
	}
	return b.apply("CASE", e.Range, args...)
}

// caseTest compares the subject of a simple CASE with what follows one WHEN.
func (b *exprBinder) caseTest(e, when *sql.Expr) (*typed.Expr, error) {
	if when.Kind == sql.List && when.Op == "" {
		return b.applyTo("IN", &sql.Expr{Range: e.Range, Args: append([]*sql.Expr{e.Subject}, when.Args...)})
	}
	return b.applyTo("=", &sql.Expr{Range: e.Range, Args: []*sql.Expr{e.Subject, when}})
}

func (b *exprBinder) cast(e *sql.Expr) (*typed.Expr, error) {
	operand, err := b.bind(e.Args[0])
	if err != nil {
		return nil, err
	}
	target, err := typeReader{binder: b.binder, inCast: true}.read(e.Type)
	if err != nil {
		return nil, err
	}
	result, err := b.apply(e.Op, e.Range, operand, typed.NewType(target, e.Type.Range()))
	if err == nil && operand.Kind == typed.Literal && !operand.IsNull() && operand.Type.Is(types.Timestamps) != target.Is(types.Timestamps) {
		// Flink works out the cast of a constant at once, and so meets here what it otherwise meets when it plans.
		if _, failure := (cast.Rules{Release: b.Release}).New(operand.Type, target); failure != nil && failure.Class == diag.ValidationException {
			if failure.Text.IsZero() {
				failure.Explain("sql-types.epoch", "code", b.code(e.Range))
			}
			return nil, failure.During(diag.Build).At(b.locate(e.Range))
		}
	}
	return result, err
}

// jsonArguments appends the clauses of a JSON function to its arguments, in the order that the Table API takes them.
func (b *exprBinder) jsonArguments(e *sql.Expr, args []*typed.Expr) ([]*typed.Expr, error) {
	words := map[string]string{}
	defaults := map[string]*typed.Expr{"ON EMPTY": nullOf(types.Of(types.Null)), "ON ERROR": nullOf(types.Of(types.Null))}
	returning := types.String()
	for _, clause := range e.Clauses {
		action, when, _ := strings.Cut(clause.Words, " ON ")
		when = "ON " + when
		var err error
		switch {
		case clause.Type != nil:
			returning, err = typeReader{binder: b.binder, inCast: true}.read(clause.Type)
		case strings.HasSuffix(action, "WRAPPER"):
			words["WRAPPER"] = strings.TrimPrefix(strings.TrimSuffix(action, " WRAPPER"), "WITH ")
		case words[when] != "": // of two clauses for one event, the first counts
		case clause.Expr != nil:
			defaults[when], err = b.bind(clause.Expr)
			if err == nil && defaults[when].Type.Root == types.Null {
				err = b.illegalNull(clause.Expr, nil)
			}
			fallthrough
		default:
			words[when] = action
		}
		if err != nil {
			return nil, err
		}
	}
	symbol := func(key, standard string) *typed.Expr {
		if word := words[key]; word != "" {
			standard = strings.ReplaceAll(word, " ", "_")
		}
		return typed.NewLiteral(value.String(standard), types.Of(types.Symbol).WithNotNull(true), source.Range{})
	}
	switch e.Op {
	case "JSON_EXISTS":
		return append(args, symbol("ON ERROR", "FALSE")), nil
	case "JSON_VALUE":
		return append(args, typed.NewType(returning, e.Range),
			symbol("ON EMPTY", "NULL"), defaults["ON EMPTY"], symbol("ON ERROR", "NULL"), defaults["ON ERROR"]), nil
	case "JSON_QUERY":
		if err := b.checkReturnedArray(e, returning, words); err != nil {
			return nil, err
		}
		if words["WRAPPER"] == "ARRAY" {
			words["WRAPPER"] = "UNCONDITIONAL ARRAY"
		}
		return append(args, typed.NewType(returning, e.Range),
			symbol("WRAPPER", "WITHOUT_ARRAY"), symbol("ON EMPTY", "NULL"), symbol("ON ERROR", "NULL")), nil
	case "JSON_ARRAY":
		return slices.Insert(args, 0, symbol("ON NULL", "ABSENT")), nil
	}
	return slices.Insert(args, 0, symbol("ON NULL", "NULL")), nil
}

// checkReturnedArray refuses what JSON_QUERY cannot give as an array. Words holds the behaviour for each event.
func (b *exprBinder) checkReturnedArray(e *sql.Expr, returning *types.Type, words map[string]string) error {
	if returning.Root != types.Array {
		return nil
	}
	for _, event := range []string{"ON EMPTY", "ON ERROR"} {
		if words[event] == "EMPTY OBJECT" {
			f := diag.Validation("Illegal %s behavior 'EMPTY OBJECT' for return type: %s", strings.ToLower(event), b.typeName(returning))
			return b.wrapped(f.At(b.locate(e.Range)).Explain("json-returning.empty-object"))
		}
	}
	if !returning.Elem.Is(types.CharacterStrings) {
		f := diag.Validation("Unsupported array element type '%s' for RETURNING ARRAY in JSON_QUERY().", b.typeName(returning.Elem))
		return b.wrapped(f.At(b.locate(e.Range)).Explain("json-returning.query", "type", returning))
	}
	return nil
}
