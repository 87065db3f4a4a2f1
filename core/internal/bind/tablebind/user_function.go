package tablebind

import (
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
)

// userFunction returns the function of the program's that a node calls, or nil.
func userFunction(node *expr.Node) *typed.UserFunction {
	f, _ := node.Object.(*typed.UserFunction)
	return f
}

func withoutAliases(node *expr.Node) (call *expr.Node, aliases []*expr.Node) {
	if node.IsCall("as") && len(node.Args) > 0 {
		return node.Args[0], node.Args[1:]
	}
	return node, nil
}

func (s *scope) typeUserCall(node *expr.Node, args []*typed.Expr) (*typed.Expr, error) {
	f := userFunction(node)
	if f.GivesRows && !s.takesRows {
		return nil, diag.Unsupported("%s in %s", f.Name, s.Method)
	}
	return function.CallUser(f, args, typed.TableAPI, node.Range)
}

// needsNewerTypes is for map and flatMap, which on 1.11 take few functions but those of registerFunction.
func (op Op) needsNewerTypes(call *expr.Node) error {
	if f := userFunction(call); f != nil && !f.Legacy && !op.Has(release.NewFunctionsEverywhere) {
		return diag.Unsupported("%s in %s", f.Name, op.Method).At(call.Range).
			Explain("user-function.types", "name", f.Name, "release", op.Release)
	}
	return nil
}

// unnest appends to each row of the input the rows of a function's table, under the names that its call gives them.
func (s *scope) unnest(input logical.Node, rows *typed.Expr, call *expr.Node, aliases []*expr.Node) (*logical.Unnest, error) {
	fields, err := aliased(rows.Type.Elem.Fields, call, aliases)
	return &logical.Unnest{Base: s.node(slices.Concat(columnsOf(input), fields), input), Collection: rows}, err
}

func (op Op) callTable(input logical.Node, call *expr.Node, aliases []*expr.Node) (*logical.Unnest, error) {
	s := op.scope(input)
	s.takesRows = true
	rows, err := s.resolveOne(call)
	if err != nil {
		return nil, err
	}
	return s.unnest(input, s.lower(rows.typed), call, aliases)
}

// correlate is a lateral join with a table function of the program's.
func (op Op) correlate(left logical.Node, call *expr.Node, aliases []*expr.Node, kind logical.JoinKind, predicate *expr.Node) (logical.Node, error) {
	joined, err := op.callTable(left, call, aliases)
	if err != nil {
		return nil, err
	}
	joined.Kind = kind
	s := op.scope(left, &logical.Values{Base: op.base(joined.Columns[len(columnsOf(left)):])})
	condition, err := s.joinCondition(predicate, kind != logical.Inner)
	if err != nil || isTrue(condition) {
		return joined, err
	}
	return &logical.Filter{Base: s.node(joined.Columns, joined), Condition: condition}, nil
}

func (op Op) flatMapUser(input logical.Node, call *expr.Node) (logical.Node, error) {
	if err := op.needsNewerTypes(call); err != nil {
		return nil, err
	}
	joined, err := op.callTable(input, call, nil)
	if err != nil {
		return nil, err
	}
	first := len(columnsOf(input))
	return op.pick(joined, references(joined.Columns, 0, len(joined.Columns))[first:]), nil
}

// pick returns a table of some of the input's columns.
func (op Op) pick(input logical.Node, columns []*typed.Expr) logical.Node {
	fields := lists.Map(columns, func(column *typed.Expr) types.Field { return types.Field{Name: column.Name, Type: column.Type} })
	return &logical.Project{Base: op.base(fields, input), Exprs: columns}
}

// selectUserAggregated is the select after aggregate(..) or flatAggregate(..) of a function of the program's,
// whose result is spread over columns.
func (op Op) selectUserAggregated(g *Grouping, p parts, written *expr.Node) (logical.Node, error) {
	node, err := op.aggregate(g, p)
	if err != nil {
		return nil, err
	}
	call, aliases := withoutAliases(written)
	f, columns, at := userFunction(call), columnsOf(node), len(g.keys)
	result := typed.NewColumn(columns, at, call.Range)
	switch composite := result.Type.IsComposite(); {
	case composite && !f.Legacy, !composite && !f.GivesRows && len(aliases) > 1:
		return nil, diag.Unsupported("%s in aggregate", f.Name).At(call.Range).
			Explain("user-function.types", "name", f.Name, "release", op.Release)
	case composite:
		result = typed.NewCall("array", types.ArrayOf(result.Type), call.Range, result)
		fallthrough
	case f.GivesRows:
		spread, err := op.scope(node).unnest(node, result, call, aliases)
		if err != nil {
			return nil, err
		}
		all := references(spread.Columns, 0, len(spread.Columns))
		node = op.pick(spread, slices.Concat(all[:at], all[len(columns):], all[at+1:len(columns)]))
	case len(aliases) == 1:
		columns[at].Name = aliases[0].Value.Str()
	case f.Legacy:
		columns[at].Name = "f0"
	}
	return op.scope(node).project(p.projections)
}
