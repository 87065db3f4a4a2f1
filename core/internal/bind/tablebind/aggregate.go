package tablebind

import (
	"slices"
	"strconv"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
)

// Grouping is a table after groupBy. Flink resolves nothing of it until the select that follows.
type Grouping struct {
	// Op is the groupBy call; it is zero for an aggregate over the whole table.
	Op     Op
	Input  logical.Node
	Keys   []*expr.Node
	Window *GroupWindow
	// Aggregate is the argument of aggregate(..), or if Flat of flatAggregate(..).
	Aggregate *expr.Node
	Flat      bool

	// selected is the select's list, for fixes.
	selected []*expr.Node
	// keys are the resolved Keys, and plannerKeys the planner's names for them.
	keys        []item
	plannerKeys []string
}

// parts is a select list taken apart: what the aggregation computes, named EXPR$n, and the projection of that.
type parts struct {
	projections, aggregates, properties []*expr.Node
}

func (op Op) split(fields []*expr.Node) parts {
	var p parts
	var extract func(*expr.Node) ([]*expr.Node, error)
	extract = func(node *expr.Node) ([]*expr.Node, error) {
		list := &p.aggregates
		if isWindowProperty(node) {
			list = &p.properties
		} else if !op.isAggregate(node) {
			return rewriteArgs(node, extract)
		}
		if !op.Budget.Spend(len(*list)) {
			return nil, limit.Exhausted()
		}
		i := slices.IndexFunc(*list, func(known *expr.Node) bool { return sameTree(known.Args[0], node) })
		if i < 0 {
			i = len(*list)
			*list = append(*list, named(node, "EXPR$"+strconv.Itoa(len(p.aggregates)+len(p.properties))))
		}
		name, _ := aliasOf((*list)[i])
		return []*expr.Node{{Kind: expr.Ref, Syntax: node.Syntax, Name: name, Range: node.Range}}, nil
	}
	p.projections, _ = rewriteAll(fields, extract) // a spent budget is met again when the parts are resolved
	return p
}

// SelectGrouped is the select that ends a groupBy.
func (op Op) SelectGrouped(grouping Grouping, fields []*expr.Node) (logical.Node, error) {
	if op.Offer(grouping.Input); grouping.Window != nil {
		op.offerWindow(grouping.Input, grouping.Window.Alias)
	}
	fields, err := op.lookUp(fields)
	if err != nil {
		return nil, err
	}
	if grouping.Aggregate != nil {
		return op.selectAggregated(&grouping, fields)
	}
	return op.selectGrouped(&grouping, fields)
}

func (op Op) selectGrouped(g *Grouping, fields []*expr.Node) (logical.Node, error) {
	g.selected = fields
	p := op.split(fields)
	if g.Window == nil && len(p.properties) > 0 {
		return nil, op.scope(g.Input).strayProperty(p.properties[0].Args[0])
	}
	return op.projectAggregate(g, p)
}

func (op Op) projectAggregate(g *Grouping, p parts) (logical.Node, error) {
	aggregated, err := op.aggregate(g, p)
	if err != nil {
		return nil, err
	}
	s := op.scope(aggregated)
	s.grouping = g
	projected, err := s.project(p.projections)
	if err != nil {
		return nil, err
	}
	s.refuseLostKey(projected)
	return projected, nil
}

// selectAggregated is the select after aggregate(..), which for a built-in function gives one column.
func (op Op) selectAggregated(g *Grouping, fields []*expr.Node) (logical.Node, error) {
	looked, err := op.lookUp([]*expr.Node{g.Aggregate})
	if err != nil {
		return nil, err
	}
	call := looked[0]
	user, _ := withoutAliases(call)
	f := userFunction(user)
	if g.Flat && (f == nil || !f.Aggregates || !f.GivesRows) {
		if _, err = op.scope(g.Input).resolveOne(call); err != nil {
			return nil, err
		}
		return nil, Op{Context: op.Context, Method: "flatAggregate"}.wrongFunctionKind(call, "A flatAggregate only accepts an expression "+
			"which defines a table aggregate function that might be followed by some alias.")
	}
	p := parts{projections: fields}
	if g.Window != nil {
		p = op.split(fields)
		if len(p.aggregates) > 0 {
			return nil, diag.Validation("Aggregate functions cannot be used in the select right after the aggregate.").
				At(p.aggregates[0].Range).Explain("misplaced-aggregate", "code", quote(p.aggregates[0]), "operation", op.Method)
		}
		if star := slices.IndexFunc(fields, isStar); star >= 0 {
			return nil, diag.Validation("Can not use * for window aggregate!").At(fields[star].Range).Explain("group-window.star")
		}
	}
	if _, aliased := aliasOf(call); !op.isAggregate(call) && (!aliased || !op.isAggregate(call.Args[0])) {
		return nil, Op{Context: op.Context, Method: "aggregate"}.wrongFunctionKind(call,
			"Aggregate function expected. Got: "+Summarize(call))
	}
	all, unnamed := append(slices.Clone(g.Keys), call), 0
	if f != nil {
		all[len(g.Keys)] = user
	}
	for i, node := range all {
		if node.Kind != expr.Ref && node.Kind != expr.Literal && !node.IsCall("as") {
			all[i] = named(node, "TMP_"+strconv.Itoa(unnamed))
			unnamed++
		}
	}
	g.Keys, p.aggregates = all[:len(g.Keys)], all[len(g.Keys):]
	if f != nil {
		return op.selectUserAggregated(g, p, call)
	}
	return op.projectAggregate(g, p)
}

