package tablebind

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
)

// Select is Table.select. Aggregates in it run over the whole table.
func (op Op) Select(input logical.Node, fields []*expr.Node) (logical.Node, error) {
	op.Offer(input)
	fields, err := op.lookUp(fields)
	if err != nil {
		return nil, err
	}
	if find(fields, op.isAggregate) != nil {
		return op.selectGrouped(&Grouping{Input: input}, fields)
	}
	return op.scope(input).project(fields)
}

// project builds a projection of scalar expressions.
func (s *scope) project(fields []*expr.Node) (logical.Node, error) {
	if found := find(fields, s.isAggregate); found != nil && s.over == nil {
		return nil, diag.Validation("Aggregate functions are not supported in the select right after the aggregate or "+
			"flatAggregate operation.").At(found.Range).Explain("misplaced-aggregate", "code", quote(found), "operation", s.Method)
	}
	if found := find(fields, isWindowProperty); found != nil {
		return nil, s.strayProperty(found)
	}
	items, err := s.resolve(fields)
	if err != nil {
		return nil, err
	}
	s.warnOfConstants(items)
	columns := make([]types.Field, len(items))
	seen := make(map[string]int, len(items))
	for i, it := range items {
		columns[i] = types.Field{Name: s.columnName(it.node, i), Type: it.typed.Type}
		if earlier, taken := seen[columns[i].Name]; taken {
			return nil, s.duplicateColumn(columns[i].Name, items[earlier].node, it.node, seen)
		}
		seen[columns[i].Name] = i
		if strings.TrimSpace(columns[i].Name) == "" {
			s.refuseLater(BlankName().At(it.node.Range))
		}
	}
	input, exprs := s.applyOver(s.inputs[0], typedOf(items))
	input, exprs = s.joinSubqueries(input, exprs)
	exprs = s.lowerAll(exprs)
	return &logical.Project{Base: s.node(columns, input), Exprs: exprs}, nil
}

// columnName is the name that a projection gives the expression at a position.
func (s *scope) columnName(node *expr.Node, position int) string {
	if node.IsCall("cast") && len(node.Args) == 2 && node.Args[1].Type != nil {
		if inner, ok := inheritedName(node.Args[0]); ok {
			return inner + "-" + s.typeName(node.Args[1].Type)
		}
	} else if name, ok := inheritedName(node); ok {
		return name
	}
	return "_c" + strconv.Itoa(position)
}

// inheritedName is an expression's own name, or the name of a field within a named value.
func inheritedName(node *expr.Node) (name string, ok bool) {
	switch {
	case node.IsCall("get") && len(node.Args) == 2:
		owner, named := inheritedName(node.Args[0])
		if field, byName := node.Args[1].StringLiteral(); byName {
			return owner + "$" + field, named
		}
		return fmt.Sprintf("%s$_%d", owner, node.Args[1].Value.Int()), named
	case node.Kind == expr.Ref:
		return node.Name, true
	}
	return aliasOf(node)
}

func aliasOf(node *expr.Node) (name string, ok bool) {
	if !node.IsCall("as") || len(node.Args) < 2 {
		return "", false
	}
	return node.Args[1].StringLiteral()
}

func named(node *expr.Node, name string) *expr.Node {
	alias := expr.NewCall("as", node.Range, node, textLiteral(name))
	alias.Syntax = node.Syntax
	return alias
}

func (s *scope) duplicateColumn(name string, first, second *expr.Node, seen map[string]int) *diag.Failure {
	failure := diag.Validation("Ambiguous column name: %s", name).At(second.Range).At(first.Range).
		Explain("duplicate-column", "name", name)
	if first.Range != failure.Range {
		failure.See(first.Range, diag.Say("duplicate-column.first", "name", name))
	}
	if s.Method == "addColumns" && types.IndexOf(s.columns, name) >= 0 {
		failure.Explain("duplicate-column.added", "name", name).
			Propose(diag.Say("duplicate-column.replace"), fix.Rename(s.nameRange(), "addOrReplaceColumns"))
	}
	base := name
	if strings.HasPrefix(name, "EXPR$") || strings.HasPrefix(name, "_c") {
		base = "computed"
	}
	free := diag.FreeName(base, func(name string) bool {
		_, taken := seen[name]
		return taken || types.IndexOf(s.columns, name) >= 0
	})
	title := diag.Say("duplicate-column.rename", "name", free)
	if second.IsCall("as") {
		return failure.Propose(title, fix.RenameAlias(second.Args[1], free))
	}
	return failure.Propose(title, fix.Replace(second.Range, fix.Alias(fix.It, free)))
}

