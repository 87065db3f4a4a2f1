package tablebind

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
)

// OverWindow is what Over builds. Preceding and Following may be nil.
type OverWindow struct {
	// Op is the call of Table.window.
	Op                                 Op
	Partition                          []*expr.Node
	Order, Preceding, Following, Alias *expr.Node
}

// The positions of the arguments of an over call, once it has its window. The partition keys come last.
const (
	overAggregate = iota
	overOrder
	overPreceding
	overFollowing
	overPartition
)

// SelectOver is the select after an Over window.
func (op Op) SelectOver(input logical.Node, window OverWindow, fields []*expr.Node) (logical.Node, error) {
	op.offerWindow(input, window.Alias)
	declared := window.Op.scope(input)
	parts, err := declared.expand(append([]*expr.Node{window.Order}, window.Partition...))
	if err != nil {
		return nil, err
	}
	if len(parts) == 0 {
		return nil, diag.Unsupported("an Over window ordered by no column").At(window.Order.Range)
	}
	window.Order, window.Partition = parts[0], parts[1:]
	for _, part := range append(slices.Clone(window.Partition), window.Order) {
		if err = declared.checkNames(part); err != nil {
			return nil, err
		}
	}
	s := op.scope(input)
	s.over = &window
	return s.project(fields)
}

// frameBound returns the symbol of UNBOUNDED_ROW or one of its kin.
func frameBound(node *expr.Node) (name string, ok bool) {
	if node.Kind == expr.Call {
		switch node.Name {
		case "unboundedRow":
			name = "UNBOUNDED_ROW"
		case "unboundedRange":
			name = "UNBOUNDED_RANGE"
		case "currentRow":
			name = "CURRENT_ROW"
		case "currentRange":
			name = "CURRENT_RANGE"
		}
	}
	return name, name != ""
}

// attachWindow replaces the alias in an over call with the parts of its window.
func (s *scope) attachWindow(node *expr.Node) ([]*expr.Node, error) {
	if !node.IsCall("over") || len(node.Args) != 2 {
		return rewriteArgs(node, s.attachWindow)
	}
	w, call := s.over, node.Args[0]
	if w == nil || !sameTree(node.Args[1], w.Alias) {
		return nil, s.unknownOverWindow(node.Args[1])
	}
	if s.Has(release.OffsetFunctions) && call.Kind != expr.Call {
		return nil, s.overWithoutAggregate(node, "UnresolvedReferenceExpression", "UnresolvedCallExpression")
	}
	preceding, following, err := s.frame(call)
	return []*expr.Node{withArgs(node, append([]*expr.Node{call, w.Order, preceding, following}, w.Partition...))}, err
}

func (s *scope) frame(call *expr.Node) (preceding, following *expr.Node, err error) {
	preceding, following = s.over.Preceding, s.over.Following
	if call.IsCall("lag") || call.IsCall("lead") {
		if preceding != nil {
			return nil, nil, diag.Validation("LEAD/LAG functions do not support providing RANGE/ROW bounds.").
				At(preceding.Range).Explain("over-call.offset", "function", call.Name)
		}
		return &expr.Node{Kind: expr.Literal}, &expr.Node{Kind: expr.Literal}, nil
	}
	if preceding == nil {
		preceding = &expr.Node{Kind: expr.Call, Name: "unboundedRange"}
	}
	current := !s.Has(release.PlannerTypesCalls)
	switch {
	case following != nil:
	case isLiteralOf(preceding, types.BigInt), preceding.IsCall("unboundedRow"), current && preceding.IsCall("currentRow"):
		following = &expr.Node{Kind: expr.Call, Name: "currentRow"}
	case isLiteralOf(preceding, types.IntervalDayTime), preceding.IsCall("unboundedRange"),
		current && preceding.IsCall("currentRange"):
		following = &expr.Node{Kind: expr.Call, Name: "currentRange"}
	default:
		return nil, nil, s.badSize(preceding, "An over window expects literal or unbounded bounds for preceding.")
	}
	return preceding, following, nil
}

