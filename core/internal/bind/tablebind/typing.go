package tablebind

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
)

// Calls that exist only between typing and lowering, beside the structural functions.
const (
	// subqueryMarker is a table, by its Index among the scope's subqueries.
	subqueryMarker = "subquery"
	// sqlMarker wraps what callSql gave, which Flink cannot look into.
	sqlMarker = "callSql"
	// windowMarker is a group window's alias.
	windowMarker = "window"
)

// typeOf gives a node its type. Only flatten gives other than one item.
func (s *scope) typeOf(node *expr.Node) ([]item, error) {
	var args []item
	for _, arg := range node.Args {
		items, err := s.typeOf(arg)
		if err != nil {
			s.partial = append(s.partial, args...)
			return nil, err
		}
		args = append(args, items...)
	}
	if node.IsCall("flatten") {
		return s.flatten(node, args)
	}
	result, err := s.typeNode(node, args)
	if err == nil && node.Kind == expr.Call && result.Type.Is(types.Constructed) {
		_, err = s.Budget.Bounded(result.Type)
	}
	if err != nil {
		s.partial = append(s.partial, args...)
		return nil, diag.AsFailure(err).At(node.Range)
	}
	if node.Kind == expr.Call && node.Text.Text != "" {
		if s.spelled == nil {
			s.spelled = map[*typed.Expr]string{}
		}
		s.spelled[result] = node.Text.Text
	}
	return []item{{node, result}}, nil
}

func (s *scope) typeNode(node *expr.Node, args []item) (*typed.Expr, error) {
	switch node.Kind {
	case expr.Ref:
		return s.typeReference(node)
	case expr.Literal, expr.TypeLiteral, expr.Symbol:
		return s.typeLiteral(node), nil
	case expr.SQL:
		return s.typeSQL(node)
	case expr.Table:
		table, _ := node.Object.(logical.Node)
		return s.subquery(table, node), nil
	case expr.Lookup:
		return nil, diag.Unsupported("a table function outside joinLateral")
	default:
		return s.typeCall(node, args)
	}
}

func (s *scope) typeLiteral(node *expr.Node) *typed.Expr {
	if isLiteralOf(node, types.Array) {
		class := node.Type.Conversion
		failure := diag.Reject("java.lang.ClassCastException", "%s", s.castMessage(class, "java.util.List", inJDK))
		failure.Propose(diag.Say("literal-value.use", "code", fix.ArrayOf(node.Range)), fix.Replace(node.Range, fix.ArrayOf(node.Range)))
		s.refuseLater(failure.At(node.Range).Explain("literal-value.array"))
	}
	return typed.Constant(node)
}

// Where the two classes of a ClassCastException come from.
const (
	inJDK         = "are in module java.base of loader 'bootstrap'"
	inApplication = "are in unnamed module of loader 'app'"
)

// castMessage words a ClassCastException as the release's JDK does.
func (s *scope) castMessage(from, to, where string) string {
	if !s.Has(release.JVMNamesModules) {
		return from + " cannot be cast to " + to
	}
	return "class " + from + " cannot be cast to class " + to + " (" + from + " and " + to + " " + where + ")"
}

func (s *scope) typeReference(node *expr.Node) (*typed.Expr, error) {
	if index := types.IndexOf(s.columns, node.Name); index >= 0 {
		return typed.NewColumn(s.columns, index, node.Range), nil
	}
	if view := s.View(node.Name); view != nil {
		table, err := view.Read()
		if err != nil {
			return nil, err
		}
		return s.subquery(table, node), nil
	}
	marker := typed.NewCall(windowMarker, s.window.Type, node.Range)
	marker.Value = value.String(node.Name)
	return marker, nil
}

func (s *scope) subquery(table logical.Node, node *expr.Node) *typed.Expr {
	marker := typed.NewCall(subqueryMarker, types.RowOf(columnsOf(table)...).WithNotNull(true), node.Range)
	marker.Index, marker.Value = len(s.subqueries), value.String(node.Name)
	s.subqueries = append(s.subqueries, table)
	return marker
}

func (s *scope) typeCall(node *expr.Node, items []item) (*typed.Expr, error) {
	args := typedOf(items)
	call := func(t *types.Type, err error) (*typed.Expr, error) {
		if err != nil {
			return nil, err
		}
		return typed.NewCall(node.Name, t, node.Range, args...), nil
	}
	if bound, ok := frameBound(node); ok {
		return typed.NewSymbol("OverWindowRange", bound, node.Range), nil
	}
	switch {
	case node.IsCall("as"):
		return call(s.typeAlias(node, args))
	case node.IsCall("asc"), node.IsCall("desc"), node.IsCall("distinct"):
		return call(s.typeModifier(node, items))
	case node.IsCall("over"):
		return call(s.typeOver(node, items))
	case isWindowProperty(node):
		return call(s.typeWindowProperty(node, args))
	case node.IsCall("rangeTo"):
		return nil, s.strayRange(node)
	case node.IsCall("in") && len(args) == 2 && args[1].IsCall(subqueryMarker):
		return call(s.typeInTable(node, args))
	case userFunction(node) != nil:
		return s.typeUserCall(node, args)
	case s.isAggregate(node):
		return call(s.typeAggregate(node, items))
	}
	result, err := s.typeScalar(node, args)
	if err != nil {
		s.explainSQLCast(diag.AsFailure(err), node)
		return nil, s.proposeReferences(diag.AsFailure(err), items)
	}
	s.warnOfCall(node, items, result)
	return result, nil
}

