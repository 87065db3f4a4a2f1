package sqlbind

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// formulaBinder is what an [exprBinder] needs in MEASURES and DEFINE, where a column stands for a reading of a match.
type formulaBinder struct {
	*matchBinder
	defines  bool
	readings []logical.Reading
	// navigation is the FIRST or LAST round the expression being bound, and aggregating says that an aggregate is.
	navigation  logical.Reading
	aggregating bool
}

func (m *matchBinder) formula(e *sql.Expr, defines bool) (*logical.Formula, error) {
	f := &formulaBinder{matchBinder: m, defines: defines}
	b := &exprBinder{binder: m.binder, scope: m.input, formula: f, clause: "MEASURES"}
	if defines {
		b.clause = "DEFINE"
	}
	if err := f.checkNames(b, e); err != nil {
		return nil, err
	}
	value, err := b.value(e)
	if err != nil {
		return nil, err
	}
	return &logical.Formula{Value: m.located(value), Readings: f.readings, Range: m.locate(e.Outer)}, nil
}

// checkNames comes first, as in Flink. It also turns away what Flink crashes on.
func (f *formulaBinder) checkNames(b *exprBinder, e *sql.Expr) (err error) {
	e.Walk(func(part *sql.Expr) bool {
		switch {
		case err != nil:
		case part.Query != nil, part.Over != nil:
			err = f.unsupported(part.Range, "a subquery or OVER in %s", b.clause)
		case part.Kind == sql.Star && len(part.Path.Names) > 0:
			star := source.Range{Start: part.Range.End - 1, End: part.Range.End}
			refusal := f.invalid(star, "Unknown field '*'").Explain("pattern-expression.star", "variable", part.Path.String())
			err = f.replace(refusal, star, f.dialect.Quote(f.input.columns[f.timeColumn()].Name))
		case isNavigation(part) && len(part.Args) > 1:
			err = f.checkOffset(part)
		case f.isColumn(part):
			_, err = f.inputColumn(part.Path)
		}
		return err == nil
	})
	return err
}

// checkOffset is the parser's refusal of a navigation whose offset is anything but one number.
func (f *formulaBinder) checkOffset(e *sql.Expr) error {
	var found source.Range
	switch offset := e.Args[1]; {
	case offset.Kind == sql.Column:
		found = offset.Path.Names[0].Range
	case offset.Kind == sql.Number && len(e.Args) > 2:
		found = f.signBefore(",", e.Args[2].Outer.Start)
	default:
		return nil
	}
	return diag.Reject(parserException, "SQL parse failed. Encountered \"%s\" at %s.", f.code(found), f.start(found)).
		At(f.locate(found)).Explain("pattern-expression.offset", "function", e.Op)
}

// timeColumn returns the position of a column that is never NULL: the time, if the rows are ordered.
func (f *formulaBinder) timeColumn() int {
	if len(f.node.Order) == 0 {
		return 0
	}
	return f.node.Order[0].Column
}

func (f *formulaBinder) isColumn(e *sql.Expr) bool {
	return e.Kind == sql.Column && (len(e.Path.Names) > 1 || e.Path.Names[0].Quoted || !needsNoParentheses(e.Path.Names[0].Text))
}

func variableOf(path sql.Path) string {
	if len(path.Names) == 1 {
		return logical.AnyVariable
	}
	return path.Names[0].Text
}

func (f *formulaBinder) inputColumn(path sql.Path) (*typed.Expr, error) {
	plain, first := f.over(f.input), path.Names[0]
	switch known := slices.Contains(f.variables, first.Text); {
	case len(path.Names) == 1:
		return plain.column(path)
	case len(path.Names) > 2, !known && slices.Contains(f.input.names(), first.Text):
		return nil, f.unsupported(path.Range(), "a field of a row in MATCH_RECOGNIZE").Explain("pattern-expression.field", "code", path.String())
	case !known:
		return nil, f.unknownVariable(f.invalid(first.Range, "Table '%s' not found", first.Text), first)
	}
	return plain.columnOf(f.input, &relation{alias: first.Text, fields: f.input.relations[0].fields}, path, 1)
}

