package tablebind

import (
	"slices"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
)

// TemporalFunction is Table.createTemporalTableFunction.
func (op Op) TemporalFunction(input logical.Node, time, key *expr.Node) (*catalog.TemporalFunction, error) {
	s := op.scope(input)
	var positions [2]int
	for i, node := range []*expr.Node{time, key} {
		resolved, err := s.resolveOne(node)
		if err != nil {
			return nil, err
		}
		if resolved.typed.Kind != typed.Column {
			return nil, unsupportedInTemporalFunction("over the expression", node)
		}
		positions[i] = resolved.typed.Index
	}
	return &catalog.TemporalFunction{Node: input, Time: positions[0], Key: positions[1]}, nil
}

// JoinLateral is Table.joinLateral and Table.leftOuterJoinLateral. The predicate may be nil.
func (op Op) JoinLateral(left logical.Node, call *expr.Node, kind logical.JoinKind, predicate *expr.Node) (logical.Node, error) {
	op.Offer(left)
	looked, err := op.lookUp([]*expr.Node{call})
	if err != nil {
		return nil, err
	}
	call, aliases := withoutAliases(looked[0])
	if f := userFunction(call); f != nil && f.GivesRows && !f.Aggregates {
		return op.correlate(left, call, aliases, kind, predicate)
	}
	function, ok := call.Object.(*catalog.TemporalFunction)
	if !ok {
		return nil, op.notATableFunction(left, call)
	}
	if len(call.Args) != 1 {
		return nil, diag.Unsupported("a temporal table function with %d arguments", len(call.Args)).At(call.Range)
	}
	time, err := op.scope(left).resolveOne(call.Args[0])
	if err != nil {
		return nil, err
	}
	if !time.typed.Type.Is(types.Timestamps) {
		return nil, op.scope(left).invalidCall(call, []*typed.Expr{time.typed}, "Invalid input arguments.").At(time.node.Range).
			Explain("not-time-attribute", "name", quote(time.node), "type", time.typed.Type)
	}
	if time.typed.Kind != typed.Column {
		return nil, unsupportedInTemporalFunction("at the time", time.node)
	}
	right, err := op.versions(function, call, aliases)
	if err != nil {
		return nil, err
	}
	s := op.scope(left, right)
	condition, err := s.joinCondition(predicate, kind != logical.Inner)
	if err != nil {
		return nil, err
	}
	if call.Text.Text == "" && !op.Has(release.InlineTemporalFunctions) {
		s.refuseLater(diag.Table("Cannot generate a valid execution plan for the given query: ").At(call.Range).
			Explain("function-kind.unregistered"))
	}
	return &logical.TemporalJoin{
		Base: s.node(s.columns, left, right), Kind: kind, Condition: condition, Function: true,
		LeftTime: time.typed.Index, RightTime: function.Time, RightKey: []int{function.Key},
	}, nil
}

func (op Op) notATableFunction(left logical.Node, call *expr.Node) error {
	if _, err := op.scope(left).resolveOne(call); err != nil {
		return err
	}
	kind := "an"
	if op.Has(release.StringExpressions) {
		kind = "a string"
	}
	return op.wrongFunctionKind(call, "A lateral join only accepts "+kind+
		" expression which defines a table function call that might be followed by some alias.")
}

// versions returns a temporal function's table under the names that the call gives its columns.
func (op Op) versions(function *catalog.TemporalFunction, call *expr.Node, aliases []*expr.Node) (logical.Node, error) {
	columns := columnsOf(function.Node)
	if len(aliases) == 0 {
		return function.Node, nil
	}
	renamed, err := aliased(columns, call, aliases)
	return &logical.Project{Base: op.base(renamed, function.Node), Exprs: references(columns, 0, len(columns))}, err
}

// aliased returns the columns of a function's table under the names that its call gives them, if it gives any.
func aliased(columns []types.Field, call *expr.Node, aliases []*expr.Node) ([]types.Field, error) {
	if len(aliases) > 0 && len(aliases) != len(columns) {
		return nil, diag.Validation("List of column aliases must have same degree as table; the returned table of function '%s' "+
			"has %d columns, whereas alias list has %d columns", spelling(call), len(columns), len(aliases)).At(aliases[0].Range).
			Explain("too-many-aliases", "given", len(aliases), "count", len(columns), "columns", types.Names(columns))
	}
	renamed := slices.Clone(columns)
	for i, alias := range aliases {
		renamed[i].Name = alias.Value.Str()
	}
	return renamed, nil
}

func unsupportedInTemporalFunction(where string, node *expr.Node) *diag.Failure {
	what := "a temporal table function " + where + " %s"
	return diag.Unsupported(what, Summarize(node)).At(node.Range).Explain("unsupported", "what", fix.Format(what, quote(node)))
}