func (s *scope) unknownOverWindow(alias *expr.Node) *diag.Failure {
	failure := diag.Validation("Could not resolve over call.").At(alias.Range)
	if s.over == nil {
		return failure.Explain("over-call", "code", quote(alias))
	}
	window := reference(alias, s.over.Alias.Name)
	return failure.Explain("over-call.other", "code", quote(alias), "window", window).
		Propose(diag.Say("window-property.use", "code", window), fix.Replace(alias.Range, window))
}

func (s *scope) overWithoutAggregate(node *expr.Node, found, wanted string) *diag.Failure {
	const expressions = "org.apache.flink.table.expressions."
	return diag.Reject("java.lang.ClassCastException", "%s",
		s.castMessage(expressions+found, expressions+wanted, inApplication)).
		At(node.Args[0].Range).Explain("over-call.scalar", "code", quote(node.Args[0]))
}

func (s *scope) typeOver(node *expr.Node, args []item) (*types.Type, error) {
	if len(args) < overPartition {
		return nil, diag.Unsupported("%s", Summarize(node))
	}
	old := s.Has(release.PlannerTypesCalls)
	refuse := func(cause string) *diag.Failure {
		if old {
			return diag.Validation("%s", cause)
		}
		return s.invalidCall(node, typedOf(args), cause)
	}
	if old {
		if err := s.checkOverAsPlanner(args); err != nil {
			return nil, err
		}
	}
	order := args[overOrder]
	timed := order.typed.Type.Attribute != types.Regular && (!old || order.typed.Kind == typed.Column)
	if !timed && !old {
		return nil, s.explainTimeAttribute(
			refuse("Second argument in OVER window must be a TIME ATTRIBUTE, but is: "+order.typed.Type.String()), order.node)
	}
	if bound := args[overPreceding]; bound.typed.Type.Root == types.IntervalDayTime && bound.typed.Type.Conversion == "" && !old {
		millis := "lit(" + strconv.FormatInt(bound.typed.Value.Int(), 10) + "L).millis()"
		return nil, diag.Table("Unexpected error in type inference logic of function 'over'. This is a bug.").At(bound.node.Range).
			CausedBy("java.util.NoSuchElementException", "No value present").Explain("over-call.duration").
			Propose(diag.Say("window-property.use", "code", millis), fix.Rename(bound.node.Range, millis))
	}
	if cause, culprit := frameFlaw(args[overPreceding], args[overFollowing]); cause != "" {
		return nil, refuse(cause).At(culprit.Range).Explain("over-call.frame", "code", quote(culprit))
	}
	if !timed {
		return nil, s.explainTimeAttribute(refuse("Ordering must be defined on a time attribute."), order.node)
	}
	if call := args[overAggregate].typed; call.Kind == typed.Column {
		s.refuseLater(s.overWithoutAggregate(node, "FieldReferenceExpression", "CallExpression"))
	} else if !s.isAggregateCall(call) {
		s.refuseLater(diag.Table("Unexpected expression: %s", s.summary(call)).At(call.Range).
			Explain("over-call.scalar", "code", quote(node.Args[0])))
	}
	return args[overAggregate].typed.Type, nil
}

func (s *scope) checkOverAsPlanner(args []item) error {
	if call := args[overAggregate].node; !s.isAggregate(call) {
		return diag.Validation("OVER can only be applied on an aggregation.").At(call.Range).
			Explain("over-call.scalar", "code", quote(call))
	}
	for _, key := range args[overPartition:] {
		if key.typed.Kind != typed.Column {
			return diag.Validation("Invalid PartitionBy expression: %s. Expression must be a resolved field reference.",
				s.plannerSummary(key.typed)).At(key.node.Range).Explain("over-call.partition", "code", quote(key.node))
		}
	}
	return nil
}

