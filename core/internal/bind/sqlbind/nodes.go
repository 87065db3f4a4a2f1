package sqlbind

import (
	"slices"
	"strconv"

	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// base starts a node, and makes the names of its columns unique.
func (b *binder) base(label string, r source.Range, columns []types.Field, inputs ...logical.Node) logical.Base {
	return logical.Base{Columns: uniquified(columns), Inputs: inputs, Label: label, Range: b.locate(r), Clause: true}
}

// subqueryBase starts a node that serves a subquery, and stands for no clause that the user wrote.
func (b *binder) subqueryBase(r source.Range, columns []types.Field, input logical.Node) logical.Base {
	base := b.base("subquery", r, columns, input)
	base.Clause = false
	return base
}

func (b *binder) project(input logical.Node, label string, r source.Range, names []string, exprs []*typed.Expr) logical.Node {
	columns := make([]types.Field, len(exprs))
	for i, e := range exprs {
		columns[i] = types.Field{Name: "$f" + strconv.Itoa(i), Type: e.Type}
		if i < len(names) {
			columns[i].Name = names[i]
		} else if e.Kind == typed.Column {
			columns[i].Name = e.Name
		}
	}
	return &logical.Project{Base: b.base(label, r, columns, input), Exprs: b.allLocated(exprs)}
}

func (b *binder) filter(input logical.Node, label string, r source.Range, conditions []*typed.Expr) logical.Node {
	if len(conditions) == 0 {
		return input
	}
	return &logical.Filter{Base: b.base(label, r, columnsOf(input), input), Condition: b.located(b.and(conditions))}
}

// withColumns returns the positions of exprs in a node's row, which it widens by those that are not plain columns.
func (b *binder) withColumns(node logical.Node, label string, r source.Range, exprs ...*typed.Expr) (logical.Node, []int) {
	all := references(columnsOf(node))
	positions := make([]int, len(exprs))
	for i, e := range exprs {
		positions[i] = e.Index
		if e.Kind != typed.Column {
			positions[i] = intern(&all, e)
		}
	}
	if len(all) > len(columnsOf(node)) {
		node = b.project(node, label, r, nil, all)
	}
	return node, positions
}

func columnsOf(node logical.Node) []types.Field { return node.Info().Columns }

func references(columns []types.Field) []*typed.Expr {
	refs := make([]*typed.Expr, len(columns))
	for i := range columns {
		refs[i] = typed.NewColumn(columns, i, source.Range{})
	}
	return refs
}

// uniquified numbers repeated names as Calcite does: id, id0, id1.
func uniquified(columns []types.Field) []types.Field {
	unique := slices.Clone(columns)
	taken := make(nameSet, len(columns))
	for i := range unique {
		unique[i].Name = taken.claim(unique[i].Name)
	}
	return unique
}

// nameSet holds, for each name in use, the next number to try after it.
type nameSet map[string]int

func (s nameSet) claim(name string) string {
	free := name
	for _, taken := s[free]; taken; _, taken = s[free] {
		free = name + strconv.Itoa(s[name])
		s[name]++
	}
	s[free] = 0
	return free
}

func mapEach[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