// Filter is Table.filter and Table.where.
func (op Op) Filter(input logical.Node, predicate *expr.Node) (logical.Node, error) {
	s := op.scope(input)
	condition, err := s.resolveOne(predicate)
	if err != nil {
		return nil, err
	}
	if condition.typed.Type.Root != types.Boolean {
		return nil, s.explainCondition(diag.Validation(
			"Filter operator requires a boolean expression as input, but $condition is of type %s",
			s.typeName(condition.typed.Type)), condition)
	}
	if len(s.subqueries) > 0 {
		return s.filterWithSubqueries(input, withoutAlias(condition.typed)), nil
	}
	s.warnOfLateJoinCondition(input, condition)
	// The planner moves a filter into a temporal join, which finds its key there.
	if join, ok := input.(*logical.TemporalJoin); ok && join.Kind == logical.Inner && isTrue(join.Condition) {
		keyed := *join
		keyed.Condition = s.lower(condition.typed)
		keyed.Untranslatable = cmp.Or(keyed.Untranslatable, s.refusal)
		return &keyed, nil
	}
	return s.filter(input, s.lower(condition.typed)), nil
}

func (s *scope) filter(input logical.Node, condition *typed.Expr) logical.Node {
	return &logical.Filter{Base: s.node(columnsOf(input), input), Condition: condition}
}

// Distinct is Table.distinct.
func (op Op) Distinct(input logical.Node) logical.Node {
	columns := columnsOf(input)
	return &logical.Aggregate{Base: op.base(columns, input), Keys: references(columns, 0, len(columns))}
}

// Map is Table.map, which takes a scalar function and flattens its result.
func (op Op) Map(input logical.Node, call *expr.Node) (logical.Node, error) {
	s := op.scope(input)
	mapped, err := s.resolveOne(call)
	if err != nil {
		return nil, err
	}
	if mapped.node.Kind != expr.Call || s.isAggregate(mapped.node) || mapped.node.IsCall("as") {
		return nil, op.wrongFunctionKind(call, "Only a scalar function can be used in the map operator.")
	}
	if err := op.needsNewerTypes(mapped.node); err != nil {
		return nil, err
	}
	flat, err := s.project([]*expr.Node{expr.NewCall("flatten", call.Range, mapped.node)})
	if err != nil || !op.Has(release.MapNamesFields) {
		return flat, err
	}
	names := []string{"f0"}
	if mapped.typed.Type.IsComposite() {
		names = types.Names(mapped.typed.Type.Fields)
	}
	renamed := slices.Clone(columnsOf(flat))
	for i := range renamed {
		renamed[i].Name = names[i]
	}
	flat.Info().Columns = renamed
	return flat, nil
}

// FlatMap is Table.flatMap, which takes only a table function, and so none of the built-in ones.
func (op Op) FlatMap(input logical.Node, call *expr.Node) (logical.Node, error) {
	looked, err := op.lookUp([]*expr.Node{call})
	if err != nil {
		return nil, err
	}
	if f := userFunction(looked[0]); f != nil && f.GivesRows && !f.Aggregates {
		return op.flatMapUser(input, looked[0])
	}
	if _, err := op.scope(input).resolveOne(call); err != nil {
		return nil, err
	}
	return nil, op.wrongFunctionKind(call, "Only a table function can be used in the flatMap operator.")
}

func (op Op) wrongFunctionKind(call *expr.Node, message string) *diag.Failure {
	return diag.Validation("%s", message).At(call.Range).
		Explain("function-kind", "operation", op.Method, "code", quote(call))
}

// BlankName is Flink's refusal of a field whose name is empty or only spaces.
func BlankName() *diag.Failure {
	return diag.Validation("Field names must contain at least one non-whitespace character.").
		Explain("column-operation.alias", "code", `""`)
}