func typedOf(items []item) []*typed.Expr {
	return lists.Map(items, func(it item) *typed.Expr { return it.typed })
}

// respell names a function in Flink's message as the user typed it.
func respell(failure *diag.Failure, node *expr.Node) *diag.Failure {
	const opening = "Invalid function call:\n"
	if rest, ok := strings.CutPrefix(failure.Message, opening+node.Name+"("); ok {
		failure.Message = opening + spelling(node) + "(" + rest
	}
	return failure
}

func (s *scope) invalidCall(node *expr.Node, args []*typed.Expr, cause string) *diag.Failure {
	names := lists.Map(args, func(arg *typed.Expr) string { return s.typeName(arg.Type) })
	return diag.Validation("Invalid function call:\n%s(%s)", spelling(node), strings.Join(names, ", ")).
		CausedBy(diag.ValidationException, "%s", cause)
}

// plannerType is the type that a call has after passing through the planner's old type information.
func (s *scope) plannerType(t *types.Type) *types.Type {
	return t.WithNotNull(t.NotNull && !s.Has(release.PlannerTypesCalls))
}

func (s *scope) typeAlias(node *expr.Node, args []*typed.Expr) (*types.Type, error) {
	isNoName := func(arg *typed.Expr) bool { return arg.Kind != typed.Literal || !arg.Type.Is(types.CharacterStrings) }
	if len(args) < 2 || slices.ContainsFunc(args[1:], isNoName) {
		return nil, s.invalidCall(node, args, "Invalid input arguments.").Explain("column-selection.alias", "code", quote(node))
	}
	return args[0].Type, nil
}

func (s *scope) typeModifier(node *expr.Node, args []item) (*types.Type, error) {
	if len(args) != 1 {
		return nil, s.invalidCall(node, typedOf(args), "Invalid number of arguments.").
			Explain("column-selection.several", "code", quote(node), "count", len(args))
	}
	if node.Name == "distinct" && s.Has(release.PlannerTypesCalls) && !s.isAggregate(args[0].node) {
		return nil, s.explainDistinct(diag.Validation("Distinct modifier cannot be applied to %s! It can only be applied to an "+
			"aggregation expression, for example, 'a.count.distinct which is equivalent with COUNT(DISTINCT a).",
			s.plannerSummary(args[0].typed)), node)
	}
	return s.plannerType(args[0].typed.Type), nil
}

func (s *scope) typeAggregate(node *expr.Node, args []item) (*types.Type, error) {
	site := aggregate.Site{Release: s.Release, Range: node.Range, Grouped: s.keyed}
	result, err := aggregate.Lookup(node.Name, s.Release).TypeInAPI(typedOf(args), site)
	if err != nil {
		failure := respell(diag.AsFailure(err), node)
		if len(args) != 1 && s.Has(release.PlannerTypesCalls) {
			failure.Message, failure.Cause = "Invalid number of arguments for function.", nil
		}
		return nil, s.proposeForAggregate(failure, node, args)
	}
	s.warnOfAverage(node, args)
	return result, nil
}

func (s *scope) strayRange(node *expr.Node) *diag.Failure {
	failure := diag.Table("Could not get a type inference for function: rangeTo")
	if s.Has(release.PlannerTypesCalls) {
		failure = diag.Table("Unsupported function definition: rangeTo")
	}
	return failure.Explain("column-selection.range", "code", quote(node)).
		Propose(diag.Say("column-selection.wrap"), fix.Replace(node.Range, fix.Call("withColumns", fix.It)))
}

// flatten gives one item for each field of a composite value.
func (s *scope) flatten(node *expr.Node, args []item) ([]item, error) {
	if len(args) != 1 {
		return nil, diag.Validation("Invalid number of arguments for flattening.").At(node.Range).
			Explain("column-selection.several", "code", quote(node), "count", len(args))
	}
	whole := args[0]
	if !whole.typed.Type.IsComposite() {
		return args, nil
	}
	items := make([]item, len(whole.typed.Type.Fields))
	for i, field := range whole.typed.Type.Fields {
		key := textLiteral(field.Name)
		get := expr.NewCall("get", node.Range, whole.node, key)
		part, err := s.typeScalar(get, []*typed.Expr{whole.typed, s.typeLiteral(key)})
		if err != nil {
			return nil, err
		}
		items[i] = item{get, part}
	}
	return items, nil
}

func textLiteral(text string) *expr.Node {
	return &expr.Node{Kind: expr.Literal, Value: value.String(text), Type: types.Sized(types.Char, len(text)).WithNotNull(true)}
}
