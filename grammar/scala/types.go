package scala

import (
	"strconv"

	"tableplay/grammar/internal/syntax"
	"tableplay/grammar/jvm"
)

// types reads what stands in a pair of brackets or parentheses.
func (r reader) types(pair *syntax.Token) []*jvm.Type {
	if len(pair.Inner) == 0 && pair.Kind == syntax.Parens {
		return nil
	}
	parsed, r := parse(r, &typesRule, pair.Inside())
	if parsed == nil {
		return nil
	}
	return syntax.Each(parsed.Types, r.typeExpr)
}

func (r reader) typeExpr(t *typeExpr) *jvm.Type {
	switch {
	case t == nil:
		return nil
	case t.Result == nil:
		return r.simpleType(t.Parts[0])
	}
	function := &jvm.Type{At: r.span(t.extent)}
	if !r.Descend(1, function.Range) {
		return function
	}
	defer r.Ascend(1)
	if group := t.Parts[0].Group; syntax.Has(group) {
		function.Args = r.types(r.run.At(group))
	} else {
		function.Args = []*jvm.Type{r.simpleType(t.Parts[0])}
	}
	function.Name = "Function" + strconv.Itoa(len(function.Args))
	function.Args = append(function.Args, r.typeExpr(t.Result))
	return function
}

func (r reader) simpleType(t *simpleType) *jvm.Type {
	node := &jvm.Type{At: r.span(t.extent), Name: "?"}
	switch {
	case syntax.Has(t.Group):
		if node.Args = r.types(r.run.At(t.Group)); len(node.Args) == 1 {
			return node.Args[0]
		}
		node.Name = "Tuple" + strconv.Itoa(len(node.Args))
	case t.Name != nil:
		node.Name = dotted(r.run.Of(t.Name.extent))
		if aliased := r.aliases[node.Name]; aliased != nil {
			node.Name, node.Args = aliased.Name, aliased.Args
		}
	case len(t.Bounds) > 0 && r.Descend(1, node.Range):
		node.Args = []*jvm.Type{r.simpleType(t.Bounds[0])}
		r.Ascend(1)
	}
	if syntax.Has(t.Args) {
		node.Args = r.types(r.run.At(t.Args))
	}
	return node
}
