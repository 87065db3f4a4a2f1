package sqlbind

import (
	"slices"

	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
)

func (j *joinBinder) addUnnest() error {
	src := j.ref.Source
	if len(src.Unnest) > 1 || j.kind > logical.LeftOuter {
		return j.unsupported(src.Range(), "UNNEST of several collections, or in a RIGHT or FULL join")
	}
	collection, err := j.over(&j.left).value(src.Unnest[0])
	if err != nil {
		return err
	}
	return j.unnest(collection, "UNNEST")
}

// unnest joins each row with the elements of a collection, or with the rows of a table function.
func (j *joinBinder) unnest(collection *typed.Expr, label string) error {
	src := j.ref.Source
	if collection.Any(func(e *typed.Expr) bool {
		return isPlaceholder(e) && (!e.IsCall(outerMark) || label != "UNNEST" || j.left.node != nil)
	}) {
		return j.unsupported(src.Range(), "%s of a subquery, or of a column of an enclosing query", label)
	}
	collection.ReplaceColumns(func(column *typed.Expr) *typed.Expr {
		j.outerReferences++ // to Flink each is one
		return column
	})
	fields, err := j.unnestFields(collection)
	if err != nil {
		return err
	}
	if err := j.enter(&table{fields: fields}, fields); err != nil {
		return err
	}
	input := j.left.node
	var condition *typed.Expr
	if input == nil {
		input = &logical.Values{Base: j.base("UNNEST", src.Range(), nil), Rows: [][]*typed.Expr{nil}}
	} else if condition, err = j.condition(); err != nil {
		return err
	}
	columns := joinedColumns(j.left.columns, fields, j.kind)
	var node logical.Node = &logical.Unnest{
		Base: j.base(label, src.Range(), columns, input), Collection: j.located(collection), Kind: j.kind, Ordinality: src.Ordinality,
	}
	if condition != nil && (condition.Kind != typed.Literal || !condition.Value.Bool()) {
		if j.kind == logical.LeftOuter {
			return j.unsupported(j.at(), "LEFT JOIN %s with a condition other than TRUE", label)
		}
		node = j.filter(node, "ON", j.at(), typed.Conjuncts(condition))
	}
	j.finish(node)
	return nil
}

func (j *joinBinder) unnestFields(collection *typed.Expr) ([]types.Field, error) {
	src, t := j.ref.Source, collection.Type
	var fields []types.Field
	switch {
	case t.Root == types.Map:
		fields = []types.Field{{Name: "KEY", Type: t.Key}, {Name: "VALUE", Type: t.Elem}}
	case !t.Is(types.Collections):
		const forms = "'UNNEST(<MULTISET>)'\n'UNNEST(<ARRAY>)'\n'UNNEST(<MAP>)'\nUNNEST(<MULTISET>)\nUNNEST(<ARRAY>)\nUNNEST(<MAP>)"
		return nil, j.cannotApply("UNNEST", src.Range(), []string{j.typeName(t)}, forms).
			Explain("sql-types.unnest", "code", j.code(src.Unnest[0].Outer), "type", t)
	case t.Elem.IsComposite():
		fields = slices.Clone(t.Elem.Fields)
	case j.ref.Alias != nil && j.Has(release.UnnestNamedByAlias):
		fields = []types.Field{{Name: j.ref.Alias.Text, Type: t.Elem}}
	default:
		fields = []types.Field{{Name: "EXPR$0", Type: t.Elem}}
	}
	if src.Ordinality {
		fields = append(fields, types.Field{Name: "ORDINALITY", Type: types.Of(types.Integer).WithNotNull(true)})
	}
	return fields, nil
}