// frameFlaw returns Flink's complaint about the bounds of a frame, and the bound at fault.
func frameFlaw(preceding, following item) (cause string, culprit *expr.Node) {
	if preceding.typed.Type.Root == types.Null && following.typed.Type.Root == types.Null {
		return "", nil
	}
	for i, bound := range []item{preceding, following} {
		side, root := [...]string{"Preceding", "Following"}[i], bound.typed.Type.Root
		switch {
		case bound.typed.Kind != typed.Literal, root != types.BigInt && root != types.IntervalDayTime && root != types.Symbol:
			return side + " must be a row interval or time interval literal.", bound.node
		case root == types.BigInt && bound.typed.Value.Int() <= 0:
			return side + " row interval must be larger than 0.", bound.node
		case root == types.IntervalDayTime && bound.typed.Value.Int() < 0:
			return side + " time interval must be equal or larger than 0.", bound.node
		}
	}
	if countsRows(preceding.typed) != countsRows(following.typed) {
		return "Preceding and following must be of same interval type.", following.node
	}
	return "", nil
}

func countsRows(bound *typed.Expr) bool {
	name := bound.Value.Str()
	return bound.Type.Root == types.BigInt || bound.Type.Root == types.Null || name == "UNBOUNDED_ROW" || name == "CURRENT_ROW"
}

func frameExtent(bound *typed.Expr, ifAbsent int64) int64 {
	switch name := bound.Value.Str(); {
	case bound.Value.IsNull():
		return ifAbsent
	case name == "UNBOUNDED_ROW" || name == "UNBOUNDED_RANGE":
		return logical.Unbounded
	case bound.Type.Root == types.Symbol:
		return 0
	}
	return bound.Value.Int()
}

// applyOver computes the over calls among exprs in a node of their own, and returns exprs as they read from it.
func (s *scope) applyOver(input logical.Node, exprs []*typed.Expr) (logical.Node, []*typed.Expr) {
	if s.over == nil {
		return input, exprs
	}
	var over *logical.Over
	var replaceCall func(*typed.Expr) *typed.Expr
	replaceCall = func(e *typed.Expr) *typed.Expr {
		if !e.IsCall("over") {
			return mapArgs(e, replaceCall)
		}
		if over == nil {
			over = s.overNode(input, e.Args)
		} else if over.Rows != countsRows(e.Args[overPreceding]) {
			s.refuseLater(diag.Table("Sql optimization: Cannot generate a valid execution plan for the given query: ").At(e.Range).
				Explain("over-call.offset", "function", "lag"))
		}
		over.Columns = append(over.Columns, types.Field{Name: "w0$o" + strconv.Itoa(len(over.Calls)), Type: e.Type})
		over.Calls = append(over.Calls, s.overCall(e.Args[overAggregate]))
		return typed.NewColumn(over.Columns, len(over.Columns)-1, e.Range)
	}
	replaced := lists.Map(exprs, replaceCall)
	if over == nil {
		return input, exprs
	}
	over.Untranslatable = s.refusal
	return over, replaced
}

// overCall is like aggregateCall. Of a distinct aggregate the planner keeps only the first argument, and 1.11 knows none.
func (s *scope) overCall(e *typed.Expr) logical.AggregateCall {
	call := s.aggregateCall(e)
	if call.Distinct {
		call.Args = call.Args[:min(len(call.Args), 1)]
		if s.Has(release.PlannerTypesCalls) {
			s.refuseLater(s.unknownCall(e.Args[0]).At(e.Range).Explain("over-call.distinct"))
		}
	}
	return call
}

func (s *scope) overNode(input logical.Node, args []*typed.Expr) *logical.Over {
	order, descending := sortDirection(args[overOrder])
	input, positions := s.asColumns(input, append([]*typed.Expr{order}, args[overPartition:]...))
	return &logical.Over{
		Base:      s.over.Op.base(slices.Clone(columnsOf(input)), input),
		Partition: positions[1:],
		Order:     []logical.SortKey{{Column: positions[0], Descending: descending, NullsFirst: !descending}},
		Rows:      countsRows(args[overPreceding]),
		Preceding: frameExtent(args[overPreceding], logical.Unbounded), Following: frameExtent(args[overFollowing], 0),
		FromCurrentRow: strings.HasPrefix(args[overPreceding].Value.Str(), "CURRENT_"),
	}
}