// column is the last row's value, unless a navigation or an aggregate says otherwise.
func (f *formulaBinder) column(path sql.Path) (*typed.Expr, error) {
	column, err := f.inputColumn(path)
	if err != nil {
		return nil, err
	}
	variable := variableOf(path)
	if variable != logical.AnyVariable && !slices.Contains(f.inPattern, variable) {
		f.Note(diag.Warn(f.locate(path.Range()), "pattern-ignored.no-rows", "name", variable, "variables", f.inPattern))
	}
	if f.aggregating {
		return column, nil
	}
	reading := f.navigation
	reading.Variable, reading.Value = variable, f.located(column)
	return f.read(reading, column.Name, column.Type, path.Range()), nil
}

// read adds a reading, and returns the column that stands for it.
func (f *formulaBinder) read(reading logical.Reading, name string, t *types.Type, at source.Range) *typed.Expr {
	reading.Type, reading.Range = t, cmp.Or(reading.Range, f.locate(at))
	f.readings = append(f.readings, reading)
	return &typed.Expr{Kind: typed.Column, Index: len(f.readings) - 1, Name: name, Type: t, Range: at}
}

func isNavigation(e *sql.Expr) bool {
	return e.Kind == sql.Call && slices.Contains([]string{"FIRST", "LAST", "PREV", "NEXT"}, e.Op) && len(e.Args) > 0
}

// patternCall binds the calls that mean something else, or nothing, outside MATCH_RECOGNIZE. It returns nil for any other.
func (b *exprBinder) patternCall(e *sql.Expr) (*typed.Expr, error) {
	f, isClock := b.formula, e.Op == "MATCH_ROWTIME" || e.Op == "MATCH_PROCTIME"
	switch {
	case f == nil && (isClock || isNavigation(e) && (e.Op == "FIRST" || e.Op == "LAST")) && b.Function(e.Op) == nil:
		return nil, b.onlyInPatterns(e)
	case f == nil:
		return nil, nil
	case isNavigation(e):
		return f.navigate(b, e)
	case b.aggregateOf(e) != nil:
		return f.aggregate(b, e)
	case isClock:
		return f.clock(e)
	case e.Op == "CLASSIFIER":
		return f.read(logical.Reading{Kind: logical.ReadUnplanned, Signature: "CLASSIFIER()"}, e.Op, types.String(), e.Range), nil
	case e.Op == "MATCH_NUMBER":
		form := "MATCH_NUMBER ()"
		if f.Has(release.CallsPrintWithoutSpace) {
			form = "MATCH_NUMBER()"
		}
		if f.Has(release.MatchNumberListsItsForm) {
			form += ".\nSupported signatures are:\n'" + form + "'"
		}
		return nil, f.invalid(e.Range, "No match found for function signature %s", form).
			Explain("pattern-expression.unplanned", "code", "MATCH_NUMBER()")
	}
	return nil, nil
}

func (b *exprBinder) onlyInPatterns(e *sql.Expr) error {
	if _, err := bindEach(e.Args, b.bind); err != nil {
		return err
	}
	qualify := func(path sql.Path) string {
		if owners := b.scope.owners(path.Names[0].Text); len(owners) == 1 && len(path.Names) == 1 {
			return owners[0].alias
		}
		return variableOf(path)
	}
	f := b.invalid(e.Range, "Function '%s' can only be used in MATCH_RECOGNIZE", b.unparsed(e, qualify))
	if !isNavigation(e) {
		return f.Explain("pattern-expression.outside", "function", e.Op)
	}
	return b.replace(f.Explain("pattern-expression.outside-value", "function", e.Op), e.Path.Range(), e.Op+"_VALUE")
}

// phase binds RUNNING or FINAL before a call.
func (f *formulaBinder) phase(b *exprBinder, e *sql.Expr) (*typed.Expr, error) {
	word := source.Range{Start: e.Outer.Start, End: e.Args[0].Outer.Start}
	if f.defines {
		refusal := f.refuse(e, "Cannot use RUNNING/FINAL in DEFINE '%s'", "pattern-expression.phase")
		return nil, f.replace(refusal, word.To(e.Args[0].Outer), f.code(e.Args[0].Outer))
	}
	bound, err := b.bind(e.Args[0])
	if err != nil || e.Op == "FINAL" {
		return bound, err
	}
	reading := logical.Reading{Kind: logical.ReadUnplanned, Signature: "RUNNING(" + bound.Type.Summary(f.Release) + ")"}
	return f.read(reading, e.Op, bound.Type, e.Range), nil
}

