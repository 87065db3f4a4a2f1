package tablebind

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

var setNames = [...]string{logical.SetUnion: "union", logical.SetIntersect: "intersect", logical.SetMinus: "minus"}

// SetOperation is union, intersect, minus, or one of their All forms. The right table was written at rightAt.
func (op Op) SetOperation(left, right logical.Node, rightAt source.Range, kind logical.SetKind, all bool) (logical.Node, error) {
	if (kind != logical.SetUnion || !all) && !op.DeclaresBatch() {
		return nil, op.batchOnly(kind, columnsOf(left), rightAt)
	}
	leftColumns, rightColumns := columnsOf(left), columnsOf(right)
	if len(leftColumns) != len(rightColumns) {
		failure := diag.Validation("The %s operation on two tables of different column sizes: %d and %d is not supported",
			setNames[kind], len(leftColumns), len(rightColumns)).At(op.Range).
			Explain("union-columns.count", "left", types.Names(leftColumns), "right", types.Names(rightColumns))
		return nil, failure.Propose(diag.Say("union-columns.reorder"), selectLike(leftColumns, rightColumns, rightAt))
	}
	// On 1.11 the table has the left input's types, whatever the planner makes of the two.
	columns, planned := slices.Clone(leftColumns), slices.Clone(leftColumns)
	for i, a := range leftColumns {
		b := rightColumns[i]
		common, failure := op.unionType(kind, leftColumns, rightColumns, i)
		if failure != nil {
			failure.At(op.Range).Explain("union-columns", "left", a.Name, "leftType", a.Type, "right", b.Name, "rightType", b.Type)
			return nil, failure.Propose(diag.Say("union-columns.reorder"), selectLike(leftColumns, rightColumns, rightAt))
		}
		planned[i].Type = common
		if op.Has(release.UnionFindsCommonTypes) {
			columns[i].Type = common
		}
	}
	op.warnOfUnionOrder(leftColumns, rightColumns, rightAt)
	base := op.base(columns, op.widen(left, planned), op.widen(right, planned))
	base.Untranslatable = op.plannerUnion(leftColumns, rightColumns)
	return &logical.SetOp{Base: base, Kind: kind, All: all}, nil
}

func (op Op) unionType(kind logical.SetKind, left, right []types.Field, i int) (*types.Type, *diag.Failure) {
	a, b := left[i].Type, right[i].Type
	switch common := types.Common(a, b); {
	case op.Has(release.UnionFindsCommonTypes) && common == nil:
		return nil, diag.Validation("Incompatible types for %s operation. Could not find a common type at position %d "+
			"for '%s' and '%s'.", setNames[kind], i, op.typeName(a), op.typeName(b))
	case op.Has(release.UnionFindsCommonTypes) && types.EqualIfNullable(a, b):
		return common.WithAttribute(a.Attribute), nil
	case op.Has(release.UnionFindsCommonTypes):
		return common, nil
	case infoName(a) != infoName(b):
		return nil, diag.Validation("The union operation on two tables of different schemas: %s and %s is not supported.",
			SchemaTree(left, (*types.Type).String), SchemaTree(right, (*types.Type).String))
	case a.Is(types.CharacterStrings):
		return common, nil
	}
	return a, nil
}

func (op Op) batchOnly(kind logical.SetKind, columns []types.Field, rightAt source.Range) *diag.Failure {
	name := strings.ToUpper(setNames[kind])
	failure := diag.Validation("The %s operation on two unbounded tables is currently not supported.", name).At(op.nameRange())
	if kind != logical.SetUnion {
		failure.Explain("batch-only", "operation", op.Method)
		if len(columns) != 1 || strings.HasSuffix(op.Method, "All") {
			return failure
		}
		condition := fix.Method(fix.Column(columns[0].Name), "in", fix.Written(rightAt))
		if kind == logical.SetMinus {
			condition = fix.Method(condition, "isFalse")
		}
		return failure.Propose(diag.Say("batch-only.in"), fix.Replace(op.Range, fix.Format("where(%s).distinct()", condition)))
	}
	unionAll := fix.Rename(op.nameRange(), "unionAll")
	return failure.Explain("batch-only.union").
		Propose(diag.Say("batch-only.distinct"), fix.AddStep(op.Range, fix.Call("distinct")), unionAll).
		Propose(diag.Say("batch-only.all"), unionAll)
}

// widen casts the columns of a union's input whose values are held otherwise in the union.
func (op Op) widen(input logical.Node, target []types.Field) logical.Node {
	columns := slices.Clone(columnsOf(input))
	exprs, changed := references(columns, 0, len(columns)), false
	for i, e := range exprs {
		to := target[i].Type.WithNotNull(e.Type.NotNull).WithAttribute(e.Type.Attribute)
		switch {
		case op.Has(release.UnionFindsCommonTypes) && e.Type.Attribute != target[i].Type.Attribute && isTimeOrItsCast(input, i):
			exprs[i] = typed.NewCall("cast", to.WithAttribute(target[i].Type.Attribute), e.Range, e)
		case !types.Equal(to, e.Type) && to.Precision != types.MaxLength, to.Root != e.Type.Root:
			exprs[i] = typed.NewCall("cast", to.WithAttribute(types.Regular), e.Range, e)
		}
		columns[i].Type, changed = exprs[i].Type, changed || exprs[i] != e
	}
	if !changed {
		return input
	}
	return &logical.Project{Base: op.base(columns, input), Exprs: exprs}
}

// isTimeOrItsCast reports whether a column is a time attribute, or only a cast of one, which the planner sees through.
func isTimeOrItsCast(node logical.Node, column int) bool {
	computed := originOf(node, column).computed
	return columnsOf(node)[column].Type.Attribute != types.Regular ||
		computed != nil && computed.IsCall("cast") && computed.Args[0].Type.Attribute != types.Regular
}

// plannerUnion returns the planner's failure on columns whose common type only the API can find, or nil.
func (op Op) plannerUnion(left, right []types.Field) *diag.Failure {
	record := func(columns []types.Field) string {
		parts := lists.Map(columns, func(column types.Field) string {
			return function.SQLTypeName(column.Type, op.Release) + " " + column.Name
		})
		return "RecordType(" + strings.Join(parts, ", ") + ")"
	}
	for i, a := range left {
		if b := right[i]; a.Type.Is(types.Datetimes) && a.Type.Is(types.Timestamps) != b.Type.Is(types.Timestamps) {
			return diag.Reject(illegalArgument, "Cannot compute compatible row type for arguments to set op: %s, %s",
				record(left), record(right)).
				During(diag.Plan).At(op.Range).Explain("union-columns", "left", a.Name, "leftType", a.Type, "right", b.Name,
				"rightType", b.Type)
		}
	}
	return nil
}

// selectLike selects the right table's columns in the left one's order, matched by name or else by type.
func selectLike(left, right []types.Field, rightAt source.Range) diag.Intent {
	unused, refs := slices.Clone(right), make([]fix.Code, len(left))
	for i, column := range left {
		match := types.IndexOf(unused, column.Name)
		if match < 0 {
			match = slices.IndexFunc(unused, func(other types.Field) bool {
				return types.IndexOf(left, other.Name) < 0 && types.Common(column.Type, other.Type) != nil
			})
		}
		if match < 0 {
			return nil
		}
		refs[i], unused = fix.Column(unused[match].Name), slices.Delete(unused, match, match+1)
	}
	return fix.AddStep(rightAt, fix.Usual(fix.Step("select", refs...)))
}