// aggregate builds the node whose columns are the keys, the aggregates and the window's properties.
func (op Op) aggregate(g *Grouping, p parts) (logical.Node, error) {
	owner := g.Op
	if owner.Context == nil {
		owner = op
	}
	keyScope, s := owner.scope(g.Input), op.scope(g.Input)
	keyScope.written = slices.Concat(g.Keys, g.selected)
	s.written = keyScope.written
	s.takesRows = g.Flat
	s.keyed = g.Window == nil && len(g.Keys) > 0
	var window logical.Window
	if g.Window != nil {
		var err error
		if window, err = g.Window.resolve(g.Input); err != nil {
			return nil, err
		}
		s.window = &types.Field{Name: g.Window.Alias.Name, Type: s.columns[window.Time].Type}
		keyScope.window = s.window
	}
	keys, err := keyScope.resolve(g.Keys)
	if err != nil {
		return nil, err
	}
	keyScope.warnOfConstants(keys)
	aggregates, err := s.resolve(p.aggregates)
	if err != nil {
		return nil, err
	}
	properties, err := s.resolve(p.properties)
	if err != nil {
		return nil, err
	}
	calls, err := s.aggregateCalls(aggregates)
	if err != nil {
		return nil, err
	}
	columns, err := keyScope.aggregateColumns(slices.Concat(keys, aggregates, properties))
	if err != nil {
		return nil, err
	}
	g.keys, g.plannerKeys = keys, plannerKeyNames(s.columns, keys, aggregates)
	input, keyExprs := keyScope.joinSubqueries(g.Input, typedOf(keys))
	keyExprs = keyScope.lowerAll(keyExprs)
	if keyScope.refusal == nil {
		keyScope.refusal = s.refusal
	}
	base := keyScope.node(columns, input)
	if g.Window == nil {
		return &logical.Aggregate{Base: base, Keys: keyExprs, Calls: calls}, nil
	}
	kinds, err := s.windowProperties(g.Window, window, properties)
	return &logical.WindowAggregate{Base: base, Window: window, Keys: keyExprs, Calls: calls, Properties: kinds}, err
}

func (s *scope) aggregateColumns(items []item) ([]types.Field, error) {
	columns := make([]types.Field, 0, len(items))
	for _, it := range items {
		name, aliased := aliasOf(it.node)
		if !aliased {
			name = s.summary(it.typed)
		}
		if types.IndexOf(columns, name) >= 0 {
			failure := diag.Validation("Ambiguous column name: %s", name)
			if s.Has(release.TableSchemas) {
				failure = diag.Validation("Field names must be unique. Duplicate field: '%s'", name)
			}
			return nil, failure.At(it.node.Range).Explain("duplicate-column", "name", name)
		}
		columns = append(columns, types.Field{Name: name, Type: it.typed.Type})
	}
	return columns, nil
}

func (s *scope) aggregateCalls(aggregates []item) ([]logical.AggregateCall, error) {
	calls := make([]logical.AggregateCall, len(aggregates))
	for i, it := range aggregates {
		whole := withoutAlias(it.typed)
		if err := s.checkAggregate(whole, it.node.Args[0]); err != nil {
			return nil, err
		}
		calls[i] = s.aggregateCall(whole)
	}
	return calls, nil
}

func (s *scope) checkAggregate(call *typed.Expr, node *expr.Node) error {
	if call.IsCall("distinct") && !call.Args[0].IsCall("distinct") {
		call = call.Args[0]
		switch {
		case call.Kind != typed.Call:
			s.refuseLater(s.explainDistinct(diag.Table("Unexpected expression: %s", s.summary(call)), node))
			return nil
		case !s.isAggregateCall(call):
			return s.explainDistinct(diag.Validation("Distinct operator can only be applied to aggregation expressions!"), node)
		}
	}
	for _, arg := range call.Args {
		inner := findPart(arg, s.isAggregateCall)
		if inner == nil {
			continue
		}
		failure := diag.Validation("It's not allowed to use an aggregate function as input of another aggregate function")
		if misplaced := find(node.Args, func(n *expr.Node) bool { return n.IsCall("distinct") }); misplaced != nil {
			return s.explainDistinct(failure, misplaced)
		}
		return failure.At(inner.Range).Explain("misplaced-aggregate.nested", "code", fix.Written(inner.Range), "outer", call.Name)
	}
	return nil
}

func (s *scope) aggregateCall(e *typed.Expr) logical.AggregateCall {
	call := logical.AggregateCall{Type: e.Type, Range: e.Range, Distinct: e.IsCall("distinct")}
	if call.Distinct {
		e = e.Args[0]
	}
	call.Name, call.Args, call.Code = e.Name, s.lowerAll(e.Args), e.Code
	return call
}

// explainDistinct explains a distinct() that follows something other than an aggregate.
func (s *scope) explainDistinct(failure *diag.Failure, node *expr.Node) *diag.Failure {
	failure.At(nameRange(node)).Explain("misplaced-aggregate.distinct", "code", quote(node.Args[0]))
	// In a.distinct().count() the two calls only need to change places.
	return failure.Propose(diag.Say("misplaced-aggregate.swap", "function", fix.NextMethod(node)), fix.SwapWithNextMethod(node))
}