func (f *formulaBinder) refuse(e *sql.Expr, format, key string) *diag.Failure {
	return f.invalid(e.Range, format, f.unparsed(e, variableOf)).Explain(key, "code", f.code(e.Outer))
}

// inside returns the variables that a call's first argument reads, and the first navigation and aggregate there.
func (f *formulaBinder) inside(e *sql.Expr) (variables []string, navigation, aggregate *sql.Expr) {
	for _, arg := range e.Args {
		arg.Walk(func(part *sql.Expr) bool {
			switch {
			case isNavigation(part):
				navigation = cmp.Or(navigation, part)
			case f.aggregateOf(part) != nil:
				aggregate = cmp.Or(aggregate, part)
			case f.isColumn(part) && !slices.Contains(variables, variableOf(part.Path)):
				variables = append(variables, variableOf(part.Path))
			}
			return true
		})
	}
	return variables, navigation, aggregate
}

func (f *formulaBinder) navigate(b *exprBinder, e *sql.Expr) (*typed.Expr, error) {
	toNeighbour := e.Op == "PREV" || e.Op == "NEXT"
	offset, ok := 0, len(e.Args) == 1
	if toNeighbour {
		offset = 1
	}
	if len(e.Args) == 2 && e.Args[1].Kind == sql.Number {
		number, err := strconv.Atoi(e.Args[1].Text)
		offset, ok = number, err == nil && number >= 0
	}
	variables, navigation, aggregate := f.inside(e)
	switch {
	case !ok || f.aggregating && (toNeighbour || offset > 0 || e.Op == "FIRST") || e.Op == "NEXT" && offset == 0:
		return nil, f.unsupported(e.Range, "%s", f.code(e.Outer))
	case toNeighbour && !f.defines:
		return nil, f.offerLast(f.refuse(e, "Cannot use PREV/NEXT in MEASURE '%s'", "pattern-expression.neighbour"), e, offset)
	case aggregate != nil:
		return nil, f.refuse(aggregate, "Cannot use aggregation in navigation '%s'", "pattern-expression.nested")
	case navigation != nil && !toNeighbour:
		return nil, f.refuse(navigation, "Cannot nest PREV/NEXT under LAST/FIRST '%s'", "pattern-expression.nested")
	case len(variables) > 1:
		return nil, f.refuse(e, "Multiple pattern variables in '%s'", "pattern-expression")
	case len(variables) == 0 && (toNeighbour || !f.Has(release.NavigationOfConstants)):
		return nil, f.refuse(e, "Null parameters in '%s'", "pattern-expression.constant")
	}
	outer := f.navigation
	defer func() { f.navigation = outer }()
	f.navigation = logical.Reading{Offset: offset, Navigates: !toNeighbour}
	if e.Op == "FIRST" {
		f.navigation.Kind = logical.ReadFirst
	}
	bound, err := b.value(e.Args[0])
	if err == nil && toNeighbour && offset > 0 {
		reading := logical.Reading{Kind: logical.ReadNeighbour, Signature: e.Op, Offset: offset, Variable: variables[0]}
		if bound.Kind == typed.Column {
			reading.Column = bound.Name
		}
		return f.read(reading, e.Op, bound.Type.WithNotNull(false), e.Range), nil
	}
	return bound, err
}

func (f *formulaBinder) offerLast(refusal *diag.Failure, e *sql.Expr, offset int) *diag.Failure {
	if e.Op != "PREV" {
		return refusal
	}
	return f.replace(refusal, e.Range, fmt.Sprintf("LAST(%s, %d)", f.code(e.Args[0].Outer), offset))
}

func (f *formulaBinder) aggregate(b *exprBinder, e *sql.Expr) (*typed.Expr, error) {
	variables, _, inner := f.inside(e)
	switch {
	case inner != nil:
		at := source.Range{Start: e.Range.Start, End: inner.Range.End - len(")")}
		return nil, f.rewritten().invalid(at, "Aggregate expressions cannot be nested").
			Explain("sql-aggregate-place.nested", "inner", f.code(inner.Range), "outer", e.Op)
	case e.Distinct:
		return nil, f.refuse(e, "DISTINCT/ALL not allowed with %s function", "pattern-expression.distinct")
	case len(variables) > 1:
		return nil, f.refuse(e, "Multiple pattern variables in '%s'", "pattern-expression")
	case b.aggregateOf(e).NeedsOver:
		return nil, f.unsupported(e.Range, "%s in MATCH_RECOGNIZE", e.Op)
	}
	f.aggregating = true
	call, err := b.typeAggregate(e, b.aggregateOf(e), false)
	f.aggregating = false
	if err != nil {
		return nil, err
	}
	call.Args = f.allLocated(call.Args)
	reading := logical.Reading{Kind: logical.ReadAggregate, Call: call}
	switch {
	case call.Filter != nil:
		reading.Kind, reading.Signature = logical.ReadUnplanned, "FILTER("+call.Type.Summary(f.Release)+", "+call.Filter.Type.Summary(f.Release)+")"
	case len(variables) == 1:
		reading.Variable = variables[0]
	case len(call.Args) == 0:
		reading.Variable = logical.AnyVariable
	}
	return f.read(reading, e.Op, call.Type, e.Range), nil
}

func (f *formulaBinder) clock(e *sql.Expr) (*typed.Expr, error) {
	if f.aggregating || len(e.Args) > 1 || len(e.Args) == 1 && (e.Op == "MATCH_PROCTIME" || e.Args[0].Kind != sql.Column) {
		return nil, f.unsupported(e.Range, "%s", f.code(e.Outer))
	}
	kind, t := logical.ReadRowtime, types.Sized(types.Timestamp, 3).WithNotNull(true).WithAttribute(types.Rowtime)
	if e.Op == "MATCH_PROCTIME" {
		kind, t = logical.ReadProctime, t.WithAttribute(types.Proctime)
		if f.Has(release.LocalZonedProctime) {
			t = types.Sized(types.TimestampLTZ, 3).WithNotNull(true).WithAttribute(types.Proctime)
		}
	}
	if len(e.Args) == 1 {
		column, err := f.inputColumn(e.Args[0].Path)
		if err != nil {
			return nil, err
		}
		t = column.Type
		if t.Attribute != types.Rowtime {
			return nil, f.wrapped(diag.Validation("The function MATCH_ROWTIME requires argument to be a row time attribute type, but is '%s'.", f.typeName(t)).
				At(f.locate(e.Args[0].Range)).Explain("pattern-expression.rowtime", "column", column.Name))
		}
	}
	return f.read(logical.Reading{Kind: kind}, e.Op, t, e.Range), nil
}

// unparsed prints an expression as Flink's validator does, with each column qualified and in backticks.
func (b *binder) unparsed(e *sql.Expr, qualify func(sql.Path) string) string {
	args := mapEach(e.Args, func(arg *sql.Expr) string { return b.unparsed(arg, qualify) })
	switch {
	case e.Kind == sql.Column:
		return "`" + qualify(e.Path) + "`.`" + e.Path.Last().Text + "`"
	case e.Kind == sql.Infix && len(args) == 2:
		return args[0] + " " + e.Op + " " + args[1]
	case e.Kind == sql.Prefix && isNavigationPhase(e):
		return e.Op + " " + args[0]
	case e.Kind != sql.Call:
		return b.oneLine(e.Range)
	case e.Distinct:
		args[0] = "DISTINCT " + args[0]
	case isNavigation(e) && len(args) == 1 && (e.Op == "PREV" || e.Op == "NEXT"):
		args = append(args, "1")
	case isNavigation(e) && len(args) == 1:
		args = append(args, "0")
	}
	return e.Op + "(" + strings.Join(args, ", ") + ")"
}

func isNavigationPhase(e *sql.Expr) bool { return e.Op == "RUNNING" || e.Op == "FINAL" }
